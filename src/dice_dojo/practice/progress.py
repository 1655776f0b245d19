"""How far a learner has come in a kata. The terminal and the browser keep it by these rules."""

from dataclasses import dataclass, field, replace

from dice_dojo.feedback.results import Result
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import EXAMPLE_SECONDS, Stage


@dataclass(frozen=True)
class Progress:
    passed: list[str] = field(default_factory=list)  # The stages' ids, as last checked.
    reached: int = 0  # The most stages that have ever passed in a row.
    hints: dict[str, int] = field(default_factory=dict)  # How many were seen, by stage.

    def after(self, kata: Kata, result: Result) -> "Progress":
        """With what a check found. Beyond a failure, a stage that it did not try is in doubt."""
        tried = {stage.id: stage.passed for stage in result.stages}
        passed, in_doubt = [], False
        for stage in kata.stages:
            if stage.id in tried:
                passes = tried[stage.id]
                in_doubt = in_doubt or not passes
            else:
                passes = stage.id in self.passed and not in_doubt
            if passes:
                passed.append(stage.id)
        now = replace(self, passed=passed)
        return replace(now, reached=max(self.reached, now.in_a_row(kata.stages)))

    def in_a_row(self, stages: tuple[Stage, ...]) -> int:
        """How many of these stages pass, from the first on."""
        for number, stage in enumerate(stages):
            if stage.id not in self.passed:
                return number
        return len(stages)

    def quick_first(self, stages: tuple[Stage, ...]) -> tuple[Stage, ...]:
        """A slow stage that passed last time is tried last, so that it delays no failure."""
        slow = [s for s in stages if s.id in self.passed and s.example_seconds > EXAMPLE_SECONDS]
        return tuple(sorted(stages, key=lambda stage: stage in slow))


@dataclass(frozen=True)
class ProgressChange:
    """What one check changed for the learner."""

    passed: list[str]  # The stages' ids.
    stage: Stage | None  # The one to work on. None when all pass.
    cleared: list[Stage]  # Passed now for the first time.
    broke: bool  # The stage to work on has passed before.

    @classmethod
    def of(
        cls, kata: Kata, stages: tuple[Stage, ...], before: Progress, result: Result
    ) -> "ProgressChange":
        after = before.after(kata, result)
        done = after.in_a_row(stages)
        return cls(
            passed=after.passed,
            stage=stages[done] if done < len(stages) else None,
            cleared=list(stages[before.reached : done]),
            broke=result.first_unmet is not None and done < before.reached,
        )

    @property
    def news(self) -> str:
        if self.stage and self.broke:
            return f"{self.stage.title} passed before, and is broken now."
        if self.stage and self.cleared:
            return f"{self.cleared[-1].title} passes. On to the next stage."
        return ""
