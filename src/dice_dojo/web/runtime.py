"""Pyodide and the Ace editor: the files that the page embeds, pinned by version and checksum."""

import hashlib
import ssl
from collections.abc import Callable
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

import truststore
from platformdirs import user_cache_path

from dice_dojo import files
from dice_dojo.errors import DojoError

CDN = "https://cdn.jsdelivr.net/npm"
VERSIONS = {"pyodide": "314.0.8", "ace-builds": "1.45.2"}  # The same as in package.json.
TIMEOUT_SECONDS = 30
CHUNK = 2**16


@dataclass(frozen=True)
class Pin:
    """One file of an npm package."""

    package: str
    path: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def url(self) -> str:
        return f"{CDN}/{self.package}@{VERSIONS[self.package]}/{self.path}"

    def place(self, folder: Path) -> Path:
        """Where it lies in a folder that is laid out like node_modules."""
        return folder / self.package / self.path

    def matches(self, data: bytes) -> bool:
        return hashlib.sha256(data).hexdigest() == self.sha256

    def is_in(self, folder: Path) -> bool:
        path = self.place(folder)
        return path.is_file() and self.matches(path.read_bytes())


PINS = (
    Pin(
        "pyodide",
        "pyodide.mjs",
        17_758,
        "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    ),
    Pin(
        "pyodide",
        "pyodide.asm.mjs",
        1_250_259,
        "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    ),
    Pin(
        "pyodide",
        "pyodide.asm.wasm",
        9_597_892,
        "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    ),
    Pin(
        "pyodide",
        "python_stdlib.zip",
        2_545_550,
        "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    ),
    Pin(
        "pyodide",
        "pyodide-lock.json",
        119_077,
        "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    ),
    Pin(
        "ace-builds",
        "src-min-noconflict/ace.js",
        479_380,
        "6430923a29a3d30f94eb321700a56ec12cb8060270831632087d166bbac7aca9",
    ),
    Pin(
        "ace-builds",
        "src-min-noconflict/mode-python.js",
        8_303,
        "88eba07c61f5168ebef54323f6e2d31f7e129c05954ea6aa5a3b0a04a2b03aad",
    ),
    Pin(
        "ace-builds",
        "src-min-noconflict/ext-searchbox.js",
        14_164,
        "427ec52caf01e02536f8429adeb2baee82cdd122f2c25cf01663959734019773",
    ),
    Pin(
        "ace-builds",
        "LICENSE",
        1_490,
        "850f545c5254e8c08204edb2a6d50bbb72727c38a82982c17a84bebf6064cdf8",
    ),
)


def cache_folder() -> Path:
    return user_cache_path("dice-dojo", appauthor=False) / "runtime"


def lacking(folder: Path) -> list[Pin]:
    return [pin for pin in PINS if not pin.is_in(folder)]


def read_runtime(folder: Path) -> dict[str, bytes]:
    """Every pinned file, by its name."""
    if wanted := lacking(folder):
        pin, path = wanted[0], wanted[0].place(folder)
        cause = f"is not the file of {pin.package} {VERSIONS[pin.package]}"
        if not path.is_file():
            cause = "is missing"
        raise DojoError(
            f"{path} {cause}. Give --runtime the node_modules folder that this command makes, "
            f"or leave --runtime out to download the files:\n\n    {npm_command()}"
        )
    return {pin.name: pin.place(folder).read_bytes() for pin in PINS}


def download(pins: list[Pin], folder: Path, advance: Callable[[int], None]) -> None:
    """Fetch the files into the folder. `advance` is told of the bytes as they come."""
    for pin in pins:
        try:
            data = fetch(pin, advance)
        except (OSError, HTTPException) as error:
            raise not_downloaded(pin, str(getattr(error, "reason", error)), folder) from None
        if not pin.matches(data):
            raise not_downloaded(pin, "what came has the wrong checksum", folder)
        files.write(pin.place(folder), data)


def fetch(pin: Pin, advance: Callable[[int], None]) -> bytes:
    data = bytearray()
    # The system's certificates: Python from python.org has none of its own on macOS.
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    with urlopen(pin.url, timeout=TIMEOUT_SECONDS, context=context) as response:
        while len(data) <= pin.size and (chunk := response.read(CHUNK)):
            data += chunk
            advance(len(chunk))
    return bytes(data)


def not_downloaded(failed: Pin, cause: str, folder: Path) -> DojoError:
    listed = [f"    {pin.url}\n        as {pin.place(folder)}" for pin in lacking(folder)]
    paragraphs = [
        f"{failed.name} could not be downloaded: {cause}. Check the network and try again, "
        "or save these files yourself:",
        "\n".join(listed),
        "Or, where there is Node, run this and add --runtime node_modules:",
        f"    {npm_command()}",
    ]
    return DojoError("\n\n".join(paragraphs))


def npm_command() -> str:
    return "npm install " + " ".join(f"{name}@{version}" for name, version in VERSIONS.items())
