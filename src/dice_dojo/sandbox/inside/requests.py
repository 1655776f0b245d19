"""Answer a request, in whichever kind of worker."""

import io
import json
import random
import sys
from collections.abc import Callable
from typing import Any

from dice_dojo.sandbox.calls import Calls
from dice_dojo.sandbox.inside.calling import call
from dice_dojo.sandbox.inside.loading import load
from dice_dojo.sandbox.inside.progress import Progress
from dice_dojo.sandbox.inside.student_module import StudentModule
from dice_dojo.sandbox.inside.tracing import trace
from dice_dojo.sandbox.inside.trying import try_edit
from dice_dojo.sandbox.load import Load
from dice_dojo.sandbox.trace import Trace
from dice_dojo.sandbox.trial import Trial

HANDLERS: dict[type, Callable[[StudentModule, Any], dict[str, Any]]] = {
    Load: load,
    Calls: call,
    Trace: trace,
    Trial: try_edit,
}


class Responder:
    """It takes over the standard streams, and expects the scratch folder as the current one."""

    def __init__(self, progress: Progress) -> None:
        self.student = StudentModule(progress)
        self.output = io.TextIOWrapper(progress, "utf-8", "replace", "\n", write_through=True)  # type: ignore[type-var]
        sys.stdin = io.StringIO()
        sys.argv = ["submission"]
        sys.dont_write_bytecode = True
        random.seed(0)  # Code that draws random numbers gets the same mark on every run.

    def answer(self, request: object) -> str:
        """The reply, as JSON. Unpickling one would run the student's code in the judge."""
        self.student.progress.clear()
        sys.stdout = sys.stderr = self.output
        try:
            return json.dumps(HANDLERS[type(request)](self.student, request))
        except MemoryError:
            raise  # The student's code has used up the worker's memory.
        except Exception as error:  # Each call of the student's code has its own `except`.
            return json.dumps({"internal_error": f"{type(error).__name__}: {error}"})
