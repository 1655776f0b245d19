"""Known mistakes: small wrong variations on a reference, read here without being run."""

import ast
from dataclasses import dataclass
from pathlib import Path

from dice_dojo.errors import KitError

MATCHES = ("exact", "part", "inputs", "amount")  # See feedback/known_mistakes.py.


@dataclass(frozen=True)
class Mistake:
    id: str
    explanation: str
    summary: str
    stages: tuple[str, ...]
    match: str
    source: str
    path: Path


def read_mistake(path: Path, source: str, tree: ast.Module) -> Mistake:
    constants = {
        ast.unparse(node.targets[0]): node.value
        for node in tree.body
        if isinstance(node, ast.Assign)
    }
    try:
        stages, summary = (ast.literal_eval(constants[key]) for key in ("STAGES", "SUMMARY"))
    except (KeyError, ValueError):
        stages = summary = None
    explanation = ast.get_docstring(tree)
    if not (explanation and isinstance(summary, str) and isinstance(stages, list) and stages):
        raise KitError(
            f"{path} is not a complete mistake. It needs a docstring that explains the slip, "
            'STAGES = ["a_stage_id"] and SUMMARY = "forget the last word".'
        )
    match = getattr(constants.get("MATCH", ast.Constant("exact")), "value", None)
    if match not in MATCHES:
        raise KitError(f"{path}: MATCH must be one of {MATCHES}. Correct it, or leave it out.")
    explanation = " ".join(explanation.split())
    return Mistake(path.stem, explanation, summary, tuple(stages), match, source, path)
