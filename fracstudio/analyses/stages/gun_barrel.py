"""What is seen looking along a well: where it and its neighbours pass, and how deep the tops lie."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fracstudio.analyses.frames import nearest_on
from fracstudio.analyses.perforations import MOST_SUPPOSED, path_among_events
from fracstudio.model.catalog import Catalog
from fracstudio.model.path import WellPath
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.progress import Progress

LEAST_INCLINATION = 30.0
"""Degrees. A steeper hole has no direction to look along, and is seen from the side."""
FARTHEST_TOPS = 2000.0
"""Metres on the map. A well that is farther away says too little of the depth of a top."""


class Hole(NamedTuple):
    well: Well
    path: np.ndarray
    """(n, 3), in the catalog's frame."""
    is_supposed: bool
    """Whether it was placed by supposing that it is measured from the same zero as the events."""


class Barrel(NamedTuple):
    centre: np.ndarray
    """The point of the well from which offsets are measured, or without a well the events' middle."""
    heading: float
    """The azimuth in which the view looks."""
    hole: Hole | None
    is_along_hole: bool
    wells: tuple[tuple[str, np.ndarray], ...]
    """Names and (n, 3) points: one where a well passes through the view, or the path of one that lies in it."""
    tops: tuple[tuple[str, float], ...]
    """Names and heights, where `tops_well` meets them."""
    tops_well: str


def holes(project: Project, catalog: Catalog, progress: Progress) -> list[Hole]:
    """The wells that can be placed among the events, as the stage table places them."""
    wells = [well for well in project.field_of(catalog).wells if well.peek("path") is not None]
    found = []
    for well in progress.over(wells):
        path, is_supposed = path_among_events(project, catalog, well, len(wells) <= MOST_SUPPOSED)
        if path is not None and len(path) > 1:
            found.append(Hole(well, path, is_supposed))
    return found


def barrel(every: Sequence[Hole], middle: np.ndarray, pumped: Well | None, azimuth: float) -> Barrel:
    """Along the `pumped` well, or else the one nearest to `middle`. Failing that, square to the events' `azimuth`."""
    nearest = {hole.well.id: nearest_on(hole.path, middle) for hole in every}
    by_distance = sorted(every, key=lambda hole: (hole.well is not pumped, _gap(nearest[hole.well.id][0], middle)))
    heading = azimuth - 90 if np.isfinite(azimuth) else 0.0
    if not by_distance:
        return Barrel(middle, heading % 360, None, False, (), (), "")
    centre, along = nearest[by_distance[0].well.id]
    is_along_hole = not _is_steep(along)
    if is_along_hole:
        heading = float(np.degrees(np.arctan2(along[0], along[1])))
    ahead = np.array([np.sin(np.radians(heading)), np.cos(np.radians(heading)), 0.0])
    wells = []
    for hole in by_distance:
        point, direction = nearest[hole.well.id]
        seen = hole.path if _is_steep(direction) else _piercing(hole.path, centre, ahead, point)
        wells += [(hole.well.name, seen)] if len(seen) else []
    topped = ((hole.well.name, tuple(_tops(hole, centre))) for hole in by_distance)
    tops_well, tops = next((each for each in topped if each[1]), ("", ()))
    return Barrel(centre, heading % 360, by_distance[0], is_along_hole, tuple(wells), tops, tops_well)


def _gap(one: np.ndarray, other: np.ndarray) -> float:
    return float(np.linalg.norm(one - other))


def _is_steep(direction: np.ndarray) -> bool:
    return bool(np.hypot(*direction[:2]) <= np.sin(np.radians(LEAST_INCLINATION)) * np.linalg.norm(direction))


def _piercing(path: np.ndarray, centre: np.ndarray, ahead: np.ndarray, nearest: np.ndarray) -> np.ndarray:
    """(1, 3): where a path passes the upright plane through `centre`, or ends in it. Empty if it does not."""
    beyond = (path - centre) @ ahead
    steps = np.flatnonzero(beyond[:-1] * beyond[1:] < 0)
    shares = beyond[steps] / (beyond[steps] - beyond[steps + 1])
    points = path[steps] + shares[:, None] * (path[steps + 1] - path[steps])
    points = np.vstack([points, path[np.abs(beyond) < 1e-6]])
    return points[np.argsort(np.linalg.norm(points - nearest, axis=1))[:1]]


def _tops(hole: Hole, centre: np.ndarray) -> Iterator[tuple[str, float]]:
    """A lateral may meet one top several times. The meeting nearest to `centre` counts."""
    well = hole.well
    if well.path is None or not well.tops:
        return
    xyz = WellPath(well.path.md, hole.path).at(well.to_metres(np.array([top.depth for top in well.tops])))
    gaps = np.hypot(*(xyz - centre)[:, :2].T)
    far_to_near = (at for at in np.argsort(-gaps) if gaps[at] <= FARTHEST_TOPS)
    yield from {well.tops[at].name: float(xyz[at, 2]) for at in far_to_near}.items()
