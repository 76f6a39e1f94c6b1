"""The Stages panel: the treatment plot, over the plots of the selected stage."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction, QActionGroup, QPainter
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from fracstudio.gui.events.commands import PlaneCommands
from fracstudio.gui.events.flat_view import FlatView, PlotView
from fracstudio.gui.events.panel import Panel
from fracstudio.gui.events.pictures import paint_views
from fracstudio.gui.events.scene import Scene
from fracstudio.gui.events.stage_choice import StageBox
from fracstudio.gui.events.time_bar import TimeBar
from fracstudio.gui.tool_bars import add_caption, add_wordless
from fracstudio.messages import shown, tr
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.dots import Chore
from fracstudio.plots.stages.distances import DistanceTimePlot, MagnitudeDistancePlot
from fracstudio.plots.stages.gun_barrel import GunBarrelPlot
from fracstudio.plots.stages.magnitudes import BValuePlot, FrequencyPlot, MomentPlot
from fracstudio.plots.stages.stage_plot import StagePlot

Make = Callable[[], StagePlot | GunBarrelPlot]
PAGES: dict[str, tuple[str, str, tuple[Make, ...]]] = {
    "treatment": (tr("Treatment"), tr("The pump curves and the events against time"), ()),
    "growth": (
        tr("Growth"),
        tr("Distance against time, and the view along the well"),
        (DistanceTimePlot, GunBarrelPlot),
    ),
    "b": (tr("b-value"), tr("How often each magnitude occurs, and b against Mc"), (FrequencyPlot, BValuePlot)),
    "moment": (
        tr("Moment"),
        tr("Magnitude against distance, and moment against volume"),
        (MagnitudeDistancePlot, MomentPlot),
    ),
}
"""By key, each one's title, help and plots."""


class StagePlots(QWidget):
    """Each plot is made when it is first shown. They take turns to draw, so that input is never kept waiting."""

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._scene = scene
        self.time_bar = TimeBar(scene, fills=True)
        self.views: dict[Make, FlatView] = {}
        self._page: tuple[Make, ...] = ()
        self._due: list[Make] = []
        self._turn = QTimer(self, singleShot=True, interval=5)
        self._turn.timeout.connect(self._show_next)
        self._below = QWidget()
        self._row, column = QHBoxLayout(self._below), QVBoxLayout(self)
        for layout in (self._row, column):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(0)
        column.addWidget(self.time_bar, 1)
        column.addWidget(self._below, 2)
        self.setBackgroundRole(self.palette().ColorRole.Base)
        self.setAutoFillBackground(True)

    def turn_to(self, key: str) -> None:
        self._page, self._due = PAGES[key][2], []
        self._below.setVisible(bool(self._page))
        for make, view in self.views.items():
            if make not in self._page:
                view.hide()
        self._queue()

    def show_cloud(self, cloud: Cloud) -> None:
        self.time_bar.show_cloud(cloud)
        self._queue()

    def _queue(self) -> None:
        self._due += [make for make in self._page if make not in self._due]
        if not self._turn.isActive():
            self._turn.start()

    def _show_next(self) -> None:
        if not (self._due and (cloud := self._scene.cloud)):
            return
        make = self._due.pop(0)
        if make not in self.views:
            self.views[make] = view = FlatView(self._scene, make())
            view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            view.hide()
            self._row.insertWidget(0 if make is self._page[0] else -1, view, 1)
            self._due.append(make)
        else:
            self.views[make].show()
            self.views[make].centralWidget.show_cloud(cloud)
        self._turn.start()

    def fit(self) -> None:
        for view in self.views.values():
            view.fit()

    def _in_sight(self) -> list[PlotView]:
        return [view for view in (self.time_bar.view, *self.views.values()) if view.isVisibleTo(self)]

    def paint_picture(self, painter: QPainter) -> None:
        paint_views(painter, self, self._in_sight())

    def picture_chores(self, zoom: float) -> list[Chore]:
        return [chore for view in self._in_sight() for chore in view.picture_chores(zoom)]


class StagesPanel(Panel):
    def __init__(self, scene: Scene, commands: PlaneCommands) -> None:
        self.plots = StagePlots(scene)
        super().__init__(scene, commands, self.plots)
        self.stage = StageBox(self.bench.selection)
        self.tools.addWidget(self.stage)
        add_wordless(self.tools, tr("Previous stage"), "chevron-left", partial(self.stage.step, -1))
        add_wordless(self.tools, tr("Next stage"), "chevron-right", partial(self.stage.step, 1))
        self.tools.addSeparator()
        group = QActionGroup(self)
        self.pages: dict[str, QAction] = {}
        for key, (title, help, _) in PAGES.items():
            self.pages[key] = action = group.addAction(self.tools.addAction(title, partial(self.plots.turn_to, key)))
            action.setCheckable(True)
            action.setToolTip(help)
        add_caption(self.tools, self.caption)
        add_wordless(self.tools, tr("Fit"), "fit-to-screen-outline", self.plots.fit)
        self.add_picture_tool(self.plots, "stages")
        self.pages["growth" if scene.catalog and scene.catalog.stages else "b"].trigger()
        QTimer.singleShot(0, self, partial(scene.watch, "stages", self._show))

    def _show(self, cloud: Cloud) -> None:
        view = cloud.stage
        remark = view.remarks if view else ""
        if view and view.job.records and not remark:
            remark = view.job.notice
        self.caption.setText(shown(remark))
        self.plots.show_cloud(cloud)
