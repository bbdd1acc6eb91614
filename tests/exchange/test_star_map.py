import re
from contextlib import closing

import pytest

from fleetdesk.campaign.founding import new_campaign
from fleetdesk.campaign.operations.imports import import_all
from fleetdesk.exchange.exports import export
from fleetdesk.exchange.incoming import read_incoming
from fleetdesk.exchange.kinds import Export
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.routes.star_map import Source, StarSystem


def take(campaign, folder, text):
    (folder / "map.csv").write_text(text, encoding="utf-8")
    return campaign.apply(import_all, read_incoming([folder / "map.csv"]))


@pytest.mark.parametrize(
    "text",
    [
        'name,x,y,z,fuel,avoid\nSol,-1.25,3.125,0,"gas giant, ice",yes\n',
        "Near space\n\nAvoid;Fuel;Y (LY);X;System\nY;Gas-Giant / ICE CAP;3,125;−1,25;Sol\n",
        "name\tx\ty\tfuel\tavoid\nSol\t-1.25 ly\t3125e-3\tice and gas_giant\tTRUE\n",
    ],
)
def test_a_map_reads_the_same_however_it_is_saved(empty, tmp_path, text):
    take(empty, tmp_path, text)
    sol = StarSystem(1, "Sol", -1_250_000, 3_125_000, 0, False, Source.GAS_GIANT | Source.ICE, True)
    assert empty.snapshot.star_map.systems == {1: sol}


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("B,1,2,depo", "Row 3: There is no fuel source “depo”. Did you mean “depot”?"),
        ("B,1,2,no ice", "no fuel source “no”"),
        ("a,1,2,", "already a system called “a”"),
        ("B,1,,", "It has no y"),
        ("B,east,2,", "“east” is not a number"),
    ],
)
def test_one_bad_row_imports_nothing(empty, tmp_path, row, words):
    with pytest.raises(UserError, match=re.escape(words)):
        take(empty, tmp_path, f"name,x,y,fuel\nA,0,0,none\n{row}\n")
    assert not empty.snapshot.star_map.systems


def test_hexes_and_coordinates_do_not_mix(campaign, tmp_path):
    with pytest.raises(UserError, match="either hex numbers or coordinates"):
        take(campaign, tmp_path, "name,hex\nA,0101\n")


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize(
    "text", ["name,hex,scale,fuel\n=1+1,101,3.26,depot\nB,1204,,", "name,x,y,z,avoid\n-A,-0.000001,2,3.5,yes"]
)
def test_an_exported_map_imports_unchanged(empty, tmp_path, text, suffix):
    take(empty, tmp_path, text)
    export(empty, Export.MAP, tmp_path / f"out.{suffix}", None)
    incoming = read_incoming([tmp_path / f"out.{suffix}"])
    with closing(new_campaign(tmp_path / "b.fleetdesk", incoming=incoming)) as other:
        assert other.snapshot.star_map == empty.snapshot.star_map
    assert empty.apply(import_all, incoming).additions == ""
