"""The Curves panel, with real drags and keys."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

from fracstudio.analyses.mending.steps import Smooth
from fracstudio.gui import dialogs
from fracstudio.model.project import Project
from fracstudio.plots.tracks.layout import PREVIEW
from tests.gui import hands

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def tool(bench, demo, settle):
    bench.document.edit("Set up", Project(demo.wells[:2]))
    settle(bench)

    def take_up(key):
        bench.commands[f"curves_{key}"].trigger()
        settle(bench)
        return bench.docks.all["curves"].content(), bench.docks.all["logs"].content().view

    return take_up


def drag(qtbot, view, start, end):
    x = int(view.edges[-2]) - 15
    first, last = (QPoint(x, round(view.y_of(depth))) for depth in (start, end))
    hands.drag(qtbot, view, first, last)


def has_preview(view):
    return any(track.key == PREVIEW for track in view.layout_shown)


def test_a_dragged_interval_is_previewed_applied_and_undone(bench, tool, qtbot, settle):
    panel, view = tool("blank")
    before = bench.project
    drag(qtbot, view, 2450, 2480)
    qtbot.waitUntil(lambda: has_preview(view))
    assert bench.project is before
    qtbot.mouseClick(panel.apply_button, LEFT)
    settle(bench)
    gamma = bench.selection.well.preferred_curve("gr")
    assert np.isnan(gamma.at(np.array([2452.0, 2478.0])).values).all()
    assert "now use GR_ED in place of GR" in bench.banner.text
    assert not has_preview(view)
    bench.commands["undo"].trigger()
    assert bench.project is before


def test_a_drag_upwards_ties_upwards_and_no_layout_keeps_the_preview(bench, tool, qtbot):
    panel, view = tool("shift")
    drag(qtbot, view, 2480, 2470)
    qtbot.waitUntil(lambda: has_preview(view))
    np.testing.assert_allclose(panel.step.ties, [(2480, 2470)], atol=1)
    left = int(view.edges[[track.key for track in view.layout_shown].index(PREVIEW)])
    header, before = QPoint(left + 30, int(view.header_height) - 8), bench.project
    qtbot.mouseDClick(view.viewport(), LEFT, pos=header)
    qtbot.mousePress(view.viewport(), LEFT, pos=header)
    qtbot.mouseMove(view.viewport(), header + QPoint(300, 0))
    qtbot.mouseRelease(view.viewport(), LEFT, pos=header + QPoint(300, 0))
    assert bench.project is before
    view.commit("Keep", view.layout_shown)
    bench.docks.all["curves"].close()
    assert not has_preview(view)
    assert bench.take_depths is None


def test_a_formula_is_completed_checked_and_made_in_all_wells(bench, tool, qtbot, settle):
    panel, _ = tool("formula")
    qtbot.keyClicks(panel.formula, "X = sq")
    qtbot.keyClick(panel.formula.completer.popup(), Qt.Key.Key_Return)
    qtbot.keyClicks(panel.formula, "GR")
    qtbot.waitUntil(lambda: "bracket" in panel.problem.text())
    assert not panel.apply_button.isEnabled()
    qtbot.keyClicks(panel.formula, ")")
    panel.scope.setCurrentIndex(panel.scope.findData("all"))
    qtbot.keyClick(panel.formula, Qt.Key.Key_Return)
    settle(bench)
    for well in bench.project.wells:
        np.testing.assert_allclose(well.curve("X").values ** 2, well.curve("GR").values)


def test_the_preview_is_worked_out_off_the_windows_thread(tool, qtbot, monkeypatch):
    threads, apply = set(), Smooth.apply
    monkeypatch.setattr(Smooth, "apply", lambda *given: threads.add(threading.current_thread()) or apply(*given))
    _, view = tool("smooth")
    qtbot.waitUntil(lambda: has_preview(view))
    assert threads
    assert threading.main_thread() not in threads


def test_predict_a_log_offers_first_what_the_well_lacks(bench, demo, settle, monkeypatch):
    first, second = demo.wells[:2]
    first = replace(first, curves=tuple(curve for curve in first.curves if curve.family != "sonic"))
    bench.document.edit("Set up", Project((first, second)))
    settle(bench)
    monkeypatch.setattr(dialogs, "ask_choice", lambda *asked: asked[-1])
    bench.commands["curves_predict"].trigger()
    assert bench.project.chosen("aperture", bench.selection.well)["target"] == "AC"
    assert bench.docks.all["settings"].content().run_button.isEnabled()


def test_behind_another_tab_it_leaves_the_tracks_alone(bench, tool, qtbot):
    _, view = tool("smooth")
    qtbot.waitUntil(lambda: has_preview(view))
    bench.docks.show("properties")
    qtbot.waitUntil(lambda: not has_preview(view))
    assert bench.take_depths is None
    bench.docks.show("curves")
    qtbot.waitUntil(lambda: has_preview(view))
