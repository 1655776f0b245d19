"""Judge the learner's file once, for a command that needs to know where they stand."""

from dice_dojo.errors import DojoError, UnreadableError
from dice_dojo.feedback.blocks import Block
from dice_dojo.feedback.results import Result
from dice_dojo.intake.answer import answer_in_file
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.marking import open_marker
from dice_dojo.practice.hunt import mistakes_of
from dice_dojo.practice.workspace import Workspace


def up_to_a_failure(
    workspace: Workspace, kata: Kata, stages: tuple[Stage, ...], clues: bool = False
) -> Result:
    answer = answer_in_file(workspace.file(kata), kata)
    order = workspace.progress(kata).quick_first(stages)
    with open_marker(kata, stages) as marker:
        marker.finds_clues = clues
        result = marker.mark(answer, order, to_first_failure=True)
    if result.status != "graded":
        raise UnreadableError(result.remarks[0])
    workspace.record(kata, result)
    return result


def is_finished(workspace: Workspace, kata: Kata, stages: tuple[Stage, ...]) -> bool:
    try:
        return up_to_a_failure(workspace, kata, stages).passed
    except DojoError:
        return False


def proved_edit(workspace: Workspace, kata: Kata, stage: Stage) -> tuple[Block, ...]:
    """The last hint for any stage, if one edit mends it. A file that does not run has none."""
    answer = answer_in_file(workspace.file(kata), kata)
    with open_marker(kata, (stage,)) as marker:
        unmet = marker.mark(answer).first_unmet
    return unmet.last_hint if unmet else ()


def stages_to_hunt(workspace: Workspace, kata: Kata) -> tuple[Stage, ...]:
    """The core stages that have ever passed, and the next. More, if those have no known mistake."""
    if workspace.progress(kata).reached < len(kata.core) - 1:
        is_finished(workspace, kata, kata.core)  # This brings the progress up to date.
    count = workspace.progress(kata).reached + 1
    while count < len(kata.core) and not mistakes_of(kata, kata.core[:count]):
        count += 1
    return kata.core[:count]
