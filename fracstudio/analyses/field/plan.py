"""The field seen from above: wellheads, paths and catalogs in one frame."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fracstudio.analyses.positions import lies_in, on_map, wellheads
from fracstudio.model import units
from fracstudio.model.catalog import Catalog
from fracstudio.model.coordinates import true_xyz
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.progress import Progress

LEAST_DEPARTURE = 5.0
"""In metres. A hole that stays nearer to its wellhead is drawn as a vertical one."""
PATH_TOLERANCE = 0.5
"""In metres: how far a drawn path may lie from the surveyed one."""
MOST_EVENTS = 5000


@dataclass(frozen=True, eq=False)
class Plan:
    crs: str
    wells: tuple[Well, ...]
    """Those that have a position. The arrays have a row for each."""
    heads: np.ndarray
    spots: np.ndarray
    """Where each well's symbol stands: in the middle of the chosen zone, or else at the bottom of the hole."""
    paths: tuple[np.ndarray, ...]
    """(k, 2) for each well that is not vertical."""
    events: tuple[tuple[str, np.ndarray], ...]
    """Each catalog's name, and an even sample of its events."""
    unplaced: tuple[str, ...]
    """The names of the wells that have no position in this frame."""


def plan_of(
    project: Project, wells: Sequence[Well], catalogs: Sequence[Catalog], progress: Progress, zone: str = ""
) -> Plan:
    import shapely

    found = wellheads(wells)
    placed = tuple(well for well, known in zip(wells, found.known, strict=True) if known)
    heads = found.xy[found.known]
    spots, paths = heads.copy(), []
    for row, well in enumerate(progress.over(placed)):
        if well.path is None or np.abs(well.path.xyz[:, :2]).max() < LEAST_DEPARTURE:
            continue
        course = true_xyz(well.path.xyz, on_map(well.frame, found.crs, heads[row]), found.crs)[:, :2]
        md = _middle_of(project, well, zone)
        spots[row] = [np.interp(md, well.path.md, axis) for axis in course.T]
        paths.append(shapely.get_coordinates(shapely.simplify(shapely.linestrings(course), PATH_TOLERANCE)))
    events = tuple(
        (catalog.name, true_xyz(catalog.xyz[:: catalog.size // MOST_EVENTS + 1], catalog.frame, found.crs)[:, :2])
        for catalog in catalogs
        if lies_in(catalog.frame, found.crs)
    )
    unplaced = tuple(well.name for well, known in zip(wells, found.known, strict=True) if not known)
    return Plan(found.crs, placed, heads, spots, tuple(paths), events, unplaced)


def has_map(wells: Sequence[Well]) -> bool:
    """Whether the wells lie in more than one place. It reads no array."""
    places: set[tuple[object, ...]] = set()
    for well in wells:
        if well.frame.east is not None and well.frame.north is not None:
            places.add((well.frame.crs, well.frame.east, well.frame.north))
        if len(places) > 1:
            return True
    return False


def _middle_of(project: Project, well: Well, zone: str) -> float:
    """In metres along the hole; infinite where the well does not have the zone."""
    spans = project.find_zone(well, zone) if zone and units.convertible(well.depth_unit or "m", "m") else ()
    if not (spans and well.path):
        return np.inf
    return (well.to_metres(spans[0].top) + min(well.to_metres(spans[0].base), well.path.md[-1])) / 2
