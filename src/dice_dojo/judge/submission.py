"""The `submission` fixture: what a suite uses to try the student's code."""

from dataclasses import dataclass, field, replace
from itertools import compress, count
from operator import ne
from typing import Any

from dice_dojo.feedback import advice
from dice_dojo.feedback.results import UNWRITTEN, Outcome
from dice_dojo.judge import feedback
from dice_dojo.judge.cases import Cases, Driver
from dice_dojo.judge.feedback import block, paragraphs
from dice_dojo.judge.inside.student import FINAL
from dice_dojo.judge.meter import Breach
from dice_dojo.judge.proxy import MissingError, Proxy, Reply
from dice_dojo.judge.values import Raised, Words
from dice_dojo.judge.worker import StoppedError
from dice_dojo.sandbox.limits import Budget
from dice_dojo.text import shorten

CHANGED = Words("changed its argument")
SEARCH_SECONDS = 0.2
# Code that raises one of these here may work on the student's own machine.
SURROUNDINGS = {"ImportError", "OSError", "MemoryError", "NameError"}
FINAL_KINDS = {kind.__name__ for kind in FINAL}


@dataclass(eq=False)
class FailureError(AssertionError):
    """A test did not pass.

    `final` means that the stage's other tests would only repeat it. `gist` is the same for
    students who fail in the same way. `wrong` maps each wrong input's number to its answer.
    """

    outcome: Outcome
    message: str
    gist: str
    final: bool = False
    doubt: str = ""
    cases: Cases | None = None
    wrong: dict[int, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.message


class Submission:
    """The student's code during one stage. It runs in another process."""

    def __init__(self, proxy: Proxy, title: str, remarks: list[str]) -> None:
        self._proxy, self._title, self._remarks = proxy, title, remarks
        self._said: list[str] = []

    def check(self, cases: Cases) -> None:
        """Make every call, and fail the test if any answer is wrong."""
        reply = self._run(cases)
        if reply.changed and not cases.untouched:
            self._remarks.append(
                f"{cases.name} changes the argument it is given, which can surprise its caller. "
                "Work on a copy."
            )
        if wrong := wrong_answers(cases, reply):
            raise self._failure(cases, reply, wrong)

    def expect(self, function: str | Driver, *arguments: Any, gives: Any, **options: Any) -> None:
        """Check one named example. The options are those of `Cases`."""
        self.check(Cases(function, lambda *_: gives, [arguments], **options))

    def call(self, function: str | Driver, *arguments: Any, **options: Any) -> Any:
        """Make one call and return its answer. An exception fails the test."""
        cases = Cases(function, lambda *_: Words("an answer"), [arguments], **options)
        reply = self._run(cases)
        if isinstance(reply.answers[0], Raised):
            raise self._failure(cases, reply, {0: reply.answers[0]})
        return reply.answers[0]

    def say(self, message: str) -> None:
        """Tell the student something, whether or not the stage passes."""
        self._said.append(message)

    def _run(self, cases: Cases) -> Reply:
        if not len(cases):
            raise ValueError(f"the cases for {cases.name} have no inputs")
        try:
            return self._proxy.run(cases)
        except MissingError as error:
            message = feedback.missing(error, self._proxy)
            doubt = "" if "does not define" in message else f"{error.name} is missing or misnamed."
            raise FailureError("error", message, f"no {error.name}", True, doubt) from None
        except StoppedError as stop:
            raise self._stopped(cases, stop) from None

    def _stopped(self, cases: Cases, stop: StoppedError) -> FailureError:
        limits = self._proxy.launcher.limits
        what = feedback.stopped(stop.breach, limits, limits.budget(cases.seconds))
        message = doubt = f"{self._title} {what}"
        if culprit := self._culprit(cases, stop):
            call = block(cases.call_text(culprit.call, self._proxy.constants))
            message = paragraphs(f"{message} It was on:", call, feedback.printout(culprit.printed))
        outcome: Outcome = "timeout" if stop.breach in (Breach.HUNG, Breach.SLOW) else "error"
        return FailureError(outcome, message, what.partition(". ")[0], True, doubt)

    def _culprit(self, cases: Cases, stop: StoppedError) -> StoppedError | None:
        """The one call that stopped the worker, if there is one. The verdict is already given, so
        a group of calls is searched under a short limit."""
        if stop.breach in (Breach.SLOW, Breach.REPLY):
            return None
        if cases.stride == 1:
            return stop
        group = cases.only(range(stop.call, min(stop.call + cases.stride, len(cases))))
        try:
            self._proxy.run(group, Budget(SEARCH_SECONDS, cases.seconds))
        except StoppedError as again:
            if again.breach != Breach.SLOW:
                return replace(again, call=stop.call + again.call)
        except MissingError:
            pass
        return None

    def _failure(self, cases: Cases, reply: Reply, wrong: dict[int, Any]) -> FailureError:
        index, seen = next(iter(wrong.items()))
        answer, expected = reply.answers[index], cases.expected[index]
        complete = len(reply.answers) == len(cases) and not is_final(reply.answers[-1])
        alone, printed = self._alone(cases, index, reply)
        steady = alone is not None and repr(alone.answers[0]) == repr(answer)
        message, label, line = alone.error if alone and steady else ("", "", 0)
        call = cases.call_text(index, self._proxy.constants)
        if isinstance(answer, Raised) and "NotImplementedError" in answer.kinds:
            text = feedback.unwritten(self._title, call, expected, label, line)
            return FailureError("error", text, UNWRITTEN, final=True)
        if seen is CHANGED:
            result, tip = "changed the argument it was given", "Work on a copy."
        else:
            in_words = isinstance(seen, Words) and not isinstance(answer, int | float)
            shown = seen if in_words else answer
            result = feedback.comparison(shown, expected, message)
            always_none = len(cases) > 1 and reply.answers.count(None) == len(cases)
            tip = advice.on_answer(answer, expected, printed, always_none)
            if isinstance(answer, Raised):
                tip = advice.on_error(answer, message, self._proxy.program)
        if not steady:
            tip = (
                "The same call gave something else when it was made again. Look for a variable "
                "that lives on between calls, or for random numbers."
            )
        text = paragraphs(
            feedback.headline(self._title, seen, len(wrong), len(cases), cases.noun, complete),
            block(call, result),
            feedback.place(self._proxy.program, label, line),
            feedback.printout(printed),
            tip,
        )
        gist = f"{cases.call_text(index)} {feedback.comparison(seen, expected)}"
        all_wrong, doubt = wrong if complete else {}, ""
        if not isinstance(answer, Raised):
            return FailureError("failed", text, gist, cases=cases, wrong=all_wrong)
        if SURROUNDINGS.intersection(answer.kinds):
            doubt = f"{self._title} raised {answer!r}: {shorten(message)}".rstrip(": .") + "."
        gist = f"raises {answer!r}"
        return FailureError("error", text, gist, not complete, doubt, cases, all_wrong)

    def _alone(self, cases: Cases, index: int, reply: Reply) -> tuple[Reply | None, str]:
        """One call made by itself, for what it prints and where it raises."""
        earlier_error = any(isinstance(answer, Raised) for answer in reply.answers[:index])
        if index == len(reply.answers) - 1 and cases.stride == 1 and not earlier_error:
            return replace(reply, answers=reply.answers[index:]), self._proxy.printed()
        try:
            alone = self._proxy.run(cases.only([index]))
        except (StoppedError, MissingError):
            return None, ""
        return alone, self._proxy.printed()


def wrong_answers(cases: Cases, reply: Reply) -> dict[int, Any]:
    """Each wrong input's number, in order, with what the suite saw of its answer."""
    seen, view = reply.answers, cases.view
    if view:
        seen = [answer if isinstance(answer, Raised) else view(answer) for answer in seen]
    wrong = {}
    if seen != cases.expected:
        wrong = {n: seen[n] for n in compress(count(), map(ne, seen, cases.expected))}
        if len(seen) < len(cases):  # An early end is never a pass, even on an expected exception.
            wrong[len(seen) - 1] = seen[-1]
    if cases.untouched and reply.changed:
        wrong = dict(sorted((dict.fromkeys(reply.changed, CHANGED) | wrong).items()))
    return wrong


def is_final(answer: Any) -> bool:
    """Whether the worker ends a batch on this answer."""
    return isinstance(answer, Raised) and (
        "Exception" not in answer.kinds or not FINAL_KINDS.isdisjoint(answer.kinds)
    )
