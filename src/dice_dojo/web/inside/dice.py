"""Dice as HTML. page/dice.css draws the pips."""

import ast
from collections.abc import Iterable

FACES = frozenset("123456")
MOST_ROLLS = 4


def roll(faces: Iterable[int]) -> str:
    numbers = [str(face) for face in faces]
    dice = "".join(f'<span class="die" data-face="{number}"></span>' for number in numbers)
    return f'<span class="roll" role="img" aria-label="dice {", ".join(numbers)}">{dice}</span>'


def rolls_in(call: str) -> str:
    """Every list or tuple of faces in a call, drawn."""
    try:
        tree = ast.parse(call)
    except SyntaxError:  # A suite may describe a call in words.
        return ""
    sequences = [node for node in ast.walk(tree) if isinstance(node, ast.List | ast.Tuple)]
    written = [[ast.unparse(item) for item in node.elts] for node in sequences]
    rolls = [roll(map(int, items)) for items in written if items and FACES.issuperset(items)]
    if not rolls or len(rolls) > MOST_ROLLS:
        return ""
    return f'<div class="rolls">{"".join(rolls)}</div>'
