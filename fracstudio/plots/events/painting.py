"""Dots, planes and wells, painted in pixels. The 3D view and the flat ones share these."""

from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap

from fracstudio.model.plane import Plane
from fracstudio.plots.events.cloud import Cloud, Dots
from fracstudio.plots.pens import font, pen, polygon, text_box, tinted, write

ToPixels = Callable[[np.ndarray], np.ndarray]
"""From (n, 3) positions in the catalog's frame to (n, 2) pixels."""

RIM = 0.25
"""How much darker a dot is at its edge, which keeps overlapping dots apart."""
WELL_REACH = 0.2
"""How far beyond the events a well is drawn, as a share of their extent."""


def plane_opacity(cloud: Cloud, plane: Plane) -> float:
    return 0.05 if cloud.is_faded(plane) else 0.26 if cloud.selected_planes else 0.17


def paint_faces(painter: QPainter, cloud: Cloud, to_pixels: ToPixels) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    for plane, colour in cloud.faces:
        painter.setBrush(tinted(colour, plane_opacity(cloud, plane)))
        painter.drawPolygon(polygon(to_pixels(plane.outline)))


def paint_outlines(painter: QPainter, cloud: Cloud, to_pixels: ToPixels) -> None:
    """A selected plane is also named, since colours repeat after a dozen."""
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setFont(font(bold=True))
    for plane, colour in sorted(cloud.faces, key=lambda face: face[0].id in cloud.selected_planes):
        xy, chosen = to_pixels(plane.outline), plane.id in cloud.selected_planes
        painter.setPen(pen(tinted(colour, 0.3 if cloud.is_faded(plane) else 0.95), 1 + chosen))
        painter.drawPolygon(polygon(xy))
        if chosen:
            box = text_box(painter, plane.name, xy[xy[:, 1].argmin()] - (0, 3), np.array([0, -1]))
            write(painter, box, plane.name, cloud.theme.text, cloud.theme.background)


def near_events(path: np.ndarray, cloud: Cloud) -> np.ndarray:
    """The stretch of a well path that runs by the events; it is empty for a well far away."""
    space = cloud.space
    along = np.r_[0, np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1))]
    points = np.column_stack([np.interp(np.linspace(0, along[-1], 400), along, axis) for axis in path.T])
    beyond = np.maximum(space.low - points, points - space.high).max(axis=1)
    near = np.flatnonzero(beyond < WELL_REACH * space.size)
    return points[near[0] : near[-1] + 1] if len(near) else points[:0]


def paint_wells(painter: QPainter, cloud: Cloud, to_pixels: ToPixels, area: QRectF) -> None:
    """Each well as a line, named where it comes into view."""
    theme, names = cloud.theme, list[QRectF]()
    painter.setFont(font(bold=True))
    for name, path in cloud.wells:
        xy = to_pixels(near_events(path, cloud))
        inside = ((xy > (area.left(), area.top() + 24)) & (xy < (area.right(), area.bottom()))).all(axis=1)
        if not inside.any():
            continue
        painter.setPen(pen(theme.text, 1.8))
        painter.drawPolyline(polygon(xy))
        top = xy[inside.argmax()]
        if np.ptp(xy, axis=0).max() < 4:
            painter.setBrush(QColor(theme.background))
            painter.drawEllipse(QPointF(*top), 3.5, 3.5)
        side = 1 if top[0] < area.right() - 90 else -1
        box = text_box(painter, name, top + np.array([4 * side, -2]), np.array([side, -1]))
        if not any(box.intersects(other) for other in names):
            write(painter, box, name, theme.text, theme.background)
            names.append(box)


def dots_image(cloud: Cloud, dots: Dots, xy: np.ndarray, area: QRectF, zoom: float) -> QImage:
    """The dots at `xy`, on a clear picture of `area` with `zoom` image pixels to one of the view's."""
    image = QImage((area.size() * zoom).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    if image.isNull() or not len(xy):
        return image
    diameters = cloud.diameters(area.height()) * zoom
    spans = 2 * np.ceil(diameters / 2)
    cell = int(spans.max())
    span = spans[dots.sizes]
    fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
    fragments.resize(len(xy))
    table = fragments.ndarray()
    table[:, :2] = ((xy - (area.left(), area.top())) * zoom).round()
    table[:, 2] = dots.sizes * float(cell) + (cell - span) / 2
    table[:, 3] = dots.codes * float(cell) + (cell - span) / 2
    table[:, 4] = table[:, 5] = span
    table[:, 6:] = 1, 1, 0, 1
    with QPainter(image) as painter:
        painter.drawPixmapFragments(*fragments.drawargs(), _stamps(cloud, diameters, cell))  # type: ignore[call-arg]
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
