"""The By eye panel. While it is in sight, the tracks show their baselines and cut-offs to drag as well."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QComboBox, QGridLayout, QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from fracstudio.analyses.petrophysics.analysis import ANALYSIS, quick_look
from fracstudio.analyses.petrophysics.curves import QuickLook
from fracstudio.analyses.petrophysics.parameters import OUTSIDE, SPECS, WHOLE_WELL
from fracstudio.errors import InputError
from fracstudio.formatting import length
from fracstudio.gui.petrophysics import edits
from fracstudio.gui.petrophysics.fields import ParameterFields
from fracstudio.gui.petrophysics.guides import guides_of
from fracstudio.gui.petrophysics.sheet import Cell
from fracstudio.gui.petrophysics.zone_values import Used, depths_of, pay_in, used_in
from fracstudio.gui.pictures import enlarged, save_picture
from fracstudio.gui.style import icon
from fracstudio.gui.widgets import NarrowBox, button, fill_box, label, show_text, tip
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import joined, shortened, tr
from fracstudio.model.choices import Values
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.model.zones import Zone
from fracstudio.plots import theme
from fracstudio.plots.crossplot.points import Points
from fracstudio.plots.petrophysics.charts import CHARTS, PickChart
from fracstudio.plots.petrophysics.plot import PickPlot

MOST_WELLS_AT_ONCE = 10
"""The core of more wells is read by a job."""


class _Scene(NamedTuple):
    """All that the panel shows of a well. For a long well it is gathered by a job."""

    look: QuickLook
    zones: list[Zone]
    zone: Zone
    used: dict[str, Used]
    points: Points | None
    lack: str
    """Why there are no points."""


class _Trial(NamedTuple):
    """The last values of a drag that could be used, and the project with them."""

    values: Values
    project: Project


class ByEyePanel(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench, self._dock = bench, bench.docks.all["by_eye"]
        self._shows: object = None
        self._framed: object = None
        self._scene: _Scene | None = None
        self._zone_id: str | None = None
        """The zone that the user has chosen."""
        self._trial: _Trial | None = None
        self._soon = bench.after_views()
        self._soon.timeout.connect(self.refresh)
        self.charts, self.zones, self.scope = NarrowBox(8), NarrowBox(8), QComboBox()
        self.plot = PickPlot()
        self.view = pg.PlotWidget(plotItem=self.plot)
        self.view.setAcceptDrops(False)
        self.fields = ParameterFields()
        self.hint, self.answer, self.problem = label(tone="muted"), label(tone="heading"), label(tone="warning")
        self.answer.setToolTip(tr("In the zone, along the hole"))
        self._lay_out()
        self.charts.activated.connect(self.refresh)
        self.zones.activated.connect(self._choose_zone)
        self.plot.dragged.connect(lambda values, done: self._scene and self.drag(self._scene.zone, values, done))
        self.plot.picked.connect(bench.selection.select_depths)
        self.fields.edited.connect(self._type)
        self.fields.refused.connect(self._say)
        self._dock.follow(self._show_selection, bench.selection.depths_changed)
        for signal in (bench.selection.changed, bench.theme_changed, bench.units_changed):
            signal.connect(self._follow_project)
        # Not at once: a dock is also in front for a moment while it joins others as a tab.
        turned = QTimer(self, singleShot=True)
        turned.timeout.connect(self._follow_dock)
        for signal in (self._dock.came_forward, self._dock.went_behind):
            signal.connect(turned.start)
        bench.closing.connect(partial(self._dock.blockSignals, True))

    @property
    def chart(self) -> PickChart:
        return CHARTS[self.charts.currentIndex()]

    def refresh(self) -> None:
        project, well = self._bench.project, self._bench.selection.well
        self._shows = shows = object()
        self._soon.stop()
        if not (self._dock.in_front and well and edits.is_evaluated(well)):
            obstacle = ANALYSIS.obstacle(project, well) if self._dock.in_front and well else ""
            self._show_nothing(obstacle or tr("Run the quick look first: press Evaluate all wells."))
            return
        gather = partial(_gather, project, well, self.chart, self._zone_id, theme.current())
        if not edits.is_quick(well) or (self.chart.reads_field and len(project.wells) > MOST_WELLS_AT_ONCE):
            self._bench.show_guides(())
            self._bench.jobs.start(tr("By eye"), lambda _: gather(), partial(self._show_scene, shows), key="by_eye")
            return
        try:
            self._show_scene(shows, gather())
        except InputError as error:
            self._show_nothing(error.message)

    def drag(self, zone: Zone, values: Values, done: bool) -> None:
        """Show what the values would give, and keep them once the button is let go.

        Values that cannot be used, such as a clean line beyond the shale line, leave the drag where it last was.
        """
        if not self._scene:
            return
        problem, well = "", self._scene.look.well
        try:
            self._try(well, zone, edits.rounded(values))
        except InputError as error:
            problem = error.message
        if done and (trial := self._trial):
            self._trial = None
            self._keep(trial.project, well, zone)
        self._say(problem)

    def picture(self) -> QImage:
        """With the well, the zone and the parameters named above it."""
        assert self._scene
        well, used = self._scene.look.well, self._scene.used
        values = (joined([SPECS[name].label, Cell(SPECS[name], used[name].value).text]) for name in self.chart.names)
        return enlarged(self.view, joined([well.name, self.zones.currentText(), *values], ", "))

    def _lay_out(self) -> None:
        self.charts.addItems([chart.title for chart in CHARTS])
        self.scope.addItem(tr("For this well"), False)
        self.scope.addItem(tr("For the field"), True)
        self.scope.setToolTip(tip(tr("Where a pick is kept. One for the field holds in every well that has the zone.")))
        top = QHBoxLayout()
        top.addWidget(self.charts, 1)
        for picture, words, command in (
            ("fit-to-screen-outline", tr("Fit the points"), self.plot.fit),
            ("camera-outline", tr("Save picture…"), self._save_picture),
        ):
            top.addWidget(tool := QToolButton(autoRaise=True))
            tool.setToolTip(words)
            tool.setIcon(icon(picture))
            tool.clicked.connect(command)
        head = QGridLayout()
        head.addLayout(top, 0, 0, 1, 2)
        head.addWidget(self.zones, 1, 0)
        head.addWidget(self.scope, 1, 1)
        head.setColumnStretch(0, 1)
        column = QVBoxLayout(self)
        column.setSpacing(4)
        column.addLayout(head)
        column.addWidget(self.view, 1)
        for widget in (self.hint, self.fields, self.answer, self.problem):
            column.addWidget(widget)
        column.addStretch()  # It takes the room of a plot that cannot be drawn.
        column.addWidget(
            button(tr("Evaluate all wells"), partial(self._bench.attempt, partial(edits.evaluate_field, self._bench)))
        )

    def _save_picture(self) -> None:
        if self._scene and self._scene.points:
            save_picture(self._bench, self.picture, self.chart.title)

    def _follow_dock(self) -> None:
        self.refresh()
        if self._dock.in_front:
            self._bench.result_in_hand.emit(ANALYSIS.key)

    def _follow_project(self) -> None:
        """What a drag has tried rests on the project as it was."""
        self._trial = None
        well = self._bench.selection.well
        if self._scene and well and well.id == self._scene.look.well.id:
            self._soon.start()
        else:
            self.refresh()

    def _choose_zone(self) -> None:
        self._zone_id = self.zones.currentData()
        self.refresh()

    def _show_nothing(self, reason: str) -> None:
        self._scene = None
        for widget in (self.view, self.fields, self.hint, self.answer):
            widget.hide()
        self._bench.show_guides(())
        self._say(reason)

    def _show_scene(self, shows: object, scene: _Scene) -> None:
        if shows is not self._shows:
            return
        self._scene, well = scene, scene.look.well
        titles = {zone.id: tr("All zones") if zone is WHOLE_WELL else shortened(zone.name) for zone in scene.zones}
        fill_box(self.zones, titles, scene.zone.id)
        self.view.setVisible(scene.points is not None)
        if scene.points:
            self.view.setBackground(scene.points.theme.background)
            self.plot.frame = self.chart.frame({name: each.value for name, each in scene.used.items()}, scene.points)
            self.plot.show_points(well, scene.points)
            if (framed := (well.id, scene.zone.id, self.chart)) != self._framed:
                self._framed = framed
                self.plot.fit()
            self._show_selection()
        self._show_values(well, scene.zone, {})
        self._say(scene.lack)

    def _show_values(self, well: Well, zone: Zone, moved: Values) -> None:
        """With the values that a drag has `moved` in a zone, and the answer that `well` holds."""
        assert self._scene
        scene, project, chart = self._scene, self._bench.project, self.chart
        used = scene.used | {
            name: Used(value, tr("picked")) for name, value in moved.items() if zone.id == scene.zone.id
        }
        values = {name: each.value for name, each in used.items()}
        self.fields.show_values({name: used[name] for name in chart.names})
        self.hint.setVisible(scene.points is not None)
        if scene.points:
            self.plot.show_figures(chart.figures(values, scene.points, project))
            self.hint.setText(joined([chart.remark(values, scene.points), chart.hint]))
        self._bench.show_guides(guides_of(project, scene.look, zone, moved, self.drag))
        self._show_answer(scene.look.well, well, depths_of(scene.look, zone))

    def _show_answer(self, before: Well, now: Well, rows: np.ndarray) -> None:
        pay, earlier = pay_in(now, rows), pay_in(before, rows)
        self.answer.setVisible(pay is not None)
        if pay and earlier:
            net, unknown, was = (length(thickness, now.depth_unit) for thickness in (*pay, earlier[0]))
            if net != was:
                self.answer.setText(tr("Net pay {net}, from {was}", net=net, was=was))
            elif pay[1]:
                self.answer.setText(tr("Net pay {net}; unknown {unknown}", net=net, unknown=unknown))
            else:
                self.answer.setText(tr("Net pay {net}", net=net))

    def _try(self, well: Well, zone: Zone, values: Values) -> None:
        if self._trial and self._trial.values == values:
            return
        project = edits.picked(self._bench.project, well, zone, values, self.scope.currentData())
        if edits.is_quick(well):
            project = edits.evaluated(project, well, summed=False)
            self._bench.previewed.emit(project)
        self._trial = _Trial(values, project)
        self._show_values(project.well(well.id), zone, values)

    def _type(self, name: str, value: object) -> None:
        assert self._scene
        well, zone = self._scene.look.well, self._scene.zone
        try:
            self._keep(
                edits.picked(self._bench.project, well, zone, {name: value}, self.scope.currentData()), well, zone
            )
        except InputError as error:
            self._say(error.message)

    def _keep(self, project: Project, well: Well, zone: Zone) -> None:
        # A pick in a well without zones must not make the next well open on all of its zones.
        self._zone_id, text = zone.id or self._zone_id, tr("Pick a parameter")
        edits.keep(self._bench, text, project, well)
        if self.scope.currentData() and len(project.wells) > 1:
            self._bench.status(tr("It is kept for the field. Evaluate all wells to bring the others up to date."))

    def _show_selection(self) -> None:
        if self._scene and self._scene.points:
            self.plot.select(self._bench.selection.depths)

    def _say(self, problem: str) -> None:
        show_text(self.problem, problem)


def _gather(project: Project, well: Well, chart: PickChart, zone_id: str | None, colors: theme.Theme) -> _Scene:
    look = quick_look(project, well)
    zones = {zone.id: zone for zone in (WHOLE_WELL, *look.zones)}
    zone = zones[zone_id] if zone_id in zones else _richest_zone(look)
    scene = _Scene(look, list(zones.values()), zone, used_in(project, look, zone), None, "")
    try:
        points = chart.points(look, zone, colors)
    except InputError as error:
        return scene._replace(lack=error.message)
    if not len(points.x):
        return scene._replace(lack=tr("No depth in this zone has these values."))
    return scene._replace(points=points)


def _richest_zone(look: QuickLook) -> Zone:
    """The named one with most net pay, or else with most net reservoir: where a user starts."""
    pay, reservoir = (np.bincount(look.zone_at, flag == 1) for flag in (look.net_pay, look.net_reservoir))
    return max(zip(look.zones, pay, reservoir, strict=True), key=lambda each: (each[0] is not OUTSIDE, *each[1:]))[0]
