"""A failure in words."""

from ..core.failures import Failure
from ..core.limits import Breach
from ..text import shorten
from .blocks import Block, code, prose

MOST_PRINTED_LINES = 10
LONGEST_LINE = 72
# Headings that the terminal and the browser share.
CANNOT_RUN = "Python cannot run your file."
WELL_DONE = "Every stage passes. Well done."
TIDY_UP = "If you would like to tidy up:"
FILE_PRINTED = "Your file printed:"


def describe(title: str, failure: Failure, with_place: bool = True) -> list[Block]:
    """What happened in the stage with this title. It does not say why."""
    if " and " in title:  # "Die and Hand is wrong" would read as a mistake.
        title = f'The stage "{title}"'
    if failure.kind == "asserted":
        return [prose(f"{title} is wrong: {failure.detail}", "headline")]
    if failure.kind == "missing":
        return [prose(not_defined(failure.detail), "headline")]
    if failure.kind == "unwritten":
        return unwritten(title, failure)
    if failure.kind == "stopped":
        sentence = f"{title} {broken_limit(failure)}"
        if not failure.call:
            return [prose(sentence, "headline")]
        blocks = [prose(f"{sentence} The call was:", "headline"), code(failure.call, role="call")]
    else:
        call = code(failure.call, *comparison(failure), role="call")
        blocks = [prose(headline(title, failure), "headline"), call]
    if with_place:
        blocks += place(failure)
    return blocks + printout(failure.printed)


def headline(title: str, failure: Failure) -> str:
    if failure.wrong_count is not None and failure.total > 1:
        share = f"{failure.wrong_count:,} of {failure.total:,} {failure.noun}"
        return f"{title} is wrong on {share}. The simplest:"
    if failure.kind == "raised":
        return f"{title} stops with an error here:"
    return f"{title} is wrong here:"


def comparison(failure: Failure) -> list[str]:
    if failure.kind == "changed":
        return ["changed the argument it was given"]
    expected = f"expected {failure.expected}"
    if failure.kind == "raised":
        return [f"raised {exception(failure)}", expected]
    returned = f"returned {failure.actual}"
    line = f"{returned}, {expected}"
    return [line] if len(line) <= LONGEST_LINE else [returned, expected]


def exception(failure: Failure) -> str:
    return f"{failure.actual}: {shorten(failure.detail)}".rstrip(": ")


def place(failure: Failure) -> list[Block]:
    if not failure.source:
        return []
    where = f"It happened in {failure.file}, line {failure.line}:"
    return [prose(where), code(shorten(failure.source), role="source")]


def printout(printed: str) -> list[Block]:
    if not printed.strip():
        return []
    lines = [shorten(line) for line in printed.rstrip().split("\n")]
    if len(lines) > MOST_PRINTED_LINES:
        lines[MOST_PRINTED_LINES:] = ["[the rest is cut]"]
    return [prose("During this call your code printed:"), code(*lines, role="printed")]


def unwritten(title: str, failure: Failure) -> list[Block]:
    blocks = [prose(f"{title} is not written yet.", "headline"), wanted(failure)]
    if failure.file:
        where = f"{failure.file}, line {failure.line}"
        blocks.append(prose(f"Write your code in place of `raise NotImplementedError`: {where}."))
    return blocks


def cut_short(title: str, failure: Failure) -> list[Block]:
    """For code that is there, though the call ends in the stub's `raise`."""
    return [prose(f"{title} ends in `raise NotImplementedError`.", "headline"), wanted(failure)]


def wanted(failure: Failure) -> Block:
    verb = "raise" if failure.expects_error else "give"
    return code(failure.call, f"should {verb} {failure.expected}", role="call")


def followed_through(title: str, functions: tuple[str, ...]) -> str:
    names = " and ".join(f"`{name}`" for name in functions)
    verb = "is" if len(functions) == 1 else "are"
    return f"{title} is right once {names} {verb} right, so it keeps its points."


def not_defined(name: str) -> str:
    return f"Your code does not define {name}. Add it, with exactly that name and not indented."


def broken_limit(failure: Failure) -> str:
    """What the worker did, to follow a stage's title."""
    limit = failure.allowance
    return {
        Breach.HUNG: f"did not finish within {limit:g} s. Look for a loop that never ends.",
        Breach.SLOW: f"is too slow: its calls take more than {limit * 1000:,g} ms each on average.",
        Breach.MEMORY: f"used more than {limit} MB of memory.",
        Breach.FILES: f"wrote more than {limit} MB of files.",
        Breach.PROCESSES: f"started more than {limit} other processes.",
        Breach.REPLY: "returned far more data than an answer can hold.",
        Breach.DIED: "ended the whole program, by a crash or an exit, instead of returning.",
    }[failure.breach or Breach.DIED]
