"""The learner's and the instructor's main paths, for an installed copy on Windows.

`.ci/wine` runs these. On Windows itself: python -m pytest tests/windows/main_paths.py
"""

import csv
import json
import os
import subprocess
import sys
import threading
import time
import zipfile
from pathlib import Path

import pytest

from dice_dojo.kit.kit import Kit

CLASS = Path(__file__).resolve().parents[2] / "examples" / "class"
DOJO = str(Path(sys.executable).with_name("dojo.exe"))
YACHT = Kit().kata("yacht")
RIGHT = YACHT.solution()
WRONG = RIGHT.replace("return 50", "return 51")


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    """Each test has a temporary folder of its own, and a current one with an awkward name."""
    for name in ("temporary", "Łódź dojo"):
        (tmp_path / name).mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")  # As in a pipe on a Western system.
    monkeypatch.chdir(tmp_path / "Łódź dojo")
    yield tmp_path / "temporary"
    eventually(lambda: not list(tmp_path.glob("temporary/dojo-*")))


@pytest.fixture
def workspace():
    dojo("start", ".")
    os.chdir("yacht")


def started(*arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen([DOJO, *map(str, arguments)], encoding="cp1252", **pipes)


def dojo(*arguments, exits=0):
    with started(*arguments) as process:
        output = process.communicate()[0]
    assert process.returncode == exits and "Traceback" not in output, output
    return " ".join(output.split())


def shows(process, words):
    seen = ""
    while words not in " ".join(seen.split()):
        line = process.stdout.readline()
        assert line, seen
        seen += line


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def save(text):
    Path("yacht.py").write_text(text, encoding="utf-8")  # With Windows line ends.


def record(top_level, *flags):
    save(f"{RIGHT}\n{top_level}\n")
    return json.loads(dojo("check", "--through", "1", "--json", *flags))


def test_a_learner_goes_from_the_stub_to_the_hunt(workspace):
    assert "Numbers is not written yet" in dojo("check", exits=1)
    assert "Hint 1 of 3" in dojo("hint")
    dojo("reset", "--to", "choice")
    assert "yacht 2 of 6" in dojo("list")
    save(WRONG)
    output = dojo("check", "--trace", exits=1)
    assert "returned 51, expected 50" in output and "return 51" in output
    assert "One that they miss" in dojo("hunt", "--through", "1", exits=1)
    save(RIGHT)
    assert "Every stage passes" in dojo("check")


def test_watch_follows_saves(workspace):
    with started("watch") as watch:
        try:
            shows(watch, "Stage 1 of 6")
            save(RIGHT)
            shows(watch, "Your tests: 1 of 1 pass. Every stage passes")
        finally:
            watch.kill()


def test_a_session_outlives_a_program_that_holds_its_state_open(workspace):
    with started("session", "--names", "s01,s02") as session:
        try:
            shows(session, "Stage 1 of 6")
            held = Path("../.dojo/session-yacht.json").open("rb")  # noqa: SIM115
            threading.Timer(4, held.close).start()
            time.sleep(2)
            save(RIGHT)
            shows(session, "Runs G")
            eventually(lambda: held.closed)
        finally:
            session.kill()


def test_sleeping_counts_against_the_time_limit():
    [remark] = record("import time\ntime.sleep(200)", "--time-limit", "0.6")["remarks"]
    assert "did not finish" in remark


def test_deep_recursion_through_a_cache_does_not_crash():
    deep = "import functools\n@functools.cache\ndef down(n):\n    return n and down(n - 1)"
    assert record(f"{deep}\ndown(4900)")["remarks"] == []


def test_the_launcher_is_not_one_of_the_students_processes():
    slow = "import time\ntime.sleep(1)"
    assert record(slow, "--process-limit", "0")["remarks"] == []


def test_an_instructor_grades_and_exports():
    dojo("grade", CLASS, "--kata", "yacht", "--out", "marks")
    with Path("marks/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        scores = {row["student"]: row["score"] for row in csv.DictReader(file)}
    assert (scores["s01"], scores["s02"], scores["s06"]) == ("6", "5", "")
    assert Path("marks/report.html").is_file()
    dojo("export", "handout", "handout", "--kata", "yacht")
    assert Path("handout/yacht/yacht.py").is_file()


def test_a_helper_with_a_name_that_windows_reserves_costs_no_mark():
    with zipfile.ZipFile("class.zip", "w") as archive:
        archive.writestr("s01/yacht.py", "from aux import *\n")
        archive.writestr("s01/aux.py", RIGHT)
        archive.writestr("s02/yacht.py", RIGHT)
    dojo("grade", "class.zip", "--kata", "yacht", "--through", "1", "--out", "marks")
    with Path("marks/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["score"] for row in csv.DictReader(file)] == ["1", "1"]


def test_a_grader_that_is_killed_leaves_nothing_behind(temporary):
    save(f"{RIGHT}\nopen('begun', 'w').close()\nwhile True: pass\n")
    with started("check", "--time-limit", "100") as check:
        eventually(lambda: list(temporary.glob("*/scratch/begun")))
        check.kill()
    eventually(lambda: not list(temporary.iterdir()))


def test_an_author_makes_and_verifies_a_kata():
    dojo("--kit", "kit", "new", "sums")
    assert "sums" in dojo("--kit", "kit", "verify", "--refresh")
