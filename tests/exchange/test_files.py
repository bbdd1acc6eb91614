import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from openpyxl import load_workbook

from fleetdesk.exchange.designs import read_design_file, write_design_file
from fleetdesk.exchange.files import as_text
from fleetdesk.exchange.timeline import write_timeline
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.limits import MOST_FILE_BYTES
from fleetdesk.rules.ships.notation import write_designs
from tests.support import AWKWARD_NAMES, hull, stock


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Žižka", "Éclair", "Größe", "O’Neil", "Åland"])
def test_a_design_file_in_any_usual_encoding(tmp_path, encoding, name):
    design = replace(stock()["Corvette"], name=name)
    (tmp_path / "d.toml").write_bytes(write_designs([design]).replace("\n", "\r\n").encode(encoding))
    assert read_design_file(tmp_path / "d.toml") == [design]


def test_a_huge_missing_or_binary_file_is_refused_by_name(tmp_path, sample_path):
    with (tmp_path / "huge.toml").open("wb") as file:
        file.truncate(MOST_FILE_BYTES + 1)
    for name, words in (("huge.toml", "50 MB"), ("none.toml", "No such file"), (sample_path.name, "not a text file")):
        with pytest.raises(UserError, match=f"{name}.*{words}"):
            read_design_file(tmp_path / name)


def test_an_export_never_replaces_a_campaign(sample_path):
    before = sample_path.read_bytes()
    with pytest.raises(UserError, match="campaign file"):
        write_design_file(sample_path, stock().values())
    assert sample_path.read_bytes() == before


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    ships = [replace(hull(years=1), name=name) for name in AWKWARD_NAMES]
    write_timeline(tmp_path / "t.csv", ships)
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row[0] for row in csv.reader(file)][1::3] == [name.replace("=", "'=") for name in AWKWARD_NAMES]
    write_timeline(tmp_path / "t.xlsx", ships)
    cells = load_workbook(tmp_path / "t.xlsx").active["A"][1::3]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in AWKWARD_NAMES]


@given(
    st.text(st.characters(categories=("L", "N", "P", "S")), min_size=1),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_unicode_is_never_taken_for_another_encoding(name, encoding):
    assert as_text(f"name,design\n{name},Frigate\n".encode(encoding)) == f"name,design\n{name},Frigate\n"
