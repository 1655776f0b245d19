"""The runtime comes from the project's node_modules, which `npm install` makes."""

import os
from pathlib import Path

import pytest

from dice_dojo.web import runtime


@pytest.fixture(scope="session")
def node_modules():
    folder = Path(__file__).parents[3] / "node_modules"
    if not folder.is_dir() and not os.environ.get("CI"):
        pytest.skip("there is no node_modules: run npm install")
    return folder


@pytest.fixture(autouse=True)
def no_real_download(monkeypatch, tmp_path):
    monkeypatch.setattr(runtime, "CDN", (tmp_path / "no-cdn").as_uri())
    monkeypatch.setattr(runtime, "cache_folder", lambda: tmp_path / "cache")
