"""What is out of date and Update, the layers of settings, and the choices in Properties."""

from dataclasses import replace
from threading import Event

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QPushButton

from fracstudio.analyses.freshness import changed_inputs
from fracstudio.analyses.registry import analyses
from fracstudio.analyses.running import run_on_all
from fracstudio.gui import dialogs, running
from fracstudio.gui.panels.results import ALL_WELLS
from fracstudio.gui.selection import Part
from fracstudio.gui.table_view import TableView
from fracstudio.model.intervals import Intervals
from fracstudio.model.project import Project
from tests.gui.hands import panel, texts, type_into

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def field(bench, demo, settle):
    """Three wells, each with its quick look. Rw is typed, so that none takes it from another."""
    project, analysis = Project(demo.wells[:3]).with_choices("petrophysics", {"rw": 0.08}), analyses()["petrophysics"]
    bench.document.edit("Set up", analysis.apply(project, run_on_all(analysis, project).results))
    settle(bench)
    return bench


def change_gamma(bench, *wells):
    changed = (well.with_curve(replace(well.curve("GR"), values=well.curve("GR").values ** 1.1)) for well in wells)
    bench.document.edit("Edit", bench.project.with_subjects(changed))


def stale(bench):
    return [well.name for well in bench.project.wells if changed_inputs(bench.project, well.result("petrophysics"))]


def marked(bench):
    return [item.title for item in panel(bench, "project").subject_items.values() if "Out of date" in item.toolTip(0)]


def test_the_notice_updates_its_well_and_the_menu_the_field_each_as_one_edit(field, qtbot, settle):
    change_gamma(field, *field.project.wells[:2])
    results = panel(field, "results")
    settle(field)
    assert marked(field) == ["SYN-1", "SYN-2"]
    qtbot.mouseClick(results.notice.update_button, LEFT)
    settle(field)
    assert stale(field) == marked(field) == ["SYN-2"]
    assert not results.notice.isVisible()
    field.commands["undo"].trigger()
    field.commands["update_field"].trigger()
    settle(field)
    assert stale(field) == marked(field) == []
    field.commands["undo"].trigger()
    assert stale(field) == ["SYN-1", "SYN-2"]


def test_update_keeps_an_edit_made_meanwhile_and_changes_nothing_if_cancelled(field, settle, monkeypatch):
    go_on = Event()
    monkeypatch.setattr(running.precompile, "wait", lambda _: go_on.wait(10))
    change_gamma(field, field.project.wells[0])
    before = field.project
    field.jobs.cancel(running.update(field))
    go_on.set()
    settle(field)
    assert field.project is before
    running.update(field)
    field.document.edit("Rename", replace(field.project.wells[0], name="Renamed"))
    settle(field)
    assert (field.project.wells[0].name, stale(field)) == ("Renamed", [])


def test_update_says_what_it_could_not_make_again(field, settle):
    well = field.project.wells[0]
    field.document.edit("Edit", replace(well, curves=tuple(curve for curve in well.curves if curve.is_computed)))
    field.commands["update"].trigger()
    settle(field)
    assert "of SYN-1 was not updated" in field.banner.text


def test_a_setting_is_the_wells_until_it_is_used_for_all(field, qtbot):
    settings = panel(field, "settings")
    settings.choose("aperture")
    origin = settings.form.origins["seed"]
    assert origin.isHidden()
    field.document.edit("Edit", field.project.wells[2].with_choices("aperture", {"seed": 9}))
    type_into(qtbot, settings.form.editors["seed"], "5")
    assert [well.own_settings("aperture") for well in field.project.wells] == [{"seed": 5}, {}, {"seed": 9}]
    assert origin.text() == "well"
    origin.click()
    menu = QApplication.activePopupWidget()
    menu.actions()[0].trigger()
    menu.close()
    assert field.project.own_settings("aperture") == {"seed": 5}
    assert not any(well.settings for well in field.project.wells)
    assert origin.text() == "field"
    qtbot.mouseClick(settings.reset_button, LEFT)
    assert "aperture" not in field.project.settings


def test_a_setting_of_the_field_takes_the_place_of_the_wells_own(field, qtbot):
    field.document.edit("Edit", field.project.wells[0].with_choices("pay", {"vsh_cutoff": 0.1}))
    settings = panel(field, "settings")
    settings.choose("pay")
    type_into(qtbot, settings.form.editors["vsh_cutoff"], "0.3")
    assert [field.project.chosen("pay", well) for well in field.project.wells] == [{"vsh_cutoff": 0.3}] * 3


def test_properties_show_a_curves_recipe_and_choose_the_preferred_one(field, settle):
    well = field.project.wells[0]
    field.document.edit("Edit", well.with_curve(replace(well.curve("GR"), name="GR2")))
    properties, shale = panel(field, "properties"), well.curve("VSH_QL")
    field.selection.select(well.id, Part("curve", shale.id, shale.result))
    settle(field)
    assert "Made by Quick look" in texts(properties)
    assert "Inputs" in texts(properties)
    field.selection.select(well.id, Part("curve", "GR2"))
    settle(field)
    properties.widget().findChild(QCheckBox, "preferred").click()
    assert field.project.wells[0].preferred_curve("gr").name == "GR2"
    assert stale(field) == ["SYN-1"]


def test_properties_choose_the_zones_and_rename_one_in_every_well(field, qtbot, settle, monkeypatch):
    well = field.project.wells[0]
    units = Intervals.labelled("Flow units", "zones", [(well.depth[0], well.depth[-1], "Unit 1")])
    field.document.edit("Edit", well.with_intervals(units))
    properties = panel(field, "properties")
    settle(field)
    qtbot.keyClick(properties.widget().findChild(QComboBox, "zoning"), Qt.Key.Key_Up)
    settle(field)
    assert field.project.zoning == "tops"
    monkeypatch.setattr(dialogs, "ask_text", lambda *_: "Cap")
    properties.widget().findChild(QPushButton, "rename zone").click()
    assert [field.project.zones_of(well)[0].zone.name for well in field.project.wells] == ["Cap"] * 3


def test_a_page_gathers_all_wells_in_the_preferred_unit_and_says_which_are_out_of_date(field, settle):
    pay = analyses()["pay"]
    field.document.edit("Pay", pay.apply(field.project, run_on_all(pay, field.project).results))
    results = panel(field, "results")
    results.turn_to("pay", ALL_WELLS)
    settle(field)
    rows = results.page.widget().findChild(TableView).rows
    assert set(rows.table["well"].values) == {"SYN-1", "SYN-2", "SYN-3"}
    gross = rows.table["Gross"].values
    field.set_length_unit("ft")
    change_gamma(field, field.project.wells[1])
    settle(field)
    rows = results.page.widget().findChild(TableView).rows
    assert rows.shown["Gross"].shown_heading == "Gross (ft)"
    assert rows.shown["Gross"].values == pytest.approx(gross / 0.3048)
    assert "SYN-2" in texts(results.notice)
