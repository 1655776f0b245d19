import ast

import pytest

from dice_dojo.kit.kit import Kit
from dice_dojo.kit.sections import without_stages
from samples import write

SOURCE = """\
def size(n):
    # Only the largest.
    if n > 99:  # stage: large
        if n > 999:  # stage: huge
            return "huge"
        return "large"

    return "small"
"""
TOO_SOON = (ast.comprehension, ast.Lambda, ast.IfExp, ast.Match, ast.NamedExpr, ast.Dict, ast.Set)
FIRST_WEEK_CALLS = {"len", "range", "sum", "sorted", "count", "append", "Fraction"}
DICE_KATAS = [Kit().kata(name) for name in ("poker_dice", "yacht", "farkle")]


def test_a_marked_statement_goes_with_its_block_and_its_comment():
    assert without_stages(SOURCE, {"large"}) == 'def size(n):\n\n    return "small"\n'
    assert without_stages(SOURCE, {"huge"}) == (
        'def size(n):\n    # Only the largest.\n    if n > 99:\n        return "large"\n\n'
        '    return "small"\n'
    )


def test_a_stages_own_file_comes_first(sums):
    write(sums.solutions, {"first-week.py": sums.reference, "checkpoints/01_digit_sum.py": "x = 1"})
    assert [sums.checkpoint(stage) for stage in sums.stages] == ["x = 1", sums.reference]


@pytest.mark.parametrize("kata", DICE_KATAS, ids=lambda kata: kata.name)
def test_checkpoints_use_what_a_beginner_knows(kata):
    nodes = list(ast.walk(ast.parse(kata.checkpoint(kata.core[-1]))))
    assert not [node for node in nodes if isinstance(node, TOO_SOON)]
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    called = {ast.unparse(n.func).split(".")[-1] for n in nodes if isinstance(n, ast.Call)}
    assert called - own <= FIRST_WEEK_CALLS


@pytest.mark.parametrize("kata", DICE_KATAS, ids=lambda kata: kata.name)
def test_the_core_solution_holds_nothing_of_the_extensions(kata):
    assert kata.reference.partition("\n\n\n# Extensions")[0] + "\n" == kata.solution()
    assert kata.solution(extensions=True) == kata.reference
