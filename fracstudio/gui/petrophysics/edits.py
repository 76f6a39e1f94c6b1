"""Storing a parameter, and evaluating the well that is in sight with it."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from fracstudio.analyses.petrophysics.analysis import ANALYSIS
from fracstudio.analyses.petrophysics.parameters import SPECS, choices, logged_spans, parameters_of, with_parameters
from fracstudio.errors import InputError
from fracstudio.gui.running import run_analysis
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import tr
from fracstudio.model.choices import Values
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.model.zones import Zone

MOST_AT_ONCE = 30_000
"""A well with more depths is evaluated by a job, and only once a drag has ended."""
PICKED_DIGITS = 3


def is_evaluated(well: Well) -> bool:
    return well.result(ANALYSIS.key) is not None


def is_quick(well: Well) -> bool:
    return len(well.depth) <= MOST_AT_ONCE


def rounded(values: Values) -> Values:
    """What a drag gave, within each parameter's range and to as many figures as an eye can pick."""
    return {
        name: float(f"{np.clip(value, SPECS[name].low, SPECS[name].high):.{PICKED_DIGITS}g}")
        for name, value in values.items()
    }


def checked(project: Project, well: Well) -> Project:
    """The project, unless the well's parameters contradict each other in some zone."""
    well = project.well(well.id)
    for span in logged_spans(project, well):
        parameters_of(project, well, span.zone)
    return project


def picked(project: Project, well: Well, zone: Zone, values: Values, for_field: bool) -> Project:
    """With values that were picked on this well. Picked for the field, they take the place of the well's own."""
    project = with_parameters(project, well, zone, values, for_field)
    if for_field:
        project = with_parameters(project, well, zone, dict.fromkeys(values))
        _refuse_overruled(project, project.well(well.id), zone, values)
    return checked(project, well)


def _refuse_overruled(project: Project, well: Well, zone: Zone, names: Iterable[str]) -> None:
    chosen = choices(project, well, zone)
    for name in names:
        if name in chosen and chosen[name].layer == "well":
            raise InputError(
                tr(
                    "{well} has its own {name} for all zones. Clear it, or pick for this well.",
                    well=well.name,
                    name=SPECS[name].label,
                )
            )


def evaluated(project: Project, well: Well, summed: bool = True) -> Project:
    """With the well's quick look made again, if it has one."""
    well = project.well(well.id)
    return ANALYSIS.apply(project, [ANALYSIS.again(project, well, summed)]) if is_evaluated(well) else project


def keep(bench: Workbench, text: str, project: Project, well: Well) -> None:
    """Make new parameters, and the well's answer with them, one step to undo."""
    if is_quick(well) or not is_evaluated(well):
        bench.document.edit(text, evaluated(project, well))
        return
    # The result joins the step that chose the parameters, unless another edit has come between.
    step, key = object(), f"picks:{well.id}"
    bench.document.edit(text, project, step)
    bench.jobs.cancel_earlier(key)
    bench.jobs.start(
        ANALYSIS.title,
        lambda _progress: ANALYSIS.again(project, project.well(well.id)),
        lambda result: bench.document.edit(text, ANALYSIS.apply(bench.project, [result]), step),
        key=key,
    )


def evaluate_field(bench: Workbench) -> None:
    """Run the quick look on every well that has logs. Real and synthetic wells never mix."""
    if (current := bench.selection.well) is None:
        raise InputError(tr("Import well logs first: drop a file on the window."))
    others = [well for well in bench.project.field_of(current).wells if well.imported_curves and well is not current]
    run_analysis(bench, ANALYSIS.key, current, *others)
