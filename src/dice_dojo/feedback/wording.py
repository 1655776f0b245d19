"""A failure in words."""

from ..core.drivers import OUT_OF_INPUT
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
        return [prose(not_defined(failure), "headline")]
    if failure.kind == "secret":
        return [prose(f"{title} {on_secret(failure)}", "headline")]
    if failure.kind == "required":
        return [prose(f"{title} must use `{failure.detail}`, and your code does not.", "headline")]
    if failure.kind == "forbidden":
        rule = f"{title} may not use `{failure.detail}`. Your code does"
        headline_text = f"{rule}, in {failure.file}, line {failure.line}:"
        return [prose(headline_text, "headline"), code(shorten(failure.source), role="source")]
    if failure.kind == "unwritten":
        return unwritten(title, failure)
    if failure.kind == "stopped":
        sentence = f"{title} {broken_limit(failure)}"
        if not failure.call:
            return [prose(sentence, "headline")]
        blocks = [prose(f"{sentence} The call was:", "headline"), code(failure.call, role="call")]
    else:
        lines = [failure.transcript] if failure.transcript else [failure.call, *comparison(failure)]
        call = code(*lines, role="call")
        blocks = [prose(headline(title, failure), "headline"), call]
    if with_place:
        blocks += place(failure)
    return blocks + printout(failure.printed)


def on_secret(failure: Failure) -> str:
    """To follow a stage's title."""
    fact = "is wrong only on secret inputs, which are not shown."
    if failure.breach:
        return f"{fact} There it {broken_limit(failure)}"
    return f"{fact} Read the rules again, and try unusual inputs."


def on_credit(passed: int, counted: int) -> str:
    return f"Cases that count for points: {passed:,} of {counted:,} pass."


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
    if failure.detail == OUT_OF_INPUT:
        return [f"Your script stopped here, because {OUT_OF_INPUT}."]
    if failure.kind == "raised":
        return [f"raised {exception(failure)}", expected if failure.expected else ""]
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
    should = f"should {verb} {failure.expected}" if failure.expected else ""
    return code(failure.call, should, role="call")


def followed_through(title: str, functions: tuple[str, ...]) -> str:
    names = " and ".join(f"`{name}`" for name in functions)
    verb = "is" if len(functions) == 1 else "are"
    return f"{title} is right once {names} {verb} right, so it keeps its points."


def not_defined(failure: Failure) -> str:
    name = failure.detail
    if failure.actual:
        return (
            f"{name} is a value here, and no longer a function. A line such as "
            f"`{name} = {name}(...)` does that. Give your variable another name."
        )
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
