"""A mixture of patches over an even background, and its fit to the events."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fracstudio.algorithms.planes import kernels, limits
from fracstudio.algorithms.planes.cloud import Cloud
from fracstudio.algorithms.planes.kernels import AXES, CENTRE, COUNT, EPOCHS, LOCATED, PRIOR, SPREADS
from fracstudio.algorithms.planes.repeats import grid_steps
from fracstudio.algorithms.st_optics.tree import EventTree
from fracstudio.progress import Progress

_HIDDEN = (limits.HIDDEN, limits.HIDDEN_BY_CHANCE)
"""The kernels get these as values: their cached machine code would not see a constant change in another file."""


@dataclass(eq=False)
class Patch:
    """A bounded slab of events, as `kernels` lays it out, with its share of and rate at the events in reach."""

    values: np.ndarray
    rows: np.ndarray
    shares: np.ndarray
    rates: np.ndarray

    @property
    def count(self) -> float:
        return float(self.values[COUNT])

    @property
    def centre(self) -> np.ndarray:
        return self.values[CENTRE:AXES]

    @property
    def axes(self) -> np.ndarray:
        return self.values[AXES:SPREADS].reshape(3, 3)

    @property
    def spreads(self) -> np.ndarray:
        return self.values[SPREADS:LOCATED]

    @property
    def activity(self) -> np.ndarray:
        """Its events in each epoch."""
        return self.values[EPOCHS:]

    @property
    def covariance(self) -> np.ndarray:
        return (self.axes.T * self.spreads**2) @ self.axes


@dataclass(eq=False)
class Trial:
    """Some patches fitted to a sample: `values` (k, ...), their `shares` (k, events) and the log-likelihood."""

    values: np.ndarray
    shares: np.ndarray
    likelihood: float = -np.inf


@dataclass(eq=False)
class Sample:
    """The events about some patches, on which others are tried in their place.

    It holds `fraction` of them. `shares` (k, events) are those patches', and `rest` is the rate of all else.
    """

    xyz: np.ndarray
    errors: np.ndarray
    epochs: np.ndarray
    usual: np.ndarray
    blur: np.ndarray
    rest: np.ndarray
    shares: np.ndarray
    fraction: float

    def start(self, shares: np.ndarray) -> Trial:
        return Trial(blank(len(shares), len(self.usual)), np.array(shares, dtype=float, order="C"))

    def improve(self, trial: Trial, steps: int) -> Trial:
        count, size = trial.shares.shape
        events = self.xyz, self.errors, self.epochs, self.usual, self.blur, _HIDDEN, self.rest
        rows = np.arange(count * size, dtype=np.uint32) % np.uint32(size)
        reach = np.arange(count + 1) * size, rows, trial.shares.reshape(-1), np.empty(count * size)
        trial.likelihood = kernels.improve(*events, trial.values, *reach, steps)
        return trial


class Mixture:
    """Events (n, 3), in the order `source_rows`, explained by `patches` and a `background` that fills `volume`.

    `blur` (3,) is the variance below which the coordinates mean nothing, and `usual` each epoch's share of the events.
    `covariances` are the location errors, or None, and `errors` the same as `kernels` takes them. `located` keeps the
    events' places, which `relocate` changes in `xyz`.
    """

    def __init__(
        self,
        xyz: np.ndarray,
        time: np.ndarray | None,
        covariances: np.ndarray | None,
        volume: float,
        progress: Progress,
    ) -> None:
        tree = EventTree(xyz, None, 0.0, progress)
        level = slice(max(len(tree.spans) // 8, 1), max(len(tree.spans) // 4, 2))
        self._boxes = tree.spans[level], tree.boxes[level]
        self.source_rows = tree.rows
        self.size = len(xyz)
        # Lengths are scaled so that the background fills a volume of one.
        scale = 1 / np.cbrt(volume)
        self._boxes[1][:] *= scale
        self.xyz, self.blur = xyz[tree.rows] * scale, grid_blur(xyz) * scale**2
        self.covariances = None if covariances is None else covariances[tree.rows] * scale**2
        self.located = self.xyz.copy()
        self.errors = np.empty((0, 6))
        if self.covariances is not None:
            self.errors = np.ascontiguousarray(self.covariances[:, (0, 1, 2, 0, 0, 1), (0, 1, 2, 1, 2, 2)])
        self.time = None if time is None else time[tree.rows]
        self.epochs = _epochs(time, self.size)[tree.rows]
        self.usual = np.bincount(self.epochs) / self.size
        self._lots = np.random.default_rng(0).random(self.size)[tree.rows]
        self._found = np.empty(self.size + 1, np.uint32)
        self._slots = np.full(self.size, -1)
        self.patches: list[Patch] = []
        everywhere = np.arange(self.size, dtype=np.uint32)
        self.background = Patch(np.zeros(EPOCHS + len(self.usual)), everywhere, np.ones(self.size), np.ones(self.size))
        self.total = np.ones(self.size)

    def seed(self, clusters: Sequence[np.ndarray]) -> None:
        """Add a patch on each of these sets of background events."""
        for rows in clusters:
            shares = self.background.shares[rows]
            self.background.shares[rows] = 0.1 * shares
            self.patches.append(Patch(blank(1, len(self.usual))[0], rows.astype(np.uint32), shares, shares.copy()))
        self._improve(1)

    def settle(self, steps: int) -> None:
        """Let every patch reach the events near it, and run EM over all."""
        self.patches = [patch for patch in self.patches if patch.count >= limits.SMALLEST_PATCH]
        for patch in self.patches:
            patch.rows = self._reach(patch.values)
            patch.shares, patch.rates = np.zeros((2, len(patch.rows)))
        self._improve(0)
        self._improve(steps)

    def sample(self, patches: Sequence[Patch], most: int) -> Sample:
        """The events in reach of these patches, thinned so that the patches hold at most `most`."""
        rows = np.concatenate([patch.rows for patch in patches])
        fraction = min(1.0, most / sum(patch.count for patch in patches))
        # Events that others explain a hundred times better would only slow the trials.
        wanted = np.concatenate([patch.shares for patch in patches]) > 0.004
        rows = np.unique(rows[wanted & (self._lots[rows] < fraction)])
        self._slots[rows] = np.arange(len(rows))
        rates = np.zeros((len(patches), len(rows) + 1))
        for line, patch in zip(rates, patches, strict=True):
            line[self._slots[patch.rows]] = patch.rates
        self._slots[rows] = -1
        rates = rates[:, :-1]
        rest = np.maximum(self.total[rows] - rates.sum(axis=0), self.background.rates[rows] + 1e-3)
        shares = rates / (rest + rates.sum(axis=0))
        errors = self.errors[rows] if len(self.errors) else self.errors
        return Sample(
            self.xyz[rows], errors, self.epochs[rows], self.usual, self.blur, rest * fraction, shares, fraction
        )

    def exchange(self, old: Sequence[Patch], values: np.ndarray, fraction: float) -> None:
        """Put patches that were fitted to a `fraction` of the events in the place of the `old` ones."""
        for patch in old:
            self.patches.remove(patch)
            self.total[patch.rows] -= patch.rates
        new = []
        for line in values.copy():
            line[COUNT] /= fraction
            line[PRIOR:] /= fraction
            rows = self._reach(line)
            patch = Patch(line, rows, *np.zeros((2, len(rows))))
            new.append(patch)
            kernels.rate(self.xyz, self.errors, self.epochs, self.usual, rows, patch.shares, line, patch.rates)
            self.total[rows] += patch.rates
        for patch in new:
            patch.shares = patch.rates / np.maximum(self.total[patch.rows], patch.rates + 1e-3)
        self.patches += new

    def owners(self, groups: Sequence[Sequence[Patch]]) -> np.ndarray:
        """For each event, the group with the largest share of it; -1 if that is the background."""
        owners, best, shares = np.full(self.size, -1), self.background.shares.copy(), np.zeros(self.size)
        for number, group in enumerate(groups):
            for patch in group:
                shares[patch.rows] += patch.shares
            for patch in group:
                won = patch.rows[shares[patch.rows] > best[patch.rows]]
                owners[won], best[won], shares[patch.rows] = number, shares[won], 0.0
        return owners

    def usual_error(self, patch: Patch) -> np.ndarray:
        """The covariance of the location error of the patch's events, in which the better located count for more."""
        if self.covariances is None or not len(patch.rows):
            return np.zeros((3, 3))
        errors = self.covariances[patch.rows]
        weights = patch.shares / (patch.spreads[2] ** 2 + errors @ patch.axes[2] @ patch.axes[2]) + 1e-100
        return np.average(errors, axis=0, weights=weights)

    def cloud(self, rows: np.ndarray) -> Cloud:
        """These events with their errors."""
        return Cloud(self.located[rows], None if self.covariances is None else self.covariances[rows])

    def rescale_errors(self) -> None:
        """Bring the stated errors to the size that the scatter about the largest flat patches shows."""
        if self.covariances is None:
            return
        largest = sorted(self.patches, key=lambda patch: -patch.count)[: limits.WITNESSES]
        owned = [patch.rows[patch.shares > 0.5] for patch in largest]
        clouds = [self.cloud(rows) for rows in owned if len(rows) >= limits.FEWEST_EVENTS]
        scales = [cloud.scale for cloud in clouds if cloud.is_plane()]
        if scales:
            scale = max(float(np.median(scales)), limits.OVERSTATED)
            self.covariances *= scale
            self.errors *= scale

    def relocate(self, groups: Sequence[np.ndarray]) -> None:
        """Move the events of each group that resolves a plane to places where they may truly be.

        It can then be judged as if its locations were exact. Other groups are judged as they were located.
        """
        if self.covariances is None:
            return
        for rows in groups:
            rows = rows[np.argsort(self.source_rows[rows])]
            cloud = self.cloud(rows)
            if cloud.is_plane():
                self.xyz[rows] = cloud.centre + cloud.possible_places()
        for (start, end), box in zip(*self._boxes, strict=True):
            if start < end:
                box[:3], box[4:7] = self.xyz[start:end].min(axis=0), self.xyz[start:end].max(axis=0)

    def in_source_order(self, wanted: np.ndarray) -> np.ndarray:
        """The events of a mask, in an order that the shape of the tree does not affect."""
        rows = np.flatnonzero(wanted)
        return rows[np.argsort(self.source_rows[rows])]

    def near(self, centre: np.ndarray, axes: np.ndarray, spreads: np.ndarray) -> np.ndarray:
        """The events within reach of a patch of this shape."""
        return self._reach(np.concatenate([[0.0], centre, axes.ravel(), spreads, spreads]))

    def _reach(self, values: np.ndarray) -> np.ndarray:
        return self._found[: kernels.within_reach(self.xyz, *self._boxes, values, self._found)].copy()

    def _improve(self, steps: int) -> None:
        parts = [self.background, *self.patches]
        values = np.array([part.values for part in parts])
        starts = np.cumsum([0, *(len(part.rows) for part in parts)])
        rows, shares = np.concatenate([part.rows for part in parts]), np.concatenate([part.shares for part in parts])
        rates, least = np.empty(len(rows)), np.full(self.size, 1e-3)
        events = self.xyz, self.errors, self.epochs, self.usual, self.blur, _HIDDEN, least
        kernels.improve(*events, values, starts, rows, shares, rates, steps)
        for part, line, start, end in zip(parts, values, starts, starts[1:], strict=False):
            part.values, part.shares, part.rates = line, shares[start:end], rates[start:end]
        self.total = least + np.bincount(rows, rates, self.size)


def blank(count: int, epochs: int) -> np.ndarray:
    """The values of patches that have no shape yet."""
    values = np.zeros((count, EPOCHS + epochs))
    values[:, SPREADS] = 1.0
    return values


def grid_blur(xyz: np.ndarray) -> np.ndarray:
    """For each axis, the variance of half a step of the grid on which the events were located or printed."""
    return np.maximum(grid_steps(xyz) / 2, 1) ** 2


def _epochs(time: np.ndarray | None, size: int) -> np.ndarray:
    """Numbers from 0 for spans of time with equally many events. Equal times share one, and so do unknown times."""
    if time is None:
        return np.zeros(size, np.uint32)
    count = np.clip(size // limits.EVENTS_PER_EPOCH, 1, limits.MOST_EPOCHS)
    spans = np.where(np.isnan(time), count, np.searchsorted(np.sort(time), time) * count // size)
    return np.unique(spans, return_inverse=True)[1].astype(np.uint32)
