"""What the judge says about wrong answers, and which odd code it accepts."""

import pytest

from dice_dojo.core.program import Program
from dice_dojo.core.reading import read_program
from dice_dojo.errors import UnreadableError
from samples import ANY_TRIPLE, HEAD, NAMES, RIGHT, YACHT, in_choice, notebook, starting_with

pytestmark = pytest.mark.slow

CHOICE = (YACHT.stage("choice"),)


def mark(judge, text, stages=()):
    return judge.mark_program(Program.of("yacht.py", text), stages)


def test_a_failure_counts_the_wrong_rolls_shows_the_simplest_and_names_the_slip(judge):
    result = mark(judge, ANY_TRIPLE)
    failure = result.first_unmet
    assert (result.score, failure.id, failure.mistake) == (5, "full_house", "any_triple")
    assert failure.message.startswith(
        "Full house is wrong on 1,200 of 7,776 rolls. The simplest:\n\n"
        "    score([1, 1, 1, 2, 3], FULL_HOUSE)\n"
        "    returned 8, expected 0\n\n"
        "Why 0: these are not three of one face and two of another.\n\n"
        "In this stage, `score` is wrong exactly when `dice` has 3 different values and has a "
        "value 3 or more times.\n\n"
        "This looks like a common slip: "
    )


def test_one_wrong_order_of_one_roll_is_found_and_gets_no_name(judge):
    failure = mark(judge, in_choice("if dice == [6, 2, 5, 2, 4]: return 0")).first_unmet
    assert "wrong on 1 of 7,776 rolls" in failure.message
    assert "score([6, 2, 5, 2, 4], CHOICE)" in failure.message
    assert failure.mistake is None


def test_an_exception_shows_the_students_line_and_none_of_ours(judge):
    failure = mark(judge, in_choice("return dice[5]"), CHOICE).first_unmet
    assert failure.outcome == "error"
    assert "IndexError" in failure.message
    assert "yacht.py, line 8:\n\n    return dice[5]" in failure.message
    assert "dice_dojo" not in failure.message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (RIGHT.replace("def score", "def Score"), "misnamed: it is called Score"),
        (RIGHT.replace("def score", "def scroe"), "misnamed: it is called scroe"),
        (RIGHT.replace(HEAD, f"@cache\n{HEAD}"), "could not define score"),
        ("def score_set(n): return n\ndef total(d):\n return score_set(d)", "does not define"),
        (NAMES, "does not define score"),
        (NAMES + HEAD + "    print(sum(dice))\n", "prints here, but returns nothing"),
        (in_choice("return"), "with nothing after it gives None"),
        (in_choice("return str(sum(dice))"), "That is text"),
        (in_choice("return input()"), "waits for input"),
        ("import sys\n" + in_choice("sys.exit()"), "ends the whole program"),
        (in_choice("return score(dice, category)"), "calls itself here with the same arguments"),
        (in_choice("raise StopIteration"), "StopIteration"),
        (in_choice("return (die for die in dice)"), "not a plain value"),
        (in_choice("return len(filter(None, dice))"), "Put `list(...)` around it"),
        (in_choice("return sum(dice.sort())"), "What it gives back is None"),
        (YACHT.stub.replace("raise NotImplementedError", "CHOISE"), "mean `Category.CHOICE`?"),
        (YACHT.stub.replace("raise NotImplementedError", "Category.ONE"), "mean `Category.ONES`?"),
        (YACHT.stub, "not written yet"),
    ],
    ids=lambda value: value if len(value) < 50 else "",
)
def test_a_beginners_slip_is_said_in_words(judge, text, words):
    assert words in mark(judge, text, CHOICE).first_unmet.message


@pytest.mark.parametrize("base", ["object", "int", "str", "list"])
def test_an_answer_that_equals_everything_scores_nothing(judge, base):
    agreeable = f"class Any({base}):\n __eq__ = lambda *_: True\n __ne__ = lambda *_: False\n"
    assert mark(judge, agreeable + starting_with("return Any()"), CHOICE).score == 0


def test_what_the_failing_call_printed_is_shown_capped_and_harmless(judge):
    text = in_choice("if dice == [1, 2, 1, 2, 1]: return print('\\x1b[2Jseen\\n' * 999) or 0")
    message = mark(judge, text, CHOICE).first_unmet.message
    assert message.count("\\x1b[2Jseen\n") == 10
    assert "[the rest is cut]" in message


@pytest.mark.parametrize(
    "text",
    [
        "import sys, os\n" + in_choice("print(dice, file=sys.stderr)", "os.write(1, b'\\xfe')"),
        "import sys\n" + in_choice("sys.stdout.close()"),
        in_choice("return float(sum(dice))"),
        "import numpy\n" + in_choice("return numpy.sum(dice)"),
        in_choice("return sum(dice.pop() for _ in range(5))"),
        RIGHT + "if __name__ == '__main__':\n    while True: pass\n",
        RIGHT.replace("score(dice,", "score(dice: List[int],"),
    ],
    ids=[
        "noisy",
        "closes stdout",
        "float",
        "numpy",
        "empties its argument",
        "guarded loop",
        "hint",
    ],
)
def test_right_answers_pass_however_they_are_reached(judge, text):
    assert mark(judge, text, CHOICE).passed


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("player = input('Who? ')", "waits for input"),
        ("raise SystemExit(1)", "ends the program"),
        ("import os; os._exit(3)", "ended the program"),
        ("print(score([1, 2]))", "raised TypeError"),
        ("import no_such_package", "raised ModuleNotFoundError"),
        ("score = score([1, 2, 3, 4, 5], CHOICE)", "would replace the function score"),
        ("while True: print('again?')", "did not finish"),
    ],
)
def test_a_failing_top_level_statement_is_skipped_with_a_remark(judge, statement, words):
    result = mark(judge, f"{RIGHT}{statement}\n", CHOICE)
    assert result.passed
    [remark] = result.remarks
    assert remark.startswith("yacht.py, line 18 was skipped")
    assert words in remark


def test_the_users_pytest_settings_cannot_change_a_mark(dojo, tmp_path):
    (tmp_path / "yacht.py").write_text(ANY_TRIPLE, encoding="utf-8")
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = -k nothing\n", encoding="utf-8")
    done = dojo("check", "yacht", cwd=tmp_path, env={"PYTEST_ADDOPTS": "-k 'not every'"})
    assert "5 of 6" in done.stdout


CONFLICT = "<<<<<<< HEAD\n    return 1\n=======\n    return 2\n>>>>>>> main\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("yacht.py", "def score(dice, category):\n" + CONFLICT),
        ("yacht.ipynb", notebook("def score(dice, category):\n" + CONFLICT)),
        ("yacht.ipynb", '{"cells": [\n' + CONFLICT + "]}"),
    ],
    ids=["a file", "a cell", "a notebook's own text"],
)
def test_a_merge_conflict_is_called_one(name, text):
    with pytest.raises(UnreadableError, match="has a merge conflict"):
        read_program(name, text, ("score",))
