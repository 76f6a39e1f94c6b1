"""The Edit, View and Help menus."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QAction, QActionGroup, QDesktopServices, QKeySequence
from PySide6.QtWidgets import QMenu

from fracstudio.gui import dialogs
from fracstudio.gui.preferences import preferences
from fracstudio.gui.style import LOOKS, apply_look, chosen_look, icon
from fracstudio.gui.table_view import show_in_dialog
from fracstudio.gui.widgets import bare_title, literal
from fracstudio.gui.workbench import TASKS, Workbench
from fracstudio.home import home
from fracstudio.languages import LANGUAGES, prefer_language, preferred_language
from fracstudio.lengths import preferred_unit
from fracstudio.messages import joined, shortened, tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well
from fracstudio.version import VERSION

LONGEST_EDIT = 60
LENGTH_UNITS = {"": tr("As in the file"), "m": tr("Metres"), "ft": tr("Feet")}


def add_undo(bench: Workbench) -> None:
    stack = bench.document.undo_stack
    undo, redo = QAction(bench, enabled=False), QAction(bench, enabled=False)

    def name_edits() -> None:
        done, undone = (shortened(text, LONGEST_EDIT) for text in (stack.undoText(), stack.redoText()))
        undo.setText(literal(tr("Undo {edit}", edit=done) if done else tr("Undo")))
        redo.setText(literal(tr("Redo {edit}", edit=undone) if undone else tr("Redo")))

    name_edits()
    bench.menus["edit"].aboutToShow.connect(name_edits)
    stack.canUndoChanged.connect(undo.setEnabled)
    stack.canRedoChanged.connect(redo.setEnabled)
    undo.triggered.connect(stack.undo)
    redo.triggered.connect(stack.redo)
    for key, title, action, shortcuts in (
        ("undo", tr("Undo"), undo, [QKeySequence(QKeySequence.StandardKey.Undo)]),
        ("redo", tr("Redo"), redo, [QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")]),
    ):
        bench.commands[key] = action
        action.setIcon(icon(key))
        action.setIconText(title)
        action.setToolTip(title)
        action.setShortcuts(shortcuts)
        action.setPriority(QAction.Priority.LowPriority)  # no text on the toolbar
        bench.menus["edit"].addAction(action)
        bench.toolbar.addAction(action)
    bench.menus["edit"].addSeparator()
    bench.toolbar.addSeparator()


def add_view(bench: Workbench) -> None:
    menu = bench.menus["view"]
    menu.addSeparator()
    by_subject: dict[type | None, QMenu] = {
        Well: menu.addMenu(TASKS["wells"][0]),
        Catalog: menu.addMenu(TASKS["frac_job"][0]),
    }
    for key, dock in bench.docks.all.items():
        bench.add_action(by_subject.get(dock.about, menu), dock.windowTitle(), partial(bench.docks.show, key))
    menu.addSeparator()
    bench.add_action(menu, tr("Reset the layout"), bench.docks.reset, key="reset_layout", icon="view-dashboard-outline")
    units = _add_choice(
        bench, "lengths", menu.addMenu(tr("Lengths")), LENGTH_UNITS, preferred_unit(), bench.set_length_unit
    )
    bench.units_changed.connect(lambda: units[preferred_unit()].setChecked(True))
    _add_choice(bench, "look", menu.addMenu(tr("Colours")), LOOKS, chosen_look(), partial(use_look, bench))
    languages, choose = {"": tr("System")} | LANGUAGES, partial(_use_language, bench)
    _add_choice(bench, "language", menu.addMenu(tr("Language")), languages, preferred_language(), choose)


def _add_choice(
    bench: Workbench, choice: str, menu: QMenu, titles: Mapping[str, str], current: str, choose: Callable[[str], object]
) -> dict[str, QAction]:
    group = QActionGroup(bench)
    actions = {
        key: bench.add_action(menu, title, partial(choose, key), key=f"{choice}:{key}") for key, title in titles.items()
    }
    for key, action in actions.items():
        action.setCheckable(True)
        action.setChecked(key == current)
        group.addAction(action)
    return actions


def use_look(bench: Workbench, look: str) -> None:
    preferences().setValue("look", look)
    apply_look(look)
    bench.theme_changed.emit()


def _use_language(bench: Workbench, name: str) -> None:
    prefer_language(name)
    bench.notify(tr("The language changes when FracStudio is next started."))


def add_help(bench: Workbench) -> None:
    bench.add_action(
        "help",
        tr("Keyboard shortcuts"),
        lambda: show_in_dialog(bench, shortcuts(bench)),
        key="shortcuts",
        icon="keyboard-outline",
        shortcut="F1",
    )
    bench.add_action("help", tr("Show the log file"), partial(_show_log, bench), help=tr("To attach to a bug report"))
    about = tr("FracStudio {version}\nA workbench for tight, fractured reservoirs.", version=VERSION)
    about = joined([about, tr("The Chinese translation is model-made.")], "\n")
    bench.add_action(
        "help", tr("About FracStudio"), partial(dialogs.tell, bench, tr("About FracStudio"), about), key="about"
    )


def shortcuts(bench: Workbench) -> Table:
    """Gathered from the menus, so that the list is never out of date."""
    bench.docks.all["events"].content()  # its commands join the menus when it is built
    rows = [
        row for menu in bench.menus.values() for row in _keys_in(menu, bare_title(menu.menuAction()))
    ] + bench.gestures
    titles = tr("Where"), tr("Action"), tr("Keys")
    return Table(tuple(map(Column.titled, titles, zip(*rows, strict=True))), title=tr("Keyboard shortcuts"))


def _keys_in(menu: QMenu, where: str) -> Iterator[tuple[str, str, str]]:
    for action in menu.actions():
        if keys := action.shortcut().toString():
            yield where, action.iconText(), keys
    for inner in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
        title = bare_title(QAction(inner.title()))  # Its own action may have other words, for the toolbar.
        yield from _keys_in(inner, joined([where, title], " > "))


def _show_log(bench: Workbench) -> None:
    bench.notify(
        tr(
            "The log is {path}. It names your files, and holds none of their data.",
            path=home("logs") / "fracstudio.log",
        )
    )
    QDesktopServices.openUrl(QUrl.fromLocalFile(home("logs")))
