from dice_dojo.platforms.nbgrader.course import Course

__all__ = ["Course"]
