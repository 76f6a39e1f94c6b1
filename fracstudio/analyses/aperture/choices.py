"""The automatic choices of a run: its target, its curves and its wells."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import compress

import numpy as np

from fracstudio.analyses import bad_hole
from fracstudio.analyses.aperture import committee, logs
from fracstudio.analyses.aperture.samples import (
    Target,
    find_target,
    log_names,
    measured_log,
    measurements,
    sampled_wells,
    target_names,
)
from fracstudio.analyses.aperture.settings import KEY, ApertureSettings, StoredMeasure, wells_from
from fracstudio.analyses.caching import cached_by_record
from fracstudio.analyses.matching import Measure
from fracstudio.analyses.saved_models import saved_model
from fracstudio.errors import InputError
from fracstudio.messages import listed, tr
from fracstudio.model.families import POROSITY_LOGS
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.well import Well

GOOD_COVER = 0.85
"""A default curve reaches at least this share of the samples that the best covered one reaches."""
MOSTLY_LOGGED, LEAST_LEFT = 1 / 2, 1 / 3
"""A porosity log is used all the same if it covers this share of the wells that lack the target log, and leaves this
share of the samples."""
MOST_WELLS_READ = 30
"""The default curves are chosen on a click, and so from the logs of no more sampled wells than this."""
PAD_LOGS = ("density", "neutron", "pe", "micro", "micronormal")
"""The families that read the borehole wall, so that a washout spoils them together."""
LONG_GAPS = 0.1
"""A log that is missing at more than this share of its well's depths is predicted in order to fill them."""
WASHED_OUT = 0.02
"""A pad log with more than this share of its depths in washouts is rebuilt without the other pad logs."""


def filled_in(field: Project, well: Well, settings: ApertureSettings) -> ApertureSettings:
    """What cannot be chosen stays blank, and `check` says why."""
    recorded = tuple(each.name for each in settings.measures)
    if not settings.model and settings.curves and recorded == (settings.target, *settings.curves):
        return settings  # They come from a run, which may have started on another well.
    settings = replace(settings, measures=())
    with suppress(InputError):
        if settings.model:
            model = saved_model(field, KEY, settings.model)
            target = committee.target_measure(model)
            return _with_measures(replace(settings, train_on=()), target, committee.inputs_of(model))
        wells = wells_from(field, well)
        settings = replace(settings, target=settings.target or next(iter(target_names(wells)), ""))
        settings = _with_measures(settings, find_target(wells, settings.target), ())
        names = settings.curves or default_curves(field, well, settings)
        curves = list(dict.fromkeys(map(well.curve, names)))
        inputs = [Measure.of(curve).in_usual_unit() for curve in curves]
        return _with_measures(replace(settings, curves=tuple(c.name for c in curves)), settings.target_measure, inputs)
    return settings


def check(field: Project, well: Well, settings: ApertureSettings) -> None:
    """Raises `InputError` if a run with these filled-in settings cannot start on this well."""
    named_wells(field, settings.wells)
    if settings.model:
        saved_model(field, KEY, settings.model)
    else:
        target = find_target(wells_from(field, well), settings.target)
        if not training_wells(field, settings):
            raise InputError(tr("Too few samples: {target} has no values.", target=target.name))
        if not settings.curves:
            raise InputError(
                tr("Choose the curves to predict from: {well} has no measured log of a known family.", well=well.name)
            )
        if not settings.input_measures:
            for name in settings.curves:
                well.curve(name)  # One of them is not in the well, and this says which.
        for curve in filter(None, map(well.find_curve, settings.curves)):
            if curve not in logs.usable_curves(well) or curve.name == target.name:
                raise InputError(
                    tr("{name} cannot be an input: it is a label, a core value or a prediction.", name=curve.name)
                )
            if target.is_log and target.family and curve.family == target.family:
                raise InputError(
                    tr(
                        "{name} cannot be an input: it measures the same as {target}.",
                        name=curve.name,
                        target=target.name,
                    )
                )
            if not curve.count:
                raise InputError(tr("{name} has no value at any depth of {well}.", name=curve.name, well=well.name))
    logs.required_curves(well, settings.input_measures, settings.curves)


def logs_to_predict(field: Project, well: Well) -> dict[str, str]:
    """Titles by name. The measured logs that the well lacks come first, each family once, and the commonest first."""
    own = {curve.family for curve in well.imported_curves if curve.count}
    others = [curve for each in field.wells[:MOST_WELLS_READ] for curve in each.measured_curves()]
    lacking = [curve for curve in others if curve.family not in own]
    titles: dict[str, str] = {}
    for key, _ in Counter(curve.family for curve in lacking).most_common():
        log = Measure.of(next(curve for curve in lacking if curve.family == key))
        titles[log.name] = tr("{log}, which {well} lacks", log=log.title, well=well.name)
    for name in log_names(wells_from(field, well)[:MOST_WELLS_READ]):
        curve = well.find_curve(name)
        titles.setdefault(name, Measure.of(curve).title if curve else name)
    return titles


def training_wells(field: Project, settings: ApertureSettings) -> list[Well]:
    if settings.train_on:
        return named_wells(field, settings.train_on)
    return sampled_wells(field.wells, settings.target_measure)


def named_wells(field: Project, names: Sequence[str]) -> list[Well]:
    """The wells of these names, or that once had them, in the project's order."""
    if not names:
        return []
    known = {name: well for well in field.wells for name in well.aliases} | {well.name: well for well in field.wells}
    for name in names:
        if name not in known:
            wells = listed(well.name for well in field.wells)
            raise InputError(tr("There is no well {name}. The wells are: {wells}.", name=name, wells=wells))
    wanted = {known[name] for name in names}
    return [well for well in field.wells if well in wanted]


def candidate_curves(field: Project, well: Well, settings: ApertureSettings) -> list[Curve]:
    """The well's measured curves. A log is rebuilt from those that are at hand, and sound, where it is wanted."""
    target = settings.target_measure
    curves = [curve for curve in well.measured_curves() if curve.name != target.name]
    if not target.is_log:
        return curves
    curves = [curve for curve in curves if curve.family != target.family]
    if target.family in PAD_LOGS and _washed_out(well, target, settings.washout) > WASHED_OUT:
        curves = [curve for curve in curves if curve.family not in PAD_LOGS] or curves
    wanting = _wanting(field, settings)
    if not wanting:
        return _logged_in_gaps(well, target, curves)
    held = Counter(key for each in wanting for key in {curve.family for curve in each.imported_curves if curve.count})
    return [curve for curve in curves if 2 * held[curve.family] >= len(wanting)] or curves


def _logged_in_gaps(well: Well, target: Target, curves: list[Curve]) -> list[Curve]:
    """Where the well's log has long gaps that two or more of the curves reach, those curves; otherwise all."""
    log = measured_log(well, target)
    gaps = well.depth[~log.at(well.depth).present] if log else well.depth
    if len(gaps) <= LONG_GAPS * len(well.depth):
        return curves
    reaching = [curve for curve in curves if curve.at(gaps).present.mean() >= 0.5]
    return reaching if len(reaching) >= 2 else curves


@cached_by_record
def _washed_out(well: Well, target: Target, washout: float) -> float:
    """The share of the well's log of the target that lies in washouts."""
    log = measured_log(well, target)
    return float((bad_hole.over_gauge(well, log.depth[log.present]) > washout).mean()) if log else 0.0


def default_curves(field: Project, well: Well, settings: ApertureSettings) -> tuple[str, ...]:
    """The candidates, less those that would cost many samples.

    A log has samples to spare. The porosity logs, which tell most of any other, are worth giving some up for.
    """
    sampled, target = training_wells(field, settings), settings.target_measure
    inputs = tuple(map(Measure.of, candidate_curves(field, well, settings)))
    logged = [each for each in sampled if each.imported_curves][:MOST_WELLS_READ]
    reached = np.hstack([np.zeros((len(inputs), 0), bool), *(_samples_reached(w, inputs, target) for w in logged)])
    counts = reached.sum(axis=1)
    used = counts >= GOOD_COVER * counts.max(initial=0)
    if target.is_log and inputs:
        wanting = _wanting(field, settings)
        lengths = np.array([sum(_logged_length(other, each.family) for other in wanting) for each in inputs])
        for number in np.argsort(-counts, kind="stable"):
            left = (reached[used].all(axis=0) & reached[number]).sum()
            is_at_hand = lengths[number] > MOSTLY_LOGGED * lengths.max()
            if inputs[number].family in POROSITY_LOGS and is_at_hand and left >= LEAST_LEFT * counts.max():
                used[number] = True
    return tuple(each.name for each in compress(inputs, used))


def _wanting(field: Project, settings: ApertureSettings) -> list[Well]:
    """The first of the wells to predict that lack the target log."""
    wells, target = named_wells(field, settings.wells) or field.wells, settings.target_measure
    return [each for each in wells if each.imported_curves and not measured_log(each, target)][:MOST_WELLS_READ]


def _logged_length(well: Well, family: str) -> float:
    """In metres."""
    return well.to_metres(max((c.coverage.thickness for c in well.imported_curves if c.family == family), default=0.0))


@cached_by_record
def _samples_reached(well: Well, inputs: tuple[Measure, ...], target: Target) -> np.ndarray:
    """(inputs, the well's samples): whether the input has a value there that rock can give."""
    depth = np.concatenate([[], *(part.depth for part in measurements(well, target))])
    reached = np.zeros((len(inputs), len(depth)), bool)
    for number, curve in enumerate(logs.input_curves(well, inputs)):
        if curve:
            inside = (depth >= curve.depth[0]) & (depth <= curve.depth[-1])
            sound = curve.present & ~bad_hole.impossible(curve)
            reached[number, inside] = sound[np.searchsorted(curve.depth, depth[inside])]
    return reached


def _with_measures(settings: ApertureSettings, target: Target, inputs: Sequence[Measure]) -> ApertureSettings:
    first, *others = (StoredMeasure(name=each.name, unit=each.unit, family=each.family) for each in (target, *inputs))
    first = replace(first, is_log=target.is_log, is_computed=target.is_computed)
    return replace(settings, target=target.name, measures=(first, *others))
