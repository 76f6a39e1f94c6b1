"""The map, the overview, crossplots of several wells and the tree's search, by real clicks and keys."""

from dataclasses import replace

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication

from fracstudio.demo.field import demo_field
from fracstudio.gui import dialogs
from fracstudio.gui.selection import Part
from fracstudio.model.frame import Frame
from fracstudio.model.project import Project
from fracstudio.model.table import Column
from tests.gui.hands import drag

LEFT, Key, CTRL = Qt.MouseButton.LeftButton, Qt.Key, Qt.KeyboardModifier.ControlModifier
PLAIN = Qt.KeyboardModifier.NoModifier


@pytest.fixture(scope="module")
def field():
    return demo_field()


@pytest.fixture
def show(bench, field, settle, monkeypatch):
    monkeypatch.setitem(pg.CONFIG_OPTIONS, "mouseRateLimit", 0)

    def panel(key, project=field):
        bench.document.edit("Set up", project)
        bench.docks.show(key)
        settle(bench)
        return bench.docks.all[key].content()

    return panel


def at(panel, x, y):
    return panel.view.mapFromScene(panel.plot.vb.mapViewToScene(QPointF(x, y)))


def selected(bench):
    return [well.name for well in bench.selection.wells]


def test_wells_are_selected_on_the_map(bench, show, qtbot):
    panel = show("map")
    port = panel.view.viewport()
    qtbot.mouseClick(port, LEFT, PLAIN, at(panel, 1800, 1500))
    qtbot.mouseClick(port, LEFT, CTRL, at(panel, 2300, -1400))
    assert selected(bench) == ["SYN-3", "SYN-2"]
    panel.lasso.trigger()
    corners = [at(panel, *xy) for xy in ((-1100, 500), (600, 500), (600, 1800), (-1100, 1800))]
    drag(qtbot, port, *corners)
    assert selected(bench) == ["SYN-1", "SYN-6", "SYN-10"] and not bench.selection.ordered


@pytest.mark.parametrize(
    ("corners", "wells"),
    [
        ([(1800, 1500), (-900, 1200), (-700, -1600)], ["SYN-2", "SYN-1", "SYN-4"]),
        ([(2500, -1400), (500, -1250)], ["SYN-3", "SYN-12", "SYN-8"]),
    ],
)
def test_a_section_selects_its_wells_in_order(bench, show, qtbot, corners, wells):
    panel = show("map")
    panel.section.trigger()
    for corner in corners:
        qtbot.mouseClick(panel.view.viewport(), LEFT, PLAIN, at(panel, *corner))
    qtbot.mouseDClick(panel.view.viewport(), LEFT, PLAIN, at(panel, *corners[-1]))
    qtbot.mouseRelease(panel.view.viewport(), LEFT, PLAIN, at(panel, *corners[-1]))
    assert selected(bench) == wells and bench.selection.ordered and not panel.section.isChecked()


def test_the_map_is_coloured_by_a_zone_figure_and_follows_edits(bench, show, field, settle):
    panel = show("map")
    panel.figure.setCurrentIndex(panel.figure.findText("Top, MD"))
    panel.figure.activated.emit(0)
    settle(bench)
    assert panel.plot.labels[0] == "SYN-1: 2,400" and "5 are hollow" in panel.summary.text()
    spot = at(panel, 1800, 1500)
    assert panel.view.grab().toImage().pixelColor(spot).saturation() > 100
    bench.document.edit("Edit", replace(field.wells[1], frame=Frame()))
    settle(bench)
    assert "No position on this grid: SYN-2" in panel.summary.text()


def test_one_outlier_does_not_take_all_the_colours(show):
    plot = show("map").plot
    plot.show_plan(plot.plan, plot.theme, Column("Net pay", np.r_[10:21, 500.0], "m"))
    assert len(set(plot.colouring.codes)) == 11 and plot.labels[-1].endswith("500")


def test_a_map_behind_another_tab_does_no_work(bench, show, field, settle):
    panel = show("map")
    bench.docks.show("logs")
    settle(bench)
    bench.document.edit("Edit", field.without(field.wells[1].id))
    settle(bench)
    assert len(panel.plot.plan.wells) == 12
    bench.docks.show("map")
    settle(bench)
    assert len(panel.plot.plan.wells) == 11


def test_the_odd_well_stands_out_and_is_compared(bench, show, qtbot, settle):
    panel = show("overview")
    assert panel.summary.text() == "1 suspect well: SYN-8"
    qtbot.mouseClick(panel.grid.viewport(), LEFT, PLAIN, panel.grid.visualRect(panel.grid.rows.index(7, 1)).center())
    assert selected(bench) == ["SYN-8"] and "API higher" in panel.problem.text()
    panel.compare.click()
    settle(bench)
    plot = bench.docks.all["crossplot"].content().plot
    assert plot.is_histogram and len(plot.points.wells) == 12
    assert max(plot.points.wells, key=lambda each: each.values.mean()).name == "SYN-8"


def test_selected_wells_share_a_crossplot_in_one_unit(bench, show, field, settle):
    first, second = field.wells[:2]
    density = second.curve("DEN")
    other = replace(density, name="RHOB", values=density.values * 1000, unit="kg/m3")
    second = replace(second, curves=(other, second.curve("CNL")))
    panel = show("crossplot", Project((first, second, field.wells[2])))
    bench.selection.select_several([first.id, second.id])
    settle(bench)
    points = panel.plot.points
    assert [name for name, _ in points.colouring.legend] == ["SYN-1", "SYN-2"]
    assert points.y[points.colouring.codes == 2] == pytest.approx(density.values)
    assert np.array_equal(points.depth[np.isfinite(points.depth)], first.depth)


def type_into(qtbot, view, row, column, text):
    view.setFocus()
    view.setCurrentIndex(view.rows.index(row, column))
    qtbot.keyClick(view, Key.Key_F2)
    editor = view.focusWidget()
    editor.selectAll()
    qtbot.keyClicks(editor, text)
    qtbot.keyClick(editor, Key.Key_Return)
    for _ in range(3):  # Qt commits later, and the table enters that later still.
        qtbot.wait(5)


def test_tops_are_typed_pasted_and_undone(bench, show, field, qtbot):
    panel = show("overview")
    panel.show_page("tops")
    view = panel.sheets["tops"]
    type_into(qtbot, view, 8, 2, "2440,5")
    assert [(top.name, top.depth) for top in bench.project.wells[8].tops] == [("Sand A", 2440.5)]
    assert view.currentIndex().row() == 9
    view.setCurrentIndex(view.rows.index(8, 2))
    QApplication.clipboard().setText("2441\t2530\n2442\t2531\n")
    qtbot.keyClick(view, Key.Key_V, CTRL)
    assert [top.depth for top in bench.project.wells[9].tops] == [2442, 2531]
    type_into(qtbot, view, 0, 1, "deep")
    assert "'deep' is not a number" in panel.problem.text()
    for _ in range(2):
        bench.document.undo_stack.undo()
    assert bench.project is field and view.rows.index(8, 2).data() == ""


def test_a_station_waits_until_its_row_is_whole(bench, show, field, qtbot):
    panel = show("overview")
    panel.show_page("survey")
    view = panel.sheets["survey"]
    for column, text in enumerate(("2700", "3")):
        type_into(qtbot, view, 2, column, text)
    assert bench.project is field and view.rows.index(2, 0).data() == "2700"
    type_into(qtbot, view, 2, 2, "45")
    assert bench.selection.well.path.stations()[-1].tolist() == [2700, 3, 45] and not panel.problem.text()


def test_a_cell_that_is_left_for_another_well_goes_to_its_own(bench, show, field, qtbot):
    panel = show("overview")
    panel.show_page("survey")
    rows = panel.sheets["survey"].rows
    rows.setData(rows.index(1, 1), "2")
    bench.selection.select(field.wells[1].id)
    qtbot.waitUntil(lambda: bench.project is not field)
    assert bench.project.wells[0].path.stations()[1, 1] == 2 and bench.project.wells[1:] == field.wells[1:]


def test_the_tree_is_searched_and_a_curve_renamed(bench, show, field, qtbot, monkeypatch):
    tree = show("project")
    bench.docks.all["events"].content()  # its planes are renamed by F2 too

    def listed():
        item, found = tree.itemAt(0, 0), []
        while item:
            found.append(item.text(0))
            item = tree.itemBelow(item)
        return found

    qtbot.keyClicks(tree.search, "syn-7 gamma")
    qtbot.waitUntil(lambda: listed() == ["Wells", "SYN-7", "Logs", "GR"])
    tree.remove_selected()  # SYN-1 is selected, and out of sight
    assert bench.project is field
    bench.selection.select(field.wells[6].id, Part("curve", "GR"))
    monkeypatch.setattr(dialogs, "ask_text", lambda *_: "GAMMA")
    tree.setFocus()
    qtbot.waitUntil(tree.hasFocus)
    qtbot.keyClick(tree, Key.Key_F2)
    assert bench.project.wells[6].curves[0].name == "GAMMA"
    tree.search.clear()
    qtbot.waitUntil(lambda: listed()[:13] == ["Wells", *(well.name for well in field.wells)])
