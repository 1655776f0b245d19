"""Name the known mistake that gives the same wrong answers as a submission."""

from math import isclose
from numbers import Real
from typing import Any

from dice_dojo.errors import UnreadableError
from dice_dojo.judge.cases import Cases
from dice_dojo.judge.launcher import Launcher
from dice_dojo.judge.program import Program
from dice_dojo.judge.proxy import MissingError, Proxy
from dice_dojo.judge.submission import wrong_answers
from dice_dojo.judge.worker import StoppedError
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.mistakes import Mistake


class Diagnosis:
    """A mistake is named only when it is wrong on exactly the same inputs, with the same answers.

    Each mistake runs in a worker, as a submission does, and at most once for a batch of cases.
    """

    def __init__(self, kata: Kata, launcher: Launcher) -> None:
        self.kata, self.launcher = kata, launcher
        self.known: dict[tuple[str, str], dict[int, Any]] = {}

    def name(self, stage: str, test: str, cases: Cases, wrong: dict[int, Any]) -> Mistake | None:
        matches = [
            mistake
            for mistake in self.kata.mistakes.values()
            if stage in mistake.stages and alike(wrong, self._wrong(mistake, test, cases))
        ]
        return matches[0] if len(matches) == 1 else None

    def _wrong(self, mistake: Mistake, test: str, cases: Cases) -> dict[int, Any]:
        key = (mistake.id, f"{test} {hash(cases.request['arguments'])} {cases.name}")
        if key not in self.known:
            proxy = Proxy(self.kata, Program.of_mistake(self.kata, mistake), self.launcher)
            try:
                self.known[key] = wrong_answers(cases, proxy.run(cases))
            except (StoppedError, MissingError, UnreadableError):
                self.known[key] = {}
            finally:
                proxy.close()
        return self.known[key]


def alike(one: dict[int, Any], other: dict[int, Any]) -> bool:
    return one.keys() == other.keys() and (
        one == other or all(map(same_answer, one.values(), other.values()))
    )


def same_answer(one: Any, other: Any) -> bool:
    if isinstance(one, Real) and isinstance(other, Real):
        return isclose(one, other, rel_tol=1e-9)
    return bool(one == other)
