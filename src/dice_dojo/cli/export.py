"""`dojo export`: what an instructor gives to students or to a platform."""

from collections.abc import Callable
from pathlib import Path

import click

from dice_dojo.cli import options
from dice_dojo.cli.options import PATH, is_private_kit, need_notebooks
from dice_dojo.cli.terminal import backups, say, shown, typed, wrapped
from dice_dojo.cli.web import export_web
from dice_dojo.files import Written, write_bundle
from dice_dojo.kit.kata import Kata

HOLDS_ANSWERS = (
    "The self-check holds every hidden answer. Where marks count, give --self-check examples."
)
HOLDS_INPUTS = "The self-check holds every hidden input, and students can read them."
ONLY_EXAMPLES = (
    "Students can check only the public examples. With --self-check verdict they can check every "
    "input, but can also read the inputs."
)


def self_check(for_built_in: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """The option --self-check. By default, a private kit's hidden inputs stay hidden."""
    return click.option(
        "--self-check",
        "level",
        type=click.Choice(["examples", "verdict", "full"]),
        default=lambda: "examples" if is_private_kit() else for_built_in,
        help=(
            "Check only the examples; say right or not yet; or also show a failing input. "
            f"The default is examples for your own kit, and otherwise {for_built_in}."
        ),
    )


def write_self_checks(katas: list[Kata], level: str, folder: Path) -> str:
    """One goes into each kata's own folder. Returns what the instructor must know of them."""
    from dice_dojo.export.common import table_name
    from dice_dojo.export.self_check import write_self_check

    left_out = []
    for kata in katas:
        left_out += write_self_check(kata, level, folder / kata.name / table_name(kata))
    lines = []
    if level == "full":
        lines.append(HOLDS_ANSWERS)
    elif is_private_kit():
        lines.append(HOLDS_INPUTS if level == "verdict" else ONLY_EXAMPLES)
    if left_out:
        lines += ["The self-check tells students that it leaves out:", *left_out]
    return "\n".join(map(wrapped, lines))


def kept_files(written: Written) -> str:
    kept = [f"Kept your own {name}." for name in written.kept]
    return "\n".join(filter(None, [*kept, backups(written.backups)]))


@click.group()
def export() -> None:
    """Write a hand-out, a course, an autograder or a web page."""


export.add_command(export_web)


@export.command("handout")
@click.argument("folder", metavar="DIR", type=PATH)
@options.kata_names
@self_check("full")
@click.option("--notebook", is_flag=True, help="Add a notebook, for students who use Jupyter.")
def export_handout(folder: Path, names: tuple[str, ...], level: str, notebook: bool) -> None:
    """Rules, stubs, hints and a self-check for a room. They need only pytest."""
    from dice_dojo.export import handout

    katas = options.chosen_katas(names)
    written = handout.export_handout(katas, folder, level, notebook)
    self_checks = write_self_checks(katas, level, folder)
    done = (
        f"Wrote the hand-out to {shown(folder)}, with {', '.join(kata.name for kata in katas)}. "
        "Its README.md tells students how to begin."
    )
    say(wrapped(done), kept_files(written), self_checks)


@export.command("nbgrader")
@click.argument("folder", metavar="DIR", type=PATH)
@options.kata_names
@click.option("--extensions", is_flag=True, help="Give the extension stages points.")
@self_check("verdict")
def export_nbgrader(folder: Path, names: tuple[str, ...], extensions: bool, level: str) -> None:
    """An nbgrader course, with a notebook for each kata."""
    from dice_dojo.export.nbgrader_course import CONFIG, export_course

    need_notebooks("An nbgrader course")
    katas = options.chosen_katas(names)
    written = export_course(katas, folder, extensions, level)
    self_checks = write_self_checks(katas, level, folder / "source")
    name = katas[0].name
    steps = [
        f"cd {typed(folder)}",
        f"nbgrader generate_assignment {name}",
        f"nbgrader release_assignment {name}",
    ]
    later = [
        f"nbgrader collect {name} --update",
        f"nbgrader autograde {name}",
        f"nbgrader generate_feedback {name} --force",
    ]
    warning = (
        "Our settings prevent wrong marks. Export to an empty folder, and copy them from there."
    )
    own_config = CONFIG in written.kept and b"dice_dojo" not in (folder / CONFIG).read_bytes()
    say(
        f"Wrote the course to {shown(folder)}, with {', '.join(kata.name for kata in katas)}.",
        kept_files(written),
        self_checks,
        wrapped(warning) if own_config else "",
        "To set a kata:",
        "\n".join(f"    {step}" for step in steps),
        "When the students have submitted:",
        "\n".join(f"    {step}" for step in [*later, "nbgrader export"]),
    )


def check_requirements(
    context: click.Context, option: click.Parameter, lines: tuple[str, ...]
) -> tuple[str, ...]:
    """A bad line would otherwise show only when Gradescope builds the image."""
    from packaging.requirements import InvalidRequirement, Requirement

    for line in lines:
        try:
            Requirement(line)
        except InvalidRequirement:
            raise click.BadParameter(
                f"'{line}' does not name one package. Write, for example: --package \"pandas>=2\""
            ) from None
    return lines


@export.command("gradescope")
@click.argument("folder", metavar="DIR", type=PATH)
@options.kata_names
@options.extensions
@options.through
@click.option(
    "--visibility",
    type=click.Choice(["visible", "after_due_date", "after_published", "hidden"]),
    default=lambda: "after_published" if is_private_kit() else "visible",
    help=(
        "When students see each stage's score and failing input. "
        "The default is after_published for your own kit, and otherwise visible."
    ),
)
@click.option(
    "--package",
    "packages",
    metavar="NAME",
    multiple=True,
    callback=check_requirements,
    help="A package that answers may import, besides NumPy. Repeat it for more.",
)
def export_gradescope(
    folder: Path,
    names: tuple[str, ...],
    extensions: bool,
    through: str | None,
    visibility: str,
    packages: tuple[str, ...],
) -> None:
    """A Gradescope autograder zip for each kata."""
    from dice_dojo.feedback.results import points
    from dice_dojo.platforms.gradescope import autograder
    from dice_dojo.text import figure

    zips, lines = {}, []
    for kata in options.chosen_katas(names):
        stages, filename = kata.select(extensions, through), f"{kata.name}-autograder.zip"
        zips[filename] = autograder(kata, stages, visibility, packages)
        lines.append(f"{shown(folder / filename)}: {figure(points(stages))} points")
    written = write_bundle(folder, zips)
    advice = "Upload one as an assignment's autograder. It holds the solution: keep it private."
    if visibility == "after_published":
        advice += " Students see their results when you publish. To change that, give --visibility."
    say("\n".join(lines), kept_files(written), wrapped(advice))
