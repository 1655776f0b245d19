"""Find what is left of an old rule, by comparing the reference with its last verified version."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

from dice_dojo import files
from dice_dojo.authoring.checks import Advice, Trial, in_manifest
from dice_dojo.core.program import Program
from dice_dojo.judge.judge import StageVerdict
from dice_dojo.kit.kata import Kata, Mistake, read
from dice_dojo.text import some

# 1000 in code and 1,000 in prose, but no part of a name.
NUMBER = re.compile(r"(?<![\w.])\d+(?:[,_]\d{3}(?!\d))*(?:\.\d+)?")


def record_path(kata: Kata) -> Path:
    return kata.root / ".dojo" / "verified" / f"{kata.name}.json"


def remember(kata: Kata) -> None:
    """Save the reference of a verified kata, for the next `verify` to compare with."""
    files.write_state(record_path(kata), {"reference": kata.reference})


def leftovers(trial: Trial) -> Iterator[str | Advice]:
    kata = trial.kata
    before = files.read_state(record_path(kata), reference=str).get("reference", kata.reference)
    if before == kata.reference:
        return
    old_verdicts = trial.verdict(Program.of(kata.filename, before), kata.stages).stages
    changed = [old for old in old_verdicts if not trial.agrees_with_reference(old)]
    if not changed:
        return
    dropped = dropped_numbers(before, kata.reference)
    for old in changed:
        stage = old.stage
        place = in_manifest(kata, stage, "hints" if stage.hints else "task")
        yield Advice(f"{place}: the answers of {stage.id} changed. Reread its task and hints.")
        for mistake in kata.mistakes.values():
            if numbers_in(mistake.source) & dropped and keeps_old_rule(trial, mistake, old):
                yield f"{mistake.path} is obsolete: it keeps the old rule. Correct it or delete it."
    for path in kata.files():
        if path.suffix in (".py", ".md", ".toml") and path != kata.reference_path:
            yield from lines_to_reread(path, dropped)


def numbers_in(text: str) -> set[str]:
    return {re.sub("[,_]", "", number) for number in NUMBER.findall(text)}


def dropped_numbers(before: str, after: str) -> set[str]:
    """The numbers that the edits took out of their lines."""
    old, new = before.split("\n"), after.split("\n")
    dropped = set()
    for _, old_start, old_end, start, end in SequenceMatcher(None, old, new).get_opcodes():
        were = numbers_in("\n".join(old[old_start:old_end]))
        dropped |= were - numbers_in("\n".join(new[start:end]))
    return dropped


def keeps_old_rule(trial: Trial, mistake: Mistake, old: StageVerdict) -> bool:
    """Whether the mistake gives the old reference's answer wherever that is now wrong."""
    if old.passed or old.stage.id not in mistake.stages:
        return False
    verdict = trial.alone(trial.kata.mistake_program(mistake), old.stage)
    finding, outdated = verdict.findings.get(old.main_test), old.main_finding.wrong
    if not (finding and finding.wrong and outdated):
        return False
    return outdated.items() <= finding.wrong.items()


def lines_to_reread(path: Path, dropped: set[str]) -> Iterator[Advice]:
    lines = read(path).split("\n")
    found = {n: left for n, line in enumerate(lines, 1) if (left := numbers_in(line) & dropped)}
    if found:
        place = f"{path}, {'line' if len(found) == 1 else 'lines'} {some(map(str, found))}"
        numbers = " or ".join(sorted(set().union(*found.values())))
        yield Advice(f"{place}: is {numbers} still right? The reference changed it.")
