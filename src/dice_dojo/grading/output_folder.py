"""The output folder: the files that a run writes, and what the folder remembers between runs."""

import contextlib
import glob
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from dice_dojo import files
from dice_dojo.errors import DojoError
from dice_dojo.grading.judging import digest
from dice_dojo.grading.marks import Mark, standing
from dice_dojo.intake.tree import is_litter

FOR_UPLOAD = ("upload-to-*.csv", "return-to-*.zip")
# What may lie in an output folder without being a student's work.
NOT_WORK = re.compile(r"feedback|backups|results\.json|return-to-\w+\.zip|.*\.(csv|html|xlsx?|ods)")


def check_place(out: Path, source: Path) -> None:
    """The output folder is left out of the download, so it must hold nobody's work."""
    if out.resolve() == source.resolve() or out.is_file():
        raise DojoError(f"{out} cannot take the marks. Give --out a folder of its own.")
    if not out.is_dir() or not out.resolve().is_relative_to(source.resolve()):
        return
    is_output = (out / "report.html").exists() or (out / ".dojo" / "policy.json").exists()
    for path in sorted(out.iterdir()):
        if not is_litter(path.name) and not (is_output and NOT_WORK.fullmatch(path.name)):
            raise DojoError(
                f"{out} lies among the submissions and holds {path.name}, which may be a "
                f"student's work. Give --out a new folder, or one outside {source}."
            )


@contextlib.contextmanager
def locked(path: Path, refusal: str) -> Iterator[None]:
    """The system frees the lock when its process ends, even by a kill."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(path).acquire(timeout=0)
    except Timeout:
        raise DojoError(refusal) from None
    with held:
        yield


class OutputFolder:
    """Replaces freely what it wrote itself for this kata, and backs up anything else."""

    def __init__(self, folder: Path, kata: str) -> None:
        self.folder, self.kata = folder, kata
        self.before: dict[str, str] = self.recall("written", "files")
        self.written: dict[str, str] = {}
        self.backups: list[Path] = []

    def _state(self, name: str) -> Path:
        return self.folder / ".dojo" / f"{name}.json"

    def recall(self, name: str, key: str) -> dict[str, Any]:
        state = files.read_state(self._state(name), kata=str, **{key: dict})
        return dict(state[key]) if state.get("kata") == self.kata else {}

    def remember(self, name: str, key: str, value: dict[str, Any]) -> None:
        files.write_state(self._state(name), {"kata": self.kata, key: value})

    @property
    def last_kata(self) -> str:
        return str(files.read_state(self._state("policy"), kata=str).get("kata", self.kata))

    def write(self, name: str, content: str | bytes) -> None:
        path, new = self.folder / name, digest([content])
        old = digest([path.read_bytes()]) if path.exists() else None
        if old not in (None, new, self.before.get(name)):
            self.backups.append(files.back_up(path, self.folder / "backups"))
        if old != new:
            files.write(path, content)
        self.written[name] = new

    def back_up_each_version(self, path: Path) -> None:
        """Copy one of the instructor's files to backups/, unless its last copy is the same."""
        folder = self.folder / "backups"
        copies = list(folder.glob(f"{glob.escape(path.name)}.*.bak"))
        last = max(copies, key=lambda copy: copy.stat().st_mtime_ns, default=None)
        if last is None or last.read_bytes() != path.read_bytes():
            files.back_up(path, folder)

    def finish(self) -> None:
        """Remove the pages of students who have gone, and note what is ours. A file for upload
        that this run did not write may hold old marks, so it must not lie ready. Nor must a page
        of another kata's."""
        for name in self.before.keys() - self.written.keys():
            path = self.folder / name
            is_page = re.fullmatch(r"feedback/[^/\\]+", name) and path.exists()
            if is_page and digest([path.read_bytes()]) == self.before[name]:
                path.unlink()
        same_kata = files.read_state(self._state("written")).get("kata", self.kata) == self.kata
        patterns = FOR_UPLOAD if same_kata else [*FOR_UPLOAD, "feedback/*.html"]
        for path in [path for pattern in patterns for path in self.folder.glob(pattern)]:
            if path.relative_to(self.folder).as_posix() not in self.written:
                self.backups.append(files.back_up(path, self.folder / "backups"))
                path.unlink()
        self.remember("written", "files", self.written)

    def moved(self, marks: list[Mark]) -> list[tuple[str, str, str]]:
        """Each student whose mark differs from that in results.json, with the old and new."""
        old = {}
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
            records = json.loads((self.folder / "results.json").read_bytes())
            old = {r["student"]: standing_in(r) for r in records if r["kata"] == self.kata}
        if not old:
            return []
        new = {mark.submitter.id: mark.standing for mark in marks}
        labels = {mark.submitter.id: mark.submitter.label for mark in marks}
        return [
            (labels.get(who, who), old.get(who, "new"), new.get(who, "gone"))
            for who in new | old
            if old.get(who) != new.get(who)
        ]


def standing_in(record: dict[str, Any]) -> str:
    excused = record.get("excused", False)
    return standing(record["score"], record["max_score"], record["status"], excused)
