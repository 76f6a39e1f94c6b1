"""The model's input logs: finding them in any well, and the features that are read from them."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from fracstudio.analyses.bad_hole import impossible
from fracstudio.analyses.caching import cached_by_record
from fracstudio.analyses.matching import Measure, match, require
from fracstudio.analyses.petrophysics.core import is_core
from fracstudio.model.logs import Curve, usual_step
from fracstudio.model.results import BandCurve
from fracstudio.model.table import Column
from fracstudio.model.well import Well

MEANS = {
    # A Gaussian mean's standard deviation, and how far down it is centred, in metres.
    "0.2 m mean": (0.2, 0.0),
    "0.3 m mean": (0.3, 0.0),
    "1.5 m mean": (1.5, 0.0),
    "0.6 m above": (0.25, -0.6),
    "0.6 m below": (0.25, 0.6),
    "1.5 m above": (0.5, -1.5),
    "1.5 m below": (0.5, 1.5),
    "5 m mean": (5.0, 0.0),
    "15 m mean": (15.0, 0.0),
}
CONTEXT = ("sharpened", *list(MEANS)[1:])
"""What is read around a depth from each log. The narrowest mean serves to undo the tool's blur."""
NEAR_CONTEXT = 7
"""So many of `CONTEXT` serve samples. The broad means tell the formation, which only a whole log has enough of."""
FINEST_STEP, STEPS_A_WIDTH = 0.05, 30
WIDEST_GAP = 10.0


def usable_curves(well: Well) -> list[Curve]:
    """Core values and this analysis's own predictions would give the answer away."""
    predicted = {curve.id for curve in well.curves if isinstance(curve, BandCurve)}
    return [c for c in well.curves if not (c.is_label or is_core(c) or c.original_id in predicted)]


def input_curves(well: Well, inputs: Sequence[Measure], chosen: Collection[str] = ()) -> list[Curve | None]:
    """The well's curve for each input; None where it has none. Those whose names the user has `chosen` come first."""
    return list(_input_curves(well, tuple(inputs), tuple(chosen)))


@cached_by_record
def _input_curves(well: Well, inputs: tuple[Measure, ...], chosen: tuple[str, ...]) -> list[Curve | None]:
    usable = usable_curves(well)
    found = match(well, inputs, [curve for curve in usable if curve.name in chosen])
    unmatched = [each for each, curve in zip(inputs, found, strict=True) if curve is None]
    others = iter(match(well, unmatched, [curve for curve in usable if curve not in found]))
    return [curve or next(others) for curve in found]


def required_curves(well: Well, inputs: Sequence[Measure], chosen: Collection[str] = ()) -> list[Curve]:
    """As `input_curves`, but raises `InputError` if one is lacking or is in a unit that does not convert."""
    curves = require(well, inputs, filter(None, input_curves(well, inputs, chosen)))
    for each, curve in zip(inputs, curves, strict=True):
        each.values_of(Column(curve.name, np.empty(0), curve.unit), well)
    return curves


def converted(well: Well, inputs: Sequence[Measure], curves: Sequence[Curve]) -> list[Curve]:
    """The curves in the inputs' units."""
    return [
        replace(curve, values=np.asarray(each.values_of(curve, well), float), unit=each.unit, family=each.family)
        for each, curve in zip(inputs, curves, strict=True)
    ]


def scaled(curve: Curve) -> Curve:
    """On the scale on which wells compare: resistivity and its like as a logarithm."""
    return replace(curve, values=Measure.of(curve).to_scale(curve.values))


def features(
    well: Well, curves: Sequence[Curve], depth: np.ndarray, context: int, logarithmic: Sequence[bool]
) -> np.ndarray:
    """(depths, logs), then the first `context` of `CONTEXT` for every log. NaN where a log has no value.

    `logarithmic` says for each log whether the model takes its logarithm.
    """
    table = np.empty((len(depth), 1 + context, len(curves)))
    for number, curve in enumerate(curves):
        log = scaled(curve) if logarithmic[number] else curve
        table[:, 0, number] = value = log.at(depth).values
        if context:
            sound, unit = log.present & ~impossible(curve), well.to_metres(1.0)
            means = _means(log, sound, depth, unit, list(MEANS.values())[:context])
            narrow, *others = (np.where(np.isfinite(mean), mean, value) for mean in means)
            table[:, 1:, number] = np.column_stack([3 * value - 2 * narrow, *others])
    return table.reshape(len(depth), table.shape[1] * len(curves))


def features_of(X: np.ndarray, kept: Sequence[bool]) -> np.ndarray:
    """The columns of `features` that are read from the `kept` logs."""
    return X[:, np.tile(kept, X.shape[1] // len(kept))]


def _means(
    log: Curve, sound: np.ndarray, depth: np.ndarray, unit: float, windows: Sequence[tuple[float, float]]
) -> list[np.ndarray]:
    """The mean of the sound values in each (width, offset) of `windows`, at these depths; NaN where none is near."""
    from scipy.ndimage import gaussian_filter1d

    along = np.r_[0, np.minimum(np.diff(log.depth) * unit, WIDEST_GAP).cumsum()]
    means = {}
    for width in {width for width, _ in windows}:
        # A broad mean is taken on coarse cells, so that it costs no more than a narrow one.
        step = max(usual_step(log.depth) * unit, FINEST_STEP, width / STEPS_A_WIDTH)
        cells = np.round(along / step).astype(int)
        sums = np.array([np.bincount(cells, np.where(sound, log.values, 0)), np.bincount(cells, sound)])
        total, weight = gaussian_filter1d(sums, width / step, mode="constant")
        smoothed, wanted = total / np.where(weight > 1e-3, weight, np.nan), np.interp(depth, log.depth, cells)
        for offset in (offset for each, offset in windows if each == width):
            means[width, offset] = np.interp(wanted + offset / step, np.arange(len(smoothed)), smoothed)
    return [means[window] for window in windows]
