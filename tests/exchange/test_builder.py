import json
import re
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from fleetdesk.campaign.operations.designs import edit_design
from fleetdesk.campaign.operations.imports import import_all
from fleetdesk.campaign.operations.ships import correct_ships
from fleetdesk.exchange.builder.files import read_ships
from fleetdesk.exchange.builder.writing import write_ship
from fleetdesk.exchange.designs import read_design_file, write_design_file
from fleetdesk.exchange.exports import export
from fleetdesk.exchange.incoming import read_incoming
from fleetdesk.exchange.kinds import Export
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ships.pricing import add_fitting, price
from tests.support import CASES, commission, design, every_row, stock

TRIAL = json.loads((CASES / "builder-trial-fleet.json").read_text())
RULES = HouseRules()
ODD = {
    "name": "Heron",
    "class": "Testbed",
    "mass": 120,
    "notes": "Painted blue",
    "orientation": "beta",
    "layout": {"blocks": [1, 2]},
    "hull": {"points": 30, "rows": 4, "stealth": "0", "streamlining": "none"},
    "armour": [[3, 1]],
    "systems": [
        {"name": "turret", "id": "t", "leftArc": "FP", "numArcs": 3, "size": 9, "weapons": ["b"]},
        {"name": "drive", "thrust": 2, "id": "d"},
        {"name": "hangar", "id": "h"},
        {"name": "gunboatRack", "id": "r"},
    ],
    "weapons": [{"name": "beam", "id": "b", "class": 3, "leftArc": "F", "numArcs": 1}],
    "fighters": [{"type": "attack", "hangar": "h", "mods": ["fast"], "skill": "ace"}],
    "gunboatSquadrons": [{"rack": "r", "boats": [{"type": "beam", "id": "x"}, {"type": "ads"}], "endurance": 3}],
}


def take(campaign, folder, document):
    (folder / "in.json").write_text(document if isinstance(document, str) else json.dumps(document))
    return campaign.apply(import_all, read_incoming([folder / "in.json"]))


def exported(campaign, folder):
    said = export(campaign, Export.BUILDER, folder / "out.json", None)
    return json.loads((folder / "out.json").read_text()), said


def test_export_after_import_gives_the_same_fleet(empty, tmp_path):
    take(empty, tmp_path, TRIAL)
    assert exported(empty, tmp_path)[0] == TRIAL


def test_copies_share_a_design_and_keep_their_own_ids(empty, tmp_path):
    twin = json.loads(json.dumps(ODD).replace('"b"', '"other"')) | {"hashseed": "7", "layout": {}}
    fleet = {"name": "Pair", "ships": [ODD, twin, twin | {"name": "Egret"}, ODD | {"mass": 121}]}
    imported = take(empty, tmp_path, [fleet])
    snapshot = empty.snapshot
    assert [
        (each.name, snapshot.design_of(each).name, snapshot.group_name(each)) for each in snapshot.ships.values()
    ] == [
        ("Heron", "Heron", "Pair"),
        ("Heron 2", "Heron", "Pair"),
        ("Egret", "Heron", "Pair"),
        ("Heron 3", "Heron 2", "Pair"),
    ]
    assert "Merged, as the same design: Heron 2 into Heron, Egret into Heron." in imported.notes
    ships = exported(empty, tmp_path)[0]["ships"]
    assert [{key: each[key] for key in each.keys() - {"points", "cpv"}} for each in ships] == fleet["ships"]


def test_unused_fields_outlast_an_edit(empty, tmp_path):
    take(empty, tmp_path, ODD)
    heron = design(empty, "Heron")
    changed = replace(add_fitting(heron.design, "pds")[0], thrust=3)
    empty.apply(correct_ships, empty.apply(edit_design, heron.id, changed))
    [ship] = exported(empty, tmp_path)[0]["ships"]
    assert all(ship[key] == ODD[key] for key in ("name", "notes", "orientation", "layout"))
    assert (ship["systems"][0], ship["systems"][1]["thrust"]) == (ODD["systems"][0], 3)
    assert (ship["fighters"][0]["skill"], ship["gunboatSquadrons"][0]["endurance"]) == ("ace", 3)
    assert [each["name"] for each in ship["weapons"]] == ["beam", "pds"]


def test_a_total_that_differs_is_reported(empty, tmp_path):
    points = price(read_ships(json.dumps(ODD))[0].design, RULES).points
    [note, *_] = take(empty, tmp_path, ODD | {"points": points - 30}).notes
    assert (
        note
        == f"Heron comes to {points} points, where the file has {points - 30}. The file leaves its fighter wings out."
    )


def test_tanks_go_as_cargo_and_come_back_as_tanks(empty, tmp_path):
    commission(empty, "Oiler", "Wellspring")
    commission(empty, "Old", "Frigate")
    fleet, said = exported(empty, tmp_path)
    [ship] = fleet["ships"]
    assert sum(each["capacity"] for each in ship["systems"] if each.get("type") == "cargo") == 44
    assert "written as cargo bays: Wellspring" in said
    assert "second edition: Old" in said


@pytest.mark.parametrize("name", [name for name, each in stock().items() if each.frame])
def test_a_stock_design_comes_back_the_same(name):
    [(back, _, _)] = read_ships(json.dumps(write_ship(stock()[name], name, "", RULES)))
    assert back.specification() == stock()[name].specification()


@pytest.mark.parametrize(
    ("document", "words"),
    [
        ({"name": "package", "version": 2}, "not a ship or a fleet"),
        ('{"mass": 10,', "not valid JSON"),
        ([], "no ships"),
        (ODD | {"weapons": [{"name": "bean"}]}, "Ship 1 (Heron): There is no fitting “bean”. Did you mean “beam”?"),
        (ODD | {"weapons": [{"name": "beam", "class": 9}]}, "Beam has no class “9”"),
        (ODD | {"mass": 10**9}, "at most 10000"),
        (ODD | {"systems": [{"name": "drive"}] * 2}, "two of “drive”"),
    ],
)
def test_a_wrong_file_changes_nothing(empty, tmp_path, document, words):
    before = every_row(empty.path)
    with pytest.raises(UserError, match=re.escape(words)):
        take(empty, tmp_path, document)
    assert every_row(empty.path) == before


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from places(value[key])


@given(st.data(), st.sampled_from([None, -1, 0, 2.5, 10**30, "", "x", [], [[]], {}, {"a": 1}, True]))
def test_any_spoiled_value_is_refused_or_read_and_written(data, wrong):
    ship = deepcopy(ODD)
    holder, key = data.draw(st.sampled_from(list(places(ship))))
    holder[key] = wrong
    try:
        [(read, _, _)] = read_ships(json.dumps(ship))
    except UserError:
        return
    changed = replace(read, thrust=7)
    assert (
        read_ships(json.dumps(write_ship(changed, "X", "", RULES)))[0].design.specification() == changed.specification()
    )


def test_links_and_unused_fields_survive_toml(tmp_path):
    launchers = [
        {"name": "salvoLauncher", "leftArc": arc, "numArcs": 3, "magazine": magazine, "id": arc}
        for arc, magazine in (("FP", "m2"), ("F", "m1"))
    ]
    magazines = [{"name": "magazine", "id": "m1"}, {"name": "magazine", "id": "m2", "modifier": "er"}]
    ship = {
        "name": "A",
        "mass": 90,
        "hull": {"points": 20},
        "systems": magazines,
        "ordnance": launchers,
        "notes": 'é "x"\n',
    }
    [(design, _, _)] = read_ships(json.dumps(ship))
    write_design_file(tmp_path / "a.toml", [design.without_fitting(1)])
    [again] = read_design_file(tmp_path / "a.toml")
    written = write_ship(replace(again, thrust=2), "A", "", HouseRules())
    assert (written["notes"], written["ordnance"][0], written["systems"][-1]) == (
        ship["notes"],
        launchers[0],
        magazines[1],
    )
