"""The labelling dialog. It shows the project and edits it, and keeps nothing that closing could lose."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtWidgets import QDialog, QProgressBar, QStackedLayout, QVBoxLayout, QWidget

from fracstudio.analyses.freshness import Freshness
from fracstudio.analyses.inputs import Address
from fracstudio.analyses.lithology.analysis import ANALYSIS, ANSWERS
from fracstudio.analyses.lithology.classes import with_offered
from fracstudio.analyses.lithology.labels import KEY, class_codes, descriptions
from fracstudio.analyses.lithology.other_wells import zone_spans
from fracstudio.analyses.lithology.settings import LithologySettings, settings_problem
from fracstudio.errors import InputError
from fracstudio.gui.jobs import Job
from fracstudio.gui.labelling.questions import QuestionPage
from fracstudio.gui.labelling.setup import SetupPage, remember, settings_of, with_choices
from fracstudio.gui.widgets import button, label
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import tr
from fracstudio.model.project import Project
from fracstudio.model.record import fingerprint
from fracstudio.model.well import Well
from fracstudio.progress import Progress

if TYPE_CHECKING:
    from fracstudio.analyses.lithology.field_questions import FieldLabelling
    from fracstudio.analyses.lithology.labelling import Labelling

Made = TypeVar("Made")
SETUP_SIZE, QUESTION_SIZE = QSize(820, 500), QSize(1400, 860)
MOST_NEW_ANSWERS = 20
"""More new answers than this at once are learned as a job."""


def open_dialog(bench: Workbench, resume: bool = True) -> LabellingDialog:
    """On the selected well; if `resume`, a well that has answers goes straight on to its next question."""
    logged = [well for well in (bench.selection.well, *bench.project.wells) if well and well.imported_curves]
    if not logged:
        raise InputError(tr("Import well logs first: drop a file on the window."))
    shown = (each for each in bench.findChildren(LabellingDialog) if each.isVisible())
    dialog = next(shown, None) or LabellingDialog(bench)
    dialog.choose(logged[0].id)
    if resume and logged[0].answers:
        dialog.start()
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()
    return dialog


class LabellingDialog(QDialog):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.setWindowTitle(ANALYSIS.title)
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._bench, self._well_id = bench, ""
        self._job: Job | None = None
        self._prepared_for = ""
        self.setup = SetupPage(bench)
        self.setup.started.connect(self.start)
        self.setup.started_across.connect(self.start_across)
        self.setup.well_chosen.connect(self.choose)
        self.page: QuestionPage | None = None
        """None until the first question."""
        self._blank: QuestionPage | None = None
        self._waiting, self._doing, self._bar = QWidget(), label(wrap=False), QProgressBar(textVisible=False)
        cancel = button(tr("Cancel"), self._show_setup)
        cancel.setAutoDefault(False)
        column = QVBoxLayout(self._waiting)
        column.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._bar.setFixedWidth(320)
        for widget in (self._doing, self._bar, cancel):
            column.addWidget(widget, alignment=Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.setup)
        self._pages.addWidget(self._waiting)
        self.resize(SETUP_SIZE)
        self._links = [
            bench.document.changed.connect(self._follow),
            bench.document.replaced.connect(self._abandon),
            bench.closing.connect(self._abandon),
            bench.theme_changed.connect(self._restyle),
            bench.units_changed.connect(self._restyle),
            bench.jobs.changed.connect(self._show_progress),
            bench.jobs.ended.connect(self._job_ended),
        ]

    def choose(self, well_id: str) -> None:
        self._well_id = well_id
        self._bench.selection.select(well_id)
        self._show_setup()

    def start(self) -> None:
        """Prepare the learner as a job, then ask. The well's first column is an edit."""
        self._prepare(commit=True)

    def start_across(self, planned: int | None = None) -> None:
        """Prepare a learner for each of the wells most in doubt, as a job, then ask wherever an answer gains most."""
        project = self._bench.project
        chosen = project.well(self._well_id)
        settings = settings_of(project, chosen)

        def work(progress: Progress) -> tuple[FieldLabelling, str]:
            from fracstudio.analyses.lithology.field_questions import FieldLabelling, wells_to_ask

            wells = wells_to_ask(project.field_of(chosen), progress.part(0, 0.05))
            shared = {"strategy": settings.strategy}
            by_well = {well.id: ANALYSIS.settings_for(project, well, shared) for well in wells}
            across = FieldLabelling(project, by_well, progress.part(0.05, 1))
            return across, _own_inputs(project, across.labellings)

        def done(prepared: tuple[FieldLabelling, str]) -> None:
            self._job, (across, self._prepared_for) = None, prepared
            if _own_inputs(self._bench.project, across.labellings) != self._prepared_for:  # edited while the job ran
                self.start_across(planned)
                return
            self._shown_page().use_across(across, settings.questions if planned is None else planned)
            self.setFocus()

        self._wait_for(tr("Prepare to ask across the field"), work, done)

    def done(self, result: int) -> None:
        for link in self._links:
            QObject.disconnect(link)
        self._links = []
        self._keep_column()
        self._cancel()
        self.setup.stop_reading()
        if self.page and self.page.across and self._prepared_for and self._bench.project.find(self.page.well.id):
            self._well_id = self.page.well.id
            self._bench.selection.select(self._well_id)
        if self.page and self._bench.selection.well and self._bench.selection.well.id == self._well_id:
            self._bench.docks.show("logs")
        super().done(result)

    def _abandon(self) -> None:
        """The project is going, and takes no more edits."""
        self._prepared_for = ""
        self.reject()

    def _keep_column(self) -> None:
        """After an edit elsewhere, such as a merge of classes, the page shows a newer column than the project has."""
        project, page = self._bench.project, self.page
        well = project.find(self._well_id)
        if (
            not page
            or page.across
            or self._pages.currentWidget() is not page
            or not isinstance(well, Well)
            or not well.imported_curves
        ):
            return
        if (
            _has_changed(project, well)
            and _all_but_answers(project, well, page.labelling.settings) == self._prepared_for
        ):
            self._bench.document.edit(ANALYSIS.title, page.labelling.with_column(project, well))

    def _show_setup(self) -> None:
        self._cancel()
        self.setup.show_well(self._bench.project, self._bench.project.well(self._well_id))
        self._pages.setCurrentWidget(self.setup)
        self.setup.start_button.setDefault(True)
        self.setup.start_button.setFocus()

    def _cancel(self) -> None:
        job, self._job = self._job, None
        if job:
            self._bench.jobs.cancel(job)

    def _wait_for(self, title: str, work: Callable[[Progress], Made], done: Callable[[Made], None]) -> None:
        self._cancel()
        self._pages.setCurrentWidget(self._waiting)
        self._job = self._bench.jobs.start(title, work, done)
        self._show_progress()

    def _prepare(self, commit: bool) -> None:
        project = self._bench.project
        well = project.well(self._well_id)
        settings = settings_of(project, well)
        if settings_problem(project, well, settings):
            self._show_setup()
            return
        # The strategy that was chosen last becomes the well's own, so that the recipe need not hold it apart.
        well = with_choices(well, strategy=settings.strategy)

        def work(progress: Progress) -> tuple[Labelling, str]:
            from fracstudio.analyses.lithology.labelling import Labelling

            labelling = Labelling(project, well, settings, progress)
            # These read the whole field the first time, which no click should wait for.
            with_offered(project, labelling.with_column(project, well))
            return labelling, _all_but_answers(project, well, settings)

        title = tr("Prepare to label {well}", well=well.name)
        self._wait_for(title, work, lambda prepared: self._ask(*prepared, commit))
        if not self.page:  # built while the job runs, so that the first question comes sooner
            self._blank = self._blank or self._new_page()

    def _ask(self, labelling: Labelling, prepared_for: str, commit: bool) -> None:
        project, settings = self._bench.project, labelling.settings
        well, self._prepared_for = project.well(self._well_id), prepared_for
        if not self._is_prepared(project, well):  # edited while the job ran
            self._job = None
            self._prepare(commit)
            return
        if commit:
            well = with_choices(well, strategy=settings.strategy)
            earlier = well.result(KEY)
            made_with = earlier.recipe.all_settings if earlier and earlier.recipe else None
            if not made_with or settings.with_values(made_with) != settings or _has_changed(project, well):
                well = labelling.with_column(project, well)
            if well is not project.well(well.id):
                self._bench.document.edit(ANALYSIS.title, with_offered(project.with_subject(well), well))
        self._job = None
        self._shown_page().use(labelling, well)
        self.setFocus()

    def _shown_page(self) -> QuestionPage:
        if not self.page:
            self.page = self._blank or self._new_page()
            self._grow()
        self._pages.setCurrentWidget(self.page)
        return self.page

    def _new_page(self) -> QuestionPage:
        page = QuestionPage(self._bench)
        page.setup_wanted.connect(self._show_setup)
        page.strategy_chosen.connect(self._switch)
        page.finished.connect(self.accept)
        self._pages.addWidget(page)
        return page

    def _grow(self) -> None:
        room = self.screen().availableGeometry().adjusted(10, 36, -10, -10)
        box = self.geometry()
        box.setSize(QUESTION_SIZE.expandedTo(self.size()).boundedTo(room.size()))
        box.moveCenter(room.center())
        self.setGeometry(box)

    def _switch(self, strategy: str) -> None:
        remember(strategy)
        well = self._bench.project.well(self._well_id)
        self._pages.setCurrentWidget(self._waiting)  # or the page would follow the edit with a job of its own
        self._bench.document.edit(tr("Change a setting"), with_choices(well, strategy=strategy))
        self.start()

    def _follow(self) -> None:
        project = self._bench.project
        well = project.find(self._well_id)
        if not isinstance(well, Well) or not well.imported_curves:
            self.reject()
        elif self._pages.currentWidget() is self.setup:
            self.setup.show_well(project, well)
        elif self.page and self._pages.currentWidget() is self.page and not self.page.saving:
            if self.page.across:
                if _own_inputs(project, self.page.across.labellings) == self._prepared_for:
                    self.page.follow_field()
                else:
                    self.start_across(self.page.questions_left)
            elif (
                not self._is_prepared(project, well)
                or abs(len(well.answers) - len(self.page.well.answers)) > MOST_NEW_ANSWERS
            ):
                self._prepare(commit=False)
            else:
                self.page.follow(well)

    def _is_prepared(self, project: Project, well: Well) -> bool:
        """Whether the learner that was last prepared still speaks for the well."""
        settings = settings_of(project, well)
        if settings_problem(project, well, settings):
            return False
        return _all_but_answers(project, well, settings) == self._prepared_for

    def _restyle(self) -> None:
        """The page takes its colours and its unit of length when it is made."""
        self._blank = None
        if old := self.page:
            was_shown = self._pages.currentWidget() is old
            self.page = self._new_page()
            if old.across and was_shown:
                self.page.use_across(old.across, old.across.asked(self._bench.project) + old.questions_left)
            else:
                self.page.use(old.labelling, old.well)
            if was_shown:
                self._pages.setCurrentWidget(self.page)
            self._pages.removeWidget(old)
            old.deleteLater()

    def _show_progress(self) -> None:
        if self._job:
            self._doing.setText(tr("{step}…", step=self._job.message or tr("Reading the logs")))
            self._bar.setValue(round(100 * self._job.fraction))
        self.setup.show_progress()

    def _job_ended(self, job: Job) -> None:
        """The window's own message may be hidden behind the dialog."""
        if job is self._job:
            self._job = None
            self._show_setup()
        if job.state == "failed":
            self.setup.problem.setText(job.message)
            if self.page:
                self.page.say(job.message, warning=True)


def _has_changed(project: Project, well: Well) -> bool:
    """Whether the well has a column that was made from other data or settings than it now has."""
    return bool(Freshness(project).changes(Address(well.id, KEY)).titles)


def _own_inputs(project: Project, well_ids: Iterable[str]) -> str:
    """A hash of what the learners of these wells depend on, but for answers. Their starts are not made again."""
    read: list[object] = [class_codes(project)]
    for well in map(project.find, well_ids):
        if isinstance(well, Well):
            curves = [(curve.name, curve) for curve in well.curves]
            read += [curves, well.depth_unit, descriptions(well), project.chosen(KEY, well), zone_spans(project, well)]
    return fingerprint(read)


def _all_but_answers(project: Project, well: Well, settings: LithologySettings) -> str:
    """A hash of all that a prepared learner depends on."""
    field = project.field_of(well)
    read = [*ANALYSIS.all_inputs(field, well, settings), *ANALYSIS.training(field, well, settings)]
    inputs = {each.key: each.value for each in read if each.key != ANSWERS}
    return fingerprint([well.id, well.depth, settings.to_values(), inputs, descriptions(well), class_codes(project)])
