"""What a petrophysicist with a notebook would use in place of the committee."""

import warnings

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import ExtraTreesRegressor, StackingRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR


def tuned_stack(X: np.ndarray, y: np.ndarray) -> BaseEstimator:
    """SVR and kernel ridge, each tuned once by grid search, stacked with a network and extra trees. Fitted."""
    folds = KFold(5, shuffle=True, random_state=0)
    Z, t = StandardScaler().fit_transform(X), (y - y.mean()) / y.std()

    def tuned(model: BaseEstimator, **grid: list[float]) -> BaseEstimator:
        return GridSearchCV(model, grid, cv=folds, scoring="neg_mean_squared_error").fit(Z, t).best_estimator_

    experts = {
        "svr": tuned(SVR(), C=[1, 10], gamma=[0.03, 0.1, 0.3]),
        "ridge": tuned(KernelRidge(kernel="rbf"), alpha=[0.1, 1], gamma=[0.03, 0.1, 0.3]),
        "network": MLPRegressor(hidden_layer_sizes=10, solver="lbfgs", alpha=1, max_iter=100, random_state=0),
        "trees": ExtraTreesRegressor(random_state=0),
    }
    stack = make_pipeline(StandardScaler(), StackingRegressor(list(experts.items()), RidgeCV(), cv=folds))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return TransformedTargetRegressor(stack, transformer=StandardScaler()).fit(X, y)


def extra_trees(X: np.ndarray, y: np.ndarray) -> BaseEstimator:
    return ExtraTreesRegressor(random_state=0).fit(X, y)
