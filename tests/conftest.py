import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# Each test has a new FRACSTUDIO_HOME, in which every kernel would be compiled again.
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parents[1] / ".numba_cache"))

os.environ["FRACSTUDIO_LANGUAGE"] = "en"  # whatever the system's language is

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=30,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of public data."""
    folder = os.environ.get("FRACSTUDIO_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("FRACSTUDIO_DATA does not name the public data")
    return Path(folder).resolve()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Preferences, logs and untitled projects go to a folder of the test's own."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FRACSTUDIO_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def qapp(tmp_path_factory):
    """The application as the program makes it. It needs a display, such as Xvfb's."""
    from fracstudio.gui.app import application

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FRACSTUDIO_HOME", str(tmp_path_factory.mktemp("home")))
        return application()


@pytest.fixture(scope="session")
def demo():
    """The synthetic field."""
    from fracstudio.demo.field import demo_project

    return demo_project()


@pytest.fixture(scope="session")
def demo_files(demo, tmp_path_factory):
    """The folder of the synthetic field's files. Copy it before writing into it."""
    from fracstudio.demo.files import write_inputs

    write_inputs(demo, folder := tmp_path_factory.mktemp("inputs"))
    return folder


@pytest.fixture
def in_demo_files(demo_files, tmp_path, monkeypatch):
    """The test runs in a copy of that folder, as the manual's examples do."""
    shutil.copytree(demo_files, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path
