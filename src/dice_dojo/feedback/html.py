"""Messages as HTML, for every page that shows one."""

import re
from collections.abc import Iterable
from html import escape

from dice_dojo.feedback.blocks import Block
from dice_dojo.feedback.results import StageResult


def prose_html(text: str) -> str:
    """One line of our words, with its `code` set as code."""
    return re.sub(r"`([^`\n]+)`", r"<code>\1</code>", escape(text))


def blocks_html(blocks: Iterable[Block]) -> str:
    parts = []
    for block in blocks:
        role = f' class="{block.role}"' if block.role else ""
        if block.kind == "code":
            parts.append(f"<pre{role}>{escape(block.text)}</pre>")
        else:
            parts.append(f"<p{role}>{prose_html(block.text)}</p>")
    return "\n".join(parts)


def stage_html(stage: StageResult) -> str:
    """All that there is to say about a stage, without its title and score."""
    parts = [blocks_html(stage.blocks)]
    if stage.trace:
        parts += ['<details class="trace">', "<summary>Follow this call line by line</summary>"]
        parts += [blocks_html(stage.trace), "</details>"]
    return "\n".join(parts)
