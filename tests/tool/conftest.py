"""What the tool's tests share."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from nbgrader_server import nbgrader  # noqa: F401

from dice_dojo.authoring.scaffold import new_kata
from dice_dojo.intake.answer import answer_in_folder
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.marking import open_marker
from samples import YACHT, write

# nbgrader starts its helper programs by name, and this environment may not be activated.
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
os.environ["PYTHONHASHSEED"] = "0"  # Or `dojo` would start Python twice.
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


@pytest.fixture(scope="module")
def judge():
    """The judge of Yacht's core stages, in this process."""
    with open_marker(YACHT, YACHT.core) as opened:
        yield opened


@pytest.fixture(scope="module")
def marks_only():
    """The same, for tests that are about marks, so that no time goes on clues."""
    with open_marker(YACHT, YACHT.core) as marker:
        marker.finds_clues = False
        yield marker


@pytest.fixture
def mark(marks_only, tmp_path):
    """The result for a folder with these files. RIGHT scores 2 in it, and ANY_TRIPLE 1."""

    def result(files, stages=None):
        stages = stages or (YACHT.stage("choice"), YACHT.stage("full_house"))
        return marks_only.mark(answer_in_folder(write(tmp_path, files), YACHT), stages)

    return result


@pytest.fixture(scope="module")
def browser():
    """Chromium, with none of its own traffic."""
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("chromium is not on PATH")
    quiet = ["background-networking", "component-update", "gpu", "quic", "sync"]
    flags = ["--no-first-run", *(f"--disable-{name}" for name in quiet)]
    # Pages at this made-up name are on the loopback, but are not a secure context.
    flags += ["--host-resolver-rules=MAP dojo.test 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture(scope="session")
def node_modules():
    """It has the web page's runtime. `npm install` makes it."""
    folder = Path(__file__).parents[2] / "node_modules"
    if not folder.is_dir() and not os.environ.get("CI"):
        pytest.skip("there is no node_modules: run npm install")
    return folder


@pytest.fixture
def sums(tmp_path):
    """A small kata in a kit of its own, none of whose files has been read yet."""
    return Kata(new_kata(Kit(tmp_path / "kit"), "sums", None).root, "sums")
