"""A stage's shape, volume and magnitudes, on synthetic events whose truth is known."""

import numpy as np
import pytest

from benchmarks.stages import SPREADS, misses, round_stage, synthetic_stage
from fracstudio.algorithms.stages import magnitudes, stimulated
from fracstudio.algorithms.stages.pumping import bouts, cumulative_volume, likely_shift
from fracstudio.algorithms.stages.shape import measure


@pytest.mark.parametrize("spread", SPREADS)
@pytest.mark.parametrize("seed", range(4))
def test_azimuth_and_wings_allow_for_errors_and_strays(spread, seed):
    stage = synthetic_stage(np.random.default_rng(seed), 1000, 12, spread)
    shape = measure(stage.xyz, stage.covariances, np.zeros(3))
    turn, wing = misses(stage, shape.azimuth, shape.along[:2])
    assert turn < 3
    assert wing < 0.15
    assert shape.interval[0] < shape.azimuth < shape.interval[1]


@pytest.mark.parametrize("events", [25, 100, 3000])
def test_a_round_cloud_or_one_shaped_by_its_errors_has_no_azimuth(events):
    rng = np.random.default_rng(events)
    for radius, error, stretch in [(50, 5, 1), (10, 10, 5), (0, 10, 5)] * 5:
        xyz, covariances, *_ = round_stage(rng, events, radius, error, stretch)
        shape = measure(xyz, covariances)
        assert events < 100 or measure(xyz, covariances * np.eye(3)).doubt  # as files with no covariances state them
        assert shape.doubt in ("round", "errors")
        assert np.isnan([shape.azimuth, *shape.along, shape.width]).all()
        assert radius or not shape.has_size


def test_a_one_sided_fracture_has_one_wing_and_a_thin_one_no_width():
    rng = np.random.default_rng(0)
    xyz = np.c_[rng.uniform(0, 300, 800), np.zeros(800), rng.uniform(-50, 50, 800)] + rng.normal(0, 15, (800, 3))
    shape = measure(xyz, np.tile(15**2 * np.eye(3), (800, 1, 1)), np.zeros(3))
    assert (shape.along.ahead, shape.along.whole) == pytest.approx((285, 285), rel=0.06)
    assert np.isnan([shape.along.behind, shape.width]).all()
    assert measure(xyz[::-1]).interval == measure(xyz).interval


@pytest.mark.filterwarnings("error")
def test_events_on_one_point_or_one_level_give_what_they_can():
    assert not measure(np.ones((40, 3))).has_size
    flat = np.random.default_rng(0).normal(0, (100, 10, 0), (200, 3))
    assert measure(flat).azimuth == pytest.approx(90, abs=2)
    assert np.isnan([measure(flat).vertical.whole, *stimulated.stimulated_volumes(flat, "hull", [25])]).all()


@pytest.mark.parametrize("method", ["voxels", "tetrahedra", "hull"])
def test_the_surface_bounds_the_stimulated_volume(method):
    xyz = np.random.default_rng(0).uniform(0, 100, (4000, 3))
    triangles = stimulated.surface(xyz, method, 25)
    area = (
        np.linalg.norm(np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]), axis=1).sum() / 2
    )
    assert (stimulated.stimulated_volumes(xyz, method, [25])[0], area) == pytest.approx((1e6, 6e4), rel=0.15)


def test_b_levels_off_above_the_magnitude_of_completeness():
    magnitude = np.random.default_rng(0).exponential(1 / (1.5 * np.log(10)), 20_000) - 2.05
    assert [fit.b for fit in magnitudes.b_against_mc(magnitude)[:5]] == pytest.approx([1.5] * 5, abs=0.06)
    assert magnitudes.completeness(np.array([-1.25, -1.25, -1.3])) == -1.0
    assert np.isnan(magnitudes.b_value(magnitude[:40]).b)


def test_nothing_is_counted_across_a_gap():
    time = np.r_[np.arange(0, 601, 10.0), np.arange(1200, 1801, 10.0)]
    assert cumulative_volume(time, np.full(len(time), 6.0))[-1] == pytest.approx(120)


def test_a_shut_down_and_a_test_before_a_stage_belong_to_it():
    minutes = np.arange(1500.0)
    rate = np.zeros(1500)
    for first, last, level in ((10, 13, 2), (70, 120, 10), (135, 180, 10), (500, 504, 2), (900, 1000, 10)):
        rate[first:last] = level
    assert bouts(minutes * 60, rate, 0.1).tolist() == [[10, 179], [900, 999]]


def test_pumping_that_hardly_rests_is_divided_at_its_swaps():
    minutes = np.arange(600.0)
    assert bouts(minutes * 60, 10.0 * (minutes % 100 < 90), 0.1)[:, 0].tolist() == list(range(0, 600, 100))


def test_a_time_zone_between_pumps_and_events_shows():
    times, span = np.linspace(0, 7200, 100), np.array([[0, 7200.0]])
    assert (likely_shift(times, span), likely_shift(times, span - 5 * 3600)) == (0, 5 * 3600)


def test_the_azimuths_interval_holds_the_truth_nine_times_in_ten():
    rng = np.random.default_rng(7)
    stages = [synthetic_stage(rng, 100, 5, SPREADS[trial % 3]) for trial in range(400)]
    intervals = np.array([measure(stage.xyz, stage.covariances).interval for stage in stages])
    holds = ([stage.azimuth for stage in stages] - intervals[:, 0]) % 180 <= np.ptp(intervals, axis=1)
    assert 0.87 < holds.mean() < 0.95
