"""Why an instructor should look at a mark before trusting it."""

from dice_dojo.feedback import missing, wording
from dice_dojo.feedback.remarks import on_skip
from dice_dojo.judge.failure import Finding
from dice_dojo.judge.verdict import Verdict
from dice_dojo.kit.kata import Kata

# Code that raises one of these here may work on the student's own machine.
SURROUNDINGS = {"ImportError", "OSError", "MemoryError", "NameError"}
MOST_SKIPS = 2


def doubts(kata: Kata, verdict: Verdict) -> list[str]:
    failed = [each for each in verdict.stages if not each.passed]
    if not failed:
        return []
    found = [
        doubt(kata, verdict, each.stage.title, finding)
        for each in failed
        for finding in each.findings.values()
    ]
    found += verdict.program.doubts
    if any(each.main_finding.failure.kind != "unwritten" for each in failed):
        found += [on_skip(verdict.program, *skipped) for skipped in verdict.skipped[:MOST_SKIPS]]
    return [each for each in found if each]


def doubt(kata: Kata, verdict: Verdict, title: str, finding: Finding) -> str:
    failure = finding.failure
    if failure.kind == "missing" and missing.cause(kata, verdict, finding):
        return f"{failure.detail} is missing or misnamed."
    if failure.kind == "stopped":
        return f"{title} {wording.broken_limit(failure)}"
    if SURROUNDINGS.intersection(failure.error_kinds):
        return f"{title} raised {wording.exception(failure)}".rstrip(".") + "."
    return ""
