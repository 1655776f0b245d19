"""Farkle strategy's known mistakes in other words. Each need only make sense in its own stage."""

import random
from collections import Counter
from functools import cache
from itertools import compress, cycle, product

FACES = [1, 2, 3, 4, 5, 6]


def faces_from_zero(index, n):
    roll = []
    while len(roll) < n:
        index, digit = divmod(index, 6)
        roll.append(digit)
    return roll


def highest_digit_first(index, n):
    return [*highest_digit_first(index // 6, n - 1), index % 6 + 1] if n else []


def every_roll_counts_one(n):
    rolls = {}
    for roll in product(FACES, repeat=n):
        rolls[tuple(sorted(roll))] = 1
    return rolls


def rolls_not_sorted(n):
    rolls = [()]
    for _ in range(n):
        rolls = [(*roll, face) for roll in rolls for face in FACES]
    return Counter(rolls)


def subsets(roll):
    return [tuple(compress(roll, mask)) for mask in product([0, 1], repeat=len(roll))]


def options_repeated(roll, points):
    return list(filter(points.get, subsets(sorted(roll))))


def options_unsorted(roll, points):
    return list(set(filter(points.get, subsets(roll))))


def whole_roll_missed(roll, points):
    return list(set(filter(points.get, subsets(sorted(roll))[:-1])))


def bust_keeps_points(policy, points, roll, n=6):
    keep, again = policy.get(tuple(sorted(roll(n))), (None, False))
    if not again:
        return points.get(keep, 0)
    return points[keep] + bust_keeps_points(policy, points, roll, n - len(keep) or 6)


def no_hot_dice(policy, points, roll):
    kept, total = [], 0
    while len(kept) < 6:
        move = policy.get(tuple(sorted(roll(6 - len(kept)))))
        if move is None:
            return 0
        kept += move[0]
        total += points[move[0]]
        if not move[1]:
            break
    return total


def turn(policy, points, roll, n=6, total=0):
    move = policy.get(tuple(sorted(roll(n))))
    if move is None:
        return 0
    total += points[move[0]]
    return turn(policy, points, roll, n - len(move[0]) or 6, total) if move[1] else total


def no_last_round(policies, points, roll):
    scores = [0 for _ in policies]
    for seat in cycle(range(len(policies))):
        scores[seat] += turn(policies[seat], points, roll)
        if scores[seat] >= 10_000:
            break
    return scores


def round_only_finished(policies, points, roll):
    rounds = []
    while True:
        rounds.append([turn(policy, points, roll) for policy in policies])
        scores = [sum(column) for column in zip(*rounds, strict=True)]
        if any(score >= 10_000 for score in scores):
            return scores


def seed_ignored(policy, points, turns, seed):
    random.seed(42)
    total = 0
    for _ in range(turns):
        total += turn(policy, points, lambda n: [random.randint(1, 6) for _ in range(n)])
    return total / turns


@cache
def rolls_of(n):
    counts = Counter(tuple(sorted(roll)) for roll in product(FACES, repeat=n))
    return [(roll, count / 6**n, set(subsets(roll))) for roll, count in counts.items()]


def greedy(points, sizes):
    policy = {}
    for n in sizes:
        for roll, _, parts in rolls_of(n):
            for keep in sorted(parts & points.keys(), key=points.get):
                policy[roll] = (keep, n - len(keep) not in (1, 2))
    return policy


def big_rolls_only(points, seed):
    return greedy(points, [6])


def stuck_at_rule_of_thumb(points, seed):
    return greedy(points, FACES)


def looks_one_roll_ahead(turn_total, dice_left, points):
    mean = 0
    for _, chance, parts in rolls_of(dice_left):
        if gains := [points[part] for part in parts if part in points]:
            mean += chance * (turn_total + max(gains))
    return mean


def may_bank_at_once(turn_total, dice_left, points):
    offers = {n: Counter() for n in FACES}
    for n in FACES:
        for _, chance, parts in rolls_of(n):
            if legal := sorted(parts & points.keys(), key=points.get):
                offers[n][frozenset({n - len(k) or 6: points[k] for k in legal}.items())] += chance

    @cache
    def worth(total, n):
        if total > min(17_000, 10 * max(points.values())):
            return total
        rolling = 0
        for offer, chance in offers[n].items():
            rolling += chance * max([worth(total + gain, left) for left, gain in offer])
        return max(total, rolling)

    return worth(turn_total, dice_left)


def unrelated_base_five(index, n):
    return [index // 5**place % 5 + 1 for place in range(n)]


def unrelated_best_only(roll, points):
    return sorted(set(subsets(sorted(roll))) & points.keys(), key=points.get)[-1:]
