"""Needs a look holds what an instructor must decide, and no ordinary bug."""

import json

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
        (["!cp new/* ."], True),
        (["!unzip -o work.zip"], True),
        (["!python make.py"], True),
        (["%autoreload 2", "import t", f"%%writefile t.py\n{HELPER}", "alike = t.alike"], True),
        (["%autoreload 2", f"%%writefile t.py\n{HELPER}"], False),
        (["!cat t.py | head\n!python t.py\n!pip install 'x>=1' > /dev/null"], False),
        (["%%script false\nrm t.py"], False),
    ],
)
def test_a_command_that_may_change_an_imported_module_needs_a_look(mark, cells, listed):
    text = notebook(*cells, "from t import *\n" + RIGHT.replace(HELPER, ""))
    result = mark({"yacht.ipynb": text, "t.py": HELPER, "make.py": "open('t.py', 'a').write('')"})
    assert (result.score, "t.py" in " ".join(result.review)) == (2, listed)


@pytest.mark.parametrize("first", [True, False])
def test_a_command_matters_to_a_data_file_only_before_it_is_read(mark, first):
    cells = ["!echo 23 > both.txt", "BOTH = set(map(int, open('both.txt').read()))\n" + USES_BOTH]
    result = mark({"yacht.ipynb": notebook(*(cells if first else cells[::-1])), "both.txt": "23"})
    assert (result.score, bool(result.review)) == (2, first)


@pytest.mark.parametrize(
    ("cell", "listed"),
    [
        ("open('absent')\nsum = 0", True),
        ("import absent\nspoil()", True),
        ("1 / 0\nold = BOTH.pop()", True),
        ("import absent\n%cd .\n!ls\nprint(score([1] * 5, 1))", False),
    ],
)
def test_any_change_to_the_answer_after_a_cells_error_needs_a_look(mark, cell, listed):
    start = "!ls\nBOTH = {2, 3}\ndef spoil(): BOTH.clear()\n" + USES_BOTH
    result = mark({"yacht.ipynb": notebook(start, cell)})
    assert ("after an error in its cell" in " ".join(result.review)) == listed


@pytest.mark.parametrize(
    ("counts", "listed"), [((5, 2), True), ((5, None), True), ((2, 5), False), ((None,) * 2, False)]
)
def test_a_draft_below_the_answer_that_the_student_ran_last_needs_a_look(mark, counts, listed):
    saved = json.loads(notebook(RIGHT, ANY_TRIPLE))
    for cell, count in zip(saved["cells"], counts, strict=True):
        cell["execution_count"] = count
    result = mark({"yacht.ipynb": json.dumps(saved)})
    assert (result.score, len(result.review), len(result.remarks)) == (1, listed, listed)


@pytest.mark.parametrize(
    ("path", "listed"), [(r"d\both", True), ("C:/d/both", True), ("d/Both", True), ("both", False)]
)
def test_a_path_for_the_students_own_system_needs_a_look_even_if_caught(mark, path, listed):
    source = f"try:\n    BOTH = open({path!r}).read()\nexcept OSError:\n    BOTH = 0\n{USES_BOTH}"
    result = mark({"yacht.py": source, "d/both": "23"})
    assert (result.score, bool(result.review)) == (1, listed)


@pytest.mark.parametrize(
    ("line", "encoding", "listed"),
    [
        ("WORD = 'Würfel'", "cp1252", True),
        ("print('Würfel')  # Würfel", "cp1252", False),
        ("WORD = 'Würfel'", "utf-16", False),
    ],
)
def test_a_guessed_code_page_needs_a_look_only_if_a_string_rests_on_it(
    mark, line, encoding, listed
):
    result = mark({"yacht.py": f"{line}\n{ANY_TRIPLE}".encode(encoding)})
    assert (result.score, bool(result.review)) == (1, listed)
    assert "Save it as UTF-8" in result.remarks[0]


@pytest.mark.parametrize(
    ("line", "coding", "encoding", "listed"),
    [
        ("WORD = 'Würfel'", "latin-1", "utf-8", True),
        ("WORD = 'Würfel'", "latin-1", "latin-1", False),
        ("WORD = 'Würfel'", "utf-8", "utf-8", False),
        ("WORD = 'Würfel'", "utf-8", "utf-8-sig", False),
        ("print('Würfel')", "latin-1", "utf-8", False),
    ],
)
def test_a_coding_line_that_changes_a_string_needs_a_look(mark, line, coding, encoding, listed):
    result = mark({"yacht.py": f"# coding: {coding}\n{line}\n{ANY_TRIPLE}".encode(encoding)})
    assert (result.score, len(result.review), len(result.remarks)) == (1, listed, listed)


@pytest.mark.parametrize(
    ("cell", "listed"),
    [
        ("%timeit BOTH.add(4)", True),
        ("%timeit -n1 -r 2 -q -o spoil()", True),
        ("%%timeit -n 1 face = 4\nBOTH.add(face)", True),
        ("%%timeit\nglobal BOTH\nBOTH = {4}", True),
        ("%timeit BOTH = {4}", False),
        ("%timeit -n10 score([1] * 5, FULL_HOUSE)", False),
        ("%%timeit\n" + ANY_TRIPLE, False),
    ],
)
def test_timed_code_that_changes_the_answer_needs_a_look(mark, cell, listed):
    start = "BOTH = {2, 3}\ndef spoil(): BOTH.clear()\n" + USES_BOTH
    result = mark({"yacht.ipynb": notebook(start, cell)})
    assert (result.score, "may change BOTH" in " ".join(result.review)) == (2, listed)
    assert len(result.review) == listed


def test_an_enum_is_never_taken_for_a_misnamed_function(mark):
    message = mark({"yacht.py": MEMBERS}).first_unmet.message
    assert "does not define score" in message
    assert "misnamed" not in message
