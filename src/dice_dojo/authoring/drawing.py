"""Draw the inputs of a `secret N:` line with Hypothesis. Only a kata's author needs this."""

import ast
from collections.abc import Callable, Iterator
from typing import Any

from hypothesis import HealthCheck, Phase, given, settings, strategies

from dice_dojo.core.failures import spread
from dice_dojo.core.transcripts import run_text
from dice_dojo.errors import KitError
from dice_dojo.judge.listed import is_literal
from dice_dojo.kit.inputs import Case

LEAST_TRIED = 500  # The edges are picked from so many.
Row = tuple[Any, ...]


def draw_lines(case: Case) -> list[str]:
    """Up to `case.draws` different calls or runs, with the edges among them, simplest first."""
    try:
        rows = drawn_rows(strategy_for(case), max(LEAST_TRIED, 2 * case.draws))
        lines = {line_for(case, row): row for row in rows if is_literal(row)}
    except Exception as error:
        cause = f"{type(error).__name__}: {str(error).splitlines()[0] if str(error) else ''}"
        raise KitError(
            f"{case.place}: no inputs could be drawn ({cause}). Give a Hypothesis strategy for "
            "each argument, such as: secret 50: mean(lists(integers(0, 9), min_size=1))"
        ) from None
    if not lines:
        raise KitError(f"{case.place}: its inputs are not plain values. Draw numbers or text.")
    simplest_first = sorted(lines, key=lambda line: (len(line), line))
    edges = [simplest_first[0], *edges_among({line: lines[line] for line in simplest_first})]
    chosen = dict.fromkeys([*edges, *spread(simplest_first, case.draws), *simplest_first])
    return sorted(list(chosen)[: case.draws], key=lambda line: (len(line), line))


def strategy_for(case: Case) -> strategies.SearchStrategy[Row]:
    call = next(node for node in case.nodes() if isinstance(node, ast.Call))
    names = {name: getattr(strategies, name) for name in strategies.__all__} | {"st": strategies}
    if case.kind == "call":
        values = [eval(ast.unparse(argument), names) for argument in call.args]
    else:
        given = {each.arg: eval(ast.unparse(each.value), names) for each in call.keywords}
        values = [given.pop("typed", []), given.pop("files", []), given.pop("seed", 0)]
        if given or call.args:
            raise TypeError("a run takes only typed, files and seed")
    return strategies.tuples(*map(as_strategy, values))


def as_strategy(value: Any) -> strategies.SearchStrategy[Any]:
    """A strategy may stand anywhere in a list or a tuple. Any other value is always itself."""
    if isinstance(value, list | tuple):
        return strategies.tuples(*map(as_strategy, value)).map(type(value))
    return value if isinstance(value, strategies.SearchStrategy) else strategies.just(value)


def drawn_rows(strategy: strategies.SearchStrategy[Row], most: int) -> list[Row]:
    rows: list[Row] = []

    @settings(
        max_examples=most,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def collect(row: Row) -> None:
        rows.append(row)

    collect()
    return rows


def line_for(case: Case, row: Row) -> str:
    if case.kind == "run":
        typed, files, seed = row
        return run_text([str(answer) for answer in typed], files, seed)
    return f"{case.function}({', '.join(map(repr, row))})"


def edges_among(rows: dict[str, Row]) -> Iterator[str]:
    """For each argument: the shortest and the longest, one item, repeats, and the bounds."""
    measures: list[Callable[[Any], float]] = [
        size,
        lambda value: abs(size(value) - 1),
        lambda value: -size(value),
        lambda value: not has_repeats(value),
        lambda value: min(numbers_in(value), default=float("inf")),
        lambda value: -max(numbers_in(value), default=-float("inf")),
    ]
    for measure in measures:
        for place in range(len(next(iter(rows.values())))):
            yield min(rows, key=lambda line: measure(rows[line][place]))


def size(value: Any) -> int:
    return len(value) if hasattr(value, "__len__") else 0


def has_repeats(value: Any) -> bool:
    return isinstance(value, list | tuple | str) and len(set(map(repr, value))) < len(value)


def numbers_in(value: Any) -> list[float]:
    if isinstance(value, list | tuple | set):
        return [number for item in value for number in numbers_in(item)]
    return [value] if isinstance(value, int | float) else []
