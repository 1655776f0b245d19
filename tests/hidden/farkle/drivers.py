from functools import cache


@cache
def table(farkle, name):
    return farkle.house_table(name)


def score_by_name(farkle, dice, name):
    return farkle.score(dice, dict(table(farkle, name)))


def listed_points(farkle, name, combination):
    return dict(table(farkle, name)).get(combination)
