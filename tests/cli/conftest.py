import json

import pytest

from fleetdesk.cli.main import run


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
