import numpy as np
import pytest
from scipy.optimize import nnls

from fracstudio.algorithms.petrophysics import neutron, permeability, saturation
from fracstudio.algorithms.petrophysics.flags import net_flags
from fracstudio.algorithms.petrophysics.solver import solve_volumes
from fracstudio.algorithms.petrophysics.water import wettest

ROCK = {"rt": 10.0, "porosity": 0.15, "rw": 0.05, "a": 1.0, "m": 2.0, "n": 2.0}


@pytest.mark.parametrize(
    ("equation", "more", "expected"),
    [
        (saturation.archie, {}, 0.471405),
        (saturation.simandoux, {"vsh": 0.25, "rsh": 3.0}, 0.387819),
        (saturation.indonesia, {"vsh": 0.25, "rsh": 3.0}, 0.375359),
        (saturation.waxman_smits, {"qv": 0.3, "b": 12.0}, 0.389919),
    ],
)
def test_saturations_are_those_of_quick_pp(equation, more, expected):
    assert equation(**ROCK, **more) == pytest.approx(expected, abs=1e-6)
    assert equation(**ROCK | {"rt": 0.5}, **more) == equation(**ROCK | {"porosity": 0.0}, **more) == 1
    assert np.isnan(equation(**ROCK | {"rt": np.nan}, **more))


def test_the_implicit_equations_are_solved_for_any_rock():
    rng = np.random.default_rng(0)
    rt, porosity, n, clay = 10 ** rng.uniform(0, 4, 2000), *rng.uniform([0.01, 1.2, 0], [0.4, 4, 1], (2000, 3)).T
    sand = rt * porosity**2 / 0.05
    sw = saturation.simandoux(rt, porosity, 0.05, 1, 2, n, clay, 3)
    assert (sand * sw**n + rt * clay * sw / 3)[sw < 1] == pytest.approx(1, rel=1e-6)
    sw = saturation.waxman_smits(rt, porosity, 0.05, 1, 2, n, clay, 12)
    assert (sand * sw**n * (1 + 0.05 * 12 * clay / sw))[(sw < 1) & (sw > 1e-9)] == pytest.approx(1, rel=1e-6)


def test_the_solver_agrees_with_nnls_whichever_logs_are_missing():
    rng = np.random.default_rng(1)
    responses, errors = rng.normal(size=(7, 5)), rng.uniform(0.5, 2, 7)
    readings = rng.dirichlet(np.ones(5), 300) @ responses.T + rng.normal(0, 0.5, (300, 7))
    readings[:, :2][rng.uniform(size=(300, 2)) < 0.3] = np.nan
    volumes = solve_volumes(responses, readings, errors)
    assert (volumes == 0).any() and volumes.sum(1) == pytest.approx(1)
    for row, found in zip(readings, volumes, strict=True):
        known = np.isfinite(row)
        matrix = np.vstack([(responses / errors[:, None])[known], np.full(5, 1e5)])
        assert found == pytest.approx(nnls(matrix, np.r_[(row / errors)[known], 1e5])[0], abs=1e-5)


@pytest.mark.parametrize("matrix", ["sandstone", "dolomite"])
def test_the_neutron_converts_there_and_back(matrix):
    porosity = np.linspace(-0.05, 0.7, 50)
    assert neutron.to_limestone(neutron.from_limestone(porosity, matrix), matrix) == pytest.approx(porosity)


def test_a_fit_to_core_is_not_followed_beyond_its_best_plug():
    porosity = np.linspace(0.05, 0.2, 20)
    fit = permeability.fit_to_core(porosity, 10 ** (20 * porosity - 2))
    assert permeability.along_fit(np.array([0.1, 0.45]), *fit[:3]) == pytest.approx([1, 100])
    assert permeability.fit_to_core(porosity, 10 ** (-20 * porosity)) is None


def test_unknown_is_not_no():
    vsh, porosity, sw = np.array(
        [[0.1, 0.2, 0.3], [0.1, 0.2, 0.8], [0.1, 0.2, np.nan], [0.9, 0.2, np.nan], [np.nan, 0.2, 0.3], [0, np.nan, 0]]
    ).T
    reservoir, pay = net_flags(vsh, porosity, sw, 0.4, 0.05, 0.5)
    np.testing.assert_array_equal(reservoir, [1, 1, 1, 0, np.nan, np.nan])
    np.testing.assert_array_equal(pay, [1, 0, np.nan, 0, np.nan, np.nan])


def test_beds_with_a_little_oil_do_not_lift_the_waters_rwa():
    wet = 0.1 * np.array([0.97, 0.99, 1, 1.01, 1.03])
    assert wettest(np.r_[wet, 0.1 / np.linspace(0.3, 0.92, 35) ** 2]) == pytest.approx(0.1, rel=0.02)
    scattered = np.random.default_rng(0).lognormal(np.log(0.1), 0.15, 60)
    assert wettest(scattered) == pytest.approx(0.1, rel=0.07)
