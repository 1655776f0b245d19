from dice_dojo.suite import Cases, Each


def digital_root(number):
    if number == 0:
        return 0
    return 1 + (number - 1) % 9


EVERY_NUMBER = Cases("digital_root", digital_root, Each(range(10_000)), noun="numbers")


def test_it_can_take_three_steps(submission):
    submission.expect("digital_root", 991, gives=1)


def test_every_number(submission):
    submission.check(EVERY_NUMBER)
