"""`dojo export web`: the dojo as one page."""

import sys
from pathlib import Path

import click

from dice_dojo import files
from dice_dojo.cli.options import PATH, chosen_katas, chosen_kit, kata_names
from dice_dojo.cli.terminal import backups, say, shown, style, wrapped
from dice_dojo.errors import DojoError
from dice_dojo.kit.kit import Kit

PRIVATE = (
    "The page holds this kit's hidden suites and solutions, and anyone who has it can read them. "
    "Do not give it to students whom you will mark on these katas."
)


@click.command("web")
@click.argument("file", metavar="FILE", type=PATH)
@kata_names
@click.option(
    "--runtime",
    "folder",
    metavar="DIR",
    type=PATH,
    help="Take Pyodide and Ace from this node_modules, with no download.",
)
def export_web(file: Path, names: tuple[str, ...], folder: Path | None) -> None:
    """One HTML file to practise in, with nothing to install."""
    from dice_dojo.web.page import web_page
    from dice_dojo.web.runtime import read_runtime

    if file.is_dir() or file.suffix.lower() not in (".html", ".htm"):
        raise DojoError(f"{file} is not a name for a web page. Give one such as dojo.html.")
    kit, katas = chosen_kit() or Kit(), chosen_katas(names)
    backup = files.write_with_backup(file, web_page(kit, katas, read_runtime(folder or cached())))
    size, listed = file.stat().st_size / 10**6, ", ".join(kata.name for kata in katas)
    say(
        wrapped(f"Wrote {shown(file)} ({size:.1f} MB), with {listed}."),
        backups([backup] if backup else []),
        wrapped(
            "Open it in a browser, mail it or put it on a stick: it needs no network. "
            "It is for practice. For marks, run dojo grade on the files that students download."
        ),
        "" if kit.built_in else style(wrapped(f"Warning: {PRIVATE}"), "yellow"),
    )


def cached() -> Path:
    """The folder in the user's cache, once it has every file."""
    from dice_dojo.web import runtime

    folder = runtime.cache_folder()
    if pins := runtime.lacking(folder):
        size = sum(pin.size for pin in pins)
        label = f"Downloading Pyodide and Ace, once ({size / 10**6:.1f} MB)"
        with click.progressbar(length=size, label=label, width=0, file=sys.stderr) as bar:
            runtime.download(pins, folder, bar.update)
    return folder
