"""Keeps the view of the selected stage, which is worked out in a job."""

from __future__ import annotations

from PySide6.QtCore import QObject, Signal

from fracstudio.analyses.stages.settings import KEY
from fracstudio.analyses.stages.views import JobView, StageView
from fracstudio.gui.jobs import Job
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import tr
from fracstudio.model.catalog import Catalog
from fracstudio.progress import Progress

JOB = "stage plots"


class StageViews(QObject):
    changed = Signal()
    """`view` is another."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._bench = bench
        self.view: StageView | None = None
        """It stays until the next is ready, unless the events themselves are others."""
        self._made_from: tuple[object, ...] = ()
        self._asked: tuple[tuple[object, ...], str] = ((), "")
        self._running = False
        bench.jobs.ended.connect(self._ended)

    def follow(self, catalog: Catalog | None, is_wanted: bool) -> None:
        """Start on a new view, if the stage or anything that it rests on has changed."""
        bench, view = self._bench, self.view
        if view and not (catalog and catalog.id == view.job.catalog.id and catalog.xyz is view.job.catalog.xyz):
            self.view, self._asked = None, ((), "")
        if catalog is None or not is_wanted or self._running:
            return
        project, name, inputs = bench.project, bench.selection.stage, self._inputs(catalog)
        if _same(inputs, self._asked[0]) and name == self._asked[1]:
            return
        job = self.view.job if self.view and _same(inputs, self._made_from) else None

        def work(progress: Progress) -> StageView:
            return (job or JobView(project, catalog, progress)).view(name, progress)

        def done(view: StageView) -> None:
            self.view, self._made_from = view, inputs

        self._asked, self._running = (inputs, name), True
        bench.jobs.start(tr("Plot the stages"), work, done, key=JOB)

    def _inputs(self, catalog: Catalog) -> tuple[object, ...]:
        """Editing a plane changes none of these."""
        result, bench = catalog.result(KEY), self._bench
        is_stale = bool(result and bench.staleness.notices(catalog.id).get(result.key))
        data = catalog.xyz, catalog.time, catalog.table, catalog.frame, catalog.stages, catalog.pumping
        return *data, result, is_stale, bench.project.wells

    def _ended(self, job: Job) -> None:
        """One runs at a time, so that stepping through the stages does not pile up work."""
        if job.key == JOB:
            self._running = False
            self.changed.emit()
            if job.state == "cancelled" and not self._running:
                self._asked = ((), "")  # Not at once, but at the next change, it is tried again.


def _same(one: tuple[object, ...], other: tuple[object, ...]) -> bool:
    return len(one) == len(other) and all(a is b for a, b in zip(one, other, strict=True))
