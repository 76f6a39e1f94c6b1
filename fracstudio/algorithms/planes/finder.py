"""From events to planes: group them with ST-OPTICS, refine the groups, and describe each plane."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np

from fracstudio.algorithms.planes.describe import PlaneFit, describe
from fracstudio.algorithms.st_optics.estimator import MIN_SAMPLES, STOPTICS
from fracstudio.algorithms.st_optics.events import split_events
from fracstudio.progress import Progress


@dataclass(eq=False)
class PlaneFinder:
    eps: float | None = None
    time_window: float | Literal["auto"] | None = "auto"
    min_samples: int = MIN_SAMPLES
    cut: float | None = None
    refine: bool = True

    def fit(self, X: Any, y: None = None, *, progress: Progress | None = None) -> Self:
        progress = progress or Progress()
        xyz, time = split_events(X)
        self.optics_ = STOPTICS(self.eps, self.time_window, self.min_samples, self.cut).fit(
            X, progress=progress.part(0, 0.8)
        )
        self.planes_ = describe_clusters(xyz, time, self.optics_.labels_, progress.part(0.8, 1))
        self.labels_ = np.full(len(xyz), -1)
        for label, plane in enumerate(self.planes_):
            self.labels_[plane.members] = label
        return self


def describe_clusters(
    xyz: np.ndarray, time: np.ndarray | None, labels: np.ndarray, progress: Progress
) -> list[PlaneFit]:
    """The plane of each cluster of three events or more, largest first."""
    order = np.argsort(labels, kind="stable")[np.count_nonzero(labels < 0) :]
    clusters = [rows for rows in np.split(order, np.flatnonzero(np.diff(labels[order])) + 1) if len(rows) >= 3]
    planes = [describe(xyz, time, rows) for rows in progress.over(clusters)]
    return sorted(planes, key=lambda plane: (-plane.events, plane.centre))
