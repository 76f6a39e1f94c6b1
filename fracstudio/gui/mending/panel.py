"""The Curves panel: the settings of one step or a formula, what it would do, and what was done before."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFormLayout, QHBoxLayout, QVBoxLayout, QWidget

from fracstudio.analyses.mending import calculator, edits, recipe
from fracstudio.analyses.mending.normalising import Normalise
from fracstudio.analyses.mending.shifting import Shift
from fracstudio.analyses.mending.steps import OnInterval, Splice, Step
from fracstudio.analyses.running import Ran
from fracstudio.errors import InputError
from fracstudio.gui.forms import SettingsForm
from fracstudio.gui.mending.announcing import announce
from fracstudio.gui.mending.formula_field import FormulaField
from fracstudio.gui.mending.history import JOB, History, refuse_if_changed
from fracstudio.gui.mending.preview import BeforeAndAfter, Preview, Previewer, Work, preview_of
from fracstudio.gui.mending.rows import clear_rows, row_with_button
from fracstudio.gui.panels.stale_notice import StaleNotice
from fracstudio.gui.widgets import NarrowBox, button, fill_box, label, scrolling, show_text, swap_content
from fracstudio.gui.workbench import Workbench
from fracstudio.lengths import Length
from fracstudio.messages import joined, shortened, tr
from fracstudio.model.families import families
from fracstudio.model.logs import Curve
from fracstudio.model.well import Well

PAUSE_MS = 120
"""The preview waits this long for the next key or edit."""
GESTURES = {
    OnInterval: tr("Drag over an interval on the tracks."),
    Shift: tr("For a tie point, drag from a bed on the curve to where it belongs."),
    Splice: tr("Click the depth on the tracks."),
}


class CurvesPanel(QWidget):
    """While it is in sight the tracks show its preview, and a drag on them gives it depths."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench, self._dock = bench, bench.docks.all["curves"]
        self._well_id, self._curve_id = "", ""
        self._just_applied = ""
        """The id of its run. While that stands, the same step is not previewed on top of itself."""
        self.step: Step | None = None
        """None while it is the calculator."""
        self.form: SettingsForm | None = None
        self.tool, self.curve, self.family, self.scope = (NarrowBox() for _ in range(4))
        for key, step in recipe.STEPS.items():
            self.tool.addItem(step.title, key)
        self.tool.addItem(calculator.ANALYSIS.title, calculator.KEY)
        self.family.addItem(tr("by its name"), "")
        self.family.addItem(tr("none"), calculator.NO_FAMILY)
        for family in families().values():
            self.family.addItem(family.title, family.key)
        self.formula, self.histograms, self.notice = FormulaField(), BeforeAndAfter(), StaleNotice(bench)
        self.outcome, self.problem = label(), label(tone="warning")
        self._heading = label(tr("Preview"), "heading")
        self.apply_button = button(tr("Apply"), lambda: bench.attempt(self.apply), primary=True)
        self._page = scrolling()
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self.previewer = Previewer(self)
        self._lay_out()
        self._connect()
        self.start(self.tool.currentData())

    def start(self, key: str, curve: Curve | None = None) -> None:
        """Take up a tool afresh, on this curve or on the one from before."""
        self.tool.setCurrentIndex(self.tool.findData(key))
        self.step = recipe.STEPS[key]() if key in recipe.STEPS else None
        well = self._bench.selection.well
        self._well_id = well.id if well else ""
        if well and curve:
            self._curve_id = recipe.settings_of(well, curve).original
            if not self.step and (made := calculator.settings_of(curve)):
                self.formula.setPlainText(calculator.as_typed(well, curve))
                self.family.setCurrentIndex(self.family.findData(made.family))
        self.form = SettingsForm(type(self.step)) if self.step else None
        if self.form:
            self.form.edited.connect(lambda name, value: self._change(**{name: value}))
            self.form.refused.connect(self._refresh_soon)
        self._build_page()
        self.scope.setCurrentIndex(0)
        self._bench.selection.select_depths(np.empty(0))
        self._just_applied = ""
        self.refresh()
        if not self.step:
            self.formula.setFocus()

    def refresh(self) -> None:
        self._pause.stop()
        self.previewer.forget()
        well = self._bench.selection.well
        if not self._dock.in_front:
            return
        self.setEnabled(bool(well and well.imported_curves))
        if not (well and well.imported_curves):
            self._say("", tr("Select a well with logs first."))
            return
        if well.id != self._well_id:
            self._well_id = well.id
            if self.step and not isinstance(self.step, Normalise):  # Depths and curves were the other well's.
                self.start(self.step.key)
                return
        self._show_choices(well)
        self._show_history(well)
        try:
            self._preview(well)
        except InputError as error:
            self._show_nothing(error.message)

    def apply(self) -> None:
        """As one edit. It is a job, since it may reach a whole field."""
        bench, well = self._bench, self._bench.selection.well
        if not well or bench.jobs.find(JOB):
            return
        wells, work = self._wells(well), self._work(well)
        title = self.tool.currentText()

        def done(ran: Ran) -> None:
            refuse_if_changed(bench.project, wells)
            own = edits.by_well(ran).get(well.id, ran.results)[0].recipe
            self._just_applied = own.run.id if own else ""
            bench.document.edit(title, edits.applied(bench.project, ran.results))
            if isinstance(self.step, Shift):
                self.step = replace(self.step, ties=(), by=None)
            announce(bench, ran, self._well_id)

        self.apply_button.setEnabled(False)
        bench.jobs.start(title, partial(work, wells), done, key=JOB)

    def _take_tracks(self) -> None:
        self._bench.take_depths = self._take_depths

    def _leave_tracks(self) -> None:
        self._pause.stop()
        self.previewer.forget()
        self._bench.take_depths = None
        self._bench.previewed.emit(self._bench.project)

    def _lay_out(self) -> None:
        column, foot = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 6)
        column.addWidget(self._page, 1)
        foot.setContentsMargins(9, 0, 9, 0)
        foot.addWidget(self.scope, 1)
        foot.addWidget(self.apply_button)
        foot.addWidget(button(tr("Close"), self._close))
        column.addLayout(foot)

    def _build_page(self) -> None:
        page = QWidget()
        column, head = QVBoxLayout(page), QFormLayout()
        self._ties, self._history = QVBoxLayout(), History(self._bench)
        head.addRow(label(tr("Tool"), wrap=False), self.tool)
        column.addLayout(head)
        for kept in (self.curve, self.family, self.formula):
            kept.setParent(page)
            kept.setVisible((kept is self.curve) == bool(self.step))
        if self.step and self.form:
            head.addRow(label(tr("Curve"), wrap=False), self.curve)
            gestures = [text for kind, text in GESTURES.items() if isinstance(self.step, kind)]
            column.addWidget(label(joined([self.step.help, *gestures]), "muted"))
            column.addWidget(self.form)
        else:
            head.addRow(self.formula)
            head.addRow(label(tr("Family"), wrap=False), self.family)
            column.addWidget(label(tr("To state the unit, write NAME [unit] = …"), "muted"))
        column.addLayout(self._ties)
        for widget in (self.problem, self._heading, self.outcome, self.histograms, self.notice):
            column.addWidget(widget)
        column.addLayout(self._history)
        column.addStretch(1)
        swap_content(self._page, page)

    def _connect(self) -> None:
        bench = self._bench
        self._pause.timeout.connect(self.refresh)
        self._dock.came_forward.connect(self._take_tracks)
        self._dock.went_behind.connect(self._leave_tracks)
        changes = bench.selection.changed, bench.theme_changed, bench.units_changed, bench.jobs.ended
        self._dock.follow(self._refresh_soon, *changes)
        bench.closing.connect(self._pause.stop)
        bench.closing.connect(self.previewer.shut_down)
        self.previewer.ready.connect(self._show_preview)
        self.previewer.refused.connect(self._show_nothing)
        self.tool.activated.connect(lambda: self.start(self.tool.currentData()))
        self.curve.activated.connect(self._choose_curve)
        for signal in (self.formula.textChanged, self.family.activated, self.scope.activated):
            signal.connect(lambda *_: self._change())
        self.formula.entered.connect(self._enter)

    def _refresh_soon(self, *_: object) -> None:
        self.previewer.forget()
        self._pause.start()

    def _close(self) -> None:
        self._dock.close()
        self._bench.docks.all["settings"].raise_()  # Qt would turn to the next tab, which may be By eye.

    def _enter(self) -> None:
        """It does not wait for the preview: a formula that is wrong is refused by the job."""
        if self.formula.toPlainText().strip() and not self._is_applied():
            self._bench.attempt(self.apply)

    def _choose_curve(self) -> None:
        self._curve_id = self.curve.currentData()
        self._change()

    def _change(self, **values: Any) -> None:
        self.step = self.step and replace(self.step, **values)
        self._just_applied = ""
        self._refresh_soon()

    def _take_depths(self, start: float, end: float) -> bool:
        """Whether the tracks should still select the samples, which marks an interval."""
        start, end = round(start, 2), round(end, 2)
        if isinstance(self.step, OnInterval):
            top, base = sorted((start, end)) if start != end else (None, None)
            self._change(top=top, base=base)
        elif isinstance(self.step, Shift) and start != end:
            self._change(ties=tuple(sorted((*self.step.ties, (start, end)))), by=None)
        elif isinstance(self.step, Splice):
            self._change(depth=end)
        return not isinstance(self.step, Shift | Splice)

    def _show_choices(self, well: Well) -> None:
        originals = {c.id: c for c in well.curves if not c.is_label and c.count and not recipe.is_mended(c)}
        if self._curve_id not in originals:
            usual = well.preferred_curve("gr") or next(iter(originals.values()), None)
            self._curve_id = recipe.settings_of(well, usual).original if usual else ""
        fill_box(self.curve, {id: shortened(curve.name) for id, curve in originals.items()}, self._curve_id)
        scopes = {"one": tr("This well")}
        if not self.step or (self.step.suits_any_well and not self._has_interval()):
            scopes |= {"selected": tr("Selected wells")} if len(self._bench.selection.wells) > 1 else {}
            scopes |= {"all": tr("All wells")}
        fill_box(self.scope, scopes)
        self.formula.offer_for(well)
        if self.form and self.step and not self.form.refusal:
            self.form.show_settings(self._bench.project, well, self.step)
        ties = self.step.ties if isinstance(self.step, Shift) else ()
        clear_rows(self._ties)
        for old, new in ties:
            text = tr("{old:.2n} to {new:.2f}", old=Length(old, well.depth_unit), new=Length(new, well.depth_unit))
            rest = tuple(tie for tie in ties if tie != (old, new))
            self._ties.addWidget(
                row_with_button(text, "close", tr("Remove this tie point"), partial(self._change, ties=rest))
            )

    def _has_interval(self) -> bool:
        return isinstance(self.step, OnInterval) and (self.step.top, self.step.base) != (None, None)

    def _show_history(self, well: Well) -> None:
        """The steps so far or, under the calculator, the well's formulas."""
        mended = well.result(recipe.mended_key(self._curve_id)) if self.step else None
        self.notice.follow(mended)
        if self.step:
            self._history.show_steps(well, mended)
        else:
            self._history.show_formulas(well, partial(self.start, calculator.KEY))

    def _wells(self, well: Well) -> list[Well]:
        every = {"selected": self._bench.selection.wells, "all": self._bench.project.field_of(well).wells}
        return [each for each in every.get(self.scope.currentData(), [well]) if each.imported_curves]

    def _work(self, well: Well) -> Work:
        """It holds no widget, and so can run on any thread."""
        project, step = self._bench.project, self.step
        if self.form and self.form.refusal:
            raise InputError(self.form.refusal)
        if step:
            name = well.curve_by_id(self._curve_id).name
            return lambda wells, progress: edits.mend(project, wells, name, step, progress, well)
        text, family = self.formula.toPlainText(), self.family.currentData()
        return lambda wells, progress: edits.calculate(project, wells, text, family, well, progress)

    def _is_applied(self) -> bool:
        well = self._bench.selection.well
        return bool(well and any(each.recipe and each.recipe.run.id == self._just_applied for each in well.results))

    def _preview(self, well: Well) -> None:
        if self._is_applied() or not (self.step or self.formula.toPlainText().strip()):
            self._show_nothing("")
        else:
            self.previewer.ask(partial(preview_of, self._bench.project, well, self._work(well)))

    def _show_preview(self, preview: Preview) -> None:
        project, well, step = self._bench.project, preview.well, preview.step
        if project is not preview.project:
            self._refresh_soon()
            return
        self.histograms.setVisible(isinstance(step, Normalise))
        if isinstance(step, Normalise) and preview.before:
            self.histograms.compare(project.field_of(well), well, step, preview.before, preview.after)
        self._say(edits.account(preview.ran.results), joined(edits.warnings_of(preview.ran)))
        self.apply_button.setEnabled(not self._bench.jobs.find(JOB))
        self._bench.previewed.emit(preview.shown)

    def _show_nothing(self, problem: str) -> None:
        well = self._bench.selection.well
        self._say("", problem)
        self.histograms.hide()
        # Other wells may have what this one lacks.
        self.apply_button.setEnabled(bool(problem and well and len(self._wells(well)) > 1))
        self._bench.previewed.emit(self._bench.project)

    def _say(self, outcome: str, problem: str) -> None:
        for widget, text in ((self.outcome, outcome), (self.problem, problem)):
            show_text(widget, text)
        self._heading.setVisible(bool(outcome))
