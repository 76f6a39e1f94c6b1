"""ST-OPTICS: the ordering, its estimated settings, and the cut."""

from __future__ import annotations

from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal, Self

import numpy as np

from fracstudio.algorithms.parameters import WithParameters
from fracstudio.algorithms.st_optics.events import split_events
from fracstudio.errors import InputError
from fracstudio.messages import tr
from fracstudio.progress import Progress

MIN_SAMPLES = 10
EPS_PER_CUT = 2.0
"""An estimated `eps` leaves this much room to drag the cut upward."""
WINDOW_PER_GAP = 6.0
"""An estimated time window, in median times between neighbouring events."""


@dataclass(eq=False, repr=False)
class STOPTICS(WithParameters):
    """OPTICS over events that are neighbours when within `eps` in space and `time_window` in time.

    Parameters
    ----------
    eps : float, optional
        The search radius, in the events' unit: scikit-learn's ``max_eps``. By default it is estimated.
    time_window : float, "auto" or None
        Events farther apart in time are not neighbours. None sets no limit. "auto" is estimated together with `eps`,
        and so sets no limit where `eps` is given.
    min_samples : int
        How many events, itself included, an event needs among its neighbours to start a cluster.
    cut : float, optional
        The radius, at most `eps`, at which the reachability plot is cut into clusters. By default it is a given
        `eps`, or else an estimate.

    Attributes
    ----------
    ordering_ : ndarray of shape (n,)
        The rows in cluster order.
    reachability_, core_distances_ : ndarray of shape (n,)
        By row. They are infinite beyond `eps_`.
    labels_ : ndarray of shape (n,)
        Each row's cluster; -1 is noise.
    eps_, time_window_, cut_
        The settings that were used.

    Examples
    --------
    Two bursts at one place, an hour apart, are two clusters:

    >>> events = [(x, 0, 0, start + x) for start in (0, 3600) for x in range(4)]
    >>> fs.STOPTICS(eps=2, time_window=60, min_samples=3).fit(events).labels_
    array([0, 0, 0, 0, 1, 1, 1, 1])
    """

    eps: float | None = None
    time_window: float | Literal["auto"] | None = "auto"
    min_samples: int = MIN_SAMPLES
    cut: float | None = None

    def fit(self, X: Any, y: None = None, *, progress: Progress | None = None) -> Self:
        """Order the events, and cut the order into clusters.

        Parameters
        ----------
        X : array or DataFrame of shape (n, 3) or (n, 4)
            East, north, up and perhaps time. A frame with columns named x, y and z is read by name.
        y : None
            Not used; it is there for scikit-learn.
        progress : Progress, optional
            For the window's progress bar.

        Returns
        -------
        self
        """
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
        """`fit`, and then give `labels_`."""
        return self.fit(X).labels_

    def labels_at(self, share: float) -> np.ndarray:
        """The labels at the cut that makes this share of the events core events, or at `eps_` if that is less."""
        cut = np.quantile(self.core_distances_, share, method="lower")
        return cut_labels(self.ordering_, self.reachability_, self.core_distances_, cut)

    def _check(self) -> None:
        if not (isinstance(self.min_samples, Real) and self.min_samples >= 2 and float(self.min_samples).is_integer()):
            raise InputError(
                tr("min_samples must be a whole number of at least 2, not {value}.", value=repr(self.min_samples))
            )
        window = None if self.time_window == "auto" else self.time_window
        for name, value in (("eps", self.eps), ("time_window", window), ("cut", self.cut)):
            if value is not None and not (isinstance(value, Real) and value >= 0):
                raise InputError(tr("{name} must be a number of at least 0, not {value}.", name=name, value=value))
        if self.cut is not None and self.eps is not None and self.cut > self.eps:
            raise InputError(
                tr(
                    "The cut ({cut:g}) cannot be larger than the search radius eps ({eps:g}).",
                    cut=self.cut,
                    eps=self.eps,
                )
            )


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
    gaps = gaps[gaps > 0]
    if not gaps.size:
        return np.inf
    window = WINDOW_PER_GAP * float(np.median(gaps))
    return window if window < (np.nanmax(time) - np.nanmin(time)) / 4 else np.inf
