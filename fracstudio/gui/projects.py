"""New, open, save as, recent projects and earlier versions, and the demo."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from fracstudio.analyses.opening import open_project, restamped
from fracstudio.errors import InputError
from fracstudio.file_names import readable
from fracstudio.formats.outputs import check_project_output
from fracstudio.formats.project_file import SUFFIX, ProjectFile, is_untitled
from fracstudio.formats.store.database import Damaged
from fracstudio.formats.store.loading import EarlierVersion, load_project
from fracstudio.formats.store.salvage import Salvaged, salvage, salvage_file
from fracstudio.gui import dialogs
from fracstudio.gui.banner import Banner
from fracstudio.gui.jobs import Job
from fracstudio.gui.preload import preload_views
from fracstudio.gui.recent import note_contents, project_title, put_first, recent_projects, to_the_minute
from fracstudio.gui.waiting import wait_until
from fracstudio.gui.widgets import literal
from fracstudio.gui.workbench import Workbench
from fracstudio.home import home
from fracstudio.messages import joined, listed, tr
from fracstudio.model.project import Project
from fracstudio.progress import Progress

FILTER = tr("FracStudio projects (*.frac)")
MOST_LOSSES_IN_BANNER, MOST_LOSSES_LISTED = 8, 150
UNNOTICED_WAIT = 0.25
"""Seconds for which the window may wait for a save without saying so."""


def _file_title(path: Path) -> str:
    return tr("the untitled project") if is_untitled(path) else path.name


class Projects(QObject):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._bench = bench
        self._claims: dict[Job, ProjectFile] = {}
        self.warning = Banner(bench, closable=False)
        add, menu = partial(bench.add_action, "file"), bench.menus["file"]
        add(tr("&New project"), self.new, key="new", icon="file-outline", shortcut="Ctrl+N")
        add(tr("&Open project…"), self.ask_open, key="open", icon="folder-open-outline", shortcut="Ctrl+O")
        self._recent = menu.addMenu(tr("Open &recent"))
        self._recent.aboutToShow.connect(self._list_recent)
        self.versions = menu.addMenu(tr("Earlier &versions"))
        self.versions.aboutToShow.connect(self._list_versions)
        as_you_go = tr("Edits are saved as you make them")
        add(tr("&Save"), self.save, key="save", icon="content-save-outline", shortcut="Ctrl+S", help=as_you_go)
        add(tr("Save &as…"), self.ask_save_as, key="save as", shortcut="Ctrl+Shift+S")
        menu.addSeparator()
        bench.document.file_changed.connect(self._show_file)
        bench.document.changed.connect(self._describe_untitled)
        bench.jobs.ended.connect(self._job_ended)
        self._show_file()

    def may_leave(self) -> bool:
        """Whether the project may be closed: all is written, or the user gives up what is not."""
        if not self._finish_writing():
            return False
        document = self._bench.document
        waited = self._save_now(give_up=tr("Do not wait"))
        if waited == "cancelled":
            return False
        if not document.autosave.at_risk:
            return True
        question = tr(
            "Your latest work is not saved. {problem}\n\nTo keep it, cancel and use Save as.", problem=document.problem
        )
        return dialogs.confirm(self._bench, question, tr("Discard it"))

    def new(self) -> None:
        if self.may_leave():
            self._bench.document.replace(Project(), ProjectFile())

    def ask_open(self) -> None:
        for path in dialogs.ask_files(self._bench, tr("Open project"), FILTER, many=False):
            self.open(path)

    def open(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        document = self._bench.document
        if path.resolve() == document.path:
            self._save_now()
            if not document.autosave.file_differs:
                then()
                return
            # The file is another project by now, and the window must let go of it first.
            if not self.may_leave():
                return
            document.replace(Project(), ProjectFile())
        if self._is_claimed(path):
            return
        file = ProjectFile(path)

        def load(progress: Progress) -> Project:
            file.note_opening()
            return open_project(path, progress)

        self._switch(tr("Open {project}", project=project_title(path)), file, load, then)

    def open_earlier(self, version: EarlierVersion) -> None:
        path = self._bench.document.path
        told = tr(
            "This is a copy of {project} as it was at {time}. Use Save as to name it.",
            project=_file_title(path),
            time=to_the_minute(version.opened),
        )
        load = partial(load_project, path, earlier=version.state)
        self._open_copy(tr("Open an earlier version"), load, partial(self._bench.notify, told))

    def open_salvaged(self, get: Callable[[Progress], Salvaged]) -> None:
        lost: list[str] = []

        def rest(progress: Progress) -> Project:
            project, names = get(progress)
            lost.extend(names)
            return project

        def tell() -> None:
            names = listed(lost, most=MOST_LOSSES_IN_BANNER)
            losses = tr("Lost: {names}.", names=names) if lost else tr("Nothing is missing from it.")
            list_all = partial(dialogs.tell, self._bench, tr("What was lost"), listed(lost, most=MOST_LOSSES_LISTED))
            action = (tr("List them"), list_all) if len(lost) > MOST_LOSSES_IN_BANNER else None
            self._bench.notify(joined([tr("This is a copy of the damaged project."), losses]), bool(lost), action)

        self._open_copy(tr("Copy what is whole"), rest, tell)

    def open_demo(self, then: Callable[[], object] = lambda: None) -> None:
        """The demo is a project like any other, so it is there again as it was left."""
        path = home() / f"Synthetic demo{SUFFIX}"
        if path.exists() or self._is_claimed(path):
            self.open(path, then)
            return
        file = ProjectFile(path)

        def make(progress: Progress) -> Project:
            from fracstudio.demo.field import demo_field

            project = demo_field()
            file.create(project, progress)
            return project

        greeting = tr("The demo's data are synthetic. Try each analysis, or drop your own files here.")
        self._switch(tr("Make the synthetic demo"), file, make, partial(self._bench.notify, greeting))

    def reset_demo(self) -> None:
        """As an edit, so that undo brings back any files and work that were added to it."""
        from fracstudio.demo.field import demo_field

        self._bench.document.edit(tr("Start the demo afresh"), demo_field())
        self._bench.notify(tr("The demo is as new. Undo brings back what it held."))

    def save(self) -> None:
        document = self._bench.document
        if self._save_now() != "done":
            return
        if is_untitled(document.path) or document.problem:
            self.ask_save_as()
        else:
            self._bench.status(tr("Every edit is saved in {file} as you make it.", file=document.path))

    def ask_save_as(self) -> None:
        current = self._bench.document.path
        name = "" if is_untitled(current) else current.name
        if path := dialogs.ask_save_path(self._bench, tr("Save project as"), name, FILTER):
            self.save_as(path)

    def save_as(self, path: Path) -> None:
        document, project = self._bench.document, self._bench.project
        if path.resolve() == document.path:
            if self._save_now() != "done" or not document.problem:
                return
            file = document.autosave.file
        else:
            check_project_output(path)
            file = ProjectFile(path)
        # An untitled project's own file is deleted afterwards, so its earlier versions move with it.
        versions_of = document.path if is_untitled(document.path) else None

        def write(progress: Progress) -> None:
            file.create(project, progress, versions_of)

        title = tr("Save {file}", file=path.name)
        self._with_file(title, file, write, lambda _: document.move_to(file, project), writes=True)

    def _save_now(self, give_up: str = "") -> str:
        """Try again what has failed, and see that the file is still there."""
        document = self._bench.document
        document.save()
        document.wait(UNNOTICED_WAIT)
        text = tr("Saving {project}…", project=_file_title(document.path))
        return wait_until(self._bench, partial(document.wait, 0), text, give_up)

    def _finish_writing(self) -> bool:
        """Wait for Save as, exports and reports. False if the user would stay, or one fails and must be seen to."""
        jobs = self._bench.jobs
        while writing := [job for job in jobs.running if job.writes]:
            text = tr(
                "The project will close as soon as this has finished: {jobs}.",
                jobs=listed(job.title for job in writing),
            )
            waited = wait_until(self._bench, partial(_have_ended, writing), text, tr("Stop it and close"))
            if waited == "cancelled" or any(job.state == "failed" for job in writing):
                return False
            for job in writing:
                jobs.cancel(job)
        return True

    def _open_copy(self, title: str, get: Callable[[Progress], Project], then: Callable[[], object]) -> None:
        file = ProjectFile()

        def copy(progress: Progress) -> Project:
            file.create(restamped(get(progress.part(0, 0.5))), progress.part(0.5, 1))
            return load_project(file.path)  # so that nothing is read from the original any more

        self._switch(title, file, copy, then)

    def _switch(
        self, title: str, file: ProjectFile, get: Callable[[Progress], Project], then: Callable[[], object]
    ) -> None:
        def show(project: Project) -> None:
            if self.may_leave():
                self._bench.document.replace(project, file)
                then()
            else:
                file.close()

        self._with_file(title, file, lambda progress: preload_views(get(progress)), show)

    def _with_file(
        self,
        title: str,
        file: ProjectFile,
        work: Callable[[Progress], object],
        done: Callable[..., None],
        writes: bool = False,
    ) -> None:
        """Start a job that holds a file's lock, which is given up unless the job succeeds."""

        def in_turn(progress: Progress) -> object:
            self._bench.document.wait()  # it may be the file that the window is still closing
            return work(progress)

        self._claims[self._bench.jobs.start(title, in_turn, done, key="project file", writes=writes)] = file

    def _is_claimed(self, path: Path) -> bool:
        return any(file.path == path.resolve() for file in self._claims.values())

    def _job_ended(self, job: Job) -> None:
        bench, file = self._bench, self._claims.pop(job, None)
        bench.document.notice_damage()
        if file is None or job.state == "done" or file is bench.document.autosave.file:
            return
        file.close()
        if isinstance(job.error, Damaged) and job.error.path.resolve() == file.path:
            text = tr("{file} is damaged, and was left as it is.", file=file.path.name)
            bench.notify(text, warning=True, action=self._offer_of_rest(partial(salvage_file, file.path)))
        elif isinstance(job.error, InputError):
            bench.notify(job.error.message, warning=True)  # it names the file, so the job's title adds nothing

    def _offer_of_rest(self, get: Callable[[Progress], Salvaged]) -> tuple[str, Callable[[], object]]:
        return tr("Open a copy of the rest"), partial(self.open_salvaged, get)

    def _show_file(self) -> None:
        bench, document = self._bench, self._bench.document
        name = tr("Untitled") if is_untitled(document.path) else readable(document.path.stem)
        bench.setWindowTitle(tr("{project} – FracStudio", project=name))
        if document.damaged:
            text = joined(
                [tr("Part of {file} cannot be read: it is damaged.", file=_file_title(document.path)), document.problem]
            )
            self.warning.say(text, True, self._offer_of_rest(lambda progress: salvage(document.project, progress)))
        elif document.problem:
            text = joined([document.problem, tr("Edits are not being saved.")])
            self.warning.say(text, True, (tr("Save as…"), partial(bench.attempt, self.ask_save_as)))
        else:
            self.warning.clear_message()
        if not is_untitled(document.path):
            put_first(document.path)
        autosave, path = document.autosave, document.path
        if autosave.is_onlooker and autosave.file_differs and not document.undo_stack.count() and path.exists():
            # The window that had it has edited it and closed. This one has nothing of its own, so it takes over.
            document.replace(Project(), ProjectFile())
            told = tr("The other window has closed, so this one shows its edits and can save yours.")
            self.open(path, partial(bench.notify, told))

    def _describe_untitled(self) -> None:
        path, subjects = self._bench.document.path, self._bench.project.subjects
        if subjects and is_untitled(path):
            note_contents(path, subjects[0].name, len(subjects) - 1)

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in recent_projects():
            action = self._recent.addAction(literal(project_title(path)))
            action.setStatusTip(str(path))
            action.triggered.connect(lambda _=False, path=path: self._bench.attempt(partial(self.open, path)))
        if self._recent.isEmpty():
            self._recent.addAction(tr("No recent projects")).setEnabled(False)

    def _list_versions(self) -> None:
        self.versions.clear()
        if_none: str = tr("None yet")
        try:
            versions = self._bench.document.autosave.file.earlier_versions()
        except InputError as error:
            versions, if_none = [], error.message
        for version in versions:
            action = self.versions.addAction(tr("As opened at {time}", time=to_the_minute(version.opened)))
            action.setStatusTip(tr("Opens a copy. This project stays as it is."))
            action.triggered.connect(lambda _=False, version=version: self.open_earlier(version))
        if not versions:
            self.versions.addAction(literal(if_none)).setEnabled(False)


def _have_ended(jobs: list[Job]) -> bool:
    return all(job.state != "running" for job in jobs)
