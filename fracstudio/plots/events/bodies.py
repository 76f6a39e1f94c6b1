"""A stage's stimulated volume, as a view that has no OpenGL shows it."""

from __future__ import annotations

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from fracstudio.analyses.stages.tables import way_title
from fracstudio.analyses.stages.views import Body
from fracstudio.formatting import number, to_figures
from fracstudio.lengths import ROCK_VOLUME, shown_factor, shown_unit
from fracstudio.messages import joined, tr
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.painting import ToPixels
from fracstudio.plots.pens import polygon, tinted

OPACITY = 0.16
MOST_AT_ONCE = 10_000
"""Triangles."""
MASK_PIXELS = 500
"""Across the image of a body's shadow."""


def body_note(cloud: Cloud, at_once: bool = False) -> str:
    """A volume means nothing without its method."""
    if (body := cloud.body) is None:
        return ""
    volume = f"{number(to_figures(body.volume * shown_factor(ROCK_VOLUME), 3))} {shown_unit(ROCK_VOLUME)}"
    said = tr("{method}: {volume} stimulated", method=way_title(body.way), volume=volume)
    return said if is_drawn(body, at_once) else joined([said, tr("too fine to draw here")], ", ")


def is_drawn(body: Body, at_once: bool = False) -> bool:
    """A flat view in the window must draw its shadow `at_once`."""
    return len(body.triangles) > 0 and not (at_once and len(body.triangles) > MOST_AT_ONCE)


def shadow(triangles: np.ndarray, axes: np.ndarray) -> tuple[np.ndarray, QRectF]:
    """What triangles cover when seen square to two (2, 3) unit `axes`: a mask, and its box along them."""
    corners = triangles @ axes.T
    low, sides = corners.min(axis=(0, 1)), np.ptp(corners, axis=(0, 1)).clip(1e-9)
    corners = (corners - low) * (MASK_PIXELS / sides)
    one, other = (corners[:, 1:] - corners[:, :1]).transpose(1, 0, 2)
    corners = corners[np.abs(one[:, 0] * other[:, 1] - one[:, 1] * other[:, 0]) > 1e-6]  # The rest are seen edge-on.
    image = QImage(MASK_PIXELS, MASK_PIXELS, QImage.Format.Format_Grayscale8)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(Qt.GlobalColor.white)
        points = polygon(corners.reshape(-1, 2))
        for first in range(0, points.size(), 3):
            painter.drawConvexPolygon(points.mid(first, 3))
    return pg.functions.ndarray_from_qimage(image) > 0, QRectF(*low, *sides)


class Shadow:
    """It is drawn anew only for another body or direction."""

    def __init__(self) -> None:
        self._kept: tuple[Body, bytes, np.ndarray, QRectF] | None = None

    def paint(
        self, painter: QPainter, cloud: Cloud, axes: np.ndarray, to_pixels: ToPixels, at_once: bool = False
    ) -> None:
        """Seen square to `axes`, as `to_pixels` sees it."""
        if (body := cloud.body) is None or not is_drawn(body, at_once):
            return
        if self._kept is None or self._kept[0] is not body or self._kept[1] != axes.tobytes():
            self._kept = body, axes.tobytes(), *shadow(body.triangles - cloud.space.centre, axes)
        _, _, mask, box = self._kept
        image = pg.functions.ndarray_to_qimage(mask.view(np.uint8), QImage.Format.Format_Indexed8)
        image.setColorTable([0, tinted(cloud.theme.accent, OPACITY).rgba()])
        origin, across, down = to_pixels(cloud.space.centre + np.r_[np.zeros((1, 3)), axes])
        painter.save()
        painter.setTransform(QTransform(*(across - origin), *(down - origin), *origin), True)
        painter.drawImage(box, image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))
        painter.restore()
