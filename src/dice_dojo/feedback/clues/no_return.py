"""The call gave None."""

from collections.abc import Iterator

from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues import origins
from dice_dojo.feedback.clues.scene import Scene


def find(scene: Scene) -> Iterator[Clue]:
    answers, outermost = scene.trace.answers, scene.frames_called_by(None)
    if scene.failure.kind != "wrong" or scene.failure.expects_error or not outermost:
        return
    returned = scene.trace.frames[outermost[-1]].returned
    if answers and answers.values == [None] and returned and returned.is_none:
        origin = origins.of_ending(scene, outermost[-1])
        yield scene.clue("no_return", origin.place, origin.text, origin.gist)
