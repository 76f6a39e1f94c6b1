"""The items of a track view's scene."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem


class PaneItem(pg.GraphicsObject):
    """A rectangle in pixels. If `kept`, its picture is painted again only when what it shows has changed."""

    def __init__(self, kept: bool = True) -> None:
        super().__init__()
        self._box = QRectF()
        self._shows: object = None
        self._paint: Callable[[QPainter], object] = lambda _painter: None
        if kept:
            self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def present(self, box: QRectF, shows: object, paint: Callable[[QPainter], object]) -> None:
        """`paint` draws from (0, 0); `shows` is anything that stays equal while it would draw the same."""
        self._paint = paint
        if box.size() != self._box.size():
            self.prepareGeometryChange()
            self._box, self._shows = QRectF(0, 0, box.width(), box.height()), None
        self.setPos(box.topLeft())
        if shows != self._shows:
            self._shows = shows
            self.update()

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.save()
        painter.setClipRect(self._box, Qt.ClipOperation.IntersectClip)
        self._paint(painter)
        painter.restore()
