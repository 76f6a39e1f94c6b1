"""Joins the patches that are pieces of one fracture.

Real fractures are lumpy, so the mixture covers each with many patches. Three rules join them in turn, each taking
the best pair first: pieces that touch, strands of one zone, and pieces in line across a gap. Four vetoes hold
for these. Scattered lumps are joined last.
"""

import heapq
from collections.abc import Callable

import numpy as np

from fracstudio.algorithms.planes import limits
from fracstudio.algorithms.planes.lumps import join_lumps
from fracstudio.algorithms.planes.mixture import Mixture
from fracstudio.algorithms.planes.pieces import Group, Pairs, Pieces
from fracstudio.algorithms.planes.shape import principal_axes
from fracstudio.attitude import dip_of
from fracstudio.progress import Progress

Rule = Callable[[Pairs], tuple[np.ndarray, np.ndarray]]
"""Gives, for each pair, whether it may join and at what cost."""


def join(mixture: Mixture, progress: Progress) -> list[Group]:
    """The patches, in one group for each fracture or other cloud."""
    patches = mixture.patches
    # Where errors are large, no patch is known well enough to ask that another fit it closely.
    pieces = Pieces(patches, [patch.covariance + limits.LEEWAY * mixture.usual_error(patch) for patch in patches])
    for number in progress.part(0, 0.1).over(range(len(patches))):
        pieces.find_touching(number)
    _apply(pieces, _touching, pieces.touching, progress.part(0.1, 0.7))
    _apply(pieces, _one_zone, pieces.touching, progress.part(0.7, 0.8))
    _apply(pieces, _in_line, pieces.in_range, progress.part(0.8, 0.9))
    join_lumps(pieces, progress.part(0.9, 1))
    return list(pieces.groups.values())


def _touching(pairs: Pairs) -> tuple[np.ndarray, np.ndarray]:
    """Both pieces fit the joint plane, or the small one lies inside the large one and does not cut across it."""
    large, small = pairs.large, pairs.small
    fit = (large.misfit < limits.FIT * large.thick) & (
        small.misfit < np.minimum(limits.FIT * small.thick, limits.FIT_OF_SMALL * large.thick)
    )
    crosses = (small.across > limits.CROSSING * small.thick) & (small.count >= limits.CROSSING_EVENTS)
    crosses &= small.long > limits.CLOSE * large.thick
    inside = (small.misfit < limits.INSIDE * large.thick) & ~crosses
    grain = large.patch_thickness**pairs.weight * small.patch_thickness ** (1 - pairs.weight)
    thin = pairs.thick < np.minimum(limits.CLOSE * large.thick, limits.GRAIN * grain)
    swamped = (small.density > limits.DENSER * large.density) & (pairs.thick > limits.SWAMPED * small.thick)
    unlike = np.abs(np.log(small.density / large.density))
    return (fit | inside) & thin & ~swamped, _swelling(pairs) + limits.LIKE_FIRST * unlike


def _one_zone(pairs: Pairs) -> tuple[np.ndarray, np.ndarray]:
    """Nearly parallel strands overlap, with no valley between them, and are flat together.

    Only a piece of many patches, and thicker than they are, is a zone; clean planes are held to a tighter limit.
    """
    large, small = pairs.large, pairs.small
    zone = (large.thick > limits.ZONE_GRAIN * large.patch_thickness) & (
        large.patches + small.patches >= limits.ZONE_PATCHES
    )
    limit = np.where(zone, limits.ZONE_SWELLING, limits.CLOSE)
    thicker = np.maximum(large.thick, small.thick)
    thin = (pairs.thick < limit * np.sqrt(large.thick * thicker)) & (small.misfit < limits.CLOSE * limit * thicker)
    overlap = pairs.separation() < limits.STRAND_OVERLAP
    valley = pairs.step > limits.STRAND_VALLEY * np.hypot(large.across, small.across)
    parallel = (large.tilt < limits.STRAND_TILT) & ((small.tilt < limits.STRAND_TILT) | ~small.flat)
    flat, alike = pairs.wide > limits.FLAT * pairs.thick, small.density < limits.DENSER * large.density
    return thin & overlap & ~valley & parallel & flat & alike, pairs.thick / large.thick


def _in_line(pairs: Pairs) -> tuple[np.ndarray, np.ndarray]:
    """Pieces of one orientation continue each other, unless a wide gap parts two whole fractures."""
    large, small = pairs.large, pairs.small
    follows = np.where(small.flat, small.tilt < limits.IN_LINE_TILT, small.across < limits.CROSSING * small.thick)
    limit = np.maximum(limits.IN_LINE_SWELLING * large.thick, limits.ROUGHNESS * pairs.long)
    thin = pairs.thick < np.minimum(limit, limits.IN_LINE_THICKEST * np.minimum(large.thick, small.thick))
    thin &= small.misfit < limits.CLOSE * limit
    # Any two lumps are in line; across a real gap, only a well-defined plane is evidence.
    separation = pairs.separation()
    flat = pairs.wide > np.where(separation > limits.GAP, limits.FLAT_ACROSS_GAP, limits.FLAT) * pairs.thick
    # Streaks side by side are one fault, however evenly each is covered.
    end_to_end = np.linalg.norm(pairs.apart, axis=1) > limits.END_TO_END * separation * (large.long + small.long)
    parted = large.whole & small.whole & end_to_end & (separation > limits.WIDE_GAP)
    return large.flat & (large.tilt < limits.IN_LINE_TILT) & follows & thin & flat & ~parted, _swelling(pairs)


def _swelling(pairs: Pairs) -> np.ndarray:
    """How many times thicker the worse of the two looks from the joint plane."""
    large, small = pairs.large, pairs.small
    return np.maximum(large.misfit / large.thick, small.misfit / np.maximum(large.thick, small.thick))


def _en_echelon(pairs: Pairs) -> np.ndarray:
    """Parallel pieces that are stepped sideways: a plane through both would have the orientation of neither."""
    large, small = pairs.large, pairs.small
    spreads, axes = principal_axes(pairs.within)
    own = np.sqrt(pairs.weight * large.thick**2 + (1 - pairs.weight) * small.thick**2)
    parallel = (spreads[:, 2] < limits.SAME_THICKNESS * own) & (spreads[:, 1] > limits.PARALLEL_FLAT * spreads[:, 2])
    step = np.abs(np.vecdot(pairs.apart, axes[:, 2]))
    distance = np.linalg.norm(pairs.apart, axis=1)
    stepped = step > np.maximum(limits.ECHELON_STEP * spreads[:, 2], limits.ECHELON_SLOPE * distance)
    return parallel & stepped & (small.count > np.maximum(limits.ECHELON_EVENTS, limits.ECHELON_SHARE * large.count))


def _false_bed(pairs: Pairs) -> np.ndarray:
    """Steep fractures side by side in one bed look like a gentle plane, so that takes pieces that are gentle too."""
    large, small = pairs.large, pairs.small
    slight = (small.count < limits.SLIGHT * large.count) & (small.misfit < limits.CLOSE * large.thick)
    proven = large.flat & (large.tilt < limits.BED_TILT) & (pairs.thick < limits.SAME_THICKNESS * large.thick)
    gentle = dip_of(pairs.normals) < limits.BED_DIP
    return gentle & ~(proven & (slight | (small.flat & (small.tilt < limits.BED_TILT))))


def _halo(pairs: Pairs) -> np.ndarray:
    """Badly located events about a fracture would bloat it, and bridge it to its neighbours."""
    large, small = pairs.large, pairs.small
    unlike = np.abs(np.log(small.patch_density / large.patch_density)) > np.log(limits.HALO)
    exact = np.maximum(small.misfit, large.misfit) < limits.CLOSE * np.minimum(small.thick, large.thick)
    inside = (small.long < large.long) & (small.misfit < limits.CLOSE * large.thick)
    return unlike & ~exact & ~inside


def _unrelated(pairs: Pairs) -> np.ndarray:
    """Two large clusters that lie apart and were never active together are not one fracture for being in line."""
    sizeable = pairs.small.count > np.maximum(limits.FEW, limits.ALIKE_EVENTS * pairs.large.count)
    if not sizeable.any():
        return sizeable
    return sizeable & (pairs.separation() > limits.APART) & (pairs.time_shared() < limits.TIME_SHARED)


def _apply(pieces: Pieces, rule: Rule, partners: Callable[[int], np.ndarray], progress: Progress) -> None:
    """Join the cheapest pair that the rule allows, until there is none."""
    queue: list[tuple[float, int, int, int]] = []
    changed = dict.fromkeys(pieces.groups, 0)
    joins = 0

    def offer(one: int, others: np.ndarray) -> None:
        if not len(others):
            return
        pairs = Pairs(pieces, one, others)
        allowed, costs = rule(pairs)
        if allowed.any():
            allowed &= ~(_en_echelon(pairs) | _false_bed(pairs) | _halo(pairs) | _unrelated(pairs))
        for other, cost in zip(others[allowed].tolist(), costs[allowed].tolist(), strict=True):
            heapq.heappush(queue, (cost, one, other, joins))

    for one in progress.part(0, 0.5).over(list(pieces.groups)):
        others = partners(one)
        offer(one, others[others < one])
    while queue:
        _, one, other, offered = heapq.heappop(queue)
        if max(changed[one], changed[other]) <= offered:
            progress.report(0.5 + 0.5 * joins / len(changed))
            pieces.join(one, other)
            changed[one] = changed[other] = joins = joins + 1
            offer(one, partners(one))
