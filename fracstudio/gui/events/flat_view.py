"""A widget for the plots that need no OpenGL."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from fracstudio.gui.events.pointer import Pointer
from fracstudio.gui.events.scene import Scene
from fracstudio.plots import theme
from fracstudio.plots.events.projection import Projection

MOST_DOTS = 30_000


class PlotView(pg.GraphicsView):
    """Shows one plot, or a layout of plots, on the theme's background."""

    def __init__(self, scene: Scene, item: pg.GraphicsWidget) -> None:
        super().__init__(background=theme.current().background)
        self.setCentralItem(item)
        self.setMinimumSize(60, 40)
        scene.bench.theme_changed.connect(self._repaint)

    def _repaint(self) -> None:
        self.setBackground(theme.current().background)


class FlatView(PlotView):
    """Projections of the events, in which they can be picked and lassoed."""

    def __init__(self, scene: Scene, item: pg.GraphicsWidget, plots: Sequence[Projection] = ()) -> None:
        super().__init__(scene, item)
        self.plots = plots or [item]
        self.thin(True)
        self._pointer = Pointer(scene, self.viewport(), self.event_pixels)

    def thin(self, thinned: bool) -> None:
        for plot in self.plots:
            plot.limit = MOST_DOTS if thinned else None

    def fit(self) -> None:
        for plot in self.plots:
            plot.fit()

    def event_pixels(self, near: QPointF) -> np.ndarray | None:
        for plot in self.plots:
            area = plot.vb.mapRectToScene(plot.vb.rect())
            if plot.cloud and (len(self.plots) == 1 or plot.sceneBoundingRect().contains(near)):
                return plot.event_pixels() + np.array([[area.left()], [area.top()]], np.float32)
        return None


class Thinned(Protocol):
    def thin(self, thinned: bool) -> None: ...


def picture_of(widget: QWidget, views: Sequence[Thinned]) -> QImage:
    """A widget's picture, with every event in the views that it holds."""
    for view in views:
        view.thin(False)
    try:
        return widget.grab().toImage()
    finally:
        for view in views:
            view.thin(True)
