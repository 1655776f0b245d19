"""Start a kata in a kit: a small working one, or a copy of another."""

import keyword
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from dice_dojo import files
from dice_dojo.authoring.generated import refresh
from dice_dojo.errors import DojoError
from dice_dojo.kit.kata import PARTS, Kata, read
from dice_dojo.kit.kit import Kit
from dice_dojo.kit.manifest import IDENTIFIER

SEED = Kata(Path(__file__).with_name("seed"), "seed_kata")
PYTEST_INI = "[pytest]\naddopts = -p dice_dojo.cli.pytest_door --import-mode=importlib\n"
NOT_FOR_KATAS = {"reference", "extensions", "play", "hidden", "examples", "conftest"}


def new_kata(kit: Kit, name: str, source: str | None) -> Kata:
    if not IDENTIFIER.fullmatch(name) or keyword.iskeyword(name) or name.startswith("test_"):
        raise DojoError(f"'{name}' cannot name a Python module. Use a name such as word_count.")
    if name in {*sys.stdlib_module_names, *NOT_FOR_KATAS} or is_installed(name):
        raise DojoError(f"'{name}' is the name of another module. Try {name}_kata.")
    original = SEED
    if source:
        original = (kit if source in kit.names() else Kit()).kata(source)
    for part in PARTS:
        if (kit.root / part / name).exists():
            raise DojoError(f"{kit.root / part / name} exists already. Choose another name.")
    for part in PARTS:
        old = original.root / part / original.name
        for path in original.files():
            if path.is_relative_to(old):
                inner = path.relative_to(old).as_posix().replace(original.filename, f"{name}.py")
                files.write(kit.root / part / name / inner, renamed(path, original.name, name))
        for shared in old.parent.glob("*.py"):
            if not (kit.root / part / shared.name).exists():
                files.write(kit.root / part / shared.name, shared.read_bytes())
    if not any((kit.root / config).exists() for config in ("pytest.ini", "pyproject.toml")):
        files.write(kit.root / "pytest.ini", PYTEST_INI)
    kata = Kata(kit.root, name)
    refresh(kata)
    return kata


def is_installed(name: str) -> bool:
    spec = find_spec(name)
    return spec is not None and "site-packages" in (spec.origin or "")


def renamed(path: Path, old: str, new: str) -> str | bytes:
    """Only the module's name changes. The same word may also name a stage or a category."""
    if path.suffix not in (".py", ".md", ".toml"):
        return path.read_bytes()
    text = re.sub(rf"(?m)(?<=^from ){old}(?= import )|\b{old}(?=\.py\b)", new, read(path))
    return text.replace("Seed kata", new.replace("_", " ").capitalize())
