"""`dojo check`, and the same suites under plain pytest."""

import json
import subprocess
import sys

import pytest

from samples import ANY_TRIPLE, RIGHT, YACHT, in_choice, prose, write


@pytest.mark.parametrize(
    ("text", "code", "status", "score"),
    [(RIGHT, 0, "graded", 6), (ANY_TRIPLE, 1, "graded", 5), (RIGHT + "(", 2, "unreadable", None)],
    ids=["right", "wrong", "unreadable"],
)
@pytest.mark.slow
def test_json_is_one_record_and_pytest_agrees(dojo, tmp_path, text, code, status, score):
    path = write(tmp_path, {"a.py": "print('noise')\n" + text}) / "a.py"
    done = dojo("check", "yacht", path, "--json")
    record = json.loads(done.stdout)
    assert (done.returncode, record["status"], record["score"]) == (code, status, score)
    assert (record["format"], record["kata"], record["max_score"]) == (1, "yacht", 6)
    for stage in record["stages"]:
        assert list(stage)[:6] == ["id", "outcome", "score", "max_score", "message", "mistake"]

    command = [sys.executable, "-m", "pytest", "tests/hidden/yacht", "--submission", path]
    plain = subprocess.run(command, cwd=YACHT.root, capture_output=True, text=True)
    assert plain.returncode == code
    assert (f"{score} of 6" if score else "Not graded") in plain.stdout


def test_in_a_clone_it_checks_the_stub(dojo):
    done = dojo("check", "yacht", cwd=YACHT.root)
    assert "0 of 6" in done.stdout
    assert "Edit katas/yacht/yacht.py" in done.stdout.replace("\\", "/")


@pytest.mark.parametrize(
    ("flags", "marks"), [(["--through", "choice"], "2 of 2"), (["--extensions"], "6 of 10")]
)
@pytest.mark.slow
def test_flags_choose_the_stages(dojo, tmp_path, flags, marks):
    write(tmp_path, {"yacht.py": RIGHT})
    assert marks in dojo("check", *flags, cwd=tmp_path).stdout


def test_piped_output_is_plain_fits_80_columns_and_needs_no_unicode(dojo, tmp_path):
    write(tmp_path, {"yacht.py": ANY_TRIPLE})
    env = {"PYTHONIOENCODING": "ascii", "COLUMNS": "80"}
    output = "".join(dojo(name, cwd=tmp_path, env=env).stdout for name in ("check", "list"))
    assert "+ four of a kind  x full house" in output
    assert "\x1b" not in output and "\\u" not in output
    assert max(map(len, output.splitlines())) < 80


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("check yahtzee", "no kata called 'yahtzee'. Choose one of: farkle"),
        ("check yacht nowhere.py", "nowhere.py does not exist"),
        ("check yacht", "There is no yacht.py here"),
        ("watch", "make one: dojo start"),
        ("--kit nowhere list", "is not a kit"),
        ("grade nowhere --kata yacht --out out", "nowhere does not exist"),
        ("grade . --kata yacht --out out --through last", "has no stage 'last'"),
    ],
)
def test_a_refusal_names_the_cause_and_exits_2(dojo, tmp_path, arguments, words):
    done = dojo(*arguments.split(), cwd=tmp_path)
    assert (done.returncode, words in prose(done.stderr)) == (2, True), done.stderr
    assert list(tmp_path.iterdir()) == []


def test_help_groups_the_commands_by_user(dojo):
    headings = [line for line in dojo("--help").stdout.splitlines() if line.startswith("For ")]
    assert headings == ["For learners:", "For facilitators:", "For instructors:", "For authors:"]


def test_the_learners_help_leaves_out_the_limits(dojo):
    assert "limit" not in dojo("check", "--help").stdout


def test_ctrl_c_while_the_commands_load_prints_no_traceback(dojo, tmp_path):
    write(tmp_path, {"click.py": "raise KeyboardInterrupt"})  # It is found before the real one.
    done = dojo("list", cwd=tmp_path)
    assert (done.returncode, done.stderr.split(".")[0]) == (130, "Stopped")


@pytest.mark.slow
def test_it_shows_the_trace_when_asked_and_remarks_on_code_that_passes(dojo, tmp_path):
    write(tmp_path, {"yacht.py": in_choice("total = sum(dice)", "return total + 1")})
    assert "total = 5" in dojo("check", "--through", "2", "--trace", cwd=tmp_path).stdout
    write(tmp_path, {"yacht.py": in_choice("spare = 1")})
    done = dojo("check", cwd=tmp_path)
    assert (done.returncode, "line 8: `spare` is given a value" in done.stdout) == (0, True)


def test_code_in_a_file_with_another_name_is_pointed_out_and_can_be_checked(dojo, tmp_path):
    write(tmp_path, {"yacht.py": YACHT.stub, "Yacht (1).py": RIGHT})
    said = prose(dojo("check", "--through", "numbers", cwd=tmp_path).stdout)
    assert "is in Yacht (1).py, but the file that is checked is yacht.py" in said
    assert dojo("check", "Yacht (1).py", "--through", "numbers", cwd=tmp_path).returncode == 0


def test_a_file_is_also_looked_for_in_its_katas_folder(dojo, tmp_path):
    write(tmp_path, {"yacht/yacht (1).py": RIGHT})
    assert dojo("check", "yacht (1).py", "--through", "numbers", cwd=tmp_path).returncode == 0
