"""Gives the events to the joined patches, and keeps the sets that can be believed as planes."""

from collections.abc import Sequence

import numpy as np

from fracstudio.algorithms.planes.describe import verdict_of
from fracstudio.algorithms.planes.mixture import Mixture
from fracstudio.algorithms.planes.pieces import Group
from fracstudio.algorithms.planes.slab import FEWEST_EVENTS, Slab
from fracstudio.algorithms.st_optics.estimator import clusters
from fracstudio.progress import Progress

FEW = 300
"""A plane of fewer events may be a chance alignment in a lumpy cloud."""


def select(mixture: Mixture, groups: Sequence[Group], progress: Progress) -> list[Slab]:
    """The planes, largest first. No two share an event."""
    owners = _owners(mixture, [part for group in groups for part in _loosened(group)])
    slabs = (Slab(mixture, rows).trimmed() for rows in progress.part(0, 0.3).over(clusters(owners, FEWEST_EVENTS)))
    candidates = sorted(
        (slab for slab in slabs if slab.is_flat() and slab.beats_chance()), key=lambda slab: -slab.count
    )
    planes = _distinct(mixture, candidates, owners, progress.part(0.3, 0.7))
    planes = _filled(mixture, _without_scatter(mixture, planes), progress.part(0.7, 1))
    return sorted(planes, key=lambda slab: -slab.count)


def labels_of(mixture: Mixture, slabs: Sequence[Slab]) -> np.ndarray:
    """For each event, its position in `slabs`, or -1."""
    labels = np.full(mixture.size, -1)
    for label, slab in enumerate(slabs):
        labels[slab.rows] = label
    return labels


def _loosened(group: Group) -> list[Group]:
    """A group that has grown barely flat falls apart again, if clear planes make up most of it."""
    if group.spreads[1] > 2.8 * group.spreads[2]:
        return [group]
    clear, rest, waiting = [], [], list(group.parts)
    while waiting:
        part = waiting.pop()
        if part.count > 100 and part.spreads[1] > 3.3 * part.spreads[2]:
            clear.append(part)
        elif part.count > 100 and part.parts:
            waiting += part.parts
        else:
            rest.append(part)
    return clear + rest if sum(part.count for part in clear) > group.count / 2 else [group]


def _owners(mixture: Mixture, groups: Sequence[Group]) -> np.ndarray:
    """For each event, the group with the largest share of it; -1 if that is the background."""
    owners, best, shares = np.full(mixture.size, -1), mixture.background.shares.copy(), np.zeros(mixture.size)
    for number, group in enumerate(groups):
        for patch in group.patches:
            shares[patch.rows] += patch.shares
        for patch in group.patches:
            won = patch.rows[shares[patch.rows] > best[patch.rows]]
            owners[won], best[won], shares[patch.rows] = number, shares[won], 0.0
    return owners


def _distinct(mixture: Mixture, candidates: list[Slab], owners: np.ndarray, progress: Progress) -> list[Slab]:
    """Those that stand out from the events about them, and are no detail of a larger plane or of a lumpy cloud.

    The events of larger planes, and of candidates much like it, do not count against a plane.
    """
    labels = labels_of(mixture, candidates)
    counts, thicknesses = np.array([*((slab.count, slab.thickness) for slab in candidates), (0, np.inf)]).T
    clutter = (owners >= 0) & (labels < 0)
    kept = np.zeros(len(counts), bool)
    for number, slab in enumerate(progress.over(candidates)):
        beside = labels[slab.near]
        alike = (beside > number) & (counts[beside] > slab.count / 4) & (thicknesses[beside] < 2 * slab.thickness)
        hosts = (candidates[host] for host in np.unique(beside[kept[beside]]))
        kept[number] = (
            slab.stands_out(slab.near[~kept[beside] & ~alike])
            and not any(_is_detail(slab, host) for host in hosts)
            and not _is_in_clutter(mixture, slab, clutter)
        )
    return [slab for slab, keep in zip(candidates, kept, strict=False) if keep]


def _is_detail(slab: Slab, host: Slab) -> bool:
    return bool(host.holds(slab.rows, 3.5).mean() > (0.5 if slab.count < 0.1 * host.count else 0.8))


def _is_in_clutter(mixture: Mixture, slab: Slab, clutter: np.ndarray) -> bool:
    long, wide, _ = slab.spreads
    around = mixture.near(slab.centre, slab.axes, np.array([long, wide, wide / 2]))
    return slab.count < min(FEW, np.count_nonzero(clutter[around]))


def _without_scatter(mixture: Mixture, planes: list[Slab]) -> list[Slab]:
    """Leaves out the work of badly located events: a sheath about thinner planes, or a far thicker, sparser ghost."""
    if not planes:
        return planes
    labels = labels_of(mixture, planes)
    counts, thicknesses, densities = np.array([(slab.count, slab.thickness, slab.density) for slab in planes]).T
    thickness, density = np.exp(np.average(np.log([thicknesses, densities]), axis=1, weights=counts))
    ghosts = (thicknesses > 3.5 * thickness) & (densities < density / 50) & (counts < 0.1 * counts.sum())

    def is_sheath(slab: Slab) -> bool:
        others = slab.near[labels[slab.near] >= 0]
        thinner = others[thicknesses[labels[others]] < 0.6 * slab.thickness]
        return np.count_nonzero(slab.holds(thinner, 2)) > slab.count / 2

    return [slab for slab, ghost in zip(planes, ghosts, strict=True) if not ghost and not is_sheath(slab)]


def _filled(mixture: Mixture, planes: list[Slab], progress: Progress) -> list[Slab]:
    """With the events of discarded patches that lie on them, the densest plane first, unless these blur its shape."""
    free = (labels_of(mixture, planes) < 0) & (mixture.background.shares < 0.5)
    filled = []
    for slab in progress.over(sorted(planes, key=lambda slab: -slab.density)):
        loose = slab.near[free[slab.near]]
        fuller = Slab(mixture, np.concatenate([slab.rows, loose[slab.holds(loose, 4)]]))
        filled.append(slab if verdict_of(fuller.spreads) == "diffuse" else fuller)
        free[filled[-1].rows] = False
    return filled
