"""The search for look-alikes, on programs written for these tests."""

import re
from itertools import product

import pytest

from dice_dojo.core.failures import Failure
from dice_dojo.core.program import Piece, Program
from dice_dojo.feedback.results import Result, StageResult
from dice_dojo.grading.look_alikes.search import Side, Work, look_alikes
from dice_dojo.grading.look_alikes.side_by_side import column
from dice_dojo.grading.pages import look_alikes_page
from dice_dojo.kit.kit import Kit

YACHT, FARKLE = Kit().kata("yacht"), Kit().kata("farkle")
ORIGINAL = """
def tally(dice):
    seen = [0] * 7
    for die in dice:
        seen[die] += 1
    return seen

def is_run(seen, first):
    return seen[first : first + 5] == [1] * 5

def score(dice, category):
    seen = tally(dice)
    if category == Category.YACHT:
        return 50 if max(seen) > 4 else 0
    if category == Category.FULL_HOUSE and sorted(seen)[-2:] == [2, 3]:
        return sum(dice)
    if category == Category.FOUR_OF_A_KIND and max(seen) >= 4:
        return seen.index(max(seen)) * 4
    if category == Category.LITTLE_STRAIGHT:
        return 30 * is_run(seen, 1)
    if category == Category.BIG_STRAIGHT:
        return 30 * is_run(seen, 2)
    return seen[category] * category if category < 7 else 0
"""
DISGUISED = '''
def score(roll: list, box: Category) -> int:
    """All my own work."""
    histogram = count_up(roll)
    if Category.BIG_STRAIGHT == box:  # Two to six.
        points = straight(histogram, 2) * 30
        return points
    elif Category.FOUR_OF_A_KIND == box and 4 <= max(histogram):
        return 4 * histogram.index(max(histogram))
    elif box == Category.LITTLE_STRAIGHT:
        return straight(histogram, 1) * 30
    elif box == Category.YACHT:
        if 4 < max(histogram):
            return 50
    elif sorted(histogram)[-2:] == [2, 3] and box == Category.FULL_HOUSE:
        return sum(roll)
    elif 7 > box:
        return box * histogram[box]
    return 0

def straight(h, low):
    return 5 * [1] == h[low : 5 + low]

def count_up(roll):
    h = 7 * [0]
    for pips in roll:
        h[pips] = h[pips] + 1
    return h
'''
# It has the original's first rules, and its own for the rest.
REWORKED = (
    ORIGINAL[: ORIGINAL.index("    if category == Category.LITTLE_STRAIGHT")]
    + """
    if category.name.endswith("STRAIGHT"):
        return 30 * is_run(seen, category.value - 8)
    points = {face: face * times for face, times in enumerate(seen)}
    return points.get(category, sum(points.values()) // 12)
"""
)
USUAL = """
def score(dice, category):
    if category == Category.YACHT:
        return 50 if {} else 0
    if category == Category.FULL_HOUSE:
        return sum(dice) if {} else 0
    if category == Category.FOUR_OF_A_KIND:
        return {}
    return {}
"""
IDIOMS = [
    ["len(set(dice)) == 1", "min(dice) == max(dice)"],
    ["{dice.count(d) for d in dice} == {2, 3}", "sorted(map(dice.count, dice)) == [2, 2, 3, 3, 3]"],
    ["sum(4 * d for d in set(dice) if dice.count(d) > 3)", "next((d * 4 for d in dice), 0)"],
    ["dice.count(category) * category", "sum(d for d in dice if d == category)"],
]
OWN_TESTS = "".join(
    f"assert score({list(roll)}, Category.CHOICE) == {sum(roll)}\n"
    for roll in product([1, 2, 3], repeat=5)
)


def work(student, text, *stages, name="", group=""):
    program = Program.of("yacht.py", YACHT.stub + text)
    return Work(student, name, program, Result("yacht", "graded", 6, list(stages)), group)


def usual_class(*stages):
    styles = enumerate(product(*IDIOMS))
    return [work(f"usual{number}", USUAL.format(*style), *stages) for number, style in styles]


def pairs(*works):
    return [(each.student, each.other) for each in look_alikes([*usual_class(), *works], YACHT)]


def slip(mistake=None, kind="wrong"):
    failure = Failure(kind, fingerprint="one and the same")
    return StageResult("full_house", "failed", 1, mistake=mistake, failure=failure)


def test_programs_made_of_the_usual_idioms_are_not_listed():
    assert pairs(work("s01", ORIGINAL)) == []


@pytest.mark.parametrize("text", ["", "def score(dice, category):\n    return sum(dice)"])
def test_stubs_and_short_programs_are_not_listed(text):
    assert pairs(work("s01", text), work("s02", text)) == []


def test_one_idea_written_out_for_six_faces_is_too_little_to_list():
    branches = "".join(
        f"    if category == {face}: return dice.count({face}) * {face}\n" for face in range(1, 7)
    )
    text = f"def score(dice, category):\n{branches}"
    assert look_alikes([work("s01", text), work("s02", text)], YACHT) == []


def test_the_same_steps_around_other_expressions_are_not_listed():
    steps = """
def score(dice, category):
    counts = Counter(dice)
    if category == Category.YACHT:
        return 50 if {} else 0
    if category == Category.FULL_HOUSE:
        if sorted(counts.values()) == [2, 3]:
            return sum(dice)
        return 0
    if category == Category.FOUR_OF_A_KIND:
        for face, count in counts.items():
            if count >= 4:
                return face * 4
        return 0
    if category == Category.BIG_STRAIGHT:
        return 30 if {} else 0
    return {}
"""
    one = steps.format(
        "len(counts) == 1", "set(dice) == {2, 3, 4, 5, 6}", "counts[category] * category"
    )
    other = steps.format(
        "5 in counts.values()",
        "sorted(dice) == list(range(2, 7))",
        "category * counts.get(category, 0)",
    )
    assert pairs(work("s01", one), work("s02", other)) == []
    assert pairs(work("s01", one), work("s02", one)) == [("s01", "s02")]


def test_other_steps_around_the_same_expressions_hide_nothing():
    text = ORIGINAL.replace(
        "return 50 if max(seen) > 4 else 0",
        "alike = max(seen) > 4\n        if not alike: return 0\n        return 50",
    )
    [found] = look_alikes([work("s01", ORIGINAL), work("s02", text)], YACHT)
    assert "100%" in found.reason


def test_names_comments_order_and_small_rewrites_do_not_hide_a_copy():
    assert pairs(work("s01", ORIGINAL), work("s02", DISGUISED)) == [("s01", "s02")]


def test_a_class_of_two_is_compared():
    [found] = look_alikes([work("s01", ORIGINAL), work("s02", ORIGINAL)], YACHT)
    assert "100%" in found.reason
    assert look_alikes([], YACHT) == []


def test_unused_code_neither_hides_a_copy_nor_makes_one():
    padding = "".join(f"def unused_{n}(x):\n    return x ** {n} % {n + 1}\n" for n in range(99))
    assert pairs(work("s01", ORIGINAL), work("s02", padding + ORIGINAL)) == [("s01", "s02")]
    usual = USUAL.format(*(choices[0] for choices in IDIOMS))
    extras = padding + OWN_TESTS
    assert pairs(work("s01", ORIGINAL + extras), work("s02", usual + extras)) == []


def test_a_copy_is_followed_into_cells_and_helper_files():
    helpers, _, rest = ORIGINAL.partition("def score")
    cells = (Piece("cell 1", "from aid import *"), Piece("cell 2", "def score" + rest))
    program = Program(cells, {"aid.py": helpers, "notes.py": "not ( Python"})
    spread = Work("s02", "", program, Result("yacht", "graded", 6))
    [found] = look_alikes([work("s01", ORIGINAL), spread], YACHT)
    assert "100%" in found.reason


def test_a_function_that_is_called_by_its_name_is_compared():
    text = ORIGINAL.replace("def score", "def rules")
    text += "def score(dice, category):\n    return globals()['rules'](dice, category)\n"
    assert pairs(work("s01", ORIGINAL), work("s02", text)) == [("s01", "s02")]


def test_many_copies_are_all_listed_in_as_few_rows_as_link_them():
    found = pairs(*(work(f"s{number:02}", ORIGINAL) for number in range(20)))
    assert len(found) == 19
    assert {student for pair in found for student in pair} == {f"s{n:02}" for n in range(20)}


def test_a_group_may_share_its_code():
    group = [work("s01", ORIGINAL, group="A"), work("s02", ORIGINAL, group="A")]
    assert pairs(*group) == []
    assert pairs(*group, work("s03", ORIGINAL, group="B"))[0] == ("s01", "s03")


def test_the_same_rare_wrong_answers_count_for_a_looser_likeness():
    both = [work("s01", ORIGINAL, slip()), work("s02", REWORKED, slip())]
    [found] = look_alikes([*usual_class(), *both], YACHT)
    assert found.reason.endswith("the same rare wrong answers in: Full house.")
    assert look_alikes([*usual_class(slip()), *both], YACHT) == []


@pytest.mark.parametrize("stages", [[], [slip("any_triple")], [slip(kind="unwritten")]])
def test_a_known_mistake_or_an_unwritten_stage_is_no_evidence(stages):
    assert pairs(work("s01", ORIGINAL, *stages), work("s02", REWORKED, *stages)) == []


@pytest.mark.parametrize("kata", Kit().katas(), ids=lambda kata: kata.name)
def test_the_reference_is_listed_however_many_hand_it_in(kata):
    result = Result(kata.name, "graded", 1)
    works = [Work(f"s{n}", "", Program.of("mine.py", kata.solution()), result) for n in range(12)]
    found = look_alikes(works, kata)
    assert [(each.student, each.other) for each in found] == [
        (each.student, "reference") for each in works
    ]
    assert found[0].reason == "The code holds 100% of the reference solution."


def test_a_renamed_checkpoint_is_named():
    text = re.sub(r"\bdice\b", "roll", YACHT.checkpoint(YACHT.stage("full_house")))
    [found] = look_alikes([work("s01", text)], YACHT)
    assert found.reason == "The code holds 100% of the checkpoint for Full house."


ANSWERS = {roll: sum(roll) for roll in product([1, 2, 3], repeat=5)}
TABLES = {
    "dictionary": f"T = {ANSWERS}\ndef score(dice, category):\n    return T[tuple(sorted(dice))]",
    "text": f"T = '{'30,' * 2000}'.split(',')\ndef score(d, category):\n    return int(T[hash(d)])",
    "branches": "def score(dice, category):\n    if not dice: return 0\n"
    + "".join(f"    elif dice == {list(roll)}: return {n}\n" for roll, n in ANSWERS.items()),
}


@pytest.mark.parametrize("form", TABLES)
def test_a_large_table_of_answers_is_listed(form):
    [found] = look_alikes([work("s01", TABLES[form])], YACHT)
    assert (found.other, "table of answers" in found.reason) == ("reference", True)


@pytest.mark.parametrize(
    ("body", "outcome", "listed"),
    [
        ("return [2 / 3, 4 / 9, 5 / 18][n - 1]", "passed", True),
        ("return {1: Fraction(2, 3), 2: Fraction(4, 9)}.get(n)", "passed", True),
        ("if n == 1: return 0.6666\n    return 0.4444", "passed", True),
        ("return 0", "failed", False),
        ("return 1 if n[0] == n[1] else 0", "passed", False),
        ("return (4 / 6) ** n - [0, 0, 4 / 216][n - 1]", "passed", False),
        ("return sum(not has_score(roll) for roll in rolls(n)) / 6**n", "passed", False),
    ],
)
def test_a_few_fixed_answers_are_listed_if_they_earn_a_mark(body, outcome, listed):
    program = Program.of("farkle.py", f"def bust_chance(n):\n    {body}\n")
    result = Result("farkle", "graded", 1, [StageResult("bust_chance", outcome, 1)])
    reasons = [each.reason for each in look_alikes([Work("s01", "", program, result)], FARKLE)]
    expected = "The function bust_chance gives fixed answers, and works none out."
    assert reasons == ([expected] if listed else [])


def test_the_page_marks_what_is_shared_and_keeps_text_as_text():
    own = ORIGINAL.replace(
        "    seen = tally", "    dice = dice[::-1]  # </pre><b>\n    seen = tally"
    )
    found = look_alikes(
        [work("s01", ORIGINAL, name="<i>One"), work("s02", own + "#" * 10**5)], YACHT
    )
    page = look_alikes_page(found, YACHT)
    assert f'id="{found[0].anchor}"' in page
    assert "&lt;i&gt;One (s01)" in page
    assert page.count('<mark class="row">        seen[die] += 1</mark>') == 2
    assert '<span class="row">    dice = dice[::-1]  # &lt;/pre&gt;&lt;b&gt;</span>' in page
    assert page.count('<span class="row">    ONES = 1</span>') == 2
    assert page.count("The rest is not shown.") == 1


def test_our_own_cells_are_not_shown_beside_a_notebook():
    program = Program((Piece("cell 1", "x = 1"), Piece("cell 2", "# Try it: run it. [dojo]\nx")))
    assert list(column(Side("s01", program), set()).files) == ["cell 1"]
