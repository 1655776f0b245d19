"""Katas that are made from a solution and an inputs.txt, for the tool's tests."""

from contextlib import closing, contextmanager

from dice_dojo.authoring.scaffold import new_kata_from_solution
from dice_dojo.core.reading import read_program
from dice_dojo.export.common import public_stage
from dice_dojo.export.handout import export_handout
from dice_dojo.export.self_check import write_self_check
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.marking import open_marker
from dice_dojo.selfcheck.files import FileChecks
from dice_dojo.selfcheck.stages import Checker, PublicKata
from samples import edit, write

DOUBLE = "def double(n):\n    return 2 * n\n"


def make(folder, solution, inputs, keys="", files=None):
    """The kata `exam`. `keys` are added to each stage of its kata.toml."""
    write(folder, {"solution.py": solution, "inputs.txt": inputs, **(files or {})})
    kit = Kit(folder / "kit")
    kata = new_kata_from_solution(kit, "exam", folder / "solution.py", folder / "inputs.txt")
    edit(kata.manifest_path, "points = 1\n", f"points = 1\n{keys}\n")
    return Kata(kata.root, kata.name)


@contextmanager
def marking(kata):
    """Gives a function that marks a source."""
    with open_marker(kata, kata.stages) as marker:
        yield lambda source: marker.mark_program(read_program("exam.py", source, kata.functions))


def scores(result):
    return [stage.score for stage in result.stages]


def self_check(kata, level, folder, source):
    """Each stage's outcome in a hand-out."""
    export_handout([kata], folder, level)
    table = folder / "exam/exam.selfcheck"
    write_self_check(kata, level, table)
    path = write(folder, {"exam/exam.py": source}) / "exam/exam.py"
    checker = Checker(table if table.exists() else None, "")
    with closing(FileChecks(PublicKata("exam", kata.functions), path, checker)) as checks:
        return [checks.check(public_stage(stage)) for stage in kata.stages]
