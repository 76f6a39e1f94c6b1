"""The dialog's first page: the well, its curves and classes, the strategy, and the wells in doubt."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QSize, Qt, Signal, SignalInstance
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QRadioButton,
    QVBoxLayout,
    QWidget,
)

from fracstudio.analyses.lithology import ANALYSIS, LithologySettings
from fracstudio.analyses.lithology.classes import offered_classes
from fracstudio.analyses.lithology.curves import left_out
from fracstudio.analyses.lithology.field import doubt, label_field
from fracstudio.analyses.lithology.labels import descriptions
from fracstudio.analyses.lithology.other_wells import training_wells
from fracstudio.analyses.lithology.settings import settings_problem
from fracstudio.gui.forms import SettingsForm
from fracstudio.gui.labelling.class_editor import edit_classes
from fracstudio.gui.labelling.field_work import over_field
from fracstudio.gui.number_field import NumberField
from fracstudio.gui.preferences import preferences
from fracstudio.gui.table_view import TableView
from fracstudio.gui.widgets import NarrowBox, button, fill_box, label, tip
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import shortened, tr, trn
from fracstudio.model.lithology import RockClass
from fracstudio.model.project import Project
from fracstudio.model.results import Result
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well
from fracstudio.plots import patterns
from fracstudio.progress import Progress

STRATEGIES = {
    "depth-aware": (tr("Depth-aware"), tr("Knows that rock comes in beds. Needs the fewest answers.")),
    "alcl": (tr("ALCL"), tr("Four clusterings vote, as in Wang, Wu and Min (2020).")),
}
LABEL_ALL = tr("Label every well")
_REMEMBERED = "lithology/strategy"
_LABELLING_JOB = "label every well"


class _Overview(NamedTuple):
    """What the page says of the whole field."""

    well_ids: list[str]
    table: Table
    """The wells in doubt, in the order of `well_ids`."""
    training_wells: int
    classes: list[RockClass]


def _overview(project: Project, well: Well, settings: LithologySettings, progress: Progress) -> _Overview:
    """The well most in doubt first, and those with no column last."""
    wells = [each for each in project.wells if each.imported_curves]
    doubts = np.array([doubt(each) for each in progress.over(wells)], float)
    order = np.argsort(-doubts, kind="stable")
    wells = [wells[place] for place in order]
    wrong = Column.titled(tr("Likely wrong"), (100 * doubts[order]).round(1), "%")
    columns = (
        Column.titled(tr("Well"), [each.name for each in wells]),
        Column.titled(tr("Described"), [tr("yes") if descriptions(each) else tr("no") for each in wells]),
        replace(wrong, description=tr("Blank until the well has a column")),
        Column.titled(tr("Answers"), [sum(bool(answer.label) for answer in each.answers) for each in wells]),
    )
    return _Overview(
        [each.id for each in wells],
        Table(columns, title=tr("Wells in doubt")),
        len(list(training_wells(project.field_of(well), well, settings))),
        offered_classes(project, well),
    )


def settings_of(project: Project, well: Well) -> LithologySettings:
    """A well with no strategy of its own takes the one that was chosen last."""
    last = preferences().value(_REMEMBERED)
    inherits = last in STRATEGIES and "strategy" not in project.chosen(ANALYSIS.key, well)
    return ANALYSIS.settings_for(project, well, {"strategy": last} if inherits else {})


def with_choices(well: Well, **values: Any) -> Well:
    """The same well if it has these choices already, so that no edit is made."""
    stored = well.own_settings(ANALYSIS.key)
    return well if {**stored, **values} == stored else well.with_choices(ANALYSIS.key, values)


def remember(strategy: str) -> None:
    preferences().setValue(_REMEMBERED, strategy)


def _swatches() -> QListWidget:
    """Two rows of classes, to be read and not chosen."""
    swatches = QListWidget()
    swatches.setFlow(QListWidget.Flow.LeftToRight)
    swatches.setWrapping(True)
    swatches.setResizeMode(QListWidget.ResizeMode.Adjust)
    swatches.setIconSize(QSize(22, 22))
    swatches.setSpacing(2)
    swatches.setSelectionMode(QListWidget.SelectionMode.NoSelection)
    swatches.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    swatches.setFixedHeight(64)
    return swatches


class _Card(QFrame):
    """A radio button with its explanation. A click anywhere on it chooses it."""

    def __init__(self, title: str, text: str) -> None:
        super().__init__(frameShape=QFrame.Shape.StyledPanel)
        self.choice = QRadioButton(title)
        explanation = label(text, "muted")
        explanation.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        inside = QVBoxLayout(self)
        inside.addWidget(self.choice)
        inside.addWidget(explanation, 1, Qt.AlignmentFlag.AlignTop)

    def mousePressEvent(self, _event: QMouseEvent) -> None:
        self.choice.click()


class SetupPage(QWidget):
    started = Signal()
    started_across = Signal()
    well_chosen = Signal(str)

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench, self._well_id = bench, ""
        self._listed: list[str] = []
        self._awaited: object = None
        """The reading of the field whose overview is to be shown. Earlier ones may still be running."""
        self.wells = NarrowBox(16)
        self.wells.activated.connect(lambda: self.well_chosen.emit(self.wells.currentData()))
        self.form = SettingsForm(LithologySettings, skip=["strategy"])
        self.form.edited.connect(self._store)
        self.left_out, self.problem = label(tone="muted"), label(tone="warning")
        self.form.refused.connect(self._refuse)
        self.questions = NumberField(low=1, high=5000, whole=True, step=1)
        self.questions.edited.connect(partial(self._store, "questions"))
        self.classes = _swatches()
        self.strategies: dict[str, QRadioButton] = {}
        self.field = TableView(bench)
        self.field.setFrameShape(QFrame.Shape.StyledPanel)
        self.field.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self.field.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.field.clicked.connect(lambda at: self.well_chosen.emit(self._listed[self.field.rows.order[at.row()]]))
        self.label_all = button(LABEL_ALL, self._label_field)
        self.label_all.setToolTip(
            tip(tr("With no questions: from each well's own answers and the other labelled wells."))
        )
        self.start_button = button(tr("Start"), lambda: self._start(self.started), primary=True)
        self.across = button(tr("Ask across the field"), lambda: self._start(self.started_across))
        self.across.setAutoDefault(False)
        self.across.setToolTip(tip(tr("Each question goes to the well that gains most from the answer.")))
        self._lay_out()

    def show_well(self, project: Project, well: Well) -> None:
        self._well_id, settings = well.id, settings_of(project, well)
        fill_box(self.wells, {each.id: shortened(each.name) for each in project.wells if each.imported_curves}, well.id)
        self.across.setVisible(self.wells.count() > 1)
        self.form.show_settings(project, well, settings)
        self.form.editors["use_description"].setEnabled(bool(descriptions(well)))
        curves = self.form.editors["curves"]
        curves.setFixedHeight(int(np.clip(curves.count(), 4, 11.5) * curves.sizeHintForRow(0)) + 8)
        self.left_out.setText(left_out(well, [curve for curve in map(well.find_curve, settings.curves) if curve]))
        self.strategies[settings.strategy].setChecked(True)
        self.questions.set_value(settings.questions)
        self._refuse(settings_problem(project, well, settings))
        self.start_button.setText(tr("Continue") if well.answers else tr("Start"))
        self._awaited = read = partial(_overview, project, well, settings)

        def done(overview: _Overview) -> None:
            if self._awaited is read:
                self._show_overview(overview)

        over_field(self._bench, tr("List the wells in doubt"), read, done)

    def stop_reading(self) -> None:
        self._awaited = None

    def show_progress(self) -> None:
        job = self._bench.jobs.find(_LABELLING_JOB)
        self.label_all.setEnabled(not job)
        self.label_all.setText(tr("Labelling… {done:.0%}", done=job.fraction) if job else LABEL_ALL)

    def _lay_out(self) -> None:
        left, right, foot = QVBoxLayout(), QVBoxLayout(), QHBoxLayout()
        for widget in (label(tr("Well"), "heading"), self.wells, self.form):
            left.addWidget(widget)
        left.addStretch()
        for part in (left, right, foot):
            part.setSpacing(8)
        right.addWidget(label(tr("Strategy"), "heading"))
        right.addLayout(self._strategy_cards())
        edit = button(tr("Edit…"), lambda: edit_classes(self._bench, self))
        for title, action, body in (
            (tr("Classes"), edit, self.classes),
            (tr("Wells in doubt"), self.label_all, self.field),
        ):
            row = QHBoxLayout()
            row.addWidget(label(title, "heading"), 1)
            row.addWidget(action)
            action.setAutoDefault(False)
            right.addLayout(row)
            right.addWidget(body, 1)
        foot.addWidget(self.problem, 1)
        foot.addWidget(label(tr("Questions"), wrap=False))
        self.questions.setFixedWidth(self.questions.sizeHint().width())
        foot.addWidget(self.questions)
        foot.addWidget(self.across)
        foot.addWidget(self.start_button)
        self.start_button.setMinimumWidth(120)
        layout = QGridLayout(self)
        layout.setContentsMargins(14, 14, 14, 12)
        layout.setSpacing(12)
        layout.setHorizontalSpacing(24)
        layout.addLayout(left, 0, 0)
        layout.addLayout(right, 0, 1)
        layout.addWidget(self.left_out, 1, 0, 1, 2)
        layout.addLayout(foot, 2, 0, 1, 2)
        layout.setRowStretch(0, 1)
        layout.setColumnStretch(0, 2)
        layout.setColumnStretch(1, 3)

    def _strategy_cards(self) -> QHBoxLayout:
        cards, group = QHBoxLayout(), QButtonGroup(self)
        for key, (title, text) in STRATEGIES.items():
            card = _Card(title, text)
            self.strategies[key] = card.choice
            card.choice.clicked.connect(lambda _on=True, key=key: self._store("strategy", key))
            group.addButton(card.choice)
            cards.addWidget(card, 1)
        return cards

    def _show_overview(self, overview: _Overview) -> None:
        others, use_field = overview.training_wells, self.form.editors["use_field"]
        counted = trn("Start from {count:,} other labelled well", "Start from {count:,} other labelled wells", others)
        use_field.setText(counted if others else tr("Start from the other labelled wells"))
        use_field.setEnabled(bool(others))
        self.classes.clear()
        for rock in overview.classes:
            QListWidgetItem(patterns.icon(rock), rock.title, self.classes)
        self._listed = overview.well_ids
        self.field.show_table(overview.table)
        if self._well_id in self._listed:
            self.field.select_row(self._listed.index(self._well_id))

    def _start(self, signal: SignalInstance) -> None:
        self.questions.commit()
        if self.questions.refusal:
            self.problem.setText(self.questions.refusal)
        else:
            signal.emit()

    def _store(self, name: str, value: Any) -> None:
        if name == "strategy":
            remember(value)
        before = self._bench.project.well(self._well_id)
        after = with_choices(before, **{name: value})
        if after is before:
            self.show_well(self._bench.project, before)
        else:
            self._bench.document.edit(tr("Change a setting"), after)

    def _refuse(self, why: str) -> None:
        self.problem.setText(why)
        self.start_button.setEnabled(not why)

    def _label_field(self) -> None:
        bench = self._bench

        def done(results: Sequence[Result]) -> None:
            bench.document.edit(LABEL_ALL, ANALYSIS.apply(bench.project, results))
            if not results and not any(well.result(ANALYSIS.key) for well in bench.project.wells):
                self.problem.setText(tr("No well has another to learn from. Answer some questions in one first."))

        bench.jobs.start(LABEL_ALL, partial(label_field, bench.project), done, key=_LABELLING_JOB)
