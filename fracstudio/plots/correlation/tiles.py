"""Pieces of a picture that are kept from frame to frame, so that scrolling paints only what comes into view."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import replace
from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from fracstudio.plots.tracks.canvas import Canvas
from fracstudio.plots.tracks.sheet import within


class Tiles:
    def __init__(self) -> None:
        self._earlier: dict[Hashable, QPixmap] = {}
        self._used: dict[Hashable, QPixmap] = {}

    def next_frame(self) -> None:
        """What the last frame did not use is forgotten."""
        self._earlier, self._used = self._used, {}

    def draw(self, canvas: Canvas, key: Hashable, box: QRectF, paint: Callable[[Canvas], None]) -> None:
        """`paint` works from the box's corner. On paper it paints straight through, as vectors."""
        if canvas.printing:
            with within(canvas.painter, box):
                paint(canvas)
            return
        density = canvas.window.density
        key = key, canvas.theme, density, box.height()
        if (tile := self._earlier.get(key)) is None:
            tile = QPixmap(ceil(box.width() * density), ceil(box.height() * density))
            tile.setDevicePixelRatio(density)
            tile.fill(Qt.GlobalColor.transparent)
            with QPainter(tile) as painter:
                paint(replace(canvas, painter=painter))
        self._used[key] = tile
        canvas.painter.drawPixmap(box.topLeft(), tile)
