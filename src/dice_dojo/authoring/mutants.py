"""Find stages with too few inputs: change a line of the reference, and see whether any fails."""

import time
from collections import defaultdict
from contextlib import closing
from itertools import zip_longest

from dice_dojo.authoring.checks import Report, at
from dice_dojo.errors import KitError, UnreadableError
from dice_dojo.feedback.clues.edit_runner import varied
from dice_dojo.feedback.clues.edits import one_line_edits
from dice_dojo.feedback.clues.source import Edit
from dice_dojo.judge.cases import Cases
from dice_dojo.judge.findings import spread
from dice_dojo.judge.judge import run_test
from dice_dojo.judge.submission import Submission
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import EXAMPLE_SECONDS, Stage
from dice_dojo.kit.sections import sections
from dice_dojo.marking import Marker
from dice_dojo.sandbox.compiling import PARSE_ERRORS
from dice_dojo.sandbox.limits import Limits
from dice_dojo.sandbox.loaded import LoadedProgram
from dice_dojo.sandbox.process.runner import ProcessRunner
from dice_dojo.sandbox.program import Program
from dice_dojo.sandbox.runner import Runner

IMPATIENT = Limits(seconds=0.25)  # Many edits loop for ever.
SAMPLE = 200
SHOWN = 3  # Of the unnoticed edits to one line.


class Sampling(Submission):
    """Its checks try only a few inputs. Most wrong edits already fail on those."""

    def check(self, cases: Cases) -> None:
        if len(cases) > SAMPLE:
            cases = cases.only([*varied(cases), *spread(list(range(len(cases))), SAMPLE)])
        super().check(cases)


def unnoticed_edits(marker: Marker, seconds: float) -> Report:
    """Advice only, as an edit may leave the code right.

    Each line gets one edit. No further one is begun after so many seconds.
    """
    kata = marker.kata
    edits = by_turns(one_line_edits(kata.reference))
    unnoticed: dict[int, list[Edit]] = defaultdict(list)
    tried: list[int] = []  # The line of each edit.
    with ProcessRunner(IMPATIENT, [kata.root]) as runner:
        quick = [stage for stage in kata.stages if stage.example_seconds <= EXAMPLE_SECONDS]
        usable = [stage for stage in quick if passes(marker, runner, kata.reference, [stage])]
        stages_of = stages_by_line(kata)
        deadline = time.monotonic() + seconds
        for edit in edits:
            own = stages_of[edit.line]
            is_due = time.monotonic() < deadline or edit.line not in tried
            if is_due and all(stage in usable for stage in own):
                tried.append(edit.line)
                others = [stage for stage in usable if stage not in own]
                if passes(marker, runner, edit.applied_to(kata.reference), own + others):
                    unnoticed[edit.line].append(edit)
    claim = f"the stages notice a changed line ({len(tried):,} of {len(edits):,} changes tried)"
    return Report(claim, advice=[in_words(kata, unnoticed[line]) for line in sorted(unnoticed)])


def passes(marker: Marker, runner: Runner, source: str, stages: list[Stage]) -> bool:
    """Whether the source passes every test of the stages, first on samples and then whole."""
    kata, suites = marker.kata, marker.suites
    tests = [test for stage in stages for test in suites.tests[stage]]
    try:
        for kind in (Sampling, Submission):
            with closing(LoadedProgram(kata, Program.of(kata.filename, source), runner)) as loaded:
                if any(run_test(suites, test, kind(loaded)) for test in tests):
                    return False
    except (*PARSE_ERRORS, UnreadableError, KitError):
        return False
    return True


def by_turns(edits: list[Edit]) -> list[Edit]:
    """Each line's first edit, then each line's second, so that a short run reaches every line."""
    by_line = defaultdict(list)
    for edit in edits:
        by_line[edit.line].append(edit)
    return [edit for turn in zip_longest(*by_line.values()) for edit in turn if edit]


def stages_by_line(kata: Kata) -> dict[int, list[Stage]]:
    """For each line of the reference, the stages that try the function it is in or leads up to."""
    found: dict[int, list[Stage]] = {}
    for name, section in sections(kata.reference, kata.functions).items():
        stages = [stage for stage in kata.stages if name in stage.functions]
        for _ in range(section.text.count("\n")):
            found[len(found) + 1] = stages
    return found


def in_words(kata: Kata, edits: list[Edit]) -> str:
    line = edits[0].line
    original = kata.reference.split("\n")[line - 1]
    changed = "\n".join(f"    {edit.text.strip()}" for edit in edits[:SHOWN])
    return (
        f"{at(kata.reference_path, line)}: no stage notices when\n    {original.strip()}\n"
        f"becomes\n{changed}\nIf that is wrong for some input, add the input to a suite."
    )
