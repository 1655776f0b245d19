"""One slip costs one stage: a later stage is not charged for what an earlier one already was.

An input is excused if its call is, or uses the answer of, a call that an earlier stage found wrong.
The worker is told those calls, and never what they should have given. What is left must still test
the stage's own rule.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cached_property
from typing import Any

from dice_dojo.judge.cases import Cases
from dice_dojo.judge.compare import wrong_answers
from dice_dojo.judge.failure import Finding
from dice_dojo.judge.submission import Notes, Submission
from dice_dojo.judge.verdict import Share, StageVerdict
from dice_dojo.sandbox.calls import Answers, Calls, pickled
from dice_dojo.sandbox.loaded import LoadedProgram
from dice_dojo.sandbox.runner import StoppedError
from dice_dojo.sandbox.values import Raised, call_key

LEAST_SHARE = 1 / 5
Arguments = tuple[Any, ...]
Key = tuple[Any, ...]  # See `Cases.keys`.


class KnownFaults:
    """The calls that earlier stages found wrong, by function."""

    def __init__(self, earlier: list[StageVerdict]) -> None:
        self.calls: dict[str, list[Arguments]] = defaultdict(list)
        for finding in (each for verdict in earlier for each in verdict.findings.values()):
            cases, wrong = finding.cases, finding.wrong
            if cases and wrong and finding.failure.kind in ("wrong", "raised"):
                calls = [arguments for n, arguments in enumerate(cases.inputs) if n in wrong]
                self.calls[cases.calls.callee] += calls

    @cached_property
    def _pickled(self) -> dict[str, bytes]:
        return {name: pickled(calls) for name, calls in self.calls.items()}

    def watched_in(self, cases: Cases, spoils: bool = False) -> Calls:
        return replace(cases.calls, stride=1, known_faults=self._pickled, spoils_faults=spoils)

    def unaffected(self, cases: Cases, answers: dict[int, Any], loaded: LoadedProgram) -> set[int]:
        """Which of these inputs get the same answer when the faulty calls give something else.

        Such a call was only printed or thrown away, so it explains nothing. An exception tells
        nothing here, as what is given in its place raises too.
        """
        known = set(map(call_key, self.calls.get(cases.calls.callee, ())))
        returned = [n for n, answer in answers.items() if not isinstance(answer, Raised)]
        numbers = [n for n in returned if cases.keys[n][1:] not in known]
        if not numbers:
            return set()
        loaded.close()  # A cache must carry no answer into this run, or out of it.
        again = self._reply(cases.only(numbers), loaded, spoils=True)
        pairs = zip(numbers, again.values if again else [], strict=False)
        return {n for n, answer in pairs if repr(answer) == repr(answers[n])}

    def explain(self, finding: Finding, loaded: LoadedProgram) -> bool:
        """Whether the simplest failing call is excused. If not, the stage is lost anyway."""
        cases, index = finding.cases, finding.index
        if cases is None or index is None or finding.failure.final or not self.calls:
            return False
        if list(self.calls) == [cases.calls.callee]:
            return tuple(cases.inputs[index]) in map(tuple, self.calls[cases.calls.callee])
        reply = self._reply(cases.only([index]), loaded)
        return bool(reply and reply.tainted)

    def _reply(self, cases: Cases, loaded: LoadedProgram, spoils: bool = False) -> Answers | None:
        budget = loaded.runner.limits.budget(cases.seconds)
        try:
            reply = loaded.call(self.watched_in(cases, spoils), budget)
        except StoppedError:
            return None
        finally:
            loaded.close()
        return reply if isinstance(reply, Answers) else None


class ExcusingSubmission(Submission):
    """Its checks pass over the excused inputs, and it keeps count of them."""

    def __init__(self, loaded: LoadedProgram, notes: Notes, faults: KnownFaults) -> None:
        super().__init__(loaded, notes)
        self._faults = faults
        self.expected: dict[Key, str] = {}  # What each call should give, as text.
        self.excused: set[Key] = set()

    def _wrong(self, cases: Cases) -> tuple[Answers, dict[int, Any]]:
        answers = self._run(cases, self._faults.watched_in(cases))
        wrong, excused = wrong_answers(cases, answers), set(answers.tainted)
        in_question = {n: answers.values[n] for n in wrong if n in excused}
        excused -= self._faults.unaffected(cases, in_question, self._loaded)
        self.expected.update(zip(cases.keys, map(repr, cases.expected), strict=True))
        self.excused.update(cases.keys[number] for number in excused)
        if len(answers.values) < len(cases):  # The calls that were never made are not excused.
            return answers, wrong
        return answers, {n: answer for n, answer in wrong.items() if n not in excused}

    def tests_the_rule(self, earlier: list[StageVerdict]) -> bool:
        """Whether a fair share is left of each kind of input that makes the stage what it is.

        Those are the inputs that no earlier stage has, the ones with the commonest answer, and
        the ones with any other. So a constant never passes, nor does code that has only the
        earlier stages' rules.
        """
        if not self.excused:
            return False
        calls = set(self.expected)
        new = calls.difference(*(cases.keys for each in earlier for cases in each.notes.checked))
        [(commonest, _)] = Counter(self.expected.values()).most_common(1)
        common = {key for key, answer in self.expected.items() if answer == commonest}
        kinds = (new, common, calls - common)
        return all(len(kind - self.excused) >= LEAST_SHARE * len(kind) for kind in kinds)

    @property
    def share(self) -> Share:
        return Share(len(self.expected) - len(self.excused), len(self.expected))
