"""An open project's file: its lock, and the writing of one edit after another."""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from fracstudio.errors import InputError
from fracstudio.formats.manifest import Encoder
from fracstudio.formats.store import save_project, update_project
from fracstudio.home import home
from fracstudio.model.project import Project
from fracstudio.model.record import new_id

SUFFIX = ".frac"


def untitled_projects() -> list[Path]:
    """Projects that were never given a name, the latest first."""
    return sorted(home("untitled").glob(f"[!.]*{SUFFIX}"), key=lambda path: path.stat().st_mtime, reverse=True)


def is_untitled(path: Path) -> bool:
    return path.parent == home("untitled").resolve()


class ProjectFile:
    """Holds a lock that dies with the process. If another has it, `refusal` says so and nothing is written."""

    def __init__(self, path: Path | None = None) -> None:
        self.unwritten = path is None
        self.path = (path or home("untitled") / f"{new_id()}{SUFFIX}").resolve()
        self.refusal = ""
        self._encoder = Encoder()
        self._lock = FileLock(self.path.with_name(f".{self.path.name}.lock"), thread_local=False)
        if not self.path.parent.is_dir():
            raise InputError(f"There is no folder {self.path.parent}.")
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            self.refusal = f"{self.path.name} is open in another window, so it is read-only here."
        except OSError as error:
            self.refusal = f"{self.path.name} is read-only: its folder cannot be written ({error.strerror})."

    def write(self, project: Project) -> None:
        if self.refusal:
            raise InputError(self.refusal)
        if self.unwritten:
            save_project(project, self.path)
            self.unwritten = False
        else:
            update_project(project, self.path, self._encoder)

    def close(self, delete: bool = False) -> None:
        if delete and not self.refusal:
            with suppress(OSError):
                self.path.unlink()
        self._lock.release()
