"""A seeded random user in the real window: nothing may raise, no thread may leak, and undo must lead back.

python -m benchmarks.any_order [ACTIONS [SEED]]
"""

from __future__ import annotations

import faulthandler
import logging
import os
import random
import sys
import tempfile
import threading
import traceback
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar
from unittest.mock import patch

import numpy as np
from PIL import Image
from PySide6 import QtWidgets as Widgets
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from shiboken6 import isValid

from benchmarks.common import pause
from benchmarks.random_edits import RandomEdits, full_project
from benchmarks.sinusoid_clicks import click_a_sinusoid, take_up_picking
from fracstudio import InputError, load_project, save_project
from fracstudio.analyses.mending.recipe import STEPS
from fracstudio.analyses.registry import analyses
from fracstudio.demo.field import demo_project
from fracstudio.demo.files import write_inputs
from fracstudio.formats.export.las import write_las
from fracstudio.gui.app import application
from fracstudio.gui.correlation.review import Review
from fracstudio.gui.field.overview_panel import PAGES
from fracstudio.gui.labelling.dialog import open_dialog
from fracstudio.gui.panels.parts import rows_of
from fracstudio.gui.style import LOOKS
from fracstudio.gui.window import MainWindow
from fracstudio.kinds.images import image_logs
from fracstudio.model.record import digest
from fracstudio.plots.tracks.view import TrackView

T = TypeVar("T")
LEFT = Qt.MouseButton.LeftButton
NEVER = ("quit", *(f"look:{look}" for look in LOOKS))
"""The keys of what would leave the window, or restyle every other test's widgets."""
KEYS = ("1", "2", "3", "A", "S", "M", "L", "N", "F", "Delete", "Return", "Escape")
FORMULAS = ("X = GR * 2", "X = X + 1", "GR = 1", "Y = log10(RT) / 0", "PHID = DEN", "Z = (", "")
PASTED = ("2500", "2500\t2400\n\t1e9", "Well\tNew top\nSYN-2\t2480\nSYN-9\t2470", "0\t0\t0\n3000\t40\t90", "<b>x")
PICKS = "WELL,DEPTH (m),DIP,AZIMUTH,TYPE\nSYN-2,2460,70,40,Open fracture\nSYN-2,2461,5,300,Bedding\n"


class RandomUser:
    def __init__(self, folder: Path, seed: int, restyles: bool = False) -> None:
        self.random, self.folder = random.Random(seed), folder
        self.done: Counter[str] = Counter()
        self.faults: list[str] = []
        self._scope: Widgets.QWidget | None = None
        field, self.edits = full_project(), RandomEdits(self.random)
        write_inputs(demo_project(), folder)
        (folder / "picks.csv").write_text(PICKS)
        Image.effect_noise((80, 600), 40).convert("RGB").save(folder / "SYN-2 2460-2461m.jpg")
        well, fine = field.wells[0], np.arange(2450, 2500, 0.05)
        write_las(replace(well, curves=(replace(well.curves[0].at(fine), name="SGR"),)), folder / "finer.las")
        (folder / "damaged.las").write_text("~Version\nVERS. 2.0 :\n~A\n1 2 x")
        self.files = sorted(folder.iterdir())
        self.projects = [folder / "a.frac", folder / "b.frac"]
        for path in self.projects:
            save_project(field, path)
        self.actions: dict[Callable[[], object], int] = {
            self.press_a_button: 22, self.use_a_menu: 10, self.choose_in_a_box: 7, self.use_the_mouse: 22,
            self.press_a_key: 7, self.type_in_a_field: 3, self.import_a_file: 3, self.run_an_analysis: 6,
            self.cancel_a_job: 2, self.wait_for_jobs: 5, self.select: 5, self.delete_a_subject: 1, self.undo_or_redo: 6,
            self.float_a_dock: 2, self.show_a_dock: 4, self.close_a_dialog: 3, self.open_another_project: 1,
            self.close_and_reopen: 1, self.select_several: 3, self.select_a_part: 4, self.remove_the_selection: 1,
            self.change_a_curve: 2, self.update: 3, self.change_the_length_unit: 1,
            self.edit_the_project: 10, self.mend_a_curve: 4, self.paste_into_a_table: 3, self.review_a_proposal: 3,
            self.edit_the_stages: 2, self.pick_on_an_image: 3, self.ask_across_the_field: 1, self.write_a_report: 1,
            self.work_in_a_panel: 8, self.change_the_look: int(restyles),
        }  # fmt: skip

    def play(self, count: int, patient: bool = False) -> None:
        """A timer answers modal dialogs and menus. A patient user lets each action end, so that a seed repeats."""
        answering = QTimer(interval=60)
        answering.timeout.connect(self._answer_modal)
        answering.start()
        with (
            patch("fracstudio.gui.dialogs._run", self._choose_files),
            patch("PySide6.QtGui.QDesktopServices.openUrl"),
            patch.object(sys, "excepthook", self._fault),
        ):
            self._open_window()
            for action in self.random.choices(list(self.actions), list(self.actions.values()), k=count):
                self.done[action.__name__] += 1
                if self.done.total() % 50 == 0:
                    print(f"{self.done.total()} actions", file=sys.stderr)
                try:
                    action()
                except Exception as error:
                    self._fault(type(error), error, None)
                pause(2)
                while patient and (not self.window.jobs.idle or Widgets.QApplication.activeModalWidget()):
                    pause(10)
            self._check_undo()
            self._close()
        answering.stop()
        self.window.deleteLater()

    def press_a_button(self) -> None:
        self._with(self._usable(Widgets.QAbstractButton), lambda button: QTest.mouseClick(button, LEFT))

    def work_in_a_panel(self) -> None:
        """Several things in a row in one panel, which chance alone would seldom do."""
        docks = self.window.docks
        docks.show(key := self.random.choice(list(docks.all)))
        self._fiddle_with(docks.all[key])

    def use_a_menu(self) -> None:
        actions = [
            a for a in self.window.findChildren(QAction) if a.associatedObjects() and a.objectName() not in NEVER
        ]
        self._with([action for action in actions if action.isEnabled() and action.isVisible()], QAction.trigger)

    def choose_in_a_box(self) -> None:
        key = self.random.choice([Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_End])
        self._with(self._usable(Widgets.QComboBox), lambda box: QTest.keyClick(box, key))

    def use_the_mouse(self) -> None:
        """A click or a drag on any plot, list, tree or table."""

        def gesture(widget: Widgets.QWidget) -> None:
            spots = [QPoint(*(self.random.randrange(side) for side in widget.size().toTuple())) for _ in range(4)]
            if self.random.random() < 0.5 or isinstance(widget.parent(), Widgets.QAbstractItemView):
                self.random.choice([*3 * [QTest.mouseClick], QTest.mouseDClick])(widget, LEFT, pos=spots[0])
                return
            QTest.mousePress(widget, LEFT, pos=spots[0])
            for spot in spots[1:]:
                QTest.mouseMove(widget, spot, 12)
            QTest.mouseRelease(widget, LEFT, pos=spots[-1])

        self._with(self._surfaces(), gesture)

    def press_a_key(self) -> None:
        keys = [getattr(Qt.Key, f"Key_{name}") for name in KEYS]
        self._with(self._surfaces(), lambda widget: QTest.keyClick(widget, self.random.choice(keys)))

    def type_in_a_field(self) -> None:
        def enter(field: Widgets.QLineEdit) -> None:
            field.selectAll()
            QTest.keyClicks(field, self.random.choice(["0", "2", "-5", "0,5", "2450", "1e9", "<b>x", " "]))
            QTest.keyClick(field, Qt.Key.Key_Return)

        self._with(self._usable(Widgets.QLineEdit), enter)

    def import_a_file(self) -> None:
        self.window.open_paths([self.random.choice([*self.files, self.folder / "finer.las"])])

    def run_an_analysis(self) -> None:
        self.window.commands[self.random.choice(list(analyses()))].trigger()

    def cancel_a_job(self) -> None:
        self._with(self.window.jobs.running, self.window.jobs.cancel)

    def wait_for_jobs(self) -> None:
        while not self.window.jobs.idle:
            pause(10)

    def select(self) -> None:
        self._with(self.window.project.subjects, lambda subject: self.window.selection.select(subject.id))

    def select_several(self) -> None:
        ids = [subject.id for subject in self.window.project.subjects]
        self.window.selection.select_several(self.random.sample(ids, min(3, len(ids))))

    def select_a_part(self) -> None:
        if subject := self.window.selection.subject:
            self.window.docks.show("properties")
            self.window.docks.all["project"].content().subject_items[subject.id].setExpanded(True)
            self._with(list(rows_of(subject)), lambda row: self.window.selection.select(subject.id, row.part))

    def remove_the_selection(self) -> None:
        self.window.docks.all["project"].content().remove_selected()

    def change_a_curve(self) -> None:
        """So that results go out of date."""
        well = self.window.selection.well
        if well and (gamma := well.preferred_curve("gr")):
            self.window.document.edit("Edit", well.with_curve(replace(gamma, values=1.01 * gamma.values)))

    def update(self) -> None:
        self.window.commands[self.random.choice(["update", "update_field"])].trigger()

    def change_the_length_unit(self) -> None:
        self.window.set_length_unit(self.random.choice(["", "m", "ft"]))

    def change_the_look(self) -> None:
        self.window.commands[f"look:{self.random.choice(list(LOOKS))}"].trigger()

    def edit_the_project(self) -> None:
        """Behind the back of whichever panels and dialogs are open."""
        with suppress(InputError), warnings.catch_warnings(action="ignore"):
            self.window.document.edit("Edit", self.random.choice(self.edits.all)(self.window.project))

    def mend_a_curve(self) -> None:
        self._with(self.window.project.wells, lambda well: self.window.selection.select(well.id))
        self.window.findChild(QAction, f"curves_{self.random.choice([*STEPS, 'formula', 'formula'])}").trigger()
        dock = self.window.docks.all["curves"]
        dock.content().formula.setPlainText(self.random.choice(FORMULAS))
        self._fiddle_with(dock, 2)
        pause(300)
        dock.content().apply_button.click()

    def paste_into_a_table(self) -> None:
        self.window.docks.show("overview")
        panel, page = self.window.docks.all["overview"].content(), self.random.choice(list(PAGES))
        panel.show_page(page)
        self._fiddle_with(panel, 1)
        if page in panel.sheets:
            Widgets.QApplication.clipboard().setText(self.random.choice(PASTED))
            panel.sheets[page].paste()

    def review_a_proposal(self) -> None:
        self.window.docks.show("correlation")
        pause(20)
        review = self.window.docks.all["correlation"].findChild(Review)
        if review:
            review.next.click()
            self.random.choice([review.accept, review.absent, review.accept_sure]).click()

    def edit_the_stages(self) -> None:
        self._with(self.window.project.catalogs[:1], lambda catalog: self.window.selection.select(catalog.id))
        self._use_dialog(self.window.commands["edit_stages"].trigger)

    def pick_on_an_image(self) -> None:
        imaged = [(well, image) for well in self.window.project.wells for image in image_logs(well)]
        if not imaged:
            return
        well, image = self.random.choice(imaged)
        self.window.selection.select(well.id)
        self.window.docks.show("logs")
        view = self.window.docks.all["logs"].content().findChild(TrackView)
        top = self.random.uniform(image.top, image.base)
        view.show_depths(top, top + 3)
        take_up_picking(self.window)
        pause(20)
        click_a_sinusoid(view, [top + self.random.uniform(1, 2) for _ in range(3)])

    def ask_across_the_field(self) -> None:
        self._use_dialog(lambda: self.window.attempt(lambda: open_dialog(self.window, resume=False).start_across()))

    def write_a_report(self) -> None:
        self._use_dialog(self.window.commands["report"].trigger)

    def delete_a_subject(self) -> None:
        if subject := self.window.selection.subject:
            self.window.document.edit("Remove", self.window.project.without(subject.id))

    def undo_or_redo(self) -> None:
        stack = self.window.document.undo_stack
        self.random.choice([stack.undo, stack.undo, stack.redo])()

    def float_a_dock(self) -> None:
        shown = [dock for dock in self.window.docks.all.values() if dock.in_front]
        self._with(shown, lambda dock: dock.setFloating(not dock.isFloating()))

    def show_a_dock(self) -> None:
        self.window.docks.show(self.random.choice(list(self.window.docks.all)))

    def close_a_dialog(self) -> None:
        self._with(self._usable(Widgets.QDialog), Widgets.QDialog.close)

    def open_another_project(self) -> None:
        self.run_an_analysis()
        self.window.open_paths([self.random.choice(self.projects)])

    def close_and_reopen(self) -> None:
        if self.random.random() < 0.5:
            self._check_undo()
        project, path = self.window.project, self.window.document.path
        self._close()
        if not project.is_empty and digest(load_project(path)) != digest(project):
            self.note("The file does not hold the project as it was closed")
        self.window.deleteLater()
        self._open_window()

    def _use_dialog(self, open_it: Callable[[], object]) -> None:
        open_it()
        self.wait_for_jobs()
        self._with(self._usable(Widgets.QDialog)[-1:], self._fiddle_with)

    def _fiddle_with(self, scope: Widgets.QWidget, times: int = 5) -> None:
        moves = [self.press_a_button, self.choose_in_a_box, self.use_the_mouse, self.press_a_key, self.type_in_a_field]
        self._scope = scope
        for move in self.random.choices(moves, k=times):
            pause(5)
            move()
        self._scope = None

    def _close(self) -> None:
        """A slow save shows a dialog, and a random answer to it may call the closing off."""
        while not self.window.close():
            print("Closing was cancelled", file=sys.stderr)

    def _open_window(self) -> None:
        self.window = window = MainWindow()
        self._first = window.project
        window.document.file_changed.connect(self._note_first)
        window.resize(1366, 768)
        window.show()
        window.open_paths([self.random.choice(self.projects)])
        self.wait_for_jobs()

    def _note_first(self) -> None:
        if not self.window.document.undo_stack.count():
            self._first = self.window.project

    def _check_undo(self) -> None:
        self.wait_for_jobs()
        stack = self.window.document.undo_stack
        while stack.canUndo():
            stack.undo()
        if self.window.project is not self._first:
            self.note("Undoing every edit did not give the first state back")

    def _usable(self, kind: type[T]) -> list[T]:
        """What a user can reach: in the modal dialog if there is one, and more often in a dialog than behind it."""
        dialogs = [dialog for dialog in self.window.findChildren(Widgets.QDialog) if dialog.isVisible()]
        scope = dialogs[-1] if dialogs and kind is not Widgets.QDialog and self.random.random() < 0.7 else self.window
        if self._scope and isValid(self._scope):
            scope = self._scope
        return [each for each in scope.findChildren(kind) if each.isEnabled() and not each.visibleRegion().isEmpty()]

    def _surfaces(self) -> list[Widgets.QWidget]:
        leaves = (each for each in self._usable(Widgets.QWidget) if not each.findChild(Widgets.QAbstractScrollArea))
        return [each for each in leaves if min(each.width(), each.height()) > 60 and not each.isWindow()]

    def _with(self, candidates: Sequence[T], act: Callable[[T], object]) -> None:
        if candidates:
            act(self.random.choice(candidates))

    def _choose_files(self, dialog: Widgets.QFileDialog) -> list[Path]:
        dialog.deleteLater()
        if dialog.acceptMode() == Widgets.QFileDialog.AcceptMode.AcceptSave:
            return [self.folder / f"saved.{dialog.defaultSuffix()}"]
        if dialog.fileMode() == Widgets.QFileDialog.FileMode.Directory:
            return []
        takes_one = dialog.fileMode() == Widgets.QFileDialog.FileMode.ExistingFile
        return [self.random.choice(self.projects if takes_one else self.files)]

    def _answer_modal(self) -> None:
        if popup := Widgets.QApplication.activePopupWidget():
            popup.close()
        elif isinstance(dialog := Widgets.QApplication.activeModalWidget(), Widgets.QDialog):
            if isinstance(dialog, Widgets.QMessageBox):  # Return would always choose the safe answer.
                QTimer.singleShot(0, dialog, self.random.choice(dialog.buttons()).click)
                return
            key = Qt.Key.Key_Return if self.random.random() < 0.7 else Qt.Key.Key_Escape
            QTimer.singleShot(0, dialog, partial(QTest.keyClick, dialog, key))

    def _fault(self, _kind: object, error: BaseException, _trace: object) -> None:
        self.note("".join(traceback.format_exception(error)))

    def note(self, fault: str) -> None:
        """Told at once, in case the process does not reach its end."""
        if fault not in self.faults:
            print(f"After {self.done.total()} actions: {fault}", flush=True)
        self.faults.append(fault)


def main(count: int = 2000, seed: int = 0) -> int:
    faulthandler.enable()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FRACSTUDIO_HOME"] = str(Path(scratch, "home"))
        _app = application()
        user, errors = RandomUser(Path(scratch, "files"), seed, restyles=True), logging.Handler(logging.ERROR)
        errors.emit = lambda record: user.note(errors.format(record))
        logging.getLogger().addHandler(errors)
        user.play(count)
    leaked = [each.name for each in threading.enumerate()[1:] if not each.name.startswith("Dummy")]
    print(f"{user.done.total()} actions, {len(user.faults)} faults, leaked threads: {leaked or 'none'}")
    return bool(user.faults or leaked)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
