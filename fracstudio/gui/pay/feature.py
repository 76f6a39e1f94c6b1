"""Adds the tools that edit layers on the log tracks."""

from functools import partial

from PySide6.QtGui import QCursor

from fracstudio.analyses.pay import edits
from fracstudio.analyses.pay.labels import among, distinct
from fracstudio.analyses.pay.tested import tested_layers
from fracstudio.gui import dialogs
from fracstudio.gui.depth_tools import DepthTool
from fracstudio.gui.widgets import literal, popup_menu
from fracstudio.gui.workbench import Workbench
from fracstudio.lengths import Length
from fracstudio.messages import tr
from fracstudio.model.well import Well

USUAL_RESULTS = ("oil", "oil-water", "water", "dry")


def install(bench: Workbench) -> None:
    for title, icon, help, use in (
        (tr("Draw layer"), "layers-plus", tr("Drag from a layer's top to its base."), _draw),
        (tr("Delete layer"), "layers-remove", tr("Click a layer, or drag over several."), _delete),
        (
            tr("Set test result"),
            "test-tube",
            tr("Click a layer, or drag over several, and say what it flowed."),
            _test,
        ),
    ):
        bench.depth_tools.append(DepthTool(title, icon, help, partial(use, bench)))


def _draw(bench: Workbench, well: Well, top: float, base: float) -> None:
    bench.document.edit(
        tr("Draw a layer"), edits.with_drawn(well, edits.current_layers(bench.project, well), top, base)
    )


def _delete(bench: Workbench, well: Well, top: float, base: float) -> None:
    layers = edits.current_layers(bench.project, well)
    bench.document.edit(tr("Delete a layer"), edits.with_deleted(well, layers, edits.rows_between(layers, top, base)))


def _test(bench: Workbench, well: Well, top: float, base: float) -> None:
    layers = edits.current_layers(bench.project, well)
    rows = edits.rows_between(layers, top, base)

    def choose(result: str) -> None:
        def change() -> None:
            now = bench.project.well(well.id)
            bench.document.edit(tr("Set a test result"), edits.with_test(now, layers, rows, result))

        bench.attempt(change)

    def type_one() -> None:
        if result := dialogs.ask_name(bench, tr("Test result"), tr("What did the layer flow?")):
            choose(result)

    menu = popup_menu(bench)
    menu.setObjectName("test results")
    upper, lower = (Length(float(end), well.depth_unit) for end in (layers.top[rows].min(), layers.base[rows].max()))
    menu.addAction(tr("{top:.1f} to {base:.1f}", top=upper, base=lower)).setEnabled(False)
    known = tested_layers(bench.project.field_of(well)).classes
    usual = USUAL_RESULTS if among(known, USUAL_RESULTS).all() or len(known) < 2 else ()
    for result in sorted(distinct([*known, *usual]).values()):
        action = menu.addAction(literal(result), partial(choose, result))
        action.setCheckable(True)
        action.setChecked(bool(among(layers.labels[rows], [result]).all()))
    menu.addSeparator()
    menu.addAction(tr("Other…"), type_one)
    menu.addAction(tr("Not tested"), partial(choose, ""))
    menu.popup(QCursor.pos())
