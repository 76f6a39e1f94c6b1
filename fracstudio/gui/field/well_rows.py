"""Tables that have a row for each well, whose name stays in sight however far the table is scrolled."""

from __future__ import annotations

from typing import Any

from PySide6.QtCore import Qt

from fracstudio.gui.table_view import TableModel, TableView
from fracstudio.messages import shortened

LONGEST_NAME = 30


class WellRows(TableModel):
    """The table's first column has the names. It is copied and exported, and on screen the rows' headings show it."""

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical and role == Qt.ItemDataRole.DisplayRole and section < len(self.order):
            return shortened(self.table.columns[0].cell(self.order[section]), LONGEST_NAME)
        return super().headerData(section, orientation, role)


def head_rows_by_name(view: TableView) -> None:
    """Call it after each `show_table`."""
    view.setColumnHidden(0, True)
    view.verticalHeader().setHighlightSections(True)
    view.verticalHeader().show()
