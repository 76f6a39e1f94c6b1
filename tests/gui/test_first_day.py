"""A new user's first hour, on public data and with the mouse."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu

from fracstudio.gui.labelling.dialog import LabellingDialog
from fracstudio.model.logs import nearest_rows
from fracstudio.model.record import digest
from fracstudio.model.results import ClassLog

LEFT = Qt.MouseButton.LeftButton


def drop(window, *paths):
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(path) for path in paths])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(600, 400), Qt.DropAction.CopyAction, files, LEFT, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(window, event)


def test_drop_label_find_planes_quit_and_reopen(open_window, data, qtbot, settle):
    window = open_window()

    def take_in(*names):
        drop(window, *(data / name for name in names))
        settle(window)
        qtbot.keyClick(QApplication.activeModalWidget(), Qt.Key.Key_Return)
        settle(window)

    def press(key):
        action = window.findChild(QAction, key)
        menu = next(each for each in action.associatedObjects() if isinstance(each, QMenu))
        assert menu.menuAction() in window.toolbar.actions()
        menu.popup(window.geometry().center())
        qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        settle(window)

    take_in("logs/daqing/Tai23.csv")
    press("lithology")
    dialog = window.findChild(LabellingDialog)
    qtbot.mouseClick(dialog.setup.start_button, LEFT)
    settle(window)
    truth = dialog.page.labelling.description
    for _ in range(30):
        rock = truth[nearest_rows(window.selection.well.depth, dialog.page.question.top)]
        buttons = [each for each in dialog.page.findChildren(QAbstractButton) if each.isVisible()]
        qtbot.mouseClick(next(each for each in buttons if each.text() == (rock or "Skip")), LEFT)
    dialog.accept()
    (column,) = window.selection.well.outputs(ClassLog)
    assert (column.labels == truth).mean() > 0.8

    take_in("logs/force2020/31_2-9.las")
    take_in("events/toc2me/ToC2ME.xlsx")
    press("planes")
    assert len(window.selection.catalog.planes) > 3

    before, path = window.project, window.document.path
    window.close()
    window = open_window()
    drop(window, path)
    settle(window)
    assert digest(window.project) == digest(before)
    assert [len(well.answers) for well in window.project.wells] == [30, 0]


def test_an_unreadable_file_is_named_and_changes_nothing(bench, tmp_path, settle):
    (path := tmp_path / "cut.las").write_text("~Version\nVERS. 2.0 :\n~Curve\nDEPT.m :\nGR.API :\n")
    before = bench.project
    drop(bench, path)
    settle(bench)
    assert "cut.las" in bench.banner.text
    assert bench.project is before
