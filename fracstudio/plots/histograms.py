"""Histograms of several wells on one plot, each as an outline, so that none hides another."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from fracstudio.messages import tr
from fracstudio.plots.colouring import Colouring, sample
from fracstudio.plots.key import KeyItem
from fracstudio.plots.pens import pen, polygon, tinted
from fracstudio.plots.pixel_plot import PixelPlot
from fracstudio.plots.theme import LIGHT, Theme

BINS = 40


class Distribution(NamedTuple):
    name: str
    """For the legend; "" keeps it out."""
    values: np.ndarray
    colour: str
    bold: bool = False
    """Whether it is filled and drawn on top, as the key well is."""


class Histograms(PixelPlot):
    """Heights are shares of each well's own samples, so that a long well and a short one compare."""

    def __init__(self) -> None:
        super().__init__()
        self.theme = LIGHT
        self.colouring = Colouring("", np.empty(0, np.uint8), np.empty((0, 3)))
        self.series: list[Distribution] = []
        """On a logarithmic axis the values are their logarithms."""
        self._outlines = Outlines([], 0, 1)
        self._key = KeyItem()
        self.layout.addItem(self._key, 2, 3)
        self.vb.setMouseEnabled(True, False)
        self.vb.sigXRangeChanged.connect(self._count)

    def show_series(self, series: Sequence[Distribution], title: str, theme: Theme, logarithmic: bool = False) -> None:
        """`title` names the values and their unit. Missing values are left out."""
        self.theme, self.series = theme, [each._replace(values=_on_scale(each.values, logarithmic)) for each in series]
        legend = tuple((each.name, each.colour) for each in series if each.name)
        self.colouring = Colouring("", self.colouring.codes, self.colouring.palette, legend)
        self._key.explain(self if legend else None)
        self.label_axes(theme, escape(title), tr("Share of samples (%)"))
        self.getAxis("bottom").logarithmic = logarithmic
        ends = [np.quantile(each.values, [0.005, 0.995]) for each in self.series if len(each.values)]
        low, high = (np.min(ends), np.max(ends)) if ends else (0, 1)
        self.vb.setXRange(*((low, high) if high > low else (low - 0.5, low + 0.5)), padding=0.05)
        self._count()

    def paint_area(self, painter: QPainter, area: QRectF) -> None:
        painter.setClipRect(area)
        self.paint_grid(painter, area, tinted(self.theme.grid, 0.6))
        self._outlines.paint(painter, self)

    def _count(self) -> None:
        self._outlines = Outlines(self.series, *self.vb.viewRange()[0])
        self.vb.setYRange(0, self._outlines.height, padding=0)
        self.redraw()


class Outlines:
    """The series counted in bins from `low` to `high`."""

    def __init__(self, series: Sequence[Distribution], low: float, high: float) -> None:
        self.series = sorted((each for each in series if len(each.values)), key=lambda each: each.bold)
        self.edges = np.linspace(low, high, BINS + 1)
        self.shares = [100 * _counts(each.values, low, high) / len(each.values) for each in self.series]
        """In per cent."""
        self.height = 1.05 * max((shares.max() for shares in self.shares), default=0) or 1.0

    def paint(self, painter: QPainter, plot: PixelPlot) -> None:
        middles = np.r_[self.edges[0], (self.edges[:-1] + self.edges[1:]) / 2, self.edges[-1]]
        for each, shares in zip(self.series, self.shares, strict=True):
            heights = np.r_[shares[0], shares, shares[-1]]
            if each.bold:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(tinted(each.colour, 0.18))
                closed = np.c_[np.r_[middles[0], middles, middles[-1]], np.r_[0, heights, 0]]
                painter.drawPolygon(polygon(plot.pixels(closed)))
            # Qt draws a line of one pixel many times faster than a wider one.
            painter.setPen(pen(each.colour, 2.4 if each.bold else 1.4 if len(self.series) <= BINS else 1))
            painter.drawPolyline(polygon(plot.pixels(np.c_[middles, heights])))


def _counts(values: np.ndarray, low: float, high: float) -> np.ndarray:
    """As `np.histogram`, whose checks take longer than the counting when there are a thousand wells."""
    places = ((values - low) * (BINS / (high - low)) + 1).clip(0, BINS + 1).astype(np.intp)
    return np.bincount(places, minlength=BINS + 2)[1:-1]


def _on_scale(values: np.ndarray, logarithmic: bool) -> np.ndarray:
    values = sample(values[np.isfinite(values)])
    return np.log10(values[values > 0]) if logarithmic else values
