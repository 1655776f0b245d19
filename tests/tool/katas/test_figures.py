"""The games' known figures, computed by the references.

The hidden suites assert the figures of their own rules and compare a reference with those rules on
every input, so counts of rolls, ranks and keeps are not repeated here.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, compress, count, product
from math import comb, sqrt
from runpy import run_path
from types import SimpleNamespace

import numpy as np
import pytest

from dice_dojo.kit.kit import Kit

FACES = range(1, 7)
yacht, farkle, poker, strategy = (
    SimpleNamespace(**run_path(str(kata.solutions / kata.filename)))
    for kata in map(Kit().kata, ["yacht", "farkle", "poker_dice", "farkle_strategy"])
)
POINTS = strategy.POINTS


@cache
def rolls(n):
    """Each sorted roll of so many dice, with its chance."""
    orders = Counter(tuple(sorted(roll)) for roll in product(FACES, repeat=n))
    return {roll: Fraction(number, 6**n) for roll, number in orders.items()}


@cache
def parts(roll):
    return {tuple(compress(roll, mask)) for mask in product([0, 1], repeat=len(roll))}


def test_the_sums_of_yachts_scores():
    """The suite names the fixed points once, for a copy to change. Ours are pinned here."""
    every_roll = [list(roll) for roll in product(FACES, repeat=5)]
    sums = {c.name: sum(yacht.score(roll, c) for roll in every_roll) for c in yacht.Category}
    assert (sums["LITTLE_STRAIGHT"], sums["BIG_STRAIGHT"], sums["YACHT"]) == (3600, 3600, 300)
    chosen = [(roll, yacht.best_category(roll, list(yacht.Category))) for roll in every_roll]
    assert sum(yacht.score(roll, category) for roll, category in chosen) == 139_275


def test_a_yacht_game_of_one_roll_a_round():
    def preference(dice):
        still_open = list(yacht.Category)
        while still_open:
            chosen = yacht.best_category(dice, still_open)
            still_open.remove(chosen)
            yield chosen, yacht.score(dice, chosen)

    offers = [(float(chance), list(preference(list(roll)))) for roll, chance in rolls(5).items()]

    @cache
    def mean(still_open):
        total = 0
        for chance, offer in offers if still_open else []:
            chosen, points = next(pair for pair in offer if still_open >> pair[0] & 1)
            total += chance * (points + mean(still_open ^ 1 << chosen))
        return total

    assert round(mean(sum(1 << category for category in yacht.Category)), 6) == 65.924174


def test_a_perfect_yacht_game_of_three_rolls_a_round():
    hands, keeps = list(rolls(5)), [keep for n in range(6) for keep in rolls(n)]
    reroll = np.zeros((len(keeps), len(hands)))
    for row, keep in enumerate(keeps):
        for roll, chance in rolls(5 - len(keep)).items():
            reroll[row, hands.index(tuple(sorted(keep + roll)))] = chance
    choices = [[keeps.index(part) for part in parts(hand)] for hand in hands]
    scores = np.array([[yacht.score(list(hand), c) for hand in hands] for c in yacht.Category])

    mean = np.zeros(2**12)  # By the set of open categories, a bit for each.
    for size in range(1, 13):
        cards = [card for card in range(2**12) if card.bit_count() == size]
        filled = [[scores[c] + mean[k ^ 1 << c] for c in range(12) if k >> c & 1] for k in cards]
        worth = np.max(filled, axis=1).T
        for _ in range(2):
            kept = reroll @ worth
            worth = np.array([kept[rows].max(axis=0) for rows in choices])
        mean[cards] = reroll[keeps.index(())] @ worth
    assert round(mean[-1], 6) == 166.955068


def five_alike(hand):
    return poker.rank(list(hand)) == poker.Rank.FIVE_OF_A_KIND


@cache
def chase(aside, rolls_left, stay_aside):
    """The best chance of five of a kind."""
    if not rolls_left:
        return Fraction(len(aside) == 5 and five_alike(aside))
    total = 0
    for roll, chance in rolls(5 - len(aside)).items():
        keeps = keeps_of_one_face(aside, roll, stay_aside)
        total += chance * max(chase(keep, rolls_left - 1, stay_aside) for keep in keeps)
    return total


def keeps_of_one_face(aside, roll, stay_aside):
    keeps = {aside + part for part in parts(roll)} if stay_aside else parts(aside + roll)
    return [keep for keep in keeps if len(set(keep)) <= 1]


def test_chasing_five_of_a_kind():
    assert chase((), 3, stay_aside=True) == Fraction(690169, 15116544)
    assert chase((), 3, stay_aside=False) == Fraction(347897, 7558272)


def test_the_poker_turn_gives_a_perfect_chaser_that_chance():
    class OutOfDiceError(Exception):
        pass

    @cache
    def best(aside, rolled, rolls_left):
        keeps = keeps_of_one_face(aside, rolled, stay_aside=True)
        return max(keeps, key=lambda keep: chase(keep, rolls_left, True))[len(aside) :]

    def chance(script):
        """Play the turn on these rolls, and branch when it asks for another."""
        dealt = []

        def roll(n):
            if len(dealt) == len(script):
                raise OutOfDiceError(n)
            dealt.append(script[len(dealt)])
            return list(dealt[-1])

        def player(aside, rolled):
            return list(best(tuple(aside), tuple(rolled), 3 - len(dealt)))

        try:
            return five_alike(poker.play_turn(player, roll))
        except OutOfDiceError as wanted:
            [n] = wanted.args
        hopeful = [r for r in rolls(n) if len(script) < 2 or len(set(r)) == 1]
        return sum(rolls(n)[r] * won for r in hopeful if (won := chance([*script, r])))

    assert chance([]) == Fraction(690169, 15116544)


def keeps_under(name):
    """A house table of the Farkle kata, as the strategy kata takes it."""
    table = farkle.house_table(name)
    handfuls = (dice for n in FACES for dice in combinations_with_replacement(FACES, n))
    return {dice: points for dice in handfuls if (points := farkle.score(list(dice), table))}


def test_the_two_farkle_katas_score_alike():
    assert keeps_under("standard") == POINTS
    assert len(POINTS) == 134


GENES = strategy.situations(POINTS)


def genome_of(policy):
    def move(roll):
        keep, again = policy[roll]
        return POINTS[keep], strategy.dice_after(len(roll), keep) if again else strategy.BANK

    moves = [set(map(move, gene.rolls)) for gene in GENES]
    assert all(len(found) == 1 for found in moves)
    return [found.pop() for found in moves]


@pytest.mark.parametrize(("fewest", "mean"), [(7, 381.751543), (3, 482.430523)])
def test_taking_the_most_points(fewest, mean):
    policy = strategy.rule_of_thumb(POINTS, fewest)
    assert len(policy) == 852
    assert round(strategy.fitness(genome_of(policy), GENES), 6) == mean


@pytest.fixture(scope="module")
def best_known():
    """The genome at the top of a climb from the rule of thumb, one move at a time."""
    genome, before = genome_of(strategy.rule_of_thumb(POINTS)), None
    while genome != before:
        before = genome
        for place, gene in enumerate(GENES):
            variants = ([*genome[:place], move, *genome[place + 1 :]] for move in gene.moves)
            genome = max(variants, key=lambda variant: strategy.fitness(variant, GENES))
    return genome


def test_the_best_policy_known(best_known):
    assert round(strategy.fitness(best_known, GENES), 6) == 541.977514


def standard_deviation(genome):
    """Exactly, from the means of the 0th, 1st and 2nd powers of what a turn banks."""
    going_on = [[0.0] * 7 for _ in range(7)]
    for (_, left), gene in zip(genome, GENES, strict=True):
        going_on[gene.n][left] += gene.chance
    powers = [strategy.solve(going_on, [1, 0, 0, 0, 0, 0, 0])]
    for power in (1, 2):
        direct = [0.0] * 7
        for (gain, left), gene in zip(genome, GENES, strict=True):
            terms = (comb(power, k) * gain ** (power - k) * powers[k][left] for k in range(power))
            direct[gene.n] += gene.chance * sum(terms)
        powers.append(strategy.solve(going_on, direct))
    return sqrt(powers[2][6] - powers[1][6] ** 2)


def test_the_spread_of_a_turn(best_known):
    assert round(standard_deviation(best_known)) == 514
    assert round(standard_deviation(genome_of(strategy.rule_of_thumb(POINTS)))) == 495


@pytest.mark.parametrize(
    ("table", "total", "dice", "value"),
    [
        ("standard", 0, 6, 551.553999),
        ("standard", 300, 3, 329.373797),
        ("standard", 250, 2, 243.630850),
        ("basic", 0, 6, 446.571440),
        ("generous", 0, 6, 542.063244),
    ],
)
def test_perfect_play(table, total, dice, value):
    assert round(strategy.roll_value(total, dice, keeps_under(table)), 6) == value


def test_where_perfect_play_banks():
    rolling = strategy.roll_values(0, 32_000, POINTS)
    banks = [next(t for t in count(0, 50) if rolling[t, n] <= t) for n in FACES]
    assert banks == [300, 250, 450, 1050, 3100, 16_500]


def by_recursion(points, top):
    """The value of rolling, trying every keep of every roll. The player banks beyond `top`."""
    offers = {n: Counter() for n in FACES}
    for n in FACES:
        for roll, chance in rolls(n).items():
            if legal := parts(roll) & points.keys():
                offers[n][frozenset((points[k], n - len(k) or 6) for k in legal)] += float(chance)

    @cache
    def holding(total, n):
        return total if total > top else max(total, rolling(total, n))

    def rolling(total, n):
        return sum(
            chance * max(holding(total + gain, left) for gain, left in offer)
            for offer, chance in offers[n].items()
        )

    for total, n in product(range(top, -1, -1), FACES):  # Downwards, to keep the stack shallow.
        holding(total, n)
    return rolling


ODD_TABLES = {
    "no common step": {(2,): 7, (3, 3): 11, (2, 5): 13, (4, 4, 4): 29},
    "more dice score less": {(1,): 9, (1, 1): 4, (1, 1, 1): 2, (1, 6): 1},
    "only whole rolls": {(1, 2, 3, 4, 5, 6): 40, (6,) * 6: 90},
    "rarely a bust": {(f,) * n: 2 * n for f in range(1, 6) for n in FACES},
    "nothing scores": {},
}


@pytest.mark.parametrize("points", ODD_TABLES.values(), ids=ODD_TABLES)
def test_the_solver_is_right_for_odd_tables(points):
    slow = by_recursion(points, top=600)
    for total, n in [(0, 6), (5, 1), (17, 3), (101, 5)]:
        assert strategy.roll_value(total, n, points) == pytest.approx(slow(total, n), rel=1e-9)


def test_the_solver_refuses_a_table_that_never_busts():
    with pytest.raises(ValueError, match="need never end"):
        strategy.roll_value(0, 6, {(face,): 1 for face in FACES})
