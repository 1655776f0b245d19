"""A slip that can be seen in the code, with the edit that would undo it."""

from dataclasses import dataclass
from enum import Enum, auto

from dice_dojo.feedback.clues.source import (
    Edit,
    Placed,
    Source,
)


class Proof(Enum):
    """What the fix must do before a slip is shown. Code that is never meant needs the least."""

    CHANGES_THE_ANSWER = auto()
    CORRECTS_THE_CALL = auto()
    CORRECTS_A_SAMPLE = auto()


@dataclass(frozen=True)
class Slip:
    line: int
    text: str
    gist: str
    fix: tuple[Edit, ...]
    proof: Proof = Proof.CHANGES_THE_ANSWER
    is_tidy: bool = True  # The fix is what a person would write, so it may become a repair.


def fix(source: Source, node: Placed, text: str) -> tuple[Edit, ...]:
    return tuple(source.replacing(node, text, "a slip"))
