import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.kernel_ridge import KernelRidge
from sklearn.utils.estimator_checks import parametrize_with_checks

import fracstudio as fs
from fracstudio.algorithms.hecm import ahp, experts, folds
from fracstudio.algorithms.hecm.ace import ace
from fracstudio.progress import Cancelled, Progress


def curved(seed, rows, noise=0.2):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 4))
    return X, np.sin(1.5 * X[:, 0]) + X[:, 1] + noise * rng.normal(size=rows)


def rmse(predicted, y):
    return np.sqrt(((predicted - y) ** 2).mean())


@parametrize_with_checks([fs.HECMRegressor(), fs.HECMRegressor("paper")])
def test_scikit_learn_contract(estimator, check):
    check(estimator)


def test_priorities_match_a_matrix_worked_by_hand():
    # For 3 x 3 the eigenvector is the rows' geometric mean, and the eigenvalue 1 + k + 1/k with k³ = a13 / (a12 a23).
    weights, ratio = ahp.priorities(np.array([[1, 3, 5], [1 / 3, 1, 3], [1 / 5, 1 / 3, 1]]))
    k = (5 / 9) ** (1 / 3)
    assert weights == pytest.approx([0.6370, 0.2583, 0.1047], abs=1e-4)
    assert ratio == pytest.approx((k + 1 / k - 2) / 2 / 0.58)


def test_hierarchy_matches_a_worked_example():
    merit = np.array([[1.0, 1.1, 1.21], [2.0, 2.0, 4.0], [10.0, 11.0, 12.1], [0.5, 0.6, 0.55]])
    errors = [[1, 3, 5], [1 / 3, 1, 3], [1 / 5, 1 / 3, 1]]
    by_hand = np.array(
        [errors, [[1, 1, 9], [1, 1, 9], [1 / 9, 1 / 9, 1]], errors, [[1, 1 / 3, 0.5], [3, 1, 2], [2, 0.5, 1]]]
    )
    tree = ahp.hierarchy(merit, (1, 2, 1, 4))
    assert tree.matrices == pytest.approx(by_hand)
    # 1/4 (.6370 .2583 .1047) + 1/4 (9 9 1)/19 + 1/2 (.1634 .5396 .2970), and ratios .0332, 0 and .0079.
    assert tree.weights == pytest.approx([0.3594, 0.4528, 0.1878], abs=1e-4)
    assert tree.total_consistency == pytest.approx(0.0332 / 4 + 0.0079 / 2, abs=1e-4)


def test_scores():
    scores = ahp.scores(np.array([0.0, 2.0, 4.0]), np.array([[1.0], [2.0], [2.0]]))
    assert scores[:, 0] == pytest.approx([1, (5 / 3) ** 0.5, 3, 1 - 5 / 8])


def test_ace_recovers_known_transforms():
    rng = np.random.default_rng(0)
    X = rng.uniform(-1, 1, (600, 2))
    parts = 2 * X[:, 0] ** 3, np.tanh(4 * X[:, 1])
    y = np.exp(sum(parts) + 0.1 * rng.normal(size=600))
    found = ace(X, y, np.full(2, 0.5), span=0.15)
    for transform, x, truth in zip((*found.phi, found.theta), (*X.T, y), (*parts, np.log(y)), strict=True):
        assert np.corrcoef(transform(x), truth)[0, 1] > 0.995 > 0.96 > np.corrcoef(x, truth)[0, 1]
    assert rmse(found.predict(X), y) < 0.25 * y.std()


def test_trees_are_as_good_as_scikit_learns():
    (X, y), (fresh, truth) = curved(0, 200), curved(1, 500)
    ours = experts.Trees(tried=1.0).fit(X, y, 0)
    assert ours.predict(X) == pytest.approx(y)
    theirs = ExtraTreesRegressor(60, random_state=0).fit(X, y)
    assert rmse(ours.predict(fresh), truth) == pytest.approx(rmse(theirs.predict(fresh), truth), rel=0.07)


@pytest.mark.parametrize(("rows", "tolerance"), [(60, 1e-9), (experts.KERNEL_ROWS + 200, 0.05)])
def test_kernel_ridge_is_scikit_learns(rows, tolerance):
    X, y = curved(0, rows)
    theirs = KernelRidge(0.3, kernel="rbf", gamma=0.5 / 4).fit(X, y).predict(X[:50] / 2)
    assert experts.KernelRidge().fit(X, y, 0).predict(X[:50] / 2) == pytest.approx(theirs, abs=tolerance)


def test_blocks_are_contiguous_and_keep_groups_whole():
    assert folds.blocks(10).tolist() == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]
    groups = np.repeat(list("abcdefg"), [9, 5, 4, 4, 4, 3, 2])
    fold = folds.blocks(len(groups), groups)
    assert all(len(set(fold[groups == name])) == 1 for name in "abcdefg")
    assert sorted(np.bincount(fold)) == [4, 5, 6, 7, 9]


def test_it_beats_extra_trees_and_its_band_holds():
    (X, y), (fresh, truth) = curved(2, 105), curved(3, 1000)
    forecast = fs.HECMRegressor().fit(X, y).forecast(fresh)
    assert rmse(forecast.predicted, truth) < rmse(
        ExtraTreesRegressor(30, random_state=0).fit(X, y).predict(fresh), truth
    )
    assert 0.86 < ((forecast.low <= truth) & (truth <= forecast.high)).mean() < 0.98


def test_the_paper_preset_has_every_stage():
    X, y = curved(4, 70)
    X = np.c_[X, X[:, 1] + 0.1 * X[:, 2], X[:, 1] - 0.1 * X[:, 3]]
    model = fs.HECMRegressor("paper").fit(X, y)
    assert model.features_.kept.tolist() == [0, 1, 4, 5]
    assert model.features_.components == 2
    assert model.expert_names_ == ("Kernel ridge", "Support vectors", "Neural network")
    assert model.weights_ == pytest.approx(model.hierarchy_.weights)
    assert model.gate_share_ > 0
    assert model.score(X, y) > 0.85


def test_a_skewed_target_with_zeros_is_fitted_as_its_logarithm():
    X, y = curved(5, 100)
    y = np.where(y < -2, 0, np.exp(2 * y))
    model = fs.HECMRegressor().fit(X, y)
    forecast = model.forecast(3 * X)
    assert model.target_.logarithmic
    assert forecast.low.min() >= 0
    assert forecast.predicted.max() < 3 * y.max()


def test_one_wild_sample_does_not_set_the_band():
    X, y = curved(8, 35)
    assert np.median(fs.HECMRegressor().fit(X, np.r_[np.exp(y[1:] / 2), 1e4]).forecast(X).high) < 100


def test_unseen_rock_is_out_of_range_and_gets_a_wider_band():
    X, y = curved(6, 105)
    X[:, 2] = X[:, 3] = X[:, 1]
    forecast = fs.HECMRegressor().fit(X, y).forecast([[0, 0, 0, 0], [9, 0, 0, 0], [0, 2, -2, -2]])
    assert forecast.in_range.tolist() == [True, False, False]
    width = forecast.high - forecast.low
    assert (width[1:] > 1.3 * width[0]).all()


def test_units_of_the_inputs_do_not_matter():
    X, y = curved(7, 60)
    scaled = X * [1e-6, 1, 3.28, 1e5] + 7
    assert fs.HECMRegressor().fit(scaled, 1e3 * y).predict(scaled + 0) == pytest.approx(
        1e3 * fs.HECMRegressor().fit(X, y).predict(X), abs=0.1
    )


def test_progress_rises_and_cancel_stops():
    seen = []
    progress = Progress(lambda done, _: (seen.append(done), done > 0.5 and progress.cancel()))
    with pytest.raises(Cancelled):
        fs.HECMRegressor().fit(*curved(0, 40), progress=progress)
    assert seen == sorted(seen)


@pytest.mark.parametrize("wrong", [{"preset": "best"}, {"context": 4}, {"criteria_weights": (0, 0, 0, 0)}])
def test_wrong_parameters_are_named(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        fs.HECMRegressor(**wrong).fit(*curved(0, 20))
