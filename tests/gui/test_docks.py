from dataclasses import replace

from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QTabBar

from fracstudio.model.project import Project


def choose_on_tab(bench, qtbot, title, command):
    qtbot.wait(30)
    bar, tab = next(
        (bar, tab)
        for bar in bench.findChildren(QTabBar)
        for tab in range(bar.count())
        if bar.isVisible() and bar.tabText(tab) == title
    )
    at = bar.tabRect(tab).center()
    QApplication.sendEvent(bar, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, bar.mapToGlobal(at)))
    menu = QApplication.activePopupWidget()
    next(action for action in menu.actions() if action.text() == command).trigger()
    menu.close()


def test_a_tab_floats_and_closes_its_panel(bench, qtbot, demo):
    bench.document.edit("Set up", Project(demo.wells[:1]))
    dock = bench.docks.all["crossplot"]
    choose_on_tab(bench, qtbot, "Crossplot", "Float Crossplot")
    qtbot.waitUntil(lambda: dock.isFloating() and dock.widget() is not None)
    choose_on_tab(bench, qtbot, "Analysis", "Reset the layout")
    assert not dock.isFloating()
    choose_on_tab(bench, qtbot, "Crossplot", "Close Crossplot")
    assert dock.isHidden()


def test_a_floating_view_does_not_keep_the_logs_behind(bench, qtbot, demo):
    bench.document.edit("Set up", demo)
    bench.docks.all["crossplot"].setFloating(True)
    for subject, key in ((demo.catalogs[0], "events"), (demo.wells[0], "logs")):
        bench.selection.select(subject.id)
        qtbot.waitUntil(lambda key=key: bench.docks.all[key].in_front)


def test_a_panel_rests_behind_another_tab_and_catches_up(bench, settle, demo):
    bench.document.edit("Set up", Project(demo.wells[:2]))
    settle(bench)
    logs, drawn_for = bench.docks.all["logs"], []
    logs.follow(lambda: drawn_for.append(bench.selection.well), bench.selection.changed)
    bench.docks.show("crossplot")
    settle(bench)
    bench.selection.select(demo.wells[1].id)
    settle(bench)
    assert logs.isVisible()
    assert not drawn_for
    assert logs.content().view.tracks.well is demo.wells[0]
    bench.docks.show("logs")
    settle(bench)
    assert drawn_for == [demo.wells[1]]
    assert logs.content().view.tracks.well is demo.wells[1]


def test_a_preview_made_behind_the_logs_shows_when_they_come_forward(bench, settle, demo):
    bench.document.edit("Set up", Project(demo.wells[:1]))
    view, without_tops = bench.docks.all["logs"].content().view, replace(demo.wells[0], tops=())
    bench.docks.show("crossplot")
    settle(bench)
    bench.previewed.emit(bench.project.with_subject(without_tops))
    bench.docks.show("logs")
    settle(bench)
    assert view.tracks.well is without_tops
