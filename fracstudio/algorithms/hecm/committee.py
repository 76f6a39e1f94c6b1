"""The estimator: experts, weighted by the hierarchy and corrected by the gate."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.isotonic import IsotonicRegression
from sklearn.utils import check_consistent_length, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from fracstudio.algorithms.hecm import ahp, folds
from fracstudio.algorithms.hecm.ace import ace
from fracstudio.algorithms.hecm.experts import TUNING_ROWS, Expert, spread_rows
from fracstudio.algorithms.hecm.presets import PRESETS, Member, Preset
from fracstudio.algorithms.hecm.scaling import Features, Target
from fracstudio.algorithms.threads import one_blas_thread, side_by_side
from fracstudio.progress import Progress

COVERAGE = 0.9
HIGHEST_LEVEL = 0.95
"""The band's quantile stops here, so that among few samples one wild value does not set it."""
CLEARLY_BETTER = 0.97
"""A choice displaces the preset's first one if it leaves less than this share of the RMSE."""
OVERSHOOT = 0.3
"""Predictions stay within this many standard deviations of the training targets' range."""
DISAGREEMENT = 4.0
"""The weight of the experts' variance, beside the mean squared residual, in the band's width."""
MOST_NOVELTY = 6.0
"""Beyond this many times the usual squared distance to a sample, the band grows no more."""
MOST_ZEROS = 0.25
CHUNK = 1000
"""Rows predicted at once."""


@dataclass(frozen=True)
class Forecast:
    """All that the committee says about n rows, in the target's unit."""

    predicted: np.ndarray
    mean: np.ndarray
    """What to sum or average. It lies above `predicted` where that is the median of a skewed target."""
    low: np.ndarray
    high: np.ndarray
    """The ends of the 90 % band."""
    in_range: np.ndarray
    """Whether the training samples include rock like the row's."""
    experts: np.ndarray
    """(n, m), in the order of `expert_names_`."""
    equal: np.ndarray
    """What a committee with equal weights and no gate would say."""

    def __repr__(self) -> str:
        return f"<Forecast: {len(self.predicted):,} rows, {np.count_nonzero(self.in_range):,} in range>"


class HECMRegressor(RegressorMixin, BaseEstimator):
    """Hierarchical expert committee machine, with a 90 % band.

    Give the rows in depth order: the weights, the gate and the band come from holding out runs of rows.

    Parameters
    ----------
    preset : {"default", "log", "paper"}, default "default"
        Our committee of Gaussian processes, trees and a robust line; the same with one more expert, for the thousands
        of samples of a whole log; or the paper's three experts.
    context : int, default 0
        How many of the last columns of X describe a sample's surroundings. Only some experts see them.
    criteria_weights : sequence of four floats, default (1, 1, 1, 1)
        The importance of MAE, RMSE, total absolute error and R² in the hierarchy.
    random_state : int or None, default 0
        Seeds the trees and the network.
    most_zeros : float, default 0.25
        A skewed target is fitted as its logarithm, unless more than this share of it is zero.

    Attributes
    ----------
    expert_names_ : tuple of str
    experts_ : tuple
        The m fitted experts.
    weights_ : ndarray of shape (m,)
        Their shares of the blend.
    hierarchy_ : Hierarchy
        The pairwise matrices, their priorities and consistency ratios.
    gate_ : ACE
        The ACE transforms, on the standardised target.
    gate_share_ : float
        The gate's share of the output.
    features_ : Features
        The ranking and the principal components of the logs.
    target_ : Target
        The scale on which the target is fitted.

    Examples
    --------
    >>> density = [[2.2 + 0.01 * step] for step in range(40)]
    >>> porosity = [(2.65 - rhob) / 1.65 for (rhob,) in density]
    >>> model = fs.HECMRegressor().fit(density, porosity)
    >>> forecast = model.forecast([[2.32]])
    >>> forecast.predicted.round(2).tolist(), forecast.in_range.tolist()
    ([0.2], [True])
    """

    def __init__(
        self,
        preset: str = "default",
        *,
        context: int = 0,
        criteria_weights: Sequence[float] = (1, 1, 1, 1),
        random_state: int | None = 0,
        most_zeros: float = MOST_ZEROS,
    ) -> None:
        self.preset = preset
        self.context = context
        self.criteria_weights = criteria_weights
        self.random_state = random_state
        self.most_zeros = most_zeros

    @one_blas_thread()
    def fit(
        self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None, progress: Progress | None = None
    ) -> Self:
        """Train the experts, and fit their weights, the gate and the band.

        Parameters
        ----------
        X : array-like of shape (n, p)
            The logs at the samples, in depth order and with no gaps.
        y : array-like of shape (n,)
            The measured values.
        groups : array-like of shape (n,), optional
            Such as each sample's well. Whole groups are then held out in turn.
        progress : Progress, optional

        Returns
        -------
        self
        """
        rows, measured = validate_data(self, X, y, y_numeric=True, dtype=np.float64, ensure_min_samples=2)
        check_consistent_length(measured, groups)
        if self.preset not in PRESETS:
            raise ValueError(f"preset must be one of {', '.join(PRESETS)}, not {self.preset!r}.")
        if not 0 <= self.context < rows.shape[1]:
            raise ValueError(f"context must be at least 0 and less than the {rows.shape[1]} columns of X.")
        preset, measured = PRESETS[self.preset], measured.astype(float)
        self.target_ = Target(measured, preset.log_target, self.most_zeros)
        target = self.target_.forward(measured)
        self._limits = (target.min() - OVERSHOOT, target.max() + OVERSHOOT)
        self.features_ = Features(rows, target, rows.shape[1] - self.context, preset.logs, preset.variance)
        tests = folds.held_out(folds.blocks(len(target), None if groups is None else np.asarray(groups)))
        opinions = self._fit_experts(preset, rows, target, tests, progress or Progress())
        blend = self._fit_blend(preset, opinions, target, tests)
        self._fit_band(rows, opinions, np.abs(target - blend), tests)
        # The average of what was measured where the held-out median was alike. One factor for all depths would
        # lift the highest medians far beyond anything measured.
        self._average_at = IsotonicRegression(out_of_bounds="clip").fit(self.target_.back(blend), measured)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The likeliest value; of a target that is fitted as its logarithm, the median.

        Parameters
        ----------
        X : array-like of shape (n, p)

        Returns
        -------
        ndarray of shape (n,)
        """
        return self.forecast(X).predicted

    @one_blas_thread()
    def forecast(self, X: ArrayLike, progress: Progress | None = None) -> Forecast:
        """The prediction with its 90 % band.

        Parameters
        ----------
        X : array-like of shape (n, p)
        progress : Progress, optional

        Returns
        -------
        Forecast
            By row: `predicted`, the `mean`, the band's `low` and `high`, whether it is `in_range`, and what the
            `experts` say.
        """
        check_is_fitted(self)
        rows = validate_data(self, X, reset=False, dtype=np.float64)
        chunks = [rows[start : start + CHUNK] for start in range(0, len(rows), CHUNK)]
        parts = side_by_side(
            lambda X: (self._expert_predictions(X), self.features_.distance(X)), chunks, progress or Progress()
        )
        opinions, distance = map(np.concatenate, zip(*parts, strict=True))
        blend = (1 - self.gate_share_) * opinions @ self.weights_ + self.gate_share_ * self.gate_.predict(opinions)
        back, reach = self.target_.back, self._widths * self._doubt(opinions, distance)
        median = back(blend)
        return Forecast(
            predicted=median,
            mean=np.maximum(self._average_at.predict(median), median) if self.target_.logarithmic else median,
            low=back(blend - reach),
            high=back(blend + reach),
            in_range=self.features_.in_range(rows, distance),
            experts=back(opinions),
            equal=back(opinions.mean(axis=1)),
        )

    def _expert_predictions(self, rows: np.ndarray) -> np.ndarray:
        views = self.features_.views(rows)
        pairs = zip(self.experts_, self._sees_context, strict=True)
        return np.column_stack([expert.predict(views[context]) for expert, context in pairs]).clip(*self._limits)

    def _fit_experts(
        self, preset: Preset, rows: np.ndarray, target: np.ndarray, tests: list[np.ndarray], progress: Progress
    ) -> np.ndarray:
        """Returns each expert's out-of-fold predictions (n, m)."""
        seed = int(check_random_state(self.random_state).randint(2**31 - 1))
        members = preset.members_for(context=self.context > 0)
        self.expert_names_ = tuple(member.name for member in members)
        self._sees_context = tuple(member.context for member in members)
        views, few = self.features_.views(rows), spread_rows(len(target), TUNING_ROWS)

        def train(member: Member) -> tuple[Expert, np.ndarray]:
            view, opinion = views[member.context], np.empty(len(target))
            expert = member.expert.tuned(view[few], target[few], views[False].shape[1])
            for test in tests:
                progress.check()
                opinion[test] = replace(expert).fit(view[~test], target[~test], seed).predict(view[test])
            return expert.fit(view, target, seed), opinion

        self.experts_, opinions = zip(*side_by_side(train, members, progress), strict=True)
        return np.column_stack(opinions).clip(*self._limits)

    def _fit_blend(
        self, preset: Preset, opinions: np.ndarray, target: np.ndarray, tests: list[np.ndarray]
    ) -> np.ndarray:
        """Weigh the experts and fit the gate. Returns the committee's out-of-fold predictions."""

        def best(candidates: list[np.ndarray]) -> int:
            errors = np.linalg.norm(np.array(candidates) - target, axis=1)
            return int(errors.argmin()) if errors.min() < CLEARLY_BETTER * errors[0] else 0

        self.hierarchy_ = ahp.hierarchy(ahp.scores(target, opinions), self.criteria_weights)
        weights = [(1 - share) * self.hierarchy_.weights + share / opinions.shape[1] for share in preset.equal_shares]
        self.weights_ = weights[best([opinions @ each for each in weights])]
        self.gate_, gated = ace(opinions, target, self.weights_), np.empty(len(target))
        for test in tests:
            gated[test] = ace(opinions[~test], target[~test], self.weights_).predict(opinions[test])
        blends = [(1 - share) * opinions @ self.weights_ + share * gated for share in preset.gate_shares]
        chosen = best(blends)
        self.gate_share_ = preset.gate_shares[chosen]
        return blends[chosen]

    def _fit_band(self, rows: np.ndarray, opinions: np.ndarray, miss: np.ndarray, tests: list[np.ndarray]) -> None:
        """A conformal band, in which a sample counts as a third: the residuals of neighbours are alike."""
        distance = np.empty(len(rows))
        for test in tests:
            distance[test] = self.features_.distance(rows[test], hidden=test)
        self._noise, self._usual_distance = (miss**2).mean() + 1e-24, (distance**2).mean() + 1e-12
        level = min(COVERAGE * (1 + 3 / len(miss)), HIGHEST_LEVEL)
        self._widths = np.quantile(miss / self._doubt(opinions, distance), level, method="higher")

    def _doubt(self, opinions: np.ndarray, distance: np.ndarray) -> np.ndarray:
        """It grows where the experts disagree, and, up to a limit, away from the training samples."""
        novelty = np.minimum(distance**2 / self._usual_distance, MOST_NOVELTY)
        return np.sqrt(self._noise * (1 + 0.5 * novelty) + DISAGREEMENT * opinions.var(axis=1))
