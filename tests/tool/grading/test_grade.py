"""`dojo grade`, from a download to its output folder."""

import json
import signal
import subprocess
import sys
import time

import psutil
import pytest

from dice_dojo.grading.report import page_names
from samples import ANY_TRIPLE, RIGHT, YACHT, edit, grades, in_choice, prose, write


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


@pytest.fixture
def grade(dojo, sums, tmp_path):
    """Grade a class of two on the small kata."""
    write(tmp_path / "class", {"s01.py": sums.reference, "s02.py": sums.stub})
    command = ("--kit", sums.root, "grade", "class", "--kata", "sums", "--out", "out", "--jobs", 1)
    return lambda *more: prose(dojo(*command, *more, cwd=tmp_path).stdout)


def test_a_regrade_redoes_only_what_changed_and_says_whose_marks_moved(grade, sums, tmp_path):
    assert "Unchanged" not in grade()
    first = (tmp_path / "out/results.json").read_bytes()
    assert "Unchanged since the last run: 2 submissions. No mark moved." in grade()
    assert (tmp_path / "out/results.json").read_bytes() == first

    write(tmp_path / "class", {"s02.py": sums.reference})
    assert "1 submission. Marks that moved s02: 0 of 2 -> 2 of 2" in grade()

    edit(sums.suite(sums.stages[0]), "gives=3", "gives=4")
    assert "s01: 2 of 2 -> 1 of 2 s02: 2 of 2 -> 1 of 2" in grade()
    assert "Unchanged" not in grade("--time-limit", 3)


def test_a_file_that_the_instructor_edited_is_backed_up(grade, tmp_path):
    grade()
    edit(tmp_path / "out/grades.csv", "s02,sums,graded,0", "s02,sums,graded,1")
    assert "is kept as" in grade()
    [backup] = (tmp_path / "out/backups").iterdir()
    assert b"s02,sums,graded,1" in backup.read_bytes()


def test_a_faulty_suite_leaves_students_ungraded_and_never_at_zero(grade, sums, tmp_path):
    edit(sums.suite(sums.stages[0]), 'submission.expect("digit_sum", 1002, gives=3)', "1 / 0")
    assert "ZeroDivisionError" in grade()
    assert [row["score"] for row in grades(tmp_path / "out").values()] == ["", ""]


def test_a_name_like_a_formula_stays_text(grade, sums, tmp_path):
    write(tmp_path / "class", {"=1+1.py": sums.reference})
    grade()
    assert grades(tmp_path / "out")["'=1+1"]["score"] == "2"


def test_every_student_gets_a_page_name_of_their_own_on_any_system():
    pages = page_names(["s01", "S01", "con", "a:b", "a?b", "..", "s02"])
    assert len({name.casefold() for name in pages.values()}) == 7
    assert (pages["s02"], pages["con"] != "con.html") == ("s02.html", True)
    assert not set("".join(pages.values())) & set(':?/\\"<>|*')


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_an_interrupted_run_leaves_earlier_output_whole_and_is_resumed(dojo, tmp_path, stop):
    arguments = ["grade", "class", "--kata", "yacht", "--out", "out", "--jobs", "1"]
    write(tmp_path / "class", {"s01.py": RIGHT})
    dojo(*arguments, cwd=tmp_path)
    earlier = (tmp_path / "out/grades.csv").read_bytes()
    write(tmp_path / "class", {"s02.py": ANY_TRIPLE, "s03.py": in_choice("while True: pass")})
    command = [sys.executable, "-m", "dice_dojo", *arguments, "--time-limit", "2"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as run:
        while len(list(tmp_path.glob("out/.dojo/journal/[!.]*"))) < 2 and run.poll() is None:
            time.sleep(0.02)
        time.sleep(0.3)
        family = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(getattr(signal, stop))
        assert "Traceback" not in run.stderr.read()
    _, left = psutil.wait_procs(family, timeout=2)
    assert [each for each in left if each.status() != psutil.STATUS_ZOMBIE] == []
    assert (tmp_path / "out/grades.csv").read_bytes() == earlier

    write(tmp_path / "class", {"s03.py": RIGHT})
    assert "Unchanged since the last run: 2 submissions" in dojo(*arguments, cwd=tmp_path).stdout
    assert [row["score"] for row in grades(tmp_path / "out").values()] == ["6", "5", "6"]
