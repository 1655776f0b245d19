from functools import cache


def die(poker, a, b):
    first, second = poker.Die(a), poker.Die(b)
    return first.face, first == second, len({first, second})


@cache
def hand(poker, faces, copy=0):
    return poker.Hand([poker.Die(face) for face in faces])


def hand_rank(poker, faces):
    return hand(poker, tuple(faces)).rank()


def relations(poker, first, second):
    a, b = hand(poker, tuple(first), 1), hand(poker, tuple(second), 2)
    tests = {"<": a < b, "<=": a <= b, "==": a == b, "!=": a != b, ">=": a >= b, ">": a > b}
    holding = " ".join(name for name, holds in tests.items() if holds)
    return holding + (" but hashes differ" if a == b and hash(a) != hash(b) else "")


def scripted(dice, log):
    """A `roll` that deals from a fixed row of dice."""
    left = list(dice) * 4

    def roll(n):
        if n:
            log.append(f"roll({n})")
        return [left.pop(0) for _ in range(n)]

    return roll


def keeper(choices, log):
    """A player that gives fixed answers."""
    answers = iter(choices)

    def player(aside, rolled):
        log.append(f"player({sorted(aside)}, {sorted(rolled)})")
        return list(next(answers, []))

    return player


def turn(poker, dice, choices):
    log = []
    return poker.play_turn(keeper(choices, log), scripted(dice, log)), log


def whole_round(poker, dice, counts):
    players = [lambda aside, rolled, n=n: rolled[:n] for n in counts]
    return poker.play_round(players, scripted(dice, []))
