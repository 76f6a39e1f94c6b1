"""Runs the registered analyses and Update as jobs, and lists each under its task."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu, QToolButton

from fracstudio.algorithms import precompile
from fracstudio.analyses import freshness
from fracstudio.analyses.base import Analysis
from fracstudio.analyses.registry import analyses
from fracstudio.analyses.running import Ran, run_on_all
from fracstudio.errors import InputError
from fracstudio.gui.jobs import Job
from fracstudio.gui.panels.settings import SettingsPanel
from fracstudio.gui.selection import names_of
from fracstudio.gui.style import icon
from fracstudio.gui.telling import tell_of
from fracstudio.gui.workbench import AFTER_VIEWS_MS, TASKS, Workbench
from fracstudio.messages import tr, trn
from fracstudio.model.choices import Values
from fracstudio.model.project import Project
from fracstudio.model.subject import Subject
from fracstudio.progress import Progress

MOST_SHORTCUTS = 10
"""So many analyses have one: Ctrl+1 to Ctrl+0."""


def install(bench: Workbench) -> None:
    build = partial(SettingsPanel, bench, partial(run_analysis, bench))
    panel = bench.docks.add("settings", tr("Analysis"), build, "right").content()
    assert isinstance(panel, SettingsPanel)
    bench.toolbar.addSeparator()
    menus = {task: _add_task(bench, *words) for task, words in TASKS.items()}
    for number, analysis in enumerate(analyses().values(), 1):
        in_full = tr("{analysis}: {gives}", analysis=analysis.title, gives=analysis.gives)
        bench.add_action(
            menus[analysis.task],
            in_full if analysis.gives else analysis.title,
            partial(_launch, bench, panel, analysis),
            key=analysis.key,
            icon=analysis.icon,
            shortcut=f"Ctrl+{number % 10}" if number <= MOST_SHORTCUTS else "",
            help=analysis.summary,
        ).setIconText(analysis.title)
    bench.toolbar.addSeparator()
    bench.menus["analyse"].addSeparator()
    bench.add_action(
        "analyse",
        tr("&Update the selection"),
        lambda: update(bench, bench.selection.subjects),
        key="update",
        icon="refresh",
        shortcut="F5",
        help=tr("Make the selected wells' out-of-date results again, after whatever they rest on"),
    )
    bench.add_action(
        "analyse",
        tr("Update the &field"),
        partial(update, bench),
        key="update_field",
        shortcut="Shift+F5",
        help=tr("Make every out-of-date result again, in order"),
    )
    bench.menus["analyse"].addSeparator()


def _add_task(bench: Workbench, title: str, words: str, picture: str) -> QMenu:
    """One menu, which opens from Analyse and from the toolbar."""
    menu = bench.menus["analyse"].addMenu(icon(picture), title)
    menu.setToolTipsVisible(True)
    menu.menuAction().setIconText(words)
    menu.menuAction().setToolTip(words)
    bench.toolbar.addAction(menu.menuAction())
    button = bench.toolbar.widgetForAction(menu.menuAction())
    assert isinstance(button, QToolButton)
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return menu


def run_analysis(bench: Workbench, key: str, subject: Subject, *others: Subject, given: Values | None = None) -> Job:
    """Start an analysis. Its results become one undoable edit, unless it fails or is cancelled.

    Started on one well, it reaches the wells that its settings name. Started on several, it reaches just those.
    The `given` settings count for this run alone.
    """
    analysis, project, subjects = analyses()[key], bench.project, [subject, *others]
    if not others and (obstacle := analysis.obstacle(project, subject)):
        raise InputError(obstacle)
    given = {**analysis.at_first, **(given or {})}
    title = tr("{analysis}: {name}", analysis=analysis.title, name=names_of(subjects))

    def work(progress: Progress) -> tuple[Ran, Project]:
        precompile.wait(progress)
        if others:
            ran = run_on_all(analysis, project, subjects, given, progress)
        else:
            spares = analysis.spares_others and not given
            only = freshness.due_with(analysis, project, subject, progress.part(0, 0)) if spares else None
            ran = Ran(analysis.execute(project, subject, given, progress, only), ())
        return ran, analysis.apply(project, ran.results)

    def done(outcome: tuple[Ran, Project]) -> None:
        ran, merged = outcome
        edited_meanwhile = bench.project is not project
        after = analysis.apply(bench.project, ran.results) if edited_meanwhile else merged
        bench.document.edit(analysis.title, after, drag=job)  # What follows a first answer is undone with it.
        # A run that starts on one well may reach the whole field.
        ids = dict.fromkeys([subject.id, *(result.subject for result in ran.results)])
        reached = subjects if others else list(filter(None, map(project.find, ids)))
        bench.status(tr("{analysis} has run on {name}.", analysis=analysis.title, name=names_of(reached)))
        tell_of(bench, [each.message for each in ran.left_out])
        QTimer.singleShot(AFTER_VIEWS_MS, bench, announce)

    def announce() -> None:
        if bench.isVisible() and bench.selection.subject and bench.selection.subject.id == subject.id:
            bench.analysis_finished.emit(key)

    job = _start(bench, f"{key}:{subject.id}", title, work, done)
    return job


def update(bench: Workbench, subjects: Sequence[Subject] | None = None) -> Job:
    """Make again, as one edit, what is out of date on these wells and catalogs or else on all."""
    project = bench.project
    if not project.subjects:
        raise InputError(tr("There are no results yet. Run an analysis first."))
    ids = None if subjects is None else {subject.id for subject in subjects}
    title = tr("Update the field") if subjects is None else tr("Update {name}", name=names_of(subjects))

    def work(progress: Progress) -> freshness.Updated:
        precompile.wait(progress)
        return freshness.update(project, ids, progress)

    def done(updated: freshness.Updated) -> None:
        edited_meanwhile = bench.project is not project
        bench.document.edit(title, updated.applied_to(bench.project) if edited_meanwhile else updated.project)
        if count := sum(len(results) for _, results in updated.steps):
            bench.status(trn("{count:,} result was made again.", "{count:,} results were made again.", count))
        elif not updated.problems:
            bench.status(tr("Nothing was out of date."))
        tell_of(bench, updated.problems)

    return _start(bench, f"update:{sorted(ids or ())}", title, work, done)


def _start(bench: Workbench, key: str, title: str, work: Callable[[Progress], Any], done: Callable[[Any], None]) -> Job:
    bench.jobs.cancel_earlier(key)
    bench.banner.clear_message()
    return bench.jobs.start(title, work, done, key=key)


def _launch(bench: Workbench, panel: SettingsPanel, analysis: Analysis[Any, Any]) -> None:
    on_events, selection = analysis.scope == "catalog", bench.selection
    selected: list[Subject] = [*selection.catalogs] if on_events else [*selection.wells]
    subjects = [each for each in selected if each in selection.to_work_on] or selected
    if not subjects and on_events:
        raise InputError(tr("Import an event catalog first: drop a file on the window."))
    if not subjects:
        raise InputError(tr("Import well logs first: drop a file on the window."))
    selection.select_several([subject.id for subject in subjects])
    panel.choose(analysis.key)
    bench.docks.show("settings")
    bench.launchers.get(analysis.key, partial(run_analysis, bench, analysis.key, *subjects))()
