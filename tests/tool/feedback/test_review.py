"""Needs a look holds what an instructor must decide, and no ordinary bug."""

import pytest

from samples import ANY_TRIPLE, HELPER, RIGHT, YACHT, in_choice, notebook

MEMBERS = YACHT.stub.partition("def score")[0]
USES_BOTH = RIGHT.replace("{2, 3}", "BOTH")
ORDINARY = {
    "a misspelt name": in_choice("return totl"),
    "an unbound local": in_choice("total += 1"),
    "a main block": ANY_TRIPLE + "if __name__ == '__main__':\n    dice = [1]\n    print(dice)\n",
    "an annotation": ANY_TRIPLE.replace("def score(dice", "def score(dice: List"),
}
TO_DECIDE = {
    "input that is caught": (
        f"try:\n    input(); BOTH = {{2, 3}}\nexcept EOFError:\n    pass\n{USES_BOTH}",
        "line 1 asked for input",
    ),
    "a function that a call replaces": (
        f"{RIGHT}def play():\n    global score\n    score = 0\nplay()",
        "score is missing",
    ),
    "a line that was dropped": ("dice = input()\n" + ANY_TRIPLE, "line 1 was skipped"),
    "a line that is not Python": ("!pip install x\n" + ANY_TRIPLE, "is not Python"),
    "a line that does not compile there": (f"total = 0\nglobal total\n{RIGHT}", "line 2"),
    "a package in a call": (in_choice("import absent"), "install it in the Python"),
    "a package at the top": ("import absent\n" + in_choice("absent.f()"), "install it in"),
    "a lost helper": ("from t import *\n" + RIGHT.replace(HELPER, ""), "No module named 't'"),
    "a lost file": ("BOTH = open('both.txt').read()\n" + USES_BOTH, "both.txt"),
    "a table that a call fills": (
        USES_BOTH + "BOTH = set()\ndef fill():\n    BOTH.update(open('b'))\nfill()\n",
        "`fill()`",
    ),
    "a table that is passed": (USES_BOTH + "BOTH = set()\nfill(BOTH, open('b'))\n", "`fill(BOTH"),
    "a file run by exec": (USES_BOTH + "exec(open('b.py').read())\n", "b.py"),
    "only a method": ("class A:\n    def score(self): return 1", "none of the kata's functions"),
    "a value from the main block": (
        USES_BOTH + "if __name__ == '__main__':\n    BOTH = {2, 3}\n",
        "main block",
    ),
    "members and constants": (MEMBERS + RIGHT, "both Category and"),
    "the stub": (YACHT.stub, "is only the stub"),
    "other work": ("def total(prices): return sum(prices)", "none of the kata's functions"),
}


@pytest.mark.parametrize("kind", ORDINARY)
def test_an_ordinary_bug_needs_no_look(mark, kind):
    result = mark({"yacht.py": ORDINARY[kind], "scratch.py": "for"})
    assert (result.score, result.review) == (1, [])


@pytest.mark.parametrize("kind", TO_DECIDE)
def test_a_mark_that_may_be_better_at_home_needs_a_look(mark, kind):
    source, words = TO_DECIDE[kind]
    assert words in " ".join(mark({"yacht.py": source}).review)


@pytest.mark.parametrize("cell", ["!cp old.py t.py", "%timeit len([])", "%%bash\nls", "1 / 0"])
def test_a_cell_that_failed_or_was_not_run_needs_a_look_only_if_a_stage_is_lost(mark, cell):
    assert mark({"yacht.ipynb": notebook(RIGHT, cell)}).review == []
    assert "cell 2, line 1" in mark({"yacht.ipynb": notebook(ANY_TRIPLE, cell)}).review[0]


def test_an_annotation_inside_a_function_never_costs_marks_in_silence(mark):
    result = mark({"yacht.py": in_choice("def inner(x: List[int]): pass")})
    assert result.score == 2 or "used in an annotation" in result.review[0]


def test_an_answer_in_markdown_that_was_not_run_needs_a_look(mark):
    result = mark({"yacht.ipynb": notebook("from math import *", ("markdown", RIGHT))})
    assert "score is written in cell 2, which is not a code cell" in " ".join(result.review)


def test_an_enum_is_never_taken_for_a_misnamed_function(mark):
    message = mark({"yacht.py": MEMBERS}).first_unmet.message
    assert "does not define score" in message
    assert "misnamed" not in message
