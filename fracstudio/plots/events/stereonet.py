"""Poles, axes and great circles on an equal-area stereonet of the lower hemisphere."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from fracstudio.analyses.mechanisms import stress_in_short, stress_of
from fracstudio.kinds.mechanisms import couples_of, spread_over
from fracstudio.messages import tr
from fracstudio.model.plane import Plane
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.dial import Dial, towards
from fracstudio.plots.pens import pen, polygon, text_box, tinted, write
from fracstudio.plots.theme import Theme, category

HALF_TURN = np.linspace(0, np.pi, 61)
MOST_MARKS = 1500
"""A layer with more directions than this is thinned evenly."""
REACH = 10
"""How near, in pixels, a click must be to a pole."""


@dataclass(frozen=True, eq=False)
class Layer:
    """Poles or axes to show on the stereonet, under the planes."""

    title: str
    """For the key. A layer without one is not listed."""
    directions: np.ndarray
    """(n, 3) unit vectors east, north and up, of either sign."""
    colour: str
    symbol: Literal["dot", "ring", "square"] = "dot"
    size: float = 4.0
    """In pixels."""
    opacity: float = 0.7

    @property
    def places(self) -> np.ndarray:
        """(n, 2) in the unit circle."""
        return equal_area(np.where(self.directions[:, 2:] > 0, -self.directions, self.directions))

    def paint(self, painter: QPainter, pixels: np.ndarray) -> None:
        colour, is_ring = tinted(self.colour, self.opacity), self.symbol == "ring"
        painter.setPen(pen(colour) if is_ring else Qt.PenStyle.NoPen)
        painter.setBrush(Qt.BrushStyle.NoBrush if is_ring else colour)
        draw = painter.drawRect if self.symbol == "square" else painter.drawEllipse
        for left, top in (pixels - self.size / 2).tolist():
            draw(QRectF(left, top, self.size, self.size))


def equal_area(directions: np.ndarray) -> np.ndarray:
    """From (..., 3) unit vectors that point down or level to (..., 2) east and north in the unit circle."""
    return directions[..., :2] / np.sqrt(1 - directions[..., 2:])


def poles(planes: Sequence[Plane]) -> np.ndarray:
    """(n, 2) in the unit circle."""
    return equal_area(-np.reshape([plane.axes[2] for plane in planes], (-1, 3)))


def great_circles(planes: Sequence[Plane]) -> np.ndarray:
    """(n, points, 2) in the unit circle."""
    in_plane = np.reshape([plane.axes[:2] for plane in planes], (-1, 2, 3))
    return equal_area(np.c_[np.cos(HALF_TURN), np.sin(HALF_TURN)] @ in_plane)


def _axes_of(cloud: Cloud) -> list[Layer]:
    """The P and T axes of the mechanisms that pass the filters: of the selected planes' events, if any is selected."""
    couples = couples_of(cloud.catalog, spread_over(cloud.mechanisms_shown, MOST_MARKS))
    return [
        Layer(tr("P axes"), couples.pressure_axes, category(3), "square", 3),
        Layer(tr("T axes"), couples.tension_axes, cloud.theme.accent, "ring", 3.5),
    ]


class Stereonet(Dial):
    """Poles and great circles. Only a resolved plane has them, and a weak one's pole is hollow."""

    layers: Sequence[Layer] = ()
    with_mechanisms = True
    """Whether the catalog's P and T axes and its SHmax are drawn too."""

    def show_layers(self, layers: Sequence[Layer]) -> None:
        self.layers = layers
        self.update()

    def _planes(self) -> list[tuple[Plane, str]]:
        return [each for each in self.cloud.planes if each[0].verdict == "plane"] if self.cloud else []

    def paint_face(self, painter: QPainter, theme: Theme) -> str:
        for angle in np.radians(np.arange(15, 180, 15)):
            for cone, turn in np.broadcast_arrays(angle, HALF_TURN), np.broadcast_arrays(HALF_TURN, angle):
                line = np.c_[np.sin(cone) * np.cos(turn), np.cos(cone), -np.sin(cone) * np.sin(turn)]
                painter.drawPolyline(polygon(self.pixels(equal_area(line))))
        stressed = self.cloud if self.with_mechanisms and self.cloud and self.cloud.catalog.mechanisms else None
        layers = [*(_axes_of(stressed) if stressed else ()), *self.layers]
        for layer in layers:
            layer.paint(painter, self.pixels(layer.places[:: len(layer.directions) // MOST_MARKS + 1]))
        if self.cloud is not None:
            self._paint_planes(painter, self.cloud)
        self._paint_key(painter, theme, layers)
        if stressed:
            return self._paint_stress(painter, stressed)
        if self._planes():
            return tr("Poles; equal area, lower hemisphere")
        return tr("Equal area, lower hemisphere") if self.layers or not self.cloud else tr("No dip is resolved")

    def _paint_key(self, painter: QPainter, theme: Theme, layers: Sequence[Layer]) -> None:
        """Down from the top left, beside the circle where there is room."""
        titled = [layer for layer in layers if layer.title]
        widest = max((painter.fontMetrics().horizontalAdvance(layer.title) for layer in titled), default=0)
        left, top = np.maximum(self.pixels(np.array([-1, 1])) - (widest + 12, 0), 8)
        for row, layer in enumerate(titled):
            at = np.array([left, top + 15 * row])
            layer.paint(painter, at[None])
            box = text_box(painter, layer.title, at + np.array([6, 0]), np.array([1, 0]))
            write(painter, box, layer.title, theme.text, theme.background)

    def _paint_stress(self, painter: QPainter, cloud: Cloud) -> str:
        """SHmax as two arrowheads that press on the rim, each on an arc of its interval. Returns the caption."""
        stress = stress_of(cloud.catalog)
        painter.setBrush(tinted(cloud.theme.text, 1))
        for side in () if stress.doubt else (0, 180):
            painter.setPen(pen(cloud.theme.text, 2.5))
            painter.drawPolyline(polygon(self.pixels(towards(np.linspace(*stress.interval, 20) + side))))
            outward, across = towards(stress.shmax + side + np.array([0, 90])) * (1, -1)
            tip = self.pixels(outward * (1, -1)) - 9 * outward
            painter.setPen(pen(cloud.theme.background, 0.8))
            painter.drawPolygon(polygon(tip + np.array([[0, 0], [13, 5], [13, -5]]) @ [outward, across]))
        # The caption is taken, so the projection is named in a corner.
        for row, text in enumerate((tr("Equal area,"), tr("lower hemisphere"))):
            box = text_box(
                painter, text, self.pixels(np.array([0.7, -0.9])) + np.array([0, 12 * row]), np.array([1, 0])
            )
            write(painter, box, text, cloud.theme.muted)
        return stress_in_short(stress)

    def _paint_planes(self, painter: QPainter, cloud: Cloud) -> None:
        coloured = dict(sorted(self._planes(), key=lambda each: each[0].id in cloud.selected_planes))
        planes = list(coloured)
        for (plane, colour), circle in zip(coloured.items(), self.pixels(great_circles(planes)), strict=True):
            chosen = plane.id in cloud.selected_planes
            painter.setPen(pen(tinted(colour, 1 if chosen else 0.15 if cloud.selected_planes else 0.5), 1 + chosen))
            if chosen or not plane.is_weak:
                painter.drawPolyline(polygon(circle))
        for (plane, colour), pole in zip(coloured.items(), self.pixels(poles(planes)).tolist(), strict=True):
            chosen, solid = plane.id in cloud.selected_planes, not plane.is_weak
            painter.setPen(pen(cloud.theme.text if chosen else cloud.theme.background if solid else colour, 1.2))
            painter.setBrush(tinted(colour, 0.45 if cloud.is_faded(plane) else 1) if solid else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(QPointF(*pole), 4 + 1.5 * chosen, 4 + 1.5 * chosen)

    def planes_at(self, point: QPointF) -> list[Plane]:
        planes = [plane for plane, _ in self._planes()]
        gaps = np.linalg.norm(self.pixels(poles(planes)) - (point.x(), point.y()), axis=1)
        return [planes[gaps.argmin()]] if planes and gaps.min() < REACH else []
