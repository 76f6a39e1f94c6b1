"""The open project: every edit can be undone, and is saved as it is made."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from fracstudio.analyses.fractures.traces import with_dips_following
from fracstudio.foreground import give_way, go_ahead
from fracstudio.formats.project_file import ProjectFile
from fracstudio.formats.store.loading import damage_watch
from fracstudio.gui.autosave import Autosave
from fracstudio.model.project import Project
from fracstudio.model.subject import Subject

WATCH_MS = 2000
"""How often the file is looked at, and a failed save is tried again."""


class Document(QObject):
    changed = Signal()
    """`project` is another value. Views redraw what is no longer the same object."""
    replaced = Signal()
    """Another project is about to be shown: dialogs about this one close, and jobs are dropped."""
    file_changed = Signal()
    """`path`, `problem` or `damaged` changed."""
    _problem_changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.project = Project()
        self.undo_stack = QUndoStack(self)
        self.autosave = Autosave(ProjectFile(), self.project)
        self.damaged = False
        """Whether a part of the project that is read on use has proved unreadable."""
        self._damage_found = damage_watch(self.project)
        # All work on the files of open projects is done in order on this one thread.
        self._writer = ThreadPoolExecutor(1, "project writer")
        self._last_task: Future[None] = self._writer.submit(lambda: None)
        self._problem_changed.connect(self.file_changed, Qt.ConnectionType.QueuedConnection)
        self._watch = QTimer(self, interval=WATCH_MS)
        self._watch.timeout.connect(self._look)
        self._watch.start()

    @property
    def path(self) -> Path:
        return self.autosave.file.path

    @property
    def problem(self) -> str:
        """Why edits are not reaching the disk; empty while they are."""
        return self.autosave.problem

    def edit(self, text: str, change: Project | Subject | Callable[[Project], Project], drag: object = None) -> None:
        """Make one undoable edit: a new project, a changed well or catalog, or a function of the project.

        Edits in a row with the same `drag`, which is any object that stands for one gesture, undo as one.
        """
        if isinstance(change, Subject):
            change = self.project.with_subject(change)
        after = change if isinstance(change, Project) else change(self.project)
        if after is not self.project:
            after = with_dips_following(self.project, after)
            undone = self._undone_subjects()
            self.undo_stack.push(_Edit(self._show, text, self.project, after, drag))
            if undone:
                self._writer.submit(_let_go, undone)

    def _undone_subjects(self) -> list[Subject]:
        """Those that only Redo holds. A new edit drops them, and freeing a field's results at once would stall."""
        stack = self.undo_stack
        edits = (stack.command(place) for place in range(stack.index(), stack.count()))
        held = {subject for edit in edits if isinstance(edit, _Edit) for subject in edit.after.subjects}
        return list(held.difference(self.project.subjects))

    def save(self) -> None:
        """In the background, write what is not yet written, or else make sure that the file still holds it."""
        self.autosave.latest = self.project
        if not self.autosave.is_due:
            self.autosave.is_due = True
            self._last_task = self._writer.submit(self._save, self.autosave)

    def wait(self, seconds: float | None = None) -> bool:
        """Wait for the work on files that has been started so far. False if it takes longer."""
        go_ahead()
        return bool(wait([self._last_task], seconds).done)

    def flush(self) -> bool:
        """Wait until every edit so far is on disk. False if one could not be written."""
        self.wait()
        return not self.autosave.at_risk

    def notice_damage(self) -> None:
        if not self.damaged and self._damage_found():
            self.damaged = True
            self.file_changed.emit()

    def replace(self, project: Project, file: ProjectFile) -> None:
        """Show another project, which `file` already holds."""
        self.replaced.emit()
        self._last_task = self._writer.submit(self.autosave.close)
        self.undo_stack.clear()
        self.project, self.autosave = project, Autosave(file, project)
        self.damaged, self._damage_found = False, damage_watch(project)
        self.file_changed.emit()
        self.changed.emit()

    def move_to(self, file: ProjectFile, saved: Project) -> None:
        """Go on in `file`, which holds the project as it was at `saved`."""
        old, new = self.autosave, Autosave(file, saved)
        self.autosave = new
        self.save()
        if old.file is not file:
            self._last_task = self._writer.submit(lambda: old.close(moved=not new.problem))
        self.file_changed.emit()

    def close(self) -> None:
        self._watch.stop()
        self.blockSignals(True)  # news of the last save may still be on its way
        self._writer.submit(self.autosave.close)
        self._writer.shutdown()

    def _show(self, project: Project) -> None:
        self.project = project
        self.save()
        self.changed.emit()

    def _look(self) -> None:
        self.notice_damage()
        if self._last_task.done() and self.autosave.is_rested:
            self.save()

    def _save(self, autosave: Autosave) -> None:
        if autosave.save():
            self._problem_changed.emit()


def _let_go(subjects: list[Subject]) -> None:
    while subjects:
        give_way()
        subjects.pop()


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
