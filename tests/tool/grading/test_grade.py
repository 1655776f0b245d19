"""`dojo grade`, from a download to its output folder."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from dice_dojo.errors import DojoError
from dice_dojo.grading.pages import page_names
from samples import YACHT, edit, grades, prose, write


@pytest.mark.slow
def test_the_example_class_gets_its_marks(dojo, tmp_path):
    done = dojo("grade", YACHT.root / "examples/class", "--kata", "yacht", "--out", tmp_path)
    assert done.returncode == 0
    assert "2 of 5 take any triple for a full house" in done.stdout
    rows = grades(tmp_path)
    assert list(rows["s01"])[:5] == ["student", "kata", "status", "score", "max_score"]
    assert [(row["status"], row["score"]) for row in rows.values()] == [
        *(("graded", score) for score in "65426"),
        ("unreadable", ""),
        ("missing", ""),
    ]
    records = json.loads((tmp_path / "results.json").read_bytes())
    assert [record["score"] for record in records] == [6, 5, 4, 2, 6, None, None]
    assert {record["format"] for record in records} == {1}
    assert sorted(page.stem for page in (tmp_path / "feedback").iterdir()) == list(rows)


def test_a_regrade_redoes_only_what_changed_and_says_whose_marks_moved(term):
    term.hand_in({"s01.py": term.right, "s02.py": term.kata.stub})
    term.grade()
    assert "Unchanged" not in term.said
    first = term.snapshot()
    term.grade()
    assert "Unchanged since the last run: 2 submissions. No mark moved." in term.said
    assert term.snapshot() == first

    term.hand_in({"s02.py": term.right})
    term.grade()
    assert "1 submission. Marks that moved s02: 0 of 2 -> 2 of 2" in term.said

    edit(term.kata.suite(term.kata.stages[0]), "1002, gives=3", "1003, gives=4")
    term.grade()
    assert "Unchanged" not in term.said


def test_the_flags_reach_the_run(term, dojo):
    book = "Student,ID,SIS Login ID,Week 2 (8)\nPoints Possible,,,10\nS 01,11,s01,1\n"
    write(term.folder, {"class/s01.py": term.half, "book.csv": book})
    term.grade()
    flags = ["--points", "digit_sum=3", "--due", "2026-09-24 UTC", "--late-penalty", "5"]
    flags += ["--gradebook", "book.csv", "--column", "week 2", "--overwrite", "--time-limit", "3"]
    said = prose(dojo("--kit", term.kata.root, *SUMS, *flags, cwd=term.folder).stdout)
    assert "Unchanged" not in said, "The limits have changed."
    assert "due 2026-09-24 23:59:59 UTC; 5% of the mark off" in said
    assert "No time is known, so nothing was taken off, for: S 01 (s01)" in said
    assert "S 01 (s01): 1 -> 7.50" in said
    assert (term.folder / "book.csv").read_text("utf-8") == book


def test_a_file_that_the_instructor_edited_is_backed_up(term):
    term.hand_in({"s02.py": term.half})
    term.grade()
    edit(term.out / "grades.csv", "s02,sums,graded,1", "s02,sums,graded,2")
    term.grade()
    assert "is kept as" in term.said
    [backup] = (term.out / "backups").iterdir()
    assert b"s02,sums,graded,2" in backup.read_bytes()


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("gives=1 / 0", "cannot be marked:.*ZeroDivisionError"),
        ("gives=4", "fails the stage digit_sum"),
    ],
)
def test_nobody_is_marked_when_the_reference_loses_a_point(term, fault, words):
    term.hand_in({"s01.py": term.right})
    edit(term.kata.suite(term.kata.stages[0]), "gives=3", fault)
    with pytest.raises(
        DojoError, match=f"(?s)reference solution of sums {words}.*dojo verify sums"
    ):
        term.grade()
    assert not (term.out / "grades.csv").exists()


def test_a_name_like_a_formula_stays_text(term):
    term.hand_in({"=1+1.py": term.right})
    term.grade()
    assert grades(term.out)["'=1+1"]["score"] == "2"
    assert "\n'=1+1," in (term.out / "adjustments.csv").read_text("utf-8")


def test_every_student_gets_a_page_name_of_their_own_on_any_system():
    pages = page_names(["s01", "S01", "con", "a:b", "a?b", "..", "s02"])
    assert len({name.casefold() for name in pages.values()}) == 7
    assert (pages["s02"], pages["con"] != "con.html") == ("s02.html", True)
    assert not set("".join(pages.values())) & set(':?/\\"<>|*')


def started(arguments, folder):
    """The command as a terminal starts it. Tests run with `&` would hand down an ignored Ctrl-C."""
    return subprocess.Popen(
        [sys.executable, "-m", "dice_dojo", *map(str, arguments)],
        cwd=folder,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def wait_for(run, condition):
    while not condition():
        assert run.poll() is None, run.stderr.read()
        time.sleep(0.01)


def assert_all_ended(processes):
    _, left = psutil.wait_procs(processes, timeout=5)
    assert [each for each in left if each.status() != psutil.STATUS_ZOMBIE] == []


STUCK = "def digit_sum(number):\n    while True: pass\n"
SUMS = ["grade", "class", "--kata", "sums", "--out", "out", "--jobs", "1"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")


@posix_only
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
@pytest.mark.slow
def test_a_run_keeps_a_second_one_out_and_when_interrupted_is_resumed(term, stop):
    term.hand_in({"s01.py": term.right})
    term.grade()
    earlier = (term.out / "grades.csv").read_bytes()
    term.hand_in({"s02.py": term.half, "s03.py": STUCK})
    with started(["--kit", term.kata.root, *SUMS], term.folder) as run:
        wait_for(run, lambda: len(list(term.out.glob(".dojo/journal/[!.]*"))) == 3)
        family = psutil.Process(run.pid).children(recursive=True)
        with pytest.raises(DojoError, match="Another run is writing"):
            term.grade()
        run.send_signal(getattr(signal, stop))
        assert "Traceback" not in run.stderr.read()
    assert_all_ended(family)
    assert (term.out / "grades.csv").read_bytes() == earlier

    term.hand_in({"s03.py": term.right})
    assert term.scores() == {"s01": 2, "s02": 1, "s03": 2}
    assert "Unchanged since the last run: 2 submissions" in term.said


@posix_only
@pytest.mark.parametrize("processes", [1, 2], ids=["a judge", "its sandbox"])
def test_ctrl_c_during_start_up_prints_no_traceback(term, processes):
    term.hand_in({"s01.py": STUCK})
    with started(["--kit", term.kata.root, *SUMS], term.folder) as run:
        wait_for(run, lambda: len(psutil.Process(run.pid).children(recursive=True)) >= processes)
        family = psutil.Process(run.pid).children(recursive=True)
        os.killpg(run.pid, signal.SIGINT)  # A terminal sends it to the judges too.
        assert prose(run.stderr.read()).startswith("Stopped. Nothing is lost")
    assert_all_ended(family)


def test_the_report_groups_students_by_clue_where_no_mistake_is_named(term):
    slip = "def digit_sum(n):\n    return sum(map(int, str({})))\n"
    term.hand_in({"s01.py": slip.format("number"), "s02.py": "\n" + slip.format("m")})
    marks = term.grade()
    [gist] = {mark.result.stages[0].clues[0].gist for mark in marks.values()}
    assert f"2 of 2 fail like this: {gist}" in (term.out / "report.html").read_text("utf-8")
