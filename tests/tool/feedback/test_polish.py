"""Remarks on code that passes."""

import pytest

from dice_dojo.core.program import Program
from dice_dojo.feedback.polish import remarks_on
from dice_dojo.kit.kit import Kit

COPIES = "".join(
    f"if kind == Category.{name}:\n    return dice.count({face}) * {face}\n"
    for face, name in enumerate(["ONES", "TWOS", "THREES", "FOURS"], 1)
)
TABLE = "".join(f"if kind == {number}:\n    return {number}00\n" for number in range(6))
LOOP = "for i in range(len(dice)):\n    "


def remarks(body):
    source = "def f(dice, kind):\n" + "".join(f"    {line}\n" for line in body.split("\n"))
    return [block.text for block in remarks_on(Program.of("a.py", source))]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (COPIES, "line 2: this branch and 3 more differ only in their values"),
        (COPIES.replace("\nif", "\nelif"), "line 2: this branch and 3 more"),
        ("pass\ntotal = 0\nreturn 1", "line 3: `total` is given a value that is never used"),
        ("if kind > 2:\n    return True\nelse:\n    return False", "Write `return kind > 2`"),
        (
            "if 1 in dice or 5 in dice:\n    return True\nreturn False",
            "line 2: the test is already",
        ),
        ("return 1\nraise NotImplementedError", "line 3: this line never runs"),
        (LOOP + "print(dice[i])", "line 2: `i` serves only to read `dice[i]`"),
    ],
)
def test_a_remark_names_its_line(body, words):
    [remark] = remarks(body)
    assert remark.startswith("a.py, line ") and words in remark


@pytest.mark.parametrize(
    "body",
    [
        TABLE,
        "if dice:\n    return True\nreturn False",  # `return dice` would be another answer.
        "for die in dice:\n    if die == 1:\n        return True\nreturn False",
        "if kind:\n    return 0\nelif kind > 2:\n    return True\nkind += 1\nreturn False",
        LOOP + "dice[i] = 0",
        LOOP + "print(dice[i], dice[i - 1])",
        LOOP + "print(i, dice[i])",
    ],
)
def test_advice_that_would_be_wrong_is_not_given(body):
    assert remarks(body) == []


def test_there_are_at_most_three():
    body = f"unused = 1\n{COPIES}{LOOP}print(dice[i])\nreturn 1\npass"
    assert [remark.split(":")[0] for remark in remarks(body)] == [
        f"a.py, line {line}" for line in (3, 2, 14)
    ]


@pytest.mark.parametrize("kata", Kit().katas(), ids=lambda kata: kata.name)
def test_the_references_get_none(kata):
    for source in (kata.solution(), kata.reference):
        assert remarks_on(Program.of(kata.filename, source)) == []
