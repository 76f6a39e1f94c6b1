"""The reachability plot: valleys are clusters, and a line across it sets how deep a valley must be."""

from __future__ import annotations

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from fracstudio.formatting import length
from fracstudio.messages import tr
from fracstudio.model.results import Reachability
from fracstudio.plots.colouring import sample
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.pens import font, screen_pen, text_box, tinted, write
from fracstudio.plots.pixel_plot import PixelPlot


class ReachabilityPlot(PixelPlot):
    """Bars take the colours of the cloud. `line` is the cut, and can be dragged."""

    def __init__(self) -> None:
        super().__init__()
        self.cloud: Cloud | None = None
        self.reachability: Reachability | None = None
        self._heights = np.empty(0)
        self.line = pg.InfiniteLine(angle=0, movable=True)
        self.line.setCursor(Qt.CursorShape.SizeVerCursor)
        self.line.addMarker("o", 0.985, 11)
        self.line.sigPositionChanged.connect(self.redraw)
        self.addItem(self.line)
        self.setMouseEnabled(True, False)

    def show_order(self, cloud: Cloud, reachability: Reachability) -> None:
        if self.cloud is None or self.cloud.theme is not cloud.theme or self.cloud.unit != cloud.unit:
            self.label_axes(cloud.theme, tr("Events in cluster order"), self.length_axis("left", tr("Reachability")))
            self.line.setPen(screen_pen(cloud.theme.text, 1.5))
            self.line.setHoverPen(screen_pen(cloud.theme.accent, 3))
        if self.reachability is None or reachability.ordering is not self.reachability.ordering:
            self._scale(reachability)
        if reachability is not self.reachability:
            self.line.setValue(reachability.cut)
        self.cloud, self.reachability = cloud, reachability
        self.redraw()

    def _scale(self, reachability: Reachability) -> None:
        heights = reachability.reachability[reachability.ordering]
        known = sample(heights[np.isfinite(heights)])
        usual = np.quantile(known, 0.99) if len(known) else 0
        top = min(max(usual, 1.5 * reachability.cut), reachability.eps)
        top = top if 0 < top < np.inf else usual or 1.0
        self._heights = heights.clip(max=1.1 * top)
        self.line.setBounds((top / 1000, top))
        self.vb.setLimits(xMin=0, xMax=len(heights), minXRange=min(20, len(heights)))
        self.vb.setRange(xRange=(0, len(heights)), yRange=(0, 1.1 * top), padding=0)

    def event_at(self, place: float) -> int | None:
        """The event at a place in the order."""
        known = 0 <= place < len(self._heights)
        return int(self.reachability.ordering[int(place)]) if self.reachability and known else None

    def paint_area(self, painter: QPainter, area: QRectF) -> None:
        """A bar is one event of those in its pixel, and the tallest stands behind it so that no divide is lost."""
        if self.cloud is None or self.reachability is None or not len(self._heights):
            return
        theme, (first, last) = self.cloud.theme, self.vb.viewRange()[0]
        steps = np.linspace(first, np.ceil(last), max(int(area.width()), 2))
        edges = np.unique(steps.astype(int).clip(0, len(self._heights)))
        middles = (edges[:-1] + edges[1:]) // 2
        tallest = np.maximum.reduceat(self._heights[: edges[-1]], edges[:-1])
        left, peaks = self.pixels(np.c_[edges[:-1], tallest]).round().T
        right, tops = self.pixels(np.c_[edges[1:], self._heights[middles]]).round().T
        colours = [QColor.fromRgbF(*colour) for colour in self.cloud.palette]
        codes, faint = self.cloud.codes[self.reachability.ordering[middles]], tinted(theme.muted, 0.25)
        for x, width, peak, top, code in zip(left, right - left, peaks, tops, codes, strict=True):
            painter.fillRect(QRectF(x, peak, width, top - peak), faint)
            painter.fillRect(QRectF(QPointF(x, top), QPointF(x + width, area.bottom())), colours[code])
        painter.setFont(font(bold=True))
        text = tr("Cut at {length}", length=length(self.line.value()))
        at = np.array([0.97 * area.width(), self.pixels(np.array([0, self.line.value()]))[1] - 2])
        write(painter, text_box(painter, text, at, -np.ones(2)), text, theme.text, theme.background)
