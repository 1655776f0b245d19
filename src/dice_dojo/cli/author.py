"""The commands of a kata's author."""

import sys

import click

from dice_dojo.cli import options
from dice_dojo.cli.options import chosen_kit
from dice_dojo.cli.terminal import glyph, say, shown, style, typed, wrapped
from dice_dojo.errors import DojoError
from dice_dojo.kit.kit import PACKAGE, Kit


@click.command()
@click.argument("name")
@click.option("--from", "source", metavar="KATA", help="Copy this kata.")
def new(name: str, source: str | None) -> None:
    """Add a working kata to a kit, for you to change."""
    from dice_dojo.authoring.scaffold import new_kata

    kit = chosen_kit() or Kit()
    if kit.root.is_relative_to(PACKAGE):
        raise DojoError(f"Say which kit the kata is for: dojo --kit my-kit new {name}")
    kata = new_kata(kit, name, source)
    say(
        f"Made the kata {name}:",
        f"    {shown(kata.folder)}: the rules, the stub and kata.toml\n"
        f"    {shown(kata.solutions)}: the reference and known mistakes\n"
        f"    {shown(kata.suites)}: a hidden suite for each stage",
        f"After each change: dojo --kit {typed(kit.root)} verify {name} --refresh",
    )


@click.command()
@options.kata
@click.option("--refresh", is_flag=True, help="First rewrite the generated files.")
def verify(name: str | None, refresh: bool) -> None:
    """Prove that a kata is sound. Exits 1 if it is not."""
    from dice_dojo.authoring import agreement, generated
    from dice_dojo.authoring.verify import verify as checks

    kit, sound = chosen_kit() or Kit(), True
    for kata in [kit.kata(name)] if name else kit.katas():
        say(style(kata.name, bold=True))
        if refresh and not any(agreement.disagreements(kata)):
            generated.refresh(kata)
        for claim, problems in checks(kata):
            mark = style(glyph("fail"), "red") if problems else style(glyph("pass"), "green")
            say(f"  {mark} {claim}", *(wrapped(problem) + "\n" for problem in problems))
            sound &= not problems
    sys.exit(0 if sound else 1)
