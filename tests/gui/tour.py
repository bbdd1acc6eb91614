"""A walk past every panel and dialog, each with something to show."""

import sqlite3
from contextlib import closing

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTabWidget

from fleetdesk.campaign.campaign import Campaign
from fleetdesk.campaign.scenarios import start_scenario
from fleetdesk.gui.jobs import Job
from tests.gui import hands
from tests.gui.hands import click, dialog_of, keys, press_button, type_into
from tests.support import CASES, ship

MARK = "<b>x</b>&Ž"


def prepare(path):
    """Starts a game in the sample campaign, and marks every name."""
    with closing(Campaign.open(path)) as campaign:
        campaign.apply(start_scenario, "raid")
    with closing(sqlite3.connect(path)) as connection, connection:
        for table in ("side", "design", "star_system", "task_group", "ship"):
            connection.execute(f"UPDATE {table} SET name = ? || name", [MARK])
        connection.execute("UPDATE ship SET location = ? || location WHERE location != ''", [MARK])


def screens(window):
    """Yields a title and the window or dialog that is in front."""
    for part in (_menus, _designer, _game, _dockyard, _refuelling, _aerotech):
        window.desk.select([ship(window.desk, f"{MARK}Danube").id])
        for title in part(window):
            _wait_for_planners(window)
            if title.endswith("…"):
                yield from _each_tab(title, dialog := dialog_of(window))
                dialog.reject()
                hands.activate(window)
            else:
                yield title, window.aerotech if part is _aerotech else window


def _wait_for_planners(window):
    while any(job.running for job in window.findChildren(Job)) or any(
        timer.isSingleShot() and timer.isActive() and timer.interval() < 1000 for timer in window.findChildren(QTimer)
    ):
        QTest.qWait(10)
    hands.settle()


def _each_tab(title, dialog):
    tabs = dialog.findChild(QTabWidget)
    for place in range(tabs.count() if tabs else 1):
        if tabs:
            tabs.setCurrentIndex(place)
            hands.settle()
        yield title, dialog


def _opening(*actions):
    for each in actions:
        each.trigger()
        yield each.text().replace("&", "")


def _menus(window):
    roster = window.roster
    yield from _opening(window.new_action, window.restore_action, window.clock.advance_to_action)
    yield from _opening(window.rules_action, window.sides_action, window.percentage_action)
    yield from _opening(roster.add_action, roster.edit_action, roster.group_action)
    keys("Ctrl+P")
    yield "Print…"
    window.files.take([CASES / name for name in ("builder-trial-fleet.json", "map-60.csv")])
    yield "Import…"


def _designer(window):
    panel = hands.go_to(window, "Designer")
    yield "Designer"
    yield from _opening(panel.compare_action)
    hands.choose_from_menu(panel.new_menu, "Continuum")
    yield "Continuum designer"


def _dockyard(window):
    panel = hands.go_to(window, "Ship")
    panel.diagram.hull_clicked.emit(2)
    yield "Ship"
    yield from _opening(panel.repair_action, panel.convert_action, panel.add_fault_action)
    hands.choose(window.side, f"{MARK}Frontier")
    hands.select_ships(window, f"{MARK}Danube")
    panel = hands.go_to(window, "Timeline")
    yield from _opening(panel.commands.add)
    press_button(panel, "Plan the yards")
    click(panel.planner.plan_button)
    yield "Timeline"
    press_button(panel := hands.go_to(window, "Mobilise"), "Tick those that help")
    yield "Mobilise"
    click(panel.call_up_button)
    keys("F5")
    for name in ("Costs", "Log"):
        hands.go_to(window, name)
        yield name
    keys("Ctrl+Z", "Ctrl+Z")


def _refuelling(window):
    refuelling = hands.go_to(window, "Refuelling")
    routes = refuelling.go_to("Routes")
    type_into(routes.bar.destination, "redo")
    keys("Return")
    yield "Routes"
    yield from _opening(routes.bar.ships_action, routes.map.map_menu.actions()[0])
    press_button(refuelling.go_to("Alongside"), "Suggest")
    yield "Alongside"
    click(refuelling.transfers.play_button)
    yield "At the table"
    press_button(refuelling.table_run, "End the run")


def _game(window):
    panel = hands.go_to(window, "Game night")
    click(panel.next_button)
    for place in range(panel.tabs.count()):
        panel.tabs.setCurrentIndex(place)
        yield f"Game night, {panel.tabs.tabText(place)}"
    panel.unit.ruling_button.click()
    yield "Ruling…"
    yield from _opening(panel.finish_action)
    panel.away_action.trigger()
    yield "Game night"
    click(panel.lobby.setup_button)
    yield "Set up a game…"


def _aerotech(window):
    window.aerotech_action.trigger()
    hands.activate(aerotech := window.aerotech)
    yield "Small craft"
    aerotech.tabs.setCurrentWidget(aerotech.tracker)
    click(aerotech.tracker.new_button)
    yield "Hook-up"
