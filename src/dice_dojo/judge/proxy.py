"""A program, loaded in a worker that is replaced whenever it is lost."""

import json
from dataclasses import dataclass
from typing import Any

from dice_dojo.errors import UnreadableError
from dice_dojo.judge.cases import Cases
from dice_dojo.judge.launcher import Launcher
from dice_dojo.judge.meter import Breach
from dice_dojo.judge.values import Raised, from_plain
from dice_dojo.judge.worker import StoppedError, Worker
from dice_dojo.kit.kata import Kata
from dice_dojo.sandbox.limits import Budget
from dice_dojo.sandbox.program import DEFINITIONS, IMPORTS, Program
from dice_dojo.text import shorten

# After this many top-level statements hang or crash, only definitions are tried. After twice as
# many, the program is not judged.
STUCK = 3
MALFORMED = (LookupError, TypeError, ValueError, ArithmeticError, RecursionError)


@dataclass
class MissingError(Exception):
    name: str
    defined: list[str]


@dataclass(frozen=True)
class Reply:
    """What a batch gave. `answers` is short when the batch ended early, on an exception."""

    answers: list[Any]
    changed: list[int]
    error: tuple[str, str, int]  # The first exception's message, file and line.


class Proxy:
    """`after` hands on another proxy's worker. That is only for the kit's own programs."""

    def __init__(
        self, kata: Kata, program: Program, launcher: Launcher, after: "Proxy | None" = None
    ) -> None:
        self.kata, self.program, self.launcher = kata, program, launcher
        self.statements = program.statements()
        self.stuck: set[int] = set()
        self.skipped: dict[int, str] = {}
        self.worker: Worker | None = after.worker if after else None
        self.loaded = False
        self.sent: dict[bytes, int] = {}
        self.constants: frozenset[str] = frozenset()  # The enums that it writes as plain names.

    def close(self) -> None:
        """End the worker. The next call starts from a fresh load."""
        if self.worker:
            self.worker.close()
        self.worker, self.loaded = None, False

    @property
    def remarks(self) -> list[str]:
        """What happened to each top-level statement that did not simply run."""
        remarks = []
        for index, reason in sorted(self.skipped.items()):
            label, line = self.statements[index].label, self.statements[index].line
            quote = shorten(self.program.quote(label, line), 60)
            remarks.append(f"{label}, line {line} was skipped: `{quote}` {reason}.")
        return remarks

    def printed(self) -> str:
        return self.worker.latest()[1] if self.worker else ""

    def run(self, cases: Cases, budget: Budget | None = None) -> Reply:
        """Make the calls. Raises StoppedError or MissingError when they give no answers."""
        worker = self.worker if self.worker and self.loaded else self._load()
        budget = budget or self.launcher.limits.budget(cases.seconds)
        request = self._with_new_values(cases.request)
        try:
            reply = worker.ask("call", request, len(cases), budget, lambda: cases.expected)
            self.constants = frozenset(reply.get("constants", self.constants))
            return read_reply(reply, len(cases))
        except MissingError:
            self.sent.clear()  # The worker may have kept none of them.
            raise
        except StoppedError:
            self.close()
            raise
        except MALFORMED as error:
            _ = cases.expected  # If the suite's rule raised this, it does so again here.
            self.close()
            raise StoppedError(Breach.DIED) from error

    def _with_new_values(self, request: dict[str, Any]) -> dict[str, Any]:
        """Stages often share a long list of inputs, so a worker gets each list once."""
        values, arguments = {}, []
        for data, *layout in request["arguments"]:
            if data not in self.sent:
                values[self.sent.setdefault(data, len(self.sent))] = data
            arguments.append((self.sent[data], *layout))
        return request | {"arguments": arguments, "values": values}

    def _load(self) -> Worker:
        self.sent.clear()
        seconds = self.launcher.limits.seconds
        imports = frozenset(n for n, s in enumerate(self.statements) if s.kind in IMPORTS)
        budget = Budget(seconds, seconds, imports)
        while len(self.stuck) < 2 * STUCK:
            worker = self.worker = self.worker or Worker(self.launcher)
            try:
                self._note(worker.ask("load", self._request(), len(self.statements), budget))
            except StoppedError as stop:
                self.close()
                if stop.call in self.stuck or not self.statements:
                    break
                self.stuck.add(stop.call)
                timed_out = stop.breach in (Breach.HUNG, Breach.SLOW)
                self.skipped[stop.call] = "did not finish" if timed_out else "ended the program"
            except MALFORMED:
                break
            else:
                self.loaded = True
                return worker
        self.close()
        raise UnreadableError(
            f"{self.program.pieces[0].label} could not be loaded: its top-level code keeps hanging "
            "or crashing. Move that code into functions, or remove it."
        )

    def _request(self) -> dict[str, Any]:
        left_out = set(self.stuck)
        if len(self.stuck) >= STUCK:
            start = sorted(self.stuck)[STUCK - 1]
            for index, statement in enumerate(self.statements[start:], start):
                if statement.kind not in (*DEFINITIONS, *IMPORTS):
                    left_out.add(index)
                    self.skipped.setdefault(index, "came after several statements that hung")
        return {
            "name": self.kata.name,
            "statements": [
                None if n in left_out else s.code for n, s in enumerate(self.statements)
            ],
            "files": self.program.files,
            "labels": list(self.program.texts),
            "functions": self.kata.functions,
        }

    def _note(self, reply: dict[str, Any]) -> None:
        numbers = range(len(self.statements))
        for index, kind, message in reply["failed"]:
            reason = {"EOFError": "waits for input", "SystemExit": "ends the program"}.get(kind)
            detail = f"raised {kind}: {shorten(message, 120)}".rstrip(": .")
            self.skipped[numbers[index]] = reason or detail
        for index, name in reply["replaced"]:
            self.skipped[numbers[index]] = f"would replace the function {name} with a value"


def read_reply(reply: dict[str, Any], count: int) -> Reply:
    if "missing" in reply:
        raise MissingError(str(reply["missing"]), [str(name) for name in reply["defined"]])
    if "bytes" in reply:
        answers: list[Any] = list(bytes.fromhex(reply["bytes"]))
    elif "scalars" in reply:
        answers = list(json.loads(reply["scalars"]))
    else:
        answers = [from_plain(answer) for answer in reply["answers"]]
    for kinds, indexes in reply["raised"]:
        raised = Raised((str(kinds[0]), *map(str, kinds[1:])))
        for index in indexes:
            answers[index] = raised
    if len(answers) > count or (len(answers) < count and not isinstance(answers[-1], Raised)):
        raise ValueError("the reply has the wrong number of answers")
    message, label, line = reply["error"] or ("", "", 0)
    changed = [range(count)[index] for index in reply["changed"]]
    return Reply(answers, changed, (str(message), str(label), int(line)))
