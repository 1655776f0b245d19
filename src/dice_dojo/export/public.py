"""What both the hand-out and the notebook tell their checker about a kata."""

from dice_dojo.export.checker.stages import PublicStage
from dice_dojo.kit.given import SELF_CHECK_SUFFIX
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage


def public_stage(stage: Stage) -> PublicStage:
    examples = [(each.call, each.relation, each.expected) for each in stage.public_examples]
    functions = list(stage.functions)
    return PublicStage(stage.id, stage.title, functions, examples, stage.example_seconds)


def table_name(kata: Kata) -> str:
    return kata.name + SELF_CHECK_SUFFIX
