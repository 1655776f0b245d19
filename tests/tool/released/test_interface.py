"""The released commands, flags, exit codes, record keys and names. More may be added."""

import dataclasses
import importlib
import inspect
import json

import pytest

from dice_dojo import suite

LIMITS = "--time-limit 1 --memory-limit 99 --output-limit 1 --file-limit 1 --process-limit 1"
COMMANDS = [
    "--version",
    "--kit DIR -h",
    "list KATA",
    "start DIR",
    "watch KATA --extensions",
    f"check KATA FILE --extensions --through STAGE --all --json {LIMITS}",
    "hint KATA",
    "reset KATA --to STAGE",
    "solution KATA --extensions --yes",
    "hunt KATA --extensions",
    "play KATA --names A,B --computers 1 --coach --seed 1",
    "session KATA --names A,B --minutes 1 --ping-pong --new --extensions",
    "grade SOURCE --kata KATA --out DIR --jobs 1 --extensions --through STAGE "
    f"--gradebook FILE --column TITLE --nbgrader COURSE {LIMITS}",
    "export handout DIR --kata KATA",
    "export nbgrader DIR --kata KATA --extensions",
    "export gradescope DIR --kata KATA --extensions --through STAGE",
    "new NAME --from KATA",
    "verify KATA --refresh",
]
RECORD_KEYS = {
    *("format", "kata", "status", "score", "max_score"),
    *("remarks", "review", "protections", "stages"),
}
STAGE_KEYS = {"id", "outcome", "score", "max_score", "message", "mistake"}


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.split(" --")[0])
def test_a_command_keeps_its_flags(dojo, command):
    """An unknown command or flag is refused even beside --help, and --help runs nothing."""
    done = dojo(*command.split(), "--help")
    assert done.returncode == 0, done.stderr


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


@pytest.mark.parametrize("arguments", ["check no_such_kata", "check --no-such-flag --help"])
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
