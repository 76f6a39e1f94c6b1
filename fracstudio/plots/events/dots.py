"""Events as dots on an image."""

from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter, QPixmap

from fracstudio.plots.events.cloud import Cloud, Dots

Chore = Callable[[], None]
BATCH = 10_000
"""Dots in one call of Qt, during which other threads wait."""
RIM = 0.25
"""How much darker a dot is at its edge, which keeps overlapping dots apart."""


class DotLayer:
    """A view's dots as an image, kept while `state` stays equal."""

    def __init__(self) -> None:
        self._kept: tuple[object, QImage, str] = (None, QImage(), "")

    def chore(self, state: object, draw: Callable[[], tuple[QImage, str]]) -> Chore:
        """What brings the image up to date, on any thread. `draw` gives it, and a note on it."""

        def run() -> None:
            if state != self._kept[0]:
                self._kept = (state, *draw())

        return run

    def paint(self, painter: QPainter) -> str:
        """Returns the note."""
        _, image, note = self._kept
        painter.drawImage(QRectF(QPointF(), image.deviceIndependentSize()), image)
        return note


def dots_image(cloud: Cloud, dots: Dots, xy: np.ndarray, area: QRectF, zoom: float) -> QImage:
    """The dots at `xy`, on a clear picture of `area` with `zoom` image pixels to one of the view's."""
    image = QImage((area.size() * zoom).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    if image.isNull() or not len(xy):
        return image
    diameters = cloud.diameters(area.height()) * zoom
    spans = 2 * np.ceil(diameters / 2)
    cell = int(spans.max())
    stamps, fragments = _stamps(cloud, diameters, cell), PrimitiveArray(QPainter.PixmapFragment, 10)
    with QPainter(image) as painter:
        for batch in (slice(start, start + BATCH) for start in range(0, len(xy), BATCH)):
            span = spans[dots.sizes[batch]]
            fragments.resize(len(span))
            table = fragments.ndarray()
            table[:, :2] = ((xy[batch] - (area.left(), area.top())) * zoom).round()
            table[:, 2] = dots.sizes[batch] * float(cell) + (cell - span) / 2
            table[:, 3] = dots.codes[batch] * float(cell) + (cell - span) / 2
            table[:, 4] = table[:, 5] = span
            table[:, 6:] = 1, 1, 0, 1
            painter.drawPixmapFragments(*fragments.drawargs(), stamps)  # type: ignore[call-arg]
    image.setDevicePixelRatio(zoom)
    return image


def _stamps(cloud: Cloud, diameters: np.ndarray, cell: int) -> QPixmap:
    """A dot of every colour (down) and size (across), each in a square of `cell` pixels."""
    steps = np.arange(cell, dtype=np.float32) - (cell - 1) / 2
    radius = np.hypot(steps[:, None, None], steps)
    reach = (diameters[:, None] / 2).astype(np.float32)
    shade = (1 - RIM * (radius / reach).clip(0, 1) ** 3).reshape(cell, -1)
    stamps = np.empty((len(cloud.palette), *shade.shape, 4), np.uint8)
    stamps[..., :3] = (255 * cloud.palette.astype(np.float32))[:, None, None] * shade[..., None]
    stamps[..., 3] = 255 * (reach + 0.5 - radius).clip(0, 1).reshape(cell, -1)
    picture = pg.functions.ndarray_to_qimage(stamps.reshape(-1, shade.shape[1], 4), QImage.Format.Format_RGBA8888)
    return QPixmap.fromImage(picture)
