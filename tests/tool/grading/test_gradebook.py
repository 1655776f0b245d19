"""Reading a gradebook, and filling in a copy."""

import csv
import io
from dataclasses import replace

import pytest
from classes import CANVAS, MOODLE, TASK, mark, opened, saved

from dice_dojo.errors import DojoError
from dice_dojo.grading.gradebook_filling import GradebookFiller
from dice_dojo.grading.sheet import number
from dice_dojo.kit.kit import Kit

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


def fill(book, *marks, written=None, overwrite=False):
    filler = GradebookFiller(book, TASK, {} if written is None else written, overwrite)
    return filler.fill(list(marks), book.match([each.submitter for each in marks]))


def cells(book):
    return {line.id: line.row[book.column] for line in book.lines}


@pytest.mark.parametrize("form", FORMS, ids=str)
@pytest.mark.parametrize("platform", ["canvas", "moodle"])
def test_only_the_graded_students_cell_changes_in_any_form_of_file(tmp_path, platform, form):
    text = CANVAS if platform == "canvas" else MOODLE
    book = opened(tmp_path, saved(text, **form))
    scores = {"11": 5, "12": 6, "13": None, "99": 6}
    filling = fill(book, *(mark(student, platform, score) for student, score in scores.items()))
    assert book.sheet.to_bytes() == saved(text.format("8.33"), **form)
    assert [line[:14] for line in filling.left_alone] == ["12: excused or", "13: unreadable"]
    assert filling.unmatched == ["99"]
    assert ["14" in label for label in filling.no_submission] == [True]


@pytest.mark.parametrize(
    "data",
    [
        b"\xfe\xff" + saved(CANVAS, "utf-16-be"),
        saved(CANVAS.replace("Sé", "Łódź Żółć"), "cp1250"),
        b"sep=;\r\n" + saved(CANVAS, separator=";"),
        saved(CANVAS).replace(b"s04", b'"s04"').rstrip(),
    ],
    ids=["big-endian", "cp1250", "sep line", "own quoting"],
)
def test_a_gradebook_goes_back_in_the_bytes_that_it_came_in(tmp_path, data):
    assert opened(tmp_path, data).sheet.to_bytes() == data


@pytest.mark.parametrize("blank", ["\r\n", ",,,,,,\r\n"])
@pytest.mark.parametrize("text", [CANVAS, MOODLE], ids=["canvas", "moodle"])
def test_blank_rows_change_nothing(tmp_path, text, blank):
    book = opened(tmp_path, blank.encode() + saved(text, blank=blank))
    fill(book, mark("11", book.platform, 5))
    assert book.sheet.to_bytes() == blank.encode() + saved(text.format("8.33"), blank=blank)


@pytest.mark.parametrize("text", [CANVAS, MOODLE], ids=["canvas", "moodle"])
def test_moved_columns_and_points_with_an_exponent_are_read(tmp_path, text):
    backwards = io.StringIO()
    rows = csv.reader(io.StringIO(text.replace("10.00", "1.00E+01")))
    csv.writer(backwards, lineterminator="\n").writerows(row[::-1] for row in rows)
    book = opened(tmp_path, saved(backwards.getvalue()))
    fill(book, mark("11", book.platform, 5))
    assert cells(book)["11"] == "8.33"


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[("10", 10), ("10,50", 10.5), ("1,000.00", 1000), ("1.000,5", 1000.5), ("-.5", -0.5)],
        *[
            ("1,00E+01", 10),
            ("0.125", 0.125),
            ("\uff15\uff0e\uff15", 5.5),
            ("1,000", None),
            ("nan", None),
            ("1.2.3", None),
        ],
    ],
)
def test_a_number_is_read_unless_it_could_be_two(cell, value):
    assert number(cell) == value


def test_a_mark_typed_by_hand_is_replaced_only_when_told(tmp_path):
    book = opened(tmp_path, saved(CANVAS))
    assert fill(book, mark("13", "canvas", 6)).kept == ["13: 7.00, not 10.00 (a score of 4.2)"]
    assert cells(book)["13"] == "7.00"
    assert fill(book, mark("13", "canvas", 6), overwrite=True).replaced == ["13: 7.00 -> 10.00"]
    assert cells(book)["13"] == "10.00"


def test_a_mark_of_an_earlier_run_is_replaced_but_not_a_persons_that_happened_to_agree(tmp_path):
    written = {}
    first = [mark("11", "canvas", 3), mark("13", "canvas", 4.2)]
    assert fill(opened(tmp_path, saved(CANVAS)), *first, written=written).filled == 2
    book = opened(tmp_path, saved(CANVAS.format("5")))
    filling = fill(book, mark("11", "canvas", 6), mark("13", "canvas", 6), written=written)
    assert (cells(book)["11"], filling.kept) == ("10.00", ["13: 7.00, not 10.00 (a score of 4.2)"])
    gone = fill(opened(tmp_path, saved(CANVAS.format("5"))), written=written)
    assert gone.left_alone == ["Sé, 01 (11): no mark now, but an earlier run's 5 stays"]


def test_moodle_takes_no_mark_above_the_maximum(tmp_path):
    book = opened(tmp_path, saved(MOODLE))
    assert fill(book, mark("11", "moodle", 7)).capped == ["11: 7 of 6"]
    assert cells(book)["11"] == "10.00"


def test_another_platforms_numbers_match_nobody(tmp_path):
    assert fill(opened(tmp_path, saved(CANVAS)), mark("11", "moodle", 6)).filled == 0


def test_two_submissions_for_one_row_fill_nothing(tmp_path):
    filling = fill(opened(tmp_path, saved(CANVAS)), mark("s01", "", 6), mark("S01", "", 1))
    assert (filling.filled, filling.unmatched) == (0, ["s01", "S01"])


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (saved(CANVAS.replace("Yacht", "Week 2")), "Name it with --column"),
        (saved(CANVAS.replace("Farkle", "Yacht retake")), "Name it with --column"),
        (saved(CANVAS.replace("10.00", "0.00")), "cannot be scaled"),
        (b"name,mark\n", "neither a Canvas"),
        (b"PK\x03\x04", "Save it as CSV"),
        (saved(CANVAS, "utf-16")[:-1], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_gradebook_that_leaves_a_doubt_is_refused(tmp_path, data, words):
    with pytest.raises(DojoError, match=f"book.csv.*{words}"):
        opened(tmp_path, data)


def test_the_column_of_a_kata_with_a_longer_name_is_not_taken(tmp_path):
    data = saved(CANVAS.replace("Farkle", "Farkle Strategy"))
    with pytest.raises(DojoError, match="Name it with --column"):
        opened(tmp_path, data, kata=Kit().kata("farkle"))


def test_a_student_whom_a_run_excused_can_get_a_mark_again(tmp_path):
    written = {}
    excused = replace(mark("11", "canvas", None), excused=True)
    book = opened(tmp_path, saved(CANVAS))
    fill(book, excused, written=written)
    book = opened(tmp_path, book.sheet.to_bytes())
    assert cells(book)["11"] == "EX"
    fill(book, mark("11", "canvas", 3), mark("12", "canvas", 3), written=written)
    assert (cells(book)["11"], cells(book)["12"]) == ("5.00", "EX")


def test_the_canvas_upload_has_no_other_assignment(tmp_path):
    book = opened(tmp_path, saved(CANVAS, separator=";"))
    fill(book, mark("11", "canvas", 3))
    assert book.to_upload().decode().splitlines()[:4] == [
        "Student;ID;SIS Login ID;Section;Yacht (8)",
        ";;;;Manual Posting",
        "Points Possible;;;;10.00",
        "Sé, 01;11;s01;A;5.00",
    ]


def regraded(tmp_path, *runs):
    """Each run is the cell in its export, and its score. Gives the cell that the last leaves."""
    written = {}
    for cell, score in runs:
        book = opened(tmp_path, saved(CANVAS.format(cell)))
        fill(book, mark("11", "canvas", score), written=written)
    return cells(book)["11"]


def test_an_earlier_mark_of_ours_that_comes_back_was_typed_by_someone(tmp_path):
    assert regraded(tmp_path, ("", 6), ("", 4), ("10", 4)) == "10"
    assert regraded(tmp_path, ("", 6), ("10", 4), ("6.67", 4), ("10", 4)) == "10"


def test_one_export_serves_for_many_runs(tmp_path):
    assert regraded(tmp_path, ("", 6), ("10", 4), ("10", 3)) == "5.00"
