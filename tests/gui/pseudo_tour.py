"""Visits all of the window on the analysed demo, and prints each text that has a plain English word in it.

The language is chosen as the modules load, so `test_pseudo_language.py` runs this as a process of its own.
"""

import re
import sys
from dataclasses import fields
from html import unescape
from pathlib import Path

from PySide6 import QtWidgets as Widgets
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction

import fracstudio as fs
from benchmarks.common import pause
from fracstudio.algorithms.planes import limits
from fracstudio.analyses.registry import analyses
from fracstudio.demo.field import demo_project
from fracstudio.demo.files import write_inputs
from fracstudio.demo.picks import with_picks
from fracstudio.gui import dialogs
from fracstudio.gui.app import application
from fracstudio.gui.panels.parts import rows_of
from fracstudio.gui.window import MainWindow
from fracstudio.messages import Message
from fracstudio.model import units
from fracstudio.model.lithology import usual_classes
from fracstudio.model.record import Record
from fracstudio.model.results import Result

WORD = re.compile(r"(?<![\w.])[A-Z]?[a-z]{3,}(?!\w)")
NOT_WORDS = re.compile(r"<[^<>]*>|\S*[/\\]\S*|\S+\.(csv|las|xlsx|frac|toml)")
"""Markup, and the names of files."""
THE_SAME_IN_ANY_LANGUAGE = "Ctrl Shift Del Esc Space Return Backspace Left Right Down Home Excel English"
ROWS_LOOKED_AT = 40
DIRECT = Qt.FindChildOption.FindDirectChildrenOnly


def words_in(value):
    """The words of the data themselves, such as the names of wells, zones and rocks."""
    if isinstance(value, Message | Result):
        return
    if isinstance(value, str):
        yield from WORD.findall(value)
        yield from WORD.findall(value.lower())
    elif isinstance(value, Record):
        for each in fields(value):
            if each.name not in ("id", "kind", "family", "pattern", "notes", "source"):
                yield from words_in(getattr(value, each.name))
    elif isinstance(value, tuple) or getattr(value, "dtype", None) == "O":
        for each in set(value):
            yield from words_in(each)


def texts_of(widget):
    yield from (widget.toolTip(), widget.windowTitle() if widget.isWindow() else "")
    yield from (text for action in widget.actions() for text in (action.text(), action.toolTip(), action.statusTip()))
    match widget:
        case Widgets.QLabel() | Widgets.QAbstractButton():
            yield widget.text()
        case Widgets.QLineEdit():
            yield widget.placeholderText()
        case Widgets.QGroupBox():
            yield widget.title()
        case Widgets.QTabBar():
            yield from map(widget.tabText, range(widget.count()))
        case Widgets.QComboBox():
            yield from map(widget.itemText, range(widget.count()))
        case Widgets.QGraphicsView() if widget.scene():
            items = widget.scene().items()
            yield from (item.toPlainText() for item in items if isinstance(item, Widgets.QGraphicsTextItem))
        case Widgets.QTreeWidget():
            for item in widget.findItems("", Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive):
                yield from (item.toolTip(0), *map(item.text, range(widget.columnCount())))
        case Widgets.QListWidget():
            yield from (widget.item(row).text() for row in range(widget.count()))
        case Widgets.QTableView() if model := widget.model():
            for column in range(model.columnCount()):
                yield model.headerData(column, Qt.Orientation.Horizontal)
                yield from (model.index(row, column).data() for row in range(min(model.rowCount(), ROWS_LOOKED_AT)))


def is_ours(widget):
    """pyqtgraph builds menus that are never shown, and the system translates its own file dialog."""
    while widget and not isinstance(widget, MainWindow | Widgets.QFileDialog):
        widget = widget.parentWidget()
    return isinstance(widget, MainWindow)


class Tour:
    def __init__(self, folder):
        self.folder, self.demo = folder, demo_project()
        self.picked = self.demo.with_subject(with_picks(self.demo.wells[0]))
        self.known = {
            *words_in((self.picked, usual_classes(), tuple(units.known()))),
            *THE_SAME_IN_ANY_LANGUAGE.split(),
        }
        self.seen, self.window = set(), MainWindow()
        self.window.resize(1366, 768)
        self.window.show()

    def look(self):
        pause(15)
        while not (self.window.jobs.idle and self.window.staleness.idle):
            self.seen.update(text for job in self.window.jobs.running for text in (job.title, job.message))
            pause(5)
        self.read()

    def read(self):
        for widget in Widgets.QApplication.allWidgets():
            if widget.isVisible() or (isinstance(widget, Widgets.QMenu) and is_ours(widget)):
                self.seen.update(text for text in texts_of(widget) if isinstance(text, str))
        self.seen.add(self.window.statusBar().currentMessage())

    def close_dialogs(self):
        self.read()
        for dialog in self.window.findChildren(Widgets.QDialog):
            dialog.close()

    def use(self, command):
        """A dialog that blocks is read and closed by the timer."""
        blocked = QTimer(interval=100)
        blocked.timeout.connect(self.close_dialogs)
        blocked.start()
        command()
        blocked.stop()
        self.look()
        self.close_dialogs()

    def go(self):
        window, well, catalog = self.window, self.demo.wells[0], self.demo.catalogs[0]
        self.look()
        project = self.picked
        for key, analysis in analyses().items():
            project = fs.run(project, key, on=(catalog if analysis.scope == "catalog" else well).name)
        window.document.edit("", project.with_choices("pay", {"vsh_cutoff": 0.3}))
        self.model_names = [model.name for model in project.models]
        for subject in (project.find(well.id), project.find(catalog.id)):
            window.selection.select(subject.id)
            self.visit_panels(subject)
        window.selection.select(well.id)
        for menu in (window.menus["edit"], window.menus["curves"], window.menus["analyse"]):
            for action in menu.actions():
                if action.text().endswith("…"):
                    self.use(action.trigger)
        for key in ("lithology", "update", "report", "shortcuts", "about", "export_logs", "export_results"):
            self.use(window.commands[key].trigger)
        write_inputs(self.demo, self.folder)
        self.use(lambda: window.open_paths([self.folder / "core.csv", self.folder / "SYN-1.las"]))
        for menu in window.findChildren(Widgets.QMenu):
            menu.aboutToShow.emit()
        self.seen.update(action.text() for action in window.findChildren(QAction, options=DIRECT))
        self.look()
        window.close()

    def visit_panels(self, subject):
        window = self.window
        for key, dock in window.docks.all.items():
            if not dock.isHidden() or key == "jobs":
                window.docks.show(key)
                self.look()
        window.docks.show("settings", "results")
        settings, results, tree = (window.docks.all[key].content() for key in ("settings", "results", "project"))
        for key, analysis in analyses().items():
            if analysis.runs_on(subject):
                settings.choose(key)
                for fold in settings.form.findChildren(Widgets.QToolButton):
                    fold.setChecked(True)
                self.look()
        for item in results.contents.findItems("", Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive):
            results.contents.setCurrentItem(item)
            self.look()
        tree.subject_items[subject.id].setExpanded(True)
        window.docks.show("properties")
        self.look()
        for row in {(row.part.kind, row.part.result): row for row in rows_of(subject)}.values():
            window.selection.select(subject.id, row.part)
            self.look()

    def untranslated(self):
        for text in sorted(self.seen):
            for name in self.model_names:  # A model goes by the same name in every language, as files do.
                text = text.replace(name, "")
            if words := set(WORD.findall(unescape(NOT_WORDS.sub(" ", text)).replace("&", ""))) - self.known:
                yield f"{sorted(words)} in {text[:200]!r}"


if __name__ == "__main__":
    app = application()
    limits.RERUNS = 2  # as in the other tests of the window
    dialogs._run = lambda dialog: tour.seen.add(dialog.windowTitle()) or []
    tour = Tour(Path(sys.argv[1]))
    tour.go()
    print(len(tour.seen), *tour.untranslated(), sep="\n")
