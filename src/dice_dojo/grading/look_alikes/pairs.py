"""Find the students who share what the rest of their class does not."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from dice_dojo.feedback.results import Result

BY_CHANCE = 4  # Of the weight that two programs share, so much is no evidence.
LEAST_SHARE = 0.7
LEAST_SHARE_WITH_WRONG_ANSWERS = 0.4
SMALL_CLASS = 8  # A smaller class is weighed as if it had so many students.
LONG_PROGRAM = 35  # In fragments. Programs this long do not come out the same by chance.
RAREST = 20  # So many of a student's fragments pick the classmates to compare with,
CLASSMATES = 8  # and so many are picked. That keeps the time in step with the class's size.


@dataclass(frozen=True)
class StudentCode:
    student: str
    group: str
    fragments: frozenset[int]
    result: Result


@dataclass(frozen=True)
class Pair:
    """`share` is the weight of what both have, as a part of all that they have."""

    student: str
    other: str
    share: float
    wrong_answers: tuple[str, ...]  # The stages in which both give the same rare wrong answers.


def find_pairs(entries: list[StudentCode]) -> list[Pair]:
    """The closest first. Five programs that are all alike give the four pairs that link them."""
    comparison = Comparison(entries)
    candidates = {
        (min(one, other), max(one, other))
        for one in range(len(entries))
        for other in comparison.nearest(one)
    }
    pairs = [comparison.pair(one, other) for one, other in sorted(candidates)]
    return links(sorted(filter(None, pairs), key=lambda pair: -pair.share))


class Comparison:
    """It knows a student by their place in `entries`."""

    def __init__(self, entries: list[StudentCode]) -> None:
        self.entries = entries
        self.weights = fragment_weights([entry.fragments for entry in entries])
        self.totals = [self.weight(entry.fragments) for entry in entries]
        self.wrong_answers = rare_wrong_answers([entry.result for entry in entries])
        self.holders: dict[int, list[int]] = defaultdict(list)
        for number, entry in enumerate(entries):
            for fragment in entry.fragments:
                self.holders[fragment].append(number)

    def weight(self, fragments: Iterable[int]) -> float:
        return math.fsum(self.weights[fragment] for fragment in fragments)

    def nearest(self, one: int) -> list[int]:
        """The classmates who have most of this student's rarest shared fragments."""
        entry = self.entries[one]
        if self.totals[one] <= BY_CHANCE:
            return []
        holders = [self.holders[each] for each in entry.fragments]
        shared = [numbers for numbers in holders if len(numbers) > 1]
        votes: Counter[int] = Counter()
        for numbers in sorted(shared, key=lambda numbers: (len(numbers), numbers))[:RAREST]:
            votes.update(numbers)
        ranked = [other for other, _ in votes.most_common() if other != one]
        if entry.group:
            ranked = [other for other in ranked if self.entries[other].group != entry.group]
        return ranked[:CLASSMATES]

    def pair(self, one: int, other: int) -> Pair | None:
        first, second = self.entries[one], self.entries[other]
        shared = self.weight(first.fragments & second.fragments)
        average = (self.totals[one] + self.totals[other]) / 2
        wrong_answers = tuple(
            stage for stage, _ in sorted(self.wrong_answers[one] & self.wrong_answers[other])
        )
        least_share = LEAST_SHARE_WITH_WRONG_ANSWERS if wrong_answers else LEAST_SHARE
        if shared - BY_CHANCE < least_share * average:
            return None
        return Pair(first.student, second.student, shared / average, wrong_answers)


def fragment_weights(programs: list[frozenset[int]]) -> dict[int, float]:
    """A fragment weighs 1 if at most two programs have it, falling to nothing if all have it.

    Copies of one long program count once, so that many copies cannot make it look usual.
    """
    counted = [program for program in programs if len(program) < LONG_PROGRAM]
    counted += {program for program in programs if len(program) >= LONG_PROGRAM}
    everyone = max(len(counted), SMALL_CLASS)
    counts = Counter(fragment for program in counted for fragment in program)
    return {
        fragment: math.log(everyone / max(count, 2)) / math.log(everyone / 2)
        for fragment, count in counts.items()
    }


def rare_wrong_answers(results: list[Result]) -> list[set[tuple[str, str]]]:
    """For each result, the stages and wrong answers that few share and no known mistake gives."""
    wrong_answers = [unexplained_wrong_answers(result) for result in results]
    counts = Counter(wrong_answer for each in wrong_answers for wrong_answer in each)
    few = max(len(results) / 50, 3)
    return [
        {wrong_answer for wrong_answer in each if counts[wrong_answer] <= few}
        for each in wrong_answers
    ]


def unexplained_wrong_answers(result: Result) -> set[tuple[str, str]]:
    wrong_answers = set()
    for stage in result.stages:
        failure = stage.failure
        if failure and failure.kind == "wrong" and failure.fingerprint and not stage.mistake:
            wrong_answers.add((stage.id, failure.fingerprint))
    return wrong_answers


def links(pairs: list[Pair]) -> list[Pair]:
    """Leave out each pair whose students the earlier pairs already link."""
    clusters: dict[str, set[str]] = {}
    kept = []
    for pair in pairs:
        cluster = clusters.get(pair.student, {pair.student})
        if pair.other not in cluster:
            kept.append(pair)
            joined = cluster | clusters.get(pair.other, {pair.other})
            clusters.update(dict.fromkeys(joined, joined))
    return kept
