"""Gives the events to the joined patches, and keeps the sets that can be believed as planes."""

from collections.abc import Sequence

import numpy as np

from fracstudio.algorithms.planes.describe import FEWEST_EVENTS, dip_of, verdict_of
from fracstudio.algorithms.planes.mixture import Mixture, Patch
from fracstudio.algorithms.planes.pieces import Group
from fracstudio.algorithms.planes.slab import GENTLE, Slab
from fracstudio.algorithms.st_optics.estimator import STOPTICS, clusters
from fracstudio.progress import Progress

VALLEY = 0.4
"""On each side of a plane, the density falls below this share of that on it."""
VALLEY_IN_STACK = 0.75
"""The same with its parallel neighbours counted: slices of one cloud have no valley between them."""
VERY_FLAT = 6
MANY = 500
"""A cluster needs this many events to be taken for a plane as it is."""
FEW = 150
"""A plane of fewer events may be a chance alignment in a lumpy cloud."""


def select(mixture: Mixture, groups: Sequence[Group], progress: Progress) -> list[Slab]:
    """The planes, largest first. No two share an event."""
    owners = _owners(mixture, [part.patches for group in groups for part in _loosened(group)])
    slabs = [Slab(mixture, rows).trimmed() for rows in progress.part(0, 0.2).over(clusters(owners, FEWEST_EVENTS))]
    planes = _believed(mixture, [slab for slab in slabs if slab.is_flat()], progress.part(0.2, 0.5))
    if overlooked := _overlooked(mixture, planes, progress.part(0.5, 0.7)):
        planes = _believed(mixture, planes + overlooked, progress.part(0.7, 1))
    return planes


def _believed(mixture: Mixture, slabs: list[Slab], progress: Progress) -> list[Slab]:
    slabs = sorted((slab for slab in slabs if slab.beats_chance()), key=lambda slab: -slab.count)
    slabs = _distinct(mixture, _without_beds(mixture, slabs), progress.part(0, 0.5))
    slabs = _without_ghosts(_without_sheaths(mixture, _without_lumps(mixture, slabs)))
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


def labels_of(mixture: Mixture, slabs: Sequence[Slab]) -> np.ndarray:
    """For each event, its position in `slabs`, or -1."""
    labels = np.full(mixture.size, -1)
    for label, slab in enumerate(slabs):
        labels[slab.rows] = label
    return labels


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


def _owners(mixture: Mixture, groups: Sequence[Sequence[Patch]]) -> np.ndarray:
    """For each event, the group with the largest share of it; -1 if that is the background."""
    owners, best, shares = np.full(mixture.size, -1), mixture.background.shares.copy(), np.zeros(mixture.size)
    for number, group in enumerate(groups):
        for patch in group:
            shares[patch.rows] += patch.shares
        for patch in group:
            won = patch.rows[shares[patch.rows] > best[patch.rows]]
            owners[won], best[won], shares[patch.rows] = number, shares[won], 0.0
    return owners


def _without_beds(mixture: Mixture, slabs: list[Slab]) -> list[Slab]:
    """Leaves out a level slab that steep planes run through: it is the noise in their bed."""
    steep = labels_of(mixture, [slab for slab in slabs if slab.dip > GENTLE]) >= 0
    return [
        slab for slab in slabs if slab.dip > 15 or slab.holds(slab.near[steep[slab.near]], 2).sum() < slab.count / 4
    ]


def _distinct(mixture: Mixture, candidates: list[Slab], progress: Progress) -> list[Slab]:
    """Those that stand out from the events about them, and are no detail of a larger plane.

    The events of larger planes, and of candidates much like it, do not count against a plane.
    """
    labels = labels_of(mixture, candidates)
    counts, thicknesses = np.array([*((slab.count, slab.thickness) for slab in candidates), (0, np.inf)]).T
    normals = np.array([*(slab.axes[2] for slab in candidates), np.zeros(3)])
    kept = np.zeros(len(counts), bool)
    for number, slab in enumerate(progress.over(candidates)):
        beside = labels[slab.near]
        alike = (beside > number) & (counts[beside] > slab.count / 4) & (thicknesses[beside] < 2 * slab.thickness)
        stacked = (np.abs(normals @ slab.axes[2]) > 0.97) & (counts < 4 * slab.count)
        hosts = (candidates[host] for host in np.unique(beside[kept[beside]]))
        kept[number] = (
            slab.valley(slab.near[~kept[beside] & ~alike]) < VALLEY
            and slab.valley(slab.near[stacked[beside] | (beside < 0)]) < VALLEY_IN_STACK
            and not any(_is_detail(slab, host) for host in hosts)
        )
    return [slab for slab, keep in zip(candidates, kept, strict=False) if keep]


def _is_detail(slab: Slab, host: Slab) -> bool:
    inside = host.holds(slab.rows, 3.5).mean() > (0.5 if slab.count < 0.1 * host.count else 0.8)
    return bool(inside and slab.density < 25 * host.density)


def _without_lumps(mixture: Mixture, slabs: list[Slab]) -> list[Slab]:
    """Leaves out small planes among lumps: where there are many lumps, some are flat by chance."""
    counts = [slab.count for slab in slabs]
    if slabs and max(counts) < FEW and np.count_nonzero(_unclaimed(mixture, slabs)) > 2 * sum(counts):
        slabs = [slab for slab in slabs if slab.spreads[1] > VERY_FLAT * slab.thickness]
    densities = np.array([*(patch.count / patch.spreads.prod() for patch in mixture.patches), 0])
    clutter = densities[_owners(mixture, [[patch] for patch in mixture.patches])] * (labels_of(mixture, slabs) < 0)

    def lumps_about(slab: Slab) -> int:
        long, wide, _ = slab.spreads
        around = mixture.near(slab.centre, slab.axes, np.array([long, wide, wide / 2]))
        return np.count_nonzero(clutter[around] > slab.density / 4)

    return [slab for slab in slabs if slab.count >= FEW or lumps_about(slab) <= slab.count]


def _without_sheaths(mixture: Mixture, slabs: list[Slab]) -> list[Slab]:
    """Leaves out what only wraps thinner planes: their badly located events."""
    labels = labels_of(mixture, slabs)
    thicknesses = np.array([*(slab.thickness for slab in slabs), np.inf])

    def is_sheath(slab: Slab) -> bool:
        thinner = slab.near[thicknesses[labels[slab.near]] < 0.6 * slab.thickness]
        return np.count_nonzero(slab.holds(thinner, 2)) > slab.count / 2

    return [slab for slab in slabs if not is_sheath(slab)]


def _without_ghosts(planes: list[Slab]) -> list[Slab]:
    """Leaves out what is small, barely flat, and far thicker and sparser than the catalog's planes."""
    if not planes:
        return planes
    counts, thicknesses, densities = np.array([(slab.count, slab.thickness, slab.density) for slab in planes]).T
    thickness, density = np.exp(np.average(np.log([thicknesses, densities]), axis=1, weights=counts))
    ghosts = (thicknesses > 3.5 * thickness) & (densities < density / 50) & (counts < 0.1 * counts.sum())
    return [
        slab
        for slab, ghost in zip(planes, ghosts, strict=True)
        if not ghost or slab.spreads[1] > VERY_FLAT * slab.thickness
    ]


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
