"""Measure `dojo mark` on a large class that two markers have nearly finished. It needs Chromium."""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright
from submissions import sources, write_class

DOJO = [sys.executable, "-m", "dice_dojo"]
ROUNDS = 15
# The time is taken in the page, so that it holds none of Playwright's own.
PRESS = """key => new Promise((resolve) => {
    const start = performance.now();
    new MutationObserver(() => {
        if (document.body.ariaBusy === "false") resolve((performance.now() - start) / 1000);
    }).observe(document.body, { attributes: true });
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
})"""
LOADED = "performance.getEntriesByType('navigation')[0].loadEventEnd / 1000"


def marked_rows(numbers: range) -> str:
    """Each student has a rubric item, a line comment and a comment."""
    rows = ["student,stage,extra,rubric_item,line,comment", ",style,-0.5,names,,Unclear names"]
    for number in numbers:
        who = f"s{number:04}"
        rows += [f"{who},,,names,,", f"{who},,,,8,Why?", f"{who},,,,,Well done"]
    return "\n".join(rows) + "\n"


def measure(out: Path) -> None:
    command, start = [*DOJO, "mark", out, "--as", "t01"], time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().removeprefix("Mark: ").strip()
            print(f"The command starts in {time.perf_counter() - start:.2f} s")
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page()
                page.goto((out / "feedback/s0001.html").as_uri())  # Chromium's own start-up.
                page.goto(address)
                print(f"The report opens in {page.evaluate(LOADED):.2f} s")
                page.click("#next-left")
                page.wait_for_url("**/student-*")
                times = [[page.evaluate(PRESS, key) for key in "1n"] for _ in range(ROUNDS)]
        finally:
            server.terminate()
    saves, moves = zip(*times, strict=True)
    print(f"A save takes {median(saves):.3f} s, and the next student {median(moves):.3f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000)
    count = parser.parse_args().students
    with tempfile.TemporaryDirectory() as folder:
        source, out = write_class(Path(folder, "class"), sources(count)), Path(folder, "marks")
        options = ["--kata", "yacht", "--out", out, "--by-hand", "style=2"]
        subprocess.run([*DOJO, "grade", source, *options], check=True, stdout=subprocess.DEVNULL)
        halves = {"t01": range(1, count // 2), "t02": range(count // 2 + 2 * ROUNDS, count + 1)}
        for marker, numbers in halves.items():
            (out / f"adjustments-{marker}.csv").write_text(marked_rows(numbers), encoding="utf-8")
        measure(out)


if __name__ == "__main__":
    main()
