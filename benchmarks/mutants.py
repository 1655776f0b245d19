"""Mark cosmic-ray's mutants of a reference with its hidden suites, and list those that survive.

The mutants are only ever strings, so no file is changed. This needs the `mutation` extra.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import count, zip_longest

from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

from dice_dojo.core.program import Program, parse
from dice_dojo.kit.kata import Kata, Mistake
from dice_dojo.kit.kit import Kit
from dice_dojo.marking import open_marker


class Undiagnosed(Kata):
    """A kata with no known mistakes. Naming one takes time and changes no mark."""

    @property
    def mistakes(self) -> dict[str, Mistake]:
        return {}


def mutants(source: str) -> Iterator[str]:
    """Every use of every operator that needs no configuration, as `cosmic-ray init` has it."""
    for operator in map(get_operator, operator_names()):
        if not operator.arguments():
            for occurrence in count():
                if (mutant := mutate_code(source, operator(), occurrence)) is None:
                    break
                yield mutant


def change(source: str, mutant: str) -> tuple[int, str]:
    """The number and the new text of the first line that differs."""
    lines = zip_longest(source.splitlines(), mutant.splitlines(), fillvalue="")
    return next((n, new.strip()) for n, (old, new) in enumerate(lines, 1) if old != new)


def fates(kata: Kata, lines: list[int]) -> Iterator[tuple[str, int, str]]:
    """How each mutant of these lines ends, with its change. No lines means all."""
    changes = {mutant: change(kata.reference, mutant) for mutant in mutants(kata.reference)}
    chosen = [mutant for mutant, (line, _) in changes.items() if line in lines or not lines]
    stages = kata.stages
    with open_marker(kata, stages) as marker:
        marker.finds_clues = False
        if not marker.mark_program(kata.reference_program).passed:
            raise SystemExit(f"The reference of {kata.name} fails, so a kill would prove nothing.")
        for mutant in sorted(chosen, key=changes.__getitem__):
            try:
                parse(mutant)
            except SyntaxError:
                yield "did not compile", *changes[mutant]
                continue
            result = marker.mark_program(
                Program.of(kata.filename, mutant), stages, to_first_failure=True
            )
            if failed := result.first_unmet:
                # Neighbouring mutants tend to die in the same stage, so that one goes first.
                stages = tuple(sorted(stages, key=lambda stage: stage.id != failed.id))
                fate = "timed out" if failed.outcome == "timeout" else "killed"
            else:
                fate = "survived" if result.passed else result.status
            yield fate, *changes[mutant]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("katas", nargs="*", default=["yacht", "farkle", "poker_dice"])
    parser.add_argument("--lines", nargs="+", type=int, default=[], help="mutate only these lines")
    options = parser.parse_args()
    for kata in map(Kit().kata, options.katas):
        tally = Counter[str]()
        for fate, line, text in fates(Undiagnosed(kata.root, kata.name), options.lines):
            tally[fate] += 1
            if fate != "killed":
                print(f"{kata.filename}:{line} {fate}: {text}", flush=True)
        counts = ", ".join(f"{number} {fate}" for fate, number in tally.most_common())
        print(f"{kata.name}: {tally.total()} mutants, {counts}", flush=True)


if __name__ == "__main__":
    main()
