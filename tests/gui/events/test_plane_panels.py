from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAction, QGuiApplication

from fracstudio.gui import dialogs
from fracstudio.model.results import Reachability
from fracstudio.plots.events.stereonet import poles


@pytest.fixture
def dock(bench, qtbot):
    def bring_forward(key):
        bench.docks.show(key)
        qtbot.wait(30)
        return bench.docks.all[key].content()

    return bring_forward


def click_row(qtbot, table, row, modifier=Qt.KeyboardModifier.NoModifier):
    at = table.visualRect(table.model().index(row, 1)).center()
    qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, modifier, at)


def test_one_selection_shows_everywhere(bench, panel, catalog, dock, qtbot):
    first, second = catalog.planes
    table = dock("planes").table
    table.sortByColumn(3, Qt.SortOrder.AscendingOrder)
    click_row(qtbot, table, 0)
    assert panel.views.view3d.cloud.selection == [second]
    assert dock("edge_on").caption.text().startswith("P2")
    nets = dock("stereonet")
    bench.document.edit("Turn", replace(catalog, planes=(first := replace(first, strike=120.0), second)))
    at = nets.view.mapFromScene(nets.net.mapToScene(QPointF(*nets.net.pixels(poles([first])[0]))))
    qtbot.mouseClick(nets.view.viewport(), Qt.MouseButton.LeftButton, pos=at)
    assert list(dock("planes").table.selected_rows()) == [0]
    table.copy()
    assert QGuiApplication.clipboard().text().splitlines()[1].startswith("P1\tproposed\tplane\t300\t120")


def test_a_large_catalog_is_refitted_by_a_job_unless_it_changes(bench, panel, catalog, settle, monkeypatch):
    monkeypatch.setattr("fracstudio.gui.events.commands.MOST_AT_ONCE", 10)
    commands = panel.commands
    panel.scene.choose([catalog.planes[0].id])
    commands.split.trigger()
    commands.accept.trigger()
    settle(bench)
    assert "changed meanwhile" in bench.banner.text
    assert [plane.status for plane in bench.selection.catalog.planes] == ["accepted", "proposed"]
    commands.split.trigger()
    settle(bench)
    assert [plane.name for plane in panel.scene.cloud.selection] == ["P1", "P3"]


def test_each_command_in_the_table_is_one_undoable_edit(bench, panel, dock, qtbot, press, monkeypatch):
    def planes():
        return [(plane.name, plane.status) for plane in bench.selection.catalog.planes]

    table, start = dock("planes").table, bench.project
    click_row(qtbot, table, 1)
    press(table, Qt.Key.Key_R)
    assert planes() == [("P1", "proposed"), ("P2", "rejected")]
    press(table, Qt.Key.Key_A)
    assert planes()[1] == ("P2", "accepted")
    click_row(qtbot, table, 0, Qt.KeyboardModifier.ControlModifier)
    press(table, Qt.Key.Key_J)
    assert planes() == [("P1", "accepted")]
    press(table, Qt.Key.Key_X)
    assert [len(plane.members) for plane in bench.selection.catalog.planes] == [300, 200]
    click_row(qtbot, table, 0)
    monkeypatch.setattr(dialogs, "ask_text", lambda *_: "<b>Main & west")
    press(table, Qt.Key.Key_F2)
    click_row(qtbot, table, 1)
    press(table, Qt.Key.Key_Delete)
    assert planes() == [("<b>Main & west", "accepted")]
    for _ in range(6):
        bench.document.undo_stack.undo()
    assert bench.project is start


@pytest.mark.parametrize("layout", ["3d", "map"])
def test_lasso_into_a_new_plane_back_and_out(bench, panel, catalog, drag, press, qtbot, layout):
    def sizes():
        return [len(plane.members) for plane in bench.selection.catalog.planes]

    def is_laid_out():
        before = view.event_pixels(QPointF())
        view.grab()
        qtbot.wait(30)
        return np.array_equal(before, view.event_pixels(QPointF()))

    def lasso():
        qtbot.waitUntil(is_laid_out)  # on a busy machine the axes settle late
        x, y = view.event_pixels(QPointF())[:, caught]
        left, right, top, bottom = x.min() - 1, x.max() + 1, y.min() - 1, y.max() + 1
        drag(surface, [(left, top), (right, top), (right, bottom), (left, bottom)])
        assert panel.lasso_bar.isVisible()

    panel.views.arrange(layout)
    panel.views.look_down()
    qtbot.wait(30)
    view = panel.views.view3d if layout == "3d" else panel.views.map_view
    surface, first = view if layout == "3d" else view.viewport(), catalog.planes[0]
    caught = first.members[catalog.xyz[first.members, 1] > first.centre[1]]
    press(view, Qt.Key.Key_L)
    lasso()
    press(view, Qt.Key.Key_N)
    assert set(caught) <= set(bench.selection.catalog.planes[2].members)
    assert sizes()[0] == pytest.approx(300 - len(caught), abs=8)
    bench.selection.select_planes([first.id])
    lasso()
    press(view, Qt.Key.Key_I)
    assert sizes() == pytest.approx([300, 200], abs=8)
    lasso()
    press(view, Qt.Key.Key_O)
    assert (bench.selection.catalog.plane_positions[caught] == -1).all()


def test_find_planes_then_drag_the_cut(bench, show_catalog, catalog, dock, drag, settle, qtbot):
    panel = show_catalog(replace(catalog, planes=()))
    bench.findChild(QAction, "planes").trigger()
    settle(bench)
    assert (panel.scene.colour_key, bench.docks.all["planes"].content().model.rowCount()) == ("plane", 2)
    bench.selection.select_planes([bench.selection.catalog.planes[0].id])
    panel.commands.accept.trigger()
    before, accepted = bench.project, bench.selection.catalog.planes[0]
    cutter = dock("reachability")
    cut = cutter.plot.line.value()
    points = [cutter.view.mapFromScene(cutter.plot.vb.mapViewToScene(QPointF(90, cut * k))) for k in (1, 0.8, 0.6)]
    qtbot.mouseMove(cutter.view.viewport(), points[0])
    drag(cutter.view.viewport(), [point.toTuple() for point in points], release=False)
    qtbot.waitUntil(lambda: panel.views.view3d.cloud.colouring.title == "Clusters")
    assert bench.project is before
    qtbot.mouseRelease(cutter.view.viewport(), Qt.MouseButton.LeftButton, pos=points[-1])
    settle(bench)
    after = bench.selection.catalog
    assert after.outputs(Reachability)[0].cut == pytest.approx(0.6 * cut, rel=0.15)
    assert after.planes[0] is accepted
    assert np.count_nonzero(after.plane_positions > 0) < 190
    assert panel.scene.clusters is None
    bench.document.undo_stack.undo()
    assert bench.project is before
    assert cutter.plot.line.value() == cut


def test_no_plane_can_be_edited_before_there_is_a_catalog(dock):
    commands = dock("events").commands
    assert not any(action.isEnabled() for action in (*commands.on_planes, *commands.on_events))
