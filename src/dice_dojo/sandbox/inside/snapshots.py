"""The student's variables at one moment, as plain data. `sandbox/trace.py` reads it back."""

import inspect
import re
from enum import Enum
from types import FrameType, FunctionType, ModuleType
from typing import Any

Snapshot = tuple[str, str, int | None]  # The type, the text and the length.
SIZED = (list, tuple, set, frozenset, dict, str, range)
MOST_ITEMS = 100
LONGEST_TEXT = 400


def snapshot(value: Any) -> Snapshot:
    kind = type(value).__name__
    try:
        size = len(value) if isinstance(value, SIZED) else None
        if size is not None and size > MOST_ITEMS:
            return kind, f"<{kind} of {size:,} items>", size
        return kind, text_of(value)[:LONGEST_TEXT], size
    except Exception:
        return kind, f"<{kind}>", None


def text_of(value: Any) -> str:
    """Without a memory address, which would differ from run to run."""
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    return re.sub(r" at 0x[0-9a-fA-F]+", "", repr(value))


def snapshots(variables: dict[str, Any]) -> dict[str, Snapshot]:
    return {name: snapshot(value) for name, value in variables.items() if name.isidentifier()}


def globals_used(frame: FrameType) -> dict[str, Any]:
    return {
        name: frame.f_globals[name] for name in frame.f_code.co_names if name in frame.f_globals
    }


def data_in(variables: dict[str, Any]) -> dict[str, Any]:
    """The variables that are not functions, classes, modules or Python's own."""
    return {
        name: value
        for name, value in variables.items()
        if not (callable(value) or isinstance(value, ModuleType) or name.startswith("__"))
    }


def lasting_state(names: dict[str, Any]) -> dict[str, Snapshot]:
    """What outlives a call: globals, and as `owner.name` what functions and classes hold."""
    state = data_in(names)
    for owner, value in names.items():
        held: dict[str, Any] = {}
        if isinstance(value, FunctionType):
            parameters = inspect.getargs(value.__code__).args[: value.__code__.co_argcount]
            held = dict(zip(reversed(parameters), reversed(value.__defaults__ or ()), strict=False))
        elif isinstance(value, type) and value.__module__ == names.get("__name__"):
            held = dict(vars(value))
        state |= {f"{owner}.{name}": each for name, each in data_in(held).items()}
    return {name: snapshot(value) for name, value in state.items()}
