# PyInstaller's recipe. bundle.py runs it in a folder that holds start.py and the icon.
import sys

from PyInstaller.utils.hooks import collect_data_files

from fleetdesk import __version__

ICON = None if sys.platform == "linux" else "fleetdesk.png"

analysis = Analysis(
    ["start.py"],
    datas=collect_data_files("fleetdesk"),
    # These are named only in strings, for importlib.resources.
    hiddenimports=["fleetdesk.docs", "fleetdesk.resources", "fleetdesk.resources.icons", "fleetdesk.ui"],
    # Nothing uses these, and readline is under the GPL.
    excludes=["PIL", "readline", "tkinter", "setuptools"],
)
modules = PYZ(analysis.pure)


def program(name, console):
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=ICON)


programs = [program("fleetdesk", console=sys.platform == "linux")]
if sys.platform == "win32":  # There, a program with a window cannot print to the console.
    programs.append(program("fleetdesk-console", console=True))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="fleetdesk")
if sys.platform == "darwin":
    BUNDLE(folder, name="fleetdesk.app", icon=ICON, version=__version__)
