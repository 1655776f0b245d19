"""Telling the students of a download apart."""

from dataclasses import replace

import pytest
from classes import students_in
from hypothesis import given
from hypothesis import strategies as st

from dice_dojo.errors import DojoError
from dice_dojo.grading.uploads import Submitter, items_of
from dice_dojo.intake.tree import Entry
from dice_dojo.platforms.known import PLATFORMS
from samples import ANY_TRIPLE, RIGHT, YACHT, notebook, write, zipped

# The files of a download, and who sent them. Each one's answer is RIGHT.
DOWNLOADS = {
    "files": (
        {"s01.py": RIGHT, "s02.py": RIGHT, "README.md": ""},
        [Submitter("s01"), Submitter("s02")],
    ),
    "wrapped clones": (
        {"class/s01/yacht/yacht.py": RIGHT, "class/s02/yacht/yacht.py": RIGHT},
        [Submitter("s01"), Submitter("s02")],
    ),
    "one student": ({"s01/yacht.py": RIGHT}, [Submitter("s01")]),
    "canvas": (
        {
            "s01_LATE_11_901_my_yacht-1.py": RIGHT,
            "s02_12_902_work.zip": zipped({"yacht.py": RIGHT}),
            "anon_x9Z_903_yacht.py": RIGHT,
        },
        [
            Submitter("11", "s01", "canvas", True),
            Submitter("12", "s02", "canvas", False),
            Submitter("x9Z", "", "canvas", False),
        ],
    ),
    "dated names that only look like canvas": (
        {"s01_2026_12_yacht.py": RIGHT, "s02_2026_12_yacht.py": RIGHT},
        [Submitter("s01_2026_12_yacht"), Submitter("s02_2026_12_yacht")],
    ),
    "moodle": (
        {
            "S é01_21_assignsubmission_file/yacht.py": RIGHT,
            "S 02_22_assignsubmission_file_/yacht.py": RIGHT,
            "S 03_23_assignsubmission_file_yacht.py": RIGHT,
        },
        [Submitter(f"2{n}", name, "moodle") for n, name in enumerate(["S é01", "S 02", "S 03"], 1)],
    ),
    "blackboard": (
        {
            "Kata 1_s01_attempt_2026-03-01-09-00-00_yacht.py": ANY_TRIPLE,
            "Kata 1_s01_attempt_2026-03-02-08-00-00_yacht.py": RIGHT,
            "Kata 1_s01_attempt_2026-03-02-08-00-00.txt": "Name: S 01 (s01)\n",
        },
        [Submitter("s01", "S 01", "blackboard", None, "2026-03-02 08:00:00")],
    ),
    "blackboard user names with underscores": (
        {f"Kata_1_{user}_attempt_2026-03-01-09-00-00_a.py": RIGHT for user in ("a_s01", "b_s01")},
        [Submitter(u, "", "blackboard", None, "2026-03-01 09:00:00") for u in ("a_s01", "b_s01")],
    ),
    "blackboard, one student, and a later upload of something else": (
        {
            "Kata_1_a_s01_attempt_2026-03-01-09-00-00_a.py": RIGHT,
            "Kata_1_a_s01_attempt_2026-03-01-09-00-00.txt": "Name: S 01 (a_s01)\n",
            "Kata_1_a_s01_attempt_2026-03-01-09-05-00_game.py": "def main(): print(1)",
        },
        [Submitter("a_s01", "S 01", "blackboard", None, "2026-03-01 09:00:00")],
    ),
    "moodle, with a dot for a first name": (
        {". S01_21_assignsubmission_file/yacht.py": RIGHT},
        [Submitter("21", ". S01", "moodle")],
    ),
    "brightspace": (
        {
            "31-7 - S 01 - Sep 24, 2026 1159 AM/yacht.py": ANY_TRIPLE,
            "31-7 - S 01 - Sep 24, 2026 926 PM/yacht.py": RIGHT,
            "index.html": "<html>",
        },
        [Submitter("31", "S 01", "brightspace", None, "2026-09-24 21:26:00")],
    ),
    "nbgrader": (
        {
            "submitted/s01/yacht/yacht.ipynb": notebook(RIGHT),
            "submitted/s01/yacht/timestamp.txt": "2026-03-01 10:00:00.5 UTC",
            "submitted/s01/other/other.ipynb": notebook(ANY_TRIPLE),
            "nbgrader_config.py": "",
        },
        [Submitter("s01", "", "nbgrader", None, "2026-03-01 10:00:00.5")],
    ),
}


@pytest.mark.parametrize("packed", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize("kind", DOWNLOADS)
def test_a_download_is_recognised_without_a_flag(tmp_path, kind, packed):
    files, submitters = DOWNLOADS[kind]
    source = write(tmp_path, {"all.zip": zipped(files)} if packed else files)
    students = students_in(source / "all.zip" if packed else source)
    assert [
        replace(student.submitter, logins=(), zone="", timed=False) for student in students
    ] == submitters
    assert {student.answer.program.pieces[0].text for student in students} == {RIGHT}


def test_attempts_without_a_time_are_ambiguous(tmp_path, judge):
    write(tmp_path, {"s01_11_901_yacht.py": RIGHT, "s01_11_905_yacht-1.py": ANY_TRIPLE})
    [student] = students_in(tmp_path)
    result = judge.mark(student.answer)
    assert result.status == "ambiguous"
    assert "yacht.py" in result.review[0]
    assert "yacht-1.py" in result.review[0]


def test_an_empty_folder_is_a_missing_student(tmp_path):
    (write(tmp_path, {"s01/yacht.py": RIGHT}) / "s02").mkdir()
    statuses = [student.answer.status for student in students_in(tmp_path)]
    assert statuses == ["graded", "missing"]


def test_a_canvas_student_with_no_code_is_missing_and_not_left_out(tmp_path):
    write(tmp_path, {"s01_11_text.html": "<p>Soon</p>", "s02_12_902_yacht.pyc": b"\0"})
    students = students_in(tmp_path)
    assert [(s.submitter.id, s.answer.status) for s in students] == [
        ("11", "missing"),
        ("12", "missing"),
    ]


def test_an_answer_and_its_helper_in_a_lone_folder_are_one_student(tmp_path):
    write(tmp_path, {"s01/mine.py": f"import tools\n{RIGHT}", "s01/tools.py": "SIDES = 6"})
    assert [student.submitter.id for student in students_in(tmp_path)] == ["s01"]


def test_a_folder_with_only_the_download_in_it_is_not_one_student(tmp_path):
    write(tmp_path, {"submissions.zip": zipped(DOWNLOADS["canvas"][0])})
    with pytest.raises(DojoError, match="Give that file as the source"):
        students_in(tmp_path)


def test_a_download_without_students_is_refused(tmp_path):
    with pytest.raises(DojoError, match="holds no submissions"):
        students_in(tmp_path)


PARTS = ["_", " - ", "-", "LATE", "anon", "12", "٣", "s01", "_attempt_", "2026-13-01-25-00-00"]
PARTS += ["_assignsubmission_file", "Sep 31, 2026 926 PM", "Xyz 1, 0000 1299 AM", ".txt", "\n"]


@given(st.text() | st.lists(st.sampled_from(PARTS), max_size=9).map("".join))
def test_any_name_is_parsed_or_passed_over(name):
    for platform in PLATFORMS:
        for upload in platform.uploads(items_of([Entry((name,))]), YACHT, None):
            assert upload.submitter.id.partition("_")[0] in name
