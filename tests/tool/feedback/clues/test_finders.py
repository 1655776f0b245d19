"""Each slip is found on its line, which `# <` marks, and innocent code is left alone."""

import pytest

from dice_dojo.core.program import Program
from samples import RIGHT, YACHT

SINGLES = """\
def singles(dice):
    total = 0
    for die in dice:
        if die == 1 or die == 5:
            total += die
    return total
"""


def singles(old, new):
    assert old in SINGLES
    return SINGLES.replace(old, new)


def ordered(*lines):
    return "def ordered(dice):\n" + "".join(f"    {line}\n" for line in lines)


# fmt: off
SLIPS = {
    "raised": [
        (singles("total += die", "total += dice[die]  # <"), "last position is 0"),
        (singles("total += die", "total += [0][0] + dei  # <"), "nothing called `dei`"),
        (singles("return total", "return totl  # <"), "Did you mean `total`?"),
        (singles("    total = 0\n", "").replace("total\n", "total  # <\n"), "no value yet"),
        ("total = 0\n" + singles("    total = 0\n", "").replace("l\n", "l  # <\n"), "from outside"),
        (singles("total += die", "total += str(die)  # <"), "`total` was `0`, `die` was `1`"),
        (singles("total += die", "total += dice(0)  # <"), "square brackets"),
        (singles("total = 0", "breakpoint()  # <"), "starts a debugger"),
        (singles("total = 0", "assert dice  # <"), "`dice` was `[]`"),
        (ordered("sorted = list(dice)  # <", "return sorted(dice)"), "hides the function"),
        ("list = [1]  # <\n" + ordered("return sorted(list(dice))"), "hides the function"),
        (ordered("out = list(dice).sort()  # <", "return out[:]"), "gives back is None"),
        (ordered("out = ordered  # <", "return out[:]"), "the function itself"),
        (ordered("return ordered(dice)  # <"), "with the same arguments"),
        ("def ordered():  # <\n    return []\n", "does not fit these parameters"),
        ("def copy(dice):\n    new = dice[:]  # <\n" + ordered("return sorted(copy(dice))"),
         "it ended without reaching a `return`"),
    ],
    "no_return": [
        (ordered("if dice:  # <", "    return sorted(dice)"), "This test was false"),
        (ordered("print(sorted(dice))  # <", "done = True"), "prints here"),
        (ordered("return list(dice).sort()  # <"), "gives back is None"),
        (singles("    return total", "        return total").replace("e:\n", "e:  # <\n"),
         "had nothing to do"),
    ],
    "pattern": [
        (singles("die == 5:", "5:  # <"), "`(die == 1) or 5`, and 5 always counts as true"),
        (singles("1 or die == 5:", "(1 or 5):  # <"), "gives only one of them"),
        (singles("1 or die == 5:", "1 | die == 5:  # <"), "`|` is not `or`"),
        (singles("total += die", "total =+ die  # <"), "the old value is lost"),
        (singles("total += die", "total + die  # <"), "nothing keeps it"),
        (singles("total += die", "totla = total + die  # <"), "Did you mean `total`?"),
        (singles("die == 1 or", "[die] is [1] or").replace("5:", "5:  # <"), "one and the same"),
        (singles("die == 1 or", "[die] == (1,) or").replace("5:", "5:  # <"), "never equal"),
        (singles("+= die", "+= die ^ 1  # <"), "`^` is not a power"),
        (singles("+= die\n", "+= die\n        return total  # <\n"), "on its first item"),
        (singles("dice:\n", "dice:\n        total = 0  # <\n"), "starts again each round"),
        (singles("e:\n", "e:  # <\n        dice.remove(die)\n"), "skips others"),
        (singles("return total", "return total * 1,000 // 1000  # <"), "without the comma"),
        (singles("return total", "return str(total)  # <"), "That is text"),
        (singles("total = 0", "raise NotImplementedError  # <\n    total = 0"), "never runs"),
        (SINGLES + "def singles(dice):  # <\n    raise NotImplementedError\n", "on line 1"),
        (singles("die == 1 or die == 5:", "singles:  # <"), "never called"),
        (ordered("out = list(dice)", "sorted(out)  # <", "return out"), "makes a new value"),
        (ordered("out = dice[:]", "for i in range(len(out)):", "    for j in range(i):",
                 "        if out[i] < out[j]:", "            out[i] = out[j]  # <",
                 "            out[j] = out[i]", "return out"), "cannot swap"),
        (ordered("rest, out = dice[:], []", "while rest:", "    low = 7", "    for die in rest:",
                 "        if die < low:", "            low = die",
                 "    out.append(rest.pop(rest.index(die)))  # <", "return out"), "its last item"),
        (ordered("rest, out = dice[:], []", "while rest:",
                 "    out.append(rest.remove(min(rest)))  # <", "return out"), "changes `rest`"),
        (ordered("return tuple(sorted(dice))  # <"), "must be a list"),
        (ordered("return sorted(dice).copy  # <"), "gives the function itself"),
        (ordered("dice.sort()  # <", "return dice"), "belongs to the caller"),
        ("def worth(dice, face):  # <\n    return dice.count(1)\n", "never uses it"),
        ("seen = []  # <\n" + ordered("seen.extend(dice)", "return sorted(seen)"),
         "keeps what earlier calls left in it. Tried by itself, the call above is right."),
        ("def ordered(dice, out=[]):  # <\n    out += dice\n    out.sort()\n    return out\n",
         "A default value is made only once"),
    ],
}
# fmt: on


@pytest.mark.parametrize(
    ("kind", "text", "words"),
    [pytest.param(kind, *slip, id=slip[1]) for kind, slips in SLIPS.items() for slip in slips],
)
def test_the_first_clue_is_on_the_line_at_fault(failed, kind, text, words):
    stage = failed(text)
    clue = stage.clues[0]
    assert (clue.kind, clue.file) == (kind, "few.py")
    assert text.split("\n")[clue.line - 1].endswith("# <")
    assert words in clue.text
    is_repaired = any(each.edit and each.line == clue.line for each in stage.clues)
    opening = clue.fact if clue.fact and not is_repaired else "Look at"
    assert f"{opening} few.py, line {clue.line}:" in stage.message
    assert not stage.unwritten


@pytest.mark.slow
def test_an_endless_loop_is_named_with_what_never_changes_and_then_repaired(failed):
    lines = ["out, i = [], 0", "while i < len(dice):", "    out[i:] = [dice[i]]", "i += 1"]
    endless, repair = failed(ordered(*lines, "return sorted(out)")).clues
    assert (endless.kind, endless.line) == ("endless", 3)
    assert "`i` stays `0`" in endless.text
    assert (repair.line, repair.edit) == (5, "        i += 1")


@pytest.mark.slow
def test_a_step_that_hides_below_a_return_is_moved_out(failed):
    loop = ["i = 0", "while i < len(dice):", "    if dice[i] > 6:", "        return []"]
    stage = failed(ordered(*loop, "        i = i + 1", "return sorted(dice)"))
    assert [(c.line, c.edit) for c in stage.clues if c.edit] == [(6, "        i = i + 1")]


@pytest.mark.slow
def test_a_loop_that_catches_everything_is_still_traced(failed):
    lines = ["while True:", "    try:", "        return input()", "    except:", "        n = 1"]
    [clue] = failed(ordered(*lines)).clues[:1]
    assert (clue.kind, clue.line) == ("endless", 2)


@pytest.mark.parametrize(
    "innocent",
    [
        "print(total)",
        "total + 1",
        "unused = 0 if dice == [] or 5 else 1",
        "mask = total ^ 1",
        "same = dice is dice",
        "calls.append(dice)",
    ],
)
def test_odd_code_that_does_not_bear_on_the_failure_is_not_blamed(failed, innocent):
    text = singles("    return total", f"    {innocent}\n    return total + len(dice) // 3 * 7 + 0")
    assert {clue.line for clue in failed("calls = []\n" + text).clues} <= {8}


def test_a_stub_gets_no_clue_and_no_trace(failed):
    stage = failed("def singles(dice):\n    raise NotImplementedError\n")
    assert (stage.unwritten, stage.clues, stage.trace) == (True, (), ())


def test_random_answers_get_a_word_but_no_line(failed):
    stage = failed("import random\ndef singles(dice):\n    return random.random()\n")
    assert "random numbers" in stage.message
    assert not stage.clues


def test_constants_left_as_none_are_the_cause_beside_any_name(judge):
    text = RIGHT.replace('"yacht", "choice"', "None, None")
    stage = judge.mark_program(Program.of("yacht.py", text), (YACHT.stage("yacht"),)).first_unmet
    assert "line 2:" in stage.message
    assert "`YACHT` and `CHOICE` are both `None`" in stage.message
    assert "common slip" not in stage.message
