"""Name the known mistake that gives the same wrong answers as a submission."""

from fractions import Fraction
from math import inf, isclose
from typing import Any

from dice_dojo.errors import UnreadableError
from dice_dojo.judge.cases import Cases
from dice_dojo.judge.launcher import Launcher
from dice_dojo.judge.proxy import MissingError, Proxy
from dice_dojo.judge.submission import wrong_answers
from dice_dojo.judge.worker import StoppedError
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.mistakes import Mistake
from dice_dojo.sandbox.program import Program

LEAST_SHARE = 1 / 5
SAMPLE = 12


class Diagnosis:
    """Mistakes run in a worker, as a submission does. Each is first tried on a few of the wrong
    inputs, which rules out most; its answers are then kept for the rest of the class."""

    def __init__(self, kata: Kata, launcher: Launcher) -> None:
        self.kata, self.launcher = kata, launcher
        self.known: dict[tuple[object, ...], dict[int, Any]] = {}
        self.proxy: Proxy | None = None

    def name(self, stage: str, test: str, cases: Cases, wrong: dict[int, Any]) -> Mistake | None:
        """The narrowest mistake that explains the wrong answers. A tie names none."""
        batch = (stage, test, cases.name, hash(cases.request["arguments"]))
        few = tuple(wrong)[:: -(-len(wrong) // SAMPLE)]
        sample = cases.only(few)
        sampled = {at: wrong[index] for at, index in enumerate(few)}
        fits = []
        try:
            for mistake in self.kata.mistakes.values():
                if stage not in mistake.stages:
                    continue
                if (mistake.id, batch) in self.known or explains(
                    self._wrong(mistake, sample, (batch, few)), sampled, mistake.match
                ):
                    known = self._wrong(mistake, cases, batch)
                    if explains(known, wrong, mistake.match):
                        if len(known) == len(wrong) and mistake.match in ("exact", "part"):
                            return mistake  # None can be narrower.
                        width = inf if mistake.match == "amount" else len(known)
                        fits.append((width, mistake))
        finally:
            if self.proxy:
                self.proxy.close()
        narrowest = min((width for width, _ in fits), default=None)
        best = [mistake for width, mistake in fits if width == narrowest]
        return best[0] if len(best) == 1 else None

    def _wrong(self, mistake: Mistake, cases: Cases, batch: object) -> dict[int, Any]:
        key = (mistake.id, batch)
        if key not in self.known:
            program = Program.of_mistake(self.kata, mistake)
            try:
                self.proxy = Proxy(self.kata, program, self.launcher, after=self.proxy)
                self.known[key] = wrong_answers(cases, self.proxy.run(cases))
            except (StoppedError, MissingError, UnreadableError):
                self.known[key] = {}
        return self.known[key]


def explains(known: dict[int, Any], wrong: dict[int, Any], match: str) -> bool:
    """A mistake never explains a submission that is wrong where the mistake is right.

    exact: wrong on the same inputs, with the same answers.
    part: wrong on a good share of its inputs, with the same answers.
    inputs: wrong on the same inputs, with answers of the same type.
    amount: wrong on a good share of its inputs, with answers of the same type that are not 0 or
    empty. It says least, so it counts as the widest.
    """
    least = len(known) * (LEAST_SHARE if match in ("part", "amount") else 1)
    if len(wrong) < least or not wrong.keys() <= known.keys():
        return False
    if match in ("inputs", "amount"):
        same_type = all(type(answer) is type(known[n]) for n, answer in wrong.items())
        return same_type and (match == "inputs" or all(wrong.values()))
    return all(answer == known[n] or same_number(answer, known[n]) for n, answer in wrong.items())


def same_number(one: Any, other: Any) -> bool:
    """Whether a float and a fraction differ only by rounding."""
    numbers = isinstance(one, float | Fraction) and isinstance(other, float | Fraction)
    return numbers and abs(one) < 1e300 and isclose(one, other, rel_tol=1e-9)
