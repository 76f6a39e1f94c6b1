"""Picks as sinusoids on an image log."""

from __future__ import annotations

import numpy as np
from PySide6.QtGui import QColor

from fracstudio.algorithms.sinusoids import Sinusoid
from fracstudio.analyses.fractures.wall import Wall
from fracstudio.model.images import Reference
from fracstudio.model.picks import PickList
from fracstudio.plots.pick_colours import type_colours
from fracstudio.plots.tracks.canvas import Canvas
from fracstudio.plots.tracks.depth import Window
from fracstudio.plots.tracks.images import ImageDrawing, ImageOverlay

ANGLES = np.linspace(0, 360, 91)
PIXELS_APART = 5
"""Sinusoids that lie closer than this on average would hide the image, and are left to the tadpoles."""
GRIP = 5
"""How near, in pixels, the pointer must be to mean a sinusoid."""


class SinusoidsDrawing(ImageOverlay):
    name = ""

    def __init__(self, picks: PickList, wall: Wall) -> None:
        self.picks, self.wall, self.colours = picks, wall, type_colours(picks.types.tolist())
        self._traces: dict[Reference, tuple[np.ndarray, np.ndarray]] = {}

    def traces(self, reference: Reference) -> tuple[np.ndarray, np.ndarray]:
        if reference not in self._traces:
            self._traces[reference] = self.wall.traces(self.picks, reference)
        return self._traces[reference]

    def sinusoid(self, row: int, reference: Reference) -> Sinusoid:
        amplitude, lowest = self.traces(reference)
        return Sinusoid(float(self.picks.depth[row]), float(amplitude[row]), float(lowest[row]))

    def shown(self, window: Window, under: ImageDrawing) -> tuple[np.ndarray, np.ndarray]:
        """The rows that are drawn, and for each its y at the `ANGLES`."""
        (amplitude, lowest), depth, image = self.traces(under.image.reference), self.picks.depth, under.image
        top, base = max(window.edges[0], image.top), min(window.edges[-1], image.base)
        rows = np.flatnonzero(np.isfinite(amplitude) & (depth + amplitude >= top) & (depth - amplitude <= base))
        if len(rows) * PIXELS_APART > window.y(base) - window.y(top):
            rows = rows[:0]
        depths = depth[rows, None] + amplitude[rows, None] * np.cos(np.radians(ANGLES - lowest[rows, None]))
        return rows, np.clip(window.y(depths), -1e5, 1e5)

    def row_at(self, window: Window, under: ImageDrawing, width: float, x: float, y: float) -> int | None:
        rows, heights = self.shown(window, under)
        across = np.linspace(x - GRIP, x + GRIP, 8 * GRIP + 1)
        traces = (np.interp(across, under.x(width, ANGLES), each) for each in heights)
        away = np.array([np.hypot(across - x, trace - y).min() for trace in traces])
        return int(rows[away.argmin()]) if len(rows) and away.min() <= GRIP else None

    def paint_on(self, canvas: Canvas, under: ImageDrawing) -> None:
        rows, heights = self.shown(canvas.window, under)
        for name, colour in self.colours.items():
            own = heights[self.picks.types[rows] == name]
            if len(own):
                x, joined = np.tile(under.x(canvas.width, ANGLES), len(own)), np.tile(ANGLES < 360, len(own))
                canvas.curve(QColor(colour).lighter(135), False, x, own.ravel(), joined, True)

    def reading(self, depth: float, reach: float) -> str:
        """The track of tadpoles names them."""
        return ""
