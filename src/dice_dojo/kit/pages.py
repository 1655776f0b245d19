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


def examples_of(stage: Stage) -> str:
    return fenced(stage.examples_text)


def rules_of(stage: Stage) -> list[str]:
    """What a student must know of how the stage is marked."""
    said = []
    for words, rules in [("may not use", stage.forbid), ("must use", stage.require)]:
        if rules:
            said.append(f"Your code {words}: {', '.join(f'`{rule}`' for rule in rules)}.")
    if any(example.relation == "run" for example in stage.public_examples):
        said.append(
            "In a `run:`, your file is run as a script, and `typed` has the answers to `input()`. "
            "Below it is what the script must print. The prompts of `input()` do not count."
        )
    if stage.compare != "text":
        said.append(f"Only the {stage.compare} that your code prints are compared.")
    return [" ".join(said)] if said else []


def stage_text(kata: Kata, stage: Stage) -> str:
    parts = [f"### {heading(kata, stage)}", stage.task, *rules_of(stage), examples_of(stage)]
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
