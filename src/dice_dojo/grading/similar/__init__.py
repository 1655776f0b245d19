"""Look-alikes: evidence of copying, for a person to weigh. docs/look-alikes.md has the method."""

from dice_dojo.grading.similar.page import look_alikes_page
from dice_dojo.grading.similar.search import LookAlike, Work, look_alikes

__all__ = ["LookAlike", "Work", "look_alikes", "look_alikes_page"]
