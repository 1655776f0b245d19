"""Look for a kata's secret code in what its students receive."""

import ast
from collections.abc import Iterator
from pathlib import Path

from dice_dojo.core.definitions import is_docstring
from dice_dojo.export.handout import handout_files
from dice_dojo.export.notebook import released_text, source_notebook
from dice_dojo.kit.kata import Kata, read
from dice_dojo.practice.workspace import workspace_files
from dice_dojo.selfcheck.table import Batch

# A hint may come near the code. A leak is this many lines in a row, or all of a shorter function.
RUN, SHORTEST = 3, 30


def squeezed(text: str) -> str:
    return "".join(text.split())


def passages(source: str) -> Iterator[tuple[str, str]]:
    """Each run of lines in a function's body, with the function's name."""
    lines = source.split("\n")
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef):
            first = next((n.lineno for n in node.body if not is_docstring(n)), len(lines) + 1)
            body = list(filter(None, map(squeezed, lines[first - 1 : node.end_lineno])))
            for start in range(max(1, len(body) - RUN + 1)):
                if len(passage := "".join(body[start : start + RUN])) >= SHORTEST:
                    yield node.name, passage


def leaks(kata: Kata) -> Iterator[str]:
    exports = {f"the hand-out's {n}": text for n, text in handout_files([kata]).items()}
    exports |= {f"the workspace's {n}": text for n, text in workspace_files([kata]).items()}
    exports["the released notebook"] = released_text(source_notebook(kata))
    yield from found_in(kata, exports, secret_files(kata))


def leaks_in_batches(kata: Kata, batches: list[Batch]) -> Iterator[str]:
    """A self-check is data, but for its views and drivers. Each of those is suite code itself."""
    drivers = {batch.driver[0] for batch in batches if batch.driver}
    others = [path for path in secret_files(kata) if read(path) not in drivers]
    yield from found_in(kata, {"a driver of the self-check": "\n".join(drivers)}, others)
    views = {"a view of the self-check": "\n".join(batch.view for batch in batches)}
    yield from found_in(kata, views, [kata.solutions / kata.filename])


def secret_files(kata: Kata) -> list[Path]:
    return [kata.solutions / kata.filename, *sorted(kata.suites.glob("*.py"))]


def found_in(kata: Kata, exports: dict[str, str], secret: list[Path]) -> Iterator[str]:
    # What the stub gives besides the kata's own functions is no secret.
    given = squeezed("".join(section.lead for section in kata.stub_sections.values()))
    found = [(path, *pair) for path in secret for pair in passages(read(path))]
    for export, text in exports.items():
        public = squeezed(text)
        hits = {(path, name) for path, name, run in found if run in public and run not in given}
        for path, name in sorted(hits):
            yield f"Code from {name} in {path} is in {export}. Take it out of the kata's own files."
