"""The list of `dojo`'s commands, and the code that turns an error into a message."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

import click

from dice_dojo.cli import author, check, export, grade, learner, options, room, terminal
from dice_dojo.errors import DojoError
from dice_dojo.practice.workspace import Workspace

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
    "For facilitators": [room.room, room.session],
    "For instructors": [grade.grade, grade.mark, export.export],
    "For authors": [author.new, author.verify],
}


class GroupedByUser(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for users, commands in COMMANDS.items():
            with formatter.section(users):
                formatter.write_dl([(f"{c.name:<8}", c.get_short_help_str(70)) for c in commands])


@click.group(
    cls=GroupedByUser,
    commands=[command for commands in COMMANDS.values() for command in commands],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option("--kit", type=options.PATH, metavar="DIR", help="Use the katas of this kit.")
@click.version_option(package_name="dice-dojo")
def dojo(kit: Path | None) -> None:
    """Python katas, with a judge that checks every input. To begin: dojo start"""
    # The built-in suites do not depend on the seed. `dojo mark` finds its kit by itself.
    is_marking = click.get_current_context().invoked_subcommand == "mark"
    needs_seed = kit or is_marking or remembers_a_private_kit()
    if needs_seed and os.environ.get("PYTHONHASHSEED") != "0":
        restart_with_the_workers_hash_seed()


def remembers_a_private_kit() -> bool:
    """A workspace that cannot be read is reported by the command that needs it."""
    try:
        return not Workspace.find(None).kit.built_in
    except (DojoError, OSError):
        return False


def restart_with_the_workers_hash_seed() -> None:
    """The order of a set of strings depends on a seed that can be chosen only as Python starts.

    Suites make their inputs and answers in this process, and must get what a student's code does.
    """
    environment = os.environ | {"PYTHONHASHSEED": "0"}
    command = [sys.executable, *sys.orig_argv[1:]]
    if command[1:2] == ["-E"]:  # pipx starts a command so, and the variable would be ignored.
        del command[1]
    if sys.platform != "win32":
        os.execve(sys.executable, command, environment)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the new process too.
    sys.exit(subprocess.call(command, env=environment))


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
        exit_with_error(str(error))
    except OSError as error:
        cause = f"{error.filename2 or error.filename or 'A file'}: {error.strerror or error}."
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            exit_with_error(f"{cause} Make room on that disk, and run the command again.")
        exit_with_error(f"{cause} Check the path and its permissions, and close what has it open.")


def exit_with_error(message: str) -> NoReturn:
    print(terminal.wrapped(message), file=sys.stderr)
    sys.exit(2)
