"""Measure the search for look-alikes. docs/look-alikes.md gives the figures and the method."""

import argparse
import time
from collections import Counter
from pathlib import Path
from random import Random

from disguises import LEVELS, disguise
from submissions import sources

from dice_dojo.core.program import Program
from dice_dojo.grading.look_alikes.search import REFERENCE, LookAlike, Work, look_alikes
from dice_dojo.grading.pages import look_alikes_page
from dice_dojo.kit.kit import Kit
from dice_dojo.marking import Marker, open_marker

YACHT = Kit().kata("yacht")
CLASS_SIZE, TIMED = 3000, 100
COPIES_AT_ONCE = 8
SMALL_CLASSES, SMALL_CLASS_SIZE = 25, 40


def marked(marker: Marker, student: str, text: str) -> Work:
    program = Program.of(YACHT.filename, text)
    return Work(student, "", program, marker.mark_program(program))


def cost(marker: Marker, originals: list[str]) -> None:
    """Marking is timed on a sample, whose results stand in for those of the rest."""
    random, texts = Random(1), sources(CLASS_SIZE)
    if originals:  # The worst case: everyone has a look-alike.
        texts = [disguise(random.choice(originals), 0.5, random) for _ in range(CLASS_SIZE)]
    start = time.perf_counter()
    sample = [marked(marker, "", text).result for text in texts[:TIMED]]
    marking = (time.perf_counter() - start) * CLASS_SIZE / TIMED
    works = [
        Work(f"s{number:04}", "", Program.of(YACHT.filename, text), sample[number % TIMED])
        for number, text in enumerate(texts)
    ]
    start = time.perf_counter()
    found = look_alikes(works, YACHT)
    look_alikes_page(found, YACHT)
    comparing = time.perf_counter() - start
    print(f"{CLASS_SIZE} submissions, {len(found)} look-alikes: {comparing:.1f} s to compare,")
    print(f"{marking:.0f} s to mark on one core, so it adds {comparing / marking:.1%}")


def linked(student: str, pairs: list[LookAlike]) -> set[str]:
    cluster = {student}
    for _ in pairs:
        for pair in pairs:
            if cluster & {pair.student, pair.other}:
                cluster |= {pair.student, pair.other}
    return cluster


def report_flagged(classes: list[list[Work]]) -> None:
    flagged = 0
    pairs: Counter[tuple[str, ...]] = Counter()
    for works in classes:
        found = look_alikes(works, YACHT)
        pairs.update(tuple(sorted([each.student, each.other])) for each in found)
        named = {name for each in found for name in (each.student, each.other)}
        flagged += len(named - {REFERENCE})
    print(f"  With no copy added, {flagged} of {sum(map(len, classes))} students are flagged")
    for pair, times in pairs.most_common():
        print(f"    {' and '.join(pair)}: in {times} of the classes")


def copies_found(works: list[Work], copies: dict[str, Work]) -> int:
    """Every student is copied once, and the copies join the class a few at a time."""
    found = 0
    for start in range(0, len(works), COPIES_AT_ONCE):
        copied = [work.student for work in works[start : start + COPIES_AT_ONCE]]
        pairs = look_alikes(works + [copies[student] for student in copied], YACHT)
        found += sum(copies[student].student in linked(student, pairs) for student in copied)
    return found


def accuracy(marker: Marker, texts: dict[str, str]) -> None:
    works = [marked(marker, student, text) for student, text in texts.items()]
    random = Random(1)
    copies_by_level = {
        level: {
            student: marked(marker, f"copy of {student}", disguise(text, chance, random))
            for student, text in texts.items()
        }
        for level, chance in LEVELS.items()
    }
    size = min(SMALL_CLASS_SIZE, len(works))
    for classes in [works], [random.sample(works, size) for _ in range(SMALL_CLASSES)]:
        print(f"Classes of {len(classes[0])}: {len(classes)}")
        report_flagged(classes)
        for level, copies in copies_by_level.items():
            found = sum(copies_found(each, copies) for each in classes)
            print(f"  {level}: {found} of {sum(map(len, classes))} copies are found")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["cost", "accuracy"])
    parser.add_argument("folder", type=Path, nargs="?", help="Yacht solutions, a .py file each")
    arguments = parser.parse_args()
    if arguments.measure == "accuracy" and not arguments.folder:
        parser.error("accuracy needs a folder of solutions")
    paths = sorted(arguments.folder.glob("*.py")) if arguments.folder else []
    texts = {path.stem: path.read_text(encoding="utf-8") for path in paths}
    with open_marker(YACHT, YACHT.core) as marker:
        if arguments.measure == "cost":
            cost(marker, list(texts.values()))
        else:
            accuracy(marker, texts)


if __name__ == "__main__":
    main()
