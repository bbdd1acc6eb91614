from itertools import combinations

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage
from PySide6.QtSvg import QSvgRenderer

from fleetdesk.campaign.operations import condition
from fleetdesk.campaign.operations.imports import import_all
from fleetdesk.campaign.operations.settings import set_house_rules
from fleetdesk.campaign.operations.ships import ShipChanges, edit_ships
from fleetdesk.exchange.incoming import read_incoming
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ships.condition import UNTRAINED_CREW
from fleetdesk.sheets.diagram import Diagram
from fleetdesk.sheets.pack.record_sheets import POINTS_A_UNIT, arrange
from fleetdesk.sheets.pictures import write_picture
from tests.support import AWKWARD_NAMES, CASES, commission, design

BODIES = [QSizeF(539, 742), QSizeF(556, 692)]


@pytest.fixture
def printed(command, qapp, tmp_path):
    def pages(campaign, *options):
        command("print", campaign.path, "-o", tmp_path / "pack.pdf", *options)
        return [" ".join(page.extract_text().split()) for page in PdfReader(tmp_path / "pack.pdf").pages]

    return pages


@pytest.mark.parametrize("page", BODIES)
def test_sheets_have_one_box_size_and_never_overlap_or_leave_the_page(qapp, empty, page):
    empty.apply(import_all, read_incoming([CASES / "builder-trial-fleet.json"]))
    diagrams = [Diagram(each) for each in empty.snapshot.designs.values()]
    pages = arrange(diagrams, page)
    assert sum(map(len, pages)) == len(diagrams)
    for own in pages:
        assert all(QRectF(QPointF(), page).contains(bounds) for _, bounds in own)
        assert all(bounds.size() == diagram.size * POINTS_A_UNIT for diagram, bounds in own)
        assert not any(one.intersects(two) for (_, one), (_, two) in combinations(own, 2))


@pytest.mark.parametrize("page", BODIES)
@pytest.mark.parametrize("name", ["Heavy Cruiser", "Paladin", "Warden"])
def test_six_cruisers_fit_a_page(qapp, empty, page, name):
    assert len(arrange([Diagram(design(empty, name))] * 6, page)) == 1


def test_the_whole_pack_is_vector_and_names_stay_text(campaign, printed, tmp_path):
    for ship_id, name in enumerate(AWKWARD_NAMES, 1):
        campaign.apply(edit_ships, [ship_id], ShipChanges(name=name))
    pages = printed(campaign, "--paper", "letter")
    for title in ("Roster", "Record sheets", "Timeline"):
        assert all(name in " ".join(each for each in pages if each.startswith(title)) for name in AWKWARD_NAMES)
    assert any("Topping up Task Force 1 at Waypost" in each for each in pages)
    assert all((page.mediabox.width, len(page.images)) == (612, 0) for page in PdfReader(tmp_path / "pack.pdf").pages)


def test_the_roster_totals_against_a_limit_and_warns_of_mixed_editions(empty, printed):
    commission(empty, "Old", "Heavy Cruiser")
    commission(empty, "New", "Paladin")
    [page] = printed(empty, "--part", "roster", "--limit", 500)
    assert "528 points: 28 OVER the limit of 500" in page
    assert "mixes second-edition and Continuum" in page


def test_a_sheet_gives_the_changed_ranges(empty, printed):
    empty.apply(condition.set_fault, commission(empty, "New", "Paladin"), UNTRAINED_CREW, True)
    assert "Beam 3: 8/16/24 inches" in printed(empty, "--part", "sheets")[0]


def test_the_timeline_repeats_names_on_each_tile(campaign, printed):
    pages = printed(campaign, "--part", "timeline", "--years", 6, "--group", "Picket")
    assert ["Shannon" in page and "Danube" not in page for page in pages] == [True] * 3


def test_the_tables_take_one_page_and_follow_the_house_rules(empty, printed):
    empty.apply(set_house_rules, HouseRules(pump_fp_per_turn=35))
    [page] = printed(empty, "--part", "tables", "--paper", "letter")
    assert "each pump passes 35 FP" in page


def test_a_path_that_cannot_be_written_is_reported(command, qapp, campaign, tmp_path):
    assert "No such file" in command("print", campaign.path, "-o", tmp_path / "gone" / "a.pdf", status=2)


def test_a_diagram_saves_as_png_and_svg(qapp, empty, tmp_path):
    diagram = Diagram(design(empty, "Paladin"))
    for name in ("a.png", "a.svg"):
        write_picture(tmp_path / name, diagram)
    assert QImage(str(tmp_path / "a.png")).width() > 3 * diagram.size.width()
    assert QSvgRenderer(str(tmp_path / "a.svg")).viewBoxF().size() == diagram.size
