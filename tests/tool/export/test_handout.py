"""The hand-out, under plain pytest."""

import ast
import json
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from dice_dojo.export.handout import export_handout
from dice_dojo.kit.kit import Kit
from samples import ANY_TRIPLE, YACHT, edit, starting_with, write

# Nothing of ours, and no plugin but pytest-timeout, is within reach.
PYTEST = "import sys, pytest; sys.modules['dice_dojo'] = None; sys.exit(pytest.main())"


def run_pytest(folder, *options):
    plugins = ["--disable-plugin-autoload", "-p", "timeout"]
    command = [sys.executable, "-X", "utf8", "-c", PYTEST, *plugins, *options]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module")
def exported(dojo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("handout")
    said = dojo("export", "handout", folder, "--kata", "yacht").stdout
    assert "with yacht." in " ".join(said.split()) and "holds every hidden answer" in said
    return folder / "yacht"


@pytest.fixture
def folder(exported, tmp_path):
    return shutil.copytree(exported, tmp_path / "yacht")


def test_pytest_stops_at_the_simplest_failing_roll_and_passes_once_solved(folder):
    stopped = run_pytest(write(folder, {"yacht.py": ANY_TRIPLE})).stdout
    assert "Full house is wrong on 1,200 of 7,776 rolls. The simplest:" in stopped
    assert "score([1, 1, 1, 2, 3], " in stopped
    assert "returned 8, expected 0" in stopped
    assert "1 failed, 4 passed" in stopped
    solved = run_pytest(write(folder, {"yacht.py": YACHT.reference}), "--extensions").stdout
    assert "10 passed" in solved
    assert "Grading" not in solved


def test_the_self_check_is_small(exported):
    ours = [exported / name for name in ("yacht.selfcheck", "example_checker.zip")]
    assert sum(path.stat().st_size for path in ours) < 500_000


def test_with_examples_alone_it_says_that_grading_tries_more(dojo, folder):
    dojo("export", "handout", folder.parent, "--kata", "yacht", "--self-check", "examples")
    assert not list(folder.parent.rglob("*selfcheck*")), "Not even a backup keeps the answers."
    output = run_pytest(write(folder, {"yacht.py": YACHT.reference})).stdout
    assert output.count("Grading tries many more inputs") == 6


def test_code_that_reads_the_table_earns_nothing(dojo, folder):
    reading = starting_with("open('yacht.selfcheck', 'rb').close()")
    assert "FileNotFoundError" in run_pytest(write(folder, {"yacht.py": reading})).stdout
    checked = dojo("check", "yacht", "yacht.py", "--json", "--through", "numbers", cwd=folder)
    assert json.loads(checked.stdout)["score"] == 0


def test_a_syntax_error_is_told_without_a_traceback(tmp_path):
    export_handout([YACHT], tmp_path)
    output = run_pytest(write(tmp_path / "yacht", {"yacht.py": "def score(\n"})).stdout
    assert "yacht.py, line 1: '(' was never closed" in output
    assert "importlib" not in output


def test_an_error_inside_a_library_shows_the_students_line(tmp_path):
    export_handout([YACHT], tmp_path)
    edit(tmp_path / "yacht/yacht.py", "raise NotImplementedError", "return Category(0)")
    assert "    return Category(0)" in run_pytest(tmp_path / "yacht").stdout


def test_an_older_python_is_told_which_one_it_needs(exported):
    source = (exported / "conftest.py").read_text("utf-8")
    conftest = {}
    exec(compile(ast.parse(source, feature_version=(3, 9)), "conftest.py", "exec"), conftest)
    conftest["sys"] = SimpleNamespace(version_info=(3, 9, 6))
    with pytest.raises(pytest.UsageError, match=r"3\.11 or newer, and this is Python 3\.9"):
        conftest["pytest_configure"]()


def test_pytest_in_the_top_folder_says_where_to_go(tmp_path):
    export_handout(Kit().katas(), tmp_path)
    assert "cd poker_dice" in run_pytest(tmp_path).stderr


def test_a_second_export_keeps_the_work_in_it(dojo, tmp_path):
    export_handout([YACHT], tmp_path)
    write(tmp_path, {"yacht/yacht.py": "mine", "yacht/HINTS.md": "my notes"})
    done = dojo("export", "handout", tmp_path, "--self-check", "examples")
    assert "Kept your own yacht/yacht.py" in done.stdout
    assert (tmp_path / "yacht/yacht.py").read_bytes() == b"mine"
    assert [path.read_bytes() for path in tmp_path.rglob("HINTS*.bak")] == [b"my notes"]
