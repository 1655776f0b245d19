"""What the hidden part of a graded cell calls.

The judge runs in a process of its own and reads the submitted files. It never looks at the
objects in a kernel.
"""

import json
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from dice_dojo.errors import DojoError
from dice_dojo.intake.answer import answer_in_file, answer_in_folder
from dice_dojo.kit.kit import Kit
from dice_dojo.marking import open_marker

Record = dict[str, Any]


class StageFailed(Exception):
    """Jupyter shows the message alone, with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return str(self).split("\n")


class NotGraded(Exception):
    """There is no verdict. Our course settings leave the score empty."""

    def _render_traceback_(self) -> list[str]:
        return [f"Not graded: {self}"]


def judge(name: str, kit: str | None = None) -> Callable[[str], None]:
    """For a graded cell that runs in a kernel, beside its saved notebook."""

    def check_stage(stage: str) -> None:
        print(outcome_text(verdict(name, kit, Path(f"{name}.ipynb"), [stage]), stage))

    return check_stage


def verdict(name: str, kit: str | None, work: Path, stages: Iterable[str]) -> Record:
    """The result record for a notebook, or for the answer in a student's folder."""
    command = [sys.executable, "-P", "-X", "utf8", "-m", __name__, name, kit or "", str(work)]
    run = subprocess.run(
        [*command, *stages], capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL
    )
    try:
        record: Record = json.loads(run.stdout)
    except ValueError:
        why = run.stderr.strip().rpartition("\n")[2] or "The judge stopped. Grade again."
        return {"status": "unreadable", "remarks": [why], "review": [why]}
    return record


def outcome_text(record: Record, stage: str) -> str:
    """A graded cell's output. Unless the stage passed, it is raised."""
    if record["status"] != "graded":
        raise NotGraded(" ".join(record["remarks"]))
    result = next(each for each in record["stages"] if each["id"] == stage)
    passed = result["outcome"] == "passed"
    parts = ["Passed.", result["message"]] if passed else [result["message"]]
    if result is record["stages"][0]:
        parts += record["remarks"]
        if (file := record.get("file")) and Path(file).name != f"{record['kata']}.ipynb":
            parts.append(f"The marks are for {file}.")
    text = "\n\n".join(part for part in parts if part)
    if not passed:
        raise StageFailed(text)
    return text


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
