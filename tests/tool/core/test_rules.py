"""`forbid` and `require` follow what the code does, and not what its text looks like."""

from contextlib import closing

import pytest

from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.program import Program
from dice_dojo.export.common import public_stage
from dice_dojo.selfcheck.stages import Checker
from listed import make, marking

SOLUTION = """
def largest(items):
    return items[0] if len(items) == 1 else max(items[0], largest(items[1:]))
"""
INPUTS = "largest([1])\nlargest([5])\nlargest([1, 3, 2])\nlargest([4, 4, 9, 0])"
KEYS = """
forbid = ["sorted", ".sort", "heapq", "math.fabs", "while", "set", "global", "re", "class", "xml"]
require = ["recursion"]
"""


def with_line(line, before=""):
    return f"{before}\n" + SOLUTION.replace("):\n", f"):\n    {line}\n", 1)


BROKEN = {
    "a built-in": (with_line("sorted(items)"), "sorted"),
    "a type": (with_line("set(items)"), "set"),
    "an alias": (with_line("order(items)", "order = sorted"), "sorted"),
    "a table": (with_line("WAYS[0](items)", "WAYS = [sorted]"), "sorted"),
    "a helper": (with_line("helper(items)", "def helper(x): return sorted(x)"), "sorted"),
    "a value": (with_line("list(map(sorted, [items]))"), "sorted"),
    "a method": (with_line("items[:].sort()"), ".sort"),
    "a method by name": (with_line("getattr(items[:], 'so' + 'rt')()"), ".sort"),
    "a module": (with_line("h.nlargest(1, items)", "import heapq as h"), "heapq"),
    "a name from a module": (
        with_line("push([], 1)", "from heapq import heappush as push"),
        "heapq",
    ),
    "a package": (with_line("xml.dom.Node", "import xml.dom"), "xml"),
    "an import inside": (with_line("import heapq"), "heapq"),
    "one name of a module": (with_line("math.fabs(1)", "import math"), "math.fabs"),
    "a statement": (with_line("while False: pass"), "while"),
    "a global": (with_line("global calls; calls = 1"), "global"),
    "a pattern made at the top": (
        with_line("WORD.findall('')", "import re\nWORD = re.compile('.')"),
        "re",
    ),
    "a table made at the top": (with_line("len(TABLE)", "TABLE = sorted([2, 1])"), "sorted"),
    "a class": (with_line("Box()", "class Box: pass"), "class"),
    "on one input": (with_line("if len(items) == 4:\n        sorted(items)"), "sorted"),
}
KEPT = {
    "a comment": with_line("pass  # sorted(items)"),
    "a string": with_line("'while sorted(items).sort()'"),
    "its own function": with_line("sorted(items)", "def sorted(x): return x"),
    "its own method": with_line(
        "BOX.sort()", "def sort(): pass\nBOX = type('Box', (), {'sort': sort})"
    ),
    "a variable": with_line("set = 1; set + 1"),
    "an unused helper": with_line("pass", "import heapq\ndef other(x): return sorted(x)"),
    "a line never reached": with_line("if not items:\n        sorted(items)"),
    "the main block": SOLUTION + "if __name__ == '__main__':\n    print(sorted([1]))",
    "a look at a table": with_line("len(TABLE)", "TABLE = [1]\nprint(sorted(TABLE))"),
    "a table that is not read": with_line("pass", "TABLE = []\nTABLE.sort()"),
    "the rest of a module": with_line("math.sqrt(1)", "import math"),
    "a cache": "from functools import cache\n@cache\n"
    + SOLUTION.strip().replace("largest", "inner")
    + "\ndef largest(items): return inner(tuple(items))",
    "two functions in turn": SOLUTION.replace("largest(items[1:])", "rest(items)")
    + "def rest(items): return largest(items[1:])",
}
FILLS_A_TABLE = {
    "a loop": "TABLE = {}\nfor n in (1, 2):\n    TABLE[n] = sorted([n])  # <",
    "a method": "TABLE = [2, 1]\nTABLE.sort()  # <",
    "a function": "def build():\n    return sorted([2, 1])  # <\nTABLE = build()",
    "an argument": "TABLE = []\ndef fill(x):\n    x += sorted([1])  # <\nfill(TABLE)",
    "a global": "TABLE = []\ndef fill():\n    TABLE.extend(sorted([1]))  # <\nfill()",
    "another table": "FIRST = sorted([2, 1])  # <\nTABLE = FIRST[::-1]",
}
NOT_RECURSIVE = (
    "def largest(items):\n    if not items:\n        largest([0])\n    return max(items)"
)


@pytest.fixture(scope="module")
def kata(tmp_path_factory):
    return make(tmp_path_factory.mktemp("rules"), SOLUTION, INPUTS, KEYS)


@pytest.fixture(scope="module")
def mark(kata):
    with marking(kata) as marks:
        yield marks


@pytest.mark.parametrize("kind", BROKEN)
def test_a_broken_rule_loses_the_stage_and_shows_the_line(mark, kind):
    source, rule = BROKEN[kind]
    [stage] = mark(source).stages
    failure = stage.failure
    assert (stage.score, failure.detail) == (0, rule)
    assert failure.source == source.split("\n")[failure.line - 1].strip()
    assert f"may not use `{rule}`" in stage.message and failure.source in stage.message


@pytest.mark.parametrize("kind", KEPT)
def test_what_only_looks_like_one_is_no_broken_rule(mark, kind):
    result = mark(KEPT[kind])
    assert (result.score, result.review) == (1, [])


def test_recursion_must_really_happen(mark):
    [stage] = mark(NOT_RECURSIVE).stages
    assert (stage.score, "must use `recursion`" in stage.message) == (0, True)


def test_where_it_cannot_be_told_the_stage_passes_and_the_instructor_hears(mark):
    result = mark(with_line("eval('sorted(items)')"))
    assert (result.score, "line 4 uses `eval`" in result.review[0]) == (1, True)


@pytest.mark.parametrize("kind", FILLS_A_TABLE)
def test_the_instructor_hears_of_forbidden_code_that_fills_a_table(mark, kind):
    top = FILLS_A_TABLE[kind]
    result, line = mark(with_line("len(TABLE)", top)), top[: top.index("# <")].count("\n") + 1
    assert (result.score, f"line {line} uses `" in result.review[0]) == (1, True)


@pytest.mark.parametrize(
    ("source", "passes", "told"),
    [
        (SOLUTION, True, "The examples pass"),
        (BROKEN["an alias"][0], False, "may not use `sorted`"),
        (BROKEN["on one input"][0], True, "You lose the stage if grading reaches that line"),
        ("def largest(items): return max(items)", False, "must use `recursion`"),
    ],
)
def test_the_examples_alone_tell_of_a_rule(kata, marks_only, source, passes, told):
    with closing(LoadedProgram(kata, Program.of("exam.py", source), marks_only.runner)) as loaded:
        outcome = Checker(None, "").check(public_stage(kata.stages[0]), loaded)
    assert (outcome.passed, told in outcome.text) == (passes, True)
