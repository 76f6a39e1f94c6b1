"""Adds the Crossplot panel to the window."""

from PySide6.QtWidgets import QWidget

from fracstudio.gui.workbench import Workbench
from fracstudio.model.well import Well


def install(bench: Workbench) -> None:
    def build() -> QWidget:
        from fracstudio.gui.crossplot.panel import CrossplotPanel

        return CrossplotPanel(bench)

    bench.docks.add("crossplot", "Crossplot", build, "views", about=Well)
