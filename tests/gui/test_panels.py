from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QComboBox

from fracstudio.analyses.corrections import renamed
from fracstudio.analyses.freshness import changed_inputs
from fracstudio.analyses.hand_work import hand_work
from fracstudio.analyses.registry import analyses
from fracstudio.gui import menus
from fracstudio.gui.forms import SettingsForm
from fracstudio.gui.selection import Part
from fracstudio.gui.table_view import TableView
from fracstudio.model.results import Note, Result
from fracstudio.model.table import Column, Table
from fracstudio.plots import theme
from tests.gui.hands import panel, texts, type_into

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def field(bench, demo, settle):
    bench.document.edit("Set up", demo)
    settle(bench)
    return bench


def test_an_empty_window_has_no_docks_and_its_buttons_say_what_is_missing(bench):
    assert all(dock.isHidden() for dock in bench.docks.all.values())
    bench.findChild(QAction, "planes").trigger()
    assert "Import an event catalog first" in bench.banner.text


def test_a_typed_setting_is_kept_and_used_and_a_wrong_one_is_explained(field, qtbot, settle):
    settings = panel(field, "settings")
    settings.choose("pay")
    type_into(qtbot, settings.form.editors["vsh_cutoff"], "abc")
    assert "is not a number" in texts(settings)
    assert not settings.run_button.isEnabled()
    type_into(qtbot, settings.form.editors["vsh_cutoff"], "0,25")
    qtbot.mouseClick(settings.run_button, LEFT)
    settle(field)
    assert field.project.wells[0].result("pay").recipe.all_settings["vsh_cutoff"] == 0.25


def test_a_result_says_when_its_input_has_changed_and_no_longer_after_undo(field, settle):
    field.findChild(QAction, "petrophysics").trigger()
    settle(field)
    well = field.project.wells[0]
    field.document.edit("Edit", well.with_curve(replace(well.curve("GR"), values=2 * well.curve("GR").values)))
    settle(field)
    assert "Out of date: GR" in texts(panel(field, "results"))
    field.document.undo_stack.undo()
    settle(field)
    assert "Out of date" not in texts(panel(field, "results"))


@pytest.mark.parametrize("key", ["aperture", "pay", "lithology"])
def test_renaming_a_well_leaves_results_up_to_date(demo, key):
    analysis = analyses()[key]
    project = analysis.apply(demo, analysis.execute(demo, demo.wells[3 if key == "lithology" else 0]))
    for well in project.wells[:2]:
        project = project.with_subject(renamed(project, well, f"{well.name} ST2"))
    results = [result for well in project.wells for result in well.results]
    assert results
    assert [changed_inputs(project, result) for result in results] == [[]] * len(results)


def test_the_tree_selects_and_removes_a_curve(field, qtbot):
    tree = panel(field, "project")
    tree.findItems("SYN-2", Qt.MatchFlag.MatchRecursive)[0].setExpanded(True)
    (item,) = tree.findItems("SP", Qt.MatchFlag.MatchRecursive)
    qtbot.mouseClick(tree.viewport(), LEFT, pos=tree.visualItemRect(item).center())
    assert (field.selection.well.name, field.selection.part) == ("SYN-2", Part("curve", "SP"))
    tree.remove_selected()
    assert [well.find_curve("SP") is None for well in field.project.wells[:3]] == [False, True, False]


def test_correcting_a_unit_changes_no_value(field, demo, qtbot, settle):
    field.selection.select(demo.wells[0].id, Part("curve", "AC"))
    properties = panel(field, "properties")
    settle(field)
    qtbot.keyClick(properties.widget().findChild(QComboBox, "unit"), Qt.Key.Key_Down)
    corrected = field.project.wells[0].curve("AC")
    assert corrected.unit == "us/m"
    assert corrected.values is demo.wells[0].curve("AC").values
    assert hand_work(field.project.wells[0]) == ["corrected families or units"]


def test_a_table_copies_in_the_order_that_it_is_sorted(field, demo):
    view = TableView(field, demo.wells[0].samples[0].table)
    view.sortByColumn(0, Qt.SortOrder.DescendingOrder)
    view.copy()
    header, *rows = QGuiApplication.clipboard().text().splitlines()
    assert header.startswith("APERTURE")
    assert [float(row.split("\t")[0]) for row in rows] == sorted(view.rows.table.columns[0].values, reverse=True)


@pytest.mark.parametrize("values", [[2.0, float("nan"), 3.0, 1.0], ["b", "", "c", "a"]])
def test_blank_cells_are_sorted_last_either_way(bench, values):
    view = TableView(bench, Table((Column.titled("Net pay", values),)))
    view.sortByColumn(0, Qt.SortOrder.DescendingOrder)
    assert view.rows.order.tolist() == [2, 0, 3, 1]
    view.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    assert view.rows.order.tolist() == [3, 0, 2, 1]


def test_the_list_of_shortcuts_has_the_windows_and_the_panels(field):
    table = menus.shortcuts(field).to_frame()
    assert table.set_index("Action").loc["Find planes", "Keys"] == "Ctrl+5"
    assert "Edit > Planes" in set(table["Where"])
    assert not table[table["Where"].isin(["File", "Edit", "View", "Analyse", "Help"])]["Keys"].duplicated().any()


def test_dark_colours_reach_the_tracks(field, settle):
    try:
        menus.use_look(field, "Dark")
        settle(field)
        assert theme.current().dark
        image = panel(field, "logs").grab().toImage().scaled(1, 1, mode=Qt.TransformationMode.SmoothTransformation)
        assert image.pixelColor(0, 0).lightness() < 110
    finally:
        menus.use_look(field, "Light")


def test_messages_leave_the_main_view_its_height(field, settle):
    field.docks.show("jobs")
    settle(field)
    heights = [field.docks.all["logs"].height()]
    for step in (lambda: field.notify("Done"), field.banner.clear_message) * 2:
        step()
        settle(field)
        heights.append(field.docks.all["logs"].height())
    assert max(heights) - min(heights) <= 4


def test_turning_to_a_result_scrolls_to_it_though_the_list_has_just_grown(field, demo, settle):
    def with_results(count):
        well = demo.wells[0]
        results = tuple(Result(f"R{n}", well.id, (Note("Done."),), key=f"r{n}") for n in range(count))
        field.document.edit("Run", demo.with_subject(replace(well, results=results)))

    with_results(1)
    results = panel(field, "results")
    settle(field)
    with_results(60)
    results.turn_to("r30")
    settle(field)
    assert results.contents.itemAt(5, 5).text(0) == "R30"


def test_by_eye_gives_back_the_width_that_it_borrows(field, settle):
    def width_of_logs_beside(key):
        field.docks.show(key)
        settle(field)
        return field.docks.all["logs"].width()

    usual = width_of_logs_beside("settings")
    assert width_of_logs_beside("by_eye") < usual - 50
    assert width_of_logs_beside("properties") == usual


def test_properties_stays_in_front_from_a_well_to_a_catalog(field, demo, settle):
    field.docks.show("properties")
    settle(field)
    field.selection.select(demo.catalogs[0].id)
    settle(field)
    assert field.docks.all["properties"].in_front


def test_no_field_of_a_form_is_cut_at_any_width(bench, demo, qtbot):
    settings = analyses()["pay"].settings_type
    qtbot.addWidget(form := SettingsForm(settings))
    form.show_settings(demo, demo.wells[0], settings())
    form.show()
    for width in range(200, 300):
        form.resize(width, 800)
        assert all(each.geometry().right() < form.width() for each in form.editors.values() if each.isVisible())


def test_a_unit_stays_with_its_number_in_the_properties(field, settle):
    shown = panel(field, "properties")
    settle(field)
    assert "2,663.5\N{NO-BREAK SPACE}m" in texts(shown)


def test_the_trees_menu_says_that_its_entries_export(field):
    tree = panel(field, "project")
    (exports,) = (action.menu() for action in tree.actions() if action.text() == "Export")
    assert field.commands["export_logs"] in exports.actions()
