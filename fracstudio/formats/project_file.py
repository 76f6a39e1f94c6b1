"""An open project's file: its lock, the writing of one edit after another, and noticing what others do to it."""

import logging
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from fracstudio.errors import InputError
from fracstudio.formats.atomic import remove_stale_drafts
from fracstudio.formats.lock import Lock
from fracstudio.formats.store import database, saving
from fracstudio.formats.store.backing import wait_for_copies
from fracstudio.formats.store.database import State
from fracstudio.formats.store.loading import EarlierVersion, earlier_versions
from fracstudio.home import home
from fracstudio.messages import tr
from fracstudio.model.project import Project
from fracstudio.model.record import new_id
from fracstudio.progress import Cancelled, Progress

SUFFIX = ".frac"
log = logging.getLogger(__name__)


def is_project_name(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def untitled_projects() -> list[Path]:
    """Projects that were never given a name, the latest first."""
    times = {path: last_saved(path) for path in home("untitled").glob(f"[!.]*{SUFFIX}")}
    return [path for _, path in sorted(((time, path) for path, time in times.items() if time), reverse=True)]


def last_saved(path: Path) -> datetime | None:
    """None if there is no file. An untitled one may be deleted at any moment, by the window that has closed it."""
    try:
        return datetime.fromtimestamp(path.stat().st_mtime)
    except OSError:
        return None


def is_untitled(path: Path) -> bool:
    return path.parent == home("untitled").resolve()


class ProjectFile:
    """Holds the project's lock. While it cannot, `refusal` says why and nothing is written.

    Without a path it is a new untitled project, whose file is made by the first `write`.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = (path or home("untitled") / f"{new_id()}{SUFFIX}").resolve()
        if not self.path.parent.is_dir():
            raise InputError(tr("There is no folder {folder}.", folder=self.path.parent))
        self.refusal = ""
        self._lock = Lock(self.path)
        self._unwritten = path is None
        self._edited = self._closed = False
        self._state: State | None = None
        """What the file held when it was last read or written."""
        self._opened: datetime | None = None
        """When it was opened, until an edit has kept that state as an earlier version."""
        self.note_opening(patience=0)

    def note_opening(self, patience: float = database.READERS_PATIENCE) -> None:
        """Call it just before the project is loaded: edits are written only over what the file holds now."""
        with suppress(InputError):
            self._take_lock()
            remove_stale_drafts(self.path.parent)
        # Loading will say what is wrong with a file that cannot be read.
        with suppress(ValueError, sqlite3.Error), closing(database.connect(self.path, patience=patience)) as connection:
            self._state, self._opened = database.current_state(connection, self.path), datetime.now()

    def create(self, project: Project, progress: Progress | None = None, versions_of: Path | None = None) -> None:
        """Write the whole file, in place of whatever is there."""
        self._take_lock()
        self._state = saving.write_new(project, self.path, progress or Progress(), versions_of)
        self._unwritten, self._opened = False, datetime.now()

    def write(self, project: Project) -> None:
        """Write what an edit has changed."""
        if self._unwritten:
            self.create(project)
            self._opened = None  # it was opened empty, which is not worth keeping
            return
        self.verify()
        self._edited = True
        self._state = saving.write_edit(project, self.path, self._state, self._opened)
        self._opened = None

    def verify(self) -> None:
        """Raises `InputError` unless this has the lock, and the file is as it was left."""
        if self._unwritten:
            return
        if not self.path.is_file():
            raise saving.NoLongerThere(
                tr("There is no such file as {file} any more: it was moved or deleted.", file=self.path.name)
            )
        self._take_lock()
        with database.explained(self.path, saving=True), closing(database.connect(self.path)) as connection:
            saving.require_state(connection, self.path, self._state)

    def earlier_versions(self) -> list[EarlierVersion]:
        return [] if self._unwritten else earlier_versions(self.path)

    def close(self, delete: bool = False) -> None:
        try:
            if delete and not self._unwritten:
                self.verify()
                wait_for_copies(self.path)
                self.path.unlink()
            elif self._edited and self._state and self._state.version == database.FORMAT_VERSION and self._lock.held:
                saving.collect_unused(self.path, self._state)
        except (ValueError, OSError) as error:
            log.info("%s was not tidied: %s", self.path.name, error)  # it is whole, and the next closing will do it
        finally:
            self._closed = True
            self._lock.release()

    def _take_lock(self) -> None:
        if self._closed:
            raise Cancelled  # by a job that has outlived its file
        try:
            saving.take_lock(self._lock, self.path)
        except InputError as error:
            self.refusal = error.message
            raise
        self.refusal = ""
