"""Focal mechanisms on the map: lower hemisphere, equal area, with the compressional quadrants filled."""

from __future__ import annotations

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from fracstudio.kinds.mechanisms import couples_of
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.painting import ToPixels
from fracstudio.plots.events.stereonet import HALF_TURN, equal_area
from fracstudio.plots.pens import in_area, pen, polygon

MOST_BALLS = 50
MOST_CANDIDATES = 2000
RADIUS = 8.0
HALO = 1.5
DARKER = 150
"""Per cent. With the halo, it sets a ball off from the events around it, which have its colour."""
APART = 4.0 * RADIUS
"""Pixels between two balls' centres, so that the events show between them. Zooming in shows more balls."""


def paint_beachballs(painter: QPainter, cloud: Cloud, to_pixels: ToPixels, area: QRectF) -> None:
    """Those of the largest events in sight, as many as have room, each in its event's colour."""
    if cloud.catalog.mechanisms is None or not cloud.with_beachballs:
        return
    positions = cloud.mechanisms_shown
    rows = cloud.catalog.mechanisms.rows[positions]
    xy = to_pixels(cloud.space.xyz[rows])
    chosen = _with_room(xy, area)
    couples = couples_of(cloud.catalog, positions[chosen])
    codes = cloud.codes[rows[chosen]]
    # An event in no plane or class is a pale grey, in which a ball could not be read.
    colours = [QColor.fromRgbF(*cloud.palette[code]) if code else QColor(cloud.theme.muted) for code in codes]
    for centre, normal, slip, colour in zip(xy[chosen], *couples, colours, strict=True):
        paint_ball(painter, centre, normal, slip, colour.darker(DARKER))


def _with_room(xy: np.ndarray, area: QRectF) -> np.ndarray:
    """The first of these pixels in the area, and each next one that is far enough from those before."""
    left, chosen = np.flatnonzero(in_area(xy, area))[:MOST_CANDIDATES], list[int]()
    while len(left) and len(chosen) < MOST_BALLS:
        chosen.append(left[0])
        left = left[np.hypot(*(xy[left] - xy[left[0]]).T) >= APART]
    return np.array(chosen, int)


def paint_ball(painter: QPainter, centre: np.ndarray, normal: np.ndarray, slip: np.ndarray, colour: QColor) -> None:
    """The other quadrants are white in every theme, so that filled always means compression."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor("white"))
    painter.drawEllipse(QPointF(*centre), RADIUS + HALO, RADIUS + HALO)
    # A ray is compressed if it leaves on the same side of both planes, and so lies in just one of these two halves.
    quadrants = QPainterPath()
    for side in (normal, -slip):
        quadrants.addPolygon(polygon(centre + _half(side) * (RADIUS, -RADIUS)))
    painter.fillPath(quadrants, colour)
    painter.setPen(pen("#202020", 0.9))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(QPointF(*centre), RADIUS, RADIUS)


def _half(side: np.ndarray) -> np.ndarray:
    """The outline, in the unit circle, of the rays that leave a plane on the side of its normal `side`."""
    level = np.hypot(side[0], side[1])
    outward = np.r_[side[:2] / level, 0] if level else np.array([1.0, 0, 0])
    along, down = np.array([outward[1], -outward[0], 0]), side[2] * outward - (0, 0, level)
    turn = np.c_[np.cos(HALF_TURN), np.sin(HALF_TURN)][::3]
    return equal_area(np.r_[turn @ [along, down], turn @ [-along, outward]])
