"""What watch and session show below the stages: a run, its hints, or its trace."""

from dice_dojo.cli import verdict
from dice_dojo.cli.paging import Part
from dice_dojo.cli.terminal import prose, style
from dice_dojo.feedback import wording
from dice_dojo.feedback.results import StageResult
from dice_dojo.practice.checker import Checker, Run
from dice_dojo.practice.own_tests import OwnTests
from dice_dojo.practice.workspace import Hints
from dice_dojo.text import plural

# What stays on the first page of a small screen, after the failure and its clue.
FAULTS, TASK, PRINTED, NOTES, PRAISE = 1, 2, 3, 4, 5


def of_run(checker: Checker, run: Run) -> list[Part]:
    """The learner's own tests, the task, and one failure."""
    result, step = run.result, run.step
    if result.status != "graded":
        heading = style(wording.CANNOT_RUN, "yellow", True)
        return [Part(heading), Part(prose(result.remarks[0]))]
    parts = [own_tests(run.own)]
    if step.news:
        parts.append(Part(style(step.news, "red" if step.broke else "green", True)))
    if step.cleared or step.stage is None:
        parts.append(Part(verdict.praise(result), PRAISE))
    if step.stage is None:
        parts.append(Part(verdict.well_done(run.polish)))
        parts.append(Part(verdict.what_next(checker.kata, checker.stages, "press e."), TASK))
    elif failure := failure_to_show(run):
        task = verdict.task(checker.kata, step.stage, checker.path, examples=False)
        parts += [Part(task, TASK), *of_failure(failure)]
    else:
        parts.append(Part(verdict.task(checker.kata, step.stage, checker.path)))
    return [*parts, Part(verdict.printed(result), PRINTED), Part(verdict.notes(result), NOTES)]


def failure_to_show(run: Run) -> StageResult | None:
    """One failure at a time: that of their own test, unless ours tells more than a wrong call."""
    unmet = run.result.first_unmet
    if unmet is None or (unmet.unwritten and not unmet.clues):
        return None
    tells_more = run.step.broke or unmet.outcome != "failed" or unmet.has_lead
    return unmet if tells_more or not run.own.failures else None


def of_failure(stage: StageResult) -> list[Part]:
    """A long printout, with the sentence that leads to it, must not push the clue off the page."""
    blocks, roles = stage.blocks, [block.role for block in stage.blocks]
    if "printed" not in roles:
        return [Part(verdict.message(blocks))]
    at = roles.index("printed")
    return [
        Part(verdict.message(blocks[: at - 1])),
        Part(verdict.message(blocks[at - 1 : at + 1]), PRINTED),
        Part(verdict.message(blocks[at + 1 :])),
    ]


def own_tests(own: OwnTests) -> Part:
    if own.disputed:
        label = style("A correct solution fails this test of yours. Check it by the rules.", "red")
        return Part(f"{label}\n{verdict.problem(own.disputed[0])}")
    if own.failures:
        label = style(f"Your tests: {plural(len(own.failures), 'failure')}.", "red")
        return Part(f"{label} {verdict.problem(own.failures[0])}", FAULTS)
    if own.weak:
        return Part(f"{style('Your tests:', 'yellow')} {verdict.problem(own.weak[0])}", FAULTS)
    if own.count:
        return Part(style(f"Your tests: {own.count} of {own.count} pass.", "green"), PRAISE)
    return Part("")


def of_hints(task: str, hints: Hints) -> list[Part]:
    """The newest hint matters most."""
    texts = verdict.hints(hints)
    return [Part(task, len(texts))] + [
        Part(text, len(texts) - number) for number, text in enumerate(texts, 1)
    ]
