import csv
import io

import pytest

from dice_dojo.errors import DojoError
from dice_dojo.feedback.results import Result, StageResult
from dice_dojo.grading.batch import Mark
from dice_dojo.grading.gradebook import read_gradebook
from dice_dojo.intake.answer import Answer
from dice_dojo.intake.names import Sender
from dice_dojo.kit.kit import Kit
from samples import ANY_TRIPLE, YACHT, prose, write

CANVAS = """\
Student,ID,SIS Login ID,Section,Farkle (7),Yacht (8),Current Score
,,,,,Manual Posting,
    Points Possible,,,,5.00,10.00,(read only)
"Sé, 01",11,s01,A,2.50,{},50.00
"S, 02",12,s02,A,,EX,
"S, 03",13,s03,A,,7.00,
"S, 04",14,s04,A,,1.00,
"""
MOODLE = """\
Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade)
Participant 11,Sé 01,Submitted,{},10.00,Yes,-
Participant 12,S 02,Submitted,,10.00,No,-
Participant 13,S 03,Submitted,7.00,10.00,Yes,-
Participant 14,S 04,No submission,1.00,10.00,Yes,-
"""


def mark(student, platform, score):
    status = "unreadable" if score is None else "graded"
    result = Result("yacht", status, 6, [StageResult("numbers", "passed", score or 0)])
    return Mark(Sender(student, platform=platform), Answer(status), result)


def saved(text, encoding="utf-8", separator=",", comma=False, blank="", line_end="\r\n"):
    rows = list(csv.reader(io.StringIO(text.replace("{}", ""))))
    rows = [[cell.replace(".", "," if comma else ".") for cell in row] for row in rows]
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator, lineterminator="\n").writerows(rows)
    return buffer.getvalue().replace("\n", line_end + blank).encode(encoding)


def opened(tmp_path, data, column=None):
    return read_gradebook(write(tmp_path, {"book.csv": data}) / "book.csv", YACHT, column)


FORMS = [
    {},
    {"encoding": "utf-8-sig"},
    {"encoding": "cp1252"},
    {"encoding": "utf-16", "separator": "\t"},
    {"separator": ";"},
    {"separator": ";", "comma": True, "encoding": "cp1252"},
    {"comma": True},
    {"line_end": "\n"},
]


@pytest.mark.parametrize("form", FORMS, ids=str)
@pytest.mark.parametrize("platform", ["canvas", "moodle"])
def test_only_the_graded_students_cell_changes_in_any_form_of_file(tmp_path, platform, form):
    text = CANVAS if platform == "canvas" else MOODLE
    book = opened(tmp_path, saved(text, **form))
    scores = {"11": 5, "12": 6, "13": None, "99": 6}
    filling = book.fill([mark(student, platform, score) for student, score in scores.items()])
    assert book.sheet.to_bytes() == saved(text.format("8.33"), **form)
    assert filling.left_alone == ["12 (excused or locked)", "13 (unreadable)"]
    assert filling.not_in_gradebook == ["99"]
    assert ["14" in label for label in filling.no_submission] == [True]


@pytest.mark.parametrize("blank", ["\r\n", ",,,,,,\r\n"])
@pytest.mark.parametrize("text", [CANVAS, MOODLE], ids=["canvas", "moodle"])
def test_blank_rows_change_nothing(tmp_path, text, blank):
    book = opened(tmp_path, blank.encode() + saved(text, blank=blank))
    book.fill([mark("11", book.platform, 5)])
    rows = [row for row in book.sheet.rows if any(row)]
    assert rows == list(csv.reader(io.StringIO(text.format("8.33"))))


def test_another_platforms_numbers_match_nobody(tmp_path):
    assert opened(tmp_path, saved(CANVAS)).fill([mark("11", "moodle", 6)]).filled == 0


def test_two_submissions_for_one_row_fill_nothing(tmp_path):
    filling = opened(tmp_path, saved(CANVAS)).fill([mark("s01", "", 6), mark("S01", "", 1)])
    assert (filling.filled, filling.not_in_gradebook) == (
        0,
        ["s01 (not unique)", "S01 (not unique)"],
    )


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (saved(CANVAS.replace("Yacht", "Week 2")), "Name it with --column"),
        (saved(CANVAS.replace("Farkle", "Yacht retake")), "Name it with --column"),
        (saved(CANVAS.replace("10.00", "0.00")), "cannot be scaled"),
        (b"name,mark\n", "neither a Canvas"),
        (b"PK\x03\x04", "Save it as CSV"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_gradebook_that_leaves_a_doubt_is_refused(tmp_path, data, words):
    with pytest.raises(DojoError, match=f"book.csv.*{words}"):
        opened(tmp_path, data)


def test_the_column_of_a_kata_with_a_longer_name_is_not_taken(tmp_path):
    write(tmp_path, {"book.csv": saved(CANVAS.replace("Farkle", "Farkle Strategy"))})
    with pytest.raises(DojoError, match="Name it with --column"):
        read_gradebook(tmp_path / "book.csv", Kit().kata("farkle"), None)


def test_the_command_fills_in_a_copy_and_leaves_no_stale_one(dojo, tmp_path):
    book = CANVAS.replace("Yacht", "Week 2")
    write(tmp_path, {"class/s01.py": ANY_TRIPLE, "book.csv": saved(book)})
    options = ("--out", "out", "--gradebook", "book.csv", "--column", "week 2")
    done = dojo("grade", "class", "--kata", "yacht", *options, cwd=tmp_path)
    assert "with no submission matched: S, 02 (12); S, 03 (13)" in prose(done.stdout)
    assert (tmp_path / "out/upload-to-canvas.csv").read_bytes() == saved(book.format("8.33"))
    assert (tmp_path / "book.csv").read_bytes() == saved(book)

    dojo("grade", "class", "--kata", "yacht", "--out", "out", cwd=tmp_path)
    assert [path.parent.name for path in tmp_path.rglob("upload-*")] == ["backups"]
