"""What the tool's tests share."""

import os
import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def dojo():
    """Run the real command in a new process: dojo("check", "yacht", cwd=folder)."""

    def run(*arguments, cwd=None, input=None, env=None):
        done = subprocess.run(
            [sys.executable, "-m", "dice_dojo", *map(str, arguments)],
            cwd=cwd,
            input=input or "",
            env=os.environ | {"PYTHONUTF8": "1"} | (env or {}),
            capture_output=True,
            encoding="utf-8",
        )
        assert "Traceback (most recent call last)" not in done.stderr, done.stderr
        return done

    return run
