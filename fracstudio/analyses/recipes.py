"""The settings that an analysis runs with, the recipe on each of its results, and what has changed since.

`freshness.py` adds what has changed in the results that these rest on.
"""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple, cast

from fracstudio.analyses.declaration import Declaration, On, With
from fracstudio.analyses.inputs import Input, changed
from fracstudio.analyses.settings import Settings
from fracstudio.errors import InputError
from fracstudio.foreground import give_way
from fracstudio.messages import tr
from fracstudio.model.choices import Values
from fracstudio.model.project import Project
from fracstudio.model.recipe import Recipe, Run
from fracstudio.model.results import Result
from fracstudio.model.well import Well
from fracstudio.version import VERSION


class Changes(NamedTuple):
    """How the project differs from what a result was made of."""

    titles: list[str]
    """Of the inputs and settings that have changed."""
    read: list[Input]
    """What it would read now."""


class RecipeKeeper(Declaration[On, With]):
    """The part of `base.Analysis` that does no work, and so is quick."""

    def settings_for(self, project: Project, subject: On, given: Values | None = None) -> With:
        """The defaults, under the field's choices, under the subject's own, under any that are `given`."""
        give_way()  # Whatever goes through all the wells comes here for each.
        field, chosen = project.field_of(subject), {**project.chosen(self.key, subject), **(given or {})}
        return self.filled_in(field, subject, self.defaults(field, subject, chosen).with_values(chosen))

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
