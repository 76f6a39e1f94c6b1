"""The user's own folder: preferences, templates, the log, compiled code and untitled projects."""

import os
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile

from platformdirs import user_data_path


def home(*parts: str) -> Path:
    """A folder in the user's data folder, or in `FRACSTUDIO_HOME` if that is set. It is made if need be."""
    folder = home_path(*parts)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def home_path(*parts: str) -> Path:
    return Path(os.environ.get("FRACSTUDIO_HOME") or user_data_path("FracStudio", appauthor=False), *parts)


def can_write(folder: Path) -> bool:
    """It tries, since permissions do not tell of a read-only drive. The folder is made if need be."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def stored_choice(name: str) -> str:
    """A preference of one word, which the commands also read and so is not kept by Qt. "" if none was chosen."""
    return _read_choice(name, os.environ.get("FRACSTUDIO_HOME"))


def store_choice(name: str, word: str) -> None:
    (home() / f"{name}.txt").write_text(word, "utf-8")
    _read_choice.cache_clear()


@cache
def _read_choice(name: str, _home: str | None) -> str:
    """Read once for each setting of the user's folder."""
    try:
        return home_path(f"{name}.txt").read_text("utf-8", "replace").strip()
    except OSError:
        return ""
