"""Joins the samples to the logs, and says which samples and curves had to be left out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from math import ceil
from typing import NamedTuple

import numpy as np

from fracstudio.analyses import bad_hole
from fracstudio.analyses.aperture import logs
from fracstudio.analyses.aperture.laterolog import laterolog_aperture
from fracstudio.analyses.aperture.samples import impossible_values, is_aperture, measured, measurements
from fracstudio.analyses.aperture.settings import ApertureSettings
from fracstudio.analyses.matching import Measure
from fracstudio.errors import InputError
from fracstudio.lengths import Length
from fracstudio.messages import joined, listed, tr, trn
from fracstudio.model import units
from fracstudio.model.logs import Curve
from fracstudio.model.results import Note
from fracstudio.model.table import Column
from fracstudio.model.well import Well
from fracstudio.progress import Progress

FEWEST_SAMPLES = 15
MOST_SAMPLES, MOST_LOG_DEPTHS = 20_000, 3000
"""A larger target is thinned evenly. A log's neighbouring depths repeat each other, so fewer of them serve."""
MOSTLY = 0.9
"""If this share of the samples that miss the logs would lie on them in another unit, the user is told so."""


@dataclass(frozen=True)
class Training:
    """Every sample of the target, by well and then by depth. `X`, `y` and `groups` hold the used ones."""

    target: Column
    inputs: tuple[Measure, ...]
    well: np.ndarray
    depth: np.ndarray
    depth_unit: str
    left_out: np.ndarray
    """Why each sample is not used; "" if it is."""
    features: np.ndarray
    laterolog: np.ndarray
    at_fractures: bool
    """Whether the target is an aperture."""
    notes: tuple[Note, ...]

    @property
    def used(self) -> np.ndarray:
        return self.left_out == ""

    @property
    def X(self) -> np.ndarray:
        return self.features[self.used]

    @property
    def y(self) -> np.ndarray:
        return self.target.values[self.used]

    @property
    def groups(self) -> np.ndarray:
        return self.well[self.used]


class _WellSamples(NamedTuple):
    """One well's part of a `Training`."""

    well: np.ndarray
    depth: np.ndarray
    y: np.ndarray
    left_out: np.ndarray
    outside: np.ndarray
    """Whether each sample is left out for lying above or below the logs."""
    features: np.ndarray
    laterolog: np.ndarray


def gather(wells: Sequence[Well], settings: ApertureSettings, progress: Progress) -> Training:
    """Raises `InputError` if what is left cannot be learnt from."""
    target, inputs, unit = settings.target_measure, settings.input_measures, wells[0].depth_unit
    count = sum(len(part.depth) for well in wells for part in measurements(well, target))
    stride = max(ceil(count / (MOST_LOG_DEPTHS if target.is_log else MOST_SAMPLES)), 1)
    parts = [_of_well(well, settings, unit, stride) for well in progress.over(wells)]
    names, depth, y, left_out, outside, features, laterolog = map(np.concatenate, zip(*parts, strict=True))
    used = left_out == ""
    why = joined([_left_out_in_words(left_out), _logged_range(wells) if outside.any() else ""])
    counted = {"target": target.name, "count": used.sum()}
    if used.sum() < FEWEST_SAMPLES:
        too_few = tr(
            "Too few samples: {count} of {target} can be used, and at least {fewest} are needed.",
            fewest=FEWEST_SAMPLES,
            **counted,
        )
        raise InputError(joined([too_few, why, _unit_hint(wells[0], depth[outside])]))
    if np.ptp(y[used]) == 0:
        raise InputError(
            tr("All {count} samples of {target} are {value:g}: there is nothing to learn.", value=y[used][0], **counted)
        )
    notes = [why] if why else []
    zeros = int((y[used] == 0).sum())
    if zeros and not target.is_log:
        found = trn(
            "{count} of the {total} samples of {target} is zero.",
            "{count} of the {total} samples of {target} are zero.",
            zeros,
            total=used.sum(),
            target=target.name,
        )
        notes.append(joined([found, tr("A zero counts as measured: leave the cell blank where nothing was measured.")]))
    plain = features[used, : len(inputs)]
    varies = np.ptp(plain, axis=0) > 1e-9 * np.abs(plain).max(axis=0)
    constant = {"count": used.sum(), "curves": listed(each.name for each in compress(inputs, ~varies))}
    if not varies.any():
        raise InputError(tr("Every curve is constant over the {count} samples: {curves}. Choose others.", **constant))
    if not varies.all():
        notes.append(tr("Not used, being constant over all {count} samples: {curves}.", **constant))
    # A long log always has some depths that cannot be used.
    remarks = [Note(text, warning=not (target.is_log and text == why and used.mean() > 0.5)) for text in notes]
    if stride > 1:
        sizes = {"target": target.name, "count": count, "stride": stride}
        remarks.append(Note(tr("{target} has {count:,} values, and one in {stride} was taken as a sample.", **sizes)))
    return Training(
        target=Column(target.name, y, target.unit, family=target.family),
        inputs=tuple(compress(inputs, varies)),
        well=names,
        depth=depth,
        depth_unit=unit,
        left_out=left_out,
        features=features[:, np.resize(varies, features.shape[1])],
        laterolog=laterolog,
        at_fractures=is_aperture(target),
        notes=tuple(remarks),
    )


def _of_well(well: Well, settings: ApertureSettings, unit: str, stride: int) -> _WellSamples:
    target, inputs = settings.target_measure, settings.input_measures
    context = 0 if settings.preset == "paper" else len(logs.CONTEXT) if target.is_log else logs.NEAR_CONTEXT
    depth, y = (values[::stride] for values in measured(well, target))
    features = np.full((len(y), len(inputs) * (1 + context)), np.nan)
    negative, outside, every = impossible_values(target, y), np.zeros(len(y), bool), np.ones(len(y), bool)
    reasons: list[tuple[str, np.ndarray]] = [(tr("negative"), negative)]
    if target.is_log:
        wrong = bad_hole.impossible(Curve(target.name, y, target.unit, family=target.family, depth=depth))
        if target.logarithmic and target.family != "permeability":
            wrong |= y <= 0
        reasons.append((tr("where {curve} is impossible", curve=target.name), wrong))
    lacking = [each.name for each, curve in zip(inputs, logs.input_curves(well, inputs), strict=True) if not curve]
    if not well.imported_curves:
        reasons.append((tr("in wells with no logs"), every))
    elif lacking:
        reasons.append((tr("in {well}, which has no {curves}", well=well.name, curves=listed(lacking)), every))
    else:
        curves = logs.converted(well, inputs, logs.required_curves(well, inputs))
        features = logs.features(well, curves, depth, context, [each.logarithmic for each in inputs])
        absent = ~np.isfinite(features[:, : len(curves)].T)
        outside = absent.all(axis=0) & ((depth < well.depth[0]) | (depth > well.depth[-1])) & ~negative
        reasons.append((tr("outside the logged range"), outside))
        for curve, rows in zip(curves, absent, strict=True):
            reasons.append((tr("where {curve} has no value", curve=curve.name), rows))
        if settings.skip_bad_hole:
            unless_marked_good = well.with_hole_marks(every, depth)
            for cause, rows in bad_hole.causes(well, curves, depth, settings.limits):
                reasons.append((cause, rows & unless_marked_good))
            reasons.append((tr("in bad hole (marked)"), well.with_hole_marks(~every, depth)))
    # Each sample takes the first reason that holds. Choosing by place keeps the reasons as messages.
    first = np.select([rows for _, rows in reasons], range(len(reasons)), -1)
    return _WellSamples(
        well=np.full(len(y), well.name, dtype=object),
        depth=units.convert(depth, well.depth_unit, unit),
        y=y,
        left_out=np.array([*(reason for reason, _ in reasons), ""], dtype=object)[first],
        outside=outside,
        features=features,
        laterolog=laterolog_aperture(well, depth, settings),
    )


def _unit_hint(well: Well, outside: np.ndarray) -> str:
    """For samples that miss the logs because their depths are in another unit than was assumed."""
    for unit in ("ft", "m") if len(outside) and well.imported_curves else ():
        depth = units.convert(outside, unit, well.depth_unit)
        if ((depth >= well.depth[0]) & (depth <= well.depth[-1])).mean() > MOSTLY:
            heading = f"Depth ({unit})"  # As the importer reads it, in any language.
            return tr(
                'Their depths would fit in {unit}: if so, head that column "{heading}".', unit=unit, heading=heading
            )
    return ""


def _left_out_in_words(left_out: np.ndarray) -> str:
    counts = Counter(reason for reason in left_out if reason)
    if not counts:
        return ""
    reasons = joined((tr("{count} {reason}", count=n, reason=reason) for reason, n in counts.most_common()), "; ")
    return tr(
        "Left out {count} of {total} samples: {reasons}.", count=counts.total(), total=len(left_out), reasons=reasons
    )


def _logged_range(wells: Sequence[Well]) -> str:
    """Empty unless only one of the wells has logs."""
    logged = [well for well in wells if well.imported_curves]
    if len(logged) != 1:
        return ""
    top, base = (Length(float(depth), logged[0].depth_unit) for depth in logged[0].depth[[0, -1]])
    return tr("The logs run from {top} to {base}.", top=top, base=base)
