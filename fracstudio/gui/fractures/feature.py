"""Adds the Picks panel, and lets a drag on the tracks select the picks that it covers."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from fracstudio.analyses.fractures.listing import picks_of
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import tr
from fracstudio.model.logs import nearest_rows
from fracstudio.model.picks import pick_tables
from fracstudio.model.well import Well

GESTURES = (
    (tr("Select a pick"), tr("Click its tadpole, sinusoid, pole or row")),
    (tr("Move or reshape the selected sinusoid"), tr("Drag it or a handle")),
    (tr("Change a pick's type"), tr("Right-click it")),
    (tr("Delete the selected picks"), tr("Del")),
)


def install(bench: Workbench) -> None:
    def build() -> QWidget:
        from fracstudio.gui.fractures.panel import PicksPanel

        return PicksPanel(bench)

    def has_picks() -> object:
        return bench.selection.well and pick_tables(bench.selection.well)

    bench.docks.add("fracture_picks", tr("Picks"), build, "views", Well, has_picks)
    bench.selection.depths_changed.connect(partial(_follow_depths, bench))
    bench.selection.changed.connect(partial(_forget_deleted, bench))
    bench.gestures += [(tr("Picks"), what, keys) for what, keys in GESTURES]


def _forget_deleted(bench: Workbench) -> None:
    """As after the adding of a pick is undone."""
    selected = bench.selection.picks
    wells = map(bench.project.find, {each.well for each in selected})
    held = {each for well in wells if isinstance(well, Well) for each in picks_of(well).ids()}
    bench.selection.select_picks(each for each in selected if each in held)


def _follow_depths(bench: Workbench) -> None:
    """A pick is selected with the sample of the logs that lies nearest to it."""
    well, depths = bench.selection.well, bench.selection.depths
    if well is None or not len(depths) or not pick_tables(well):
        bench.selection.select_picks(())
        return
    picks, grid = picks_of(well), well.depth if len(well.depth) else depths
    on_logs = (picks.depth >= grid[0]) & (picks.depth <= grid[-1])
    bench.selection.select_picks(picks.take(on_logs & np.isin(grid[nearest_rows(grid, picks.depth)], depths)).ids())
