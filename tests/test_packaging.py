import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
SETUP = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]


def test_every_package_is_listed_for_the_wheel():
    found = {
        ".".join((package, *marker.parent.relative_to(ROOT / folder).parts))
        for package, folder in SETUP["package-dir"].items()
        for marker in (ROOT / folder).rglob("__init__.py")
    }
    assert found == set(SETUP["packages"])


def test_every_kind_of_resource_is_listed_for_the_wheel():
    kinds = {f"*{path.suffix}" for folder in ("resources", "ui") for path in (ROOT / folder).rglob("[!.]*.*")}
    assert kinds - {"*.py", "*.pyc"} <= set(SETUP["package-data"]["*"])
