"""Run a kata's game on the learner's functions, or on the reference's."""

import contextlib
import runpy
import sys
from collections.abc import Callable, Iterator
from typing import Any

from dice_dojo.core.failures import CheckFailedError
from dice_dojo.core.limits import Limits
from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.program import Program
from dice_dojo.core.submission import Submission
from dice_dojo.errors import DojoError
from dice_dojo.feedback.blocks import as_text
from dice_dojo.feedback.wording import describe
from dice_dojo.intake.answer import answer_in_file
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.marking import open_marker
from dice_dojo.practice.workspace import Workspace
from dice_dojo.sandbox.runner import ProcessRunner
from dice_dojo.suite import Table


def game_of(kata: Kata) -> Callable[[Table], None]:
    path = kata.folder / "play.py"
    if not path.is_file():
        games = [k.name for k in Kit(kata.root).katas() if (k.folder / "play.py").is_file()]
        raise DojoError(f"{kata.name} has no game. These have one: {', '.join(games) or 'none'}.")
    sys.path.append(str(kata.folder.parent))  # A kit's games may share modules in katas/.
    game: Callable[[Table], None] = runpy.run_path(str(path))["play"]
    return game


def finished_program(workspace: Workspace, kata: Kata) -> Program | None:
    """The learner's program, if there is one and it passes the core stages."""
    try:
        answer = answer_in_file(workspace.file(kata), kata)
    except DojoError:
        return None
    with open_marker(kata, kata.core) as marker:
        marker.finds_clues = False
        return answer.program if marker.mark(answer, to_first_failure=True).passed else None


@contextlib.contextmanager
def callers(
    kata: Kata, program: Program
) -> Iterator[tuple[Callable[..., Any], Callable[..., Any]]]:
    """A table's `call` and `reference`. Each program runs in a worker, as it does for the judge."""
    with contextlib.ExitStack() as stack:

        def caller(of: Kata, running: Program) -> Callable[..., Any]:
            runner = stack.enter_context(ProcessRunner(Limits(), [of.root]))
            return Submission(LoadedProgram(of, running, runner)).call

        references: dict[str, Callable[..., Any]] = {}

        def reference(name: str, *call: Any) -> Any:
            if name not in references:
                kit = Kit(kata.root)
                other = (kit if name in kit.names() else Kit()).kata(name)
                references[name] = caller(other, other.reference_program)
            return references[name](*call, seconds=30)

        try:
            yield caller(kata, program), reference
        except CheckFailedError as error:
            raise DojoError(as_text(describe("The game's call", error.finding.failure))) from None
