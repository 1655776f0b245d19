"""Count the wrong programs that a student's tests catch, and put that into words."""

import re
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field

from dice_dojo.core.given import TEST_FILE
from dice_dojo.core.limits import Breach
from dice_dojo.core.program import Program
from dice_dojo.core.runner import Runner, StoppedError
from dice_dojo.errors import UnreadableError
from dice_dojo.kit.kata import Kata
from dice_dojo.student_tests.attempts import NotRunError, Outcome, Sandbox, disguised_reference
from dice_dojo.student_tests.files import StudentFiles, student_files
from dice_dojo.student_tests.wrong_programs import WrongProgram
from dice_dojo.text import plural, printable, shorten, some

LEAST_SECONDS = 5  # For all of a student's tests, on a correct program.
SLOWER = 5  # On a wrong program, they may take so many times as long as they took on that.
MOST_HUNG = 3
MOST_DESCRIBED = 3  # Of the known mistakes that were missed.
# With one of these, a test may have failed only because of how it was run here.
SETUP_ERRORS = re.compile(
    r"(Name|Import|ModuleNotFound|Attribute|OS|FileNotFound|Permission|EOF|FixtureLookup)Error"
)


@dataclass
class Catches:
    """How a student's tests did. `feedback` is for the student, and `review` for the instructor."""

    caught: int
    total: int
    feedback: list[str] = field(default_factory=list)
    review: list[str] = field(default_factory=list)

    def share_of(self, points: float) -> float:
        return points if self.caught == self.total else round(points * self.caught / self.total, 2)


def try_tests(
    kata: Kata, answer: Program, file: str, wrong: Sequence[WrongProgram], runner: Runner
) -> Catches:
    """`answer` carries the student's other files, and `file` is its name."""
    try:
        files = student_files(kata, answer, file)
    except RecursionError:
        problem = "The tests could not be run: some code is nested too deeply."
        return Catches(0, len(wrong), [problem], [problem])
    with closing(Sandbox(kata, files, answer.folder, runner)) as sandbox:
        catches = Scorer(kata, files, sandbox, wrong).score()
    catches.feedback = [printable(text) for text in catches.feedback]
    catches.review = [printable(text) for text in dict.fromkeys(catches.review)]
    return catches


class Scorer:
    """The student is told only names from their own files, never a message or a value. A test
    could put the reference's code into those."""

    def __init__(
        self, kata: Kata, files: StudentFiles, sandbox: Sandbox, wrong: Sequence[WrongProgram]
    ) -> None:
        self.kata, self.files, self.sandbox, self.wrong = kata, files, sandbox, wrong
        self.catches = Catches(0, len(wrong))
        self.seconds = max(LEAST_SECONDS, *(stage.example_seconds for stage in kata.stages))
        self.valid: set[str] = set()  # The tests that pass on every correct program so far.

    def score(self) -> Catches:
        for problem in self.files.unreadable:
            self._tell_both(f"A file of tests cannot be run. {problem}")
        if self.files.tests:
            try:
                self._run_tests()
            except (StoppedError, NotRunError, UnreadableError) as error:
                cause = error if isinstance(error, NotRunError) else "they hung or crashed"
                self.catches.feedback.append("Your tests hung or crashed, so they catch nothing.")
                self.catches.review.append(f"The student's tests could not be run: {cause}.")
        elif not self.files.unreadable:
            self._found_none(self.files.look_like_tests)
        return self.catches

    def _run_tests(self) -> None:
        outcomes = self._on_reference()
        self._explain_failures(outcomes)
        self.valid = {each.test for each in outcomes if each.kind == "passed"}
        if not outcomes:
            self._found_none(list(self.files.tests.values()))
        began = time.monotonic()
        self._check_again()
        taken = (time.monotonic() - began) / self.sandbox.loaded.runner.limits.scale
        if not self.valid:
            if outcomes and not self.catches.review:
                self.catches.review.append("None of the student's tests passes on the reference.")
            return
        catchers = [self._catchers(each, SLOWER * taken) for each in self.wrong]
        self._check_again()  # A test may count its runs, and fail on all but the first few.
        missed = [
            w for w, tests in zip(self.wrong, catchers, strict=True) if not tests & self.valid
        ]
        self.catches.caught = len(self.wrong) - len(missed)
        self.catches.feedback[:0] = [self._tally(), *self._about_missed(missed)]
        if not self.catches.caught and not self.catches.review:
            self.catches.review.append("The student's tests pass on every wrong program.")

    def _on_reference(self) -> list[Outcome]:
        """What hangs or crashes is left out, so that the other tests still count."""
        while True:
            try:
                return self.sandbox.run(self.kata.reference_program, self.seconds)
            except StoppedError as stop:
                if not any(stop.place) or len(self.sandbox.hung) == MOST_HUNG:
                    raise
                self.sandbox.hung.append(stop.place)

    def _check_again(self) -> None:
        """Keep only the tests that pass on another correct program too."""
        if not self.valid:
            return
        outcomes = self.sandbox.run(disguised_reference(self.kata), 2 * self.seconds, self.valid)
        unsteady = self.valid - {each.test for each in outcomes if each.kind == "passed"}
        if unsteady:
            self.valid -= unsteady
            self._tell_both(
                "These tests pass on one correct solution and fail on another, so they catch "
                f"nothing: {self._names(sorted(unsteady))}."
            )

    def _catchers(self, wrong: WrongProgram, seconds: float) -> set[str]:
        """The tests that may have caught it. Where no single test failed, that is all of them."""
        try:
            outcomes = self.sandbox.run(wrong.program, seconds, self.valid, to_first_failure=True)
        except StoppedError as stop:
            if stop.breach.is_timeout or stop.breach == Breach.MEMORY:
                return set(self.valid)  # It loops for ever on an input of theirs.
            self.catches.review.append("The student's tests crashed on a wrong program.")
            return set()
        failed = {each.test for each in outcomes if each.kind == "failed"}
        # A file whose top level calls the program may now fail before its tests are reached.
        return failed or self.valid - {each.test for each in outcomes}

    def _explain_failures(self, outcomes: list[Outcome]) -> None:
        feedback, review = self.catches.feedback, self.catches.review
        if failed := [each.test for each in outcomes if each.kind == "failed"]:
            feedback.append(
                "These tests fail on a correct solution, so they catch nothing: "
                f"{self._names(failed)}. Check them against the rules."
            )
        if hung := [each.test for each in outcomes if each.kind == "hung"]:
            self._tell_both(
                f"These tests hang or crash on a correct solution, so they catch nothing: "
                f"{self._names(hung)}."
            )
        for each in outcomes:
            if each.kind == "uncollected":
                cause = f" It raises {each.error}." if SETUP_ERRORS.fullmatch(each.error) else ""
                name = self._name(each.test)
                feedback.append(f"{name} cannot be imported, so its tests catch nothing.{cause}")
                review.append(f"The tests in {name} cannot be collected ({error_of(each)}).")
        odd = [e for e in outcomes if e.kind == "failed" and SETUP_ERRORS.fullmatch(e.error)]
        if odd:
            review.append(
                "These tests may fail on the reference only because of how they were run: "
                f"{self._names([each.test for each in odd])} ({error_of(odd[0])})."
            )

    def _found_none(self, suspects: list[str]) -> None:
        self.catches.feedback.append(
            f"No tests of yours were found, so this part earns 0. Write them in "
            f"test_{self.kata.filename}, as functions whose names start with `test_`. "
            f"The {TEST_FILE} of a hand-out does not count."
        )
        if suspects:
            self.catches.review.append(
                f"pytest runs no test in {some(suspects)}, but there may be tests of another kind."
            )

    def _tell_both(self, text: str) -> None:
        self.catches.feedback.append(text)
        self.catches.review.append(text)

    def _tally(self) -> str:
        return (
            f"Your tests were run on {plural(len(self.wrong), 'wrong program')}, and caught "
            f"{self.catches.caught}. A test catches a program if it fails on that program and "
            "passes on a correct solution."
        )

    def _about_missed(self, missed: list[WrongProgram]) -> list[str]:
        if not missed:
            return []
        counts, totals = (Counter(each.stage for each in all_) for all_ in (missed, self.wrong))
        by_stage = (f"{self.kata.stage(s).title} {n} of {totals[s]}" for s, n in counts.items())
        lines = [f"Missed, by stage: {', '.join(by_stage)}."]
        summaries = {each.stage: each.summary for each in reversed(missed) if each.summary}
        for stage in [stage for stage in counts if stage in summaries][:MOST_DESCRIBED]:
            lines.append(f"No test shows this mistake: some people {summaries[stage]}.")
        return lines

    def _names(self, tests: list[str]) -> str:
        return some(list(dict.fromkeys(map(self._name, tests))))

    def _name(self, test: str) -> str:
        """As the student wrote it. A parameter's value is left out."""
        if test in self.files.tests:
            return self.files.tests[test]
        name = test.partition("::")[2].partition("[")[0].rpartition("::")[2] or test
        if name in self.files.words:
            return f"`{name}`"
        return f"the `assert` in {test}" if test in self.files.asserts else "a test"


def error_of(outcome: Outcome) -> str:
    first_line = outcome.message.partition("\n")[0].partition(" (/")[0]
    return shorten(f"{outcome.error}: {first_line}", 120)
