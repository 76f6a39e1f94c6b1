"""Adds the Map and Overview panels to the window."""

from PySide6.QtWidgets import QWidget

from fracstudio.analyses.field.plan import has_map
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import tr
from fracstudio.model.well import Well


def install(bench: Workbench) -> None:
    def map_panel() -> QWidget:
        from fracstudio.gui.field.map_panel import MapPanel

        return MapPanel(bench)

    def overview_panel() -> QWidget:
        from fracstudio.gui.field.overview_panel import OverviewPanel

        return OverviewPanel(bench)

    bench.docks.add("map", tr("Map"), map_panel, "views", Well, lambda: has_map(bench.project.wells))
    bench.docks.add("overview", tr("Overview"), overview_panel, "views", Well, lambda: len(bench.project.wells) > 1)
    bench.gestures += [
        (tr("Map"), tr("Select a well; add one; open its logs"), tr("Click; Ctrl+click; double-click")),
        (tr("Map"), tr("Zoom; move"), tr("Wheel; drag")),
        (tr("Map"), tr("End a section; give it up"), tr("Double-click or Enter; Esc")),
        (tr("Overview"), tr("Paste cells; clear cells"), tr("Ctrl+V; Del")),
    ]
