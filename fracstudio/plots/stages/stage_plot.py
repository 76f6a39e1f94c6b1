"""What the plots of a stage share."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from fracstudio.analyses.stages.views import StageView
from fracstudio.messages import tr
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.event_plot import FAR_AWAY, EventPlot
from fracstudio.plots.pens import font, paint_notes, pen, polygon, tinted

Range = tuple[float, float]


class StagePlot(EventPlot):
    """It shows `cloud.stage`. A subclass calls `frame` or `refuse` in `lay_out`, and draws in `paint_over`."""

    notes_on_right = False

    def __init__(self, cloud: Cloud | None = None) -> None:
        super().__init__()
        self.refusal = ""
        """Why there is nothing to plot."""
        self._has_dots = False
        self.getAxis("left").setWidth(58)
        self.getAxis("bottom").spacing = 40
        if cloud:
            self.show_cloud(cloud)

    def show_cloud(self, cloud: Cloud) -> None:
        before, self.cloud = self.cloud, cloud
        is_same = before and (before.stage, before.theme, before.unit) == (cloud.stage, cloud.theme, cloud.unit)
        if cloud.stage is None or not is_same:
            self.refusal = ""
            if cloud.stage:
                self.lay_out(cloud, cloud.stage)
            else:
                self.refuse(tr("Plotting…"))
            for side in ("left", "bottom"):
                self.getAxis(side).setOpacity(0 if self.refusal else 1)
        self.redraw()

    def lay_out(self, cloud: Cloud, view: StageView) -> None:
        raise NotImplementedError

    def paint_over(self, painter: QPainter, cloud: Cloud, view: StageView) -> Sequence[tuple[str, str]]:
        """Returns notes for the corner, each with its colour."""
        return ()

    def frame(self, across: Range, up: Range, events: tuple[np.ndarray, np.ndarray] | None = None) -> None:
        """Set the axes' ranges. With `events`, those of the stage are dots at these values."""
        box = QRectF(across[0], up[0], across[1] - across[0] or 1, up[1] - up[0] or 1)
        self._has_dots = events is not None
        if events is None:
            self.place_none(box)
            return
        assert self.cloud and self.cloud.stage
        flat = np.array(events, np.float32)
        is_placed = self.cloud.stage.events & np.isfinite(flat[0] + flat[1])
        self.place(np.where(is_placed, flat, FAR_AWAY), np.zeros(2), box)

    def refuse(self, why: str) -> None:
        self.refusal = why
        self.frame((0, 1), (0, 1))

    def paint_area(self, painter: QPainter, area: QRectF) -> None:
        cloud = self.cloud
        if cloud is None:
            return
        painter.setFont(font())
        if self.refusal or cloud.stage is None:
            painter.setPen(QColor(cloud.theme.muted))
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.refusal)
            return
        self.paint_grid(painter, area, tinted(cloud.theme.grid, 0.6))
        thinned = self.paint_dots(painter) if self._has_dots else ""
        notes = [*self.paint_over(painter, cloud, cloud.stage), (thinned, cloud.theme.muted)]
        paint_notes(painter, area, notes, cloud.theme, self.notes_on_right)

    def line(self, painter: QPainter, x: object, y: object, colour: str, dashed: bool = False) -> None:
        stroke = pen(colour, 1.2 if dashed else 1.7)
        stroke.setStyle(Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
        painter.setPen(stroke)
        painter.drawPolyline(polygon(self.pixels(np.c_[x, y]).clip(-1e4, 1e4)))

    def upright(self, painter: QPainter, x: float, colour: str) -> None:
        self.line(painter, [x, x], self.vb.viewRange()[1], colour, dashed=True)

    def marks(self, painter: QPainter, x: np.ndarray, y: np.ndarray, colour: str, filled: bool = True) -> None:
        painter.setPen(pen(colour))
        painter.setBrush(QColor(colour) if filled else Qt.BrushStyle.NoBrush)
        for across, down in self.pixels(np.c_[x, y]).tolist():
            painter.drawEllipse(QPointF(across, down), 2.2, 2.2)


def padded(values: np.ndarray, below: float = 0.05, above: float = 0.05) -> Range:
    """The range of some values, with shares of it as margins."""
    low, high = float(np.min(values)), float(np.max(values))
    return low - below * (high - low or 1), high + above * (high - low or 1)
