"""Wells against curve families: how much of each log there is, where its values lie, and what is suspect in it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from fracstudio.algorithms.mending import MAD_TO_SIGMA
from fracstudio.analyses import bad_hole
from fracstudio.analyses.matching import Measure
from fracstudio.formatting import length, number
from fracstudio.messages import joined, tr, trn
from fracstudio.model import units
from fracstudio.model.families import Family, families
from fracstudio.model.logs import Curve
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well
from fracstudio.progress import Progress

ROLES = ("measured", "hole", "interpreted")
SPIKE = 3.0
"""A spike stands off from both its neighbours by this many times the log's range from P10 to P90."""
FEWEST_TO_COMPARE = 5
OUTLYING = 3.5
"""The modified z-score beyond which a value is an outlier (Iglewicz and Hoaglin 1993)."""
LEAST_SHIFT = 0.2
"""A well is shifted only by more than this share of the usual range from P10 to P90."""
LEVELLED = ("gr", "density", "neutron", "sonic", "shear", "pe", "density_porosity")
"""The logs whose level is compared. That of resistivity is set by the fluids, and SP and caliper have no fixed one."""
MOST_REMEMBERED = 50_000


class Reading(NamedTuple):
    """What a curve's values say, in its family's unit."""

    levels: tuple[float, float, float] = (np.nan,) * 3
    """P10, the median and P90; of resistivity, their logarithms."""
    impossible: int = 0
    impossible_at: float = np.nan
    spikes: int = 0
    spike_at: float = np.nan


@dataclass(frozen=True)
class Cell:
    curve: Curve
    """The one that stands for the family."""
    share: float
    """How much of the well's logged interval it covers."""
    reading: Reading
    doubts: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Overview:
    wells: Sequence[Well]
    families: Sequence[Family]
    cells: dict[tuple[int, str], Cell]
    """By the well's row and the family's key."""
    with_values: bool = False

    def doubts_of(self, row: int) -> list[str]:
        cells = (self.cells.get((row, each.key)) for each in self.families)
        return [doubt for cell in cells if cell for doubt in cell.doubts]

    def table(self) -> Table:
        """The coverage of each family in per cent, and what is suspect."""
        rows = range(len(self.wells))
        columns = [Column.titled(tr("Well"), np.array([well.name for well in self.wells], object))]
        for each in self.families:
            cells = (self.cells.get((row, each.key)) for row in rows)
            columns.append(Column.titled(each.title, [round(100 * c.share) if c else np.nan for c in cells], "%"))
        doubts = Column.titled(tr("Suspect"), np.array([joined(self.doubts_of(row)) for row in rows], object))
        return Table((*columns, doubts), title=tr("Coverage of the logs"))


def overview(wells: Sequence[Well], progress: Progress, with_values: bool = True) -> Overview:
    """Without `with_values` it reads no array, and knows only coverage and units."""
    cells = {}
    for row, well in enumerate(progress.over(wells)):
        ends = [end for each in well.imported_curves if each.count for end in (each.coverage.top, each.coverage.base)]
        for key in {curve.family for curve in well.imported_curves if curve.kind.role in ROLES}:
            if curve := well.preferred_curve(key):
                reading = _reading(curve) if with_values and _has_known_unit(curve) else Reading()
                share = min(curve.coverage.thickness / (np.ptp(ends) + curve.coverage.step or 1), 1)
                cells[row, key] = Cell(curve, share, reading, tuple(_doubts(well, curve, reading)))
    present = {key for _, key in cells}
    for key in present.intersection(LEVELLED):
        places = [place for place in cells if place[1] == key]
        levels = np.array([cells[place].reading.levels for place in places])
        for place, shift in zip(places, shifts(levels), strict=True):
            if shift:
                cells[place] = replace(cells[place], doubts=(*cells[place].doubts, _shifted(cells[place].curve, shift)))
    shown = sorted((each for each in families().values() if each.key in present), key=lambda f: ROLES.index(f.role))
    return Overview(wells, shown, cells, with_values)


def shifts(levels: np.ndarray) -> np.ndarray:
    """From (n, 3) levels: how far each well reads above the others, or 0 if it does not stand out.

    More or less shale moves a well's median, but a tool that is off moves the clean and the shale readings together.
    So P10 and P90 must both be off in one direction, and their mean must be an outlier among the wells'.
    """
    ends, known = levels[:, ::2], np.isfinite(levels).all(axis=1)
    if known.sum() < FEWEST_TO_COMPARE:
        return np.zeros(len(levels))
    usual = np.median(ends[known], axis=0)
    low, high = (ends - usual).T
    shift = (low + high) / 2
    scatter = MAD_TO_SIGMA * np.median(np.abs(shift[known] - np.median(shift[known])))
    both = (low * high > 0) & (np.minimum(np.abs(low), np.abs(high)) > LEAST_SHIFT * (usual[1] - usual[0]))
    return np.where(both & (np.abs(shift) > OUTLYING * scatter), shift, 0)


_readings: dict[str, Reading] = {}


def _reading(curve: Curve) -> Reading:
    """Kept by the curve's fingerprint, so that an edit reads only the curves that it has changed."""
    if len(_readings) > MOST_REMEMBERED:
        _readings.clear()
    found = _readings.get(curve.fingerprint) or _read(curve)
    _readings[curve.fingerprint] = found
    return found


def _read(curve: Curve) -> Reading:
    measure, values, depth = Measure.of_family(curve.family), curve.standard(), curve.depth
    impossible = bad_hole.impossible(curve) | ((values <= 0) & (units.dimension(curve.unit) == "resistivity"))
    scaled = measure.to_scale(np.where(impossible, np.nan, values))
    known = scaled[np.isfinite(scaled)]
    low, middle, high = np.percentile(known, [10, 50, 90]) if len(known) else (np.nan,) * 3
    up, down = np.diff(scaled, prepend=np.nan), -np.diff(scaled, append=np.nan)
    jump = np.where(up * down > 0, np.minimum(np.abs(up), np.abs(down)), 0)
    spikes = np.count_nonzero(jump > SPIKE * (high - low)) if curve.kind.role == "measured" and high > low else 0
    return Reading(
        (low, middle, high), int(impossible.sum()), depth[impossible.argmax()], int(spikes), depth[jump.argmax()]
    )


def _has_known_unit(curve: Curve) -> bool:
    return not curve.kind.unit or units.convertible(curve.unit, curve.kind.unit)


def _doubts(well: Well, curve: Curve, reading: Reading) -> Iterator[str]:
    if not _has_known_unit(curve):
        yield tr("The unit of {curve} cannot be converted to {unit}.", curve=curve.name, unit=curve.kind.unit)
    if curve.count > 1 and curve.coverage.low == curve.coverage.high:
        yield tr("{curve} reads {value} throughout.", curve=curve.name, value=number(curve.coverage.low))
    if reading.impossible:
        yield trn(
            "{curve} has {count:,} value that rock cannot give, at {depth}.",
            "{curve} has {count:,} values that rock cannot give, the first at {depth}.",
            reading.impossible,
            curve=curve.name,
            depth=length(reading.impossible_at, well.depth_unit, 5),
        )
    if reading.spikes:
        yield trn(
            "{curve} has {count:,} spike, at {depth}.",
            "{curve} has {count:,} spikes, the largest at {depth}.",
            reading.spikes,
            curve=curve.name,
            depth=length(reading.spike_at, well.depth_unit, 5),
        )


def _shifted(curve: Curve, shift: float) -> str:
    values = {"curve": curve.name, "shift": number(abs(shift), 2), "unit": curve.kind.unit}
    if shift > 0:
        return tr("{curve} reads about {shift} {unit} higher than in the other wells.", **values)
    return tr("{curve} reads about {shift} {unit} lower than in the other wells.", **values)
