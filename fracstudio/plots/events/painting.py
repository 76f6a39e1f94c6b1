"""Planes and wells, painted in pixels. The 3D view and the flat ones share these."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from fracstudio.model.plane import Plane
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.pens import font, pen, polygon, text_box, tinted, write

ToPixels = Callable[[np.ndarray], np.ndarray]
"""From (n, 3) positions in the catalog's frame to (n, 2) pixels."""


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
    """A selected plane is also named."""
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
