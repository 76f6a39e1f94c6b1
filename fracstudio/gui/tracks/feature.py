"""Adds the Logs panel to the window."""

from PySide6.QtWidgets import QWidget

from fracstudio.gui.workbench import Workbench
from fracstudio.model.well import Well


def install(bench: Workbench) -> None:
    def build() -> QWidget:
        from fracstudio.gui.tracks.panel import LogsPanel

        return LogsPanel(bench)

    bench.docks.add("logs", "Logs", build, "views", about=Well)
