"""Adds the correlation panel to the window."""

from itertools import islice

from PySide6.QtWidgets import QWidget

from fracstudio.analyses.correlate.settings import KEY
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import tr
from fracstudio.model.well import Well

DOCK = "correlation"
GESTURES = (
    (tr("Scroll"), tr("Drag, wheel, Shift+wheel")),
    (tr("Zoom"), tr("Ctrl+wheel, +, -")),
    (tr("Fit the tops"), tr("F")),
    (tr("Move a top or a proposal"), tr("Drag it")),
    (tr("Add or edit a top"), tr("Double-click")),
    (tr("Go to the next proposal"), tr("N")),
    (tr("Accept the proposal"), tr("Enter")),
    (tr("Turn the proposal down"), tr("Del")),
)


def install(bench: Workbench) -> None:
    def build() -> QWidget:
        from fracstudio.gui.correlation.panel import CorrelationPanel

        return CorrelationPanel(bench)

    def two_wells_have_zones() -> bool:
        return len(list(islice((well for well in bench.project.wells if well.zone_names), 2))) == 2

    def bring_forward(key: str) -> None:
        if key == KEY:
            bench.docks.show(DOCK)

    def is_wanted() -> bool:
        well = bench.selection.well
        return two_wells_have_zones() or bool(well and well.result(KEY))

    bench.docks.add(DOCK, tr("Correlation"), build, "views", about=Well, when=is_wanted)
    bench.analysis_finished.connect(bring_forward)
    bench.gestures += [(tr("Correlation"), what, keys) for what, keys in GESTURES]
