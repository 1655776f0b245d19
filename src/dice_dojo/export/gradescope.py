"""A Gradescope autograder zip. It carries this package and one kata."""

import io
import zipfile
from importlib.metadata import requires
from pathlib import Path

from dice_dojo.bundle import Written, template, write_bundle
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import PACKAGE, Kit
from dice_dojo.kit.manifest import Stage


def autograder(kata: Kata, stages: tuple[Stage, ...]) -> bytes:
    needs = [line for line in requires("dice-dojo") or [] if "extra ==" not in line]
    contents = {
        "setup.sh": template("setup.sh").encode(),
        "run_autograder": template("run_autograder", kata=kata.name, last=stages[-1].id).encode(),
        "requirements.txt": "\n".join([*needs, ""]).encode(),
    }
    for path in sorted(PACKAGE.rglob("*.*")):
        name = path.relative_to(PACKAGE.parent)
        if not {"_kit", "__pycache__"} & set(name.parts):
            contents[name.as_posix()] = path.read_bytes()
    # The other katas' stubs let the grader tell an answer to one of them from an answer to this.
    others = [o.folder / name for o in Kit(kata.root).katas() for name in ("kata.toml", o.filename)]
    for path in [*kata.files(), *sorted(kata.suites.parent.glob("*.py")), *others]:
        contents[f"dice_dojo/_kit/{path.relative_to(kata.root).as_posix()}"] = path.read_bytes()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for filename, content in contents.items():
            info = zipfile.ZipInfo(filename)
            info.create_system = 3  # Unix, so that the mode counts.
            info.external_attr = (0o100644 if "/" in filename else 0o100755) << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def export_gradescope(chosen: dict[Kata, tuple[Stage, ...]], folder: Path) -> Written:
    zips = {f"{kata.name}-autograder.zip": autograder(kata, chosen[kata]) for kata in chosen}
    return write_bundle(folder, zips)
