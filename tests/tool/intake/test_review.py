"""Needs a look holds what an instructor must decide, and no ordinary bug."""

import pytest

from samples import ANY_TRIPLE, HELPER, RIGHT, YACHT, in_choice, notebook

MEMBERS = YACHT.stub.partition("def score")[0]
USES_BOTH = RIGHT.replace("{2, 3}", "BOTH")
ORDINARY = {
    "a misspelt name": in_choice("return totl"),
    "an unbound local": in_choice("total += 1"),
    "input that nothing uses": "dice = input()\nprint(score(dice, 1))\n" + ANY_TRIPLE,
    "a failing try": ANY_TRIPLE + "assert score([1, 1, 1, 2, 3], FULL_HOUSE) == 0\n",
    "an unused package": "import absent\n" + ANY_TRIPLE,
    "a game": ANY_TRIPLE + "def main():\n    dice = [input()]\n    dice.sort()\nmain()\n",
    "a main block": ANY_TRIPLE + "if __name__ == '__main__':\n    dice = [1]\n    print(dice)\n",
    "an annotation": ANY_TRIPLE.replace("def score(dice", "def score(dice: List"),
}
TO_DECIDE = {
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
    "members and constants": (MEMBERS + RIGHT + "def f(): return Category", "both Category and"),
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


def test_full_marks_that_rest_on_a_cell_run_past_its_error_need_a_look(mark):
    result = mark({"yacht.ipynb": notebook(ANY_TRIPLE, "import absent\n" + RIGHT)})
    assert (result.score, "after an error in its cell" in result.review[0]) == (2, True)


@pytest.mark.parametrize(
    ("cells", "listed"),
    [
        (["!cp old.py t.py"], True),
        (["%%bash\necho 'x = 1' >> t.py"], True),
        (["%autoreload 2", f"%%writefile t.py\n{HELPER}"], True),
        (["%autoreload 2", "!cat t.py\n!python t.py\n!cp a.py b.py"], False),
    ],
)
def test_a_command_that_may_change_an_imported_module_needs_a_look(mark, cells, listed):
    text = notebook(*cells, "from t import *\n" + RIGHT.replace(HELPER, ""))
    result = mark({"yacht.ipynb": text, "t.py": HELPER})
    assert (result.score, "t.py" in " ".join(result.review)) == (2, listed)


def test_an_enum_is_never_taken_for_a_misnamed_function(mark):
    message = mark({"yacht.py": MEMBERS}).first_unmet.message
    assert "does not define score" in message
    assert "misnamed" not in message
