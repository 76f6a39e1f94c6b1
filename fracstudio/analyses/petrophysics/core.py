"""A well's core plugs, whether they came as a table of samples or as curves of a log file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fracstudio.algorithms.petrophysics.permeability import CoreFit, fit_to_core
from fracstudio.analyses.inputs import Input
from fracstudio.analyses.petrophysics.parameters import OUTSIDE
from fracstudio.messages import tr
from fracstudio.model import units
from fracstudio.model.families import family
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.table import Column
from fracstudio.model.well import Well
from fracstudio.model.zones import zone_rows

POROSITY, PERMEABILITY = "core_porosity", "core_permeability"
FEWEST_PLUGS_OF_ZONE = 30
"""A zone with fewer goes by the fit to all zones."""
ALL_ZONES = ""


class Plugs(NamedTuple):
    """NaN is not measured."""

    depth: np.ndarray
    porosity: np.ndarray
    """As a fraction."""
    permeability: np.ndarray
    """In mD."""


def core_curves(well: Well) -> list[Curve]:
    """The well's curves of core or apertures, mended where they have been, under the names of their imports.

    One that a table of samples holds too, as after matching its depths, is left to that table.
    """
    tabled = {name for samples in well.samples for name in samples.table.names}
    curves = (c for c in well.imported_curves if is_core(c) and c.name not in tabled and c.count)
    return [replace(well.in_use(c), name=c.name) if well.in_use(c) is not c else c for c in curves]


def is_core(curve: Curve) -> bool:
    return not curve.is_label and (curve.kind.role == "core" or curve.family == "aperture")


def plugs(well: Well) -> Plugs:
    """In order of depth."""
    parts = [np.empty((3, 0))]
    for samples in well.samples:
        porosity, permeability = _measured(samples.table.columns)
        count = len(samples.depth)
        parts.append(np.array([samples.depth, _values(porosity, count), _values(permeability, count)]))
    curves = _measured(core_curves(well))
    if depth_of := next((curve for curve in curves if isinstance(curve, Curve)), None):
        depth = depth_of.depth
        on_depth = [curve.at(depth) if isinstance(curve, Curve) else None for curve in curves]
        parts.append(np.array([depth, *(_values(curve, len(depth)) for curve in on_depth)]))
    found = np.concatenate(parts, axis=1)
    found = found[:, np.isfinite(found[0]) & np.isfinite(found[1:]).any(0)]
    return Plugs(*found[:, np.argsort(found[0], kind="stable")])


def plugs_of_field(field: Project, zone_id: str) -> Plugs:
    """Those of all wells in one zone, or in `ALL_ZONES`. It reads the core of each cored well, and no log."""
    parts = [np.empty((3, 0))]
    for well in field.wells:
        if well.imported_curves and any(core_inputs(well)):
            found = plugs(well)
            zones, places = zone_rows(field.zones_of(well), found.depth)
            is_wanted = np.array([zone_id in (ALL_ZONES, (zone or OUTSIDE).id) for zone in zones], bool)
            parts.append(np.array(found)[:, is_wanted[places]])
    return Plugs(*np.concatenate(parts, axis=1))


def core_inputs(well: Well) -> Iterator[Input]:
    """It reads no array."""
    held = [(samples.peek("depth"), _measured(samples.table.columns, False)) for samples in well.samples]
    held = [(depth, columns) for depth, columns in held if any(columns)]
    curves = [curve for curve in core_curves(well) if curve.family in (POROSITY, PERMEABILITY)]
    if held or curves:
        yield Input("core", tr("Core"), [held, curves])


def fits_by_zone(zones: np.ndarray, porosity: np.ndarray, permeability: np.ndarray) -> dict[str, CoreFit]:
    """By zone id, for plugs that each lie in one of `zones`; and under `ALL_ZONES`, for all of them."""
    fits = {ALL_ZONES: fit_to_core(porosity, permeability)}
    for zone in np.unique(zones[zones != ALL_ZONES]):
        rows = zones == zone
        fit = fit_to_core(porosity[rows], permeability[rows])
        fits[str(zone)] = fit if fit and fit.plugs >= FEWEST_PLUGS_OF_ZONE else None
    return {zone: fit for zone, fit in fits.items() if fit}


def _measured(columns: Iterable[Column], best: bool = True) -> list[Column | None]:
    """The porosity and the permeability: of each the column with most values, or else just any."""
    found: list[Column | None] = []
    for key in (POROSITY, PERMEABILITY):
        alike = [column for column in columns if column.family == key and not column.is_text]
        usable = [
            c for c in alike if units.convertible(c.unit, family(key).unit) or (key == PERMEABILITY and not c.unit)
        ]
        found.append(max(usable, key=lambda column: column.count if best else 0, default=None))
    return found


def _values(column: Column | None, count: int) -> np.ndarray:
    if column is None:
        return np.full(count, np.nan)
    return column.in_unit(column.kind.unit) if column.unit else column.values
