"""How an analysis is run. What it must declare is in `declaration.py`, and its recipes are made in `recipes.py`."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar, cast

from fracstudio.analyses.declaration import On, With
from fracstudio.analyses.recipes import RecipeKeeper
from fracstudio.errors import InputError
from fracstudio.messages import tr, trn
from fracstudio.model.catalog import Catalog
from fracstudio.model.choices import Values
from fracstudio.model.project import Project
from fracstudio.model.recipe import Run
from fracstudio.model.record import fingerprint
from fracstudio.model.results import Note, Result, SavedModel
from fracstudio.model.subject import Subject
from fracstudio.model.well import Well
from fracstudio.progress import Progress

Fitted = TypeVar("Fitted")
Work = Callable[[Project, On, With, Progress], Result]

WELLS_TO_A_FIT = 10
"""For the progress bar: a fit takes about as long as predicting this many wells."""
MOST_LEFT_OUT = 5
"""Wells that are named when a run leaves them out. The rest are counted."""


class Analysis(RecipeKeeper[On, With]):
    """One user task. Its module imports nothing heavy until the work starts."""

    builds_on: ClassVar[tuple[Analysis[Any, Any], ...]] = ()
    """Analyses that are run first, on the wells that `reads` names, where their results are absent or out of date."""

    def subjects(self, project: Project) -> tuple[On, ...]:
        return cast(tuple[On, ...], project.catalogs if self.scope == "catalog" else project.wells)

    def runs_on(self, subject: Subject | None) -> bool:
        return isinstance(subject, Catalog if self.scope == "catalog" else Well)

    def obstacle(self, project: Project, subject: On, settings: With | None = None) -> str:
        """Why it cannot run; empty if it can."""
        try:
            return self.missing(project.field_of(subject), subject, settings or self.settings_for(project, subject))
        except InputError as error:
            return error.message

    def targets_for(self, project: Project, subject: On, given: Values | None = None) -> list[On]:
        """The wells besides itself that a run on this subject would give a result."""
        targets = self.targets(project.field_of(subject), subject, self.settings_for(project, subject, given))
        return [each for each in targets if each.id != subject.id]

    def execute(
        self,
        project: Project,
        subject: On,
        settings: With | Values | None = None,
        progress: Progress | None = None,
        only: Collection[str] | None = None,
        causes: dict[str, str] | None = None,
    ) -> tuple[Result, ...]:
        """Run, and record on each result how it was made. `apply` puts the results into a project.

        `settings` count for this run alone. `only` names by id the wells that get a result, in place of the targets.
        The subject's result comes first, and those of the analyses that it builds on come last.
        `causes` is given, by id, why each well that failed was left out.
        """
        progress, project = progress or Progress(), project.with_subject(subject)
        given = self.given(project, subject, settings)
        shared = self.settings_for(project, subject, given)
        if obstacle := self.obstacle(project, subject, shared):
            raise InputError(obstacle)
        failed: dict[str, str] = {}
        groundwork = self._groundwork_of_run(project, subject, shared, only, progress, failed)
        project = self.apply(project, groundwork)
        subject = cast(On, project.find(subject.id))
        field, shared = project.field_of(subject), self.settings_for(project, subject, given)
        run, targets = self.new_run(field, subject, shared, given), self._targets(field, subject, shared, only)
        try:
            return (*self._results(field, subject, shared, run, targets, progress, failed), *groundwork)
        finally:
            if causes is not None:
                causes.update(failed)

    def apply(self, project: Project, results: Sequence[Result]) -> Project:
        """The project with the results in it, leaving out those whose subject is gone."""
        makers = {each.key: each for each in self.builds_on}
        merged: dict[str, Any] = {}
        for result in sorted(results, key=lambda result: result.analysis not in makers):  # groundwork is listed first
            if subject := merged.get(result.subject) or project.find(result.subject):
                outputs = tuple(output for output in result.outputs if not isinstance(output, SavedModel))
                merged[subject.id] = makers.get(result.analysis, self).merge(subject, replace(result, outputs=outputs))
                for model in result.all(SavedModel):
                    project = project.with_model(replace(model, synthetic=subject.is_synthetic))
        if results and not merged:
            raise InputError(
                tr("{result} was dropped: its data are no longer in the project.", result=results[0].title)
            )
        return project.with_subjects(merged.values()) if merged else project

    def _targets(self, field: Project, subject: On, settings: With, only: Collection[str] | None) -> list[On]:
        wanted = self.targets(field, subject, settings) if only is None else map(field.find, only)
        others = [cast(On, each) for each in wanted if each and each.id != subject.id]
        return [subject, *others] if only is None or subject.id in only else others

    def groundwork(
        self,
        project: Project,
        wells: Iterable[On],
        progress: Progress | None = None,
        causes: dict[str, str] | None = None,
    ) -> list[Result]:
        """The results of `builds_on` that these wells lack, or have out of date.

        A well that fails raises, unless there are `causes` to note it in.
        """
        progress, results = progress or Progress(), list[Result]()
        distinct = list({well.id: well for well in wells}.values())
        for earlier in self.builds_on:
            for group, given in earlier._due(project, distinct, progress):
                failed: dict[str, str] = {}
                results += earlier._on_group(project, group, given, progress.part(0, 0), failed)
                if failed and causes is None:
                    raise InputError(next(iter(failed.values())))
                if causes is not None:
                    causes.update(failed)
        return results

    def _due(self, project: Project, wells: Sequence[On], progress: Progress) -> list[tuple[list[On], Values]]:
        """As groundwork: the wells that need a new result and can have one, in groups that share a run."""
        groups: dict[object, tuple[list[On], Values]] = {}
        fit_is_current: dict[str, bool] = {}
        for well in wells:
            progress.report(0, tr("{analysis}: {well}", analysis=self.title, well=well.name))
            field, result = project.field_of(well), well.result(self.key)
            run = result.recipe.run if result and result.recipe else None
            if result and run and run.id not in fit_is_current:
                fit_is_current[run.id] = not self.fit_changes(field, well, result).titles
            if result and (not run or fit_is_current[run.id]) and not self.own_changes(field, well, result).titles:
                continue
            given = {**(run.given if run else {}), **self.as_groundwork}
            shared = (well.is_synthetic, fingerprint(given)) if self.scope == "wells" else well.id
            groups.setdefault(shared, ([], given))[0].append(well)
        return list(groups.values())

    def _on_group(
        self, project: Project, group: Sequence[On], given: Values, progress: Progress, causes: dict[str, str]
    ) -> tuple[Result, ...]:
        """One run for those of the wells that have no obstacle. It starts on the first that does not fail."""
        able = []
        for well in group:
            try:
                if not self.obstacle(project, well, self.settings_for(project, well, given)):
                    able.append(well)
            except InputError as error:
                causes[well.id] = error.message
        for first, origin in enumerate(able):
            try:
                return self.execute(project, origin, given, progress, [well.id for well in able[first:]], causes)
            except InputError as error:
                causes[origin.id] = error.message
        return ()

    def _groundwork_of_run(
        self,
        project: Project,
        subject: On,
        settings: With,
        only: Collection[str] | None,
        progress: Progress,
        causes: dict[str, str],
    ) -> list[Result]:
        """A target that fails is left out later. A well that the fit needs cannot be."""
        if not self.builds_on:
            return []
        field = project.field_of(subject)
        wells = self.reads(field, subject, settings, self._targets(field, subject, settings, only))
        results = self.groundwork(field, wells, progress, causes)
        for well in self.reads(field, subject, settings, ()):
            if well.id in causes:
                raise InputError(tr("{well}: {cause}", well=well.name, cause=causes[well.id]))
        return results

    def _results(
        self,
        field: Project,
        subject: On,
        shared: With,
        run: Run,
        targets: Sequence[On],
        progress: Progress,
        causes: dict[str, str],
    ) -> list[Result]:
        """A well other than the subject that fails is left out, and the first result says why."""
        work, progress = self._prepare(field, subject, shared, len(targets), progress)
        results, left_out = [], list[Note]()
        for done, target in enumerate(targets):
            step = progress.part(done / len(targets), (done + 1) / len(targets), target.name if done else "")
            try:
                if target.id in causes:
                    raise InputError(causes[target.id])
                settings = self.settings_in(field, target, run, shared)
                results.append(self.stamped(field, target, settings, run, work(field, target, settings, step)))
            except InputError as error:
                causes[target.id] = error.message
                if target is subject or len(left_out) == len(targets) - 1:
                    raise
                text = tr("{well} was left out. {cause}", well=target.name, cause=error.message)
                left_out.append(Note(text, warning=True))
        if len(left_out) > MOST_LEFT_OUT:
            more = len(left_out) - MOST_LEFT_OUT
            text = trn("{count:,} more well was left out.", "{count:,} more wells were left out.", more)
            left_out[MOST_LEFT_OUT:] = [Note(text, warning=True)]
        return [replace(results[0], outputs=(*results[0].outputs, *left_out)), *results[1:]]

    def _prepare(
        self, field: Project, subject: On, settings: With, targets: int, progress: Progress
    ) -> tuple[Work[On, With], Progress]:
        """What is done to each target, and the progress that is left for that."""
        return self.run, progress


class FittedAnalysis(Analysis[On, With], Generic[On, With, Fitted]):
    """An analysis in two steps: it fits once a run, and applies what it has fitted to each well.

    The settings that the fit depends on are declared `fitted`, and its data are listed by `training`.
    """

    @abstractmethod
    def fit(self, field: Project, subject: On, settings: With, progress: Progress) -> Fitted:
        """Learn from the field. `subject` is the well that the run started on."""

    @abstractmethod
    def predict(self, field: Project, subject: On, settings: With, progress: Progress, fitted: Fitted) -> Result:
        """Apply the fit to one well."""

    def run(self, field: Project, subject: On, settings: With, progress: Progress) -> Result:
        work, progress = self._prepare(field, subject, settings, 1, progress)
        return work(field, subject, settings, progress)

    def _prepare(
        self, field: Project, subject: On, settings: With, targets: int, progress: Progress
    ) -> tuple[Work[On, With], Progress]:
        share = WELLS_TO_A_FIT / (WELLS_TO_A_FIT + targets)
        fitted = self.fit(field, subject, settings, progress.part(0, share))
        return partial(self.predict, fitted=fitted), progress.part(share, 1)
