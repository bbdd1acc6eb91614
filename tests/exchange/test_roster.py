from contextlib import closing
from datetime import date
from fractions import Fraction

import pytest
from openpyxl import Workbook

from fleetdesk.campaign.founding import new_campaign
from fleetdesk.campaign.operations.imports import import_all
from fleetdesk.campaign.operations.ships import ShipChanges, edit_ships
from fleetdesk.exchange.exports import export
from fleetdesk.exchange.incoming import read_incoming
from fleetdesk.exchange.kinds import Export
from fleetdesk.rules.errors import UserError
from tests.support import AWKWARD_NAMES, NOW, every_row, ship


def take(campaign, folder, content, name="roster.csv"):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return campaign.apply(import_all, read_incoming([folder / name]))


def assert_is_the_usual_ship(campaign):
    found = ship(campaign, "Ægir")
    assert (campaign.snapshot.design_of(found).name, found.commissioned, found.fuel_fp) == ("Frigate", NOW - 46, 12.5)


@pytest.mark.parametrize(
    "content",
    [
        "name,design,commissioned,fuel\nÆgir,Frigate,2182-W07,12.5\n",
        "My fleet;;\r\n;;\r\n Fuel ;DESIGN;Name;Commissioned\r\n\r\n12,5; frigate ;Ægir;2182 w7\r\n".encode("cp1252"),
        "name\tdesign\tcommissioned\tfuel\nÆgir\tFrigate\t2182-02-13\t12.5\n".encode("utf-16"),
        "\ufeffsep=;\nShip;Class;Commissioned;Fuel (FP);Notes\nÆgir;Frigate;13.02.2182;62,5%;old\n",
    ],
)
def test_a_roster_reads_the_same_however_it_is_saved(empty, tmp_path, content):
    take(empty, tmp_path, content)
    assert_is_the_usual_ship(empty)


def test_a_workbook_with_a_title_and_real_dates(empty, tmp_path):
    book = Workbook()
    for row in (
        ["Fleet list"],
        [],
        ["name", "design", "commissioned", "fuel"],
        ["Ægir", "Frigate", date(2182, 2, 13), 12.5],
    ):
        book.active.append(row)
    book.save(tmp_path / "roster.xlsx")
    empty.apply(import_all, read_incoming([tmp_path / "roster.xlsx"]))
    assert_is_the_usual_ship(empty)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("Two,Frigat,,", "Row 3: There is no design called “Frigat”. Did you mean “Frigate”?"),
        ("one,Frigate,,", "Row 3: There is already a ship called “one”"),
        ("Two,Frigate,1/2/2182,", "its day or its month first"),
        ("Two,Frigate,,99", "holds 20 FP"),
        ("Two,Frigate,,12,5", "under no heading"),
        (",Frigate,,", "Row 3: It has no name"),
    ],
)
def test_one_bad_row_imports_nothing(empty, tmp_path, row, words):
    before = every_row(empty.path)
    with pytest.raises(UserError, match=words.replace("?", r"\?")):
        take(empty, tmp_path, f"name,design,commissioned,fuel\nOne,Frigate,,\n{row}\n")
    assert every_row(empty.path) == before


def test_a_repeated_mistake_is_told_once_and_does_not_hide_the_others(empty, tmp_path):
    lines = ["name,design", *(f"Ship {number},Frigat" for number in range(20)), "Last,Corvet"]
    with pytest.raises(UserError, match=r"^.*Row 2, and 19 more like it: .*Frigate”\?\n.*Row 22: .*Corvette”\?$"):
        take(empty, tmp_path, "\n".join(lines))


def test_too_many_ships_are_refused(empty, tmp_path):
    with pytest.raises(UserError, match="limit of 10,000"):
        take(empty, tmp_path, "name,design\n" + "x,Frigate\n" * 10_001)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_an_exported_roster_imports_unchanged(campaign, tmp_path, suffix):
    for ship_id, name in enumerate(AWKWARD_NAMES, 1):
        campaign.apply(edit_ships, [ship_id], ShipChanges(name=name, location=name, fuel_fp=Fraction(22, 7)))
    export(campaign, Export.ROSTER, tmp_path / f"r.{suffix}", None)

    def facts(snapshot):
        return [
            (
                each.name,
                snapshot.design_of(each).name,
                each.commissioned,
                each.fuel_fp,
                each.location,
                snapshot.group_name(each),
            )
            for each in snapshot.ships.values()
        ]

    with closing(new_campaign(tmp_path / "b.fleetdesk", incoming=read_incoming([tmp_path / f"r.{suffix}"]))) as other:
        assert facts(other.snapshot) == facts(campaign.snapshot)
