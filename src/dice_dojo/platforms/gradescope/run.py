"""What `run_autograder` runs on Gradescope: one submission in, results.json out."""

import json
import sys
from pathlib import Path

from dice_dojo import files
from dice_dojo.intake.answer import answer_in_folder
from dice_dojo.kit.kit import Kit
from dice_dojo.marking import open_marker
from dice_dojo.platforms.gradescope.results import as_gradescope


def main(root: Path) -> None:
    settings = json.loads((root / "source" / "settings.json").read_bytes())
    kata = Kit().kata(settings["kata"])
    stages = kata.select(through=settings["through"])
    with open_marker(kata, stages, secrets=[root]) as marker:
        result = marker.mark(answer_in_folder(root / "submission", kata))
    results = as_gradescope(result, kata, settings["visibility"])
    files.write(root / "results" / "results.json", json.dumps(results, indent=1))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
