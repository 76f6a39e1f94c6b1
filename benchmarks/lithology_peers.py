"""What the lithology learners are measured against: scikit-activeml's learners and the ALCL paper's baselines.

Each takes a table of features, the rows that may be asked, a geologist to ask and some budgets, and yields
(asked rows, predicted codes) at each budget.
"""

import warnings
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

Run = Iterator[tuple[np.ndarray, np.ndarray]]
BASELINES = {
    "3-NN": KNeighborsClassifier(3),
    "tree": DecisionTreeClassifier(random_state=0),
    "naive Bayes": GaussianNB(),
}
MOST_CANDIDATES = 1000
"""Probabilistic AL and TypiClust choose among this many rows: their time grows with its square."""


def peer_features(curves: np.ndarray, depth: np.ndarray) -> np.ndarray:
    """The curves and depth, z-scored, with the mean in the gaps."""
    table = np.c_[curves, depth]
    return np.nan_to_num((table - np.nanmean(table, axis=0)) / np.nanstd(table, axis=0))


def random_questions(
    name: str, X: np.ndarray, pool: np.ndarray, said: np.ndarray, budgets: Sequence[int], seed: int
) -> Run:
    order = np.random.default_rng(seed).permutation(pool)
    for budget in budgets:
        asked = order[:budget]
        with np.errstate(all="ignore"):
            yield asked, BASELINES[name].fit(X[asked], said[asked]).predict(X)


def active_questions(
    name: str, X: np.ndarray, pool: np.ndarray, said: np.ndarray, budgets: Sequence[int], seed: int
) -> Run:
    """Extra trees predict, whichever strategy asks. The peers are told the classes beforehand."""
    if name != "margin sampling" and len(pool) > MOST_CANDIDATES:
        pool = np.sort(np.random.default_rng(seed).choice(pool, MOST_CANDIDATES, replace=False))
    trees = ExtraTreesClassifier(100, random_state=seed)
    query = _strategy(name, trees, np.unique(said[pool]), seed)
    known = np.full(len(pool), np.nan)
    for count in range(1, max(budgets) + 1):
        with warnings.catch_warnings(action="ignore"):
            (place,) = query(X[pool], known)
        known[place] = said[pool[place]]
        if count in budgets:
            asked = pool[np.isfinite(known)]
            yield asked, trees.fit(X[asked], said[asked]).predict(X)


def _strategy(name: str, trees: ExtraTreesClassifier, classes: np.ndarray, seed: int) -> Callable[..., np.ndarray]:
    from skactiveml.classifier import ParzenWindowClassifier, SklearnClassifier
    from skactiveml.pool import ProbabilisticAL, TypiClust, UncertaintySampling

    if name == "TypiClust":
        return TypiClust(random_state=seed, cluster_algo_dict={"random_state": seed}).query
    if name == "probabilistic AL":
        strategy = ProbabilisticAL(random_state=seed)
        model = ParzenWindowClassifier(classes=classes, metric_dict={"gamma": 0.5}, random_state=seed)
    else:
        strategy = UncertaintySampling(method="margin_sampling", random_state=seed)
        model = SklearnClassifier(trees, classes=classes, random_state=seed)
    return lambda X, known: strategy.query(X, known, model)
