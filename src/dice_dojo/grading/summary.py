"""The figures of a class, for the terminal and the report alike."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from dice_dojo.feedback.results import StageResult
from dice_dojo.grading.batch import Mark
from dice_dojo.grading.pool import Task
from dice_dojo.kit.manifest import Stage


@dataclass(frozen=True)
class CommonFailure:
    sentence: str
    stages: list[str]
    students: list[str]
    example: StageResult


class Summary:
    def __init__(self, marks: list[Mark], task: Task) -> None:
        self.task = task
        self.graded = [mark for mark in marks if mark.result.status == "graded"]
        self.scores = sorted(mark.result.score or 0 for mark in self.graded)
        self.statuses = Counter(mark.result.status for mark in marks)
        flagged = [mark for mark in marks if mark.result.review]
        self.to_review = sorted(flagged, key=lambda mark: mark.result.status == "graded")
        self.protections = self.graded[0].result.protections if self.graded else []

    @property
    def mean(self) -> float | None:
        return round(sum(self.scores) / len(self.scores), 2) if self.scores else None

    def distribution(self) -> list[tuple[float, int]]:
        """How many have each score. The scores of passing stages in order are always listed."""
        stages = self.task.stages
        steps = [round(sum(s.points for s in stages[:n]), 6) for n in range(len(stages) + 1)]
        return [(score, self.scores.count(score)) for score in sorted({*steps, *self.scores})]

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
        titles = {stage.id: stage.title for stage in self.task.stages}
        found = []
        for predicate, hits in groups.items():
            students = list(dict.fromkeys(who for who, _ in hits))
            stages = [titles[name] for name in titles if any(s.id == name for _, s in hits)]
            sentence = f"{len(students):,} of {len(self.graded):,} {predicate}"
            found.append(CommonFailure(sentence, stages, students, hits[0][1]))
        return sorted(found, key=lambda f: (-len(f.students), f.example.mistake is None))[:most]

    def _predicate(self, stage: StageResult) -> str:
        if stage.mistake:
            return self.task.kata.mistakes[stage.mistake].summary
        return f"fail like this: {' '.join(stage.gist.split())}"
