"""The proof that the self-check and the judge agree."""

from dice_dojo.authoring.self_check import self_check_agrees
from dice_dojo.core.submission import Findings
from dice_dojo.marking import open_marker
from samples import write


def problems(kata):
    with open_marker(kata, kata.stages) as marker:
        return "\n".join(self_check_agrees(marker))


def test_a_self_check_that_lets_a_mistake_through_is_found(sums, monkeypatch):
    assert problems(sums) == ""
    monkeypatch.setattr("dice_dojo.selfcheck.stages.run_stage", lambda *_: Findings())
    assert "fails the mistake one_step_only at digital_root, and the self-check at no" in problems(
        sums
    )


def test_a_driver_that_holds_the_solution_is_a_leak(sums):
    solution = "def total(number):\n    return sum(int(digit) for digit in str(number) if digit)\n"
    write(
        sums.solutions,
        {"sums.py": sums.solutions.joinpath("sums.py").read_text("utf-8") + solution},
    )
    suite = """
from pathlib import Path
from dice_dojo.suite import Driver

def test_it(submission):
    submission.expect(Driver(Path(__file__).with_name("drivers.py"), "call", []), gives=3)
"""
    driver = f"{solution}\ndef call(module):\n    return module.digit_sum(12)\n"
    write(sums.suites, {"drivers.py": driver, "test_01_digit_sum.py": suite})
    assert "is in a driver of the self-check" in problems(sums)
