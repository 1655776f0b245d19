"""The hand-out, under plain pytest."""

import subprocess
import sys

import pytest

from dice_dojo.export.handout import export_handout
from dice_dojo.kit.kit import Kit
from samples import YACHT, edit, write

# Nothing of ours, and no plugin but pytest-timeout, is within reach.
PYTEST = "import sys, pytest; sys.modules['dice_dojo'] = None; sys.exit(pytest.main())"


def run_pytest(folder, *options):
    plugins = ["--disable-plugin-autoload", "-p", "timeout"]
    command = [sys.executable, "-X", "utf8", "-c", PYTEST, *plugins, *options]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("kata", Kit().katas(), ids=lambda kata: kata.name)
def test_pytest_stops_at_the_first_unmet_stage_and_passes_once_solved(kata, tmp_path):
    export_handout([kata], tmp_path)
    folder = write(tmp_path / kata.name, {kata.filename: kata.checkpoint(kata.stages[0])})
    stopped = run_pytest(folder)
    assert f"Stage 2: {kata.stages[1].title}" in stopped.stdout
    assert "1 failed, 1 passed" in stopped.stdout
    write(folder, {kata.filename: kata.reference})
    assert f"{len(kata.stages)} passed" in run_pytest(folder, "--extensions").stdout


def test_a_syntax_error_is_told_without_a_traceback(tmp_path):
    export_handout([YACHT], tmp_path)
    output = run_pytest(write(tmp_path / "yacht", {"yacht.py": "def score(\n"})).stdout
    assert "Python cannot read yacht.py, line 1" in output
    assert "importlib" not in output


def test_an_error_inside_a_library_shows_the_students_line(tmp_path):
    export_handout([YACHT], tmp_path)
    edit(tmp_path / "yacht/yacht.py", "raise NotImplementedError", "return Category(0)")
    assert "in line 31: return Category(0)" in run_pytest(tmp_path / "yacht").stdout


def test_pytest_in_the_top_folder_says_where_to_go(tmp_path):
    export_handout(Kit().katas(), tmp_path)
    assert "cd poker_dice" in run_pytest(tmp_path).stderr


def test_a_second_export_keeps_the_work_in_it(dojo, tmp_path):
    dojo("export", "handout", tmp_path, "--kata", "yacht")
    write(tmp_path, {"yacht/yacht.py": "mine", "yacht/HINTS.md": "my notes"})
    assert "Kept your own yacht/yacht.py" in dojo("export", "handout", tmp_path).stdout
    assert (tmp_path / "yacht/yacht.py").read_bytes() == b"mine"
    assert [path.read_bytes() for path in tmp_path.rglob("HINTS*.bak")] == [b"my notes"]
