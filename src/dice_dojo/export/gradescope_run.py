"""What `run_autograder` runs on Gradescope: one submission in, results.json out."""

import json
import sys
from pathlib import Path
from typing import Any

from dice_dojo import files
from dice_dojo.feedback.results import Result
from dice_dojo.intake.answer import Search
from dice_dojo.intake.tree import walk
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.marking import open_marker


def as_gradescope(result: Result, kata: Kata) -> dict[str, Any]:
    """Gradescope has no 'not graded', and hides the output of a run that gives no score. So
    there alone, ungraded work shows 0, with the reason for the student to see at once."""
    lines = list(result.remarks)
    if result.score is None:
        lines.insert(0, f"NOT GRADED ({result.status}). Put this right and submit again.")
    tests = [
        {
            "number": f"{number:02}",
            "name": kata.stage(stage.id).title,
            "score": stage.score,
            "max_score": stage.max_score,
            "output": stage.message,
            "visibility": "visible",
        }
        for number, stage in enumerate(result.stages, 1)
    ]
    return {
        "score": result.score or 0,
        "output": "\n".join(lines),
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": {key: result.record()[key] for key in ("status", "review", "protections")},
        "tests": tests,
    }


def main(root: Path, name: str, last_stage: str) -> None:
    kata = Kit().kata(name)
    stages = kata.select(through=last_stage)
    answer = Search(kata, Kit().katas(), keep_cells=False).answer(list(walk(root / "submission")))
    if answer.program is None:
        result = Result.ungraded(name, stages, answer.status, answer.reason)
    else:
        with open_marker(kata, stages, secrets=[root]) as judge:
            result = judge.mark_program(answer.program)
    files.write(
        root / "results" / "results.json", json.dumps(as_gradescope(result, kata), indent=1)
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], sys.argv[3])
