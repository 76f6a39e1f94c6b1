"""A plot that has a place for each event, where it is drawn as a dot and can be picked."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.dots import Chore, DotLayer, dots_image
from fracstudio.plots.pixel_plot import FittedPlot

FAR_AWAY = np.float32(-1e15)
"""Where an event is put, in metres or pixels, that must be neither drawn nor picked."""
SHARPEST = 4.0
"""The most image pixels that dots get to one of the view's, in print."""


class EventPlot(FittedPlot):
    def __init__(self) -> None:
        super().__init__()
        self.cloud: Cloud | None = None
        self.limit: int | None = None
        """The most events to draw; None for all."""
        self._flat, self._middle, self._placings = np.empty((2, 0), np.float32), np.zeros(2), 0
        self._layers: dict[int | None, DotLayer] = defaultdict(DotLayer)
        self._box = QRectF()

    def place(self, flat: np.ndarray, middle: np.ndarray, box: QRectF) -> None:
        """Put the events at (2, n) `flat` from `middle` on the axes, and fit the view to a box."""
        self._flat, self._middle, self._box = flat, middle, box
        self._placings += 1
        self.fit()

    def place_none(self, box: QRectF) -> None:
        assert self.cloud
        self.place(np.broadcast_to(FAR_AWAY, (2, self.cloud.catalog.size)), np.zeros(2), box)

    def leave_out(self, events: np.ndarray) -> None:
        """Hide a mask of events until they are next placed."""
        self._flat[0] += events * FAR_AWAY

    def fitted_box(self) -> QRectF | None:
        return self._box if self.cloud else None

    def event_pixels(self) -> np.ndarray:
        """(2, n) pixels of every event in the plot's area; those that do not belong in the view lie far outside."""
        return self._placer()()

    def _placer(self) -> Callable[[], np.ndarray]:
        """Gives `event_pixels` as they are now, later and on any thread."""
        flat, transform = self._flat, self.vb.childTransform()
        shift = self.pixels(self._middle).astype(np.float32)[:, None]

        def place() -> np.ndarray:
            xy = flat * np.array([[transform.m11()], [transform.m22()]], np.float32)
            xy += shift
            return xy

        return place

    def dots_chore(self, zoom: float, limit: int | None) -> Chore:
        """Draws the dots for the view as it is now. A job may run it ahead of painting."""
        cloud, area, place = self.cloud, self.vb.rect(), self._placer()

        def draw() -> tuple[QImage, str]:
            assert cloud
            x, y = place()
            dots = cloud.dots((x > -8) & (x < area.width() + 8) & (y > -8) & (y < area.height() + 8), limit)
            return dots_image(cloud, dots, np.c_[x[dots.rows], y[dots.rows]], area, zoom), dots.note

        return self._layers[limit].chore((cloud, self.vb.childTransform(), area, zoom, self._placings), draw)

    def paint_dots(self, painter: QPainter) -> str:
        """Returns a note, if they are thinned."""
        zoom = float(np.clip(round(painter.deviceTransform().m11(), 3), 1, SHARPEST))
        self.dots_chore(zoom, self.limit)()
        return self._layers[self.limit].paint(painter)
