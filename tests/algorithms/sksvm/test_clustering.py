import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from sklearn.cluster import KMeans

from fracstudio.algorithms.sksvm.clustering import supervised_kmeans
from fracstudio.algorithms.sksvm.reduction import reduce_attributes
from fracstudio.algorithms.sksvm.solver import fit_svms


@given(
    st.integers(0, 10**6), st.integers(2, 120), st.integers(1, 5), st.integers(1, 12), st.integers(2, 4), st.booleans()
)
def test_the_objective_never_rises(seed, rows, features, k, classes, ties):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(rows, features)), rng.integers(classes, size=rows)
    found = supervised_kmeans(X.round() if ties else X, y, min(k, rows), rng)
    assert (np.diff(found.objective) <= 1e-6 * (1 + found.objective[0])).all()


def test_the_reported_objective_is_the_papers():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 2))
    y = np.where(X[:, 0] > X[:, 1] ** 2, 1, -1)
    found = supervised_kmeans(X, y, 5, rng)
    distance = np.linalg.norm(X[:, None] - found.centres, axis=2)
    within = (distance[np.arange(200), found.parts] ** 2).sum()
    imbalance = sum(abs(y[found.parts == part].sum()) for part in range(5))
    reach = np.maximum(distance[y > 0].min(axis=0), distance[y < 0].min(axis=0)).sum()
    expected = within + 0.25 * found.spread * imbalance + 0.5 * np.sqrt(found.spread) * 200 / 5 * reach
    assert found.objective[-1] == pytest.approx(expected)
    assert found.objective[-1] < 0.98 * found.objective[0]


@pytest.mark.parametrize("seed", range(5))
def test_on_a_curved_unbalanced_boundary_parts_are_more_mixed_and_nearer_than_plain_kmeans(seed):
    rng = np.random.default_rng(seed)
    X = rng.uniform(-2, 2, (800, 2))
    y = X[:, 1] > 1.1 + 0.6 * np.sin(2 * X[:, 0])
    along = np.linspace(-2, 2, 400)
    boundary = np.c_[along, 1.1 + 0.6 * np.sin(2 * along)]

    def mixing(parts):
        shares = np.array([y[parts == part].mean() for part in np.unique(parts)])
        return np.minimum(shares, 1 - shares).mean()

    def distance(centres):
        return np.linalg.norm(centres[:, None] - boundary, axis=2).min(axis=1).mean()

    plain, guided = KMeans(6, random_state=seed).fit(X), supervised_kmeans(X, y, 6, rng)
    assert mixing(guided.parts) > mixing(plain.labels_)
    assert distance(guided.centres) < distance(plain.cluster_centers_)


@pytest.mark.parametrize(("rows", "features"), [(300, 4), (20, 30)])
def test_the_solver_finds_the_squared_hinge_minimum(rows, features):
    rng = np.random.default_rng(1)
    X, weights = rng.normal(size=(rows, features)), rng.uniform(0.5, 2, rows)
    signs = np.sign(X[:, :2] + 0.3 * rng.normal(size=(rows, 2)))

    def loss(w):
        return w @ w / 2 + 3 * weights @ np.maximum(1 - signs[:, 1] * (X @ w), 0) ** 2

    found = fit_svms(X, signs, weights, [0.1, 3])[1, :, 1]
    assert found == pytest.approx(minimize(loss, np.zeros(features)).x, abs=1e-3)


@pytest.mark.parametrize("features", [6, 14], ids=["exhaustive", "genetic"])
def test_reduction_keeps_the_attributes_that_tell_the_classes_apart(features):
    rng = np.random.default_rng(2)
    X = rng.normal(size=(300, features))
    y = X[:, 1] + X[:, 4] > 0
    X[:, [1, 4]] += 1.0 * y[:, None]
    assert np.flatnonzero(reduce_attributes(X, y)).tolist() == [1, 4]
