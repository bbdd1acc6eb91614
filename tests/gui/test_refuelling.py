import pytest

from fleetdesk.campaign.operations.ships import ShipChanges, edit_ships
from fleetdesk.rules.dockyard.states import State
from tests.gui import hands
from tests.gui.hands import click, press_button, rows, select_ships, type_into
from tests.support import ship


@pytest.fixture
def panel(window):
    return hands.go_to(window, "Refuelling").transfers


@pytest.fixture
def planned(panel, qtbot):
    def wait():
        qtbot.waitUntil(lambda: panel.plan is not None, timeout=20_000)
        return panel.headline.text()

    return wait


def enlist(window, tankers, recipients):
    for names, parties in (
        (tankers, window.pages.refuelling.transfers.tankers),
        (recipients, window.pages.refuelling.transfers.recipients),
    ):
        select_ships(window, *names)
        press_button(parties, "Add selected")


def test_plan_apply_and_find_the_fuel_moved_after_reopening(window, panel, planned, reopen):
    enlist(window, ["Sycamore"], ["Aconcagua", "Danube", "Kestrel"])
    type_into(panel.recipients.spins[0], "50")
    assert planned() == "104 FP in 4 turns, with 12 ship-turns alongside. Proven best."
    assert ["Danube", "Sycamore", "2", "1–4", "4 turns", "20", "20", "60", "64", "64"] in rows(panel.table)
    click(panel.apply_button)
    assert planned() == "Every recipient has the fuel that it needs."
    fuel = {row[0]: row[3] for row in rows(reopen(window).roster.table)}
    assert [fuel[name] for name in ("Sycamore", "Aconcagua", "Danube", "Kestrel")] == [
        "456/560",
        "98/196",
        "64/64",
        "28/28",
    ]


def test_a_reserve_leaves_the_last_ship_short_and_the_order_can_change(window, panel, planned):
    enlist(window, ["Sycamore"], ["Aconcagua", "Danube"])
    assert panel.tankers.spins[0].value() == 200
    type_into(panel.tankers.spins[0], "400")
    planned()
    assert panel.notice.text() == "Left short: Danube by 20 FP."
    hands.click_cell(panel.recipients.table, 1)
    hands.keys("Ctrl+Up")
    planned()
    assert panel.notice.text() == "Left short: Aconcagua by 20 FP."


def test_several_tankers_share_the_work_and_the_plan_is_not_called_proven(window, panel, planned):
    enlist(window, ["Sycamore", "Juniper"], ["Aconcagua", "Danube", "Orinoco"])
    assert "not proven best" in planned()
    assert len({transfer.tanker_id for transfer in panel.plan.replay.transfers}) == 2


def test_docking_the_tanker_takes_the_plan_away_and_says_why(window, panel, planned):
    press_button(panel, "Suggest")
    assert "Proven best" in planned()
    window.desk.apply(edit_ships, [ship(window.desk, "Sycamore").id], ShipChanges(state=State.REPAIR))
    assert (panel.notice.text(), panel.apply_button.isEnabled()) == ("Sycamore is not active (repair).", False)


def test_a_ship_without_pumps_is_no_tanker(window, panel):
    select_ships(window, "Danube")
    press_button(panel.tankers, "Add selected")
    assert "working pump" in panel.notice.text()
    assert rows(panel.tankers.table) == []
