"""`dojo export web`, and the options that `dojo room` shares with it."""

import sys
from pathlib import Path

import click

from dice_dojo import files
from dice_dojo.cli.options import PATH, chosen_katas, chosen_kit, kata_names
from dice_dojo.cli.terminal import backups, say, shown, wrapped
from dice_dojo.errors import DojoError
from dice_dojo.kit.kit import Kit

runtime_option = click.option(
    "--runtime",
    "runtime_folder",
    metavar="DIR",
    type=PATH,
    help="Take Pyodide and Ace from this node_modules, with no download.",
)
solutions_option = click.option(
    "--with-solutions", is_flag=True, help="Allow a private kit, whose solutions the page holds."
)


@click.command("web")
@click.argument("file", metavar="FILE", type=PATH)
@kata_names
@runtime_option
@solutions_option
def export_web(
    file: Path, names: tuple[str, ...], runtime_folder: Path | None, with_solutions: bool
) -> None:
    """One HTML file to practise in, with nothing to install."""
    from dice_dojo.web.page import web_page

    if file.is_dir() or file.suffix.lower() not in (".html", ".htm"):
        raise DojoError(f"{file} is not a name for a web page. Give one such as dojo.html.")
    kit, katas = chosen_kit() or Kit(), chosen_katas(names)
    refuse_private_kit(kit, with_solutions)
    backup = files.write_with_backup(file, web_page(kit, katas, load_runtime(runtime_folder)))
    size, listed = file.stat().st_size / 10**6, ", ".join(kata.name for kata in katas)
    say(
        wrapped(f"Wrote {shown(file)} ({size:.1f} MB), with {listed}."),
        backups([backup] if backup else []),
        wrapped(
            "Open it in a browser, mail it or put it on a stick: it needs no network. "
            "It is for practice. For marks, run dojo grade on the files that students download."
        ),
    )


def refuse_private_kit(kit: Kit, with_solutions: bool) -> None:
    if not kit.built_in and not with_solutions:
        raise DojoError(
            f"{shown(kit.root)} is a private kit. The page would hold its hidden suites and "
            "solutions, and anyone who has the page could read them. If you will not mark "
            "these students on these katas, add --with-solutions."
        )


def load_runtime(folder: Path | None) -> dict[str, bytes]:
    """Pyodide and Ace, from this folder or else from the user's cache, which is filled first."""
    from dice_dojo.web import runtime

    if folder is None:
        folder = runtime.cache_folder()
        if pins := runtime.lacking(folder):
            size = sum(pin.size for pin in pins)
            label = f"Downloading Pyodide and Ace, once ({size / 10**6:.1f} MB)"
            with click.progressbar(length=size, label=label, width=0, file=sys.stderr) as bar:
                runtime.download(pins, folder, bar.update)
    return runtime.read_runtime(folder)
