"""Gives the events to the joined patches, and keeps the sets that can be believed as planes."""

from collections.abc import Sequence

import numpy as np

from fracstudio.algorithms.planes.checks import FEW, VERY_FLAT, believable
from fracstudio.algorithms.planes.describe import FEWEST_EVENTS, dip_of, verdict_of
from fracstudio.algorithms.planes.mixture import Mixture
from fracstudio.algorithms.planes.pieces import Group
from fracstudio.algorithms.planes.slab import GENTLE, Slab, labels_of
from fracstudio.algorithms.st_optics.estimator import STOPTICS, clusters
from fracstudio.progress import Progress

MANY = 500
"""A cluster needs this many events to be taken for a plane as it is."""


def select(mixture: Mixture, groups: Sequence[Group], progress: Progress) -> list[Slab]:
    """The planes, largest first. No two share an event."""
    owners = mixture.owners([part.patches for group in groups for part in _loosened(group)])
    slabs = [Slab(mixture, rows).trimmed() for rows in progress.part(0, 0.2).over(clusters(owners, FEWEST_EVENTS))]
    planes = _believed(mixture, [slab for slab in slabs if slab.is_flat()], progress.part(0.2, 0.5))
    if overlooked := _overlooked(mixture, planes, progress.part(0.5, 0.7)):
        planes = _believed(mixture, planes + overlooked, progress.part(0.7, 1))
    # Where most of the clustered events lie on no plane, a few small ones are the lumps that happen to be flattest.
    counts = [slab.count for slab in planes]
    if max(counts, default=0) < FEW and np.count_nonzero(_unclaimed(mixture, planes)) > 2 * sum(counts):
        return [slab for slab in planes if slab.spreads[1] > VERY_FLAT * slab.thickness]
    return planes


def _believed(mixture: Mixture, slabs: list[Slab], progress: Progress) -> list[Slab]:
    slabs = believable(mixture, slabs, progress.part(0, 0.5))
    return sorted(_filled(mixture, slabs, progress.part(0.5, 1)), key=lambda slab: -slab.count)


def _overlooked(mixture: Mixture, planes: list[Slab], progress: Progress) -> list[Slab]:
    """Large, steep, flat clusters among the events of discarded patches: zones too lumpy to be put together again."""
    rows = mixture.in_source_order(_unclaimed(mixture, planes))
    if len(rows) < MANY:
        return []
    optics = STOPTICS().fit(mixture.xyz[rows], progress=progress)
    found, taken = [], np.zeros(len(rows), bool)
    for share in (0.8, 0.6, 0.4):
        for cluster in clusters(optics.labels_at(share), MANY):
            slab = Slab(mixture, rows[cluster]).trimmed()
            if not taken[cluster].any() and slab.dip > GENTLE and slab.is_flat():
                found.append(slab)
                taken[cluster] = True
    return found


def _unclaimed(mixture: Mixture, planes: list[Slab]) -> np.ndarray:
    """Which events are neither on a plane nor background."""
    return (labels_of(mixture, planes) < 0) & (mixture.background.shares < 0.5)


def _loosened(group: Group) -> list[Group]:
    """A group that has grown barely flat falls apart again, if clear, steep planes make up most of it."""
    if group.spreads[1] > 2.8 * group.spreads[2]:
        return [group]
    clear, rest, waiting = [], [], list(group.parts)
    while waiting:
        part = waiting.pop()
        if part.count > 100 and part.spreads[1] > 3.3 * part.spreads[2] and dip_of(part.normal) > GENTLE:
            clear.append(part)
        elif part.count > 100 and part.parts:
            waiting += part.parts
        else:
            rest.append(part)
    return clear + rest if sum(part.count for part in clear) > group.count / 2 else [group]


def _filled(mixture: Mixture, planes: list[Slab], progress: Progress) -> list[Slab]:
    """With the events of discarded patches that lie on them, the densest plane first.

    Events that would blur a plane's shape are left off; if they are many, it was only a slice of their cloud.
    """
    free = _unclaimed(mixture, planes)
    filled = []
    for slab in progress.over(sorted(planes, key=lambda slab: -slab.density)):
        loose = slab.near[free[slab.near]]
        fuller = Slab(mixture, np.concatenate([slab.rows, loose[slab.holds(loose, 4)]]))
        flat = fuller.is_flat() or (verdict_of(fuller.spreads) == "line" and fuller.dip > GENTLE)
        if flat or fuller.count < 1.5 * slab.count:
            filled.append(fuller if flat else slab)
            free[filled[-1].rows] = False
    return filled
