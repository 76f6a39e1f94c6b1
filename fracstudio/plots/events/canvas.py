"""The plot that the others build on: pyqtgraph's axes, pan and zoom round a picture painted in pixels."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from fracstudio.plots.events.painting import FONT_PIXELS, label_font
from fracstudio.plots.theme import Theme


class Canvas(pg.PlotItem):
    """A subclass paints in `paint_area`, in the pixels that `pixels` gives."""

    def __init__(self, **options: Any) -> None:
        super().__init__(enableMenu=False, **options)
        self.hideButtons()
        self.vb.disableAutoRange()
        self._picture = _Picture(self)
        self.vb.sigTransformChanged.connect(self.redraw)
        for side in ("left", "bottom"):
            axis = self.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setStyle(tickFont=label_font(), tickLength=4, maxTickLevel=1, maxTextLevel=0)

    def label_axes(self, theme: Theme, bottom: str, left: str) -> None:
        for side, text in (("bottom", bottom), ("left", left)):
            axis = self.getAxis(side)
            axis.setPen(theme.muted)
            axis.setTextPen(theme.muted)
            if text:
                axis.setLabel(text, **{"color": theme.text, "font-size": f"{FONT_PIXELS}px"})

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
