"""`dojo export web`: where its runtime comes from, and what it writes."""

import io
import json
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import requires
from pathlib import Path

import pytest
import truststore
from click.testing import CliRunner
from packaging.requirements import Requirement

from dice_dojo.cli.commands import dojo
from dice_dojo.errors import DojoError
from dice_dojo.web import archive, content, page, runtime
from samples import YACHT, prose


def export(*arguments, kit=None):
    before = ["--kit", str(kit)] if kit else []
    command = [*before, "export", "web", *map(str, arguments)]
    return prose(CliRunner().invoke(dojo, command, catch_exceptions=False).output)


@pytest.fixture
def small_page(monkeypatch):
    """Compressing Python takes a second, which tests of the download need not spend."""
    monkeypatch.setattr(page, "payload", lambda *_: {})


@pytest.fixture
def cdn(node_modules, tmp_path, monkeypatch):
    """A server on loopback, laid out like the real one. Its `asked` lists the requests."""
    folder, asked = tmp_path / "served", []
    for pin in runtime.PINS:
        path = folder / f"{pin.package}@{runtime.VERSIONS[pin.package]}" / pin.path
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(pin.place(node_modules), path)

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(runtime, "CDN", f"http://127.0.0.1:{server.server_port}")
        server.folder, server.asked = folder, asked
        yield server
        server.shutdown()


def test_the_pins_are_what_package_json_installs(node_modules):
    package = json.loads((Path(__file__).parents[3] / "package.json").read_bytes())
    assert package["dependencies"] == runtime.VERSIONS
    assert runtime.lacking(node_modules) == []
    assert all(pin.place(node_modules).stat().st_size == pin.size for pin in runtime.PINS)


def test_the_runtime_is_downloaded_once(cdn, small_page, tmp_path):
    assert "Downloading" in export(tmp_path / "one.html", "--kata", "yacht")
    assert "Downloading" not in export(tmp_path / "two.html", "--kata", "yacht")
    assert len(cdn.asked) == len(runtime.PINS)
    assert (tmp_path / "one.html").read_bytes() == (tmp_path / "two.html").read_bytes()

    runtime.PINS[0].place(runtime.cache_folder()).write_bytes(b"damaged")
    export(tmp_path / "two.html", "--kata", "yacht")
    assert len(cdn.asked) == len(runtime.PINS) + 1


@pytest.mark.parametrize(
    ("served", "cause"), [(None, "File not found"), (b"<h1>Log in</h1>", "wrong checksum")]
)
def test_a_failed_download_says_what_to_fetch(cdn, tmp_path, served, cause):
    wasm = next(cdn.folder.rglob("*.wasm"))
    wasm.unlink()
    if served:
        wasm.write_bytes(served)
    with pytest.raises(DojoError, match=cause) as refusal:
        export(tmp_path / "dojo.html")
    fetched, wanted, cache = runtime.PINS[:2], runtime.PINS[2:], runtime.cache_folder()
    message = str(refusal.value)
    assert all(pin.url in message and str(pin.place(cache)) in message for pin in wanted)
    assert not any(pin.url in message for pin in fetched)
    assert not wanted[0].place(cache).exists() and not (tmp_path / "dojo.html").exists()


def test_a_wrong_runtime_folder_is_refused(tmp_path):
    with pytest.raises(DojoError, match=r"(?s)pyodide\.mjs is missing.*npm install pyodide@"):
        export(tmp_path / "dojo.html", "--runtime", tmp_path)
    (tmp_path / "pyodide").mkdir()
    (tmp_path / "pyodide" / "pyodide.mjs").write_text("another version", encoding="utf-8")
    with pytest.raises(DojoError, match="is not the file of pyodide"):
        export(tmp_path / "dojo.html", "--runtime", tmp_path)


@pytest.mark.parametrize("name", ["", "yacht.py", "dojo"])
def test_the_file_must_be_named_as_a_page(tmp_path, name):
    with pytest.raises(DojoError, match=r"such as dojo\.html"):
        export(tmp_path / name)


def test_a_private_kit_is_refused_before_anything_is_written(cdn, small_page, sums, tmp_path):
    file = tmp_path / "index.html"
    with pytest.raises(DojoError, match=r"hidden suites and solutions.*--with-solutions"):
        export(file, kit=sums.root)
    assert not file.exists() and cdn.asked == []
    file.write_text("my own page", encoding="utf-8")
    assert "with sums" in export(file, "--with-solutions", kit=sums.root)
    assert [path.read_bytes() for path in tmp_path.glob("*.bak")] == [b"my own page"]


def test_the_download_trusts_the_systems_certificates(monkeypatch):
    def urlopen(_url, timeout, context=None):
        assert isinstance(context, truststore.SSLContext) and context.check_hostname
        return io.BytesIO(b"data")

    monkeypatch.setattr(runtime, "urlopen", urlopen)
    assert runtime.fetch(runtime.PINS[0], lambda _: None) == b"data"


def test_only_the_chosen_katas_and_no_compiled_code_go_in(node_modules):
    files = archive.python_files([YACHT], runtime.read_runtime(node_modules)["python_stdlib.zip"])
    assert "kit/tests/hidden/yacht/rules.py" in files
    assert not [name for name in files if "farkle" in name]
    assert not [name for name in files if name.endswith((".so", ".pyd", ".pyc"))]


def test_the_libraries_need_nothing_else_on_pyodide():
    pyodide = {"sys_platform": "emscripten", "python_version": "3.14", "extra": ""}
    needs = [Requirement(text) for name in archive.LIBRARIES for text in requires(name) or []]
    names = {
        need.name.lower() for need in needs if not need.marker or need.marker.evaluate(pyodide)
    }
    assert "pluggy" in names and names <= set(archive.LIBRARIES)


def test_everything_embedded_has_its_licence(node_modules):
    texts = {n.name.split()[0]: n.text for n in page.notices(runtime.read_runtime(node_modules))}
    assert {"Pyodide", "Python", "Ace", *archive.LIBRARIES} <= texts.keys()
    assert all(len(text) > 500 for text in texts.values())


def test_a_katas_markdown_brings_no_markup_and_no_image():
    html = content.html("<script>alert(1)</script> ![die](die.png) ⚀ ⚅")
    assert "<script" not in html and "<img" not in html
    assert 'aria-label="dice 1, 6"' in html
