"""The crossplot and the histogram."""

from __future__ import annotations

from html import escape

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF

from fracstudio.kinds.marks import DepthScale
from fracstudio.messages import tr
from fracstudio.model.well import Well
from fracstudio.plots import raster
from fracstudio.plots.crossplot.lasso import Lasso
from fracstudio.plots.crossplot.points import Points, bounds, title
from fracstudio.plots.crossplot.symbols import symbol
from fracstudio.plots.histograms import Outlines
from fracstudio.plots.key import KeyItem
from fracstudio.plots.pens import paint_lasso, rgb, sharpness, tinted
from fracstudio.plots.pixel_plot import PixelPlot

MOST_SYMBOLS = 12_000
"""With more points than this in view, each is a small dot."""
BINS = 60
CROWDING_LEVELS = 32
FADE = 0.75
"""How far the points that are not selected fade into the background."""


class Crossplot(PixelPlot):
    picked = Signal(object)
    """The ascending depths of the points in a lasso, or under a drag across the histogram."""

    def __init__(self) -> None:
        super().__init__()
        self.lasso = Lasso(self.vb)
        self.points: Points | None = None
        self.selected: np.ndarray | None = None
        """For each point, whether it is selected; None if nothing is."""
        self._caught: tuple[np.ndarray, np.ndarray] | None = None
        """The depths that the last lasso gave, and all the points in it, which may be of other wells too."""
        self._outline = QPolygonF()
        self._frame: tuple[object, QImage] | None = None
        self._key = KeyItem()
        self._key.mark = self._mark_class
        self.layout.addItem(self._key, 2, 3)
        self.layout.setContentsMargins(6, 10, 8, 4)
        self.lasso.outlined.connect(self._follow_lasso)
        self.vb.sigXRangeChanged.connect(self._count)
        self._bins = np.zeros((2, BINS, 1), int)
        self._outlines = Outlines([], 0, 1)

    @property
    def is_histogram(self) -> bool:
        return bool(self.points and self.points.choice.y is None)

    def show_points(self, well: Well, points: Points) -> None:
        """The view stays as it is while the axes do."""
        earlier, self.points, self.selected, self._frame = self.points, points, None, None
        self._caught = None
        x, y = points.choice.x, points.choice.y
        heights = tr("Share of samples (%)") if points.wells else tr("Samples")
        self.label_axes(points.theme, escape(title(x.mark, well)), escape(title(y.mark, well)) if y else heights)
        for side, shown in (("bottom", x), ("left", y)):
            self.getAxis(side).logarithmic = bool(shown and shown.logarithmic)
        self.vb.invertY(bool(y and (isinstance(y.mark, DepthScale) or y.mark.family == "density")))
        self.vb.setMouseEnabled(True, bool(y))
        self._key.explain(points if points.colouring.title else None)
        if not earlier or _axes(earlier) != _axes(points) or not len(earlier.x):
            self.fit()
        self._count()
        self.redraw()

    def select(self, depths: np.ndarray) -> None:
        self.selected = self.points.among(depths) if self.points and len(depths) else None
        if self._caught and self._caught[0] is depths:
            self.selected = self._caught[1]
        self._frame = None
        self._count()
        self.redraw()

    def fit(self) -> None:
        """To the points, but for far strays."""
        if self.points and len(self.points.x):
            self.vb.setRange(xRange=bounds(self.points.x), yRange=bounds(self.points.y), padding=0.03)
            self._count()

    def paint_area(self, painter: QPainter, area: QRectF) -> None:
        if not self.points or area.width() < 2 or area.height() < 2:
            return
        ratio, theme = sharpness(painter), self.points.theme
        shows = (area.size(), self.vb.childTransform(), ratio)
        if not self._frame or self._frame[0] != shows:
            self._frame = shows, self._render(self.points, area, ratio)
        painter.drawImage(area.topLeft(), self._frame[1])
        paint_lasso(painter, self._outline, theme)

    def _render(self, points: Points, area: QRectF, ratio: float) -> QImage:
        image = QImage((area.size() * ratio).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(ratio)
        image.fill(QColor(points.theme.background))
        with QPainter(image) as painter:
            self.paint_grid(painter, area, QColor(points.theme.grid))
            if self.is_histogram and points.wells:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._outlines.paint(painter, self)
            elif self.is_histogram:
                self._paint_bars(painter, points)
            else:
                self._paint_points(painter, area, points, ratio)
        return image

    def _mark_class(self, painter: QPainter, at: QPointF, row: int) -> None:
        assert self.points
        stamp = symbol(self.points, row + 1, 9, ratio := sharpness(painter))
        painter.drawPixmap(at - QPointF(stamp.width(), stamp.height()) / ratio / 2, stamp)

    def _in_pixels(self, points: Points) -> tuple[np.ndarray, np.ndarray]:
        """In the order of drawing."""
        origin, x, y, _ = points.drawn
        transform, (left, top) = self.vb.childTransform(), self.pixels(origin).tolist()
        return x * transform.m11() + left, y * transform.m22() + top

    def _paint_points(self, painter: QPainter, area: QRectF, points: Points, ratio: float) -> None:
        x, y, codes = *self._in_pixels(points), points.drawn[3]
        _paint_layer(painter, area, points, x, y, codes, ratio)
        if self.selected is not None:
            painter.fillRect(area, tinted(points.theme.background, FADE))
            rows = np.flatnonzero(self.selected[points.mixed])
            _paint_layer(painter, area, points, x[rows], y[rows], codes[rows], ratio)

    def _count(self) -> None:
        """Fill the histogram's bins across the view, by colour: first the selected samples, then the others."""
        if not (self.is_histogram and (points := self.points)):
            return
        if points.wells:
            self._outlines, self._frame = Outlines(points.wells, *self.vb.viewRange()[0]), None
            self.vb.setYRange(0, self._outlines.height, padding=0)
            return
        (low, high), colours = self.vb.viewRange()[0], len(points.colouring.palette)
        places = ((points.x - low) * (BINS / (high - low)) + 1).clip(0, BINS + 1).astype(np.int32) * colours
        places += points.colouring.codes
        every, chosen = (
            np.bincount(each, minlength=(BINS + 2) * colours).reshape(-1, colours)[1:-1]
            for each in (places, places if self.selected is None else places[self.selected])
        )
        self._bins, self._frame = np.array([chosen, every - chosen]), None
        self.vb.setYRange(0, 1.05 * max(every.sum(axis=1).max(), 1), padding=0)

    def _paint_bars(self, painter: QPainter, points: Points) -> None:
        counts, colours = np.hstack([*self._bins]), points.colouring.palette
        tops = np.c_[np.zeros(BINS), np.cumsum(counts, axis=1)]
        y = self.pixels(np.column_stack([tops.ravel(), tops.ravel()]))[:, 1].reshape(tops.shape).round()
        x = np.linspace(0, self.vb.width(), BINS + 1).round()
        for place, part in zip(*np.nonzero(counts), strict=True):
            colour = QColor.fromRgbF(*colours[part % len(colours)])
            colour.setAlphaF(1 if part < len(colours) else 1 - FADE)
            bar = QRectF(x[place], y[place, part + 1], x[place + 1] - x[place] - 1, y[place, part] - y[place, part + 1])
            painter.fillRect(bar, colour)

    def _follow_lasso(self, outline: QPolygonF, done: bool) -> None:
        if self.is_histogram and not outline.isEmpty():
            step = self.vb.width() / BINS
            left, right = sorted(np.clip([outline.first().x(), outline.last().x()], 0, self.vb.width() - 1) // step)
            outline = QPolygonF(QRectF(left * step, 0, (right + 1 - left) * step, self.vb.height()))
        self._outline = QPolygonF() if done else outline
        self.redraw()
        if done and self.points:
            within = self._within(self.points, outline)
            depths = np.unique(self.points.depth[within & np.isfinite(self.points.depth)])
            self._caught = (depths, within) if self.points.wells and within.any() else None
            self.picked.emit(depths)

    def _within(self, points: Points, outline: QPolygonF) -> np.ndarray:
        if self.is_histogram:
            box = self.vb.mapToView(outline).boundingRect()
            return (points.x >= box.left()) & (points.x < box.right())
        found = np.zeros(len(points.x), bool)
        found[points.mixed] = raster.inside(outline, *self._in_pixels(points), self.vb.size().toSize())
        return found


def _axes(points: Points) -> object:
    return points.choice.x, points.choice.y, points.choice.depth_unit, len(points.wells)


def _paint_layer(
    painter: QPainter, area: QRectF, points: Points, x: np.ndarray, y: np.ndarray, codes: np.ndarray, ratio: float
) -> None:
    """As symbols, or if there are too many as dots, which show how crowded they are unless they have a colour."""
    in_view = (x >= 0) & (x < area.width()) & (y >= 0) & (y < area.height())
    if (count := np.count_nonzero(in_view)) <= MOST_SYMBOLS:
        size = 8 if count < 300 else 6 if count < 3000 else 5
        stamps = {code: symbol(points, code, size, ratio) for code in np.unique(codes[in_view]).tolist()}
        halves = {code: stamp.width() / ratio / 2 for code, stamp in stamps.items()}
        for left, top, code in zip(x[in_view].tolist(), y[in_view].tolist(), codes[in_view].tolist(), strict=True):
            painter.drawPixmap(QPointF(left - halves[code], top - halves[code]), stamps[code])
        return
    pixels, theme = area.size().toSize(), points.theme
    places = raster.cells(x, y, pixels)
    if points.colouring.title:
        grid, colours = raster.stamped(places, codes, pixels), points.colouring.palette
    else:
        accent, half = rgb(theme.accent), CROWDING_LEVELS // 2
        lone = 0.6 * accent + 0.4 * rgb(theme.background)
        grid = raster.crowding(places, pixels, CROWDING_LEVELS)
        colours = np.r_[np.linspace(lone, accent, half), np.linspace(accent, rgb(theme.text), half)]
    painter.drawImage(area, raster.picture(grid, colours, large=bool(count < 200_000)))
