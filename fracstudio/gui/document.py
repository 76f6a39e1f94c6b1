"""The open project: every edit can be undone, and is saved as it is made."""

from __future__ import annotations

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from fracstudio.errors import explain
from fracstudio.formats.project_file import ProjectFile, is_untitled
from fracstudio.model.project import Project
from fracstudio.model.subject import Subject

log = logging.getLogger(__name__)


class Document(QObject):
    changed = Signal()
    """`project` is another value. Views redraw what is no longer the same object."""
    replaced = Signal()
    """Another project is about to be shown: dialogs about this one close, and jobs are dropped."""
    file_changed = Signal()
    """`path` or `problem` changed."""
    _written = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.project = self._saved = Project()
        self.undo_stack = QUndoStack(self)
        self.problem = ""
        """Why edits are not reaching the disk; empty while they are."""
        self._file = ProjectFile()
        self._writer = ThreadPoolExecutor(1, "project writer")
        self._last_write: Future[None] | None = None
        self._written.connect(self.file_changed, Qt.ConnectionType.QueuedConnection)

    @property
    def path(self) -> Path:
        return self._file.path

    def edit(self, text: str, change: Project | Subject | Callable[[Project], Project], drag: object = None) -> None:
        """Make one undoable edit: a new project, a changed well or catalog, or a function of the project.

        Edits in a row with the same `drag`, which is any object that stands for one gesture, undo as one.
        """
        if isinstance(change, Subject):
            change = self.project.with_subject(change)
        after = change if isinstance(change, Project) else change(self.project)
        if after is not self.project:
            self.undo_stack.push(_Edit(self._show, text, self.project, after, drag))

    def flush(self) -> bool:
        """Wait until every edit so far is on disk. False if one could not be written."""
        if self._last_write:
            wait([self._last_write])
        return self._saved is self.project

    def replace(self, project: Project, file: ProjectFile) -> None:
        """Show another project, which `file` already holds."""
        self.replaced.emit()
        self._release(delete=self.project.is_empty)
        self.undo_stack.clear()
        self.project = self._saved = project
        self._file, self.problem = file, file.refusal
        self.file_changed.emit()
        self.changed.emit()

    def move_to(self, file: ProjectFile, saved: Project) -> None:
        """Go on in `file`, which holds the project as it was at `saved`."""
        self._release(delete=True)
        self._file, self._saved, self.problem = file, saved, ""
        self._save()
        self.file_changed.emit()

    def rewrite(self) -> None:
        """Write the whole file anew, as after it has vanished."""
        self.flush()
        self._file.unwritten, self._saved = True, Project()
        self._save()

    def close(self) -> None:
        self._release(delete=self.project.is_empty)
        self._writer.shutdown()

    def _release(self, delete: bool) -> None:
        self.flush()
        self._file.close(delete=delete and is_untitled(self.path))

    def _show(self, project: Project) -> None:
        self.project = project
        self._save()
        self.changed.emit()

    def _save(self) -> None:
        self._last_write = self._writer.submit(self._write)

    def _write(self) -> None:
        """On the writer's thread. It writes the latest project, which holds every edit before it."""
        if (project := self.project) is self._saved:
            return
        try:
            self._file.write(project)
            self._saved, problem = project, ""
        except Exception as error:
            log.warning("Saving failed", exc_info=error)
            problem = explain(error)
        if problem != self.problem:
            self.problem = problem
            self._written.emit()


class _Edit(QUndoCommand):
    def __init__(
        self, show: Callable[[Project], None], text: str, before: Project, after: Project, drag: object
    ) -> None:
        super().__init__(text)
        self.show, self.before, self.after, self.drag = show, before, after, drag

    def undo(self) -> None:
        self.show(self.before)

    def redo(self) -> None:
        self.show(self.after)

    def id(self) -> int:
        return -1 if self.drag is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or other.drag != self.drag:
            return False
        self.after = other.after
        return True
