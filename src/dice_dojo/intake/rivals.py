"""The other files of a student's that answer the kata too."""

from dataclasses import dataclass

from dice_dojo.intake.candidates import Candidate
from dice_dojo.intake.content import borrowed_functions
from dice_dojo.kit.kata import Kata
from dice_dojo.sandbox.program import Program

MOST_RIVALS = 4  # Each takes as long to judge as the answer.
HOW_TO_CHOOSE = "Keep one and grade again, or name it under `file` in adjustments.csv."


@dataclass(frozen=True)
class Rival:
    """It writes these functions of the kata. An equal one has as good a claim as the answer."""

    file: str
    program: Program
    functions: tuple[str, ...]
    is_equal: bool


def contenders(candidates: list[Candidate], program: Program, kata: Kata) -> list[Candidate]:
    """Those that compete with the first candidate, whose whole program is given.

    The module from which it imports a function does not, nor does a copy in the same folder.
    """
    first, *others = candidates
    borrowed = borrowed_functions(program.pieces, program.files.values(), kata.functions)
    borrowed -= first.functions
    seen, found = {identity(first)}, []
    for other in others:
        is_its_module = other.entry.name in program.files and other.functions <= borrowed
        if other.functions and not is_its_module and identity(other) not in seen:
            seen.add(identity(other))
            found.append(other)
    return found


def identity(candidate: Candidate) -> tuple[object, ...]:
    folder = candidate.entry.parts[:-1]
    if candidate.program is None:
        return folder, candidate.problem
    return folder, *(piece.text for piece in candidate.program.pieces)
