"""A learner's folder: their files, and a note of how far they have come."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zlib import crc32

from dice_dojo import files
from dice_dojo.errors import DojoError
from dice_dojo.feedback.blocks import Block, as_text
from dice_dojo.feedback.results import Result
from dice_dojo.files import Written, write_bundle
from dice_dojo.kit import pages
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.kit.manifest import Stage
from dice_dojo.practice.progress import Progress
from dice_dojo.practice.stubs import starter_tests

STATE = Path(".dojo", "workspace.json")


@dataclass(frozen=True)
class Hints:
    """What a learner has been given for a stage, out of `total`."""

    texts: tuple[str, ...]
    own: tuple[tuple[Block, ...], ...]  # About the learner's own code. They come after `texts`.
    total: int

    @property
    def all_given(self) -> bool:
        return len(self.texts) + len(self.own) == self.total


@dataclass(frozen=True)
class Workspace:
    root: Path
    kit: Kit

    @classmethod
    def find(cls, kit: Kit | None) -> "Workspace":
        """The workspace around the current folder. A clone or a hand-out serves as one too."""
        here = Path.cwd()
        root = next((folder for folder in [here, *here.parents] if (folder / STATE).exists()), None)
        if kit is None:
            stored = cls(root, Kit())._state()["kit"] if root else ""
            kit = Kit(Path(stored)) if stored else Kit()
        return cls(root or here, kit)

    def _state(self) -> dict[str, Any]:
        fresh = {"kit": "" if self.kit.built_in else str(self.kit.root), "katas": {}}
        return files.read_state(self.root / STATE, kit=str, katas=dict) or fresh

    @property
    def started(self) -> bool:
        return (self.root / STATE).exists()

    def _existing(self, kata: Kata) -> Path | None:
        folders = [Path.cwd(), self.root / kata.name, self.root, self.root / "katas" / kata.name]
        return next((p for folder in folders if (p := folder / kata.filename).is_file()), None)

    def file(self, kata: Kata) -> Path:
        if path := self._existing(kata):
            return path
        raise DojoError(
            f"There is no {kata.filename} here. Go to your workspace, or make one with: dojo start"
        )

    def katas(self) -> dict[Kata, Path]:
        return {kata: path for kata in self.kit.katas() if (path := self._existing(kata))}

    def kata(self, name: str | None = None) -> Kata:
        """The kata named, else that of the current folder, else the one last worked on."""
        if name:
            return self.kit.kata(name)
        if not (found := self.katas()):
            raise DojoError(
                f"There is no kata here. Name one ({', '.join(self.kit.names())}), "
                "or go to your workspace, or make one: dojo start"
            )
        here = [kata for kata, path in found.items() if path.parent == Path.cwd()]
        choices = here or list(found)
        edited = [kata for kata in choices if found[kata].read_bytes() != kata.stub.encode()]
        checked = [kata for kata in choices if kata.name in self._state()["katas"]]
        if worked_on := edited or checked:
            return max(worked_on, key=lambda kata: found[kata].stat().st_mtime_ns)
        return choices[0]

    def progress(self, kata: Kata) -> Progress:
        try:
            return Progress(**self._state()["katas"][kata.name])
        except (KeyError, TypeError):
            return Progress()

    def _save(self, kata: Kata, progress: Progress) -> None:
        state = self._state()
        state["katas"][kata.name] = vars(progress)
        files.write_state(self.root / STATE, state)

    def record(self, kata: Kata, result: Result) -> None:
        self._save(kata, self.progress(kata).after(kata, result))

    def next_hints(
        self, kata: Kata, stage: Stage, own: tuple[tuple[Block, ...], ...] = ()
    ) -> Hints:
        """The hints so far, with one more than last time.

        Code that is nearly right gets its `own` hints in place of the stage's remaining ones.
        They are counted apart for each mistake, so that a new edit is never shown at once.
        """
        progress = self.progress(kata)
        seen = progress.hints.get(stage.id, 0)
        if own:
            key = f"{stage.id} {crc32(as_text(own[0]).encode())}"
            progress.hints[key] = min(progress.hints.get(key, 0) + 1, len(own))
            texts = stage.hints[:seen]
            hints = Hints(texts, own[: progress.hints[key]], len(texts) + len(own))
        else:
            progress.hints[stage.id] = min(seen + 1, len(stage.hints))
            hints = Hints(stage.hints[: seen + 1], (), len(stage.hints))
        self._save(kata, progress)
        return hints

    def reset(self, kata: Kata, stage: Stage | None) -> tuple[Path, Path | None]:
        """Put the stub or a checkpoint in the learner's file. Returns the file and its backup."""
        path = self._existing(kata)
        if path is None:
            path = self.root / kata.name / kata.filename if self.started else self.file(kata)
        backup = files.write_with_backup(path, kata.checkpoint(stage) if stage else kata.stub)
        solved = [each.id for each in kata.select(through=stage.id)] if stage else []
        self._save(kata, Progress(solved, len(solved), {}))
        return path, backup


def workspace_files(katas: list[Kata]) -> dict[str, str]:
    contents = {}
    for kata in katas:
        how = f"Run `dojo watch` in this folder, then edit `{kata.filename}` and save."
        contents[f"{kata.name}/README.md"] = pages.readme(kata, how)
        contents[f"{kata.name}/{kata.filename}"] = kata.stub
        contents[f"{kata.name}/test_{kata.filename}"] = starter_tests(kata)
    return contents


def start(folder: Path, kit: Kit) -> Written:
    """Make a workspace, or add to one what it lacks. The learner's Python files are left alone."""
    workspace, contents = Workspace(folder, kit), workspace_files(kit.katas())
    data = {f"{kata.name}/{n}": d for kata in kit.katas() for n, d in kata.public_data.items()}
    theirs = [name for name in contents if name.endswith(".py")]
    written = write_bundle(folder, {**contents, **data}, theirs)
    state = workspace._state() | {"kit": "" if kit.built_in else str(kit.root)}
    files.write_state(folder / STATE, state)
    return written
