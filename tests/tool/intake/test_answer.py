"""Finding the answer among one student's files."""

import zipfile

import pytest
from classes import students_in

from dice_dojo.export.handout import handout_files
from dice_dojo.intake import sizes
from dice_dojo.kit.kit import Kit
from samples import (
    ANY_TRIPLE,
    HEAD,
    RIGHT,
    YACHT,
    notebook,
    write,
    zipped,
)

ACCENTED = "# Dés à six faces\n" + RIGHT


@pytest.fixture
def answer(tmp_path):
    def find(files):
        write(tmp_path, {"s02/yacht.py": RIGHT} | {f"s01/{n}": c for n, c in files.items()})
        return students_in(tmp_path)[0].answer

    return find


def text_of(found):
    return "".join(piece.text for piece in found.program.pieces)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_any_usual_encoding_and_line_end_reads_the_same(answer, encoding, line_end):
    data = ACCENTED.replace("\n", line_end).encode(encoding)
    assert text_of(answer({"yacht.py": data})) == ACCENTED


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_a_legacy_encoding_keeps_the_code(answer, line_end):
    """A few accents do not tell one Windows code page from another, so the comment may differ."""
    data = ACCENTED.replace("\n", line_end).encode("cp1252")
    comment, _, code = text_of(answer({"yacht.py": data})).partition("\n")
    assert (comment[:3], code) == ("# D", RIGHT)


FOUND = {
    "renamed": {"My final (2).py": RIGHT},
    "changed extension": {"yacht.py.txt": RIGHT},
    "no extension": {"yacht": RIGHT},
    "script called a notebook": {"yacht.ipynb": RIGHT},
    "notebook called a script": {"yacht.py": notebook(RIGHT)},
    "wrapper folders": {"Desktop/homework/yacht.py": RIGHT},
    "own zip": {"work.zip": zipped({"work/yacht.py": RIGHT, "__MACOSX/._yacht.py": "\0"})},
    "zip in a zip": {"a.zip": zipped({"b.zip": zipped({"yacht.py": RIGHT})})},
    "beside the stub": {"yacht.py": YACHT.stub, "mine.py": RIGHT},
    "two copies": {"yacht.py": RIGHT, "copy/yacht.py": RIGHT},
    "with tests": {"yacht.py": RIGHT, "test_yacht.py": "import yacht\ndef test_a(): assert 1"},
    "with another kata": {"mine.py": RIGHT, "farkle.py": Kit().kata("farkle").reference},
    "beside another kata's function": {"week.py": RIGHT, "b.py": "def rank(hand): return 0"},
    "a first program called test": {"test.py": RIGHT},
    "pasted text": {"onlinetext.txt": RIGHT},
    "beside a broken scratch file": {"mine.py": RIGHT, "scratch.py": "for"},
    "litter": {
        "yacht.py": RIGHT,
        "yacht.py~": ANY_TRIPLE,
        ".ipynb_checkpoints/yacht-checkpoint.ipynb": notebook(ANY_TRIPLE),
        "venv/lib/yacht.py": ANY_TRIPLE,
        ".git/HEAD": "ref",
    },
    "in the whole hand-out": handout_files(Kit().katas()) | {"yacht/yacht.py": RIGHT},
    "a virtual environment": {"a.py": RIGHT, "env/pyvenv.cfg": "", "env/bin/b.py": ANY_TRIPLE},
    "clone of the kit": {
        "katas/yacht/yacht.py": RIGHT,
        "katas/yacht/kata.toml": "",
        "solutions/yacht/yacht.py": YACHT.reference,
    },
}


@pytest.mark.parametrize("kind", FOUND)
def test_the_answer_is_found_by_its_content(answer, kind):
    assert text_of(answer(FOUND[kind])) == RIGHT


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)} if depth else {"yacht.py": RIGHT})


REFUSED = {
    "one of two broken": ({"a.py": RIGHT, "b.py": RIGHT + "("}, "ambiguous", "a.py, b.py"),
    "no code": ({"photo.png": b"\x89PNG"}, "missing", "photo.png"),
    "only our files": (handout_files([YACHT]) | {"yacht/yacht.py": ""}, "missing", "No answer"),
    "only a virtual environment": ({"venv/lib/a.py": RIGHT}, "missing", "virtual environment"),
    "only tests": ({"test_a.py": RIGHT + "def test_a(): pass"}, "missing", "holds tests"),
    "too many answers": ({f"{n}.py": f"{RIGHT}#{n}" for n in range(6)}, "ambiguous", "0.py, 1.py"),
    "empty file": ({"yacht.py": ""}, "missing", "yacht.py"),
    "other kata": ({"a.py": Kit().kata("farkle").reference}, "missing", "an answer to farkle"),
    "syntax": ({"a.py": RIGHT.replace(HEAD, HEAD.replace(":", ""))}, "unreadable", "a.py, line 6"),
    "= for ==": ({"a.py": RIGHT.replace("== CHOICE", "= CHOICE")}, "unreadable", "write =="),
    "no indent": ({"a.py": RIGHT + "return 0"}, "unreadable", "Indent it by four more spaces"),
    "broken beside the stub": (
        {"yacht.py": YACHT.stub, "a.py": RIGHT + "("},
        "unreadable",
        "a.py, line 18",
    ),
    "cut notebook": ({"a.ipynb": notebook(RIGHT)[:99]}, "unreadable", "cut short"),
    "cut zip": ({"a.zip": zipped({"yacht.py": RIGHT})[:99]}, "unreadable", "not a whole zip"),
    "other archive": ({"a.7z": b"7z"}, "unreadable", "not a zip"),
    "long code": (
        {"a.py": RIGHT + "#" * sizes.CODE},
        "unreadable",
        "just over 1 MB, and the limit",
    ),
    "deep zips": ({"a.zip": nested(sizes.NESTING)}, "unreadable", "inside 3 others"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_what_cannot_be_graded_says_why(answer, kind):
    files, status, words = REFUSED[kind]
    found = answer(files)
    assert (found.status, found.program) == (status, None)
    assert words in found.reason


def test_a_function_with_this_katas_arguments_is_not_taken_for_anothers(tmp_path):
    write(tmp_path, {"s01.py": "ONES, FIVES = 100, 50\ndef score(roll): return ONES"})
    assert students_in(tmp_path, Kit().kata("farkle"))[0].answer.status == "graded"


def test_a_notebook_with_20_mb_of_plots_is_ordinary(answer):
    plots = f'"outputs": [{{"data": {{"image/png": "{"A" * 20 * 2**20}"}}}}], "source"'
    assert text_of(answer({"a.ipynb": notebook(RIGHT).replace('"source"', plots)})) == RIGHT


def test_a_zip_that_unpacks_too_large_is_refused_by_its_stated_size(answer):
    found = answer({"a.zip": zipped({"yacht.py": bytes(sizes.FILE + 1)})})
    assert (found.status, "the limit is 64 MB" in found.reason) == ("unreadable", True)


def test_a_zip_of_too_many_files_is_refused(answer):
    found = answer({"a.zip": zipped({str(n): "" for n in range(sizes.STUDENT_FILES + 1)})})
    assert (found.status, "20,000 files" in found.reason) == ("unreadable", True)


def test_an_entry_that_climbs_out_of_its_zip_lands_nowhere(answer, tmp_path):
    found = answer({"a.zip": zipped({"../../s03/yacht.py": RIGHT})})
    assert found.file == "a.zip/s03/yacht.py"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["s01", "s02"]


def test_a_link_in_a_zip_is_not_followed(answer):
    link = zipfile.ZipInfo("yacht.py")
    link.external_attr = 0o120777 << 16
    assert "is a link" in answer({"a.zip": zipped({link: "../s02/yacht.py"})}).reason


def test_a_link_to_a_neighbours_answer_is_not_followed(answer, tmp_path):
    (tmp_path / "s01").mkdir()
    (tmp_path / "s01/yacht.py").symlink_to("../s02/yacht.py")
    assert "is a link" in answer({}).reason
