"""One plane seen edge-on from two sides and face-on, and how far its events lie from it."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from fracstudio.analyses.event_errors import deviations, errors_along, errors_of
from fracstudio.formatting import length
from fracstudio.messages import tr
from fracstudio.model.plane import Plane
from fracstudio.plots.colouring import sample
from fracstudio.plots.events import painting
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.projection import Projection
from fracstudio.plots.pens import paint_note, pen, tinted
from fracstudio.plots.pixel_plot import PixelPlot

ALONG, DOWN, NORMAL = range(3)
BINS = 41
BAND_OPACITY = 0.25
TICK_SPACING = 30
"""Pixels. The plots are narrow, and each needs two ticks to show its scale."""


class Band(NamedTuple):
    """The median location error of a plane's events, across the plane."""

    half_width: float = 0.0
    note: str = ""

    @classmethod
    def of(cls, cloud: Cloud, plane: Plane) -> Band:
        errors = errors_of(cloud.catalog, sample(plane.members))
        if errors is None:
            return cls()
        across = errors_along(errors, plane.axes[[NORMAL]])
        known = across[across > 1e-6 * cloud.space.size]
        if not known.size:
            return cls()
        size = float(np.median(known))
        if np.isfinite(deviations(errors)).any(axis=0).all():
            return cls(size, tr("Error ±{size}", size=length(size)))
        return cls(size, tr("Error over ±{size}", size=length(size)))  # Along some axis it is not known.


class PlanePlot(Projection):
    """One plane's events along two of its axes. Neighbours in the same slice show faintly."""

    def __init__(self, across: int, up: int) -> None:
        super().__init__(with_key=False)
        self._across, self._up = across, up
        self._plane: Plane | None = None

    def titles(self) -> tuple[str, str]:
        titles = axis_titles(self._plane)
        return titles[self._across], titles[self._up]

    def show_plane(self, cloud: Cloud, plane: Plane) -> None:
        moved = plane is not self._plane or self.cloud is None or self.cloud.space is not cloud.space
        self._plane = plane
        alone = replace(cloud.selecting(plane), wells=(), perforations=(), with_body=False)
        self.show_cloud(replace(alone, with_errors=self._up == DOWN))
        if moved:
            space, axes = cloud.space, plane.axes
            basis = axes[[self._across, self._up]]
            self.look(cloud, basis, basis @ (space.centre - plane.centre), space.xyz[plane.members])
            sight = space.local @ np.delete(axes, [self._across, self._up], axis=0)[0].astype(np.float32)
            own = sight[plane.members]
            self.leave_out((sight < own.min()) | (sight > own.max()))

    def paint_planes(self, painter: QPainter, cloud: Cloud) -> None:
        """Only its own plane: the others would hide what is to be judged."""
        assert self._plane
        painting.paint_shape(painter, self._plane, self.to_pixels, QColor(cloud.theme.text), 1.2)


def axis_titles(plane: Plane | None) -> tuple[str, str, str]:
    """Strike and dip are named only where they are resolved."""
    if plane is None or plane.verdict == "plane":
        return tr("Along strike"), tr("Down the dip"), tr("Off the plane")
    if plane.verdict == "line":
        return tr("Along the trend"), tr("Below the centre"), tr("Off the trend")
    return tr("Level"), tr("Downward"), tr("Across")


class EdgePlot(PlanePlot):
    """Distance from the plane against a direction in it, over a band of one typical location error each side."""

    def __init__(self, direction: int) -> None:
        super().__init__(direction, NORMAL)
        self.band = Band()

    def paint_area(self, painter: QPainter, area: QRectF) -> None:
        if self.cloud and self.band.half_width:
            top, bottom = self.pixels(np.outer((1, -1), (0, self.band.half_width)))[:, 1]
            shade = tinted(self.cloud.theme.muted, BAND_OPACITY)
            painter.fillRect(QRectF(area.left(), top, area.width(), bottom - top), shade)
        super().paint_area(painter, area)
        if self.cloud and self._across == DOWN:
            paint_note(painter, area, self.band.note, self.cloud.theme)


class FacePlot(PlanePlot):
    """The plane from the front, with its outline and some events' error bars."""

    def __init__(self) -> None:
        super().__init__(ALONG, DOWN)
        self.vb.invertY()


class DistancePlot(PixelPlot):
    """A histogram of the events' distances from their plane, with one RMS marked on each side."""

    def __init__(self) -> None:
        super().__init__()
        self.setMouseEnabled(False, False)
        self._shown: tuple[Cloud, Plane] | None = None
        self.counts, self.edges = np.zeros(0), np.zeros(0)
        self.band = Band()

    def show_plane(self, cloud: Cloud, plane: Plane) -> None:
        self._shown = cloud, plane
        distances = (cloud.catalog.xyz[plane.members] - plane.centre) @ plane.axes[NORMAL]
        reach = max(np.abs(distances).max(), 1e-6 * cloud.space.size)
        self.counts, self.edges = np.histogram(distances, min(BINS, int(len(distances) ** 0.5) | 1), (-reach, reach))
        self.label_axes(cloud.theme, self.length_axis("bottom", axis_titles(plane)[NORMAL]), tr("Events"))
        self.vb.setRange(xRange=(-1.05 * reach, 1.05 * reach), yRange=(0, 1.25 * self.counts.max()), padding=0)
        self.redraw()

    def paint_area(self, painter: QPainter, area: QRectF) -> None:
        if self._shown is None:
            return
        cloud, plane = self._shown
        left, right = self.pixels(np.outer((-1, 1), (self.band.half_width, 0)))[:, 0]
        painter.fillRect(QRectF(left, area.top(), right - left, area.height()), tinted(cloud.theme.muted, BAND_OPACITY))
        colour = tinted(cloud.plane_colours[plane], 0.85)
        tops, feet = (
            self.pixels(np.c_[self.edges[:-1], self.counts]),
            self.pixels(np.c_[self.edges[1:], 0 * self.counts]),
        )
        for top, foot in zip(tops, feet, strict=True):
            painter.fillRect(QRectF(QPointF(*top), QPointF(foot[0] - 0.5, foot[1])), colour)
        dashed = pen(cloud.theme.text)
        dashed.setStyle(Qt.PenStyle.DashLine)
        painter.setPen(dashed)
        for x, _ in self.pixels(np.array([[-plane.thickness, 0], [plane.thickness, 0]])):
            painter.drawLine(QPointF(x, area.top() + 20), QPointF(x, area.bottom()))
        paint_note(painter, area, tr("RMS {length}", length=length(plane.thickness)), cloud.theme)


class EdgeOn(pg.GraphicsLayout):
    def __init__(self) -> None:
        super().__init__()
        self.edges = EdgePlot(ALONG), EdgePlot(DOWN)
        self.face, self.distances = FacePlot(), DistancePlot()
        self.projections = (*self.edges, self.face)
        self.setContentsMargins(0, 4, 4, 0)
        for column, (plot, share) in enumerate(
            zip((*self.edges, self.distances, self.face), (5, 4, 3, 5), strict=True)
        ):
            plot.getAxis("bottom").spacing = TICK_SPACING
            self.addItem(plot, 0, column)
            self.layout.setColumnStretchFactor(column, share)

    def show_plane(self, cloud: Cloud, plane: Plane) -> None:
        self.distances.band = self.edges[0].band = self.edges[1].band = Band.of(cloud, plane)
        for plot in (*self.projections, self.distances):
            plot.show_plane(cloud, plane)
