"""Turn what a suite expects into a sample of a right answer, and the grids for its numbers."""

import math
from enum import Enum
from fractions import Fraction
from typing import Any

from dice_dojo.core.values import Raised, Raises, Words, from_plain, is_plain_data, plain, show
from dice_dojo.export.suite_code import NotDataError
from dice_dojo.selfcheck.fingerprints import Fingerprints, Grid, relative

NUMBER = int | float | Fraction
EDGE = 1.001  # Cells are a little wide, so that rounding fails no answer at the very limit.


class RightAnswers:
    """The right answers of one batch."""

    def __init__(self, expected: list[Any], tolerance: float | None) -> None:
        self.tolerance = tolerance or 0
        self.writer = Fingerprints({}, [])
        # Most answers are the same few objects over and over, so each is worked on once.
        distinct = {id(value): value for value in expected}
        grids: dict[int, list[Grid | None]] = {key: [] for key in distinct}
        samples = {key: self.sample(value, grids[key]) for key, value in distinct.items()}
        texts = {key: self.writer.of(samples[key], iter(grids[key])) for key in distinct}
        shown = {key: show(value) for key, value in distinct.items()}
        self.fingerprints = [texts[id(value)] for value in expected]
        self.shown = [shown[id(value)] for value in expected]
        has_grids = any(any(row) for row in grids.values())
        self.grids = [grids[id(value)] for value in expected] if has_grids else []

    def sample(self, value: Any, grids: list[Grid | None]) -> Any:
        """Adds to `grids` in the order in which `Fingerprints.of` takes from them."""
        if isinstance(value, Enum):
            grids.append(None)
            return self.member(value)
        if isinstance(value, NUMBER):
            if isinstance(value, float) and math.isnan(value):
                raise NotDataError("it expects nan")
            is_near = self.tolerance and math.isfinite(value)
            grids.append(self.grid_for(float(value)) if is_near else None)
            return value
        if value is None or isinstance(value, str | bytes | Words):
            return value
        if isinstance(value, Raises):
            if value.kind.__name__ not in self.writer.errors:
                self.writer.errors.append(value.kind.__name__)
            return Raised((value.kind.__name__,))
        if isinstance(value, list | tuple):
            items = [self.sample(item, grids) for item in value]
            return items if isinstance(value, list) else tuple(items)
        if isinstance(value, set | frozenset):
            return frozenset(map(key_sample, value))
        if isinstance(value, dict):
            items_by_key = {key_sample(key): item for key, item in value.items()}
            keys = sorted(items_by_key, key=self.writer.exact)
            return {key: self.sample(items_by_key[key], grids) for key in keys}
        low, high = range_equal_to(value)
        # The exact width of a relative margin would give its number away.
        grids.append(grid_around((low + high) / 2, float(f"{high - low:.2g}"), False))
        return (low + high) / 2

    def grid_for(self, number: float) -> Grid:
        """The judge's tolerance is a distance up to 1, and above it a share of the number."""
        if self.tolerance >= 1:
            raise NotDataError("its tolerance is 1 or more")
        size = abs(number)
        low = size - self.tolerance * max(1, size)
        high = max(size + self.tolerance, size / (1 - self.tolerance))
        middle = math.copysign((relative(low) + relative(high)) / 2, number)
        return grid_around(middle, float(f"{relative(high) - relative(low):.4g}"), True)

    def member(self, value: Enum) -> Any:
        """The judge takes a member of the same name, and for an IntEnum its number too."""
        if value.name not in self.writer.members:
            for member in type(value):
                self.writer.members[member.name] = Fingerprints({}, []).exact(as_answer(member))
        return as_answer(value)


def stored_values(expected: list[Any]) -> list[Any]:
    """The right answers as `table.expected_value` reads them. None are, if one is a rule."""
    stored: dict[int, Any] = {}
    for key, value in {id(value): value for value in expected}.items():
        if isinstance(value, Words):
            stored[key] = ["words", value.text]
        elif isinstance(value, Raises):
            stored[key] = ["raises", value.kind.__name__]
        elif is_plain_data(value):
            stored[key] = plain(value)
        else:
            return []
    return [stored[id(value)] for value in expected]


def as_answer(value: Any) -> Any:
    return from_plain(plain(value))


def key_sample(key: Any) -> Any:
    """Python finds a key or a set's item by its hash, so it must be exact."""
    if as_answer(key) != key:
        raise NotDataError(f"it expects the key {key!r}, which is not plain data")
    return as_answer(key)


def grid_around(middle: float, width: float, is_relative: bool) -> Grid:
    width *= EDGE
    offset = (Fraction(middle) - Fraction(width) / 2) % Fraction(width)
    return float(offset), width, is_relative


def range_equal_to(expected: Any) -> tuple[float, float]:
    """The numbers that an object such as `pytest.approx(0.5)` equals, found by asking it.

    Its `__eq__` is a rule, and stays in the suite. Only one range, with two ends, becomes data.
    """
    held = [v for v in getattr(expected, "__dict__", {}).values() if isinstance(v, NUMBER)]
    inside = [float(number) for number in held if equals(expected, float(number))]
    if inside:
        low, high = (end_of_range(expected, inside[0], direction) for direction in (-1, 1))
        if 0 < high - low < math.inf and all(low <= number <= high for number in inside):
            return low, high
    kind = type(expected).__name__
    raise NotDataError(f"it expects a {kind}, which is neither plain data nor a range of numbers")


def end_of_range(expected: Any, inside: float, direction: int) -> float:
    step = math.ulp(inside)
    while equals(expected, outside := inside + direction * step):
        if math.isinf(outside):
            return outside
        inside, step = outside, step * 2
    while (middle := (inside + outside) / 2) not in (inside, outside):
        if equals(expected, middle):
            inside = middle
        else:
            outside = middle
    return inside


def equals(expected: Any, number: float) -> bool:
    try:
        return bool(number == expected)
    except Exception:  # Its `__eq__` was not written for numbers.
        return False
