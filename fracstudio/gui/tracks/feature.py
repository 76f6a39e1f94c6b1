"""Adds the Logs panel to the window."""

from PySide6.QtWidgets import QWidget

from fracstudio.gui.workbench import Workbench
from fracstudio.model.well import Well

GESTURES = (
    ("Scroll", "Wheel, ↑, ↓, PgUp, PgDown, Home, End"),
    ("Zoom", "Ctrl+wheel, +, -"),
    ("Fit the whole well", "F"),
    ("Select samples", "Drag"),
    ("Change a curve, a track or a top", "Double-click it"),
    ("Put the tool away, or select nothing", "Esc"),
)


def install(bench: Workbench) -> None:
    def build() -> QWidget:
        from fracstudio.gui.tracks.panel import LogsPanel

        return LogsPanel(bench)

    bench.docks.add("logs", "Logs", build, "views", about=Well)
    bench.gestures += [("Logs", what, keys) for what, keys in GESTURES]
