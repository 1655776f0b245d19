"""Yacht's known mistakes in other words. Each need only make sense in its own stages."""

from collections import Counter

ONES, TWOS, THREES, FOURS, FIVES, SIXES = range(1, 7)
FULL_HOUSE, FOUR_OF_A_KIND, LITTLE_STRAIGHT, BIG_STRAIGHT, YACHT, CHOICE = range(7, 13)
RUNS = {LITTLE_STRAIGHT: {1, 2, 3, 4, 5}, BIG_STRAIGHT: {2, 3, 4, 5, 6}}


def top(dice):
    """The commonest face, and how many dice show it."""
    return Counter(dice).most_common(1)[0]


def right(dice, category):
    a, b, c, d, e = sorted(dice)
    if category in RUNS:
        return 30 * (set(dice) == RUNS[category])
    return {
        FULL_HOUSE: sum(dice) * (a == b != d == e and c in (b, d)),
        FOUR_OF_A_KIND: 4 * c * (a == d or b == e),
        YACHT: 50 * (a == e),
        CHOICE: sum(dice),
    }.get(category, sum(die for die in dice if die == category))


def counts_the_dice(dice, category):
    return len([die for die in dice if die == category])


def face_counted_once(dice, category):
    return sum(set(dice) & {category})


def choice_drops_repeats(dice, category):
    return sum(face for face in range(1, 7) if face in dice)


def category_not_handled(dice, category):
    return {face: face * dice.count(face) for face in range(1, 7)}.get(category)


def scored_as_ones(dice, category):
    return len([die for die in dice if die == 1])


def scored_as_yacht(dice, category):
    return 50 if len(set(dice)) == 1 else 0


def numbers_add_all_five(dice, category):
    return sum(die for die in dice if die == category or ONES)


def none_for_zero(dice, category):
    return right(dice, category) or None


def full_house_scores_anywhere(dice, category):
    return right(dice, FULL_HOUSE) or right(dice, category)


def straight_scores_anywhere(dice, category):
    return 30 if set(dice) in RUNS.values() else right(dice, category)


def yacht_by_mean(dice, category):
    return 50 * (dice[0] * 5 == sum(dice))


def yacht_by_sum(dice, category):
    return {25: 50}.get(sum(dice), 0)


def yacht_of_fives_only(dice, category):
    return 50 * all(die == 5 for die in dice)


def yacht_of_four(dice, category):
    return 50 if dice[0] == dice[1] == dice[2] == dice[3] else 0


def yacht_points_follow_face(dice, category):
    return 2 * sum(dice) if min(dice) == max(dice) else 0


def yacht_scores_its_sum(dice, category):
    face, n = top(dice)
    return face * n if n == 5 else 0


def exactly_four(dice, category):
    return sum(die for die in dice if dice.count(die) == 4)


def fifth_alike_counted(dice, category):
    face, n = top(dice)
    return face * n if n > 3 else 0


def four_adds_all_five(dice, category):
    return sum(dice) * (top(dice)[1] > 3)


def four_looks_at_first_die(dice, category):
    for face, n in Counter(dice).items():
        return face * 4 if n > 3 else 0
    return 0


def four_looks_at_highest_face(dice, category):
    row = sorted(dice)
    return sum(row[1:]) if row[1] == row[4] else 0


def four_looks_at_lowest_face(dice, category):
    row = sorted(dice)
    return sum(row[:4]) if row[0] == row[3] else 0


def four_scores_first_die(dice, category):
    return dice[0] * 4 * (top(dice)[1] > 3)


def four_scores_highest_face(dice, category):
    a, b, _, d, e = sorted(dice)
    return e * 4 if a == d or b == e else 0


def four_scores_lowest_face(dice, category):
    a, b, _, d, e = sorted(dice)
    return a * 4 if a == d or b == e else 0


def four_skips_ones(dice, category):
    return sum(4 * face for face in range(6, 1, -1) if Counter(dice)[face] > 3)


def four_skips_sixes(dice, category):
    return sum(4 * face for face in range(6) if Counter(dice)[face] > 3)


def full_house_as_four(dice, category):
    return top(dice)[0] * 4 if len(Counter(dice)) < 3 else 0


def any_pair(dice, category):
    for face in range(1, 7):
        if Counter(dice)[face] == 2:
            return sum(dice)
    return 0


def any_triple(dice, category):
    return sum(dice) * (top(dice)[1] == 3)


def any_two_faces(dice, category):
    low, high = min(dice), max(dice)
    return sum(dice) if low < high and all(die in (low, high) for die in dice) else 0


def assumes_sorted(dice, category):
    a, b, c, d, e = dice
    if category == FULL_HOUSE:
        return sum(dice) if a == b < d == e and c in (b, d) else 0
    return 30 if dice == sorted(RUNS[category]) else 0


def at_most_two_faces(dice, category):
    return 0 if len(Counter(dice)) > 2 else sum(dice)


def count_taken_for_face(dice, category):
    counts = Counter(sorted(dice))
    if len(counts) != 2:
        return 0
    first, _ = counts.values()
    return sum(dice) if 1 < counts[first] < 4 else 0


def face_taken_for_count(dice, category):
    counts = Counter(dice)
    first = next(iter(counts))
    return 0 if len(counts) != 2 or first == 1 or first == 4 else sum(dice)


def full_house_by_position(dice, category):
    a, b, c, d, e = dice
    return sum(dice) * (len({a, b, c, d}) == 2 and len({b, c, d, e}) == 2)


def full_house_of_25(dice, category):
    return 25 if set(Counter(dice).values()) == {2, 3} else 0


def full_house_unchecked(dice, category):
    counts = Counter(dice).values()
    return sum(dice) if sum(counts) == 3 + 2 else 0


def three_or_more(dice, category):
    row = sorted(dice)
    return sum(row) if any(row[n] == row[n + 2] for n in range(3)) else 0


def triple_scores_without_pair(dice, category):
    return sum(face * n for face, n in Counter(dice).items() if n > 1) if top(dice)[1] == 3 else 0


def two_pairs(dice, category):
    repeated = [face for face in set(dice) if dice.count(face) > 1]
    return sum(dice) if len(repeated) == 2 else 0


def yacht_as_full_house(dice, category):
    a, b, c, d, e = sorted(dice)
    return sum(dice) if (a == c and d == e) or (a == b and c == e) else 0


def any_five_faces(dice, category):
    return 30 * (top(dice)[1] == 1)


def either_straight(dice, category):
    return 30 if top(dice)[1] == 1 and max(dice) - min(dice) == 4 else 0


def no_straight_scores(dice, category):
    return 30 if dice.sort() == sorted(RUNS[category]) else 0


def straight_by_absence(dice, category):
    return 30 * (set(dice) <= RUNS[category])


def straight_by_ends(dice, category):
    return 30 * ((min(dice), max(dice)) == (min(RUNS[category]), max(RUNS[category])))


def straight_by_sum(dice, category):
    return 30 * (sum(dice) == sum(RUNS[category]))


def tie_by_list_order(dice, open_categories):
    best = open_categories[0]
    for category in open_categories:
        if right(dice, category) > right(dice, best):
            best = category
    return best


def tie_to_the_last(dice, open_categories):
    by_points = {right(dice, category): category for category in sorted(open_categories)}
    return by_points[max(by_points)]


def house_rule_always_on(dice, category, yacht_is_full_house=False):
    if category == FULL_HOUSE and dice == dice[:1] * 5:
        return dice[0] * 5
    return right(dice, category)


def categories_reused(rolls):
    total = 0
    for dice in rolls:
        total += right(dice, tie_by_list_order(dice, range(1, 13)))
    return total


def sorts_the_callers_dice(dice, category):
    if len(dice) != 5 or set(dice) - {1, 2, 3, 4, 5, 6}:
        raise ValueError("bad dice")
    dice[:] = sorted(dice)
    return right(dice, category)


def unrelated_one_too_many(dice, category):
    return category * (dice.count(category) + 1)


def wrong_points(dice, category):
    return 2 * right(dice, category)


def unrelated_yacht_of_100_and_none_of_ones(dice, category):
    return 2 * right(dice, category) * (dice[0] > 1)


def unrelated_three_are_enough(dice, category):
    face, n = top(dice)
    return 4 * face if n >= 3 else 0


def unrelated_two_slips_at_once(dice, category):
    return 25 if top(dice)[1] in (2, 3) else 0


def unrelated_one_roll_wrong(dice, category):
    return 8 if dice == [1, 1, 1, 2, 3] else right(dice, category)


def unrelated_any_straight_of_40(dice, category):
    return 40 * (set(dice) in RUNS.values())
