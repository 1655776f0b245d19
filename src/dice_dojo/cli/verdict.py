"""A result as the learner reads it."""

from collections.abc import Collection
from pathlib import Path

from dice_dojo.cli.terminal import code, flow, glyph, joined, markdown, shown, style, wrapped
from dice_dojo.feedback.results import Result, points
from dice_dojo.intake.content import defines
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.text import decode, figure


def strip(
    kata: Kata, stages: tuple[Stage, ...], passed: Collection[str], score: bool = True
) -> str:
    """One line for the stages: those passed, the first that is not, and the rest."""
    current = next((stage for stage in stages if stage.id not in passed), None)
    words = [style(kata.name, bold=True)]
    for stage in stages:
        kind = "pass" if stage.id in passed else "fail" if stage == current else "open"
        colour = {"pass": "green", "fail": "red"}.get(kind)
        words.append(style(f"{glyph(kind)} {stage.title.lower()}", colour))
    won = points(tuple(stage for stage in stages if stage.id in passed))
    words += [style(f"{figure(won)} of {figure(points(stages))}", bold=True)] * score
    return flow(words, gap="  ", margin=" " * (len(kata.name) + 2))


def notes(result: Result) -> str:
    return "\n".join(wrapped(f"Note: {remark}") for remark in result.remarks)


def praise(result: Result) -> str:
    """What the stages that passed have to say."""
    return joined(*(wrapped(stage.message) for stage in result.stages if stage.passed))


def task(kata: Kata, stage: Stage, own: Path, examples: bool = True) -> str:
    """`own` is the learner's file, to see whether an extension's stub is still to be added."""
    number, last = kata.stages.index(stage) + 1, len(kata.stages if stage.extension else kata.core)
    heading = style(f"Stage {number} of {last}: {stage.title}", bold=True)
    parts = [f"{heading}\n{markdown(stage.task)}"]
    if examples:
        parts.append(code("\n".join(stage.examples)))
    if stage.extension and own.is_file():
        written = decode(own.read_bytes())
        if lacking := [n for n in kata.introduced_by(stage) if not defines(written, (n,))]:
            source = own.with_name("extensions.py")
            source = source if source.exists() else own.with_name("README.md")
            how = f"Copy the stub for {' and '.join(lacking)} from {shown(source)}"
            parts.append(wrapped(f"{how} to the end of {own.name}."))
    return joined(*parts)


def hints(given: tuple[str, ...], stage: Stage) -> str:
    total = len(stage.hints)
    return joined(*(markdown(f"**Hint {n} of {total}.** {h}") for n, h in enumerate(given, 1)))


def stage_list(kata: Kata, passed: Collection[str]) -> str:
    lines = []
    for number, stage in enumerate(kata.stages, 1):
        mark = style(glyph("pass"), "green") if stage.id in passed else glyph("open")
        kind = "  extension" * stage.extension
        lines.append(f"{mark} {number:>2}  {stage.title:<20} {stage.id:<20}{kind}".rstrip())
    return "\n".join(lines)


def what_next(kata: Kata, stages: tuple[Stage, ...], extensions: str) -> str:
    """`extensions` says how to go on to them."""
    lines = [
        "    dojo hunt       see how many known mistakes your own tests catch",
        "    dojo solution   compare your code with the reference",
        *["    dojo play       play the game on your code"] * (kata.folder / "play.py").exists(),
        "    dojo list       pick another kata",
    ]
    more = f"There are extension stages too: {extensions}" * (stages != kata.stages)
    return joined(style("Every stage passes. Well done.", "green", True), "\n".join(lines), more)
