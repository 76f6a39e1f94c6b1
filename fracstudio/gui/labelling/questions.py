"""The dialog's main page: one question at a time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QMenu, QPushButton, QVBoxLayout, QWidget

from fracstudio.analyses.lithology.classes import with_class, with_offered
from fracstudio.errors import InputError
from fracstudio.gui.labelling import tools
from fracstudio.gui.labelling.charts import AnswerCrossplot, StoppingPlot
from fracstudio.gui.labelling.class_buttons import ClassButtons
from fracstudio.gui.labelling.class_editor import edit_classes, fill_class_menu
from fracstudio.gui.labelling.logs import QuestionLogs
from fracstudio.gui.labelling.setup import STRATEGIES
from fracstudio.gui.style import icon
from fracstudio.gui.widgets import button, label, tip
from fracstudio.gui.workbench import Workbench
from fracstudio.model.lithology import Answer, RockClass
from fracstudio.model.well import Well

if TYPE_CHECKING:
    from fracstudio.analyses.lithology.labelling import Asking, Labelling

HINT = "Click any depth on the logs to label it, or drag over an interval."
MORE = 10
SIDE = 290


class QuestionPage(QWidget):
    setup_wanted = Signal()
    strategy_chosen = Signal(str)
    finished = Signal()

    labelling: Labelling
    well: Well

    def __init__(self, bench: Workbench) -> None:
        """The page has nothing to show until `use`."""
        super().__init__()
        self._bench = bench
        self._plan: tuple[str, int] = ("", 0)
        self.asking: Asking | None = None
        self.saving = False
        """True while an answer is on its way to the disk; the page does not move on until it is there."""
        self._planned, self._doubted = 0, list[tuple[Answer, str]]()
        self._classes: tuple[RockClass, ...] = ()

        self.heading, self.guess = label(tone="heading", wrap=False), label(wrap=False)
        self.count, self.reason, self.note = label(wrap=False), label(tone="muted"), label(HINT, "muted")
        self.advice, self.doubt = label(), label(tone="warning")
        self.logs, self.crossplot, self.stopping = QuestionLogs(), AnswerCrossplot(), StoppingPlot()
        self.logs.picked.connect(self.pick)
        self.classes = ClassButtons()
        self.classes.chosen.connect(self.answer)
        self.strategy = QComboBox()
        for key, (title, _) in STRATEGIES.items():
            self.strategy.addItem(title, key)
        self.strategy.activated.connect(lambda: self.strategy_chosen.emit(self.strategy.currentData()))
        self.whole_bed = QCheckBox("Answer for the whole &bed")
        for each in (self.strategy, self.whole_bed):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.whole_bed.setToolTip(tip("The answer covers the tinted bed, and not only the marked depth."))
        self.skip = _action("Skip", "debug-step-over", lambda: self.answer(""), "S", "Ask about another depth")
        self.undo_button = _action("Undo", "undo", self.undo, "Ctrl+Z", "Take back the last answer")
        self.back = _action("Back to the questions", "arrow-left", self.move_on)
        self.more = _action(f"Ask {MORE} more", "plus", self._ask_more)
        self.look = _action("Look again", "eye-outline", self._look_again)
        self.add = _menu_button("Add class", "shape-plus", self._fill_classes)
        self.export = _menu_button("Export", "export", self._fill_exports)
        self._lay_out()

    def use(self, labelling: Labelling, well: Well) -> None:
        """Go on with a newly prepared learner."""
        if (plan := (well.id, labelling.settings.questions)) != self._plan:
            beyond = sum(answer.asked for answer in well.answers) - plan[1]
            self._plan, self._planned = plan, plan[1] + MORE * max(ceil(beyond / MORE), 0)
        self.labelling, self.well = labelling, well
        self.strategy.setCurrentIndex(self.strategy.findData(labelling.settings.strategy))
        self.logs.show_logs(self._bench.project, well, labelling)
        self.crossplot.show_logs(labelling)
        self.follow(well, afresh=True)

    def follow(self, well: Well, afresh: bool = False) -> None:
        """Show the well as the project now has it. The question stays unless the answers have changed."""
        if afresh or well.answers != self.well.answers:
            self.well = self.labelling.with_column(self._bench.project, well)
            self.move_on()
        else:
            self.well = replace(well, results=self.well.results)
            self._show(self.asking)

    def answer(self, label: str) -> None:
        """Give the class of what is being asked; "" skips it."""
        if not (asking := self.asking):
            return
        if label and self.whole_bed.isChecked():
            asking = asking._replace(top=asking.bed[0], base=asking.bed[1])
        document = self._bench.document
        project = with_offered(document.project, self.well)
        self.well = self.labelling.answered(project, project.well(self.well.id), asking, label)
        self.saving = True
        try:
            document.edit(self._edit_text, project.with_subject(self.well))
            question = self._next_question()
            saved = document.flush()
        finally:
            self.saving = False
        self._show(question)
        self.say(HINT if saved else f"Answers are not being saved: {document.problem}", warning=not saved)

    def undo(self) -> None:
        """As the window's Undo if the answer was the last edit; otherwise the answer is taken back by a new edit."""
        document = self._bench.document
        if document.undo_stack.undoText() == self._edit_text:
            document.undo_stack.undo()
        elif (well := document.project.well(self.well.id)).answers:
            fewer = replace(well, answers=well.answers[:-1])
            document.edit("Take back an answer", self.labelling.with_column(document.project, fewer))

    def pick(self, top: float, base: float) -> None:
        """Ask about a depth or an interval of the user's own choice."""
        self._show(self.labelling.asking(top, base, "Your own choice: the answer stands, whatever the others say."))

    def move_on(self) -> None:
        self._show(self._next_question())

    def say(self, text: str, warning: bool = False) -> None:
        if text != self.note.text():
            self.note.setText(text)
            self.note.setProperty("tone", "warning" if warning else "muted")
            self.note.style().polish(self.note)

    @property
    def _edit_text(self) -> str:
        return f"Answer in {self.well.name}"

    @property
    def _asked(self) -> int:
        return sum(answer.asked for answer in self.well.answers)

    def _next_question(self) -> Asking | None:
        return self.labelling.question() if self._asked < self._planned else None

    def _show(self, asking: Asking | None) -> None:
        project, well = with_offered(self._bench.project, self.well), self.well
        self.logs.show_well(self._bench.project, well)
        if asking is not self.asking or asking is None:
            self.logs.show_question(asking)
        self.asking, self._classes = asking, project.classes
        self.crossplot.show_question(well.answers, project.classes, asking)
        self.stopping.show_answers(well.answers, self._planned)
        self.classes.show_classes(project.classes, asking.guess if asking else "")
        self.advice.setText(f"{self.labelling.advice(well)} {self.labelling.agreement()}".strip())
        self._word_question(asking)
        own = bool(asking and not asking.asked)
        self.classes.setEnabled(bool(asking))
        self.skip.setEnabled(bool(asking and asking.asked))
        self.undo_button.setEnabled(bool(well.answers))
        self.back.setVisible(own)
        self.more.setVisible(not asking and self._asked >= self._planned)

        self._doubted = self.labelling.second_looks(well.answers)
        for answer, likely in self._doubted[:1]:
            where = self._depths(answer.top, answer.base)
            self.doubt.setText(f"You said {answer.label} at {where}. The rest suggests {likely}.")
        self.doubt.setVisible(bool(self._doubted))
        self.look.setVisible(bool(self._doubted))

    def _word_question(self, asking: Asking | None) -> None:
        done = min(self._asked + bool(asking), max(self._planned, self._asked))
        self.count.setText(f"{self.well.name}: question {done} of {max(self._planned, self._asked)}")
        if asking is None:
            self.heading.setText("That was the last question.")
            self.guess.setText("Check the column and correct it where it is wrong, or ask for more questions.")
            self.reason.setText("")
            return
        self.heading.setText(f"Which rock is at {self._depths(asking.top, asking.base)}?")
        facts = [f"Guess: {asking.guess}, {asking.confidence:.0%} sure"] if asking.guess else ["No guess yet"]
        first, last = np.searchsorted(self.labelling.depth, [asking.top, asking.base])
        if names := [name for name in dict.fromkeys(self.labelling.description[first : last + 1]) if name]:
            facts.append(f"Described as {' / '.join(names[:3])}")
        self.guess.setText("   ·   ".join(facts))
        bed = f"Bed {self._depths(*asking.bed)}. " if asking.bed != (asking.top, asking.base) else ""
        self.reason.setText(bed + asking.reason)

    def _depths(self, top: float, base: float) -> str:
        return f"{top:.2f}{f'–{base:.2f}' if base != top else ''} {self.well.depth_unit}"

    def _ask_more(self) -> None:
        self._planned = self._asked + MORE
        self.move_on()

    def _look_again(self) -> None:
        answer, likely = self._doubted[0]
        reason = f"A second look: you said {answer.label}. Say so again to keep it, or choose another class."
        self._show(
            self.labelling.asking(answer.top, answer.base, f"{reason} The rest suggests {likely}.")._replace(guess="")
        )

    def _fill_classes(self, menu: QMenu) -> None:
        def add(name: str) -> None:
            project = with_class(with_offered(self._bench.project, self.well), name)
            self._bench.document.edit("Add a class", project)
            known = project.rock_class(name).name
            self.say(HINT if known == name else f"{name} is a name for {known}.")

        fill_class_menu(menu, self, self._classes, add)
        menu.addSeparator()
        menu.addAction("Edit the classes…", lambda: edit_classes(self._bench, self))

    def _fill_exports(self, menu: QMenu) -> None:
        def export(write: Callable[..., None]) -> None:
            try:
                write(self._bench, self, self.well, self.say)
            except InputError as error:
                self.say(str(error), warning=True)

        menu.clear()
        menu.addAction("LAS curve…", partial(export, tools.export_las))
        menu.addAction("Top and base table…", partial(export, tools.export_beds))

    def _lay_out(self) -> None:
        font = self.heading.font()
        font.setPointSizeF(1.4 * font.pointSizeF())
        self.heading.setFont(font)
        self.reason.setFixedHeight(self.fontMetrics().height())
        self.reason.setAlignment(Qt.AlignmentFlag.AlignTop)
        side = QWidget()
        side.setFixedWidth(SIDE)
        charts = QVBoxLayout(side)
        charts.setContentsMargins(0, 0, 0, 0)
        for widget, stretch in (
            (self.crossplot, 3),
            (self.stopping, 2),
            (self.advice, 0),
            (self.doubt, 0),
            (self.look, 0),
        ):
            charts.addWidget(widget, stretch)
        setup = _action("Set-up", "tune", self.setup_wanted.emit, help="Another well, other curves, or a depth range")
        done = _action("Done", "", self.finished.emit, help="Close. Every answer is saved")
        done.setProperty("primary", True)
        rows: list[list[QWidget | None]] = [
            [self.heading, self.more, self.back, None, self.count, self.strategy, setup],
            [self.guess, self.reason],
            [self.logs, side],
            [self.classes],
            [self.skip, self.undo_button, self.add, self.whole_bed, self.note, self.export, done],
        ]
        layout = QVBoxLayout(self)
        for widgets in rows:
            row = QHBoxLayout()
            row.setSpacing(10)
            for each in widgets:
                row.addWidget(each or QWidget(), each in (None, self.reason, self.logs, self.note))
            layout.addLayout(row, self.logs in widgets)


def _action(text: str, picture: str, pressed: Callable[[], object], key: str = "", help: str = "") -> QPushButton:
    made = button(text, pressed)
    if picture:
        made.setIcon(icon(picture))
    if key:
        QShortcut(key, made, made.click, autoRepeat=False)  # a button's own shortcut would wait for its animation
    made.setToolTip(tip(f"{help} ({key})" if key else help))
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


def _menu_button(text: str, picture: str, fill: Callable[[QMenu], None]) -> QPushButton:
    made = _action(text, picture, lambda: None)
    made.setMenu(menu := QMenu(made))
    menu.aboutToShow.connect(lambda: fill(menu))
    return made
