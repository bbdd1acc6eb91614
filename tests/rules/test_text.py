from fractions import Fraction

import pytest

from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import figure, parse_amount
from fleetdesk.rules.names import Names
from fleetdesk.rules.weeks import parse_week, week_text


@pytest.mark.parametrize(
    "text", ["2183-W07", "2183 w7", " 2183W7 ", "2183 week 7", "2183-02-14", "14/02/2183", "2/14/2183", "12.02.2183"]
)
def test_ways_to_write_a_week(text):
    assert week_text(parse_week(text)) == "2183-W07"


@pytest.mark.parametrize(
    ("text", "words"), [("2183-W53", "1 to 52"), ("2183-W0", "1 to 52"), ("soon", "not a week"), ("1/2/2183", "day or")]
)
def test_a_bad_week_is_explained(text, words):
    with pytest.raises(UserError, match=words):
        parse_week(text)


def test_a_year_has_52_weeks():
    assert week_text(parse_week("2183-W52") + 1) == "2184-W01"
    assert week_text(parse_week("2020-12-31")) == "2020-W52"


def test_figures():
    values = (64, Fraction(32, 5), Fraction(22, 7), 1200, Fraction(1, 4), Fraction(-3, 2), 0)
    assert [figure(value) for value in values] == ["64", "6.4", "3.1", "1,200", "0.3", "−1.5", "0"]


@pytest.mark.parametrize(
    ("text", "value"),
    [("12,5", 12.5), (" 12.5", 12.5), ("1,200.5", 1200.5), ("1.200,5", 1200.5), ("1 200", 1200), ("5/2", 2.5)],
)
def test_amounts(text, value):
    assert parse_amount(text) == value


@pytest.mark.parametrize("text", ["", "-1", "nan", "1e999", "1/0", "1,200", "1.2.3"])
def test_an_unclear_amount_is_refused(text):
    with pytest.raises(UserError):
        parse_amount(text)


def test_names_are_unique_whatever_their_case_and_length():
    names = Names(["Kestrel", "x" * 80])
    assert [names.claim_like("kestrel") for _ in range(2)] == ["kestrel 2", "kestrel 3"]
    assert names.claim_like("x" * 80) == "x" * 78 + " 2"
    with pytest.raises(UserError, match="already"):
        names.claim(" KESTREL ", "ship")
