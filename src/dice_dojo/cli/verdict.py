"""Format a result, a task or a hint for the learner's terminal."""

from collections.abc import Collection, Iterable
from pathlib import Path

from dice_dojo.cli.terminal import code, flow, glyph, joined, markdown, prose, shown, style, wrapped
from dice_dojo.feedback import wording
from dice_dojo.feedback.blocks import Block, as_text
from dice_dojo.feedback.results import Result, StageResult, points
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.kit.pages import rules_of
from dice_dojo.practice.own_tests import Problem
from dice_dojo.practice.stubs import answer_elsewhere, stubs_to_copy
from dice_dojo.practice.workspace import Hints
from dice_dojo.text import figure, printable, shorten

NO_HINT_NEEDED = "Every stage passes, so there is no hint to give."


def progress_line(
    kata: Kata, stages: tuple[Stage, ...], passed: Collection[str], score: bool = True
) -> str:
    """One line for the stages: those passed, the first that is not, and the rest."""
    current = next((stage for stage in stages if stage.id not in passed), None)
    items = [style(kata.name, bold=True)]
    for stage in stages:
        if stage.id in passed:
            items.append(style(f"{glyph('pass')} {stage.title.lower()}", "green"))
        elif stage == current:
            items.append(style(f"{glyph('fail')} {stage.title.lower()}", "red"))
        else:
            items.append(f"{glyph('open')} {stage.title.lower()}")
    if score:
        won = points(tuple(stage for stage in stages if stage.id in passed))
        items.append(style(f"{figure(won)} of {figure(points(stages))}", bold=True))
    return flow(items, gap="  ", margin=" " * (len(kata.name) + 2))


def message(blocks: Iterable[Block]) -> str:
    """Feedback, with the learner's own line of code in colour."""
    parts = []
    for block in blocks:
        if block.role == "source":
            parts.append(code(block.text))
        elif block.kind == "code":
            parts.append(as_text([block]))
        else:
            parts.append(prose(block.text))
    return joined(*parts)


def trace(stage: StageResult | None) -> str:
    if stage and stage.trace:
        return message(stage.trace)
    return "There is no failing call to follow line by line."


def printed(result: Result) -> str:
    if not result.printed.strip():
        return ""
    lines = [f"    {shorten(line)}" for line in result.printed.rstrip().split("\n")]
    return printable("\n".join([wording.FILE_PRINTED, *lines]))


def notes(result: Result) -> str:
    return "\n".join(prose(f"Note: {remark}") for remark in result.remarks)


def praise(result: Result) -> str:
    """The messages of the stages that passed."""
    return joined(*(message(stage.blocks) for stage in result.stages if stage.passed))


def problem(found: Problem) -> str:
    """Something wrong with a test of the learner's own."""
    if found.kind == "weak":
        return f"{printable(found.place)}:\n" + prose(f"`{found.test}` {found.said}")
    lines = [f"    {line}" for line in (found.source, found.said) if line]
    return printable(f"{found.place}:\n\n" + "\n".join(lines))


def task(kata: Kata, stage: Stage, own: Path, examples: bool = True) -> str:
    """`own` is the learner's file, to see whether an extension's stub is still to be added."""
    number, last = kata.stages.index(stage) + 1, len(kata.select(stage.extension))
    heading = style(f"Stage {number} of {last}: {stage.title}", bold=True)
    parts = [f"{heading}\n{markdown(stage.task)}", *map(markdown, rules_of(stage))]
    if examples:
        parts.append(code(stage.examples_text))
    if lacking := stubs_to_copy(kata, stage, own):
        source = own.with_name("extensions.py")
        source = source if source.exists() else own.with_name("README.md")
        how = f"Copy the stub for {' and '.join(lacking)} from {shown(source)}"
        parts.append(wrapped(f"{how} to the end of {own.name}."))
    if elsewhere := answer_elsewhere(stage, own):
        parts.append(prose(elsewhere))
    return joined(*parts)


def hints(given: Hints) -> list[str]:
    texts = [
        markdown(f"**Hint {number} of {given.total}.** {text}")
        for number, text in enumerate(given.texts, 1)
    ]
    for number, blocks in enumerate(given.own, len(texts) + 1):
        label = style(f"Hint {number} of {given.total}.", bold=True)
        texts.append(f"{label}\n{message(blocks)}")
    return texts or ["This stage has no hints. Work out one of its examples by hand."]


def stage_list(kata: Kata, passed: Collection[str]) -> str:
    lines = []
    for number, stage in enumerate(kata.stages, 1):
        mark = style(glyph("pass"), "green") if stage.id in passed else glyph("open")
        kind = "extension" if stage.extension else ""
        lines.append(f"{mark} {number:>2}  {stage.title:<20} {stage.id:<20}  {kind}".rstrip())
    return "\n".join(lines)


def well_done(polish: list[Block]) -> str:
    heading = style(wording.WELL_DONE, "green", True)
    if not polish:
        return heading
    remarks = "\n".join(prose(remark.text) for remark in polish)
    return f"{heading} {wording.TIDY_UP}\n\n{remarks}"


def what_next(kata: Kata, stages: tuple[Stage, ...], extensions: str) -> str:
    """`extensions` says how to go on to them."""
    lines = []
    if kata.mistakes:
        lines.append("    dojo hunt       see how many known mistakes your own tests catch")
    lines.append("    dojo solution   compare your code with the reference")
    if (kata.folder / "play.py").exists():
        lines.append("    dojo play       play the game on your code")
    lines.append("    dojo list       pick another kata")
    more = f"There are extension stages too: {extensions}" if stages != kata.stages else ""
    return joined("\n".join(lines), more)
