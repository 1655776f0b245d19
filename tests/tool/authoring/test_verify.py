"""Each check of `dojo verify` fails on a kata that is broken in its way."""

import re

import pytest

from dice_dojo.authoring.generated import refresh
from dice_dojo.authoring.rule_changes import remember
from dice_dojo.authoring.verify import verify
from dice_dojo.kit.kata import Kata
from samples import edit, write

TOML, STUB, REFERENCE = "katas/sums/kata.toml", "katas/sums/sums.py", "solutions/sums/sums.py"
RULES = "katas/sums/README.md"
MISTAKE = "solutions/sums/mistakes/one_step_only.py"
SUITE = "tests/hidden/sums/test_01_digit_sum.py"
SUM = "return sum(int(digit) for digit in str(number))"
RULE = "if number == 0: return 0\nreturn number % 10 + digit_sum(number // 10)"
BREAKS = [
    (TOML, 'id = "digit_sum"', 'id = "total"', "test_01_total.py is missing"),
    (TOML, '["digital_root"]', '["root"]', "ask for digit_sum, root"),
    (STUB, "digit_sum(number", "digit_sum(value", "other parameters"),
    (MISTAKE, '["digital_root"]', '["root"]', "no stage's id"),
    (TOML, "Return the sum", "Give the sum", "out of date"),
    (TOML, "Turn each character", SUM, "is in the hand-out's sums/HINTS.md"),
    (RULES, "= 16", "= <!-- check: digit_sum(493) == -->17", "README.md, line 7: The reference"),
    (RULES, "= 16", "= <!-- check: digit_sum(493) == -->sixteen", "is not one comparison"),
    (TOML, "Return the sum", "<!-- check: digit_sum(1) > 1 -->Return the sum", "toml, line 11"),
    (RULES, "## Rules", RULE, "is in the released notebook"),
    (REFERENCE, ">= 10", "> 10", "line 17: the reference fails digital_root"),
    (SUITE, "def test_zeros", "def test_rule():\n    assert 0\n\n\ndef test_zeros", "own test"),
    (
        TOML,
        "digit_sum(7) == 7",
        "digit_sum(7) == 8",
        "kata.toml, line 12: The reference, or this example, is wrong",
    ),
    (STUB, "raise NotImplementedError", "return sum(map(int, str(number)))", "The stub passes"),
    (SUITE, "range(10_000)", "[3, 12]", "Repeating the first right answer passes digit_sum"),
    (MISTAKE, "reference.digit_sum(", "reference.digital_root(", "one_step_only.py is obsolete"),
    (MISTAKE, "return reference.digit_sum(number)", "raise SystemExit", "is not named"),
]


def problems(kata):
    return (problem for report in verify(kata, quick=True) for problem in report.problems)


def outcome(kata):
    """The problems and the advice, read afresh from the kata's files."""
    kata = Kata(kata.root, kata.name)
    refresh(kata)
    reports = list(verify(kata, quick=True))
    return [p for r in reports for p in r.problems], [a for r in reports for a in r.advice]


def test_a_new_kata_is_sound(sums):
    assert outcome(sums) == ([], [])


def test_hints_approaches_and_mistakes_are_optional(sums):
    manifest = sums.root / TOML
    text = manifest.read_text(encoding="utf-8")
    manifest.write_text(re.sub(r"(?s)hints = \[.*?\n\]", "", text), encoding="utf-8")
    (sums.root / MISTAKE).unlink()
    (sums.solutions / "approaches.md").unlink()
    assert outcome(sums) == ([], [])


def test_another_approach_is_run_and_so_is_an_explanation(sums):
    write(sums.root, {"solutions/sums/approaches/stub.py": sums.stub})
    edit(sums.root / SUITE, 'noun="numbers"', "explain=lambda number: 1 / number")
    [explanation, approach], _ = outcome(sums)
    assert "`explain` raises ZeroDivisionError" in explanation
    assert "stub.py fails digit_sum" in approach


def test_code_in_prose_is_tried_where_it_can_be_and_gives_only_advice(sums):
    prose = "`digit_sum(12) == 3`, `digit_sum(n) == 0`, `1 == 2`\n`digit_sum(12) == 4`\n"
    write(sums.root, {RULES: prose})
    found, [advice] = outcome(sums)
    assert found == []
    assert "README.md, line 2" in advice and "returned 3, expected 4" in advice


def test_a_checkpoint_that_nobody_wrote_gives_only_advice(sums):
    edit(sums.root / REFERENCE, SUM, "return add_up(number)")
    edit(
        sums.root / REFERENCE,
        "def digital_root",
        f"def add_up(number):\n    {SUM}\n\ndef digital_root",
    )
    found, [advice] = outcome(sums)
    assert found == []
    assert "write first-week.py" in advice


def test_a_mistake_that_keeps_the_old_rule_is_obsolete(sums):
    """The new rule: 0 has the digital root 9."""
    old_zero = "    if number == 0:\n        return 0\n"
    edit(sums.root / REFERENCE, "    while", f"{old_zero}    while")
    edit(sums.root / MISTAKE, "    return", f"{old_zero}    return")
    remember(Kata(sums.root, sums.name))
    edit(sums.root / REFERENCE, "return 0", "return 9")
    edit(sums.suites / "test_02_digital_root.py", "return 0", "return 9")
    [problem], advice = outcome(sums)
    assert "one_step_only.py is obsolete: it keeps the old rule" in problem
    assert "kata.toml, line 26: the answers of digital_root changed" in advice[0]


@pytest.mark.parametrize(("name", "old", "new", "words"), BREAKS, ids=[row[3] for row in BREAKS])
def test_a_broken_kata_fails(sums, name, old, new, words):
    edit(sums.root / name, old, new)
    assert any(words in problem for problem in problems(sums))


@pytest.mark.parametrize(
    ("source", "words"), [("stub", "disagree with"), ("reference", "also passes")]
)
def test_a_checkpoint_out_of_order_fails(sums, source, words):
    write(sums.solutions, {"checkpoints/01_digit_sum.py": getattr(sums, source)})
    assert any(
        "01_digit_sum.py, line" in problem and words in problem for problem in problems(sums)
    )


def test_a_reference_that_does_not_load_fails(sums):
    write(sums.root, {REFERENCE: sums.reference + "import my_helpers\n"})
    assert any("does not load" in problem for problem in outcome(sums)[0])


def test_a_mark_for_no_stage_fails(sums):
    write(sums.solutions, {"first-week.py": sums.reference + "x = 1  # stage: roots\n"})
    assert any("first-week.py, line 14: 'roots' is no" in problem for problem in problems(sums))


@pytest.mark.slow
def test_the_command_fails_on_a_stale_notebook_and_can_refresh_it(dojo, tmp_path):
    write(tmp_path, {"twice.py": "def twice(n):\n    return n + n", "calls": "twice(1)\ntwice(3)"})
    dojo("--kit", ".", "new", "twice", "--solution", "twice.py", "--inputs", "calls", cwd=tmp_path)
    edit(tmp_path / "katas/twice/kata.toml", 'task = "Write', 'task = "Finish')
    assert dojo("--kit", tmp_path, "verify").returncode == 1
    assert dojo("--kit", tmp_path, "verify", "--refresh").returncode == 0
    assert "Finish `twice`" in (tmp_path / "notebooks/twice.ipynb").read_text(encoding="utf-8")
