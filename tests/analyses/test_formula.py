"""The calculator's language, and the curves that it makes."""

import numexpr
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fracstudio as fs
from fracstudio.analyses.freshness import changed_inputs
from fracstudio.analyses.mending.calculator import as_typed
from fracstudio.analyses.mending.formula import Value, parse
from fracstudio.model.logs import Curve

NAN = np.nan
LOGS = dict(zip("ABC", np.random.default_rng(0).normal(1, 2, (3, 40)), strict=True))


def evaluate(expression, **curves):
    return parse(expression).evaluate({name: Value(np.array(each, float)) for name, each in curves.items()}).numbers


def grown(parts):
    def of(pattern, *choices):
        return st.tuples(*choices).map(lambda words: pattern.format(*words))

    test = of("({} {} {})", parts, st.sampled_from(["<", "<=", ">", ">="]), parts)
    tests = test | of("({} {} {})", test, st.sampled_from("&|"), test) | of("(~{})", test)
    # No brackets are added around arithmetic, so that the order of operations is compared too.
    return st.one_of(
        of("{} {} {}", parts, st.sampled_from("+-*/"), parts),
        of("(-{})", parts),
        of("({}) ** {}", parts, st.sampled_from(["2", "3", "0.5", "-1"])),
        of("{}({})", st.sampled_from(["sqrt", "exp", "log10", "sin", "cos", "arctan", "abs"]), parts),
        of("where({}, {}, {})", tests, parts, parts),
    )


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.recursive(st.sampled_from(["A", "B", "C", "(A * 0.5)", "(B + 3)", "(7.25 - C)"]), grown, max_leaves=6))
def test_a_formula_agrees_with_numexpr(expression):
    ours, theirs = evaluate(expression, **LOGS), numexpr.evaluate(expression, LOGS)
    known = np.isfinite(ours)
    np.testing.assert_allclose(ours[known], theirs[known], rtol=1e-7, atol=1e-9)
    if not any(sign in expression for sign in ("sqrt", "log10", "/", "**", "exp")):  # Nothing in it can fail.
        assert known.all()


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("where(A > 75, 1, 0)", [0, 1, NAN]),
        ("A != 50", [0, 1, NAN]),
        ("not A > 75", [1, 0, NAN]),
        ("A > 75 | 1", [1, 1, NAN]),
        ("A > 10 & A < 75", [1, 0, NAN]),
        ("10 < A < 75", [1, 0, NAN]),
        ("A ^ 0 + 1 ^ A", [2, 2, NAN]),
        ("MAX(A, 60) + min(A, 0)", [60, 100, NAN]),
        ("clip((A - 30) / 40, 0, 1)", [0.5, 1, NAN]),
        ("1 / (A - 50) > 0", [NAN, 1, NAN]),
        ("where(missing(A), 7, A)", [50, 100, 7]),
        ("fill(where(A > 75, nan, A), 2)", [50, 2, 2]),
        ("A * 9 ** 9 ** 9", [NAN, NAN, NAN]),
        ("sqrt（A × 0）".replace("×", "＊"), [0, 0, NAN]),
    ],
)
def test_missing_values_are_carried_through(expression, expected):
    np.testing.assert_array_equal(evaluate(expression, A=[50, 100, NAN]), expected)


@pytest.mark.parametrize(
    "expression",
    [
        *("open('logs.las')", "__import__('math')", "import math", "A.real", "A.__class__", "sqrt.__name__", "A[0]"),
        *("(lambda: 1)()", "[A for A in B]", "f'{A}'", "'text'", "(A := 1)", "sqrt(x=A)", "sqrt(*A)", "A @ B", "A; B"),
        *("A # B", "1j", "...", "A\0", "", "(A", "A +", "A = 1", "0,5", "log(A)", "clip(A)", "convert(A, B)", "A B"),
        *("-" * 1500 + "A", "(" * 900 + "A" + ")" * 900, "A+" * 5000 + "A"),
    ],
    ids=lambda text: repr(text[:20]),
)
def test_whatever_is_no_formula_is_refused(expression):
    with pytest.raises(fs.InputError):
        parse(expression)


def well(name, **curves):
    depth = np.array([100.0, 100.5, 101.0])
    made = (
        Curve(key, np.array(values, float), unit, family=kind, depth=depth)
        for key, (values, unit, kind) in curves.items()
    )
    return fs.Well(name, curves=tuple(made))


@pytest.fixture
def field():
    first = well("A", NPHI=([10, 20, 30], "%", "neutron"), DPHI=([0.1, 0.1, 0.1], "v/v", "density_porosity"))
    return fs.Project((first, well("B", TNPH=([0.1, 0.2, 0.3], "v/v", "neutron"))))


def test_other_wells_are_read_by_family_and_in_one_unit(field):
    with pytest.warns(UserWarning, match="reads it in"):
        done = fs.calculate(field, "X = NPHI + 1")
    for each in done.wells:
        np.testing.assert_allclose(each.curve("X").in_unit("%"), [11, 21, 31])


def test_curves_that_meet_are_brought_to_one_unit(field):
    for text, values, unit in (("X = NPHI - DPHI", [0, 10, 20], "%"), ("X = NPHI / 100 - DPHI", [0, 0.1, 0.2], "v/v")):
        made = fs.calculate(field, text, on="A").wells[0].curve("X")
        np.testing.assert_allclose(made.values, values, atol=1e-12)
        assert made.unit == unit


def test_the_name_gives_the_family_and_the_unit_is_stated_or_inferred(field):
    for text, unit, first in (("PHIE = NPHI * 0.9", "%", 9), ("PHIE [v/v] = NPHI", "v/v", 0.1)):
        made = fs.calculate(field, text, on="A").wells[0].curve("PHIE")
        assert (made.family, made.unit, made.values[0]) == ("porosity", unit, pytest.approx(first))


def test_the_mean_of_angles_is_a_direction():
    project = fs.Project((well("A", P=([359, 10, 90], "deg", ""), Q=([1, 30, 90], "deg", "")),))
    made = fs.calculate(fs.calculate(project, "M = mean(P, Q)"), "S = sin(M)").wells[0]
    np.testing.assert_allclose(made.curve("M").values, [0, 20, 90], atol=1e-9)
    assert made.curve("S").values[2] == pytest.approx(1)


def test_a_formula_survives_a_swap_of_names(field):
    project = fs.calculate(field, "X = NPHI * 2", on="A")
    project = fs.rename_curve(fs.rename_curve(project, "NPHI", "N 1"), "DPHI", "NPHI")
    made = project.wells[0]
    assert not changed_inputs(project, made.results[0])
    assert as_typed(made, made.curve("X")) == "X = `N 1` * 2"
    project = fs.update(fs.mend(project, "blank", "N 1", on="A", top=101))
    np.testing.assert_array_equal(project.wells[0].curve("X").values, [20, 40, NAN])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("NPHI = 1", "already has"),
        ("X = Y + 1", "from itself"),
        ("X = X + 1", "from itself"),
        ("Z = NPHI_9", "Is it NPHI"),
    ],
)
def test_a_formula_replaces_no_import_and_makes_no_ring(field, text, cause):
    project = fs.calculate(fs.calculate(field, "X = NPHI", on="A"), "Y = X", on="A")
    with pytest.raises(fs.InputError, match=cause):
        fs.calculate(project, text, on="A")


def test_an_angle_is_taken_between_lengths_in_one_unit():
    angle = parse("arctan2(A, B)").evaluate({"A": Value(np.array([0.3048]), "m"), "B": Value(np.ones(1), "ft")})
    assert (angle.numbers[0], angle.unit) == (pytest.approx(np.pi / 4), "")
