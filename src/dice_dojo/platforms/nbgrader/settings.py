"""The nbgrader_config.py of a course that we export."""

import re
from pathlib import Path

from jinja2 import Environment

CONFIG = "nbgrader_config.py"


def config_text(course: Path) -> str:
    course_id = re.sub(r"[^A-Za-z0-9_-]+", "_", course.resolve().name).strip("_") or "dojo"
    template = Path(__file__).with_name(f"{CONFIG}.jinja").read_text(encoding="utf-8")
    return Environment(keep_trailing_newline=True).from_string(template).render(course=course_id)
