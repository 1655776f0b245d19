"""Canvas's gradebook export."""

import re

from dice_dojo.errors import DojoError
from dice_dojo.grading.gradebook import Gradebook, Line, logins_of, points_from, uses_decimal_comma
from dice_dojo.grading.sheet import Row, Sheet, number, tidy
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.text import some

ASSIGNMENT = re.compile(r".*\(\d+\)")


def read_export(sheet: Sheet, kata: Kata, wanted: str | None) -> Gradebook | None:
    table = sheet.table("student", "id") or sheet.table("lastname", "id")
    if table is None:
        return None
    header, rows = table
    column, ids = column_for(sheet, header, kata, wanted), header.column("id")
    # The row of points has no id. Its label is translated, so its numbers tell it.
    heads = (row for row in rows if not row[ids])
    possible = next((row for row in heads if any(number(c) is not None for c in row.cells)), None)
    if possible is None:
        raise DojoError(f"{sheet.name} has no 'Points Possible' row. Export it again from Canvas.")
    points = points_from(sheet, possible[column], f"'Points Possible' for '{header[column]}'")
    name_columns = [header.column(title) for title in ("student", "lastname", "firstname")]
    lines = []
    for row in rows:
        if user := re.sub(r"[.,]0+$", "", row[ids]):
            name = ", ".join(row[at] for at in name_columns if row[at])
            locked = tidy(row[column]) in ("ex", "excused", "n/a")
            lines.append(Line(row, user, name, logins_of(header, row, user, name), points, locked))
    comma = uses_decimal_comma(sheet, possible[column])
    return Gradebook(sheet, "canvas", header[column], column, lines, comma, excused="EX")


def column_for(sheet: Sheet, header: Row, kata: Kata, wanted: str | None) -> int:
    titles = header.titles
    assignments = [at for at, title in enumerate(titles) if ASSIGNMENT.fullmatch(title)]
    if wanted:
        exact = [at for at, title in enumerate(titles) if title == tidy(wanted)]
        fits = exact or [at for at in assignments if tidy(wanted) in titles[at]]
    else:
        fits = [at for at in assignments if is_about(titles[at].replace("-", " "), kata)]
    if len(fits) != 1:
        choices = some((f"'{header[at]}'" for at in fits or assignments), 20) or "none"
        raise DojoError(
            f"{sheet.name}: cannot tell which column is for {wanted or kata.name}. "
            f"Name it with --column. The assignments are: {choices}."
        )
    return fits[0]


def is_about(title: str, kata: Kata) -> bool:
    """Farkle Strategy's column is not Farkle's."""
    named = [name for name in map(tidy, Kit(kata.root).names()) if name in title]
    ours = tidy(kata.name)
    return ours in named and not any(ours in other and other != ours for other in named)
