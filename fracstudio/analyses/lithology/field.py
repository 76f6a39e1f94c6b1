"""Labelling a whole field with no questions, and which of its wells are most in doubt."""

from __future__ import annotations

import numpy as np

from fracstudio.analyses.caching import cached_by_record
from fracstudio.analyses.freshness import Freshness
from fracstudio.analyses.inputs import Address
from fracstudio.analyses.lithology.analysis import ANALYSIS
from fracstudio.analyses.lithology.labels import KEY, column_of
from fracstudio.model.project import Project
from fracstudio.model.results import Result
from fracstudio.model.well import Well
from fracstudio.progress import Progress


def label_field(project: Project, progress: Progress) -> list[Result]:
    """A column for every well that can have one, and whose own is absent or was made from other data."""
    from fracstudio.analyses.lithology.start import fit_plan

    state, fits = Freshness(project), {}
    for well in progress.part(0, 0.05).over(project.wells):
        up_to_date = well.result(KEY) and not state.changes(Address(well.id, KEY)).titles
        if not up_to_date and not ANALYSIS.obstacle(project, well):
            fits[well] = fit_plan(project.field_of(well), well, ANALYSIS.settings_for(project, well)).key
    results, progress = list[Result](), progress.part(0.05, 1)
    # Wells that share a fit follow one another, so that it is made once.
    for well, step in progress.parts(sorted(fits, key=fits.__getitem__), lambda well: well.name):
        results += ANALYSIS.execute(project, well, progress=step)
    return results


@cached_by_record
def doubt(well: Well) -> float | None:
    """The share of the well's column that is likely to be wrong; None if it has none."""
    column = column_of(well)
    if column is None or column.confidence is None or not (column.codes >= 0).any():
        return None
    return 1 - float(np.nanmean(column.confidence))
