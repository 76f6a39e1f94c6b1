"""The field's wells as the algorithm sees them: in vertical metres, with one list of tops."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from fracstudio.algorithms.correlation.boreholes import Borehole
from fracstudio.analyses.correlate.settings import CorrelateSettings, matched_curves
from fracstudio.analyses.matching import Measure
from fracstudio.analyses.positions import on_map, wellheads
from fracstudio.model.coordinates import true_xyz
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.vertical import true_vertical_depth
from fracstudio.model.well import Well
from fracstudio.model.zones import Top, same_form

HAIR = 1e-6
"""In metres. Tops at one depth are set this far apart, which keeps the order that their file gave them."""
DEPTH_POINTS = 4000


class Descent:
    """Between a well's measured depths and vertical metres below sea level, along the part that goes down."""

    def __init__(self, well: Well, ends: Sequence[float], elevation: float) -> None:
        measured = np.linspace(min(ends), max(ends), DEPTH_POINTS)
        vertical = well.to_metres(true_vertical_depth(well, measured)) - elevation
        deeper = vertical > np.r_[-np.inf, np.fmax.accumulate(np.nan_to_num(vertical, nan=-np.inf))[:-1]]
        self._measured, self._vertical = (each[deeper] if deeper.any() else each[:1] for each in (measured, vertical))

    def vertical(self, measured: np.ndarray) -> np.ndarray:
        """NaN beyond the survey, and where the hole has begun to climb."""
        return np.asarray(np.interp(measured, self._measured, self._vertical, np.nan, np.nan))

    def measured(self, vertical: np.ndarray) -> np.ndarray:
        return np.asarray(np.interp(vertical, self._vertical, self._measured))

    def within(self, top: float, base: float) -> tuple[float, float]:
        """The vertical depths of as much of a measured interval as is known."""
        first, last = np.interp([top, base], self._measured, self._vertical)
        return float(first), float(last)


class FieldOfWells:
    def __init__(self, field: Project, picked: Sequence[Well], settings: CorrelateSettings) -> None:
        self._field, self._settings = field, settings
        names = {same_form(top.name): top.name for well in reversed(picked) for top in well.tops}
        self.names = list(names.values())
        self._numbers = {name: number for number, name in enumerate(names)}
        positions = wellheads(field.wells)
        self._crs, self._heads = positions.crs, dict(zip((well.id for well in field.wells), positions.xy, strict=True))
        elevations = [well.frame.elevation for well in picked if well.frame.elevation is not None]
        self._usual_elevation = float(np.median(elevations)) if elevations else None

    def borehole(self, well: Well) -> tuple[Borehole, Descent]:
        curves = matched_curves(self._field, well, self._settings)
        ends = [depth for curve in curves if curve for depth in (curve.coverage.top, curve.coverage.base)]
        # If no picked well has an elevation, another's is of no use. A well that lacks one gets the usual one.
        own = well.frame.elevation
        elevation = 0.0 if self._usual_elevation is None else self._usual_elevation if own is None else own
        descent = Descent(well, [*ends, *(top.depth for top in well.tops)] or [0.0], elevation)
        tops = np.full(len(self.names), np.nan)
        listed, tested, absent = np.zeros((3, len(tops)), bool)
        for order, top in reversed(list(enumerate(sorted(well.tops, key=_depth)))):  # of a repeated top, the first
            if (number := self._numbers.get(same_form(top.name))) is not None:
                tops[number] = descent.vertical(np.array(top.depth)) + HAIR * order
                listed[number], tested[number] = bool(top.source) or not top.edited, not top.accepted
        said = {same_form(name) for name in well.absent_tops}
        absent[:] = [name in said for name in self._numbers] & np.isnan(tops)

        def read(vertical: np.ndarray) -> np.ndarray:
            return np.array([_values(curve, descent.measured(vertical)) for curve in curves])

        logged = descent.within(min(ends), max(ends)) if ends else (np.nan, np.nan)
        has_datum = own is not None or self._usual_elevation is None
        place = self._place(well, ends)
        return Borehole(read, logged, place, has_datum, tops, listed, tested & np.isfinite(tops), absent), descent

    def _place(self, well: Well, ends: Sequence[float]) -> np.ndarray:
        """Where a deviated hole is at the middle of its logs."""
        head = self._heads[well.id]
        if not (well.path and ends and np.isfinite(head).all()):
            return np.asarray(head)
        middle = np.clip(well.to_metres((min(ends) + max(ends)) / 2), *well.path.md[[0, -1]])
        frame = on_map(well.frame, self._crs, head)
        return np.asarray(true_xyz(well.path.at(np.array([middle])), frame, self._crs)[0, :2])


def _depth(top: Top) -> float:
    return top.depth


def _values(curve: Curve | None, measured: np.ndarray) -> np.ndarray:
    if curve is None:
        return np.full(len(measured), np.nan)
    values = Measure.of(curve).to_scale(curve.at(measured).values)
    return -values if curve.family == "density_porosity" else values  # so that it rises with the density
