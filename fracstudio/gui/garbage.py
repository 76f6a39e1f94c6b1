"""Keeps Python's cycle collector on the GUI thread: a widget freed on a worker's thread crashes Qt."""

import gc
import sys

from PySide6.QtCore import QObject, QTimer


class GarbageCollector(QTimer):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=100)
        self._ticks = self._modules = 0
        self.timeout.connect(self._collect)
        gc.disable()
        self.start()

    def _collect(self) -> None:
        self._ticks += 1
        if len(sys.modules) != self._modules:
            # Libraries stay for good, and looking through them all would stall the window.
            self._modules = len(sys.modules)
            gc.collect(0)
            gc.freeze()
        else:
            gc.collect(2 if self._ticks % 300 == 0 else 1 if self._ticks % 10 == 0 else 0)
