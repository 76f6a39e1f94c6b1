"""Marks at single depths: the geologist's answers, tadpoles, and across all tracks tops and highlights."""

from __future__ import annotations

from collections.abc import Sequence
from math import cos, hypot, radians, sin

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPolygonF

from fracstudio.messages import joined, tr
from fracstudio.model.plane import Tadpole
from fracstudio.model.units import Values
from fracstudio.model.zones import Top
from fracstudio.plots.pens import tinted
from fracstudio.plots.tracks.canvas import RIGHT, Canvas, ink, text_width
from fracstudio.plots.tracks.columns import ColumnDrawing
from fracstudio.plots.tracks.depth import Window
from fracstudio.plots.tracks.drawing import Drawing, name_line, scale_line
from fracstudio.plots.tracks.scales import Scale, Style

TOP_COLOR = "#882255"
GRID_PIXELS = 42
"""The least distance between numbered depths."""
OVERVIEW_METRES = 0.3
"""With more than this to a pixel, a print is an overview."""


class DepthDrawing(Drawing):
    name = tr("Depth")

    def paint(self, canvas: Canvas) -> None:
        depths, y, fine = canvas.window.ticks(GRID_PIXELS)
        pen, width = canvas.pen(canvas.theme.muted), canvas.width
        for at, length in ((y, 4), (fine, 2)):
            canvas.lines(pen, 0, at, length, at)
            canvas.lines(pen, width - length, at, width, at)
        for depth, at in zip(depths, y, strict=True):
            if 5 < at < canvas.window.height - 5 or canvas.printing:
                box = QRectF(0, min(max(at - 7, -2), canvas.window.height - 12), width, 14)
                canvas.text(box, f"{round(depth, 6) + 0.0:.9g}", canvas.theme.text)

    def paint_header(self, canvas: Canvas, box: QRectF, named: bool = True) -> None:
        axis = canvas.window.axis
        canvas.text(name_line(box), axis.title, canvas.theme.text, bold=True)
        canvas.text(scale_line(box), axis.unit, canvas.theme.muted, size=9)
        if axis.caveat:
            canvas.text(name_line(box).translated(0, -12), axis.caveat, canvas.theme.muted, size=9)

    def reading(self, depth: float, reach: float) -> str:
        return ""


class AnswersDrawing(ColumnDrawing):
    """Along the right edge: a pointer at each answered depth, and a bar beside each answered interval."""

    header_height = 14
    has_lanes = False

    def paint_ground(self, canvas: Canvas) -> None:
        """Answers lie on top of the column that they taught."""

    def paint(self, canvas: Canvas) -> None:
        rows = self.visible(canvas)
        ends = np.c_[canvas.window.y(self.top[rows]), canvas.window.y(self.base[rows])]
        rows = rows[np.unique(ends // 3, axis=0, return_index=True)[1]]  # any closer would only cover each other
        for row, box in zip(rows, self.boxes(canvas, rows), strict=True):
            color = QColor(self.kinds[self.codes[row]].color)
            if self.top[row] == self.base[row]:
                self._pointer(canvas, QPointF(canvas.width, box.top()), color)
            else:
                canvas.fill_boxes([box.adjusted(canvas.width - 7, 0, 0, 0)], QColor("#14181c"))
                canvas.fill_boxes([box.adjusted(canvas.width - 5, 0, -1, 0)], color)

    def _pointer(self, canvas: Canvas, edge: QPointF, color: QColor) -> None:
        corners = QPolygonF([edge + QPointF(-1, -4), edge + QPointF(-11, 0), edge + QPointF(-1, 4)])
        canvas.smooth(True)
        canvas.painter.setBrush(color)
        for outline, width in (("#ffffff", 3), ("#14181c", 1.2)):
            canvas.painter.setPen(canvas.pen(outline, width))
            canvas.painter.drawPolygon(corners)

    def paint_header(self, canvas: Canvas, box: QRectF, named: bool = True) -> None:
        if box.width() > text_width(tr("answers"), 9) + 14:
            canvas.text(box.adjusted(1, 0, -13, 0), tr("answers"), canvas.theme.muted, RIGHT, 9)
        self._pointer(canvas, QPointF(box.right(), box.center().y()), QColor("#ffffff"))

    def reading(self, depth: float, reach: float) -> str:
        away = np.maximum(self.top - depth, depth - self.base)
        if not (away <= reach).any():
            return ""
        return tr("answered {rock}", rock=self.kinds[self.codes[away.argmin()]].title)


class TadpoleDrawing(Drawing):
    """The head lies at the dip, and the tail points in the dip direction, north being up."""

    name, unit = tr("Dip"), "°"
    style: Style = Style(Scale(0, 90), "#d55e00")
    MARGIN = 13
    """Keeps the tail of a vertical plane on the track."""

    def __init__(self, tadpoles: Sequence[Tadpole]) -> None:
        self.tadpoles = tadpoles
        depths = [tadpole.depth for tadpole in tadpoles]
        self.extent = (min(depths), max(depths)) if depths else ()

    def x(self, width: float, dip: Values) -> Values:
        return self.MARGIN + dip / 90 * (width - 2 * self.MARGIN)

    def at(self, window: Window, width: float, point: QPointF) -> Tadpole | None:
        def away(tadpole: Tadpole) -> float:
            return hypot(self.x(width, tadpole.dip) - point.x(), window.y(tadpole.depth) - point.y())

        return min((tadpole for tadpole in self.tadpoles if away(tadpole) <= 9), key=away, default=None)

    def paint_ground(self, canvas: Canvas) -> None:
        x = np.array([self.x(canvas.width, dip) for dip in range(0, 91, 15)])
        canvas.lines(canvas.pen(canvas.theme.grid), x, 0, x, canvas.window.height)

    def paint(self, canvas: Canvas) -> None:
        for tadpole in self.tadpoles:
            self.paint_one(canvas, tadpole, ink(self.style.color, canvas.theme), 3.5)

    def paint_one(self, canvas: Canvas, tadpole: Tadpole, color: QColor, radius: float) -> None:
        head = QPointF(self.x(canvas.width, tadpole.dip), canvas.window.y(tadpole.depth))
        if -20 < head.y() < canvas.window.height + 20:
            direction = radians(tadpole.dip_direction)
            canvas.smooth(True)
            canvas.painter.setPen(canvas.pen(color, 1.6))
            canvas.painter.drawLine(head, head + QPointF(sin(direction), -cos(direction)) * (radius + 10))
            canvas.painter.setBrush(color)
            canvas.painter.drawEllipse(head, radius, radius)

    def reading(self, depth: float, reach: float) -> str:
        near = (each for each in self.tadpoles if abs(each.depth - depth) <= reach)
        return joined(map(dip_in_words, near), ", ")


def dip_in_words(tadpole: Tadpole) -> str:
    dip, direction = tadpole.dip, np.round(tadpole.dip_direction) % 360
    if tadpole.name:
        return tr("{name} dips {dip:.0f}° to {direction:03.0f}°", name=tadpole.name, dip=dip, direction=direction)
    return tr("dip {dip:.0f}° to {direction:03.0f}°", dip=dip, direction=direction)


def paint_tops(canvas: Canvas, tops: Sequence[Top], indent: float) -> None:
    """Named lines. A name that would cover the one above it moves to the right."""
    color, free = ink(TOP_COLOR, canvas.theme), QPointF(0, -np.inf)
    placed = sorted((float(canvas.window.y(top.depth)), top.name) for top in tops)
    placed = [(y, name) for y, name in placed if -14 < y < canvas.window.height]
    lines = [y for y, _ in placed]
    canvas.lines(canvas.pen(color, 1), 0, lines, canvas.width, lines)
    is_overview = canvas.printing and canvas.window.per_pixel * canvas.window.axis.metres > OVERVIEW_METRES
    for (y, name), following in zip(placed, [*lines[1:], np.inf], strict=False):
        if is_overview and following - y < 26:  # The name would hide its zone's logs.
            continue
        left = free.x() if y < free.y() else indent
        tag = QRectF(left, y, min(text_width(name), 220) + 8, 13)
        canvas.painter.fillRect(tag, color)
        canvas.text(tag, name, canvas.theme.background)
        free = tag.bottomRight() + QPointF(3, 0)


def paint_highlights(canvas: Canvas, intervals: np.ndarray) -> None:
    """Tint (n, 2) tops and bases, with a solid mark at the left edge. A few are outlined as well."""
    if not len(intervals):
        return
    accent, rows = canvas.theme.accent, canvas.window.covered(*intervals.T)
    canvas.fill_boxes(canvas.row_boxes(rows), tinted(accent, 0.2))
    canvas.fill_boxes(canvas.row_boxes(rows, 0, 4), QColor(accent))
    if len(intervals) <= 3:
        y = canvas.window.y(intervals.ravel()).clip(-5, canvas.window.height + 5)
        canvas.lines(canvas.pen(accent, 1), 0, y, canvas.width, y)
