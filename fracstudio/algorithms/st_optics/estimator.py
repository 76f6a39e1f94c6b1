"""ST-OPTICS: the ordering, its estimated settings, and the cut."""

from __future__ import annotations

from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal, Self

import numpy as np

from fracstudio.algorithms.st_optics.events import split_events
from fracstudio.errors import InputError
from fracstudio.progress import Progress

MIN_SAMPLES = 10
EPS_PER_CUT = 2.0
"""An estimated `eps` leaves this much room to drag the cut upward."""
WINDOW_PER_GAP = 6.0
"""An estimated time window, in median times between neighbouring events."""


@dataclass(eq=False)
class STOPTICS:
    """OPTICS over events that are neighbours when within `eps` in space and `time_window` in time.

    `eps` is scikit-learn's ``max_eps``; None estimates it. `time_window` None sets no limit, and "auto" is estimated
    together with `eps`, so it sets no limit where `eps` is given. `min_samples` counts the event itself. `cut`, at
    most `eps`, is the radius that gives the labels: by default a given `eps`, or else an estimate.

    Fitting sets `ordering_`; by row `reachability_`, `core_distances_` and `labels_` (-1 is noise); and the settings
    that were used, `eps_`, `time_window_` and `cut_`.
    """

    eps: float | None = None
    time_window: float | Literal["auto"] | None = "auto"
    min_samples: int = MIN_SAMPLES
    cut: float | None = None

    def fit(self, X: Any, y: None = None, *, progress: Progress | None = None) -> Self:
        """Order the events X (n, 3 or 4): x, y, z and perhaps time."""
        from fracstudio.algorithms.st_optics.tree import EventTree

        self._check()
        progress = progress or Progress()
        xyz, time = split_events(X)
        k = int(self.min_samples)
        window = np.inf if time is None or self.time_window in (None, "auto") else float(self.time_window)
        radius = self.eps
        if radius is None or window == np.inf:
            tree = EventTree(xyz, None, 0.0, progress.part(0.0, 0.05))
            cores, partners = tree.kth_neighbours(k, np.inf, progress.part(0.05, 0.25))
        if radius is None:
            radius = _knee(cores)
            if time is not None and self.time_window == "auto":
                window = _time_window(time, partners)
        if time is not None and window < np.inf:
            speed = (min(radius, np.ptp(xyz, axis=0).max()) or 1.0) / max(window, 1e-100)
            tree = EventTree(xyz, time, speed, progress.part(0.25, 0.3))
            cores, _ = tree.kth_neighbours(k, window, progress.part(0.3, 0.5))

        cut = self.cut if self.cut is not None else self.eps if self.eps is not None else _knee(cores)
        self.cut_ = float(cut)
        self.eps_ = float(self.eps if self.eps is not None else EPS_PER_CUT * max(cut, _knee(cores)))
        self.time_window_ = window if window < np.inf else None
        cores[cores > self.eps_] = np.inf
        self.ordering_, self.reachability_ = tree.order(cores, self.eps_, window, progress.part(0.5, 1.0))
        self.core_distances_ = np.around(cores, 15)
        self.labels_ = cut_labels(self.ordering_, self.reachability_, self.core_distances_, self.cut_)
        return self

    def fit_predict(self, X: Any, y: None = None) -> np.ndarray:
        return self.fit(X).labels_

    def labels_at(self, share: float) -> np.ndarray:
        """The labels at the cut that makes this share of the events core events, or at `eps_` if that is less."""
        cut = np.quantile(self.core_distances_, share, method="lower")
        return cut_labels(self.ordering_, self.reachability_, self.core_distances_, cut)

    def _check(self) -> None:
        if not (isinstance(self.min_samples, Real) and self.min_samples >= 2 and float(self.min_samples).is_integer()):
            raise InputError(f"min_samples must be a whole number of at least 2, not {self.min_samples!r}.")
        window = None if self.time_window == "auto" else self.time_window
        for name, value in (("eps", self.eps), ("time_window", window), ("cut", self.cut)):
            if value is not None and not (isinstance(value, Real) and value >= 0):
                raise InputError(f"{name} must be a number of at least 0, not {value}.")
        if self.cut is not None and self.eps is not None and self.cut > self.eps:
            raise InputError(f"The cut ({self.cut:g}) cannot be larger than the search radius eps ({self.eps:g}).")


def cut_labels(ordering: np.ndarray, reachability: np.ndarray, core_distances: np.ndarray, cut: float) -> np.ndarray:
    """Each event's cluster when the reachability plot is cut at this radius; -1 is noise. Distances are by row."""
    cut = min(cut, float(np.finfo(float).max))
    far, core = reachability > cut, core_distances <= cut
    labels = np.empty(len(ordering), np.int64)
    labels[ordering] = np.cumsum((far & core)[ordering]) - 1
    labels[far & ~core] = -1
    return labels


def clusters(labels: np.ndarray, fewest: int) -> list[np.ndarray]:
    """The rows of each cluster that has at least `fewest` events."""
    order = np.argsort(labels, kind="stable")[np.count_nonzero(labels < 0) :]
    return [rows for rows in np.split(order, np.flatnonzero(np.diff(labels[order])) + 1) if len(rows) >= fewest]


def _knee(cores: np.ndarray) -> float:
    """The radius at which the sorted core distances turn upward, from clusters to noise."""
    distances = np.sort(cores[np.isfinite(cores) & (cores > 0)])
    if not distances.size:
        return 0.0
    distances = distances[: int(np.ceil(0.98 * len(distances)))]
    below_chord = np.linspace(distances[0], distances[-1], len(distances)) - distances
    # A little over, so that no distance of a regular grid lies exactly on the cut.
    return 1.001 * float(distances[max(int(below_chord.argmax()), len(distances) // 2)])


def _time_window(time: np.ndarray, partners: np.ndarray) -> float:
    """A window that parts the stages of a catalog; infinite unless neighbours in space are also close in time."""
    gaps = np.abs(time - time[partners])
    if not (gaps := gaps[gaps > 0]).size:
        return np.inf
    window = WINDOW_PER_GAP * float(np.median(gaps))
    return window if window < (np.nanmax(time) - np.nanmin(time)) / 4 else np.inf
