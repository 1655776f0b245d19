"""Farkle's known mistakes in other words. Each need only make sense in its own stage."""

from itertools import combinations, groupby, product

ONE = [0, 100, 0, 0, 0, 50, 0]
THREE = [0, 1000, 200, 300, 400, 500, 600]


def runs(dice):
    return [(face, len(list(run))) for face, run in groupby(sorted(dice))]


def sizes(dice):
    return sorted(n for _, n in runs(dice))


def worth(face, n):
    return ONE[face] * n if n < 3 else THREE[face] << n - 3


def special(dice):
    return {(1, 1, 1, 1, 1, 1): 1500, (2, 2, 2): 750}.get(tuple(sizes(dice)), 0)


def by_faces(dice):
    total = 0
    for face, n in runs(dice):
        if worth(face, n) == 0:
            return 0
        total += worth(face, n)
    return total


def right(dice):
    return special(dice) or by_faces(dice)


def only_the_last_die(dice):
    for die in dice:
        total = 100 if die == 1 else 50
    return total


def never_a_bust(roll):
    return any(die in (1, 5) or die > 0 for die in roll)


def only_the_first_die(dice):
    for die in dice:
        if die == 1:
            return 100
        if die == 5:
            return 50
    return 0


def single_counted_once(dice):
    return 100 * (1 in dice) + 50 * (5 in dice)


def second_triple_dropped(dice):
    face = max(face for face, n in runs(dice) if n == 3)
    return THREE[face] + sum(ONE[f] * n for f, n in runs(dice) if n < 3)


def three_ones_as_100(dice):
    return sum(face * 100 if n == 3 else ONE[face] * n for face, n in runs(dice))


def triple_also_singles(dice):
    total = sum(ONE[die] for die in dice)
    for face, n in runs(dice):
        if n == 3:
            total += THREE[face]
    return total


def sets_grow_by_adding(dice):
    return sum(THREE[face] * (n - 2) if n > 2 else ONE[face] * n for face, n in runs(dice))


def singles_beside_set_dropped(dice):
    return next(worth(face, n) for face, n in runs(dice) if n > 2)


def singles_on_three_pairs(dice):
    if len(runs(dice)) == 6:
        return 1500
    return sum((ONE[die] for die in dice), 750)


def straight_must_be_sorted(dice):
    if dice == [1, 2, 3, 4, 5, 6]:
        return 1500
    return 750 if sizes(dice) == [2, 2, 2] else sum(ONE[die] for die in dice)


def dead_dice_ignored(dice):
    return special(dice) or sum(worth(face, n) for face, n in runs(dice))


def four_and_pair_as_pairs(dice):
    row = sorted(dice)
    paired = len(row) == 6 and row[::2] == row[1::2]
    return right(dice) or 750 * paired


def three_faces_as_pairs(dice):
    return 750 if sizes(dice) in ([2, 2, 2], [1, 2, 3], [1, 1, 4]) else right(dice)


def two_pairs_as_three(dice):
    pairs = [face for face, n in runs(dice) if n == 2]
    return 750 if len(pairs) >= 2 else right(dice)


def only_ones_and_fives(roll):
    return not {1, 5}.isdisjoint(roll)


def three_pairs_missed(roll):
    return any(worth(face, n) > 0 for face, n in runs(roll))


def whole_roll_must_score(roll):
    return bool(right(roll))


def chance_of_scoring(n):
    rolls = list(product([1, 2, 3, 4, 5, 6], repeat=n))
    good = [roll for roll in rolls if three_pairs_missed(roll) or special(roll)]
    return len(good) / len(rolls)


def only_singles_save(n):
    chance = 1.0
    for _ in range(n):
        chance *= 2 / 3
    return chance


def selection_face_by_face(roll):
    kept = []
    for face, n in runs(roll):
        if face in (1, 5) or n > 2:
            kept += [face] * n
    return kept


def selection_not_sorted(roll):
    parts = [list(part) for n in range(7) for part in combinations(roll, n)]
    return max(parts, key=right)


def house_table(name):
    table = {(1,): 100, (5,): 50}
    for dice in (tuple(sorted(d)) for d in product(range(1, 7), repeat=3)):
        if name != "basic" and len(set(dice)) == 3:
            table[tuple(sorted(dice * 2))] = 750 if name == "standard" else 1500
        if name == "generous" and len(set(dice)) == 2:
            table[tuple(sorted(dice * 2))] = 1500
            table[(dice[0],) * 3 + (dice[2],) * 3] = 2500
    for face, n in product(range(1, 7), [3] if name == "basic" else [3, 4, 5, 6]):
        table[(face,) * n] = 1000 * (n - 3) if name == "generous" and n > 3 else worth(face, n)
    if name != "basic":
        table[1, 2, 3, 4, 5, 6] = 1500
    return table | ({(1, 1, 1): 300} if name == "generous" else {})


def best_split(dice, table):
    best = table.get(dice, 0)
    for part in {
        part for n in range(1, len(dice)) for part in combinations(dice, n)
    } & table.keys():
        rest = list(dice)
        for die in part:
            rest.remove(die)
        if more := best_split(tuple(rest), table):
            best = max(best, table[part] + more)
    return best


def empty_table_ignored(dice, table=None):
    if not table:
        return right(dice)
    return best_split(tuple(sorted(dice)), table)


def first_split_taken(dice, table=None):
    key = tuple(sorted(dice))
    if table is None:
        return right(dice)
    return table[key] if key in table else best_split(key, table)


def sorts_the_callers_dice(dice):
    if len(dice) > 6 or set(dice) - {1, 2, 3, 4, 5, 6}:
        raise ValueError("bad dice")
    dice[:] = sorted(dice)
    return right(dice)


def unrelated_singles_swapped(dice):
    return 50 * dice.count(1) + 100 * dice.count(5)


def unrelated_triples_in_tens(dice):
    return sum(THREE[face] // 10 if n == 3 else ONE[face] * n for face, n in runs(dice))


def unrelated_pairs_of_1500(dice):
    return 1500


def unrelated_halving(n):
    return 0.5**n
