"""The HTML pages: one for the class, and one for each student."""

from functools import cache
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from dice_dojo.grading.batch import Mark
from dice_dojo.grading.pool import Task
from dice_dojo.grading.summary import Summary
from dice_dojo.text import figure, printable


@cache
def template(name: str) -> Template:
    environment = Environment(
        loader=PackageLoader("dice_dojo.grading"),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"figure": figure, "printable": printable}
    return environment.get_template(name)


def feedback_page(mark: Mark, task: Task) -> str:
    titles = {stage.id: stage.title for stage in task.stages}
    return template("feedback.html").render(mark=mark, kata=task.kata.manifest, titles=titles)


def class_page(marks: list[Mark], task: Task, pages: dict[str, str]) -> str:
    return template("report.html").render(
        marks=marks,
        task=task,
        kata=task.kata.manifest,
        summary=Summary(marks, task),
        links={who: f"feedback/{quote(page)}" for who, page in pages.items()},
    )
