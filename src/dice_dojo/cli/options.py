"""The arguments that several commands share."""

from collections.abc import Callable
from functools import wraps
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from dice_dojo.core.limits import Limits
from dice_dojo.errors import DojoError
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.practice.workspace import Workspace

PATH = click.Path(path_type=Path, readable=False)
# Each limit's flag, its field of Limits, its range and its help.
LIMITS = [
    (
        "--time-limit",
        "seconds",
        click.FloatRange(0.2, 3600),
        "Seconds for a call. Other time limits follow it.",
    ),
    ("--memory-limit", "memory_mb", click.IntRange(64, 10**6), "MB of memory."),
    (
        "--output-limit",
        "output_bytes",
        click.IntRange(0, 10**6),
        "Bytes kept of what a call prints.",
    ),
    ("--file-limit", "files_mb", click.IntRange(1, 10**6), "MB of files written."),
    ("--process-limit", "processes", click.IntRange(0), "Child processes."),
]

kata = click.argument("name", metavar="[KATA]", required=False)
kata_names = click.option(
    "--kata",
    "names",
    metavar="KATA",
    multiple=True,
    help="Repeat it for more. Without it: all the built-in katas, or your kit's only one.",
)
extensions = click.option("--extensions", is_flag=True, help="Include the extension stages.")
through = click.option("--through", metavar="STAGE", help="Stop after this stage.")


def limits(command: Callable[..., None], hidden: bool = False) -> Callable[..., None]:
    """Add a flag for each limit. The command gets them as one argument, `limits`."""

    @wraps(command)
    def with_limits(**arguments: Any) -> None:
        chosen = Limits(**{field: arguments.pop(field) for _, field, _, _ in LIMITS})
        command(limits=chosen, **arguments)

    for flag, field, kind, text in reversed(LIMITS):
        default_value = getattr(Limits, field)
        settings = {"type": kind, "default": default_value, "show_default": True, "metavar": "N"}
        click.option(flag, field, help=text, hidden=hidden, **settings)(with_limits)
    return with_limits


def hidden_limits(command: Callable[..., None]) -> Callable[..., None]:
    """The same flags, left out of a learner's help."""
    return limits(command, hidden=True)


def chosen_kit() -> Kit | None:
    """The kit that --kit names, if it was given."""
    path: Path | None = click.get_current_context().find_root().params["kit"]
    return Kit(path.resolve()) if path else None


def is_private_kit() -> bool:
    return not (chosen_kit() or Kit()).built_in


def chosen_katas(names: tuple[str, ...]) -> list[Kata]:
    """The katas that --kata names, or else all. A private kit may hold next week's exam too, so
    there the user must choose."""
    kit = chosen_kit() or Kit()
    if names:
        return list(dict.fromkeys(map(kit.kata, names)))
    katas = kit.katas()
    if len(katas) > 1 and not kit.built_in:
        raise DojoError(
            f"{kit.root} has several katas: {', '.join(kit.names())}. Say which one to export, "
            f"as in --kata {katas[0].name}. Repeat --kata for more."
        )
    return katas


def open_kata(name: str | None) -> tuple[Workspace, Kata]:
    workspace = Workspace.find(chosen_kit())
    return workspace, workspace.kata(name)


def need_notebooks(what: str) -> None:
    if find_spec("nbgrader") is None:
        raise DojoError(
            f"{what} needs nbgrader and Jupyter. In a clone of Dice Dojo, install them with:\n\n"
            '    python -m pip install ".[notebooks]"\n\n'
            'Or from its git address: python -m pip install "dice-dojo[notebooks] @ git+URL"'
        )
