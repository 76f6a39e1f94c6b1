"""From events to planes: group them with ST-OPTICS, refine the groups, and describe each plane."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np

from fracstudio.algorithms.planes.describe import PlaneFit, describe
from fracstudio.algorithms.st_optics.estimator import MIN_SAMPLES, STOPTICS, clusters
from fracstudio.algorithms.st_optics.events import split_events
from fracstudio.progress import Progress

STEPS_ACROSS = 2**18
"""The search sees coordinates on a grid this fine, which hides the rounding of a move or a change of unit."""


@dataclass(eq=False)
class PlaneFinder:
    """Finds the fracture planes among events. It needs no settings, and the order of the rows does not matter.

    `eps`, `time_window`, `min_samples` and `cut` are those of the `STOPTICS` that groups the events first. With
    `refine` off, each of its clusters gets one least-squares plane, flat or not.

    Fitting sets `planes_`, largest first; `labels_`, each row's position in `planes_` or -1; and `optics_`.
    """

    eps: float | None = None
    time_window: float | Literal["auto"] | None = "auto"
    min_samples: int = MIN_SAMPLES
    cut: float | None = None
    refine: bool = True

    def fit(self, X: Any, y: None = None, *, progress: Progress | None = None) -> Self:
        """Find the planes of the events X (n, 3 or 4): east, north, up and perhaps time."""
        progress = progress or Progress()
        xyz, time = split_events(X)
        grid, step = _on_grid(xyz)
        events = grid if time is None else np.column_stack([grid, time])
        order = np.lexsort(events.T)
        events = events[order]
        self._group(events, xyz[order], step, progress.part(0, 0.1 if self.refine else 0.9, "Grouping events"))
        labels = self.optics_.labels_
        if self.refine:
            from fracstudio.algorithms.planes.refine import refine

            labels = refine(events, labels, progress.part(0.1, 0.95))

        places = np.argsort(order)
        self.optics_.ordering_ = order[self.optics_.ordering_]
        for name in ("reachability_", "core_distances_", "labels_"):
            setattr(self.optics_, name, getattr(self.optics_, name)[places])
        self.planes_ = describe_clusters(xyz, time, labels[places], progress.part(0.95, 1, "Measuring planes"))
        self.labels_ = np.full(len(xyz), -1)
        for label, plane in enumerate(self.planes_):
            self.labels_[plane.members] = label
        return self

    def fit_predict(self, X: Any, y: None = None) -> np.ndarray:
        return self.fit(X).labels_

    def _group(self, events: np.ndarray, xyz: np.ndarray, step: float, progress: Progress) -> None:
        """Fit `optics_`: on the grid while the radii are estimated, and exactly where the user gave one."""
        optics = self.optics_ = STOPTICS(self.eps, self.time_window, self.min_samples, self.cut)
        if self.eps is not None or self.cut is not None:
            optics.fit(np.column_stack([xyz, events[:, 3:]]), progress=progress)
            return
        optics.fit(events, progress=progress)
        for name in ("reachability_", "core_distances_", "eps_", "cut_"):
            setattr(optics, name, getattr(optics, name) * step)


def describe_clusters(
    xyz: np.ndarray, time: np.ndarray | None, labels: np.ndarray, progress: Progress
) -> list[PlaneFit]:
    """The plane of each cluster, largest first. A cluster at one point or exactly on a line has none."""
    fits = (describe(xyz, time, rows) for rows in progress.over(clusters(labels, 3)))
    planes = [fit for fit in fits if fit.area > 1e-6 * (fit.length**2 + fit.height**2)]
    return sorted(planes, key=lambda plane: (-plane.events, plane.centre))


def _on_grid(xyz: np.ndarray) -> tuple[np.ndarray, float]:
    """Whole-numbered coordinates from the middle of the cloud, and the length of one step."""
    if not len(xyz):
        return xyz, 1.0
    low, middle, high = np.quantile(xyz, [0.1, 0.5, 0.9], axis=0, method="lower")
    step = float((high - low).max() or np.ptp(xyz, axis=0).max() or 1.0) / STEPS_ACROSS
    return np.rint((xyz - middle) / step), step
