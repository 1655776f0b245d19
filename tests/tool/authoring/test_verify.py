"""Each check of `dojo verify` fails on a kata that is broken in its way."""

import pytest

from dice_dojo.authoring.verify import verify
from samples import edit, write

TOML, STUB, REFERENCE = "katas/sums/kata.toml", "katas/sums/sums.py", "solutions/sums/sums.py"
MISTAKE = "solutions/sums/mistakes/one_step_only.py"
SUITE = "tests/hidden/sums/test_01_digit_sum.py"
SUM = "return sum(int(digit) for digit in str(number))"
RULE = "return number and number % 10 + digit_sum(number // 10)"
BREAKS = [
    (TOML, '"You already have a function for one step.",', "", "`hints` has 2"),
    (TOML, 'id = "digit_sum"', 'id = "total"', "test_01_total.py is missing"),
    (TOML, '["digital_root"]', '["root"]', "ask for digit_sum, root"),
    (STUB, "digit_sum(number", "digit_sum(value", "other parameters"),
    (MISTAKE, '["digital_root"]', '["root"]', "no stage's id"),
    (TOML, "Return the sum", "Give the sum", "out of date"),
    (TOML, "Turn each character", SUM, "is in the hand-out's sums/HINTS.md"),
    ("katas/sums/README.md", "## Rules", RULE, "is in the released notebook"),
    (REFERENCE, ">= 10", "> 10", "The reference fails digital_root"),
    (SUITE, "def test_zeros", "def test_rule():\n    assert 0\n\n\ndef test_zeros", "own test"),
    (TOML, "digit_sum(7) == 7", "digit_sum(7) == 8", "An example of digit_sum fails"),
    (STUB, "raise NotImplementedError", "return sum(map(int, str(number)))", "The stub passes"),
    (SUITE, "range(10_000)", "[3, 12]", "Repeating the first right answer passes digit_sum"),
    (MISTAKE, "reference.digit_sum(", "reference.digital_root(", "Strengthen that suite"),
    (MISTAKE, "return reference.digit_sum(number)", "raise SystemExit", "is not named"),
]


def problems(kata):
    return (problem for _, found in verify(kata) for problem in found)


def test_a_new_kata_is_sound(sums):
    assert list(problems(sums)) == []


@pytest.mark.parametrize(("name", "old", "new", "words"), BREAKS, ids=[row[3] for row in BREAKS])
def test_a_broken_kata_fails(sums, name, old, new, words):
    edit(sums.root / name, old, new)
    assert any(words in problem for problem in problems(sums))


@pytest.mark.parametrize(("source", "words"), [("stub", "fails"), ("reference", "also passes")])
def test_a_checkpoint_out_of_order_fails(sums, source, words):
    write(sums.solutions, {"checkpoints/01_digit_sum.py": getattr(sums, source)})
    assert any(f"checkpoint of digit_sum {words}" in problem for problem in problems(sums))


def test_the_command_fails_on_a_stale_notebook_and_can_refresh_it(dojo, sums):
    edit(sums.root / TOML, "Return the sum", "Give the sum")
    assert dojo("--kit", sums.root, "verify").returncode == 1
    assert dojo("--kit", sums.root, "verify", "--refresh").returncode == 0
    assert "Give the sum" in (sums.root / "notebooks/sums.ipynb").read_text(encoding="utf-8")
