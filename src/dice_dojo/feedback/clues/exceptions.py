"""What Python's exceptions mean, in plain words."""

import re

from dice_dojo.judge.failure import Failure

WORDED_BY_PYTHON = ("TypeError", "ValueError", "RuntimeError", "IndexError", "AttributeError")
# Python's own message, and ours.
BY_MESSAGE = {
    r"'(filter|map|zip|generator|dict_\w+|\w*iterator|reversed|enumerate|itertools\.\w+)'"
    r" (object is not subscriptable|has no len)": (
        "That gives its items one at a time, and is not a list. Put `list(...)` around it."
    ),
    r"'(builtin_function_or_method|function|method)'": (
        "A function is used here as if it were a value. Calling it takes round brackets."
    ),
    r"NoneType": "A value here is None.",
    r"object is not iterable|non-iterable": "Python needs several values here, and got only one.",
    r"not subscriptable": "Square brackets take an item out of a list, and this is not one.",
    r"not callable": "Round brackets call a function, and what stands before them is not one.",
    r"unsupported operand|can only concatenate|can't multiply": (
        "The values on the two sides of the operator are of kinds that do not go together."
    ),
    r"not supported between": "The two values are of kinds that cannot be compared.",
    r"indices must be|cannot be interpreted as an integer": "Python needs a whole number here.",
    r"does not support item (assignment|deletion)": "A tuple or a text cannot be changed.",
    r"unhashable": "A list, a set or a dict cannot be a key, nor an item of a set.",
    r"positional argument|takes (no|exactly|at most) |expected .* arguments?, got": (
        "The call has more or fewer arguments than the function takes."
    ),
    r"values to unpack": "There are not as many values as there are names to take them.",
    r"empty sequence|argument is empty": "There is nothing in it to pick from.",
    r"pop from empty": "The list is already empty.",
    r"not in (list|tuple)": "The item that it looks for is not there.",
    r"changed size during iteration": "This loop's body changes what the loop is going through.",
}
BY_KIND = {
    "RecursionError": "The calls went too deep. Either no case stops them, or this needs a loop.",
    "MemoryError": "It used more memory than allowed. Look for a list that grows for ever.",
    "EOFError": "This waits for input, and nobody is there to type. Use the function's arguments.",
    "SystemExit": "This ends the whole program. Use `return` to leave a function.",
    "IndexError": "It asks for a position that is not there. Positions count from 0.",
    "KeyError": "It asks for a key that is not there.",
    "ZeroDivisionError": "It divides by zero.",
    "AttributeError": "The value before the dot has nothing of that name.",
    "NameError": "Python does not know one of the names on this line.",
    "ImportError": "Python cannot find what this line imports.",
}


def meaning(failure: Failure) -> str:
    if failure.actual in WORDED_BY_PYTHON:
        for pattern, words in BY_MESSAGE.items():
            if re.search(pattern, failure.detail):
                return words
    known = [BY_KIND[kind] for kind in failure.error_kinds if kind in BY_KIND]
    return known[0] if known else "The error was raised on this line."
