"""Install fleetdesk into .venv beside this file, if need be, and run it.

python3 run.py [ARGUMENTS]   the `fleetdesk` command; with no arguments, the window
python3 run.py test          the tests, with no display; further arguments go to pytest
python3 run.py lint          ruff, mypy and the import-layer check
python3 run.py bench         the benchmarks
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)

EXTRAS = {"test": "test", "bench": "test", "lint": "lint"}
LINTERS = (
    ("-m", "ruff", "check", "."),
    ("-m", "ruff", "format", "--check", "."),
    ("-m", "mypy"),
    ("-c", "from importlinter.cli import lint_imports_command; lint_imports_command()"),
)
QT_CHECK = """
import sys
from fleetdesk.sheets.requirements import UserError, require_qt
try:
    require_qt()
except UserError as error:
    sys.exit(str(error))
"""


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"fleetdesk needs Python 3.11 or newer, and this is {sys.version.split()[0]}. See python.org.")
    task = arguments[0] if arguments else ""
    install(EXTRAS.get(task))
    if task == "test":
        return python("-c", QT_CHECK) or python("-m", "pytest", *arguments[1:], cwd=ROOT)
    if task == "bench":
        return python("-c", QT_CHECK) or python("-m", "tests.benchmarks", *arguments[1:], cwd=ROOT)
    if task == "lint":
        return max([python(*linter, cwd=ROOT) for linter in LINTERS], key=abs)
    # -P keeps a stray file in the user's folder from standing in for a library.
    return python("-P", "-m", "fleetdesk", *arguments)


def install(extra: str | None) -> None:
    """Does nothing if the project has not changed or moved since the last time."""
    stamp = ENVIRONMENT / f"installed-{extra or 'program'}"
    fingerprint = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return
    print(f"Installing what fleetdesk needs into {ENVIRONMENT}. This happens once.", file=sys.stderr)
    if not PYTHON.exists() or subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode:
        make_environment()
    target = f".[{extra}]" if extra else "."
    # pip's words go to standard error, so that they never mix with a command's JSON.
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", target]
    if subprocess.run(pip, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit("The install failed, for the reason above. Check the internet connection, then run this again.")
    # pip compiles what it installs, but not an editable project, which would then start slowly.
    python("-m", "compileall", "-q", "fleetdesk", cwd=ROOT)
    for done in {stamp, ENVIRONMENT / "installed-program"}:
        done.write_text(fingerprint)


def make_environment() -> None:
    if subprocess.run([sys.executable, "-m", "venv", "--clear", ENVIRONMENT], stdout=sys.stderr).returncode:
        sys.exit(
            f"Python could not make an environment in {ENVIRONMENT}. Check that you may write there.\n"
            "On Debian or Ubuntu, first run: sudo apt install python3-venv"
        )


def python(*arguments: str, cwd: Path | None = None) -> int:
    try:
        return subprocess.run([PYTHON, *arguments], cwd=cwd).returncode
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
