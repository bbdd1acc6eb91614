import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from fleetdesk.rules.errors import UserError
from fleetdesk.rules.ships.design import Design, Fitting
from fleetdesk.rules.ships.notation import parse_designs, write_designs
from tests.support import AWKWARD_NAMES, stock

HEAD = '[[design]]\nname = "X"\nedition = "ft2"\nmass = 40\nthrust = 4\n'


def test_written_designs_read_back_unchanged():
    odd = (
        Fitting(1, "fighter-group", 2, options=(("variant", "long-range"),)),
        Fitting(2, "needle-beam"),
        Fitting(3, "tank", mass=4),
    )
    designs = [*stock().values(), *(Design(name, 40, 4, jump_range_ly=10, fittings=odd) for name in AWKWARD_NAMES)]
    assert parse_designs(write_designs(designs)) == designs


def test_a_design_as_people_type_it():
    typed = """
        [design]
        Name = "  Heavy   Cruiser "
        Edition = "FT2"
        Hull = "Warship"
        Mass = "32"
        thrust = 4.0
        [[design.systems]]
        type = "A Battery"
        arcs = "fore, port, S"
    """
    cruiser = stock()["Heavy Cruiser"]
    assert parse_designs(typed) == [replace(cruiser, fittings=cruiser.fittings[:1])]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name,design\n", "not valid TOML"),
        ('title = "x"', "holds no designs"),
        ("mass = 3\n" + HEAD, "outside any"),
        (HEAD.replace("mass = 40\n", ""), "Design 1 (X): It needs a “mass”"),
        (HEAD.replace("40", "10001"), "at most 10000"),
        (HEAD.replace("40", "40.5"), "whole number"),
        (HEAD.replace("ft2", "ft3"), "“edition” must be ft2"),
        (HEAD + "jumprang = 12", "Did you mean “jump_range”"),
        (
            HEAD + 'systems = [{ type = "pdaf" }, { type = "b-batery" }]',
            "System 2: There is no fitting “b-batery”. Did",
        ),
        (HEAD + 'systems = [{ type = "pdaf", count = 0 }]', "at least 1"),
        (HEAD + 'systems = [{ type = "tank" }]', "needs a “mass”"),
        (HEAD + 'systems = [{ type = "pump", mass = 4 }]', "Use “count”"),
        (HEAD + 'systems = [{ type = "b-battery", arcs = ["X"] }]', "no arc “X”"),
        (HEAD + 'systems = [{ type = "fighter-group", variant = "slow" }]', "no variant “slow”"),
        (HEAD + 'systems = [{ type = "pdaf", count = 10000 }, { type = "pdaf" }]', "at most 10,000 fittings"),
    ],
)
def test_a_mistake_is_named(text, words):
    with pytest.raises(UserError) as error:
        parse_designs(text)
    assert words in str(error.value)


@given(st.integers(0, 400), st.integers(0, 12), st.text('[]{}=",.\n 0-at', max_size=6))
def test_a_mangled_file_is_read_or_refused(start, length, junk):
    text = write_designs([stock()["Shuttle Tanker"]])
    try:
        outcome = parse_designs(text[:start] + junk + text[start + length :])
    except UserError as error:
        outcome = str(error)
    assert outcome
