"""The events seen flat and at equal scale: the map and the section."""

from __future__ import annotations

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from fracstudio.messages import tr
from fracstudio.plots.axes import paint_scale_bar
from fracstudio.plots.events import painting
from fracstudio.plots.events.beachballs import paint_beachballs
from fracstudio.plots.events.bodies import Shadow, body_note
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.event_plot import EventPlot
from fracstudio.plots.key import KeyItem
from fracstudio.plots.pens import font, paint_notes, pen, text_box, tinted, write, write_if_free
from fracstudio.plots.theme import Theme


class Projection(EventPlot):
    """A position p lies at `(p - space.centre) @ basis.T + middle` on the axes."""

    notes_from = 0
    """Pixels that the notes in the corner leave free on their left."""

    def __init__(self, cloud: Cloud | None = None, with_key: bool = True) -> None:
        super().__init__()
        self.with_key = with_key
        self._basis, self._shadow = np.eye(3)[:2], Shadow()
        self._key = KeyItem()
        self.layout.addItem(self._key, 2, 3)
        self.vb.setAspectLocked()
        if cloud:
            self.show_cloud(cloud)

    def show_cloud(self, cloud: Cloud) -> None:
        before, self.cloud = self.cloud, cloud
        self._key.explain(cloud if self.with_key else None)
        if before is None or before.space is not cloud.space or self.follows(before, cloud):
            self.aim(cloud)
        if before is None or before.theme is not cloud.theme or before.unit != cloud.unit:
            self._label(cloud)
        self.redraw()

    def follows(self, before: Cloud, cloud: Cloud) -> bool:
        """Whether it is aimed anew, though the catalog is the same."""
        return before.stage_name != cloud.stage_name

    def aim(self, cloud: Cloud) -> None:
        """Call `look` for a new catalog or stage."""

    def titles(self) -> tuple[str, str]:
        """Of the two axes, without their unit."""
        raise NotImplementedError

    def _label(self, cloud: Cloud) -> None:
        bottom, left = self.titles()
        self.label_axes(cloud.theme, self.length_axis("bottom", bottom), self.length_axis("left", left))

    def look(self, cloud: Cloud, basis: np.ndarray, middle: np.ndarray, around: np.ndarray | None = None) -> None:
        """Set the projection, and fit the view `around` some positions or else the stage or the whole cloud."""
        self._basis, self._middle = basis, middle
        self._label(cloud)
        box = self._box_round(cloud, cloud.framed if around is None else around)
        self.place(basis.astype(np.float32) @ cloud.space.local.T, middle, box)

    def zoom_to(self, xyz: np.ndarray) -> None:
        if self.cloud:
            self.let_go()
            self.vb.setRange(self._box_round(self.cloud, xyz), padding=0)

    def _box_round(self, cloud: Cloud, xyz: np.ndarray) -> QRectF:
        xy = self._basis @ xyz.T
        low, sides = xy.min(axis=1) - self._basis @ cloud.space.centre + self._middle, np.ptp(xy, axis=1)
        margin = 0.04 * (sides.max() or cloud.space.size)
        return QRectF(*(low - margin), *(sides + 2 * margin))

    def to_pixels(self, xyz: np.ndarray) -> np.ndarray:
        assert self.cloud
        return self.pixels((xyz - self.cloud.space.centre) @ self._basis.T + self._middle)

    def paint_area(self, painter: QPainter, area: QRectF) -> None:
        if (cloud := self.cloud) is None:
            return
        self.paint_grid(painter, area, tinted(cloud.theme.grid, 0.6))
        self.paint_body(painter, cloud)
        thinned = self.paint_dots(painter)
        painting.paint_error_bars(painter, cloud, self.to_pixels, area)
        self.paint_planes(painter, cloud)
        painting.paint_wells(painter, cloud, self.to_pixels, area)
        notes = (body_note(cloud, bool(self.limit)), cloud.theme.accent), (thinned, cloud.theme.muted)
        paint_notes(painter, area.adjusted(self.notes_from, 0, 0, 0), notes, cloud.theme)

    def paint_body(self, painter: QPainter, cloud: Cloud) -> None:
        self._shadow.paint(painter, cloud, self._basis, self.to_pixels, at_once=bool(self.limit))

    def paint_planes(self, painter: QPainter, cloud: Cloud) -> None:
        painting.paint_faces(painter, cloud, self.to_pixels)
        painting.paint_outlines(painter, cloud, self.to_pixels)


class MapPlot(Projection):
    """It fills its panel, since its coordinates are written inside the edges."""

    notes_from = 64

    def aim(self, cloud: Cloud) -> None:
        for side in ("left", "bottom"):
            self.hideAxis(side)
        self.look(cloud, np.eye(3)[:2], (cloud.space.centre + cloud.space.shift)[:2])

    def titles(self) -> tuple[str, str]:
        return tr("East"), tr("North")

    def paint_planes(self, painter: QPainter, cloud: Cloud) -> None:
        super().paint_planes(painter, cloud)
        paint_beachballs(painter, cloud, self.to_pixels, area := self.vb.rect())
        self._paint_coordinates(painter, cloud.theme, area)
        paint_scale_bar(
            painter, np.array([area.right() - 8, area.bottom() - 22]), self.vb.childTransform().m11(), cloud.theme
        )

    def _label(self, cloud: Cloud) -> None:
        bottom, left = self.titles()
        self._titles = self.length_axis("bottom", bottom), self.length_axis("left", left)

    def _paint_coordinates(self, painter: QPainter, theme: Theme, area: QRectF) -> None:
        painter.setFont(font())
        painter.setPen(pen(theme.grid))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(area)
        east, north = self._titles
        taken = [
            text_box(painter, east, np.array([area.right() - 1, area.bottom() - 1]), -np.ones(2)),
            text_box(painter, north, np.array([1, 4]), np.ones(2)),
        ]
        for box, title in zip(taken, self._titles, strict=True):
            write(painter, box, title, theme.text, theme.background)
        for way, (side, length) in enumerate((("bottom", area.width()), ("left", area.height()))):
            for value, text in self.getAxis(side).marks(*self.vb.viewRange()[way], length).items():
                x, y = self.pixels(np.array([value, value]))
                at, towards = ((1, y), (1, 0)) if way else ((x, area.bottom() - 1), (0, -1))
                box = text_box(painter, text, np.array(at), np.array(towards))
                if area.contains(box):
                    write_if_free(painter, box, text, theme.muted, theme.background, taken)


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
