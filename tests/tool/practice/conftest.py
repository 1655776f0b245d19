import contextlib

import pytest
from click.testing import CliRunner

from dice_dojo.cli.commands import dojo


@pytest.fixture
def command():
    """Run a command in this process, which is much quicker than starting one."""

    def run(*arguments, cwd, input=None):
        with contextlib.chdir(cwd):
            return CliRunner().invoke(dojo, arguments, input=input, catch_exceptions=False)

    return run
