"""Turn an answer into plain data for JSON. No method of the answer decides a comparison.

None, booleans, numbers and text stand for themselves. Anything else is a list that starts with a
tag; `sandbox/values.py` reads it back.
"""

import contextlib
import json
import numbers
import re
import sys
from enum import Enum
from typing import Any

SCALARS = frozenset({type(None), bool, float, str})
DEEPEST = 20
HUGE = 10**300


def encoded(answers: list[Any], all_whole: bool) -> dict[str, Any]:
    """The answers of many calls, in the quickest of three forms that can hold them.

    Each is a whole number, or has been through `plain`.
    """
    if all_whole:
        with contextlib.suppress(ValueError):  # Ten times quicker than JSON, both ways.
            return {"bytes": bytearray(answers).hex()}
    if list not in set(map(type, answers)):
        with contextlib.suppress(ValueError):
            return {"scalars": json.dumps(answers)}
    return {"values": [plain(each) if type(each) is int else each for each in answers]}


def plain(value: Any, depth: int = 0) -> Any:
    kind = type(value)
    if kind in SCALARS or (kind is int and -HUGE < value < HUGE):
        return value
    if depth < DEEPEST:
        with contextlib.suppress(Exception):
            return converted(value, depth + 1)
    return ["object", description(value)]


def converted(value: Any, depth: int) -> Any:
    if isinstance(value, Enum):
        same_as = [plain(value.value, depth)] if isinstance(value, int | float | str) else []
        return ["member", type(value).__name__, value.name, *same_as]
    for container in (list, tuple, set, frozenset):
        if isinstance(value, container):
            return [container.__name__, *(plain(item, depth) for item in value)]
    if isinstance(value, dict):
        return ["dict", *(plain(part, depth) for pair in value.items() for part in pair)]
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, bytes):
        return ["bytes", value.hex()]
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(value, numpy.generic | numpy.ndarray):
        return plain(value.tolist(), depth)
    if isinstance(value, numbers.Rational):
        top, bottom = int(value.numerator), int(value.denominator)
        if max(abs(top), bottom) < HUGE:
            return top if isinstance(value, numbers.Integral) else ["fraction", top, bottom]
    elif isinstance(value, numbers.Number):
        return float(value)  # type: ignore[arg-type]
    raise TypeError


def description(value: Any) -> str:
    """The repr, without the memory address that would differ from run to run."""
    try:
        text = re.sub(r" at 0x[0-9a-fA-F]+", "", repr(value)[:200])
    except Exception:
        text = ""
    return text if text.startswith("<") else f"<{type(value).__name__} object {text}".strip() + ">"
