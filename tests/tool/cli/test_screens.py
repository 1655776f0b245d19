"""`dojo watch` and `dojo session`, through a real pseudo-terminal."""

import os
import select
import subprocess
import sys
import time

import pyte
import pytest

from dice_dojo.kit.kit import Kit
from dice_dojo.practice.workspace import start
from samples import YACHT, edit, prose, starting_with, write

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal"),
]


class Terminal:
    def __init__(self, folder, arguments, env):
        self.screen, self.raw = pyte.Screen(80, 24), b""
        self.stream = pyte.ByteStream(self.screen)
        self.port, theirs = os.openpty()
        env = os.environ | {"TERM": "xterm", "COLUMNS": "80", "LINES": "24", "NO_COLOR": ""} | env
        command = [sys.executable, "-X", "utf8", "-m", "dice_dojo", *arguments]
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
        self.process = subprocess.Popen(command, cwd=folder, env=env, **streams)
        self.theirs = theirs  # Held open, so that output can be read after the process ends.

    def shows(self, *phrases):
        deadline = time.monotonic() + 60
        while not all(phrase in prose(" ".join(self.screen.display)) for phrase in phrases):
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            if select.select([self.port], [], [], 0.1)[0]:
                data = os.read(self.port, 65536)
                self.raw += data
                self.stream.feed(data)

    def press(self, key):
        os.write(self.port, key.encode())

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.port)
        os.close(self.theirs)


@pytest.fixture
def folder(tmp_path):
    start(tmp_path, Kit())
    return tmp_path / "yacht"


@pytest.fixture
def terminal(folder):
    opened = []

    def run(*arguments, **env):
        opened.append(Terminal(folder, arguments, env))
        return opened[-1]

    yield run
    for each in opened:
        each.close()


def solve(folder, stage):
    """Save as some editors do: write another file, and rename it."""
    write(folder, {".draft": YACHT.checkpoint(YACHT.stage(stage))})
    (folder / ".draft").replace(folder / "yacht.py")


def test_watch_follows_a_learner_from_the_stub_to_the_extensions(terminal, folder):
    watch = terminal("watch")
    watch.shows("✗ numbers", "Stage 1 of 6", "Your tests: 1 failure", "q quit")
    watch.press("h")
    watch.shows("Hint 1 of 3")
    watch.press("h")
    watch.shows("Hint 2 of 3")
    watch.press("l")
    watch.shows("best_category extension")
    edit(folder / "yacht.py", "raise NotImplementedError", "print(2)")
    watch.shows("To give an answer, use return")
    edit(folder / "yacht.py", "print(2)", "print(2")
    watch.shows("Python cannot run your file", "line 31")
    solve(folder, "choice")
    watch.shows("Choice passes", "Stage 3 of 6", "Your tests: 1 of 1 pass", "2 of 6")
    write(folder, {"yacht.py": YACHT.stub})
    watch.shows("Numbers passed before, and is broken now", "0 of 6")
    solve(folder, "straights")
    watch.shows("Every stage passes", "6 of 6")
    watch.press("e")
    watch.shows("Stage 7 of 10", "Copy the stub for best_category from README.md")
    watch.press("q")
    assert watch.process.wait(30) == 0
    assert b"\x1b[32m" in watch.raw


def test_a_long_check_says_so_and_gives_way_to_a_save_or_to_q(terminal, folder):
    slow = "import time\n" + starting_with("time.sleep(0.001)")
    watch = terminal("watch")
    watch.shows("Stage 1 of 6")
    write(folder, {"yacht.py": slow})
    watch.shows("Checking Numbers")
    solve(folder, "numbers")
    watch.shows("Numbers passes. On to the next stage", "1 of 6")
    write(folder, {"yacht.py": slow})
    watch.shows("Checking Numbers")
    watch.press("q")
    assert watch.process.wait(30) == 0


def test_watch_without_colour_or_unicode(terminal):
    watch = terminal("watch", NO_COLOR="1", PYTHONIOENCODING="ascii")
    watch.shows("x numbers . choice", "q quit")
    assert watch.raw.isascii()
    assert b"[31m" not in watch.raw and b"[1m" not in watch.raw


def test_a_session_rotates_survives_a_kill_and_ends_with_a_summary(terminal, folder):
    session = terminal("session", "yacht", "--names", "s01,s02,s03")
    session.shows("██", "Pilot s01", "Co-pilot s02", "Stage 1 of 6")
    write(folder, {"yacht.py": "def score("})
    session.shows("Runs A")
    write(folder, {"yacht.py": YACHT.stub})
    session.shows("Runs A R")
    solve(folder, "numbers")
    session.shows("Runs A R G", "Stage 2 of 6")
    session.press("sp")
    session.shows("Pilot s02", "Co-pilot s03", "PAUSED")
    session.press("l")  # Once this shows, the pause has been saved.
    session.shows("four_of_a_kind")
    session.process.kill()

    again = terminal("session", "yacht")
    again.shows("Pilot s02", "PAUSED", "Runs A R G", "Stage 2 of 6")
    again.press("q")
    again.shows("3 runs: 1 green, 1 red, 1 amber", "Numbers: passed at", "retrospective")
    assert again.process.wait(30) == 0
    replay = (folder.parent / "session-yacht.html").read_text(encoding="utf-8")
    assert '"def score("' in replay and replay.count('"colour"') == 3
    assert "in 2 turns" in (folder.parent / "session-yacht.txt").read_text(encoding="utf-8")


def test_the_clock_ends_a_turn(terminal):
    session = terminal("session", "--names", "s01,s02", "--minutes", "0.02")
    session.shows("Pilot s02", "SWAP SEATS")
    assert b"\a" in session.raw


def test_in_ping_pong_a_new_failing_test_ends_the_turn(terminal, folder):
    solve(folder, "numbers")
    session = terminal("session", "--names", "s01,s02", "--ping-pong")
    session.shows("Pilot s01", "Stage 2 of 6")
    with (folder / "test_yacht.py").open("a", encoding="utf-8") as file:
        file.write("def test_choice():\n    assert score([1] * 5, Category.CHOICE) == 5\n")
    session.shows("Pilot s02", "Runs R")
    assert session.process.poll() is None


def test_the_clue_the_trace_and_the_edit_come_one_after_another(terminal, folder):
    text = YACHT.checkpoint(YACHT.stage("yacht")).replace("return 50", "return 51")
    line = text.split("\n").index("        return 51") + 1
    write(folder, {"yacht.py": text})
    watch = terminal("watch")
    watch.shows("Yacht is wrong", f"line {line}", "t trace")
    verdict_drawn = watch.raw.index(b"q quit", watch.raw.index(b"Yacht is wrong"))
    assert verdict_drawn < watch.raw.index(b"return 51")
    watch.press("t")
    watch.shows("returns 51", "b back")
    watch.press("h")
    watch.shows("Hint 1 of 2", "nearly right")
    assert b"changed to" not in watch.raw
    watch.press("h")
    watch.shows("Hint 2 of 2", f"line {line} changed to: return 50")


def test_what_does_not_fit_is_on_the_next_page(terminal, folder):
    edit(folder / "yacht.py", "raise NotImplementedError", "print('noise\\n' * 20)")
    session = terminal("session", "--names", "s01,s02")
    session.shows("Numbers is wrong", "m more")
    assert "Pilot" in session.screen.display[0]
    session.press("m")
    session.shows("your code printed: noise noise", "Pilot s01")
