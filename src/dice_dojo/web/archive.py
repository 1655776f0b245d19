"""The files that the page's Python finds: this package, the libraries it needs, and the katas."""

import io
import zipfile
from collections.abc import Iterator
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.metadata import PackagePath, distribution
from pathlib import Path

from dice_dojo.errors import DojoError
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import PACKAGE

# pytest with what it needs on Pyodide, then what we need. Each runs without its compiled parts.
LIBRARIES = (
    "pytest",
    "pluggy",
    "iniconfig",
    "packaging",
    "pygments",
    "pyflakes",
    "chardet",
    "voluptuous",
)
COMPILED = (".pyc", *EXTENSION_SUFFIXES)


def installed_files(library: str) -> list[PackagePath]:
    paths = distribution(library).files
    if not paths:
        raise DojoError(
            f"{library} was installed without a list of its files, so it cannot go into the page. "
            "Install Dice Dojo with pip, in a virtual environment."
        )
    return paths


def is_metadata(path: PackagePath) -> bool:
    return path.parts[0].endswith(".dist-info")


def library_files(library: str) -> Iterator[tuple[str, Path]]:
    for path in installed_files(library):
        is_command = path.parts[0] == ".."
        if not (is_command or is_metadata(path) or path.name.endswith(COMPILED)):
            yield path.as_posix(), Path(path.locate())


def own_files() -> Iterator[tuple[str, Path]]:
    """Without the kit that a wheel carries: only the katas that were asked for go in."""
    for path in PACKAGE.rglob("*"):
        name = path.relative_to(PACKAGE.parent)
        if path.is_file() and path.suffix != ".pyc" and name.parts[1] != "_kit":
            yield name.as_posix(), path


def python_files(katas: list[Kata], standard_library: bytes) -> dict[str, bytes]:
    """Each file by its path under lib/ or kit/.

    The standard library is unzipped, as importing from a zip compiles each module twice.
    """
    modules = dict(own_files())
    for library in LIBRARIES:
        modules.update(library_files(library))
    contents = {f"lib/{name}": path.read_bytes() for name, path in sorted(modules.items())}
    for kata in katas:
        shared = {path: path.read_bytes() for path in sorted(kata.suites.parent.glob("*.py"))}
        for path, content in (kata.files_without_secrets() | shared).items():
            contents[f"kit/{path.relative_to(kata.root).as_posix()}"] = content
    with zipfile.ZipFile(io.BytesIO(standard_library)) as zipped:
        for entry in zipped.infolist():
            if not entry.is_dir():
                contents[f"lib/{entry.filename}"] = zipped.read(entry)
    return contents
