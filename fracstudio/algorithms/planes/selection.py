"""Gives the events to the joined patches, and keeps the sets that can be believed as planes."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from fracstudio.algorithms.planes.describe import FLAT, principal_axes
from fracstudio.algorithms.planes.mixture import Mixture, Patch
from fracstudio.algorithms.st_optics.estimator import clusters
from fracstudio.progress import Progress

FEWEST_EVENTS = 20
HALO = 40
"""A patch this much sparser than is usual on its plane is the scatter about it."""
VALLEY = 0.4
"""On each side of a plane, the density falls below this share of that on it."""
TILES = 7
RIB, PL, SM = 1.55, 2.2, 2.7


class Slab:
    """The least-squares plane of some of a mixture's events."""

    def __init__(self, mixture: Mixture, rows: np.ndarray) -> None:
        self.rows, self._xyz = rows, mixture.xyz
        points = mixture.xyz[rows]
        self.centre = points.mean(axis=0)
        self.spreads, self.axes = principal_axes(np.cov(points.T, bias=True) + np.diag(mixture.blur))
        self.axes = self.axes * np.sign(self.axes @ [0.62, 0.53, 0.58])[:, None]

    def local(self, rows: np.ndarray) -> np.ndarray:
        """Events along the long, wide and normal axes, in standard deviations."""
        return (self._xyz[rows] - self.centre) @ self.axes.T / self.spreads

    def holds(self, rows: np.ndarray, across: float) -> np.ndarray:
        """Which events lie within the plane's bounds, and within so many thicknesses of it."""
        local = self.local(rows)
        return (np.hypot(local[:, 0], local[:, 1]) < 2.5) & (np.abs(local[:, 2]) < across)


def select(mixture: Mixture, groups: Sequence[Sequence[Patch]], progress: Progress) -> np.ndarray:
    """Each event's plane, or -1. The largest are judged first, and their events then no longer count against others."""
    labels = np.full(mixture.size, -1)
    planes: list[Slab] = []
    owned = clusters(_owners(mixture, groups), FEWEST_EVENTS)
    for rows in progress.over(sorted(owned, key=len, reverse=True)):
        slab = Slab(mixture, rows)
        slab = Slab(mixture, rows[np.abs(slab.local(rows)[:, 2]) < 4])
        near = mixture.near(slab.centre, slab.axes, slab.spreads)
        hosts = [planes[label] for label in np.unique(labels[near]) if label >= 0]
        if _is_flat(slab) and _stands_out(slab, near[labels[near] < 0]) and not any(_is_part(slab, h) for h in hosts):
            labels[slab.rows] = len(planes)
            planes.append(slab)
    planes = _without_scatter(planes)

    labels[:] = -1
    for label, slab in enumerate(planes):
        labels[slab.rows] = label
    # An event of a discarded patch goes to the plane that it lies on, the densest first.
    for label in progress.part(1, 1).over(np.argsort([-len(slab.rows) / slab.spreads.prod() for slab in planes])):
        slab = planes[label]
        near = mixture.near(slab.centre, slab.axes, slab.spreads)
        near = near[(labels[near] < 0) & (mixture.background.shares[near] < 0.5)]
        labels[near[slab.holds(near, 3)]] = label
    return labels


def _owners(mixture: Mixture, groups: Sequence[Sequence[Patch]]) -> np.ndarray:
    """For each event, the group with the largest share of it; -1 if that is the background or a halo."""
    owners, best, shares = np.full(mixture.size, -1), mixture.background.shares.copy(), np.zeros(mixture.size)
    for number, group in enumerate(groups):
        densities = np.log([patch.count / patch.spreads.prod() for patch in group])
        dense = densities > np.average(densities, weights=[patch.count for patch in group]) - np.log(HALO)
        for owner, wanted in ((number, dense), (-1, ~dense)):
            patches = [patch for patch, keep in zip(group, wanted, strict=True) if keep]
            for patch in patches:
                shares[patch.rows] += patch.shares
            for patch in patches:
                won = patch.rows[shares[patch.rows] > best[patch.rows]]
                owners[won], best[won], shares[patch.rows] = owner, shares[won], 0.0
    return owners


def _is_flat(slab: Slab) -> bool:
    """Whether it is a plane, or a ribbon with a clear strike. Few events are flat by chance, so they must be flatter."""
    long, wide, thick = slab.spreads
    flatness = wide / thick / (1 + SM / np.sqrt(len(slab.rows)))
    if abs(slab.axes[2, 2]) > np.cos(np.radians(25)) and (flatness < FLAT or _unevenness(slab) > 0.25):
        return False
    return len(slab.rows) >= FEWEST_EVENTS and (
        flatness > PL and wide > FLAT * thick or (flatness > RIB and long > 4.5 * thick and long > 2 * wide)
    )


def _tiles(local: np.ndarray) -> np.ndarray:
    """Each event's tile of the plane. Tiles are one standard deviation wide."""
    return (np.clip(np.floor(local[:, :2] + TILES / 2), 0, TILES - 1) @ [TILES, 1]).astype(int)


def _unevenness(slab: Slab) -> float:
    """How much lumpier than a normal distribution the events lie on the plane, in nats an event."""
    counts = np.bincount(_tiles(slab.local(slab.rows)))
    parts = counts[counts > 0] / len(slab.rows)
    entropy = -parts @ np.log(parts) + len(parts) / len(slab.rows)
    return float(np.log(2 * np.pi * np.e * 13 / 12) - entropy)


def _stands_out(slab: Slab, near: np.ndarray) -> bool:
    """Whether it is a ridge of density among the events `near` it, and no mere slice of a cloud."""
    local = slab.local(near)
    weights = np.sqrt(np.bincount(_tiles(slab.local(slab.rows)), minlength=TILES**2))[_tiles(local)]
    weights *= (np.abs(local[:, :2]) < 3).all(axis=1)
    levels = np.array([-3, -2.5, -2, 0, 2, 2.5, 3])
    counts = (np.abs(local[:, 2] - levels[:, None]) < 0.75) @ weights
    return bool(max(counts[:3].min(), counts[4:].min()) < VALLEY * counts[3])


def _is_part(slab: Slab, host: Slab) -> bool:
    """Whether it is a detail within a larger plane's zone."""
    return bool(host.holds(slab.rows, 3.5).mean() > (0.5 if len(slab.rows) < 0.1 * len(host.rows) else 0.8))


def _without_scatter(planes: list[Slab]) -> list[Slab]:
    """Leaves out what is far thicker and sparser than the catalog's planes: the ghosts of badly located events."""
    if not planes:
        return planes
    counts = np.array([len(slab.rows) for slab in planes])
    spreads = np.array([slab.spreads for slab in planes])
    measures = np.log([spreads[:, 2], spreads.prod(axis=1) / counts])
    thicker, sparser = np.exp(measures - np.average(measures, axis=1, weights=counts)[:, None])
    ghosts = (thicker > 2) & (sparser > 50) & (counts < 0.1 * counts.sum())
    return [slab for slab, ghost in zip(planes, ghosts, strict=True) if not ghost]
