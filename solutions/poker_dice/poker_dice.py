"""Poker Dice: rank hands of five dice, and say who wins."""

from enum import IntEnum


class Rank(IntEnum):
    """The ranks, weakest first. Leave these as they are. You can compare them with < and >."""

    HIGH_CARD = 1
    ONE_PAIR = 2
    TWO_PAIRS = 3
    THREE_OF_A_KIND = 4
    FULL_HOUSE = 5
    FOUR_OF_A_KIND = 6
    FIVE_OF_A_KIND = 7


def rank(hand: list[int]) -> Rank:
    """Return the rank of a hand."""
    counts = [hand.count(face) for face in set(hand)]
    if 5 in counts:
        return Rank.FIVE_OF_A_KIND
    if 4 in counts:
        return Rank.FOUR_OF_A_KIND
    if 3 in counts and 2 in counts:
        return Rank.FULL_HOUSE
    if 3 in counts:
        return Rank.THREE_OF_A_KIND
    if counts.count(2) == 2:
        return Rank.TWO_PAIRS
    if 2 in counts:
        return Rank.ONE_PAIR
    return Rank.HIGH_CARD


def strength(hand: list[int]) -> tuple[Rank, list[int]]:
    """The rank, then the dice lined up: larger groups first, then higher faces."""
    return rank(hand), sorted(hand, key=lambda die: (hand.count(die), die), reverse=True)


def compare(a: list[int], b: list[int]) -> int:
    """Return a positive number if hand `a` wins, a negative one if `b` wins, and 0 for a draw."""
    first, second = strength(a), strength(b)
    if first == second:
        return 0
    return 1 if first > second else -1


def winners(hands: list[list[int]]) -> list[int]:
    """Return the positions of the best hands, in rising order. The first hand is at 0."""
    best = max(hands, key=strength)
    return [position for position, hand in enumerate(hands) if compare(hand, best) == 0]


# Extensions. Everything above is the whole core solution.
# ruff: noqa: E402

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import total_ordering


@dataclass(frozen=True)
class Die:
    """One die. A frozen dataclass compares and hashes by its fields."""

    face: int

    def __post_init__(self) -> None:
        if self.face not in range(1, 7):
            raise ValueError(f"a die cannot show {self.face}")


@total_ordering
class Hand:
    """Five dice. Hands compare by strength, and hash to match."""

    def __init__(self, dice: list[Die]) -> None:
        if len(dice) != 5:
            raise ValueError(f"a hand has five dice, not {len(dice)}")
        self._rank, faces = strength([die.face for die in dice])
        self._key = (self._rank, *faces)

    def rank(self) -> Rank:
        return self._rank

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hand) and self._key == other._key

    def __lt__(self, other: "Hand") -> bool:
        return self._key < other._key

    def __hash__(self) -> int:
        return hash(self._key)


Roll = Callable[[int], list[int]]
Player = Callable[[list[int], list[int]], list[int]]


def play_turn(player: Player, roll: Roll) -> list[int]:
    """Play a turn of up to three rolls, and return the five dice, sorted."""
    aside: list[int] = []
    for _ in range(2):
        rolled = roll(5 - len(aside))
        chosen = player(list(aside), list(rolled))
        if not Counter(chosen) <= Counter(rolled):
            raise ValueError(f"{chosen} is not among the dice just rolled, {rolled}")
        aside += chosen
        if len(aside) == 5:
            return sorted(aside)
    return sorted(aside + roll(5 - len(aside)))


def play_round(players: list[Player], roll: Roll) -> list[int]:
    """Give each player a turn, in order, and return the positions of the winners."""
    if len(players) < 2:
        raise ValueError("a round needs two or more players")
    return winners([play_turn(player, roll) for player in players])
