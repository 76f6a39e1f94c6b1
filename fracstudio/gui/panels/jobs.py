"""Jobs on screen: the running one in the status bar, and the list of all."""

from functools import partial

from PySide6.QtWidgets import QFrame, QHBoxLayout, QProgressBar, QSizePolicy, QTreeWidget, QTreeWidgetItem, QWidget

from fracstudio.gui.jobs import Job, Jobs
from fracstudio.gui.widgets import button, label, tip
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import joined, shortened, tr, trn

LONGEST_PART = 60
STATES = {"done": tr("done"), "failed": tr("failed"), "cancelled": tr("cancelled")}


def install(bench: Workbench) -> None:
    bench.statusBar().addPermanentWidget(JobStatus(bench.jobs))
    bench.docks.add("jobs", tr("Jobs"), lambda: JobList(bench), "details", when=lambda: False)


class JobStatus(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self._title = label(wrap=False)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedSize(140, 10)
        self.cancel_button = button(tr("Cancel"), self._cancel)
        self.cancel_button.setFixedHeight(self.fontMetrics().height() + 4)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addStretch()  # the spare room of a longer title, which would otherwise widen the button
        for widget in (self._title, self._bar, self.cancel_button):
            layout.addWidget(widget)
        self.setFixedHeight(self.cancel_button.height())
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)  # the status line gets the rest
        jobs.changed.connect(self._refresh)
        self._refresh()

    def _cancel(self) -> None:
        if running := self._jobs.running:
            self._jobs.cancel(running[-1])

    def _refresh(self) -> None:
        running = self._jobs.running
        for widget in (self._title, self._bar, self.cancel_button):
            widget.setVisible(bool(running))
        if running:
            job, more = running[-1], len(running) - 1
            others = trn("{count} more job", "{count} more jobs", more) if more else ""
            self._title.setText(
                joined([shortened(text, LONGEST_PART) for text in (job.title, job.message, others)], " · ")
            )
            # A bar paints at once, and all that is due with it: the views would be drawn in the middle of a click too.
            self._bar.setUpdatesEnabled(False)
            self._bar.setRange(0, 100 if job.fraction else 0)
            self._bar.setValue(round(100 * job.fraction))
            self._bar.setUpdatesEnabled(True)


class JobList(QTreeWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self._jobs = bench.jobs
        self._items: dict[Job, QTreeWidgetItem] = {}
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHeaderLabels([tr("Job"), tr("State"), tr("Time (s)"), "", tr("Message")])
        self.setColumnWidth(0, 16 * self.fontMetrics().height())
        bench.docks.all["jobs"].follow(self._refresh, bench.jobs.changed)

    def _refresh(self) -> None:
        for job in self._items.keys() - set(self._jobs.history):
            self.takeTopLevelItem(self.indexOfTopLevelItem(self._items.pop(job)))
        for job in self._jobs.history:
            if job not in self._items:
                self._items[job] = QTreeWidgetItem([job.title])
                self.insertTopLevelItem(0, self._items[job])
                self.setItemWidget(self._items[job], 3, button(tr("Cancel"), partial(self._jobs.cancel, job)))
            item = self._items[job]
            item.setText(1, f"{job.fraction:.0%}" if job.state == "running" else STATES[job.state])
            item.setText(2, f"{job.seconds:.1f}")
            item.setText(4, job.message)
            item.setToolTip(4, tip(job.message))
            if job.state != "running":
                self.removeItemWidget(item, 3)
