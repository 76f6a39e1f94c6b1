"""Adds the events view and the panels about planes."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from fracstudio.gui.events.opengl import OpenGLProbe
from fracstudio.gui.events.stage_choice import StageRows
from fracstudio.gui.events.support import follow_search
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.results import Reachability

if TYPE_CHECKING:
    from fracstudio.gui.events.commands import PlaneCommands

GESTURES = (
    (tr("Turn the 3D view"), tr("Drag, or the arrow keys")),
    (tr("Turn about an event"), tr("Double-click it")),
    (tr("Move; zoom"), tr("Right-drag; wheel")),
    (tr("Select a plane; select more"), tr("Click; Ctrl+click")),
    (tr("Select a stage; all again"), tr("Click it on the time strip; click again")),
    (tr("Lasso events; lasso more"), tr("Shift+drag; Ctrl+Shift+drag")),
)


def install(bench: Workbench) -> None:
    selection, probe = bench.selection, OpenGLProbe(bench)

    @cache
    def commands() -> PlaneCommands:
        """Made with the first panel, so that the window starts without the plots."""
        from fracstudio.gui.events.commands import PlaneCommands
        from fracstudio.gui.events.scene import Scene

        return PlaneCommands(Scene(bench, probe))

    def build(module: str, name: str) -> QWidget:
        return getattr(import_module(f"{__package__}.{module}"), name)(commands().scene, commands())

    def has_planes() -> object:
        return selection.catalog and selection.catalog.planes

    def has_attitudes() -> object:
        return has_planes() or (selection.catalog and selection.catalog.mechanisms)

    def has_order() -> object:
        return selection.catalog and selection.catalog.outputs(Reachability)

    bench.docks.add("events", tr("Events"), partial(build, "events_panel", "EventsPanel"), "views", Catalog)
    _add_stages(bench, partial(build, "stages_panel", "StagesPanel"))
    for key, title, name, when in (
        ("planes", tr("Planes"), "PlanesPanel", has_planes),
        ("edge_on", tr("Edge-on and face-on"), "EdgeOnPanel", has_planes),
        ("stereonet", tr("Stereonet"), "StereonetPanel", has_attitudes),
        ("reachability", tr("Reachability"), "ReachabilityPanel", has_order),
    ):
        bench.docks.add(key, title, partial(build, f"{key}_panel", name), "details", Catalog, when)

    def show_planes(key: str) -> None:
        if key == "planes" and has_planes():
            bench.docks.show("events", "planes")

    def start_on_a_plane(dock: QWidget) -> None:
        if dock is bench.docks.all["edge_on"] and not selection.plane_ids:
            commands().next.trigger()

    bench.jobs.ended.connect(partial(follow_search, bench))
    bench.analysis_finished.connect(show_planes)
    bench.tabifiedDockWidgetActivated.connect(start_on_a_plane)
    selection.changed.connect(lambda: probe.start() if selection.catalog else None)
    bench.gestures += [(tr("Events"), what, keys) for what, keys in GESTURES]
    bench.closing.connect(probe.stop)


def _add_stages(bench: Workbench, build: Callable[[], QWidget]) -> None:
    selection = bench.selection

    def has_stages() -> object:
        return selection.catalog and (selection.catalog.pumping or selection.catalog.result("stages"))

    bench.docks.add("stages", tr("Stages"), build, "views", Catalog, has_stages)
    bench.table_links["stages"] = partial(StageRows, selection)
    bench.analysis_finished.connect(lambda key: bench.docks.show("stages") if key == "stages" else None)
