import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import OPTICS, cluster_optics_dbscan

from benchmarks import plane_scenes
from fracstudio import STOPTICS, InputError
from fracstudio.algorithms.st_optics import cut_labels
from fracstudio.progress import Cancelled, Progress


def brute_force(X, eps, window, min_samples):
    distances = np.sqrt(((X[:, None, :3] - X[:, :3]) ** 2).sum(axis=2))
    distances[(distances > eps) | (np.abs(X[:, None, 3] - X[:, 3]) > window)] = np.inf
    cores = np.sort(np.c_[distances, np.full((len(X), min_samples), np.inf)], axis=1)[:, min_samples - 1]
    reach, waiting, ordering = np.full(len(X), np.inf), list(range(len(X))), []
    while waiting:
        ordering.append(point := min(waiting, key=lambda row: (reach[row], row)))
        waiting.remove(point)
        reach[waiting] = np.minimum(reach[waiting], np.maximum(distances[point, waiting], cores[point]).round(15))
    return ordering, reach, cores.round(15)


def scene(kind="core", seed=0):
    return plane_scenes.make(kind, seed)[["x", "y", "z", "time"]].to_numpy()


@pytest.mark.parametrize(("gridded", "eps"), [(False, 0.006), (False, np.inf), (True, 3.0)])
def test_without_a_time_window_it_is_scikit_learns_optics(gridded, eps):
    X = np.round(scene()[:300] * 400) if gridded else scene()[:300]
    ours = STOPTICS(eps=eps, min_samples=6).fit(X)
    theirs = OPTICS(max_eps=eps, min_samples=6).fit(X[:, :3])
    for name in ("ordering_", "reachability_", "core_distances_"):
        np.testing.assert_array_equal(getattr(ours, name), getattr(theirs, name))
    plot = {"ordering": ours.ordering_, "reachability": ours.reachability_, "core_distances": ours.core_distances_}
    cut = np.median(ours.core_distances_[np.isfinite(ours.core_distances_)])
    np.testing.assert_array_equal(cut_labels(**plot, cut=cut), cluster_optics_dbscan(**plot, eps=cut))


@given(
    seed=st.integers(0, 2**16),
    size=st.integers(1, 450),
    places=st.sampled_from([2, 5, 1000]),
    eps=st.sampled_from([0.0, 0.25, 0.5, np.inf]),
    window=st.sampled_from([0.0, 1.0, 2.5]),
    min_samples=st.integers(2, 7),
)
def test_with_a_time_window_it_equals_brute_force(seed, size, places, eps, window, min_samples):
    """Few places and times make coincident events, equal times and distances of exactly `eps`."""
    rng = np.random.default_rng(seed)
    times = rng.choice([*range(8), *[np.nan] * (seed % 2)], size)
    X = np.c_[rng.integers(places, size=(size, 3)) / (places - 1), times]
    fit = STOPTICS(eps, window, min_samples).fit(X)
    expected = brute_force(X, eps, window, min_samples)
    for found, wanted in zip((fit.ordering_, fit.reachability_, fit.core_distances_), expected, strict=True):
        np.testing.assert_array_equal(found, wanted)


def test_the_estimated_window_parts_stages_at_one_place():
    rng = np.random.default_rng(0)
    stage = np.repeat(np.arange(12), 100)
    X = np.c_[rng.normal(size=(1200, 3)) + np.outer(stage % 12, [3, 0, 0]), stage * 100 + rng.uniform(0, 10, 1200)]
    timed, untimed = STOPTICS().fit(X), STOPTICS(time_window=None).fit(X)
    assert (timed.labels_.max() + 1, untimed.labels_.max() + 1) == (12, 1)
    assert STOPTICS(eps=2.0).fit(X).time_window_ is None


def test_estimates_follow_the_unit_of_length():
    metres, millimetres = STOPTICS().fit(scene()), STOPTICS().fit(scene() * [1000, 1000, 1000, 1])
    assert millimetres.eps_ == pytest.approx(1000 * metres.eps_)
    assert 0 < metres.cut_ < metres.eps_


def test_a_frame_is_read_by_name_and_may_hold_dates():
    X = scene()
    frame = pd.DataFrame({"magnitude": 1.0, "Z": X[:, 2], "X": X[:, 0], "Y": X[:, 1]})
    frame["time"] = pd.Timestamp("2020-01-01") + pd.to_timedelta(X[:, 3], "s")
    fit = STOPTICS(0.01, 50.0).fit_predict
    np.testing.assert_array_equal(fit(frame), fit(X))


def test_memory_is_linear_when_everything_is_a_neighbour():
    X = np.random.default_rng(0).normal(size=(5000, 3))
    STOPTICS().fit(X[:50])
    tracemalloc.start()
    STOPTICS(eps=np.inf).fit(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 400 * len(X)


def test_it_can_be_cancelled():
    progress = Progress(lambda done, _: progress.cancel() if done > 0.2 else None)
    with pytest.raises(Cancelled):
        STOPTICS().fit(scene(), progress=progress)


@pytest.mark.parametrize(
    ("settings", "X", "words"),
    [
        ({"eps": -1}, scene(), "eps must be"),
        ({"time_window": np.nan}, scene(), "time_window must be"),
        ({"min_samples": 1}, scene(), "min_samples must be"),
        ({"min_samples": None}, scene(), "min_samples must be"),
        ({"time_window": pd.Timedelta("1h")}, scene(), "time_window must be a number"),
        ({"eps": 1, "cut": 2}, scene(), "cannot be larger"),
        ({}, np.ones((5, 2)), "x, y, z"),
        ({}, [[0, 0, np.nan]], "no finite"),
        ({}, [["a", 0, 0]], "must be numbers"),
    ],
)
def test_bad_input_is_named(settings, X, words):
    with pytest.raises(InputError, match=words):
        STOPTICS(**settings).fit(X)


def test_the_window_can_import_the_analysis_without_heavy_libraries():
    code = "import sys, fracstudio.analyses.planes; print({'numba', 'scipy', 'sklearn', 'pandas'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
