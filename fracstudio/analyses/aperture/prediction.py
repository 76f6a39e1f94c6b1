"""One well's predicted curve, and what the user should know of it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np

from fracstudio.analyses import bad_hole
from fracstudio.analyses.aperture import gaps, logs
from fracstudio.analyses.aperture.committee import bounded, fit_on_fewer, inputs_of, target_measure, target_of
from fracstudio.analyses.aperture.samples import is_aperture, measurements, picked_fractures
from fracstudio.analyses.aperture.settings import ApertureSettings
from fracstudio.analyses.matching import Measure
from fracstudio.errors import InputError
from fracstudio.formatting import number
from fracstudio.messages import joined, listed, tr
from fracstudio.model.intervals import Intervals
from fracstudio.model.logs import Curve
from fracstudio.model.results import SHOWN, BandCurve, Note, SavedModel
from fracstudio.model.well import Well
from fracstudio.progress import Progress

if TYPE_CHECKING:
    from fracstudio.algorithms.hecm import HECMRegressor

SAMPLE_REACH = 1.5
"""At first an aperture is shown within this many metres of a sample."""
MOST_OUT_OF_RANGE, MOST_BAD_HOLE = 0.9, 0.5
"""Beyond these shares of a well's depths, the note on its curve is a warning."""
NOTABLE_LIFT = 1.02
"""A mean that is at least this many times the median is pointed out."""
NOTABLE_GAIN = 0.1
"""Training on fewer logs is suggested if it could lengthen the curve by more than this share."""


def predict(
    well: Well,
    model: SavedModel,
    committee: HECMRegressor,
    on_fewer: gaps.Committees,
    settings: ApertureSettings,
    progress: Progress,
) -> tuple[BandCurve, list[Note]]:
    """The curve at every depth of the well, blank where too many logs are. `on_fewer` gains the committees it needs."""
    inputs, target, depth = inputs_of(model), target_of(model), well.depth
    curves = logs.converted(well, inputs, logs.required_curves(well, inputs, settings.curves))
    X = logs.features(well, curves, depth, committee.context // len(inputs), model.parameters["logarithmic"])
    present = np.isfinite(X[:, : len(curves)])
    if not present.all(axis=1).any():
        names = listed(curve.name for curve in curves)
        raise InputError(tr("At no depth of {well} do {curves} all have a value.", well=well.name, curves=names))
    wanted = target_measure(model)
    fewer = gaps.sets_of_logs(well, inputs, present) if wanted.is_log else []
    band, in_range = np.full((4, len(depth)), np.nan), np.zeros(len(depth), bool)
    for kept, step in progress.parts([(True,) * len(inputs), *fewer]):
        if not all(kept) and kept not in on_fewer:
            on_fewer[kept] = fit_on_fewer(model, kept, step.part(0, 0.5))
        rows, fitted = (present == kept).all(axis=1), committee if all(kept) else on_fewer[kept]
        forecast = fitted.forecast(logs.features_of(X[rows], kept), step.part(0.5, 1))
        estimates = np.array([forecast.predicted, forecast.low, forecast.high, forecast.mean])
        band[:, rows] = bounded(estimates, target.values, model.parameters)
        in_range[rows] = forecast.in_range
    samples = measurements(well, wanted)
    if target.family == "aperture":
        description = tr("Predicted {target}, if fractured", target=target.name)
    else:
        description = tr("Predicted {target}", target=target.name)
    curve = BandCurve(
        f"{target.name}_PRED",
        band[0].copy(),
        target.unit,
        family=target.family,
        description=description,
        depth=depth,
        low=band[1].copy(),
        high=band[2].copy(),
        in_range=in_range,
        bad_hole=bad_hole.on_logs(well, curves, depth, settings.limits),
        shown=sampled_intervals(well, samples) if is_aperture(wanted) else None,
        measured=samples[0].name if samples else target.name,
        is_log=wanted.is_log,
        mean=band[3].copy() if committee.target_.logarithmic else None,
    )
    notes = [Note(_usual_values(curve, target.name)), _cover(curve, inputs, curves, ~present)]
    if not samples and not model.parameters["by_well"]:
        text = tr(
            "The band was set on depth blocks, so it leaves out how wells differ. In {well} it may be far too narrow.",
            well=well.name,
        )
        notes.append(Note(text))
    if wanted.is_log and target.family:
        notes.append(_standing(well, curve, measured=bool(samples)))
    return curve, notes


def _standing(well: Well, curve: BandCurve, measured: bool) -> Note:
    """Which log the other analyses read."""
    if measured:
        text = tr(
            "Other analyses go on reading the measured {log}, unless you prefer {name}.",
            log=curve.measured,
            name=curve.name,
        )
    else:
        text = tr(
            "{well} has no measured {log}, so other analyses may read {name} in its place.",
            well=well.name,
            log=curve.measured,
            name=curve.name,
        )
    return Note(text)


def sampled_intervals(well: Well, samples: Sequence[Curve]) -> Intervals | None:
    """Where an aperture is first shown. A well with neither samples nor picked fractures is shown whole."""
    reach = well.from_metres(SAMPLE_REACH)
    depths = np.concatenate([picked_fractures(well), *(part.depth for part in samples)])
    rows = [(depth - reach, depth + reach, "") for depth in depths]
    return Intervals.labelled("sampled", SHOWN, rows) if rows else None


def _usual_values(curve: BandCurve, target: str) -> str:
    """Of the depths that are in range and in good hole."""
    trusted = curve.in_range & ~curve.bad_hole
    if not trusted.any():
        return tr("No depth has both good hole and rock like that of the samples.")
    low, middle, high = map(number, np.quantile(curve.values[trusted], [0.1, 0.5, 0.9]))
    values = {"target": target, "median": f"{middle} {curve.unit}".strip(), "low": low, "high": high}
    if curve.family == "aperture":
        text = tr(
            "If fractured, the predicted {target} has a median of {median}, and 80 % of it lies from {low} to {high}.",
            **values,
        )
    else:
        text = tr(
            "The predicted {target} has a median of {median}, and 80 % of it lies from {low} to {high}.", **values
        )
    if curve.mean is None:
        return text
    lift = curve.mean[trusted].sum() / (curve.values[trusted].sum() or 1.0)
    if lift < NOTABLE_LIFT:
        return text
    mean = tr(
        "For sums and averages take the mean, which is {lift:.2f} times the curve and averages {mean}; "
        "exports hold it as {name}.",
        lift=lift,
        mean=f"{number(curve.mean[trusted].mean())} {curve.unit}".strip(),
        name=f"{curve.name}_MEAN",
    )
    return joined([text, mean])


def _cover(curve: BandCurve, inputs: Sequence[Measure], curves: Sequence[Curve], absent: np.ndarray) -> Note:
    done = curve.present
    unseen, bad = 1 - curve.in_range[done].mean(), curve.bad_hole[done].mean()
    sentences = [
        tr(
            "{unseen:.0f} % of the depths are out of range, and the logs show bad hole at {bad:.0f} %.",
            unseen=100 * unseen,
            bad=100 * bad,
        )
    ]
    if (filled := absent[done]).any():
        text = tr(
            "Depths predicted without {curves}, and so more roughly: {count:,}.",
            curves=listed(each.name for each in compress(curves, filled.any(axis=0))),
            count=filled.any(axis=1).sum(),
        )
        sentences.append(text)
    lacking = zip(curves, absent[~done].sum(axis=0), strict=True)
    if counts := [tr("{curve} at {count:,}", curve=each.name, count=count) for each, count in lacking if count]:
        blank = {"blank": (~done).sum(), "total": len(done), "gaps": listed(counts)}
        sentences.append(tr("Depths that stay blank for lack of a log: {blank:,} of {total:,} ({gaps}).", **blank))
        within_reach = ~done & ((~absent).sum(axis=1) >= gaps.FEWEST_LOGS)
        if curve.is_log and within_reach.sum() > NOTABLE_GAIN * done.sum():
            sentences.append(tr("For a longer but rougher curve, train again without the logs that are missing."))
    pairs = [(own.name, wanted.name) for own, wanted in zip(curves, inputs, strict=True) if own.name != wanted.name]
    if pairs:
        swaps = listed(tr("{own} for {wanted}", own=own, wanted=wanted) for own, wanted in pairs)
        sentences.append(tr("Read {curves}.", curves=swaps))
    if curve.family == "aperture":
        sentences.append(tr("The curve is the aperture if the rock is fractured; it does not say where fractures are."))
    return Note(joined(sentences), warning=bool(unseen > MOST_OUT_OF_RANGE or bad > MOST_BAD_HOLE))
