"""The commands of a kata's author."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from dice_dojo.cli import options
from dice_dojo.cli.options import PATH, chosen_kit
from dice_dojo.cli.terminal import glyph, say, shown, style, typed, wrapped
from dice_dojo.errors import DojoError
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import PACKAGE, Kit

if TYPE_CHECKING:
    from dice_dojo.authoring.checks import Report


@click.command()
@click.argument("name")
@click.option("--from", "source", metavar="KATA", help="Copy this kata.")
@click.option("--solution", type=PATH, metavar="FILE", help="Build it around your solution.")
@click.option("--inputs", type=PATH, metavar="FILE", help="With --solution: the cases to try.")
def new(name: str, source: str | None, solution: Path | None, inputs: Path | None) -> None:
    """Add a working kata to a kit, for you to change."""
    from dice_dojo.authoring.scaffold import new_kata, new_kata_from_solution

    kit = chosen_kit() or Kit()
    if kit.root.is_relative_to(PACKAGE):
        raise DojoError(f"Say which kit the kata is for: dojo --kit my-kit new {name}")
    if solution and inputs and not source:
        kata = new_kata_from_solution(kit, name, solution, inputs)
    elif solution or inputs:
        raise DojoError("Give --solution and --inputs together, and without --from.")
    else:
        kata = new_kata(kit, name, source)
    say(
        f"Made the kata {name}:",
        f"    {shown(kata.folder)}: the rules, the stub and kata.toml\n"
        f"    {shown(kata.solutions)}: the reference\n"
        f"    {shown(kata.inputs_path)}: the cases. Edit them there"
        if inputs
        else f"    {shown(kata.suites)}: a hidden suite for each stage",
        f"Now, and after each change: dojo --kit {typed(kit.root)} verify {name} --refresh",
    )


@click.command()
@options.kata
@click.option("--refresh", is_flag=True, help="First rewrite the generated files.")
def verify(name: str | None, refresh: bool) -> None:
    """Check a kata's files for errors. Exits 1 if there are any."""
    from dice_dojo.authoring import consistency, from_solution, generated, rule_changes
    from dice_dojo.authoring.verify import verify as reports

    kit, all_passed = chosen_kit() or Kit(), True
    for kata in [kit.kata(name)] if name else kit.katas():
        say(style(kata.name, bold=True))
        if refresh and kata.inputs_path.is_file():
            from_solution.take_up_changes(kata)
            kata = Kata(kata.root, kata.name)
        if refresh and not any(consistency.disagreements(kata)):
            generated.refresh(kata)
        passed = True
        for report in reports(kata):
            show(report)
            passed = passed and not report.problems
        if passed and refresh:
            rule_changes.remember(kata)
        all_passed = all_passed and passed
    sys.exit(0 if all_passed else 1)


def show(report: "Report") -> None:
    mark = style(glyph("pass"), "green")
    if report.problems:
        mark = style(glyph("fail"), "red")
    elif report.advice:
        mark = style("?", "yellow")
    say(f"  {mark} {report.claim}")
    for text in [*report.problems, *(f"Advice: {each}" for each in report.advice)]:
        say("\n" + wrapped(text.replace(f"{Path.cwd()}{os.sep}", "")))  # Relative paths.
    if report.problems or report.advice:
        say("")
