"""Measure the browser page: its size, its start, and a check. It needs Chromium and npm install."""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit

NODE_MODULES = Path(__file__).resolve().parents[1] / "node_modules"
KATAS = ("yacht", "poker_dice", "farkle")
QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
READING_SECONDS = 5  # The page collects a kata's suites while its learner reads the task.
# Times are taken in the page, so that they hold none of Playwright's own.
WHEN = """([selector, text]) => document.querySelector(selector)?.textContent.includes(text)
    && performance.now() / 1000"""
CHECK = """code => new Promise((resolve) => {
    ace.edit("editor").setValue(code);
    const began = performance.now();
    const seconds = () => (performance.now() - began) / 1000;
    const [verdict, activity] = ["verdict", "activity"].map((id) => document.getElementById(id));
    let first;
    document.getElementById("check").click();
    new MutationObserver(() => { first ??= seconds(); }).observe(verdict, { childList: true });
    new MutationObserver(() => activity.textContent || resolve([first ?? seconds(), seconds()]))
        .observe(activity, { childList: true });
})"""


def visit(page: Page, file: Path, kata: Kata) -> Iterator[tuple[str, float]]:
    """The failing check is the longest there is: only the last core stage fails."""
    page.goto(f"{file.as_uri()}#{kata.name}", wait_until="commit")
    for name, sign in [
        ("editor usable", [".ace_text-layer", "raise"]),
        ("Python ready", ["#python-state", "ready"]),
    ]:
        yield name, page.wait_for_function(WHEN, arg=sign, polling=20).json_value()
    time.sleep(READING_SECONDS)
    failing = kata.checkpoint(kata.core[-2])
    yield f"{kata.name}: first verdict", page.evaluate(CHECK, failing)[0]
    verdict, clue = page.evaluate(CHECK, failing)
    yield f"{kata.name}: next verdict", verdict
    yield f"{kata.name}: with its clue", clue
    yield f"{kata.name}: all pass", page.evaluate(CHECK, kata.solution())[0]
    if "Every stage passes" not in page.inner_text("#verdict"):
        sys.exit(f"The reference for {kata.name} did not pass.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs, times = parser.parse_args().runs, defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "dojo.html")
        export = [sys.executable, "-m", "dice_dojo", "export", "web", file]
        subprocess.run([*export, "--runtime", NODE_MODULES], check=True, stdout=subprocess.DEVNULL)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET.split()
        )
        print(f"Chromium {browser.version}, from disk and offline. Medians of {runs} runs a kata.")
        print(f"{'size':<28}{file.stat().st_size / 10**6:6.1f} MB")
        for name in KATAS * runs:
            with browser.new_context(offline=True) as profile:
                profile.set_default_timeout(120_000)
                for measure, seconds in visit(profile.new_page(), file, Kit().kata(name)):
                    times[measure].append(seconds)
    for measure, seconds in times.items():
        print(f"{measure:<28}{median(seconds):6.2f} s")


if __name__ == "__main__":
    main()
