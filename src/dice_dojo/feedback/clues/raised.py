"""The call raised an exception: its line, what it means, and the earlier line behind it."""

import ast
import builtins
import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches

from dice_dojo.core.failures import Failure
from dice_dojo.core.values import Raised
from dice_dojo.feedback.clue import RAISED_IN, Clue
from dice_dojo.feedback.clues.context import (
    NOT_DATA,
    ErrorSite,
    FailureContext,
    Place,
    error_site,
    shown,
)
from dice_dojo.feedback.clues.none_values import of_none
from dice_dojo.feedback.clues.source import Source, called_name, names_in, variables_of
from dice_dojo.text import shorten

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
    "EOFError": "This line waits for input, and nobody is there to type an answer to it.",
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
    return known[0] if known else "The call stopped there."


def unset_variable(site: ErrorSite) -> Clue | None:
    if site.context.failure.actual != "UnboundLocalError" or not isinstance(site.node, ast.Name):
        return None
    name = site.node.id
    text = f"`{name}` has no value yet: no line that gives it one has run in this call."
    if name in site.context.trace.state or name in known_functions(site.context):
        text = (
            f"This function gives `{name}` a value somewhere, so Python takes it for a variable "
            f"of the function's own, and not the `{name}` from outside. It has no value yet."
        )
    return site.fact(text, "uses a variable before it has a value")


def unknown_name(site: ErrorSite) -> Clue | None:
    node, meant = site.node, probably_meant(site)
    if site.context.failure.actual == "NameError" and isinstance(node, ast.Name):
        text = f"Python knows nothing called `{node.id}` here."
    elif meant and isinstance(node, ast.Attribute):
        text = f"`{site.source.quote(node.value)}` has no `{node.attr}`."
    else:
        return None
    if meant:
        text += f" Did you mean `{meant}`?"
    return site.clue(text, "uses a name that is not defined")


def probably_meant(site: ErrorSite) -> str:
    """A known name that is spelt nearly like the one that was not found."""
    node, state = site.node, site.context.trace.state
    members = [name for name in state if "." in name and name.partition(".")[2].isupper()]
    if site.context.failure.actual == "NameError" and isinstance(node, ast.Name):
        function = site.source.function_around(node)
        variables = variables_of(function) if function else []
        outside = [name for name in state if "." not in name]
        written, known = node.id, [*known_functions(site.context), *members, *outside, *variables]
    elif site.context.failure.actual == "AttributeError" and isinstance(node, ast.Attribute):
        family = f"{site.source.quote(node.value)}."
        written, known = (
            node.attr,
            [name for name in members if name.lower().startswith(family.lower())],
        )
        if (owner := site.value(node.value)) and owner.type in ("list", "str", "dict", "set"):
            known = [family + name for name in dir(getattr(builtins, owner.type))]
    else:
        return ""
    spellings = {name.rpartition(".")[2].lower(): name for name in known if name != written}
    close = get_close_matches(written.lower(), spellings, n=1, cutoff=0.75)
    return spellings[close[0]] if close else ""


def known_functions(context: FailureContext) -> list[str]:
    tops = [node for _, source in context.sources() for node in source.tree.body]
    own = [node.name for node in tops if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    return [*dir(builtins), *own]


def not_a_function(site: ErrorSite) -> Clue | None:
    context, node = site.context, site.node
    if not isinstance(node, ast.Call) or "not callable" not in context.failure.detail:
        return None
    name, value = called_name(node), site.value(node.func)
    if value is None or value.type in NOT_DATA:
        return None
    if name in known_functions(context):
        text = f"The variable `{name}` hides the function `{name}`. Give the variable another name."
        place = context.naming(site.crash.step, name)
        return site.clue(text, "a variable hides a function", place)
    text = f"`{name}` is {shown(value)}, which is not a function, so `{name}(...)` cannot call it."
    if value.size is not None:
        text += " An item is taken out with square brackets."
    return site.clue(text, "calls what is not a function")


def wrong_capitals(site: ErrorSite) -> Clue | None:
    """`rank.TWO_PAIRS`, where `Rank.TWO_PAIRS` was meant."""
    if site.context.failure.actual != "AttributeError" or not isinstance(site.node, ast.Attribute):
        return None
    written = site.source.quote(site.node)
    for name in site.context.trace.state:
        if name != written and name.lower() == written.lower():
            text = f"Write `{name}`. Capital letters matter in Python."
            return site.clue(text, "writes a name without its capital letters")
    return None


def function_for_its_answer(site: ErrorSite) -> Clue | None:
    """`seen = tally`, where `tally(dice)` was meant."""
    context = site.context
    if "'function'" not in context.failure.detail:
        return None
    for name in names_in(site.node):
        changed, value = context.last_change(site.crash.step, name), site.crash.values.get(name)
        if changed is not None and value and value.type == "function":
            text = f"This makes `{name}` the function itself. Calling it takes round brackets."
            return site.clue(text, "names a function without calling it", context.place(changed))
    return None


DEEP = 20  # So many open calls are no chain of helpers.


def explain_error(context: FailureContext) -> Iterator[Clue]:
    failure = context.failure
    if not failure.error_kinds or failure.kind == "unwritten":
        return
    if not failure.file:
        yield from wrong_signature(context)
    elif debugger := debugger_in(context):
        text = "This starts a debugger, and nobody is there to type. Take it out."
        yield context.clue("raised", debugger, text, "starts a debugger")
    elif "RecursionError" in failure.error_kinds:
        yield too_deep(context)
    elif site := error_site(context):
        yield next(clue for explain in EXPLANATIONS if (clue := explain(site)))
    else:
        place, gist = (failure.file, failure.line), f"raises {failure.actual}"
        source, text = context.source(failure.file), meaning(failure)
        if isinstance(statement := source.statement_at(failure.line), ast.Raise):
            text = why_raised(source, statement)
        yield context.clue("raised", place, text, gist, RAISED_IN)


def error_on_another_input(context: FailureContext) -> Iterator[Clue]:
    """The simplest failure is a wrong answer, but another input raises. That input is not shown,
    and nor is the exception's own message, which may quote it."""
    cases, wrong = context.finding.cases, context.finding.wrong or {}
    raising = (n for n, seen in wrong.items() if isinstance(seen, Raised))
    if cases is None or (number := next(raising, None)) is None:
        return
    # A class of the student's own could have the input for its name.
    kinds = tuple(kind for kind in wrong[number].kinds if hasattr(builtins, kind))
    answers = context.runner.trace(cases.only([number])).answers
    if not answers or not answers.first_error.file or "NotImplementedError" in kinds:
        return
    error = answers.first_error
    failure = Failure("raised", actual=kinds[0], error_kinds=kinds, detail=error.message)
    fact = f"Another input raises {kinds[0]} in"
    place = error.file, error.line
    yield context.clue("raised", place, meaning(failure), f"raises {kinds[0]}", fact)


def wrong_signature(context: FailureContext) -> Iterator[Clue]:
    """A TypeError before any of the student's lines has run."""
    ran_nothing = context.trace.answers is not None and not context.trace.steps
    if context.failure.actual != "TypeError" or not ran_nothing or context.call.calls.driver:
        return
    for file, source in reversed(context.sources()):
        for node in reversed(source.tree.body):
            if isinstance(node, ast.FunctionDef) and node.name == context.call.name:
                text = "The call does not fit these parameters. Keep them as the stub has them."
                yield context.clue("raised", (file, node.lineno), text, "has other parameters")
                return


def too_deep(context: FailureContext) -> Clue:
    """The last line is where the room ran out. The one to look at makes the calls."""
    frames, failure = context.trace.frames, context.failure
    place, text = (failure.file, failure.line), meaning(failure)
    open_calls = [frame for frame in frames if frame.returned is None]
    if len(open_calls) > DEEP and (step := open_calls[-2].caller) is not None:
        place, (before, last) = context.place(step), open_calls[-3:-1]
        if (before.function, before.arguments) == (last.function, last.arguments):
            text = f"`{last.function}` calls itself here with the same arguments, again and again."
    return context.clue("raised", place, text, "raises RecursionError")


def debugger_in(context: FailureContext) -> Place | None:
    """With nobody to type, it ends the call, and Python reports the line after it."""
    if context.failure.actual in ("BdbQuit", "SystemExit"):
        for file, _, node in context.nodes_that_ran():
            if called_name(node) in ("breakpoint", ".set_trace"):
                return file, node.lineno
    return None


def on_purpose(site: ErrorSite) -> Clue | None:
    statement = site.source.statement_at(site.place[1])
    if not isinstance(statement, ast.Raise | ast.Assert):
        return None
    if site.node is not statement and site.context.failure.actual != "AssertionError":
        return None
    guard = guard_of(site.source, statement)
    values = site.values_in(guard.test if guard else statement)
    return site.fact(f"{why_raised(site.source, statement)} {values}")


def guard_of(source: Source, statement: ast.stmt) -> ast.If | None:
    return next((n for n in source.nodes if isinstance(n, ast.If) and statement in n.body), None)


def why_raised(source: Source, statement: ast.stmt) -> str:
    if guard := guard_of(source, statement):
        test = shorten(source.quote(guard.test), 50)
        return f"Your own code raises it, because `{test}` on line {guard.lineno} was true."
    return "Your own code raises it."


def meets_none(site: ErrorSite) -> Clue | None:
    if "NoneType" not in site.context.failure.detail:
        return None
    parts = [site.node, *ast.iter_child_nodes(site.node)]
    # The call that raised has returned nothing, so it is not where the None came from.
    if isinstance(site.node, ast.Call):
        parts.remove(site.node)
    for part in parts:
        if origin := of_none(site.context, site.crash.step, part):
            later = "" if origin.place == site.place else "That None then causes the error."
            clue = site.clue(f"{origin.text} {later}", origin.gist, origin.place)
            return replace(clue, fact=origin.fact)
    return None


def past_the_end(site: ErrorSite) -> Clue | None:
    node = site.node
    if site.context.failure.actual != "IndexError" or not isinstance(node, ast.Subscript):
        return None
    whole, name = site.value(node.value), site.source.quote(node.value)
    if whole is None or whole.size is None:
        return None
    if whole.size == 0:
        text = f"`{name}` is empty here, so there is no `{site.source.quote(node)}`."
    else:
        text = f"`{name}` is {shown(whole)}, so its last position is {whole.size - 1}. "
        text += site.values_in(node.slice)
    return site.fact(text, "goes past the end of a list")


def missing_key(site: ErrorSite) -> Clue | None:
    """The table may be at fault as well as the line that uses it."""
    failure, node = site.context.failure, site.node
    if failure.actual != "KeyError" or not isinstance(node, ast.Subscript):
        return None
    name = site.source.quote(node.value)
    text = f"`{name}` has no key `{shorten(failure.detail, 50)}`."
    if place := site.context.top_level_assignment(name):
        text += f" Check the key, and the table on line {place[1]}."
    return site.fact(text)


def in_general(site: ErrorSite) -> Clue:
    return site.fact(f"{meaning(site.context.failure)} {site.values_in(site.node)}")


EXPLANATIONS = (
    on_purpose,
    unset_variable,
    wrong_capitals,
    unknown_name,
    not_a_function,
    function_for_its_answer,
    meets_none,
    past_the_end,
    missing_key,
    in_general,
)
