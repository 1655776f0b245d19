"""The in-process Runner, with a real timer where the page has its worker's ticks."""

import gc
import signal
import sys
import time
import weakref
from pathlib import Path

import pytest

from dice_dojo.core.limits import Breach, Budget, Limits, Stopwatch
from dice_dojo.core.program import Program
from dice_dojo.marking import Marker
from dice_dojo.web.inside.dice import rolls_in
from dice_dojo.web.inside.runner import InlineRunner
from samples import RIGHT, YACHT, in_choice

pytestmark = pytest.mark.slow

STAGES = YACHT.core[1:3]  # Choice and Yacht.


@pytest.fixture
def mark(judge, tmp_path, monkeypatch):
    if not hasattr(signal, "setitimer"):
        pytest.skip("this system has no timer signal")
    for name in ("stdin", "argv", "dont_write_bytecode"):  # A worker takes these over.
        monkeypatch.setattr(sys, name, getattr(sys, name))
    limits = Limits(seconds=0.3, files_mb=1)
    runner = InlineRunner(tmp_path / "scratch", limits, time.process_time, lambda: None)
    marker = Marker(YACHT, judge.suites, runner)
    before = signal.signal(signal.SIGPROF, runner.tick)
    signal.setitimer(signal.ITIMER_PROF, 0.02, 0.02)
    yield lambda code: marker.mark_program(Program.of("yacht.py", code), STAGES)
    signal.setitimer(signal.ITIMER_PROF, 0)
    signal.signal(signal.SIGPROF, before)


@pytest.mark.parametrize(
    ("lines", "breach"),
    [
        (["while True: pass"], Breach.HUNG),
        (["while True: print('again')"], Breach.HUNG),
        (["while True:", "    try: input()", "    except: print('again')"], Breach.HUNG),
        (["open('big', 'w').write('x' * 2**21)", "while True: pass"], Breach.FILES),
    ],
)
def test_a_broken_limit_costs_only_its_stage(mark, lines, breach):
    choice, yacht = mark(in_choice(*lines)).stages
    assert (choice.failure.breach, yacht.passed) == (breach, True)


def test_a_loop_at_the_top_level_is_skipped(mark):
    result = mark("while True: pass\n" + RIGHT)
    assert result.passed and "did not finish" in result.remarks[0]


def test_one_program_leaves_nothing_for_the_next(mark):
    def surroundings():
        return Path.cwd(), sys.stdout, list(sys.path), sys.getrecursionlimit()

    before = surroundings()
    untidy = "import os, sys\nopen('note', 'w').close()\nsys.setrecursionlimit(500)\n"
    assert mark(RIGHT + untidy + "sys.path.clear()\nsys.stdout = None\n").passed
    assert surroundings() == before and "yacht" not in sys.modules
    assert mark(in_choice("import os", "assert not os.listdir()")).passed


def test_data_that_refers_to_itself_is_freed_with_its_program(mark, monkeypatch):
    monkeypatch.setattr(signal, "hoarded", weakref.WeakSet(), raising=False)
    hoarder = "import signal\nclass Hoard: pass\nit = Hoard()\nit.me = it\nsignal.hoarded.add(it)\n"
    gc.disable()
    try:
        result = mark(RIGHT + hoarder)
        assert result.passed and not result.remarks and not signal.hoarded
    finally:
        gc.enable()


def test_one_endless_call_is_told_from_many_slow_ones():
    def breaches(steps):
        stopwatch = Stopwatch(Budget(stall=2, pace=0.1), iter(range(9)).__next__)
        return [stopwatch.read(step) for step in steps]

    assert breaches([5, 5, 5]) == [None, None, Breach.HUNG]
    assert breaches([1, 2, 3]) == [None, None, Breach.SLOW]
    assert breaches([10, 20, 30]) == [None, None, None]


@pytest.mark.parametrize(
    ("call", "rolls"),
    [
        ("score([1, 2, 6], Category.ONES)", ["1, 2, 6"]),
        ("winners([[1, 1], (2, 3)])", ["1, 1", "2, 3"]),
        ("score([0, 7])", []),
        ("score([True])", []),
        ("score([])", []),
        ("a turn of [1, 2]", []),
    ],
)
def test_only_faces_are_drawn(call, rolls):
    drawn = rolls_in(call).split('aria-label="dice ')[1:]
    assert [each.partition('"')[0] for each in drawn] == rolls
