"""The result record: what every entry point turns into its own output."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from dice_dojo.core.failures import Failure, Outcome
from dice_dojo.core.syntax import without_marked_line
from dice_dojo.feedback.blocks import Block, as_text, code, prose
from dice_dojo.feedback.clue import Clue
from dice_dojo.kit.manifest import Stage

Status = Literal["graded", "unreadable", "missing", "ambiguous"]
FORMAT = 1


@dataclass(frozen=True)
class StageResult:
    id: str
    outcome: Outcome
    max_score: float
    blocks: tuple[Block, ...] = ()  # All that the student is told about the stage.
    mistake: str | None = None
    gist: str = ""  # The same for students who fail in the same way.
    in_common: str | None = None  # A sentence that is true of all the stage's wrong answers.
    failure: Failure | None = None
    failed_tests: tuple[str, ...] = ()
    share: float = 0  # Of its points, that it earns though it has failed.
    has_lead: bool = False  # Whether the message gives more to go on than a wrong call.
    clues: tuple[Clue, ...] = ()  # Surest first. `blocks` already tells of them.
    trace: tuple[Block, ...] = ()  # The failing call line by line, and what `blocks` left out.

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "StageResult":
        fields = dict(data)
        fields["failed_tests"] = tuple(data["failed_tests"])
        fields["blocks"] = tuple(Block(**block) for block in data["blocks"])
        fields["trace"] = tuple(Block(**block) for block in data["trace"])
        fields["clues"] = tuple(Clue(**clue) for clue in data["clues"])
        if failure := data["failure"]:
            fields["failure"] = Failure(**failure | {"error_kinds": tuple(failure["error_kinds"])})
        return cls(**fields)

    @property
    def message(self) -> str:
        return as_text(self.blocks)

    @property
    def own_hints(self) -> tuple[tuple[Block, ...], ...]:
        """Two hints from a proved repair: what to look for, and the edit. No message shows them."""
        where: list[Block] = []
        edits: list[Block] = []
        for clue in self.clues:
            if clue.edit is None:
                continue
            place = f"{clue.file}, line {clue.line}"
            opening = "And" if where else "Your code is nearly right."
            text = f"{opening} {'in' if where else 'In'} {place}, the problem is {clue.about}:"
            where += [prose(text), code(clue.source)]
            change = f"this code near {place}:" if "\n" in clue.edit else f"{place} changed to:"
            opening = "And" if edits else "This stage passes"
            edits += [prose(f"{opening} with {change}"), code(clue.edit)]
        return (tuple(where), tuple(edits)) if edits else ()

    @property
    def passed(self) -> bool:
        return self.outcome == "passed"

    @property
    def unwritten(self) -> bool:
        """A clue shows that there is code, though the call ends in the stub's `raise`."""
        return self.failure is not None and self.failure.kind == "unwritten" and not self.clues

    @property
    def score(self) -> float:
        return self.max_score if self.passed else round(self.max_score * self.share, 6) or 0

    def record(self) -> dict[str, Any]:
        keys = ("id", "outcome", "score", "max_score", "message", "mistake", "in_common")
        fields = {key: getattr(self, key) for key in keys}
        clues = [clue.record() for clue in self.clues]
        return {**fields, "clues": clues, "unwritten": self.unwritten}


@dataclass(frozen=True)
class Result:
    """`review` says why an instructor should look before trusting the mark."""

    kata: str
    status: Status
    max_score: float
    stages: list[StageResult] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    review: list[str] = field(default_factory=list)
    protections: list[str] = field(default_factory=list)
    file: str = ""  # The file that was marked.
    printed: str = ""  # By the top level of the program.
    top_level_failed: bool = False  # Whether a statement there was skipped.

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Result":
        fields = dict(data)
        fields["stages"] = [StageResult.from_json(each) for each in data["stages"]]
        return cls(**fields)

    def to_json(self) -> dict[str, Any]:
        """Every field, for a cache. What users may rely on is `record`."""
        return asdict(self)

    @classmethod
    def ungraded(cls, kata: str, stages: tuple[Stage, ...], status: Status, why: str) -> "Result":
        return cls(kata, status, points(stages), remarks=[why], review=[without_marked_line(why)])

    @property
    def score(self) -> float | None:
        return round(sum(s.score for s in self.stages), 6) if self.status == "graded" else None

    @property
    def first_unmet(self) -> StageResult | None:
        return next((stage for stage in self.stages if not stage.passed), None)

    @property
    def passed(self) -> bool:
        return self.status == "graded" and self.first_unmet is None

    def record(self) -> dict[str, Any]:
        keys = ("kata", "status", "score", "max_score", "remarks", "review", "protections")
        stages = [stage.record() for stage in self.stages]
        fields = {key: getattr(self, key) for key in keys}
        return {"format": FORMAT, **fields, "stages": stages, "file": self.file}


def points(stages: tuple[Stage, ...]) -> float:
    return round(sum(stage.points for stage in stages), 6)
