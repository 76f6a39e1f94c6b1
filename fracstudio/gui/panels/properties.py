"""The Properties panel, which follows the selection."""

from __future__ import annotations

from PySide6.QtWidgets import QScrollArea

from fracstudio.gui.damage import DamageCover
from fracstudio.gui.widgets import swap_content
from fracstudio.gui.workbench import Workbench
from fracstudio.lengths import preferred_unit
from fracstudio.messages import tr


def install(bench: Workbench) -> None:
    bench.docks.add("properties", tr("Properties"), lambda: PropertiesPanel(bench), "right")


class PropertiesPanel(QScrollArea):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self._bench = bench
        self._showing: object = None
        self.cover = DamageCover(self, bench.document)
        bench.docks.all["properties"].follow(self._refresh, bench.selection.changed, bench.units_changed)

    def _refresh(self) -> None:
        self.cover.attempt(self._show_sheet)

    def _show_sheet(self) -> None:
        project, subject, part = self._bench.project, self._bench.selection.subject, self._bench.selection.part
        showing = subject, part, project.schemes, project.zoning, project.models, preferred_unit()
        if subject and showing != self._showing:
            from fracstudio.gui.panels.property_sheet import PropertySheet

            sheet = PropertySheet(self._bench, subject, part)
            self._showing = showing
            swap_content(self, sheet)
