"""What clues cost: for a class, for right answers, and for a learner who waits for one."""

import argparse
import os
import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

from submissions import PARTS, sources

from dice_dojo.core.program import PARSE_ERRORS, Program
from dice_dojo.feedback.clues.edits import one_line_edits
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.marking import open_marker

YACHT = Kit().kata("yacht")


def processor_time(work: Callable[[], object]) -> float:
    """The seconds used by this process and by all that it started."""
    before = os.times()
    work()
    after = os.times()
    used = after.user + after.system + after.children_user + after.children_system
    return used - (before.user + before.system + before.children_user + before.children_system)


def mark_all(texts: list[str], finds_clues: bool) -> None:
    with open_marker(YACHT, YACHT.core) as marker:
        marker.finds_clues = finds_clues
        for text in texts:
            marker.mark_program(Program.of(YACHT.filename, text))


def a_class(name: str, texts: list[str]) -> None:
    without = processor_time(partial(mark_all, texts, False))
    with_clues = processor_time(partial(mark_all, texts, True))
    print(
        f"{len(texts)} {name}: without clues {without:.1f} s, "
        f"with clues {with_clues:.1f} s, {with_clues / without:.2f}x"
    )


def a_learner(kata: Kata, count: int) -> None:
    """Each program is the kata's last core checkpoint with one random edit that makes it fail."""
    right = kata.checkpoint(kata.core[-1])
    edits = one_line_edits(right)
    Random(1).shuffle(edits)
    verdicts: list[float] = []
    waits, pointed = [], 0
    with open_marker(kata, kata.core) as marker:
        marker.on_verdict = lambda _: verdicts.append(time.perf_counter())
        for edit in edits:
            try:
                program = Program.of(kata.filename, right).with_text(
                    kata.filename, edit.applied_to(right)
                )
            except PARSE_ERRORS:
                continue
            if failed := marker.mark_program(program, to_first_failure=True).first_unmet:
                waits.append(time.perf_counter() - verdicts[-1])
                pointed += any(clue.line == edit.line for clue in failed.clues)
            if len(waits) == count:
                break
    print(
        f"{kata.name}: clues follow the verdict after {median(waits):.2f} s (median), "
        f"{max(waits):.2f} s at most; {pointed} of {count} name the edited line"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--slips", type=int, default=20, help="for each kata")
    options = parser.parse_args()
    texts = sources(options.students)
    wrong_lines = [f"return {wrong}\n" for _, wrong in PARTS.values()]
    right = [text for text in texts if not any(line in text for line in wrong_lines)]
    mark_all(texts[:1], False)  # pytest is loaded once, for neither side.
    a_class(f"submissions, {len(texts) - len(right)} wrong", texts)
    a_class("right submissions", right)
    for name in ("yacht", "farkle", "poker_dice"):
        a_learner(Kit().kata(name), options.slips)


if __name__ == "__main__":
    main()
