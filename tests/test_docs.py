"""The manual's links lead somewhere, and its examples work."""

import re
import shlex
from pathlib import Path

import pytest

from fleetdesk.gui.manual import PAGES, page_text

ROOT = Path(__file__).parent.parent


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page_text(page), re.DOTALL)


@pytest.mark.parametrize("path", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda path: path.name)
def test_links_lead_somewhere_and_help_lists_the_page(path):
    links = re.findall(r"\]\((.*?)\)", path.read_text(encoding="utf-8"))
    assert [link for link in links if not (path.parent / link).exists()] == []
    assert path.stem in (*PAGES, "README")


def test_the_example_commands_run(command, tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)
    for line in examples("commands", "sh")[0].splitlines():
        assert command(*shlex.split(line)[1:])


def test_the_example_files_import(command, empty, tmp_path):
    paths = []
    for number, text in enumerate([*examples("files", "toml"), *examples("files", "csv")]):
        paths.append(path := tmp_path / f"example {number}")
        path.write_text(text)
    assert [each["problems"] for each in command("price", paths[0], "--json")] == [[], []]
    command("import", empty.path, *paths)
    assert [each["fuel"] for each in command("status", empty.path, "--json")["ships"]] == [40, 20]
