"""The user's own folder: preferences, templates, the log and untitled projects."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home(*parts: str) -> Path:
    """A folder in the user's data folder, or in `FRACSTUDIO_HOME` if that is set. It is made if need be."""
    folder = Path(os.environ.get("FRACSTUDIO_HOME") or user_data_path("FracStudio", appauthor=False), *parts)
    folder.mkdir(parents=True, exist_ok=True)
    return folder
