import json
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QLocale, QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QDropEvent, QImage
from PySide6.QtWidgets import QMenu

from fracstudio.formats.project_file import ProjectFile
from fracstudio.formats.store import load_project, save_project
from fracstudio.gui import dialogs
from fracstudio.gui.depth_tools import DepthTool
from fracstudio.gui.panels.project_tree import CURVE_MIME
from fracstudio.gui.tracks import menus
from fracstudio.gui.tracks.style_dialog import StyleDialog
from fracstudio.gui.tracks.tops import TopDialog
from fracstudio.lengths import preferred_unit
from fracstudio.model.plane import Tadpole
from fracstudio.model.project import Project
from fracstudio.model.record import Deferred
from fracstudio.model.results import Result
from fracstudio.model.well import Well
from fracstudio.model.zones import Top

LEFT = Qt.MouseButton.LeftButton


class Logs:
    """The panel, handled with the mouse."""

    def __init__(self, bench, qtbot):
        self.bench, self.qtbot = bench, qtbot
        bench.docks.show("logs")
        self.panel = bench.docks.all["logs"].content()
        self.view = self.panel.view
        qtbot.waitUntil(lambda: self.view.tracks is not None)
        qtbot.wait(20)

    @property
    def names(self):
        return [[drawing.name for drawing in picture.drawings] for picture in self.view.tracks.pictures]

    def place(self, name):
        return next((place, names.index(name)) for place, names in enumerate(self.names) if name in names)

    def style(self, name):
        place, number = self.place(name)
        return self.view.tracks.pictures[place].drawings[number].style

    def header(self, name):
        place, number = self.place(name)
        box = self.view.tracks.pictures[place].header_boxes(1, self.view.header_height)[number]
        return QPoint(int(self.view.edges[place : place + 2].mean()), int(box.center().y()))

    def at(self, depth):
        return QPoint(self.header("DEN").x(), round(self.view.y_of(depth)))

    def drag(self, start, end):
        self.qtbot.mousePress(self.view.viewport(), LEFT, pos=start)
        self.qtbot.mouseMove(self.view.viewport(), (start + end) / 2)
        self.qtbot.mouseMove(self.view.viewport(), end)
        self.qtbot.mouseRelease(self.view.viewport(), LEFT, pos=end)

    def choose(self, point, *path):
        """From the menu of a right click, or with no point from the Tracks menu."""
        menu = QMenu(self.panel)
        menus.fill_context_menu(menu, self.view, QPointF(point)) if point else menus.fill_layout_menu(menu, self.view)
        for text in path[:-1]:
            menu = next(each for each in menu.findChildren(QMenu) if each.title() == text)
        next(action for action in menu.actions() if action.text().startswith(path[-1])).trigger()

    def drop(self, well, curve, point):
        data = QMimeData()
        data.setData(CURVE_MIME, json.dumps({"well": well.id, "curve": curve}).encode())
        self.view.dropEvent(QDropEvent(point, Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier))

    def dialog(self, kind):
        return next(each for each in self.bench.findChildren(kind) if each.isVisible())


@pytest.fixture
def logs(bench, qtbot, demo):
    bench.document.edit("Set up", Project(demo.wells))
    return Logs(bench, qtbot)


def test_curves_and_tracks_are_dragged_and_every_drag_is_one_undo(logs):
    before, stack = logs.names, logs.bench.document.undo_stack
    logs.drag(logs.header("AC"), logs.header("GR"))
    assert logs.names[1] == ["GR", "SP", "CAL", "AC"]
    logs.drag(logs.header("SP"), QPoint(int(logs.view.edges[1]), 200))
    assert logs.names[1:3] == [["SP"], ["GR", "CAL", "AC"]]
    logs.drag(QPoint(logs.header("LLD").x(), 8), QPoint(1, 8))
    assert logs.names[0] == ["LLD", "LLS", "MSFL"]
    edge = int(logs.view.edges[1])
    logs.drag(QPoint(edge, 40), QPoint(edge - 25, 40))
    assert logs.view.edges[1] == pytest.approx(edge - 25, abs=1)
    for _ in range(4):
        stack.undo()
    assert logs.names == before
    assert logs.bench.selection.well.layout is None


def test_curves_are_hidden_and_come_back_from_the_tree_or_the_menu(logs, demo):
    logs.choose(logs.header("SP"), "Hide SP")
    logs.choose(logs.header("LLD"), "Remove the track")
    assert logs.names[1:4] == [["GR", "CAL"], ["Depth"], ["DEN", "CNL", "AC"]]
    logs.drop(demo.wells[1], "SP", logs.header("DEN"))
    assert "another well" in logs.bench.banner.text
    logs.drop(demo.wells[0], "SP", logs.header("DEN"))
    logs.choose(logs.header("GR"), "Add a track", "LLS")
    assert logs.names[1:5] == [["GR", "CAL"], ["LLS"], ["Depth"], ["DEN", "CNL", "AC", "SP"]]
    assert logs.style("SP").color != logs.style("CNL").color


def test_a_double_click_edits_the_scale(logs, qtbot):
    qtbot.mouseDClick(logs.view.viewport(), LEFT, pos=logs.header("LLD"))
    dialog = logs.dialog(StyleDialog)
    for typed, problem in (
        ("0", "above zero"),
        ("", "Type a number"),
        ("x", "not a number"),
        ("2000", "must differ"),
        ("1", ""),
    ):
        dialog.left.setText(typed)
        assert problem in dialog.problem.text()
    dialog.set_color("#102030")
    assert logs.style("LLS").scale.left == 1
    dialog.reject()
    assert logs.style("LLS").scale.left == 0.2

    qtbot.mouseDClick(logs.view.viewport(), LEFT, pos=logs.header("LLD"))
    dialog = logs.dialog(StyleDialog)
    dialog.right.setText("200")
    dialog.together.setChecked(False)
    dialog.fill.setCurrentText("To the left edge")
    qtbot.keyClick(dialog.right, Qt.Key.Key_Return)
    assert (logs.style("LLD").scale.right, logs.style("LLS").scale.right, logs.style("LLD").fill) == (200, 2000, "left")
    assert logs.bench.document.undo_stack.undoText() == "Restyle LLD"


def test_a_job_that_ends_during_an_edit_loses_nothing(logs, qtbot, demo):
    well = demo.wells[0]
    logs.view.open_style(*logs.place("GR"))
    (dialog := logs.dialog(StyleDialog)).right.setText("200")
    logs.bench.document.edit(
        "Run", well.with_result(Result("R", well.id, (replace(well.curve("AC"), name="NEW"),), key="r"))
    )
    qtbot.keyClick(dialog.right, Qt.Key.Key_Return)
    assert logs.style("GR").scale.right == 200
    assert logs.place("NEW")

    qtbot.mousePress(logs.view.viewport(), LEFT, pos=logs.at(well.tops[1].depth))
    qtbot.mouseMove(logs.view.viewport(), logs.at(2500))
    logs.bench.selection.select(demo.wells[1].id)
    qtbot.mouseRelease(logs.view.viewport(), LEFT, pos=logs.at(2500))
    assert [each.tops for each in logs.bench.project.wells] == [each.tops for each in demo.wells]


def test_tops_are_added_moved_renamed_and_deleted(logs, qtbot):
    def tops():
        return {top.name: top.depth for top in logs.bench.selection.well.tops}

    logs.view.show_depths(2450, 2500)
    next(iter(logs.panel.picker.tools)).setChecked(True)
    qtbot.mouseClick(logs.view.viewport(), LEFT, pos=logs.at(2470))
    qtbot.keyClicks((dialog := logs.dialog(TopDialog)).name, "New")
    dialog.accept()
    assert tops()["New"] == pytest.approx(2470, abs=0.2)
    next(iter(logs.panel.picker.tools)).setChecked(False)
    logs.drag(logs.at(2470), logs.at(2480))
    assert tops()["New"] == pytest.approx(2480, abs=0.2)
    qtbot.mouseDClick(logs.view.viewport(), LEFT, pos=logs.at(2480))
    (dialog := logs.dialog(TopDialog)).name.setEditText("R&D")
    dialog.depth_box.setText("2490")
    dialog.accept()
    assert (tops()["R&D"], len(tops())) == (2490, 5)
    logs.choose(logs.at(2490), "Delete the top R&&D")
    assert len(tops()) == 4


@pytest.mark.parametrize("way", ["drag", "type", "rename"])
def test_an_accepted_top_that_is_moved_is_the_users_own_pick(logs, qtbot, way):
    logs.bench.document.edit("Accept", replace(logs.view.well, tops=(Top("Cap", 2470.0, edited=True, accepted=True),)))
    logs.view.show_depths(2450, 2500)
    if way == "drag":
        logs.drag(logs.at(2470), logs.at(2480))
    else:
        qtbot.mouseDClick(logs.view.viewport(), LEFT, pos=logs.at(2470))
        (dialog := logs.dialog(TopDialog)).name.setEditText("Seal")
        if way == "type":
            dialog.depth_box.setText("2480")
        dialog.accept()
    assert logs.view.well.tops[0].accepted == (way == "rename")


def test_the_tops_dialog_reads_no_other_well_of_a_large_field(bench, tmp_path):
    wells = tuple(Well(f"W{number}", tops=(Top("Cap", 100.0 + number),)) for number in range(150))
    save_project(Project(wells), path := tmp_path / "field.frac")
    bench.document.replace(project := load_project(path), ProjectFile(path))
    dialog = TopDialog(bench, project.wells[0], project.wells[0].tops[0])
    assert "149 other wells" in dialog.everywhere.text()
    assert isinstance(project.wells[-1].peek("tops"), Deferred)


def test_a_drag_selects_samples_or_goes_to_the_tool(bench, qtbot, demo):
    used = []
    bench.depth_tools.append(DepthTool("Try", "pencil", "", lambda *given: used.append(given), lambda well: well.tops))
    bench.document.edit("Set up", Project(demo.wells))
    logs = Logs(bench, qtbot)
    logs.view.show_depths(2450, 2500)
    logs.drag(logs.at(2480), logs.at(2460))
    assert bench.selection.depths[[0, -1]] == pytest.approx([2460, 2480], abs=0.3)
    (action := list(logs.panel.picker.tools)[-1]).setChecked(True)
    logs.drag(logs.at(2490), logs.at(2470))
    assert used == [(demo.wells[0], pytest.approx(2470, abs=0.2), pytest.approx(2490, abs=0.2))]
    bench.selection.select(demo.wells[-1].id)
    assert logs.panel.picker.tool is None
    assert not action.isVisible()


def test_the_scale_box_the_axis_and_the_status_line(logs, qtbot, demo):
    logs.bench.selection.select(demo.wells[-1].id)
    logs.panel.scale.setEditText("1:1,500")
    qtbot.keyClick(logs.panel.scale.lineEdit(), Qt.Key.Key_Return)
    assert logs.view.ratio == pytest.approx(1500)
    qtbot.keyClick(logs.panel.unit, Qt.Key.Key_Down)
    qtbot.keyClick(logs.panel.reference, Qt.Key.Key_Down)
    assert logs.panel.scale.currentText() == "1:1500"
    well = demo.wells[-1]
    depth = well.depth[200]
    logs.view.hover(QPointF(100, logs.view.y_of(depth)))
    vertical = -well.path.at(np.array([depth]))[0, 2]
    status = logs.bench.statusBar().currentMessage()
    assert status.startswith(f"TVD {vertical / 0.3048:.2f} ft    MD {depth / 0.3048:.2f} ft")
    assert f"GR {well.curve('GR').values[200]:.4g} API" in status


def test_a_saved_template_serves_other_wells(logs, demo, settle, monkeypatch):
    logs.choose(None, "Triple combo")
    logs.choose(logs.header("SP"), "Hide SP")
    mine = logs.names
    monkeypatch.setattr(dialogs, "ask_text", lambda *_: "Mine")
    logs.choose(None, "Save as a template")
    logs.bench.selection.select(demo.wells[1].id)
    assert logs.names != mine
    logs.choose(None, "Mine")
    assert logs.names == mine
    logs.choose(None, "Use this layout for every well")
    settle(logs.bench)
    logs.bench.selection.select(demo.wells[4].id)
    assert logs.names == mine
    logs.choose(None, "The usual tracks")
    assert logs.names[0] == ["GR", "SP", "CAL"]


def test_a_click_on_a_tadpole_selects_its_plane(logs, qtbot, demo, monkeypatch):
    cut = Tadpole(2480, 90, 120, "P1", demo.catalogs[1].id, "plane")
    monkeypatch.setattr("fracstudio.plots.tracks.contents.tadpoles", lambda *_: (cut,))
    logs.bench.document.edit("Add catalogs", replace(logs.bench.project, catalogs=demo.catalogs))
    edge = logs.view.edges[logs.place("Dip")[0] + 1]
    qtbot.mouseClick(logs.view.viewport(), LEFT, pos=QPoint(int(edge) - 13, round(logs.view.y_of(2480))))
    selection = logs.bench.selection
    assert (selection.subject, selection.catalog, selection.plane_ids) == (demo.wells[0], demo.catalogs[1], ("plane",))


def test_save_as_a_picture(logs, settle, tmp_path, monkeypatch):
    monkeypatch.setattr(dialogs, "ask_save_path", lambda *_: tmp_path / "logs.png")
    next(action for action in logs.panel.findChildren(QAction) if "picture" in action.text()).trigger()
    settle(logs.bench)
    picture = QImage(str(tmp_path / "logs.png"))
    assert picture.width() >= 2 * logs.view.edges[-1]
    assert len({picture.pixel(x, picture.height() // 2) for x in range(picture.width())}) > 30


def test_a_menu_that_outlives_its_curve_changes_nothing(logs):
    menus.fill_layout_menu(menu := QMenu(logs.panel), logs.view)
    well = logs.bench.selection.well
    logs.bench.document.edit("Remove", replace(well, curves=tuple(c for c in well.curves if c.name != "GR")))
    project = logs.bench.project
    next(action for action in menu.findChild(QMenu).actions() if action.text().startswith("GR")).trigger()
    assert logs.bench.project is project
    assert "changed while the menu was open" in logs.bench.banner.text


@pytest.mark.parametrize("typed", ["2450.5", "2450,5"])
def test_a_top_is_read_with_either_decimal_mark_in_german(logs, qtbot, request, typed):
    usual = QLocale()
    request.addfinalizer(lambda: QLocale.setDefault(usual))
    QLocale.setDefault(QLocale("de_DE"))
    logs.choose(logs.at(2470), "Add a top here")
    qtbot.keyClicks((dialog := logs.dialog(TopDialog)).name, "New")
    dialog.depth_box.setText("2.450,5")
    dialog.accept()
    assert dialog.isVisible() and "not a number" in dialog.problem.text()
    dialog.depth_box.selectAll()
    qtbot.keyClicks(dialog.depth_box, typed)
    qtbot.keyClick(dialog.depth_box, Qt.Key.Key_Return)
    assert {top.name: top.depth for top in logs.bench.selection.well.tops}["New"] == 2450.5


@pytest.mark.parametrize("everywhere", [False, True])
def test_a_renamed_top_keeps_its_parameters(logs, qtbot, everywhere):
    project = logs.bench.project
    span = project.zones_of(project.wells[0])[1]
    logs.bench.document.edit("Dolomite", project.with_settings("petrophysics", {"m": 2.5}, span.zone.id))
    qtbot.mouseDClick(logs.view.viewport(), LEFT, pos=logs.at(span.top))
    (dialog := logs.dialog(TopDialog)).name.setEditText("Zechstein")
    dialog.everywhere.setChecked(everywhere)
    dialog.accept()

    project = logs.bench.project
    renamed = project.zones_of(project.wells[0])[1]
    assert (renamed.zone.name, renamed.top) == ("Zechstein", span.top)
    assert project.chosen("petrophysics", project.wells[0], renamed.zone.id)["m"] == 2.5
    assert bool(project.find_zone(project.wells[1], "Zechstein")) == everywhere


def test_the_unit_box_is_the_one_preference(logs, qtbot):
    depths = logs.view.depths
    qtbot.keyClick(logs.panel.unit, Qt.Key.Key_Down)
    assert (preferred_unit(), logs.view.axis.unit) == ("ft", "ft")
    assert logs.view.depths == pytest.approx(depths)
    logs.bench.set_length_unit("m")
    assert (logs.panel.unit.currentText(), logs.view.axis.unit) == ("m", "m")


def test_a_curve_is_made_the_preferred_one_from_its_menu(logs, demo):
    well = demo.wells[0]
    logs.bench.document.edit("Import", well.with_curve(replace(well.curve("GR"), name="GR2", source="run2.las")))
    logs.choose(logs.header("GR2"), "Prefer GR2")
    assert logs.bench.selection.well.preferred_curve("gr").name == "GR2"
