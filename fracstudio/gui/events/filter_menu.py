"""The menu that filters events by any column or error."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QFormLayout,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QWidget,
    QWidgetAction,
)

from fracstudio.analyses.event_filters import OWN_TITLES, quantities, quantity
from fracstudio.formatting import number
from fracstudio.gui.events.scene import Scene
from fracstudio.gui.number_field import NumberField
from fracstudio.gui.widgets import NarrowBox, add_tickable, button, label
from fracstudio.messages import listed, tr
from fracstudio.plots.events.colouring import column_title
from fracstudio.plots.events.filters import Filter

MOST_NAMES = 200
"""A column of text with more names than this is one of ids, and its list is cut short."""
_KEY = Qt.ItemDataRole.UserRole


class FilterMenu(QMenu):
    """One quantity at a time: limits for numbers, and ticks for names. What is set for the others stays."""

    def __init__(self, scene: Scene, parent: QWidget) -> None:
        super().__init__(parent)
        self._scene = scene
        self.quantity = NarrowBox(14)
        self.least, self.most = (NumberField(blank=tr("no limit")) for _ in range(2))
        self.names = QListWidget()
        self.names.setMaximumSize(170, 150)
        self._ticks = QHBoxLayout()
        self._ticks.addWidget(button(tr("All"), lambda: self._tick_all(Qt.CheckState.Checked)))
        self._ticks.addWidget(button(tr("None"), lambda: self._tick_all(Qt.CheckState.Unchecked)))
        self._range, self._in_force = label(tone="muted", wrap=False), label(tone="muted", wrap=False)
        self._action = QWidgetAction(self)
        self._action.setDefaultWidget(page := QWidget())
        self._form = QFormLayout(page)
        self._form.addRow(tr("Filter by"), self.quantity)
        self._form.addRow(tr("Least"), self.least)
        self._form.addRow(tr("Greatest"), self.most)
        self._form.addRow("", self._range)
        self._form.addRow(tr("Show"), self.names)
        self._form.addRow("", self._ticks)
        self._form.addRow(self._in_force)
        self.addAction(self._action)
        self.addAction(tr("Show all events"), lambda: scene.set(filter=Filter()))
        self.aboutToShow.connect(self._offer_quantities)
        self.quantity.currentIndexChanged.connect(self._fill)
        for box in (self.least, self.most):
            box.edited.connect(self._apply_limits)
        self.names.itemChanged.connect(self._apply_ticks)

    def _offer_quantities(self) -> None:
        if (catalog := self._scene.catalog) is None:
            return
        offered = {name: title for name, title in quantities(catalog).items() if name != "time"}  # It has its strip.
        wanted = next(name for name in (self.quantity.currentData(), "magnitude", *offered) if name in offered)
        with QSignalBlocker(self.quantity):
            self.quantity.clear()
            for name, title in offered.items():
                self.quantity.addItem(column_title(title), name)
            self.quantity.setCurrentIndex(self.quantity.findData(wanted))
        self._fill()

    def _fill(self) -> None:
        if (catalog := self._scene.catalog) is None:
            return
        chosen, column = self._scene.filter, quantity(catalog, self.quantity.currentData())
        self.names.clear()
        if column.is_text:
            for name in islice(dict.fromkeys(column.values.tolist()), MOST_NAMES):
                add_tickable(self.names, name, name or tr("none"), name not in chosen.hidden.get(column.name, ()))
        else:
            for box, limit in zip((self.least, self.most), chosen.limits.get(column.name, (None, None)), strict=True):
                box.set_value(limit, column.unit)
            known = column.as_shown().values[column.present]
            ends = [number(float(end), 4) for end in (known.min(), known.max())] if known.size else []
            self._range.setText(tr("From {least} to {most}", least=ends[0], most=ends[1]) if ends else tr("No values"))
        for row in (self.least, self.most, self._range):
            self._form.setRowVisible(row, not column.is_text)
        self._form.setRowVisible(self.names, column.is_text)
        self._form.setRowVisible(self._ticks, column.is_text)
        self._tell_what_is_set()
        self._action.setVisible(False)  # the menu measures its page again
        self._action.setVisible(True)

    def _tell_what_is_set(self) -> None:
        catalog = self._scene.catalog
        names = dict.fromkeys(each.quantity for each in self._scene.filter.conditions(catalog)) if catalog else {}
        titles = listed((OWN_TITLES.get(name, column_title(name)) for name in names), most=3)
        self._in_force.setText(tr("Filtered by: {names}", names=titles) if names else tr("All events are shown."))

    def _items(self) -> list[QListWidgetItem]:
        return [self.names.item(row) for row in range(self.names.count())]

    def _tick_all(self, state: Qt.CheckState) -> None:
        with QSignalBlocker(self.names):
            for item in self._items():
                item.setCheckState(state)
        self._apply_ticks()

    def _apply_limits(self) -> None:
        chosen, limits = self._scene.filter, (self.least.value, self.most.value)
        self._scene.set(filter=replace(chosen, limits={**chosen.limits, self.quantity.currentData(): limits}))
        self._tell_what_is_set()

    def _apply_ticks(self) -> None:
        chosen = self._scene.filter
        hidden = tuple(item.data(_KEY) for item in self._items() if item.checkState() != Qt.CheckState.Checked)
        self._scene.set(filter=replace(chosen, hidden={**chosen.hidden, self.quantity.currentData(): hidden}))
        self._tell_what_is_set()
