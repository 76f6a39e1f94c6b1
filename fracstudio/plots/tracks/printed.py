"""Lines, areas and pictures for paper, with no more detail than can be seen. A PDF holds each number as text."""

from __future__ import annotations

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen

STEPS_A_PIXEL = 4
"""Points lie on a grid this fine: about 0.05 mm."""
DOTS_A_PIXEL = 2
"""Pictures have up to 240 dots an inch."""
BEDS_ONLY, DOTS_ACROSS_BEDS = 0.06, 90
"""With more metres than this to a pixel, past about 1:300, a picture shows only the beds, and needs few dots."""
TOLERANCE = 0.25
"""In pixels, how far a line may be moved to spare a point."""


def stroke(painter: QPainter, pen: QPen, x: np.ndarray, y: np.ndarray, joined: np.ndarray) -> None:
    """`joined` says whether a line leads from each point to the next."""
    _stroke(painter, pen, *_simplified(x, y, joined))


def dots(painter: QPainter, color: QColor, x: np.ndarray, y: np.ndarray, radius: float) -> None:
    """Each is the shortest line there is, with round ends. A circle would take five times the numbers."""
    ends = np.c_[x, y, x + 1 / STEPS_A_PIXEL, y].reshape(-1, 2)
    _stroke(painter, QPen(color, 2 * radius, c=Qt.PenCapStyle.RoundCap), ends, np.arange(len(ends)) % 2 == 0)


def _stroke(painter: QPainter, pen: QPen, points: np.ndarray, joined: np.ndarray) -> None:
    painter.save()
    painter.scale(1 / STEPS_A_PIXEL, 1 / STEPS_A_PIXEL)
    pen.setWidthF(pen.widthF() * STEPS_A_PIXEL)
    painter.strokePath(_path(np.round(points * STEPS_A_PIXEL), joined), pen)
    painter.restore()


def area(painter: QPainter, x: np.ndarray, y: np.ndarray, joined: np.ndarray) -> QPainterPath:
    """An area is written in the page's coordinates and not the painter's, so its points go on the page's grid."""
    points, joined = _simplified(x, y, joined)
    to_page = painter.transform()
    scale, shift = np.array([to_page.m11(), to_page.m22()]), np.array([to_page.dx(), to_page.dy()])
    on_page = np.round((points * scale + shift) * STEPS_A_PIXEL) / STEPS_A_PIXEL + 1e-8  # Qt cuts digits off.
    return _path((on_page - shift) / scale, joined)


def picture(painter: QPainter, target: QRectF, image: QImage, source: QRectF, metres_a_pixel: float) -> None:
    """As JPEG, and no finer than paper shows it."""
    part = image.copy(source.toAlignedRect() & image.rect())
    dots = target.size() * DOTS_A_PIXEL
    if metres_a_pixel > BEDS_ONLY:
        dots = QSizeF(min(target.width(), DOTS_ACROSS_BEDS), target.height())
    size = part.size().boundedTo(dots.toSize().expandedTo(QSize(1, 1)))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering, False)
    if size == part.size():
        painter.drawImage(target, image, source)
    else:
        painter.drawImage(target, part.scaled(size, mode=Qt.TransformationMode.SmoothTransformation))
    painter.restore()


def _simplified(x: np.ndarray, y: np.ndarray, joined: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """By Douglas and Peucker's method, which keeps every spike. Points that are joined to no other are left out."""
    import shapely

    follows = np.r_[False, joined][:-1]
    on_a_line = follows | (joined & (np.arange(len(x)) < len(x) - 1))
    if not on_a_line.any():
        return np.empty((0, 2)), np.empty(0, bool)
    lines = shapely.linestrings(np.c_[x, y][on_a_line], indices=np.cumsum(~follows[on_a_line]) - 1)
    points, line = shapely.get_coordinates(
        shapely.simplify(lines, TOLERANCE, preserve_topology=False), return_index=True
    )
    return points, np.r_[line[1:] == line[:-1], False]


def _path(points: np.ndarray, joined: np.ndarray) -> QPainterPath:
    return pg.arrayToQPath(*points.T, joined, finiteCheck=False) if len(points) else QPainterPath()
