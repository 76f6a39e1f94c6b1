"""A catalog's planes as fracture sets, and the files that take them to a fracture model."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fracstudio.algorithms.pole_sets import PoleSet, find_sets
from fracstudio.model.catalog import Catalog
from fracstudio.model.coordinates import is_on_earth, usual_crs
from fracstudio.model.plane import Plane
from fracstudio.progress import Progress

KEY = "sets"
FEWEST_IN_SET = 2
FEWEST_FOR_VOLUME = 3
"""Planes. Fewer do not enclose a volume that stands for the rock."""
FLATTEST = 0.05
"""Nor do planes whose corners spread across less than this share of their length: they are one sheet."""


@dataclass(frozen=True)
class FractureSets:
    planes: dict[int, Plane]
    """The `believed_planes`, by their numbers."""
    set_numbers: dict[int, int]
    """By a plane's number, its set's, from 1. It is 0 for a plane in no set."""
    sets: list[PoleSet]


def believed_planes(catalog: Catalog) -> dict[int, Plane]:
    """Those whose strike and dip are resolved. Location artefacts are all alike, and would make a set of their own."""
    return {
        number: plane
        for number, plane in catalog.oriented_planes.items()
        if plane.status == "accepted" or not plane.suspect
    }


def sets_of(catalog: Catalog, count: int | None) -> FractureSets:
    """Each plane counts once, whatever its size. With no `count`, the planes decide how many sets there are."""
    planes = believed_planes(catalog)
    poles = np.reshape([plane.axes[2] for plane in planes.values()], (-1, 3))
    labels, sets = find_sets(poles, count=count, fewest=FEWEST_IN_SET)
    return FractureSets(planes, dict(zip(planes, (labels + 1).tolist(), strict=True)), sets)


def current_sets(catalog: Catalog) -> FractureSets:
    """Of the planes as they now stand, in as many sets as the last run was asked for."""
    result = catalog.result(KEY)
    return sets_of(catalog, result.recipe.all_settings.get("sets") if result and result.recipe else None)


def enclosed_volume(planes: list[Plane]) -> float:
    """Cubic metres in the convex hull of the planes' outlines; NaN if they enclose none."""
    from scipy.spatial import ConvexHull

    if len(planes) < FEWEST_FOR_VOLUME:
        return np.nan
    corners = np.vstack([plane.outline for plane in planes])
    corners = corners - corners.mean(axis=0)
    longest, _, shortest = np.linalg.svd(corners, compute_uv=False)
    return float(ConvexHull(corners).volume) if shortest > FLATTEST * longest else np.nan


def default_crs(catalog: Catalog) -> str:
    """One that other programs know; "" for a site's own grid."""
    return usual_crs(catalog.xyz, catalog.frame) if is_on_earth(catalog.frame) else ""


def write_planes(catalog: Catalog, path: Path, progress: Progress | None = None, crs: str = "") -> None:
    """In the format that the suffix names, each plane with its set."""
    from fracstudio.formats.export import files  # not while the window starts
    from fracstudio.formats.export.meshes import no_planes

    if not catalog.reported_planes:
        raise no_planes(catalog)
    files.write_planes(catalog, path, progress, crs, current_sets(catalog).set_numbers)
