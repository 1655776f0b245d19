"""The student's files inside the worker, laid out so that Python's own imports find them."""

import importlib
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType


def any_name_form(path: Path) -> Path:
    """Windows takes a name such as aux.py for a device, unless the path has this form."""
    if sys.platform == "win32" and re.fullmatch(r"\w:", path.drive):
        return Path(f"\\\\?\\{path}")
    return path


class Folder:
    """It starts as the current folder, which is empty."""

    def __init__(self) -> None:
        self.root = Path.cwd()
        self.imported: list[ModuleType] = []  # The student's modules that the top level imported.
        self._pythons_path = list(sys.path)
        self._shadowed: set[str] = set()  # Standard names that the student's modules have too.
        self._standard: dict[str, ModuleType] = {}  # What those names meant before.

    def unpack(self, files: dict[str, bytes], folder: str) -> None:
        """Write the files and go to the program's folder. What this system cannot write stays
        behind, and code that needs it gets an ImportError or an OSError."""
        for name, content in files.items():
            with suppress(OSError, ValueError):
                path = self._path(name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
        with suppress(OSError, ValueError):
            self._path(folder).mkdir(parents=True, exist_ok=True)
            os.chdir(self.root / folder)
        if files:
            importlib.invalidate_caches()

    def add(self, files: dict[str, bytes]) -> None:
        """Write a kata's data files into the current folder, over any of the student's."""
        for name, content in files.items():
            with suppress(OSError):
                Path(name).parent.mkdir(parents=True, exist_ok=True)
                Path(name).write_bytes(content)

    def _path(self, name: str) -> Path:
        path = self.root / name
        if not path.is_relative_to(self.root) or ".." in path.parts:
            raise ValueError(f"{name} is outside the folder")
        return any_name_form(path)

    def open_to_script(self) -> None:
        """Python searches a script's folder first, even for a standard name."""
        here = Path.cwd()
        sys.path = [str(here), *self._pythons_path, *self._last_places()]
        own = filter(is_module, here.iterdir())
        standard = {path.stem for path in own} & sys.stdlib_module_names
        self._shadowed = standard.difference(sys.builtin_module_names)
        self._standard |= self._forget_shadowed()

    def open_to_notebook(self) -> None:
        """Jupyter searches the current folder after the standard library, and before packages."""
        path = self._pythons_path
        packages = [n for n, each in enumerate(path) if each.endswith("-packages")]
        first = min(packages, default=len(path))
        sys.path = [*path[:first], "", *path[first:], *self._last_places()]

    def _last_places(self) -> list[str]:
        """An editor such as PyCharm adds the project's top folder, which may be any above."""
        here = Path.cwd()
        above = [each for each in here.parents if each.is_relative_to(self.root)]
        return [str(each) for each in (any_name_form(here), *above)]

    def _forget_shadowed(self) -> dict[str, ModuleType]:
        if not self._shadowed:
            return {}
        names = [name for name in sys.modules if name.partition(".")[0] in self._shadowed]
        return {name: sys.modules.pop(name) for name in names}

    @contextmanager
    def set_aside(self) -> Iterator[None]:
        """For a suite's own imports, which a student's random.py must not answer."""
        their_path, their_modules = sys.path, self._forget_shadowed()
        sys.path = list(self._pythons_path)
        sys.modules.update(self._standard)
        try:
            yield
        finally:
            self._standard = self._forget_shadowed()
            sys.modules.update(their_modules)
            sys.path = their_path

    def note_imports(self) -> None:
        top = str(self.root)
        modules = (each for each in list(sys.modules.values()) if type(each) is ModuleType)
        self.imported = [m for m in modules if str(vars(m).get("__file__")).startswith(top)]

    def name_of(self, filename: str) -> str:
        """A file's path from the student's top folder. Any other file has none."""
        path = Path(os.path.normpath(filename))
        return path.relative_to(self.root).as_posix() if path.is_relative_to(self.root) else ""


def is_module(path: Path) -> bool:
    return path.suffix == ".py" or (path / "__init__.py").is_file()
