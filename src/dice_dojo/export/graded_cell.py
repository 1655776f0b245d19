"""The hidden part of each course's graded cells imports `judge` from here, so it must stay."""

from dice_dojo.platforms.nbgrader.graded_cell import NotGraded, StageFailed, judge

__all__ = ["NotGraded", "StageFailed", "judge"]
