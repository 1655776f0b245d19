"""Name the known mistake that gives the same wrong answers as a submission."""

from collections.abc import Hashable
from fractions import Fraction
from math import inf, isclose
from typing import Any

from dice_dojo.core.calls import Answers
from dice_dojo.core.cases import Cases, wrong_answers
from dice_dojo.core.failures import Finding, spread
from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.runner import Runner, StoppedError
from dice_dojo.errors import UnreadableError
from dice_dojo.kit.kata import Kata, Mistake

LEAST_SHARE = 1 / 5
NEARLY_ALL = 0.9  # A second slip may change a few of the first one's answers.
SAMPLE = 12
Wrong = dict[int, Any]


class MistakeFinder:
    """Mistakes run in a worker, as a submission does. Each is first tried on a few of the wrong
    inputs, which rules out most; its answers are then kept for the rest of the class."""

    def __init__(self, kata: Kata, runner: Runner) -> None:
        self.kata, self.runner = kata, runner
        self._known: dict[tuple[str, Hashable], Wrong] = {}
        self._loaded: LoadedProgram | None = None

    def name(self, stage: str, test: str, finding: Finding) -> Mistake | None:
        """The narrowest mistake that explains the wrong answers. A tie names none."""
        cases, wrong = finding.cases, finding.wrong
        if cases is None or wrong is None or finding.failure.wrong_count is None:
            return None
        batch = (stage, test, cases.name, hash(cases.calls.columns))
        mistakes = [mistake for mistake in self.kata.mistakes.values() if stage in mistake.stages]
        try:
            whole = self._narrowest(mistakes, cases, wrong, batch)
            return whole or self._one_of_several(mistakes, cases, wrong, batch)
        finally:
            if self._loaded:
                self._loaded.close()

    def _narrowest(
        self, mistakes: list[Mistake], cases: Cases, wrong: Wrong, batch: Hashable
    ) -> Mistake | None:
        few = tuple(spread(list(wrong), SAMPLE))
        sample = cases.only(few)
        wrong_in_sample = {at: wrong[index] for at, index in enumerate(few)}
        fits = []
        for mistake in mistakes:
            if (mistake.id, batch) not in self._known:
                known_in_sample = self._wrong(mistake, sample, (batch, few))
                if not explains(known_in_sample, wrong_in_sample, mistake.match):
                    continue
            known = self._wrong(mistake, cases, batch)
            if not explains(known, wrong, mistake.match):
                continue
            if mistake.match == "inputs" and not same_direction(known, wrong, cases.expected):
                continue
            if len(known) == len(wrong) and mistake.match in ("exact", "part"):
                return mistake  # None can be narrower.
            fits.append((inf if mistake.match == "amount" else len(known), mistake))
        narrowest = min((width for width, _ in fits), default=None)
        best = [mistake for width, mistake in fits if width == narrowest]
        return best[0] if len(best) == 1 else None

    def _one_of_several(
        self, mistakes: list[Mistake], cases: Cases, wrong: Wrong, batch: Hashable
    ) -> Mistake | None:
        """The widest mistake whose wrong answers the submission gives too, beside others.

        It must explain the call that the message shows, and at least half of the wrong answers.
        """
        few = tuple(spread(list(wrong), SAMPLE))
        sample = cases.only(few)
        wrong_in_sample = {at: wrong[index] for at, index in enumerate(few)}
        fits = []
        for mistake in mistakes:
            in_sample = shared(self._wrong(mistake, sample, (batch, few)), wrong_in_sample)
            if 0 not in in_sample or 2 * len(in_sample) < len(few):
                continue
            known = self._wrong(mistake, cases, batch)
            same = len(shared(known, wrong))
            if same >= len(known) * NEARLY_ALL and 2 * same >= len(wrong):
                fits.append((same, mistake))
        widest = max((width for width, _ in fits), default=None)
        best = [mistake for width, mistake in fits if width == widest]
        return best[0] if len(best) == 1 else None

    def _wrong(self, mistake: Mistake, cases: Cases, batch: Hashable) -> Wrong:
        if (mistake.id, batch) not in self._known:
            self._known[mistake.id, batch] = self._run(mistake, cases)
        return self._known[mistake.id, batch]

    def _run(self, mistake: Mistake, cases: Cases) -> Wrong:
        program = self.kata.mistake_program(mistake)
        if self._loaded is None:
            self._loaded = LoadedProgram(self.kata, program, self.runner)
        elif self._loaded.program != program:
            self._loaded.swap(program)
        try:
            reply = self._loaded.call(cases.calls, self.runner.limits.budget(cases.seconds))
        except (StoppedError, UnreadableError):
            return {}
        return wrong_answers(cases, reply) if isinstance(reply, Answers) else {}


def explains(known: Wrong, wrong: Wrong, match: str) -> bool:
    """Whether a mistake accounts for all of a submission's wrong answers.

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


def same_direction(known: Wrong, wrong: Wrong, expected: list[Any]) -> bool:
    """Whether a whole number is too high just where the mistake's is."""
    numbers = [n for n in wrong if type(wrong[n]) is type(expected[n]) is int]
    return all((wrong[n] > expected[n]) == (known[n] > expected[n]) for n in numbers)


def shared(known: Wrong, wrong: Wrong) -> list[int]:
    """The inputs on which both give the same wrong answer."""
    return [n for n, answer in known.items() if n in wrong and wrong[n] == answer]


def same_number(one: Any, other: Any) -> bool:
    """Whether a float and a fraction differ only by rounding."""
    numbers = isinstance(one, float | Fraction) and isinstance(other, float | Fraction)
    return numbers and abs(one) < 1e300 and isclose(one, other, rel_tol=1e-9)
