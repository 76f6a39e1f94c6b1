"""Sets of synthetic poles."""

import numpy as np
import pytest
from scipy.stats import vonmises_fisher

from fracstudio.algorithms.pole_sets import find_sets, mean_of
from fracstudio.attitude import plane_axes


def fisher(strike, dip, concentration, count, seed=0):
    poles = vonmises_fisher(plane_axes(strike, dip)[2], concentration).rvs(count, random_state=seed)
    return poles * np.random.default_rng(seed).choice([-1, 1], (count, 1))


def scattered(count, seed=0):
    poles = np.random.default_rng(seed).normal(size=(count, 3))
    return poles / np.linalg.norm(poles, axis=1, keepdims=True)


def degrees_off(found, strike, dip):
    return np.degrees(np.arccos(abs(plane_axes(found.strike, found.dip)[2] @ plane_axes(strike, dip)[2])))


def test_three_sets_are_found_over_a_background_and_an_upright_one_stays_whole():
    true = [(20, 89, 40, 300), (110, 60, 25, 200), (250, 15, 60, 100)]
    labels, sets = find_sets(np.vstack([*(fisher(*each) for each in true), scattered(60)]))
    assert len(sets) == 3
    for found, (strike, dip, concentration, _) in zip(sets, true, strict=True):
        assert degrees_off(found, strike, dip) < 3
        assert found.concentration == pytest.approx(concentration, rel=0.3)
    assert (labels[:300] == 0).mean() > 0.95


@pytest.mark.parametrize("count", [0, 1, 20, 100, 2000])
def test_scattered_poles_have_no_set(count):
    assert sum(len(find_sets(scattered(count, seed))[1]) for seed in range(10)) <= 1


def test_a_set_that_is_drawn_out_in_strike_is_one():
    rng = np.random.default_rng(0)
    poles = np.array([plane_axes(*each)[2] for each in rng.normal((40, 70), (18, 5), (1500, 2))])
    assert len(find_sets(poles)[1]) == 1


def test_weights_order_the_sets_and_a_count_is_obeyed():
    poles = np.vstack([fisher(0, 80, 50, 60), fisher(90, 30, 50, 30)])
    labels, sets = find_sets(poles, np.r_[np.ones(60), np.full(30, 3.0)], count=2)
    assert labels.tolist() == [1] * 60 + [0] * 30
    assert [each.weight for each in sets] == [90, 60]


def test_a_few_planes_make_sets_and_one_has_no_concentration():
    poles = np.array([plane_axes(*each)[2] for each in [(60, 85), (243, 88), (57, 80), (150, 50), (155, 55), (0, 5)]])
    assert find_sets(poles, fewest=2)[0].tolist() == [0, 0, 0, 1, 1, -1]
    assert np.isnan(mean_of(poles[:1]).concentration)


def test_a_few_far_poles_do_not_ride_along_with_a_tight_set():
    strays = [plane_axes(*each)[2] for each in [(201, 34), (190, 55), (0, 80), (45, 85)]]
    labels, _ = find_sets(np.vstack([strays, fisher(204, 88, 150, 34)]), fewest=2)
    assert labels[0] != 0
    assert (labels[4:] == 0).all()
