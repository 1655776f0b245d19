"""Search for an edit to one line with which the real suites pass the stage."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues.bench import Bench
from dice_dojo.feedback.clues.candidates import (
    Candidate,
    respelling,
    second_edits,
    slip_fixes,
    small_edits,
)
from dice_dojo.feedback.clues.proof import Objection, Prover
from dice_dojo.feedback.clues.samples import affordable, sample_of, varied
from dice_dojo.feedback.clues.scene import Scene
from dice_dojo.judge.cases import Cases
from dice_dojo.judge.verdict import StageVerdict, Verdict

if TYPE_CHECKING:
    from dice_dojo.judge.suites import Suites

MOST_EDITS = 600  # For one stage.
MOST_REFUTED = 4  # Edits that pass the samples and then fail the suites, for one submission.
MOST_LINES = 3


class Repairer:
    """One serves all the failing stages of a submission, which one edit may repair together."""

    def __init__(self, bench: Bench, suites: "Suites", verdict: Verdict) -> None:
        self.bench, self.verdict = bench, verdict
        self.prover = Prover(bench.loaded, suites, verdict)
        self.refuted = 0

    def find(self, scene: Scene, tried: StageVerdict) -> Iterator[Clue]:
        fixes = [*slip_fixes(scene), *respelling(scene)]
        repairs = self._proved(fixes, scene, tried)
        is_the_stub = scene.failure.kind == "unwritten" and len(scene.trace.steps) <= 1
        if not repairs and not is_the_stub:
            edits = [*second_edits(scene, fixes), *small_edits(scene)]
            repairs = self._proved(edits[:MOST_EDITS], scene, tried)
        if len(repairs) == MOST_LINES and repairs[0].edit.size == repairs[1].edit.size:
            return  # Any of them would be a guess.
        for found in repairs:
            text = "One small change to this line makes the stage pass."
            if others := [other for other in repairs if other is not found]:
                places = " or ".join(where(other, found.file) for other in others)
                text += f" A change to {places} would do so too."
            gist = f"one line is wrong, in {found.edit.about}"
            yield scene.clue("repair", found.place, text, gist, found.edit.text)

    def _proved(self, edits: list[Candidate], scene: Scene, tried: StageVerdict) -> list[Candidate]:
        """The first edit of each line that the suites confirm."""
        hopeful = [each for each in edits if self._passes(each, [scene.call])]
        sample = sample_of(self.bench, scene.finding) if hopeful else None
        samples = [sample] if sample else []
        proved: dict[tuple[str, int], Candidate] = {}
        for candidate in hopeful:
            if self.refuted >= MOST_REFUTED or len(proved) >= MOST_LINES:
                break
            if candidate.place in proved or not self._passes(candidate, samples):
                continue
            if skips_the_error(scene, candidate, samples):
                continue
            if not self._passes(candidate, self._samples_that_passed):
                continue
            if objection := self.prover.objection(candidate, tried):
                samples += self._learnt_from(objection)
            else:
                proved[candidate.place] = candidate
        return list(proved.values())

    def _learnt_from(self, objection: Objection) -> list[Cases]:
        """The inputs that refuted one edit are tried early on the next."""
        self.refuted += 1
        if objection.finding is None:
            return []
        if objection.finding.failure.kind == "stopped":
            self.bench.lost_workers += 1
        sample = sample_of(self.bench, objection.finding)
        return [sample] if sample else []

    def _passes(self, candidate: Candidate, samples: list[Cases]) -> bool:
        return all(self.bench.passes(each, candidate.file, [candidate.edit]) for each in samples)

    @cached_property
    def _samples_that_passed(self) -> list[Cases]:
        whole = [each for each in self.verdict.stages if each.passed and not each.share]
        largest = [max(each.notes.checked, key=len) for each in whole if each.notes.checked]
        samples = [affordable(self.bench, cases.only(varied(cases))) for cases in largest]
        return [sample for sample in samples if sample]


def skips_the_error(scene: Scene, candidate: Candidate, samples: list[Cases]) -> bool:
    """An edit that only keeps the line that raised from ever running mends nothing."""
    place = scene.failure.file, scene.failure.line
    if scene.failure.kind != "raised" or candidate.place == place or not samples:
        return False
    return place not in scene.bench.attempt(samples[0], candidate.file, [candidate.edit]).lines


def where(candidate: Candidate, seen_from: str) -> str:
    line = f"line {candidate.edit.line}"
    return line if candidate.file == seen_from else f"{candidate.file}, {line}"
