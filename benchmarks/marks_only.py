"""`dojo` without the search for clues and for look-alikes, to show what those two cost."""

from dice_dojo.cli.main import main
from dice_dojo.feedback.clues import search
from dice_dojo.grading import publishing

if __name__ == "__main__":
    assert search.with_clues and publishing.look_alikes
    search.with_clues = lambda result, *_: result
    publishing.look_alikes = lambda *_: []
    main()
