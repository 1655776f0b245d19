"""The arguments that several commands share."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from dice_dojo.errors import DojoError
from dice_dojo.judge.limits import Limits
from dice_dojo.kit.kit import Kit

USUAL = Limits()
LIMITS = "Limits"

KataName = Annotated[
    str | None,
    typer.Argument(metavar="[KATA]", help="By default, the one you are working on."),
]
Extensions = Annotated[bool, typer.Option("--extensions", help="Include the extension stages.")]
Through = Annotated[str | None, typer.Option(metavar="STAGE", help="Stop after this stage.")]
TimeLimit = Annotated[
    float,
    typer.Option(
        min=0.2,
        max=3600,
        help="Seconds for one call. The other times scale with it.",
        rich_help_panel=LIMITS,
    ),
]
MemoryLimit = Annotated[
    int, typer.Option(min=64, max=10**6, help="MB of memory.", rich_help_panel=LIMITS)
]
OutputLimit = Annotated[
    int,
    typer.Option(
        min=0, max=10**6, help="Bytes kept of what a call prints.", rich_help_panel=LIMITS
    ),
]
FileLimit = Annotated[
    int, typer.Option(min=1, max=10**6, help="MB of files written.", rich_help_panel=LIMITS)
]
ProcessLimit = Annotated[int, typer.Option(min=0, help="Child processes.", rich_help_panel=LIMITS)]


def chosen_kit(context: typer.Context) -> Kit | None:
    """The kit that --kit names, if it was given."""
    path: Path | None = context.obj
    return Kit(path.resolve()) if path else None


def need_notebooks(what: str) -> None:
    if find_spec("nbgrader") is None:
        raise DojoError(
            f"{what} needs nbgrader and Jupyter. In your clone of Dice Dojo, install them with:\n\n"
            '    python -m pip install ".[notebooks]"'
        )
