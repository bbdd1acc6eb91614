"""`python3 packaging/bundle.py` builds a bundle for this platform in dist/, and tries it. It runs without Python."""

import platform
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from trial import ROOT, install, try_out, without_display

HERE, DIST = ROOT / "packaging", ROOT / "dist"
_DRAW_ICON = """
from PySide6.QtWidgets import QApplication
from fleetdesk.gui.theme import icon
application = QApplication([])
assert icon("fleetdesk").pixmap(512).save("fleetdesk.png")
"""


def main() -> None:
    with TemporaryDirectory() as name:
        # Pillow turns the icon into the formats of Windows and macOS.
        programs = install(folder := Path(name), "pyinstaller", "pillow")
        subprocess.run([programs / "python", "-c", _DRAW_ICON], cwd=folder, env=without_display(folder), check=True)
        spec = shutil.copy(HERE / "fleetdesk.spec", folder)
        (folder / "start.py").write_text("from fleetdesk.cli.main import main\n\nmain()\n")
        freeze: list[str | Path] = [
            programs / "python",
            "-m",
            "PyInstaller",
            "--noconfirm",
            "--log-level=WARN",
            "--distpath",
            DIST,
            spec,
        ]
        subprocess.run(freeze, cwd=folder, check=True)

        bundle = DIST / "fleetdesk"
        for extra in (ROOT / "LICENSE", folder / "fleetdesk.png"):
            shutil.copy(extra, bundle)
        if platform.system() == "Linux":
            for extra in (HERE / "fleetdesk.desktop", HERE / "add-to-menu.sh"):
                shutil.copy(extra, bundle)
        try_out(bundle / ("fleetdesk-console" if platform.system() == "Windows" else "fleetdesk"), folder)
    print(f"Built {_archive(bundle)}")


def _archive(bundle: Path) -> str:
    """A zip file would lose the links and permissions that Linux and macOS need."""
    system = platform.system()
    stem, kind = DIST / f"fleetdesk-{system}-{platform.machine()}".lower(), "zip" if system == "Windows" else "gztar"
    return shutil.make_archive(str(stem), kind, DIST, "fleetdesk.app" if system == "Darwin" else bundle.name)


if __name__ == "__main__":
    main()
