from dataclasses import replace

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from tests.gui import hands

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def open_panel(bench, qtbot, settle, monkeypatch):
    monkeypatch.setitem(pg.CONFIG_OPTIONS, "mouseRateLimit", 0)

    def show(*wells):
        bench.document.edit("Set up", Project(wells))
        qtbot.wait(10)
        bench.docks.show("crossplot")
        panel = bench.docks.all["crossplot"].content()
        qtbot.waitUntil(lambda: panel.plot.points is not None)
        settle(bench)
        return panel

    return show


def at(panel, x, y):
    return panel.view.mapFromScene(panel.plot.vb.mapViewToScene(QPointF(x, y)))


def drag(qtbot, panel, *corners):
    hands.drag(qtbot, panel.view, *(at(panel, *corner) for corner in corners))


def choose(box, text):
    box.setCurrentIndex(box.findText(text, Qt.MatchFlag.MatchStartsWith))
    box.activated.emit(box.currentIndex())


def test_a_lasso_shows_on_the_tracks_and_labels_its_samples(bench, qtbot, demo, open_panel, settle):
    well = demo.wells[0]
    panel = open_panel(well)
    assert [box.currentText() for box in (panel.choosers.x_box, panel.choosers.colour)] == [
        "CNL (v/v)",
        "Core description",
    ]
    assert not panel.labelling.isEnabled()
    drag(qtbot, panel, (0.1, 2.35), (0.2, 2.35), (0.2, 2.45), (0.1, 2.45))

    away = np.maximum(np.abs(well.curve("CNL").values - 0.15), np.abs(well.curve("DEN").values - 2.4))
    chosen = bench.selection.depths
    assert set(well.depth[away < 0.047]) <= set(chosen) <= set(well.depth[away < 0.053])
    assert f"{len(chosen):,} of {len(well.depth):,} samples" in panel.summary.text()

    bench.docks.show("logs")
    view = bench.docks.all["logs"].content().view
    qtbot.waitUntil(lambda: view.tracks is not None)
    shale = well.depth[well.curve("GR").values.argmax()]
    for depth, wanted in ((chosen[len(chosen) // 2], True), (shale, False)):
        view.show_depths(depth - 1, depth + 1)
        edge = view.viewport().grab().toImage().pixelColor(1, round(view.y_of(depth)))
        assert (edge == view.palette().accent().color()) is wanted

    bench.docks.show("crossplot")
    panel.labelling.trigger()
    menu = QApplication.activePopupWidget()
    next(action for action in menu.actions() if "Limestone" in action.text()).trigger()
    menu.close()
    settle(bench)
    answered = [(a.top <= well.depth) & (well.depth <= a.base) for a in bench.selection.well.answers]
    assert np.array_equal(well.depth[np.any(answered, axis=0)], chosen)


def test_a_drag_across_the_histogram_selects_its_bars(bench, qtbot, demo, open_panel):
    panel = open_panel(*demo.wells[:2])
    choose(panel.choosers.x_box, "LLD")
    choose(panel.choosers.y_box, "Histogram")
    choose(panel.choosers.zone, "Sand A")
    bench.selection.select((well := demo.wells[1]).id)
    qtbot.wait(10)
    assert panel.choosers.log_x.isChecked()
    drag(qtbot, panel, (1, 5), (1.2, 5), (1.5, 5))
    values = np.log10(well.curve("LLD").at(bench.selection.depths).values)
    assert (values.min(), values.max()) == pytest.approx((1, 1.5), abs=0.05)
    assert well.tops[1].depth <= bench.selection.depths[0] < bench.selection.depths[-1] < well.tops[2].depth
    qtbot.mouseClick(panel.view.viewport(), LEFT, pos=at(panel, 1, 5))
    assert not len(bench.selection.depths)


def test_a_stray_among_many_points_is_drawn(open_panel):
    depth, values = np.arange(200_000.0), np.random.default_rng(0).uniform(0, 1, (2, 200_000))
    values[:, 7] = 1.2, 0.5
    panel = open_panel(
        Well("Many", curves=tuple(Curve(name, each, depth=depth) for name, each in zip("AB", values, strict=True)))
    )
    picture, (x, y) = panel.picture(), (2 * at(panel, 1.2, 0.5)).toTuple()
    around = [picture.pixelColor(x + right, y + down) for right in range(-3, 4) for down in range(-3, 4)]
    assert any(each.blue() - each.red() > 60 for each in around)
    assert picture.pixelColor(2 * at(panel, 1.13, 0.53)) == QColor(panel.plot.points.theme.background)


def test_a_well_with_nothing_to_plot_says_so(bench, demo, open_panel):
    panel = open_panel(replace(demo.wells[0], curves=(), samples=()))
    assert "no depth has these values" in panel.summary.text()
    assert panel.plot.points.x.size == 0


def test_a_lasso_on_several_wells_catches_the_points_of_all(bench, qtbot, open_panel, settle):
    def well(name, neutron):
        depth = np.arange(50.0)
        logs = ("NPHI", neutron + depth / 1000, "v/v", "neutron"), ("RHOB", 2.3 + depth / 500, "g/cm3", "density")
        return Well(name, curves=tuple(Curve(n, v, unit, family=family, depth=depth) for n, v, unit, family in logs))

    panel = open_panel(well("A", 0.1), well("B", 0.2), well("C", 0.3))
    panel.all_wells.trigger()
    settle(bench)
    for left, words, own in ((0.175, "50 points of B", 0), (0.095, "100 points of A, B", 50)):
        drag(qtbot, panel, (left, 2.298), (0.275, 2.298), (0.275, 2.4), (left, 2.4))
        assert panel.summary.text().startswith(words)
        assert len(bench.selection.depths) == own


def test_a_spike_beyond_the_plot_does_not_decide_r(open_panel):
    depth = np.arange(1000.0)
    curves = Curve("A", np.where(depth == 7, 1e6, depth), depth=depth), Curve("B", depth, depth=depth)
    assert "r = 1.00" in open_panel(Well("Spiked", curves=curves)).summary.text()
