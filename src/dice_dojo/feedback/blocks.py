"""A message as paragraphs and code, which each entry point lays out in its own way."""

from collections.abc import Iterable
from dataclasses import dataclass
from textwrap import dedent, indent
from typing import Literal

from ..text import printable

# What a block is about, for a page that styles it.
Role = Literal["", "headline", "call", "printed", "clue", "source"]


@dataclass(frozen=True)
class Block:
    """In prose, `backticks` mark code."""

    kind: Literal["prose", "code"]
    text: str
    role: Role = ""


def prose(text: str, role: Role = "") -> Block:
    return Block("prose", printable(text), role)


def code(*lines: str, role: Role = "") -> Block:
    return Block("code", printable("\n".join(line for line in lines if line)), role)


def blocks_in(text: str) -> list[Block]:
    """The reverse of `as_text`, for a remark: a paragraph that is indented is code."""
    parts = text.split("\n\n")
    return [code(dedent(part)) if part.startswith("    ") else prose(part) for part in parts]


def as_text(blocks: Iterable[Block]) -> str:
    """For a terminal and for the result record. Code is indented."""
    parts = [indent(each.text, "    ") if each.kind == "code" else each.text for each in blocks]
    return "\n\n".join(part for part in parts if part)
