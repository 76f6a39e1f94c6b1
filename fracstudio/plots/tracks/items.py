"""The items of a track view's scene."""

from __future__ import annotations

from collections.abc import Callable
from math import ceil
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from fracstudio.plots import theme


class PaneItem(pg.GraphicsObject):
    """A rectangle in pixels. If `kept`, it is opaque, and painted again only when what it shows has changed."""

    def __init__(self, kept: bool = True) -> None:
        super().__init__()
        self._box, self._kept = QRectF(), kept
        self._shows: object = None
        self._paint: Callable[[QPainter], object] = lambda _painter: None
        # Qt's own cache is translucent, which is slow, and too small for the tracks of a sharp screen.
        self._image, self._is_stale = QImage(), True

    def present(self, box: QRectF, shows: object, paint: Callable[[QPainter], object]) -> None:
        """`paint` draws from (0, 0); `shows` is anything that stays equal while it would draw the same."""
        self._paint = paint
        if box.size() != self._box.size():
            self.prepareGeometryChange()
            self._box, self._shows = QRectF(0, 0, box.width(), box.height()), None
        self.setPos(box.topLeft())
        if shows != self._shows:
            self._shows = shows
            self.renew()

    def renew(self) -> None:
        self._is_stale = True
        self.update()

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(self, painter: QPainter, *_: Any) -> None:
        if self._kept:
            painter.drawImage(QPointF(), self._picture(painter.device().devicePixelRatioF()))
        else:
            painter.save()
            self._paint_within(painter)
            painter.restore()

    def _picture(self, ratio: float) -> QImage:
        size = QSize(ceil(self._box.width() * ratio), ceil(self._box.height() * ratio))
        if size != self._image.size():
            self._image, self._is_stale = QImage(size, QImage.Format.Format_RGB32), True
        if self._is_stale and not self._image.isNull():
            self._is_stale = False
            self._image.setDevicePixelRatio(ratio)
            self._image.fill(theme.current().background)
            with QPainter(self._image) as painter:
                self._paint_within(painter)
        return self._image

    def _paint_within(self, painter: QPainter) -> None:
        painter.setClipRect(self._box, Qt.ClipOperation.IntersectClip)
        self._paint(painter)
