"""The figures of a class, for the terminal and the report alike."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import accumulate

from dice_dojo.feedback.results import StageResult
from dice_dojo.grading.mark import Mark
from dice_dojo.grading.marks.final import Scheme
from dice_dojo.kit.manifest import Stage

MOST_BARS = 15


@dataclass(frozen=True)
class CommonFailure:
    sentence: str
    stages: list[str]
    students: list[str]
    example: StageResult


class Summary:
    def __init__(self, marks: list[Mark], scheme: Scheme) -> None:
        self.task, self.scheme = scheme.task, scheme
        self.graded = [mark for mark in marks if mark.result.status == "graded"]
        self.scores = [mark.score for mark in marks if mark.score is not None]
        self.statuses = Counter("excused" if m.excused else m.result.status for m in marks)
        flagged = [mark for mark in marks if mark.review]
        self.to_review = sorted(flagged, key=lambda mark: mark.score is not None)
        self.protections = self.graded[0].result.protections if self.graded else []

    @property
    def mean(self) -> float | None:
        return round(sum(self.scores) / len(self.scores), 2) if self.scores else None

    def distribution(self) -> list[tuple[float, int]]:
        """How many have each score. The scores of passing stages in order are always listed.
        Where penalties make too many different scores, they are rounded down."""
        steps = [round(total, 6) for total in accumulate(self.scheme.weights.values(), initial=0)]
        if self.scheme.max_score < MOST_BARS:
            steps += range(math.ceil(self.scheme.max_score))
        counts = Counter(self.scores)
        if len(counts) > MOST_BARS:
            counts = Counter(map(math.floor, self.scores))
        return [(score, counts[score]) for score in sorted({*steps, *counts})]

    def pass_counts(self) -> list[tuple[Stage, int]]:
        passes = Counter(s.id for mark in self.graded for s in mark.result.stages if s.passed)
        return [(stage, passes[stage.id]) for stage in self.task.stages]

    def common_failures(self, most: int) -> list[CommonFailure]:
        """Failures grouped by their named mistake, or else by what went wrong."""
        groups: dict[str, list[tuple[str, StageResult]]] = defaultdict(list)
        for mark in self.graded:
            for stage in mark.result.stages:
                if not stage.passed:
                    groups[self._predicate(stage)].append((mark.sender.id, stage))
        found = []
        for predicate, hits in groups.items():
            students = list(dict.fromkeys(who for who, _ in hits))
            failed = {stage.id for _, stage in hits}
            stages = [title for name, title in self.task.titles.items() if name in failed]
            sentence = f"{len(students):,} of {len(self.graded):,} {predicate}"
            found.append(CommonFailure(sentence, stages, students, hits[0][1]))
        return sorted(found, key=lambda f: (-len(f.students), f.example.mistake is None))[:most]

    def _predicate(self, stage: StageResult) -> str:
        if stage.mistake:
            return self.task.kata.mistakes[stage.mistake].summary
        if stage.unwritten:
            return "have not written a stage"
        if stage.in_common and all(clue.kind == "repair" for clue in stage.clues):
            return f"fail like this: {stage.in_common}"
        return f"fail like this: {' '.join(stage.gist.split())}"
