"""**Look up the shape.** The sizes of the groups, largest first, are the key of a dictionary, so
there is no order of tests to get wrong. The same sizes also sort in the order of the ranks:
`(3, 2) > (3, 1, 1) > (2, 2, 1)`. So `compare` need not call `rank`, until you add straights."""

from enum import IntEnum

Rank = IntEnum(
    "Rank", "HIGH_CARD ONE_PAIR TWO_PAIRS THREE_OF_A_KIND FULL_HOUSE FOUR_OF_A_KIND FIVE_OF_A_KIND"
)
RANKS = {
    (1, 1, 1, 1, 1): Rank.HIGH_CARD,
    (2, 1, 1, 1): Rank.ONE_PAIR,
    (2, 2, 1): Rank.TWO_PAIRS,
    (3, 1, 1): Rank.THREE_OF_A_KIND,
    (3, 2): Rank.FULL_HOUSE,
    (4, 1): Rank.FOUR_OF_A_KIND,
    (5,): Rank.FIVE_OF_A_KIND,
}


def sizes_and_faces(hand: list[int]) -> list[tuple[int, ...]]:
    """For [2, 5, 2, 5, 5] the sizes are (3, 2), and the faces are (5, 2)."""
    groups = sorted([(hand.count(face), face) for face in set(hand)], reverse=True)
    return list(zip(*groups, strict=True))


def rank(hand: list[int]) -> Rank:
    sizes, _ = sizes_and_faces(hand)
    return RANKS[sizes]


def compare(a: list[int], b: list[int]) -> int:
    first, second = sizes_and_faces(a), sizes_and_faces(b)
    return (first > second) - (first < second)


def winners(hands: list[list[int]]) -> list[int]:
    keys = [sizes_and_faces(hand) for hand in hands]
    return [position for position, key in enumerate(keys) if key == max(keys)]
