import json
import os
import shutil
from contextlib import closing

import pytest
from hypothesis import settings

from fleetdesk.campaign.campaign import Campaign
from fleetdesk.campaign.founding import new_campaign
from fleetdesk.cli.main import run

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def pristine_sample(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "sample.fleetdesk"
    new_campaign(path, seed=1, sample=True).close()
    return path


@pytest.fixture
def sample_path(pristine_sample, tmp_path):
    return shutil.copy(pristine_sample, tmp_path / "sample.fleetdesk")


@pytest.fixture
def campaign(sample_path):
    with closing(Campaign.open(sample_path)) as opened:
        yield opened


@pytest.fixture
def empty(tmp_path):
    with closing(new_campaign(tmp_path / "empty.fleetdesk", seed=1)) as opened:
        yield opened


@pytest.fixture
def command(capsys):
    """Runs a command, checks its exit status, and returns what it printed: parsed, if it asked for JSON."""

    def call(*arguments, status=0):
        capsys.readouterr()
        assert run([str(argument) for argument in arguments]) == status
        printed = capsys.readouterr()
        if status == 2:
            assert printed.out == ""
            return printed.err
        return json.loads(printed.out) if "--json" in arguments else printed.out

    return call
