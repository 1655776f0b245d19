"""The other files of a student's that answer the kata too."""

from dataclasses import dataclass
from enum import IntEnum, auto

from dice_dojo.core.program import Program
from dice_dojo.intake.candidates import Candidate
from dice_dojo.intake.content import borrowed_functions
from dice_dojo.kit.kata import Kata

MOST_RIVALS = 4  # Each takes as long to judge as the answer.
HOW_TO_CHOOSE = "It is not clear which one to mark, so hand in only one."


class Claim(IntEnum):
    """A file's claim to be the answer, beside the one that is marked. The first is the best."""

    EQUAL = auto()
    LESSER = auto()
    UNSURE = auto()  # It writes no function of the kata, but may make one.
    MODULE = auto()  # The answer imports its functions. It counts only if it does better alone.


@dataclass(frozen=True)
class Rival:
    """It may have these functions of the kata."""

    file: str
    program: Program
    functions: tuple[str, ...]
    claim: Claim


def contenders(
    candidates: list[Candidate], program: Program, kata: Kata
) -> list[tuple[Claim, Candidate]]:
    """Those that compete with the first candidate, whose whole program is given, the best first.

    A copy in the same folder does not.
    """
    first, *others = candidates
    borrowed = borrowed_functions(program.pieces, program.files.values(), kata.functions)
    borrowed -= first.functions
    seen, found = {identity(first)}, []
    for other in others:
        if not (other.functions or other.made) or identity(other) in seen:
            continue
        seen.add(identity(other))
        if other.entry.name in program.files and other.functions <= borrowed:
            claim = Claim.MODULE
        elif not other.functions:
            claim = Claim.UNSURE
        else:
            claim = Claim.EQUAL if other.rank == first.rank else Claim.LESSER
        found.append((claim, other))
    return sorted(found, key=lambda each: each[0])


def identity(candidate: Candidate) -> tuple[object, ...]:
    folder = candidate.entry.parts[:-1]
    if candidate.program is None:
        return folder, candidate.problem
    return folder, *(piece.text for piece in candidate.program.pieces)
