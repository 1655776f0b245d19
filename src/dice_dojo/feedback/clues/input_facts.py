"""Plain facts about a stage's inputs, such as "`dice` contains 6". They suit any kata."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from itertools import combinations
from typing import Any

from dice_dojo.core.cases import Cases
from dice_dojo.core.values import Words, show
from dice_dojo.text import plural

SEQUENCES = (list, tuple, str)
MOST_VALUES = 12  # Facts name a value only where there are so few different ones.
MOST_ITEMS = 12
RIGHT_ANSWER = "the right answer"
# What is true of a value, and the opposite if that is worth saying.
Phrase = tuple[str, str]


@dataclass(frozen=True)
class Fact:
    text: str
    inputs: int  # A set of inputs: bit n is 1 if the fact is true of input number n.


def difficulty(fact: Fact) -> tuple[int, ...]:
    """The arguments tell more than the answer. "Not" is hard to read, and "is" is easy."""
    text = fact.text
    return RIGHT_ANSWER in text, text.count(" no"), -text.count("` is "), len(text)


def as_bits(numbers: Iterable[int], size: int) -> int:
    digits = bytearray(b"0" * size)
    for number in numbers:
        digits[number] = ord("1")
    return int(digits[::-1], 2)


@lru_cache(maxsize=16)
def facts_of(cases: Cases, parameters: tuple[str, ...]) -> list[Fact]:
    """Those that are true of some inputs and not of all, the simplest to read first."""
    everything = (1 << len(cases)) - 1
    columns = zip(parameters, zip(*cases.inputs, strict=False), strict=False)
    found = {f"`{name}`": phrases_by_input(column) for name, column in columns}
    facts = []
    for subject, phrases in found.items():
        for (phrase, opposite), inputs in phrases.items():
            facts.append(Fact(f"{subject} {phrase}", inputs))
            if opposite:
                facts.append(Fact(f"{subject} {opposite}", everything - inputs))
    for (one, ones), (other, others) in combinations(found.items(), 2):
        for key in (key for key in ones if key in others):
            facts.append(Fact(f"{one} or {other} {key[0]}", ones[key] | others[key]))
    for (phrase, _), inputs in phrases_by_input(cases.expected, is_answer=True).items():
        facts.append(Fact(f"{RIGHT_ANSWER} {phrase}", inputs))
    facts.sort(key=difficulty)
    return [fact for fact in facts if 0 < fact.inputs < everything]


def phrases_by_input(column: Sequence[Any], is_answer: bool = False) -> dict[Phrase, int]:
    """Each phrase, with the set of inputs whose value in this column it describes."""
    kinds = {id(value): value for value in column}  # Inputs often share their values.
    kinds = {key: kind_of(value) for key, value in kinds.items()}
    alike: dict[Hashable, list[int]] = defaultdict(list)
    for number, value in enumerate(column):
        alike[kinds[id(value)]].append(number)
    examples = [column[numbers[0]] for numbers in alike.values()]
    items = {repr(item) for each in examples if isinstance(each, SEQUENCES) for item in each}
    described: dict[Phrase, list[int]] = defaultdict(list)
    for example, numbers in zip(examples, alike.values(), strict=True):
        phrases = list(on_value(example, len(examples) <= MOST_VALUES))
        if isinstance(example, SEQUENCES):
            phrases += on_length(len(example))
            if not is_answer:
                phrases += on_items(example, len(items) <= MOST_VALUES)
        for phrase in phrases:
            described[phrase] += numbers
    return {phrase: as_bits(numbers, len(column)) for phrase, numbers in described.items()}


def kind_of(value: Any) -> Hashable:
    """The same for values of which the same phrases are true."""
    if isinstance(value, list | tuple) and (ordered := in_order(value)):
        return repr(ordered), ordered == list(value)
    return repr(value)


def in_order(items: Iterable[Any]) -> list[Any]:
    """Empty if the items cannot be sorted."""
    try:
        return sorted(items)
    except TypeError:
        return []


def on_value(value: Any, are_few: bool) -> Iterator[Phrase]:
    if are_few and isinstance(value, Enum | Words | int | str | None):
        yield f"is {show(value)}", ""
    if type(value) is int and not are_few:
        yield ("is 0" if value == 0 else "is negative" if value < 0 else "is positive"), ""
        yield ("is odd" if value % 2 else "is even"), ""


def on_length(length: int) -> Iterator[Phrase]:
    if length == 0:
        yield "is empty", "is not empty"
    else:
        yield f"has {plural(length, 'item')}", ""
    for fewer in range(1, min(length, MOST_ITEMS)):
        yield f"has more than {plural(fewer, 'item')}", f"has fewer than {fewer + 1} items"


def on_items(items: list[Any] | tuple[Any, ...] | str, are_few: bool) -> Iterator[Phrase]:
    counts, ordered = Counter(map(show, items)), in_order(items)
    sizes = list(counts.values())
    if max(sizes, default=0) > 1:
        yield "has a repeated value", "has no repeated value"
    for size in set(sizes) - {1}:
        yield f"has a value exactly {size} times", f"has no value exactly {size} times"
    for size in range(3, min(max(sizes, default=0), MOST_ITEMS) + 1):
        yield f"has a value {size} or more times", f"has no value {size} or more times"
    if sizes.count(2) > 1:
        yield f"has {sizes.count(2)} pairs", f"does not have {sizes.count(2)} pairs"
    if len(sizes) > 1:
        yield f"has {len(sizes)} different values", ""
    if not items or (ordered and ordered == list(items)):
        yield "is sorted", "is not sorted"
    for end, position in (("lowest", 0), ("highest", -1)):
        if ordered and counts[show(ordered[position])] > 1:
            yield f"has its {end} value more than once", ""
    for item, count in counts.items() if are_few else []:
        yield f"contains {item}", f"does not contain {item}"
        for times in range(2, min(count, MOST_ITEMS) + 1):
            yield f"contains {item} at least {times} times", ""
