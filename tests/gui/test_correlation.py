from dataclasses import replace

import pypdfium2
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QComboBox

import fracstudio as fs
from fracstudio.analyses.correlate.edits import least_sure_first
from fracstudio.gui.tracks.tops import TopDialog
from fracstudio.model.layout import Entry, Track
from fracstudio.plots.correlation.columns import template_named
from fracstudio.plots.tracks.templates import save_template
from tests.analyses.test_correlate import NAMES, PICKED, drilled

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def panel(bench, settle):
    unpicked = (replace(drilled(10), tops=()), replace(drilled(11, inclination=40), tops=()))
    bench.document.edit("Set up", fs.Project((*PICKED, *unpicked)))
    bench.commands["correlate"].trigger()
    settle(bench)
    assert bench.docks.all["correlation"].in_front
    return bench.docks.all["correlation"].content()


def point_of(panel, well, depth):
    picture, view = panel.view.picture, panel.view.view
    number = panel.section.wells.index(well.id)
    y = picture.header + picture.window(picture.columns[number], view).y(depth)
    return QPoint(round(picture.lefts[number] - view.left + 20), round(y))


def test_dragging_the_least_sure_makes_a_pick_carries_again_and_undoes_as_one(bench, panel, qtbot, settle):
    before = bench.project
    qtbot.mouseClick(panel.review.next, LEFT)
    well, proposal = panel.review.current
    assert (well, proposal) == least_sure_first(before.wells)[0]
    area = panel.view.viewport()
    qtbot.mousePress(area, LEFT, pos=point_of(panel, well, proposal.depth))
    qtbot.mouseMove(area, end := point_of(panel, well, proposal.depth + 4))
    qtbot.mouseRelease(area, LEFT, pos=end)
    settle(bench)
    (top,) = bench.project.well(well.id).tops
    assert (top.name, top.depth) == (proposal.name, pytest.approx(proposal.depth + 4, abs=0.6))
    assert panel.review.current
    assert all(
        after.result("correlate") is not before.well(after.id).result("correlate") for after in bench.project.wells
    )
    bench.document.undo_stack.undo()
    assert bench.project is before


def test_accepting_and_turning_down(bench, panel, qtbot, settle):
    qtbot.mouseClick(panel.review.next, LEFT)
    well, absent = panel.review.current
    qtbot.waitUntil(panel.view.hasFocus)
    qtbot.keyClick(panel.view, Qt.Key.Key_Delete)
    other, accepted = panel.review.current
    qtbot.keyClick(panel.view, Qt.Key.Key_Return)
    assert [top.name for top in bench.project.well(other.id).tops] == [accepted.name]
    settle(bench)
    qtbot.mouseClick(panel.review.accept_sure, LEFT)
    settle(bench)
    assert [top.name for top in bench.project.well(well.id).tops] == [name for name in NAMES if name != absent.name]
    assert not panel.review.isVisible()


def test_hanging_on_a_top_levels_it_also_where_it_is_proposed(panel):
    panel.hung_on.activated.emit(panel.hung_on.findText("Cedar"))
    assert [column.shown(column.named["cedar"]) for column in panel.view.picture.columns] == pytest.approx([0] * 8)


def test_a_double_click_adds_a_top(bench, panel, qtbot, settle):
    before, well = bench.project, bench.selection.well
    depth = (well.tops[0].depth + well.tops[1].depth) / 2
    qtbot.mouseDClick(panel.view.viewport(), LEFT, pos=point_of(panel, well, depth))
    dialog = bench.findChild(TopDialog)
    dialog.name.setEditText("Marker")
    dialog.accept()
    settle(bench)
    assert bench.project.well(well.id).tops[1].depth == pytest.approx(depth, abs=1.5)
    assert all("marker" in column.named for column in panel.view.picture.columns)
    bench.document.undo_stack.undo()
    assert bench.project is before


def test_a_drawn_section_keeps_its_order_and_goes_into_a_picture_and_the_report(bench, panel, tmp_path):
    ids = tuple(bench.project.wells[number].id for number in (6, 0, 3))
    bench.selection.select_several(ids, ordered=True)
    bench.selection.select(ids[1])
    assert panel.section.wells == ids
    assert panel.image().width() == 2 * panel.view.picture.width
    panel.keep_for_report()
    fs.save_project(bench.project, tmp_path / "field.frac")
    fs.write_report(fs.load_project(tmp_path / "field.frac"), tmp_path / "field.pdf")
    texts = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(tmp_path / "field.pdf")]
    (text,) = (text for text in texts if "Solid lines are picks" in text)
    assert text.index("W-10") < text.index("W-0") < text.index("W-3")
    assert "W-2" not in text


def test_a_drawn_section_limits_no_run_to_its_wells(bench, panel, settle):
    ids = tuple(bench.project.wells[number].id for number in (6, 0, 3))
    bench.selection.select_several(ids, ordered=True)
    bench.commands["petrophysics"].trigger()
    settle(bench)
    assert all(well.result("petrophysics") for well in bench.project.wells)
    assert panel.section.wells == ids


def test_of_very_many_selected_wells_the_nearest_are_shown(bench, panel, monkeypatch):
    monkeypatch.setattr("fracstudio.analyses.correlate.section.MOST_WELLS", 3)
    bench.selection.select_several(well.id for well in bench.project.wells)
    assert len(panel.section.wells) == 3
    assert bench.selection.well.id in panel.section.wells


def test_the_form_is_that_of_the_next_step_until_one_is_taken_up(bench, settle):
    bench.document.edit("Set up", fs.Project((PICKED[0], replace(PICKED[1], tops=()))))
    settle(bench)
    form = bench.docks.all["settings"].content()
    picker = form.findChild(QComboBox)
    assert picker.currentData() == "petrophysics"
    bench.selection.select(bench.project.wells[1].id)
    assert picker.currentData() == "correlate"
    form.choose("lithology")
    bench.selection.select(bench.project.wells[0].id)
    assert picker.currentData() == "lithology"


def test_a_table_of_zones_is_shown_and_can_be_made_tops(bench, settle, tmp_path):
    rows = [f"{well.name},{top.name},{top.depth},{top.depth + 9}" for well in PICKED for top in well.tops]
    (table := tmp_path / "zones.csv").write_text("\n".join(["well,formation,top_m,base_m", *rows]))
    bench.document.edit("Set up", fs.import_files(table, fs.Project(tuple(replace(w, tops=()) for w in PICKED))))
    bench.docks.show("correlation")
    panel = bench.docks.all["correlation"].content()
    settle(bench)
    assert not bench.selection.well.tops
    assert [marker.name for marker in panel.view.picture.columns[0].markers] == list(NAMES)
    panel.make_tops_of_zones()
    assert [top.depth for top in bench.selection.well.tops] == pytest.approx([top.depth for top in PICKED[0].tops])


def test_a_templates_pictures_are_left_out_of_the_panel():
    gamma = Track(entries=(Entry("curve", family="gr"),))
    save_template("Cored", (gamma, Track(entries=(Entry("photos"),))))
    assert [[entry.kind for entry in track.entries] for track in template_named("Cored")] == [["curve"]]
