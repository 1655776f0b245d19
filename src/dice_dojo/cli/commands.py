"""The commands of `dojo`, and how each may end."""

import errno
import sys
from pathlib import Path
from typing import NoReturn

import click

from dice_dojo.cli import author, check, export, grade, learner, options, room, terminal
from dice_dojo.errors import DojoError

COMMANDS: dict[str, list[click.Command]] = {
    "For learners": [
        learner.list_katas,
        learner.start,
        learner.watch,
        check.check,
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


def run() -> None:
    terminal.prepare()
    try:
        sys.exit(dojo(prog_name="dojo", standalone_mode=False, windows_expand_args=False))
    except click.ClickException as error:
        error.show()
        sys.exit(2)
    except click.Abort:
        raise KeyboardInterrupt from None
    except DojoError as error:
        refuse(str(error))
    except OSError as error:
        cause = f"{error.filename2 or error.filename or 'A file'}: {error.strerror or error}."
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            refuse(f"{cause} Make room on that disk, and run the command again.")
        refuse(f"{cause} Check the path and its permissions, and close what has it open.")


def refuse(message: str) -> NoReturn:
    print(terminal.wrapped(message), file=sys.stderr)
    sys.exit(2)
