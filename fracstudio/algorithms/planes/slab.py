"""A candidate plane among a mixture's events, and the tests of it that need no other plane."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from fracstudio.algorithms.planes import limits
from fracstudio.algorithms.planes.mixture import Mixture
from fracstudio.algorithms.planes.shape import (
    TILES,
    beyond_chance,
    core_share,
    may_be_a_bed,
    principal_axes,
    tiles_of,
    verdict_of,
)
from fracstudio.attitude import dip_of


class Slab:
    """The least-squares plane of some of a mixture's events."""

    def __init__(self, mixture: Mixture, rows: np.ndarray) -> None:
        self.rows, self.count, self._mixture = rows, len(rows), mixture
        points = mixture.xyz[rows]
        self.centre = points.mean(axis=0)
        self.spreads, self.axes = principal_axes(np.cov(points.T, bias=True) + np.diag(mixture.blur))
        self.thickness, self.dip = self.spreads[2], dip_of(self.axes[2])
        self.density = self.count / self.spreads.prod()

    @cached_property
    def near(self) -> np.ndarray:
        """The events on it and beside it, its own or not."""
        return self._mixture.near(self.centre, self.axes, self.spreads)

    @cached_property
    def located_spreads(self) -> np.ndarray:
        """Along its axes, of its events as they were located."""
        return np.maximum((self._mixture.located[self.rows] @ self.axes.T).std(axis=0), self.spreads)

    def holds(self, rows: np.ndarray, across: float) -> np.ndarray:
        """Which events lie within the plane's bounds, and within so many thicknesses of it."""
        local = self._local(rows)
        return (np.hypot(local[:, 0], local[:, 1]) < limits.BOUNDS) & (np.abs(local[:, 2]) < across)

    def may_hold(self, rows: np.ndarray) -> np.ndarray:
        """Which events could lie on it, given their location errors."""
        errors = self._mixture.covariances
        if errors is None:
            return np.zeros(len(rows), bool)
        doubts = np.einsum("ai,nij,aj->na", self.axes, errors[rows], self.axes)
        local = (self._mixture.located[rows] - self.centre) @ self.axes.T / np.sqrt(self.spreads**2 + doubts)
        return (np.hypot(local[:, 0], local[:, 1]) < limits.BOUNDS) & (np.abs(local[:, 2]) < limits.WITHIN_ERRORS)

    def trimmed(self) -> Slab:
        """Without the strays, which would lever its orientation."""
        slab = self
        for _ in range(3):
            local = slab._local(self.rows)
            within = (np.abs(local[:, 2]) < limits.TRIM_ACROSS) & (np.hypot(*local.T[:2]) < limits.TRIM_ALONG)
            slab = Slab(self._mixture, self.rows[within])
        return slab

    def is_flat(self) -> bool:
        """Whether it is a plane, or a ribbon with a clear strike.

        Few events are flat by chance, and beds and location errors both make gentle sheets: these must be flatter.
        """
        if self.count < limits.FEWEST_EVENTS or verdict_of(self.spreads) == "diffuse":
            return False
        flatness = beyond_chance(self.spreads[1] / self._core, self.count)
        if self.dip < limits.GENTLE:
            return not may_be_a_bed(float(self.dip), flatness, self._local(self.rows))
        plunge = 90 - dip_of(self.axes[0])
        ribbon = self.spreads[0] > limits.FLAT * self.spreads[1] and plunge < limits.STREAK_PLUNGE
        return bool(flatness > (limits.RIBBON if ribbon else limits.SHEET))

    def is_streak(self) -> bool:
        """Whether it is no sheet, but has a clear trend on the map."""
        line = verdict_of(np.append(self.spreads[:2], self._core)) == "line"
        return line and self.count >= limits.STREAK_EVENTS and self._has_trend()

    def beats_chance(self) -> bool:
        """Whether it gains over the background alone twice what any patch must."""
        surprise = -np.log(np.maximum(self._mixture.background.shares[self.rows], 1e-9))
        return bool(surprise.sum() - self.count > limits.PRICE_OF_PLANE)

    def valley(self, among: np.ndarray, located: bool = False) -> float:
        """How low the density of these events falls on both sides of the plane, as a share of that on it.

        With `located`, the events are taken where they were located, and not where their errors would allow.
        """
        local = self._local(among)
        if located:
            local[:, 2] = (self._mixture.located[among] - self.centre) @ self.axes[2] / self.located_spreads[2]
        weights = np.sqrt(self._tile_counts)[tiles_of(local)] * (np.abs(local[:, :2]) < 3).all(axis=1)
        levels = np.array([-3, -2.5, -2, 0, 2, 2.5, 3])
        counts = (np.abs(local[:, 2] - levels[:, None]) < 0.75) @ weights
        return float(max(counts[:3].min(), counts[4:].min()) / max(counts[3], 1e-9))

    def _local(self, rows: np.ndarray) -> np.ndarray:
        """Events along the long, wide and normal axes, in standard deviations."""
        return (self._mixture.xyz[rows] - self.centre) @ self.axes.T / self.spreads

    def _has_trend(self) -> bool:
        """Whether on the map it is long, narrow and unbroken, and was active along its length at one time.

        Round clouds, stage after stage along a well, make a streak too. Only the times tell them from a fracture.
        """
        _, (long, narrow), directions = np.linalg.svd(self.axes[:, :2] * self.spreads[:, None])
        least = limits.LARGE_STREAK if self.count >= limits.ZONE_EVENTS else limits.STREAK
        if long < least * narrow or self._mixture.time is None:
            return False
        rows = self._mixture.in_source_order(np.isin(np.arange(self._mixture.size), self.rows))
        places, times = self._mixture.located[rows, :2] @ directions.T, self._mixture.time[rows]
        counts = np.histogram(places[:, 0], limits.STREAK_PARTS, tuple(np.quantile(places[:, 0], [0.1, 0.9])))[0]
        first_of_each_time = np.unique(times, return_index=True)[1]
        if counts.min() < limits.STREAK_NECK * counts.mean() or len(first_of_each_time) < limits.FEWEST_EVENTS:
            return False
        along, across = np.abs(np.diff(places[first_of_each_time], axis=0)).mean(axis=0)
        return bool(along > limits.STREAK_STEPS * across)

    @cached_property
    def _core(self) -> float:
        """Its thickness, without long tails."""
        return core_share(self._local(self.rows)[:, 2], 1.0) * self.thickness

    @cached_property
    def _tile_counts(self) -> np.ndarray:
        return np.bincount(tiles_of(self._local(self.rows)), minlength=TILES**2)


def labels_of(mixture: Mixture, slabs: Sequence[Slab]) -> np.ndarray:
    """For each event, its position in `slabs`, or -1."""
    labels = np.full(mixture.size, -1)
    for label, slab in enumerate(slabs):
        labels[slab.rows] = label
    return labels
