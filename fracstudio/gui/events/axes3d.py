"""What tells where things are in the 3D view: a gridded box in true coordinates, a north arrow and a scale bar."""

from __future__ import annotations

from itertools import permutations

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from fracstudio.gui.events.camera import CORNERS, Camera
from fracstudio.lengths import shown_factor, shown_unit
from fracstudio.messages import tr
from fracstudio.plots.axes import round_ticks
from fracstudio.plots.events.cloud import Space
from fracstudio.plots.events.painting import ToPixels
from fracstudio.plots.pens import font, pen, polygon, text_box, write, write_if_free
from fracstudio.plots.theme import Theme

TITLES = tr("East"), tr("North"), tr("Depth")
SIGNS = (1, 1, -1)
SHORTEST = 28
"""An axis of fewer pixels is seen end-on, and gets no labels."""
UNIT = np.eye(3)


class Box:
    """The three far walls of the box round some points, which are metres from the centre of a `Space`."""

    def __init__(self, space: Space, points: np.ndarray, camera: Camera) -> None:
        self.camera, self.half = camera, np.ptp(points, axis=0) / 2
        self.middle = points.min(axis=0) + self.half
        self.far = np.where(camera.axes[2] > 1e-9, 1, -1) * self.half
        self.ticks = []
        factor = shown_factor()
        true_middle = (space.centre + space.shift + self.middle) * SIGNS
        for axis, (middle, half) in enumerate(zip(true_middle, self.half, strict=True)):
            most = np.clip(2 * half * camera.scale / (34 if axis == 2 else 52), 3.5, 12)
            ticks = round_ticks((middle - half) * factor, (middle + half) * factor, most)
            self.ticks.append([((value / factor - middle) * SIGNS[axis], text) for value, text in ticks])

    def walls(self) -> np.ndarray:
        """(6, 3, 3) triangles."""
        corners = CORNERS * self.half
        quads = np.array([corners[corners[:, axis] == self.far[axis]] for axis in range(3)])
        return self.middle + quads[:, [[0, 1, 2], [1, 2, 3]]].reshape(-1, 3, 3)

    def grid(self) -> np.ndarray:
        """(2 n, 3): the ends of the lines on the walls."""
        lines = []
        for wall, across, along in permutations(range(3)):
            places = np.array([-self.half[across], *(tick for tick, _ in self.ticks[across]), self.half[across]])
            ends = UNIT[wall] * self.far + UNIT[along] * self.half * [[-1], [1]]
            lines.append(UNIT[across] * places[:, None, None] + ends)
        return self.middle + np.concatenate(lines).reshape(-1, 3)

    def paint_walls(self, painter: QPainter, to_pixels: ToPixels, theme: Theme) -> None:
        """For a picture; on screen they are OpenGL's."""
        painter.setPen(pen(theme.panel))
        painter.setBrush(QColor(theme.panel))
        for triangle in self.walls():
            painter.drawPolygon(polygon(to_pixels(triangle)))
        painter.setPen(pen(theme.grid))
        for ends in to_pixels(self.grid()).reshape(-1, 2, 2):
            painter.drawPolyline(polygon(ends))

    def paint_labels(self, painter: QPainter, to_pixels: ToPixels, theme: Theme) -> None:
        taken: list[QRectF] = []
        longer = int(np.abs(self.camera.axes[0, :2]).argmax())
        for axis in (2, longer) if abs(self.camera.tilt) < 6 else (2, 0, 1):  # seen level, east and north overlap
            run = self.camera.axes[:2, axis] * self.camera.scale * self.half[axis]
            if 2 * np.hypot(*run) < SHORTEST:
                continue
            outward = np.array([-run[1], run[0]]) / np.hypot(*run)
            outward *= np.sign(outward @ ((-1, 0) if axis == 2 else (-0.01, 1)))
            edges = CORNERS * self.half * (1 - UNIT[axis])
            edge = self.middle + edges[(self.camera.project(edges) @ outward).argmax()]
            middle = to_pixels(edge)
            painter.setPen(pen(theme.muted))
            painter.drawPolyline(polygon(np.array([middle - run, middle + run])))
            painter.setFont(font())
            reach = 0.0
            for place, text in self.ticks[axis]:
                at = to_pixels(edge + UNIT[axis] * place)
                painter.setPen(pen(theme.muted))
                painter.drawPolyline(polygon(np.array([at, at + 4 * outward])))
                box = text_box(painter, text, at + 5 * outward, outward)
                reach = max(reach, np.abs(outward) @ (box.width(), box.height()))
                write_if_free(painter, box, text, theme.muted, theme.background, taken)
            title = tr("{title} ({unit})", title=TITLES[axis], unit=shown_unit())
            _paint_title(painter, title, middle + (reach + 16) * outward, run, theme)


def _paint_title(painter: QPainter, text: str, at: np.ndarray, along: np.ndarray, theme: Theme) -> None:
    painter.save()
    painter.translate(*at)
    painter.rotate((np.degrees(np.arctan2(along[1], along[0])) + 90.01) % 180 - 90.01)
    write(painter, text_box(painter, text, np.zeros(2), np.zeros(2)), text, theme.text, theme.background)
    painter.restore()


def paint_compass(painter: QPainter, at: np.ndarray, camera: Camera, theme: Theme) -> None:
    """A north arrow on a level disc, which never tilts so far that it cannot be read."""
    lean = np.sin(np.radians(np.copysign(max(abs(camera.tilt), 35), camera.tilt)))
    east, north = Camera(camera.azimuth, 90).axes[:2, :2].T * (1, lean) * 19
    painter.setPen(pen(theme.muted))
    painter.setBrush(QColor(theme.background))
    painter.drawEllipse(QPointF(*at), 19, 19 * abs(lean))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.accent))
    painter.drawPolygon(polygon(at + np.array([[0, 1], [0.4, -0.65], [0, -0.3], [-0.4, -0.65]]) @ [east, north]))
    painter.setFont(font(bold=True))
    letter = tr("N")
    write(painter, text_box(painter, letter, at + north * (1 + 9 / np.hypot(*north)), np.zeros(2)), letter, theme.text)
