"""Syntax errors whose cause is not where, or not what, Python says."""

import sys

import pytest

from dice_dojo.core.reading import read_program
from dice_dojo.core.syntax import without_marked_line
from dice_dojo.errors import UnreadableError
from dice_dojo.feedback.blocks import blocks_in, code
from dice_dojo.kit.kit import Kit


def problem_in(source):
    with pytest.raises(UnreadableError) as refusal:
        read_program("a.py", source, ())
    return str(refusal.value)


@pytest.mark.parametrize(
    ("source", "shown", "mark"),
    [
        ("def x(:", "def x(:", "      ^"),
        ("if x = 10: pass", "if x = 10: pass", "   ^^^^^^"),
        ("if 1:\n\tx = 1 +* 2", "x = 1 +* 2", "       ^"),
        ("x = '骰é' +* 2", "x = '骰é' +* 2", "           ^"),
        ("x = " + "1 + " * 40 + "* 2", "..." + "1 + " * 9 + "* 2", " " * 39 + "^"),
    ],
)
def test_the_line_stands_on_its_own_with_a_mark_under_the_place(source, shown, mark):
    problem = problem_in(source)
    assert problem.endswith(f".\n\n    {shown}\n    {mark}")
    assert blocks_in(problem)[1:] == [code(shown, mark)]
    assert "\n" not in without_marked_line(problem)


def test_a_pasted_hint_is_blamed_from_the_first_line_that_left_the_function():
    kata = Kit().kata("poker_dice")
    hint = kata.stages[0].hints[2].partition("```python\n")[2].removesuffix("\n```")
    lines = kata.stub.replace("raise NotImplementedError", hint, 1).split("\n")
    first, last = lines.index("for face in range(1, 7):") + 1, lines.index("return ...") + 1
    said = problem_in("\n".join(lines))
    assert said.startswith(f"a.py, line {first}: this line is not indented, so the function `rank`")
    assert f"Indent lines {first} to {last} by four more spaces" in said
    lines[first - 1 : last] = [f"    {line}" for line in lines[first - 1 : last]]
    assert read_program("a.py", "\n".join(lines), ()).remarks == ()


@pytest.mark.parametrize("source", ["x = 1\nreturn x", "def f(): pass\nclass A:\n    return 1"])
def test_a_return_with_no_function_just_above_it_is_blamed_itself(source):
    assert "'return' outside function" in problem_in(source)


@pytest.mark.parametrize(
    ("line", "minor"),
    [
        ("type Dice = list[int]", 12),
        ("def first[T](items): pass", 12),
        ('print(f"{d["k"]}")', 12),
        ("x = f'got {', '.join(names)}!'", 12),
        ("x = f\"{'\\n'.join(names)}\"", 12),
        ('x = t"{name}"', 14),
    ],
)
def test_a_line_for_a_newer_python_names_that_python(line, minor):
    if sys.version_info.minor < minor:
        assert f"needs Python 3.{minor} or newer" in problem_in(line)
    else:
        assert read_program("a.py", line, ()).pieces


@pytest.mark.parametrize(
    "line", ['print(f"{x")', 'print(f"{x", f"{y}")', 'print(f"{x}", "a" "b}"', "type(x) = 1"]
)
def test_an_ordinary_slip_is_not_blamed_on_the_version(line):
    assert "needs Python" not in problem_in(line)
