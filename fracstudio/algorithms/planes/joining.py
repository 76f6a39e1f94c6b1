"""Joins the patches that are pieces of one fracture.

Real fractures are lumpy, so the mixture covers each with many patches. Three rules join them in turn, each taking
the best pair first: pieces that touch, strands of one zone, and pieces in line across a gap.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Sequence

import numpy as np

from fracstudio.algorithms.planes.describe import FLAT, principal_axes
from fracstudio.algorithms.planes.mixture import Patch
from fracstudio.progress import Progress

TOUCH = 3.5
"""Patches touch within this many joint standard deviations."""
FAR = 4.5
"""Centres this many summed long spreads apart leave a gap about as wide as the pieces are long."""
DENSER = 20
"""A sparse piece does not swallow one that is this much denser."""
ANGLE = 8
ZA, ZB, ZG, ZS, ZR = 20, 35, 1.9, 2.5, 1.4


class Pieces:
    """Sets of patches by number, with their moments. A piece that has joined another is gone from `members`."""

    def __init__(self, patches: Sequence[Patch]) -> None:
        self.members = {number: [patch] for number, patch in enumerate(patches)}
        self.counts = np.array([patch.count for patch in patches])
        self.centres = np.array([patch.centre for patch in patches])
        self.spreads = np.array([patch.spreads for patch in patches])
        self.normals = np.array([patch.axes[2] for patch in patches])
        self.covariances = np.array([(patch.axes.T * patch.spreads**2) @ patch.axes for patch in patches])
        self.grains = self.spreads[:, 2].copy()
        """The typical thickness of each piece's patches."""
        self.touching: dict[int, set[int]] = {number: set() for number in self.members}

    def find_touching(self, one: int) -> None:
        apart = self.centres[:one] - self.centres[one]
        reach = TOUCH * np.hypot(self.spreads[one, 0], self.spreads[:one, 0])
        near = np.flatnonzero(np.linalg.norm(apart, axis=1) < reach)
        scaled = np.linalg.solve(self.covariances[near] + self.covariances[one], apart[near, :, None])[..., 0]
        for other in near[_dot(scaled, apart[near]) < TOUCH**2].tolist():
            self.touching[one].add(other)
            self.touching[other].add(one)

    def neighbours(self, one: int) -> np.ndarray:
        return np.array(sorted(self.touching[one]), int)

    def in_range(self, one: int) -> np.ndarray:
        others = np.fromiter(self.members, int)
        apart = np.linalg.norm(self.centres[others] - self.centres[one], axis=1)
        return others[(others != one) & (apart < FAR * (self.spreads[one, 0] + self.spreads[others, 0]))]

    def join(self, one: int, other: int) -> None:
        pair = Pairs(self, one, np.array([other]))
        self.centres[one] = np.average(self.centres[[one, other]], axis=0, weights=self.counts[[one, other]])
        self.counts[one] += self.counts[other]
        self.covariances[one], self.spreads[one] = pair.covariances[0], pair.spreads[0]
        self.normals[one], self.grains[one] = pair.normals[0], pair.grain[0]
        self.members[one] += self.members.pop(other)
        for third in self.touching.pop(other):
            self.touching[third].discard(other)
            if third != one:
                self.touching[third].add(one)
                self.touching[one].add(third)


class Pairs:
    """One piece with each of some others: their joint plane, and how the `large` and the `small` one lie in it."""

    def __init__(self, pieces: Pieces, one: int, others: np.ndarray) -> None:
        first = pieces.counts[one] >= pieces.counts[others]
        large, small = np.where(first, one, others), np.where(first, others, one)
        weight = pieces.counts[large] / (pieces.counts[large] + pieces.counts[small])
        self.apart = pieces.centres[small] - pieces.centres[large]
        w, between = weight[:, None, None], self.apart[:, :, None] * self.apart[:, None, :]
        self.covariances = w * pieces.covariances[large] + (1 - w) * (pieces.covariances[small] + w * between)
        self.spreads, axes = principal_axes(self.covariances)
        self.normals = axes[:, 2]
        self.long, self.wide, self.thick = self.spreads.T
        self.grain = pieces.grains[large] ** weight * pieces.grains[small] ** (1 - weight)
        self.step = np.abs(_dot(self.apart, self.normals))
        self.large = Part(pieces, large, self, (1 - weight) * self.step)
        self.small = Part(pieces, small, self, weight * self.step)
        self.contrast = self.small.density / self.large.density


class Part:
    """One side of some pairs."""

    def __init__(self, pieces: Pieces, numbers: np.ndarray, pairs: Pairs, offset: np.ndarray) -> None:
        self.count, self.grain = pieces.counts[numbers], pieces.grains[numbers]
        self.long, wide, self.thick = pieces.spreads[numbers].T
        self.flat = wide > FLAT * self.thick
        self.density = self.count / (self.long * wide * self.thick)
        self.covariances = pieces.covariances[numbers]
        self.tilt = np.degrees(np.arccos(np.minimum(np.abs(_dot(pieces.normals[numbers], pairs.normals)), 1)))
        self.across = self.spread_along(pairs.normals)
        self.misfit = np.hypot(self.across, offset)
        """The root mean square distance from the joint plane."""

    def spread_along(self, directions: np.ndarray) -> np.ndarray:
        return np.sqrt(np.einsum("ki,kij,kj->k", directions, self.covariances, directions))


Rule = Callable[[Pairs], tuple[np.ndarray, np.ndarray]]
"""Gives, for each pair, whether it may join and at what cost."""


def join(patches: Sequence[Patch], progress: Progress) -> list[list[Patch]]:
    """The patches, in one list for each fracture or other cloud."""
    pieces = Pieces(patches)
    for number in progress.part(0, 0.1).over(range(len(patches))):
        pieces.find_touching(number)
    _apply(pieces, _touching, pieces.neighbours, progress.part(0.1, 0.7))
    _apply(pieces, _one_zone, pieces.neighbours, progress.part(0.7, 0.8))
    _apply(pieces, _in_line, pieces.in_range, progress.part(0.8, 1))
    return list(pieces.members.values())


def _touching(pairs: Pairs) -> tuple[np.ndarray, np.ndarray]:
    """Both pieces fit the joint plane, or the small one lies inside the large one and does not cut across it."""
    large, small = pairs.large, pairs.small
    fit = (large.misfit < 1.6 * large.thick) & (small.misfit < np.minimum(1.6 * small.thick, 4 * large.thick))
    crosses = (small.across > 2 * small.thick) & (small.count >= 25) & (small.long > 1.5 * large.thick)
    inside = (small.misfit < 2 * large.thick) & ~crosses
    thin = (pairs.thick < 1.5 * large.thick) & (pairs.thick < 5 * pairs.grain)
    swamped = (pairs.contrast > DENSER) & (pairs.thick > 2.5 * small.thick)
    return (fit | inside) & thin & ~swamped, _swelling(pairs) + 0.1 * np.abs(np.log(pairs.contrast))


def _one_zone(pairs: Pairs) -> tuple[np.ndarray, np.ndarray]:
    """Nearly parallel strands overlap, with no valley between them, and are flat together.

    Only a piece that is already much thicker than its patches is a zone; clean planes are held to a tighter limit.
    """
    large, small = pairs.large, pairs.small
    limit = np.where(large.thick > ZR * large.grain, 2.0, 1.5)
    thin = (pairs.thick < limit * np.maximum(large.thick, np.sqrt(large.thick * small.thick))) & (
        small.misfit < 1.5 * limit * np.maximum(large.thick, small.thick)
    )
    overlap = _dot(pairs.apart, pairs.apart) <= ZG * (large.spread_along(pairs.apart) + small.spread_along(pairs.apart))
    valley = pairs.step > ZS * np.hypot(large.across, small.across) / np.sqrt(2)
    parallel = (large.tilt < ZA) & ((small.tilt < ZB) | (small.misfit < 1.5 * large.thick))
    flat = pairs.wide > 3 * pairs.thick
    return thin & overlap & ~valley & parallel & flat & (pairs.contrast < DENSER), pairs.thick / large.thick


def _in_line(pairs: Pairs) -> tuple[np.ndarray, np.ndarray]:
    """Pieces of one orientation continue each other, allowing a fault a roughness of 1 in 40."""
    large, small = pairs.large, pairs.small
    parallel = (
        large.flat & (large.tilt < ANGLE) & np.where(small.flat, small.tilt < ANGLE, small.across < 2 * small.thick)
    )
    limit = np.maximum(1.3 * large.thick, pairs.long / 40)
    thin = (pairs.thick < np.minimum(limit, 3.5 * np.minimum(large.thick, small.thick))) & (small.misfit < 1.5 * limit)
    return parallel & thin & (pairs.wide > FLAT * pairs.thick), _swelling(pairs)


def _swelling(pairs: Pairs) -> np.ndarray:
    large, small = pairs.large, pairs.small
    return np.maximum(large.misfit / large.thick, small.misfit / np.maximum(large.thick, small.thick))


def _false_bed(pairs: Pairs) -> np.ndarray:
    """Steep fractures side by side in one bed look like a level plane, so that takes pieces that are level already."""
    large, small = pairs.large, pairs.small
    slight = (small.count < 0.1 * large.count) & (small.misfit < 1.5 * large.thick)
    proven = large.flat & (large.tilt < 12) & (pairs.thick < 1.25 * large.thick)
    level = np.abs(pairs.normals[:, 2]) > np.cos(np.radians(25))
    return level & ~(proven & (slight | (small.flat & (small.tilt < 12))))


def _apply(pieces: Pieces, rule: Rule, partners: Callable[[int], np.ndarray], progress: Progress) -> None:
    """Join the cheapest pair that the rule allows, until there is none."""
    queue: list[tuple[float, int, int, int]] = []
    changed = dict.fromkeys(pieces.members, 0)
    joins = 0

    def offer(one: int, others: np.ndarray) -> None:
        if len(others):
            pairs = Pairs(pieces, one, others)
            allowed, costs = rule(pairs)
            allowed &= ~_false_bed(pairs)
            for other, cost in zip(others[allowed].tolist(), costs[allowed].tolist(), strict=True):
                heapq.heappush(queue, (cost, one, other, joins))

    for one in progress.part(0, 0.5).over(list(pieces.members)):
        others = partners(one)
        offer(one, others[others < one])
    while queue:
        _, one, other, offered = heapq.heappop(queue)
        if max(changed[one], changed[other]) <= offered:
            progress.report(0.5 + 0.5 * joins / len(changed))
            pieces.join(one, other)
            changed[one] = changed[other] = joins = joins + 1
            offer(one, partners(one))


def _dot(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", first, second)
