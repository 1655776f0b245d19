"""Put the katas, the page's code and Python itself into one HTML file."""

import gzip
import json
from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.web.archive import python_files
from dice_dojo.web.content import kata_content
from dice_dojo.web.notices import notices

PAGE = Path(__file__).with_name("page")
EDITOR = ("ace.js", "mode-python.js", "ext-searchbox.js")
PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")


def script_url(source: bytes) -> str:
    return f"data:text/javascript;charset=utf-8;base64,{b64encode(source).decode()}"


def packed(data: bytes) -> str:
    return b64encode(gzip.compress(data, compresslevel=6, mtime=0)).decode()


def payload(katas: list[Kata], runtime: dict[str, bytes]) -> dict[str, bytes]:
    """What page/worker.js starts Python from. The small files compress best end to end."""
    contents = python_files(katas, runtime["python_stdlib.zip"])
    sizes = [(name, len(data)) for name, data in contents.items()]
    joined = {"sizes.json": json.dumps(sizes).encode(), "files": b"".join(contents.values())}
    return {name: runtime[name] for name in PYODIDE} | joined


def web_page(kit: Kit, katas: list[Kata], runtime: dict[str, bytes]) -> str:
    """An import map lets the page's modules import one another with no bundler."""
    modules = {f"#{path.stem}": script_url(path.read_bytes()) for path in sorted(PAGE.glob("*.js"))}
    content = {
        "kit": "" if kit.built_in else kit.root.name,
        "katas": [kata_content(kata) for kata in katas],
    }
    templates = Environment(
        loader=FileSystemLoader(PAGE), autoescape=True, undefined=StrictUndefined
    )
    return templates.get_template("page.html").render(
        content=content,
        modules=modules,
        editor=[script_url(runtime[name]) for name in EDITOR],
        payload={name: packed(data) for name, data in payload(katas, runtime).items()},
        notices=notices(runtime),
    )
