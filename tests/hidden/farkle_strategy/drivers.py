from itertools import cycle


def scripted(dice, sizes):
    """A `roll` that deals from a fixed row of dice, over and over."""
    row = cycle(dice)

    def roll(n):
        sizes.append(n)
        return [next(row) for _ in range(n)]

    return roll


def turn(kata, policy, points, dice):
    sizes = []
    return kata.play_turn(policy, points, scripted(dice, sizes)), sizes


def game(kata, policies, points, dice):
    return kata.play_game(policies, points, scripted(dice, []))


def seeded(kata, policy, points):
    """Whether a seed repeats, whether seeds differ, and whether one turn is one turn's score."""
    first, again = ([kata.simulate(policy, points, 20, s) for s in range(12)] for _ in range(2))
    single = all(kata.simulate(policy, points, 1, seed) % 50 == 0 for seed in range(12))
    return first == again, len(set(first)) > 1, single
