"""The pytest plugin behind `pytest tests/hidden/KATA [--submission FILE]`. Kits store this name."""

from dice_dojo.cli.pytest_plugin import *  # noqa: F403
