"""Answer the page's requests. Each method is one kind of request, and replies through `tell`."""

import json
import signal
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from dice_dojo import files
from dice_dojo.feedback.polish import remarks_on
from dice_dojo.feedback.results import Result
from dice_dojo.intake.answer import Answer, answer_in_file
from dice_dojo.judge.suites import collect
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.kit.manifest import Stage
from dice_dojo.marking import Marker
from dice_dojo.practice.progress import Progress
from dice_dojo.sandbox.limits import USUAL_SECONDS, Limits
from dice_dojo.text import decode
from dice_dojo.web.inside.clock import Clock, sleep
from dice_dojo.web.inside.own_call import lost_call, try_call
from dice_dojo.web.inside.runner import InlineRunner
from dice_dojo.web.inside.verdicts import Check, fault, lost, unreadable

# Python runs at about half its usual speed in a browser, so it gets twice the time.
LIMITS = Limits(seconds=2 * USUAL_SECONDS)


class RequestHandler:
    """`folder` is its own, to write in."""

    def __init__(self, kit: Kit, folder: Path, send: Callable[[str], None], clock: Clock) -> None:
        self.kit, self.folder, self.send = kit, folder, send
        self.runner = InlineRunner(folder / "scratch", LIMITS, clock, partial(self.tell, "pulse"))
        self.markers: dict[tuple[str, bool], Marker] = {}
        self.open_suites = ExitStack()

    def tell(self, kind: str, **fields: Any) -> None:
        self.send(json.dumps({"kind": kind, **fields}))

    def answer(self, message: str) -> None:
        request = json.loads(message)
        methods: dict[str, Callable[..., object]] = {
            "prepare": self.marker,
            "check": self.check,
            "call": self.call,
            "read": self.read,
        }
        try:
            methods[request.pop("kind")](**request)
        except Exception as error:  # Left to the page, it would look like the learner's crash.
            self.tell("result", **asdict(fault(error)))
        self.tell("done")

    def marker(self, kata: str, extensions: bool) -> Marker:
        """The page asks for it while the learner reads, so that the first check is quick."""
        if (kata, extensions) not in self.markers:
            found = self.kit.kata(kata)
            suites = self.open_suites.enter_context(collect(found, found.select(extensions)))
            self.markers[kata, extensions] = Marker(found, suites, self.runner)
        return self.markers[kata, extensions]

    def as_answer(self, kata: Kata, code: str) -> Answer:
        """The code, read just as its download would be."""
        path = self.folder / kata.name / kata.filename
        files.write(path, code)
        return answer_in_file(path, kata)

    def check(
        self, kata: str, code: str, extensions: bool, passed: list[str], reached: int
    ) -> None:
        """The verdict goes out at once, and again with its clues or its remarks on style."""
        marker, before = self.marker(kata, extensions), Progress(passed, reached)
        check = Check(marker.kata, marker.stages, before)

        def on_stage(stage: Stage) -> None:
            self.tell("working", text=f"Checking {stage.title}…", ifLost=asdict(lost(stage)))

        def on_verdict(result: Result) -> None:
            self.tell("result", **asdict(check.verdict(result)))
            self.tell("working", text="Reading your code…")

        marker.on_stage, marker.on_verdict = on_stage, on_verdict
        on_stage(marker.stages[0])  # Even parsing the code may be too much for the worker.
        answer = self.as_answer(marker.kata, code)
        result = marker.mark(answer, before.quick_first(marker.stages), to_first_failure=True)
        if answer.program is None or result.status != "graded":
            self.tell("result", **asdict(unreadable(result, code)))
            return
        polish = remarks_on(answer.program) if result.passed else []
        self.tell("result", **asdict(check.verdict(result, polish)))

    def call(self, kata: str, code: str, call: str) -> None:
        found = self.kit.kata(kata)
        self.tell("working", text="Running your call…", ifLost={"html": lost_call()})
        self.tell("result", html=try_call(found, self.as_answer(found, code), call, self.runner))

    def read(self, kata: str, name: str, data: list[int]) -> None:
        code = decode(bytes(data))
        if "\0" in code or name.lower().endswith(".ipynb"):
            self.tell("refusal", text=f"{name} is not a Python file. Choose {kata}.py.")
        else:
            self.tell("text", code=code)


def start(kit: str, send: Callable[[str], None], clock: Clock) -> Callable[[str], None]:
    """What page/worker.js calls. It raises SIGALRM at each tick of its clock."""
    handler = RequestHandler(Kit(Path(kit)), Path.home(), send, clock)
    signal.signal(signal.SIGALRM, handler.runner.tick)
    time.sleep = sleep  # type: ignore[assignment]
    return handler.answer
