"""A painter on one track, with quick ways to draw arrays."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetricsF, QPainter, QPainterPath, QPen

from fracstudio.model.lithology import RockClass
from fracstudio.plots import patterns
from fracstudio.plots.pens import font, opaque
from fracstudio.plots.theme import Theme
from fracstudio.plots.tracks import printed
from fracstudio.plots.tracks.depth import Window
from fracstudio.plots.tracks.trace import true_runs

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_CHINESE, _CHINESE_PITCH = re.compile(r"[\u4e00-\u9fff]+"), 12
"""Chinese characters, and the pixels from one to the next in a column of them."""


@lru_cache(1024)
def text_width(text: str, size: int = 10, bold: bool = False) -> float:
    return QFontMetricsF(font(size, bold)).horizontalAdvance(text)


def ink(color: str, theme: Theme) -> QColor:
    """A colour chosen for white paper, made light enough for a dark theme."""
    made = QColor(color)
    if not theme.dark or made.lightnessF() >= 0.62:
        return made
    lightness = 0.62 if made.hslSaturationF() > 0.1 else max(1 - made.lightnessF(), 0.62)
    return QColor.fromHslF(max(made.hslHueF(), 0), min(made.hslSaturationF(), 0.75), lightness)


@dataclass(frozen=True)
class Canvas:
    """The track spans (0, 0) to (`width`, `window.height`) in the painter's coordinates."""

    painter: QPainter
    window: Window
    width: float
    theme: Theme
    printing: bool = False

    def pen(self, color: QColor | str, width: float = 0, dashed: bool = False) -> QPen:
        """Width 0 is the finest line that shows."""
        made = QPen(QColor(color), width or (0.4 if self.printing else 0), c=Qt.PenCapStyle.FlatCap)
        made.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        if dashed:
            made.setDashPattern([5, 2])
        return made

    def smooth(self, wanted: bool) -> None:
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, wanted or self.printing)

    def lines(self, pen: QPen, x0: Any, y0: Any, x1: Any, y1: Any) -> None:
        """Separate straight lines; each coordinate is a number or an array."""
        if count := np.broadcast(x0, y0, x1, y1).size:
            lines = PrimitiveArray(QLineF, 4)
            lines.resize(count)
            ends = lines.ndarray().T
            ends[0], ends[1], ends[2], ends[3] = x0, y0, x1, y1
            self.smooth(False)
            self.painter.setPen(pen)
            self.painter.drawLines(*lines.drawargs())

    def curve(self, color: QColor, dashed: bool, x: np.ndarray, y: np.ndarray, joined: np.ndarray, bold: bool) -> None:
        """On screen a line gets its weight from hairlines side by side: a wide pen is ten times slower."""
        if self.printing:
            self.smooth(True)
            printed.stroke(
                self.painter, self.pen(opaque(color, self.theme.background), 0.9 if bold else 0.6, dashed), x, y, joined
            )
            return
        breaks = np.flatnonzero(~joined[:-1]) + 1
        path = pg.arrayToQPath(np.insert(x, breaks, np.nan), np.insert(y, breaks, np.nan), "finite")
        self.smooth(len(x) < 1.5 * len(self.window.rows))
        density, pen = self.window.density, self.pen(color, 0, dashed)
        if dashed:
            pen.setDashPattern([6 * density, 2 * density])
        self.painter.strokePath(path, pen)
        if bold:
            shift = 0.55 - 0.25 / density
            self.painter.strokePath(path.translated(shift, shift), pen)

    def between(self, left: Any, right: Any) -> QPainterPath:
        """The area between two x given on every row, wherever `left` is left of `right`."""
        left, right, y = np.broadcast_arrays(left, right, self.window.rows)
        inside = left < right
        starts, stops = true_runs(inside)
        # Each run goes down its left side and up its right, with its first and last row doubled to square it off.
        sizes = stops - starts + 2
        run = np.repeat(np.arange(len(sizes)), 2 * sizes)
        step = np.arange(len(run)) - 2 * (np.cumsum(sizes) - sizes)[run]
        down = step < sizes[run]
        wanted = starts[run] - 1 + np.where(down, step, 2 * sizes[run] - 1 - step)
        row = wanted.clip(starts[run], stops[run] - 1)
        x, y = np.where(down, left[row], right[row]), y[row] + (wanted - row) * 0.5 / self.window.density
        joined = step < 2 * sizes[run] - 1
        if self.printing:
            return printed.area(self.painter, x, y, joined)
        return pg.arrayToQPath(x, y, joined, finiteCheck=False)

    def fill(self, area: QPainterPath, brush: QBrush | QColor) -> None:
        self.smooth(False)
        self.painter.fillPath(area, brush)

    def rock_brush(self, rock: RockClass) -> QBrush:
        """For the screen. Its pattern scrolls with the depths."""
        self.painter.setBrushOrigin(QPointF(0, -(self.window.top / self.window.per_pixel % patterns.TILE)))
        return patterns.brush(rock, self.window.density)

    def fill_as_rock(self, area: QPainterPath, rock: RockClass) -> None:
        if area.isEmpty():
            return
        if self.printing:
            patterns.fill_area_with_vectors(self.painter, rock, area, [area.boundingRect()])
        else:
            self.fill(area, self.rock_brush(rock))

    def boxes(self, top: np.ndarray, base: np.ndarray, left: Any = 0, right: Any = None) -> list[QRectF]:
        """Rectangles between y's, cut to the window and at least a row high."""
        top, base = top.clip(-2), base.clip(max=self.window.height + 2)
        width, height = (self.width if right is None else right) - left, (base - top).clip(1 / self.window.density)
        return [QRectF(*box) for box in np.column_stack(np.broadcast_arrays(left, top, width, height)).tolist()]

    def row_boxes(self, rows: np.ndarray, left: float = 0, right: float | None = None) -> list[QRectF]:
        starts, stops = true_runs(rows)
        return self.boxes(starts / self.window.density, stops / self.window.density, left, right)

    def fill_boxes(self, boxes: list[QRectF], brush: QBrush | QColor) -> None:
        self.smooth(False)
        for box in boxes:
            if box.width() > 0:
                self.painter.fillRect(box, brush)

    def text(
        self, box: QRectF, text: str, color: QColor | str, align: Any = CENTRE, size: int = 10, bold: bool = False
    ) -> None:
        """One line, shortened if it does not fit."""
        self.painter.setFont(font(size, bold))
        self.painter.setPen(QColor(color))
        if text_width(text, size, bold) > box.width():
            text = QFontMetricsF(font(size, bold)).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        self.painter.drawText(box, align | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip, text)

    def turned_text(self, box: QRectF, text: str, color: QColor | str, align: Any = CENTRE) -> None:
        """Reading upward, on two lines if it needs them and they fit. Chinese stands upright, and reads down."""
        if _CHINESE.fullmatch(text) and (height := _CHINESE_PITCH * len(text)) <= box.height() - 4:
            spare = box.height() - 4 - height
            top = box.top() + 2 + (spare / 2 if align == CENTRE else spare)
            for place, letter in enumerate(text):
                cell = QRectF(box.center().x() - 10, top + _CHINESE_PITCH * place, 20, _CHINESE_PITCH)
                self.text(cell, letter, color)
            return
        self.painter.save()
        self.painter.translate(box.bottomLeft())
        self.painter.rotate(-90)
        length, lines = box.height() - 4, [text]
        if text_width(text) > length and box.width() >= 24:
            lines = text.split(" ", 1)
        for place, line in enumerate(lines):
            across = (box.width() - 11 * len(lines)) / 2 + 11 * place
            self.text(QRectF(2, across, length, 11), line, color, align)
        self.painter.restore()

    def label(self, box: QRectF, text: str, color: QColor | str) -> None:
        """Text in a box: turned if it fits only that way, and left out if there is no room."""
        if text_width(text) > box.width() - 2 and box.height() > box.width() >= 11:
            self.turned_text(box, text, color)
        elif box.height() >= 11:
            self.text(box.adjusted(1, 0, -1, 0), text, color)
