"""Farkle strategy: from listing the rolls to perfect play."""

from collections.abc import Callable
from itertools import combinations

Dice = tuple[int, ...]
Points = dict[Dice, int]
Policy = dict[Dice, tuple[Dice, bool]]
Roll = Callable[[int], list[int]]


def standard_points() -> Points:
    """Given: every legal keep of the Farkle kata, with its score."""
    keeps: Points = {(): 0}
    for face, triple in enumerate([1000, 200, 300, 400, 500, 600], 1):
        sets = {0: 0, 3: triple, 4: 2 * triple, 5: 4 * triple, 6: 8 * triple}
        sets |= {1: {1: 100, 2: 200}, 5: {1: 50, 2: 100}}.get(face, {})
        keeps = {k + (face,) * n: keeps[k] + sets[n] for k in keeps for n in sets}
    keeps |= {(a, a, b, b, c, c): 750 for a, b, c in combinations(range(1, 7), 3)}
    return {k: keeps[k] for k in keeps if 0 < len(k) <= 6} | {(1, 2, 3, 4, 5, 6): 1500}


POINTS = standard_points()


def rule_of_thumb(points: Points, fewest: int = 3) -> Policy:
    """Given: take the most points, and roll on with `fewest` dice or more.

    It works once you have written `distinct_rolls` and `scoring_options`.
    """
    policy = {}
    for roll in (roll for n in range(1, 7) for roll in distinct_rolls(n)):
        if options := scoring_options(list(roll), points):
            keep = max(options, key=points.__getitem__)
            policy[roll] = (keep, (len(roll) - len(keep) or 6) >= fewest)
    return policy


def roll_from_index(index: int, n: int) -> list[int]:
    """Return roll number `index` of the 6**n rolls of `n` dice.

    Write the index in base 6, lowest digit first, and add 1 to each digit.
    Start here: replace the line below with your code.
    """
    raise NotImplementedError


def distinct_rolls(n: int) -> dict[Dice, int]:
    """Map each sorted roll of `n` dice to the number of orders that it can come up in."""
    raise NotImplementedError


def scoring_options(roll: list[int], points: Points) -> list[Dice]:
    """Return each legal keep of the roll once, as a sorted tuple. Any order will do."""
    raise NotImplementedError


def play_turn(policy: Policy, points: Points, roll: Roll) -> int:
    """Play one turn and return the points banked. `roll(n)` rolls n dice, unsorted."""
    raise NotImplementedError


def play_game(policies: list[Policy], points: Points, roll: Roll) -> list[int]:
    """Play a game to 10,000, with its last round, and return each player's total."""
    raise NotImplementedError


def simulate(policy: Policy, points: Points, turns: int, seed: int) -> float:
    """Return the mean score of so many random turns. The same seed gives the same answer."""
    raise NotImplementedError


def evolve(points: Points, seed: int) -> Policy:
    """Breed a good policy with a genetic algorithm, in under a minute."""
    raise NotImplementedError


def roll_value(turn_total: int, dice_left: int, points: Points) -> float:
    """Return the mean final score of the turn if you roll now and then play perfectly."""
    raise NotImplementedError
