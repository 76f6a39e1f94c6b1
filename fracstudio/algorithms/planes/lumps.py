"""Joins lumps that lie far apart in one plane, as repeating events do on a fault.

No two lumps show a plane, so the rules for pairs cannot join them. Many that stay within a thin slab do.
"""

from math import comb

import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from scipy.spatial import KDTree

from fracstudio.algorithms.planes import limits
from fracstudio.algorithms.planes.pieces import Pieces
from fracstudio.algorithms.planes.shape import principal_axes
from fracstudio.attitude import dip_of
from fracstudio.progress import Progress


def join_lumps(pieces: Pieces, progress: Progress) -> None:
    """Gather the pieces by single linkage, and join the largest sets that lie in a plane."""
    numbers = np.fromiter(pieces.groups, int)
    if len(numbers) < 3:
        return
    centres = pieces.centres[numbers]
    distances, nearest = KDTree(centres).query(centres, min(limits.LUMP_NEIGHBOURS + 1, len(numbers)))
    ones, ranks = np.unravel_index(np.argsort(distances, axis=None, kind="stable"), distances.shape)
    sets, found = DisjointSet(numbers.tolist()), []
    for one, other in progress.over(numbers[np.c_[ones, nearest[ones, ranks]]].tolist()):
        if sets.merge(one, other) and 3 <= sets.subset_size(one) <= limits.MOST_LUMPS:
            found.append(_in_one_plane(pieces, np.array(sorted(sets.subset(one)))))
    taken: set[int] = set()
    for lumps in sorted(found, key=len, reverse=True):
        if taken.isdisjoint(lumps):
            taken.update(lumps)
            for other in lumps[1:]:
                pieces.join(lumps[0], other)


def _in_one_plane(pieces: Pieces, lumps: np.ndarray) -> list[int]:
    """Those of the lumps that make a plane, if most do."""
    for dropped in range(int(limits.LUMPS_OFF_PLANE * len(lumps)) + 1):
        offsets, shapes = pieces.centres[lumps] - pieces.centres[lumps].mean(axis=0), pieces.covariances[lumps]
        (long, wide, thick), axes = principal_axes(offsets.T @ offsets / len(lumps) + shapes.mean(axis=0))
        misfits = np.sqrt((offsets @ axes[2]) ** 2 + shapes @ axes[2] @ axes[2])
        spreads = pieces.spreads[lumps]
        if misfits.max() < limits.INSIDE * max(np.median(spreads[:, 2]), limits.ROUGHNESS * long):
            # Any three points lie in a plane. A streak counts as two points, and a flat piece as three.
            surplus = len(lumps) + np.count_nonzero(spreads[:, :2] > limits.FLAT * spreads[:, 2:]) - 3
            choices = comb(len(lumps) + dropped, dropped)
            unlikely = wide > limits.VERY_FLAT * thick and surplus * np.log(wide / thick) > np.log(
                limits.LUMP_ODDS * choices
            )
            # Lumps in one bed lie in a gentle plane, and two whole fractures are not lumps.
            believed = unlikely and dip_of(axes[2]) > limits.GENTLE and pieces.are_whole(lumps).sum() < 2
            return lumps.tolist() if believed else []
        lumps = np.delete(lumps, misfits.argmax())
    return []
