"""Runs the timings, and prints them as Markdown tables."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from random import Random
from statistics import median, quantiles
from time import perf_counter

from PySide6.QtWidgets import QApplication

from fleetdesk.campaign.campaign import Campaign
from fleetdesk.gui.main_window import MainWindow
from fleetdesk.gui.preferences import Preferences
from tests.benchmarks import commands, planners, window
from tests.benchmarks.fleets import make_campaign
from tests.gui import hands

# A small parent in between, as a child's peak memory starts from its parent's.
_MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(time.perf_counter() - began, peak / (1e6 if sys.platform == "darwin" else 1e3))
"""


def report(folder, sizes, seed, repeats, only=""):
    paths = [make_campaign(folder / f"{ships}.fleetdesk", ships, seed) for ships in sizes]
    columns = [*(f"{ships:,} ships" for ships in sizes), "Largest ÷ smallest"]
    if only in ("", "window"):
        _table(["Window, median ms (95th percentile)", *columns], _window_rows(paths, folder, repeats))
    if only in ("", "commands"):
        _table(["Whole process, median s (peak MB)", *columns], _command_rows(paths, folder, max(repeats // 20, 1)))
    if only in ("", "planners"):
        _table(["Planner", "Median s", "Slowest s", "Proven"], _planner_rows(seed, max(repeats // 10, 1)))


def _table(header, rows):
    print("\n| " + " | ".join(header) + " |\n|---|" + "--:|" * (len(header) - 1))
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)


def _seconds(work):
    began = perf_counter()
    work()
    return perf_counter() - began


def _window_rows(paths, folder, repeats):
    windows = [
        MainWindow(Campaign.open(shutil.copy(path, folder / f"open {path.name}")), Preferences(folder))
        for path in paths
    ]
    for timing in window.TIMINGS:
        samples = [_window_samples(each, timing, 3 if timing is window.bar_graph_item else repeats) for each in windows]
        cells = [
            f"{median(each) * 1000:.1f} ({quantiles(each, n=20, method='inclusive')[-1] * 1000:.1f})"
            for each in samples
        ]
        yield [timing.__doc__, *cells, f"{median(samples[-1]) / median(samples[0]):.2f}"]
    for each in windows:
        each.close()
        each.deleteLater()
    hands.settle()


def _window_samples(main_window, timing, repeats):
    hands.show(main_window)
    samples = []
    with contextmanager(timing)(main_window) as steps:
        prepare, step = steps if isinstance(steps, tuple) else (lambda: None, steps)
        for _ in range(repeats + 2):
            prepare()
            # Three turns of the event loop: for layout, for a graphics scene's update, and for the paint.
            samples.append(_seconds(lambda: (step(), [QApplication.processEvents() for _ in range(3)])))
    main_window.hide()
    return samples[2:]


def _command_rows(paths, folder, repeats):
    def run(timing, path):
        arguments = [sys.executable, *timing(shutil.copy(path, folder / "scratch.fleetdesk"))]
        # The window remembers its last file, and the user's own choice must survive a benchmark.
        environment = os.environ | {"FLEETDESK_HOME": str(folder)}
        ended = subprocess.run(
            [sys.executable, "-c", _MEASURE, *arguments], env=environment, capture_output=True, check=True
        )
        return [float(figure) for figure in ended.stdout.split()]

    # Round by round, so that a slow minute on the machine falls on every row alike.
    rounds = [
        {(timing, path): run(timing, path) for timing in commands.TIMINGS for path in paths} for _ in range(repeats)
    ]
    for timing in commands.TIMINGS:
        figures = [list(map(median, zip(*(each[timing, path] for each in rounds), strict=True))) for path in paths]
        cells = (f"{seconds:.2f} ({megabytes:.0f})" for seconds, megabytes in figures)
        yield [timing.__doc__, *cells, f"{figures[-1][0] / figures[0][0]:.2f}"]


def _planner_rows(seed, repeats):
    for title, pose in planners.problems(Random(seed)):
        proofs, count = [], 1 if "steady" in title else repeats
        times = [
            _seconds(lambda solve=solve, proofs=proofs: proofs.append(solve()))
            for solve in (pose() for _ in range(count))
        ]
        yield [title, f"{median(times):.3f}", f"{max(times):.3f}", f"{sum(proofs)} of {count}"]
