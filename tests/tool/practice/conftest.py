import contextlib

import pytest
from click.testing import CliRunner

from dice_dojo.cli.commands import dojo


@pytest.fixture
def command():
    """Run a command in this process, which is much quicker than starting one."""

    def run(*arguments, cwd, input=None, charset="utf-8"):
        with contextlib.chdir(cwd):
            words = list(map(str, arguments))
            return CliRunner(charset).invoke(dojo, words, input=input, catch_exceptions=False)

    return run
