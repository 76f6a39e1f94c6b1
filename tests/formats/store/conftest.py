import pytest

from fracstudio.formats.store import loading, save_project


@pytest.fixture
def saved(demo, tmp_path):
    save_project(demo, path := tmp_path / "field 太23 #1%20.frac")
    return path


@pytest.fixture
def on_use(monkeypatch):
    """Every project counts as large."""
    monkeypatch.setattr(loading, "LARGEST_READ_WHOLE", 0)


@pytest.fixture(params=["whole", "on use"])
def either_way(request):
    if request.param == "on use":
        request.getfixturevalue("on_use")
