import pytest

from tests.support import CASES, EXPECTED, every_row


def case_name(case):
    return f"{case['roster']}-{case['goal']}-{case['berths']}"


@pytest.fixture
def with_roster(command, tmp_path):
    def imported(roster):
        path = tmp_path / "a.fleetdesk"
        command("new", path, "--seed", 1)
        command("import", path, roster)
        return path

    return imported


@pytest.mark.parametrize("case", [each for each in EXPECTED["schedules"] if each["goal"] == "peak"], ids=case_name)
def test_peak_cases_are_proven_at_their_bound(command, with_roster, case):
    arguments = (with_roster(CASES / case["roster"]), "peak", case["from"], case["to"], "--berths", case["berths"])
    answer = command("schedule", *arguments, "--seconds", 120, "--json", status=0 if case["bound"] else 1)
    assert (answer["before"], answer["after"], answer["proven"]) == (case["before"], case["bound"], True)


def test_schedule_changes_the_file_only_with_apply(command, with_roster):
    path = with_roster(CASES / "roster-40.csv")
    before, arguments = every_row(path), ("schedule", path, "peak", "2183-W27", "2183 w30", "--json")
    proposed = command(*arguments)
    assert every_row(path) == before
    command(*arguments, "--apply")
    assert command(*arguments)["before"] == proposed["after"] > proposed["before"]


def test_recall_advance_and_export_the_log(command, with_roster, tmp_path):
    (tmp_path / "r.csv").write_text("name,design,commissioned\n=1+1,Corvette,2182-W13\n")
    path = with_roster(tmp_path / "r.csv")
    odds = command("recall", path, "=1+1", "--json")
    assert (odds["delay_weeks"], odds["chance_no_fault"]) == (1, pytest.approx(34375 / 93312))
    command("recall", path, "=1+1", "--apply")
    assert "Main drive" in command("advance", path, "--dice", "2", status=2)
    assert "New faults: =1+1." in command("advance", path, "--weeks", 1, "--dice", "1,6,1,1,1, 1 1")
    assert command("status", path, "--json")["ships"][0]["thrust"] == 7
    command("export", path, "log", "-o", tmp_path / "log.csv")
    assert '2183-W02,\'=1+1,"Maintenance check, on recall",6,Main drive falls' in (tmp_path / "log.csv").read_text(
        "utf-8-sig"
    )


def test_percentage_war_and_costs(command, with_roster, tmp_path):
    (tmp_path / "r.csv").write_text("name,design\nOne,Corvette\nTwo,Corvette\n")
    path = with_roster(tmp_path / "r.csv")
    states = command("percentage", path, "--active", "two", "--dice", "17", "--json")
    assert [each["state"] for each in states] == ["major-maintenance", "active"]
    assert command("recall", path, "One", "--json")["delay_weeks"] == 4
    assert command("war", path, "--json") == {"at_war_since": "2183-W01"}
    assert command("costs", path, "--json")["total"]["by_year"][0] == pytest.approx(8.6)
