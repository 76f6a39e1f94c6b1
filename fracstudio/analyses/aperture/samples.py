"""Finds a well's measurements of the target, in its sample tables, its core curves or its logs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from fracstudio.analyses.caching import cached_by_record
from fracstudio.analyses.matching import Measure, best_match
from fracstudio.analyses.petrophysics.core import core_curves, is_core
from fracstudio.errors import InputError
from fracstudio.messages import listed, tr
from fracstudio.model import units
from fracstudio.model.logs import Curve, Samples
from fracstudio.model.picks import pick_tables
from fracstudio.model.record import fingerprint
from fracstudio.model.results import BandCurve
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well

LIKELY_TARGETS = ("aperture", "core_permeability", "permeability", "core_porosity", "porosity")
MOST_NAMED = 100
LOG_ROLES = ("measured", "interpreted", "unknown")
"""The curves that can be predicted. Those of the hole and the drilling do not follow the rock."""


@dataclass(frozen=True)
class Target(Measure):
    """What is predicted."""

    is_log: bool = False
    """Whether it is a continuous log, and not samples of core or of an image log."""
    is_computed: bool = False
    """Whether a formula or an analysis made that log. Only its namesakes in other wells then mean the same."""


def properties(samples: Samples) -> list[Column]:
    """The columns that hold a measured property, as opposed to a name, number or position."""
    return [
        column
        for column in samples.table.columns
        if not column.is_label
        and column.name != samples.run_column
        and column.kind.role != "coordinate"
        and column.present.any()
    ]


def sample_tables(well: Well) -> tuple[Samples, ...]:
    """The well's sample tables, and one more of the core curves that none of them holds."""
    curves = core_curves(well)
    if not curves:
        return well.samples
    depth = np.unique(np.concatenate([curve.depth[curve.present] for curve in curves]))
    columns = []
    for curve in curves:
        values = np.full(len(depth), np.nan)
        values[np.searchsorted(depth, curve.depth[curve.present])] = curve.values[curve.present]
        columns.append(Column(curve.name, values, curve.unit, family=curve.family))
    table = Table(tuple(columns))
    return (*well.samples, Samples(", ".join(table.names), depth, depth, table))


def target_names(wells: Sequence[Well]) -> list[str]:
    """What could be predicted, the likeliest first: aperture, then permeability, then porosity."""
    ranked = sorted((each for well in wells for each in _ranked_targets(well)), key=lambda each: each[0])
    return list(dict.fromkeys(name for _, name in ranked))


def log_names(wells: Sequence[Well]) -> list[str]:
    """The logs that could be predicted where they are missing or spoiled. Computed ones come last."""
    logs = [curve for well in wells for curve in well.imported_curves if not (curve.is_label or is_core(curve))]
    logs += [curve for well in wells for curve in _computed_logs(well)]
    return list(dict.fromkeys(curve.name for curve in logs if curve.kind.role in LOG_ROLES and curve.count))


def _computed_logs(well: Well) -> list[Curve]:
    """A mended curve is known by its original, and a prediction is nothing to learn from."""
    computed = (curve for curve in well.curves if curve.is_computed and not curve.mends)
    return [curve for curve in computed if not (curve.is_label or is_core(curve) or isinstance(curve, BandCurve))]


def _computed_log(well: Well, name: str) -> Curve | None:
    curve = _original(well, name)
    return curve if curve in _computed_logs(well) else None


def _original(well: Well, name: str) -> Curve | None:
    """The curve that has or first had this name; for a mended one, the curve that it mends."""
    curve = well.find_curve(name)
    return next((each for each in well.curves if each.id == curve.mends), None) if curve and curve.mends else curve


@cached_by_record
def _ranked_targets(well: Well) -> list[tuple[tuple[int, bool, bool], str]]:
    """Of two that are equally likely, a table's column comes before a curve."""
    columns = [column for samples in well.samples for column in properties(samples)]
    columns += [curve for curve in well.imported_curves if is_core(curve) and curve.count]
    return [((*_rank(column), isinstance(column, Curve)), column.name) for column in columns]


def find_target(wells: Sequence[Well], name: str) -> Target:
    """The target's name, family and unit: those of the first well to state a unit."""
    found = [column for well in wells for column in _columns_named(well, name)]
    computed = None if found else next(filter(None, (_computed_log(well, name) for well in wells)), None)
    if computed:
        return Target(computed.name, computed.unit, computed.family, is_log=True, is_computed=True)
    if not found:
        names = listed([*target_names(wells), *log_names(wells)], MOST_NAMED) or tr("none")
        raise InputError(tr("The samples and logs have no column {name}. They have: {names}.", name=name, names=names))
    for column in found:
        if column.is_text and column.count:
            odd = next((value for value in column.values if value and not value.replace(".", "", 1).isdigit()), "")
            raise InputError(
                tr("{name} holds text, such as '{text}'. The target must be numbers.", name=column.name, text=odd)
            )
    first = next((column for column in found if column.unit), found[0])
    is_log = all(isinstance(column, Curve) and not is_core(column) for column in found) and not _is_sparse(first)
    return Target(first.name, first.unit, first.family, is_log=is_log)


def sampled_wells(wells: Iterable[Well], target: Target) -> list[Well]:
    return [well for well in wells if samples_fingerprint(well, target)]


@cached_by_record
def samples_fingerprint(well: Well, target: Target) -> str:
    """Of the well's `measurements`; empty if it has none."""
    if target.is_log:  # Every well may have it, so its values are not read.
        log = measured_log(well, target)
        return log.fingerprint if log else ""
    parts = measurements(well, target)
    return fingerprint(parts) if parts else ""


def measured_log(well: Well, target: Target) -> Curve | None:
    """The well's own log of the target, under any of its names."""
    if target.is_computed:
        found = _computed_log(well, target.name)
        return well.in_use(found) if found and found.count else None
    logs = [curve for curve in well.imported_curves if not (curve.is_label or is_core(curve))]
    found = best_match(target, logs, [well.preferred_curve(target.family)])
    return found and well.in_use(found)


def measurements(well: Well, target: Target) -> list[Curve]:
    """The well's samples of the target, a curve for each table. Aperture counts under any of its names."""
    found = _named(well, target.name)
    if target.is_log:
        found = [(log.depth, log)] if (log := measured_log(well, target)) else []
    elif not found and target.family == "aperture":
        columns = [*(column for samples in well.samples for column in samples.table.columns), *well.imported_curves]
        found = next((_named(well, column.name) for column in columns if column.family == "aperture"), [])
    if target.family == "aperture" and not target.is_log:  # Picks count beside core that has another name for it.
        taken = {column.name for _, column in found}
        others = (picks for picks in pick_tables(well) if taken.isdisjoint(picks.table.names))
        found = [*found, *((picks.depth, picks.aperture) for picks in others if picks.aperture)]
    parts = (
        Curve(column.name, column.values[known], column.unit, family=column.family, depth=depth[known])
        for depth, column in found
        if not column.is_text and (known := column.present & np.isfinite(depth)).any()
    )
    return list(_without_repeats(parts))


def _without_repeats(parts: Iterable[Curve]) -> Iterator[Curve]:
    """A sample that an earlier table has too, as when a file is imported again after a revision, counts once."""
    earlier: list[Curve] = []
    for part in parts:
        known = {row for each in earlier for row in zip(each.depth.tolist(), each.values.tolist(), strict=True)}
        earlier.append(part)
        if not known:
            yield part
            continue
        is_new = np.array([row not in known for row in zip(part.depth.tolist(), part.values.tolist(), strict=True)])
        if is_new.any():
            yield replace(part, values=part.values[is_new], depth=part.depth[is_new])


def measured(well: Well, target: Target) -> tuple[np.ndarray, np.ndarray]:
    """The depths, ascending, and values, in the target's unit, of all the well's samples."""
    parts = [
        replace(part, name=tr("{name} of {well}", name=part.name, well=well.name))
        for part in measurements(well, target)
    ]
    depth = np.concatenate([[], *(part.depth for part in parts)])
    values = np.concatenate([[], *(part.in_unit(target.unit) for part in parts)])
    order = np.lexsort((values, depth))
    return depth[order], values[order]


def picked_fractures(well: Well) -> np.ndarray:
    """The depths of the well's picked fractures, whether or not they have an aperture."""
    return np.concatenate([[], *(picks.depth[picks.is_fracture] for picks in pick_tables(well))])


def is_aperture(target: Target) -> bool:
    """Whether samples exist only at fractures. An unknown column is taken for an aperture if it may be a length."""
    if target.is_log:
        return False
    return target.family == "aperture" or (not target.family and (not target.unit or _is_length(target)))


def impossible_values(target: Target, values: np.ndarray) -> np.ndarray:
    """Negative apertures; and a negative code for "missing" in porosity or permeability, which may be logarithms."""
    negative = values < 0
    one_code = target.family in LIKELY_TARGETS and len(np.unique(values[negative])) == 1
    return negative & (one_code or target.family == "aperture" or _is_length(target))


def _is_sparse(column: Column) -> bool:
    """Whether most of its values stand alone between gaps, as plugs do in a LAS file."""
    present = column.present
    return bool((present[1:] & present[:-1]).sum() < column.count / 2)


def _is_length(column: Column | Measure) -> bool:
    return units.dimension(column.unit) == "length"


def _rank(column: Column) -> tuple[int, bool]:
    """Among equals, whole numbers come last: they are likely to number the samples."""
    key = "aperture" if not column.family and _is_length(column) else column.family
    return (*LIKELY_TARGETS, key).index(key), not (column.values[column.present] % 1).any()


@cached_by_record
def _columns_named(well: Well, name: str) -> list[Column]:
    """As `_named`, without reading any depths."""
    tabled = [column for samples in well.samples if (column := samples.table.get(name))]
    curve = _original(well, name)
    return tabled or ([curve] if curve and not curve.is_computed else [])


def _named(well: Well, name: str) -> list[tuple[np.ndarray, Column]]:
    tabled = [(samples.depth, column) for samples in well.samples if (column := samples.table.get(name))]
    curve = Table(well.imported_curves).get(name)
    if tabled or not isinstance(curve, Curve):
        return tabled
    mended = well.in_use(curve)
    return [(mended.depth, curve if mended is curve else replace(mended, name=curve.name))]
