"""Keeps Python's cycle collector on the GUI thread: a widget freed on a worker's thread crashes Qt."""

import gc

from PySide6.QtCore import QObject, QTimer

FULL_EVERY = 600
"""Ticks between full collections, which take a tenth of a second once the libraries are loaded."""


class GarbageCollector(QTimer):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=200)
        self._ticks = 0
        self.timeout.connect(self._collect)
        gc.disable()
        self.start()

    def _collect(self) -> None:
        self._ticks += 1
        gc.collect(2 if self._ticks % FULL_EVERY == 0 else 1 if self._ticks % 10 == 0 else 0)
