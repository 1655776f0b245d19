"""The licences of what the page embeds."""

from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from dice_dojo.web.archive import LIBRARIES, installed_files, is_metadata
from dice_dojo.web.runtime import VERSIONS

# Pyodide's npm package has no licence files, so these are kept here.
TEXTS = Path(__file__).with_name("licences")
LICENCE_NAMES = ("LICENSE", "COPYING")
PYODIDE_SOURCE = "It is unchanged, and its source is at https://github.com/pyodide/pyodide."
PYTHON_PARTS = (
    "The libraries built into it are credited at https://docs.python.org/3.14/license.html."
)


@dataclass(frozen=True)
class Notice:
    name: str
    text: str


def notices(runtime: dict[str, bytes]) -> list[Notice]:
    return [
        Notice(f"Pyodide {VERSIONS['pyodide']}", f"{PYODIDE_SOURCE}\n\n{kept('pyodide')}"),
        Notice("Python", f"{PYTHON_PARTS}\n\n{kept('python')}"),
        Notice("Emscripten", kept("emscripten")),
        Notice(f"Ace {VERSIONS['ace-builds']}", runtime["LICENSE"].decode("utf-8")),
        *map(library_notice, LIBRARIES),
    ]


def kept(name: str) -> str:
    return (TEXTS / f"{name}.txt").read_text(encoding="utf-8")


def library_notice(library: str) -> Notice:
    metadata = filter(is_metadata, installed_files(library))
    texts = [path.read_text("utf-8") for path in metadata if path.name.startswith(LICENCE_NAMES)]
    return Notice(f"{library} {version(library)}", "\n\n".join(texts))
