"""Loads the panels' code once the window is up, a piece at a time, so that no first click waits for it all."""

from importlib import import_module

from PySide6.QtCore import QObject, QTimer

MODULES = (
    "pyqtgraph",
    "fracstudio.plots.tracks.view",
    "fracstudio.gui.tracks.panel",
    "fracstudio.gui.events.scene",
    "fracstudio.gui.events.events_panel",
    "fracstudio.gui.events.planes_panel",
    "fracstudio.gui.panels.result_page",
    "fracstudio.gui.labelling.dialog",
)


def preload(owner: QObject, modules: tuple[str, ...] = MODULES) -> None:
    def load_next() -> None:
        import_module(modules[0])
        preload(owner, modules[1:])

    if modules:
        QTimer.singleShot(50, owner, load_next)
