"""The rose of strikes, of planes and of picks."""

from __future__ import annotations

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from fracstudio.kinds.planes import counted
from fracstudio.messages import tr, trn
from fracstudio.model.plane import Plane
from fracstudio.plots.events.dial import Dial, towards
from fracstudio.plots.pens import pen, polygon, tinted
from fracstudio.plots.theme import Theme

PETAL = 10
"""Degrees of strike in one petal of the rose."""


def petal_of(plane: Plane) -> int:
    return int(plane.trend // PETAL) % (180 // PETAL)


class Rose(Dial):
    """A petal's area, not its length, counts the planes and trends that run its way.

    Where there are picks, theirs are the filled petals and the planes' are outlined, each to its own scale.
    """

    _of_picks, _chosen_picks = np.empty(0, int), np.empty(0, bool)

    def show_strikes(self, strikes: np.ndarray, chosen: np.ndarray) -> None:
        """Of picks, and which of them are selected."""
        self._of_picks, self._chosen_picks = (strikes // PETAL).astype(int) % (180 // PETAL), chosen
        self.update()

    def _planes(self) -> list[Plane]:
        drawn = self.cloud.planes if self.cloud else []
        return [plane for plane, _ in drawn if plane.verdict != "diffuse" and plane.is_reported]

    def paint_face(self, painter: QPainter, theme: Theme) -> str:
        for share in (0.25, 0.5, 0.75):
            self.circle(painter, share**0.5)
        for outward in towards(np.arange(0, 180, 30)):
            painter.drawPolyline(polygon(self.pixels(np.array([outward, -outward]))))
        planes = self._planes()
        petals = np.array([petal_of(plane) for plane in planes], int)
        chosen = np.array([self.cloud and plane.id in self.cloud.selected_planes for plane in planes], bool)
        if not planes and not len(self._of_picks):
            return counted(planes) if self.cloud else ""
        if self.cloud and not len(self._of_picks):
            most = self._fill_petals(painter, theme, petals, chosen)
            return tr("{counts}; the longest petal holds {most}", counts=counted(planes), most=most)
        most = self._fill_petals(painter, theme, self._of_picks, self._chosen_picks)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for some, width in ((petals, 1.2), (petals[chosen], 2.6)):
            painter.setPen(pen(theme.warning, width))
            self._draw_petals(painter, some, np.bincount(petals).max(initial=1))
        picks = trn("Strikes of {count:,} pick", "Strikes of {count:,} picks", len(self._of_picks))
        if planes:
            return tr("{picks}; outlined, {planes}", picks=picks, planes=counted(planes))
        return tr("{counts}; the longest petal holds {most}", counts=picks, most=most)

    def _fill_petals(self, painter: QPainter, theme: Theme, petals: np.ndarray, chosen: np.ndarray) -> int:
        """Returns how many the longest holds."""
        most = int(np.bincount(petals).max(initial=0))
        painter.setPen(pen(theme.background, 0.6))
        for some, opacity in ((petals, 0.3 if chosen.any() else 0.8), (petals[chosen], 1.0)):
            painter.setBrush(tinted(theme.accent, opacity))
            self._draw_petals(painter, some, most)
        return most

    def _draw_petals(self, painter: QPainter, petals: np.ndarray, most: int) -> None:
        for petal, count in zip(*np.unique(petals, return_counts=True), strict=True):
            arc = towards(np.linspace(petal, petal + 1, 6) * PETAL) * np.sqrt(count / most)
            for side in (arc, -arc):
                painter.drawPolygon(polygon(self.pixels(np.r_[side, [[0, 0]]])))

    def planes_at(self, point: QPointF) -> list[Plane]:
        return [plane for plane in self._planes() if petal_of(plane) == self._petal_at(point)]

    def strikes_at(self, point: QPointF) -> np.ndarray:
        """Which of the picks a click here means."""
        return np.asarray(self._of_picks == self._petal_at(point))

    def _petal_at(self, point: QPointF) -> int:
        """-1 outside the circle."""
        east, south = np.array([point.x(), point.y()]) - self.pixels(np.zeros(2))
        return int(np.degrees(np.arctan2(east, -south)) % 180 // PETAL) if np.hypot(east, south) < self.radius else -1
