"""The dialog's main page: one question at a time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import ceil
from typing import TYPE_CHECKING
from weakref import WeakSet

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent, QShortcut
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QMenu, QPushButton, QVBoxLayout, QWidget

from fracstudio.analyses.lithology import summary
from fracstudio.analyses.lithology.classes import with_class, with_offered
from fracstudio.errors import InputError
from fracstudio.gui.labelling import tools
from fracstudio.gui.labelling.charts import AnswerCrossplot, StoppingPlot
from fracstudio.gui.labelling.class_buttons import ClassButtons
from fracstudio.gui.labelling.class_editor import edit_classes, fill_class_menu
from fracstudio.gui.labelling.core_pane import CorePane
from fracstudio.gui.labelling.logs import QuestionLogs
from fracstudio.gui.labelling.setup import STRATEGIES, with_choices
from fracstudio.gui.style import icon
from fracstudio.gui.widgets import button, label, set_tone, tip
from fracstudio.gui.workbench import Workbench
from fracstudio.lengths import Length
from fracstudio.messages import joined, shortened, tr, trn
from fracstudio.model.lithology import Answer, RockClass, rock_title, with_rock_titles
from fracstudio.model.project import Project
from fracstudio.model.well import Well

if TYPE_CHECKING:
    from fracstudio.analyses.lithology.field_questions import FieldLabelling
    from fracstudio.analyses.lithology.labelling import DepthQuestion, Labelling

HINT = tr("Click any depth on the logs to label it, or drag over an interval.")
MORE = 10
SIDE = 290
ROOM_FOR_ALL = 1700
"""Pixels. In a narrower dialog, pictures of the rock take the place of the whole well's column."""
_made_by_answering: WeakSet[Project] = WeakSet()
"""While the project is one of these, the window's last edit is an answer."""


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
        self.question: DepthQuestion | None = None
        self.across: FieldLabelling | None = None
        """While the questions go from well to well."""
        self.saving = False
        """True while an answer is on its way to the disk; the page does not move on until it is there."""
        self._planned, self._doubted = 0, list[tuple[Answer, str]]()
        self._classes: tuple[RockClass, ...] = ()

        self.heading, self.guess = label(tone="heading", wrap=False), label(wrap=False)
        self.count, self.reason, self.note = label(wrap=False), label(tone="muted"), label(HINT, "muted")
        self.advice, self.doubt = label(), label(tone="warning")
        self.logs, self.crossplot, self.stopping = QuestionLogs(), AnswerCrossplot(), StoppingPlot()
        self.logs.picked.connect(self.pick)
        self.core = CorePane()
        self.core.picked.connect(self.pick)
        self.core.cored_only.clicked.connect(self._ask_at_core)
        self.classes = ClassButtons()
        self.classes.chosen.connect(self.answer)
        self.strategy = QComboBox()
        for key, (title, _) in STRATEGIES.items():
            self.strategy.addItem(title, key)
        self.strategy.activated.connect(lambda: self.strategy_chosen.emit(self.strategy.currentData()))
        self.whole_bed = QCheckBox(tr("Answer for the whole &bed"))
        for each in (self.strategy, self.whole_bed):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.whole_bed.setToolTip(tip(tr("The answer covers the tinted bed, and not only the marked depth.")))
        self.skip = _action(tr("Skip"), "debug-step-over", lambda: self.answer(""), "S", tr("Ask about another depth"))
        self.undo_button = _action(tr("Undo"), "undo", self.undo, "Ctrl+Z", tr("Take back the last answer"))
        self.back = _action(tr("Back to the questions"), "arrow-left", self.move_on)
        self.more = _action(trn("Ask {count} more", "Ask {count} more", MORE), "plus", self._ask_more)
        self.look = _action(tr("Look again"), "eye-outline", self._look_again)
        self.add = _menu_button(tr("Add class"), "shape-plus", self._fill_classes)
        self.export = _menu_button(tr("Export"), "export", self._fill_exports)
        self._lay_out()

    def use(self, labelling: Labelling, well: Well) -> None:
        """Go on with a newly prepared learner."""
        if (plan := (well.id, labelling.settings.questions)) != self._plan:
            beyond = sum(answer.asked for answer in well.answers) - plan[1]
            self._plan, self._planned = plan, plan[1] + MORE * max(ceil(beyond / MORE), 0)
        self.across = None
        self._turn_to(labelling, well)
        self.follow(well, afresh=True)

    def use_across(self, across: FieldLabelling, planned: int) -> None:
        """Ask so many questions in all, in whichever of the wells gains most."""
        self.across, self._plan, self._planned = across, ("", 0), planned
        well_id, labelling = next(iter(across.labellings.items()))
        self._turn_to(labelling, self._bench.project.well(well_id))
        self.follow_field()
        self.say(joined(across.left_out[:1]) or HINT, warning=bool(across.left_out))

    def follow_field(self) -> None:
        """Go on from the answers that the project now has, in any of the wells."""
        assert self.across
        project = self._bench.project
        self.across.follow(project)
        self.follow(project.well(self.well.id), afresh=True)

    @property
    def questions_left(self) -> int:
        return max(self._planned - self._asked, 0)

    def follow(self, well: Well, afresh: bool = False) -> None:
        """Show the well as the project now has it. The question stays unless the answers have changed."""
        if afresh or well.answers != self.well.answers:
            self.well = self.labelling.with_column(self._bench.project, well)
            self.move_on()
        else:
            self.well = replace(well, results=self.well.results)
            self._show(self.question)

    def answer(self, label: str) -> None:
        """Give the class of what is being asked; "" skips it."""
        question = self.question
        if not question:
            return
        if label and self.whole_bed.isChecked():
            question = question._replace(top=question.bed[0], base=question.bed[1])
        document = self._bench.document
        project = with_offered(document.project, self.well)
        self.well = self.labelling.answered(project, project.well(self.well.id), question, label)
        self.saving = True
        try:
            document.edit(tr("Answer in {well}", well=self.well.name), project.with_subject(self.well))
            _made_by_answering.add(document.project)
            question = self._next_question()
            saved = document.flush()
        finally:
            self.saving = False
        self._show(question)
        self.say(
            HINT if saved else tr("Answers are not being saved: {cause}", cause=document.problem), warning=not saved
        )

    def undo(self) -> None:
        """As the window's Undo if the answer was the last edit; otherwise the answer is taken back by a new edit."""
        document = self._bench.document
        if document.project in _made_by_answering:
            document.undo_stack.undo()
        elif (well := document.project.well(self.well.id)).answers:
            fewer = replace(well, answers=well.answers[:-1])
            document.edit(tr("Take back an answer"), self.labelling.with_column(document.project, fewer))

    def pick(self, top: float, base: float) -> None:
        """Ask about a depth or an interval of the user's own choice."""
        self._show(
            self.labelling.question_at(top, base, tr("Your own choice: the answer stands, whatever the others say."))
        )

    def move_on(self) -> None:
        self._show(self._next_question())

    def say(self, text: str, warning: bool = False) -> None:
        self.note.setText(text)
        set_tone(self.note, "warning" if warning else "muted")

    @property
    def _asked(self) -> int:
        if self.across:
            return self.across.asked(self._bench.project)
        return sum(answer.asked for answer in self.well.answers)

    def _turn_to(self, labelling: Labelling, well: Well) -> None:
        self.labelling, self.well = labelling, well
        self.strategy.setCurrentIndex(self.strategy.findData(labelling.settings.strategy))
        self.strategy.setVisible(not self.across)
        self.logs.show_logs(self._bench.project, well, labelling)
        self.crossplot.show_logs(labelling)
        self.core.cored_only.setChecked(labelling.settings.cored_only)

    def _next_question(self) -> DepthQuestion | None:
        """Across the field, the page turns to the question's well."""
        if not self.questions_left:
            return None
        if not self.across:
            return self.labelling.question()
        well_id, question = self.across.question() or (self.well.id, None)
        if well_id != self.well.id:
            project, labelling = self._bench.project, self.across.labellings[well_id]
            self._turn_to(labelling, labelling.with_column(project, project.well(well_id)))
        return question

    def _show(self, question: DepthQuestion | None) -> None:
        project, well = with_offered(self._bench.project, self.well), self.well
        self.logs.show_well(self._bench.project, well)
        if question is not self.question or question is None:
            self.logs.show_question(question)
        self.question, self._classes = question, project.classes
        self.crossplot.show_question(well.answers, project.classes, question)
        self.core.show_question(project, well, (question.top, question.base) if question else None)
        self._share_room()
        self.stopping.show_answers(well.answers, len(well.answers) if self.across else self._planned)
        self.classes.show_classes(project.classes, question.guess if question else "")
        self.advice.setText(self._advice())
        self._word_question(question)
        own = bool(question and not question.asked)
        self.classes.setEnabled(bool(question))
        self.skip.setEnabled(bool(question and question.asked))
        self.undo_button.setEnabled(bool(well.answers) or self._bench.project in _made_by_answering)
        self.back.setVisible(own)
        self.more.setVisible(not question and self._asked >= self._planned)

        self._doubted = self.labelling.second_looks(well.answers)
        for answer, likely in self._doubted[:1]:
            where = self._depths(answer.top, answer.base)
            said = tr("You said {rock} at {depth}.", rock=rock_title(answer.label), depth=where)
            self.doubt.setText(joined([said, tr("The rest suggests {rock}.", rock=rock_title(likely))]))
        self.doubt.setVisible(bool(self._doubted))
        self.look.setVisible(bool(self._doubted))

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._share_room()

    def _share_room(self) -> None:
        self.logs.whole.setVisible(self.core.isHidden() or self.width() >= ROOM_FOR_ALL)

    def _advice(self) -> str:
        if not self.across:
            return joined([self.labelling.advice(self.well), self.labelling.agreement()])
        own = summary.likely_right(self.labelling.learner.expected_accuracy())
        return joined([own, self.labelling.agreement(), self.across.advice()])

    def _word_question(self, question: DepthQuestion | None) -> None:
        done = min(self._asked + bool(question), max(self._planned, self._asked))
        total = max(self._planned, self._asked)
        where = tr("Across the field") if self.across else self.well.name
        self.count.setText(tr("{well}: question {done} of {total}", well=where, done=done, total=total))
        if question is None:
            self.heading.setText(tr("That was the last question."))
            self.guess.setText(tr("Check the column and correct it where it is wrong, or ask for more questions."))
            shared = tr('Press "Label every well" in the set-up, so that each well learns from all the answers.')
            self.reason.setText(shared if self.across else "")
            return
        depth = self._depths(question.top, question.base)
        in_well = tr("Which rock is at {depth} in {well}?", depth=depth, well=shortened(self.well.name))
        self.heading.setText(in_well if self.across else tr("Which rock is at {depth}?", depth=depth))
        guess = tr("Guess: {rock}, {chance:.0%} sure", rock=rock_title(question.guess), chance=question.confidence)
        facts = [guess if question.guess else tr("No guess yet")]
        first, last = np.searchsorted(self.labelling.depth, [question.top, question.base])
        if names := [name for name in dict.fromkeys(self.labelling.description[first : last + 1]) if name]:
            facts.append(tr("Described as {rocks}", rocks=joined(map(rock_title, names[:3]), " / ")))
        self.guess.setText(joined(facts, "   ·   "))
        is_thicker = question.bed != (question.top, question.base)
        bed = tr("Bed {depths}.", depths=self._depths(*question.bed)) if is_thicker else ""
        self.reason.setText(joined([bed, with_rock_titles(question.reason)]))

    def _depths(self, top: float, base: float) -> str:
        unit = self.well.depth_unit
        if base == top:
            return tr("{depth:.2f}", depth=Length(top, unit))
        return tr("{top:.2n}–{base:.2f}", top=Length(top, unit), base=Length(base, unit))

    def _ask_at_core(self, wanted: bool) -> None:
        project = self._bench.project
        wells = map(project.well, self.across.labellings if self.across else [self.well.id])
        changed = project.with_subjects(with_choices(well, cored_only=wanted) for well in wells)
        self._bench.document.edit(tr("Change a setting"), changed)

    def _ask_more(self) -> None:
        self._planned = self._asked + MORE
        self.move_on()

    def _look_again(self) -> None:
        answer, likely = self._doubted[0]
        again = tr(
            "A second look: you said {rock}. Say so again to keep it, or choose another class.",
            rock=rock_title(answer.label),
        )
        reason = joined([again, tr("The rest suggests {rock}.", rock=rock_title(likely))])
        self._show(self.labelling.question_at(answer.top, answer.base, reason)._replace(guess=""))

    def _fill_classes(self, menu: QMenu) -> None:
        def add(name: str) -> None:
            project = with_class(with_offered(self._bench.project, self.well), name)
            self._bench.document.edit(tr("Add a class"), project)
            known = project.rock_class(name).name
            self.say(HINT if known == name else tr("{name} is a name for {rock}.", name=name, rock=rock_title(known)))

        fill_class_menu(menu, self, self._classes, add)
        menu.addSeparator()
        menu.addAction(tr("Edit the classes…"), lambda: edit_classes(self._bench, self))

    def _fill_exports(self, menu: QMenu) -> None:
        def export(write: Callable[..., None]) -> None:
            try:
                write(self._bench, self, self.well, self.say)
            except InputError as error:
                self.say(error.message, warning=True)

        menu.clear()
        menu.addAction(tr("LAS curve…"), partial(export, tools.export_las))
        menu.addAction(tr("Top and base table…"), partial(export, tools.export_beds))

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
        setup = _action(
            tr("Set-up"), "tune", self.setup_wanted.emit, help=tr("Another well, other curves, or a depth range")
        )
        done = _action(tr("Done"), "", self.finished.emit, help=tr("Close. Every answer is saved"))
        done.setProperty("primary", True)
        rows: list[list[QWidget | None]] = [
            [self.heading, self.more, self.back, None, self.count, self.strategy, setup],
            [self.guess, self.reason],
            [self.logs, self.core, side],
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
    made.setToolTip(tip(tr("{help} ({keys})", help=help, keys=key) if key else help))
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


def _menu_button(text: str, picture: str, fill: Callable[[QMenu], None]) -> QPushButton:
    made = _action(text, picture, lambda: None)
    made.setMenu(menu := QMenu(made))
    menu.aboutToShow.connect(lambda: fill(menu))
    return made
