"""The tracks of a formation evaluation: mineral volumes, the logs that they reconstruct, and net flags."""

from __future__ import annotations

import re

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from fracstudio.messages import joined, tr
from fracstudio.model.lithology import RockClass
from fracstudio.model.logs import GAP_STEPS, Curve, nearest_rows
from fracstudio.model.minerals import MineralVolumes
from fracstudio.plots.pens import tinted
from fracstudio.plots.tracks.canvas import LEFT, RIGHT, Canvas, ink, text_width
from fracstudio.plots.tracks.curves import CurveDrawing
from fracstudio.plots.tracks.depth import Window, quick_step
from fracstudio.plots.tracks.drawing import Drawing, figure, scale_line
from fracstudio.plots.tracks.scales import POINT_COLOR, Style

UNKNOWN = RockClass(tr("Unknown"), "#c4c9cf", "hatch")
LEAST_VOLUME = 0.005
"""A component that is nowhere more than this is left out of the legend, and out of a reading."""


class _SampledDrawing(Drawing):
    """Each sample fills the track from half a step above it to half a step below."""

    def __init__(self, depth: np.ndarray, known: np.ndarray) -> None:
        self.depth, self.known = depth, known
        self.reach = GAP_STEPS * quick_step(depth) / 2
        self.extent = tuple(depth[known][[0, -1]]) if known.any() else ()

    def on_rows(self, window: Window, values: np.ndarray) -> np.ndarray:
        """For each pixel row, the mean of its known samples, or else its nearest sample; NaN if there is none."""
        middles, bounds = window.measured(window.rows), window.bounds(self.depth)
        nearest = nearest_rows(self.depth, middles)
        found = values[nearest].astype(float)
        found[np.abs(self.depth[nearest] - middles) > self.reach] = np.nan
        filled, seen = np.flatnonzero(np.diff(bounds)), slice(bounds[0], bounds[-1])
        if len(filled):
            starts = bounds[filled] - bounds[0]
            sums = np.add.reduceat(np.nan_to_num(values[seen]), starts)
            counts = np.add.reduceat(self.known[seen], starts, dtype=int)
            found[filled] = (sums.T / np.where(counts, counts, np.nan)).T
        return found

    def row_at(self, depth: float) -> int | None:
        row = int(nearest_rows(self.depth, depth))
        return row if abs(self.depth[row] - depth) <= self.reach else None


class VolumesDrawing(_SampledDrawing):
    """Cumulative volumes from the left, so that the fluids, which come last, show porosity from the right."""

    name, unit = tr("Volumes"), "v/v"

    def __init__(self, rock: MineralVolumes) -> None:
        super().__init__(rock.depth, np.isfinite(rock.volumes[:, 0]))
        self.volumes = rock.volumes
        self.parts = [RockClass(*each) for each in zip(rock.titles, rock.colors, rock.patterns, strict=True)]
        held = np.count_nonzero(self.volumes > LEAST_VOLUME, axis=0)
        self.classes = tuple(part for part, is_held in zip(self.parts, held, strict=True) if is_held)

    def paint_ground(self, canvas: Canvas) -> None:
        right = np.cumsum(self.on_rows(canvas.window, self.volumes), axis=1) * canvas.width
        left = np.c_[np.zeros(len(right)), right[:, :-1]]
        is_logged = (canvas.window.edges[1:] > self.depth[0]) & (canvas.window.edges[:-1] < self.depth[-1])
        canvas.fill_as_rock(canvas.between(0, canvas.width * (is_logged & np.isnan(right[:, 0]))), UNKNOWN)
        for number, part in enumerate(self.parts):
            canvas.fill_as_rock(canvas.between(left[:, number], right[:, number] - 1e-6), part)

    def paint(self, canvas: Canvas) -> None:
        """The patterns say it all."""

    def paint_header(self, canvas: Canvas, box: QRectF, named: bool = True) -> None:
        super().paint_header(canvas, box, named)
        self.paint_classes(canvas, QRectF(3, box.top() + 11, box.width() - 6, 3))
        ends = scale_line(box.adjusted(3, 0, -3, 0))
        canvas.text(ends, "0", canvas.theme.muted, LEFT, 9)
        canvas.text(ends, "1", canvas.theme.muted, RIGHT, 9)

    def reading(self, depth: float, reach: float) -> str:
        if (row := self.row_at(depth)) is None:
            return ""
        shares = zip(self.parts, self.volumes[row], strict=True)
        return joined((joined([part.name, f"{share:.2f}"]) for part, share in shares if share > LEAST_VOLUME), ", ")


class FlagDrawing(_SampledDrawing):
    """Yes is solid, no is blank and unknown is hatched. A row of many samples is filled by the share of each."""

    header_height = 20

    def __init__(self, title: str, curve: Curve, color: str) -> None:
        super().__init__(curve.depth, curve.present)
        self.name, self.values = title, curve.values
        self.yes = RockClass(title, color)
        self.classes = (self.yes,) if self.known.all() else (self.yes, UNKNOWN)
        self.known = np.ones(len(self.depth), bool)  # Here, to be unknown is a value to draw.
        self.states = np.column_stack([self.values > 0, ~curve.present]).astype(np.float32)

    def paint_ground(self, canvas: Canvas) -> None:
        yes, unknown = self.on_rows(canvas.window, self.states).T * canvas.width
        canvas.fill_as_rock(canvas.between(canvas.width - unknown, canvas.width), UNKNOWN)
        # A thin bed must not vanish when the whole well is in view.
        canvas.fill(canvas.between(0, np.where(yes > 0, yes.clip(3), 0)), QColor(self.yes.color))

    def paint(self, canvas: Canvas) -> None:
        """There is no line."""

    def paint_key(self, canvas: Canvas, line: QRectF) -> None:
        canvas.fill_boxes([line.translated(0, 4)], QColor(self.yes.color))

    def reading(self, depth: float, reach: float) -> str:
        if (row := self.row_at(depth)) is None:
            return ""
        value = self.values[row]
        state = tr("unknown") if np.isnan(value) else tr("yes") if value > 0 else tr("no")
        return tr("{name}: {label}", name=self.name, label=state)


class ModelledDrawing(CurveDrawing):
    """A log as the model reconstructs it, over the measured one. What lies between them is tinted."""

    header_height = 38

    def __init__(self, modelled: Curve, measured: Curve, style: Style) -> None:
        super().__init__(modelled, style)
        self.measured = CurveDrawing(measured, Style(style.scale, POINT_COLOR))

    def paint_ground(self, canvas: Canvas) -> None:
        own, other = self.row_x(canvas), self.measured.row_x(canvas)
        color = tinted(ink(self.style.color, canvas.theme), 0.3)
        canvas.fill(canvas.between(np.minimum(own, other), np.maximum(own, other)), color)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        self.measured.paint(canvas)

    def paint_header(self, canvas: Canvas, box: QRectF, named: bool = True) -> None:
        scale, inner = self.style.scale, box.adjusted(1, 0, -1, 0)
        for place, (words, color) in enumerate(((self.measured.name, POINT_COLOR), (tr("model"), self.style.color))):
            canvas.text(QRectF(1, box.top() + 12 * place, inner.width(), 12), words, ink(color, canvas.theme), size=9)
        self.paint_key(canvas, QRectF(3, box.top() + 23, box.width() - 6, 5))
        ends = inner.adjusted(1, 26, -1, 0)
        left, right = figure(scale.left), figure(scale.right)
        if text_width(left + right, 8) > ends.width() - 3:
            left, right = (re.sub(r"\b0\.", ".", end) for end in (left, right))
        canvas.text(ends, left, canvas.theme.muted, LEFT, 8)
        canvas.text(ends, right, canvas.theme.muted, RIGHT, 8)
