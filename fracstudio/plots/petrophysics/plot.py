"""A crossplot with figures over it. A drag that starts on one moves it, and any other is the lasso's."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter

from fracstudio.plots.crossplot.lasso import Overlay
from fracstudio.plots.crossplot.plot import Crossplot
from fracstudio.plots.petrophysics.figures import GRIP, Drag, Figure

Ranges = tuple[tuple[float, float] | None, tuple[float, float] | None]
"""The ranges of x and y to show; None for that of the points."""


class PickPlot(Crossplot):
    dragged = Signal(object, bool)
    """The parameters that a drag gives, and whether the button has been let go."""

    def __init__(self) -> None:
        super().__init__()
        self.figures: Sequence[Figure] = ()
        self.frame: Ranges = (None, None)
        self.getAxis("bottom").spacing = 44
        _Grips(self.vb, self._drag_at, self.dragged.emit).setZValue(self.lasso.zValue() + 1)

    def show_figures(self, figures: Sequence[Figure]) -> None:
        self.figures = figures
        self.redraw()

    def fit(self) -> None:
        super().fit()
        x, y = self.frame
        if x or y:
            self.vb.setRange(xRange=x, yRange=y, padding=0)

    def paint_area(self, painter: QPainter, area: QRectF) -> None:
        super().paint_area(painter, area)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for figure in self.figures if self.points else ():
            assert self.points
            figure.paint(painter, self.pixels, area, self.points.theme)

    def _drag_at(self, point: QPointF) -> Drag | None:
        at = np.array([point.x(), point.y()])
        away = {figure: figure.away(self.pixels, at) for figure in self.figures if figure.drag}
        nearest = min(away, key=away.__getitem__, default=None)
        return nearest.drag if nearest and away[nearest] <= GRIP else None


class _Grips(Overlay):
    """Lies over the lasso, and leaves it the drags that start on no figure."""

    def __init__(
        self, box: pg.ViewBox, drag_at: Callable[[QPointF], Drag | None], report: Callable[..., object]
    ) -> None:
        super().__init__(box)
        self._drag_at, self._report = drag_at, report
        self._drag: Drag | None = None

    def hoverEvent(self, event: Any) -> None:
        is_held = not event.isExit() and self._drag_at(event.pos())
        self.setCursor(Qt.CursorShape.OpenHandCursor if is_held else Qt.CursorShape.CrossCursor)

    def mouseDragEvent(self, event: Any) -> None:
        if event.isStart():
            is_left = event.button() == Qt.MouseButton.LeftButton
            self._drag = self._drag_at(event.buttonDownPos()) if is_left else None
        if self._drag:
            event.accept()
            self._report(self._drag(self._place(event.buttonDownPos()), self._place(event.pos())), event.isFinish())

    def _place(self, point: QPointF) -> np.ndarray:
        """In the plot's values, and never outside what it shows."""
        box = self.parentItem()
        at = box.mapToView(point)
        return np.clip([at.x(), at.y()], *np.transpose(box.viewRange()))
