"""The Logs panel: the current well's tracks under a bar of tools."""

from __future__ import annotations

import re
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QShortcut
from PySide6.QtWidgets import QComboBox, QMenu, QSizePolicy, QToolBar, QWidget

from fracstudio.gui.damage import DamageCover
from fracstudio.gui.depth_tools import DepthTool
from fracstudio.gui.fractures.picker import TOOL as PICK_TOOL
from fracstudio.gui.pictures import save_picture
from fracstudio.gui.selection import Part
from fracstudio.gui.tool_bars import add_camera, add_worded, tool_bar
from fracstudio.gui.tracks import menus
from fracstudio.gui.tracks.editor import TrackEditor
from fracstudio.gui.tracks.folding import group_title
from fracstudio.gui.tracks.tool_picker import ToolPicker
from fracstudio.gui.tracks.tops import edit_top
from fracstudio.gui.widgets import flush_column, label, literal, popup_menu
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import joined, shortened, tr, trn
from fracstudio.model import units
from fracstudio.model.plane import Tadpole
from fracstudio.model.project import Project
from fracstudio.model.vertical import has_sea_level, vertical_source
from fracstudio.model.well import Well
from fracstudio.model.zones import Top
from fracstudio.plots.tracks.depth import quick_step
from fracstudio.plots.tracks.legend import Legend
from fracstudio.plots.tracks.sheet import LogSheet

FIT = tr("Fit")
MEASURED, VERTICAL, SUBSEA = range(3)
"""The places in the box of depth references."""
RATIOS = (50, 100, 200, 500, 1000, 2000, 5000)


class LogsPanel(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench, self._dock = bench, bench.docks.all["logs"]
        self.view, self.legend = TrackEditor(bench), Legend()
        self.name = label(tone="heading", wrap=False)
        self.scale = _box(
            [FIT, *(f"1:{ratio}" for ratio in RATIOS)], tr("The true scale; type any other. Ctrl+wheel zooms.")
        )
        self.unit = _box(["m", "ft"], tr("The unit in which lengths are shown, here and everywhere else"))
        self.reference = _box(
            [tr("MD"), tr("TVD"), tr("TVDSS")], tr("Measured depth, true vertical depth, or that below sea level")
        )
        self.hint = label("", "muted")
        self.hint.setContentsMargins(8, 2, 8, 6)
        self.layout_menu, self.groups_menu = QMenu(self), QMenu(self)
        self._followed_part: Part | None = None
        self._previewed: Project | None = None
        """The project as a drag or a tool under way would leave it, until the selection or the project changes."""
        flush_column(self, self._toolbar(), self.hint, self.view, self.legend)
        self.cover = DamageCover(self, bench.document)
        self._connect()

    def refresh(self) -> None:
        self.cover.attempt(self._show_well)

    def _show_well(self) -> None:
        self.view.drop_gesture()
        if not (well := self._bench.selection.well):
            return
        is_other = not self.view.tracks or self.view.tracks.well.id != well.id
        part = self._bench.selection.part
        if part and part != self._followed_part:
            self.view.folding.bring_forward(part.result, part.kind)
        self._followed_part = part
        self.view.show_well(self._bench.project, well)
        self.name.setText(self.name.fontMetrics().elidedText(well.name, Qt.TextElideMode.ElideMiddle, 150))
        self.unit.setEnabled(units.convertible(well.depth_unit, "m"))
        self.reference.setEnabled(units.convertible(well.depth_unit, "m"))
        self.hint.setText(
            tr("{well} has no logs yet. Drop a log file on the window to add them.", well=shortened(well.name))
        )
        self.hint.setVisible(not well.imported_curves)
        self.picker.offer_for(well)
        self._show_axis()
        if is_other:
            self._show_selection()

    def picture(self) -> QImage:
        view = self.view
        axis = view.axis
        layout = tuple(track for place, track in enumerate(view.layout_shown) if place not in view.tracks.folded)
        sheet = LogSheet(self._bench.project, view.well, layout, axis.unit, axis.path is not None, axis.subsea)
        return sheet.picture(view.window_shown, max(view.edges[-1], 90 * (len(layout) + 1)))

    def _save_picture(self) -> None:
        save_picture(self._bench, self.picture, tr("{well} logs", well=self.view.well.name))

    def _toolbar(self) -> QToolBar:
        bar = tool_bar()
        self.name.setContentsMargins(2, 0, 8, 0)
        self.scale.setEditable(True)
        self.scale.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.scale.setCompleter(None)  # type: ignore[arg-type]
        self.scale.setMinimumContentsLength(7)
        for widget in (self.name, self.scale, self.unit, self.reference):
            bar.addWidget(widget)
        bar.addSeparator()
        adding = DepthTool(tr("Add top"), "format-align-top", tr("Click a depth to put a top there."), self._add_top)
        self.picker = ToolPicker(bar, (adding, PICK_TOOL, *self._bench.depth_tools))
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(gap)
        self.more = add_worded(bar, "", "unfold-more-vertical", self.groups_menu)
        self.more.setToolTip(tr("There is no room for every track. Choose which are shown"))
        layouts = add_worded(bar, tr("Tracks"), "view-column-outline", self.layout_menu)
        layouts.setToolTip(tr("Add a track, or use or save a template"))
        add_camera(bar, self._save_picture)
        return bar

    def _connect(self) -> None:
        bench, selection, view = self._bench, self._bench.selection, self.view
        selection.changed.connect(partial(self._keep_preview, None))
        bench.previewed.connect(self._keep_preview)
        self._dock.follow(self.refresh, selection.changed, bench.theme_changed, bench.units_changed)
        self._dock.follow(self._show_preview, bench.previewed)
        self._dock.follow(self._show_selection, selection.depths_changed, selection.planes_changed)
        self._dock.follow(view.picking.show_selected, selection.picks_changed)
        bench.analysis_finished.connect(self._show_run)
        bench.result_in_hand.connect(self._show_result)
        view.folded.connect(self._show_folding)
        self.groups_menu.aboutToShow.connect(self._fill_groups_menu)
        self.picker.changed.connect(self._tool_changed)
        view.hovered.connect(bench.status)
        view.moved.connect(self._show_scale)
        view.clicked.connect(lambda depth: self._use_depths(depth, depth))
        view.dragged.connect(self._use_depths)
        view.dragging.connect(self._show_thickness)
        view.tadpole_clicked.connect(self._select_plane)
        view.menu_wanted.connect(self._show_menu)
        self.scale.textActivated.connect(self._set_scale)
        typed = self.scale.lineEdit()
        assert typed
        typed.returnPressed.connect(lambda: self._set_scale(typed.text()))
        self.unit.textActivated.connect(bench.set_length_unit)
        self.reference.activated.connect(self._set_reference)
        selection.changed.connect(self.layout_menu.close)
        self.layout_menu.aboutToShow.connect(self._fill_layout_menu)
        zoom_in, zoom_out = partial(view.zoom, 0.5), partial(view.zoom, 2)
        zooms = ("F", view.fit), ("+", zoom_in), ("=", zoom_in), ("-", zoom_out)
        for keys, command in (("Esc", self._escape), ("Del", view.picking.delete), *zooms):
            QShortcut(keys, self, context=Qt.ShortcutContext.WidgetWithChildrenShortcut).activated.connect(command)

    def _show_run(self, analysis: str) -> None:
        well = self._bench.selection.well
        ours = [each for each in well.results if each.analysis == analysis] if well else []
        for result in sorted(ours, key=lambda each: each.recipe.run.made if each.recipe else ""):
            self._show_result(result.key)

    def _show_result(self, key: str) -> None:
        self.view.folding.bring_forward(key)
        if self._dock.in_front:
            self.view.fold_again()

    def _show_folding(self) -> None:
        tracks = self.view.tracks
        if (classes := tracks.classes) != self.legend.classes:
            self.legend.show_classes(classes)
        count = len(tracks.folded)
        self.more.setText(trn("{count:,} more track", "{count:,} more tracks", count) if count else tr("All tracks"))
        self.more.setVisible(bool(count or self.view.folding.chosen))

    def _fill_groups_menu(self) -> None:
        menu, tracks = self.groups_menu, self.view.tracks
        menu.clear()
        groups = self.view.folding.groups(tracks)
        for group, places in groups.items():
            is_shown = places[0] not in tracks.folded
            title = literal(group_title(tracks.well, group))
            action = menu.addAction(title, partial(self._choose_groups, {group: not is_shown}))
            action.setCheckable(True)
            action.setChecked(is_shown)
        menu.addSeparator()
        menu.addAction(tr("Show all"), partial(self._choose_groups, dict.fromkeys(groups, True)))
        menu.addAction(tr("Show the newest that fit"), partial(self._choose_groups, None))

    def _choose_groups(self, shown: dict[str, bool] | None) -> None:
        """None forgets what was chosen."""
        folding = self.view.folding
        folding.chosen = {} if shown is None else folding.chosen | shown
        self.view.fold_again()

    def _keep_preview(self, project: Project | None) -> None:
        self._previewed = project

    def _show_preview(self) -> None:
        if (project := self._previewed) and (well := self._bench.selection.well) and self.cover.isHidden():
            self.view.show_well(project, project.well(well.id))

    def _show_scale(self) -> None:
        self.scale.setEditText(FIT if self.view.is_fitted else f"1:{self.view.ratio:.0f}")

    def _set_scale(self, text: str) -> None:
        if typed := re.fullmatch(r"(?:1[:/：])?([1-9]\d{0,6})", re.sub(r"\s|,(?=\d{3})", "", text)):
            self.view.set_ratio(int(typed[1]))
        elif text.strip().casefold() == FIT.casefold():
            self.view.fit()
        else:
            self._bench.status(tr("Type a scale such as 1:200."))
            self._show_scale()
        self.view.setFocus()

    def _set_reference(self, place: int) -> None:
        well = self.view.well
        if place == VERTICAL and not vertical_source(well):
            self._bench.notify(tr("Import a survey for {well} first.", well=well.name))
        elif place == SUBSEA and not has_sea_level(well):
            self._bench.notify(
                tr("Give the elevation of {well} first, under Coordinates and datum in its Properties.", well=well.name)
            )
        else:
            self.view.depth_view.set_axis(vertical=place == VERTICAL, subsea=place == SUBSEA)
        self._show_axis()

    def _show_axis(self) -> None:
        self.unit.setPlaceholderText(self.view.axis.unit)
        self.unit.setCurrentIndex(self.unit.findText(units.usual_spelling(self.view.axis.unit) or ""))
        axis = self.view.axis
        self.reference.setCurrentIndex(SUBSEA if axis.subsea else VERTICAL if axis.path else MEASURED)

    def _show_selection(self) -> None:
        selection = self._bench.selection
        if selection.well and self.cover.isHidden():
            self.view.highlight(_stretches(selection.depths, selection.well))
            self.view.highlight_planes(selection.plane_ids)

    def _show_thickness(self, start: float, end: float) -> None:
        axis = self.view.axis
        top, base = sorted((axis.shown(start), axis.shown(end)))
        self._bench.status(
            tr(
                "{axis} {top:.2f} to {base:.2f} {unit}: {thickness:.2f} {unit}",
                axis=axis.title,
                top=top,
                base=base,
                unit=axis.unit,
                thickness=base - top,
            )
        )

    def _use_depths(self, start: float, end: float) -> None:
        """With no tool, a drag selects its samples, and a click selects none."""
        if not (well := self._bench.selection.well):
            return
        top, base = sorted((start, end))
        if tool := self.picker.tool:
            self._bench.attempt(partial(tool.use, well, top, base))
        elif not self._bench.take_depths or self._bench.take_depths(start, end):
            self._bench.selection.select_depths(well.depth[slice(*np.searchsorted(well.depth, [top, base]))])

    def _add_top(self, well: Well, top: float, _base: float) -> None:
        edit_top(self._bench, well, Top("", round(top, 2)))

    def _tool_changed(self) -> None:
        tool = self.picker.tool
        self.view.has_tool = tool is not None
        self._bench.docks.give_logs_all(tool is PICK_TOOL)  # A sinusoid is the surer for every pixel of height.
        self.legend.setVisible(tool is not PICK_TOOL)  # The tracks that it explains make way for the images.
        self.view.set_picking(tool is PICK_TOOL)
        self.view.setFocus()
        self._bench.status(joined([tool.help, tr("Esc puts the tool away.")]) if tool else "")

    def _escape(self) -> None:
        if self.view.picking.start_over():
            return
        if self.picker.tool:
            self.picker.put_away()
        else:
            self._bench.selection.select_depths(np.empty(0))

    def _select_plane(self, tadpole: Tadpole) -> None:
        selection, well_id = self._bench.selection, self.view.well.id
        if not selection.catalog or selection.catalog.id != tadpole.catalog_id:
            selection.select(tadpole.catalog_id)
            selection.select(well_id)
        selection.select_planes([tadpole.plane_id])

    def _show_menu(self, point: QPointF, on_screen: QPoint) -> None:
        menu = popup_menu(self)
        menus.fill_context_menu(menu, self.view, point)
        self._bench.selection.changed.connect(menu.close)
        menu.popup(on_screen)

    def _fill_layout_menu(self) -> None:
        for old in self.layout_menu.findChildren(QMenu):
            old.deleteLater()
        self.layout_menu.clear()
        menus.fill_layout_menu(self.layout_menu, self.view)


def _stretches(depths: np.ndarray, well: Well) -> np.ndarray:
    """(n, 2) tops and bases of the runs of neighbouring samples among these ascending depths."""
    if not len(depths):
        return np.empty((0, 2))
    step = quick_step(well.depth)
    apart = np.diff(depths) > 1.5 * step
    return np.c_[depths[np.r_[True, apart]] - step / 2, depths[np.r_[apart, True]] + step / 2]


def _box(choices: list[str], help: str) -> QComboBox:
    box = QComboBox()
    box.setToolTip(help)
    box.addItems(choices)
    return box
