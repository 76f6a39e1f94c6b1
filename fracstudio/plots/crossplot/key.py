"""Symbols for the points, and the key to them."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import Any

import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import renderSymbol
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from fracstudio.plots.crossplot.points import Points
from fracstudio.plots.events.key import INDENT, ROW, key_width, paint_key

SHAPES = ("o", "s", "t1", "d", "t", "p", "t2", "t3")
"""Classes differ in shape as well as in colour."""


@lru_cache(512)
def _symbol(shape: str, size: int, colour: str, pixel_ratio: float) -> QPixmap:
    fill = QColor(colour)
    fill.setAlpha(215)
    size += {"o": 0, "s": -1}.get(shape, 2)
    return QPixmap.fromImage(renderSymbol(shape, size, pg.mkPen(fill.darker(145)), pg.mkBrush(fill), dpr=pixel_ratio))


def symbol(points: Points, code: int, size: int, pixel_ratio: float) -> QPixmap:
    shape = SHAPES[max(code - 1, 0) % len(SHAPES)] if points.colouring.legend else "o"
    return _symbol(shape, size, QColor.fromRgbF(*points.colouring.palette[code]).name(), pixel_ratio)


class PointKey(pg.GraphicsWidget):
    points: Points | None = None

    def show_points(self, points: Points | None) -> None:
        self.points = points if points and points.colouring.title else None
        self.setFixedWidth(key_width(self.points) if self.points else 8)
        self.update()

    def paint(self, painter: QPainter, *_: Any) -> None:
        if not (points := self.points):
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        area, legend = self.rect(), points.colouring.legend
        paint_key(painter, area, replace(points, colouring=replace(points.colouring, legend=())))
        ratio = painter.device().devicePixelRatioF() * painter.worldTransform().m11()
        for code, name in enumerate([name for name, _colour in legend[: int(area.height() // ROW) - 2]], 1):
            stamp, y = symbol(points, code, 9, ratio), area.top() + 14 + code * ROW
            painter.drawPixmap(QPointF(15, y) - QPointF(stamp.width(), stamp.height()) / ratio / 2, stamp)
            box = QRectF(INDENT - 4, y - ROW / 2, area.width() - INDENT + 4, ROW)
            text = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, int(box.width()))
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, text)
