"""Answer the page's requests. Each method is one kind of request, and replies through `tell`."""

import ast
import json
import math
import signal
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from dice_dojo import files
from dice_dojo.core.limits import USUAL_SECONDS, Limits
from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.program import Program
from dice_dojo.feedback.polish import remarks_on
from dice_dojo.feedback.results import Result
from dice_dojo.intake.answer import Answer, answer_in_file
from dice_dojo.judge.suites import collect
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.kit.manifest import Stage
from dice_dojo.marking import Marker
from dice_dojo.practice.hunt import hunt, stages_reached
from dice_dojo.practice.own_tests import OwnTests, Suite, Tester, is_test_file
from dice_dojo.practice.progress import Progress
from dice_dojo.practice.run import OwnCounts
from dice_dojo.practice.stubs import starter_tests, tree_or_empty
from dice_dojo.text import decode
from dice_dojo.web.inside.newer_syntax import notes_on_newer_syntax
from dice_dojo.web.inside.own_call import lost_call, try_call
from dice_dojo.web.inside.runner import Clock, InlineRunner, sleep
from dice_dojo.web.inside.verdicts import Check, fault, hunt_html, own_tests_html

# Python runs at about half its usual speed in a browser, so it gets twice the time.
LIMITS = Limits(seconds=2 * USUAL_SECONDS)


class RequestHandler:
    """`folder` is its own, to write in."""

    def __init__(self, kit: Kit, folder: Path, send: Callable[[str], None], clock: Clock) -> None:
        self.kit, self.folder, self.send = kit, folder, send
        self.runner = InlineRunner(folder / "scratch", LIMITS, clock, self.pulse)
        self.clock, self.deadline = clock, math.inf
        self.testers: dict[str, Tester] = {}
        self.markers: dict[tuple[str, bool], Marker] = {}
        self.open_suites = ExitStack()

    def tell(self, kind: str, **fields: Any) -> None:
        self.send(json.dumps({"kind": kind, **fields}))

    def pulse(self) -> None:
        """Without a pulse the page ends the worker. That stops a loop in a test itself."""
        if self.clock() < self.deadline:
            self.tell("pulse")

    def answer(self, message: str) -> None:
        request = json.loads(message)
        methods: dict[str, Callable[..., object]] = {
            "prepare": self.marker,
            "check": self.check,
            "hunt": self.hunt,
            "call": self.call,
            "read": self.read,
        }
        try:
            methods[request.pop("kind")](**request)
        except Exception as error:  # Left to the page, it would look like the learner's crash.
            self.tell("result", **asdict(fault(error)))
        self.deadline = math.inf
        self.tell("done")

    def marker(self, kata: str, extensions: bool) -> Marker:
        """The page asks for it while the learner reads, so that the first check is quick."""
        if (kata, extensions) not in self.markers:
            found = self.kit.kata(kata)
            suites = self.open_suites.enter_context(
                collect(found, found.select(extensions), self.runner)
            )
            self.markers[kata, extensions] = Marker(found, suites, self.runner)
        return self.markers[kata, extensions]

    def as_answer(self, kata: Kata, code: str) -> Answer:
        """The code, read just as its download would be."""
        path = self.folder / kata.name / kata.filename
        files.write(path, code)
        return answer_in_file(path, kata)

    def check(
        self, kata: str, code: str, tests: str, progress: dict[str, Any], counts: dict[str, int]
    ) -> None:
        """The verdict goes out at once, again with its clues, and again with the own tests."""
        marker = self.marker(kata, progress["extensions"])
        before = Progress(progress["passed"], progress["reached"])
        check = Check(marker.kata, marker.stages, code, before, OwnCounts(**counts))

        def on_stage(stage: Stage) -> None:
            self.tell("working", text=f"Checking {stage.title}…", ifLost=asdict(check.lost(stage)))

        def with_notes(result: Result) -> Result:
            notes = notes_on_newer_syntax(marker.kata.filename, code)
            return replace(result, remarks=[*result.remarks, *notes])

        def on_verdict(result: Result) -> None:
            self.tell("result", **asdict(check.verdict(with_notes(result))))
            self.tell("working", text="Reading your code…")

        marker.on_stage, marker.on_verdict = on_stage, on_verdict
        on_stage(marker.stages[0])  # Even parsing the code may be too much for the worker.
        answer = self.as_answer(marker.kata, code)
        result = marker.mark(answer, before.quick_first(marker.stages), to_first_failure=True)
        result = with_notes(result)
        polish = remarks_on(answer.program) if answer.program and result.passed else []
        self.tell("result", **asdict(check.verdict(result, polish)))
        # Someone who has not touched the tests yet is not told about them.
        if answer.program and result.status == "graded" and tests != starter_tests(marker.kata):
            suite = suite_of(marker.kata, code, tests)
            if_lost = check.verdict(result, polish, suite.unfinished())
            self.tell("working", text="Running your tests…", ifLost=asdict(if_lost))
            own = self.run_tests(marker.kata, suite, answer.program)
            self.tell("result", **asdict(check.verdict(result, polish, own)))

    def run_tests(self, kata: Kata, suite: Suite, program: Program) -> OwnTests:
        tester = self.testers.setdefault(kata.name, Tester(kata))
        self.allow_time_for(suite)
        with closing(LoadedProgram(kata, program, self.runner)) as loaded:
            return tester.run(suite, loaded)

    def allow_time_for(self, suite: Suite) -> None:
        self.deadline = self.clock() + suite.seconds * LIMITS.scale

    def hunt(self, kata: str, code: str, tests: str, progress: dict[str, Any]) -> None:
        found = self.kit.kata(kata)
        suite = suite_of(found, code, tests)
        stages = stages_reached(found, found.select(progress["extensions"]), progress["reached"])

        def begin(text: str) -> None:
            self.allow_time_for(suite)
            self.tell("working", text=text, ifLost={"html": own_tests_html(suite.unfinished())})

        def on_mistake(number: int, total: int) -> None:
            begin(f"Trying mistake {number} of {total}…")

        begin("Trying a correct solution…")
        self.tell("result", html=hunt_html(hunt(found, stages, suite, self.runner, on_mistake)))

    def call(self, kata: str, code: str, call: str) -> None:
        found = self.kit.kata(kata)
        self.tell("working", text="Running your call…", ifLost={"html": lost_call()})
        self.tell("result", html=try_call(found, self.as_answer(found, code), call, self.runner))

    def read(self, kata: str, name: str, data: list[int]) -> None:
        found, text = self.kit.kata(kata), decode(bytes(data))
        is_tests = is_test_file(name)
        if "\0" in text or name.lower().endswith(".ipynb"):
            self.tell("refusal", text=f"{name} is not a Python file. Choose {found.filename}.")
        elif not is_tests and self.is_for_another_kata(found, name, text):
            cause = f"{name} is not code for {found.manifest.title}"
            self.tell("refusal", text=f"{cause}. Choose {found.filename}, or open its own kata.")
        else:
            self.tell("text", text=text, isTests=is_tests)

    def is_for_another_kata(self, kata: Kata, name: str, text: str) -> bool:
        """By its name if that is a kata's, and else by the names that it defines."""
        named = [other for other in self.kit.names() if other in name.lower()]
        if named:
            return max(named, key=len) != kata.name
        defined = definitions_in(text)
        return bool(defined) and defined.isdisjoint(definitions_in(kata.stub))


def definitions_in(source: str) -> set[str]:
    body = tree_or_empty(source).body
    return {node.name for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)}


def suite_of(kata: Kata, code: str, tests: str) -> Suite:
    suite = Suite.of(kata, {kata.filename: code})
    return replace(suite, tests={f"test_{kata.filename}": tests})


def start(kit: str, send: Callable[[str], None], clock: Clock) -> Callable[[str], None]:
    """What page/worker.js calls. It raises SIGALRM at each tick of its clock."""
    handler = RequestHandler(Kit(Path(kit)), Path.home(), send, clock)
    signal.signal(signal.SIGALRM, handler.runner.tick)
    time.sleep = sleep  # type: ignore[assignment]
    return handler.answer
