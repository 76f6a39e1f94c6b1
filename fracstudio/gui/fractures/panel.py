"""The Picks panel: the stereonet, the rose and the table of some wells' picks, by zone and type."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pyqtgraph as pg
from pyqtgraph.GraphicsScene.mouseEvents import MouseClickEvent
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QSplitter, QWidget

from fracstudio.analyses.fractures.intensity import share_along_hole
from fracstudio.analyses.fractures.listing import picks_of
from fracstudio.gui.fractures.commands import say_what_azimuths_are
from fracstudio.gui.fractures.table import PicksTable
from fracstudio.gui.gathering import gather
from fracstudio.gui.pictures import enlarged, save_picture
from fracstudio.gui.selection import names_of
from fracstudio.gui.tool_bars import add_camera, add_wordless, tool_bar
from fracstudio.gui.widgets import button, fill_box, flush_column, label, tip
from fracstudio.gui.workbench import Workbench
from fracstudio.lengths import preferred_unit
from fracstudio.messages import joined, shortened, tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.given_names import name_title
from fracstudio.model.picks import DIP_DIRECTION, STRIKE, PickList, Picks, pick_tables
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.model.zones import zone_rows
from fracstudio.plots import theme
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.pick_colours import type_colours
from fracstudio.plots.pick_dials import Dials
from fracstudio.progress import Progress

SELECTED, EVERY, FRACTURES = "selected", "every", "fractures"
"""Choices of the boxes. A zone or a type goes by its name after a colon."""
LONGEST_NAME = 26
MOST_AT_ONCE = 30
"""The picks of more wells than this are gathered in a job."""
JOB = "fracture_picks"


def gathered(project: Project, wells: Sequence[Well], progress: Progress) -> tuple[PickList, np.ndarray]:
    """The wells' picks, and the name of the zone that each lies in."""
    lists, zones = [], [np.empty(0, object)]
    for well in progress.over(wells):
        picks = picks_of(well)
        if len(picks):
            reached, places = zone_rows(project.zones_of(well), picks.depth)
            lists.append(picks)
            zones.append(np.array([zone.name if zone else "" for zone in reached], dtype=object)[places])
    return PickList.joined(lists), np.concatenate(zones)


class PicksPanel(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self._wells: Sequence[Well] = ()
        self._source: object = None
        self._is_gathered = False
        """It stays false if the user cancels the job."""
        self._picks, self._zones = PickList.joined([]), np.empty(0, object)
        self._cloud: Cloud | None = None
        self.wells, self.zone, self.type = (_box(name) for name in (tr("Wells"), tr("Zone"), tr("Type")))
        fill_box(self.wells, {SELECTED: tr("Selected wells"), EVERY: tr("All wells")})
        self.with_planes = QCheckBox(tr("Microseismic planes"))
        self.with_planes.setChecked(True)
        self.dials, self.table, self.view = Dials(), PicksTable(bench), pg.GraphicsView()
        self.dials.net.with_mechanisms = False  # Their axes would be taken for the poles of picks.
        self.view.setCentralItem(self.dials)
        self.view.setMinimumSize(200, 120)
        self.question, self.asking = label(tone="warning"), QWidget()
        self.answers = {
            DIP_DIRECTION: button(tr("Dip directions"), partial(self._answer, DIP_DIRECTION)),
            STRIKE: button(tr("Strikes"), partial(self._answer, STRIKE)),
        }
        self._lay_out()
        self._connect()

    def refresh(self) -> None:
        bench, well = self._bench, self._bench.selection.well
        if not well:
            return
        project = bench.project
        wells = project.field_of(well).wells if self.wells.currentData() == EVERY else tuple(bench.selection.wells)
        self._ask_about(well)
        self._show_planes()
        source = (wells, project.schemes, project.zoning, preferred_unit())
        if source == self._source and (self._is_gathered or bench.jobs.find(JOB)):
            self._show_selection()
            return
        self._source, self._wells, self._is_gathered = source, wells, False
        work = partial(gathered, project, wells)
        gather(bench, JOB, tr("Gather the picks"), work, self._take, at_once=len(wells) <= MOST_AT_ONCE)

    def _lay_out(self) -> None:
        bar, row = tool_bar(), QHBoxLayout(self.asking)
        for widget in (self.wells, self.zone, self.type):
            bar.addWidget(widget)
        self._planes_action = bar.addWidget(self.with_planes)
        bar.addSeparator()
        add_camera(bar, self._save_picture)
        add_wordless(bar, tr("Export table…"), "table-arrow-right", self.table.export)
        row.addWidget(self.question, 1)
        for each in self.answers.values():
            row.addWidget(each)
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        splitter.addWidget(self.view)
        splitter.addWidget(self.table)
        splitter.setSizes([640, 360])
        flush_column(self, bar, self.asking).addWidget(splitter, 1)

    def _connect(self) -> None:
        bench, follow = self._bench, self._bench.docks.all["fracture_picks"].follow
        changes = bench.selection.changed, bench.theme_changed, bench.units_changed
        follow(self.refresh, *changes, self.wells.activated, self.with_planes.toggled)
        follow(self._show_planes, bench.selection.planes_changed)
        follow(self._show_selection, bench.selection.picks_changed)
        for box in (self.zone, self.type):
            box.activated.connect(self._show_chosen)
        self.view.sceneObj.sigMouseClicked.connect(self._clicked)

    def _take(self, found: tuple[PickList, np.ndarray]) -> None:
        self._is_gathered = True
        self._picks, self._zones = found
        zones, types = dict.fromkeys(self._zones.tolist()), sorted(set(self._picks.types.tolist()))
        fill_box(
            self.zone, {EVERY: tr("All zones")} | {f":{name}": shortened(name, LONGEST_NAME) for name in zones if name}
        )
        named = {f":{name}": shortened(name_title(name), LONGEST_NAME) or tr("no type") for name in types}
        fill_box(self.type, {EVERY: tr("All types"), FRACTURES: tr("Natural fractures")} | named)
        self.zone.setEnabled(self.zone.count() > 1)
        self._show_chosen()

    def _show_chosen(self) -> None:
        picks, zone, kind = self._picks, self.zone.currentData(), self.type.currentData()
        kept = np.ones(len(picks), bool) if zone == EVERY else self._zones == zone[1:]
        if kind != EVERY:
            kept &= picks.is_fracture if kind == FRACTURES else picks.types == kind[1:]
        self.table.show_picks(picks.take(kept), type_colours(picks.types.tolist()))
        self._show_selection()

    def _show_selection(self) -> None:
        shown = self.table.rows
        # Bedding has no place in a rose of fractures, unless it is the one type that is asked for.
        in_rose = None if self.type.currentData() == EVERY else np.ones(len(shown.picks), bool)
        self.dials.show_picks(shown.picks, self._bench.selection.picks, shown.colours, in_rose)
        self.table.follow_selection()

    def _catalog(self) -> Catalog | None:
        well, catalog = self._bench.selection.well, self._bench.selection.catalog
        return catalog if well and catalog and catalog.planes and catalog.is_synthetic == well.is_synthetic else None

    def _show_planes(self) -> None:
        catalog, colours = self._catalog(), theme.current()
        self.view.setBackground(colours.background)
        self._planes_action.setVisible(catalog is not None)
        if catalog is None or not self.with_planes.isChecked():
            self._cloud = None
            self.dials.show_no_cloud(colours)
            return
        self.with_planes.setToolTip(tip(tr("The planes of {catalog}", catalog=catalog.name)))
        if self._cloud is None or self._cloud.catalog is not catalog:
            self._cloud = Cloud.of(catalog, colours)
        cloud = replace(self._cloud, theme=colours, selected_planes=frozenset(self._bench.selection.plane_ids))
        self.dials.show_cloud(cloud)

    def _clicked(self, event: MouseClickEvent) -> None:
        selection, adding = self._bench.selection, bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        selection.select_picks(self.dials.picks_at(event.scenePos()), adding)
        if self._cloud:
            kept = selection.plane_ids if adding else ()
            selection.select_planes(dict.fromkeys([*kept, *self.dials.planes_at(event.scenePos())]))

    def _ask_about(self, well: Well) -> None:
        picks = _unsettled(well)
        self.asking.setVisible(picks is not None)
        if picks:
            question, hint = tr("Are the azimuths of {name} dip directions or strikes?", name=picks.name), ""
            as_dips, as_strikes = (share_along_hole(well, replace(picks, azimuth_is=each)) for each in self.answers)
            if as_dips != as_strikes and np.isfinite(as_dips):
                hint = tr(
                    "Few picks should lie along the hole: {dips:.1%} do as dip directions, {strikes:.1%} as strikes.",
                    dips=as_dips,
                    strikes=as_strikes,
                )
            self.question.setText(joined([question, hint]))

    def _answer(self, azimuth_is: str) -> None:
        well = self._bench.selection.well
        if well and (picks := _unsettled(well)):
            say_what_azimuths_are(self._bench, picks, azimuth_is)

    def _save_picture(self) -> None:
        caption = joined([names_of(self._wells), self.zone.currentText(), self.type.currentText()], ", ")
        save_picture(self._bench, partial(enlarged, self.view, caption), tr("Picks"))


def _unsettled(well: Well) -> Picks | None:
    return next((picks for picks in pick_tables(well) if not picks.azimuth_is), None)


def _box(name: str) -> QComboBox:
    box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
    box.setAccessibleName(name)
    return box
