"""The Events panel: the 3D view, the map and the section, with their tools."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QAction, QActionGroup, QCursor
from PySide6.QtWidgets import QMenu

from fracstudio.analyses.event_errors import KEY
from fracstudio.analyses.frames import unplaced
from fracstudio.errors import InputError
from fracstudio.gui.events.commands import PlaneCommands
from fracstudio.gui.events.filter_menu import FilterMenu
from fracstudio.gui.events.panel import Panel
from fracstudio.gui.events.scene import Scene
from fracstudio.gui.events.stage_choice import StageBox
from fracstudio.gui.events.time_bar import TimeBar
from fracstudio.gui.events.views import LAYOUTS, Views
from fracstudio.gui.frames import place_well
from fracstudio.gui.number_field import NumberField
from fracstudio.gui.running import run_analysis
from fracstudio.gui.tool_bars import add_worded, tool_bar
from fracstudio.gui.widgets import NarrowBox, fill_box, label, literal, tip
from fracstudio.gui.workbench import Command
from fracstudio.messages import tr, trn
from fracstudio.model.well import Well
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.colouring import choices

LABORATORY = 2.0
"""Metres. A smaller cloud lies in a sample, and no well passes it."""


class EventsPanel(Panel):
    def __init__(self, scene: Scene, commands: PlaneCommands) -> None:
        self.views = Views(scene)
        super().__init__(scene, commands, self.views, with_text=False)
        self.time_bar, self.lasso_bar = TimeBar(scene), tool_bar(with_text=True)
        self._add_layouts()
        self._add_looks()
        self._add_tools()
        self._add_filter_state()
        self._lassoed = label(tone="heading", wrap=False)
        self._lassoed.setContentsMargins(4, 0, 8, 0)
        self.lasso_bar.addWidget(self._lassoed)
        self.lasso_bar.addActions([*commands.on_events, commands.clear])
        self.column.addWidget(self.time_bar)
        self.views.lay_over(self.lasso_bar)
        self.views.arranged.connect(self._show_layout)
        self._show_layout()
        # Later, because building the panel and colouring a large catalog would together hold up the window.
        QTimer.singleShot(0, self, partial(scene.watch, "events", self._show))

    def _add_layouts(self) -> None:
        group = QActionGroup(self)
        self.layouts: dict[str, QAction] = {}
        for number, (key, (title, help)) in enumerate(LAYOUTS.items(), 1):
            self.layouts[key] = action = self._add_view_tool(
                title, partial(self.views.arrange, key), "", str(number), help
            )
            action.setCheckable(True)
            group.addAction(action)
        self.azimuth = NumberField(self.views.section.azimuth, unit="°", whole=True, step=5)
        self.azimuth.setFixedWidth(self.fontMetrics().horizontalAdvance("0000000"))
        self.azimuth.setToolTip(tr("The direction of the section's line"))
        self.azimuth.edited.connect(self._turn_section)
        self._azimuth_action = self.tools.addWidget(self.azimuth)
        self.tools.addSeparator()

    def _add_looks(self) -> None:
        scene = self.scene
        self.colours = NarrowBox(8)
        self.colours.currentIndexChanged.connect(lambda: scene.set(colour_key=self.colours.currentData()))
        caption = label(tr("Colour"), "muted", wrap=False)
        caption.setContentsMargins(4, 0, 4, 0)
        self.tools.addWidget(caption)
        self.tools.addWidget(self.colours)
        self._stage_action = self.tools.addWidget(StageBox(self.bench.selection))
        shown = QMenu(self)
        for text, name in (
            (tr("Size by magnitude"), "sized"),
            (tr("Planes"), "with_planes"),
            (tr("Wells"), "with_wells"),
            (tr("Error bars"), "with_errors"),
            (tr("The stage's stimulated volume"), "with_body"),
            (tr("Beachballs on the map"), "with_beachballs"),
        ):
            action = shown.addAction(text)
            action.setCheckable(True)
            action.setChecked(True)
            action.toggled.connect(lambda on, name=name: scene.set(**{name: on}))
        add_worded(self.tools, tr("Show"), "eye-outline", shown)
        self.filters = FilterMenu(scene, self)
        add_worded(self.tools, tr("Filter"), "filter-outline", self.filters)
        self._unplaced_menu = QMenu(self, toolTipsVisible=True)
        self.place_wells = add_worded(self.tools, tr("Place well…"), "map-marker-question-outline")
        self.place_wells.setToolTip(tr("A well is not drawn, because its position among these events is not known"))
        self.place_wells.setVisible(False)
        self.place_wells.triggered.connect(self._place_well)
        self.tools.addSeparator()

    def _add_tools(self) -> None:
        help = tr("Draw round events to edit planes. Shift and drag does the same, and Ctrl adds to them")
        self.lasso = self._add_view_tool(
            tr("Lasso"), lambda: self.scene.set(lassoing=self.lasso.isChecked()), "lasso", "L", help
        )
        self.lasso.setCheckable(True)
        self._add_view_tool(
            tr("Map view"), self.views.look_down, "compass-outline", "M", tr("Look straight down, with north up")
        )
        self._add_view_tool(
            tr("Along strike"), self._along_strike, "angle-acute", "S", tr("See the selected plane edge-on")
        )
        self._add_view_tool(tr("Fit"), self.views.fit, "fit-to-screen-outline", "F", tr("Show the whole cloud"))
        self.add_picture_tool(self.views, "events")

    def _add_filter_state(self) -> None:
        self.filter_bar, self.passing = tool_bar(with_text=True), label(tone="heading", wrap=False)
        self.views.lay_over(self.filter_bar, Qt.AlignmentFlag.AlignLeft)
        self.passing.setContentsMargins(8, 0, 4, 0)
        self.filter_bar.addWidget(self.passing)
        self.search_shown = add_worded(self.filter_bar, tr("Find planes in these"), "layers-search-outline")
        self.search_shown.setToolTip(tr("Search only the events that the filter shows. Accepted planes are kept"))
        self.search_shown.triggered.connect(partial(self.bench.attempt, self._search_shown))

    def _add_view_tool(self, text: str, command: Command, icon: str, key: str, help: str) -> QAction:
        commands = self.commands
        self.tools.addAction(action := commands.action(commands.view_menu, text, command, icon, key, help))
        return action

    def _show(self, cloud: Cloud) -> None:
        catalog, offered = cloud.catalog, choices(cloud.catalog)
        with QSignalBlocker(self.colours):
            fill_box(self.colours, offered, self.scene.colour_key)
        if cloud.shown is not None:
            passing = np.count_nonzero(cloud.shown)
            self.passing.setText(tr("{passing:,} of {events:,}", passing=passing, events=catalog.size))
        self._stage_action.setVisible(bool(catalog.stages))
        self.filter_bar.setVisible(cloud.shown is not None)
        self.filter_bar.raise_()
        self.place_wells.setVisible(any(self._unplaced(cloud)))
        self.lasso_bar.setVisible(cloud.selected_events is not None)
        if cloud.selected_events is not None:
            self.lasso_bar.raise_()
            self._lassoed.setText(trn("{count:,} event", "{count:,} events", len(cloud.selected_events)))
        self.views.show_cloud(cloud)
        self.time_bar.show_cloud(cloud)

    def _search_shown(self) -> None:
        if catalog := self.scene.catalog:
            only = tuple(map(str, self.scene.filter.conditions(catalog)))
            run_analysis(self.bench, KEY, catalog, given={"only": only})

    def _show_layout(self) -> None:
        self.layouts[self.views.current].setChecked(True)
        self._azimuth_action.setVisible(self.views.current in ("section", "all"))
        if self.scene.probe.works is False:
            self.layouts["3d"].setEnabled(False)
            self.layouts["3d"].setToolTip(tr("The 3D view needs OpenGL 2.1, which this display does not offer."))

    def _unplaced(self, cloud: Cloud) -> Iterator[Well]:
        wells = self.bench.project.wells if cloud.space.size > LABORATORY else ()
        return (well for well in wells if well.path and unplaced(well, cloud.catalog))

    def _place_well(self) -> None:
        """Of several, the user first chooses one."""
        if not (cloud := self.scene.cloud):
            return
        menu = self._unplaced_menu
        menu.clear()
        for well in self._unplaced(cloud):
            place = partial(self.bench.attempt, partial(place_well, self.bench, well.id, cloud.catalog.id))
            menu.addAction(literal(f"{well.name}…"), place).setToolTip(tip(unplaced(well, cloud.catalog)))
        if len(menu.actions()) == 1:
            menu.actions()[0].trigger()
        else:
            menu.popup(QCursor.pos())

    def _turn_section(self, azimuth: int) -> None:
        self.azimuth.set_value(azimuth % 360)
        self.views.section.turn_to(azimuth)

    def _along_strike(self) -> None:
        if not (cloud := self.scene.cloud) or not cloud.selection:
            raise InputError(tr("Select a plane first: click one of its events, or its row in the table."))
        plane = cloud.selection[0]
        self._turn_section(round(plane.drawn[0] + 90))
        self.views.look_along(plane)
