"""GitHub Classroom: a clone a student, and beside them its roster or its file of grades."""

from collections import Counter

from dice_dojo.grading.download.uploads import Items, Sender, Upload, inside, is_file, small_text
from dice_dojo.grading.gradebook import Gradebook
from dice_dojo.grading.platform import Platform
from dice_dojo.grading.sheet import sheets_in
from dice_dojo.kit.kata import Kata


class GitHubClassroom(Platform):
    name = "classroom"

    def uploads(self, items: Items, kata: Kata, book: Gradebook | None) -> list[Upload]:
        identifiers = read_roster(items)
        if not identifiers:
            return []
        folders = [item for item, entries in items.items() if not is_file(entries)]
        prefix = assignment_prefix(folders, identifiers)
        uploads = []
        for folder in folders:
            # A GitHub login may be someone else's login in the gradebook, so it is never used.
            identifier = identifiers.get(folder.casefold().removeprefix(prefix), "")
            sender = Sender(folder, identifier, self.name, logins=(identifier,))
            uploads.append(Upload(folder, sender, inside(items[folder])))
        return uploads


def read_roster(items: Items) -> dict[str, str]:
    """What the school calls each GitHub user."""
    identifiers = {}
    for item, entries in items.items():
        if not item.lower().endswith(".csv") or not is_file(entries):
            continue
        for sheet in sheets_in(item, small_text(entries[0]).encode()):
            if table := sheet.table("github username"):
                header, rows = table
                login = header.column("github username")
                columns = header.column("identifier"), header.column("roster identifier")
                for row in rows:
                    identifiers[row[login].casefold()] = row[columns[0]] or row[columns[1]]
    return {login: identifier for login, identifier in identifiers.items() if login}


def assignment_prefix(folders: list[str], identifiers: dict[str, str]) -> str:
    """Clones are called `<assignment>-<login>`, and both parts may hold hyphens."""
    prefixes: Counter[str] = Counter()
    for folder in map(str.casefold, folders):
        starts = [0, *(at + 1 for at, letter in enumerate(folder) if letter == "-")]
        prefixes.update(folder[:start] for start in starts if folder[start:] in identifiers)
    return prefixes.most_common(1)[0][0] if prefixes else ""
