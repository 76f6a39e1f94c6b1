"""Adds the events view and the panels about planes."""

from __future__ import annotations

from functools import cache, partial
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from fracstudio.gui.events.opengl import OpenGLProbe
from fracstudio.gui.workbench import Workbench
from fracstudio.model.catalog import Catalog
from fracstudio.model.results import Reachability

if TYPE_CHECKING:
    from fracstudio.gui.events.scene import Scene

GESTURES = (
    ("Turn the 3D view", "Drag, or the arrow keys"),
    ("Turn about an event", "Double-click it"),
    ("Move; zoom", "Right-drag; wheel"),
    ("Select a plane; select more", "Click; Ctrl+click"),
    ("Lasso events; lasso more", "Shift+drag; Ctrl+Shift+drag"),
)


def install(bench: Workbench) -> None:
    selection, probe = bench.selection, OpenGLProbe(bench)

    @cache
    def scene() -> Scene:
        from fracstudio.gui.events.scene import Scene

        return Scene(bench, probe)

    def build(module: str, name: str) -> QWidget:
        return getattr(import_module(f"{__package__}.{module}"), name)(scene())

    def has_planes() -> object:
        return selection.catalog and selection.catalog.planes

    def has_order() -> object:
        return selection.catalog and selection.catalog.outputs(Reachability)

    bench.docks.add("events", "Events", partial(build, "events_panel", "EventsPanel"), "views", Catalog)
    for key, title, name, when in (
        ("planes", "Planes", "PlanesPanel", has_planes),
        ("edge_on", "Edge-on", "EdgeOnPanel", has_planes),
        ("stereonet", "Stereonet", "StereonetPanel", has_planes),
        ("reachability", "Reachability", "ReachabilityPanel", has_order),
    ):
        bench.docks.add(key, title, partial(build, f"{key}_panel", name), "details", Catalog, when)

    def show_planes(key: str) -> None:
        if key == "planes" and has_planes():
            bench.docks.show("events", "planes")

    def start_on_a_plane(dock: QWidget) -> None:
        if dock is bench.docks.all["edge_on"] and not selection.plane_ids:
            scene().commands.next.trigger()

    bench.analysis_finished.connect(show_planes)
    bench.tabifiedDockWidgetActivated.connect(start_on_a_plane)
    selection.changed.connect(lambda: probe.start() if selection.catalog else None)
    bench.gestures += [("Events", what, keys) for what, keys in GESTURES]
    bench.closing.connect(probe.stop)
