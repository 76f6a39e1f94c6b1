"""Adds the table of zone parameters, the minerals' editor, the By eye panel and the tool that picks a water zone."""

from functools import partial
from importlib import import_module

from PySide6.QtWidgets import QWidget

from fracstudio.analyses.petrophysics.analysis import ANALYSIS
from fracstudio.analyses.registry import analyses
from fracstudio.errors import InputError
from fracstudio.gui.depth_tools import DepthTool
from fracstudio.gui.petrophysics.edits import is_evaluated
from fracstudio.gui.petrophysics.water_zone import has_saturation, pick_water_zone
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import tr
from fracstudio.model.well import Well

BY_EYE_EMS = 28
"""A crossplot needs more width than the forms whose place it shares."""


def install(bench: Workbench) -> None:
    def has_quick_look() -> bool:
        return isinstance(bench.selection.subject, Well) and is_evaluated(bench.selection.subject)

    dock = bench.docks.add("by_eye", tr("By eye"), partial(_by_eye_panel, bench), "right", when=has_quick_look)
    dock.wanted_ems = BY_EYE_EMS
    bench.analysis_finished.connect(lambda key: bench.docks.show("logs") if key == ANALYSIS.key else None)
    for key, title, command, help in (
        (
            "zone_parameters",
            tr("Zone parameters…"),
            partial(_open, bench, "parameter_table", "ParameterTable"),
            tr("The quick look's methods, end-points, Rw and cut-offs, by zone and well"),
        ),
        (
            "minerals",
            tr("Minerals…"),
            partial(_open, bench, "mineral_table", "MineralTable"),
            tr("The minerals of the quick look, and what the logs read in each"),
        ),
        (
            "by_eye",
            tr("Pick by eye"),
            partial(_show_by_eye, bench),
            tr("Drag baselines, the water line and the core's fit, and see the pay change"),
        ),
    ):
        bench.add_action("analyse", title, command, key=key, help=help)
        for analysis in analyses().values():
            if analysis is ANALYSIS or (key == "zone_parameters" and ANALYSIS in analysis.builds_on):
                bench.settings_buttons[analysis.key].append((title, command))
    help = tr("Drag over clean rock that holds only water: the quick look reads Rw there.")
    pick, offered = partial(pick_water_zone, bench), partial(has_saturation, bench)
    bench.depth_tools.append(DepthTool(tr("Pick water zone"), "water-outline", help, pick, offered))
    bench.gestures += [
        (tr("By eye"), tr("Move a line or a ring, in the plot or on the tracks"), tr("Drag it")),
        (tr("By eye"), tr("Select samples"), tr("Drag round them")),
    ]


def _well_with_logs(bench: Workbench) -> Well:
    well = bench.selection.well
    if well is None or not well.imported_curves:
        raise InputError(tr("Select a well with logs first."))
    return well


def _open(bench: Workbench, module: str, name: str) -> None:
    """The tables load on first use, not while the window starts."""
    _well_with_logs(bench)
    kind = getattr(import_module(f"{__package__}.{module}"), name)
    for earlier in bench.findChildren(kind):
        earlier.close()
    kind(bench).show()


def _show_by_eye(bench: Workbench) -> None:
    bench.selection.select(_well_with_logs(bench).id)
    bench.docks.show("logs", "by_eye")


def _by_eye_panel(bench: Workbench) -> QWidget:
    from fracstudio.gui.petrophysics.panel import ByEyePanel

    return ByEyePanel(bench)
