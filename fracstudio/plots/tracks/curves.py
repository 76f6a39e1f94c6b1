"""Curves with their fills, predictions with their bands, and samples as symbols."""

from __future__ import annotations

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from fracstudio.messages import joined, tr
from fracstudio.model.intervals import Intervals
from fracstudio.model.logs import GAP_STEPS, Curve, nearest_rows
from fracstudio.model.results import BandCurve
from fracstudio.model.table import Column
from fracstudio.plots.pens import tinted
from fracstudio.plots.tracks import printed
from fracstudio.plots.tracks.canvas import LEFT, RIGHT, Canvas, ink
from fracstudio.plots.tracks.depth import Window, quick_step
from fracstudio.plots.tracks.drawing import Drawing, figure
from fracstudio.plots.tracks.scales import Style
from fracstudio.plots.tracks.trace import Trace, trace

SAND, SHALE = "#ffd92f", "#8c9a88"
_SHADES = {
    False: ("#ffe45c", "#f7dc7a", "#d9d3a0", "#aebba3", "#8b9c8d"),
    True: ("#a08a1e", "#857636", "#5c5e3e", "#3d4c42", "#313f39"),
}
"""From a scale's left end to its right, in the light and the dark theme."""


@cache
def _shades(dark: bool) -> np.ndarray:
    stops = np.array([QColor(color).getRgb() for color in _SHADES[dark]])
    return np.column_stack([np.interp(np.linspace(0, 4, 256), range(5), part) for part in stops.T]).astype(np.uint8)


class ScaledDrawing(Drawing):
    style: Style

    def __init__(self, column: Column, style: Style) -> None:
        self.name, self.unit, self.family, self.style = column.title or column.name, column.unit, column.family, style

    def x(self, canvas: Canvas, values: np.ndarray) -> np.ndarray:
        """Values beyond the scale stay at its edge, where they cannot be taken for a gap."""
        return (self.style.scale.share(values) * canvas.width).clip(1, canvas.width - 1)

    def words(self, value: float) -> str:
        return joined([self.name, figure(value), self.unit]) if np.isfinite(value) else ""


class CurveDrawing(ScaledDrawing):
    partner: CurveDrawing | None = None
    """The curve with which a crossover is shaded."""

    def __init__(self, curve: Curve, style: Style) -> None:
        super().__init__(curve, style)
        self.depth, self.values = curve.depth, curve.values.astype(float, copy=False)
        present = curve.present
        if present.any():
            self.extent = (self.depth[present.argmax()], self.depth[-1 - present[::-1].argmax()])
        self.widest_step = GAP_STEPS * quick_step(self.depth)
        self._traced: tuple[Window, Trace] | None = None

    def trace(self, window: Window) -> Trace:
        if not self._traced or self._traced[0] is not window:
            self._traced = window, trace(self.depth, self.values, self.widest_step, window)
        return self._traced[1]

    def row_x(self, canvas: Canvas) -> np.ndarray:
        line = self.trace(canvas.window)
        return line.on_rows(canvas.window, (self.x(canvas, line.first) + self.x(canvas, line.last)) / 2)

    def paint_ground(self, canvas: Canvas) -> None:
        match self.style.fill:
            case "left" | "right":
                x = self.row_x(canvas)
                area = canvas.between(0, x) if self.style.fill == "left" else canvas.between(x, canvas.width)
                canvas.fill(area, tinted(ink(self.style.color, canvas.theme), 0.25))
            case "shade":
                self._shade(canvas, self.row_x(canvas))
            case "crossover" if self.partner:
                own, other = self.row_x(canvas), self.partner.row_x(canvas)
                canvas.fill(canvas.between(own, other), tinted(SAND, 0.55 if canvas.theme.dark else 0.8))
                canvas.fill(canvas.between(other, own), tinted(SHALE, 0.3))

    def _shade(self, canvas: Canvas, x: np.ndarray) -> None:
        """Fill from the left edge to the curve, each row in the colour of its value."""
        area = canvas.between(0, x)
        if area.isEmpty():  # A PDF takes an empty clip for none, and would fill the whole track.
            return
        colors = _shades(canvas.theme.dark)[(np.nan_to_num(x) / canvas.width * 255).astype(int).clip(0, 255)]
        strip = QImage(colors.data, 1, len(colors), 4, QImage.Format.Format_RGBX8888).copy()
        painter = canvas.painter
        painter.save()
        canvas.smooth(False)
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.setClipPath(area, Qt.ClipOperation.IntersectClip)
        strip = strip.convertToFormat(QImage.Format.Format_RGB32)
        painter.drawImage(QRectF(0, 0, canvas.width, len(colors) / canvas.window.density), strip)
        painter.restore()

    def paint(self, canvas: Canvas) -> None:
        line, color = self.trace(canvas.window), ink(self.style.color, canvas.theme)
        if not len(line.y):
            return
        x = self.x(canvas, line.first)
        if line.is_reduced:
            ends = np.column_stack([x, self.x(canvas, line.last)]).ravel()
            joined = np.column_stack([np.ones_like(line.joined), line.joined]).ravel()
            canvas.curve(tinted(color, 0.7), False, ends, np.repeat(line.y, 2), joined, bold=False)
        else:
            roomy = len(x) < 1.2 * len(canvas.window.rows)
            canvas.curve(color, self.style.dashed and roomy, x, line.y, line.joined, bold=roomy)
        alone = ~line.joined & ~np.r_[False, line.joined[:-1]]
        if alone.any():
            canvas.lines(canvas.pen(color, 2), x[alone] - 1, line.y[alone], x[alone] + 1, line.y[alone])

    def paint_key(self, canvas: Canvas, line: QRectF) -> None:
        y = line.center().y()
        pen = canvas.pen(ink(self.style.color, canvas.theme), 1, self.style.dashed)
        canvas.lines(pen, line.left(), y, line.right(), y)

    def row_at(self, depth: float) -> int | None:
        start = max(int(np.searchsorted(self.depth, depth)) - 1, 0)
        if not len(near := self.depth[start : start + 2]):
            return None
        row = start + int(nearest_rows(near, np.array(depth)))
        return row if abs(self.depth[row] - depth) <= self.widest_step / 2 else None

    def reading(self, depth: float, reach: float) -> str:
        return "" if (row := self.row_at(depth)) is None else self.words(self.values[row])


class BandDrawing(CurveDrawing):
    """Along the track's edges, stripes mark rock outside the model's range (left) and bad hole (right)."""

    def __init__(self, curve: BandCurve, style: Style, within: Intervals | None) -> None:
        super().__init__(curve, style)
        if within:
            self.values = np.where(within.rows_at(curve.depth) >= 0, self.values, np.nan)
        drawn = np.isfinite(self.values)
        self.low, self.high = np.where(drawn, curve.low, np.nan), np.where(drawn, curve.high, np.nan)
        self.mean = curve.mean
        self.doubts = {
            tr("out of range"): np.where(drawn & ~curve.in_range.astype(bool), 1.0, np.nan),
            tr("bad hole"): np.where(drawn & curve.bad_hole.astype(bool), 1.0, np.nan),
        }
        self._raised = [name for name, flags in self.doubts.items() if (flags == 1).any()]
        self.header_height += 12 * len(self._raised)

    def paint_ground(self, canvas: Canvas) -> None:
        super().paint_ground(canvas)
        window, sides = canvas.window, []
        for values, outer in ((self.low, np.minimum), (self.high, np.maximum)):
            side = trace(self.depth, values, self.widest_step, window)
            sides.append(side.on_rows(window, self.x(canvas, outer(side.first, side.last))))
        area = canvas.between(np.minimum(*sides), np.maximum(*sides))
        canvas.fill(area, tinted(ink(self.style.color, canvas.theme), 0.25))

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        window = canvas.window
        for flags, (left, color) in zip(self.doubts.values(), self._stripes(canvas), strict=True):
            marks = trace(self.depth, flags, self.widest_step, window)
            rows = np.isfinite(marks.on_rows(window, marks.first))
            at = (marks.y * window.density).astype(int)
            rows[at[(at >= 0) & (at < len(rows))]] = True
            canvas.fill_boxes(canvas.row_boxes(rows, left, left + 4), color)

    def _stripes(self, canvas: Canvas) -> tuple[tuple[float, QColor], ...]:
        return (1, QColor("#e69f00")), (canvas.width - 4, QColor(canvas.theme.muted))

    def paint_header(self, canvas: Canvas, box: QRectF, named: bool = True) -> None:
        """Above the scale, what the stripes mean."""
        y = box.top()
        for name, (left, color), align in zip(self.doubts, self._stripes(canvas), (LEFT, RIGHT), strict=True):
            if name in self._raised:
                canvas.fill_boxes([QRectF(left, y + 2, 4, 9)], color)
                canvas.text(QRectF(8, y, canvas.width - 15, 12), name, canvas.theme.muted, align, 9)
                y += 12
        super().paint_header(canvas, box.adjusted(0, y - box.top(), 0, 0), named)

    def paint_key(self, canvas: Canvas, line: QRectF) -> None:
        canvas.fill_boxes([line.adjusted(0, 1, 0, 0)], tinted(ink(self.style.color, canvas.theme), 0.25))
        super().paint_key(canvas, line)

    def reading(self, depth: float, reach: float) -> str:
        if (row := self.row_at(depth)) is None or not (words := self.words(self.values[row])):
            return ""
        doubts = [name for name, flags in self.doubts.items() if flags[row] == 1]
        band = tr("{low} to {high}", low=figure(self.low[row]), high=figure(self.high[row]))
        mean = "" if self.mean is None else tr("mean {mean}", mean=figure(self.mean[row]))
        return tr("{reading} ({remarks})", reading=words, remarks=joined([band, mean, *doubts], ", "))


class PointsDrawing(ScaledDrawing):
    """Core and image-log samples: symbols, never joined."""

    def __init__(self, depth: np.ndarray, column: Column, style: Style) -> None:
        super().__init__(column, style)
        rows = np.flatnonzero(column.present & np.isfinite(depth))
        rows = rows[np.argsort(depth[rows], kind="stable")]
        self.depth, self.values = depth[rows], column.values[rows].astype(float)
        self.extent = tuple(self.depth[[0, -1]]) if len(rows) else ()

    def paint(self, canvas: Canvas) -> None:
        window = canvas.window
        shown = slice(*np.searchsorted(self.depth, window.measured(np.array([-4, window.height + 4]))))
        x, y = self.x(canvas, self.values[shown]), window.y(self.depth[shown])
        radius = 2.6 if len(x) < window.height / 3 else 1.6
        if len(x) > 100 and len(x) > 3 * np.ptp(y):  # or they blot out the log that they are to check
            radius = 1.1
        _, apart = np.unique(np.round(y / radius) * 4096 + np.round(x / radius), return_index=True)
        self._symbols(canvas, x[apart], y[apart], radius)

    def paint_key(self, canvas: Canvas, line: QRectF) -> None:
        x = line.left() + line.width() * np.linspace(0.05, 0.95, 7)
        self._symbols(canvas, x, np.full(7, line.center().y()), 1.4)

    def _symbols(self, canvas: Canvas, x: np.ndarray, y: np.ndarray, radius: float) -> None:
        canvas.smooth(len(x) < 1500)
        if canvas.printing:
            if radius > 2:  # A rim sets a symbol off from the lines beneath it.
                printed.dots(canvas.painter, QColor(canvas.theme.background), x, y, radius + 0.2)
            printed.dots(canvas.painter, ink(self.style.color, canvas.theme), x, y, radius - 0.2)
            return
        canvas.painter.setPen(canvas.pen(canvas.theme.background) if radius > 2 else Qt.PenStyle.NoPen)
        canvas.painter.setBrush(ink(self.style.color, canvas.theme))
        for centre in zip(x.tolist(), y.tolist(), strict=True):
            canvas.painter.drawEllipse(QPointF(*centre), radius, radius)

    def reading(self, depth: float, reach: float) -> str:
        if not len(self.depth):
            return ""
        row = nearest_rows(self.depth, np.array(depth))
        return self.words(self.values[row]) if abs(self.depth[row] - depth) <= reach else ""
