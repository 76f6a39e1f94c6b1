"""The ways to select a stage: from a list, and by its row in the stage table."""

from __future__ import annotations

from PySide6.QtCore import QObject, QSignalBlocker
from PySide6.QtWidgets import QScrollArea

from fracstudio.gui.selection import Selection
from fracstudio.gui.table_view import TableView
from fracstudio.gui.widgets import NarrowBox, fill_box
from fracstudio.messages import tr

NARROWEST, WIDEST = 8, 16
"""Characters of a stage's name for which the list makes room."""


class StageBox(NarrowBox):
    def __init__(self, selection: Selection) -> None:
        super().__init__(NARROWEST)
        self._selection = selection
        self.setToolTip(tr("The stage that the table, the plots and the views single out"))
        self.currentIndexChanged.connect(lambda: selection.select_stage(self.currentData()))
        selection.changed.connect(self._follow)
        selection.stage_changed.connect(self._follow)
        self._follow()

    def step(self, rows: int) -> None:
        self.setCurrentIndex((self.currentIndex() + rows) % self.count())

    def _follow(self) -> None:
        catalog = self._selection.catalog
        # On a pad the well comes first, and the word would only push the number out of sight.
        titles = {
            stage.name: tr("Stage {name}", name=stage.name) if stage.name == stage.number else stage.name
            for stage in (catalog.stages if catalog else ())
        }
        self.setMinimumContentsLength(min(max([NARROWEST, *map(len, titles)]), WIDEST))
        with QSignalBlocker(self):
            fill_box(self, {"": tr("All events"), **titles}, self._selection.stage)


class StageRows(QObject):
    """Keeps the selected row of a stage table and the selected stage the same."""

    def __init__(self, selection: Selection, view: TableView) -> None:
        super().__init__(view)
        self._selection, self._view, self._following = selection, view, False
        view.selectionModel().selectionChanged.connect(self._choose)
        view.rows.modelReset.connect(self._follow)
        selection.stage_changed.connect(self._follow)
        self._follow()

    def _names(self) -> list[str]:
        """The stage of each row. There are none while the table lists other stages than the catalog has."""
        stages = self._selection.catalog.stages if self._selection.catalog else ()
        is_current = [stage.number for stage in stages] == self._view.rows.table["stage"].values.tolist()
        return [stage.name for stage in stages] if is_current else []

    def _choose(self) -> None:
        rows, names = self._view.selected_rows(), self._names()
        if names and len(rows) <= 1 and not self._following:
            self._selection.select_stage(names[rows[0]] if len(rows) else "")

    def _follow(self) -> None:
        view, names = self._view, self._names()
        self._following = True
        if self._selection.stage not in names:
            view.clearSelection()
        elif view.selected_rows().tolist() != [row := names.index(self._selection.stage)]:
            view.select_row(row)
            self._scroll_page()
        self._following = False

    def _scroll_page(self) -> None:
        """A long table lies on a page that scrolls too."""
        view, area = self._view, self._view.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea) and (page := area.widget()):
            y = view.viewport().mapTo(page, view.visualRect(view.currentIndex()).center()).y()
            area.ensureVisible(0, y, 0, view.rowHeight(0))
