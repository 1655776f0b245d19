"""What the page shows of a kata before Python has started. page/content.js has its types."""

import re
from typing import Any

from markdown_it import MarkdownIt
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from dice_dojo.kit import pages
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import EXAMPLE_SECONDS, Stage
from dice_dojo.practice.stubs import extension_stubs, starter_tests
from dice_dojo.web.inside.dice import roll

FACES = "⚀⚁⚂⚃⚄⚅"
ROLL = re.compile(f"[{FACES}]( ?[{FACES}])*")


def coloured(code: str, language: str, _attributes: str) -> str:
    """Nothing, for another language, has markdown-it show the code plain."""
    if language != "python":
        return ""
    return highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))


MARKDOWN = MarkdownIt("commonmark", {"html": False, "highlight": coloured})
MARKDOWN.enable("table").disable("image")  # The page may load nothing.


def html(markdown: str) -> str:
    """The characters for dice are drawn, as fonts make them too small to read."""
    return ROLL.sub(draw_dice, MARKDOWN.render(markdown))


def draw_dice(found: re.Match[str]) -> str:
    return roll(FACES.index(face) + 1 for face in found[0].replace(" ", ""))


def without_title(markdown: str) -> str:
    return re.sub(r"\A\s*# .*", "", markdown)


def solution(kata: Kata, extensions: bool) -> str:
    return html(pages.fenced(kata.solution(extensions))) + html(kata.approaches)


def stage_content(kata: Kata, stage: Stage) -> dict[str, Any]:
    return {
        "id": stage.id,
        "title": stage.title,
        "extension": stage.extension,
        "heavy": stage.example_seconds > EXAMPLE_SECONDS,
        "task": html("\n\n".join([stage.task, *pages.rules_of(stage)])),
        "examples": html(pages.examples_of(stage)),
        "hints": [html(hint) for hint in stage.hints],
        "call": stage.public_examples[0].call if stage.public_examples[0].is_comparison else "",
        "stubs": [{"names": names, "text": text} for names, text in extension_stubs(kata, stage)],
        "functions": stage.functions,
        "introduces": kata.introduced_by(stage),
        "checkpoint": kata.checkpoint(stage),
    }


def kata_content(kata: Kata) -> dict[str, Any]:
    return {
        "name": kata.name,
        "title": kata.manifest.title,
        "summary": kata.manifest.summary,
        "rules": html(without_title(kata.rules)),
        "stub": kata.stub,
        "starterTests": starter_tests(kata),
        "canHunt": bool(kata.mistakes),
        "reflection": html(kata.manifest.reflection),
        "solution": solution(kata, extensions=False),
        "wholeSolution": solution(kata, extensions=True),
        "stages": [stage_content(kata, stage) for stage in kata.stages],
    }
