"""The compass circle on which the stereonet and the rose are drawn."""

from __future__ import annotations

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from fracstudio.messages import tr
from fracstudio.model.coordinates import north_of
from fracstudio.model.plane import Plane
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.pens import font, pen, polygon, text_box, write
from fracstudio.plots.theme import Theme

AFTER_NORTH = tr("E"), tr("S"), tr("W")


def towards(degrees: Any) -> np.ndarray:
    """(n, 2) unit vectors east and north, along these bearings."""
    return np.c_[np.sin(np.radians(degrees)), np.cos(np.radians(degrees))]


class Dial(pg.GraphicsWidget):
    """A compass circle with a caption below."""

    key_room = 0.0
    """Pixels that are kept free on the left."""

    def __init__(self, cloud: Cloud | None = None) -> None:
        super().__init__()
        self.cloud: Cloud | None = None
        self.theme: Theme | None = None
        self.north = ""
        if cloud is not None:
            self.show_cloud(cloud)

    def show_cloud(self, cloud: Cloud) -> None:
        self.cloud, self.theme, self.north = cloud, cloud.theme, north_of(cloud.catalog.frame).short_title
        self.update()

    def show_no_cloud(self, theme: Theme, north: str) -> None:
        """For data that belong to no catalog. `north` is the label at the top."""
        self.cloud, self.theme, self.north = None, theme, north
        self.update()

    @property
    def radius(self) -> float:
        return max(min(self.width() - self.key_room - 36, self.height() - 50) / 2, 1)

    def pixels(self, xy: np.ndarray) -> np.ndarray:
        return xy * (self.radius, -self.radius) + ((self.width() + self.key_room) / 2, self.height() / 2 - 8)

    def paint(self, painter: QPainter, *_: Any) -> None:
        theme = self.theme
        if theme is None:
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font())
        painter.setPen(pen(theme.grid, 0.8))
        caption = self.paint_face(painter, theme)
        painter.setPen(pen(theme.muted))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        self.circle(painter, 1)
        for outward in towards(np.arange(0, 360, 10)):
            painter.drawPolyline(polygon(self.pixels(outward * [[1], [1 + 3 / self.radius]])))
        for name, outward in zip((self.north, *AFTER_NORTH), towards(np.arange(0, 360, 90)), strict=True):
            at = self.pixels(outward * (1 + 3 / self.radius))
            write(painter, text_box(painter, name, at, outward * (1, -1)), name, theme.text)
        below = self.pixels(np.array([0, -1])) + np.array([0, 17])
        write(painter, text_box(painter, caption, below, np.array([0, 1])), caption, theme.muted)

    def circle(self, painter: QPainter, share: float) -> None:
        painter.drawEllipse(QPointF(*self.pixels(np.zeros(2))), share * self.radius, share * self.radius)

    def paint_face(self, painter: QPainter, theme: Theme) -> str:
        """Paint the grid and the data, and return the caption."""
        raise NotImplementedError

    def planes_at(self, point: QPointF) -> list[Plane]:
        """The planes that a click here means."""
        raise NotImplementedError
