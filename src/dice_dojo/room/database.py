"""A room's SQLite file. Each change is on the disk when its method returns."""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from dice_dojo.errors import DojoError
from dice_dojo.practice.history import RunRecord

FORMAT = 1
TABLES = f"""
BEGIN;
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE pairs (
    number INTEGER PRIMARY KEY,
    token TEXT NOT NULL UNIQUE,
    names TEXT NOT NULL,
    folder TEXT NOT NULL,
    joined REAL NOT NULL,
    hand_raised REAL
);
CREATE TABLE runs (
    number INTEGER PRIMARY KEY,
    pair INTEGER NOT NULL REFERENCES pairs,
    id TEXT NOT NULL,
    record TEXT NOT NULL,
    UNIQUE (pair, id)
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Database:
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._connection = sqlite3.connect(path, isolation_level=None, timeout=1)
            self._prepare(path)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise DojoError(
                    f"The room in {path.parent} is already open. Stop it, or give another --out."
                ) from None
            raise DojoError(f"{path} cannot be opened: {error}. Give another --out.") from None

    def _prepare(self, path: Path) -> None:
        execute = self._connection.execute
        execute("PRAGMA locking_mode = EXCLUSIVE")  # One server for each folder.
        [version] = execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            self.close()
            raise DojoError(
                f"{path} has format {version}, from a newer Dice Dojo. Upgrade to open it."
            )
        execute("PRAGMA journal_mode = WAL")
        execute("PRAGMA synchronous = FULL")
        if version == 0:
            self._connection.executescript(TABLES)

    def close(self) -> None:
        self._connection.close()

    def setting(self, name: str, default: Any) -> Any:
        """The stored value. If there is none, the default is stored."""
        insert = "INSERT OR IGNORE INTO settings VALUES (?, ?)"
        self._connection.execute(insert, (name, json.dumps(default)))
        rows = self._connection.execute("SELECT value FROM settings WHERE name = ?", (name,))
        return json.loads(rows.fetchone()[0])

    def change_setting(self, name: str, value: Any) -> None:
        self._connection.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))

    def pairs(self) -> list[tuple[int, str, str, str, float, float | None]]:
        return self._connection.execute("SELECT * FROM pairs ORDER BY number").fetchall()

    def add_pair(self, number: int, token: str, names: str, folder: str, joined: float) -> None:
        values = (number, token, names, folder, joined)
        self._connection.execute("INSERT INTO pairs VALUES (?, ?, ?, ?, ?, NULL)", values)

    def set_hand(self, pair: int, raised: float | None) -> None:
        update = "UPDATE pairs SET hand_raised = ? WHERE number = ?"
        self._connection.execute(update, (raised, pair))

    def add_run(self, pair: int, run_id: str, run: RunRecord) -> bool:
        """False if the pair has sent this run before."""
        insert = "INSERT OR IGNORE INTO runs (pair, id, record) VALUES (?, ?, ?)"
        cursor = self._connection.execute(insert, (pair, run_id, json.dumps(asdict(run))))
        return cursor.rowcount == 1

    def runs(self, pair: int) -> Iterator[RunRecord]:
        select = "SELECT record FROM runs WHERE pair = ? ORDER BY number"
        for (record,) in self._connection.execute(select, (pair,)):
            yield RunRecord(**json.loads(record))
