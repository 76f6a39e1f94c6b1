"""What every analysis is, and how one is run.

A subclass fills in the methods under "What an analysis declares". They are given the `field`: the part of the project
that the subject may learn from. The window, the commands and Python call only the methods beneath those.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar, cast

from fracstudio.analyses.inputs import Input, changed
from fracstudio.analyses.settings import Settings, Spec
from fracstudio.errors import InputError
from fracstudio.foreground import give_way
from fracstudio.messages import tr, trn
from fracstudio.model.catalog import Catalog
from fracstudio.model.choices import NO_CHOICES, Values
from fracstudio.model.project import Project
from fracstudio.model.recipe import Recipe, Run
from fracstudio.model.record import fingerprint
from fracstudio.model.results import Note, Result, SavedModel
from fracstudio.model.subject import Subject
from fracstudio.model.well import Well
from fracstudio.progress import Progress
from fracstudio.version import VERSION

On = TypeVar("On", bound=Subject)
With = TypeVar("With", bound=Settings)
Fitted = TypeVar("Fitted")
Scope = Literal["well", "wells", "catalog"]
Task = Literal["wells", "frac_job"]
Work = Callable[[Project, On, With, Progress], Result]

WELLS_TO_A_FIT = 10
"""For the progress bar: a fit takes about as long as predicting this many wells."""
MOST_LEFT_OUT = 5
"""Wells that are named when a run leaves them out. The rest are counted."""


class Changes(NamedTuple):
    """How the project differs from what a result was made of."""

    titles: list[str]
    """Of the inputs and settings that have changed."""
    read: list[Input]
    """What it would read now."""


class Analysis(ABC, Generic[On, With]):
    """One user task. Its module imports nothing heavy until the work starts."""

    # What an analysis declares. All but the work itself must be quick, since the window calls it.

    key: ClassVar[str]
    """The name of its command, and of its settings and results in a project."""
    title: ClassVar[str]
    """Its name in menus and on results."""
    gives: ClassVar[str] = ""
    """A few words that follow the title in a menu, such as "porosity, saturation and net pay"."""
    task: ClassVar[Task] = "wells"
    """The job that it is part of. The window lists it under that."""
    summary: ClassVar[str]
    icon: ClassVar[str]
    """A Material Design icon, as qtawesome names it."""
    scope: ClassVar[Scope]
    """What one run gives results for: one well, one catalog, or all the `targets` of the well that it starts on."""
    settings_type: type[With]
    builds_on: ClassVar[tuple[Analysis[Any, Any], ...]] = ()
    """Analyses that are run first, on the wells that `reads` names, where their results are absent or out of date."""
    as_groundwork: ClassVar[Values] = {}
    """Settings that it is given when it runs only because another analysis builds on it."""
    spares_others: ClassVar[bool] = False
    """Whether a run that the window starts on one well leaves alone the other wells that need no new result."""
    facts: ClassVar[tuple[str, ...]] = ()
    """Settings that describe the well, such as its diameter. Given for one run, they are kept as the well's own."""
    field_parameters: ClassVar[Mapping[Spec, str]] = {}
    """Zone parameters that a command or a program may give with the settings, each with the key of its analysis.

    They are kept for the whole field, as if typed there."""
    at_first: ClassVar[Values] = {}
    """Settings that the window gives it for a quick first answer. Its feature there lets the rest follow."""

    def defaults(self, field: Project, subject: On, chosen: Values = NO_CHOICES) -> With:
        """The settings that one click runs with. What the user has `chosen` is laid over them afterwards."""
        return self.settings_type()

    def filled_in(self, field: Project, subject: On, settings: With) -> With:
        """The settings with every automatic choice made. What cannot be made stays blank, and `missing` says why."""
        return settings

    def missing(self, field: Project, subject: On, settings: With) -> str:
        """What the user must do first, such as "Import core samples first."; empty if it can run."""
        return ""

    @abstractmethod
    def inputs(self, field: Project, subject: On, settings: With) -> Iterable[Input]:
        """What it reads of the subject itself."""

    def training(self, field: Project, subject: On, settings: With) -> Iterable[Input]:
        """What a `FittedAnalysis` learns from, in any well."""
        return ()

    def targets(self, field: Project, subject: On, settings: With) -> Iterable[On]:
        """For the scope "wells": the wells that get a result, besides the subject."""
        return ()

    def reads(self, field: Project, subject: On, settings: With, targets: Sequence[On]) -> Iterable[On]:
        """The wells on which it needs the results of `builds_on`."""
        return targets

    def result_key(self, field: Project, subject: On, settings: With) -> str:
        """A result replaces the earlier one of its key. Runs with different keys stand side by side."""
        return self.key

    @abstractmethod
    def run(self, field: Project, subject: On, settings: With, progress: Progress) -> Result:
        """Do the work, on any thread."""

    def merge(self, subject: On, result: Result) -> On:
        """Put a result on its subject, which may have been edited since the run began."""
        return subject.with_result(result)

    # How it is run.

    def subjects(self, project: Project) -> tuple[On, ...]:
        return cast(tuple[On, ...], project.catalogs if self.scope == "catalog" else project.wells)

    def runs_on(self, subject: Subject | None) -> bool:
        return isinstance(subject, Catalog if self.scope == "catalog" else Well)

    def settings_for(self, project: Project, subject: On, given: Values | None = None) -> With:
        """The defaults, under the field's choices, under the subject's own, under any that are `given`."""
        give_way()  # Whatever goes through all the wells comes here for each.
        field, chosen = project.field_of(subject), {**project.chosen(self.key, subject), **(given or {})}
        return self.filled_in(field, subject, self.defaults(field, subject, chosen).with_values(chosen))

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
        groundwork = self._groundwork(project, subject, shared, only, progress, failed)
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

    def given(self, project: Project, subject: On, settings: With | Values | None) -> Values:
        """The fewest values that, given for one run, turn the settings kept in the project into these."""
        if not isinstance(settings, Settings):
            return dict(settings or {})
        wanted = self.filled_in(project.field_of(subject), subject, settings)
        given: dict[str, Any] = {}
        # An automatic choice may follow another setting, and so move once that is given.
        while more := wanted.differences(self.settings_for(project, subject, given)).keys() - given.keys():
            given |= {name: value for name, value in wanted.to_values().items() if name in more}
        return given

    def settings_in(self, project: Project, subject: On, run: Run, shared: With) -> With:
        """A well's settings in a run: its own, but for those that the fit has settled for all."""
        if subject.id == run.origin:
            return shared
        return self.settings_for(project, subject, {**run.given, **shared.fitted_values()})

    def new_run(self, field: Project, subject: On, settings: With, given: Values) -> Run:
        return Run(
            analysis=self.key,
            origin=subject.id,
            given=given,
            settings=settings.fitted_values(),
            training=tuple(each.recorded() for each in self.training(field, subject, settings)),
            version=VERSION,
            made=datetime.now().astimezone().isoformat(timespec="seconds"),
        )

    def all_inputs(self, field: Project, subject: On, settings: With) -> list[Input]:
        inputs = list(self.inputs(field, subject, settings))
        if isinstance(subject, Well):
            inputs.append(Input("depth unit", tr("Depth unit"), subject.depth_unit))
        return inputs

    def stamped(self, field: Project, subject: On, settings: With, run: Run, result: Result) -> Result:
        """The result with its key, and a recipe that says that it was made from the subject as it is now."""
        own = {name: value for name, value in settings.to_values().items() if name not in run.settings}
        inputs = tuple(each.recorded() for each in self.all_inputs(field, subject, settings))
        recipe = Recipe(run=run, settings=own, inputs=inputs)
        return replace(result, key=result.key or self.result_key(field, subject, settings), recipe=recipe)

    # What has changed since a result was made. `freshness.py` adds what has changed further up.

    def given_again(self, field: Project, origin: On, result: Result) -> Values:
        """What to give a run that makes the result again, with the settings that are kept in the project now."""
        assert result.recipe
        given = result.recipe.run.given
        if self.result_key(field, origin, self.settings_for(field, origin, given)) == result.key:
            return given
        return result.recipe.all_settings  # The user has gone on to another result, whose settings are not this one's.

    def origin_of(self, field: Project, subject: On, result: Result) -> On:
        """The subject that the result's run started on; once that is removed, its own."""
        assert result.recipe
        return cast(On, field.find(result.recipe.run.origin) or subject)

    def fit_changes(self, field: Project, subject: On, result: Result) -> Changes:
        """The same for every result of a run."""
        assert result.recipe
        run, origin = result.recipe.run, self.origin_of(field, subject, result)
        try:
            settings = self.settings_for(field, origin, self.given_again(field, origin, result))
            read = list(self.training(field, origin, settings))
        except InputError:
            return Changes([tr("What it learnt from")], [])
        return Changes([*changed(run.training, read), *settings.labels_changed_from(run.settings)], read)

    def own_changes(self, field: Project, subject: On, result: Result) -> Changes:
        if not result.recipe:
            return Changes([], [])
        recipe = result.recipe
        try:
            given = self.given_again(field, self.origin_of(field, subject, result), result)
            settings = self.settings_for(field, subject, {**given, **recipe.run.settings})
            read = self.all_inputs(field, subject, settings)
        except InputError:
            return Changes([tr("What it was made from")], [])
        return Changes([*changed(recipe.inputs, read), *settings.labels_changed_from(recipe.settings)], read)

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

    def _groundwork(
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
