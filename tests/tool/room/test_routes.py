"""Who may ask the room's server for what, and a terminal pair's connection to it."""

import json
from dataclasses import asdict

import pytest

from dice_dojo.errors import DojoError
from dice_dojo.room import limits
from dice_dojo.room.client import RoomClient

TOKEN = "a" * 32


@pytest.fixture
def send(served, record):
    assert served.ask("/CODE/join", {"token": TOKEN, "names": "s01"})[0] == 200

    def send(number, token=TOKEN, **fields):
        run = asdict(record()) | {"id": f"{number:032}"} | fields
        return served.ask("/sync", {"token": token, "run": run})

    return send


def test_the_board_needs_its_secret_and_the_page_its_code(served, send):
    for path in ("", "/state", "/pairs/1", "/retrospective"):
        assert served.ask(f"/board/CODE{path}")[0] == 403
        assert served.ask(f"/board/SECRET{path}")[0] == 200
    assert served.ask("/board/CODE/state", {"paused": True})[0] == 403
    for path in ("", "/python/abc", "/kata", "/projector", "/projector/state"):
        assert served.ask(f"/AAAAA{path}")[0] == 404
        status, text = served.ask(f"/{served.room.code.lower()}{path}")
        assert status == 200 and served.room.secret not in text and TOKEN not in text
    assert served.ask("/AAAAA/join", {"token": "b" * 32, "names": "s02"})[0] == 404
    assert served.room.code not in served.ask("/")[1]


def test_guessing_the_code_is_slowed_but_a_pair_goes_on(served, send, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_PER_GUESS", 10**6)
    served.stop()
    served.start()
    statuses = [served.ask("/AAAAA")[0] for _ in range(11)]
    assert statuses == [404] * 10 + [429]
    assert served.ask("/CODE") == (429, "Too many wrong codes. Wait a few seconds, and try again.")
    assert send(1)[0] == 200


def test_a_run_counts_once_and_only_for_the_pair_whose_token_it_has(served, send):
    assert served.ask("/CODE/join", {"token": TOKEN, "names": "s01"})[0] == 200
    assert [send(1)[0], send(1)[0], send(2, token="b" * 32)[0]] == [200, 200, 403]
    assert [pair["runs"] for pair in served.board()["pairs"]] == [1]


@pytest.mark.parametrize(
    "fields",
    [{"colour": "blue"}, {"seconds": float("nan")}, {"passed": "all"}, {"code": 1}, {"more": 1}],
)
def test_a_malformed_run_is_refused(served, send, fields):
    assert send(1, **fields)[0] == 400
    assert served.board()["pairs"][0]["runs"] == 0


def test_odd_text_and_unknown_ids_break_no_page(served, send):
    assert send(1, code="\ud800\0", stage="none", mistake="none", passed=["none"])[0] == 200
    assert served.board()["pairs"][0]["tally"] == "0 of 6"
    assert served.ask("/board/SECRET/retrospective")[0] == 200


def test_too_many_runs_at_once_are_told_to_wait(served, send):
    served.room.pairs[0].rate = limits.RateLimit(2, 10**6)
    assert [send(number)[0] for number in range(3)] == [200, 200, 429]


def test_the_projector_has_no_names_and_only_the_code_that_was_put_on_it(served, send):
    send(1, passed=["numbers"], code="# ours")
    _, text = served.ask("/CODE/projector/state")
    assert "s01" not in text and "# ours" not in text
    assert json.loads(text)["stages"][0] == {"title": "Numbers", "passed": 1}
    served.board({"project": "# ours"})
    assert "# ours" in served.ask("/CODE/projector/state")[1]


def test_a_reload_fetches_neither_the_page_nor_python_again(served):
    assert served.ask("/CODE") == (200, "the page")
    assert served.ask("/CODE", headers={"If-None-Match": served.reply.headers["ETag"]})[0] == 304
    assert served.ask("/CODE/python/abc")[1] == "python" * 50_000
    assert "immutable" in served.reply.headers["Cache-Control"]


def test_a_terminal_pairs_runs_outlive_the_server_and_its_own_process(served, record, tmp_path):
    client = RoomClient(served.url.lower().removeprefix("http://"), tmp_path)
    client.join(client.kata_name(), "s01")
    served.stop()
    client.send(record(1, colour="green"))
    client.send(record(1, colour="blue"))  # One that is refused must not hold up the rest.
    client.send(record(1, colour="amber"))
    assert not client.sync() and "No connection" in client.problem
    again = RoomClient(served.url, tmp_path)
    assert again.kata_name() == "yacht"
    served.start()
    again.toggle_hand()
    assert [again.sync() for _ in range(3)] == [True] * 3 and again.unsent() == []
    [pair] = served.board({"paused": True})["pairs"]
    assert (pair["lights"], pair["hand"]) == (["green", "amber"], True)
    served.board({"lowerHand": 1})
    assert again.sync() and again.clock.paused and not again.hand


def test_a_wrong_join_address_is_explained(served, tmp_path):
    with pytest.raises(DojoError, match="not a join address"):
        RoomClient(f"127.0.0.1:{served.port}", tmp_path)
    with pytest.raises(DojoError, match="not this room's code"):
        RoomClient(f"127.0.0.1:{served.port}/AAAAA", tmp_path).kata_name()
    served.stop()
    with pytest.raises(DojoError, match="No room answers"):
        RoomClient(served.url, tmp_path).kata_name()
    served.start()
