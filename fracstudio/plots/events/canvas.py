"""The plot that the others build on: pyqtgraph's axes, pan and zoom round a picture painted in pixels."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from fracstudio.plots.events.painting import FONT_PIXELS, label_font
from fracstudio.plots.events.wording import round_ticks
from fracstudio.plots.theme import Theme


class _PlainAxis(pg.AxisItem):
    """Ticks that spell out a UTM coordinate in full."""

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        room = 62 if self.orientation == "bottom" else 34
        self._labels = dict(round_ticks(min(low, high), max(low, high), max(size / room, 3.5)))
        return [(1.0, list(self._labels))]

    def tickStrings(self, values: list[float], *_: float) -> list[str]:
        return [self._labels[value] for value in values]


class Canvas(pg.PlotItem):
    """A subclass paints in `paint_area`, in the pixels that `pixels` gives."""

    def __init__(self) -> None:
        super().__init__(enableMenu=False, axisItems={side: _PlainAxis(side) for side in ("left", "bottom")})
        self.hideButtons()
        self.layout.setContentsMargins(4, 4, 4, 2)
        self.vb.disableAutoRange()
        self._picture = _Picture(self)
        self.vb.sigTransformChanged.connect(self.redraw)
        for side in ("left", "bottom"):
            axis = self.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setStyle(tickFont=label_font(), tickLength=4)

    def label_axes(self, theme: Theme, bottom: str, left: str) -> None:
        for side, text in (("bottom", bottom), ("left", left)):
            axis = self.getAxis(side)
            axis.setPen(theme.muted)
            axis.setTextPen(theme.muted)
            if text:
                axis.setLabel(text, **{"color": theme.text, "font-size": f"{FONT_PIXELS}px"})
        self.getAxis("bottom").setHeight(3 * FONT_PIXELS)

    def redraw(self) -> None:
        self._picture.prepareGeometryChange()
        self._picture.update()

    def pixels(self, xy: np.ndarray) -> np.ndarray:
        """From (n, 2) values on the axes to pixels in the plot's area."""
        transform = self.vb.childTransform()
        return xy * (transform.m11(), transform.m22()) + (transform.dx(), transform.dy())

    def paint_area(self, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError


class _Picture(pg.GraphicsObject):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas.vb)
        self.setZValue(-200)

    def boundingRect(self) -> QRectF:
        return self.parentItem().rect()

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.parentItem().parentItem().paint_area(painter, self.boundingRect())
