"""The shape that a group of events has once their location errors are taken out, and how much of it is resolved.

The covariance of located events is that of their true places plus that of their errors, so the second is subtracted
(Fuller 1987, Measurement Error Models). Stated errors are only roughly right, and their scale is fitted.
"""

from __future__ import annotations

import numpy as np

from fracstudio.algorithms.planes import limits
from fracstudio.algorithms.planes.location_errors import drawn_errors
from fracstudio.algorithms.planes.shape import (
    beyond_chance,
    core_share,
    may_be_a_bed,
    principal_axes,
    verdict_of,
)
from fracstudio.attitude import dip_of

REWEIGHTINGS = 4


class Cloud:
    """Events (n, 3) with the covariances (n, 3, 3) of their errors. With None it is their least-squares fit.

    `located` is their covariance and `error` their mean stated error, both by `weights`. `excess` is `located` less
    `scale` times `error`. `true` is that, but nowhere thinner than the errors could hide: it has the standard
    deviations `spreads` along `axes`, largest first.
    """

    def __init__(self, points: np.ndarray, errors: np.ndarray | None) -> None:
        self.points, self.errors = points, errors
        self.weights = np.full(len(points), 1 / len(points))
        self.scale, self.error = 0.0, np.zeros((3, 3))
        self._fit(1.0)
        for _ in range(0 if errors is None else REWEIGHTINGS):
            self._reweigh()

    def is_plane(self) -> bool:
        """Whether it is flat, and both longer and wider than its errors would make it."""
        # With errors, the weights have already discounted the events that lie far off.
        core = core_share((self.points - self.centre) @ self.axes[2], self.spreads[2]) if self.errors is None else 1.0
        if verdict_of(self.spreads * [1, 1, core]) != "plane" or self._may_be_a_bed(core):
            return False
        return bool(_ratios(self.located, self._noise())[1] > limits.RESOLVED)

    def has_trend(self) -> bool:
        """Whether on the map it is narrow, and longer than its errors would make it."""
        narrow, long = self.map_variances()
        if long <= max(limits.FLAT**2 * narrow, self._trace):
            return False
        return bool(_ratios(self.located[:2, :2], self._noise()[:2, :2])[0] > limits.RESOLVED)

    def map_variances(self) -> np.ndarray:
        """Of the true places, across the trend and along it."""
        variances, directions = np.linalg.eigh(self.excess[:2, :2])
        return np.maximum(variances, self._hidden(np.c_[directions.T, [0, 0]]))

    def likeliest_places(self) -> np.ndarray:
        """Where each event most likely is, from `centre`: a badly located one is drawn toward the others."""
        return self._without_errors(self.points - self.centre)

    def possible_places(self) -> np.ndarray:
        """Where each event may be, from `centre`. Unlike the likeliest places, these have the cloud's true spreads."""
        assert self.errors is not None
        rng = np.random.default_rng(0)
        # A place drawn from the cloud is corrected by how far, with a drawn error, it misses the location.
        places = rng.normal(size=self.points.shape) * self.spreads @ self.axes
        misses = self.points - self.centre - places - drawn_errors(self.scale * self.errors, rng)
        return places + self._without_errors(misses)

    def _may_be_a_bed(self, core: float) -> bool:
        """The search's own test, which events chosen by hand have not passed. A very flat sheet is beyond doubt."""
        local = (self.points - self.centre) @ self.axes.T
        located = local.std(axis=0)
        if located[1] >= limits.VERY_FLAT * core * located[2]:
            return False
        flatness = self.spreads[1] / max(core * self.spreads[2], limits.ROUNDING * self.spreads[0])
        dip = float(dip_of(self.axes[2]))
        return may_be_a_bed(dip, beyond_chance(flatness, len(local)), local / np.maximum(located, 1e-100))

    def _without_errors(self, offsets: np.ndarray) -> np.ndarray:
        if self.errors is None:
            return offsets
        located = self.true + self.scale * self.errors + self._trace * np.eye(3)
        return np.linalg.solve(located, offsets[:, :, None])[:, :, 0] @ self.true

    def _fit(self, expected_scale: float) -> None:
        self.centre = self.weights @ self.points
        offsets = self.points - self.centre
        self.located = (offsets.T * self.weights) @ offsets
        self._trace = limits.ROUNDING**2 * np.trace(self.located) + 1e-100
        if self.errors is not None:
            self.error = np.tensordot(self.weights, self.errors, 1)
            # At this scale the errors are all of the cloud's thickness, as they are of a fracture's.
            largest = 1 / max(_ratios(self.error, self.located + self._trace * np.eye(3))[0], 1e-100)
            self.scale = largest if largest < limits.UNDERSTATED * expected_scale else expected_scale
        self.excess = self.located - self.scale * self.error
        spreads, axes = principal_axes(self.excess)
        spreads = np.maximum(spreads, np.sqrt(self._hidden(axes)))
        order = np.argsort(-spreads, kind="stable")
        self.spreads, self.axes = spreads[order], axes[order]
        self.true = (self.axes.T * self.spreads**2) @ self.axes

    def _hidden(self, axes: np.ndarray) -> np.ndarray:
        """The variance along each of these directions that the errors could hide."""
        share = np.clip(limits.HIDDEN_BY_CHANCE / np.sqrt(len(self.points)), limits.HIDDEN, 1)
        return share * self.scale * np.abs(np.vecdot(axes @ self.error, axes))

    def _reweigh(self) -> None:
        """Weigh each event by how well it is located across the plane, and less if it lies far off (Student's t)."""
        squares, stated, variances = self._along(2)
        weights = 1 / (limits.FREEDOM * variances + squares)
        self.weights = weights / weights.sum()
        self._fit(max(_growth(squares, stated, variances), 1.0))

    def _along(self, axis: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Along one axis, each event's squared offset, the variance of its stated error, and its whole variance."""
        assert self.errors is not None
        direction = self.axes[axis]
        stated = np.abs(self.errors.reshape(-1, 9) @ np.outer(direction, direction).ravel())
        variances = self.spreads[axis] ** 2 + self.scale * stated + self._trace
        return ((self.points - self.centre) @ direction) ** 2, stated, variances

    def _noise(self) -> np.ndarray:
        """The covariance that errors alone could give: no less than is stated, plus any unexplained thickness."""
        unexplained = max(self.spreads[2] ** 2 - self._hidden(self.axes)[2], 0.0) + self._trace
        scale = 0.0 if self.errors is None else max(1.0, self.scale, _growth(*self._along(1)))
        return scale * self.error + unexplained * np.eye(3)


def _growth(squares: np.ndarray, stated: np.ndarray, variances: np.ndarray) -> float:
    """How fast the scatter grows with the variance of the stated errors: 1 if those are right, or all alike."""
    weights = (variances.min() / variances) ** 2
    departures = (stated - np.average(stated, weights=weights)) / variances
    ratios = np.minimum(squares / variances, limits.WILD**2)
    prior = limits.STATED_WORTH
    return float((departures @ ratios + prior) / (departures @ departures + prior))


def _ratios(covariance: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The variances of one covariance in units of the other, largest first."""
    variances, vectors = np.linalg.eigh(other)
    whiten = vectors / np.sqrt(np.maximum(variances, 1e-14 * variances[-1]))
    return np.linalg.eigvalsh(whiten.T @ covariance @ whiten)[::-1]
