"""The `dojo` command."""

import gc
import sys
from pathlib import Path

import click

from dice_dojo.cli import author, export, grade, learner, options, room, terminal
from dice_dojo.errors import DojoError

COMMANDS: dict[str, list[click.Command]] = {
    "For learners": [
        learner.list_katas,
        learner.start,
        learner.watch,
        learner.check,
        learner.hint,
        learner.reset,
        learner.solution,
        learner.hunt,
        room.play,
    ],
    "For facilitators": [room.session],
    "For instructors": [grade.grade, export.export],
    "For authors": [author.new, author.verify],
}


class ByUser(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for users, commands in COMMANDS.items():
            with formatter.section(users):
                formatter.write_dl([(f"{c.name:<8}", c.get_short_help_str(70)) for c in commands])


@click.group(
    cls=ByUser,
    commands=[command for commands in COMMANDS.values() for command in commands],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option("--kit", type=options.PATH, metavar="DIR", help="Use the katas of this kit.")
@click.version_option(package_name="dice-dojo")
def dojo(kit: Path | None) -> None:
    """Python katas, with a judge that checks every input. To begin: dojo start"""


def main() -> None:
    terminal.prepare()
    gc.set_threshold(100_000)  # Start-up builds many objects and drops few.
    try:
        sys.exit(dojo(prog_name="dojo", standalone_mode=False, windows_expand_args=False))
    except click.ClickException as error:
        error.show()
        sys.exit(2)
    except click.Abort:
        refuse("Stopped. Nothing is lost, and you can run the command again.", 130)
    except DojoError as error:
        refuse(str(error))
    except OSError as error:
        cause = f"{error.filename2 or error.filename or 'A file'}: {error.strerror or error}."
        refuse(f"{cause} Check the path and its permissions, and close what has it open.")
    finally:
        gc.freeze()  # Python then exits without searching them for cycles.


def refuse(message: str, code: int = 2) -> None:
    print(terminal.wrapped(message), file=sys.stderr)
    sys.exit(code)
