"""What `dojo room` prints and refuses. Its server is not started."""

import pytest
from click.testing import CliRunner

from dice_dojo import server
from dice_dojo.cli import web
from dice_dojo.cli.commands import dojo
from dice_dojo.errors import DojoError
from dice_dojo.room import address
from dice_dojo.room.pages import PairPage
from samples import prose


@pytest.fixture
def command(monkeypatch, tmp_path):
    """Whatever address it asks for, it gets the loopback. `asked` lists those addresses."""
    listen = server.listen

    def on_loopback(host, port):
        run.asked.append((host, port))
        return listen("127.0.0.1", 0)

    def run(*arguments):
        return prose(CliRunner().invoke(dojo, arguments, catch_exceptions=False).output)

    run.asked = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(server, "listen", on_loopback)
    monkeypatch.setattr(server, "serve", lambda _app, listener: listener.close())
    monkeypatch.setattr(web, "load_runtime", lambda _folder: {})
    monkeypatch.setattr(PairPage, "build", lambda *_: PairPage(b"", {}))
    return run


def test_by_default_it_serves_everywhere_and_shows_the_likeliest_address(command, monkeypatch):
    monkeypatch.setattr(address, "own_addresses", lambda: ["192.168.1.23", "10.8.0.2"])
    said = command("room", "yacht")
    assert command.asked == [("0.0.0.0", 8000)]
    assert "Join: http://192.168.1.23:" in said and "try http://10.8.0.2:" in said
    monkeypatch.setattr(address, "own_addresses", list)
    assert "on no network" in command("room", "yacht")


def test_a_private_kit_is_refused_before_anything_is_written(command, sums, tmp_path):
    with pytest.raises(DojoError, match="--with-solutions"):
        command("--kit", str(sums.root), "room", "sums")
    assert not (tmp_path / "room-sums").exists()
    command("--kit", str(sums.root), "room", "sums", "--with-solutions", "--host", "127.0.0.1")
    assert (tmp_path / "room-sums/retrospective.html").exists()
