"""Events against time, with a window that is dragged over them. Under pump curves, it is the treatment plot."""

from __future__ import annotations

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from fracstudio.analyses.stages.treatment import Trace
from fracstudio.formatting import number
from fracstudio.messages import tr
from fracstudio.model.catalog import Catalog, Stage
from fracstudio.plots.axes import clock_unit, round_step, time_ticks
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.pens import draw_strokes, font, pen, polygon, screen_pen, text_box, tinted, write
from fracstudio.plots.pixel_plot import PixelPlot

BINS = 200
LABELS = 14
"""Pixels under the bars, and over the curves."""
SCALE = 46
"""Pixels beside the plot for one curve's scale."""
EVENTS_SHARE = 0.36
"""Of the height, where there are pump curves."""
LEAST_PARTED = 56
"""Pixels. In less, the curves lie over the counts, and there are no magnitudes."""
MOST_MARKS = 700
"""So many of the largest events get a mark at their magnitude, and about as many of the others."""
CURVES = {
    "pressure": (tr("Pressure"), "#cc2f1f", "#ff7a6b"),
    "rate": (tr("Rate"), "#0a5fc4", "#5cb0ff"),
    "proppant": (tr("Proppant"), "#00875f", "#3ccf9f"),
}
"""Each one's title, and its colour in light and dark."""
TALLEST = {"pressure": 1.0, "rate": 0.7, "proppant": 0.5}
"""The share of the height that each curve may reach. Pressure and rate rise together, and would hide each other."""
MAGNITUDE_COLOURS = ("#7d3c98", "#c9a0e8")
UNIT_WORDS = {"m3/min": "m³/min", "kg/m3": "kg/m³"}


class Timeline(PixelPlot):
    """`region` runs from 0 to 1 over the `span`, which is the selected stage's time or else all."""

    def __init__(self, cloud: Cloud | None = None, with_window: bool = True) -> None:
        super().__init__()
        self.cloud: Cloud | None = None
        self.span = (0.0, 0.0)
        self.region = pg.LinearRegionItem((0, 1), bounds=(0, 1), swapMode="block")
        self.region.setVisible(with_window)
        self.addItem(self.region)
        self.setMouseEnabled(False, False)
        self.hideAxis("left")
        self.hideAxis("bottom")
        self._counted: tuple[object, ...] = ()
        self._counts, self._marks = np.zeros(BINS, int), np.empty((0, 2))
        self.vb.sigResized.connect(self._make_room)
        if cloud:
            self.show_cloud(cloud)

    @property
    def is_tall(self) -> bool:
        """Whether it has curves, scales and stages' names, for which a low strip has no room."""
        return self.vb.height() > 3 * LABELS

    @property
    def traces(self) -> tuple[Trace, ...]:
        return self.cloud.stage.traces if self.cloud and self.cloud.stage else ()

    def show_cloud(self, cloud: Cloud) -> None:
        before, self.cloud = self.cloud, cloud
        if before is None or before.theme is not cloud.theme:
            self.region.setBrush(tinted(cloud.theme.accent, 0.05))
            self.region.setHoverBrush(tinted(cloud.theme.accent, 0.09))
            for edge in self.region.lines:
                edge.setPen(screen_pen(cloud.theme.accent, 3))
                edge.setHoverPen(screen_pen(cloud.theme.text, 3))
        inputs = cloud.catalog.time, cloud.catalog.table, cloud.stage
        if not self._counted or any(new is not old for new, old in zip(inputs, self._counted, strict=True)):
            self._counted = inputs
            self._count(cloud.catalog, cloud.stage.span if cloud.stage else None)
            self._make_room()
        self.redraw()

    def _count(self, catalog: Catalog, span: tuple[float, float] | None) -> None:
        time = catalog.time
        if time is None or np.isnan(time).all():
            self.span = (0.0, 0.0)
            return
        self.span = first, last = span or (float(np.nanmin(time)), float(np.nanmax(time)))
        rows = np.flatnonzero((time >= first) & (time <= last))
        shares = self._shares(time[rows])
        self._counts = np.bincount((shares * BINS).astype(int).clip(0, BINS - 1), minlength=BINS)
        self._marks = np.empty((0, 2))
        if catalog.magnitude is not None and len(rows):
            sizes, step = catalog.magnitude[rows], 1 + len(rows) // MOST_MARKS
            largest = np.argpartition(-sizes, min(MOST_MARKS, len(rows) - 1))[:MOST_MARKS]
            marked = np.union1d(largest, np.arange(0, len(rows), step))
            self._marks = np.c_[shares[marked], sizes[marked]][np.isfinite(sizes[marked])]

    def _shares(self, seconds: np.ndarray) -> np.ndarray:
        first, last = self.span
        return (seconds - first) / (last - first or 1)

    def _make_room(self) -> None:
        """For the scales on both sides."""
        left, right = (SCALE, SCALE * max(len(self.traces) - 1, 1)) if self.is_tall else (4, 4)
        inner = max(self.vb.width() - left - right, 1)
        self.vb.setRange(xRange=(-left / inner, 1 + right / inner), yRange=(0, 1), padding=0)
        edge = LABELS / max(self.vb.height(), 2 * LABELS)
        self.region.setSpan(edge, 1 - edge * self.is_tall)

    def seconds(self) -> tuple[float, float] | None:
        """The window on the catalog's clock; None while it holds all."""
        (start, end), (first, last) = self.region.getRegion(), self.span
        return None if (start, end) == (0, 1) else (first + start * (last - first), last - (1 - end) * (last - first))

    def show_window(self, seconds: tuple[float, float] | None) -> None:
        self.region.setRegion((0, 1) if seconds is None else self._shares(np.array(seconds)).clip(0, 1).tolist())

    def stage_at(self, share: float) -> Stage | None:
        """The latest that has begun by a place on the strip, give or take a few pixels."""
        first, last = self.span
        moment = first + (share + 3 / max(self.vb.width(), 1)) * (last - first)
        begun = [stage for stage in (self.cloud.catalog.stages if self.cloud else ()) if stage.start <= moment]
        return max(begun, key=lambda stage: stage.start, default=None)

    def paint_area(self, painter: QPainter, area: QRectF) -> None:
        first, last = self.span
        if (cloud := self.cloud) is None or last <= first:
            return
        left, right = self.pixels(np.eye(2)[::-1])[:, 0]
        top = LABELS + 4 if self.is_tall else 2
        whole = QRectF(left, top, right - left, area.bottom() - LABELS - top)
        is_parted = whole.height() >= LEAST_PARTED
        split = whole.height() * (1 - EVENTS_SHARE) if self.traces and is_parted else 0
        painter.setFont(font())
        if self.is_tall:
            self._paint_stages(painter, cloud, whole)
        self._paint_bars(painter, cloud, events := whole.adjusted(0, split + 6 * bool(split), 0, 0))
        if is_parted:
            _paint_scale(painter, events, -1, {0: "0", 1: number(max(self._counts.max(), 1))}, cloud.theme.muted)
            self._paint_magnitudes(painter, cloud, events)
        if self.is_tall:
            self._paint_curves(painter, cloud, QRectF(left, top, whole.width(), split or whole.height()))
            self._paint_key(painter, cloud, area, is_parted)
        for share, text in time_ticks(first, last, cloud.catalog.dated, whole.width() / 100):
            x = left + share * whole.width()
            painter.fillRect(QRectF(round(x), whole.bottom(), 1, 3), QColor(cloud.theme.muted))
            box = text_box(painter, text, np.array([x, whole.bottom() + 1]), np.array([0, 1]))
            box.moveLeft(min(max(box.left(), 0), area.right() - box.width()))
            write(painter, box, text, cloud.theme.muted)

    def _paint_stages(self, painter: QPainter, cloud: Cloud, band: QRectF) -> None:
        """Each is shaded while it is pumped, and named where there is room."""
        first, last = self.span
        stages = [stage for stage in cloud.catalog.stages if stage.last_time >= first and stage.start <= last]
        times = np.reshape([(stage.start, stage.last_time) for stage in stages], (-1, 2))
        spans = band.left() + self._shares(times).clip(0, 1) * band.width()
        starts = np.sort(np.append(spans[:, 0], band.right()))
        next_starts = starts[np.searchsorted(starts[:-1], spans[:, 0] + 1, "right")]
        shade, named_to = tinted(cloud.theme.muted, 0.1), -np.inf
        for stage, (start, end), next_start in zip(stages, spans.tolist(), next_starts.tolist(), strict=True):
            painter.fillRect(QRectF(start, band.top(), max(end - start, 1), band.height()), shade)
            if end < named_to:
                continue
            box = text_box(painter, stage.name, np.array([end, band.top()]), np.ones(2))
            if box.right() > next_start:
                box.moveLeft((start + end - box.width()) / 2)  # Beyond its end, it would seem to name the next stage.
            if box.left() > max(named_to, band.left()) and box.right() < band.right():
                painter.fillRect(box, tinted(cloud.theme.background, 0.75))
                write(painter, box, stage.name, cloud.theme.muted)
                named_to = box.right()

    def _paint_bars(self, painter: QPainter, cloud: Cloud, band: QRectF) -> None:
        """On a low strip they go by the square root, so that quiet times still show."""
        theme, most, width = cloud.theme, max(self._counts.max(), 1), band.width() / BINS
        heights = (band.height() * (self._counts / most) ** (1 if self.is_tall else 0.5)).clip(1)
        start, end = self.region.getRegion()
        colours = tinted(theme.grid, 0.8), tinted(theme.muted, 0.55) if self.is_tall else tinted(theme.accent, 0.8)
        for place in np.flatnonzero(self._counts).tolist():
            bar = QRectF(band.left() + place * width, band.bottom(), width, -heights[place])
            painter.fillRect(bar, colours[bool(start <= (place + 0.5) / BINS <= end)])
        painter.fillRect(QRectF(band.left(), band.bottom(), band.width(), 1), QColor(theme.grid))

    def _paint_magnitudes(self, painter: QPainter, cloud: Cloud, band: QRectF) -> None:
        if not len(self._marks):
            return
        shares, sizes = self._marks.T
        low, high = np.floor(2 * sizes.min()) / 2, np.floor(2 * sizes.max() + 1) / 2
        xy = np.c_[band.left() + shares * band.width(), band.bottom() - (sizes - low) / (high - low) * band.height()]
        colour = MAGNITUDE_COLOURS[cloud.theme.dark]
        painter.setPen(pen(tinted(colour, 0.6), 2))
        painter.drawPoints(polygon(xy))
        _paint_scale(painter, band, 0, {0: number(low), 1: number(high)}, colour)

    def _paint_curves(self, painter: QPainter, cloud: Cloud, band: QRectF) -> None:
        """The scales have the same number of round steps, so that one grid serves them all."""
        steps = 4 if band.height() > 90 else 2
        for step in range(steps + 1) if self.traces else ():
            y = round(band.bottom() - step * band.height() / steps)
            painter.fillRect(QRectF(band.left(), y, band.width(), 1), tinted(cloud.theme.grid, 0.7))
        for place, trace in enumerate(self.traces):
            seconds, values = trace.strokes[..., 0], trace.strokes[..., 1].clip(0)
            most = _full_scale(float(values.max()) / TALLEST[trace.role], steps)
            x, y = band.left() + self._shares(seconds) * band.width(), band.bottom() - values / most * band.height()
            colour = CURVES[trace.role][1 + cloud.theme.dark]
            painter.setPen(pen(colour, 1.2))
            draw_strokes(painter, np.stack([x, y], axis=2))
            labels = {step / steps: number(most * step / steps) for step in range(1, steps + 1)}
            _paint_scale(painter, band, place - 1, labels, colour)

    def _paint_key(self, painter: QPainter, cloud: Cloud, area: QRectF, with_scales: bool) -> None:
        theme, (first, last) = cloud.theme, self.span
        entries = []
        for role, unit, _ in self.traces:
            text = tr("{title} ({unit})", title=CURVES[role][0], unit=UNIT_WORDS.get(unit, unit))
            entries.append((text, CURVES[role][1 + theme.dark]))
        if cloud.stage and cloud.catalog.pumping and not self.traces:
            entries.append((tr("The pump curves have no rows in this time."), theme.text))
        seconds = (last - first) / BINS
        unit, length = clock_unit(seconds)
        bin_length = f"{number(seconds / length, 2)} {unit}"
        entries.append((tr("Events in {time}", time=bin_length) if with_scales else tr("Events"), theme.muted))
        entries += [(tr("Magnitude"), MAGNITUDE_COLOURS[theme.dark])] if with_scales and len(self._marks) else []
        x = area.left() + SCALE
        for text, colour in entries:
            box = text_box(painter, text, np.array([x, -1]), np.ones(2))
            write(painter, box, text, colour)
            x = box.right() + 12


def _full_scale(greatest: float, steps: int) -> float:
    """A little above the greatest value, and so many round steps from 0."""
    fine = round_step((greatest or 1) / steps / 5)
    return float(steps * fine * np.ceil((greatest or 1) / steps / fine))


def _paint_scale(painter: QPainter, band: QRectF, column: int, labels: dict[float, str], colour: str) -> None:
    """Column -1 is on the left of the band, and 0 and 1 are on its right. Labels go by their share of its height."""
    left = band.left() - SCALE if column < 0 else band.right() + column * SCALE
    side = Qt.AlignmentFlag.AlignRight if column < 0 else Qt.AlignmentFlag.AlignLeft
    painter.setPen(QColor(colour))
    for share, text in labels.items():
        y = np.clip(band.bottom() - share * band.height(), band.top() + 3, band.bottom() - 4)
        box = QRectF(left + 4, y - LABELS / 2, SCALE - 8, LABELS)
        painter.drawText(box, side | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, text)
