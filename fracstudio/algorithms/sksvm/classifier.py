"""The scikit-learn estimator."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from fracstudio.algorithms.sksvm.clustering import squared_distances, supervised_kmeans
from fracstudio.algorithms.sksvm.local_models import Parts
from fracstudio.algorithms.sksvm.scaling import Scaling
from fracstudio.algorithms.sksvm.solver import fit_svms
from fracstudio.algorithms.threads import one_blas_thread
from fracstudio.errors import InputError
from fracstudio.messages import tr
from fracstudio.progress import Progress

BLENDED_PARTS, HARD_PARTS = (1, 2, 8, 24), (2, 3, 5, 8)
PENALTIES = (0.03, 0.3, 3.0, 30.0)
FOLDS = 5
ROWS_A_PART = 4
MOST_FEATURES = 1500
MOST_ROWS = 50_000
TIE = 0.05
"""A setting whose inner loss is this share above the best one's has 1/e of its share in the model."""
CHUNK = 4096


class SkSVMClassifier(ClassifierMixin, BaseEstimator):
    """Supervised k-means parts the rows, and each part has a linear SVM.

    Features are scaled here and may be NaN. More than two classes are told apart one against the rest.
    Of more than 50,000 rows, an even sample of that size is used.

    Parameters
    ----------
    n_parts : int or None, default=None
        The number of parts. If None, it is found by inner cross-validation.
    C : float or None, default=None
        The SVMs' penalty: a higher one fits more closely. If None, it is found by inner cross-validation.
    blend : bool, default=True
        Blend neighbouring parts' SVMs, and average the settings that validate about equally well.
        False gives the paper's hard parts, each with one equation: see `equations`.
    balance : float, default=0
        From 0 (every row weighs the same) to 1 (every class does). A higher one misses less of a rare class, and is
        less often right, most of all in a well whose logs are shifted from those of the training wells.
    random_state : int, RandomState or None, default=0
        Seeds the first centres of the parts.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The labels, in order.
    n_parts_ : int
        The number of parts with the greatest share in the model. It is 1, a plain linear SVM, only if no other
        number has any share.
    C_ : float
        The penalty with the greatest share at that number of parts.
    centres_ : ndarray of shape (n_parts_, n_features)
        The centres of those parts, in the features' own units.

    Examples
    --------
    Synthetic layers, with the logarithm of resistivity and the porosity of each:

    >>> import fracstudio as fs
    >>> X = [[1.5, 0.22], [1.3, 0.18], [1.6, 0.25], [0.2, 0.21], [0.4, 0.17], [0.1, 0.24]]
    >>> y = ["oil", "oil", "oil", "water", "water", "water"]
    >>> model = fs.SkSVMClassifier().fit(X, y)
    >>> model.predict([[1.4, 0.20], [0.3, 0.20]]).tolist()
    ['oil', 'water']
    """

    def __init__(
        self,
        n_parts: int | None = None,
        C: float | None = None,
        blend: bool = True,
        balance: float = 0.0,
        random_state: Any = 0,
    ) -> None:
        self.n_parts = n_parts
        self.C = C
        self.blend = blend
        self.balance = balance
        self.random_state = random_state

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    @one_blas_thread()
    def fit(self, X: ArrayLike, y: ArrayLike, progress: Progress | None = None) -> Self:
        """Find the parts and fit their SVMs.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The training rows. NaN is a missing value.
        y : array-like of shape (n_samples,)
            Their classes.
        progress : Progress, optional
            Is told how far the fit is, and may cancel it.

        Returns
        -------
        self
        """
        rows, labels = validate_data(self, X, y, dtype=np.float64, ensure_all_finite="allow-nan")
        check_classification_targets(labels)
        self.classes_, classes = np.unique(labels, return_inverse=True)
        self._check(len(rows))
        progress = progress or Progress()
        kept = even_sample(classes, MOST_ROWS)
        self._scaling = Scaling(rows[kept], bend=self.blend)
        scores, classes = self._scaling(rows[kept]), classes[kept]
        seed = check_random_state(self.random_state).randint(2**31 - 1)
        sizes, penalties = self._sizes(*scores.shape), PENALTIES if self.C is None else (self.C,)

        shares = self._shares(scores, classes, sizes, penalties, seed, progress.part(0, 0.8))
        best = int(np.argmax(shares.sum(axis=1) * np.where(np.equal(sizes, 1), 1e-6, 1)))
        self._models = []
        for size in progress.part(0.8, 1).over(range(len(sizes))):
            if shares[size].any():
                parts, weights = self._fit_parts(scores, classes, sizes[size], penalties, seed)
                self._models.append((parts, np.tensordot(shares[size], weights, 1)))
                if size == best:
                    self._centres = parts.centres
        self.n_parts_, self.C_ = sizes[best], penalties[int(shares[best].argmax())]
        self.centres_ = self._scaling.undo(self._centres)
        return self

    @one_blas_thread()
    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """How far each row of `X` lies from the boundary. The margins lie at -1 and 1.

        Returns
        -------
        ndarray of shape (n_samples,) or (n_samples, n_classes)
            For two classes, one value that is above 0 for `classes_[1]`; for more, a value for each class.
        """
        scores = self._scores(X)
        chunks = (scores[start : start + CHUNK] for start in range(0, len(scores), CHUNK))
        values = np.vstack([sum(parts.decide(chunk, weights) for parts, weights in self._models) for chunk in chunks])
        return values[:, 0] if len(self.classes_) == 2 else values

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The class of each row of `X`."""
        values = self.decision_function(X)
        return self.classes_[(values > 0).astype(int) if values.ndim == 1 else values.argmax(axis=1)]

    def apply(self, X: ArrayLike) -> np.ndarray:
        """The part of each row of `X`, which is that of the nearest of `centres_`."""
        return squared_distances(self._scores(X), self._centres).argmin(axis=1)

    def equations(self) -> tuple[np.ndarray, np.ndarray]:
        """Hard parts' slopes (parts, features, m) and intercepts (parts, m), in the features' own units.

        In part j the decision values are `x @ slopes[j] + intercepts[j]`. m is the number of classes, or 1 for two.
        """
        check_is_fitted(self)
        if self.blend:
            raise InputError(tr("Blended parts have no equations of their own. Fit with blend=False."))
        parts, weights = self._models[0]
        slopes, intercepts = parts.lines(weights)
        slopes = slopes / self._scaling.scale[:, None]
        return slopes, intercepts - np.einsum("d,kdm->km", self._scaling.mean, slopes)

    def _scores(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return self._scaling(validate_data(self, X, dtype=np.float64, ensure_all_finite="allow-nan", reset=False))

    def _check(self, rows: int) -> None:
        if len(self.classes_) < 2:
            raise InputError(
                tr("There is only one class, {name}. A classifier needs two or more.", name=self.classes_[0])
            )
        if self.n_parts is not None and not (isinstance(self.n_parts, Integral) and self.n_parts >= 1):
            raise InputError(
                tr("n_parts must be a whole number from 1 up, or None, not {value}.", value=repr(self.n_parts))
            )
        if self.n_parts is not None and rows < self.n_parts:
            raise InputError(
                tr("{rows} samples cannot fill {parts} parts. Ask for fewer parts.", rows=rows, parts=self.n_parts)
            )
        if self.C is not None and not (isinstance(self.C, Real) and 0 < self.C < np.inf):
            raise InputError(tr("C must be a number above 0, or None, not {value}.", value=repr(self.C)))
        if not (isinstance(self.balance, Real) and 0 <= self.balance <= 1):
            raise InputError(tr("balance must lie from 0 to 1, not {value}.", value=repr(self.balance)))

    def _sizes(self, rows: int, features: int) -> Sequence[int]:
        """The numbers of parts to try."""
        if self.n_parts is not None:
            return [int(self.n_parts)]
        most = min(rows // ROWS_A_PART, MOST_FEATURES // (features + 2))
        return [size for size in (BLENDED_PARTS if self.blend else HARD_PARTS) if size <= most] or [1]

    def _shares(
        self,
        scores: np.ndarray,
        classes: np.ndarray,
        sizes: Sequence[int],
        penalties: Sequence[float],
        seed: int,
        progress: Progress,
    ) -> np.ndarray:
        """Each setting's share in the model, (sizes, penalties), by inner cross-validation.

        The loss is the squared error of the clipped decision value, which is steadier than accuracy.
        """
        loss = np.zeros((len(sizes), len(penalties)))
        if loss.size == 1 or len(scores) < 2 * FOLDS:
            loss[0, (len(penalties) - 1) // 2] = 1
            return loss
        folds, signs, weights = _folds(classes), self._signs(classes), class_weights(classes, self.balance)
        for fold, size in progress.over([(fold, size) for fold in np.unique(folds) for size in range(len(sizes))]):
            held = folds == fold
            parts, solutions = self._fit_parts(scores[~held], classes[~held], sizes[size], penalties, seed)
            errors = (parts.features(scores[held]) @ solutions).clip(-1, 1) - signs[held]
            loss[size] += (errors**2).sum(axis=2) @ weights[held]
        if not self.blend:
            return 1.0 * (np.arange(loss.size) == loss.argmin()).reshape(loss.shape)
        shares = np.exp((loss.min() - loss) / (TIE * loss.min() + 1e-9))
        shares[shares < 0.05] = 0
        return shares / shares.sum()

    def _fit_parts(
        self, scores: np.ndarray, classes: np.ndarray, size: int, penalties: Sequence[float], seed: int
    ) -> tuple[Parts, np.ndarray]:
        partition = supervised_kmeans(scores, classes, size, np.random.default_rng(seed))
        parts = Parts(partition.centres, partition.spread, self.blend and size > 1)
        weights = class_weights(classes, self.balance)
        return parts, fit_svms(parts.features(scores), self._signs(classes), weights, penalties)

    def _signs(self, classes: np.ndarray) -> np.ndarray:
        targets = np.arange(len(self.classes_)) if len(self.classes_) > 2 else [1]
        return np.where(classes[:, None] == targets, 1.0, -1.0)


def class_weights(classes: np.ndarray, balance: float) -> np.ndarray:
    """Each row's weight, 1 on average. `classes` are integers from 0."""
    weights = np.bincount(classes)[classes] ** -float(balance)
    return weights / weights.mean()


def even_sample(classes: np.ndarray, most: int) -> np.ndarray:
    """About `most` rows, or all if there are no more, evenly spaced within each class."""
    share = min(most / len(classes), 1)
    members = (np.flatnonzero(classes == each) for each in np.unique(classes))
    picks = [
        rows[np.linspace(0, len(rows) - 1, int(np.ceil(share * len(rows)))).round().astype(int)] for rows in members
    ]
    return np.sort(np.concatenate(picks))


def _folds(classes: np.ndarray) -> np.ndarray:
    """Each class in unshuffled blocks, so that neighbours in a well are mostly held out together."""
    folds = np.empty(len(classes), int)
    for each in np.unique(classes):
        rows = np.flatnonzero(classes == each)
        folds[rows] = (np.arange(len(rows)) * FOLDS // len(rows) + each * (len(rows) < FOLDS)) % FOLDS
    return folds
