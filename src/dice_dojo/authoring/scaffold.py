"""Start a kata in a kit: a small working one, a copy of another, or one around a solution."""

import keyword
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from dice_dojo import files
from dice_dojo.authoring.from_solution import files_from_solution
from dice_dojo.authoring.generated import refresh
from dice_dojo.authoring.rule_changes import remember
from dice_dojo.errors import DojoError
from dice_dojo.kit.kata import PARTS, Kata, read
from dice_dojo.kit.kit import Kit
from dice_dojo.kit.manifest import IDENTIFIER
from dice_dojo.text import title_of

SEED = Kata(Path(__file__).with_name("seed"), "seed_kata")
PYTEST_INI = "[pytest]\naddopts = -p dice_dojo.cli.pytest_door --import-mode=importlib\n"
NOT_FOR_KATAS = {"reference", "extensions", "play", "hidden", "examples", "conftest", "dice_table"}


def new_kata(kit: Kit, name: str, source: str | None) -> Kata:
    """A copy of the kata `source`, which may be the kit's own or a built-in one."""
    kata = unused_kata(kit, name)
    if not source:  # Its rules are there to be replaced, so they are not remembered.
        return write_kata(kata, copied_files(SEED, kata))
    original = (kit if source in kit.names() else Kit()).kata(source)
    remember(write_kata(kata, copied_files(original, kata)))
    return kata


def new_kata_from_solution(kit: Kit, name: str, solution: Path, inputs: Path) -> Kata:
    kata = unused_kata(kit, name)
    remember(write_kata(kata, files_from_solution(kata, solution, inputs)))
    return kata


def unused_kata(kit: Kit, name: str) -> Kata:
    """The kata of this name, if the name is valid and is not taken."""
    if not IDENTIFIER.fullmatch(name) or keyword.iskeyword(name) or name.startswith("test_"):
        raise DojoError(f"'{name}' cannot name a Python module. Use a name such as word_count.")
    if name in {*sys.stdlib_module_names, *NOT_FOR_KATAS} or is_installed(name):
        raise DojoError(f"'{name}' is the name of another module. Try {name}_kata.")
    for part in PARTS:
        if (kit.root / part / name).exists():
            raise DojoError(f"{kit.root / part / name} exists already. Choose another name.")
    return Kata(kit.root, name)


def is_installed(name: str) -> bool:
    spec = find_spec(name)
    return spec is not None and "site-packages" in (spec.origin or "")


def write_kata(kata: Kata, contents: dict[Path, str | bytes]) -> Kata:
    for path, content in contents.items():
        files.write(path, content)
    if not any((kata.root / config).exists() for config in ("pytest.ini", "pyproject.toml")):
        files.write(kata.root / "pytest.ini", PYTEST_INI)
    refresh(kata)
    return kata


def copied_files(original: Kata, kata: Kata) -> dict[Path, str | bytes]:
    contents: dict[Path, str | bytes] = {}
    for part in PARTS:
        old, new = original.root / part / original.name, kata.root / part / kata.name
        # Each other approach would have to follow every change to the rules.
        left_out = [*original.other_solutions]
        left_out += [original.solutions / "approaches.md"] if left_out else []
        for path in (path for path in original.files() if path not in left_out):
            if path == old / original.filename:  # The stub or the reference.
                contents[new / kata.filename] = renamed(path, original, kata)
            elif path.is_relative_to(old):
                contents[new / path.relative_to(old)] = renamed(path, original, kata)
        for shared in old.parent.glob("*.py"):
            if not (new.parent / shared.name).exists():
                contents[new.parent / shared.name] = shared.read_bytes()
    return contents


def renamed(path: Path, original: Kata, kata: Kata) -> str | bytes:
    """The module's name and the kata's title change. The same words may also name a stage or a
    category, so each changes only in its own places."""
    if path.suffix not in (".py", ".md", ".toml"):
        return path.read_bytes()
    old, old_title = original.name, re.escape(original.manifest.title)
    text = re.sub(rf"(?m)(?<=^from ){old}(?= import )|\b{old}(?=\.py\b)", kata.name, read(path))
    # The first `title` of kata.toml, a page's heading, or the start of a docstring or a banner.
    before_title = {
        ".toml": r"""^title\s*=\s*["']""",
        ".md": r"^# ",
        ".py": r'(?:\A"""|"""\\\n)',
    }[path.suffix]
    pattern = re.compile(rf"({before_title}){old_title}(?!\w)", re.MULTILINE)
    count = 0 if path.suffix == ".py" else 1  # 0 means all.
    return pattern.sub(rf"\g<1>{title_of(kata.name)}", text, count=count)
