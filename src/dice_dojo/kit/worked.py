"""Worked examples: the claims in a kata's prose that can be tried on its reference.

A check is a comment that students never see. It holds a whole example, or one that ends in `==`
and takes its value from the number that follows, so that the number stands only once:

    <!-- check: double(2) == 4 -->Two gives four.
    Two gives <!-- check: double(2) == -->4.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

CHECK = re.compile(r"<!--\s*check:(.*?)-->", re.DOTALL)
NUMBER = re.compile(r"-?\d+(?:,\d{3}(?!\d))*(?:\.\d+)?")
# Code between backticks, or a line of its own such as one in a fenced block.
CODE = re.compile(r"`([^`\n]+)`|^ *(\w+\(.+)$", re.MULTILINE)


@dataclass(frozen=True)
class Claim:
    line: int
    text: str
    is_check: bool  # Other code in prose may be no example at all, or a wrong one on purpose.


def without_checks(prose: str) -> str:
    return CHECK.sub("", prose)


def claims(prose: str) -> Iterator[Claim]:
    for check in CHECK.finditer(prose):
        text = check[1].strip()
        if text.endswith("==") and (number := NUMBER.match(prose, check.end())):
            text += " " + number[0].replace(",", "")
        yield Claim(line_at(prose, check.start()), text, is_check=True)
    for code in CODE.finditer(prose):
        yield Claim(line_at(prose, code.start()), code[1] or code[2], is_check=False)


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1
