"""From the judge's marks to the final ones, over several runs."""

import json
from itertools import count

import pytest
from classes import rows_in

from dice_dojo import files
from dice_dojo.errors import DojoError
from dice_dojo.grading.marks import CourseShare
from dice_dojo.grading.output_folder import check_place
from samples import write, zipped

pytestmark = pytest.mark.slow

DUE = "2026-09-24 23:59 Europe/Berlin"


def blackboard(student, day):
    return f"Sums_{student}_attempt_2026-09-{day}-10-00-00_sums.py"


def test_each_kind_of_adjustment_gives_one_mark_in_every_output(term):
    term.hand_in({f"s0{n}.py": term.half for n in range(1, 6)} | {"s06.py": "def digit_sum("})
    term.hand_in({"s07/a.py": term.right, "s07/b.py": term.half, "s08/notes.md": ""})
    assert [who for who, mark in term.grade().items() if mark.review] == ["s06", "s07", "s08"]
    assert rows_in(term.out / "grades.csv", "student")["s07"]["file"] == "", "None was marked."
    assert "adjustments" not in (term.out / "feedback/s07.html").read_text("utf-8")
    assert "write the file that counts under `file`" in term.said
    assert list(rows_in(term.out / "adjustments.csv", "student")) == [f"s0{n}" for n in range(1, 9)]
    term.adjust(
        "student,stage,score,extra,file,excused,group,comment\n"
        "s01,digital_root,0.5,,,,,<b>Nearly</b>\n"
        "s02,,,0.25,,,A,For the tests\n"
        "s02,,,,,,,Only for you\n"
        "s03,,,-2,,,,\n"
        "s04,,,,,yes,,\n"
        "s06,,1.5,,,,,\n"
        "s07,,,,A.PY,,,\n"
        "s08,,,,,,a,\n"
    )
    marks = term.grade()
    final = [1.5, 1.25, 0, None, 1, 1.5, 2, 1.25]
    records = json.loads((term.out / "results.json").read_bytes())
    assert [record["score"] for record in records] == final
    assert [record["judged"] for record in records] == [1, 1, 1, 1, 1, None, 2, 1]
    rows = rows_in(term.out / "grades.csv", "student")
    assert [float(row["score"]) if row["score"] else None for row in rows.values()] == final
    assert (rows["s01"]["stage_digital_root"], rows["s07"]["file"]) == ("0.5", "a.py")
    assert [who for who, mark in marks.items() if mark.review] == []
    pages = {who: (term.out / f"feedback/{who}.html").read_text("utf-8") for who in marks}
    assert "1.5 of 2" in pages["s01"]
    assert "Digital root marked by hand, 0.5 of 1" in pages["s01"]
    assert "&lt;b&gt;Nearly" in pages["s01"]
    assert "Excused" in pages["s04"]
    assert "For the tests" in pages["s08"]
    assert "Only for you" not in pages["s08"]
    assert "s04: 1 of 2 -> excused" in term.said
    assert "6 graded" in term.said
    assert "6 of 8 graded" in (term.out / "report.html").read_text("utf-8")


def test_an_adjustment_is_listed_from_when_the_work_changes_until_its_row_is_edited(term):
    term.hand_in({"s01.py": "def digit_sum(", "s02/a.py": term.half, "s02/b.py": term.right})
    term.grade()
    term.adjust("student,score,file,comment\ns01,1,,\ns02,,a.py,\n")
    term.hand_in({"s01.py": "def digit_sum(n"})
    (term.folder / "class/s02/a.py").unlink()
    for _ in range(2):
        marks = term.grade()
        assert [(m.score, m.review[0][:20]) for m in marks.values()] == [
            (1, "The work has changed"),
            (2, "The work has changed"),
        ]
    term.adjust("student,score,comment\ns01,1,Still so\n")
    assert [mark.review for mark in term.grade().values()] == [(), ()]


def test_a_score_is_listed_when_the_points_change_under_it(term):
    term.hand_in({f"s0{n}.py": term.half for n in (1, 2, 3)})
    term.adjust("student,stage,score\ns01,,2\ns02,digit_sum,1\ns03,digital_root,1\n")
    term.grade()
    marks = term.grade(points=["digital_root=5"])
    assert [who for who, mark in marks.items() if mark.review] == ["s01", "s03"]
    assert "s01, 2 of 6: The points have changed" in term.said


def test_what_was_typed_in_vain_is_named(term):
    term.hand_in({"s01.py": "def digit_sum(", "s02/notes.md": ""})
    term.adjust("student,extra,group,remember\ns01,1,,\ns02,,TeamA,\n")
    write(term.out, {"adjustments.xlsx": ""})
    term.grade()
    assert "s01, unreadable: There is no mark to adjust" in term.said
    assert "Nobody in group TeamA handed in" in term.said
    assert "not read: remember. adjustments.xlsx is not read" in term.said


def test_a_group_with_two_different_submissions_shares_nothing_until_one_is_chosen(term):
    term.hand_in({"s01.py": term.half, "s02.py": term.right, "s03/notes.md": ""})
    term.adjust("student,group\ns02,s01\ns03,s01\n")
    marks = term.grade()
    assert [mark.score for mark in marks.values()] == [1, 2, None]
    assert all("handed in different work" in mark.review[0] for mark in marks.values())
    term.adjust("student,group,file\ns02,s01,s02.py\ns03,s01,\n")
    assert term.scores() == {"s01": 2, "s02": 2, "s03": 2}


def test_the_folder_remembers_its_policy_and_an_extension_lifts_the_penalty(term):
    term.hand_in({blackboard(f"s{day}", day): term.right for day in (24, 25, 27)})
    scores = term.scores(due=DUE, late_penalty="10%", points=["digital_root=4"])
    assert scores == {"s24": 5, "s25": 4.5, "s27": 3.5}
    term.adjust("student,due,extra\ns25,2026-09-25,\ns27,,1\n")
    marks = term.grade()
    assert [(m.score, m.submitter.late) for m in marks.values()] == [
        (5, False),
        (5, False),
        (4.5, True),
    ]
    assert [(step.label, step.total) for step in marks["s27"].steps] == [
        ("3 days late, 30% off", 3.5),
        ("1 added by your instructor", 4.5),
    ]
    assert f"Policy: due {DUE}; 10% of the mark off for each day begun; points" in term.said
    assert term.scores(due="none")["s27"] == 6


def test_a_chosen_earlier_attempt_is_marked_with_its_own_time(term):
    term.hand_in({blackboard("s01", 24): term.half, blackboard("s01", 30): term.right})
    assert term.scores(due=DUE, late_penalty="25") == {"s01": 0}
    assert "To mark an earlier one" in term.said
    term.adjust(f"student,file\ns01,{blackboard('s01', 24)}\n")
    assert term.scores() == {"s01": 1}


def test_a_file_chosen_inside_a_zip_keeps_its_helper(term):
    work = {"a.py": "from rules import *\n", "rules.py": term.right, "b.py": term.half}
    term.hand_in({"s01/work.zip": zipped(work), "s02.py": term.half})
    term.adjust("student,file\ns01,work.zip/a.py\n")
    mark = term.grade()["s01"]
    assert (mark.score, mark.file, mark.review) == (2, "work.zip/a.py", ())


class Course:
    points = {"digit_sum": 2, "digital_root": 2}  # noqa: RUF012
    parts = {}  # noqa: RUF012
    other_points = 1

    def enter(self, marks):
        return {"s01": CourseShare({"digital_root": 1.5}, points=1, late_penalty=0.5)}

    def enter_final(self, marks):
        self.final = [mark.score for mark in marks]


def test_a_courses_hand_marks_and_penalty_reach_the_gradebook_too(term):
    term.hand_in({"s01.py": term.half})
    term.adjust("student,extra\ns01,0.5\n")
    book = "Student,ID,SIS Login ID,Sums (1)\nPoints Possible,,,10\nS 01,11,s01,\n"
    course = Course()
    [mark] = term.grade(book, course).values()
    assert (mark.result.score, mark.standing, course.final) == (2, "4.5 of 5", [4.5])
    assert rows_in(term.out / "upload-to-canvas.csv", "ID")["11"]["Sums (1)"] == "9.00"
    with pytest.raises(DojoError, match="--points digit_sum=2"):
        term.grade(course=course, points=["digit_sum=3"])


@pytest.mark.parametrize("row", ["s09,1,", "s01,3,", "s01,,other.py"])
def test_a_bad_row_stops_the_run_before_anything_is_written(term, row):
    term.hand_in({"s01.py": term.half, "s02.py": term.right})
    term.adjust(f"student,score,file\n{row}\n")
    before = term.snapshot()
    with pytest.raises(DojoError, match=r"adjustments\.csv, row 2"):
        term.grade(due=DUE)
    assert term.snapshot() == before


def test_another_katas_adjustments_are_never_applied(term):
    term.hand_in({"s01.py": term.half})
    term.adjust("student,score\ns01,2\n")
    files.write_state(term.out / ".dojo/policy.json", {"kata": "yacht", "policy": {}})
    with pytest.raises(DojoError, match="holds your adjustments for yacht"):
        term.grade()


def test_another_katas_pages_go_to_the_backups(term):
    term.hand_in({"s01.py": term.half})
    write(term.out, {"feedback/s02.html": "Yacht: 6 of 6"})
    files.write_state(term.out / ".dojo/written.json", {"kata": "yacht", "files": {}})
    term.grade()
    assert [path.name for path in (term.out / "feedback").iterdir()] == ["s01.html"]
    [backup] = (term.out / "backups").iterdir()
    assert backup.read_text(encoding="utf-8") == "Yacht: 6 of 6"


def test_a_run_that_stops_at_any_write_loses_no_adjustment(term, monkeypatch):
    """Every write replaces a whole file, so between two of them is where a kill can fall."""
    term.hand_in({"s01_11_901_sums.py": term.half})
    book = "Student,ID,Sums (1)\nPoints Possible,,10\nS 01,11,\n"
    term.grade(book)
    typed = b"student;score\r\n11;1,5\r\n"
    term.adjust(typed)
    term.hand_in({"s01_11_901_sums.py": term.right, "s02_12_902_notes.md": ""})
    real_write = files.write

    def write_until_stopped(path, content):
        if next(writes) == allowed:
            raise KeyboardInterrupt
        real_write(path, content)

    monkeypatch.setattr(files, "write", write_until_stopped)
    before = term.snapshot()
    for allowed in count():  # noqa: B007
        write(term.out, before)
        writes = count()
        try:
            term.grade(book)
            break
        except KeyboardInterrupt:
            assert (term.out / "adjustments.csv").read_bytes().startswith(typed)
            mark = term.grade(book)["11"]
            assert (mark.score, mark.review[0][:20]) == (1.5, "The work has changed")
    assert allowed > 8


def test_an_output_folder_among_the_submissions_hides_nobody(tmp_path):
    write(tmp_path, {"s01/yacht.py": "", "marks/report.html": "", "marks/feedback/s01.html": ""})
    check_place(tmp_path / "marks", tmp_path)
    write(tmp_path, {"marks/yacht.py": ""})
    for name in ("s01", "marks"):
        with pytest.raises(DojoError, match=r"holds yacht\.py, which may be a student's work"):
            check_place(tmp_path / name, tmp_path)


def test_seen_accepts_the_doubts_that_were_listed_and_no_later_one(term):
    term.hand_in({"s01.py": "def digit_sum("})
    term.grade()
    assert "To leave it unmarked, fill in `seen`" in term.said
    term.adjust("student,seen\ns01,yes\n")
    assert term.grade()["s01"].review == ()
    term.hand_in({"s01.py": "def digit_sum(n"})
    assert term.grade()["s01"].review and term.grade()["s01"].review
    term.adjust("student,seen\ns01,again\n")
    assert term.grade()["s01"].review == ()


def test_another_row_does_not_confirm_a_score_for_older_work(term):
    term.hand_in({"s01.py": "def digit_sum("})
    term.adjust("student,score\ns01,1\n")
    term.grade()
    term.hand_in({"s01.py": "def digit_sum(n"})
    term.grade()
    term.adjust("student,score,extra\ns01,1.00,\ns01,,0.5\n")
    assert "The work has changed" in term.grade()["s01"].review[0]


def test_each_version_of_the_adjustments_is_kept_and_what_vanished_is_named(term):
    term.hand_in({"s01.py": "def digit_sum(", "s02.py": "def digit_sum("})
    versions = [b"student,score,comment\ns01,1,Fair\ns02,2,\n", b"student,score\ns01,\ns02,2\n"]
    for version in versions:
        term.adjust(version)
        term.grade()
    assert "s01: score 1; comment Fair" in term.said
    term.grade()
    assert "Removed" not in term.said
    assert {path.read_bytes() for path in term.out.glob("backups/*")} == set(versions)


def test_an_adjusted_student_who_left_the_download_needs_a_look(term):
    term.hand_in({"s01.py": "def digit_sum("})
    term.adjust("student,excused\ns01,yes\n")
    term.grade()
    (term.folder / "class/s01.py").rename(term.folder / "class/s01 (1).py")
    assert "no longer in the download" in term.grade()["s01"].review[0]
