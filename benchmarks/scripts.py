"""Grade 300 students on 200 runs of a script each, beside starting Python for each run.

python benchmarks/scripts.py [STUDENTS]
"""

import csv
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

QUIZ = Path(__file__).resolve().parents[1] / "examples" / "assignments" / "quiz"
RUNS, SAMPLE = 200, 200
DOJO = [sys.executable, "-m", "dice_dojo", "--kit", "kit"]


def make_class(folder: Path, students: int) -> None:
    """Three in ten are wrong, in the ways of the example's class."""
    (folder / "questions.csv").write_bytes((QUIZ / "questions.csv").read_bytes())
    (folder / "solution.py").write_bytes((QUIZ / "solution.py").read_bytes())
    typed = [["1", answer] for answer in ("6", " No", "SIX", "7")]
    lines = [f"run: typed={typed[n % 4]}, files=['questions.csv'], seed={n}" for n in range(RUNS)]
    (folder / "inputs.txt").write_text("\n".join(lines), encoding="utf-8")
    new = ["new", "quiz", "--solution", "solution.py", "--inputs", "inputs.txt"]
    subprocess.run([*DOJO, *new], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    (folder / "class").mkdir()
    for number in range(students):
        name = ["s02.py", "s03.py", "s03.py", *["s01.py"] * 7][number % 10]
        source = (QUIZ / "class" / name).read_text("utf-8").replace("score", f"score{number}")
        (folder / "class" / f"s{number:03}.py").write_text(source, encoding="utf-8")


def memory_of(process: psutil.Process) -> int:
    try:
        return sum(each.memory_full_info().pss for each in [process, *process.children(True)])
    except psutil.Error:
        return 0


def grade(folder: Path) -> tuple[float, int]:
    """The seconds that it takes on one core, and the peak of its processes' memory."""
    command = [*DOJO, "grade", "class", "--kata", "quiz", "--out", "out", "--jobs", "1"]
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as run:
        while run.poll() is None:
            peak = max(peak, memory_of(psutil.Process(run.pid)))
            time.sleep(0.5)
    return time.perf_counter() - start, peak


def one_python_start(folder: Path) -> float:
    start = time.perf_counter()
    for _ in range(SAMPLE):
        command = [sys.executable, "class/s003.py"]
        subprocess.run(command, cwd=folder, input=b"1\n6\n", capture_output=True, check=True)
    return (time.perf_counter() - start) / SAMPLE


if __name__ == "__main__":
    students = int(sys.argv[1]) if sys.argv[1:] else 300
    with tempfile.TemporaryDirectory() as name:
        make_class(Path(name), students)
        seconds, peak = grade(Path(name))
        beside = one_python_start(Path(name)) * RUNS * students
        with Path(name, "out", "grades.csv").open(encoding="utf-8", newline="") as file:
            right = sum(row["score"] == "1" for row in csv.DictReader(file))
    print(f"{students} students, {right} right: {seconds:.1f} s and {peak / 2**20:.0f} MB")
    print(
        f"A new Python for each run: {beside:.0f} s, which is {beside / seconds:.1f} times as long"
    )
