import numpy as np
import pyqtgraph as pg
import pytest

from fracstudio.plots.histograms import Distribution, Histograms, Outlines
from fracstudio.plots.theme import LIGHT


def test_a_long_well_and_a_short_one_are_equally_high():
    values = np.linspace(0, 0.99, 400)
    outlines = Outlines([Distribution("A", values, "red"), Distribution("B", np.tile(values, 9), "blue")], 0, 1)
    assert outlines.shares[0] == pytest.approx(outlines.shares[1])
    assert outlines.shares[0].sum() == pytest.approx(100)


def test_every_series_is_in_view_on_a_logarithmic_axis(qtbot):
    plot = Histograms()
    qtbot.addWidget(view := pg.PlotWidget(plotItem=plot))
    low, high = np.array([0, np.nan, 1, 2, 3.0]), np.geomspace(100, 1000, 50)
    series = [Distribution("A", low, "#ff0000", bold=True), Distribution("B", high, "#0000ff")]
    plot.show_series([*series, Distribution("Empty", np.empty(0), "#00ff00")], "RT (ohm.m)", LIGHT, logarithmic=True)
    left, right = plot.vb.viewRange()[0]
    assert -0.5 < left < 0 and 3 < right < 3.5
    assert not view.grab().isNull()
