"""A kata's stages and hints as Markdown, for everything that a student receives."""

from collections.abc import Iterable

from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage


def heading(kata: Kata, stage: Stage) -> str:
    number = kata.stages.index(stage) + 1
    return f"Stage {number}: {stage.title}{' (extension)' if stage.extension else ''}"


def fenced(code: str) -> str:
    return f"```python\n{code.strip()}\n```"


def folded(title: str, markdown: str) -> str:
    return f"<details>\n<summary>{title}</summary>\n\n{markdown}\n\n</details>"


def new_stubs(kata: Kata, stage: Stage) -> str:
    """What a learner adds to their file for an extension. The core's stubs are there already."""
    names = kata.introduced_by(stage) if stage.extension else []
    own = f"from {kata.name} import "  # extensions.py needs this line; the learner's file does not.
    lines = "".join(kata.stub_sections[name].text for name in names).split("\n")
    return "\n".join(line for line in lines if not line.startswith(own)).strip()


def stage_text(kata: Kata, stage: Stage) -> str:
    parts = [f"### {heading(kata, stage)}", stage.task, fenced("\n".join(stage.examples))]
    if stubs := new_stubs(kata, stage):
        parts.append(folded(f"The stub to add to {kata.filename}", fenced(stubs)))
    return "\n\n".join(parts)


def readme(kata: Kata, how_to_run: str) -> str:
    parts = [kata.rules.strip(), "## Your task", how_to_run]
    parts += [stage_text(kata, stage) for stage in kata.core]
    if extensions := [stage_text(kata, stage) for stage in kata.stages if stage.extension]:
        parts += ["## Extensions", "Leave these until the stages above pass.", *extensions]
    return "\n\n".join(parts) + "\n"


def folded_hints(stage: Stage) -> Iterable[str]:
    for number, hint in enumerate(stage.hints, 1):
        yield folded(f"Hint {number}", hint)


def hints_page(kata: Kata) -> str:
    parts = [f"# {kata.manifest.title}: hints", "Read one at a time, and try again after each."]
    for stage in kata.stages:
        hints = list(folded_hints(stage)) or ["This stage has no hints."]
        parts += [f"## {heading(kata, stage)}", *hints]
    return "\n\n".join(parts) + "\n"
