"""Focal mechanisms and Michael's inversion, on reference values and synthetic faults."""

import numpy as np
import pytest

from benchmarks.stress import random_field
from fracstudio.algorithms.stress import invert
from fracstudio.attitude import attitude_of
from fracstudio.model.mechanisms import Couples


def slipping(stresses, count=200):
    """Faults of any attitude under stresses along azimuth 60, across it and upright."""
    axes = np.array([[np.sqrt(0.75), 0.5, 0], [0.5, -np.sqrt(0.75), 0], [0, 0, 1]])
    normals = np.random.default_rng(0).normal(size=(count, 3))
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    shears = np.cross(normals, np.cross(normals @ (axes.T * stresses @ axes), normals))
    return Couples(normals, shears / np.linalg.norm(shears, axis=1, keepdims=True))


def test_the_reference_auxiliary_plane():
    other = Couples.of(*np.array([[6.0], [78], [168]])).swapped(np.array([True]))
    assert attitude_of(other.normals[0]) == pytest.approx((98.53, 78.27), abs=0.005)
    assert np.allclose(other, Couples.of(*np.array([[98.53], [78.27], [12.26]])), atol=2e-4)


def test_a_thrust_is_pressed_from_the_side_and_pulled_upright():
    thrust = Couples.of(*np.array([[0.0], [45], [90]]))
    assert np.allclose(np.abs([thrust.pressure_axes[0], thrust.tension_axes[0]]), [[1, 0, 0], [0, 0, 1]])


def test_toc2me_gives_the_reference_shmax_and_an_interval_that_holds_the_variable_shear_one(data):
    rows = np.vstack([np.loadtxt(path) for path in sorted((data / "events/toc2me/mechanisms").iterdir())])
    couples = Couples.of(*rows[:, 4:7].T)
    listed, auxiliary = invert(*couples), invert(couples.slips, couples.normals)
    assert (listed.count, round(listed.shmax, 1), round(listed.shape_ratio, 3)) == (2519, 58.8, 0.636)
    assert (round(auxiliary.shmax, 1), round(auxiliary.shape_ratio, 3)) == (60.1, 0.700)
    assert listed.interval[0] < 45.8


@pytest.mark.parametrize(("stresses", "steepest"), [((0, 1, -1), 1), ((-1, 1, 0), 2), ((-1, 0, 1), 3)])
def test_shmax_and_the_regime_come_back(stresses, steepest):
    found = invert(*slipping(stresses), np.ones(200, bool))
    assert (found.shmax, found.steepest) == (pytest.approx(60, abs=3), steepest)
    assert found.interval[0] < 60 < found.interval[1] < found.interval[0] + 15


def test_the_interval_holds_the_truth_in_fields_of_every_kind():
    rng = np.random.default_rng(5)
    results = [(invert(*couples), true) for couples, true in (random_field(rng) for _ in range(300))]
    holds = [(true - found.interval[0]) % 180 <= np.ptp(found.interval) for found, true in results if not found.doubt]
    assert len(holds) > 150
    assert np.mean(holds) > 0.86


def test_what_cannot_tell_gives_no_number():
    alike = Couples.of(*np.random.default_rng(0).normal((20, 85, 180), 3, (500, 3)).T)
    normals, slips = slipping((-1, 1, 0))
    opposed = Couples(normals, slips * np.resize([1, -1], (200, 1)))
    cases = {"few": slipping((-1, 1, 0), 10), "alike": alike, "mixed": opposed, "wide": slipping((1, 1, -1))}
    for doubt, couples in cases.items():
        found = invert(*couples)
        assert found.doubt == doubt
        assert np.isnan(found.shmax)
