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
