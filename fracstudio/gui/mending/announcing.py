"""Tells the user what a step or a formula has made, and what that leaves out of date."""

from __future__ import annotations

from functools import partial

from fracstudio.analyses.mending import edits
from fracstudio.analyses.running import Ran
from fracstudio.gui.running import update
from fracstudio.gui.telling import tell_of
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import joined, tr, trn


def announce(bench: Workbench, ran: Ran, well_id: str) -> None:
    """It names the curve of this well or, if that was left out, of the first."""
    reached = edits.by_well(ran)
    well = bench.project.well(well_id if well_id in reached else ran.results[0].subject)
    curve = well.curve_by_id(reached[well.id][0].key)
    lines = [
        trn(
            "{curve} was made in {count:,} well.",
            "{curve} was made in {count:,} wells.",
            len(reached),
            curve=curve.name,
        )
    ]
    if curve.mends:
        old = well.curve_by_id(curve.mends).name
        lines.append(
            tr(
                "Analyses and formulas now use {curve} in place of {old}, which is kept as it was.",
                curve=curve.name,
                old=old,
            )
        )
    problems = [*(each.message for each in ran.left_out), *edits.warnings_of(ran)]
    if problems:
        tell_of(bench, problems, joined(lines))
        return
    has_dependants = any(
        used.key in (f"curve:{curve.id}", f"curve:{curve.mends}")
        for result in well.results
        if result.recipe and result.key != curve.result
        for used in result.recipe.inputs
    )
    bench.notify(joined(lines), action=(tr("Update"), partial(update, bench)) if has_dependants else None)
