"""What the hidden part of a graded cell calls. Courses store this module's name.

The judge runs in a process of its own and reads the submitted files. It never looks at the
objects in a kernel.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from dice_dojo.errors import DojoError
from dice_dojo.intake.answer import answer_in_file, answer_in_folder
from dice_dojo.kit.kit import Kit
from dice_dojo.marking import open_marker
from dice_dojo.platforms.nbgrader_cells import Record, outcome_text, partial_score


def judge(name: str, kit: str | None = None) -> Callable[[str], float | None]:
    """For a graded cell that runs in a kernel, beside its saved notebook."""

    def check_stage(stage: str) -> float | None:
        record = verdict(name, kit, Path(f"{name}.ipynb"), [stage])
        print(outcome_text(record, stage))
        return partial_score(record, stage)

    return check_stage


def verdict(name: str, kit: str | None, work: Path, stages: Iterable[str]) -> Record:
    """The result record for a notebook, or for the answer in a student's folder."""
    command = [sys.executable, "-P", "-X", "utf8", "-m", __name__, name, kit or "", str(work)]
    run = subprocess.run(
        [*command, *stages],
        env=os.environ | {"PYTHONHASHSEED": "0"},  # As in a worker.
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    try:
        record: Record = json.loads(run.stdout)
    except ValueError:
        why = run.stderr.strip().rpartition("\n")[2] or "The judge stopped. Grade again."
        return {"status": "unreadable", "remarks": [why], "review": [why]}
    return record


def mark(name: str, root: str, path: str, *stage_ids: str) -> Record:
    """A folder is searched as `dojo grade` searches it, so that both mark the same file."""
    kit, work = Kit(Path(root)) if root else Kit(), Path(path).resolve()
    kata = kit.kata(name)
    wanted = set(map(kata.stage, stage_ids))
    stages = tuple(stage for stage in kata.stages if stage in wanted)
    answer = answer_in_folder(work, kata) if work.is_dir() else answer_in_file(work, kata)
    with open_marker(kata, stages, secrets=[work]) as marker:
        return {**marker.mark(answer).record(), "file": answer.file}


if __name__ == "__main__":
    try:
        print(json.dumps(mark(*sys.argv[1:])))
    except (DojoError, OSError) as error:
        sys.exit(" ".join(str(error).split()))
