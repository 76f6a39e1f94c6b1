"""The Map panel: select wells, draw a section, and colour the wells by a figure of a zone."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAction, QImage, QKeySequence, QPolygonF, QShortcut
from PySide6.QtWidgets import QApplication, QToolBar, QWidget

from fracstudio.analyses.field.plan import Plan, plan_of
from fracstudio.analyses.field.zone_figures import Figure, figure_values, figures_of
from fracstudio.analyses.positions import along_line
from fracstudio.gui.gathering import gather
from fracstudio.gui.pictures import enlarged, save_picture
from fracstudio.gui.style import icon
from fracstudio.gui.tool_bars import add_camera, add_wordless, tool_bar
from fracstudio.gui.widgets import NarrowBox, fill_box, flush_column, label
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import dotted, joined, listed, shortened, tr, trn
from fracstudio.model.project import Project
from fracstudio.model.table import Column
from fracstudio.plots import theme
from fracstudio.plots.crossplot.lasso import Lasso
from fracstudio.plots.field_map import CORRIDOR, FieldMap
from fracstudio.progress import Progress


class Content(NamedTuple):
    plan: Plan
    offered: list[Figure]
    values: Column | None


def content_of(field: Project, figure: Figure | None, zone: str, progress: Progress) -> Content:
    plan = plan_of(field, field.wells, field.catalogs, progress.part(0, 0.3), zone if figure else "")
    offered = figures_of(plan.wells, progress.part(0.3, 0.6))
    if figure not in offered:
        return Content(plan, offered, None)
    assert figure
    return Content(plan, offered, figure_values(field, plan.wells, figure, zone, progress.part(0.6, 1)))


class MapPanel(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self._shows: object = None
        self.content: Content | None = None
        self._corners: list[tuple[np.ndarray, int | None]] = []
        """Of the section under way, each with the row of the well that it is on."""
        self.plot = FieldMap()
        self._lasso = Lasso(self.plot.vb)
        self._lasso.hide()
        self.view = pg.PlotWidget(plotItem=self.plot)
        self.view.setAcceptDrops(False)
        self.figure, self.zone = NarrowBox(17), NarrowBox(17)
        self.figure.setToolTip(tr("What colours the wells"))
        self.zone.setToolTip(tr("The zone that the figure is of"))
        self.summary = label(tone="muted", wrap=False)
        self.summary.setContentsMargins(8, 2, 8, 3)
        flush_column(self, self._toolbar(), self.view, self.summary)
        for keys, command in (("Return", self._end_section), ("Enter", self._end_section), ("Esc", self._put_away)):
            QShortcut(QKeySequence(keys), self.view, command, context=Qt.ShortcutContext.WidgetShortcut)
        dock = bench.docks.all["map"]
        dock.came_forward.connect(self._forget_if_cancelled)
        dock.follow(self.refresh, bench.selection.changed, self.zone.activated, self.figure.activated)
        dock.follow(self._draw, bench.theme_changed, bench.units_changed)
        self._lasso.outlined.connect(self._follow_lasso)
        self.view.scene().sigMouseClicked.connect(self._clicked)
        self.view.scene().sigMouseMoved.connect(self._moved)

    def refresh(self) -> None:
        bench = self._bench
        if not (well := bench.selection.well):
            return
        field = bench.project.field_of(well)
        self._offer_zones(field)
        asked = field, self.figure.currentData(), self.zone.currentData()
        if asked != self._shows:
            self._shows = asked
            gather(bench, "map", tr("Map"), partial(content_of, *asked), self._show, at_once=False)
        self._show_selection()

    def picture(self) -> QImage:
        return enlarged(self.view, self.zone.currentText() if self.figure.currentData() else "")

    def _forget_if_cancelled(self) -> None:
        if not self._bench.jobs.find("map"):
            self._shows = None

    def _toolbar(self) -> QToolBar:
        bar = tool_bar()
        self.lasso = bar.addAction(icon("lasso"), tr("Lasso"))
        self.lasso.setToolTip(tr("Drag round wells to select them"))
        self.section = bar.addAction(icon("vector-polyline"), tr("Draw a section"))
        self.section.setToolTip(tr("Click wells in order, or click out a line past them"))
        for action in (self.lasso, self.section):
            action.setCheckable(True)
            action.toggled.connect(partial(self._take_tool, action))
        bar.addSeparator()
        bar.addWidget(self.figure)
        self._zone_place = bar.addWidget(self.zone)
        add_wordless(bar, tr("Fit the wells"), "fit-to-screen-outline", self.plot.fit)
        add_camera(bar, lambda: save_picture(self._bench, self.picture, tr("Map")))
        return bar

    def _offer_zones(self, field: Project) -> None:
        zones = {zone.id: zone.name for scheme in field.ranked_schemes for zone in scheme.zones}
        figure = self.figure.currentData()
        needs_zone = figure is not None and not figure.key
        fill_box(self.zone, zones if needs_zone and zones else {"": tr("Whole well"), **zones})
        self._zone_place.setVisible(bool(figure and zones))

    def _show(self, content: Content) -> None:
        self.content = content
        self._corners = []
        titles = {each: joined([each.result_title, each.title], ": ") for each in content.offered}
        fill_box(self.figure, {None: tr("Colour by…")} | titles)
        self._draw()

    def _draw(self) -> None:
        self.view.setBackground(theme.current().background)
        if self.content:
            self.plot.show_plan(self.content.plan, theme.current(), self.content.values)
            self._show_selection()

    def _show_selection(self) -> None:
        selection = self._bench.selection
        self.plot.select([well.id for well in selection.wells], selection.ordered)
        self._describe()

    def _describe(self) -> None:
        if self.section.isChecked():
            self.summary.setText(tr("Click wells in order, or click out a line past them. Double-click to end it."))
            return
        if self.content is None:
            return
        plan, _, values = self.content
        parts = [trn("{count:,} well", "{count:,} wells", len(plan.wells))]
        if len(self.plot.selected) > 1:
            parts.append(trn("{count:,} is selected", "{count:,} are selected", len(self.plot.selected)))
        if values and (lacking := len(plan.wells) - values.count):
            parts.append(
                trn(
                    "{count:,} is hollow: its figure is unknown or out of date",
                    "{count:,} are hollow: their figure is unknown or out of date",
                    lacking,
                )
            )
        if plan.unplaced:
            names = listed(map(shortened, plan.unplaced), most=2)
            parts.append(tr("No position on this grid: {names} (see Overview > Wellheads)", names=names))
        self.summary.setText(dotted(parts))

    def _take_tool(self, tool: QAction, taken: bool) -> None:
        if taken:
            (self.section if tool is self.lasso else self.lasso).setChecked(False)
            self.view.setFocus()
        self._lasso.setVisible(self.lasso.isChecked())
        drawing = self.lasso.isChecked() or self.section.isChecked()
        self.view.viewport().setCursor(Qt.CursorShape.CrossCursor if drawing else Qt.CursorShape.ArrowCursor)
        self._corners = []
        self._sketch([])
        self._describe()

    def _put_away(self) -> None:
        self.lasso.setChecked(False)
        self.section.setChecked(False)

    def _ids(self, rows: Sequence[int]) -> list[str]:
        return [self.plot.plan.wells[row].id for row in rows] if self.plot.plan else []

    def _corner_at(self, place: QPointF) -> tuple[np.ndarray, int | None]:
        row = self.plot.well_at(self.plot.vb.mapFromScene(place))
        if row is not None and self.plot.plan:
            return self.plot.plan.spots[row], row
        return np.array(self.plot.vb.mapSceneToView(place).toTuple()), None

    def _clicked(self, event: Any) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not self.plot.vb.sceneBoundingRect().contains(
            event.scenePos()
        ):
            return
        corner, selection = self._corner_at(event.scenePos()), self._bench.selection
        if self.section.isChecked() and event.double():
            self._end_section()
        elif self.section.isChecked():
            self._corners.append(corner)
            self._sketch(self._corners)
        elif corner[1] is not None:
            (clicked,) = self._ids([corner[1]])
            others = [well.id for well in selection.wells] if _is_adding() else []
            selection.select_several(
                [id for id in others if id != clicked] if clicked in others else [clicked, *others]
            )
            if event.double():
                self._bench.docks.show("logs")

    def _moved(self, place: QPointF) -> None:
        if not self.plot.vb.sceneBoundingRect().contains(place):
            return
        corner = self._corner_at(place)
        if self._corners:
            self._sketch([*self._corners, corner])
        self._bench.status("" if corner[1] is None else self.plot.labels[corner[1]])

    def _sketch(self, corners: Sequence[tuple[np.ndarray, int | None]]) -> None:
        """Corners that are all on wells mean those wells. Any other line takes every well that it passes."""
        plot, rows = self.plot, [row for _, row in corners if row is not None]
        plot.sketch = np.array([xy for xy, _ in corners]).reshape(-1, 2)
        if plot.plan and len(corners) > max(len(rows), 1):
            along, gap = along_line(plot.plan.spots, plot.sketch)
            rows = [row for row in np.argsort(along).tolist() if gap[row] <= CORRIDOR * plot.metres_a_pixel]
        plot.sketched = list(dict.fromkeys(rows))
        plot.redraw()

    def _end_section(self) -> None:
        if not self.section.isChecked():
            return
        self._sketch(self._corners)
        ids, bench = self._ids(self.plot.sketched), self._bench
        self._put_away()
        if len(ids) < 2:
            bench.status(tr("A section needs two wells or more."))
            return
        bench.selection.select_several(ids, ordered=True)
        bench.docks.show("correlation")

    def _follow_lasso(self, outline: QPolygonF, done: bool) -> None:
        self.plot.outline = QPolygonF() if done else outline
        self.plot.redraw()
        if done and self.plot.plan:
            places = (QPointF(*xy) for xy in self.plot.pixels(self.plot.plan.spots).tolist())
            rows = [row for row, at in enumerate(places) if outline.containsPoint(at, Qt.FillRule.WindingFill)]
            earlier = [well.id for well in self._bench.selection.wells] if _is_adding() else []
            if rows:
                self._bench.selection.select_several([*earlier, *self._ids(rows)])


def _is_adding() -> bool:
    keys = Qt.KeyboardModifier
    return bool(QApplication.keyboardModifiers() & (keys.ControlModifier | keys.ShiftModifier))
