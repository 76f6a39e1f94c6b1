"""From clusters to planes: fit a mixture of patches, join them, and keep what can be believed."""

import numpy as np

from fracstudio.algorithms.planes.describe import FEWEST_EVENTS, FLAT
from fracstudio.algorithms.planes.joining import join
from fracstudio.algorithms.planes.mixture import Mixture
from fracstudio.algorithms.planes.search import SMALLEST, search
from fracstudio.algorithms.planes.selection import select
from fracstudio.algorithms.planes.slab import Slab, labels_of
from fracstudio.algorithms.st_optics.estimator import clusters
from fracstudio.progress import Progress


def refine(xyz: np.ndarray, time: np.ndarray | None, groups: np.ndarray, progress: Progress) -> np.ndarray:
    """Each event's plane, or -1, starting from its cluster in `groups`. The places (n, 3) are whole numbers."""
    if len(xyz) < FEWEST_EVENTS:
        return np.full(len(xyz), -1)
    low, high = np.quantile(xyz, [0.02, 0.98], axis=0)
    sides = np.minimum(np.ptp(xyz, axis=0), 3 * (high - low))
    sides = np.maximum(sides, max(sides.max() / 1000, 1))
    mixture, planes = _planes(xyz, time, groups, sides.prod(), progress.part(0, 0.9))
    # A lone plane along the axes fills the events' box, and passes for background: give that more room.
    width = np.median(sides)
    if sides.min() < width / FLAT and (not planes or abs(planes[0].axes[2, sides.argmin()]) > 0.97):
        mixture, planes = _planes(xyz, time, groups, sides.max() * width**2, progress.part(0.9, 1))
    return labels_of(mixture, planes)[np.argsort(mixture.source_rows)]


def _planes(
    xyz: np.ndarray, time: np.ndarray | None, groups: np.ndarray, volume: float, progress: Progress
) -> tuple[Mixture, list[Slab]]:
    mixture = Mixture(xyz, time, volume, progress.part(0, 0.02))
    mixture.seed(clusters(groups[mixture.source_rows], SMALLEST))
    search(mixture, progress.part(0.02, 0.8, "Fitting planes"))
    if not mixture.patches:
        return mixture, []
    joined = join(mixture.patches, progress.part(0.8, 0.95, "Joining pieces"))
    return mixture, select(mixture, joined, progress.part(0.95, 1, "Checking planes"))
