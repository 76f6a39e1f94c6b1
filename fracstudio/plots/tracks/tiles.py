"""The decoded tiles of pictures. A thread decodes those that are wanted, so that scrolling never waits for one."""

from __future__ import annotations

import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import cache

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal
from PySide6.QtGui import QImage

from fracstudio.foreground import give_way, go_ahead

KEPT_BYTES = 96 << 20
MOST_WAITING = 2000
"""The tiles that were asked for last are decoded first, and those asked for long ago are forgotten."""
GATHERING = 15
"""Milliseconds for which tiles that arrive together are gathered into one repaint."""
log = logging.getLogger(__name__)

Decode = Callable[[], QImage]


class Tiles(QObject):
    arrived = Signal()
    """Views that lacked a tile can paint again."""
    _decoded = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._guard = threading.Lock()
        self._kept: OrderedDict[Hashable, QImage] = OrderedDict()
        self._waiting: OrderedDict[Hashable, Decode] = OrderedDict()
        self._bytes, self._is_working = 0, False
        self._has_news = False
        """Whether a tile has been decoded of which the views have not yet heard."""
        self._worker: threading.Thread | None = None
        self._timer = QTimer(self, singleShot=True, interval=GATHERING)
        self._timer.timeout.connect(self._announce)
        self._decoded.connect(self._gather)
        if application := QCoreApplication.instance():  # a report's thread may be the first to ask
            self.moveToThread(application.thread())

    @property
    def is_idle(self) -> bool:
        return not (self._is_working or self._has_news)

    def held(self, key: Hashable) -> QImage | None:
        with self._guard:
            if key in self._kept:
                self._kept.move_to_end(key)
            return self._kept.get(key)

    def now(self, key: Hashable, decode: Decode) -> QImage:
        """For paper, which has to wait."""
        tile = self.held(key)
        return self._keep(key, decode()) if tile is None else tile

    def ask(self, key: Hashable, decode: Decode) -> None:
        with self._guard:
            if key in self._kept:
                return
            self._waiting[key] = decode
            self._waiting.move_to_end(key)
            if len(self._waiting) > MOST_WAITING:
                self._waiting.popitem(last=False)
            if not self._is_working:
                self._is_working = True
                self._worker = threading.Thread(target=self._work, name="tiles")
                self._worker.start()

    def stop(self) -> None:
        """Forget what is waiting, and let the thread end."""
        with self._guard:
            self._waiting.clear()
        if self._worker:
            go_ahead()
            self._worker.join()

    def _work(self) -> None:
        while True:
            give_way()
            with self._guard:
                if not self._waiting or not threading.main_thread().is_alive():
                    self._is_working = False
                    return
                key, decode = self._waiting.popitem()
                if key in self._kept:
                    continue
            try:
                tile = decode()
            except Exception:  # it stays blank, and the window tells of a damaged project
                log.exception("A tile of a picture could not be read")
                tile = QImage()
            self._keep(key, tile)
            self._has_news = True
            if threading.main_thread().is_alive():
                self._decoded.emit()

    def _keep(self, key: Hashable, tile: QImage) -> QImage:
        with self._guard:
            if key not in self._kept:
                self._kept[key] = tile
                self._bytes += tile.sizeInBytes()
            while self._bytes > KEPT_BYTES:
                self._bytes -= self._kept.popitem(last=False)[1].sizeInBytes()
        return tile

    def _gather(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _announce(self) -> None:
        self._has_news = False
        self.arrived.emit()


@cache
def tiles() -> Tiles:
    return Tiles()
