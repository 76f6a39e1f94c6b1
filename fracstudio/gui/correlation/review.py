"""Stepping through the proposed tops, from the least sure up. Each answer carries the tops again, as a job."""

from __future__ import annotations

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from fracstudio.algorithms import precompile
from fracstudio.analyses.correlate import ANALYSIS, edits
from fracstudio.analyses.correlate.settings import KEY
from fracstudio.errors import InputError
from fracstudio.gui.widgets import button, label, tip
from fracstudio.gui.workbench import Workbench
from fracstudio.kinds.proposals import Proposal, in_words
from fracstudio.messages import shown, tr, trn
from fracstudio.model.project import Project
from fracstudio.model.results import Note
from fracstudio.model.well import Well
from fracstudio.model.zones import Top
from fracstudio.progress import Progress

JOB = "carry again"


class Review(QWidget):
    """It is shown while there are proposals."""

    stepped = Signal()
    """The user has gone on to another proposal, which the panel should bring into view."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self._queue: list[tuple[Well, Proposal]] = []
        self._current: tuple[str, str] | None = None
        """A well's id and a top's name, which stay the same when the tops are carried again."""
        self._seen: set[tuple[str, str]] = set()
        self.test, self.about = label(), label(wrap=False)
        self.about.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.next = button(tr("Least sure"), self.step)
        self.accept = button(tr("Accept"), self.accept_current, primary=True)
        self.absent = button(tr("Not here"), self.turn_down_current)
        self.accept_sure = button(tr("Accept all that are sure"), lambda: bench.attempt(self._accept_sure))
        self.next.setToolTip(tip(tr("Go to the least sure proposal that you have not yet seen (N)")))
        self.accept.setToolTip(tip(tr("Make it a top of the well (Enter). To correct it, drag it.")))
        self.absent.setToolTip(tip(tr("The well does not have this top (Del)")))
        row, rows = QHBoxLayout(), QVBoxLayout(self)
        for widget in (self.next, self.accept, self.absent, self.about, self.accept_sure):
            row.addWidget(widget, widget is self.about)
        rows.setContentsMargins(6, 0, 6, 3)
        rows.setSpacing(3)
        rows.addWidget(self.test)
        rows.addLayout(row)
        bench.document.replaced.connect(self._seen.clear)

    @property
    def current(self) -> tuple[Well, Proposal] | None:
        return next((pair for pair in self._queue if _key(*pair) == self._current), None)

    def refresh(self) -> None:
        project, well = self._bench.project, self._bench.selection.well
        self._queue = edits.least_sure_first(project.field_of(well).wells) if well else []
        self.setVisible(bool(self._queue))
        if self._queue and (result := self._queue[0][0].result(KEY)):
            self.test.setText(shown(result.all(Note)[0].text))
        self._describe()

    def choose(self, well: Well, proposal: Proposal | None) -> None:
        self._current = _key(well, proposal) if proposal else None
        self._describe()

    def step(self) -> None:
        """Once all have been seen, it starts again."""
        if not any(_key(*pair) not in self._seen for pair in self._queue):
            self._seen.clear()
        if pair := next((pair for pair in self._queue if _key(*pair) not in self._seen), None):
            self._seen.add(_key(*pair))
            self.choose(*pair)
            self.stepped.emit()

    def accept_current(self) -> None:
        if current := self.current:
            well, proposal = current
            text = tr("Accept the top {top}", top=proposal.name)
            self._answer(text, edits.accepted(self._bench.project, well, [proposal]))

    def turn_down_current(self) -> None:
        if current := self.current:
            self._answer(tr("Turn down the top {top}", top=current[1].name), edits.turned_down(*current))

    def correct(self, well: Well, proposal: Proposal, depth: float) -> None:
        self.choose(well, proposal)
        picked = edits.with_picks(self._bench.project, well, [Top(proposal.name, depth, edited=True)])
        self._answer(tr("Move the top {top}", top=proposal.name), picked)

    def edit(self, text: str, change: Well | Project) -> None:
        """Change the tops and, if any have been carried, carry them again. The two undo as one."""
        gesture = object()
        self._bench.document.edit(text, change, drag=gesture)
        self.carry_again(text, gesture)

    def carry_again(self, text: str = ANALYSIS.title, gesture: object = None) -> None:
        bench, project = self._bench, self._bench.project
        bench.jobs.cancel_earlier(JOB)
        field = project.field_of(bench.selection.well) if bench.selection.well else project
        carried = [(well, result) for well in field.wells if (result := well.result(KEY))]
        if not carried:
            return
        origin, ids = ANALYSIS.origin_of(field, *carried[0]), [well.id for well, _ in carried]
        given = ANALYSIS.given_again(field, origin, carried[0][1])

        def work(progress: Progress) -> Project:
            precompile.wait(progress)
            if ANALYSIS.obstacle(project, origin):  # The last top has been deleted.
                return project
            return ANALYSIS.apply(project, ANALYSIS.execute(project, origin, given, progress, ids))

        def done(after: Project) -> None:
            if bench.project is project:  # or the answer has been undone meanwhile, and Redo must stay possible
                bench.document.edit(text, after, drag=gesture)

        bench.jobs.start(ANALYSIS.title, work, done, key=JOB)

    def _answer(self, text: str, well: Well) -> None:
        """A user who is stepping through the proposals is taken to the next. One who took any other stays there."""
        is_stepping = self._current in self._seen
        self.edit(text, well)
        self.refresh()
        if is_stepping:
            self.step()

    def _accept_sure(self) -> None:
        bench, wells = self._bench, list(dict.fromkeys(well for well, each in self._queue if each.sure))
        if edits.are_out_of_date(bench.project, wells):
            if not bench.jobs.find(JOB):
                self.carry_again()
            raise InputError(tr("The proposals are being brought up to date. Accept them when that is done."))
        count = sum(each.sure for _, each in self._queue)
        self.edit(tr("Accept the sure tops"), edits.with_sure_accepted(bench.project, wells))
        bench.status(trn("{count:,} top was accepted.", "{count:,} tops were accepted.", count))

    def _describe(self) -> None:
        current, sure = self.current, sum(each.sure for _, each in self._queue)
        for each in (self.accept, self.absent):
            each.setEnabled(current is not None)
        self.accept_sure.setEnabled(sure > 0)
        self.accept_sure.setToolTip(tip(trn("{count:,} proposal is sure.", "{count:,} proposals are sure.", sure)))
        if current:
            well, proposal = current
            words = tr("{top} at {place}", top=proposal.name, place=in_words(proposal, well))
        else:
            words = tr("{sure:,} sure, {others:,} to check", sure=sure, others=len(self._queue) - sure)
        self.about.setText(shown(words))
        self.about.setToolTip(tip(words))


def _key(well: Well, proposal: Proposal) -> tuple[str, str]:
    return well.id, proposal.name
