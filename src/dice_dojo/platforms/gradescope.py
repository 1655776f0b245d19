"""The Gradescope autograder: a zip of this package and one kata, and what it runs there."""

import io
import json
import os
import stat
import subprocess
import sys
import zipfile
from collections.abc import Sequence
from importlib.metadata import requires
from pathlib import Path
from typing import Any

from dice_dojo import files
from dice_dojo.feedback.results import Result
from dice_dojo.intake.answer import answer_in_folder
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import PACKAGE, Kit
from dice_dojo.kit.manifest import Stage
from dice_dojo.marking import open_marker

SCRIPTS_FOLDER = Path(__file__).with_name("gradescope_scripts")
SCRIPTS = ("setup.sh", "run_autograder")
USUAL_PACKAGES = ["numpy"]  # Students import it, as Jupyter's usual installations have it.
NOBODY = 65534  # The id of that user, and of its group.
UNIX = 3  # The system under which a zip's entries have a mode.
UNFINISHED = (
    "NOT GRADED. The autograder stopped before it had a mark, so this 0 says nothing about your "
    "work. Submit again, and tell your instructor if it happens again."
)


def autograder(
    kata: Kata, stages: tuple[Stage, ...], visibility: str, packages: Sequence[str]
) -> bytes:
    ours = [line for line in requires("dice-dojo") or [] if "extra ==" not in line]
    settings = {"format": 1, "kata": kata.name, "through": stages[-1].id, "visibility": visibility}
    texts = {name: (SCRIPTS_FOLDER / name).read_text(encoding="utf-8") for name in SCRIPTS}
    texts["requirements.txt"] = "\n".join([*ours, *USUAL_PACKAGES, *packages]) + "\n"
    texts["settings.json"] = json.dumps(settings)
    texts["unfinished.json"] = json.dumps(unfinished())
    contents = {name: text.encode() for name, text in texts.items()}
    return zipped(contents | package_files() | kit_files(kata))


def package_files() -> dict[str, bytes]:
    contents = {}
    for path in sorted(PACKAGE.rglob("*")):
        name = path.relative_to(PACKAGE.parent)
        if path.is_file() and not {"_kit", "__pycache__"} & set(name.parts):
            contents[name.as_posix()] = path.read_bytes()
    return contents


def kit_files(kata: Kata) -> dict[str, bytes]:
    paths = [*kata.files(), *sorted(kata.suites.parent.glob("*.py"))]
    # The other katas' stubs let the grader tell an answer to one of them from an answer to this.
    for other in Kit(kata.root).katas():
        paths += [other.folder / "kata.toml", other.folder / other.filename]
    return {f"dice_dojo/_kit/{p.relative_to(kata.root).as_posix()}": p.read_bytes() for p in paths}


def zipped(contents: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for filename, content in contents.items():
            mode = 0o755 if filename in SCRIPTS else 0o644
            info = zipfile.ZipInfo(filename)
            info.create_system = UNIX
            info.external_attr = (stat.S_IFREG | mode) << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def results(score: float, lines: list[str]) -> dict[str, Any]:
    """What a student sees at once. Gradescope reads the output as HTML unless told otherwise."""
    return {
        "score": score,
        "output": "\n".join(lines),
        "output_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
    }


def unfinished() -> dict[str, Any]:
    return {**results(0, [UNFINISHED]), "extra_data": {"status": "unreadable"}, "tests": []}


def as_gradescope(result: Result, kata: Kata, visibility: str) -> dict[str, Any]:
    """Gradescope has no 'not graded', and hides the output of a run that gives no score. So
    there alone, ungraded work shows 0, with the reason for the student to see at once."""
    lines = list(result.remarks)
    if result.score is None:
        lines.insert(0, f"NOT GRADED ({result.status}). Put this right and submit again.")
    elif visibility != "visible":
        lines.insert(0, "Your answer was marked. Your instructor decides when you see more.")
    tests = [
        {
            "number": f"{number:02}",
            "name": kata.stage(stage.id).title,
            "score": stage.score,
            "max_score": stage.max_score,
            "output": stage.message,
            "output_format": "text",
            "visibility": visibility,
        }
        for number, stage in enumerate(result.stages, 1)
    ]
    extra = {key: result.record()[key] for key in ("status", "review", "protections")}
    return {**results(result.score or 0, lines), "extra_data": extra, "tests": tests}


def other_user() -> tuple[int, int] | None:
    """Gradescope starts the autograder as root. A student's code runs as `nobody`, to whom
    `run_autograder` has closed the source and the results, if that user can run our Python."""
    if sys.platform == "win32" or os.geteuid() != 0:
        return None
    command = [sys.executable, "-I", "-c", "import packaging"]
    try:
        subprocess.run(command, user=NOBODY, group=NOBODY, extra_groups=[], cwd="/", check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return NOBODY, NOBODY


def main(root: Path) -> None:
    """What `run_autograder` runs on Gradescope: one submission in, results.json out."""
    settings = json.loads((root / "source" / "settings.json").read_bytes())
    kata = Kit().kata(settings["kata"])
    stages = kata.select(through=settings["through"])
    with open_marker(kata, stages, secrets=[root], user=other_user()) as marker:
        result = marker.mark(answer_in_folder(root / "submission", kata))
    results = as_gradescope(result, kata, settings["visibility"])
    files.write(root / "results" / "results.json", json.dumps(results, indent=1))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
