"""Spoiled files give a message or a campaign that still opens, and huge ones are refused under a memory cap."""

import io
import json
import re
import subprocess
import sys
import zipfile
from contextlib import closing, suppress
from random import Random

import pytest

from fleetdesk.campaign.campaign import Campaign
from fleetdesk.campaign.operations.imports import import_all
from fleetdesk.exchange.exports import export
from fleetdesk.exchange.incoming import read_incoming
from fleetdesk.exchange.kinds import Export
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.limits import MOST_FILE_BYTES
from fleetdesk.rules.ships.notation import write_designs
from fleetdesk.sheets.diagram import Diagram
from tests.support import CASES, every_row, stock

TRIES = 150
ODD_WORDS = (
    *("0", "-1", "1.5", "1e400", "nan", "inf", "1/0", "9" * 20, "10000", "true", "null", "[]", "{}", "[[]]", "[1]"),
    *("²", "٣", "%", "2183-W99", "0001-01-01"),
    *('""', '"\\ud800"', '"\\u0000"', '"F"', '"<b>"', '{"name": 1}', "", '"', ",", "\n", "x" * 300),
)


def spoiled(data, random):
    """Mostly one word changed, as that gets furthest into a reader."""
    if random.random() < 0.15:
        place = random.randrange(len(data))
        return data[:place] + random.randbytes(random.randrange(4)) + data[place + random.choice((0, 1, 9, 10**6)) :]
    words = list(re.finditer(rb'(?<!=)"[^"\n]*"|[\w.-]+', data))
    word, other = random.choice(words), random.choice(words)[0]
    return data[: word.start()] + random.choice((other, *[random.choice(ODD_WORDS).encode()] * 3)) + data[word.end() :]


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def exported(campaign, what, path):
    export(campaign, what, path, None)
    return path.read_bytes()


def spoiled_file(kind, campaign, folder, random):
    if kind == "designs":
        return spoiled(write_designs([random.choice(list(stock().values()))]).encode(), random)
    if kind == "builder":
        ships = json.loads((CASES / "builder-trial-fleet.json").read_text())["ships"]
        return spoiled(json.dumps(random.choice(ships)).encode(), random)
    if kind == "workbook":
        if not (path := folder / "clean.xlsx").exists():
            exported(campaign, Export.ROSTER, path)
        with zipfile.ZipFile(path) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        name = random.choice([*members, *["xl/worksheets/sheet1.xml"] * 20])
        return zipped(members | {name: spoiled(members[name], random)})
    header, *lines = exported(campaign, Export(kind), folder / "clean.csv").splitlines(keepends=True)
    return spoiled(b"".join([header, *random.sample(lines, 4)]), random)


@pytest.mark.parametrize("kind", ["designs", "builder", "roster", "map", "workbook"])
def test_spoiled_files(kind, campaign, empty, tmp_path, qapp):
    random, path, before, imported = Random(kind), tmp_path / "spoiled", every_row(empty.path), 0
    for _ in range(TRIES):
        path.write_bytes(spoiled_file(kind, campaign, tmp_path, random))
        with suppress(UserError):
            empty.apply(import_all, read_incoming([path]))
        if empty.undo_label:
            imported += 1
            with closing(Campaign.open(empty.path)) as reopened:
                assert reopened.snapshot == empty.snapshot
            assert Diagram(list(empty.snapshot.designs.values())[-1]).placed
            empty.undo()
    assert 0 < imported < TRIES
    assert every_row(empty.path) == before


DESIGN = '[[design]]\nname = "A"\nedition = "ft2"\nmass = {}\nthrust = 2\nsystems = [{}]\n'
SHIP = '{{"mass": 50, "hull": {{"points": {}}}, "weapons": [{}]}}'


def filled(part):
    return part * (MOST_FILE_BYTES // len(part) - 200)


HUGE = {
    "bytes": lambda: "name,design\n" * 5_000_000,
    "roster rows": lambda: "name,design\n" + filled("Hull,Frigate\n"),
    "roster columns": lambda: "name,design" + filled(",x"),
    "map rows": lambda: "name,x,y\n" + filled("Star,1,2\n"),
    "mass": lambda: DESIGN.format(10**12, ""),
    "count": lambda: DESIGN.format(20, '{type = "pdaf", count = 1000000000}'),
    "fitting lines": lambda: DESIGN.format(20, filled('{type = "pdaf"},')),
    "designs": lambda: filled(DESIGN.format(20, "")),
    "hull boxes": lambda: SHIP.format(10**12, ""),
    "empty objects": lambda: SHIP.format(9, filled("{},") + "{}"),
    "nesting": lambda: '{"a":' * 100_000,
    "zip bomb": lambda: zipped({"xl/sharedStrings.xml": bytes(5 * MOST_FILE_BYTES)}),
}


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits")
@pytest.mark.parametrize("name", HUGE)
def test_input_past_a_limit_is_refused_within_500_mb(name, sample_path, tmp_path):
    content, before = HUGE[name](), every_row(sample_path)
    (path := tmp_path / "huge").write_bytes(content if isinstance(content, bytes) else content.encode())
    program = "import resource; resource.setrlimit(resource.RLIMIT_AS, (500_000_000,) * 2); import fleetdesk.__main__"
    ended = subprocess.run([sys.executable, "-c", program, "import", sample_path, path], capture_output=True, text=True)
    path.unlink()
    assert ended.returncode == 2, ended.stderr[-2000:]
    assert ended.stderr.startswith("fleetdesk: huge: ")
    assert every_row(sample_path) == before
