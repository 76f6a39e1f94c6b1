"""Picks in the real window: made and dragged on an image, and edited and selected in their panel."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QLineEdit, QMenu

import fracstudio as fs
from benchmarks.fractures import dark_points, drawn_well, picked_back, take_the_tool
from fracstudio.analyses.fractures import edits
from fracstudio.analyses.planes import make_plane
from fracstudio.attitude import poles_of
from fracstudio.demo.field import demo_field
from fracstudio.formats.store import load_project, save_project
from fracstudio.gui.fractures.hole_dialog import HoleDialog
from fracstudio.kinds.items import converted
from fracstudio.model.picks import PickList
from fracstudio.model.table import Table
from fracstudio.plots.events.stereonet import Layer
from tests.gui.hands import drag

LEFT = Qt.MouseButton.LeftButton


def show(bench, qtbot, *wells):
    bench.document.edit("Set up", fs.Project(wells))
    qtbot.wait(100)


def picks_of(bench):
    return PickList.of(bench.selection.well)


@pytest.mark.parametrize("reference, inclination", [("north", 35), ("high side", 70)])
def test_planes_in_a_deviated_well_are_picked_back_within_two_degrees(bench, qtbot, reference, inclination):
    well, planes = drawn_well(reference, inclination, 5)
    show(bench, qtbot, well)
    # Clicks fall on whole pixels, so each error moves by some tenths of a degree with the view's height.
    view = bench.docks.all["logs"].content().view
    view.setMaximumHeight(view.header_height + 578)
    assert picked_back(bench, planes)[0].max() < 2
    assert picks_of(bench).depth == pytest.approx([plane.depth for plane in planes], abs=0.01)
    (zones, *_) = fs.run(bench.project, "fractures").wells[0].result("fractures").all(Table)
    assert zones["Imaged"].values[0] == pytest.approx(36, abs=0.02)  # the image's length, and not the picks'


def test_a_pick_is_dragged_retyped_deleted_and_undone(bench, qtbot):
    well, (plane,) = drawn_well("high side", 50, 1)
    show(bench, qtbot, well)
    view = take_the_tool(bench)
    points = list(dark_points(view, plane.depth, [60, 180, 300]))
    for point in points:
        qtbot.mouseClick(view.viewport(), LEFT, pos=point)
    first, per_pixel = picks_of(bench), view.window_shown.per_pixel
    drag(qtbot, view, points[0], points[0] + QPoint(0, 40))
    assert picks_of(bench).depth == pytest.approx(first.depth + 40 * per_pixel, abs=1e-3)
    assert picks_of(bench).dip == pytest.approx(first.dip, abs=0.1)
    bench.document.undo_stack.undo()

    under, left, width = view.image_tracks()[0]
    before = under.overlays[0].sinusoid(0, "high side")
    x = left + under.x(width, before.lowest) - view.horizontalScrollBar().value()
    trough = QPoint(round(x), round(view.y_of(before.depth + before.amplitude)))
    drag(qtbot, view, trough, trough + QPoint(0, 30))
    after = view.image_tracks()[0][0].overlays[0].sinusoid(0, "high side")
    assert after.amplitude == pytest.approx(before.amplitude + 15 * per_pixel, abs=per_pixel)
    assert after.lowest == pytest.approx(before.lowest, abs=1)

    view.picking.fill_menu(menu := QMenu(view), view.in_scene(QPointF(trough + QPoint(0, 30))))
    next(action for action in menu.actions()[0].menu().actions() if action.text() == "Bedding").trigger()
    assert picks_of(bench).types.tolist() == ["Bedding"]
    qtbot.keyClick(view, Qt.Key.Key_Delete)
    assert not bench.selection.well.samples
    bench.document.undo_stack.undo()
    assert len(picks_of(bench)) == 1


@pytest.mark.parametrize("wrong", ["diameter", "survey", "reference", "first angle"])
def test_a_drawn_pick_follows_a_later_correction(bench, qtbot, tmp_path, wrong):
    right, planes = drawn_well("high side", 50, 2)
    (image,) = right.extras
    mistaken = {
        "diameter": right.with_choices("fractures", {"hole_diameter": 400}),
        "survey": replace(right, path=drawn_well("high side", 25, 2)[0].path),
        "reference": replace(right, extras=(replace(image, reference="north"),)),
        "first angle": replace(right, extras=(replace(image, first_angle=45),)),
    }
    show(bench, qtbot, mistaken[wrong])
    assert picked_back(bench, planes)[0].min() > 5
    typed = picks_of(bench).id_of(1)
    well = edits.changed(bench.selection.well, [typed], dip=33)
    save_project(bench.project.with_subject(well), tmp_path / "picked.frac")
    bench.document.edit("Open", load_project(tmp_path / "picked.frac"))
    bench.document.edit("Correct", replace(right, samples=bench.project.wells[0].samples))
    picks = picks_of(bench)
    cosine = poles_of(picks.dip, picks.dip_direction)[0] @ poles_of(planes[0].dip, planes[0].dip_direction)[0]
    assert abs(cosine) > np.cos(np.radians(2)) and picks.dip[1] == 33


def test_clicks_at_too_small_a_scale_zoom_in_and_make_no_pick(bench, qtbot):
    well, (plane,) = drawn_well("north", 20, 1)
    show(bench, qtbot, well)
    view = take_the_tool(bench)
    for x in (100, 200, 300):
        qtbot.mouseClick(view.viewport(), LEFT, pos=QPoint(x, round(view.y_of(plane.depth))))
    top, base = view.depths
    assert not bench.selection.well.samples and plane.depth - 1 < top < plane.depth < base


def test_what_a_true_dip_needs_is_asked_for_in_a_well_in_feet(bench, qtbot):
    well, (plane,) = drawn_well("high side", 50, 1)
    doubtful = replace(well.extras[0], reference="north", reference_assumed=True)
    show(bench, qtbot, converted(replace(well, curves=(), extras=(doubtful,)), "ft"))
    view = take_the_tool(bench)
    qtbot.mouseClick(view.viewport(), LEFT, pos=next(dark_points(view, plane.depth / 0.3048, [20])))
    dialog = bench.findChild(HoleDialog)
    qtbot.keyClicks(dialog.diameter, "8,5")
    dialog.reference.setCurrentIndex(1)
    dialog.accept()
    assert picked_back(bench, [plane._replace(depth=plane.depth / 0.3048)])[0].max() < 2


def test_the_panel_filters_edits_and_shares_its_selection(bench, qtbot):
    show(bench, qtbot, *demo_field().wells[:5])
    bench.docks.show("fracture_picks")
    panel, own = bench.docks.all["fracture_picks"].content(), picks_of(bench)
    qtbot.waitUntil(lambda: panel.table.rows.rowCount() == len(own))

    net = panel.dials.net
    x, y = net.pixels(Layer("", poles_of(own.dip[3], own.dip_direction[3]), "").places)[0]
    qtbot.mouseClick(panel.view.viewport(), LEFT, pos=panel.view.mapFromScene(net.mapToScene(QPointF(x, y))))
    (row,) = panel.table.selected_rows()
    assert bench.selection.picks == (own.id_of(row),) and own.dip[row] == pytest.approx(own.dip[3], abs=1)

    panel.table.edit(panel.table.rows.index(row, 1))
    qtbot.keyClicks(editor := panel.table.findChild(QLineEdit), "41,5")
    qtbot.keyClick(editor, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: bool(picks_of(bench).dip[row] == 41.5))
    assert panel.table.selected_rows().tolist() == [row]

    bench.selection.select_depths(bench.selection.well.depth)
    assert len(panel.table.selected_rows()) == len(own)
    for box, text in ((panel.wells, "All wells"), (panel.zone, "Sand A"), (panel.type, "Bedding")):
        box.setCurrentText(text)
        box.activated.emit(box.currentIndex())
    (zone,) = bench.project.find_zone(bench.selection.well, "Sand A")
    wanted = (own.types == "Bedding") & (own.depth >= zone.top) & (own.depth < zone.base)
    assert np.array_equal(panel.dials.picks.depth, own.depth[wanted])


def test_the_panel_shows_a_catalogs_planes_but_not_its_mechanisms(bench, qtbot):
    field = demo_field()
    catalog = next(each for each in field.catalogs if each.mechanisms)
    catalog = replace(catalog, planes=(make_plane(catalog, np.arange(50), "P1"),))
    pictures = []
    for each in (catalog, replace(catalog, mechanisms=None)):
        bench.document.edit("Set up", fs.Project(field.wells[:1], (each,)))
        bench.docks.show("fracture_picks")
        panel = bench.docks.all["fracture_picks"].content()
        qtbot.waitUntil(lambda net=panel.dials.net, each=each: bool(net.cloud and net.cloud.catalog is each))
        qtbot.wait(50)
        pictures.append(panel.view.grab().toImage())
    assert pictures[0] == pictures[1]


def test_the_panel_asks_what_the_azimuths_are(bench, qtbot, tmp_path):
    (tmp_path / "A-1.csv").write_text("Depth,Azimuth,Dip,Aperture\n10,30,40,0.2\n13,200,50,0.4\n")
    show(bench, qtbot, *fs.import_files([tmp_path / "A-1.csv"]).wells)
    bench.docks.show("fracture_picks")
    panel = bench.docks.all["fracture_picks"].content()
    qtbot.mouseClick(panel.answers["strike"], LEFT)
    assert picks_of(bench).dip_direction.tolist() == [120, 290] and not panel.asking.isVisible()
    panel.table.selectRow(0)
    panel.table.azimuths.aboutToShow.emit()
    panel.table.azimuths.actions()[0].trigger()
    assert picks_of(bench).dip_direction.tolist() == [30, 200]


def test_the_panel_rests_behind_the_logs_and_catches_up(bench, qtbot):
    show(bench, qtbot, demo_field().wells[0])
    bench.docks.show("fracture_picks")
    panel, count = bench.docks.all["fracture_picks"].content(), len(picks_of(bench))
    qtbot.waitUntil(lambda: panel.table.rows.rowCount() == count)
    bench.docks.show("logs")
    qtbot.waitUntil(lambda: not bench.docks.all["fracture_picks"].in_front)
    bench.document.edit("Add", edits.with_new_pick(bench.selection.well, 2450, 30, 40, "Fracture")[0])
    assert panel.table.rows.rowCount() == count
    bench.docks.show("fracture_picks")
    qtbot.waitUntil(lambda: panel.table.rows.rowCount() == count + 1)


def test_the_panel_gathers_again_after_a_cancel(bench, qtbot, monkeypatch):
    monkeypatch.setattr("fracstudio.gui.fractures.panel.MOST_AT_ONCE", 0)
    show(bench, qtbot, demo_field().wells[0])
    bench.docks.show("fracture_picks")
    panel, count = bench.docks.all["fracture_picks"].content(), len(picks_of(bench))
    qtbot.waitUntil(lambda: panel.table.rows.rowCount() == count)
    bench.document.edit("Add", edits.with_new_pick(bench.selection.well, 2450, 30, 40, "Fracture")[0])
    bench.jobs.cancel(bench.jobs.find("fracture_picks"))
    panel.wells.activated.emit(0)
    qtbot.waitUntil(lambda: panel.table.rows.rowCount() == count + 1)


def test_a_pick_that_is_gone_or_left_is_no_longer_selected(bench, qtbot):
    show(bench, qtbot, *demo_field().wells[:2])
    well, pick = edits.with_new_pick(bench.selection.well, 2450, 30, 40, "Fracture")
    bench.document.edit("Add", well)
    bench.selection.select_picks([pick, other := picks_of(bench).id_of(0)])
    bench.document.undo_stack.undo()
    assert bench.selection.picks == (other,)
    with qtbot.waitSignal(bench.selection.picks_changed, timeout=100):
        bench.selection.select(bench.project.wells[1].id)
