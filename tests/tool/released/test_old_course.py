"""An nbgrader course, notebooks and a hand-out that the released version gave out."""

import csv
import json
import os
import subprocess
import sys

import pytest


def python(folder, *arguments):
    jupyter = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    return subprocess.run(
        [sys.executable, "-X", "utf8", *arguments],
        cwd=folder,
        env=os.environ | dict.fromkeys(jupyter, str(folder.parent / "jupyter")),
        capture_output=True,
        encoding="utf-8",
    )


def exported(nbgrader, course):
    nbgrader(course, "export")
    with (course / "grades.csv").open(encoding="utf-8", newline="") as file:
        return {row["student_id"]: (row["score"], row["max_score"]) for row in csv.DictReader(file)}


@pytest.mark.slow
def test_both_ways_of_marking_fill_the_old_gradebook(nbgrader, unpack, half_solve):
    folder = unpack("course")
    course = folder / "course"
    released = course / "release" / "yacht" / "yacht.ipynb"
    half_solve(released, course / "submitted" / "s01" / "yacht" / "yacht.ipynb")
    half_solve(released, folder / "download" / "s02.ipynb")

    nbgrader(course, "autograde yacht")
    nbgrader(folder, "dojo grade download --kata yacht --out marks --nbgrader course --jobs 1")

    assert exported(nbgrader, course) == {"s01": ("3.0", "7.0"), "s02": ("3.0", "7.0")}


@pytest.mark.slow
def test_a_course_from_a363f47_keeps_its_adjusted_mark(nbgrader, unpack):
    folder = unpack("course_a363f47")
    course = folder / "course"
    assert exported(nbgrader, course) == {"s01": ("4.0", "7.0")}
    nbgrader(folder, "dojo grade course --kata yacht --out marks --nbgrader course --jobs 1")
    nbgrader(course, "autograde yacht --force")
    assert exported(nbgrader, course) == {"s01": ("4.0", "7.0")}


@pytest.mark.parametrize("name", ["shipped.ipynb", "handout/yacht/yacht.py"])
def test_what_a_student_was_given_is_marked(dojo, unpack, half_solve, name):
    given = unpack("handed_out") / name
    record = json.loads(dojo("check", "yacht", half_solve(given, given), "--json").stdout)
    assert [stage["score"] for stage in record["stages"]] == [1, 1, 1, 0, 0, 0]
    assert record["stages"][4]["mistake"] == "any_triple"
    assert (record["remarks"], record["review"]) == ([], [])


def test_old_blanks_beside_the_work_are_no_rival_answers(dojo, unpack, half_solve):
    folder = unpack("handed_out")
    student = folder / "class" / "s01"
    student.parent.mkdir()
    (folder / "handout").rename(student)
    (unpack("course") / "course/release/yacht/yacht.ipynb").rename(student / "yacht.ipynb")
    half_solve(student / "yacht" / "yacht.py", student / "mine.py")
    dojo("grade", "class", "--kata", "yacht", "--out", "marks", "--jobs", 1, cwd=folder)
    [record] = json.loads((folder / "marks" / "results.json").read_bytes())
    assert (record["status"], record["score"], record["file"]) == ("graded", 3, "mine.py")


def test_a_stored_graded_cell_still_asks_the_judge(unpack, half_solve):
    folder = unpack("handed_out")
    notebook = half_solve(folder / "shipped.ipynb", folder / "work" / "yacht.ipynb")
    cells = {
        cell["metadata"].get("nbgrader", {}).get("grade_id"): "".join(cell["source"])
        for cell in json.loads(notebook.read_bytes())["cells"]
    }
    done = python(notebook.parent, "-c", cells["graded-numbers"] + "\n" + cells["graded-straights"])
    assert "Passed." in done.stdout
    assert done.returncode == 1
    assert "expected 30" in done.stderr
