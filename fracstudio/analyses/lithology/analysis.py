"""Label lithology: a class at every depth, from a well's answers and the field's other labelled wells."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from fracstudio.analyses.base import FittedAnalysis
from fracstudio.analyses.inputs import Input, curve_inputs
from fracstudio.analyses.lithology.labels import (
    KEY,
    class_codes,
    descriptions,
    has_answers,
    label_sources,
    with_answers_in_column,
)
from fracstudio.analyses.lithology.other_wells import (
    HOLE,
    matching_curves,
    other_wells_input,
    training_wells,
    zone_spans,
)
from fracstudio.analyses.lithology.settings import (
    LithologySettings,
    chosen_curves,
    default_settings,
    settings_problem,
    zone_depths,
    zone_id,
)
from fracstudio.kinds.images import core_photos
from fracstudio.messages import tr
from fracstudio.model.choices import NO_CHOICES, Values
from fracstudio.model.project import Project
from fracstudio.model.results import Result
from fracstudio.model.well import Well
from fracstudio.progress import Progress

if TYPE_CHECKING:
    from fracstudio.analyses.lithology.well_learner import Start

ANSWERS = "answers"
"""The key of the input that changes with each click."""


class LithologyAnalysis(FittedAnalysis[Well, LithologySettings, "Start"]):
    key = KEY
    title = tr("Label lithology")
    gives = tr("a rock column from a few answers")
    summary = tr("Name the rock at a few depths, and get a lithology column for the whole well.")
    icon = "layers-edit"
    scope = "well"
    settings_type = LithologySettings

    def defaults(self, field: Project, subject: Well, chosen: Values = NO_CHOICES) -> LithologySettings:
        # Where photographs are the only record of the rock, a question elsewhere cannot be answered.
        only_photographs = bool(core_photos(subject)) and not label_sources(subject)
        return replace(default_settings(subject), cored_only=only_photographs)

    def filled_in(self, field: Project, subject: Well, settings: LithologySettings) -> LithologySettings:
        return replace(settings, zone=zone_id(field, subject, settings.zone))

    def given(self, project: Project, subject: Well, settings: LithologySettings | Values | None) -> Values:
        """A zone that is given by name is recorded by id, so that the run outlives a new name."""
        given = dict(super().given(project, subject, settings))
        if "zone" in given:
            given["zone"] = zone_id(project, subject, given["zone"])
        return given

    def missing(self, field: Project, subject: Well, settings: LithologySettings) -> str:
        if problem := settings_problem(field, subject, settings):
            return problem
        if has_answers(subject) or (settings.use_description and descriptions(subject)):
            return ""
        if settings.use_field and any(training_wells(field, subject, settings)):
            return ""
        return tr("Answer some questions first, or import a well that has a lithology description.")

    def inputs(self, field: Project, subject: Well, settings: LithologySettings) -> Iterator[Input]:
        curves = chosen_curves(subject, settings)
        yield from curve_inputs(subject, curves)
        yield Input("curves", tr("Choice of curves"), [curve.id for curve in curves])
        yield Input(ANSWERS, tr("Answers"), subject.answers)
        if settings.zone:
            yield Input("zone", tr("Depths of the zone"), zone_depths(field, subject, settings))
        if settings.use_description:
            yield Input("description", tr("Description"), label_sources(subject))
            yield _class_codes(field)

    def training(self, field: Project, subject: Well, settings: LithologySettings) -> list[Input]:
        others = other_wells_input(field, subject, settings) if settings.use_field else None
        if not others:
            return []
        zones = Input("zones", tr("Zones"), zone_spans(field, subject))
        return [others, _class_codes(field), zones, *curve_inputs(subject, matching_curves(subject, HOLE))]

    def fit(self, field: Project, subject: Well, settings: LithologySettings, progress: Progress) -> Start:
        from fracstudio.analyses.lithology.start import start_from_other_wells

        return start_from_other_wells(field, subject, settings, progress)

    def predict(
        self, field: Project, subject: Well, settings: LithologySettings, progress: Progress, fitted: Start
    ) -> Result:
        from fracstudio.analyses.lithology.well_learner import WellLearner

        progress.report(0, tr("Reading the logs"))
        return WellLearner(field, subject, settings, fitted).result(subject)

    def merge(self, subject: Well, result: Result) -> Well:
        """Answers that were given while the run went on still stand."""
        return with_answers_in_column(subject.with_result(result))


def _class_codes(field: Project) -> Input:
    return Input("class codes", tr("Class codes"), class_codes(field))


ANALYSIS = LithologyAnalysis()
