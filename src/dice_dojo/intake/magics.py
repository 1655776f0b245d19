"""IPython's own transformer, made to keep each line on its number. Importing it is slow."""

from IPython.core.inputtransformer2 import TransformerManager

from dice_dojo.intake import sizes


class LineKeeper(TransformerManager):
    """For one cell."""

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._read = 0

    def do_one_token_transform(self, lines: list[str]) -> tuple[bool, list[str]]:
        """IPython makes one line of a shell line with its continuations."""
        self._read += sum(map(len, lines))
        if self._read > sizes.CODE:  # IPython reads the whole cell again for each magic.
            raise ValueError("the cell has too many magics")
        changed, new = super().do_one_token_transform(lines)  # type: ignore[no-untyped-call]
        if lost := len(lines) - len(new):
            at = next(n for n, line in enumerate(new) if line != lines[n])
            new = [*new[: at + 1], *["\n"] * lost, *new[at + 1 :]]
        return changed, new


def as_python(cell: str) -> str:
    """Raises SyntaxError or ValueError if IPython gives up."""
    space = cell[: len(cell) - len(cell.lstrip())]
    blank_lines = "\n" * space.count("\n")  # IPython drops them.
    try:
        return blank_lines + LineKeeper().transform_cell(cell)
    except (LookupError, RuntimeError) as error:
        raise ValueError("IPython cannot read the cell") from error
