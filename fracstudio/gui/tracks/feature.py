"""Adds the Logs panel to the window."""

from PySide6.QtWidgets import QWidget

from fracstudio.gui.workbench import Workbench
from fracstudio.messages import tr
from fracstudio.model.well import Well
from fracstudio.plots.tracks.tiles import tiles

GESTURES = (
    (tr("Scroll"), tr("Wheel, ↑, ↓, PgUp, PgDown, Home, End")),
    (tr("Zoom"), tr("Ctrl+wheel, +, -")),
    (tr("Fit the whole well"), tr("F")),
    (tr("Select samples"), tr("Drag")),
    (tr("Change a curve, a track or a top"), tr("Double-click it")),
    (tr("Put the tool away, or select nothing"), tr("Esc")),
)


def install(bench: Workbench) -> None:
    def build() -> QWidget:
        from fracstudio.gui.tracks.panel import LogsPanel

        return LogsPanel(bench)

    bench.closing.connect(tiles().stop)
    bench.docks.add("logs", tr("Logs"), build, "views", about=Well)
    bench.gestures += [(tr("Logs"), what, keys) for what, keys in GESTURES]
