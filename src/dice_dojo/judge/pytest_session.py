"""A pytest session that stays open. Every private name of pytest's that we use stands here."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager

import pytest
from _pytest._io import TerminalWriter
from _pytest.config import _prepareconfig


@contextmanager
def open_session(options: list[str], plugin: object) -> Iterator[pytest.Session]:
    """pytest has no public way to collect once and run many times, so this follows its `main`."""
    with without_pytest_variables():
        config = _prepareconfig(options, [plugin])
    # pytest-timeout writes to the terminal before it fails a test, and there is none.
    vars(config)["get_terminal_writer"] = lambda: TerminalWriter(io.StringIO())
    try:
        config._do_configure()
        session = pytest.Session.from_config(config)
        config.hook.pytest_sessionstart(session=session)
        yield session
    finally:
        config._ensure_unconfigure()


@contextmanager
def without_pytest_variables() -> Iterator[None]:
    """A user's PYTEST_ADDOPTS, such as `-k quick`, must not change a mark."""
    saved = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("PYTEST_")}
    try:
        yield
    finally:
        os.environ.update(saved)
