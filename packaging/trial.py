"""Installing fleetdesk afresh, and trying it from outside the checkout.

python3 packaging/trial.py wheel   builds a wheel, and installs that
python3 packaging/trial.py git     installs the last commit from this checkout's git URL
"""

import json
import os
import shutil
import subprocess
import sys
import time
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
_START_SECONDS = 60
_EVERY_PANEL = """
from pathlib import Path
from PySide6.QtWidgets import QApplication
from fleetdesk.campaign.founding import new_campaign
from fleetdesk.gui.main_window import MainWindow
from fleetdesk.gui.preferences import Preferences
application = QApplication([])
window = MainWindow(new_campaign(Path("raid.fleetdesk"), scenario="raid"), Preferences(Path()))
for panel in [*map(window.pages.go_to, window.pages.names), window.aerotech, window.manual]:
    assert not panel.grab().isNull()
window.close()
"""


def install(folder: Path, *more: str, from_git: bool = False) -> Path:
    """Returns the folder of the new environment's programs."""
    venv.create(folder / "environment", with_pip=True)
    programs = folder / "environment" / ("Scripts" if os.name == "nt" else "bin")

    def pip(*arguments: str | Path) -> None:
        environment = os.environ | {"PIP_CONSTRAINT": (ROOT / "packaging" / "constraints.txt").as_uri()}
        command = [programs / "python", "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments]
        subprocess.run(command, env=environment, check=True)

    if from_git:
        pip("install", f"git+{ROOT.as_uri()}", *more)
    else:
        # setuptools would otherwise pack whatever an earlier build left there.
        shutil.rmtree(ROOT / "build", ignore_errors=True)
        pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
        pip("install", *folder.glob("*.whl"), *more)
    return programs


def without_display(folder: Path) -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return kept | {"QT_QPA_PLATFORM": "offscreen", "FLEETDESK_HOME": str(folder)}


def try_out(program: Path, folder: Path) -> None:
    """A planner, a workbook, a PDF and the window."""

    def run(*arguments: str) -> bytes:
        return subprocess.check_output([program, *arguments], cwd=folder, env=without_display(folder))

    run("new", "trial.fleetdesk", "--sample")
    plan = json.loads(run("schedule", "trial.fleetdesk", "peak", "2183-W27", "2183-W30", "--json"))
    assert plan["proven"], plan
    run("export", "trial.fleetdesk", "roster", "-o", "roster.xlsx")
    run("print", "trial.fleetdesk", "-o", "pack.pdf")
    assert (folder / "pack.pdf").read_bytes().startswith(b"%PDF")

    with subprocess.Popen([program, "trial.fleetdesk"], cwd=folder, env=without_display(folder)) as window:
        deadline, backups = time.monotonic() + _START_SECONDS, folder / "trial.fleetdesk.backups"
        while window.poll() is None and not backups.exists() and time.monotonic() < deadline:
            time.sleep(0.1)
        time.sleep(2)
        opened = window.poll() is None and backups.exists() and not (folder / "faults.log").exists()
        window.kill()
    assert opened, "The window did not open."


def main(kind: str) -> None:
    with TemporaryDirectory() as name:
        programs = install(folder := Path(name), from_git=kind == "git")
        try_out(programs / "fleetdesk", folder)
        subprocess.run([programs / "python", "-c", _EVERY_PANEL], cwd=folder, env=without_display(folder), check=True)
    print(f"The {kind} install ran the window, a planner and a PDF.")


if __name__ == "__main__":
    main(sys.argv[1]) if sys.argv[1:] in (["wheel"], ["git"]) else sys.exit(__doc__)
