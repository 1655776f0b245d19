"""A few inputs that most wrong edits fail on, so that few need the whole suite."""

from functools import lru_cache

from dice_dojo.feedback.clues.bench import Bench
from dice_dojo.judge.cases import Cases
from dice_dojo.judge.failure import Finding
from dice_dojo.judge.findings import spread

FEW = 8
LOOKED_AT = 8_000


def sample_of(bench: Bench, finding: Finding) -> Cases | None:
    """Some inputs that failed, and some of every kind."""
    cases = finding.cases
    if cases is None:
        return None
    failed = spread(list(finding.wrong or [finding.index or 0]), FEW)
    sample = cases.only(sorted({*failed, *varied(cases)}))
    if finding.failure.final:  # The program as it is cannot show which calls are too long.
        return sample
    return affordable(bench, sample)


def affordable(bench: Bench, cases: Cases) -> Cases | None:
    """The inputs before the first on which the program itself runs out of steps."""
    finished = bench.attempt(cases).finished
    return cases.only(range(finished)) if finished else None


@lru_cache(maxsize=32)
def varied(cases: Cases) -> list[int]:
    """Inputs with different answers: a rare score must not be missed among all the zeros."""
    by_answer: dict[str, list[int]] = {}
    for index in spread(list(range(len(cases))), LOOKED_AT):
        by_answer.setdefault(repr(cases.expected[index]), []).append(index)
    groups = list(by_answer.values())
    chosen = [groups[number] for number in spread(list(range(len(groups))), FEW)]
    each = 2 * FEW // len(chosen)
    return sorted(index for group in chosen for index in spread(group, each))
