"""Summarise a list of measurements. Do not change the list that you are given."""


def mean(values):
    """Return the mean of the values. Raise ValueError if there are none."""
    if not values:
        raise ValueError("no values")
    return sum(values) / len(values)


def median(values):
    """Return the middle value, or the mean of the two middle values."""
    ordered = sorted(values)
    middle = len(ordered) // 2
    if len(ordered) % 2 == 1:
        return ordered[middle]
    return mean(ordered[middle - 1 : middle + 1])
