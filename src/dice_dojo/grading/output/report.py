"""The pages: one for the class, and one for each student, which also comes as plain text."""

import re
from collections import Counter
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined, Template, select_autoescape
from markupsafe import Markup

from dice_dojo.feedback.html import prose_html, stage_html
from dice_dojo.feedback.results import StageResult
from dice_dojo.grading.judging.journal import digest
from dice_dojo.grading.mark import Mark
from dice_dojo.grading.marks.final import Scheme
from dice_dojo.grading.output.summary import Summary
from dice_dojo.grading.task import Task
from dice_dojo.text import figure, printable

if TYPE_CHECKING:
    from dice_dojo.grading.similar.search import LookAlike

RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


@cache
def environment() -> Environment:
    made = Environment(
        loader=PackageLoader("dice_dojo.grading"),
        autoescape=select_autoescape(),
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters |= {"figure": figure, "printable": printable, "prose": prose, "verdict": verdict}
    made.filters["message"] = lambda stage: Markup(stage_html(stage))
    return made


def template(name: str) -> Template:
    return environment().get_template(name)


def prose(text: str) -> Markup:
    """Text as HTML, with what stands between backticks set as code."""
    return Markup(prose_html(printable(text)))


def verdict(stage: StageResult) -> str:
    return "not written" if stage.unwritten else stage.outcome


def feedback_page(mark: Mark, task: Task) -> str:
    return template("feedback.html").render(mark=mark, task=task)


def feedback_text(mark: Mark, task: Task, *, personal: bool) -> str:
    """Unless it is `personal`, it has only the judge's verdict on the work."""
    return printable(template("feedback.txt").render(mark=mark, task=task, personal=personal))


def class_page(
    marks: list[Mark], scheme: Scheme, pages: dict[str, str], look_alikes: list["LookAlike"]
) -> str:
    return template("report.html").render(
        marks=marks,
        scheme=scheme,
        look_alikes=look_alikes,
        task=scheme.task,
        summary=Summary(marks, scheme),
        labels={mark.sender.id: mark.sender.label for mark in marks},
        links={who: f"feedback/{quote(page)}" for who, page in pages.items()},
    )


def page_names(students: list[str]) -> dict[str, str]:
    """A file name for each student that is legal, and distinct, on every system."""
    safe = {who: re.sub(r"[^\w .,@'()+=-]|^[. ]", "_", who)[:60] for who in students}
    taken = Counter(name.casefold() for name in safe.values())
    for who, name in safe.items():
        if name != who or taken[name.casefold()] > 1 or RESERVED_ON_WINDOWS.fullmatch(name):
            safe[who] = f"{name.replace('.', '_')}-{digest([who])[:8]}"
    return {who: f"{name}.html" for who, name in safe.items()}
