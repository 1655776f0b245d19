"""Find stages with too few inputs: change a line of the reference, and see whether any fails."""

import time
from collections import defaultdict
from itertools import zip_longest

from dice_dojo.authoring.places import Report, at
from dice_dojo.errors import KitError, UnreadableError
from dice_dojo.feedback.clues.edits import one_line_edits
from dice_dojo.feedback.clues.source import Edit
from dice_dojo.judge.judge import judge
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import EXAMPLE_SECONDS, Stage
from dice_dojo.kit.sections import sections
from dice_dojo.marking import Marker
from dice_dojo.sandbox.limits import Limits
from dice_dojo.sandbox.process.runner import ProcessRunner
from dice_dojo.sandbox.program import PARSE_ERRORS, Program, parse

IMPATIENT = Limits(seconds=0.25)  # Many edits loop for ever.
SHOWN = 3  # Of the unnoticed edits to one line.


def unnoticed_edits(marker: Marker, seconds: float) -> Report:
    """Advice only, as an edit may leave the code right. No edit is begun after so many seconds."""
    kata, suites = marker.kata, marker.suites
    edits = by_turns(one_line_edits(kata.reference))
    unnoticed: dict[int, list[Edit]] = defaultdict(list)
    with ProcessRunner(IMPATIENT, [kata.root]) as runner:

        def passes(source: str, stages: list[Stage]) -> bool:
            try:
                parse(source)
                program = Program.of(kata.filename, source)
                verdict = judge(suites, runner, program, tuple(stages), to_first_failure=True)
            except (*PARSE_ERRORS, UnreadableError, KitError):
                return False
            return all(stage.passed for stage in verdict.stages)

        quick = [stage for stage in kata.stages if stage.example_seconds <= EXAMPLE_SECONDS]
        usable = [stage for stage in quick if passes(kata.reference, [stage])]
        stages_of = stages_by_line(kata)
        tried, deadline = 0, time.monotonic() + seconds
        for edit in edits:
            own = stages_of[edit.line]
            if time.monotonic() < deadline and all(stage in usable for stage in own):
                tried += 1
                others = [stage for stage in usable if stage not in own]
                if passes(edit.applied_to(kata.reference), own + others):
                    unnoticed[edit.line].append(edit)
    claim = f"the stages notice a changed line ({tried:,} of {len(edits):,} changes tried)"
    return Report(claim, advice=[in_words(kata, unnoticed[line]) for line in sorted(unnoticed)])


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
