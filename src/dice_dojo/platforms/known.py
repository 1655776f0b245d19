"""Every platform whose downloads are recognised. An earlier one has the first pick of names."""

from dice_dojo.platforms.blackboard import Blackboard
from dice_dojo.platforms.brightspace import Brightspace
from dice_dojo.platforms.canvas import Canvas
from dice_dojo.platforms.classroom import GitHubClassroom
from dice_dojo.platforms.gradescope.download import Gradescope
from dice_dojo.platforms.moodle import Moodle
from dice_dojo.platforms.nbgrader.download import Nbgrader

PLATFORMS = (
    Gradescope(),
    GitHubClassroom(),
    Blackboard(),
    Moodle(),
    Brightspace(),
    Canvas(),
    Nbgrader(),
)
