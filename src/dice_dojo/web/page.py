"""Put the katas, the page's code and Python itself into one HTML file."""

import gzip
import json
from base64 import b64encode
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.web.archive import LIBRARIES, installed_files, is_metadata, python_files
from dice_dojo.web.content import kata_content
from dice_dojo.web.runtime import VERSIONS

PAGE = Path(__file__).with_name("page")
EDITOR = ("ace.js", "mode-python.js", "ext-searchbox.js")
PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
# Pyodide's npm package has no licence files, so these are kept here.
LICENCES = Path(__file__).with_name("licences")
LICENCE_NAMES = ("LICENSE", "COPYING")
PYODIDE_SOURCE = "It is unchanged, and its source is at https://github.com/pyodide/pyodide."
PYTHON_PARTS = (
    "The libraries built into it are credited at https://docs.python.org/3.14/license.html."
)


def script_url(source: bytes) -> str:
    return f"data:text/javascript;charset=utf-8;base64,{b64encode(source).decode()}"


def payload(katas: list[Kata], runtime: dict[str, bytes]) -> dict[str, bytes]:
    """What page/worker.js starts Python from, gzipped. Small files compress best end to end."""
    contents = python_files(katas, runtime["python_stdlib.zip"])
    sizes = [(name, len(data)) for name, data in contents.items()]
    joined = {"sizes.json": json.dumps(sizes).encode(), "files": b"".join(contents.values())}
    parts = {name: runtime[name] for name in PYODIDE} | joined
    return {name: gzip.compress(data, compresslevel=6, mtime=0) for name, data in parts.items()}


def modules_in(folder: Path, prefix: str = "#") -> dict[str, str]:
    """For an import map, which lets a page's modules import one another with no bundler."""
    paths = sorted(folder.glob("*.js"))
    return {prefix + path.stem: script_url(path.read_bytes()) for path in paths}


def templates(*more_folders: Path) -> Environment:
    loader = FileSystemLoader([PAGE, *more_folders])
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined)


def page_values(
    katas: list[Kata], runtime: dict[str, bytes], storage: str, in_room: bool = False
) -> dict[str, Any]:
    """What page.html needs, apart from the payload. `storage` starts the keys of stored work."""
    return {
        "content": {"storage": storage, "inRoom": in_room, "katas": list(map(kata_content, katas))},
        "modules": modules_in(PAGE),
        "editor": [script_url(runtime[name]) for name in EDITOR],
        "notices": notices(runtime),
    }


def web_page(kit: Kit, katas: list[Kata], runtime: dict[str, bytes]) -> str:
    values = page_values(katas, runtime, storage="" if kit.built_in else kit.root.name)
    inline = {name: b64encode(data).decode() for name, data in payload(katas, runtime).items()}
    return templates().get_template("page.html").render(values, payload=inline)


@dataclass(frozen=True)
class Notice:
    """The licence of something that the page embeds."""

    name: str
    text: str


def notices(runtime: dict[str, bytes]) -> list[Notice]:
    return [
        Notice(f"Pyodide {VERSIONS['pyodide']}", f"{PYODIDE_SOURCE}\n\n{licence('pyodide')}"),
        Notice("Python", f"{PYTHON_PARTS}\n\n{licence('python')}"),
        Notice("Emscripten", licence("emscripten")),
        Notice(f"Ace {VERSIONS['ace-builds']}", runtime["LICENSE"].decode("utf-8")),
        *map(library_notice, LIBRARIES),
    ]


def licence(name: str) -> str:
    return (LICENCES / f"{name}.txt").read_text(encoding="utf-8")


def library_notice(library: str) -> Notice:
    metadata = filter(is_metadata, installed_files(library))
    texts = [path.read_text("utf-8") for path in metadata if path.name.startswith(LICENCE_NAMES)]
    return Notice(f"{library} {version(library)}", "\n\n".join(texts))
