"""What was done before: the steps of a mended curve, or a well's formulas."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QVBoxLayout

from fracstudio.analyses.mending import calculator, edits
from fracstudio.errors import InputError
from fracstudio.gui.mending.rows import clear_rows, row_with_button
from fracstudio.gui.widgets import label
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import shown, tr
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.results import Note, Result
from fracstudio.model.well import Well

JOB = "curves"
"""The key of the jobs that apply or remove a step. Only one runs at a time."""


class History(QVBoxLayout):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench

    def show_steps(self, well: Well, mended: Result | None) -> None:
        clear_rows(self)
        if not mended:
            return
        curve = well.curve_by_id(mended.key)
        self.addWidget(label(tr("Steps of {curve}", curve=curve.name), "heading"))
        for place, note in enumerate(mended.all(Note)):
            remove = partial(self._remove_step, well, curve, place)
            self.addWidget(row_with_button(shown(note.text), "close", tr("Remove this step"), remove))

    def show_formulas(self, well: Well, change: Callable[[Curve], object]) -> None:
        clear_rows(self)
        formulas = [curve for curve in well.curves if calculator.settings_of(curve)]
        if formulas:
            self.addWidget(label(tr("Formulas of {well}", well=well.name), "heading"))
        for curve in formulas:
            text = calculator.as_typed(well, curve)
            self.addWidget(row_with_button(text, "pencil-outline", tr("Change it"), partial(change, curve)))

    def _remove_step(self, well: Well, curve: Curve, place: int) -> None:
        """It is a job, since the steps that stay are all worked again."""
        bench, project, title = self._bench, self._bench.project, tr("Remove a step")
        if bench.jobs.find(JOB) or project.find(well.id) is not well:  # The list is about to change.
            return

        def done(changed: Project) -> None:
            refuse_if_changed(bench.project, [well])
            bench.document.edit(title, changed.well(well.id))

        bench.jobs.start(title, lambda _: edits.without_step(project, well, curve, place), done, key=JOB)


def refuse_if_changed(project: Project, wells: list[Well]) -> None:
    if any(project.find(well.id) is not well for well in wells):
        raise InputError(tr("A well was changed meanwhile. Apply it again."))
