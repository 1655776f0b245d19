"""Poker Dice's known mistakes in other words. Each need only make sense in its own stage."""

from enum import IntEnum
from functools import cache
from itertools import combinations, pairwise

Rank = IntEnum(
    "Rank",
    "HIGH_CARD ONE_PAIR TWO_PAIRS THREE_OF_A_KIND FULL_HOUSE FOUR_OF_A_KIND FIVE_OF_A_KIND",
)
BY_MATCHES = dict(zip([0, 1, 2, 3, 4, 6, 10], Rank, strict=True))


def tally(hand):
    counts = [0] * 7
    for die in hand:
        counts[die] += 1
    return counts


@cache
def value(*hand):
    """The rank, told by how many pairs of dice match, and then the faces in order of weight."""
    groups = sorted(((n, face) for face, n in enumerate(tally(hand)) if n), reverse=True)
    return BY_MATCHES[sum(a == b for a, b in combinations(hand, 2))], *(f for _, f in groups)


def right(hand):
    return value(*hand)[0]


def versus(a, b):
    if a == b:
        return 0
    return 1 if a > b else -1


def pair_counted_twice(hand):
    pairs = 0
    for die in hand:
        if hand.count(die) == 2:
            pairs += 1
    return Rank.TWO_PAIRS if pairs >= 2 else Rank.ONE_PAIR if pairs else Rank.HIGH_CARD


def pairs_counted_by_die(hand):
    pairs = sum(tally(hand)[die] == 2 for die in hand)
    return {1: Rank.ONE_PAIR, 2: Rank.TWO_PAIRS}.get(pairs, Rank.HIGH_CARD)


def only_first_die_tried(hand):
    for die in hand:
        return Rank(1 + (tally(hand)[die] == 2))
    return None


def pairs_side_by_side(hand):
    pairs = {a for a, b in pairwise(hand) if a == b}
    return [Rank.HIGH_CARD, Rank.ONE_PAIR, Rank.TWO_PAIRS][len(pairs)]


def sixes_skipped(hand):
    pairs = [face for face in range(1, 6) if hand.count(face) == 2]
    return list(Rank)[len(pairs)]


def stops_at_first_pair(hand):
    for n in tally(hand):
        if n == 2:
            return Rank.ONE_PAIR
    return Rank.HIGH_CARD


def any_triple(hand):
    return Rank.FULL_HOUSE if 3 in tally(hand) else Rank.THREE_OF_A_KIND


def full_house_as_pair(hand):
    if tally(hand).count(2) == 1:
        return Rank.ONE_PAIR
    return Rank.FULL_HOUSE if len(set(hand)) == 2 else Rank.THREE_OF_A_KIND


def full_house_as_triple(hand):
    if max(tally(hand)) == 3:
        return Rank.THREE_OF_A_KIND
    return Rank.FULL_HOUSE


def five_as_four(hand):
    return Rank.FOUR_OF_A_KIND if max(tally(hand)) >= 4 else right(hand)


def four_as_full_house(hand):
    return Rank.FULL_HOUSE if len(set(hand)) == 2 else right(hand)


def compare_gives_bool(a, b):
    return right(a) > right(b)


def sign_reversed(a, b):
    return right(b) - right(a)


def every_tie_a_draw(a, b):
    if right(a) == right(b) and a.sort() == b.sort():
        return 0
    return versus(value(*a), value(*b))


def only_the_top_group(a, b):
    return versus(value(*a)[:2], value(*b)[:2])


def tie_by_highest_die(a, b):
    gap = right(a) - right(b)
    mine, theirs = sorted(a), sorted(b)
    while mine and not gap:
        gap = mine.pop() - theirs.pop()
    return gap


def tie_by_sum(a, b):
    return versus((right(a), sum(a)), (right(b), sum(b)))


def one_winner_only(hands):
    best = 0
    for seat in range(len(hands)):
        if value(*hands[seat]) >= value(*hands[best]):
            best = seat
    return [best]


def hands_for_positions(hands):
    return [hand for hand in hands if all(value(*hand) >= value(*other) for other in hands)]


def position_by_index(hands):
    return list(map(hands.index, hands_for_positions(hands)))


def positions_from_one(hands):
    top = sorted(value(*hand) for hand in hands)[-1]
    return [seat for seat, hand in enumerate(hands, 1) if value(*hand) == top]


def winners_by_rank(hands):
    seats = {}
    for seat, hand in enumerate(hands):
        seats.setdefault(right(hand), []).append(seat)
    return seats[max(seats)]


class Die(int):
    def __init__(self, face):
        if not 0 < face < 7:
            raise ValueError(face)
        self.face = face


def hash_by_identity(dice):
    if len(dice) != 5:
        raise ValueError(dice)
    return Held(value(*map(int, dice)))


class Held(tuple):
    def rank(self):
        return self[0]

    def __hash__(self):
        return id(self)


def unchecked_turn(player, roll):
    aside, rolls = [], 0
    while len(aside) < 5:
        rolled, rolls = roll(5 - len(aside)), rolls + 1
        aside = aside + (rolled if rolls == 3 else player(aside, rolled))
    return aside


def choice_not_checked(player, roll):
    return sorted(unchecked_turn(player, roll))


def hand_not_sorted(player, roll):
    def checked(aside, rolled):
        chosen, left = player(aside, rolled), rolled[:]
        for die in chosen:
            left.remove(die)
        return chosen

    return unchecked_turn(checked, roll)


def round_has_one_winner(players, roll):
    if not players[1:]:
        raise ValueError("too few players")
    values = [value(*unchecked_turn(player, roll)) for player in players]
    return [values.index(max(values))]


def unrelated_ones_skipped(hand):
    return list(Rank)[tally(hand)[2:].count(2)]


def unrelated_losers(hands):
    worst = min(value(*hand) for hand in hands)
    return [seat for seat, hand in enumerate(hands) if value(*hand) == worst]
