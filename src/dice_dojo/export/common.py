"""What a hand-out and a notebook are both made of: templates, stages and the checker."""

import io
import zipfile
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from dice_dojo.core.given import SELF_CHECK_SUFFIX
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import PACKAGE
from dice_dojo.kit.manifest import Stage
from dice_dojo.selfcheck.stages import PublicStage

# The checker's name on a student's machine, where Dice Dojo itself may be installed too.
CHECKER_PACKAGE = "dojo_check"
CHECKER_FILES = (
    "__init__.py errors.py text.py core/*.py selfcheck/*.py feedback/__init__.py "
    "feedback/blocks.py feedback/remarks.py feedback/wording.py"
)
# The templates are code and Markdown, so nothing is escaped.
TEMPLATES = Environment(
    loader=PackageLoader("dice_dojo.export"),
    undefined=StrictUndefined,
    keep_trailing_newline=True,
    trim_blocks=True,
)
TEMPLATES.filters["repr"] = repr


def render(filename: str, **values: Any) -> str:
    return TEMPLATES.get_template(f"{filename}.jinja").render(values)


def public_stage(stage: Stage) -> PublicStage:
    examples = [(each.call, each.relation, each.expected) for each in stage.public_examples]
    functions = list(stage.functions)
    return PublicStage(
        stage.id,
        stage.title,
        functions,
        examples,
        stage.example_seconds,
        stage.forbid,
        stage.require,
        stage.compare,
    )


def table_name(kata: Kata) -> str:
    return kata.name + SELF_CHECK_SUFFIX


def checker_sources() -> dict[str, str]:
    paths = sorted(path for pattern in CHECKER_FILES.split() for path in PACKAGE.glob(pattern))
    names = (f"{CHECKER_PACKAGE}/{path.relative_to(PACKAGE).as_posix()}" for path in paths)
    return {name: path.read_text("utf-8") for name, path in zip(names, paths, strict=True)}


@cache
def checker_archive() -> bytes:
    """A zip that Python can import from. Its files have a fixed date, so it is always the same."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, source in checker_sources().items():
            archive.writestr(zipfile.ZipInfo(name), source, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
