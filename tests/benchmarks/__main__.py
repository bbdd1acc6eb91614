"""`python3 run.py bench`. The figures and their method are in docs/speed.md."""

import argparse
import os
import secrets
from compileall import compile_dir
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication

import fleetdesk
from fleetdesk.cli.main import tune_collector
from fleetdesk.gui.launch import tune
from tests.benchmarks.report import report

parser = argparse.ArgumentParser(prog="run.py bench")
parser.add_argument("--ships", type=int, nargs="+", default=[40, 400, 4000])
parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="a new one for each run by default")
parser.add_argument("--repeats", type=int, default=100)
parser.add_argument("--only", choices=["window", "commands", "planners"], default="")
options = parser.parse_args()

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
compile_dir(Path(fleetdesk.__file__).parent, quiet=1)  # As an install would.
tune_collector()
tune(QApplication([]))
print(f"Seed {options.seed}, on Qt's {QApplication.platformName()} platform.")
with TemporaryDirectory() as folder:
    report(Path(folder), options.ships, options.seed, options.repeats, options.only)
