"""Farkle strategy: from listing the rolls to perfect play."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import combinations, combinations_with_replacement, islice
from math import factorial, gcd, isclose, prod
from random import Random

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
    """Return roll number `index` of the 6**n rolls of `n` dice."""
    return [index // 6**place % 6 + 1 for place in range(n)]


def distinct_rolls(n: int) -> dict[Dice, int]:
    """Map each sorted roll of `n` dice to the number of orders that it can come up in."""
    return {
        roll: factorial(n) // prod(factorial(roll.count(face)) for face in set(roll))
        for roll in combinations_with_replacement(range(1, 7), n)
    }


def scoring_options(roll: list[int], points: Points) -> list[Dice]:
    """Return each legal keep of the roll once, as a sorted tuple."""
    parts = {part for size in range(1, 7) for part in combinations(sorted(roll), size)}
    return sorted(parts & points.keys())


def dice_after(n: int, keep: Dice) -> int:
    """How many dice are rolled next. With hot dice, that is all six."""
    return n - len(keep) or 6


def play_turn(policy: Policy, points: Points, roll: Roll) -> int:
    """Play one turn and return the points banked."""
    total, n = 0, 6
    while (dice := tuple(sorted(roll(n)))) in policy:
        keep, roll_again = policy[dice]
        total, n = total + points[keep], dice_after(n, keep)
        if not roll_again:
            return total
    return 0


def play_game(policies: list[Policy], points: Points, roll: Roll) -> list[int]:
    """Play a game to 10,000, with its last round, and return each player's total."""
    totals = [0] * len(policies)
    player = 0
    # The game is over when the turn comes back to the first player to reach the target.
    while totals[player] < 10_000:
        totals[player] += play_turn(policies[player], points, roll)
        player = (player + 1) % len(policies)
    return totals


def simulate(policy: Policy, points: Points, turns: int, seed: int) -> float:
    """Return the mean score of so many random turns. The same seed gives the same answer."""
    random = Random(seed)

    def roll(n: int) -> list[int]:
        return random.choices(range(1, 7), k=n)

    return sum(play_turn(policy, points, roll) for _ in range(turns)) / turns


BANK = 0
Move = tuple[int, int]  # The points taken, and how many dice to roll next, or BANK.


@dataclass
class Situation:
    """The rolls of `n` dice that offer the same moves, and the chance of meeting one."""

    n: int
    moves: tuple[Move, ...]
    chance: float = 0
    rolls: list[Dice] = field(default_factory=list)


def situations(points: Points) -> list[Situation]:
    """Group the rolls that score. Among keeps of one size, only the richest is worth a thought."""
    found: dict[tuple[int, tuple[Move, ...]], Situation] = {}
    for n in range(1, 7):
        for roll, orders in distinct_rolls(n).items():
            keeps = sorted(scoring_options(list(roll), points), key=points.__getitem__)
            if keeps:
                richest = {dice_after(n, keep): points[keep] for keep in keeps}
                richest[BANK] = points[keeps[-1]]
                moves = tuple((gain, left) for left, gain in sorted(richest.items()))
                situation = found.setdefault((n, moves), Situation(n, moves))
                situation.chance += orders / 6**n
                situation.rolls.append(roll)
    return list(found.values())


def solve(going_on: list[list[float]], direct: list[float]) -> list[float]:
    """Solve x[n] = direct[n] + the sum of going_on[n][m] * x[m], by Gauss-Jordan elimination."""
    rows = [
        [(n == m) - p for m, p in enumerate(row)] + [direct[n]] for n, row in enumerate(going_on)
    ]
    for n in range(len(rows)):
        pivot = rows[n] = [x / rows[n][n] for x in rows[n]]
        for m, row in enumerate(rows):
            if m != n and row[n]:
                rows[m] = [x - row[n] * y for x, y in zip(row, pivot, strict=True)]
    return [row[-1] for row in rows]


def fitness(genome: list[Move], genes: list[Situation]) -> float:
    """The exact mean score of a turn that meets each situation with the genome's move."""
    going_on = [[0.0] * 7 for _ in range(7)]
    for (_, left), gene in zip(genome, genes, strict=True):
        going_on[gene.n][left] += gene.chance
    safe = solve(going_on, [1, 0, 0, 0, 0, 0, 0])  # Row 0 stands for having banked.
    kept = [0.0] * 7
    for (gain, left), gene in zip(genome, genes, strict=True):
        kept[gene.n] += gene.chance * gain * safe[left]
    return solve(going_on, kept)[6]


def generations(
    genes: list[Situation], seed: int, size: int = 80
) -> Iterator[list[tuple[float, list[Move]]]]:
    """Yield one generation after another, each genome beside its fitness, the fittest first."""
    random = Random(seed)
    genomes = [[random.choice(gene.moves) for gene in genes] for _ in range(size)]
    while True:
        ranked = sorted(((fitness(genome, genes), genome) for genome in genomes), reverse=True)
        yield ranked
        genomes = [ranked[0][1]]  # The best lives on unchanged.
        while len(genomes) < size:
            mother, father = (max(random.sample(ranked, 3))[1] for _ in range(2))  # Selection.
            pairs = zip(mother, father, strict=True)
            child = [a if random.random() < 0.5 else b for a, b in pairs]  # Crossover.
            place = random.randrange(len(genes))
            child[place] = random.choice(genes[place].moves)  # Mutation.
            genomes.append(child)


def evolve(points: Points, seed: int) -> Policy:
    """Breed a good policy with a genetic algorithm. A genome has a move for each situation."""
    genes = situations(points)
    _, best = next(islice(generations(genes, seed), 500, None))[0]
    policy = {}
    for (gain, left), gene in zip(best, genes, strict=True):
        for roll in gene.rolls:
            for keep in scoring_options(list(roll), points):
                if points[keep] == gain and left in (BANK, dice_after(gene.n, keep)):
                    policy[roll] = (keep, left != BANK)
    return policy


def roll_values(start: int, horizon: int, points: Points) -> dict[tuple[int, int], float]:
    """The value of rolling, by turn total and dice left, for one who banks beyond the horizon.

    Points only ever grow, so working down from the horizon finds each value from known ones.
    """
    cases, step = situations(points), gcd(*points.values()) or 1
    rolling: dict[tuple[int, int], float] = {}
    for total in reversed(range(start, horizon + 1, step)):
        rolling |= {(total, n): 0.0 for n in range(1, 7)}
        for case in cases:
            best = max(rolling.get((total + gain, left), total + gain) for gain, left in case.moves)
            rolling[total, case.n] += case.chance * best
    return rolling


def roll_value(turn_total: int, dice_left: int, points: Points) -> float:
    """Return the mean final score of the turn if you roll now and then play perfectly."""
    # How far it pays to go depends on the table, so look further until nothing changes.
    value, reach = -1.0, max(points.values(), default=1)
    for doubling in range(1, 10):
        further = roll_values(turn_total, turn_total + reach * 2**doubling, points)
        if isclose(further[turn_total, dice_left], value, rel_tol=1e-12):
            return value
        value = further[turn_total, dice_left]
    raise ValueError("with this table a turn need never end")
