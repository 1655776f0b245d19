"""More than one slip on one line: tables, missing lines, two edits, and lines with no repair."""

import pytest

from dice_dojo.core.program import Program
from dice_dojo.feedback.blocks import as_text
from dice_dojo.feedback.known_mistakes import same_direction
from dice_dojo.feedback.message import MOST_ROWS, rows_of
from samples import ANY_TRIPLE, NAMES, RIGHT, YACHT

LOOP = """\
def singles(dice):
    total = 0
    for die in dice:
        if die == 1:
            total += 1
        elif die == 5:
            total += 5
    return total
"""
TABLE = """\
POINTS = {
    1: 1,
    5: 5,
}
def singles(dice):
    return sum(POINTS.get(die, 0) for die in dice)
"""
RARE = "return min(total, 9)"
FIND = "def worth(dice, face):\n    for die in dice:\n        if die == face:\n"
BY_INDEX = "def singles(dice):\n    return sum(POINTS[die] for die in dice)\n"
NOT_STARTED_AGAIN = """\
def singles(dice):
    total = 0
    n = 0
    for face in (1, 5):
        for die in dice:
            n += die == face
        total += n * face
    return total
"""
LOWEST = """\
def ordered(dice):
    rest, out = list(dice), []
    while rest:
        low = min(rest)
        rest.remove(low)
        out.append(low)
"""
SORT = "def ordered(dice):\n    low = min(dice)\n    return [low, *sorted(dice)[1:]]\n"


def in_yacht(judge, text, stage):
    return judge.mark_program(Program.of("yacht.py", text), (YACHT.stage(stage),)).first_unmet


@pytest.mark.parametrize(
    ("text", "edits", "words"),
    [
        (TABLE.replace("5: 5", "5: 50"), {3: "    5: 5,"}, "One small change"),
        (
            TABLE.replace("1: 1", "1: 5").replace("5: 5", "5: 1"),
            {2: "    1: 1,\n    5: 5,"},
            "This table has a mistake",
        ),
        (
            FIND + "            return face * dice.count(face)\n",
            {4: "            return face * dice.count(face)\n    return 0"},
            "missing below",
        ),
        (
            FIND.replace("worth", "find") + "            return face * dice.count(face)\n"
            "def worth(dice, face):\n    points = find(dice, face)\n    return points\n",
            {4: "            return face * dice.count(face)\n    return 0"},
            "missing below",
        ),
        (SORT, {2: "    if not dice:\n        return []\n    low = min(dice)"}, "missing above"),
        (
            LOOP.replace("+= 1", "+= 2").replace("+= 5", "-= 5"),
            {5: "            total += 1", 7: "            total += 5"},
            "With both changes",
        ),
        (
            "POINTS = [1, 0, 0, 0, 5, 0]\n" + BY_INDEX,
            {1: "POINTS = [0, 1, 0, 0, 0, 5, 0]"},
            "may instead be in line 3",
        ),
        (
            TABLE.replace("1: 1", "1: 0").replace("5: 5", "5: 4"),
            {2: "    1: 1,\n    5: 5,"},
            "This table has a mistake",
        ),
        (
            NOT_STARTED_AGAIN,
            {5: "        n = 0\n        for die in dice:"},
            "missing above",
        ),
        (
            LOWEST.replace("out.append(low)", "done.append(low)") + "    return done\n",
            {2: "    rest, done = list(dice), []"},
            "One small change",
        ),
        (
            LOWEST.replace("min(rest)", "max(others)") + "    return out\n",
            {4: "        low = min(rest)"},
            "One small change",
        ),
    ],
    ids=[
        "a table",
        "swapped values",
        "a last return",
        "a helper's last return",
        "an empty list",
        "two slips",
        "a short table",
        "a table that counts from 0",
        "a count that is not started again",
        "a variable with another name",
        "a slip behind an error",
    ],
)
def test_it_is_repaired_where_the_fault_is(failed, text, edits, words):
    stage = failed(text)
    assert {clue.line: clue.edit for clue in stage.clues if clue.kind == "repair"} == edits
    assert words in stage.message
    assert all(f"line {line}:" in stage.message for line in edits)
    assert as_text(stage.own_hints[-1]).count("few.py") == len(edits)
    assert rows_of(stage.blocks) <= MOST_ROWS


def test_an_edit_that_corrects_most_answers_gives_a_line_but_no_repair(failed):
    stage = failed("def singles(dice):\n    return min(2 * dice.count(1) + 5 * dice.count(5), 9)\n")
    assert [(clue.kind, clue.line, clue.edit) for clue in stage.clues] == [("likely", 2, None)]
    assert "of the wrong answers, and breaks no right one" in stage.message


def test_no_line_is_blamed_where_edits_to_several_each_correct_some_answers(failed):
    assert not failed(LOOP.replace("+= 1", "+= 2").replace("return total", RARE)).clues


def test_a_test_is_not_blamed_for_a_value_that_another_line_made(failed):
    stage = failed(
        "def ordered(dice):\n    first = str(dice)[1]\n    if first in ']1':\n        return []\n"
        "    return [min(dice), *sorted(dice)[1:]]\n"
    )
    assert "The call went the wrong way in few.py, line 3:" in stage.message
    assert "what it uses: `first`, which is `'1'`" in stage.message
    assert "Look at" not in stage.message


def test_a_test_in_a_lambda_is_found(judge):
    text = NAMES + (
        "RULES = {\n    YACHT: lambda d: 50 if sum(d) / 5 == d[0] else 0,\n}\n"
        "def score(dice, category):\n    return RULES[category](dice)\n"
    )
    assert "Look at yacht.py, line 5:" in in_yacht(judge, text, "yacht").message


@pytest.mark.parametrize("line", ["return {}[str(dice)]", "raise type(str(dice), (KeyError,), {})"])
def test_an_error_on_another_input_is_shown_without_that_input(failed, line):
    stage = failed(
        f"def worth(dice, face):\n    if len(dice) > 2:\n        {line}\n"
        "    return len(set(dice) | {face})\n"
    )
    assert "Another input raises KeyError in few.py, line 3:" in stage.message
    assert "[1, 1, 1]" not in stage.message + as_text(stage.trace)


def test_a_return_that_no_call_reaches_is_named_beside_its_test(judge):
    text = NAMES + (
        "def score(dice, category):\n    for die in dice:\n        if str(die) == dice:\n"
        "            return 50\n    return 0\n"
    )
    said = in_yacht(judge, text, "yacht").message
    assert "The call went the other way in yacht.py, line 6:" in said
    assert "Line 7 would return 50, but in this stage your code never ends there" in said


def test_a_list_that_holds_itself_is_a_wrong_answer_and_no_timeout(failed):
    stage = failed(LOWEST.replace("append(low)", "append(out)") + "    return out\n")
    assert (stage.outcome, stage.failure.wrong_count) == ("failed", 258)
    assert [clue.edit for clue in stage.clues] == ["        out.append(low)"]


def test_a_test_that_goes_the_wrong_way_is_shown_with_its_result(failed):
    stage = failed(
        "def ordered(dice):\n    if str(dice)[1] in ']1':\n        return []\n"
        "    return [min(dice), *sorted(dice)[1:]]\n"
    )
    assert [(clue.kind, clue.line) for clue in stage.clues] == [("likely", 2)]
    assert "the test on this line is true. If it were false" in stage.message


def test_a_table_is_shown_beside_an_edit_to_its_index(failed):
    stage = failed("POINTS = [1] + [0, 0, 0, 5, 0]\n" + BY_INDEX)
    assert [(clue.kind, clue.line) for clue in stage.clues] == [("likely", 1), ("repair", 3)]
    assert "Look at few.py, line 1:" in stage.message


def test_the_line_that_raised_is_a_fact_and_its_test_is_named(failed):
    guard = "    if str(dice).endswith('6]'):\n        raise ValueError\n    total = 0"
    said = failed(LOOP.replace("    total = 0", guard)).message
    assert "The error was raised in few.py, line 3:" in said
    assert "because `str(dice).endswith('6]')` on line 2 was true" in said
    assert "ook at few.py, line 3" not in said


def test_a_branch_is_not_blamed_for_its_test(failed):
    stage = failed(
        "def ordered(dice):\n    if str(dice).endswith('6]'):\n        return []\n"
        "    return sorted(dice)\n"
    )
    assert 3 not in [clue.line for clue in stage.clues]


def test_no_line_is_added_to_do_the_work_of_a_wrong_one(failed):
    stage = failed(
        "def worth(dice, face):\n    for die in dice:\n        if die == face:\n"
        "            return face * dice.count(face)\n    return len(str(dice)) % 2 + face\n"
    )
    assert {clue.line for clue in stage.clues} <= {5}


def test_a_gap_from_a_hint_is_the_only_clue(failed):
    stage = failed(LOOP.replace("return total", "return ..."))
    assert [(clue.line, "fill in" in clue.text) for clue in stage.clues] == [(8, True)]
    assert "ellipsis" not in stage.message.lower()


def test_a_gap_that_is_a_whole_line_is_named_if_nothing_else_explains(failed):
    stage = failed(
        "def singles(dice):\n    n = 0\n    for die in dice:\n        ...\n    return n\n"
    )
    assert [(clue.line, "fill in" in clue.text) for clue in stage.clues] == [(4, True)]


def test_a_sure_slip_is_shown_though_the_simplest_failure_hides_it(judge):
    head = YACHT.stub[: YACHT.stub.index("def score")] + "def score(dice, category):\n"
    test = "    if category == Category.ONES or Category.TWOS:\n"
    said = in_yacht(judge, f"{head}{test}        return dice.count(1)\n", "numbers").message
    assert "`Category.TWOS` is not compared with anything" in said


def test_a_changed_value_of_the_stubs_enum_is_found(judge):
    text = YACHT.checkpoint(YACHT.core[0]).replace("FIVES = 5", "FIVES = 55")
    [clue] = [each for each in in_yacht(judge, text, "numbers").clues if each.kind == "repair"]
    assert (clue.source, clue.edit) == ("FIVES = 55", "    FIVES = 5")


@pytest.mark.slow
def test_a_hang_on_the_first_example_is_repaired_on_the_other_inputs(judge):
    text = NAMES + (
        "def score(dice, category):\n    total = i = 0\n    while i < 5:\n"
        "        if dice[i] == category:\n            total += dice[i]\n            i += 1\n"
        "    return total\n"
    )
    clues = in_yacht(judge, text, "numbers").clues
    assert [(clue.line, clue.edit) for clue in clues if clue.edit] == [(9, "        i += 1")]


def test_what_the_failures_share_is_said_of_this_stage_alone(failed):
    stage = failed("def singles(dice):\n    return len(set(dice) & {1}) + 5 * dice.count(5)\n")
    assert f"In this stage, {stage.in_common}" in stage.message


def test_a_private_kata_shows_no_second_input(failed):
    stage = failed("def singles(dice):\n    return len(set(dice) & {1}) + 5 * dice.count(5)\n")
    assert stage.in_common
    assert (stage.message + as_text(stage.trace)).count("singles([") == 1


def test_a_near_call_that_passes_is_shown_with_the_line_where_the_two_part(judge):
    odd = "    if dice == [6, 2, 5, 2, 4]:\n        return dice[2] + dice[1]\n    if category == C"
    stage = in_yacht(judge, RIGHT.replace("    if category == C", odd), "choice")
    said = stage.message + as_text(stage.trace)
    assert "score([2, 2, 5, 6, 4], CHOICE)\n    returned 19" in said
    assert "The test on line 7 is false for this call, but true" in said


def test_a_test_for_another_category_is_not_blamed(judge):
    assert not in_yacht(judge, ANY_TRIPLE, "full_house").clues


def test_missing_brackets_are_found_and_not_an_edit_that_passes_one_stage_by_luck(judge):
    text = NAMES.replace('"yacht"', "0") + (
        "def score(dice, category):\n    d = sorted(dice)\n"
        "    if category in range(1, 7):\n        return category * dice.count(category)\n"
        "    if category == FULL_HOUSE and d[0] == d[2] != d[3] or d[1] != d[2] == d[4]:\n"
        "        return sum(dice)\n"
        "    return 50 * (len(set(d)) == 1)\n"
    )
    assert [clue.line for clue in in_yacht(judge, text, "yacht").clues] == [8]


def test_a_category_with_no_test_is_named_beside_its_neighbour(judge):
    text = NAMES + (
        "def score(dice, category):\n    if category == FULL_HOUSE:\n        return sum(dice)\n"
        "    if category == YACHT:\n        return 50\n    return 0\n"
    )
    [clue] = in_yacht(judge, text, "choice").clues
    assert (clue.line, clue.gist) == (7, "a case is missing")
    assert "no test for `CHOICE`" in clue.text


def test_a_known_mistake_is_named_beside_a_second_slip(judge):
    second = "    if dice == [6, 6, 6, 5, 5]:\n        return 1\n    if category == C"
    stage = in_yacht(judge, ANY_TRIPLE.replace("    if category == C", second), "full_house")
    assert (stage.failure.wrong_count, stage.mistake) == (1201, "any_triple")


def test_the_function_in_place_of_its_enum_is_a_matter_of_capitals(failed):
    text = "from enum import IntEnum\nSingles = IntEnum('Singles', 'ONE')\n"
    [clue, *_] = failed(text + LOOP.replace("+= 1", "+= singles.ONE")).clues
    assert clue.text.startswith("Write `Singles.ONE`.")


def test_too_many_points_are_not_named_as_a_mistake_that_gives_too_few():
    assert same_direction({0: 200}, {0: 300}, [500])
    assert not same_direction({0: 200}, {0: 2500}, [500])
