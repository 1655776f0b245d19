"""Run a program's top level inside the worker."""

import marshal
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from dice_dojo.sandbox.inside.student_module import StudentModule, message_of
from dice_dojo.sandbox.load import Load


def load(student: StudentModule, request: Load) -> dict[str, Any]:
    """Run the top-level statements one by one, so that a failing one costs only itself."""
    for filename, text in request.files.items():
        path = Path(filename)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", errors="replace")
    name = request.module
    base = name if f"{name}.py" in request.files else ""  # The program builds on that file.
    if base or name in sys.stdlib_module_names:
        name = f"kata_{name}"
    sys.modules[name] = ModuleType(name)
    student.begin(sys.modules[name], request.labels)
    space = student.names
    space["__file__"] = str(Path.cwd() / f"{name}.py")
    space |= {"__package__": name, "__path__": [str(Path.cwd())]}  # For `from .helper import`.
    raised, replaced = [], []
    for index, code in enumerate(request.statements):
        if code is None:
            continue
        student.progress.step = index
        defined = {key: space[key] for key in request.functions if callable(space.get(key))}
        try:
            exec(marshal.loads(code), space)
        except BaseException as error:
            raised.append([index, type(error).__name__, message_of(error)])
        for key, function in defined.items():
            if not callable(space.get(key)):
                space[key] = function
                replaced.append([index, key])
    if base in sys.modules:
        space |= vars(sys.modules[base]) | space
    return {"raised": raised, "replaced": replaced}
