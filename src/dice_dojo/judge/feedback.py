"""The words that tell a student what went wrong."""

import re
from difflib import get_close_matches
from textwrap import indent
from typing import Any

from dice_dojo.judge.meter import Breach
from dice_dojo.judge.proxy import MissingError, Proxy
from dice_dojo.judge.values import Raised, Raises, show
from dice_dojo.sandbox.limits import Budget, Limits
from dice_dojo.sandbox.program import Program
from dice_dojo.text import shorten

MOST_PRINTED_LINES = 10


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def block(*lines: str) -> str:
    return indent("\n".join(line for line in lines if line), "    ")


def headline(title: str, answer: Any, wrong: int, total: int, noun: str, complete: bool) -> str:
    """`complete` says whether every input was tried, so that `wrong` is the true count."""
    if not complete or total == 1:
        return (
            f"{title} {'stops with an error' if isinstance(answer, Raised) else 'is wrong'} here:"
        )
    return f"{title} is wrong on {wrong:,} of {total:,} {noun}. The simplest:"


def unwritten(title: str, call: str, expected: Any, label: str, line: int) -> str:
    where = f"Write your code in place of `raise NotImplementedError`: {label}, line {line}."
    should = f"should {'raise' if isinstance(expected, Raises) else 'give'} {show(expected)}"
    return paragraphs(f"{title} is not written yet.", block(call, should), where * bool(label))


def comparison(answer: Any, expected: Any, message: str = "") -> str:
    if isinstance(answer, Raised):
        raised = f"raised {answer!r}: {shorten(message)}".rstrip(": ")
        return f"{raised}\nexpected {show(expected)}"
    line = f"returned {show(answer)}, expected {show(expected)}"
    return line if len(line) <= 72 else f"returned {show(answer)}\nexpected {show(expected)}"


def place(program: Program, label: str, line: int) -> str:
    quote = shorten(program.quote(label, line))
    return f"It happened in {label}, line {line}:\n\n{block(quote)}" if quote else ""


def printout(printed: str) -> str:
    lines = [shorten(line) for line in printed.rstrip().split("\n")]
    if len(lines) > MOST_PRINTED_LINES:
        lines[MOST_PRINTED_LINES:] = ["[the rest is cut]"]
    return f"During this call your code printed:\n\n{block(*lines)}" if printed.strip() else ""


def missing(error: MissingError, proxy: Proxy) -> str:
    name, code = error.name, "\n".join(proxy.program.texts.values())
    if skipped := [r for r in proxy.remarks if re.search(rf"`(def|class) {name}\b", r)]:
        return f"Python could not define {name}. {skipped[0]}"
    if "." in name:
        family, _, member = name.partition(".")
        return f"Your code defines neither {name} nor {member}. Keep {family} as the stub has it."
    helpers = set(re.findall(r"(\w+)\(", "".join(re.findall(r"(?m)^[ \t].*", code))))
    others = {
        other.lower(): other
        for other in error.defined
        if other not in proxy.kata.functions and (other not in helpers or other.lower() == name)
    }
    close = get_close_matches(name.lower(), others, n=1) or [k for k in others if name in k]
    if close or len(others) == len(error.defined) == 1:
        found = others[close[0] if close else next(iter(others))]
        return f"Your function is misnamed: it is called {found}, and must be called {name}."
    return f"Your code does not define {name}. Add it, with exactly that name and not indented."


def stopped(breach: Breach, limits: Limits, budget: Budget) -> str:
    """What the worker did, to follow a stage's title."""
    stall, pace = budget.stall, budget.pace
    return {
        Breach.HUNG: f"did not finish within {stall:g} s. Look for a loop that never ends.",
        Breach.SLOW: f"is too slow: its calls take more than {pace * 1000:,g} ms each on average.",
        Breach.MEMORY: f"used more than {limits.memory_mb} MB of memory.",
        Breach.FILES: f"wrote more than {limits.files_mb} MB of files.",
        Breach.PROCESSES: f"started more than {limits.processes} other processes.",
        Breach.REPLY: "returned far more data than an answer can hold.",
        Breach.DIED: "ended the whole program, by a crash or an exit, instead of returning.",
    }[breach]
