"""`dojo grade --nbgrader`: marks in a real nbgrader gradebook."""

import csv
import json
import shutil
from datetime import datetime

import pytest

from dice_dojo.core.limits import Limits
from dice_dojo.errors import DojoError
from dice_dojo.grading.marking_page.app import Pages
from dice_dojo.grading.marking_page.session import Session
from dice_dojo.grading.policy import Task
from dice_dojo.grading.run import Request, grade
from dice_dojo.kit.kit import Kit
from dice_dojo.platforms.known import PLATFORMS
from samples import grades

api = pytest.importorskip("nbgrader.api", reason="needs the notebooks extra")
Course = pytest.importorskip("dice_dojo.platforms.nbgrader_gradebook").Course
pytestmark = pytest.mark.slow

YACHT = Kit().kata("yacht")
TASK = Task(YACHT, YACHT.core, Limits())
NO_YACHT = YACHT.reference.replace("return 50", "return 0")


def save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def gradebook(course):
    return api.Gradebook(f"sqlite:///{course / 'gradebook.db'}", "course")


def enter(source, course):
    """What the command does, without the seconds that it spends importing nbgrader."""
    request = Request(source, course.parent / "out", TASK)
    outcome = grade(request, PLATFORMS, Course(course, TASK))
    return [mark.submitter.id for mark in outcome.marks if mark.submitter.id not in outcome.entered]


@pytest.fixture(scope="module")
def generated(dojo, nbgrader, tmp_path_factory):
    course = tmp_path_factory.mktemp("generated") / "course"
    dojo("export", "nbgrader", course, "--kata", "yacht", "--self-check", "examples")
    nbgrader(course, "generate_assignment yacht")
    return course


@pytest.fixture
def course(generated, tmp_path):
    return shutil.copytree(generated, tmp_path / "course")


def test_a_download_goes_through_to_nbgraders_feedback_and_export(nbgrader, course, tmp_path):
    save(tmp_path / "class/s01.py", YACHT.reference)
    save(tmp_path / "class/s02.py", NO_YACHT)
    save(tmp_path / "class/s03.py", "def score(dice, category)\n")
    shutil.copy(course / "release/yacht/yacht.ipynb", tmp_path / "class/s04.ipynb")
    (tmp_path / "class/s05").mkdir()
    rows = "student,stage,score\ns01,reflection,0\ns02,reflection,0.5\n"
    save(tmp_path / "class/s06.py", NO_YACHT)
    save(tmp_path / "out/adjustments-t01.csv", rows)
    said = nbgrader(tmp_path, "dojo grade class --kata yacht --out out --jobs 1 --nbgrader course")
    assert "Warning" not in said
    nbgrader(course, "generate_feedback yacht --student s02")
    nbgrader(course, "export")
    with (course / "grades.csv").open(encoding="utf-8", newline="") as file:
        scores = {row["student_id"]: row["score"] for row in csv.DictReader(file)}
    assert scores == {"s01": "6.0", "s02": "5.5", "s03": "", "s04": "0.0", "s06": ""}
    page = (course / "feedback/s02/yacht/yacht.html").read_text(encoding="utf-8")
    assert "score([1, 1, 1, 1, 1], Category.YACHT)" in page
    assert "HIDDEN TESTS" not in page

    (tmp_path / "out/adjustments-t01.csv").unlink()
    assert len(enter(course, course)) == 5, "Their work is not in the course."
    with gradebook(course) as book:
        assert book.find_submission("yacht", "s01").score == 6


def test_manual_scores_and_comments_survive_a_regrade(course):
    notebook = json.loads((course / "release/yacht/yacht.ipynb").read_bytes())
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    cells["reflection"]["source"] = "I count the faces once."
    cells["answer-score"]["source"] = NO_YACHT.replace("return 30", "return 0")
    path = course / "submitted/s01/yacht/yacht.ipynb"
    save(path, json.dumps(notebook))
    number = notebook["cells"].index(cells["answer-score"]) + 1
    save(course.parent / "out/adjustments.csv", f"student,line,comment\ns01,cell {number}:1,Neat\n")
    enter(course, course)
    assert "# <-- Neat" in (course / "autograded/s01/yacht/yacht.ipynb").read_text("utf-8")
    assert "I count the faces once." in Pages(Session(course.parent / "out", "t01")).render("s01")
    where = ("yacht", "yacht", "s01")
    with gradebook(course) as book:
        assert book.find_submission("yacht", "s01").score == 4
        assert book.find_grade("reflection", *where).needs_manual_grade
        for name, score in {"reflection": 1, "graded-yacht": 0.5}.items():
            grade = book.find_grade(name, *where)
            grade.manual_score, grade.needs_manual_grade = score, False
        book.find_comment("reflection", *where).manual_comment = "Well put."
        book.db.commit()

    cells["answer-score"]["source"] = YACHT.reference
    save(path, json.dumps(notebook))
    enter(course, course)
    with gradebook(course) as book:
        assert book.find_submission("yacht", "s01").score == 5 + 0.5 + 1
        assert book.find_comment("reflection", *where).comment == "Well put."
        assert not book.find_grade("reflection", *where).needs_manual_grade
        assert book.find_grade("graded-yacht", *where).needs_manual_grade, "The judge's mark moved."


def test_the_courses_late_penalty_applies(course):
    with (course / "nbgrader_config.py").open("a", encoding="utf-8") as file:
        file.write('c.LateSubmissionPlugin.penalty_method = "zero"\n')
    with gradebook(course) as book:
        book.update_or_create_assignment("yacht", duedate=datetime(2026, 1, 5))
    for student, day in {"s01": 4, "s02": 6}.items():
        folder = course / "submitted" / student / "yacht"
        save(folder / "yacht.py", YACHT.reference)
        save(folder / "timestamp.txt", f"2026-01-0{day} 10:00:00.000000 UTC")
    enter(course, course)
    with gradebook(course) as book:
        early, late = (book.find_submission("yacht", student) for student in ("s01", "s02"))
        assert (early.late_submission_penalty, late.late_submission_penalty) == (0, 6)
        assert late.timestamp == datetime(2026, 1, 6, 10), "Formgrader compares this with the file."


def test_every_output_has_the_same_final_mark(nbgrader, course, tmp_path):
    with (course / "nbgrader_config.py").open("a", encoding="utf-8") as file:
        file.write('c.LateSubmissionPlugin.penalty_method = "zero"\n')
    with gradebook(course) as book:
        book.update_or_create_assignment("yacht", duedate=datetime(2026, 1, 5))
    work = dict.fromkeys(["s01", "s02", "s03", "s04", "s05"], NO_YACHT) | {"s06": "def score("}
    for student, code in (work | {"s07": None}).items():
        folder = course / "submitted" / student / "yacht"
        folder.mkdir(parents=True)
        if code:
            save(folder / "yacht.py", code)
            save(folder / "timestamp.txt", f"2026-01-0{6 if student == 's02' else 4} 10:00:00 UTC")
    out = tmp_path / "out"
    enter(course, course)
    assert grades(out)["s01"]["score"] == "", "The reflection is not marked."
    with gradebook(course) as book:
        for student in ("s02", "s03", "s04"):
            book.find_grade("reflection", "yacht", "yacht", student).manual_score = 0
        for name, score in {"reflection": 1, "graded-yacht": 0.5}.items():
            book.find_grade(name, "yacht", "yacht", "s01").manual_score = score
        book.db.commit()
    rows = [
        "s03,,,1.5,,<b>Well done",
        "s04,yacht,0.25,-1,,",
        "s05,,,,yes,",
        "s06,,3,,,",
        "s07,,2,,,",
    ]
    save(out / "adjustments.csv", "\n".join(["student,stage,score,extra,excused,comment", *rows]))
    canvas = "Student,ID,SIS Login ID,Section,Yacht (7)\n    Points Possible,,,,7\n"
    save(tmp_path / "canvas.csv", canvas + "One,1,s01,A,\nTwo,2,s02,A,\nThree,3,s03,A,\n")
    for _ in range(2):  # What one run entered is not the next one's input.
        request = Request(course, out, TASK, gradebook=tmp_path / "canvas.csv")
        grade(request, PLATFORMS, Course(course, TASK))
    final = {"s01": 6.5, "s02": 0, "s03": 6.5, "s04": 4.25, "s05": None, "s06": 3, "s07": 2}
    nbgrader(course, "export")
    for rows, who in [
        (grades(out).values(), "student"),
        (table(course / "grades.csv"), "student_id"),
    ]:
        assert {row[who]: float(row["score"]) if row["score"] else None for row in rows} == final
    assert [float(row["Yacht (7)"]) for row in table(out / "upload-to-canvas.csv")] == [
        7,
        6.5,
        0,
        6.5,
    ]
    page = (course / "autograded/s03/yacht/yacht.ipynb").read_text(encoding="utf-8")
    assert "Your mark: 6.5 of 7" in page
    assert "&lt;b&gt;Well done" in page

    save(out / "adjustments.csv", "student,score\n")
    enter(course, course)
    with gradebook(course) as book:
        left = [book.find_submission("yacht", student) for student in ("s03", "s05", "s07")]
        assert [each.score - each.late_submission_penalty for each in left] == [5, 5, 0]


def test_a_timestamp_that_is_no_time_is_named(course):
    save(course / "submitted/s01/yacht/yacht.py", "def score(")
    save(course / "submitted/s01/yacht/timestamp.txt", "before lunch")
    with pytest.raises(DojoError, match=r"timestamp\.txt does not hold a time"):
        enter(course, course)


def test_a_course_that_cannot_take_the_marks_is_refused_before_grading(course, tmp_path):
    farkle = Kit().kata("farkle")
    with pytest.raises(DojoError, match="dojo export nbgrader"):
        Course(tmp_path, TASK)
    with pytest.raises(DojoError, match="nbgrader generate_assignment farkle"):
        Course(course, Task(farkle, farkle.core, Limits()))
    with pytest.raises(DojoError, match="worth points are: numbers, choice"):
        Course(course, Task(YACHT, YACHT.stages, Limits()))
    save(course / "gradebook.db", "Not a database. " * 20)
    with pytest.raises(DojoError, match="cannot be used: file is not a database"):
        Course(course, TASK)
    save(course / "nbgrader_config.py", "oops(")
    with pytest.raises(DojoError, match=r"nbgrader_config\.py fails"):
        Course(course, TASK)
