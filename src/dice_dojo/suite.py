"""What a kata's hidden suites and its game may import. docs/writing-a-kata.md describes each name.

This is the only public module of the package.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from dice_dojo.core.cases import Cases, Driver, Each
from dice_dojo.core.values import Raises, Words
from dice_dojo.judge.listed import listed_tests

__all__ = ["Cases", "Driver", "Each", "Raises", "Table", "Words", "listed_tests"]

T = TypeVar("T")


@dataclass(frozen=True)
class Table:
    """What `dojo play` hands to the `play(table)` of a kata's play.py."""

    people: list[str]
    computers: list[str]
    coach: bool
    random: Random
    say: Callable[[str], None]
    call: Callable[..., Any]  # call("score", dice): the learner's function, or the reference's.
    reference: Callable[..., Any]  # reference("a_kata", "a_function", ...): any kata's reference.
    _read: Callable[[str], str]

    def ask(self, question: str, parse: Callable[[str], T]) -> T:
        """Ask until `parse` accepts the reply. The text of its ValueError is shown."""
        while True:
            try:
                return parse(self._read(question).strip().lower())
            except ValueError as error:
                self.say(str(error))
