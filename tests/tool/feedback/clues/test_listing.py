"""The trace of a failing call."""

from dice_dojo.feedback.html import stage_html


def rows(stage):
    return [" ".join(row.split()) for row in stage.trace[1].text.split("\n")]


def test_lines_come_with_their_changes_their_tests_and_their_calls(failed):
    stage = failed(
        "def double(n):\n    return 2 * n\n"
        "def singles(dice):\n    total = 0\n    for die in dice:\n        if die < 2:\n"
        "            total += double(die)\n    return total\n"
    )
    assert rows(stage) == [
        "singles(dice=[1])",
        "4 total = 0 total = 0",
        "5 for die in dice: die = 1",
        "6 if die < 2: true",
        "7 total += double(die)",
        "| double(n=1)",
        "2 | return 2 * n returns 2",
        "7 total += double(die) total = 2",
        "5 for die in dice: done",
        "8 return total returns 2",
    ]


def test_long_loops_are_folded_to_fit_a_screen(failed):
    stage = failed(
        "def singles(dice):\n    n = 0\n    for a in range(20):\n        for b in range(20):\n"
        "            n += 1\n    return n\n"
    )
    lines = stage.trace[1].text.split("\n")
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 74
    assert "... 18 more times a = 18, b = 19, n = 380" in rows(stage)
    assert rows(stage)[-1] == "6 return n returns 400"


def test_a_loop_with_many_branches_keeps_its_first_round(failed):
    steps = "            a = 1\n            b = 2\n            total += a + b\n"
    branches = "".join(f"        if face == {face}:\n{steps}" for face in range(1, 7))
    start = "def singles(dice):\n    total = 0\n    for face in range(1, 7):\n"
    stage = failed(f"{start}{branches}    return str(total)\n")
    assert rows(stage)[2:4] == ["3 for face in range(1, 7): face = 1", "4 if face == 1: true"]
    assert any(row.startswith("... 5 more times") for row in rows(stage))


def test_a_call_that_is_too_long_is_cut_and_says_so(failed):
    stage = failed("def singles(dice):\n    for n in range(5000):\n        pass\n    return n\n")
    assert stage.trace[-1].text.startswith("The trace stops here, after 2,00")
    assert not stage.clues


def test_a_comprehension_is_one_row(failed):
    stage = failed("def singles(dice):\n    return sum([n for n in range(3)])\n")
    assert rows(stage)[1:] == ["2 return sum([n for n in range(3)]) returns 3"]


def test_a_students_text_stays_text(failed):
    stage = failed(
        "class Odd:\n    def __repr__(self):\n        return '<script>\\x1b[2J'\n"
        "def singles(dice):\n    odd = Odd()\n    return 7\n"
    )
    page = stage_html(stage)
    assert '<details class="trace">' in page
    assert "odd = &lt;script&gt;\\x1b[2J" in page
