"""The generator of one-line edits."""

import pytest

from dice_dojo.feedback.clues.edits import one_line_edits
from dice_dojo.feedback.clues.rewrites import rewrites
from dice_dojo.feedback.clues.source import source_of

TEXT = '''\
LIMIT = 3

def f(dice, n=2):
    """Count."""
    total = len("é") + 0  # Kept.
    for i in range(n):
        if dice[i]<4 and not (n > 1):
            total += i
        print(total)
    return dice.sort()
'''


@pytest.mark.parametrize(
    ("line", "new"),
    [
        (5, '    total = len("é") + 1  # Kept.'),
        (5, '    total = 0 + len("é")  # Kept.'),
        (6, "    for i in range(n + 1):"),
        (7, "        if dice[i]<=4 and not (n > 1):"),
        (7, "        if dice[i]<4 or not (n > 1):"),
        (7, "        if dice[i]<4 and (n > 1):"),
        (8, "            total += n"),
        (8, "            pass"),
        (9, "    print(total)"),
        (9, "            print(total)"),
        (9, "        return total"),
        (10, "    return sorted(dice)"),
    ],
)
def test_a_usual_slip_has_its_edit(line, new):
    [edit] = [each for each in one_line_edits(TEXT, [line]) if each.text == new]
    changed = edit.applied_to(TEXT).split("\n")
    assert changed.pop(line - 1) == new
    assert changed == TEXT.split("\n")[: line - 1] + TEXT.split("\n")[line:]


def test_only_the_bodies_of_functions_are_edited_and_smallest_first():
    edits = one_line_edits(TEXT)
    assert {edit.line for edit in edits} == {5, 6, 7, 8, 9, 10}
    assert [edit.size for edit in edits] == sorted(edit.size for edit in edits)


@pytest.mark.parametrize(
    ("body", "loops"), [("n -= 1", True), ("return 0", False), ("raise", False)]
)
def test_if_becomes_while_only_where_that_can_loop(body, loops):
    edits = one_line_edits(f"def f(n):\n    if n:\n        {body}\n")
    assert ("    while n:" in [edit.text for edit in edits]) == loops


def test_an_annotation_is_left_alone():
    edits = one_line_edits("def f(n):\n    found: list[int] = [n]\n")
    assert edits and all(": list[int] = " in edit.text for edit in edits)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("return i * 4", "return (i + 1) * 4"),
        ("return n / 6 * i", "return n / 6 ** i"),
        ("return f(i) > f(n)", "return f(i) - f(n)"),
        ("n += 50", "n += 50 * dice.count(i)"),
        ("n = i * n if n >= 4 else 0", "n = i * 4 if n >= 4 else 0"),
        ("n = dice[i]", "n = i"),
        ("n = i", "n = [i]"),
        ("n = ()", "n = []"),
        ("dice.append[i]", "dice.append(i)"),
        ("dice.append(i)", "dice = [i]"),
        ("dice.sort(lambda d: d)", "dice.sort(key=lambda d: d)"),
        ("dice.sort(key=lambda d: (n, d))", "dice.sort(key=lambda d: (n, -d))"),
        ("n = [d for d in dice if f(d)]", "n = [d for d in dice if not f(d)]"),
        ("n = [d for d in dice]", "n = [d for d in set(dice)]"),
        ("n = [d for d in dice]", "n = sorted([d for d in dice], reverse=True)"),
        ("for d in dice: f(d)", "for d in reversed(dice): f(d)"),
        ("n = f(i)", "n = n or f(i)"),
    ],
)
def test_a_repair_may_also_rewrite_a_line(old, new):
    text = f"def f(dice, n):\n    for i in range(dice.count(i)):\n        {old}\n"
    assert new in [edit.text.strip() for edit in rewrites(source_of(text), [3])]
