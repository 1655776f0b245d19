"""What is being graded."""

from dataclasses import dataclass
from pathlib import Path

from dice_dojo.feedback.results import Result
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.sandbox.limits import Limits


@dataclass(frozen=True)
class Task:
    """`secrets` are folders that no submission may read."""

    kata: Kata
    stages: tuple[Stage, ...]
    limits: Limits
    secrets: tuple[Path, ...] = ()

    @property
    def titles(self) -> dict[str, str]:
        return {stage.id: stage.title for stage in self.stages}

    def unmarked(self, reason: str) -> Result:
        return Result.ungraded(self.kata.name, self.stages, "unreadable", reason)
