"""Try one example. This file runs in a worker, beside the reference."""

import builtins
from types import ModuleType


def instead(module: ModuleType, call: str, relation: str, expected: str) -> str:
    """What the call does instead of what the example says. Nothing, if the example holds."""
    names = vars(module)
    try:
        answer = eval(call, names)
        if relation != "raises" and eval(f"answer {relation} ({expected})", names, locals()):
            return ""
    except Exception as error:
        if relation == "raises" and isinstance(error, getattr(builtins, expected, ())):
            return ""
        return f"raises {error!r}"
    return f"gives {answer!r}"
