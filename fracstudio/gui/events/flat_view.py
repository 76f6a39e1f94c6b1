"""A widget for the plots that need no OpenGL."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from fracstudio.gui.events.pointer import Pointer
from fracstudio.gui.events.scene import Scene
from fracstudio.plots import theme
from fracstudio.plots.events.dots import Chore
from fracstudio.plots.events.event_plot import FAR_AWAY, EventPlot

MOST_DOTS = 30_000


class PlotView(pg.GraphicsView):
    """Shows one plot, or a layout of plots, on the theme's background."""

    def __init__(self, scene: Scene, item: pg.GraphicsWidget) -> None:
        super().__init__(background=theme.current().background)
        self.setCentralItem(item)
        self.setMinimumSize(60, 40)
        scene.bench.theme_changed.connect(self._repaint)

    def paint_picture(self, painter: QPainter) -> None:
        self.render(painter, QRectF(self.rect()), self.viewport().rect())

    def picture_chores(self, _zoom: float) -> list[Chore]:
        return []

    def _repaint(self) -> None:
        self.setBackground(theme.current().background)


class FlatView(PlotView):
    """Plots of the events, in which they can be picked and lassoed."""

    def __init__(self, scene: Scene, item: pg.GraphicsWidget, plots: Sequence[EventPlot] = ()) -> None:
        super().__init__(scene, item)
        self.plots = plots or [item]
        self._limit(MOST_DOTS)
        self._pointer = Pointer(scene, self.viewport(), self.event_pixels)

    def paint_picture(self, painter: QPainter) -> None:
        """With every event."""
        self._limit(None)
        super().paint_picture(painter)
        self._limit(MOST_DOTS)

    def picture_chores(self, zoom: float) -> list[Chore]:
        return [plot.dots_chore(zoom, None) for plot in self.plots if plot.cloud]

    def _limit(self, limit: int | None) -> None:
        for plot in self.plots:
            plot.limit = limit

    def fit(self) -> None:
        for plot in self.plots:
            plot.fit()

    def event_pixels(self, near: QPointF) -> np.ndarray | None:
        for plot in self.plots:
            area = plot.vb.mapRectToScene(plot.vb.rect())
            if plot.cloud and (len(self.plots) == 1 or plot.sceneBoundingRect().contains(near)):
                x, y = pixels = plot.event_pixels()
                pixels[:, (x < 0) | (x > area.width()) | (y < 0) | (y > area.height())] = FAR_AWAY  # behind the axes
                return pixels + np.array([[area.left()], [area.top()]], np.float32)
        return None
