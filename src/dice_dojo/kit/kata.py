"""A kata: a folder in each of a kit's katas/, solutions/ and tests/hidden/."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from dice_dojo.core.program import Piece, Program
from dice_dojo.errors import DojoError, KitError
from dice_dojo.kit import inputs
from dice_dojo.kit.examples import without_checks
from dice_dojo.kit.manifest import Manifest, Stage, read_manifest
from dice_dojo.kit.sections import FIRST_WEEK, Section, sections, without_stages
from dice_dojo.text import decode

PARTS = ("katas", "solutions", "tests/hidden")
MATCHES = ("exact", "part", "inputs", "amount")  # See feedback/known_mistakes.py.


@dataclass(frozen=True)
class Mistake:
    """A known mistake: the reference with some of its definitions replaced by wrong ones."""

    id: str
    explanation: str
    summary: str
    stages: tuple[str, ...]
    match: str
    source: str
    path: Path


@dataclass(frozen=True)
class Kata:
    root: Path
    name: str

    @property
    def folder(self) -> Path:
        return self.root / "katas" / self.name

    @property
    def solutions(self) -> Path:
        return self.root / "solutions" / self.name

    @property
    def suites(self) -> Path:
        return self.root / "tests" / "hidden" / self.name

    @property
    def filename(self) -> str:
        return f"{self.name}.py"

    @property
    def manifest_path(self) -> Path:
        return self.folder / "kata.toml"

    @property
    def reference_path(self) -> Path:
        return self.solutions / self.filename

    @property
    def inputs_path(self) -> Path:
        return self.suites / inputs.INPUTS

    @cached_property
    def listed_stages(self) -> list[inputs.ListedStage]:
        """Those of inputs.txt, if the kata has one."""
        if not self.inputs_path.is_file():
            return []
        cases = inputs.read_cases(self.inputs_path, read(self.inputs_path))
        drawn = inputs.read_drawn(self.suites / inputs.DRAWN)
        return inputs.stages_of(inputs.with_drawn(cases, drawn), self.reference)

    def data_files(self, cases: Iterable[inputs.Case]) -> dict[str, bytes]:
        return {name: data for c in cases for name, data in c.files_in(self.solutions).items()}

    @property
    def public_data(self) -> dict[str, bytes]:
        """The data files of the public examples, which students are given."""
        return self.data_files(case for stage in self.listed_stages for case in stage.public)

    def files_without_secrets(self) -> dict[Path, bytes]:
        """The content of each of `files`, less the secret cases and the data that only they use."""
        contents = {path: path.read_bytes() for path in self.files()}
        cases = [case for stage in self.listed_stages for case in stage.cases]
        if cases:
            contents[self.inputs_path] = inputs.without_secrets(read(self.inputs_path)).encode()
            contents.pop(self.suites / inputs.DRAWN, None)
            shared = self.data_files(case for case in cases if not case.is_secret)
            for name in self.data_files(cases).keys() - shared.keys():
                contents.pop(self.solutions / name, None)
        return contents

    @cached_property
    def manifest(self) -> Manifest:
        return read_manifest(self.manifest_path, read(self.manifest_path))

    @property
    def stages(self) -> tuple[Stage, ...]:
        return self.manifest.stages

    @property
    def core(self) -> tuple[Stage, ...]:
        return tuple(stage for stage in self.stages if not stage.extension)

    @cached_property
    def functions(self) -> tuple[str, ...]:
        return functions_of(self.stages)

    @cached_property
    def rules(self) -> str:
        return without_checks(read(self.folder / "README.md"))

    @cached_property
    def stub(self) -> str:
        return read(self.folder / self.filename)

    @cached_property
    def extension_stub(self) -> str:
        path = self.folder / "extensions.py"
        return read(path) if path.exists() else ""

    @cached_property
    def stub_sections(self) -> dict[str, Section]:
        extensions = sections(self.extension_stub, self.functions)
        return sections(self.stub, self.functions) | extensions

    @cached_property
    def reference(self) -> str:
        return read(self.reference_path)

    @property
    def reference_program(self) -> Program:
        return Program.of(self.filename, self.reference)

    def mistake_program(self, mistake: Mistake) -> Program:
        """The reference, with the mistake's definitions in place of its own."""
        pieces = (Piece("start", "from reference import *"), Piece(mistake.id, mistake.source))
        return Program(pieces, {"reference.py": self.reference})

    @cached_property
    def approaches(self) -> str:
        """Markdown on other ways to solve the kata. It may be empty."""
        path = self.solutions / "approaches.md"
        parts = [without_checks(read(path)).rstrip()] if path.exists() else []
        for source in self.other_solutions.values():
            tree = tree_of(source)
            description = ast.get_docstring(tree) or ""
            code = source.split("\n")[tree.body[0].end_lineno if description else 0 :]
            parts += [description, "```python\n" + "\n".join(code).strip() + "\n```"]
        return "\n\n".join(filter(None, parts))

    @cached_property
    def other_solutions(self) -> dict[Path, str]:
        """Whole programs for the core stages. Each one's docstring says how it works."""
        return {path: read(path) for path in sorted(self.solutions.glob("approaches/[!._]*.py"))}

    @cached_property
    def mistakes(self) -> dict[str, Mistake]:
        paths = sorted(self.solutions.glob("mistakes/[!._]*.py"))
        return {path.stem: read_mistake(path) for path in paths}

    def files(self) -> list[Path]:
        """Every file of the kata, in a fixed order."""
        found = (path for part in PARTS for path in (self.root / part / self.name).rglob("[!.]*"))
        return sorted(path for path in found if path.is_file() and path.suffix != ".pyc")

    def stage(self, wanted: str) -> Stage:
        """Find a stage by its id, title or number."""
        for number, stage in enumerate(self.stages, 1):
            if slug(wanted) in (stage.id, slug(stage.title), str(number)):
                return stage
        ids = ", ".join(stage.id for stage in self.stages)
        raise DojoError(f"{self.name} has no stage '{wanted}'. Choose one of: {ids}.")

    def select(self, extensions: bool = False, through: str | None = None) -> tuple[Stage, ...]:
        if through:
            return self.stages[: self.stages.index(self.stage(through)) + 1]
        return self.stages if extensions else self.core

    def numbered(self, stage: Stage) -> str:
        return f"{self.stages.index(stage) + 1:02}_{stage.id}"

    def suite(self, stage: Stage) -> Path:
        return self.suites / f"test_{self.numbered(stage)}.py"

    def cases_path(self, stage: Stage) -> Path:
        """Where an author adds an input to the stage."""
        is_listed = any(each.id == stage.id for each in self.listed_stages)
        return self.inputs_path if is_listed else self.suite(stage)

    def introduced_by(self, stage: Stage) -> list[str]:
        """The functions and classes that no earlier stage asks for."""
        known = functions_of(self.stages[: self.stages.index(stage)])
        names = [name for name in stage.functions if name not in known]
        for name in names:
            if name not in self.stub_sections:
                raise KitError(
                    f"{self.manifest_path}, stage {stage.id}: `functions` names {name}, "
                    "which the stub does not define. Correct the name, or add it to the stub."
                )
        return names

    def checkpoint_source(self, stage: Stage) -> Path:
        """The file that a stage's checkpoint is made from."""
        own = self.solutions / "checkpoints" / f"{self.numbered(stage)}.py"
        if own.exists():
            return own
        if (self.solutions / FIRST_WEEK).exists() and not stage.extension:
            return self.solutions / FIRST_WEEK
        return self.reference_path

    def checkpoint(self, stage: Stage) -> str:
        """A learner's file: solved up to this stage, with the stub for the rest."""
        path, reached = self.checkpoint_source(stage), self.select(through=stage.id)
        source = read(path)
        if path.parent != self.solutions or not self.functions:
            return source
        if path.name == FIRST_WEEK:
            source = without_stages(source, {each.id for each in self.stages[len(reached) :]})
        solved = functions_of(reached)
        done = (s.text for n, s in sections(source, self.functions).items() if n in solved)
        rest = (s.text for n, s in sections(self.stub, self.functions).items() if n not in solved)
        return "".join([*done, *rest])

    def solution(self, extensions: bool = False) -> str:
        """The reference as a learner reads it: whole, or cut after the last core function."""
        if extensions or self.core == self.stages:
            return self.reference
        core = functions_of(self.core)
        parts = sections(self.reference, self.functions)
        return "".join(section.text for name, section in parts.items() if name in core)


def functions_of(stages: Iterable[Stage | inputs.ListedStage]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for stage in stages for name in stage.functions))


def slug(words: str) -> str:
    return "_".join(words.lower().replace("-", " ").split())


@cache
def tree_of(source: str) -> ast.Module:
    return ast.parse(source)


def read(path: Path) -> str:
    """The text of one of a kata's files. A Python file with a syntax error is refused."""
    if not path.is_file():
        raise KitError(f"{path} is missing. The kata needs it: add it.")
    text = decode(path.read_bytes())
    if path.suffix == ".py":
        try:
            tree_of(text)
        except SyntaxError as error:
            raise KitError(f"{path}, line {error.lineno}: {error.msg}. Correct it.") from None
    return text


def read_mistake(path: Path) -> Mistake:
    """Read a known mistake's file without running it."""
    source = read(path)
    tree = tree_of(source)
    constants = {
        ast.unparse(node.targets[0]): node.value
        for node in tree.body
        if isinstance(node, ast.Assign)
    }
    try:
        stages, summary = (ast.literal_eval(constants[key]) for key in ("STAGES", "SUMMARY"))
    except (KeyError, ValueError):
        stages = summary = None
    explanation = ast.get_docstring(tree)
    if not (explanation and isinstance(summary, str) and isinstance(stages, list) and stages):
        raise KitError(
            f"{path} is not a complete mistake. It needs a docstring that explains the mistake, "
            'STAGES = ["a_stage_id"] and SUMMARY = "forget the last word".'
        )
    match = getattr(constants.get("MATCH", ast.Constant("exact")), "value", None)
    if match not in MATCHES:
        raise KitError(f"{path}: MATCH must be one of {MATCHES}. Correct it, or leave it out.")
    explanation = " ".join(explanation.split())
    return Mistake(path.stem, explanation, summary, tuple(stages), match, source, path)
