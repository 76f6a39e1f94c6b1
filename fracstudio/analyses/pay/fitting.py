"""The first step of a run: train a model on the tested layers, or fit a saved one again."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from fracstudio.analyses.pay.calls import Calls
from fracstudio.analyses.pay.labels import among, results_of
from fracstudio.analyses.pay.model import TRAINING_SETTINGS, PayModel, range_with_margin, refit
from fracstudio.analyses.pay.model_pages import model_pages
from fracstudio.analyses.pay.settings import CUTOFFS, PaySettings, unknown_classes, unlearnable
from fracstudio.analyses.pay.tested import TestedLayers
from fracstudio.analyses.pay.validation import Validation, validate
from fracstudio.errors import InputError
from fracstudio.messages import joined, listed, tr, trn
from fracstudio.model.record import Record
from fracstudio.model.results import Note, SavedModel
from fracstudio.model.well import Well
from fracstudio.progress import Progress

WEAK = 65
"""A balanced accuracy, in per cent, below which the user is warned."""
MOST_WELLS_IN_NAME = 3


@dataclass(frozen=True)
class FittedModel:
    """A model, and what the result of the well that the run started on says of it."""

    origin: Well
    model: PayModel
    most_gr: float | None
    """In API: above it a layer is unlike the tested ones, even if the model does not use the gamma ray."""
    notes: Sequence[Note]
    validation: Validation | None = None
    to_save: SavedModel | None = None

    def pages(self, calls: Calls) -> Iterator[Record]:
        if self.validation:
            yield from self.validation.outputs()
        untested = (results_of(calls.layers.intervals) == "") & ~calls.cut
        folds_that_kept = self.validation.kept if self.validation else {}
        yield from model_pages(self.model, self.model.features(calls.attributes)[untested], folds_that_kept)
        if self.to_save:
            yield self.to_save


def train(tested: TestedLayers, origin: Well, settings: PaySettings, progress: Progress) -> FittedModel:
    training, labels, wells = tested.table(settings.curves)
    left_out = ""
    if len(labels) < len(tested.labels):
        left_out = trn(
            "Left out {count:,} tested layer lacking most of {curves}.",
            "Left out {count:,} tested layers lacking most of {curves}.",
            len(tested.labels) - len(labels),
            curves=listed(training.names),
        )
    if problem := unlearnable(labels, settings):
        raise InputError(joined([left_out, problem]))
    choices = {name: getattr(settings, name) for name in TRAINING_SETTINGS}
    model = PayModel(training, labels, choices, progress.part(0, 0.15, tr("Training")))
    validation = validate(model, wells, progress.part(0.15, 1, tr("Validating")))
    _, highest = range_with_margin(np.concatenate([layers.of_family("gr") for layers in tested.sets]))
    most_gr = highest if np.isfinite(highest) else None

    cutoffs = {name: getattr(settings, name) for name in CUTOFFS}
    to_save = model.saved(_name(wells), most_gr=most_gr, validation=validation.sentence, **cutoffs)
    notes = [Note(joined([_trained_on(model, settings), validation.sentence]))]
    if validation.balanced_accuracy < WEAK:
        notes.append(Note(tr("That is little better than a guess: do not rely on these calls."), warning=True))
    if left_out:
        notes.append(Note(left_out, warning=True))
    return FittedModel(origin, model, most_gr, notes, validation, to_save)


def fit_saved(saved: SavedModel, origin: Well, settings: PaySettings, progress: Progress) -> FittedModel:
    if problem := unknown_classes(saved.parameters["classes"], settings.positive):
        raise InputError(problem)
    model = refit(saved, settings.positive, progress.part(0, 1, tr("Fitting the saved model")))
    same_pay = np.array_equal(model.is_pay, among(model.labels, saved.parameters["positive"]))
    validated = saved.parameters["validation"] if same_pay else tr("It was validated for other pay classes.")
    notes = [Note(joined([tr("{model}.", model=saved.name), _trained_on(model, settings), validated]))]
    if same_pay and not np.allclose(model.score(model.X), saved.predictions, atol=1e-3):
        notes.append(Note(tr("Fitted again here, the model differs from the one that was saved."), warning=True))
    return FittedModel(origin, model, saved.parameters["most_gr"], notes)


def _name(wells: np.ndarray) -> str:
    """Settings and files know a model by its name, so that has no words of any language in it."""
    names = list(dict.fromkeys(wells))
    if len(names) <= MOST_WELLS_IN_NAME:
        return f"SkSVM ({', '.join(names)})"
    return f"SkSVM ({names[0]} + {len(names) - 1})"


def _trained_on(model: PayModel, settings: PaySettings) -> str:
    return trn(
        "Trained on {count} tested layer, with {curves}; pay is {classes}.",
        "Trained on {count} tested layers, with {curves}; pay is {classes}.",
        len(model.labels),
        curves=listed(model.training.names),
        classes=listed(settings.positive),
    )
