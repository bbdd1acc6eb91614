"""Timings of whole processes. Each returns the arguments for Python, given a scratch copy of a campaign."""

_WINDOW = """
import os, sys
from PySide6.QtWidgets import QApplication
from fleetdesk.cli.main import main
QApplication.exec = lambda self: (self.processEvents(), self.processEvents(), os._exit(0))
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


def status(path):
    """`status --json`"""
    return ["-m", "fleetdesk", "status", path, "--json"]


def export_timeline(path):
    """`export timeline`"""
    return ["-m", "fleetdesk", "export", path, "timeline", "-o", path.with_suffix(".csv")]


def advance(path):
    """`advance --weeks 52`"""
    return ["-m", "fleetdesk", "advance", path, "--weeks", "52"]


TIMINGS = (bare_plot, start, status, export_timeline, advance)
