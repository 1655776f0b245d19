"""Show a slip only if undoing it changes what the failing call does."""

from collections.abc import Iterator

from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues import linted, slips
from dice_dojo.feedback.clues.bench import is_right
from dice_dojo.feedback.clues.samples import sample_of
from dice_dojo.feedback.clues.scene import Scene
from dice_dojo.feedback.clues.slips.slip import Proof, Slip


def find(scene: Scene) -> Iterator[Clue]:
    for file, slip in suspects(scene):
        if bears_on_the_call(scene, file, slip):
            yield scene.clue("pattern", (file, slip.line), slip.text, slip.gist)


def suspects(scene: Scene) -> list[tuple[str, Slip]]:
    """The slips on lines that ran, each with its file."""
    found = [
        (file, slip)
        for file, source, node in scene.nodes_that_ran()
        for kind in slips.KINDS
        for slip in kind(source, node)
    ]
    for file, lines in scene.trace.lines.items():
        misspelt = linted.misspelt_variables(scene.source(file))
        found += [(file, slip) for slip in misspelt if slip.line in lines]
    return [(file, slip) for file, slip in found if slip.fix]


def bears_on_the_call(scene: Scene, file: str, slip: Slip) -> bool:
    answers = scene.bench.attempt(scene.call, file, slip.fix).answers
    if answers is None:
        return False
    if slip.proof is Proof.CHANGES_THE_ANSWER:
        before = scene.trace.answers
        return is_right(scene.call, answers) or bool(before and answers.values != before.values)
    if not is_right(scene.call, answers):
        return False
    if slip.proof is Proof.CORRECTS_THE_CALL:
        return True
    sample = sample_of(scene.bench, scene.finding)
    return sample is not None and len(sample) > 1 and scene.bench.passes(sample, file, slip.fix)
