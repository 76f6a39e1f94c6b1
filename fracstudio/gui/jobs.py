"""Long work on QThread workers, with progress and cancel."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from PySide6.QtCore import QObject, QThread, QTimer, Signal

from fracstudio.errors import InputError, explain
from fracstudio.messages import tr
from fracstudio.progress import Cancelled, Progress

T = TypeVar("T")
HISTORY = 50
log = logging.getLogger(__name__)


@dataclass(eq=False)
class Job:
    title: str
    of_project: bool = True
    """Whether the job ends with the project that was open when it started."""
    key: str = ""
    """What code knows it by. The title is only shown."""
    writes: bool = False
    """Whether it writes files that the user has asked for. Closing waits for such a job, or asks."""
    state: Literal["running", "done", "failed", "cancelled"] = "running"
    fraction: float = 0.0
    message: str = ""
    started: float = field(default_factory=time.monotonic)
    ended: float | None = None
    error: InputError | None = None
    """The refusal with which it failed, if that is how it did."""

    def __post_init__(self) -> None:
        self.progress = Progress(self._heard)

    @property
    def seconds(self) -> float:
        return (self.ended or time.monotonic()) - self.started

    def end(self, state: Literal["done", "failed", "cancelled"], message: str = "") -> None:
        self.state, self.message, self.ended = state, message, time.monotonic()

    def _heard(self, fraction: float, message: str) -> None:
        self.fraction, self.message = fraction, message or self.message


class _Worker(QThread):
    def __init__(self, job: Job, work: Callable[[Progress], Any], done: Callable[[Any], object]) -> None:
        super().__init__()
        self.setStackSize(16 << 20)  # LAPACK needs more than some platforms give a thread
        self.job, self.work, self.done = job, work, done
        self.value: Any = None
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            self.value = self.work(self.job.progress)
        except Exception as error:
            self.error = error


class Jobs(QObject):
    changed = Signal()
    """A job started or ended; also ten times a second while any runs."""
    ended = Signal(object)
    """With the `Job`, once it is done, failed or cancelled."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.history: list[Job] = []
        self._workers: list[_Worker] = []
        self._ticker = QTimer(self, interval=100)
        self._ticker.timeout.connect(self.changed)

    @property
    def running(self) -> list[Job]:
        return [worker.job for worker in self._workers if worker.job.state == "running"]

    @property
    def idle(self) -> bool:
        """Whether every thread has ended, those of cancelled jobs too."""
        return not self._workers

    def find(self, key: str) -> Job | None:
        """The running job of this key."""
        return next((job for job in self.running if job.key == key), None)

    def start(
        self,
        title: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object] = lambda _: None,
        of_project: bool = True,
        *,
        key: str = "",
        writes: bool = False,
    ) -> Job:
        """Run `work` on a thread, then `done` with its value on the GUI thread.

        `done` is not called if the job fails, is cancelled, or outlives its project. It may raise `InputError`.
        """
        worker = _Worker(Job(title, of_project, key, writes), work, done)
        self._workers.append(worker)
        self.history = [*self.history[-HISTORY:], worker.job]
        worker.finished.connect(self._collect)
        worker.start(QThread.Priority.LowPriority)
        self._ticker.start()
        self.changed.emit()
        return worker.job

    def cancel(self, job: Job, why: str = "") -> None:
        """Detach at once. The thread is kept until it ends, since destroying a running one aborts."""
        if job.state == "running":
            job.progress.cancel()
            job.end("cancelled", why)
            self._announce(job)

    def cancel_earlier(self, key: str) -> None:
        """Before a job of this key is started again."""
        if earlier := self.find(key):
            self.cancel(earlier, tr("It was started again."))

    def leave_project(self) -> None:
        for job in self.running:
            if job.of_project:
                self.cancel(job, tr("Its project was closed."))

    def shut_down(self) -> None:
        for job in self.running:
            self.cancel(job)
        while self._workers:
            self._workers.pop().wait()

    def _collect(self) -> None:
        if (worker := self.sender()) not in self._workers:
            return
        assert isinstance(worker, _Worker)
        worker.wait()
        self._workers.remove(worker)
        if worker.job.state == "running":
            self._deliver(worker)
            self._announce(worker.job)

    def _deliver(self, worker: _Worker) -> None:
        job, error = worker.job, worker.error
        if error is None:
            job.end("done")
            try:
                worker.done(worker.value)
                return
            except InputError as refusal:
                error = refusal
        job.error = error.with_traceback(None) if isinstance(error, InputError) else None
        job.end("cancelled" if isinstance(error, Cancelled) else "failed", explain(error))
        if isinstance(error, InputError | OSError | Cancelled):
            log.info("%s: %s", job.title, error)
        else:
            log.error("%s failed", job.title, exc_info=error)

    def _announce(self, job: Job) -> None:
        if not self.running:
            self._ticker.stop()
        self.changed.emit()
        self.ended.emit(job)
