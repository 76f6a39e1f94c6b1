"""The Edit, View and Help menus."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QAction, QActionGroup, QDesktopServices, QKeySequence
from PySide6.QtWidgets import QDialog, QMenu, QMessageBox, QVBoxLayout

from fracstudio.gui.preferences import preferences
from fracstudio.gui.style import LOOKS, apply_look, chosen_look, icon
from fracstudio.gui.table_view import TableView
from fracstudio.gui.workbench import Workbench
from fracstudio.home import home
from fracstudio.model.table import Column, Table
from fracstudio.version import VERSION


def add_undo(bench: Workbench) -> None:
    stack, keys = bench.document.undo_stack, QKeySequence.StandardKey
    for action, name, shortcuts in (
        (stack.createUndoAction(bench), "Undo", [QKeySequence(keys.Undo)]),
        (stack.createRedoAction(bench), "Redo", [QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")]),
    ):
        action.setIcon(icon(name.lower()))
        action.setIconText(name)
        action.setShortcuts(shortcuts)
        action.setPriority(QAction.Priority.LowPriority)  # no text on the toolbar
        bench.menus["Edit"].addAction(action)
        bench.toolbar.addAction(action)
    bench.menus["Edit"].addSeparator()
    bench.toolbar.addSeparator()


def add_view(bench: Workbench) -> None:
    menu = bench.menus["View"]
    menu.addSeparator()
    for key, dock in bench.docks.all.items():
        bench.add_action(menu, dock.windowTitle(), partial(bench.docks.show, key))
    menu.addSeparator()
    bench.add_action(menu, "Reset the layout", bench.docks.reset, icon="view-dashboard-outline")
    colors, group = menu.addMenu("Colours"), QActionGroup(bench)
    for look in LOOKS:
        action = bench.add_action(colors, look, partial(use_look, bench, look))
        action.setCheckable(True)
        action.setChecked(look == chosen_look())
        group.addAction(action)


def use_look(bench: Workbench, look: str) -> None:
    preferences().setValue("look", look)
    apply_look(look)
    bench.theme_changed.emit()


def add_help(bench: Workbench) -> None:
    bench.add_action(
        "Help", "Keyboard shortcuts", partial(_show_shortcuts, bench), icon="keyboard-outline", shortcut="F1"
    )
    bench.add_action("Help", "Show the log file", partial(_show_log, bench), help="To attach to a bug report")
    about = f"FracStudio {VERSION}\nA workbench for tight, fractured reservoirs."
    bench.add_action("Help", "About FracStudio", partial(QMessageBox.about, bench, "About FracStudio", about))


def shortcuts(bench: Workbench) -> Table:
    """Gathered from the menus, so that the list is never out of date."""
    bench.docks.all["events"].content()  # its commands join the menus when it is built
    rows = [row for name, menu in bench.menus.items() for row in _keys_in(menu, name)] + bench.gestures
    cells = np.array(rows, dtype=object)
    return Table(tuple(Column(name, cells[:, i].copy()) for i, name in enumerate(("Where", "Action", "Keys"))))


def _keys_in(menu: QMenu, where: str) -> Iterator[tuple[str, str, str]]:
    for action in menu.actions():
        if keys := action.shortcut().toString():
            yield where, action.iconText(), keys
    for inner in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
        yield from _keys_in(inner, f"{where} > {inner.title().replace('&', '')}")


def _show_shortcuts(bench: Workbench) -> None:
    dialog = QDialog(bench)
    dialog.setWindowTitle("Keyboard shortcuts")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    QVBoxLayout(dialog).addWidget(view := TableView(bench, shortcuts(bench)))
    view.horizontalHeader().setResizeContentsPrecision(-1)
    view.resizeColumnsToContents()
    dialog.resize(view.horizontalHeader().length() + 50, 560)
    dialog.show()


def _show_log(bench: Workbench) -> None:
    bench.notify(f"The log is {home('logs') / 'fracstudio.log'}. It names your files, and holds none of their data.")
    QDesktopServices.openUrl(QUrl.fromLocalFile(home("logs")))
