"""The project tree: wells, catalogs and models, and what is in each."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QMimeData,
    Qt,
    QTimer,
)
from PySide6.QtGui import QKeySequence, QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QMenu,
    QTreeWidget,
    QTreeWidgetItem,
)

from fracstudio.gui.gathering import FEW_WELLS, gather
from fracstudio.gui.panels.parts import Picked, remove, rows_of
from fracstudio.gui.panels.tree_items import Eliding, TreeItem, add_group, is_listed, items_in
from fracstudio.gui.panels.tree_search import Found, by_contents, by_name, has_all
from fracstudio.gui.selection import Part
from fracstudio.gui.style import icon
from fracstudio.gui.widgets import keyed_action
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import tr
from fracstudio.model.project import Project
from fracstudio.model.subject import Subject
from fracstudio.model.well import Well

CURVE_MIME = "application/x-fracstudio-curve"
"""A dragged curve: JSON with the well's id under "well" and the curve's name under "curve"."""
_GROUPS = {"wells": tr("Wells"), "catalogs": tr("Event catalogs"), "models": tr("Models")}
SEARCH_DELAY_MS = 200
MOST_OPENED = 30
"""A search opens this many of the wells in which it finds something."""


def install(bench: Workbench) -> None:
    bench.docks.add("project", tr("Project"), lambda: ProjectTree(bench), "left")
    bench.gestures.append((tr("Project"), tr("Remove what is selected"), "Del"))
    bench.gestures.append((tr("Project"), tr("Rename a curve"), "F2"))
    bench.gestures.append((tr("Project"), tr("Select several wells"), tr("Ctrl+click, Shift+click")))


class ProjectTree(QTreeWidget):
    """A subject's parts are listed once it is opened, and only the rows in sight are asked if they are out of date."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(columnCount=2)
        self._bench = bench
        self._listed = Project()
        self.subject_items: dict[str, TreeItem] = {}
        self._opened: set[str] = set()
        self._groups = {key: add_group(self, title, self.palette()) for key, title in _GROUPS.items()}
        for group in self._groups.values():
            group.setHidden(True)
        self._found: Found | None = None
        """None while nothing is searched for."""
        self._opened_by_search: set[str] = set()
        self._searching = QTimer(self, singleShot=True, interval=SEARCH_DELAY_MS)
        self.search = self._add_search()
        self._marking = QTimer(self, singleShot=True)
        self.setIndentation(12)
        self.setDragEnabled(True)
        self.setUniformRowHeights(True)
        self.setItemDelegate(Eliding(self))
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Fixed)
        self.header().resizeSection(1, self.fontMetrics().horizontalAdvance(" ohm.m "))
        self._add_actions()
        self.itemSelectionChanged.connect(self._chosen)
        self.itemDoubleClicked.connect(lambda item: bench.docks.show("properties") if item.childCount() == 0 else None)
        self.itemExpanded.connect(self._open)
        self.itemCollapsed.connect(self._close)
        self._marking.timeout.connect(self._mark_stale)
        self.verticalScrollBar().valueChanged.connect(self._mark_soon)
        bench.staleness.changed.connect(self._mark_soon)
        bench.selection.changed.connect(self._refresh)
        bench.units_changed.connect(self._list_parts_again)
        self._refresh()

    def remove_selected(self) -> None:
        """But not what a search or a closed folder has put out of sight."""
        in_sight = filter(is_listed, self._selected())
        remove(self._bench, [Picked(item.subject_id, item.part, item.title) for item in in_sight])

    def rename_selected(self) -> None:
        """A curve is renamed here, and anything else in Properties."""
        if any(item.flags() & Qt.ItemFlag.ItemIsDragEnabled for item in self._selected()):
            self._bench.commands["curves_rename"].trigger()
        else:
            self._bench.docks.show("properties")

    def mimeTypes(self) -> list[str]:
        return [CURVE_MIME]

    def mimeData(self, items: Sequence[QTreeWidgetItem]) -> QMimeData:
        data = QMimeData()
        if isinstance(item := items[0], TreeItem) and item.part:
            data.setData(CURVE_MIME, json.dumps({"well": item.subject_id, "curve": item.title}).encode())
        return data

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._mark_soon()

    def _add_search(self) -> QLineEdit:
        """The box takes the place of the columns' headings, and so stays in sight."""
        box = QLineEdit(placeholderText=tr("Search wells, curves"))
        box.addAction(icon("magnify"), QLineEdit.ActionPosition.LeadingPosition)
        # Qt's own button to clear it searches the icon themes, which adds 40 ms to the first import.
        clear = box.addAction(icon("close-circle"), QLineEdit.ActionPosition.TrailingPosition)
        clear.setVisible(False)
        clear.triggered.connect(box.clear)
        box.textChanged.connect(lambda text: clear.setVisible(bool(text)))
        box.textChanged.connect(lambda: self._searching.start())
        self._searching.timeout.connect(self._search)
        self.setHeaderLabels(["", ""])
        self.header().setFixedHeight(box.sizeHint().height())
        row = QHBoxLayout(self.header())
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(box)
        return box

    def _search(self) -> None:
        """Names are found at once. In a large project a job then looks into each well."""
        subjects, words = self._bench.project.subjects, self.search.text().split()
        at_once = not words or len(subjects) <= FEW_WELLS
        if not at_once:
            self._show_found(by_name(subjects, words))
        work = partial(by_contents, subjects, words) if words else lambda _: None
        gather(self._bench, "search", tr("Search"), work, self._show_found, at_once)

    def _show_found(self, found: Found | None) -> None:
        self._found = found
        to_open = set([id for id, parts in (found or {}).items() if parts][:MOST_OPENED]) & self.subject_items.keys()
        closing, opening = (self._opened_by_search - to_open) & self._opened, to_open - self._opened
        self._opened_by_search = (self._opened_by_search & to_open) | opening
        self._opened = (self._opened - closing) | opening
        self.blockSignals(True)
        for subject_id, item in self.subject_items.items():
            if item.isHidden() != (hidden := found is not None and subject_id not in found):
                item.setHidden(hidden)
            if subject_id in closing or subject_id in opening:
                item.setExpanded(subject_id in opening)
            item.sift(self._found)
        for model in items_in(self._groups["models"]):
            model.setHidden(not has_all(self.search.text().split(), model.title))
        for group in self._groups.values():
            group.setHidden(all(child.isHidden() for child in items_in(group)))
        self._refresh()
        self._mark_soon()

    def _add_actions(self) -> None:
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction(tr("Properties"), lambda: self._bench.docks.show("properties"))
        self.addAction(self._bench.commands["update"])
        exports = QMenu(tr("Export"), self, icon=icon("export"))
        exports.addActions([self._bench.commands[key] for key in ("export_logs", "export_selected_results")])
        self.addAction(exports.menuAction())
        self.addAction(keyed_action(self, tr("Rename…"), "F2", self.rename_selected))
        removing = keyed_action(
            self, tr("Remove from the project"), QKeySequence.StandardKey.Delete, self.remove_selected
        )
        removing.setAutoRepeat(False)  # A key that is held down must not go on to the next well, and the next.
        self.addAction(removing)

    def _selected(self) -> list[TreeItem]:
        """The current one first."""
        current = self.currentItem()
        selected = (item for item in self.selectedItems() if isinstance(item, TreeItem))
        return sorted(selected, key=lambda item: item is not current)

    def _chosen(self) -> None:
        selected, selection = self._selected(), self._bench.selection
        ids = [item.subject_id for item in selected if item.subject_id] or [each.id for each in selection.subjects[:1]]
        if selected:
            selection.select_several(ids, selected[0].part if len(selected) == 1 else None)

    def _refresh(self) -> None:
        project = self._bench.project
        self.blockSignals(True)
        if project is not self._listed:
            self._list_subjects("wells", self._listed.wells, project.wells, "transmission-tower")
            self._list_subjects("catalogs", self._listed.catalogs, project.catalogs, "scatter-plot")
            if project.models != self._listed.models:
                self._list_models(project)
            self._listed = project
            if self._found is not None:
                self._searching.start()
            self._mark_soon()
        for subject_id in self._opened:
            self._fill(self.subject_items[subject_id])
        self._show_selection()
        self.blockSignals(False)

    def _list_subjects(self, key: str, before: Sequence[Subject], now: Sequence[Subject], picture: str) -> None:
        """Rows that are there already stay. No edit changes the order of those that it keeps."""
        group, old_ids, new_ids = self._groups[key], [each.id for each in before], [each.id for each in now]
        if old_ids != new_ids:
            staying = set(old_ids) & set(new_ids)
            if [id for id in old_ids if id in staying] != [id for id in new_ids if id in staying]:
                staying = set()
            self._drop_rows(group, old_ids, staying)
            self._add_rows(group, now, staying, picture)
            group.setHidden(not now)
        for subject in now:
            if self.subject_items[subject.id].title != subject.name:
                self.subject_items[subject.id].rename(subject.name)

    def _drop_rows(self, group: QTreeWidgetItem, ids: Sequence[str], staying: set[str]) -> None:
        self.clearSelection()  # Qt would mend the selection after each row.
        self.setCurrentItem(group, 0, QItemSelectionModel.SelectionFlag.NoUpdate)
        for row, subject_id in reversed(list(enumerate(ids))):
            if subject_id not in staying:
                group.takeChild(row)
                del self.subject_items[subject_id]
                self._opened.discard(subject_id)

    def _add_rows(self, group: QTreeWidgetItem, subjects: Sequence[Subject], there: set[str], picture: str) -> None:
        for row, subject in enumerate(subjects):
            if subject.id not in there:
                self.subject_items[subject.id] = item = TreeItem(subject.id, None, subject.name, picture)
                item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
                group.insertChild(row, item)
                if len(self._bench.project.subjects) == 1:
                    item.setExpanded(True)
                    self._opened.add(subject.id)

    def _list_models(self, project: Project) -> None:
        group = self._groups["models"]
        group.takeChildren()
        group.addChildren(
            [TreeItem("", Part("models", each.name), each.name, "cube-outline") for each in project.models]
        )
        group.setHidden(not project.models)

    def _open(self, item: QTreeWidgetItem) -> None:
        if isinstance(item, TreeItem) and not item.part:
            self._opened.add(item.subject_id)
            self._refresh()
        self._mark_soon()

    def _close(self, item: QTreeWidgetItem) -> None:
        if isinstance(item, TreeItem) and not item.part:
            self._opened.discard(item.subject_id)
            if any(each.part and each.subject_id == item.subject_id for each in self._selected()):
                self._bench.selection.select(item.subject_id)  # or Delete would remove what is out of sight
        self._mark_soon()

    def _list_parts_again(self) -> None:
        for item in self.subject_items.values():
            item.filled_from = None
        self._refresh()

    def _fill(self, item: TreeItem) -> None:
        subject = self._bench.project.find(item.subject_id)
        if subject is None or subject is item.filled_from:
            return
        item.filled_from, rows = subject, list(rows_of(subject))
        if rows == item.rows:
            return
        item.list_parts(rows, in_folders=isinstance(subject, Well))
        self._mark_soon()
        item.sift(self._found)

    def _show_selection(self) -> None:
        """Select the rows that stand for the selection, unless the user has just picked it here."""
        selection, selected = self._bench.selection, self._selected()
        ids, part = [each.id for each in selection.subjects], selection.part
        if (
            len(selected) == 1
            and selected[0].part == part
            and selected[0].subject_id in ("", *ids[:1])
            and len(ids) == 1
        ):
            return
        if not ids or (len(selected) > 1 and not part and {item.subject_id for item in selected} - {""} == set(ids)):
            return
        rows = [self.subject_items[subject_id] for subject_id in ids]
        if part and (part.kind == "models" or rows[0].isExpanded()):
            holder = self._groups["models"] if part.kind == "models" else rows[0]
            rows = [child for child in items_in(holder) if child.part == part] or rows
        if rows == selected:
            return
        ranges = QItemSelection()
        for index in map(self.indexFromItem, rows):
            ranges.select(index, index)
        flag = QItemSelectionModel.SelectionFlag
        self.setCurrentItem(rows[0], 0, flag.NoUpdate)
        self.selectionModel().select(ranges, flag.ClearAndSelect | flag.Rows)

    def _mark_soon(self) -> None:
        self._marking.start()

    def _mark_stale(self) -> None:
        """A row also gets its width and tooltip here, which would take too long for a thousand at once."""
        for item in self._in_sight():
            if item.isFirstColumnSpanned() != (is_spanned := not (item.text(1) and self._has_room_for_unit(item))):
                item.setFirstColumnSpanned(is_spanned)
            notices = self._bench.staleness.notices(item.subject_id) if item.subject_id else {}
            if item.part:
                item.mark(notices.get(item.part.result, ""))
            else:
                item.mark(tr("Out of date. Analyse > Update makes its results again.") if notices else "")

    def _has_room_for_unit(self, item: TreeItem) -> bool:
        """A curve's unit gives way to its name: a tool's curves differ only in their last letters."""
        index = self.indexFromItem(item)
        return self.visualRect(index).left() + self.sizeHintForIndex(index).width() <= self.columnWidth(0)

    def _in_sight(self) -> Iterator[TreeItem]:
        item, bottom = self.itemAt(0, 0), self.viewport().height()
        while item and self.visualItemRect(item).top() < bottom:
            if isinstance(item, TreeItem):
                yield item
            item = self.itemBelow(item)
