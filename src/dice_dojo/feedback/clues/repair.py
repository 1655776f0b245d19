"""Search for one or two small edits with which the real suites pass the stage."""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from dice_dojo.core.cases import USUAL_PACE, Cases
from dice_dojo.core.failures import CheckFailedError, spread
from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.program import PARSE_ERRORS
from dice_dojo.core.submission import Submission
from dice_dojo.core.values import Raised
from dice_dojo.errors import DojoError
from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues.candidates import (
    Change,
    first_changes,
    second_changes,
    slip_fixes,
    stubs_values,
    tests_of_enums,
)
from dice_dojo.feedback.clues.context import FailureContext, Place
from dice_dojo.feedback.clues.edit_runner import EditRunner, wrong_in
from dice_dojo.feedback.clues.repair_clues import gist_of, repair_clues, table_instead
from dice_dojo.feedback.clues.samples import (
    Sample,
    large_sample,
    sample_of,
    sample_of_failure,
    samples_of_stages,
)
from dice_dojo.feedback.clues.source import MEDIUM, Edit, Source, with_edits
from dice_dojo.judge.judge import StageVerdict, Verdict, judge_stage
from dice_dojo.kit.manifest import Stage
from dice_dojo.sandbox.trials import Tried

if TYPE_CHECKING:
    from dice_dojo.judge.suites import Suites

MOST_EDITS = 600  # For one stage, before any second edit.
MOST_REFUTED = 4  # Changes that pass the samples and then fail the suites, for one submission.
MOST_SECOND, MOST_PAIRS = 200, 400  # Second edits: after one first edit, and after all.
MOST_PARTIAL = 3  # Edits that correct only some answers: for a line, and before a second edit.
FIRST_INPUTS = 4  # A change that corrects none of so many wrong answers is tried no further.
SLOW_CALL = 150  # Where calls take more steps than this, only the simplest is tried first.
LEAST_INPUTS = 5  # In a stage with fewer, a wrong edit passes too easily.
TOO_MANY_LINES = 3  # If so many lines are equally good, any of them would be a guess.


class RepairFinder:
    """One serves all the failing stages of a submission, which share its limits."""

    def __init__(self, runner: EditRunner, suites: "Suites", verdict: Verdict) -> None:
        self.runner, self.suites, self.verdict = runner, suites, verdict
        self.refuted = 0

    def find(self, context: FailureContext, tried: StageVerdict) -> list[Clue]:
        is_the_stub = context.failure.kind == "unwritten" and len(context.trace.steps) <= 1
        changes = first_changes(context, only_slips=is_the_stub)
        sample = sample_of_failure(self.runner, self.suites, tried) if changes else None
        if sample is None or not sample.wrong:
            return []
        search = StageSearch(self, context, tried, sample)
        for change in stubs_values(context, self.suites.kata.stub):
            if search.passes_the_suite(change):
                return repair_clues(context, change, [])
        return search.one_edit(changes) or search.two_edits() or search.part_of_a_repair()

    @cached_property
    def samples(self) -> dict[Stage, Sample]:
        return samples_of_stages(self.runner, self.suites, self.verdict)

    def lines_of_right_functions(self, context: FailureContext) -> set[Place]:
        """Those that run in a stage that passes, and that does not call the failing function."""
        failing = {context.place(0)} if context.trace.steps else set()
        right = [each.lines for each in self.samples.values() if not each.wrong]
        return {line for lines in right if failing.isdisjoint(lines) for line in lines}

    def judged(self, change: Change, stage: Stage) -> StageVerdict | None:
        """What the stage's real suite says of the changed program, in a fresh worker. None if
        the change breaks a stage that passed, keeps the program from loading or upsets a suite."""
        self.runner.restart()
        text = with_edits(self.verdict.program.texts[change.file], change.edits)
        try:
            program = self.verdict.program.with_text(change.file, text)
            loaded = LoadedProgram(self.suites.kata, program, self.runner.loaded.runner)
            with closing(loaded):
                loaded.leave_out(self.verdict.skipped)
                for cases in self.cases_that_passed():
                    Submission(loaded).check(cases)
                return judge_stage(self.suites, loaded, stage, [])
        except (CheckFailedError, DojoError, *PARSE_ERRORS):
            return None

    def cases_that_passed(self) -> Iterator[Cases]:
        """Some hundreds of inputs from each stage. All of them would take as long as marking."""
        for each in self.verdict.stages:
            sample = self.samples.get(each.stage)
            if each.passed and not each.followed and sample and not sample.wrong:
                for cases in each.notes.checked:
                    if cases.seconds <= USUAL_PACE:
                        yield large_sample(cases)


@dataclass(frozen=True)
class Scored:
    """A change that helps on a sample of the failing stage."""

    change: Change
    still_wrong: frozenset[int]  # In that sample.
    stages_mended: int  # The other stages whose samples it makes right.
    wrong_elsewhere: int  # The answers in their samples that are wrong with it.

    @property
    def rank(self) -> tuple[int, ...]:
        """The best comes first."""
        return -self.stages_mended, len(self.still_wrong), self.wrong_elsewhere, self.change.size


class Outcome(NamedTuple):
    """How an edit does on a few calls. Less is better: a call that goes further before it raises
    has got past one mistake."""

    wrong: int
    raised: int
    lines_not_reached: int


def outcome_of(cases: Cases, tried: Tried) -> Outcome:
    if tried.answers is None:
        return Outcome(len(cases), len(cases), 0)
    values = tried.answers.values
    raised = len(cases) - sum(not isinstance(value, Raised) for value in values)
    return Outcome(len(wrong_in(cases, tried.answers)), raised, -len(tried.lines) if raised else 0)


class StageSearch:
    def __init__(
        self, finder: RepairFinder, context: FailureContext, tried: StageVerdict, sample: Sample
    ) -> None:
        self.finder, self.context, self.tried, self.sample = finder, context, tried, sample
        self.trusted = finder.lines_of_right_functions(context)
        # Each change that corrects some answers and breaks none, with those that stay wrong.
        self.helpful: dict[Change, frozenset[int]] = {}
        self.outcomes: dict[Change, Outcome] = {}  # Of each single edit, on a few wrong answers.
        self.counterexamples: list[Cases] = []  # From the changes that the suite refuted.

    @cached_property
    def right_tests(self) -> set[Place]:
        """Tests such as `if category == CHOICE:`, whose branch is only for a stage that passes."""
        passing = [each.lines for each in self.finder.samples.values() if not each.wrong]
        elsewhere = frozenset().union(*passing) - self.sample.lines
        tests = tests_of_enums(self.context) if self.sample.lines else []
        return {
            (file, test.lineno) for file, test in tests if (file, test.body[0].lineno) in elsewhere
        }

    @cached_property
    def few(self) -> Cases:
        """The wrong answers on which each edit is tried first."""
        wrong = sorted(self.sample.wrong)
        is_slow = self.sample.steps > SLOW_CALL * len(self.sample.cases)
        return self.sample.cases.only(wrong[:1] if is_slow else spread(wrong, FIRST_INPUTS))

    def one_edit(self, changes: list[Change]) -> list[Clue]:
        complete: list[Scored] = []
        changes = [each for each in changes if each.places.isdisjoint(self.right_tests)]

        def order(change: Change) -> tuple[bool, int]:
            return change.places <= self.trusted, change.size

        for _, same_size in groupby(sorted(changes, key=order)[:MOST_EDITS], key=order):
            complete += self.complete_among(list(same_size), self.few)
            # No larger edit can beat one that leaves nothing wrong.
            is_enough = any(not each.wrong_elsewhere or not each.change.size for each in complete)
            if is_enough and (clues := self.best_proved(complete)):
                return clues
        return self.best_proved(complete)

    def two_edits(self) -> list[Clue]:
        pairs_left, innocent = MOST_PAIRS, self.right_tests | self.trusted
        for first in self.first_edits():
            wrong = self.wrong_with(first, self.sample.cases)
            if not wrong or not first.places.isdisjoint(innocent):
                continue
            call = self.sample.cases.only([min(wrong)])
            changes = second_changes(self.context, first, call)
            changes = [each for each in changes if each.places.isdisjoint(innocent)]
            changes = changes[: min(MOST_SECOND, pairs_left)]
            clues = self.best_proved(list(self.complete_among(changes, call)))
            pairs_left -= len(changes)
            if clues or pairs_left <= 0:
                return clues
        return []

    @cached_property
    def partial(self) -> list[Scored]:
        """The helpful edits that do no harm to other stages, the best first. Trying the other
        stages is slow, so only a few for each line are."""
        found, tried = [], Counter[frozenset[Place]]()
        for change in sorted(self.helpful, key=lambda each: (len(self.helpful[each]), each.size)):
            tried[change.places] += 1
            if tried[change.places] <= MOST_PARTIAL:
                found.append(self.on_other_stages(change, self.helpful[change]))
        return sorted(filter(None, found), key=lambda each: each.rank)

    def first_edits(self) -> list[Change]:
        """Those that a second edit may complete, the likeliest first."""
        harmless = [each.change for each in best_of_each_line(self.partial)][:MOST_PARTIAL]
        unedited = outcome_of(self.few, self.context.runner.attempt(self.few))
        further = [change for change, outcome in self.outcomes.items() if outcome < unedited]
        further = [each for each in further if unedited.raised and not deletes(each.edits[0])]
        further.sort(key=lambda change: (self.outcomes[change], change.size))
        # Undoing a slip, or getting past an exception, may correct no answer by itself.
        return list(dict.fromkeys(harmless + slip_fixes(self.context) + further))

    def part_of_a_repair(self) -> list[Clue]:
        """An edit that corrects some of this stage and all of another. Most of this stage is
        enough if no other line has such an edit: two lines can often make up for each other."""
        if not self.partial:
            return []
        best, before = self.partial[0], self.context.finding
        corrects_most = 2 * len(best.still_wrong) <= len(self.sample.wrong)
        is_alone = len(best_of_each_line(self.partial)) == 1
        if not (best.stages_mended or (corrects_most and is_alone)):
            return []
        if best.change.size > MEDIUM or best.change.places <= self.trusted:
            return []
        if not self.still_runs(best.change, self.sample.lines - best.change.replaced):
            return []  # It helps by skipping the line that is wrong.
        verdict = self.finder.judged(best.change, self.tried.stage)
        after = verdict.findings.get(self.tried.main_test) if verdict else None
        if not (after and after.wrong and before.wrong and after.cases is before.cases):
            return []
        if after.failure.final or not after.wrong.keys() < before.wrong.keys():
            return []
        text = (
            f"One small change to this line corrects {len(before.wrong) - len(after.wrong):,} of "
            "the wrong answers, and breaks no right one. The others need another change."
        )
        [edit] = best.change.edits
        return [self.context.clue("likely", (best.change.file, edit.line), text, gist_of(edit))]

    def complete_among(self, changes: list[Change], few: Cases) -> Iterator[Scored]:
        """The changes that make the whole sample right. How the others do is noted."""
        most_steps = self.context.runner.steps_allowed(few)
        for change in changes:
            tried = self.context.runner.attempt(few, change.file, change.edits, most_steps)
            outcome = outcome_of(few, tried)
            if few is self.few:
                self.outcomes[change] = outcome
            if outcome.wrong == len(few):
                continue
            wrong = self.wrong_with(change, self.sample.cases)
            if not wrong and (scored := self.on_other_stages(change, wrong)):
                yield scored
            elif wrong and wrong < self.sample.wrong and few is self.few:
                self.helpful[change] = wrong

    def on_other_stages(self, change: Change, still_wrong: frozenset[int]) -> Scored | None:
        """None if it does harm. In a stage that fails anyway, an answer may have been right by
        luck, so there the change need only correct as many as it breaks."""
        mended = wrong_elsewhere = 0
        gain = len(self.sample.wrong) - len(still_wrong)
        for stage, sample in self.finder.samples.items():
            if stage != self.tried.stage:
                wrong = self.wrong_with(change, sample.cases)
                if wrong and not sample.wrong:
                    return None
                mended += bool(sample.wrong and not wrong)
                gain += len(sample.wrong) - len(wrong)
                wrong_elsewhere += len(wrong)
        return Scored(change, still_wrong, mended, wrong_elsewhere) if gain > 0 else None

    def best_proved(self, complete: list[Scored]) -> list[Clue]:
        """Each change that is looked at is taken out of the list."""
        complete.sort(key=lambda each: each.rank)
        while complete and self.finder.refuted < MOST_REFUTED:
            best = complete.pop(0)
            if not self.is_plausible(best.change):
                continue
            equals = [each for each in complete if each.rank == best.rank]
            equals = [each for each in equals if self.is_plausible(each.change)]
            _, *rivals = best_of_each_line([best, *equals])
            if len(rivals) + 1 >= TOO_MANY_LINES and len(best.change.edits) == 1:
                complete.clear()
            elif self.passes_the_suite(best.change):
                clues = repair_clues(self.context, best.change, [each.change for each in rivals])
                return [*table_instead(self.context, best.change), *clues]
        return []

    def is_plausible(self, change: Change) -> bool:
        if any(self.wrong_with(change, cases) for cases in self.counterexamples):
            return False
        alone = [Change(change.file, (edit,)) for edit in change.edits]
        if len(alone) > 1 and not all(self.wrong_with(each, self.sample.cases) for each in alone):
            return False  # One of the two edits is not needed.
        # An edit that only turns a branch off is none that a person would write.
        if any(empties_a_branch(self.context.source(change.file), edit) for edit in change.edits):
            return False
        return self.still_runs(change, lines_needed(self.context, change, self.sample))

    def still_runs(self, change: Change, lines: Iterable[Place]) -> bool:
        """Whether each of these lines runs on some sample, once the change is made."""
        source = self.context.source(change.file)
        unrun = {change.place_in_a_trial(source, place) for place in lines}
        for sample in [self.sample, *self.finder.samples.values()]:
            if unrun:
                unrun -= self.context.runner.attempt(sample.cases, change.file, change.edits).lines
        return not unrun

    def passes_the_suite(self, change: Change) -> bool:
        verdict = self.finder.judged(change, self.tried.stage)
        if verdict and verdict.passed and sum(map(len, verdict.notes.checked)) >= LEAST_INPUTS:
            return True
        self.finder.refuted += 1
        if verdict and not verdict.passed:
            finding = verdict.main_finding
            self.context.runner.lost_workers += finding.failure.kind == "stopped"
            if sample := sample_of(self.context.runner, finding):
                self.counterexamples.append(sample.cases)
        return False

    def wrong_with(self, change: Change, cases: Cases) -> frozenset[int]:
        tried = self.context.runner.attempt(cases, change.file, change.edits)
        return wrong_in(cases, tried.answers)


def deletes(edit: Edit) -> bool:
    return edit.text.strip() == "pass"


def empties_a_branch(source: Source, edit: Edit) -> bool:
    """Then the fault is more likely in the branch's test."""
    statement = source.statement_at(edit.line)
    parent = source.parents[statement] if statement else None
    return deletes(edit) and isinstance(parent, ast.If) and parent.body == [statement]


def lines_needed(context: FailureContext, change: Change, sample: Sample) -> list[Place]:
    """The line that raised, unless it is edited, and the body of an `if` or a loop that is. New
    lines, or two edits, must leave every old line in use, or they only avoid a wrong one."""
    if len(change.edits) > 1 or any(edit.added_lines for edit in change.edits):
        return list(sample.lines - change.replaced)
    if change.moves_lines:
        return []
    failure, found = context.failure, []
    if failure.kind == "raised" and (failure.file, failure.line) not in change.places:
        found.append((failure.file, failure.line))
    for edit in change.edits:
        statement = context.source(change.file).statement_at(edit.line)
        if isinstance(statement, ast.If | ast.While | ast.For):
            found.append((change.file, statement.body[0].lineno))
    return [place for place in found if place in sample.lines or not sample.lines]


def best_of_each_line(ranked: list[Scored]) -> list[Scored]:
    found: dict[frozenset[tuple[str, int]], Scored] = {}
    for each in ranked:
        found.setdefault(each.change.places, each)
    return list(found.values())
