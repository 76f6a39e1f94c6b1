"""Planes and wells, painted in pixels. The 3D view and the flat ones share these."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from fracstudio.analyses.event_errors import errors_along
from fracstudio.model.plane import Plane
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.pens import font, in_area, pen, polygon, text_box, tinted, write, write_if_free

ToPixels = Callable[[np.ndarray], np.ndarray]
"""From (n, 3) positions in the catalog's frame to (n, 2) pixels."""


WELL_REACH = 0.2
"""How far beyond the events a well is drawn, as a share of their extent."""
DIAMOND = np.array([[0, -5], [4, 0], [0, 5], [-4, 0]])
MOST_BARS = 60
"""Events with error bars in one view. More would hide the events."""


def plane_opacity(cloud: Cloud, plane: Plane) -> float:
    """Only a resolved plane has a face, and a weak one only while it is selected."""
    if plane.verdict != "plane" or (plane.is_weak and plane.id not in cloud.selected_planes):
        return 0.0
    return 0.05 if cloud.is_faded(plane) else 0.26 if cloud.selected_planes else 0.17


def paint_faces(painter: QPainter, cloud: Cloud, to_pixels: ToPixels) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    for plane, colour in cloud.faces:
        painter.setBrush(tinted(colour, plane_opacity(cloud, plane)))
        for ring in plane.rings:
            painter.drawPolygon(polygon(to_pixels(ring)))


def paint_outlines(painter: QPainter, cloud: Cloud, to_pixels: ToPixels) -> None:
    """A selected plane is also named."""
    painter.setFont(font(bold=True))
    names = list[QRectF]()
    for plane, colour in sorted(cloud.faces, key=lambda face: face[0].id in cloud.selected_planes):
        chosen = plane.id in cloud.selected_planes
        if plane.verdict == "line":  # It lies among its own events, against which their colour would not show.
            colour = cloud.theme.text
        paint_shape(painter, plane, to_pixels, tinted(colour, 0.3 if cloud.is_faded(plane) else 0.95), 1 + chosen)
        if chosen or cloud.with_names:
            xy = to_pixels(plane.outline)
            box = text_box(painter, plane.name, xy[xy[:, 1].argmin()] - (0, 3), np.array([0, -1]))
            if -box.height() < box.top() < 0:  # Half of it would be cut off.
                box.moveTop(0)
            while not chosen and any(box.intersects(other) for other in names):
                box.translate(0, box.height())
            write(painter, box, plane.name, cloud.theme.text, cloud.theme.background)
            names.append(box)


def paint_shape(painter: QPainter, plane: Plane, to_pixels: ToPixels, colour: QColor, width: float) -> None:
    """A plane is outlined, and a trend is a dashed line along it. What is weak or diffuse is dotted."""
    stroke = pen(colour, width + 0.4 * (plane.verdict == "line"))
    if plane.is_weak or plane.verdict == "diffuse":
        stroke.setStyle(Qt.PenStyle.DotLine)
    elif plane.verdict == "line":
        stroke.setStyle(Qt.PenStyle.DashLine)
    painter.setPen(stroke)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if plane.verdict == "line":
        for ends in plane.traces:
            painter.drawPolyline(polygon(to_pixels(ends)))
    else:
        for ring in plane.rings:
            painter.drawPolygon(polygon(to_pixels(ring)))


def paint_error_bars(painter: QPainter, cloud: Cloud, to_pixels: ToPixels, area: QRectF) -> None:
    """One standard deviation each way, across and down the view, on a random few of the events in sight."""
    if cloud.barred is None:
        return
    xyz, errors = cloud.barred
    xy = to_pixels(xyz)
    rows = np.flatnonzero(in_area(xy, area))[:MOST_BARS]
    origin, *steps = to_pixels(cloud.space.centre + np.r_[np.zeros((1, 3)), np.eye(3)])
    reaches = errors_along(errors[rows], (steps - origin).T)
    painter.setPen(pen(tinted(cloud.theme.text, 0.5), 0.8))
    for (x, y), (across, down) in zip(xy[rows].tolist(), reaches.tolist(), strict=True):
        painter.drawLines([QLineF(x - across, y, x + across, y), QLineF(x, y - down, x, y + down)])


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
        inside = in_area(xy, area.adjusted(0, 24, 0, 0))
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
        write_if_free(painter, box, name, theme.text, theme.background, names)
    _paint_perforations(painter, cloud, to_pixels, area, names)


def _paint_perforations(
    painter: QPainter, cloud: Cloud, to_pixels: ToPixels, area: QRectF, names: list[QRectF]
) -> None:
    """A thick stretch of the path with a diamond on it, and the stage's number where there is room."""
    theme = cloud.theme
    for number, xyz in cloud.perforations:
        xy = to_pixels(xyz)
        if not area.contains(QPointF(*xy[1])):
            continue
        painter.setPen(pen(theme.text, 4))
        painter.drawPolyline(polygon(xy))
        painter.setPen(pen(theme.text, 1.5))
        painter.setBrush(QColor(theme.background))
        painter.drawPolygon(polygon(xy[1] + DIAMOND))
        box = text_box(painter, number, xy[1] + np.array([5, -4]), np.array([1, -1]))
        write_if_free(painter, box, number, theme.text, theme.background, names)
