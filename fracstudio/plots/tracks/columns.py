"""Columns of intervals: lithology, zones, layers and flags."""

from __future__ import annotations

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from fracstudio.messages import english, joined, shown, tr
from fracstudio.model.intervals import lanes
from fracstudio.model.lithology import RockClass
from fracstudio.model.results import Flags
from fracstudio.plots import patterns
from fracstudio.plots.pens import tinted
from fracstudio.plots.theme import category
from fracstudio.plots.tracks.canvas import Canvas
from fracstudio.plots.tracks.drawing import Drawing


@cache
def _fluid_colors() -> dict[str, str]:
    table = tomllib.loads(files("fracstudio.resources").joinpath("fluids.toml").read_text("utf-8"))
    return {name: fluid["color"] for fluid in table["fluid"] for name in fluid["names"]}


def plain_class(label: str, place: int) -> RockClass:
    """For zones and layers: fluids have their usual colours, and other labels one each by their place."""
    return RockClass(label, _fluid_colors().get(english(label).casefold()) or category(place))


class ColumnDrawing(Drawing):
    """Intervals, each of one of the `classes`."""

    in_legend = False
    has_lanes = True
    """Whether intervals that overlap lie side by side."""

    def __init__(
        self, name: str, top: np.ndarray, base: np.ndarray, codes: np.ndarray, classes: Sequence[RockClass]
    ) -> None:
        self.order = np.argsort(top, kind="stable")
        self.order = self.order[np.isfinite(top + base)[self.order]]
        self.name, self.kinds = name, tuple(classes)
        self.top, self.base, self.codes = top[self.order], base[self.order], codes[self.order]
        self.deepest = np.fmax.accumulate(self.base)
        self.lanes = lanes(self.top, self.base) if self.has_lanes else np.zeros(len(self.top), int)
        self.lane_count = int(self.lanes.max(initial=0)) + 1
        self.extent = (self.top[0], self.deepest[-1]) if len(self.top) else ()
        self.classes = tuple(self.kinds[code] for code in np.unique(self.codes)) if self.in_legend else ()

    def visible(self, canvas: Canvas) -> np.ndarray:
        """The intervals in the window; of more than it has rows, those at the rows' middles."""
        window = canvas.window
        start, stop = np.searchsorted(self.deepest, window.edges[0]), np.searchsorted(self.top, window.edges[-1])
        if stop - start <= len(window.rows) * min(self.lane_count, 10):
            rows = np.arange(start, stop)
        else:
            rows = np.unique(np.searchsorted(self.top, window.measured(window.rows)).clip(1) - 1)
        return rows[self.base[rows] >= window.edges[0]]

    def boxes(self, canvas: Canvas, rows: np.ndarray) -> list[QRectF]:
        width, y = canvas.width / self.lane_count, canvas.window.y
        return canvas.boxes(
            y(self.top[rows]), y(self.base[rows]), self.lanes[rows] * width, (self.lanes[rows] + 1) * width
        )

    def row_at(self, depth: float) -> int | None:
        rows = np.flatnonzero((self.top <= depth) & (depth <= self.base))
        return int(rows[-1]) if len(rows) else None

    def codes_at(self, depth: np.ndarray) -> np.ndarray:
        """The code of the last interval that starts at or above each depth, if it reaches there; or else -1."""
        rows = np.searchsorted(self.top, depth, "right") - 1
        return np.where(depth <= np.r_[self.base, -np.inf][rows], np.r_[self.codes, -1][rows], -1)

    def paint_ground(self, canvas: Canvas) -> None:
        rows = self.visible(canvas)
        for code in np.unique(self.codes[rows]):
            self.fill(canvas, self.kinds[code], self.boxes(canvas, rows[self.codes[rows] == code]))

    def fill(self, canvas: Canvas, kind: RockClass, boxes: list[QRectF]) -> None:
        canvas.fill_boxes(boxes, tinted(kind.color, 0.4 if self.lane_count == 1 else 0.8))

    def paint(self, canvas: Canvas) -> None:
        rows = self.visible(canvas)
        if len(rows) > canvas.window.height / 4:
            return
        y, width = canvas.window.y(np.r_[self.top[rows], self.base[rows]]), canvas.width / self.lane_count
        left = np.tile(self.lanes[rows], 2) * width
        canvas.lines(canvas.pen(tinted(canvas.theme.text, 0.3)), left, y, left + width, y)
        for row, box in zip(rows, self.boxes(canvas, rows), strict=True):
            if min(box.height(), box.width()) >= 11:
                self.paint_label(canvas, row, box)

    def paint_label(self, canvas: Canvas, row: int, box: QRectF) -> None:
        canvas.label(box, self.kinds[self.codes[row]].title, canvas.theme.text)

    def reading(self, depth: float, reach: float) -> str:
        return "" if (row := self.row_at(depth)) is None else joined([self.name, self.kinds[self.codes[row]].title])


class RockDrawing(ColumnDrawing):
    """A lithology column."""

    in_legend = True
    has_lanes = False

    def fill(self, canvas: Canvas, kind: RockClass, boxes: list[QRectF]) -> None:
        if canvas.printing:
            patterns.fill_with_vectors(canvas.painter, kind, boxes)
        else:
            canvas.fill_boxes(boxes, canvas.rock_brush(kind))

    def paint(self, canvas: Canvas) -> None:
        """Patterns say what the beds are; they have no labels."""

    def paint_header(self, canvas: Canvas, box: QRectF, named: bool = True) -> None:
        super().paint_header(canvas, box, named)
        self.paint_classes(canvas, QRectF(3, box.top() + 13, box.width() - 6, 7))


class PennantsDrawing(ColumnDrawing):
    """A flag on each interval, and its score as a bar."""

    in_legend = True
    unit = tr("score 0–1")
    FLAG = 0.3
    """The share of the track that a bold flag takes."""

    def __init__(self, title: str, flags: Flags) -> None:
        kinds = [RockClass(entry.title, entry.color) for entry in flags.legend]
        super().__init__(title, flags.top, flags.base, flags.flags.astype(int), kinds)
        self.legend, self.labels, self.scores = flags.legend, flags.labels[self.order], flags.score[self.order]

    def paint_ground(self, canvas: Canvas) -> None:
        if self.lane_count > 1:
            super().paint_ground(canvas)
            return
        rows, window, edge = self.visible(canvas), canvas.window, canvas.width * self.FLAG
        for code, kind in enumerate(self.legend):
            own = rows[self.codes[rows] == code]
            top, base = window.y(self.top[own]), window.y(self.base[own])
            share = np.nan_to_num(self.scores[own]).clip(0, 1)
            canvas.fill_boxes(canvas.boxes(top, base, 0, edge if kind.bold else edge / 2), QColor(kind.color))
            canvas.fill_boxes(
                canvas.boxes(top, base, edge, edge + share * (canvas.width - edge)), tinted(kind.color, 0.4)
            )

    def paint_label(self, canvas: Canvas, row: int, box: QRectF) -> None:
        canvas.label(box.adjusted(box.width() * self.FLAG, 0, 0, 0), self._label(row), canvas.theme.text)

    def _label(self, row: int) -> str:
        return shown(self.labels[row]) or self.kinds[self.codes[row]].title

    def reading(self, depth: float, reach: float) -> str:
        if (row := self.row_at(depth)) is None:
            return ""
        label, score = self._label(row), self.scores[row]
        if np.isfinite(score):
            return tr("{name}: {label} (score {score:.2f})", name=self.name, label=label, score=score)
        return tr("{name}: {label}", name=self.name, label=label)
