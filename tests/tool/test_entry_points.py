"""One set of submissions goes through every entry point, and gets the same verdicts from each."""

import json
import re
import subprocess
import sys
import time

import pytest

from dice_dojo.export import graded_cell
from dice_dojo.export.handout import export_handout
from dice_dojo.export.notebook import source_notebook
from dice_dojo.export.self_check import write_self_check
from dice_dojo.intake.answer import answer_in_folder
from dice_dojo.judge.suites import collect
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.marking import Marker
from dice_dojo.platforms import gradescope
from dice_dojo.selfcheck.files import LIMITS
from dice_dojo.web.inside.runner import InlineRunner
from samples import grades, notebook, write

pytestmark = pytest.mark.slow

ENUM = "from enum import IntEnum\nSize = IntEnum('Size', 'SMALL LARGE')\n"
SIZE = "def size(n):\n    return Size.LARGE if n > 9 else Size.SMALL\n"
PICK = "def pick(numbers, wanted):\n    return [n for n in numbers[:] if size(n) == wanted]\n"
RIGHT = ENUM + SIZE + PICK
REUSES_A_LIST = """
found = []
def pick(numbers, wanted):
    found[:] = [n for n in numbers if size(n) == wanted]
    return found
"""
KIT = {
    "katas/sizes/kata.toml": 'format = 1\ntitle = "Sizes"\nsummary = "Sizes"\n'
    + "".join(
        f'[[stages]]\nid = "{name}"\ntitle = "{name}"\nfunctions = ["{name}"]\ntask = "Do it."\n'
        f'examples = ["{example}"]\n'
        for name, example in [("size", "size(1) == Size.SMALL"), ("pick", "pick([], 0) == []")]
    ),
    "katas/sizes/README.md": "# Sizes\n",
    "katas/sizes/sizes.py": f"{ENUM}def size(n):\n    ...\ndef pick(numbers, wanted):\n    ...\n",
    "solutions/sizes/sizes.py": RIGHT,
    "pytest.ini": "[pytest]\naddopts = -p dice_dojo.cli.pytest_door --import-mode=importlib\n",
    "tests/hidden/sizes/test_01_size.py": f"""{RIGHT}
from dice_dojo.suite import Cases, Each
def test_size(submission):
    submission.check(Cases("size", size, Each(range(20))))
""",
    "tests/hidden/sizes/test_02_pick.py": f"""{RIGHT}
from dice_dojo.suite import Cases, Each
def test_pick(submission):
    submission.check(Cases("pick", pick, Each([[n, 19 - n] for n in range(20)], Size)))
""",
}
# Each student's files, and whether each stage passes.
CLASS = {
    "right": ({"sizes.py": RIGHT}, [True, True]),
    "from_a_helper": ({"sizes.py": "from work import size, pick\n", "work.py": RIGHT}, [True] * 2),
    "asks_and_exits": ({"sizes.py": f"input()\n{RIGHT}import sys\nsys.exit()\n"}, [True, True]),
    "reuses_a_list": ({"sizes.py": ENUM + SIZE + REUSES_A_LIST}, [True, True]),
    "constants": (
        {"sizes.py": "SMALL, LARGE = 1, 2\n" + SIZE.replace("Size.", "") + PICK},
        [True] * 2,
    ),
    "builds_on_a_slip": ({"sizes.py": RIGHT.replace("> 9", "> 8")}, [False, True]),
    "a_slip_of_its_own": ({"sizes.py": RIGHT.replace("[:]", "[1:]")}, [True, False]),
    "hides_a_built_in": (
        {"sizes.py": RIGHT.replace("numbers[:]", "list(numbers)") + "list = 0\n"},
        [True, False],
    ),
}
VERDICTS = {student: verdicts for student, (_, verdicts) in CLASS.items()}


@pytest.fixture(scope="module")
def kata(tmp_path_factory):
    return Kata(write(tmp_path_factory.mktemp("kit"), KIT), "sizes")


@pytest.fixture
def folders(tmp_path):
    return {name: write(tmp_path / "class" / name, files) for name, (files, _) in CLASS.items()}


def passes(record):
    return [stage["outcome"] == "passed" for stage in record["stages"]]


def python(*arguments, cwd):
    command = [sys.executable, "-X", "utf8", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8").stdout


def by_pytest(*arguments, cwd):
    options = ["-vv", "--maxfail=9", "--disable-plugin-autoload", "-p", "timeout"]
    output = python("-m", "pytest", *options, *arguments, cwd=cwd)
    return [word == "PASSED" for word in re.findall(r"::test\w+.*? (PASSED|FAILED) ", output)]


def test_grade(dojo, kata, folders, tmp_path):
    dojo("--kit", kata.root, "grade", "class", "--kata", "sizes", "--out", "out", cwd=tmp_path)
    rows = grades(tmp_path / "out").items()
    assert {s: [row["stage_size"] == "1", row["stage_pick"] == "1"] for s, row in rows} == VERDICTS


def test_check(dojo, kata, folders):
    for student, folder in folders.items():
        done = dojo("--kit", kata.root, "check", "sizes", "sizes.py", "--json", cwd=folder)
        assert passes(json.loads(done.stdout)) == VERDICTS[student], student


def test_the_pytest_plugin(kata, folders):
    for student, folder in folders.items():
        found = by_pytest(kata.suites, "--submission", folder / "sizes.py", cwd=kata.root)
        assert found == VERDICTS[student], student


def test_nbgrader(kata, folders):
    for student, folder in folders.items():
        record = graded_cell.mark("sizes", str(kata.root), str(folder), "size", "pick")
        assert passes(record) == VERDICTS[student], student


def test_gradescope(kata, tmp_path, monkeypatch):
    monkeypatch.setattr(gradescope, "Kit", lambda: Kit(kata.root))
    settings = json.dumps({"kata": "sizes", "through": "pick", "visibility": "visible"})
    for student, (files, verdicts) in CLASS.items():
        root = write(tmp_path / student, {"source/settings.json": settings})
        write(root / "submission", files)
        gradescope.main(root)
        tests = json.loads((root / "results/results.json").read_bytes())["tests"]
        assert [test["score"] == 1 for test in tests] == verdicts, student


def test_the_web_pages_runner(kata, folders, tmp_path, monkeypatch):
    for name in ("stdin", "argv", "dont_write_bytecode"):  # A worker takes these over.
        monkeypatch.setattr(sys, name, getattr(sys, name))
    runner = InlineRunner(tmp_path / "scratch", LIMITS, time.process_time, lambda: None)
    with collect(kata, kata.stages, runner) as suites:
        for student, folder in folders.items():
            result = Marker(kata, suites, runner).mark(answer_in_folder(folder, kata))
            assert passes(result.record()) == VERDICTS[student], student


def test_a_handout(kata, tmp_path):
    export_handout([kata], tmp_path)
    write_self_check(kata, "full", tmp_path / "sizes/sizes.selfcheck")
    for student, (files, verdicts) in CLASS.items():
        assert by_pytest(cwd=write(tmp_path / "sizes", files)) == verdicts, student


def test_a_notebooks_summary(kata, tmp_path):
    """The answer stands below the summary, so only the saved file has it."""
    cells = {
        cell["id"]: "".join(cell["source"]) for cell in json.loads(source_notebook(kata))["cells"]
    }
    ours = [cells["set-up"], cells["summary"]]
    write_self_check(kata, "full", tmp_path / "sizes.selfcheck")
    for student, (files, verdicts) in CLASS.items():
        helpers = {name: text for name, text in files.items() if name != "sizes.py"}
        saved = {"sizes.ipynb": notebook(*ours, files["sizes.py"]), ".run.py": "\n".join(ours)}
        summary = python(".run.py", cwd=write(tmp_path, helpers | saved))
        signs = re.findall(r"(?m)^(.) +\d\. ", summary)
        assert [sign == "✓" for sign in signs] == verdicts, (student, summary)
