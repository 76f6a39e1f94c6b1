"""The Events panel: the 3D view, the map and the section, with their tools."""

from __future__ import annotations

from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import QAction, QActionGroup, QCursor
from PySide6.QtWidgets import QComboBox, QMenu, QSpinBox

from fracstudio.analyses.frames import unplaced
from fracstudio.errors import InputError
from fracstudio.gui.events.filter_bar import FilterMenu, TimeBar
from fracstudio.gui.events.panel import Panel
from fracstudio.gui.events.scene import Scene
from fracstudio.gui.events.views import LAYOUTS, Views
from fracstudio.gui.frames import place_well
from fracstudio.gui.tool_bars import add_worded, tool_bar
from fracstudio.gui.widgets import label, literal, tip
from fracstudio.gui.workbench import Command
from fracstudio.model.well import Well
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.colouring import COLUMN, choices
from fracstudio.wording import counted

LABORATORY = 2.0
"""Metres. A smaller cloud lies in a sample, and no well passes it."""


class EventsPanel(Panel):
    def __init__(self, scene: Scene) -> None:
        self.views = Views(scene)
        super().__init__(scene, self.views, with_text=False)
        self.time_bar, self.lasso_bar = TimeBar(scene), tool_bar(with_text=True)
        self._add_layouts()
        self._add_looks()
        self._add_tools()
        self._lassoed = label(tone="heading", wrap=False)
        self._lassoed.setContentsMargins(4, 0, 8, 0)
        self.lasso_bar.addWidget(self._lassoed)
        self.lasso_bar.addActions([*scene.commands.on_events, scene.commands.clear])
        self.column.addWidget(self.time_bar)
        self.lasso_bar.setStyleSheet("QToolBar { background: palette(window); border: 1px solid palette(highlight); }")
        self.views.lay_over(self.lasso_bar)
        self.lasso_bar.hide()
        self.views.arranged.connect(self._show_layout)
        self._show_layout()
        # Later, because building the panel and colouring a large catalog would together hold up the window.
        QTimer.singleShot(0, self, partial(scene.watch, "events", self._show))

    def _add_layouts(self) -> None:
        group = QActionGroup(self)
        self.layouts: dict[str, QAction] = {}
        for number, (name, help) in enumerate(LAYOUTS.items(), 1):
            self.layouts[name] = action = self._add_view_tool(
                name, partial(self.views.arrange, name), "", str(number), help
            )
            action.setCheckable(True)
            group.addAction(action)
        self.azimuth = QSpinBox(maximum=359, singleStep=5, suffix="°", value=90)
        self.azimuth.setWrapping(True)
        self.azimuth.setToolTip("The direction of the section's line")
        self.azimuth.valueChanged.connect(self.views.section.turn_to)
        self._azimuth = self.tools.addWidget(self.azimuth)
        self.tools.addSeparator()

    def _add_looks(self) -> None:
        scene = self.scene
        self.colours = QComboBox(minimumContentsLength=8)
        self.colours.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.colours.currentIndexChanged.connect(lambda: scene.set(colour_key=self.colours.currentData()))
        self.tools.addWidget(label(" Colour ", "muted", wrap=False))
        self.tools.addWidget(self.colours)
        shown = QMenu(self)
        for text, name in (("Size by magnitude", "sized"), ("Planes", "with_planes"), ("Wells", "with_wells")):
            action = shown.addAction(text)
            action.setCheckable(True)
            action.setChecked(True)
            action.toggled.connect(lambda on, name=name: scene.set(**{name: on}))
        add_worded(self.tools, "Show", "eye-outline", shown)
        self.filters = FilterMenu(scene, self)
        self._filter_button = add_worded(self.tools, "Filter", "filter-outline", self.filters)
        self._unplaced_menu = QMenu(self, toolTipsVisible=True)
        self.place_wells = add_worded(self.tools, "Place well…", "map-marker-question-outline")
        self.place_wells.setToolTip("A well is not drawn, because its position among these events is not known")
        self.place_wells.setVisible(False)
        self.place_wells.triggered.connect(self._place_well)
        self.tools.addSeparator()

    def _add_tools(self) -> None:
        help = "Draw round events to edit planes. Shift and drag does the same, and Ctrl adds to them"
        self.lasso = self._add_view_tool(
            "Lasso", lambda: self.scene.set(lassoing=self.lasso.isChecked()), "lasso", "L", help
        )
        self.lasso.setCheckable(True)
        self._add_view_tool(
            "Map view", self.views.look_down, "compass-outline", "M", "Look straight down, with north up"
        )
        self._add_view_tool("Along strike", self._along_strike, "angle-acute", "S", "See the selected plane edge-on")
        self._add_view_tool("Fit", self.views.fit, "fit-to-screen-outline", "F", "Show the whole cloud")
        self.add_picture_tool(self.views, "events")
        commands = self.scene.commands
        commands.action(commands.view_menu, "Play", self.time_bar.play.toggle, "play", "Space", "Play through time")

    def _add_view_tool(self, text: str, command: Command, icon: str, key: str, help: str) -> QAction:
        commands = self.scene.commands
        self.tools.addAction(action := commands.action(commands.view_menu, text, command, icon, key, help))
        return action

    def _show(self, cloud: Cloud) -> None:
        catalog, offered = cloud.catalog, choices(cloud.catalog)
        with QSignalBlocker(self.colours):
            if offered != [self.colours.itemData(row) for row in range(self.colours.count())]:
                self.colours.clear()
                for key in offered:
                    self.colours.addItem(key.removeprefix(COLUMN), key)
                self.colours.view().setMinimumWidth(self.colours.view().sizeHintForColumn(0) + 24)
            self.colours.setCurrentIndex(offered.index(self.scene.colour_key))
        passing = "Filter" if cloud.shown is None else f"{np.count_nonzero(cloud.shown):,} of {catalog.size:,}"
        self._filter_button.setText(passing)
        self.place_wells.setVisible(bool(self._unplaced(cloud)))
        self.lasso_bar.setVisible(cloud.selected_events is not None)
        if cloud.selected_events is not None:
            self.lasso_bar.raise_()
            self._lassoed.setText(counted(len(cloud.selected_events), "event"))
        self.views.show_cloud(cloud)
        self.time_bar.show_cloud(cloud)

    def _show_layout(self) -> None:
        self.layouts[self.views.current].setChecked(True)
        self._azimuth.setVisible(self.views.current in ("Section", "All"))
        if self.scene.probe.works is False:
            self.layouts["3D"].setEnabled(False)
            self.layouts["3D"].setToolTip("The 3D view needs OpenGL 2.1, which this display does not offer.")

    def _unplaced(self, cloud: Cloud) -> list[Well]:
        wells = self.bench.project.wells if cloud.space.size > LABORATORY else ()
        return [well for well in wells if well.path and unplaced(well, cloud.catalog)]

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

    def _along_strike(self) -> None:
        if not (cloud := self.scene.cloud) or not cloud.selection:
            raise InputError("Select a plane first: click one of its events, or its row in the table.")
        plane = cloud.selection[0]
        self.azimuth.setValue(round(plane.dip_direction) % 360)
        self.views.look_along(plane)
