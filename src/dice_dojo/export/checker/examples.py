"""Try a stage's public examples."""

import builtins
from typing import NamedTuple

from dice_dojo.export.checker.outcomes import NONE_ADVICE, Outcome, unwritten, wrong
from dice_dojo.export.checker.running import (
    Names,
    OutOfTime,
    TimeLimit,
    error_lines,
    students_line,
    unattended,
)
from dice_dojo.judge.expected import show

IN_WORDS = {
    "==": "",
    "is": "",
    "!=": "anything but ",
    "is not": "anything but ",
    ">": "more than ",
    ">=": "at least ",
    "<": "less than ",
    "<=": "at most ",
    "in": "one of ",
    "not in": "none of ",
    "raises": "a ",
}


class PublicExample(NamedTuple):
    call: str
    relation: str
    expected: str


def example_failure(
    example: PublicExample, title: str, seconds: float, names: Names
) -> Outcome | None:
    call, relation, expected = example
    headline, wanted = f"{title} is wrong here:", f"expected {IN_WORDS[relation]}{expected}"
    limit = TimeLimit(seconds)
    try:
        with unattended(), limit:
            answer = eval(call, names)
            test = f"its_answer {relation} ({expected})"
            if relation != "raises" and eval(test, names, {"its_answer": answer}):
                return None
    except NotImplementedError:
        return unwritten(title, call)
    except OutOfTime as error:
        return wrong(f"{title} {limit.breach()}", [call, *students_line(error, names)])
    except (Exception, SystemExit) as error:
        kind = getattr(builtins, expected, None) or names.get(expected, ())
        if relation == "raises" and isinstance(error, kind):
            return None
        return wrong(headline, [call, *error_lines(error, names), wanted])
    advice = NONE_ADVICE if answer is None and relation != "raises" else ""
    return wrong(headline, [call, f"returned {show(answer)}, {wanted}"], advice)
