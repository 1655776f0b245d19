"""A fault in a suite gives no mark. It must never pass for a student's failure."""

import pytest

from dice_dojo.errors import KitError
from dice_dojo.marking import open_marker
from samples import edit, write


def mark_with(kata, line):
    edit(kata.suite(kata.stages[0]), "submission.check(EVERY_NUMBER)", line)
    with open_marker(kata, kata.stages) as judge:
        return judge.mark_program(kata.reference_program)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("while True: pass", "Timeout"),
        ("1 / 0", "ZeroDivisionError"),
        ("import pytest; pytest.skip()", "Skipped"),
        ("import unittest; unittest.TestCase().fail()", "AssertionError"),
        ("submission.check(Cases('digit_sum', len, Each([1])))", "TypeError"),
        ("submission.check(Cases('digit_sum', abs, []))", "have no inputs"),
        ("(", "cannot be loaded"),
    ],
)
def test_a_broken_suite_is_reported(sums, monkeypatch, line, words):
    monkeypatch.setattr("dice_dojo.marking.BACKSTOP_SECONDS", 2)
    with pytest.raises(KitError, match=words):
        mark_with(sums, line)


def test_a_suites_own_assert_is_a_verdict(sums):
    result = mark_with(sums, "assert submission.call('digit_sum', 11) > 5, 'too small'")
    assert result.score == 1
    assert result.first_unmet.message.startswith("Digit sum is wrong: too small")


def test_the_current_folders_conftest_never_runs_in_the_judge(sums, tmp_path, monkeypatch):
    trap = "raise RuntimeError('ran beside the expected values')"
    monkeypatch.chdir(write(tmp_path / "work", {"conftest.py": trap, "tests/conftest.py": trap}))
    with open_marker(sums, sums.stages) as marker:
        assert marker.mark_program(sums.reference_program).passed
