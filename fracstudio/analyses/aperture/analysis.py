"""Predict aperture: train a committee on the samples, or take a saved one, and give each well a curve."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from fracstudio.analyses import bad_hole
from fracstudio.analyses.aperture import choices, committee, gaps, logs, prediction
from fracstudio.analyses.aperture.laterolog import laterolog_curves
from fracstudio.analyses.aperture.samples import (
    Target,
    is_aperture,
    log_names,
    measured_log,
    picked_fractures,
    samples_fingerprint,
    target_names,
)
from fracstudio.analyses.aperture.settings import KEY, ApertureSettings
from fracstudio.analyses.aperture.training import Training, gather
from fracstudio.analyses.base import FittedAnalysis
from fracstudio.analyses.caching import cached_by_record
from fracstudio.analyses.inputs import Input, curve_inputs, of_well
from fracstudio.analyses.matching import Measure
from fracstudio.analyses.saved_models import model_names, saved_model
from fracstudio.errors import InputError
from fracstudio.messages import listed, tr
from fracstudio.model.choices import NO_CHOICES, Values
from fracstudio.model.picks import pick_tables
from fracstudio.model.project import Project
from fracstudio.model.record import Record, fingerprint
from fracstudio.model.results import HOLE_MARKS, Note, Result, SavedModel
from fracstudio.model.well import Well
from fracstudio.progress import Progress

if TYPE_CHECKING:
    from fracstudio.algorithms.hecm import HECMRegressor


class Fitted(NamedTuple):
    model: SavedModel
    committee: HECMRegressor
    notes: list[Note]
    """What the user should know of the model. The first says whether it beats the plain mean."""
    on_fewer: gaps.Committees
    """The committees on fewer inputs. Each is trained for the first well with such a gap, and serves the others."""
    trained_under: Well | None = None
    """The well whose result takes the notes and the `details`; None if the model is a saved one."""
    details: tuple[Record, ...] = ()


class PredictAperture(FittedAnalysis[Well, ApertureSettings, Fitted]):
    key = KEY
    title = tr("Predict aperture")
    gives = tr("or any core property or missing log")
    summary = tr("Predict fracture aperture, any core property or a missing log, with a 90 % band.")
    icon = "chart-bell-curve"
    scope = "wells"
    settings_type = ApertureSettings

    def defaults(self, field: Project, subject: Well, chosen: Values = NO_CHOICES) -> ApertureSettings:
        """With no samples to learn from, and no log chosen as the target, the latest model is applied."""
        models, target = model_names(field, KEY), str(chosen.get("target", "")).casefold()
        if not models or "model" in chosen or any(target_names([well]) for well in field.wells):
            return ApertureSettings()
        if target and target in map(str.casefold, log_names(field.wells)):
            return ApertureSettings()
        return ApertureSettings(model=models[-1])

    def filled_in(self, field: Project, subject: Well, settings: ApertureSettings) -> ApertureSettings:
        return choices.filled_in(field, subject, settings)

    def missing(self, field: Project, subject: Well, settings: ApertureSettings) -> str:
        settings = self.filled_in(field, subject, settings)
        if not subject.imported_curves:
            return tr("Import the logs of {well} first.", well=subject.name)
        if not (settings.model or settings.target):
            if model_names(field, KEY):
                return tr("Import core or image-log samples first, or choose a model, or a log as the target.")
            return tr("Import core or image-log samples first, or choose a log as the target.")
        if not any(settings.criteria_weights):
            return tr("Give at least one of the four criteria a weight above zero.")
        try:
            choices.check(field, subject, settings)
        except InputError as error:
            return error.message
        return ""

    def result_key(self, field: Project, subject: Well, settings: ApertureSettings) -> str:
        if not settings.measures or settings.target_measure.family == "aperture":
            return KEY
        return f"{KEY}:{settings.target}"

    def targets(self, field: Project, subject: Well, settings: ApertureSettings) -> list[Well]:
        return choices.named_wells(field, settings.wells) or [well for well in field.wells if well.imported_curves]

    def inputs(self, field: Project, subject: Well, settings: ApertureSettings) -> Iterator[Input]:
        """The user's hole marks are not among them: they are laid over the curve when it is drawn or exported."""
        curves = logs.input_curves(subject, settings.input_measures, settings.curves)
        yield from curve_inputs(subject, (*curves, *bad_hole.hole_curves(subject).values()))
        if settings.measures and is_aperture(settings.target_measure):
            yield Input("samples", tr("Samples"), samples_fingerprint(subject, settings.target_measure))
            if pick_tables(subject):
                yield Input("picks", tr("Picks"), picked_fractures(subject))

    def training(self, field: Project, subject: Well, settings: ApertureSettings) -> Iterator[Input]:
        if settings.model:
            yield Input("model", settings.model, saved_model(field, KEY, settings.model))
            yield Input("curves", tr("Choice of curves"), settings.curves)
        elif settings.measures:
            inputs = settings.input_measures
            yield Input("curves", tr("Choice of curves"), [(each.family or each.name, each.unit) for each in inputs])
            for well in choices.training_wells(field, settings):
                yield from _training_inputs(well, settings.target_measure, inputs)

    def fit(self, field: Project, subject: Well, settings: ApertureSettings, progress: Progress) -> Fitted:
        if not settings.model:
            return _train(field, subject, settings, progress)
        model = saved_model(field, KEY, settings.model)
        refitted, notes = committee.refit(model, progress.part(0, 1, tr("Fitting the saved model")))
        return Fitted(model, refitted, notes, on_fewer={})

    def predict(
        self, field: Project, subject: Well, settings: ApertureSettings, progress: Progress, fitted: Fitted
    ) -> Result:
        progress = progress.part(0, 1, tr("Predicting {well}", well=subject.name))
        curve, own = prediction.predict(subject, fitted.model, fitted.committee, fitted.on_fewer, settings, progress)
        title = tr("Aperture") if curve.family == "aperture" else tr("Predicted {target}", target=settings.target)
        origin, notes = fitted.trained_under, fitted.notes
        if origin and origin.id == subject.id:
            return Result(title, subject.id, (curve, *notes, *own, *fitted.details))
        if origin:
            notes = [notes[0], Note(tr("That validation is under {well}.", well=origin.name))]
        # A model that is not to be trusted says so before anything else.
        return Result(title, subject.id, (curve, *notes, *own) if notes[0].warning else (curve, *own, *notes))


def training_of(field: Project, settings: ApertureSettings, progress: Progress) -> Training:
    """The samples that a run with these filled-in settings learns from."""
    return gather(choices.training_wells(field, settings), settings, progress)


@cached_by_record
def _training_inputs(well: Well, target: Target, inputs: tuple[Measure, ...]) -> list[Input]:
    """What a fit reads of one well, as fingerprints: the window asks for these after every edit."""
    curves = [*logs.input_curves(well, inputs), *bad_hole.hole_curves(well).values()]
    if is_aperture(target):
        curves += laterolog_curves(well)
    log = measured_log(well, target) if target.is_log else None
    made_by = tuple(address for each in curve_inputs(well, [*curves, log]) for address in each.made_by)
    found = [
        Input("logs", tr("Logs"), fingerprint([well.depth_unit, curves]), made_by),
        Input("samples", tr("Samples"), samples_fingerprint(well, target)),
    ]
    if marks := well.intervals_of(HOLE_MARKS):
        found.append(Input("hole marks", tr("Hole marks"), marks))
    return list(of_well(well, found))


def _train(field: Project, well: Well, settings: ApertureSettings, progress: Progress) -> Fitted:
    training = training_of(field, settings, progress.part(0, 0.05, tr("Reading the samples")))
    from fracstudio.analyses.aperture.committee_pages import committee_pages
    from fracstudio.analyses.aperture.validation import validate
    from fracstudio.analyses.aperture.validation_pages import validation_pages, verdict

    parameters = committee.parameters_of(training, settings)
    step = progress.part(0.05, 0.25, tr("Training"))
    trained = committee.fit(training.X, training.y, training.groups, parameters, step)
    held = validate(training, parameters, settings, progress.part(0.25, 1, tr("Validating")))
    finding = verdict(training, held, trained.target_.logarithmic)
    model = committee.saved(training, parameters, trained, finding)
    pages = [*validation_pages(training, held, trained.target_.logarithmic), *committee_pages(training, trained)]
    notes = [finding, *training.notes]
    usual = choices.default_curves(field, well, settings)
    sparse = [curve.name for curve in choices.candidate_curves(field, well, settings) if curve.name not in usual]
    if sparse and usual == settings.curves:
        text = tr(
            "Not used, being missing at many of the {count:,} samples: {curves}.",
            count=len(training.depth),
            curves=listed(sparse),
        )
        notes.append(Note(text))
    return Fitted(model, trained, notes, on_fewer={}, trained_under=well, details=(*pages, model))


ANALYSIS = PredictAperture()
