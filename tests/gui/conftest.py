"""Fixtures for the real window. A leaked thread, a logged error or an exception in a slot fails a test."""

import gc
import logging
import threading

import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from fracstudio.algorithms.planes import limits
from fracstudio.gui import dialogs
from fracstudio.gui.window import MainWindow


@pytest.fixture(autouse=True)
def few_reruns(monkeypatch):
    """Support still follows each search for planes, but from two reruns. Its value is tested with the algorithm."""
    monkeypatch.setattr(limits, "RERUNS", 2)


@pytest.fixture
def settle(qtbot):
    """`settle(bench)` waits until its jobs have ended and their results are shown."""

    def wait(bench):
        qtbot.waitUntil(lambda: bench.jobs.idle, timeout=180_000)
        qtbot.wait(30)
        if not (bench.jobs.idle and bench.staleness.idle):  # Showing a result may start more work.
            qtbot.waitUntil(lambda: bench.jobs.idle and bench.staleness.idle, timeout=180_000)
            qtbot.wait(10)

    return wait


@pytest.fixture
def questions(monkeypatch):
    """What the user was asked to confirm. Each is answered with No."""
    asked = []
    monkeypatch.setattr(dialogs, "confirm", lambda _parent, question, _action: asked.append(question))
    return asked


@pytest.fixture
def open_window(qtbot, caplog):
    """`open_window()` shows a new main window, which is closed after the test."""
    threads, windows = set(threading.enumerate()), []

    def show():
        windows.append(window := MainWindow())
        window.resize(1366, 768)
        window.show()
        qtbot.waitExposed(window)
        window.activateWindow()
        return window

    yield show
    for window in windows:
        window.projects.may_leave = lambda: True
        window.close()
        assert window.jobs.idle
        window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
    leaked = [t for t in set(threading.enumerate()) - threads if not isinstance(t, threading._DummyThread)]
    assert not leaked
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture
def bench(open_window):
    """The main window on an empty project; `bench.document.edit("Set up", project)` fills it."""
    return open_window()
