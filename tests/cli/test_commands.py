import csv
import os
import subprocess
import sys

import pytest

from fleetdesk.exchange.designs import read_design_file
from fleetdesk.rules.reference import resource_bytes
from fleetdesk.sheets import requirements
from tests.support import EXPECTED, every_row


@pytest.fixture
def stock_file(tmp_path):
    (tmp_path / "stock.toml").write_bytes(resource_bytes("stock-designs.toml"))
    return tmp_path / "stock.toml"


def test_new_then_status(command, tmp_path):
    path = tmp_path / "new.fleetdesk"
    assert "50 designs and 44 ships" in command("new", path, "--sample", "--start", "2200 w10", "--seed", 7)
    status = command("status", path, "--json")
    assert (status["week"], status["active_points"], len(status["ships"])) == ("2200-W10", 3900, 44)
    limpopo = next(ship for ship in status["ships"] if ship["name"] == "Limpopo")
    expected = {"design": "Heavy Cruiser", "state": "repair", "points": 238, "fuel": 64, "thrust": 2}
    assert limpopo.items() >= (expected | {"faults": ["Thrust 2 of 4"], "back_in_week": "2200-W13"}).items()
    assert "already exists" in command("new", path, status=2)


def test_status_in_another_week(command, sample_path):
    assert command("status", sample_path, "--week", "2184-W09", "--json")["ships"][1]["state"] == "active"
    assert "18 of 44 ships active" in command("status", sample_path, "--side", "frontier fleet")


def test_price(command, stock_file):
    priced = command("price", stock_file, "--json")
    assert [each["name"] for each in priced[:37]] == list(EXPECTED["designs"])
    for each in priced[:37]:
        expected = EXPECTED["designs"][each["name"]]
        assert {key: each[key] for key in expected} == pytest.approx(expected, abs=1e-5)
        assert each["problems"] == []
    assert "Commerce Raider" in command("price", stock_file)


def test_transfer(command):
    plan = command("transfer", "--pumps", 4, 64, "12.5", "--json")
    assert plan["turns"] == 4
    assert [(job["need"], job["pumps"], job["start"]) for job in plan["jobs"]] == [(64, 2, 1), (12.5, 1, 1)]
    assert "10 turns and 29 ship-turns alongside: proven best" in command(
        "transfer", "--pumps", 4, 196, 64, 44, 28, 28, 28
    )


def test_designs_go_out_and_come_back(command, sample_path, stock_file, tmp_path):
    exported = tmp_path / "out.toml"
    command("export", sample_path, "designs", "-o", exported)
    assert read_design_file(exported) == read_design_file(stock_file)
    exported.write_text(exported.read_text().replace('"Lancer"', '"Pike"'))
    outcomes = [each["outcome"] for each in command("import", sample_path, exported, "--json")["designs"]]
    assert (outcomes.count("added"), outcomes.count("already here")) == (1, 49)


def test_one_bad_file_imports_nothing(command, sample_path, stock_file, tmp_path):
    before = every_row(sample_path)
    stock_file.write_text(stock_file.read_text().replace('"Lancer"', '"Pike"'))
    (tmp_path / "bad.toml").write_text('[[design]]\nname = "X"')
    assert "bad.toml: Design 1 (X)" in command("import", sample_path, stock_file, tmp_path / "bad.toml", status=2)
    assert every_row(sample_path) == before


def test_the_timeline_covers_each_ships_whole_life(command, sample_path, tmp_path):
    command("export", sample_path, "timeline", "-o", tmp_path / "t.csv")
    with (tmp_path / "t.csv").open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["ship"] == "Kestrel"]
    assert rows[0] == {"ship": "Kestrel", "state": "maintenance", "start": "2183-W25", "weeks": "6"}
    assert sum(int(row["weeks"]) for row in rows) == 424


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["stauts"], "Did you mean “status”"),
        (["status", "nowhere.fleetdesk"], "no campaign file"),
        (["status", "SAMPLE", "--week", "2183-W60"], "1 to 52"),
        (["status", "SAMPLE", "--side", "Fronteer Fleet"], "Did you mean “Frontier Fleet”"),
        (["export", "SAMPLE", "timeline", "-o", "nowhere/t.csv"], "No such file"),
        (["transfer", "--pumps", "0", "64"], "--pumps"),
        (["transfer", "--pumps", "4", "lots"], "not a number"),
        (["transfer", "--pumps", "4", "9999999"], "at most"),
        (["new", "nowhere/new.fleetdesk"], "Cannot make"),
    ],
)
def test_bad_input_exits_with_2_and_the_cause(command, sample_path, arguments, words):
    assert words in command(*(sample_path if each == "SAMPLE" else each for each in arguments), status=2)


def test_a_command_that_draws_nothing_loads_neither_qt_nor_the_solver(sample_path):
    script = "import sys; from fleetdesk.cli.main import run; run(sys.argv[1:]); print(*sys.modules, file=sys.stderr)"
    loaded = subprocess.run(
        [sys.executable, "-c", script, "status", sample_path], capture_output=True, check=True
    ).stderr
    assert {b"PySide6", b"highspy", b"alembic", b"numpy", b"sqlalchemy"} & set(loaded.split()) == {b"sqlalchemy"}


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can lack a display or these libraries.")
class TestWithoutAWindow:
    @pytest.mark.parametrize("extra", [{}, {"QT_QPA_PLATFORM": "no-such-platform"}])
    def test_it_says_what_to_do_instead_of_aborting(self, extra, tmp_path):
        environment = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and "QPA" not in key}
        ended = subprocess.run(
            [sys.executable, "-m", "fleetdesk"], env=environment | extra, capture_output=True, cwd=tmp_path
        )
        assert ended.returncode == 2
        assert b"ssh -X" in ended.stderr or b"sudo apt install" in ended.stderr

    def test_it_names_exactly_the_missing_packages(self, monkeypatch):
        monkeypatch.setattr(
            requirements, "_can_load", lambda library: library not in ("libEGL.so.1", "libxcb-cursor.so.0")
        )
        assert "sudo apt install libegl1 libxcb-cursor0\n" in requirements.missing_libraries()
