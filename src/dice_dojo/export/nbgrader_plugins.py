"""Each course's nbgrader_config.py names these classes here, so they must stay."""

from dice_dojo.platforms.nbgrader.grade_export import ExportGraded
from dice_dojo.platforms.nbgrader.plugins import MendCells, RunGradedCells, SaveVerdicts

__all__ = ["ExportGraded", "MendCells", "RunGradedCells", "SaveVerdicts"]
