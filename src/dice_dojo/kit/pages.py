"""A kata's stages and hints as Markdown, for everything that a student receives."""

from collections.abc import Iterable

from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage


def heading(kata: Kata, stage: Stage) -> str:
    number = kata.stages.index(stage) + 1
    return f"Stage {number}: {stage.title}{' (extension)' if stage.extension else ''}"


def fenced(code: str) -> str:
    return f"```python\n{code.strip()}\n```"


def new_stubs(kata: Kata, stage: Stage) -> str:
    """What a learner adds to their file for an extension. The core's stubs are there already."""
    names = kata.introduced_by(stage) if stage.extension else []
    own = f"from {kata.name} import "  # extensions.py needs this line; the learner's file does not.
    lines = "".join(kata.stub_sections[name].text for name in names).split("\n")
    return "\n".join(line for line in lines if not line.startswith(own)).strip()


def stage_text(kata: Kata, stage: Stage) -> str:
    parts = [f"### {heading(kata, stage)}", stage.task, fenced("\n".join(stage.examples))]
    if stubs := new_stubs(kata, stage):
        parts += [f"Add this to `{kata.filename}`:", fenced(stubs)]
    return "\n\n".join(parts)


def readme(kata: Kata, how_to_run: str) -> str:
    stages = [stage_text(kata, stage) for stage in kata.stages]
    return "\n\n".join([kata.rules.strip(), "## Your task", how_to_run, *stages]) + "\n"


def folded_hints(stage: Stage) -> Iterable[str]:
    for number, hint in enumerate(stage.hints, 1):
        yield f"<details>\n<summary>Hint {number}</summary>\n\n{hint}\n\n</details>"


def hints_page(kata: Kata) -> str:
    parts = [f"# {kata.manifest.title}: hints", "Read one at a time, and try again after each."]
    for stage in kata.stages:
        parts += [f"## {heading(kata, stage)}", *folded_hints(stage)]
    return "\n\n".join(parts) + "\n"
