"""The start that a well gets from the field's other labelled wells, before any answer.

Wells that have the same logs and learn from the same wells share one fit.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

import numpy as np

from fracstudio.algorithms.petrophysics.simple import apparent_porosity
from fracstudio.analyses.lithology.labels import class_codes, described, descriptions, has_answers, is_labelled
from fracstudio.analyses.lithology.other_wells import (
    HOLE,
    fingerprints,
    matching_curves,
    measure_order,
    measures_of,
    own_settings,
    training_wells,
)
from fracstudio.analyses.lithology.settings import LithologySettings, chosen_curves
from fracstudio.analyses.lithology.well_learner import NO_START, Start, WellLearner, scaled_logs
from fracstudio.analyses.matching import Measure
from fracstudio.errors import InputError
from fracstudio.messages import tr
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.record import fingerprint
from fracstudio.model.well import Well
from fracstudio.progress import Progress

if TYPE_CHECKING:
    from fracstudio.algorithms.lithology.field_prior import FieldModel, WellLogs

SURE = 0.85
"""Of a well that was labelled by clicks, others learn from the samples that are at least this sure."""
FEW_WELLS, FOLDS = 15, 5
"""No well may learn from itself. With more labelled wells than these few, a fit for each would take too long:
the field is then dealt into folds, and the labelled wells of a fold all learn from the other folds."""
MOST_TEACHERS = 100
KEPT_FITS = FOLDS + 1
QUARTZ, WATER = 2.65, 1.0
"""Densities in g/cm3, for the separation of the neutron and density logs."""

_fits: dict[str, FieldModel] = {}
"""The latest fits, by `FitPlan.key`, the last used last."""
_fits_lock = Lock()


class FitPlan(NamedTuple):
    """What a well's start is fitted to."""

    wells: list[Well]
    measures: tuple[Measure, ...]
    hole: tuple[Measure, ...]
    zoned: bool
    key: str
    """The same for all the wells that can share the fit."""


def fit_plan(field: Project, well: Well, settings: LithologySettings) -> FitPlan:
    others = list(training_wells(field, well, settings)) if settings.use_field else []
    if len(others) > FEW_WELLS and is_labelled(well):
        others = [other for other in others if _fold(other) != _fold(well)] or others
    if len(others) > MOST_TEACHERS:
        others = [others[place * len(others) // MOST_TEACHERS] for place in range(MOST_TEACHERS)]
    measures = tuple(sorted(measures_of(well, settings), key=measure_order))
    hole = tuple(measure for measure, curve in zip(HOLE, matching_curves(well, HOLE), strict=True) if curve)
    zoned, states = bool(field.zones_of(well)), fingerprints(field, others, measures) if others else []
    return FitPlan(
        others, measures, hole, zoned, fingerprint([repr((measures, hole, zoned, states)), class_codes(field)])
    )


def start_from_other_wells(field: Project, well: Well, settings: LithologySettings, progress: Progress) -> Start:
    plan = fit_plan(field, well, settings)
    if not plan.wells:
        return NO_START
    zones = _usual_zones(field, plan.wells) if plan.zoned else {}
    with _fits_lock:
        model = _fits.pop(plan.key, None)
    model = model or _fitted(field, plan, zones, progress)
    with _fits_lock:
        _fits[plan.key] = model
        if len(_fits) > KEPT_FITS:
            del _fits[next(iter(_fits))]
    pairs = zip(measures_of(well, settings), chosen_curves(well, settings), strict=True)
    curves = [curve for _, curve in sorted(pairs, key=lambda pair: measure_order(pair[0]))]
    return Start(model.prior(_logs(field, well, curves, plan, zones)), len(plan.wells))


def _fold(well: Well) -> int:
    return crc32(well.name.encode(errors="replace")) % FOLDS


def _fitted(field: Project, plan: FitPlan, zones: dict[str, np.ndarray], progress: Progress) -> FieldModel:
    from fracstudio.algorithms.lithology.field_prior import FieldModel, LabelledWell

    labelled = []
    for well in progress.part(0, 0.2).over(plan.wells, tr("Reading the other wells")):
        logs = _logs(field, well, matching_curves(well, plan.measures), plan, zones)
        labelled.append(LabelledWell(logs, _training_labels(field, well), bool(descriptions(well))))
    return FieldModel(labelled, progress.part(0.2, 1))


def _logs(
    field: Project, well: Well, curves: Sequence[Curve | None], plan: FitPlan, zones: dict[str, np.ndarray]
) -> WellLogs:
    from fracstudio.algorithms.lithology.field_prior import WellLogs

    logs, depth = scaled_logs(well, curves, plan.measures), well.to_metres(well.depth)
    context = [scaled_logs(well, matching_curves(well, plan.hole), plan.hole)]
    by_family = {measure.family: log for measure, log in zip(plan.measures, logs.T, strict=True)}
    if "neutron" in by_family and "density" in by_family:
        context.append(by_family["neutron"] - apparent_porosity(by_family["density"], QUARTZ, WATER))
    if zones:
        # The depth at which this part of the zone usually lies. Outside the known zones it is the well's own.
        usual = depth.copy()
        for zone, ends in _zone_ends(field, well):
            if zone in zones:
                inside = (depth >= ends[0]) & (depth <= ends[1])
                usual[inside] = np.interp(depth[inside], ends, zones[zone])
        context.append(usual)
    return WellLogs(logs, depth, np.column_stack(context))


def _zone_ends(field: Project, well: Well) -> list[tuple[str, np.ndarray]]:
    """Each zone's id, with its top and base in metres. One that has no base ends with the logs."""
    last = max((curve.coverage.base for curve in well.imported_curves if curve.count), default=-np.inf)
    ends = [(span.zone.id, [span.top, span.base if np.isfinite(span.base) else last]) for span in field.zones_of(well)]
    return [(zone, well.to_metres(np.array(pair))) for zone, pair in ends if -np.inf < pair[0] < pair[1]]


def _usual_zones(field: Project, wells: Sequence[Well]) -> dict[str, np.ndarray]:
    """By id, each zone's mean top and base in these wells."""
    found = defaultdict(list)
    for well in wells:
        for zone, ends in _zone_ends(field, well):
            found[zone].append(ends)
    return {zone: np.mean(ends, axis=0) for zone, ends in found.items()}


def _training_labels(field: Project, well: Well) -> np.ndarray:
    """By row, the class that other wells learn from this one, or ""."""
    if not has_answers(well):
        return described(field, well)
    try:
        column = WellLearner(field, well, own_settings(field, well)).column()
    except InputError:
        return described(field, well)
    assert column.confidence is not None
    return np.where(column.confidence >= SURE, column.labels, "")
