"""The released commands, flags, exit codes, record keys and names. More may be added."""

import dataclasses
import importlib
import inspect
import json
import re

import pytest

from dice_dojo import suite

LIMITS = "--time-limit --memory-limit --output-limit --file-limit --process-limit"
FLAGS = {
    "": "--kit --version -h --help",
    "list": "",
    "start": "",
    "watch": "--extensions",
    "check": f"--extensions --through --all --json {LIMITS}",
    "hint": "",
    "reset": "--to",
    "solution": "--extensions --yes",
    "hunt": "--extensions",
    "play": "--names --computers --coach --seed",
    "session": "--names --minutes --ping-pong --new --extensions",
    "grade": f"--kata --out --jobs --extensions --through --gradebook --column --nbgrader {LIMITS}",
    "export handout": "--kata",
    "export nbgrader": "--kata --extensions",
    "export gradescope": "--kata --extensions --through",
    "new": "--from",
    "verify": "--refresh",
}
RECORD_KEYS = {
    *("format", "kata", "status", "score", "max_score"),
    *("remarks", "review", "protections", "stages"),
}
STAGE_KEYS = {"id", "outcome", "score", "max_score", "message", "mistake"}


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_keeps_its_flags(dojo, command):
    done = dojo(*command.split(), "--help")
    assert done.returncode == 0
    assert set(FLAGS[command].split()) <= set(re.findall(r"-[-\w]+", done.stdout))


@pytest.mark.parametrize(
    ("file", "code", "status", "score"),
    [("s01.py", 0, "graded", 6), ("s02.py", 1, "graded", 5), ("s06.py.txt", 2, "unreadable", None)],
)
def test_check_keeps_its_exit_codes_and_record(dojo, unpack, file, code, status, score):
    done = dojo("check", "yacht", file, "--json", cwd=unpack("marks") / "class")
    record = json.loads(done.stdout)
    assert (done.returncode, record["status"], record["score"]) == (code, status, score)
    assert (record["format"], record["kata"], record["max_score"]) == (1, "yacht", 6)
    assert record.keys() >= RECORD_KEYS
    assert all(stage.keys() >= STAGE_KEYS for stage in record["stages"])


@pytest.mark.parametrize("arguments", ["check no_such_kata", "check --no-such-flag"])
def test_a_refusal_exits_2(dojo, tmp_path, arguments):
    done = dojo(*arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert "such" in done.stderr


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("Cases", "function rule inputs noun seconds view describe untouched"),
        ("Driver", "path function needs"),
        ("Each", "arguments"),
    ],
)
def test_what_suites_import_keeps_its_parameters(name, parameters):
    released = parameters.split()
    assert list(inspect.signature(getattr(suite, name)).parameters)[: len(released)] == released


def test_a_game_keeps_its_table():
    fields = {field.name for field in dataclasses.fields(suite.Table)}
    assert fields >= {"people", "computers", "coach", "random", "say", "call", "reference"}
    assert callable(suite.Table.ask)


@pytest.mark.parametrize(
    ("module", "names"),
    [
        ("suite", "Cases Driver Each Raises Table Words"),
        ("export.graded_cell", "judge"),
        ("export.nbgrader_plugins", "MendCells RunGradedCells SaveVerdicts ExportGraded"),
    ],
)
def test_a_stored_name_is_still_there(module, names):
    if "nbgrader" in module:
        pytest.importorskip("nbgrader")
    imported = importlib.import_module(f"dice_dojo.{module}")
    assert [name for name in names.split() if not hasattr(imported, name)] == []
