"""No test downloads the real runtime."""

import pytest

from dice_dojo.web import runtime


@pytest.fixture(autouse=True)
def no_real_download(monkeypatch, tmp_path):
    monkeypatch.setattr(runtime, "CDN", (tmp_path / "no-cdn").as_uri())
    monkeypatch.setattr(runtime, "cache_folder", lambda: tmp_path / "cache")
