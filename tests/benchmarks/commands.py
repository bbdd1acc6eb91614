"""Timings of whole processes. Each returns the arguments for Python, given a scratch copy of a campaign."""

import json
from contextlib import closing
from itertools import cycle

from fleetdesk.campaign.campaign import Campaign
from fleetdesk.campaign.founding import new_campaign
from fleetdesk.exchange.exports import export
from fleetdesk.exchange.kinds import Export
from tests.support import CASES

_WINDOW = """
import os, sys
from PySide6.QtWidgets import QApplication
from fleetdesk.cli.main import main
QApplication.exec = lambda self: (self.processEvents(), self.processEvents(), os._exit(0))
main()
"""
_ON_TIMELINE = """
from fleetdesk.gui.preferences import Preferences
Preferences.lines = lambda self, name: ["Timeline"] * (name == "panel")
main()
"""
_BARE_PLOT = """
import os, pyqtgraph, sqlalchemy.orm
from PySide6.QtWidgets import QApplication
application, plot = QApplication([]), pyqtgraph.PlotWidget()
plot.show(), application.processEvents(), application.processEvents(), os._exit(0)
"""


def bare_plot(path):
    """For scale: Qt, the ORM and an empty plot"""
    return ["-c", _BARE_PLOT]


def start(path):
    """Start to a painted window"""
    return ["-c", _WINDOW, path]


def start_on_timeline(path):
    """Start, with the Timeline showing"""
    return ["-c", _WINDOW.replace("main()\n", _ON_TIMELINE), path]


def status(path):
    """`status --json`"""
    return ["-m", "fleetdesk", "status", path, "--json"]


def export_timeline(path):
    """`export timeline`"""
    return ["-m", "fleetdesk", "export", path, "timeline", "-o", path.with_suffix(".csv")]


def advance(path):
    """`advance --weeks 52`"""
    return ["-m", "fleetdesk", "advance", path, "--weeks", "52"]


def costs(path):
    """`costs`"""
    return ["-m", "fleetdesk", "costs", path, "--json"]


def import_roster(path):
    """`import` a roster of that size"""
    return _into_a_new_campaign(path, ".csv")


def import_builder(path):
    """`import` a web-builder fleet of that size"""
    return _into_a_new_campaign(path, ".json")


def _into_a_new_campaign(path, suffix):
    with closing(Campaign.open(path)) as campaign:
        export(campaign, Export.ROSTER, path.with_suffix(".csv"), None)
        ships = len(campaign.snapshot.ships)
    trial = cycle(json.loads((CASES / "builder-trial-fleet.json").read_text())["ships"])
    # Each is given its own class, so that none are merged.
    fleet = [next(trial) | {"name": f"Ship {number}", "class": f"Class {number}"} for number in range(ships)]
    path.with_suffix(".json").write_text(json.dumps({"name": "Fleet", "ships": fleet}))
    path.unlink()
    new_campaign(path).close()
    return ["-m", "fleetdesk", "import", path, path.with_suffix(suffix)]


def print_pack(path):
    """`print` the whole pack"""
    return ["-m", "fleetdesk", "print", path, "-o", path.with_suffix(".pdf")]


TIMINGS = (
    bare_plot,
    start,
    start_on_timeline,
    status,
    export_timeline,
    advance,
    costs,
    import_roster,
    import_builder,
    print_pack,
)
