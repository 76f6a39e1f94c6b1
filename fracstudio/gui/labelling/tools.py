"""Labelling from outside the dialog: painting on the tracks, the crossplot's lasso, and exports."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu, QWidget

from fracstudio.analyses.lithology import ANALYSIS
from fracstudio.analyses.lithology.classes import offered_classes, with_class, with_offered
from fracstudio.analyses.lithology.labels import answer_rows, beds, column_of, with_answers
from fracstudio.errors import InputError
from fracstudio.gui import dialogs
from fracstudio.gui.labelling.class_editor import fill_class_menu
from fracstudio.gui.running import run_analysis
from fracstudio.gui.widgets import literal
from fracstudio.gui.workbench import Workbench
from fracstudio.gui.writing import start_writing
from fracstudio.messages import tr
from fracstudio.model.lithology import Answer, rock_title
from fracstudio.model.results import ClassLog, Result
from fracstudio.model.well import Well
from fracstudio.plots import patterns


def label_now(bench: Workbench) -> None:
    if well := bench.selection.well:
        run_analysis(bench, ANALYSIS.key, well)


def paint(bench: Workbench, well: Well, top: float, base: float) -> None:
    first, last = answer_rows(well.depth, [Answer(top, base, "")])[0]
    if last < first:
        raise InputError(tr("{well} has no logs at that depth.", well=well.name))
    label_depths(bench, well, well.depth[first : last + 1])


def label_depths(bench: Workbench, well: Well, depths: np.ndarray) -> QMenu:
    """Pop up the classes at the pointer. The chosen one becomes the answer at these sampled depths."""
    menu, give = QMenu(bench), partial(_give, bench, well.id, depths)
    menu.aboutToHide.connect(menu.deleteLater)
    offered = offered_classes(bench.project, well)
    for rock in offered:
        menu.addAction(patterns.icon(rock), literal(rock.title), partial(bench.attempt, partial(give, rock.name)))
    menu.addSeparator()
    fill_class_menu(menu.addMenu(tr("Another class")), bench, offered, lambda name: bench.attempt(partial(give, name)))
    menu.popup(QCursor.pos())
    return menu


def _give(bench: Workbench, well_id: str, depths: np.ndarray, label: str) -> None:
    """The answers are saved at once. The column that follows from them joins the same edit when it is ready."""
    text, gesture = tr("Paint {rock}", rock=rock_title(label)), object()
    project = with_class(with_offered(bench.project, bench.project.well(well_id)), label)
    project = with_answers(project, well_id, depths, label)
    bench.document.edit(text, project, gesture)
    well = project.well(well_id)

    def done(results: Sequence[Result]) -> None:
        now = bench.project.find(well_id)
        if isinstance(now, Well) and now.answers is well.answers:
            bench.document.edit(text, ANALYSIS.apply(bench.project, results), gesture)

    title = tr("{analysis}: {name}", analysis=ANALYSIS.title, name=well.name)
    bench.jobs.start(title, partial(ANALYSIS.execute, project, well, None), done)


def export_las(bench: Workbench, parent: QWidget, well: Well, tell: Callable[[str], object]) -> None:
    from fracstudio.formats.export.las import write_las
    from fracstudio.formats.export.wells import as_curves

    alone = replace(well, curves=tuple(as_curves(_column(well), well.depth)), results=())
    _export(bench, parent, tr("{well} lithology", well=well.name), "LAS (*.las)", partial(write_las, alone), tell)


def export_beds(bench: Workbench, parent: QWidget, well: Well, tell: Callable[[str], object]) -> None:
    from fracstudio.formats.export.tables import write_table
    from fracstudio.formats.export.wells import intervals_table

    table = intervals_table(well, beds(_column(well), well.depth_unit))
    _export(
        bench,
        parent,
        tr("{well} beds", well=well.name),
        "CSV (*.csv);;Excel (*.xlsx)",
        partial(write_table, table),
        tell,
    )


def _column(well: Well) -> ClassLog:
    if (column := column_of(well)) is None:
        raise InputError(tr("There is no column to export yet. Answer a question first."))
    return column


def _export(
    bench: Workbench, parent: QWidget, name: str, kinds: str, write: Callable[..., None], tell: Callable[[str], object]
) -> None:
    if path := dialogs.ask_save_path(parent, tr("Export the lithology"), name, kinds):
        start_writing(bench, path, partial(write, path), done=lambda _: tell(tr("Wrote {path}", path=path)))
