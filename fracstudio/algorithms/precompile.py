"""Fills numba's cache from a child process: compiling on a thread would stall the window."""

import subprocess
import sys
import threading
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from fracstudio import child
from fracstudio.home import home
from fracstudio.progress import Progress

_PACKAGE = Path(__file__).parents[1]
_compiling = threading.Lock()


def _sources() -> list[Path]:
    return sorted(_PACKAGE.rglob("*kernels.py"))


def _stamp() -> str:
    return "\n".join([sys.version, *(f"{path} {path.stat().st_mtime}" for path in _sources())])


def is_filled() -> bool:
    note = home() / "compiled.txt"
    return note.is_file() and note.read_text("utf-8") == _stamp()


def fill(progress: Progress) -> None:
    with _compiling, subprocess.Popen(child.command("algorithms.precompile")) as process:
        while process.poll() is None and not progress.cancelled:
            threading.Event().wait(0.05)
        process.kill()


def wait(progress: Progress) -> None:
    """Return once no child process is compiling."""
    while not _compiling.acquire(timeout=0.05):
        progress.report(0, "Compiling, on this first start only")
    _compiling.release()


def main(_arguments: Sequence[str]) -> None:
    """The kernels have fixed signatures, so importing them compiles them."""
    for path in _sources():
        import_module(".".join(path.relative_to(_PACKAGE.parent).with_suffix("").parts))
    (home() / "compiled.txt").write_text(_stamp(), "utf-8")
