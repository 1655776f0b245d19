"""A Python file runs as it would among the student's other files."""

from contextlib import closing

import pytest

from dice_dojo.sandbox.calls import Calls
from dice_dojo.sandbox.loaded import LoadedProgram
from dice_dojo.sandbox.program import Program
from samples import ANY_TRIPLE, BODY, HEAD, HELPER, NAMES, RIGHT, YACHT, in_choice, notebook

MAIN = NAMES + HEAD + BODY
FROM_A_FILE = RIGHT.replace("{2, 3}", "BOTH") + "BOTH = set(map(int, open({!r}).read()))\n"
MEMBERS = YACHT.stub.partition("def score")[0]
FUNCTIONS = YACHT.solution().partition("CHOICE = 12")[2]
LABELS = "".join(
    f"{name} = {name.title()!r}\n" for name in NAMES.replace(",", " ").split() if name.isupper()
)
SPREAD = {
    "a helper": {"a.py": f"from t import alike\n{MAIN}", "t.py": HELPER},
    "two imports on a line": {"a.py": f"import os; from\tt import *\n{MAIN}", "t.py": HELPER},
    "an import by a call": {"a.py": f"alike = __import__('t').alike\n{MAIN}", "t.py": HELPER},
    "a relative import": {"a.py": f"from .t import alike\n{MAIN}", "t.py": HELPER},
    "a relative module": {"a.py": f"from . import t\nalike = t.alike\n{MAIN}", "t.py": HELPER},
    "its own folder": {"src/a.py": f"from src.t import alike\n{MAIN}", "src/t.py": HELPER},
    "a package": {
        "yacht.py": "from p.rules import *",
        "p/__init__.py": "",
        "p/rules.py": f"from .t import *\n{MAIN}",
        "p/t.py": HELPER,
    },
    "a folder put on the path": {
        "a.py": f"import sys\nsys.path.append('lib')\nfrom t import *\n{MAIN}",
        "lib/t.py": HELPER,
    },
    "a standard name": {"a.py": f"from statistics import *\n{MAIN}", "statistics.py": HELPER},
    "a name that the worker uses": {"a.py": f"from json import *\n{MAIN}", "json.py": HELPER},
    "a helper that imports it back": {
        "a.py": f"{NAMES}from t import *\n{HEAD}{BODY}",
        "t.py": f"from a import ONES\n{HELPER}",
    },
    "a helper with a coding line": {
        "a.py": f"from t import *\n{MAIN}",
        "t.py": f"# coding: latin-1\nassert ord('é') == 233\n{HELPER}".encode("latin-1"),
    },
    "a package with the kata's name": {
        "yacht/__init__.py": "from .rules import *\nBOTH.add(3)",
        "yacht/rules.py": RIGHT.replace("{2, 3}", "BOTH") + "BOTH = {2}",
    },
    "a data file": {"a.py": FROM_A_FILE.format("both.txt"), "both.txt": "23"},
    "a data file above": {"w/a.py": FROM_A_FILE.format("../d/both"), "d/both": "23"},
    "only imports": {"yacht.py": "from work import *", "work.py": RIGHT},
    "the stub's names": {
        "yacht (1).py": f"from yacht import *\n{FUNCTIONS}",
        "yacht.py": YACHT.stub,
    },
    "an enum left in a helper": {"yacht.py": "from w import score", "w.py": YACHT.solution()},
    "a notebook that runs a file": {"a.ipynb": notebook("%run t.py", MAIN), "t.py": HELPER},
    "a magic without its sign": {
        "a.ipynb": notebook("pip install x", "run t", MAIN),
        "t.py": HELPER,
    },
    "a notebook that only tries it": {"yacht.ipynb": notebook("import yacht"), "yacht.py": RIGHT},
    "a notebook that quotes a draft": {
        "yacht.ipynb": notebook("from w import *", ("markdown", ANY_TRIPLE)),
        "w.py": RIGHT,
    },
}
ALONE = {
    "annotations that are used": (
        "def f(x: set): pass\n" + RIGHT.replace("set(alike", "f.__annotations__['x'](alike")
    ),
    "postponed annotations": f"from __future__ import annotations\nx: Later = 1\n{RIGHT}",
    "inner annotations": in_choice("Row = list", "y: List = 1", "def inner(x: Row) -> Later: pass")
    + "Later = int",
    "labels beside the enum": MEMBERS + LABELS + FUNCTIONS,
    "labels, and members by number": MEMBERS
    + LABELS
    + HELPER
    + HEAD
    + "    return sum(dice) * (category == 12 or set(alike(dice)) == {2, 3})",
    "constants beside the enum": MEMBERS + RIGHT,
    "a table of constants": MEMBERS
    + NAMES
    + HELPER
    + "RULES = {CHOICE: sum, FULL_HOUSE: lambda d: sum(d) * (set(alike(d)) == {2, 3})}\n"
    + HEAD
    + "    return RULES[category](dice)",
    "`is` with a text from another line": RIGHT.replace('"house"', '"full house"').replace(
        "== FULL_HOUSE", 'is "full house"'
    ),
    "`is` with large numbers": "A, B = 1000, (1.5, 1000)\nC = 1.5\n"
    + in_choice("assert A is B[1] is 1000 and B[0] is C"),
    "equal constants of other types": "A = 0, 0.0\nB = False, -0.0\n"
    + in_choice("assert repr((A, B)) == '((0, 0.0), (False, -0.0))'"),
    "a second bare string": "'first'\n'second'\n" + in_choice("assert __doc__ == 'first'"),
    "a bare string further down": in_choice("assert __doc__ is None") + "'late'",
    "a long chain of elifs": RIGHT
    + "def f(x: int):\n    if x: pass\n"
    + "    elif x: pass\n" * 400,
}


@pytest.mark.parametrize("kind", SPREAD | ALONE)
def test_what_works_in_python_passes_without_a_word(mark, kind):
    result = mark(SPREAD.get(kind) or {"yacht.py": ALONE[kind]})
    assert (result.score, result.remarks, result.review) == (2, [], [])


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (RIGHT.replace("def score(dice", "def score(dice: List[int]"), "`List[int]`"),
        (f"class A:\n    x: Unknown = 1\n{RIGHT}", "line 1: the annotation `Unknown`"),
        (in_choice("def inner(x: List[int]): pass"), "the annotation `List[int]`"),
        (f"total = 0\nglobal total\n{RIGHT}", "line 2 was passed over"),
        (f"{RIGHT}from __future__ import annotations", "beginning of the file"),
        (f"!pip install numpy\n{RIGHT}", "`!pip install numpy` is not Python"),
    ],
)
def test_what_alone_stops_python_is_passed_over_with_a_remark(mark, source, words):
    result = mark({"yacht.py": source})
    assert (result.score, result.review) == (2, [])
    assert words in result.remarks[0]


def test_a_helper_that_python_would_refuse_for_its_encoding_counts_with_a_remark(mark):
    result = mark({"a.py": f"from t import *\n{MAIN}", "t.py": HELPER.encode("utf-16")})
    assert (result.score, result.review) == (2, [])
    assert "Python cannot read t.py" in result.remarks[0]


def test_a_students_module_does_not_answer_a_suites_import(call):
    driver = "import random\ndef run(module): return hasattr(random, 'seed'), module.random.MINE"
    program = Program(Program.of("a.py", "import random").pieces, {"random.py": "MINE = 1"})
    assert call(program, driver=(driver, "run")) == [(True, 1)]


def test_an_answer_is_judged_as_it_was_when_it_was_returned(call):
    source = "kept = []\ndef score():\n    kept.append(1)\n    return kept if kept[1:] else 0"
    assert call(Program.of("a.py", source), steps=4) == [0, [1] * 2, [1] * 3, [1] * 4]


def test_what_the_top_level_prints_is_kept(mark):
    result = mark({"yacht.py": f"print('one')\n{RIGHT}print('two')\n1 / 0"})
    assert (result.printed, result.top_level_failed) == ("one\ntwo\n", True)


def test_an_error_in_a_helper_names_its_file_and_line(mark):
    files = {"w/a.py": f"from t import *\n{MAIN}", "w/t.py": "def alike(dice):\n    return 1 / 0"}
    failure = mark(files).first_unmet.failure
    assert (failure.file, failure.line, failure.source) == ("w/t.py", 2, "return 1 / 0")


def test_an_edit_keeps_the_rest_of_the_program():
    program = Program(Program.of("a.py", "import t").pieces, {"t.py": "x = 1"}, data={"d": b""})
    edited = program.with_text("t.py", "x = 2").with_text("a.py", "import t, os")
    assert (edited.texts, edited.data) == ({"t.py": "x = 2", "a.py": "import t, os"}, {"d": b""})
    with pytest.raises(SyntaxError):
        program.with_text("a.py", "return 1")


@pytest.fixture
def call(judge):
    """What so many calls of score(), or of a driver, give."""

    def values(program, steps=1, driver=None):
        needs = () if driver else ("score",)
        with closing(LoadedProgram(YACHT, program, judge.runner)) as loaded:
            calls = Calls(needs, driver, (), steps, watched=0, stride=100)
            return loaded.call(calls, judge.runner.limits.budget(1)).values

    return values
