"""The table of picks, whose cells can be typed into."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QKeySequence
from PySide6.QtWidgets import QMenu

from fracstudio.analyses.fractures import edits
from fracstudio.formats.options import AZIMUTHS
from fracstudio.formatting import number, parse_number
from fracstudio.gui.fractures import commands
from fracstudio.gui.table_view import Index, TableModel, TableView
from fracstudio.gui.widgets import keyed_action
from fracstudio.gui.workbench import Workbench
from fracstudio.lengths import shown_unit
from fracstudio.messages import tr
from fracstudio.model import units
from fracstudio.model.given_names import name_title, stored_name
from fracstudio.model.intervals import run_rows
from fracstudio.model.picks import PickId, PickList, pick_tables
from fracstudio.model.table import Column, Table

_Role = Qt.ItemDataRole
_DECIMALS = {"depth": 2, "dip": 1, "dip_direction": 1}


class PicksModel(TableModel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(Table())
        self.bench, self.picks = bench, PickList.joined([])
        self.colours: Mapping[str, str] = {}

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_fixed = self.table.names[index.column()] == "well"
        return super().flags(index) | (Qt.ItemFlag.NoItemFlags if is_fixed else Qt.ItemFlag.ItemIsEditable)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        column = self.shown.columns[index.column()]
        value = column.values[self.order[index.row()]]
        if role == _Role.DecorationRole and column.name == "type":
            return QColor(self.colours[self.picks.types[self.order[index.row()]]])
        if role in (_Role.DisplayRole, _Role.EditRole) and not column.is_text and np.isfinite(value):
            decimals = _DECIMALS.get(column.name)
            return number(value, grouped=False) if decimals is None else f"{value:.{decimals}f}"
        return super().data(index, _Role.DisplayRole if role == _Role.EditRole else role)

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        if role == _Role.EditRole and value.strip() != self.data(index):
            pick, column = self.picks.id_of(self.order[index.row()]), self.shown.columns[index.column()]
            # Later, because the edit fills the table anew while this cell's editor is still closing.
            QTimer.singleShot(0, self, partial(self.bench.attempt, partial(self._change, pick, column, value.strip())))
        return False

    def _change(self, pick: PickId, column: Column, text: str) -> None:
        well, change = self.bench.project.well(pick.well), dict[str, Any]()
        if column.name == "type":
            change["pick_type"] = stored_name(text)
        elif column.name == "depth":
            change["depth"] = units.convert(parse_number(text), column.unit, well.depth_unit)
        else:
            change[column.name] = np.nan if column.name == "aperture" and not text else parse_number(text)
        self.bench.document.edit(tr("Edit a pick"), edits.changed(well, [pick], **change))


class PicksTable(TableView):
    rows: PicksModel

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench, model=PicksModel(bench))
        self.bench, self._following = bench, False
        # The header would ask of every row whether its column is selected, each time that it is painted.
        self.horizontalHeader().setSelectionModel(QItemSelectionModel(self.rows, self))
        self.setIconSize(QSize(10, 10))
        self._types = QMenu(tr("Type of pick"), self)
        self._types.aboutToShow.connect(self._offer_types)
        deleting = partial(bench.attempt, partial(commands.delete_selected, bench))
        delete = keyed_action(self, tr("Delete the selected picks"), QKeySequence.StandardKey.Delete, deleting)
        self.azimuths = QMenu(tr("The file's azimuths are"), self)
        self.azimuths.aboutToShow.connect(self._offer_azimuths)
        self.insertActions(self.actions()[0], [self._types.menuAction(), delete, self.azimuths.menuAction()])
        self.selectionModel().selectionChanged.connect(self._chosen)
        self.rows.modelReset.connect(self.follow_selection)

    def show_picks(self, picks: PickList, colours: Mapping[str, str]) -> None:
        """The depths of wells in different units are shown in that of the first."""
        wells = {well_id: self.bench.project.well(well_id) for well_id in dict.fromkeys(picks.well.tolist())}
        unit = shown_unit(next((well.depth_unit for well in wells.values()), "m"))
        sizes = {well_id: units.convert(1.0, well.depth_unit, unit) for well_id, well in wells.items()}
        depth = picks.depth * [sizes[well_id] for well_id in picks.well.tolist()]
        columns = [
            Column("depth", depth, unit, title=tr("Depth")),
            Column("dip", picks.dip, "°", title=tr("Dip")),
            Column("dip_direction", picks.dip_direction, "°", title=tr("Dip direction")),
            Column("aperture", picks.aperture, "mm", title=tr("Aperture")),
            Column("type", np.array([*map(name_title, picks.types)], object), title=tr("Type")),
        ]
        if len(wells) > 1:
            names = np.array([wells[well_id].name for well_id in picks.well.tolist()], dtype=object)
            columns.insert(0, Column("well", names, title=tr("Well")))
        self.rows.picks, self.rows.colours, place = picks, colours, self.verticalScrollBar().value()
        self.show_table(Table(tuple(columns), title=tr("Picks")))
        self.verticalScrollBar().setValue(place)

    def follow_selection(self) -> None:
        model = self.rows
        if self._following or len(model.picks) != model.rowCount():
            return
        chosen, marked = model.picks.among(self.bench.selection.picks)[model.order], QItemSelection()
        stretches = run_rows(np.arange(len(chosen), dtype=float), chosen, chosen) if len(chosen) else []
        for first, last in stretches:
            marked.select(model.index(first, 0), model.index(last, model.columnCount() - 1))
        self._following = True
        self.selectionModel().select(marked, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._following = False
        if stretches and not self.viewport().rect().contains(self.visualRect(model.index(stretches[0][0], 0))):
            self.scrollTo(model.index(stretches[0][0], 0), self.ScrollHint.PositionAtCenter)

    def _chosen(self) -> None:
        if not self._following:
            self._following = True
            self.bench.selection.select_picks(self.rows.picks.take(self.selected_rows()).ids())
            self._following = False

    def _offer_types(self) -> None:
        self._types.clear()
        commands.fill_type_menu(
            self._types, self.bench, self.rows.colours, partial(commands.retype_selected, self.bench)
        )

    def _offer_azimuths(self) -> None:
        """For the file that the first selected pick came from."""
        self.azimuths.clear()
        for pick in self.rows.picks.take(self.selected_rows()[:1]).ids():
            picks = next(each for each in pick_tables(self.bench.project.well(pick.well)) if each.name == pick.table)
            for key, title in AZIMUTHS.items():
                action = self.azimuths.addAction(title, partial(commands.say_what_azimuths_are, self.bench, picks, key))
                action.setCheckable(True)
                action.setChecked(key == picks.azimuth_is)
                action.setEnabled(bool(picks.source))
