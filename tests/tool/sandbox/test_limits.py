"""The limits, with confinement and with the fallback that other systems use."""

import subprocess
import sys

import psutil
import pytest

from dice_dojo.core.limits import Breach, Limits
from dice_dojo.core.program import Program
from dice_dojo.marking import open_marker
from samples import RIGHT, YACHT, in_choice

STAGES = (YACHT.stage("choice"), YACHT.stage("yacht"))
SLEEPER = "[sys.executable, '-S', '-c', 'import time; time.sleep(100)', '{}']"


@pytest.fixture(scope="module", params=["", "1"], ids=["usual", "fallback"])
def each_mode(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DOJO_UNCONFINED", request.param)
        yield


@pytest.fixture(scope="module")
def mark(each_mode):
    limits = Limits(seconds=0.6, memory_mb=128, files_mb=1, processes=2)
    with open_marker(YACHT, STAGES, limits) as judge:
        yield lambda text: judge.mark_program(Program.of("yacht.py", text))


def may_start_processes(mark):
    """Only where Landlock confines them too."""
    return "files" in mark(RIGHT).protections


ACCIDENTS = {
    "loop": (["while dice: pass"], "timeout", "did not finish within 0.6 s"),
    "loop in C": (["max(range(10**13))"], "timeout", "The call was:\n\n    score(["),
    "stubborn loop": (
        ["while True:", " try: min(range(10**5))", " except BaseException: continue"],
        "timeout",
        "did not finish",
    ),
    "sleep": (["import time; time.sleep(99)"], "timeout", "did not finish"),
    "flood": (["while True: print('rolling')"], "timeout", "rolling"),
    "exit": (["import os; os._exit(0)"], "error", "ended the whole program"),
    "crash": (["import os; os.abort()"], "error", ""),
    "memory": (["heap = []", "while True: heap.append(b'.' * 2**22)"], "error", "memory"),
    "file": (["f = open('log', 'wb')", "while True: f.write(bytes(999))"], "error", "1 MB"),
    "many files": (
        ["for n in range(10**9): open(str(n), 'w').write('.' * 99999)"],
        "error",
        "more than 1 MB of files",
    ),
    "children": (
        [
            "import subprocess, sys",
            f"for child in [subprocess.Popen({SLEEPER}) for _ in range(4)]: child.wait()",
        ],
        "error",
        "more than 2 other processes",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", ACCIDENTS)
def test_an_accident_costs_only_its_own_stage(mark, name):
    lines, outcome, words = ACCIDENTS[name]
    if name == "children" and not may_start_processes(mark):
        words = "does not allow subprocess.Popen"
    lost, kept = mark(in_choice(*lines)).stages
    assert (lost.outcome, kept.outcome) == (outcome, "passed")
    assert words in lost.message


def test_a_huge_answer_costs_only_its_own_stage(each_mode):
    """It has time to spare, so that its size is the limit that it breaks on any machine."""
    program = Program.of("yacht.py", in_choice("return 'x' * 2**24"))
    with open_marker(YACHT, STAGES, Limits(seconds=20)) as judge:
        judge.finds_clues = False
        lost, kept = judge.mark_program(program).stages
    assert (lost.outcome, kept.outcome) == ("error", "passed")
    assert lost.failure.breach == Breach.REPLY


def test_a_loop_on_one_roll_names_that_roll(mark):
    message = mark(in_choice("while dice == [3, 1, 4, 1, 5]: pass")).first_unmet.message
    assert "score([3, 1, 4, 1, 5], CHOICE)" in message


def test_nothing_that_a_submission_starts_outlives_it(mark, tmp_path):
    if not may_start_processes(mark):
        pytest.skip("the guard refuses to start a process")
    start = f"subprocess.Popen({SLEEPER.format(tmp_path.name)}, start_new_session=True)"
    result = mark(f"import subprocess, sys\n{start}\n{RIGHT}")
    assert (result.passed, result.remarks) == (True, [])

    lines = {process: process.info["cmdline"] or [] for process in psutil.process_iter(["cmdline"])}
    survivors = [process for process, line in lines.items() if tmp_path.name in line]
    assert not psutil.wait_procs(survivors, timeout=5)[1]


@pytest.mark.slow
def test_slow_right_code_gets_full_marks_on_a_busy_machine(judge):
    slow = in_choice("end = time.process_time() + 0.0001", "while time.process_time() < end: pass")
    hogs = [subprocess.Popen([sys.executable, "-S", "-c", "while True: pass"]) for _ in range(4)]
    try:
        assert judge.mark_program(Program.of("yacht.py", "import time\n" + slow), STAGES).passed
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGSTOP")
def test_a_stopped_worker_is_charged_for_waiting(mark):
    stop = "import signal; signal.raise_signal(signal.SIGSTOP)"
    assert [stage.outcome for stage in mark(in_choice(stop)).stages] == ["timeout", "passed"]
