"""The rows of the project tree, and the folders that hold them."""

from __future__ import annotations

from collections.abc import Iterator

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from fracstudio.gui.panels.parts import Row
from fracstudio.gui.panels.tree_search import Found
from fracstudio.gui.selection import Part
from fracstudio.gui.style import icon, warning_icon
from fracstudio.gui.widgets import tip
from fracstudio.messages import joined, shortened, tr
from fracstudio.model.subject import Subject

LONGEST_TITLE, LONGEST_UNIT = 120, 8
_FOLDERS = {"logs": tr("Logs"), "data": tr("Other data"), "computed": tr("Computed"), "results": tr("Results")}


class TreeItem(QTreeWidgetItem):
    """A well or catalog if it has no `part`; a saved model if it has no `subject_id`."""

    def __init__(self, subject_id: str, part: Part | None, title: str, picture: str) -> None:
        super().__init__([shortened(title, LONGEST_TITLE)])
        self.subject_id, self.part, self.title, self.picture = subject_id, part, title, picture
        self.notice: str | None = None
        """Why it is out of date; None until it has been in sight."""
        self.rows: list[Row] = []
        self.filled_from: Subject | None = None
        self.folders: dict[str, QTreeWidgetItem] = {}
        self.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
        self.setIcon(0, icon(picture))

    def rename(self, title: str) -> None:
        self.title, self.notice = title, None
        self.setText(0, shortened(title, LONGEST_TITLE))

    def mark(self, notice: str) -> None:
        if notice != self.notice:
            self.notice = notice
            self.setIcon(0, warning_icon() if notice else icon(self.picture))
            self.setToolTip(0, tip(joined([shortened(self.title, LONGEST_TITLE), self.text(1), notice], "\n")))

    def list_parts(self, rows: list[Row], in_folders: bool) -> None:
        """Folders that the user has closed stay closed."""
        self.rows, palette = rows, self.treeWidget().palette()
        closed = [key for key, folder in self.folders.items() if not folder.isExpanded()]
        self.takeChildren()
        needed = set(map(_folder_of, rows)) if in_folders else set()
        self.folders = {key: add_group(self, title, palette) for key, title in _FOLDERS.items() if key in needed}
        for key in self.folders.keys() & closed:
            self.folders[key].setExpanded(False)
        for row in rows:
            child = TreeItem(self.subject_id, row.part, row.title, row.icon)
            self.folders.get(_folder_of(row), self).addChild(child)
            if row.is_curve:
                child.setFlags(child.flags() | Qt.ItemFlag.ItemIsDragEnabled)
                child.setText(1, row.line[:LONGEST_UNIT])
                child.setForeground(1, palette.placeholderText())
                child.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            elif row.line:
                child.setText(0, tr("{title} ({detail})", title=child.text(0), detail=row.line))

    def sift(self, found: Found | None) -> None:
        """Hide the parts that the search has not found, and the folders that this leaves empty."""
        wanted = (found or {}).get(self.subject_id)
        for child in items_in(self):
            child.setHidden(wanted is not None and child.part not in wanted)
        for folder in self.folders.values():
            folder.setHidden(all(child.isHidden() for child in items_in(folder)))


class Eliding(QStyledItemDelegate):
    """A well's name keeps its end, where its number is. What a well holds keeps its start and loses its count."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> None:
        super().initStyleOption(option, index)
        is_held = index.parent().parent().isValid()
        option.textElideMode = Qt.TextElideMode.ElideRight if is_held else Qt.TextElideMode.ElideMiddle


def items_in(holder: QTreeWidgetItem) -> Iterator[TreeItem]:
    for child in filter(None, map(holder.child, range(holder.childCount()))):
        yield from [child] if isinstance(child, TreeItem) else items_in(child)


def is_listed(item: QTreeWidgetItem) -> bool:
    parent = item.parent()
    return not item.isHidden() and (parent is None or (parent.isExpanded() and is_listed(parent)))


def add_group(parent: QTreeWidget | QTreeWidgetItem, title: str, palette: QPalette) -> QTreeWidgetItem:
    group = QTreeWidgetItem(parent, [title])
    group.setFlags(Qt.ItemFlag.ItemIsEnabled)
    group.setForeground(0, palette.placeholderText())
    group.setFirstColumnSpanned(True)
    group.setExpanded(True)
    return group


def _folder_of(row: Row) -> str:
    if row.part.result:
        return "results" if row.part.kind == "results" else "computed"
    return "logs" if row.is_curve else "data"
