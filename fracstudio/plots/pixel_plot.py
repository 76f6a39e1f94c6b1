"""The plot that the others build on: pyqtgraph's axes, pan and zoom round a picture painted in pixels."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from fracstudio.lengths import shown_factor, shown_unit
from fracstudio.messages import tr
from fracstudio.plots.axes import ValueAxis
from fracstudio.plots.pens import FONT_PIXELS
from fracstudio.plots.theme import Theme


class PixelPlot(pg.PlotItem):
    """A subclass paints in `paint_area`, in the pixels that `pixels` gives."""

    def __init__(self) -> None:
        super().__init__(enableMenu=False, axisItems={side: ValueAxis(side) for side in ("left", "bottom")})
        self.hideButtons()
        self.layout.setContentsMargins(4, 4, 4, 2)
        self.vb.disableAutoRange()
        # An axis that widened and narrowed with its labels could change the view, and so the labels, without end.
        self.getAxis("left").setStyle(autoReduceTextSpace=False)
        self._picture = _Picture(self)
        self.vb.sigTransformChanged.connect(self.redraw)
        # pyqtgraph would wait until it paints, and the change that it then makes has every frame painted twice.
        self.vb.sigRangeChanged.connect(self.vb.prepareForPaint)

    def label_axes(self, theme: Theme, bottom: str, left: str) -> None:
        for side, text in (("bottom", bottom), ("left", left)):
            axis = self.getAxis(side)
            axis.setPen(theme.muted)
            axis.setTextPen(theme.muted)
            if text:
                axis.setLabel(text, **{"color": theme.text, "font-size": f"{FONT_PIXELS}px"})
        self.getAxis("bottom").setHeight(3 * FONT_PIXELS)

    def length_axis(self, side: str, title: str) -> str:
        """Make an axis that holds metres show the preferred unit. Returns its title with that unit."""
        self.getAxis(side).factor = shown_factor()
        return tr("{title} ({unit})", title=title, unit=shown_unit())

    def redraw(self) -> None:
        self._picture.prepareGeometryChange()
        self._picture.update()

    def pixels(self, xy: np.ndarray) -> np.ndarray:
        """From (n, 2) values on the axes to pixels in the plot's area."""
        transform = self.vb.childTransform()
        return xy * (transform.m11(), transform.m22()) + (transform.dx(), transform.dy())

    def paint_grid(self, painter: QPainter, area: QRectF, colour: QColor) -> None:
        """A line at each tick."""
        for way, (side, length) in enumerate((("bottom", area.width()), ("left", area.height()))):
            values = list(self.getAxis(side).marks(*self.vb.viewRange()[way], length))
            for at in self.pixels(np.c_[values, values])[:, way].round():
                painter.fillRect(QRectF(0, at, area.width(), 1) if way else QRectF(at, 0, 1, area.height()), colour)

    def paint_area(self, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError


class FittedPlot(PixelPlot):
    """Its view stays fitted as the plot is resized, until the user moves or zooms it."""

    def __init__(self) -> None:
        super().__init__()
        self.is_fitted = True
        self.vb.sigRangeChangedManually.connect(self.let_go)
        self.vb.sigResized.connect(self._resized)

    def fitted_box(self) -> QRectF | None:
        """What a fitted view holds, on the axes; None while there is nothing to show."""
        raise NotImplementedError

    def fit(self) -> None:
        self.is_fitted = True
        if (box := self.fitted_box()) is not None:
            self.vb.setRange(box, padding=0)

    def let_go(self) -> None:
        self.is_fitted = False

    def _resized(self) -> None:
        if self.is_fitted:
            self.fit()


class _Picture(pg.GraphicsObject):
    def __init__(self, plot: PixelPlot) -> None:
        super().__init__(plot.vb)
        self.setZValue(-200)

    def boundingRect(self) -> QRectF:
        return self.parentItem().rect()

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.parentItem().parentItem().paint_area(painter, self.boundingRect())
