"""Symbols for the points."""

from __future__ import annotations

from functools import lru_cache

import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import renderSymbol
from PySide6.QtGui import QColor, QPixmap

from fracstudio.plots.crossplot.points import Points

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
