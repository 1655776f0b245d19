"""A room's folder, its board and its retrospective, without a server."""

import socket
import sqlite3
from contextlib import closing
from secrets import token_hex
from types import SimpleNamespace

import pytest

from dice_dojo.errors import DojoError
from dice_dojo.kit.kit import Kit
from dice_dojo.room import address, board, limits
from dice_dojo.room.retrospective import History, Retrospective, room_retrospective
from dice_dojo.room.state import Room
from samples import YACHT, write


def join(room, names, *runs, at=1000):
    """The pair joins at 0, and the clock then stands at `at`."""
    room.clock.elapsed = 0
    pair = room.join(token_hex(16), names)
    room.pause(True)
    room.clock.elapsed = at
    for run in runs:
        room.add_run(pair, token_hex(16), run)
    return pair


def test_any_names_give_a_folder_of_their_own_inside_submissions(room, record):
    for names in ["s01 & s02", "S01, s02", "../../x", "CON", "🎲", "Ŝ03\n\x1b[2J", "s01 & s02"]:
        join(room, names, record())
    folders = ["s01-s02", "S01-s02-2", "x", "CON-pair", "pair", "Ŝ03-x1b-2J", "s01-s02-2-2"]
    assert [pair.folder for pair in room.pairs] == folders
    assert {path.parent.name for path in room.submissions.glob("*/yacht.py")} == set(folders)
    assert room.pairs[-1].names == "s01 & s02 (2)"


def test_a_room_opens_again_as_it_was_and_mends_its_files(room, record):
    room.set_hand(join(room, "s01", record(1, seconds=60), record(2, code="# last")), True)
    before = board.board_view(room)
    room.close()
    write(room.submissions, {"s01/yacht.py": "# edited by hand"})
    with closing(Room(YACHT, room.folder)) as again:
        assert board.board_view(again) == before
        assert (again.code, again.secret) == (room.code, room.secret)
    assert (room.submissions / "s01/yacht.py").read_bytes() == b"# last"
    assert [p.read_bytes() for p in room.folder.glob("backups/s01/*")] == [b"# edited by hand"]


def test_a_folder_that_is_in_use_or_is_not_this_rooms_is_refused(room, tmp_path):
    with pytest.raises(DojoError, match="already open"):
        Room(YACHT, room.folder)
    room.close()
    with pytest.raises(DojoError, match="holds a room for yacht, not farkle"):
        Room(Kit().kata("farkle"), room.folder)
    with closing(sqlite3.connect(room.folder / "room.sqlite3")) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (1,)
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(DojoError, match="format 2, from a newer"):
        Room(YACHT, room.folder)
    with pytest.raises(DojoError, match="is not from a room"):
        Room(YACHT, write(tmp_path / "class", {"submissions/s01/yacht.py": "# handed in"}))
    with pytest.raises(DojoError, match="cannot be opened"):
        Room(YACHT, write(tmp_path / "other", {"room.sqlite3": "text " * 100}))


def test_the_limits_are_refused_in_words(room, record, monkeypatch):
    monkeypatch.setattr(limits, "MOST_PAIRS", 1)
    monkeypatch.setattr(limits, "MOST_RUNS", 1)
    for names in (" ", "s" * 61):
        with pytest.raises(DojoError, match="at most 60 characters"):
            join(room, names)
    pair = join(room, "s01")
    with pytest.raises(DojoError, match="room is full"):
        join(room, "s02")
    with pytest.raises(DojoError, match="more than 50,000 characters"):
        room.add_run(pair, "a", record(tests="#" * 50_001))
    room.add_run(pair, "b", record())
    with pytest.raises(DojoError, match="keeps 1 runs"):
        room.add_run(pair, "c", record())


def test_the_board_puts_first_whoever_needs_help_most(room, record):
    won = {"colour": "green"}
    join(room, "finished", record(6, **won))
    join(room, "moving", record(2, seconds=990, **won))
    join(room, "gone").heard -= 1000
    join(room, "many reds", record(1, seconds=980, **won), *[record(1, seconds=990)] * 5)
    # Winning a stage back is not getting further.
    join(room, "stuck", record(4, seconds=100, **won), record(1), record(4, seconds=999, **won))
    room.set_hand(join(room, "hand", record(5, seconds=999, **won)), True)
    cards = board.board_view(room)["pairs"]
    order = ["hand", "stuck", "many reds", "moving", "gone", "finished"]
    assert [card["names"] for card in cards] == order
    assert (cards[1]["tally"], cards[1]["minutes"]) == ("4 of 6", 15)


def test_pairs_are_grouped_by_mistake_and_else_by_what_their_failures_share(room, record):
    for failure in ("one thing", "another", "a third"):
        join(room, "named", record(4, mistake="any_triple", failure=failure))
    for passed in (5, 5, 3):
        join(room, "unnamed", record(passed, failure="Only unsorted `dice` fail."))
    join(room, "not begun", record())
    join(room, "not begun", record())
    named, unnamed = board.board_view(room)["groups"]
    assert named["heading"] == "3 pairs take any triple for a full house"
    assert named["questions"] == ("Which roll passes your test and is no full house?",)
    assert (unnamed["words"], unnamed["pairs"]) == ("Only unsorted dice fail.", [4, 5])


def test_the_board_asks_what_the_guide_asks():
    guide = (YACHT.root / "facilitator-guide.md").read_text(encoding="utf-8")
    for kata in Kit().katas():
        table = guide.partition(f"### {kata.name}\n")[2].partition("\n#")[0]
        rows = [line.strip("| ").split(" | ") for line in table.split("\n") if line[:3] == "| `"]
        asked = [(f"`{stage.id}`", text) for stage in kata.stages for text in stage.questions]
        assert asked == [(row[0], row[2]) for row in rows]


def test_the_retrospective_times_each_stage_and_counts_each_pair_once(record):
    found, wrong = Retrospective(YACHT), {"mistake": "any_triple"}
    for end in (100, 200, 900):
        runs = [record(1, seconds=70, colour="green", failure="not begun")]
        runs += [record(1, seconds=80, **wrong), record(1, seconds=end, **wrong)]
        found.add(History("s01", 10, runs))
    numbers, choice, *_ = found.stages
    assert (numbers.median, numbers.passed, choice.median, choice.ended_here) == (60, 3, 130, 3)
    assert [(row["pairs"], row["runs"]) for row in found.commonest_failures()] == [(3, 6)]


def test_a_room_without_runs_has_a_retrospective(room):
    join(room, "s01")
    assert "No run had a mistake" in room_retrospective(room)


def test_the_likeliest_address_comes_first(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "en5": "169.254.3.4",
        "utun3": "10.8.0.2",
        "eth0": "192.168.0.9",
        "Wi-Fi": "192.168.1.23",
    }
    ipv6 = SimpleNamespace(family=socket.AF_INET6, address="fe80::1")
    entries = {
        name: [ipv6, SimpleNamespace(family=socket.AF_INET, address=text)]
        for name, text in interfaces.items()
    }
    stats = {name: SimpleNamespace(isup=name != "eth0") for name in interfaces}
    monkeypatch.setattr(address.psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(address.psutil, "net_if_stats", lambda: stats)
    assert address.own_addresses() == ["192.168.1.23", "169.254.3.4", "10.8.0.2", "172.17.0.1"]
