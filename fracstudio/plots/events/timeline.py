"""A low strip of events against time, with a window that is dragged over it."""

from __future__ import annotations

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from fracstudio.plots.axes import time_ticks
from fracstudio.plots.colouring import sample
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.pens import font, text_box, tinted, write
from fracstudio.plots.pixel_plot import PixelPlot

BINS = 200
LABELS = 14
"""Pixels under the bars."""


class Timeline(PixelPlot):
    """`region` runs from 0 at the first event to 1 at the last."""

    def __init__(self) -> None:
        super().__init__()
        self.cloud: Cloud | None = None
        self.span = (0.0, 0.0)
        self.region = pg.LinearRegionItem((0, 1), bounds=(0, 1), swapMode="block", span=(0.33, 1))
        self.addItem(self.region)
        self.setMouseEnabled(False, False)
        self.hideAxis("left")
        self.hideAxis("bottom")
        self.vb.setRange(xRange=(-0.01, 1.01), yRange=(0, 1), padding=0)

    def show_cloud(self, cloud: Cloud) -> None:
        before, self.cloud = self.cloud, cloud
        if before is None or before.theme is not cloud.theme:
            self.region.setBrush(tinted(cloud.theme.accent, 0.08))
            self.region.setHoverBrush(tinted(cloud.theme.accent, 0.14))
            for edge in self.region.lines:
                edge.setPen(cloud.theme.accent, width=3)
                edge.setHoverPen(cloud.theme.text, width=3)
        if before is None or before.catalog.time is not cloud.catalog.time:
            self._count(cloud.catalog.time)
        self.redraw()

    def _count(self, time: np.ndarray | None) -> None:
        known = np.empty(0) if time is None else time[np.isfinite(time)]
        self.span = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
        first, last = self.span
        self._counts = np.histogram((sample(known) - first) / (last - first or 1), BINS, (0, 1))[0]

    def seconds(self) -> tuple[float, float] | None:
        """The window on the catalog's clock; None while it holds all."""
        (start, end), (first, last) = self.region.getRegion(), self.span
        return None if (start, end) == (0, 1) else (first + start * (last - first), last - (1 - end) * (last - first))

    def paint_area(self, painter: QPainter, area: QRectF) -> None:
        first, last = self.span
        if self.cloud is None or last <= first:
            return
        theme, foot = self.cloud.theme, area.bottom() - LABELS
        left, right = self.pixels(np.eye(2)[::-1])[:, 0]
        heights, width = (foot - 2) * np.sqrt(self._counts / self._counts.max()), (right - left) / BINS
        start, end = self.region.getRegion()
        for place in np.flatnonzero(self._counts):
            colour = theme.accent if start <= (place + 0.5) / BINS <= end else theme.grid
            painter.fillRect(QRectF(left + place * width, foot, width, -heights[place]), tinted(colour, 0.8))
        painter.fillRect(QRectF(left, foot, right - left, 1), QColor(theme.grid))
        painter.setFont(font())
        for share, text in time_ticks(first, last, self.cloud.catalog.dated, area.width() / 100):
            x = left + share * (right - left)
            painter.fillRect(QRectF(round(x), foot, 1, 3), QColor(theme.muted))
            box = text_box(painter, text, np.array([x, foot + 1]), np.array([0, 1]))
            box.moveLeft(min(max(box.left(), 0), area.right() - box.width()))
            write(painter, box, text, theme.muted)
