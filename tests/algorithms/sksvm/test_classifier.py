import numpy as np
import pytest
from sklearn.datasets import make_blobs, make_circles
from sklearn.utils.estimator_checks import check_estimator

import fracstudio as fs
from fracstudio.algorithms.sksvm.local_models import Parts
from fracstudio.progress import Cancelled, Progress


@pytest.mark.parametrize("blend", [True, False])
def test_it_passes_scikit_learns_checks(blend):
    checks = check_estimator(fs.SkSVMClassifier(blend=blend), on_fail=None, on_skip=None)
    assert len(checks) > 40
    assert [check["check_name"] for check in checks if check["status"] == "failed"] == []


@pytest.mark.parametrize("blend", [True, False])
def test_it_follows_a_boundary_that_no_line_can(blend):
    X, y = make_circles(600, noise=0.08, factor=0.5, random_state=0)
    model = fs.SkSVMClassifier(blend=blend).fit(X[:300], y[:300])
    assert model.score(X[300:], y[300:]) > 0.95
    assert model.n_parts_ > 1


def test_several_classes_with_missing_values():
    X, y = make_blobs(400, 5, centers=4, random_state=3)
    names = np.array(["dry", "oil", "oil-water", "water"])[y]
    X[np.random.default_rng(0).random(X.shape) < 0.15] = np.nan
    X = np.c_[X, np.full(400, np.nan), np.full(400, 0.1)]
    assert fs.SkSVMClassifier().fit(X[:200], names[:200]).score(X[200:], names[200:]) > 0.95


def test_each_hard_parts_equation_gives_its_decision_values():
    X, y = make_circles(200, noise=0.1, random_state=1)
    X = X * [40, 0.05] + [300, 0.2]
    model = fs.SkSVMClassifier(4, blend=False).fit(X, y)
    (slopes, intercepts), parts = model.equations(), model.apply(X)
    assert (X * slopes[parts, :, 0]).sum(axis=1) + intercepts[parts, 0] == pytest.approx(model.decision_function(X))
    assert model.apply(model.centres_).tolist() == [0, 1, 2, 3]


def test_blended_prediction_is_the_features_times_the_weights():
    rng = np.random.default_rng(0)
    X, parts = rng.normal(size=(30, 3)), Parts(rng.normal(size=(4, 3)), 0.8, blend=True)
    weights = rng.normal(size=(parts.features(X).shape[1], 3))
    assert parts.decide(X, weights) == pytest.approx(parts.features(X) @ weights)


def test_balance_finds_more_of_a_rare_class():
    rng = np.random.default_rng(0)
    y = rng.random(1200) < 0.1
    X = rng.normal(size=(1200, 2)) + y[:, None]
    found = [fs.SkSVMClassifier(balance=b).fit(X[:600], y[:600]).predict(X[600:][y[600:]]).mean() for b in (0, 1)]
    assert found[1] > found[0] + 0.3


def test_one_class_or_too_many_parts_is_a_message():
    X = np.arange(10.0).reshape(5, 2)
    with pytest.raises(fs.InputError, match="only one class, oil"):
        fs.SkSVMClassifier().fit(X, ["oil"] * 5)
    with pytest.raises(fs.InputError, match="5 samples cannot fill 8 parts"):
        fs.SkSVMClassifier(8).fit(X, [0, 1, 0, 1, 1])


def test_a_fit_reports_and_can_be_cancelled():
    X, y = make_circles(100, noise=0.1, random_state=0)
    seen = []
    progress = Progress(lambda done, _: (seen.append(done), done > 0.3 and progress.cancel()))
    with pytest.raises(Cancelled):
        fs.SkSVMClassifier().fit(X, y, progress)
    assert seen == sorted(seen)
    assert 0.3 < seen[-1] < 0.5
