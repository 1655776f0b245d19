"""The arguments of each call in turn, and whether a call changed them."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product, repeat
from typing import Any

Row = tuple[Any, ...]


def deep_copy(value: Any) -> Any:
    kind = type(value)
    if kind in (list, tuple, set):
        return kind(map(deep_copy, value))
    if kind is dict:
        return {key: deep_copy(item) for key, item in value.items()}
    return value


def rows_of(lists: list[list[Any]], count: int) -> Iterator[Row]:
    """Lists with a value for every call go side by side. Shorter ones give every combination."""
    if not lists:
        return repeat((), count)
    if all(len(values) == count for values in lists):
        return zip(*lists, strict=True)
    return product(*lists)


def keeping_rows(function: Callable[..., Any], kept: list[Row]) -> Callable[..., Any]:
    def call(*row: Any) -> Any:
        kept.append(row)
        return function(*row)

    return call


def changed_rows(kept: list[Row], originals: Iterable[Row]) -> list[int]:
    pairs = zip(kept, originals, strict=False)
    return [index for index, (after, before) in enumerate(pairs) if differs(after, before)]


def differs(after: Row, before: Row) -> bool:
    try:
        return bool(after != before)
    except Exception:
        return True
