"""Image logs and core photographs on a track."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from functools import cache, partial
from itertools import pairwise
from math import ceil, floor, log2
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from fracstudio.formats.images.log_tiles import shades_of
from fracstudio.kinds.images import columns_at
from fracstudio.messages import joined, tr
from fracstudio.model.images import TILE_ROWS, Contrast, CorePhotos, ImageLog, Raster
from fracstudio.plots.tracks import printed
from fracstudio.plots.tracks.canvas import CENTRE, LEFT, RIGHT, Canvas
from fracstudio.plots.tracks.drawing import Drawing, name_line, scale_line
from fracstudio.plots.tracks.tiles import tiles

HEAT = ("#120800", "#5c2004", "#b0500a", "#e8961e", "#f8d668", "#fffdf0")
"""The trade's colours for an image, from conductive to resistive. They grow lighter all the way."""
QUARTERS = {
    "north": (tr("N"), tr("E"), tr("S"), tr("W")),
    "high side": (tr("U"), tr("R"), tr("D"), tr("L")),
}
MARGIN = 0.5
"""The share of the view above and below it for which tiles are decoded ahead."""
SEAM_SHOWS = 2
"""Pixels to a row."""
BAND = 12
"""On vertical depth a tile is not stretched evenly, so it is drawn in bands of so many pixels."""


class PictureDrawing(Drawing):
    """Rasters at their depths. On screen, a tile that is not yet decoded has a coarser one in its place."""

    @abstractmethod
    def decode(self, raster: Raster, level: int, number: int) -> QImage: ...

    @property
    def look(self) -> Hashable:
        """Whatever else than the raster changes a decoded tile."""
        return None

    def paint(self, canvas: Canvas) -> None:
        """The picture is the ground, so that curves can lie on it."""

    def paint_raster(self, canvas: Canvas, raster: Raster, top: float, base: float, left: float, width: float) -> None:
        """The tiles just out of view are asked for too, to be ready for scrolling."""
        window, step = canvas.window, (base - top) / raster.rows
        upper, lower = _with_margins(canvas)
        start, end = max(top, upper), min(base, lower)
        if end <= start:
            return
        pixels = max((window.y(end) - window.y(start)) * window.density, 1e-3)
        level = min(max(floor(log2((end - start) / step / pixels)), 0), raster.coarsest)
        span = step * TILE_ROWS * 2**level
        first, last = max(top, float(window.edges[0])), min(base, float(window.edges[-1]))
        numbers = range(floor((first - top) / span), ceil((last - top) / span - 1e-9)) if last > first else range(0)
        for number in range(floor((start - top) / span), ceil((end - top) / span - 1e-9)):
            if number not in numbers:
                tiles().ask(*self._wanted(raster, level, number))
        canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        canvas.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        above = None
        for number in numbers:
            tile, coarser = self._tile(canvas, raster, level, number)
            if tile is not None and not tile.isNull():
                start = top + (number >> coarser << coarser) * span
                depths = max(top + number * span, first), min(top + (number + 1) * span, last)
                _paint_tile(canvas, tile, start, step * 2 ** (level + coarser), depths, left, width)
            exact = tile if level == coarser == 0 and tile is not None and not tile.isNull() else None
            if above is not None and exact is not None and not canvas.printing:
                _paint_joint(canvas, above, exact, top + number * span, step, left, width)
            above = exact

    def _wanted(self, raster: Raster, level: int, number: int) -> tuple[Hashable, Any]:
        return (raster.identity, self.look, level, number), partial(self.decode, raster, level, number)

    def _tile(self, canvas: Canvas, raster: Raster, level: int, number: int) -> tuple[QImage | None, int]:
        """The tile or one that covers it, and by how many levels that is coarser."""
        key, decode = self._wanted(raster, level, number)
        tile = tiles().now(key, decode) if canvas.printing else tiles().held(key)
        if tile is not None:
            return tile, 0
        self.is_waiting = True
        tiles().ask(key, decode)
        for coarser in range(1, raster.coarsest - level + 1):
            tile = tiles().held(self._wanted(raster, level + coarser, number >> coarser)[0])
            if tile is not None:
                return tile, coarser
        return None, 0


def _with_margins(canvas: Canvas) -> tuple[float, float]:
    """The depths in view, and on screen those that a little scrolling would show."""
    first, last = canvas.window.edges[[0, -1]].tolist()
    margin = 0 if canvas.printing else MARGIN * (last - first)
    return first - margin, last + margin


def _paint_tile(
    canvas: Canvas, tile: QImage, start: float, step: float, depths: tuple[float, float], left: float, width: float
) -> None:
    """The part between `depths` of a tile whose rows lie `step` apart from `start`."""
    window = canvas.window
    bands = ceil((window.y(depths[1]) - window.y(depths[0])) / BAND) if window.axis.path else 1
    for top, base in pairwise(depths if bands <= 1 else np.linspace(*depths, bands + 1)):
        y, height = window.y(top), window.y(base) - window.y(top)
        # Some readers of PDF show a hairline between pictures that only touch.
        target = QRectF(left, y, width, max(height + 0.15 * canvas.printing, 1 / window.density))
        source = QRectF(0, (top - start) / step, tile.width(), (base - top) / step)
        if canvas.printing:
            printed.picture(canvas.painter, target, tile, source, window.per_pixel * window.axis.metres)
        else:
            canvas.painter.drawImage(target, tile, source)


def _paint_joint(
    canvas: Canvas, above: QImage, below: QImage, depth: float, step: float, left: float, width: float
) -> None:
    """Each tile is smoothed by itself, which leaves a seam where a row is several pixels tall."""
    upper, lower = canvas.window.y(depth - step / 2), canvas.window.y(depth + step / 2)
    if lower - upper < SEAM_SHOWS:
        return
    rows = above.copy(0, above.height() - 1, above.width(), 2)
    with QPainter(rows) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        painter.drawImage(0, 1, below, 0, 0, below.width(), 1)
    canvas.painter.drawImage(QRectF(left, upper, width, lower - upper), rows, QRectF(0, 0.5, rows.width(), 1))


def as_image(pixels: np.ndarray, form: QImage.Format) -> QImage:
    image = pg.functions.ndarray_to_qimage(np.ascontiguousarray(pixels), form)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied).copy()


@cache
def _heat_table() -> np.ndarray:
    """The colour of each shade. Shade 0 is clear."""
    stops = np.array([QColor(color).getRgb() for color in HEAT])
    ramp = [np.interp(np.linspace(0, 1, 255), np.linspace(0, 1, len(HEAT)), channel) for channel in stops.T]
    return np.r_[np.zeros((1, 4)), np.transpose(ramp)].round().astype(np.uint8).copy(order="C").view(np.uint32).ravel()


class ImageOverlay(Drawing):
    """What lies on every image log of its well, such as the sinusoids of picks."""

    @abstractmethod
    def paint_on(self, canvas: Canvas, under: ImageDrawing) -> None: ...

    def paint(self, canvas: Canvas) -> None:
        """It has no track of its own."""


class ImageDrawing(PictureDrawing):
    """Unrolled from the image's reference at the left edge, round to it again at the right."""

    def __init__(self, image: ImageLog, contrast: Contrast, overlays: Sequence[ImageOverlay] = ()) -> None:
        self.image, self.contrast, self.overlays = image, contrast, overlays
        self.name, self.extent = image.name, (image.top, image.base)

    @staticmethod
    def x(width: float, angle: Any) -> Any:
        return angle / 360 * width

    @staticmethod
    def angle(width: float, x: float) -> float:
        return x / width * 360

    @property
    def look(self) -> Hashable:
        return self.contrast, self.image.dark_is_high, self.image.first_angle

    def decode(self, raster: Raster, level: int, number: int) -> QImage:
        shades = shades_of(self.image, self.contrast, level, number)
        # A few wide sectors are split first, so that the image can be turned by less than one.
        if self.image.first_angle % (360 / shades.shape[1]):
            shades = np.repeat(shades, ceil(180 / shades.shape[1]), axis=1)
        shades = np.roll(shades, round(self.image.first_angle / 360 * shades.shape[1]), axis=1)
        return as_image(_heat_table()[shades], QImage.Format.Format_RGBA8888)

    def paint_ground(self, canvas: Canvas) -> None:
        self.paint_raster(canvas, self.image.raster, self.image.top, self.image.base, 0, canvas.width)

    def paint(self, canvas: Canvas) -> None:
        for overlay in self.overlays:
            overlay.paint_on(canvas, self)

    def paint_header(self, canvas: Canvas, box: QRectF, named: bool = True) -> None:
        inner, names = box.adjusted(3, 0, -3, 0), QUARTERS[self.image.reference]
        if named:
            canvas.text(name_line(inner), self.name, canvas.theme.text, bold=True)
        below = scale_line(inner)
        first = tr("{value}?", value=names[0]) if self.image.reference_assumed else names[0]
        for text, align in ((first, LEFT), (names[2], CENTRE), (first, RIGHT)):
            canvas.text(below, text, canvas.theme.muted, align, 9)
        if box.width() > 110:
            for text, side in ((names[1], -1), (names[3], 1)):
                canvas.text(below.translated(side * box.width() / 4, 0), text, canvas.theme.muted, size=9)

    def reading(self, depth: float, reach: float) -> str:
        return joined((overlay.reading(depth, reach) for overlay in self.overlays), ", ")


class PhotosDrawing(PictureDrawing):
    """Unstretched, and cut off at the sides if it is wider than the track. Where it would be a thread, it fills it."""

    NARROWEST = 0.3
    """The share of the track's width below which a column is stretched."""

    def __init__(self, photos: CorePhotos, spans: np.ndarray) -> None:
        self.name, self.columns, self.spans = photos.name, photos.columns, spans
        self.extent = (spans.min(), spans.max()) if len(spans) else ()
        shapes = np.array([column.raster.columns / column.raster.rows for column in self.columns])
        self.widths = shapes * np.diff(spans).ravel()
        """Of the columns, in the unit of depth."""

    def decode(self, raster: Raster, level: int, number: int) -> QImage:
        from fracstudio.formats.images.photo_tiles import pixels_of

        return as_image(pixels_of(raster, level, number), QImage.Format.Format_RGB888)

    def paint_ground(self, canvas: Canvas) -> None:
        window, (upper, lower) = canvas.window, _with_margins(canvas)
        rows = np.flatnonzero((self.spans[:, 1] > upper) & (self.spans[:, 0] < lower))
        widths = self.widths * window.height / max(window.edges[-1] - window.edges[0], 1e-9)
        if len(rows) and np.median(widths) < self.NARROWEST * canvas.width:
            widths = np.full(len(widths), canvas.width)
        for row in rows.tolist():
            width, (top, base) = widths[row], self.spans[row].tolist()
            self.paint_raster(canvas, self.columns[row].raster, top, base, (canvas.width - width) / 2, width)

    def reading(self, depth: float, reach: float) -> str:
        (row,) = columns_at(self.spans, np.array([depth]))
        return self.columns[row].source if row >= 0 else ""
