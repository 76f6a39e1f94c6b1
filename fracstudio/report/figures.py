"""The window's plots on paper, as vectors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

import pyqtgraph as pg
from PySide6.QtCore import QCoreApplication, QEvent, QRectF, Qt
from PySide6.QtGui import QPainter

from fracstudio.model.results import Chart
from fracstudio.plots.chart import chart_plot, keyed_series
from fracstudio.plots.theme import LIGHT
from fracstudio.report.pages import MM, Block, Draw, Flow

CHART_HEIGHT = 62 * MM
SHRINK = 0.8
"""Plots are laid out larger and shrunk, since type on paper is smaller than on a screen."""
GUTTER, ROW_GAP = 12.0, 10.0
"""Between plots that stand abreast, and above each row of them."""


def add_charts(flow: Flow, charts: Sequence[Chart]) -> None:
    """Two abreast, but a chart with many named positions or a long legend gets the whole width."""
    rows: list[list[Chart]] = []
    for chart in charts:
        if rows and len(rows[-1]) == 1 and not (_is_wide(chart) or _is_wide(rows[-1][0])):
            rows[-1].append(chart)
        else:
            rows.append([chart])
    for row in rows:
        add_abreast(flow, [plotted(partial(chart_plot, chart, LIGHT, for_print=True)) for chart in row], CHART_HEIGHT)


def add_abreast(flow: Flow, drawings: Sequence[Draw], height: float) -> None:
    width = (flow.width + GUTTER) / len(drawings) - GUTTER

    def draw(painter: QPainter, rect: QRectF) -> None:
        for place, drawing in enumerate(drawings):
            painter.save()
            drawing(painter, QRectF(rect.left() + place * (width + GUTTER), rect.top(), width, height))
            painter.restore()

    flow.add(Block(height, draw, gap=ROW_GAP))


def plotted(make: Callable[[], pg.GraphicsWidget]) -> Draw:
    """Draws a pyqtgraph item, which is made only when its page is."""

    def draw(painter: QPainter, rect: QRectF) -> None:
        view = pg.GraphicsView(background=None)
        view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        view.setCentralItem(make())
        view.resize((rect.size() / SHRINK).toSize())
        view.show()
        for _ in range(2):  # axes learn the width of their labels by painting them
            view.grab()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        for item in view.scene().items():
            if isinstance(item, pg.LegendItem):  # it would not shrink with the rest
                item.setFlag(item.GraphicsItemFlag.ItemIgnoresTransformations, False)
            if hasattr(item, "setExportMode"):
                item.setExportMode(True, {"antialias": True, "painter": painter, "resolutionScale": 1.0})
        view.render(painter, rect, view.rect())
        view.close()

    return draw


def _is_wide(chart: Chart) -> bool:
    has_long_legend = any(len(series.name) > 14 for series in keyed_series(chart))
    return has_long_legend or sum(len(tick) + 2 for tick in chart.x_ticks) > 50
