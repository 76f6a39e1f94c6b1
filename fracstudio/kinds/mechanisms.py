"""A catalog's focal mechanisms in its own frame, and how well they agree with its planes."""

from __future__ import annotations

from collections.abc import Collection

import numpy as np

from fracstudio.messages import tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.coordinates import north_of
from fracstudio.model.mechanisms import Couples
from fracstudio.model.plane import Plane

AGREEING = 25.0
"""Degrees between a plane and a nodal plane that may be the same. Unrelated ones are typically 45 apart."""
FEWEST_TO_CHECK = 3
MOST_TO_CHECK = 500
"""Mechanisms of one plane. Of more, so many are taken evenly."""
DISAGREES = tr("Its events slipped on other planes: it may be a zone of smaller fractures, or an artefact.")


def spread_over(positions: np.ndarray, most: int) -> np.ndarray:
    return positions[:: max(-(-len(positions) // most), 1)]


def couples_of(catalog: Catalog, positions: np.ndarray) -> Couples:
    """Those at these positions among its mechanisms, in the frame of its coordinates."""
    assert catalog.mechanisms
    to_own_north = -north_of(catalog.frame, "true", catalog.xyz[0]).turn
    return catalog.mechanisms.couples(positions, to_own_north)


def checks_of(catalog: Catalog, planes: Collection[Plane]) -> tuple[np.ndarray, np.ndarray]:
    """For each plane, how many of its events have a mechanism, and its misfit to them.

    The misfit is the median degrees to each one's nearer nodal plane; NaN for too few, or an unresolved plane.
    """
    counts, misfits = np.zeros(len(planes), int), np.full(len(planes), np.nan)
    if catalog.mechanisms is None:
        return counts, misfits
    checked, poles = {}, []
    for row, plane in enumerate(planes):
        positions = catalog.mechanisms.positions_of(plane.members)
        counts[row] = len(positions)
        if plane.verdict == "plane" and len(positions) >= FEWEST_TO_CHECK:
            checked[row] = spread_over(positions, MOST_TO_CHECK)
            poles.append(plane.axes[2])
    if checked:  # All at once: plane by plane, some hundreds would hold up the window.
        sizes = [len(positions) for positions in checked.values()]
        couples = couples_of(catalog, np.concatenate(list(checked.values())))
        angles = couples.angles_to(np.repeat(poles, sizes, axis=0)).min(axis=1)
        misfits[list(checked)] = [np.median(own) for own in np.split(angles, np.cumsum(sizes)[:-1])]
    return counts, misfits
