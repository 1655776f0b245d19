"""A Gradescope autograder zip. It carries this package and one kata."""

import io
import json
import stat
import zipfile
from collections.abc import Sequence
from importlib.metadata import requires
from pathlib import Path

from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import PACKAGE, Kit
from dice_dojo.kit.manifest import Stage
from dice_dojo.platforms.gradescope.results import unfinished

SCRIPTS = ("setup.sh", "run_autograder")
USUAL_PACKAGES = ["numpy"]  # Students import it, as Jupyter's usual installations have it.
UNIX = 3  # The system under which a zip's entries have a mode.


def autograder(
    kata: Kata, stages: tuple[Stage, ...], visibility: str, packages: Sequence[str]
) -> bytes:
    ours = [line for line in requires("dice-dojo") or [] if "extra ==" not in line]
    settings = {"format": 1, "kata": kata.name, "through": stages[-1].id, "visibility": visibility}
    texts = {name: Path(__file__).with_name(name).read_text(encoding="utf-8") for name in SCRIPTS}
    texts["requirements.txt"] = "\n".join([*ours, *USUAL_PACKAGES, *packages]) + "\n"
    texts["settings.json"] = json.dumps(settings)
    texts["unfinished.json"] = json.dumps(unfinished())
    contents = {name: text.encode() for name, text in texts.items()}
    return zipped(contents | package_files() | kit_files(kata))


def package_files() -> dict[str, bytes]:
    contents = {}
    for path in sorted(PACKAGE.rglob("*")):
        name = path.relative_to(PACKAGE.parent)
        if path.is_file() and not {"_kit", "__pycache__"} & set(name.parts):
            contents[name.as_posix()] = path.read_bytes()
    return contents


def kit_files(kata: Kata) -> dict[str, bytes]:
    paths = [*kata.files(), *sorted(kata.suites.parent.glob("*.py"))]
    # The other katas' stubs let the grader tell an answer to one of them from an answer to this.
    for other in Kit(kata.root).katas():
        paths += [other.folder / "kata.toml", other.folder / other.filename]
    return {f"dice_dojo/_kit/{p.relative_to(kata.root).as_posix()}": p.read_bytes() for p in paths}


def zipped(contents: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for filename, content in contents.items():
            mode = 0o755 if filename in SCRIPTS else 0o644
            info = zipfile.ZipInfo(filename)
            info.create_system = UNIX
            info.external_attr = (stat.S_IFREG | mode) << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
