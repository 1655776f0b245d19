"""Fill in the files of templates/. They are code and Markdown, so nothing is escaped."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

TEMPLATES = Environment(
    loader=PackageLoader("dice_dojo.export"),
    undefined=StrictUndefined,
    keep_trailing_newline=True,
    trim_blocks=True,
)
TEMPLATES.filters["repr"] = repr


def render(filename: str, **values: Any) -> str:
    return TEMPLATES.get_template(f"{filename}.jinja").render(values)
