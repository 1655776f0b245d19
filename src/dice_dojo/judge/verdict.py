"""All that the judge found out about one program."""

from dataclasses import dataclass, field

from dice_dojo.judge.failure import Finding
from dice_dojo.judge.submission import Notes
from dice_dojo.kit.manifest import Stage
from dice_dojo.sandbox.compiling import Statement
from dice_dojo.sandbox.load import Skip
from dice_dojo.sandbox.program import Program


@dataclass(frozen=True)
class Share:
    """How many of a stage's inputs it was judged on. See `excuses`."""

    judged: int
    total: int


@dataclass
class StageVerdict:
    stage: Stage
    findings: dict[str, Finding] = field(default_factory=dict)  # By the failing test's name.
    notes: Notes = field(default_factory=Notes)
    share: Share | None = None  # Set if some inputs were excused.

    @property
    def passed(self) -> bool:
        return not self.findings

    @property
    def main_test(self) -> str:
        """The failing test that tells most: a check of many inputs, before a named example."""
        for name, finding in self.findings.items():
            if finding.failure.total != 1 or finding.failure.kind == "unwritten":
                return name
        return next(iter(self.findings))

    @property
    def main_finding(self) -> Finding:
        return self.findings[self.main_test]


@dataclass(frozen=True)
class Verdict:
    """`stages` has those that were tried, in the order in which they were."""

    program: Program
    stages: list[StageVerdict]
    skipped: list[tuple[Statement, Skip]]
    printed: str = ""  # By the top level.
    twins: tuple[str, ...] = ()  # See `TopLevel`.
