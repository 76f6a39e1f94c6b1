"""Groups poles into fracture sets, and gives each set's mean attitude and Fisher concentration.

The poles are fitted by a mixture of Fisher distributions, folded since a pole and its opposite are one plane, over an
even background. Sets are added while the Bayesian information criterion falls. Those that no valley parts are then
joined, because a real set is often drawn out in strike or in dip and takes several round ones to cover.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from fracstudio.attitude import attitude_of

MOST_PARTS = 8
MOST_FITTED = 3000
"""More poles than this are thinned for the fit. All are then given a set."""
LOOSEST, TIGHTEST = 6.0, 150.0
"""Bounds of a fitted concentration: a looser set is background, and a tighter one is poles that meet by chance."""
FIRST_CONCENTRATION = 30.0
ROUNDS = 40
THINNEST = 0.3
"""A pole is a stray where the density is under this share of an even scatter's."""
VALLEY = 0.7
"""Two sets are apart if the density between them falls below this share of the lower one's peak."""


@dataclass(frozen=True)
class PoleSet:
    """Angles are degrees, by the right-hand rule."""

    strike: float
    dip: float
    concentration: float
    """Fisher's k. NaN for one pole, or for poles that are all the same."""
    cone: float
    """The half angle of the mean pole's 95 % cone of confidence. NaN where the concentration is."""
    count: int
    weight: float

    @property
    def dip_direction(self) -> float:
        return (self.strike + 90) % 360


def mean_of(poles: np.ndarray, weights: np.ndarray | None = None) -> PoleSet:
    """Fisher's (1953) statistics of (n, 3) unit poles, each turned to the side of their principal axis."""
    weights = np.ones(len(poles)) if weights is None else weights
    axis = np.linalg.eigh(poles.T * weights @ poles)[1][:, -1]
    resultant = (weights * np.where(poles @ axis < 0, -1, 1)) @ poles / weights.sum()
    length, count = float(np.linalg.norm(resultant)), _effective_count(weights)
    concentration = cone = np.nan
    if len(poles) > 1 and not np.isclose(length, 1, rtol=0, atol=1e-12):
        concentration = (count - 1) / (count * (1 - length))
        with np.errstate(over="ignore", divide="ignore"):
            cosine = 1 - (1 - length) / length * (20 ** (1 / np.float64(count - 1)) - 1)
        cone = np.degrees(np.arccos(max(cosine, 0)))
    strike, dip = attitude_of(resultant / length)
    return PoleSet(strike, dip, float(concentration), float(cone), len(poles), float(weights.sum()))


def find_sets(
    poles: np.ndarray, weights: np.ndarray | None = None, *, count: int | None = None, fewest: int = 3
) -> tuple[np.ndarray, list[PoleSet]]:
    """Each pole's position among the sets, or -1 for none, and the sets, heaviest first.

    `poles` are (n, 3) unit vectors east, north and up, of either sign, and `weights` are positive. A set has at least
    `fewest` poles, and evenly scattered poles have no set. Given a `count`, every pole goes to one of so many sets.
    """
    weights = np.ones(len(poles)) if weights is None else np.asarray(weights, float)
    if len(poles) < (1 if count else fewest):
        return np.full(len(poles), -1), []
    some = np.random.default_rng(0).permutation(len(poles))[:MOST_FITTED]
    # Weights correct a bias and add no evidence, so together they count for no more than the poles do.
    evidence = weights[some] * _effective_count(weights[some]) / weights[some].sum()
    mixture = _best_mixture(poles[some], evidence, count, fewest)
    densities = mixture.densities(poles)
    if count:
        labels = densities[:, 1:].argmax(axis=1)
    else:
        groups = np.r_[-1, _joined(mixture)]
        names = np.unique(groups)
        labels = names[(densities @ (groups[:, None] == names)).argmax(axis=1)]
        labels[densities.sum(axis=1) < THINNEST] = -1
    members = [labels == label for label in np.unique(labels[labels >= 0])]
    members = sorted((each for each in members if count or each.sum() >= fewest), key=lambda each: -weights[each].sum())
    labels = np.full(len(poles), -1)
    for position, each in enumerate(members):
        labels[each] = position
    return labels, [mean_of(poles[each], weights[each]) for each in members]


def _effective_count(weights: np.ndarray) -> float:
    """Kish's: so many poles of equal weight would tell as much."""
    return float(weights.sum() ** 2 / (weights**2).sum())


@dataclass(frozen=True)
class _Mixture:
    means: np.ndarray
    concentrations: np.ndarray
    shares: np.ndarray
    """The background's, and then each part's."""

    def densities(self, poles: np.ndarray) -> np.ndarray:
        """(n, 1 + parts), in multiples of an even scatter."""
        k = self.concentrations
        parts = k / -np.expm1(-k) * np.exp(k * (np.abs(poles @ self.means.T) - 1))
        return np.c_[np.ones(len(poles)), parts] * self.shares

    def adding(self, pole: np.ndarray) -> _Mixture:
        share = 1 / (len(self.shares) + 1)
        return _Mixture(
            np.vstack([self.means, pole]),
            np.r_[self.concentrations, FIRST_CONCENTRATION],
            np.r_[self.shares * (1 - share), share],
        )

    def fitted(self, poles: np.ndarray, weights: np.ndarray) -> _Mixture:
        """By expectation and maximisation."""
        mixture = self
        for _ in range(ROUNDS):
            densities = mixture.densities(poles)
            held = densities * (weights / densities.sum(axis=1))[:, None] + 1e-12
            resultants = (held[:, 1:] * np.where(poles @ mixture.means.T < 0, -1, 1)).T @ poles
            lengths, totals = np.linalg.norm(resultants, axis=1), held.sum(axis=0)
            concentrations = np.clip(totals[1:] / np.maximum(totals[1:] - lengths, 1e-12), LOOSEST, TIGHTEST)
            mixture = _Mixture(resultants / lengths[:, None], concentrations, totals / totals.sum())
        return mixture


def _best_mixture(poles: np.ndarray, weights: np.ndarray, count: int | None, fewest: int) -> _Mixture:
    def likelihood(mixture: _Mixture) -> float:
        return float(weights @ np.log(mixture.densities(poles).sum(axis=1)))

    # A part costs a direction, a concentration and a share. Among few poles, chance alone gains more than the
    # criterion asks, so the price has a floor that a tight set of the fewest poles can just pay.
    price = max(2 * np.log(weights.sum()), 2.0 * fewest)
    starts = poles[:300]
    near = np.exp(FIRST_CONCENTRATION * (np.abs(starts @ poles.T) - 1))
    best = _Mixture(np.empty((0, 3)), np.empty(0), np.ones(1))
    for _ in range(count or MOST_PARTS):
        # A new part starts where the poles are least explained, or where most of them are left to the background.
        densities = best.densities(poles)
        unexplained = weights / densities.sum(axis=1)
        places = {int(np.argmax(near @ each)) for each in (unexplained, np.minimum(unexplained, weights))}
        grown = max((best.adding(starts[at]).fitted(poles, weights) for at in sorted(places)), key=likelihood)
        if not count and likelihood(grown) - likelihood(best) < price:
            break
        best = grown
    return best


def _joined(mixture: _Mixture) -> np.ndarray:
    """For each part, the number of its set."""
    groups = np.arange(len(mixture.means))
    steps = np.linspace(0, 1, 21)[:, None]
    highest_first = np.argsort(-mixture.densities(mixture.means).sum(axis=1))
    for rank, part in enumerate(highest_first):
        # A part joins only its nearest higher one, so that a low, broad part cannot bridge two sets.
        start, higher = mixture.means[part], highest_first[:rank]
        for other in higher[np.argsort(-np.abs(mixture.means[higher] @ start))]:
            end = mixture.means[other]
            arc = (1 - steps) * start + steps * end * (1 if start @ end >= 0 else -1)
            density = mixture.densities(arc / np.linalg.norm(arc, axis=1, keepdims=True)).sum(axis=1)
            if density.min() >= VALLEY * density[0]:
                groups[part] = groups[other]
                break
    return groups
