"""The events seen flat and at equal scale: the map and the section."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from fracstudio.messages import tr
from fracstudio.plots.events import painting
from fracstudio.plots.events.beachballs import paint_beachballs
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.dots import Chore, DotLayer, dots_image
from fracstudio.plots.key import KeyItem
from fracstudio.plots.pens import paint_note, tinted
from fracstudio.plots.pixel_plot import PixelPlot

FAR_AWAY = np.float32(-1e15)
"""Where an event is put, in metres or pixels, that must be neither drawn nor picked."""
SHARPEST = 4.0
"""The most image pixels that dots get to one of the view's, in print."""


class Projection(PixelPlot):
    """A position p lies at `(p - space.centre) @ basis.T + middle` on the axes."""

    def __init__(self, cloud: Cloud | None = None, with_key: bool = True) -> None:
        super().__init__()
        self.cloud: Cloud | None = None
        self.with_key = with_key
        self.limit: int | None = None
        """The most events to draw; None for all."""
        self._basis, self._middle = np.eye(3)[:2], np.zeros(2)
        self._flat = np.empty((2, 0), np.float32)
        self._box = QRectF()
        self._follows = True
        self._layers: dict[int | None, DotLayer] = defaultdict(DotLayer)
        self._key = KeyItem()
        self.layout.addItem(self._key, 2, 3)
        self.vb.setAspectLocked()
        self.vb.sigRangeChangedManually.connect(self._let_go)
        self.vb.sigResized.connect(self._resized)
        if cloud:
            self.show_cloud(cloud)

    def show_cloud(self, cloud: Cloud) -> None:
        before, self.cloud = self.cloud, cloud
        self._key.explain(cloud if self.with_key else None)
        if before is None or before.space is not cloud.space:
            self.aim(cloud)
        if before is None or before.theme is not cloud.theme or before.unit != cloud.unit:
            self._label(cloud)
        self.redraw()

    def aim(self, cloud: Cloud) -> None:
        """Call `look` for a new catalog."""

    def titles(self) -> tuple[str, str]:
        """Of the two axes, without their unit."""
        raise NotImplementedError

    def _label(self, cloud: Cloud) -> None:
        bottom, left = self.titles()
        self.label_axes(cloud.theme, self.length_axis("bottom", bottom), self.length_axis("left", left))

    def look(self, cloud: Cloud, basis: np.ndarray, middle: np.ndarray, around: np.ndarray | None = None) -> None:
        """Set the projection, and fit the view `around` some positions or else the whole cloud."""
        space = cloud.space
        self._basis, self._middle = basis, middle
        self._flat = basis.astype(np.float32) @ space.local.T
        if around is None:
            some = space.xyz[space.luck < 20_000 / max(len(space.xyz), 1)]
            around = np.vstack([some.clip(space.low, space.high), space.centre])
        self._box = self._box_round(cloud, around)
        self._label(cloud)
        self.fit()

    def leave_out(self, events: np.ndarray) -> None:
        """Hide a mask of events until the next `look`."""
        self._flat[0] += events * FAR_AWAY

    def zoom_to(self, xyz: np.ndarray) -> None:
        if self.cloud:
            self._let_go()
            self.vb.setRange(self._box_round(self.cloud, xyz), padding=0)

    def _box_round(self, cloud: Cloud, xyz: np.ndarray) -> QRectF:
        xy = self._basis @ xyz.T
        low, sides = xy.min(axis=1) - self._basis @ cloud.space.centre + self._middle, np.ptp(xy, axis=1)
        margin = 0.04 * (sides.max() or cloud.space.size)
        return QRectF(*(low - margin), *(sides + 2 * margin))

    def fit(self) -> None:
        self._follows = True
        self.vb.setRange(self._box, padding=0)

    def _let_go(self) -> None:
        self._follows = False

    def _resized(self) -> None:
        if self._follows and self.cloud:
            self.fit()

    def to_pixels(self, xyz: np.ndarray) -> np.ndarray:
        assert self.cloud
        return self.pixels((xyz - self.cloud.space.centre) @ self._basis.T + self._middle)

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

        return self._layers[limit].chore((cloud, self.vb.childTransform(), area, zoom, self._basis.tobytes()), draw)

    def paint_area(self, painter: QPainter, area: QRectF) -> None:
        if self.cloud is None:
            return
        self.paint_grid(painter, area, tinted(self.cloud.theme.grid, 0.6))
        zoom = float(np.clip(round(painter.deviceTransform().m11(), 3), 1, SHARPEST))
        self.dots_chore(zoom, self.limit)()
        note = self._layers[self.limit].paint(painter)
        painting.paint_error_bars(painter, self.cloud, self.to_pixels, area)
        self.paint_planes(painter, self.cloud)
        painting.paint_wells(painter, self.cloud, self.to_pixels, area)
        paint_note(painter, area, note, self.cloud.theme)

    def paint_planes(self, painter: QPainter, cloud: Cloud) -> None:
        painting.paint_faces(painter, cloud, self.to_pixels)
        painting.paint_outlines(painter, cloud, self.to_pixels)


class MapPlot(Projection):
    def aim(self, cloud: Cloud) -> None:
        self.look(cloud, np.eye(3)[:2], (cloud.space.centre + cloud.space.shift)[:2])

    def titles(self) -> tuple[str, str]:
        return tr("East"), tr("North")

    def paint_planes(self, painter: QPainter, cloud: Cloud) -> None:
        super().paint_planes(painter, cloud)
        paint_beachballs(painter, cloud, self.to_pixels, self.vb.rect())


class SectionPlot(Projection):
    """All events on one vertical plane, whose right-hand end points to `azimuth`."""

    azimuth = 90.0

    def turn_to(self, azimuth: float) -> None:
        self.azimuth = azimuth % 360
        if self.cloud:
            self.aim(self.cloud)
            self.redraw()

    def aim(self, cloud: Cloud) -> None:
        angle = np.radians(self.azimuth)
        basis = np.array([[np.sin(angle), np.cos(angle), 0], [0, 0, -1]])
        middle = basis @ (cloud.space.centre + cloud.space.shift)
        self.vb.invertY()
        self.look(cloud, basis, middle * (self.azimuth in (0, 90), 1))

    def titles(self) -> tuple[str, str]:
        oblique = tr("Distance towards {azimuth:03.0f}°", azimuth=self.azimuth)
        return {0.0: tr("North"), 90.0: tr("East")}.get(self.azimuth, oblique), tr("Depth")
