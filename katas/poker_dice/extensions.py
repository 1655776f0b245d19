from collections.abc import Callable

from poker_dice import Rank


class Die:
    """One die. Dice with the same `face` are equal, and hash alike."""

    def __init__(self, face: int) -> None:
        """Keep the face as `self.face`. Raise ValueError unless it is from 1 to 6."""
        raise NotImplementedError


class Hand:
    """Five dice. Hands compare by strength with <, <=, ==, !=, >= and >, and hash to match."""

    def __init__(self, dice: list[Die]) -> None:
        """Raise ValueError unless there are five dice."""
        raise NotImplementedError

    def rank(self) -> Rank:
        raise NotImplementedError


Roll = Callable[[int], list[int]]
Player = Callable[[list[int], list[int]], list[int]]


def play_turn(player: Player, roll: Roll) -> list[int]:
    """Play a turn of up to three rolls, and return the five dice, sorted.

    `roll(n)` rolls n dice. After the first and second rolls, `player(aside, rolled)` returns
    those of the dice just rolled that it sets aside.
    """
    raise NotImplementedError


def play_round(players: list[Player], roll: Roll) -> list[int]:
    """Give each player a turn, in order, and return the positions of the winners."""
    raise NotImplementedError
