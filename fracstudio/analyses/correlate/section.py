"""Which wells stand side by side in a correlation panel, in what order, and how they are hung."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields

import numpy as np

from fracstudio.analyses.positions import wellheads
from fracstudio.model.project import Project
from fracstudio.model.well import Well

KEPT_AS = "correlation panel"
MOST_WELLS = 100
"""In a panel, unless they lie along a section that the user has drawn."""


@dataclass(frozen=True)
class Section:
    wells: tuple[str, ...] = ()
    """Their ids, from left to right."""
    subsea: bool = False
    datum: str = ""
    """The name of the top on which they are flattened."""
    by_distance: bool = False
    template: str = ""
    """The name of a template of tracks; "" for gamma ray and resistivity."""

    @classmethod
    def of(cls, wells: Sequence[Well]) -> Section:
        """In map order, and hung on sea level if every well's elevation is known."""
        subsea = all(well.frame.elevation is not None for well in wells)
        return cls(tuple(well.id for well in in_map_order(wells)), subsea)

    @classmethod
    def kept_in(cls, project: Project) -> Section | None:
        """The one that the user has put into the report."""
        kept = project.own_settings(KEPT_AS)
        values = {each.name: kept[each.name] for each in fields(cls) if each.name in kept}
        return cls(**{**values, "wells": tuple(kept["wells"])}) if kept else None

    def keep(self, project: Project) -> Project:
        return project.with_settings(KEPT_AS, asdict(self))

    def wells_in(self, project: Project) -> list[Well]:
        return [well for well in map(project.find, self.wells) if isinstance(well, Well)]


def around(wells: Sequence[Well], well: Well) -> list[Well]:
    """The wells, or those nearest to one of them if they are too many for one panel."""
    if len(wells) <= MOST_WELLS:
        return list(wells)
    xy, own = wellheads(wells).xy, wells.index(well)
    nearest = np.lexsort((np.abs(np.arange(len(wells)) - own), np.hypot(*(xy - xy[own]).T)))[:MOST_WELLS]
    return [wells[row] for row in sorted(nearest)]


def in_map_order(wells: Sequence[Well]) -> list[Well]:
    """Along a short way through the field, so that neighbours in the panel are neighbours on the map.

    Wells with no position come last.
    """
    positions = wellheads(wells)
    placed = np.flatnonzero(positions.known)
    way = placed[_short_way(positions.xy[placed])] if len(placed) > 1 else placed
    return [wells[row] for row in (*way, *np.flatnonzero(~positions.known))]


def distances(wells: Sequence[Well]) -> np.ndarray:
    """In metres, from each well to the next; NaN where a position is unknown."""
    return np.hypot(*np.diff(wellheads(wells).xy, axis=0).T)


def _short_way(xy: np.ndarray) -> np.ndarray:
    """Along the field's long axis from the west, with stretches turned round while that shortens it (2-opt)."""
    centred = xy - xy.mean(axis=0)
    axis = np.linalg.eigh(centred.T @ centred)[1][:, -1]
    along = centred @ (axis if axis[0] > 0 else -axis)
    way, points, shortened = np.argsort(along, kind="stable"), centred @ [1, 1j], True
    while shortened:
        shortened = _shorten(way, points) | _shorten(way[::-1], points)
    return way if along[way[0]] <= along[way[-1]] else way[::-1]


def _shorten(way: np.ndarray, points: np.ndarray) -> bool:
    """One pass, in place. Points are complex numbers, so that a distance is an absolute value."""
    shortened = False
    for first in range(len(way) - 2):
        here, following, later = points[way[first]], points[way[first + 1]], points[way[first + 2 :]]
        relinked = np.r_[np.abs(np.diff(later)) - np.abs(later[1:] - following), 0]
        savings = abs(following - here) - np.abs(later - here) + relinked
        if savings.max() > 1e-6:
            stop = first + 3 + savings.argmax()
            way[first + 1 : stop], shortened = way[first + 1 : stop][::-1].copy(), True
    return shortened
