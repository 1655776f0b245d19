"""Which file is marked when several could be, and what the instructor is told."""

import pickle

import pytest

from dice_dojo.intake import candidates
from dice_dojo.intake.answer import find_answer
from dice_dojo.intake.tree import walk
from samples import ANY_TRIPLE, HEAD, RIGHT, YACHT, notebook, write

STUB = YACHT.stub
TESTS = f"import yacht\n{RIGHT}\ndef test_same():\n    assert yacht.score\n"
ALIAS = ANY_TRIPLE.replace("def score", "def points") + "score = points\n"
LAMBDA = ANY_TRIPLE.replace("def score", "def points") + "score = lambda d, c: points(d, c)\n"
POINTS = RIGHT.replace("def score", "def points")
MADE = POINTS + "def make(): return points\nscore = make()\n"
FROM_A_TABLE = RIGHT.replace("{2, 3}", "set(BOTH)") + "BOTH = [2, 2]\n"
# The files; the one that is marked; its score; a file that Needs a look must name, if it is used.
CASES = {
    "the stub and tests": ({"yacht.py": STUB, "test_yacht.py": TESTS}, "yacht.py", 0, "yacht.py"),
    "tests named like a copy": ({"yacht.py": STUB, "yacht-test.py": TESTS}, "yacht.py", 0, "stub"),
    "an answer and tests": ({"yacht.py": ANY_TRIPLE, "tests/a.py": TESTS}, "yacht.py", 1, ""),
    "the stub and a program": ({"yacht.py": STUB, "demo.py": RIGHT}, "demo.py", 2, "yacht.py"),
    "the stub and a namesake": ({"yacht.py": STUB, "b/yacht.py": RIGHT}, "b/yacht.py", 2, "own"),
    "an empty file and a program": ({"yacht.py": "", "demo.py": RIGHT}, "demo.py", 2, "yacht.py"),
    "the stub and notes": ({"yacht.py": STUB, "notes.md": RIGHT}, "yacht.py", 0, "notes.md"),
    "the stub and a notebook": (
        {"yacht.py": STUB, "yacht.ipynb": notebook(RIGHT)},
        "yacht.ipynb",
        2,
        "",
    ),
    "the stub and a new download": (
        {"yacht.py": STUB, "Yacht (1).py": RIGHT},
        "Yacht (1).py",
        2,
        "",
    ),
    "an alias and notes": ({"yacht.py": ALIAS, "notes.md": RIGHT}, "yacht.py", 1, ""),
    "an alias and a better file": ({"yacht.py": ALIAS, "b.py": RIGHT}, "yacht.py", 1, "b.py"),
    "a lambda and a better file": ({"yacht.py": LAMBDA, "b.py": RIGHT}, "yacht.py", 1, "b.py"),
    "a made function": ({"yacht.py": ANY_TRIPLE, "b.py": MADE}, "yacht.py", 1, "b.py"),
    "a made function and other work": ({"a.py": "def f(): return 1", "b.py": MADE}, "b.py", 2, ""),
    "an import under the name": (
        {"yacht.py": ANY_TRIPLE, "b.py": "from t import points as score", "t.py": POINTS},
        "yacht.py",
        1,
        "b.py",
    ),
    "a game's variable": (
        {"yacht.py": RIGHT, "b.py": "n = 1\nscore = n", "c.py": "score = max(1, 2)"},
        "yacht.py",
        2,
        "",
    ),
    "a file that a notebook writes anew": (
        {
            "yacht.py": ANY_TRIPLE,
            "yacht.ipynb": notebook(f"%%writefile yacht.py\n{RIGHT}", "from yacht import *"),
        },
        "yacht.py",
        1,
        "yacht.ipynb",
    ),
    "an import above the stub": (
        {"yacht.py": f"from b import *\n{STUB}", "b.py": RIGHT},
        "yacht.py",
        0,
        "b.py",
    ),
    "a better namesake of its module": (
        {"yacht.py": "from b import *", "b.py": ANY_TRIPLE, "new/b.py": RIGHT},
        "yacht.py",
        1,
        "new/b.py",
    ),
    "an import and a change": (
        {"yacht.py": FROM_A_TABLE, "b.py": "from yacht import *\nBOTH[1] = 3"},
        "yacht.py",
        1,
        "b.py",
    ),
    "a text with the kata's name": ({"yacht.py": ALIAS, "yacht.txt": RIGHT}, "yacht.py", 1, ".txt"),
    "a second download of a helper": (
        {"yacht.py": FROM_A_TABLE + "from t import *", "t.py": "", "t (1).py": "BOTH = [2, 3]"},
        "yacht.py",
        1,
        "t (1).py",
    ),
    "a worse file": ({"yacht.py": RIGHT, "old.py": ANY_TRIPLE}, "yacht.py", 2, "old.py"),
    "a file as good": ({"yacht.py": RIGHT, "old.py": RIGHT + "#"}, "yacht.py", 2, ""),
    "two unnamed, as good": ({"a.py": RIGHT, "b.py": RIGHT + "#"}, "a.py", 2, ""),
    "an import": ({"yacht.py": "from b import score", "b.py": ANY_TRIPLE}, "yacht.py", 1, ""),
    "an import and a third": (
        {"yacht.py": "from b import *", "b.py": ANY_TRIPLE, "c.py": RIGHT},
        "yacht.py",
        1,
        "c.py",
    ),
    "misnamed, and a program": (
        {"yacht.py": RIGHT.replace("def score", "def Score"), "b.py": RIGHT},
        "yacht.py",
        0,
        "b.py",
    ),
    "extensions apart": (
        {"yacht.py": RIGHT, "extensions.py": "def play_game(rolls): return 0"},
        "yacht.py",
        2,
        "",
    ),
    "two katas in one file": (
        {"a.py": RIGHT + "def rank(hand): return 0\ndef compare(a, b): return 0"},
        "a.py",
        2,
        "",
    ),
    "a default argument": ({"a.py": RIGHT.replace("category):", "category=0):")}, "a.py", 2, ""),
    "an alias, and another kata": ({"a.py": ALIAS + "def rank(hand): return 0"}, "a.py", 1, ""),
    "a cut notebook and a program": (
        {"yacht.ipynb": notebook(RIGHT)[:99], "b.py": RIGHT},
        "b.py",
        2,
        "yacht.ipynb",
    ),
}


@pytest.mark.parametrize("kind", CASES)
def test_the_file_that_is_marked(mark, kind):
    files, file, score, named = CASES[kind]
    result = mark(files)
    assert (result.file, result.score, bool(result.review)) == (file, score, bool(named))
    assert named in " ".join(result.review)


@pytest.mark.parametrize("names", [("a.py", "b.py"), ("yacht.py", "yacht-1.py")])
def test_equal_files_with_different_marks_are_ambiguous(mark, names):
    result = mark(dict(zip(names, [RIGHT, ANY_TRIPLE], strict=True)))
    assert (result.status, result.score) == ("ambiguous", None)
    assert f"{names[0]} earns 2 and {names[1]} 1" in result.review[0]


def test_a_chosen_file_has_no_rivals_and_keeps_its_folder(tmp_path):
    entries = list(walk(write(tmp_path, {"yacht.py": RIGHT, "b.py": ANY_TRIPLE})))
    answer = find_answer(entries, YACHT, chosen="b.py")
    assert (answer.file, answer.rivals, list(answer.program.data)) == ("b.py", (), ["yacht.py"])
    absent = find_answer(entries, YACHT, chosen="c.py")
    assert (absent.status, "b.py, yacht.py" in absent.reason) == ("missing", True)


def test_the_digest_follows_every_file_and_survives_pickling(tmp_path):
    def answer(files):
        return find_answer(list(walk(write(tmp_path, files))), YACHT)

    first = answer({"yacht.py": RIGHT, "b.py": ANY_TRIPLE, "points.json": "50"})
    assert pickle.loads(pickle.dumps(first)).digest == answer({}).digest == first.digest
    changed = [answer({"points.json": "40"}), answer({"b.py": HEAD + "    return 1"})]
    assert len({each.digest for each in [first, *changed]}) == 3
    assert (first.light().program.data, first.light().rivals) == ({}, ())


@pytest.mark.parametrize("content", ["import part_1\n", RIGHT], ids=["helpers", "answers"])
def test_each_of_many_files_is_decoded_only_a_few_times(tmp_path, monkeypatch, content):
    files = {f"part_{n}.py": f"{content}# {n}" for n in range(60)} | {"yacht.py": RIGHT}
    reads = []
    monkeypatch.setattr(candidates, "decode", lambda data: reads.append(data) or data.decode())
    assert find_answer(list(walk(write(tmp_path, files))), YACHT).file == "yacht.py"
    assert len(reads) <= 2 * len(files)
