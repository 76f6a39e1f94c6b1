"""What the selected well or catalog has, and what is worth doing with it next.

The rules read only the selected well, because they run at every click. An analysis still checks its own needs.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QGridLayout, QScrollArea, QWidget

from fracstudio.analyses.aperture.samples import target_names
from fracstudio.analyses.correlate.analysis import has_tops
from fracstudio.formats.store.database import Damaged
from fracstudio.gui.widgets import button, label, swap_content, tip
from fracstudio.gui.workbench import Workbench
from fracstudio.kinds.items import items
from fracstudio.messages import joined, shortened, tr
from fracstudio.model import units
from fracstudio.model.catalog import Catalog
from fracstudio.model.picks import pick_tables
from fracstudio.model.project import Project
from fracstudio.model.subject import Subject
from fracstudio.model.well import Well

MOST_STEPS = 3


class Step(NamedTuple):
    command: str
    """The key of an action of the window."""
    why: str = ""
    """Empty where the action's own help says it."""


def install(bench: Workbench) -> None:
    adviser = Adviser(bench)
    bench.docks.add("next", tr("What next"), partial(NextPanel, bench, adviser), "details").stands_in = True
    bench.toolbar.addSeparator()
    bench.toolbar.addAction(adviser)


def next_steps(project: Project, subject: Subject, is_stale: bool = False) -> list[Step]:
    """In the order of the work, without what is done or what the data do not allow."""
    done = {result.analysis for result in subject.results if not result.minor}
    possible = _well_steps(project, subject) if isinstance(subject, Well) else _catalog_steps(subject)
    update = [Step("update", tr("Some of its results are out of date."))] if is_stale else []
    report = [Step("report")] if done else []
    return [*update, *(step for step in possible if step.command not in done), *report]


def _well_steps(project: Project, well: Well) -> Iterator[Step]:
    logs = {curve.family for curve in well.imported_curves if curve.count}
    is_in_depth = units.convertible(well.depth_unit, "m")
    has_porosity = bool(logs & {"density", "density_porosity", "sonic"})
    can_evaluate = (has_porosity or "gr" in logs) and is_in_depth
    can_carry = bool(logs) and is_in_depth and not well.tops and any(map(has_tops, project.wells))
    if can_carry:  # First, since the other results are summed up by zone.
        yield Step("correlate")
    if can_evaluate:
        yield Step("petrophysics")
    if pick_tables(well):
        yield Step("fractures")
    if well.intervals_of("layers"):
        yield Step("pay")
    elif can_evaluate and "deep" in logs and has_porosity:
        yield Step("pay", tr("Lists the pay layer by layer: by cut-offs, or as learnt from any tested layers."))
    if not logs:
        yield Step("import_files", tr("The well has no logs yet."))
        return
    if target_names([well]):
        yield Step("aperture")
    yield Step("lithology")
    if is_in_depth and {"density", "sonic", "shear"} <= logs:
        yield Step("tight-rock")
    if not (can_carry or project.zones_of(well)):
        yield Step("import_files", tr("With a table of tops, results are summed up zone by zone."))


def _catalog_steps(catalog: Subject) -> Iterator[Step]:
    assert isinstance(catalog, Catalog)
    has_times = catalog.peek("time") is not None
    yield Step("planes")
    if has_times and catalog.stages:
        yield Step("stages")
    if catalog.mechanisms or catalog.oriented_planes:
        yield Step("sets")
    if has_times and not catalog.stages:
        yield Step("edit_stages", tr("With stages, each one's length, height and volume can be measured."))


def holdings(subject: Subject) -> str:
    """Such as "SYN-1 has: Curves (9), Tops (4), Path"."""
    counts: Counter[str] = Counter()
    if isinstance(subject, Well):
        for item in items(subject):
            counts[item.handler.title] += 0 if item.result else len(item.records)
    elif isinstance(subject, Catalog):
        counts[tr("Events")], counts[tr("Stages")] = subject.size, len(subject.stages)
        counts[tr("Pump curves")], counts[tr("Planes")] = len(subject.pumping), len(subject.planes)
        counts[tr("Mechanisms")] = subject.mechanisms.count if subject.mechanisms else 0
    held = [
        title if count == 1 else tr("{kind} ({count:,})", kind=title, count=count)
        for title, count in counts.items()
        if count
    ]
    name = shortened(subject.name)
    return tr("{name} has: {data}", name=name, data=joined(held, ", ")) if held else name


class Adviser(QAction):
    """The toolbar's button for the first of the `steps`. It is `changed` whenever they are."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench, visible=False)
        self._bench = bench
        self.steps: list[Step] = []
        self.has = ""
        soon = bench.after_views()
        soon.timeout.connect(self._advise)
        bench.selection.changed.connect(soon.start)
        bench.staleness.changed.connect(soon.start)
        self.triggered.connect(lambda: bench.commands[self.steps[0].command].trigger())

    def _advise(self) -> None:
        bench, subject = self._bench, self._bench.selection.subject
        self.steps, self.has = [], ""
        try:
            if subject:
                self.steps = next_steps(bench.project, subject, bool(bench.staleness.notices(subject.id)))
                self.has = holdings(subject)
        except Damaged:
            bench.document.notice_damage()
        if self.steps:
            action = bench.commands[self.steps[0].command]
            self.setText(tr("Next: {step}", step=action.iconText()))
            self.setIcon(action.icon())
            self.setToolTip(tip(self.steps[0].why or action.statusTip()))
        self.setVisible(bool(self.steps))
        self.changed.emit()


class NextPanel(QScrollArea):
    """It holds the place of the results, so that the first run takes no room from the main view."""

    def __init__(self, bench: Workbench, adviser: Adviser) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._bench, self._adviser = bench, adviser
        self._showing: object = None
        bench.docks.all["next"].follow(self._refresh, adviser.changed)

    def _refresh(self) -> None:
        has, steps = self._adviser.has, self._adviser.steps[:MOST_STEPS]
        if (has, steps) == self._showing:
            return
        self._showing = has, steps
        grid = QGridLayout(page := QWidget())
        grid.setContentsMargins(9, 4, 9, 2)
        grid.setVerticalSpacing(4)
        grid.addWidget(label(has), 0, 0, 1, 2)
        for row, step in enumerate(steps, 1):
            action = self._bench.commands[step.command]
            grid.addWidget(button(action.iconText(), action.trigger, primary=row == 1), row, 0)
            grid.addWidget(label(step.why or action.statusTip(), "muted"), row, 1, Qt.AlignmentFlag.AlignVCenter)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(len(steps) + 1, 1)
        swap_content(self, page)
