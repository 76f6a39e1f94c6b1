import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fracstudio.model.path import WellPath
from fracstudio.model.well import Well
from fracstudio.plots.tracks.depth import DepthAxis, Window
from fracstudio.plots.tracks.trace import trace


@given(st.integers(0, 2**31), st.integers(5, 60))
def test_each_row_keeps_its_extremes(seed, height):
    rng = np.random.default_rng(seed)
    depth = np.cumsum(rng.choice([0.1, 8.0], 3000, p=[0.998, 0.002]))
    values = np.where(rng.random(3000) < 0.2, np.nan, rng.standard_cauchy(3000))
    values[1000:1400] = np.nan
    window = Window(DepthAxis(), 20.003, 250 / height, height)

    line = trace(depth, values, 0.25, window)

    row = np.floor(window.y(depth))
    wanted = {r + 0.5: values[(row == r) & np.isfinite(values)] for r in range(height)}
    assert dict(zip(line.y, map(sorted, zip(line.first, line.last, strict=True)), strict=True)) == {
        y: [own.min(), own.max()] for y, own in wanted.items() if len(own)
    }
    assert not line.joined[:-1][np.diff(line.y) > 1].any()


def test_close_up_the_line_breaks_at_missing_values_and_missing_rows():
    depth, values = np.array([0, 1, 2, 3, 4, 9, 10.0]), np.array([5, 6, np.nan, 7, 8, 9, 1])
    window = Window(DepthAxis(), 0, 0.1, 100)
    line = trace(depth, values, 2.5, window)
    assert line.first.tolist() == [5, 6, 7, 8, 9, 1]
    assert line.joined.tolist() == [True, False, True, False, True, False]
    filled = np.isfinite(line.on_rows(window, line.first))
    assert np.flatnonzero(filled).tolist() == [*range(10), *range(30, 40), *range(90, 100)]


def test_the_line_leaves_the_window_towards_the_next_sample():
    line = trace(np.arange(10.0), np.arange(10.0), 2.5, Window(DepthAxis(), 4.2, 0.01, 50))
    assert line.first.tolist() == [4, 5]


def test_feet_and_vertical_depth():
    path = WellPath.from_survey(np.array([0, 1000.0]), np.array([60.0, 60]), np.zeros(2))
    well = Well("W", depth_unit="ft", path=path)
    assert DepthAxis.of(well, "m").shown(1000) == pytest.approx(304.8)
    vertical = DepthAxis.of(well, "m", vertical=True)
    assert vertical.shown(1000) == pytest.approx(152.4)
    assert vertical.measured(152.4) == pytest.approx(1000)
    assert vertical.limits == pytest.approx((0, 1000 / 0.3048))


def test_vertical_depth_never_runs_backward(demo):
    axis = DepthAxis.of(demo.wells[-1], vertical=True)
    assert (np.diff(axis.shown(demo.wells[-1].depth)) >= 0).all()


def test_logs_in_time_have_no_other_unit():
    assert DepthAxis.of(Well("W", depth_unit="s"), "ft").shown(3.0) == 3


def test_the_thinnest_interval_covers_a_row():
    covered = Window(DepthAxis(), 100, 1, 10).covered(
        np.array([50, 102.5, 105.2, 300]), np.array([60, 102.5, 107.1, 310])
    )
    assert np.flatnonzero(covered).tolist() == [2, 5, 6, 7]
