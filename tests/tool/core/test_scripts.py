"""A Python file runs as it would among the student's other files."""

from contextlib import closing

import pytest

from dice_dojo.core.calls import Calls
from dice_dojo.core.limits import Limits
from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.program import Program
from dice_dojo.core.reading import read_program
from dice_dojo.marking import open_marker
from samples import ANY_TRIPLE, BODY, HEAD, HELPER, NAMES, RIGHT, YACHT, in_choice, notebook

NUMPY_DRAW = "__import__('numpy').random.default_rng().random()"
MAIN = NAMES + HEAD + BODY
FROM_A_FILE = RIGHT.replace("{2, 3}", "BOTH") + "BOTH = set(map(int, open({!r}).read()))\n"
MEMBERS = YACHT.stub.partition("def score")[0]
FUNCTIONS = YACHT.solution().partition("CHOICE = 12")[2]
MEMBER_NAMES = [name for name in NAMES.replace(",", " ").split() if name.isupper()]
LABELS = "".join(f"{name} = {name.title()!r}\n" for name in MEMBER_NAMES)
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
    "a function for each member": MEMBERS
    + FUNCTIONS.replace("def score", "def raw")
    + "".join(f"def {name}(dice): return raw(dice, Category.{name})\n" for name in MEMBER_NAMES)
    + HEAD
    + "    return globals()[category.name](dice)",
    "`is` with a text from another line": RIGHT.replace('"house"', '"full house"').replace(
        "== FULL_HOUSE", 'is "full house"'
    ),
    "`is` with large numbers": "A, B = 1000, (1.5, 1000)\nC = 1.5\n"
    + in_choice("assert A is B[1] is 1000 and B[0] is C"),
    "equal constants of other types": "A = 0, 0.0\nB = False, -0.0\n"
    + in_choice("assert repr((A, B)) == '((0, 0.0), (False, -0.0))'"),
    "a table that takes longer than one call may": "import time\ntime.sleep(2.2)\n" + RIGHT,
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
        (RIGHT.replace("def score(dice", "def score(dice: List[int]"), "'List' is not defined"),
        (f"name: str = input()\n{RIGHT}", "line 1 was skipped: `name: str = input()` waits for"),
        (f"{RIGHT}import sys; sys.exit()", "ends the program"),
        (f"import os\nos._exit(0)\n{RIGHT}", "line 2 was skipped: `os._exit(0)` ended the"),
        (f"@unknown\ndef f():\n    pass\n{RIGHT}", "line 1 was skipped: `@unknown` raised"),
        (f"{RIGHT}score = score([1] * 5, 1)\n", "would replace the function score"),
        (RIGHT + "score = score([1] * 5, 1)\n" * 3, "would replace the function score"),
        (f"{RIGHT}for score in range(3): pass", "would replace the function score"),
        (NAMES + "1 / 0\n" * 40 + HELPER + HEAD + BODY, "line 4 was skipped"),
        (f"!pip install numpy\n{RIGHT}", "`!pip install numpy` is not Python"),
    ],
)
def test_what_alone_stops_python_is_passed_over_with_a_remark(mark, source, words):
    result = mark({"yacht.py": source})
    assert (result.score, result.review) == (2, [])
    assert words in result.remarks[0]


def test_a_helper_that_python_would_refuse_for_its_encoding_counts(mark):
    result = mark({"a.py": f"from t import *\n{MAIN}", "t.py": HELPER.encode("utf-16")})
    assert (result.score, result.review) == (2, [])


@pytest.mark.parametrize("endless", ["while True: pass", "sum(range(10**13))"])
@pytest.mark.parametrize("name", ["yacht.py", "yacht.ipynb"])
def test_a_statement_that_hangs_is_dropped(name, endless):
    source = f"{NAMES}{endless}\n{HELPER}{HEAD}{BODY}"
    program = read_program(name, notebook(source) if "ipynb" in name else source, ("score",))
    with open_marker(YACHT, (YACHT.stage("choice"),), Limits(seconds=0.2)) as marker:
        result = marker.mark_program(program, marker.stages)
    assert result.passed
    assert f"line 4 was skipped: `{endless}` did not finish" in result.remarks[0]


def test_a_dropped_statement_leaves_nothing_behind(mark):
    half_done = "BOTH = {2, 3}\nfor n in (4, 0):\n    BOTH.add(4 // n)\n"
    assert mark({"yacht.py": RIGHT.replace("{2, 3}", "BOTH") + half_done}).score == 2


def test_a_program_that_never_loads_gets_no_mark(mark):
    result = mark({"yacht.py": RIGHT + "import absent\n" * 40})
    assert (result.score, "could not be loaded" in result.review[0]) == (None, True)


def test_the_enum_wins_over_constants_and_both_are_told_if_that_costs_marks(mark):
    result = mark({"yacht.py": MEMBERS + RIGHT})
    assert (result.score, result.review) == (0, result.remarks)
    assert "would pass more stages with the constants" in result.review[0]


@pytest.mark.parametrize(
    "draw", ["random.random()", "random.Random().random()", "secrets.randbits(50)", NUMPY_DRAW]
)
def test_random_numbers_are_the_same_in_every_run(call, draw):
    program = Program.of("a.py", f"import random, secrets\ndef score(): return {draw}")
    first, second = call(program, steps=2), call(program, steps=2)
    assert first == second
    assert first[0] != first[1]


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
def call(marks_only):
    """What so many calls of score(), or of a driver, give."""

    def values(program, steps=1, driver=None):
        needs = () if driver else ("score",)
        with closing(LoadedProgram(YACHT, program, marks_only.runner)) as loaded:
            calls = Calls(needs, driver, (), steps, watched=0, stride=100)
            return loaded.call(calls, marks_only.runner.limits.budget(1)).values

    return values
