"""Adds the Curves menu, its commands on the tracks, and the panel that they open."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QWidget

from fracstudio.analyses.curve_names import rename_curve
from fracstudio.analyses.mending import calculator
from fracstudio.analyses.mending.recipe import STEPS
from fracstudio.errors import InputError
from fracstudio.gui import dialogs
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import tr
from fracstudio.model.logs import Curve
from fracstudio.model.well import Well

if TYPE_CHECKING:
    from fracstudio.gui.mending.panel import CurvesPanel

DOCK = "curves"


def install(bench: Workbench) -> None:
    def build() -> QWidget:
        from fracstudio.gui.mending.panel import CurvesPanel

        return CurvesPanel(bench)

    bench.docks.add(DOCK, tr("Curves"), build, "right", when=lambda: False)
    commands = [(key, tr("{step}…", step=step.title), step.help) for key, step in STEPS.items()]
    commands.append((calculator.KEY, tr("Calculate…"), calculator.ANALYSIS.summary))
    for key, title, help in commands:
        if key == calculator.KEY:
            bench.menus["curves"].addSeparator()
        bench.add_action("curves", title, partial(_open, bench, key), key=f"curves_{key}", help=help)
        bench.curve_commands.append((title, partial(_open, bench, key)))
    bench.add_action("curves", tr("Rename…"), partial(_rename, bench), key="curves_rename")
    bench.curve_commands.append((tr("Rename…"), partial(_rename, bench)))


def _logged_well(bench: Workbench) -> Well:
    if not ((well := bench.selection.well) and well.imported_curves):
        raise InputError(tr("Select a well with logs first."))
    return well


def _selected_curve(bench: Workbench, well: Well) -> Curve | None:
    part = bench.selection.part
    return next(
        (curve for curve in well.curves if part and part.kind in ("curve", "band") and curve.id == part.name), None
    )


def _open(bench: Workbench, key: str, curve: Curve | None = None) -> None:
    curve = curve or _selected_curve(bench, _logged_well(bench))
    bench.docks.show("logs", DOCK)
    cast("CurvesPanel", bench.docks.all[DOCK].content()).start(key, curve)


def _rename(bench: Workbench, curve: Curve | None = None) -> None:
    well, title = _logged_well(bench), tr("Rename a curve")
    if not (curve := curve or _selected_curve(bench, well)):
        names = [each.name for each in well.curves]
        if (chosen := dialogs.ask_choice(bench, title, tr("Curve"), names, names[0])) is None:
            return
        curve = well.curve(chosen)
    if (name := dialogs.ask_text(bench, title, tr("Name"), curve.name)) is not None:
        bench.document.edit(
            tr("Rename {name}", name=curve.name), rename_curve(bench.project.well(well.id), curve.id, name)
        )
