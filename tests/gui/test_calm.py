"""At 1366 x 768, with every analysis in, the window still has room for the picture and says what to do next."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLabel, QMenu, QPushButton, QStyleOptionViewItem, QTabBar, QToolButton

import fracstudio as fs
from fracstudio.analyses.pay.calls import LEGEND, PAY
from fracstudio.analyses.registry import analyses
from fracstudio.demo.field import demo_field
from fracstudio.gui import dialogs
from fracstudio.gui.forms import SettingsForm
from fracstudio.gui.fractures.picker import TOOL as PICK_TOOL
from fracstudio.gui.importing.feature import FILTERS
from fracstudio.gui.next_steps import next_steps
from fracstudio.gui.tracks import edits
from fracstudio.gui.tracks.folding import IMAGES, MODELLED, Folding
from fracstudio.gui.widgets import ticked_in
from fracstudio.kinds.logs import FLAG_COLORS
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.plots.events.filters import Filter
from fracstudio.plots.tracks.depth import DepthAxis
from fracstudio.plots.tracks.track import TrackSet

LEFT = Qt.MouseButton.LeftButton
DEPTH = np.arange(1000.0, 1100.0)
NEW_WELL = Well("New", curves=(Curve("GR", np.linspace(20, 140, 100), "API", family="gr", depth=DEPTH),))


@pytest.fixture(scope="module")
def demo():
    """As the window opens it: with image logs, picks and core photographs."""
    return demo_field()


@pytest.fixture(scope="module")
def analysed(demo):
    project = replace(demo, wells=demo.wells[:2], catalogs=())
    for key in ("petrophysics", "fractures", "tight-rock"):
        project = fs.run(project, key, on=demo.wells[0].name)
    return project


@pytest.fixture
def show(bench, settle):
    def set_up(project):
        bench.document.edit("Set up", project)
        settle(bench)
        return bench.docks.all["logs"].content()

    return set_up


def tab_bars(bench):
    bars = bench.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return [bar for bar in bars if bar.isVisible() and bar.geometry().intersects(bench.rect())]


def titles_shown(view):
    return {title for title, width in zip(view.tracks.titles, np.diff(view.edges), strict=True) if width}


def test_the_toolbar_fits_and_lists_each_analysis_under_its_task(bench, show, demo):
    show(demo)
    buttons = [bench.toolbar.widgetForAction(each) for each in bench.toolbar.actions() if not each.isSeparator()]
    assert all(each.isVisible() for each in buttons)
    assert buttons[-1].geometry().right() < 0.7 * bench.width()
    menus = {each.text(): each.defaultAction().menu() for each in buttons}
    for key, analysis in analyses().items():
        words = "Analyse a frac job" if analysis.scope == "catalog" else "Analyse wells"
        assert bench.commands[key] in menus[words].actions()
    views = {menu.title(): [a.text() for a in menu.actions()] for menu in bench.menus["view"].findChildren(QMenu)}
    assert "Correlation" in views["Wells"]
    assert "Stereonet" in views["Frac job"]


def test_the_next_step_is_one_click_away_and_moves_on(bench, show, demo, settle, qtbot):
    show(Project(demo.wells[:1]))
    panel = bench.docks.all["next"].content()
    assert panel.widget().findChild(QLabel).text().startswith("SYN-1 has: Curves (9), Samples")
    first = panel.widget().findChild(QPushButton)
    assert first.text() == "Quick look"
    qtbot.mouseClick(first, LEFT)
    settle(bench)
    assert bench.selection.well.result("petrophysics")
    assert bench.docks.all["results"].in_front
    button = bench.toolbar.widgetForAction(bench.toolbar.actions()[-1])
    qtbot.waitUntil(lambda: button.text() == "Next: Fractures")
    bench.document.edit("", bench.selection.well.with_choices("petrophysics", {"porosity": "density"}))
    qtbot.waitUntil(lambda: button.text() == "Next: Update the selection")
    qtbot.mouseClick(button, LEFT)
    qtbot.waitUntil(lambda: button.text() == "Next: Fractures", timeout=60_000)


def test_every_step_that_is_offered_can_be_taken(bench, demo):
    for project in (demo, Project((NEW_WELL, Well("Empty")))):
        for subject in project.subjects:
            steps = [step.command for step in next_steps(project, subject)]
            assert steps
            assert set(steps) <= bench.commands.keys()
            for key in set(steps) & analyses().keys() - bench.launchers.keys():
                assert not analyses()[key].obstacle(project, subject), (subject.name, key)


@pytest.mark.parametrize("view, keys", [("logs", ["petrophysics", "fractures"]), ("events", ["stages", "planes"] * 2)])
def test_no_run_shrinks_the_main_view(bench, show, demo, settle, view, keys):
    show(Project(demo.wells[:1], demo.catalogs[:1]))
    bench.selection.select((demo.wells if view == "logs" else demo.catalogs)[0].id)
    bench.notify("A run takes this message away.")
    settle(bench)
    height = bench.docks.all[view].height()
    assert height >= 768 / 2
    for key in keys:
        bench.commands[key].trigger()
        settle(bench)
        assert [each.height() for each in bench.docks.all.values() if each.place == "views" and each.in_front] == [
            height
        ]


def test_a_resized_window_keeps_the_share_that_the_user_dragged(bench, show, analysed, settle, qtbot):
    show(analysed)
    dock = bench.docks.all["logs"]
    line, before = dock.geometry().bottomLeft() + QPoint(200, 2), dock.height()
    qtbot.mousePress(bench, LEFT, pos=line)
    qtbot.mouseMove(bench, line + QPoint(0, 40))
    settle(bench)
    qtbot.mouseRelease(bench, LEFT, pos=line + QPoint(0, 40))
    settle(bench)
    assert dock.height() == before + 40
    for height in (1000, 768):
        bench.resize(1366, height)
        qtbot.waitUntil(lambda height=height: abs(dock.height() - (before + 40) * height / 768) <= 2)


def test_picking_by_eye_brings_the_quick_look_onto_the_tracks(bench, show, analysed, qtbot):
    view = show(analysed).view
    assert "Sw" not in titles_shown(view)
    bench.commands["by_eye"].trigger()
    qtbot.waitUntil(lambda: "Sw" in titles_shown(view))


def test_the_logs_keep_their_room_with_many_results(bench, show, analysed):
    panel = show(analysed)
    view = panel.view
    assert view.window_shown.height >= 300
    assert view.edges[-1] <= view.viewport().width()
    assert {"Gamma ray", "Resistivity", "Porosity logs", "Stress"} <= titles_shown(view)
    assert panel.more.text() == f"{len(view.tracks.folded)} more tracks"
    assert "Minerals" not in titles_shown(view)

    bench.analysis_finished.emit("petrophysics")
    assert "Minerals" in titles_shown(view)
    panel.groups_menu.aboutToShow.emit()
    next(each for each in panel.groups_menu.actions() if each.text() == "Image logs and picks").trigger()
    assert {"Static", "Minerals"} <= titles_shown(view)


def test_an_edit_of_the_layout_keeps_the_tracks_that_are_put_away(bench, show, analysed):
    view = show(analysed).view
    before = list(view.tracks.titles)
    view.commit("Remove", edits.removed(view.layout_shown, before.index("Resistivity")))
    assert view.tracks.titles == [title for title in before if title != "Resistivity"]
    assert view.tracks.folded


def test_picking_has_the_whole_height_and_gives_it_back(bench, show, analysed, settle):
    panel, dock = show(analysed), bench.docks.all["logs"]
    height = dock.height()
    next(action for action, tool in panel.picker.tools.items() if tool is PICK_TOOL).setChecked(True)
    settle(bench)
    assert dock.height() > height + 150
    panel.picker.put_away()
    settle(bench)
    assert dock.height() == height
    assert bench.docks.all["results"].in_front


def test_tabs_are_those_that_the_data_call_for_and_all_are_in_sight(bench, show, analysed, demo, settle):
    show(Project((NEW_WELL,)))
    titles = {bar.tabText(tab) for bar in tab_bars(bench) for tab in range(bar.count())}
    assert titles == {"Logs", "Crossplot", "Analysis", "Properties"}
    show(replace(analysed, catalogs=demo.catalogs))
    bench.docks.show("curves")
    settle(bench)
    assert bench.width() == 1366
    for bar in tab_bars(bench):
        assert bar.tabRect(bar.count() - 1).right() <= bar.width()
        assert not any(arrow.isVisible() for arrow in bar.findChildren(QToolButton))


def test_a_double_click_on_a_lower_tab_opens_it_large(bench, show, analysed, qtbot):
    show(analysed)
    bar = next(bar for bar in tab_bars(bench) if bar.tabText(0) == "Results")
    qtbot.mouseDClick(bar, LEFT, pos=bar.tabRect(0).center())
    qtbot.waitUntil(bench.docks.all["results"].isFloating)


def test_no_button_moves_when_a_filter_comes_on(bench, show, demo, settle):
    show(Project(catalogs=demo.catalogs[:1]))
    panel = bench.docks.all["events"].content()
    settle(bench)
    widgets = [*panel.tools.findChildren(QToolButton), panel.views]
    before = [(each.geometry(), each.isVisible()) for each in widgets]
    panel.scene.set(filter=Filter(limits={"magnitude": (-2, None)}))
    settle(bench)
    assert panel.filter_bar.isVisible()
    assert [(each.geometry(), each.isVisible()) for each in widgets] == before


def test_bad_hole_can_be_marked_on_a_new_well(bench, show):
    picker = show(Project((NEW_WELL,))).picker
    (tool,) = [tool for action, tool in picker.tools.items() if action.isVisible() and tool.title == "Bad hole"]
    tool.use(bench.selection.well, 1010.0, 1020.0)
    assert bench.selection.well.with_hole_marks(np.zeros(100, bool), DEPTH)[[5, 15]].tolist() == [False, True]


def test_the_welcome_page_imports_as_the_file_menu_does(bench, monkeypatch):
    asked = []
    monkeypatch.setattr(dialogs, "ask_files", lambda _parent, *given: asked.append(given) or [])
    bench.welcome.findChild(QPushButton).click()
    assert asked == [("Import files", FILTERS)]


def test_fit_spans_the_logs_and_not_the_tops(data):
    tops = data / "logs/volve_f12_survey/Volve_well_picks_modified.csv"  # with the beds' dip at a few of them
    project = fs.import_files([data / "logs/volve_19a_core/15-9-19-A.las", tops])
    well = project.wells[0]
    assert well.tops[0].depth < 200
    assert TrackSet(project, well).extent(DepthAxis.of(well)) == pytest.approx((3500, 4095), abs=1)


@pytest.mark.parametrize("path", ["bakken", "wolfcamp/42303347740000.las"])
def test_a_well_of_many_curves_opens_with_the_usual_tracks(data, path):
    project = fs.import_files(data / "logs" / path)
    tracks = TrackSet(project, project.wells[0])
    assert [title for title in tracks.titles if title] == ["Gamma ray", "Resistivity", "Porosity logs"]
    assert max(len(picture.marks) for picture in tracks.pictures) == 3


def test_core_dots_keep_their_colour_whatever_shares_their_track(demo, analysed):
    def colours(project, layout=None):
        pictures = TrackSet(project, project.wells[0], layout).pictures
        drawn = (pair for each in pictures for pair in zip(each.entries, each.drawings, strict=True))
        return {entry.key: drawing.style.color for entry, drawing in drawn if entry.kind == "samples"}

    before = colours(demo)
    assert len(set(before.values())) == 2
    assert colours(analysed) == before
    tracks = TrackSet(analysed, analysed.wells[0]).tracks
    assert colours(analysed, tuple(replace(each, entries=each.entries[::-1]) for each in tracks)) == before


def test_the_empty_window_loads_no_heavy_library():
    start = "from fracstudio.gui.app import *; import sys; app = application(); MainWindow(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", start], capture_output=True, text=True, check=True).stdout.split()
    assert "fracstudio.gui.next_steps" in loaded
    assert not {"scipy", "sklearn", "pandas", "numba", "pyqtgraph", "matplotlib", "pyproj"} & set(loaded)


def test_the_fit_of_the_minerals_is_put_away_before_the_image_logs(show, analysed):
    tracks, folding = show(analysed).view.tracks, Folding()
    groups = folding.groups(tracks)
    shown = set()
    for width in range(600, 4000, 20):
        folded = folding.folded(tracks, width)
        shown.add(tuple(folded.isdisjoint(groups[group]) for group in (IMAGES, MODELLED)))
    assert shown == {(False, False), (True, False), (True, True)}


def test_a_quick_look_brings_the_logs_forward(bench, show, analysed, settle):
    show(analysed)
    bench.docks.show("crossplot")
    settle(bench)
    assert not bench.docks.all["logs"].in_front
    bench.analysis_finished.emit("petrophysics")
    settle(bench)
    assert bench.docks.all["logs"].in_front


def test_what_a_well_holds_is_cut_short_at_the_end(bench, show):
    show(Project((NEW_WELL,)))
    tree, option = bench.docks.all["project"].content(), QStyleOptionViewItem()
    (well,) = tree.findItems("New", Qt.MatchFlag.MatchRecursive)
    well.setExpanded(True)
    for item, mode in ((well, Qt.TextElideMode.ElideMiddle), (well.child(0), Qt.TextElideMode.ElideRight)):
        tree.itemDelegate().initStyleOption(option, tree.indexFromItem(item))
        assert option.textElideMode == mode


@pytest.mark.parametrize(
    ("key", "name", "used"), [("correlate", "curves", "GR"), ("fractures", "types", "Conductive fracture")]
)
def test_a_list_shows_ticked_what_is_used_while_nothing_is_chosen(qtbot, demo, key, name, used):
    settings = analyses()[key].settings_type
    qtbot.addWidget(form := SettingsForm(settings))
    form.show_settings(demo, demo.wells[0], settings())
    ticked = ticked_in(form.editors[name])
    assert used in ticked
    assert len(ticked) < form.editors[name].count()
    form.show_settings(demo, demo.wells[0], settings(**{name: (used,)}))
    assert ticked_in(form.editors[name]) == (used,)


def test_pay_has_one_colour():
    assert FLAG_COLORS["net_pay"] == LEGEND[PAY].color
