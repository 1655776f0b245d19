"""What differs on Windows, macOS and older Linux, and trouble on the grader's side."""

import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import time
from types import SimpleNamespace

import psutil
import pytest

from dice_dojo.core.limits import Breach, Budget, Limits
from dice_dojo.core.program import Program
from dice_dojo.errors import DojoError, UnreadableError
from dice_dojo.marking import open_marker
from dice_dojo.sandbox import usage
from dice_dojo.sandbox.runner import ProcessRunner
from samples import RIGHT, YACHT, in_choice, write

CHOICE = (YACHT.stage("choice"),)


@pytest.mark.parametrize(("share", "breach"), [(0, Breach.HUNG), (0.05, None)])
def test_where_sleep_does_not_show_it_is_told_from_waiting_for_a_core(
    monkeypatch, tmp_path, share, breach
):
    """Three seconds of a process that always looks busy, and computes for this share of them."""
    times = SimpleNamespace(user=0, system=0)
    monkeypatch.setattr(usage, "SHOWS_SLEEP", False)
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    monkeypatch.setattr(psutil.Process, "children", lambda *_, **__: [])
    monkeypatch.setattr(psutil.Process, "cpu_times", lambda _: times)
    limits = Limits(memory_mb=10**6)
    measured = usage.Usage(os.getpid(), os.getpid(), tmp_path, limits, Budget(2, 2))
    for _ in range(30):
        times.user += share * usage.TICK
        found = measured.read(0)
    assert found == breach


@pytest.mark.skipif(sys.platform != "linux", reason="Landlock is Linux's")
def test_landlock_needs_no_o_path_from_python(monkeypatch, tmp_path):
    from dice_dojo.sandbox import landlock

    if not landlock.version():
        pytest.skip("this system has no Landlock")
    assert os.O_PATH == landlock.O_PATH
    monkeypatch.delattr(os, "O_PATH")
    os.close(landlock.build(tmp_path, []))


@pytest.mark.parametrize("unconfined", ["", "1"], ids=["usual", "fallback"])
def test_a_judge_that_is_killed_leaves_no_folder_and_no_worker(tmp_path, unconfined):
    endless = "import os\nopen('pid', 'w').write(str(os.getpid()))\nwhile True: pass\n"
    write(tmp_path, {"yacht.py": RIGHT + endless})
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    env = os.environ | {"TMPDIR": str(temporary), "DOJO_UNCONFINED": unconfined}
    command = [sys.executable, "-m", "dice_dojo", "check", "--time-limit", "100"]
    with subprocess.Popen(command, cwd=tmp_path, env=env) as judge:
        pid = eventually(lambda: "".join(p.read_text() for p in temporary.glob("*/scratch/pid")))
        worker = psutil.Process(int(pid))
        judge.kill()
    eventually(lambda: not any(temporary.iterdir()))
    eventually(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@pytest.mark.parametrize("readings_with_room", [0, 1, 2])
def test_a_full_disk_stops_the_run_and_costs_no_student_a_mark(monkeypatch, readings_with_room):
    free = [10**9] * readings_with_room
    with open_marker(YACHT, CHOICE) as marker, pytest.raises(DojoError) as refusal:
        monkeypatch.setattr(
            shutil, "disk_usage", lambda _: SimpleNamespace(total=1, free=free.pop() if free else 0)
        )
        marker.mark_program(Program.of("yacht.py", in_choice("raise OSError(28, 'No space')")))
    assert not isinstance(refusal.value, UnreadableError)
    message = str(pickle.loads(pickle.dumps(refusal.value)))  # As it comes from another process.
    assert tempfile.gettempdir() in message
    assert "disk is full" in message and "set TMPDIR" in message


def test_a_temporary_folder_that_is_gone_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    with pytest.raises(DojoError, match="gone cannot be used"):
        ProcessRunner(Limits())
