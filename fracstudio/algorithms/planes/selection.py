"""Gives the events to the joined patches, and keeps the sets that can be believed as planes."""

from collections.abc import Sequence

import numpy as np

from fracstudio.algorithms.planes import limits
from fracstudio.algorithms.planes.checks import believable
from fracstudio.algorithms.planes.mixture import Mixture
from fracstudio.algorithms.planes.pieces import Group
from fracstudio.algorithms.planes.shape import verdict_of, within_angle
from fracstudio.algorithms.planes.slab import Slab, labels_of
from fracstudio.algorithms.st_optics.estimator import STOPTICS, clusters
from fracstudio.attitude import dip_of
from fracstudio.progress import Progress


def select(mixture: Mixture, groups: Sequence[Group], progress: Progress) -> list[Slab]:
    """The planes, largest first, and then the streaks that have only a trend. No two share an event."""
    owners = mixture.owners([part.patches for group in groups for part in _loosened(group)])
    members = clusters(owners, limits.FEWEST_EVENTS)
    mixture.relocate(members)
    slabs = [Slab(mixture, rows).trimmed() for rows in progress.part(0, 0.2).over(members)]
    planes = _believed(mixture, [slab for slab in slabs if slab.is_flat()], progress.part(0.2, 0.5))
    leftovers = _leftovers(mixture, planes, progress.part(0.5, 0.7))
    zones = [slab for slab in leftovers if slab.dip > limits.GENTLE and _is_zone(mixture, slab)]
    if zones:
        planes = _believed(mixture, planes + _apart(mixture, zones, planes), progress.part(0.7, 0.9))
    # Where most lumps and most of their events lie on no plane, small planes are the lumps that happen to be flattest.
    counts = [slab.count for slab in planes]
    discarded = np.count_nonzero(_unclaimed(mixture, planes))
    outnumbered = len(slabs) > limits.OUTNUMBERED_GROUPS * len(planes) and discarded > limits.OUTNUMBERED_EVENTS * sum(
        counts
    )
    if outnumbered and max(counts, default=0) < limits.FEW:
        planes = [slab for slab in planes if slab.spreads[1] > limits.VERY_FLAT * slab.thickness]
    # Locations gather on the velocity model's layers, which puts level slivers into a cloud that has no plane.
    planes = [slab for slab in planes if slab.dip > limits.LEVEL or slab.count > limits.SLIGHT * discarded]
    return planes + _streaks(mixture, leftovers + slabs, planes, progress.part(0.9, 1))


def _believed(mixture: Mixture, slabs: list[Slab], progress: Progress) -> list[Slab]:
    """Those that pass the checks, with their stray events, and then still stand out from the events on no plane."""
    slabs = believable(mixture, slabs, progress.part(0, 0.5))
    slabs = sorted(_filled(mixture, slabs, progress.part(0.5, 1)), key=lambda slab: -slab.count)
    # A slice of a cloud may have passed because the slices beside it were candidates too.
    labels = labels_of(mixture, slabs)
    return [
        slab
        for label, slab in enumerate(slabs)
        if slab.valley(slab.near[np.isin(labels[slab.near], (-1, label))]) < limits.VALLEY_AT_LAST
    ]


def _leftovers(mixture: Mixture, planes: list[Slab], progress: Progress) -> list[Slab]:
    """Large clusters among the events of discarded patches: they may be zones too lumpy to be put together again.

    The loosest come first, and then their denser parts.
    """
    rows = mixture.in_source_order(_unclaimed(mixture, planes))
    if len(rows) < limits.ZONE_EVENTS:
        return []
    optics = STOPTICS().fit(mixture.xyz[rows], progress=progress)
    return [
        Slab(mixture, rows[cluster]).trimmed()
        for share in limits.ZONE_CUTS
        for cluster in clusters(optics.labels_at(share), limits.ZONE_EVENTS)
    ]


def _apart(mixture: Mixture, slabs: list[Slab], planes: list[Slab]) -> list[Slab]:
    """Those that share no event with a plane, nor with one that was kept before them."""
    kept, taken = [], labels_of(mixture, planes) >= 0
    for slab in slabs:
        if not taken[slab.rows].any():
            kept.append(slab)
            taken[slab.rows] = True
    return kept


def _streaks(mixture: Mixture, slabs: list[Slab], planes: list[Slab], progress: Progress) -> list[Slab]:
    """The streaks that pass a plane's checks. They come last, so that they take no event from a plane."""
    free = _unclaimed(mixture, planes)

    def whole(slab: Slab) -> Slab:
        loose = slab.near[free[slab.near]]
        fuller = Slab(mixture, np.union1d(slab.rows, loose[slab.holds(loose, limits.FILL_ACROSS)]))
        return fuller if fuller.is_streak() else slab

    streaks = _apart(mixture, [whole(slab) for slab in slabs if slab.is_streak()], planes)
    return [slab for slab in believable(mixture, planes + streaks, progress) if slab in streaks] if streaks else []


def _is_zone(mixture: Mixture, slab: Slab) -> bool:
    """Whether it is flat, or a ribbon or long streak with some of its events on flat patches that run with it."""
    if verdict_of(slab.spreads) != "line":
        return slab.is_flat()
    if slab.spreads[0] < limits.STREAK * slab.spreads[1] and not slab.is_flat():
        return False
    shares = np.zeros(mixture.size)
    for patch in mixture.patches:
        if verdict_of(patch.spreads) == "plane" and within_angle(patch.axes[2], slab.axes[2], limits.STREAK_TILT):
            shares[patch.rows] += patch.shares
    return bool(shares[slab.rows].mean() > limits.STREAK_FLAT_SHARE)


def _unclaimed(mixture: Mixture, planes: list[Slab]) -> np.ndarray:
    """Which events are neither on a plane nor background."""
    return (labels_of(mixture, planes) < 0) & (mixture.background.shares < 0.5)


def _loosened(group: Group) -> list[Group]:
    """A group that has grown barely flat falls apart again, if clear, steep planes make up most of it.

    Less is enough in a diffuse group, which would be lost with the planes that run through it.
    """
    if group.spreads[1] > limits.BARELY_FLAT * group.spreads[2]:
        return [group]
    clear, rest, waiting = [], [], list(group.parts)
    while waiting:
        part = waiting.pop()
        large, flat = part.count > limits.CLEAR_EVENTS, part.spreads[1] > limits.CLEARLY_FLAT * part.spreads[2]
        if large and flat and dip_of(part.normal) > limits.GENTLE:
            clear.append(part)
        elif large and part.parts:
            waiting += part.parts
        else:
            rest.append(part)
    least = limits.CLEAR_SHARE_IF_DIFFUSE if verdict_of(group.spreads) == "diffuse" else limits.CLEAR_SHARE
    return clear + rest if sum(part.count for part in clear) > least * group.count else [group]


def _filled(mixture: Mixture, planes: list[Slab], progress: Progress) -> list[Slab]:
    """With the events of discarded patches that lie on them, the densest plane first.

    Events that would blur a plane's shape are left off; if they are many, it was only a slice of their cloud.
    """
    free = _unclaimed(mixture, planes)
    filled = []
    for slab in progress.over(sorted(planes, key=lambda slab: -slab.density)):
        loose = slab.near[free[slab.near]]
        fuller = Slab(mixture, np.concatenate([slab.rows, loose[slab.holds(loose, limits.FILL_ACROSS)]]))
        flat = fuller.is_flat() or (verdict_of(fuller.spreads) == "line" and fuller.dip > limits.GENTLE)
        if flat or fuller.count < limits.SLICE * slab.count:
            filled.append(fuller if flat else slab)
            free[filled[-1].rows] = False
    return filled
