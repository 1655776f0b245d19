"""Recognise the kata's own solutions. However many hand one in, that excuses none of them."""

from dataclasses import dataclass

from dice_dojo.grading.similar.code import Code
from dice_dojo.grading.similar.fragments import Cutter
from dice_dojo.kit.kata import Kata
from dice_dojo.sandbox.program import Program

LEAST_SHARE = 0.75
LEAST_FRAGMENTS = 30  # Anyone might write a shorter solution in the same way.


@dataclass(frozen=True)
class KnownSolution:
    title: str
    program: Program
    fragments: frozenset[int]

    def share_in(self, fragments: frozenset[int]) -> float:
        return len(self.fragments & fragments) / len(self.fragments)


def known_solutions(kata: Kata, cutter: Cutter) -> list[KnownSolution]:
    texts = [("the reference solution", kata.solution(extensions)) for extensions in (False, True)]
    texts += [
        (f"the checkpoint for {stage.title}", kata.checkpoint(stage)) for stage in kata.stages
    ]
    programs = [(title, Program.of(kata.filename, text)) for title, text in texts]
    return [KnownSolution(title, each, cutter.fragments(Code(each))) for title, each in programs]


def handed_in(fragments: frozenset[int], solutions: list[KnownSolution]) -> KnownSolution | None:
    """Of the solutions that a program holds, the one that is most like the whole of it."""
    held = [
        solution
        for solution in solutions
        if len(solution.fragments & fragments) >= LEAST_FRAGMENTS
        and solution.share_in(fragments) >= LEAST_SHARE
    ]
    return min(held, key=lambda solution: len(solution.fragments ^ fragments), default=None)
