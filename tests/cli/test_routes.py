import pytest

from fleetdesk.campaign.founding import new_campaign
from fleetdesk.exchange.incoming import read_incoming
from tests.support import CASES, EXPECTED, every_row


@pytest.fixture(scope="module")
def campaigns(tmp_path_factory):
    paths = {}
    for files in {(case["map"], case["roster"]) for case in EXPECTED["routes"]}:
        paths[files] = tmp_path_factory.mktemp("routes") / "a.fleetdesk"
        new_campaign(paths[files], incoming=read_incoming(CASES / name for name in files)).close()
    return paths


@pytest.mark.parametrize("case", EXPECTED["routes"], ids=lambda case: f"{case['map']}-{case['group']}-{case['to']}")
def test_known_routes(command, campaigns, case):
    path = campaigns[case["map"], case["roster"]]
    answer = command(
        "route", path, case["group"], case["to"], "--arrive", "any", "--json", status=0 if case["jumps"] else 1
    )
    assert (answer["jumps"], answer["distance_ly"], answer["proven"]) == (case["jumps"], case["distance_ly"], True)
    assert len(answer["legs"]) == (case["jumps"] or 0)


def test_an_applied_route_is_travelled_as_planned(command, sample_path):
    before = every_row(sample_path)
    assert "Proven best" in command("route", sample_path, "task force 1", "redoubt")
    assert every_row(sample_path) == before
    plan = command("route", sample_path, "Task Force 1", "Redoubt", "--apply", "--json")
    for leg in plan["legs"][:-1]:
        assert f"Under way: Task Force 1 at {leg['to']}." in command("advance", sample_path)
        ships = {each["name"]: each for each in command("status", sample_path, "--json")["ships"]}
        assert all(
            (ships[each["name"]]["location"], ships[each["name"]]["fuel"]) == (leg["to"], each["arriving"])
            for each in leg["ships"]
        )
    assert "Arrived: Task Force 1 at Redoubt." in command("advance", sample_path)


def test_bad_names_are_explained(command, sample_path):
    assert "Did you mean “Redoubt”?" in command("route", sample_path, "Picket", "Redout", status=2)
    assert "--via" in command("route", sample_path, "Picket", "Anvil", "--detach", "Skua@Ilium", status=2)


def test_a_detached_tanker_connects_to_each_ship_once_and_is_said_to_stay(command, sample_path):
    plan = command(
        "route", sample_path, "Task Force 1", "Anvil", "--via", "Sable", "--detach", "Sycamore@Sable", "--json"
    )
    [tasks] = [leg["stop"]["tasks"] for leg in plan["legs"] if leg["from"] == "Sable"]
    assert len({task["ships"] for task in tasks}) == len(tasks)
    assert (tasks[-1]["ships"], tasks[-1]["text"]) == ("Sycamore", "Stay here, with dry tanks")
