"""Where fracture planes cut a well."""

from __future__ import annotations

from weakref import WeakKeyDictionary

import numpy as np

from fracstudio.analyses.frames import path_in
from fracstudio.model import units
from fracstudio.model.catalog import Catalog
from fracstudio.model.plane import Plane, Tadpole
from fracstudio.model.project import Project
from fracstudio.model.well import Well

_known: WeakKeyDictionary[Catalog, WeakKeyDictionary[Well, list[Tadpole]]] = WeakKeyDictionary()
"""A few numbers for each crossing, and nothing for each event, so the versions that undo holds may keep theirs."""


def tadpoles(project: Project, well: Well) -> tuple[Tadpole, ...]:
    """Every place where the path goes through the outline of a plane, from the top down.

    Only a reported plane whose dip is resolved gives one.
    """
    if not any(catalog.planes for catalog in project.catalogs):
        return ()
    found = []
    for catalog in project.catalogs:
        by_well = _known.setdefault(catalog, WeakKeyDictionary())
        if well not in by_well:
            by_well[well] = _tadpoles_of(catalog, well)
        found += by_well[well]
    return tuple(sorted(found, key=lambda tadpole: tadpole.depth))


def _tadpoles_of(catalog: Catalog, well: Well) -> list[Tadpole]:
    path = path_in(well, catalog) if catalog.planes and well.path else None
    if well.path is None or path is None:
        return []
    md = units.convert(well.path.md, "m", well.depth_unit)
    return [
        Tadpole(depth, plane.dip, plane.dip_direction, plane.name, catalog.id, plane.id)
        for plane in catalog.reported_planes.values()
        if plane.verdict == "plane"
        for depth in _crossings(plane, path, md)
    ]


def _crossings(plane: Plane, path: np.ndarray, md: np.ndarray) -> list[float]:
    """The measured depths at which the path goes through the outline, its edge included."""
    import shapely

    local = (path - plane.centre) @ plane.axes.T
    height = local[:, 2]
    before = np.flatnonzero((height[:-1] > 0) != (height[1:] > 0))
    if not len(before) or len(plane.outline) < 3:
        return []
    share = height[before] / (height[before] - height[before + 1])
    points = local[before, :2] + share[:, None] * (local[before + 1, :2] - local[before, :2])
    pieces = [shapely.Polygon((ring - plane.centre) @ plane.axes[:2].T) for ring in plane.rings]
    inside = np.any([shapely.intersects_xy(piece, points) for piece in pieces], axis=0)
    return np.unique((md[before] + share * (md[before + 1] - md[before]))[inside]).tolist()
