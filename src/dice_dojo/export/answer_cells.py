"""The code of a notebook's cells, cut from a kata's stub and reference."""

import ast
import re

from dice_dojo.kit.kata import Kata
from dice_dojo.kit.sections import first_line, sections

PLACEHOLDER = "raise NotImplementedError"


def given_source(kata: Kata) -> str:
    """What leads up to the stub's first function, without the file's docstring."""
    return re.sub(r'(?s)\A""".*?"""', "", kata.stub_sections[kata.functions[0]].lead).strip()


def answer_source(kata: Kata, name: str) -> str:
    """The stub's definition. Its last placeholder is the region that nbgrader clears, and there
    the reference defines it again."""
    stub = kata.stub_sections[name].definition.rstrip()
    before, placeholder, after = stub.rpartition(PLACEHOLDER)
    if not placeholder or "\n" in after:
        before = f"{stub}\n    "
    margin = before.rpartition("\n")[2]
    region = f"### BEGIN SOLUTION\n{margin}{PLACEHOLDER}\n\n\n{solution(kata, name)}\n"
    return f"{lead_up_to(kata, name)}{before}{region}{margin}### END SOLUTION"


def lead_up_to(kata: Kata, name: str) -> str:
    if name == kata.functions[0]:  # That has a cell of its own.
        return ""
    lead = re.sub(f"(?m)^from {kata.name} import .*\n", "", kata.stub_sections[name].lead)
    return without_gaps(lead)


def solution(kata: Kata, name: str) -> str:
    """The reference's section, without what the stub gives already."""
    text = sections(kata.reference, kata.functions)[name].text
    given = {ast.dump(node) for node in ast.parse(kata.stub).body}
    lines = text.split("\n")
    for node in reversed(ast.parse(text).body):
        if ast.dump(node) in given or isinstance(node, ast.Expr):
            del lines[first_line(node) - 1 : node.end_lineno]
    return without_gaps("\n".join(lines)).strip()


def without_gaps(source: str) -> str:
    return re.sub(r"\n{4,}", "\n\n\n", source)
