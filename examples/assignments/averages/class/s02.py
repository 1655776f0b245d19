def mean(values):
    if len(values) == 0:
        raise ValueError
    return sum(values) / len(values)


def median(values):
    return sorted(values)[len(values) // 2]
