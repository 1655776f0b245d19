"""The same work gets the same mark, whatever a suite leaves to chance."""

import json
import random
import subprocess
import sys

import pytest

from dice_dojo.core.program import Program
from dice_dojo.marking import open_marker
from samples import write

BY_SET_ORDER = "list(set('abcdefghijklmnop'))"
RULE = f"""
from dice_dojo.suite import Cases
def test_it(submission):
    submission.check(Cases("digit_sum", lambda _: {BY_SET_ORDER}, [(1,)]))
"""
DRAWS = """
import random
AT_IMPORT = random.random(), random.Random().random()
def test_it(submission):
    submission.say(repr([AT_IMPORT, random.random(), random.Random().random()]))
    submission.expect("digit_sum", 1, gives=1)
"""


@pytest.fixture
def answer(sums, tmp_path):
    write(sums.suites, {"test_01_digit_sum.py": RULE})
    return write(tmp_path, {"sums.py": f"def digit_sum(n): return {BY_SET_ORDER}"}) / "sums.py"


@pytest.mark.parametrize("seed", ["", "1"])
def test_a_suite_has_the_same_set_order_as_a_submission(dojo, sums, answer, seed):
    options = ["--json", "--through", "digit_sum"]
    done = dojo("--kit", sums.root, "check", "sums", answer, *options, env={"PYTHONHASHSEED": seed})
    assert json.loads(done.stdout)["score"] == 1


def test_it_has_in_a_workspace_that_remembers_the_kit(dojo, sums, answer, tmp_path):
    dojo("--kit", sums.root, "start", tmp_path / "work")
    options = ["--json", "--through", "digit_sum"]
    done = dojo(
        "check", "sums", answer, *options, cwd=tmp_path / "work", env={"PYTHONHASHSEED": "1"}
    )
    assert json.loads(done.stdout)["score"] == 1


@pytest.mark.slow
def test_it_has_under_pytest_too(sums, answer, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "1")
    command = [sys.executable, "-m", "pytest", sums.suite(sums.stages[0]), "--submission", answer]
    assert subprocess.run(command, cwd=sums.root, capture_output=True).returncode == 0


def test_a_suite_draws_the_same_numbers_for_every_student_and_run(sums):
    write(sums.suites, {"test_01_digit_sum.py": DRAWS})
    program, drawn, afterwards = Program.of("sums.py", sums.reference), set(), set()
    for _ in range(2):
        with open_marker(sums, sums.stages[:1]) as marker:
            drawn |= {marker.mark_program(program).stages[0].message for _ in range(2)}
        afterwards |= {random.Random().random(), random.SystemRandom().random()}
    assert (len(drawn), len(afterwards)) == (1, 4)
