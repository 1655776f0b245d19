import statistics


def mean(values):
    return statistics.fmean(values)


def median(values):
    return statistics.median(values)
