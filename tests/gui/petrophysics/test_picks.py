from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt

from fracstudio.analyses.freshness import out_of_date
from fracstudio.analyses.petrophysics.analysis import quick_look
from fracstudio.gui.petrophysics import edits
from fracstudio.gui.tracks.guides import placed_guides
from tests.gui import hands

KEY, SAND_A = "petrophysics", "tops:Sand A"
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def show(field, qtbot):
    """`show(title)` gives the By eye panel with that chart, on Sand A."""

    def chart(title):
        field.commands["by_eye"].trigger()
        panel = field.docks.all["by_eye"].content()
        qtbot.waitUntil(lambda: bool(field.guides))
        panel.charts.setCurrentText(title)
        panel.zones.setCurrentIndex(panel.zones.findData(SAND_A))
        panel.zones.activated.emit(0)
        qtbot.wait(30)
        return panel

    return chart


def drag(qtbot, widget, *places, before_release=lambda: None):
    hands.drag(qtbot, widget, *places, release=False)
    before_release()
    qtbot.mouseRelease(widget, LEFT, pos=places[-1])
    qtbot.wait(30)


def drag_in_plot(qtbot, panel, *places):
    pixels = (panel.view.mapFromScene(panel.plot.vb.mapViewToScene(QPointF(*place))) for place in places)
    drag(qtbot, panel.view.viewport(), *pixels)


def used(bench, place=0):
    look = quick_look(bench.project, bench.project.wells[place])
    return look.used[[zone.id for zone in look.zones].index(SAND_A)]


def on_water_line(parameters, porosity, sw=1):
    rt = parameters.a * parameters.rw / porosity**parameters.m / sw**parameters.n
    return np.log10([rt, porosity])


def baseline(bench, name):
    view = bench.docks.all["logs"].content().view
    lines = placed_guides(bench.guides, view.tracks, view.edges)
    line = next(each for each in lines if each.guide.title.startswith(f"{name} in Sand A"))
    return view, line, QPoint(round(line.x), round(view.y_of(2480)))


def test_a_baseline_dragged_on_the_track_moves_the_answer_and_is_one_step(field, show, qtbot):
    show("Gamma ray")
    before = field.project
    view, line, start = baseline(field, "Clean GR")

    def is_only_shown():
        assert field.project is before
        assert np.nanmean(view.tracks.well.curve("VSH_QL").values) < np.nanmean(before.wells[0].curve("VSH_QL").values)

    drag(qtbot, view.viewport(), start, start + QPoint(5, 0), start + QPoint(9, 0), before_release=is_only_shown)
    well = field.project.wells[0]
    wanted = line.scale.value((start.x() + 9 - line.left) / line.width)
    assert well.zone_settings[KEY] == {SAND_A: {"gr_clean": pytest.approx(wanted, abs=0.1)}}
    assert not any(out_of_date(field.project, each.result(KEY)) for each in field.project.wells)
    field.document.undo_stack.undo()
    assert field.project is before


def test_the_clean_line_stops_short_of_a_picked_shale_line(field, show, qtbot):
    panel = show("Gamma ray")
    panel.fields.edited.emit("gr_shale", 100.0)
    qtbot.wait(30)
    view, line, start = baseline(field, "Clean GR")
    drag(qtbot, view.viewport(), start, start + QPoint(6, 0), QPoint(int(line.left + line.width), start.y()))
    assert line.guide.value < used(field).gr_clean < 100


def test_the_pickett_lines_give_rw_m_and_n(field, show, qtbot):
    panel, first = show("Pickett"), used(field)
    start = on_water_line(first, 0.1)
    drag_in_plot(qtbot, panel, start, start + np.array([np.log10(2), 0]))
    slid = used(field)
    assert (slid.rw, slid.m) == (pytest.approx(2 * first.rw, rel=0.04), 2)
    ring = on_water_line(slid, 0.03)
    drag_in_plot(qtbot, panel, ring, ring - np.array([0.3, 0]))
    turned = used(field)
    assert turned.m == pytest.approx(1.7, abs=0.03)
    assert on_water_line(turned, 0.3) == pytest.approx(on_water_line(slid, 0.3), abs=0.005)
    start = on_water_line(turned, 0.2, sw=0.25)
    drag_in_plot(qtbot, panel, start, start + np.array([0.5 * np.log10(4), 0]))
    assert used(field).n == pytest.approx(2.5, abs=0.04)


def test_a_pick_for_the_field_replaces_the_wells_own_and_one_click_evaluates_the_rest(field, show, qtbot, settle):
    panel = show("Pickett")
    panel.fields.edited.emit("rw", 0.2)
    panel.scope.setCurrentIndex(1)
    panel.fields.edited.emit("rw", 0.1)
    assert used(field, 0).rw == used(field, 1).rw == 0.1
    assert not field.project.wells[0].zone_settings
    assert out_of_date(field.project, field.project.wells[1].result(KEY))
    edits.evaluate_field(field)
    settle(field)
    assert not any(out_of_date(field.project, each.result(KEY)) for each in field.project.wells)


def test_the_shale_point_and_the_cores_fit_are_dragged(field, show, qtbot):
    panel, first = show("Neutron-density"), used(field)
    drag_in_plot(qtbot, panel, (first.shale_neutron, first.shale_density), (0.45, 2.7))
    assert (used(field).shale_neutron, used(field).shale_density) == pytest.approx((0.45, 2.7), abs=0.01)
    panel = show("Core: permeability fit")
    assert (first.perm_intercept, first.perm_slope) == pytest.approx((-2, 20))
    drag_in_plot(qtbot, panel, (0.01, -1.8), (0.01, -1.3))
    assert (used(field).perm_intercept, used(field).perm_slope) == pytest.approx((-1.5, 20), abs=0.03)


def test_a_drag_beside_the_lines_selects_depths_and_the_lines_go_with_the_panel(field, show, qtbot):
    panel, before = show("Neutron-density"), field.project
    drag_in_plot(qtbot, panel, (-0.08, 2.2), (0.5, 2.2), (0.5, 2.5), (-0.08, 2.5))
    density = before.wells[0].curve("DEN").at(field.selection.depths).values
    assert field.project is before and len(density) > 50 and 2.19 < density.min() < density.max() < 2.51
    assert panel.picture().width() == 2 * panel.view.width()
    field.docks.show("settings")
    qtbot.waitUntil(lambda: not field.guides)


def test_a_long_well_is_evaluated_by_a_job_in_the_same_step(field, show, qtbot, settle, monkeypatch):
    panel, before = show("Pickett"), field.project
    monkeypatch.setattr(edits, "MOST_AT_ONCE", 100)
    start = on_water_line(used(field), 0.1)
    drag_in_plot(qtbot, panel, start, start + np.array([0.3, 0]))
    settle(field)
    well = field.project.wells[0]
    assert np.nanmean(well.curve("SW_QL").values) > np.nanmean(before.wells[0].curve("SW_QL").values)
    field.document.undo_stack.undo()
    assert field.project is before
    settle(field)


def test_a_well_without_core_drags_the_fit_on_the_fields_plugs(field, show, qtbot):
    field.document.edit("Remove the core", replace(field.project.wells[0], samples=()))
    panel = show("Core: permeability fit")
    assert "the field's plugs" in panel.hint.text()
    assert panel.plot.points.y == pytest.approx(20 * panel.plot.points.x - 2)
    drag_in_plot(qtbot, panel, (0.01, -1.8), (0.01, -1.3))
    assert (used(field).perm_intercept, used(field).perm_slope) == pytest.approx((-1.5, 20), abs=0.03)
    drag_in_plot(qtbot, panel, (0.02, 0), (0.12, 0), (0.12, -1.9), (0.02, -1.9))
    assert not len(field.selection.depths)


def test_a_plot_names_what_the_well_lacks(field, show):
    field.document.edit("Remove the core", replace(field.project.wells[0], samples=()))
    panel = show("Core: porosity check")
    assert panel.problem.text() == "This plot needs plugs that SYN-1 lacks: Core porosity."
    assert not panel.view.isVisible()


def test_a_water_zone_gives_rw(field):
    tool = next(tool for tool in field.depth_tools if tool.title == "Pick water zone")
    tool.use(field.selection.well, 2452, 2470)
    look = quick_look(field.project, field.project.wells[0])
    assert {look.source(place, "rw").key for place in range(4)} == {"water zone"}
    assert not out_of_date(field.project, field.project.wells[0].result(KEY))


def test_the_button_evaluates_only_the_other_wells_that_need_it(field, settle):
    first, other = field.project.wells
    field.commands[KEY].trigger()
    settle(field)
    assert field.project.wells[0].result(KEY) is not first.result(KEY)
    assert field.project.well(other.id) is other
    field.document.edit("Remove a result", other.without_result(KEY))
    field.commands[KEY].trigger()
    settle(field)
    assert field.project.well(other.id).result(KEY)
