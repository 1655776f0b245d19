from dice_dojo.suite import Cases, Each


def digit_sum(number):
    if number == 0:
        return 0
    return number % 10 + digit_sum(number // 10)


EVERY_NUMBER = Cases("digit_sum", digit_sum, Each(range(10_000)), noun="numbers")


def test_zeros_add_nothing(submission):
    submission.expect("digit_sum", 1002, gives=3)


def test_every_number(submission):
    submission.check(EVERY_NUMBER)
