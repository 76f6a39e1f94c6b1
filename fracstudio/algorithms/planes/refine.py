"""From clusters to planes: fit a mixture of patches, join them, and keep what can be believed."""

import numpy as np

from fracstudio.algorithms.planes.joining import join
from fracstudio.algorithms.planes.mixture import Mixture
from fracstudio.algorithms.planes.search import SMALLEST, search
from fracstudio.algorithms.planes.selection import FEWEST_EVENTS, select
from fracstudio.algorithms.st_optics.estimator import clusters
from fracstudio.progress import Progress


def refine(xyz: np.ndarray, time: np.ndarray | None, groups: np.ndarray, progress: Progress) -> np.ndarray:
    """Each event's plane, or -1, starting from its cluster in `groups`. The places (n, 3) are whole numbers."""
    labels = np.full(len(xyz), -1)
    if len(xyz) < FEWEST_EVENTS:
        return labels
    mixture = Mixture(xyz, time, progress.part(0, 0.02))
    mixture.seed(clusters(groups[mixture.source_rows], SMALLEST))
    search(mixture, progress.part(0.02, 0.85, "Fitting planes"))
    if mixture.patches:
        joined = join(mixture.patches, progress.part(0.85, 0.95, "Joining pieces"))
        labels[mixture.source_rows] = select(mixture, joined, progress.part(0.95, 1, "Checking planes"))
    return labels
