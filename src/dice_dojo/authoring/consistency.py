"""Check that a kata's files agree: first by reading them, then by judging each of its programs."""

import ast
import builtins
import re
from collections.abc import Iterator
from importlib.util import find_spec

from dice_dojo.authoring.checks import Advice, Trial, at, failure_text, in_manifest, in_solution
from dice_dojo.core.failures import spread
from dice_dojo.core.program import Piece, Program
from dice_dojo.core.rule_syntax import STATEMENTS
from dice_dojo.core.rules import RECURSION
from dice_dojo.core.values import show
from dice_dojo.feedback.known_mistakes import MistakeFinder
from dice_dojo.feedback.remarks import remarks
from dice_dojo.judge.judge import StageVerdict, judge
from dice_dojo.kit.kata import Kata, functions_of, read
from dice_dojo.kit.manifest import Stage
from dice_dojo.kit.sections import FIRST_WEEK, Definition, sections, stage_comments
from dice_dojo.sandbox.runner import ProcessRunner

# A constant can pass a stage only if it is right on the first call, so that is the one to try.
FIRST_ANSWER = """
import copy, reference
from reference import *

def constant(function, first):
    if isinstance(function, type):  # One object, copied, is no constant answer.
        function = lambda *_: None

    def answer(*arguments):
        first[:] = first or [function(*arguments)]
        return copy.deepcopy(first[0])
    return answer
"""
OTHER_HASH_SEEDS = 6  # A tie between two texts stays unnoticed one time in 64.
CONSTANTS = {
    "Repeating the first right answer": "constant(reference.{}, [])",
    "Always returning None": "constant(None, [None])",
    "Always returning 0": "constant(None, [0])",
}


def disagreements(kata: Kata) -> Iterator[str]:
    for stage in kata.stages:
        if not kata.suite(stage).is_file():
            yield f"{kata.suite(stage)} is missing. Stage {stage.id} needs it."
    suites = {kata.suite(stage) for stage in kata.stages}
    checkpoints = {f"{kata.numbered(stage)}.py" for stage in kata.stages}
    unused = [path for path in kata.suites.glob("test_*.py") if path not in suites]
    unused += [p for p in kata.solutions.glob("checkpoints/*.py") if p.name not in checkpoints]
    for path in unused:
        yield f"{path} belongs to no stage, so it is never used. Give it a stage's number and id."
    ids = {stage.id for stage in kata.stages}
    for mistake in kata.mistakes.values():
        for name in sorted(set(mistake.stages) - ids):
            yield f"{mistake.path} has '{name}' in STAGES, which is no stage's id."
    if (first_week := kata.solutions / FIRST_WEEK).exists():
        for line, name in stage_comments(read(first_week)).items():
            if name not in ids:
                yield f"{at(first_week, line)}: '{name}' is no stage's id. Correct the comment."
    if not (kata.folder / "README.md").is_file():
        yield f"{kata.folder / 'README.md'} is missing. Write the kata's rules there."
    for stage in kata.stages:
        for rule in filter(is_unknown, [*stage.forbid, *stage.require]):
            yield (
                f"{in_manifest(kata, stage, rule)}: `{rule}` is no built-in, statement or "
                f'installed module. Correct it. A method starts with a dot: ".{rule}"'
            )
    yield from signature_problems(kata)


def is_unknown(rule: str) -> bool:
    if rule.startswith(".") or rule in (RECURSION, *STATEMENTS) or hasattr(builtins, rule):
        return False
    return find_spec(rule.partition(".")[0]) is None


def signature_problems(kata: Kata) -> Iterator[str]:
    core, solved = functions_of(kata.core), sections(kata.reference, kata.functions)
    sources = {
        f"{kata.folder / kata.filename}": (sections(kata.stub, kata.functions), core),
        f"{kata.folder / 'extensions.py'}": (
            sections(kata.extension_stub, kata.functions),
            kata.functions[len(core) :],
        ),
        f"{kata.reference_path}": (solved, kata.functions),
    }
    for path, (found, wanted) in sources.items():
        if tuple(found) != wanted and not (kata.listed_stages and set(found) == set(wanted)):
            yield (
                f"{path} defines {', '.join(found) or 'none of the functions'}. The stages' "
                f"`functions` ask for {', '.join(wanted) or 'none'} there, in that order."
            )
    for name, section in kata.stub_sections.items():
        if name in solved and not same_parameters(section.node, solved[name].node):
            place = at(kata.reference_path, solved[name].node.lineno)
            yield f"{place}: {name} has other parameters than in the stub. Make them agree."


def same_parameters(stub: Definition, solved: Definition) -> bool:
    """Whether the parameters match. The reference may add more, with defaults."""
    if isinstance(stub, ast.ClassDef) or isinstance(solved, ast.ClassDef):
        return type(stub) is type(solved)
    given, taken = ([a.arg for a in node.args.args] for node in (stub, solved))
    return taken[: len(given)] == given and len(taken) - len(solved.args.defaults) <= len(given)


def reference_passes(trial: Trial) -> Iterator[str]:
    kata, suites = trial.kata, trial.marker.suites
    whole = trial.on_reference
    for remark in remarks(whole.program, whole.skipped, whole.stages):
        yield f"{kata.reference_path}: {remark}"
    for stage, verdict in trial.reference.items():
        if not verdict.passed:
            lines = [t.location[1] for t in suites.tests[stage] if t.name == verdict.main_test]
            suite = at(kata.suite(stage), (lines[0] or 0) + 1) if lines else kata.manifest_path
            yield f"{suite}: the reference fails {stage.id}. {failure_text(verdict)}"
    yield from broken_explanations(trial)
    for test in suites.own_tests:
        if suites.run(test):
            yield f"{at(test.path, (test.location[1] or 0) + 1)}: the suite's own test fails."


def other_solutions_pass(trial: Trial) -> Iterator[str]:
    kata = trial.kata
    for path, source in kata.other_solutions.items():
        verdict = trial.verdict(Program.of(kata.filename, source), kata.core)
        if failed := next((each for each in verdict.stages if not each.passed), None):
            yield f"{path} fails {failed.stage.id}. {failure_text(failed)}"


def broken_explanations(trial: Trial) -> Iterator[str]:
    """Feedback leaves out an `explain` that raises, so its author would not notice."""
    for stage, verdict in trial.reference.items():
        for cases in verdict.notes.checked:
            for index in spread(list(range(len(cases))), 500) if cases.explain else []:
                try:
                    assert cases.explain
                    cases.explain(*cases.inputs[index])
                except Exception as error:
                    call, suite = cases.call_text(index), trial.kata.suite(stage)
                    yield f"{suite}: `explain` raises {error!r} for {call}. Correct it."
                    break


def stub_and_constants_fail(trial: Trial) -> Iterator[str | Advice]:
    kata = trial.kata
    stubs = (Piece(kata.filename, kata.stub), Piece("extensions.py", kata.extension_stub))
    programs = {"The stub": Program(stubs)}
    for name, value in CONSTANTS.items() if kata.functions else ():
        text = FIRST_ANSWER + "".join(f"{f} = {value.format(f)}\n" for f in kata.functions)
        programs[name] = Program((Piece("constant", text),), {"reference.py": kata.reference})
    for name, program in programs.items():
        for stage in kata.stages:
            verdict = trial.alone(program, stage)
            fix = f"Give {kata.cases_path(stage)} more varied inputs."
            if verdict.passed:
                yield f"{name} passes {stage.id}. {fix}"
            elif verdict.share:
                earned = f"{verdict.cases_passed} of {verdict.cases_counted} cases"
                yield Advice(f"{name} earns {verdict.share:.0%} of {stage.id}: {earned}. {fix}")


def set_order_does_not_matter(trial: Trial) -> Iterator[Advice]:
    """The order of a set of texts changes with Python's hash seed, and that of numbers does not."""
    stages = [
        stage for stage, verdict in trial.reference.items() if verdict.passed and has_text(verdict)
    ]
    for seed in range(1, OTHER_HASH_SEEDS + 1):
        if not stages:
            return
        with ProcessRunner(trial.marker.runner.limits, hash_seed=seed) as runner:
            verdict = judge(
                trial.marker.suites, runner, trial.kata.reference_program, tuple(stages)
            )
        for each in verdict.stages:
            if not each.passed:
                stages.remove(each.stage)
                call = (each.main_finding.secret or each.main_finding).failure.call
                yield Advice(
                    f"{trial.kata.reference_path}: an answer in {each.stage.id} depends on the "
                    f"order of a set:\n    {call}\nA student whose code is as right may get "
                    "another answer, and lose the stage. Say in the rules which answer is meant, "
                    "and use sorted() in the solution."
                )


def has_text(verdict: StageVerdict) -> bool:
    """Whether an input has a text in it, as far as a sample tells."""
    samples = (
        cases.inputs[n]
        for cases in verdict.notes.called
        for n in spread(list(range(len(cases))), 20)
    )
    return any(re.search("['\"]", show(argument)) for row in samples for argument in row)


def has_checkpoints(kata: Kata) -> bool:
    return any(kata.checkpoint_source(stage) != kata.reference_path for stage in kata.core)


def checkpoints_pass_in_order(trial: Trial) -> Iterator[str | Advice]:
    kata = trial.kata
    if kata.listed_stages and not has_checkpoints(kata):
        return  # Its stages may share a class or a script, which cannot be cut by function.
    for done, stage in enumerate(kata.core, 1):
        source = kata.checkpoint_source(stage)
        is_written = source != kata.reference_path
        # A checkpoint made from the reference extends the one before: only one stage is new.
        stages = kata.stages[0 if is_written else done - 1 : done + 1]
        program = Program.of(kata.filename, kata.checkpoint(stage))
        for verdict in trial.verdict(program, stages).stages:
            if fault := checkpoint_fault(trial, stage, verdict):
                if is_written:
                    yield f"{in_checkpoint(kata, stage, verdict.stage)}: {fault}"
                else:
                    yield Advice(f"{source}: {fault}\nFor `dojo reset --to`, write {FIRST_WEEK}.")


def checkpoint_fault(trial: Trial, stage: Stage, verdict: StageVerdict) -> str:
    tried, order = verdict.stage, trial.kata.stages
    if order.index(tried) > order.index(stage):
        return f"the checkpoint of {stage.id} also passes {tried.id}." if verdict.passed else ""
    if trial.agrees_with_reference(verdict):
        return ""
    fault = f"the checkpoints disagree with the reference on {tried.id}."
    return fault if verdict.passed else f"{fault} {failure_text(verdict)}"


def in_checkpoint(kata: Kata, stage: Stage, about: Stage) -> str:
    """Where the source of this stage's checkpoint deals with the stage `about`."""
    path = kata.checkpoint_source(stage)
    marked = [line for line, name in stage_comments(read(path)).items() if name == about.id]
    return at(path, marked[0]) if marked else in_solution(kata, path, about)


def mistakes_are_named(trial: Trial) -> Iterator[str]:
    kata = trial.kata
    finder = MistakeFinder(kata, trial.marker.runner)
    for mistake in kata.mistakes.values():
        for stage in (stage for stage in kata.stages if stage.id in mistake.stages):
            reference = trial.reference[stage]
            if any(found.failure.kind != "wrong" for found in reference.findings.values()):
                continue  # A broken reference breaks the mistakes that are built on it.
            verdict = trial.alone(kata.mistake_program(mistake), stage)
            if trial.agrees_with_reference(verdict):
                yield (
                    f"{mistake.path} is obsolete in {stage.id}: it answers as the reference does. "
                    "Delete it or take that stage out of STAGES. If it is still wrong, give the "
                    "suite an input that shows it."
                )
            elif not reference.passed:
                continue  # The suite may be wrong, which `reference_passes` has reported.
            elif finder.name(stage.id, verdict.main_test, verdict.main_finding) != mistake:
                yield (
                    f"{mistake.path} is not named in {stage.id}. It must give an answer to every "
                    f"input, and differ from the other mistakes. {failure_text(verdict)}"
                )
