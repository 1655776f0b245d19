"""Measure Dice Dojo beside the floor and its peers, in one run. It needs Linux and two cores."""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import psutil
from in_turns import in_turns
from submissions import quick_sources, quickest_sources, sources, write_class

from dice_dojo.kit.kit import Kit

DOJO = [str(Path(sys.executable).with_name("dojo"))]
MARKS_ONLY = [sys.executable, Path(__file__).resolve().with_name("marks_only.py")]
# Without the plugins that happen to be installed here, which would slow it down.
PYTEST = [sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload", "-pno:cacheprovider"]
CORES = sorted(os.sched_getaffinity(0))
ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}


def start(command: list, cwd: Path, **streams: object) -> subprocess.Popen:
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | streams
    return subprocess.Popen(
        command,
        cwd=cwd,
        env=ENVIRONMENT,
        preexec_fn=lambda: os.sched_setaffinity(0, CORES[:2]),
        **streams,
    )


def timed(command: list, cwd: Path, exits: tuple[int, ...] = (0,)) -> float:
    began = time.perf_counter()
    if (code := start(command, cwd).wait()) not in exits:
        sys.exit(f"{command} exited with {code}")
    return time.perf_counter() - began


def grading(folder: Path, dojo: list = DOJO) -> list:
    """The command, into an empty output folder, so that no earlier result can help."""
    shutil.rmtree(folder.with_suffix(".out"), ignore_errors=True)
    return [*dojo, "grade", folder, "--kata", "yacht", "--out", folder.with_suffix(".out")]


def results(folder: Path) -> list[dict]:
    return json.loads((folder.with_suffix(".out") / "results.json").read_bytes())


def typical(times: int, ours: Callable[[], float], theirs: Callable[[], float]) -> tuple:
    """The round with the median ratio. Within a round the machine's speed changes least."""
    rounds = sorted(((ours(), theirs()) for _ in range(times)), key=lambda r: r[0] / r[1])
    return rounds[times // 2]


def report(what: str, ours: float, theirs: float) -> None:
    print(f"{what:<44} {ours:8.2f} s {theirs:8.2f} s {ours / theirs:6.3f}x", flush=True)


def floor(root: Path, texts: list[str], name: str = "mixed") -> None:
    folder = write_class(root / name, texts)
    for what, dojo in {f"grade {len(texts)} {name}": DOJO, "  marks only": MARKS_ONLY}.items():
        command, out = grading(folder, dojo), folder.with_suffix(".out")
        report(f"{what}, one core / floor", *in_turns(command, folder, out, env=ENVIRONMENT))
    print(f"    protections: {', '.join(results(folder)[0]['protections'])}")


def quick(root: Path, texts: list[str]) -> None:
    floor(root, quick_sources(len(texts)), "quick")
    floor(root, quickest_sources(len(texts)), "quickest")


def peers(root: Path, texts: list[str]) -> None:
    from peers import nbgrader_course, pytest_folders

    texts = texts[:100]
    folder = write_class(root / "class", texts)
    folders = pytest_folders(root / "pytest", texts)
    course = nbgrader_course(root / "course", texts)
    before = timed(grading(folder), root)
    loop = sum(timed(PYTEST, each, exits=(0, 1)) for each in folders)
    between = timed(grading(folder), root)
    autograde = timed([sys.executable, "-m", "nbgrader", "autograde", "yacht"], course)
    ours = median([before, between, timed(grading(folder), root)])
    report(f"grade {len(texts)}, two cores / pytest loop", ours, loop)
    report(f"grade {len(texts)}, two cores / nbgrader", ours, autograde)


def check(root: Path, texts: list[str]) -> None:
    from peers import pytest_folders

    kata = Kit().kata("yacht")
    constants = "\nglobals().update(Category.__members__)\n"
    cases = {
        "the reference": kata.reference + constants,
        "the stub": kata.stub + constants,
        "a named mistake": next(text for text in sources(300) if "3 in Counter" in text),
    }
    for name, folder in zip(
        cases, pytest_folders(root / "check", list(cases.values())), strict=True
    ):
        ours, theirs = typical(
            15,
            lambda folder=folder: timed([*DOJO, "check", "yacht"], folder, exits=(0, 1)),
            lambda folder=folder: timed(PYTEST, folder, exits=(0, 1)),
        )
        report(f"check {name} / one pytest", ours, theirs)


def watch(root: Path, texts: list[str]) -> None:
    timed([*DOJO, "start", "workspace"], root)
    folder = root / "workspace" / "yacht"
    process = start([*DOJO, "watch"], folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def verdict() -> str:
        screen = ""
        while "q quit" not in screen:
            screen += process.stdout.readline().decode() or sys.exit("watch ended")
        return screen

    verdict()
    waits = []
    for number in range(15):
        time.sleep(1)  # Nobody saves again at once.
        began = time.perf_counter()
        (folder / "yacht.py").write_text(f"{Kit().kata('yacht').reference}# {number}\n", "utf-8")
        if "6 of 6" not in verdict():
            sys.exit("watch did not pass the reference")
        waits.append(time.perf_counter() - began)
    process.communicate(b"q")
    print(f"save to verdict: median {median(waits):.2f} s, worst {max(waits):.2f} s")


def hunt(root: Path, texts: list[str]) -> None:
    timed([*DOJO, "start", "hunting"], root)
    folder = root / "hunting" / "yacht"
    timed([*DOJO, "reset", "--to", "straights"], folder)
    seconds = median(timed([*DOJO, "hunt"], folder, exits=(1,)) for _ in range(5))
    print(f"hunt, all of Yacht's core: median {seconds:.2f} s")


def watched_grading(folder: Path) -> tuple[float, float, float]:
    """The seconds, and the peak MB of all the grader's processes: with shared pages counted
    once, and counted in each process."""
    began, once, in_each = time.perf_counter(), 0, 0
    process = start(grading(folder), folder.parent)
    while process.poll() is None:
        try:
            family = [parent := psutil.Process(process.pid), *parent.children(recursive=True)]
            memory = [member.memory_full_info() for member in family]
        except psutil.Error:
            continue
        once = max(once, sum(each.pss for each in memory))
        in_each = max(in_each, sum(each.rss for each in memory))
        time.sleep(0.5)
    return time.perf_counter() - began, once / 2**20, in_each / 2**20


def scale(root: Path, texts: list[str]) -> None:
    small, large = (write_class(root / f"class{n}", sources(n)) for n in (300, 3000))
    few, _, _ = watched_grading(small)
    first = results(small)
    many, once, in_each = watched_grading(large)
    report("grade 3,000 / grade 300", many, few)
    print(f"    peak memory of all processes: {once:.0f} MB (PSS), {in_each:.0f} MB (RSS)")
    print(f"    both runs give the same records: {first == results(large)[:300]}")


def evolve(root: Path, texts: list[str]) -> None:
    names = {"__name__": __name__}
    kata = Kit().kata("farkle_strategy")
    exec(kata.reference, names)
    rules = {"__file__": str(kata.suites / "rules.py")}
    exec((kata.suites / "rules.py").read_text(encoding="utf-8"), rules)
    for seed in range(1, 6):
        began = time.perf_counter()
        policy = names["evolve"](names["POINTS"], seed)
        seconds, value = time.perf_counter() - began, rules["value"](policy, names["POINTS"])
        print(f"evolve, seed {seed}: {value:.6f} in {seconds:.1f} s")
    began = time.perf_counter()
    value = names["roll_value"](0, 6, names["POINTS"])
    print(f"solve: {value:.6f} in {time.perf_counter() - began:.2f} s")


PARTS = {part.__name__: part for part in (floor, quick, check, watch, hunt, peers, scale, evolve)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"some of: {', '.join(PARTS)}; by default all")
    parser.add_argument("--submissions", type=Path, help="a folder of solutions that you trust")
    arguments = parser.parse_args()
    chosen = sources(300)
    if arguments.submissions:
        chosen = [p.read_text(encoding="utf-8") for p in sorted(arguments.submissions.glob("*.py"))]
    print(f"Python {platform.python_version()}, {platform.system()}, {len(CORES)} cores")
    print(f"{'':<44} {'ours':>10} {'other':>10} {'ratio':>7}")
    with tempfile.TemporaryDirectory() as scratch:
        for part in arguments.parts or PARTS:
            PARTS[part](Path(scratch), chosen)
