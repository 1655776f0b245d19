"""What watch and session find out about the learner's own tests."""

import pytest

from dice_dojo.core.program import Program
from dice_dojo.feedback.results import Result, StageResult
from dice_dojo.practice.checker import BackgroundTests
from dice_dojo.practice.own_tests import OwnTests, Problem
from dice_dojo.practice.progress import ProgressChange
from dice_dojo.practice.run import OwnCounts, Run
from samples import YACHT, write

# Choice is wrong here, and `shape` is not the reference's function of that name.
CODE = YACHT.stub.replace("raise NotImplementedError", "return shape(dice)") + (
    "\nBONUS = 35\n\ndef shape(dice):\n    return max(dice)\n"
)
CHOICE = "score([1, 2, 3, 4, 6], Category.CHOICE)"


@pytest.fixture(scope="module")
def run_tests(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("yacht"), {"yacht.py": CODE})
    with BackgroundTests(YACHT, folder) as opened:

        def run(*bodies, names=("a", "b"), imports="*"):
            tests = (f"def test_{n}():\n    {b}\n" for n, b in zip(names, bodies, strict=False))
            head = f"import pytest\nfrom yacht import {imports}\n"
            write(folder, {"test_yacht.py": head + "".join(tests)})
            return opened.start(Program.of("yacht.py", CODE)).result()

        yield run


def test_a_right_test_that_fails_blames_the_code(run_tests):
    own = run_tests(f"assert {CHOICE} == 16")
    [failure] = own.failures
    assert (failure.file, failure.line, failure.said) == (
        "test_yacht.py",
        4,
        "is false, because it means: 6 == 16",
    )
    assert own.disputed == own.weak == []


@pytest.mark.parametrize("expected", [6, 7], ids=["the code agrees", "the code does not"])
def test_a_test_against_the_rules_is_blamed_itself(run_tests, expected):
    own = run_tests(f"assert {CHOICE} == {expected}")
    assert [each.said for each in own.disputed] == [f"is false, because it means: 16 == {expected}"]
    assert own.failures == []


def test_a_test_with_a_bug_of_its_own_is_blamed_itself(run_tests):
    own = run_tests("assert scroe([1] * 5, Category.ONES) == 5")
    assert ([each.kind for each in own.disputed], own.failures) == (["error"], [])


@pytest.mark.parametrize("imports", ["*", "BONUS, Category, score, shape"])
def test_tests_of_helpers_are_not_held_against_the_reference(run_tests, imports):
    helpers = ("assert shape([1, 2]) == 2", "assert BONUS == 35")
    assert run_tests(*helpers, imports=imports) == OwnTests(2)
    own = run_tests(helpers[0], f"assert {CHOICE} == 6", imports=imports)
    assert [each.line for each in own.disputed] == [6]


@pytest.mark.parametrize("body", [f"{CHOICE} == 16", f"print({CHOICE})", "pass"])
def test_a_test_that_asserts_nothing_is_named(run_tests, body):
    [weak] = run_tests(body).weak
    assert (weak.test, weak.line) == ("test_a", 3)
    assert "checks nothing" in weak.said


def test_raises_is_a_check(run_tests):
    body = "with pytest.raises(ValueError): score([], Category.ONES)"
    assert run_tests(body) == OwnTests(1)


def test_two_tests_of_one_name_are_named(run_tests):
    [weak] = run_tests("assert False", "assert True", names="aa").weak
    assert weak.line == 3 and "line 5 has the same name" in weak.said


def problem(kind):
    return [Problem(kind, "test_a", "test_yacht.py", 1, "", "")]


@pytest.mark.parametrize(
    ("outcome", "top_level_failed", "own", "expected"),
    [
        ("failed", False, OwnTests(2), "green"),
        ("error", False, OwnTests(2), "amber"),
        ("timeout", False, OwnTests(2), "amber"),
        ("failed", True, OwnTests(2), "amber"),
        ("failed", False, OwnTests(2, failures=problem("error")), "amber"),
        ("failed", False, OwnTests(2, failures=problem("assertion")), "red"),
        ("failed", False, OwnTests(2, disputed=problem("assertion")), "red"),
        ("failed", False, OwnTests(2, weak=problem("weak")), "red"),
    ],
)
def test_a_run_that_wins_a_stage_is_green_only_if_nothing_is_amiss(
    outcome, top_level_failed, own, expected
):
    stages = [StageResult("numbers", "passed", 1), StageResult("choice", outcome, 1)]
    result = Result("yacht", "graded", 6, stages, top_level_failed=top_level_failed)
    change = ProgressChange(["numbers"], YACHT.stage("choice"), [YACHT.stage("numbers")], False)
    assert Run(result, own, change, []).colour == expected


@pytest.mark.parametrize(
    ("before", "now", "expected"),
    [
        (OwnCounts(2, failing=0), 2, "red"),
        (OwnCounts(2, failing=0), 3, "red"),
        (OwnCounts(2, failing=1), 2, "green"),
        (OwnCounts(2, failing=1), 1, "red"),
    ],
    ids=["the same again", "one more weak test", "a test is mended", "that test is deleted"],
)
def test_without_a_new_stage_only_a_mended_test_is_green(before, now, expected):
    result = Result("yacht", "graded", 6, [StageResult("numbers", "failed", 1)])
    change = ProgressChange([], YACHT.stage("numbers"), [], broke=False)
    assert Run(result, OwnTests(now), change, [], before=before).colour == expected
