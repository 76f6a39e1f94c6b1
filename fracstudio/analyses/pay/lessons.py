"""Trains a model on the tested layers, or recalls a saved one, with what there is to say and show of it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from fracstudio.analyses.pay.calls import Calls, Judge, Lesson
from fracstudio.analyses.pay.labels import among, results_of
from fracstudio.analyses.pay.model import RECIPE, PayModel, refit, widened
from fracstudio.analyses.pay.portrait import portrait
from fracstudio.analyses.pay.settings import CUTOFFS, KEY, PaySettings, unknown_classes, unlearnable
from fracstudio.analyses.pay.tested import Tested
from fracstudio.analyses.pay.validation import validate
from fracstudio.analyses.saved_models import saved_model
from fracstudio.errors import InputError
from fracstudio.model.project import Project
from fracstudio.model.record import Record
from fracstudio.model.results import Note
from fracstudio.progress import Progress
from fracstudio.wording import counted, few_names

WEAK = 65
"""A balanced accuracy, in per cent, below which the user is warned."""


def teach(tested: Tested, settings: PaySettings, progress: Progress) -> Lesson:
    training, labels, wells = tested.table(settings.curves)
    dropped = len(tested.labels) - len(labels)
    lacking = f"Left out {counted(dropped, 'tested layer')} lacking most of {', '.join(training.names)}."
    if problem := unlearnable(labels, settings):
        raise InputError(f"{lacking} {problem}" if dropped else problem)
    recipe = {name: getattr(settings, name) for name in RECIPE}
    model = PayModel(training, labels, recipe, progress.part(0, 0.15, "Training"))
    validation = validate(model, wells, progress.part(0.15, 1, "Validating"))
    most_gr = widened(np.concatenate([layers.standard("gr") for layers in tested.sets]))[1]
    judge = Judge(settings, model, most_gr if np.isfinite(most_gr) else None)
    cutoffs = {name: getattr(settings, name) for name in CUTOFFS}
    saved = model.saved(
        f"Pay from {few_names(wells)}", most_gr=judge.most_gr, validation=validation.sentence, **cutoffs
    )
    notes = [Note(f"{_taught(model, settings)} {validation.sentence}")]
    if validation.balanced_accuracy < WEAK:
        notes.append(Note("That is little better than a guess: do not rely on these calls.", warning=True))
    if dropped:
        notes.append(Note(lacking, warning=True))
    return Lesson(judge, notes, lambda calls: [*validation.outputs(), *_shown(judge, calls, validation.kept), saved])


def recall(project: Project, settings: PaySettings, progress: Progress) -> Lesson:
    saved = saved_model(project, KEY, settings.model)
    settings = settings.with_values({"positive": settings.positive or saved.parameters["positive"]})
    if problem := unknown_classes(saved.parameters["classes"], settings.positive):
        raise InputError(problem)
    model = refit(saved, settings.positive, progress.part(0, 1, "Fitting the saved model"))
    judge = Judge(settings, model, saved.parameters["most_gr"])
    same_pay = np.array_equal(model.is_pay, among(model.labels, saved.parameters["positive"]))
    validated = saved.parameters["validation"] if same_pay else "It was validated for other pay classes."
    notes = [Note(f"{saved.name}. {_taught(model, settings)} {validated}")]
    if same_pay and not np.allclose(model.score(model.X), saved.predictions, atol=1e-3):
        notes.append(Note("Fitted again here, the model differs from the one that was saved.", warning=True))
    return Lesson(judge, notes, lambda calls: _shown(judge, calls, {}))


def _taught(model: PayModel, settings: PaySettings) -> str:
    names = model.training.names
    curves = ", ".join(names) if len(names) <= 12 else f"{len(names)} columns"
    return f"Trained on {len(model.labels)} tested layers, with {curves}; pay is {' or '.join(settings.positive)}."


def _shown(judge: Judge, calls: Calls, kept: Mapping[str, int]) -> Sequence[Record]:
    assert judge.model
    untested = (results_of(calls.layers.intervals) == "") & ~calls.cut
    X = judge.model.features(calls.attributes)[untested]
    return list(portrait(judge.model, X, kept))
