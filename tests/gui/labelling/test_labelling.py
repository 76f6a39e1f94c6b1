import signal
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import QApplication

import fracstudio as fs
from fracstudio.analyses.freshness import changed_inputs
from fracstudio.analyses.lithology import ANALYSIS
from fracstudio.analyses.lithology.labels import column_of, described
from fracstudio.gui import dialogs
from fracstudio.gui.labelling.class_editor import edit_classes
from fracstudio.gui.labelling.dialog import LabellingDialog
from fracstudio.model.lithology import Answer
from fracstudio.model.project import Project
from fracstudio.model.record import digest
from tests.gui.hands import drag

LEFT = Qt.MouseButton.LeftButton


class Geologist:
    """Works the dialog with mouse and keys, and answers from the core description."""

    def __init__(self, bench, qtbot, settle):
        self.bench, self.qtbot, self.settle = bench, qtbot, lambda: settle(bench)

    @property
    def well(self):
        return self.bench.selection.well

    @property
    def page(self):
        return self.dialog.page

    def open(self):
        self.bench.findChild(QAction, "lithology").trigger()
        (self.dialog,) = (each for each in self.bench.findChildren(LabellingDialog) if each.isVisible())
        self.qtbot.waitUntil(self.dialog.isActiveWindow)
        self.settle()
        return self.dialog

    def start(self):
        self.open()
        self.press(Qt.Key.Key_Return)
        self.settle()

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.keyClick(self.dialog, key, modifier)

    def click(self, widget):
        self.qtbot.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))

    def answer(self, count):
        for _ in range(count):
            row = np.searchsorted(self.well.depth, self.page.question.top)
            self.click(self.page.classes.buttons[self.page.labelling.description[row]])

    def seen(self):
        return self.page.question, digest(column_of(self.well)), self.page.advice.text()


@pytest.fixture
def user(bench, demo, qtbot, settle):
    bench.document.edit("Set up", Project(demo.wells[:1]))
    return Geologist(bench, qtbot, settle)


def choose(menu, text):
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == text).trigger()


@pytest.mark.parametrize("strategy", ["depth-aware", "alcl"])
def test_clicking_fills_the_column_and_reopening_goes_on(user, strategy):
    setup = user.open().setup
    assert setup.strategies["depth-aware"].isChecked()
    user.click(setup.strategies[strategy])
    setup.questions.setText("20")
    setup.questions.commit()
    user.press(Qt.Key.Key_Return)
    user.settle()
    user.answer(19)
    before = user.seen()
    assert "question 20 of 20" in user.page.count.text()
    assert len(user.page.crossplot.marks.data) == 19
    assert len(user.page.stopping.right.yData) == 18

    user.press(Qt.Key.Key_Escape)
    user.open()
    assert user.seen() == before
    user.answer(1)
    assert (column_of(user.well).labels == described(user.bench.project, user.well)).mean() > 0.75
    assert changed_inputs(user.bench.project, user.well.results[0]) == []
    picture = user.page.logs.whole.grab().toImage()
    colours = {picture.pixel(picture.width() // 2, y) for y in range(picture.height())}
    assert {QColor(user.bench.project.rock_class(name).color).rgb() for name in ("Shale", "Sandstone")} <= colours

    assert not user.page.classes.isEnabled()
    user.click(user.page.more)
    assert "question 21 of 30" in user.page.count.text()


def test_keys_answer_skip_and_undo_exactly(user):
    user.start()
    user.answer(4)
    before, project = user.seen(), user.bench.project
    user.press("3")
    user.press("s")
    assert [answer.label for answer in user.well.answers[4:]] == ["Sandstone", ""]
    user.press("z", Qt.KeyboardModifier.ControlModifier)
    user.bench.document.undo_stack.undo()
    assert user.bench.project is project
    assert user.seen() == before

    user.answer(1)
    user.bench.document.edit("Rename", replace(user.well, name="<b>W&1"))
    user.click(user.page.undo_button)
    assert user.seen() == before
    assert user.well.name == "<b>W&1"


def test_own_depths_intervals_beds_and_new_classes(user, qtbot):
    user.start()
    user.answer(3)
    view, bed = user.page.logs.near, user.page.question.bed
    user.click(user.page.whole_bed)
    user.answer(1)
    user.click(user.page.whole_bed)
    assert (user.well.answers[-1].top, user.well.answers[-1].base) == bed

    choose(user.page.add.menu(), "Coal")
    top = view.depths[0] + 3
    start, end = (QPoint(40, round(view.y_of(depth))) for depth in (top, top + 2))
    drag(qtbot, view, start, end)
    user.press("6")
    assert set(column_of(user.well).labels[abs(user.well.depth - top - 1) < 0.85]) == {"Coal"}

    depth = view.depths[0] + 5
    qtbot.mouseClick(view.viewport(), LEFT, pos=QPoint(40, round(view.y_of(depth))))
    user.press("1")
    last = user.well.answers[-1]
    assert (last.top, last.base, last.label, last.asked) == (pytest.approx(depth, abs=0.15), last.top, "Shale", False)


def test_a_contradicted_answer_gets_a_second_look(user):
    user.start()
    user.answer(12)
    deep_in_shale = user.well.depth[
        np.argmax(np.convolve(user.page.labelling.description == "Shale", np.hanning(41), "same"))
    ]
    user.page.pick(deep_in_shale, deep_in_shale)
    user.page.answer("Sandstone")
    assert user.page.doubt.text() == f"You said Sandstone at {deep_in_shale:.2f} m. The rest suggests Shale."
    user.click(user.page.look)
    user.press("1")
    assert column_of(user.well).labels[np.searchsorted(user.well.depth, deep_in_shale)] == "Shale"
    assert not user.page.look.isVisible()


def test_the_strategy_switches_on_the_same_answers_and_is_remembered(user, demo):
    user.start()
    user.answer(5)
    user.qtbot.keyClick(user.page.strategy, Qt.Key.Key_Down)
    user.settle()
    assert isinstance(user.page.labelling.learner, fs.ALCL)
    assert "cancelled" not in user.bench.statusBar().currentMessage()
    assert user.well.results[0].recipe.settings["strategy"] == "alcl"
    assert len(user.well.answers) == 5
    user.bench.document.edit("Import", demo.wells[1])
    user.dialog.choose(demo.wells[1].id)
    assert user.dialog.setup.strategies["alcl"].isChecked()


def test_only_the_guess_is_outlined(user):
    user.start()
    user.answer(1)
    other = next(each for each in user.page.classes.buttons.values() if not each.guessed)
    rim = QRect(0, 0, other.width(), 6)
    user.qtbot.mouseMove(user.page.heading)
    user.qtbot.waitUntil(lambda: not other.underMouse())
    before = other.grab(rim).toImage()
    other.setFocus()
    assert other.hasFocus()
    assert other.grab(rim).toImage() == before


def test_another_look_keeps_the_question(user):
    user.start()
    user.answer(3)
    before = user.seen()
    user.bench.theme_changed.emit()
    assert user.seen() == before
    user.answer(1)
    assert len(user.well.answers) == 4


def test_the_field_is_labelled_and_listed_by_doubt(user, demo):
    user.bench.document.edit("Import", Project((*demo.wells[:2], demo.wells[4])))
    setup = user.open().setup
    user.click(setup.label_all)
    user.settle()
    table = setup.field.rows.table
    assert table.rows == 3
    assert (np.diff(table["Likely wrong"].values) <= 0).all()
    last = setup.field.visualRect(setup.field.rows.index(2, 0)).center()
    user.qtbot.mouseClick(setup.field.viewport(), LEFT, pos=last)
    assert user.well.name == setup.wells.currentText() == table["Well"].values[2]


def test_a_large_field_is_read_by_a_job_and_no_click_reads_it_again(user, demo, monkeypatch):
    others = (replace(demo.wells[1], id=f"w{number}", name=f"W{number}") for number in range(12))
    user.bench.document.edit(
        "Import", Project((demo.wells[0].with_choices("lithology", {"use_field": False}), *others))
    )
    setup = user.open().setup
    assert (setup.field.rows.table.rows, setup.form.editors["use_field"].text()[:13]) == (13, "Start from 12")
    user.click(setup.start_button)
    user.settle()
    monkeypatch.setattr(ANALYSIS, "new_run", None)
    user.answer(2)
    assert len(user.well.answers) == 2


def test_depths_are_typed_and_asked_in_the_preferred_unit(user):
    user.bench.set_length_unit("ft")
    top = user.open().setup.form.editors["top"]
    user.qtbot.keyClicks(top, "1000")
    top.commit()
    assert user.well.own_settings("lithology")["top"] == pytest.approx(304.8)
    user.bench.set_length_unit("m")
    user.dialog.start()
    user.settle()
    user.bench.set_length_unit("ft")
    assert user.page.heading.text() == f"Which rock is at {user.page.question.top / 0.3048:.2f} ft?"


def test_a_failed_start_says_why_and_a_removed_well_closes_the_dialog(user):
    empty = replace(user.well.curve("GR"), values=np.full(len(user.well.depth), np.nan))
    user.bench.document.edit("Empty", user.well.with_curve(empty).with_settings("lithology", {"curves": ["GR"]}))
    user.start()
    assert user.dialog.setup.isVisible()
    assert "there are no values" in user.dialog.setup.problem.text()
    user.bench.document.edit("Remove", Project())
    assert not user.dialog.isVisible()


def test_painting_on_the_main_tracks_is_one_edit(user):
    before, top = user.bench.project, user.well.depth[100]
    next(tool for tool in user.bench.depth_tools if tool.title == "Paint lithology").use(user.well, top, top + 2)
    menu = QApplication.activePopupWidget()
    choose(menu, "Limestone")
    menu.close()
    user.settle()
    assert set(column_of(user.well).labels) == {"Limestone"}
    user.bench.document.undo_stack.undo()
    assert user.bench.project is before


def test_the_class_editor_renames_and_merges_under_an_open_dialog(user, qtbot):
    user.start()
    user.answer(8)
    editor = edit_classes(user.bench, user.dialog)
    editor.name.selectAll()
    qtbot.keyClicks(editor.name, "Sandstone\r")
    assert "already a class Sandstone" in editor.problem.text()
    editor.name.selectAll()
    qtbot.keyClicks(editor.name, "Clay & <i>mud\r")
    editor.change(color="#123456", pattern="hatch")
    editor.list.setCurrentRow(1)
    choose(editor.merge.menu(), "Clay && <i>mud")
    editor.accept()
    user.settle()
    assert list(user.page.classes.buttons)[:2] == ["Clay & <i>mud", "Sandstone"]
    assert user.page.classes.buttons["Clay & <i>mud"].rock.color == "#123456"
    assert not {"Shale", "Siltstone"} & set(column_of(user.well).labels)
    shown = column_of(user.page.well).labels
    user.dialog.accept()
    assert np.array_equal(column_of(user.well).labels, shown)
    assert not changed_inputs(user.bench.project, user.well.result("lithology"))


def test_a_class_is_renamed_across_a_large_field_by_a_job(user, demo):
    wells = (replace(demo.wells[1], id=f"w{number}", answers=(Answer(2500, 2500, "Shale"),)) for number in range(12))
    user.bench.document.edit("Import", Project(tuple(wells)))
    editor = edit_classes(user.bench)
    user.settle()
    editor.change(name="Sandstone")
    user.settle()
    assert "already a class Sandstone" in editor.problem.text()
    editor.change(name="Mud")
    user.bench.document.edit("Rename", replace(user.bench.project.wells[0], name="Meanwhile"))
    editor.accept()
    user.settle()
    assert {well.answers[0].label for well in user.bench.project.wells} == {"Mud"}
    assert user.bench.project.wells[0].name == "Meanwhile"


def test_exports_hold_the_column(user, tmp_path, monkeypatch):
    user.start()
    user.answer(8)
    for text, name in (("LAS curve…", "out.las"), ("Top and base table…", "out.csv")):
        monkeypatch.setattr(dialogs, "ask_save_path", lambda *_, name=name: tmp_path / name)
        choose(user.page.export.menu(), text)
        user.settle()
    labels, table = column_of(user.well).labels, pd.read_csv(tmp_path / "out.csv")
    assert np.array_equal(described(Project(), fs.read_logs(tmp_path / "out.las")[0]), labels)
    assert np.array_equal(table.lithology[np.searchsorted(table.base, user.well.depth)], labels)


KILLED = """
import os, signal
from fracstudio.demo.field import demo_project
from fracstudio.gui.app import application
from fracstudio.gui.labelling.dialog import open_dialog
from fracstudio.gui.window import MainWindow

app, window = application(), MainWindow()
window.document.edit("Set up", demo_project().wells[0])
dialog = open_dialog(window)
dialog.start()
while not dialog.page:
    app.processEvents()
for key in (1, 2, 3):
    list(dialog.page.classes.buttons.values())[key].click()
print(window.document.path, flush=True)
os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_answers_outlive_a_killed_process(qapp):
    ended = subprocess.run([sys.executable, "-c", KILLED], capture_output=True, text=True, check=False)
    assert ended.returncode == -signal.SIGKILL, ended.stderr
    (well,) = fs.load_project(ended.stdout.strip()).wells
    assert [answer.label for answer in well.answers] == ["Siltstone", "Sandstone", "Calcareous sandstone"]
    assert column_of(well)


def test_questions_go_from_well_to_well_and_undo_goes_back(user, demo):
    user.bench.document.edit("Set up", Project(demo.wells[:2]).with_settings("lithology", {"use_field": False}))
    setup = user.open().setup
    setup.questions.setText("6")
    user.click(setup.across)
    user.settle()
    seen = []
    for _ in range(6):
        seen.append((user.page.well.id, user.page.question.top))
        assert user.page.well.name in user.page.heading.text()
        row = np.searchsorted(user.page.well.depth, user.page.question.top)
        user.click(user.page.classes.buttons[user.page.labelling.description[row]])
    counts = [len(well.answers) for well in user.bench.project.wells]
    assert sum(counts) == 6
    assert min(counts) > 0
    assert user.page.question is None
    for earlier in reversed(seen):
        user.click(user.page.undo_button)
        assert (user.page.well.id, user.page.question.top) == earlier
    assert "question 1 of 6" in user.page.count.text()
