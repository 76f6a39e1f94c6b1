"""How well the model calls layers that it has not seen, beside a linear and an RBF SVM."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import GroupKFold
from sklearn.svm import SVC

from fracstudio.algorithms.sksvm.classifier import class_weights, even_sample
from fracstudio.algorithms.sksvm.scaling import Scaling
from fracstudio.algorithms.sksvm.solver import fit_svms
from fracstudio.analyses.pay.model import Features, PayModel
from fracstudio.messages import joined, tr
from fracstudio.model.record import Record
from fracstudio.model.results import Note
from fracstudio.model.table import Column, Page, Table
from fracstudio.progress import Progress

PAGE = Page("validation", tr("Validation"), main=True)
FOLDS, MOST_WELL_FOLDS = 5, 8
MOST_ROWS = 2000
METHODS = {"sksvm": tr("SkSVM"), "linear": tr("Linear SVM"), "rbf": tr("RBF SVM")}
OURS = "sksvm"


@dataclass(frozen=True)
class Validation:
    """Each validated layer's test result and well, and what was said of it while it was held out."""

    design: str
    labels: np.ndarray
    wells: np.ndarray
    is_pay: np.ndarray
    predicted: np.ndarray
    calls: dict[str, np.ndarray]
    """By method: whether it called the layer pay."""
    kept: Counter[str]
    """In how many folds each attribute was used."""

    @property
    def balanced_accuracy(self) -> float:
        return _figures(self.is_pay, self.calls[OURS])[1]

    @property
    def sentence(self) -> str:
        _, balanced, missed, false = _figures(self.is_pay, self.calls[OURS])
        figures = tr(
            "The balanced accuracy is {accuracy:.0f} %, with {missed} of {pay} pay layers missed and {false} of "
            "{others} others called pay.",
            accuracy=balanced,
            missed=missed,
            pay=self.is_pay.sum(),
            false=false,
            others=(~self.is_pay).sum(),
        )
        return joined([self.design, figures])

    def outputs(self) -> list[Record]:
        by_method = [(METHODS[method], self.is_pay, calls) for method, calls in self.calls.items()]
        outputs = [Note(self.sentence, page=PAGE), _scores("", tr("Pay against the rest"), tr("Method"), by_method)]
        classes = sorted(set(self.labels))
        counts = Counter(zip(self.labels, self.predicted, strict=True))
        called = [
            Column.titled(tr("Called {name}", name=to), np.array([counts[tested, to] for tested in classes]))
            for to in classes
        ]
        confusion = Column.titled(tr("Tested"), classes), *called
        outputs.append(Table(confusion, title=tr("Confusion"), page=PAGE, key="confusion"))
        rows_of = {well: self.wells == well for well in dict.fromkeys(self.wells)}
        if len(rows_of) > 1:
            by_well = [(well, self.is_pay[rows], self.calls[OURS][rows]) for well, rows in rows_of.items()]
            outputs.append(_scores("sksvm by well", tr("SkSVM by well"), tr("Well"), by_well))
        return outputs


def validate(model: PayModel, wells: np.ndarray, progress: Progress) -> Validation:
    """The whole fit, with its reduction and its choice of settings, is done again without each fold."""
    choices = model.choices
    rows = even_sample(np.unique(model.labels, return_inverse=True)[1], MOST_ROWS)
    table, labels, wells = model.offered.take(rows), model.labels[rows], wells[rows]
    is_pay, X = model.is_pay[rows], Features(table)(table)
    design, folds = _folds(is_pay, wells, choices["seed"])
    predicted, kept = np.full(len(rows), "", dtype=object), Counter[str]()
    calls = {method: np.zeros(len(rows), bool) for method in METHODS}
    for held, step in progress.parts(folds):
        parts = choices["parts"] and min(choices["parts"], int((~held).sum()))
        fitted = PayModel(table.take(~held), labels[~held], {**choices, "parts": parts}, step.part(0, 0.5))
        predicted[held], score = fitted.classify(fitted.features(table.take(held)))
        calls[OURS][held] = fitted.calls_pay(score)
        kept.update(fitted.training.names)
        scores = Scaling(X[~held], bend=False)(X)
        peers = _peers(scores[~held], is_pay[~held], scores[held], choices["balance"], step.part(0.5, 1))
        calls["linear"][held], calls["rbf"][held] = peers
    return Validation(design, labels, wells, is_pay, predicted, calls, kept)


def _folds(is_pay: np.ndarray, wells: np.ndarray, seed: int) -> tuple[str, list[np.ndarray]]:
    """By well, if each time the other wells have both pay and not. Returns the design in words, and masks."""
    count = len(set(wells))
    if count > 1:
        splits = GroupKFold(min(count, MOST_WELL_FOLDS)).split(wells, groups=wells)
        folds = [np.isin(np.arange(len(wells)), held) for _, held in splits]
        if all(0 < is_pay[~held].mean() < 1 for held in folds):
            if count <= MOST_WELL_FOLDS:
                return tr("Validated on {count} wells, leaving out one at a time.", count=count), folds
            return tr("Validated on {count} wells, in {groups} groups.", count=count, groups=MOST_WELL_FOLDS), folds
        design = tr("Validated on {count} random folds, as one well holds all the pay or all the rest.", count=FOLDS)
    else:
        design = tr("Validated on {count} random folds, as the layers name only one well.", count=FOLDS)
    return design, _random_folds(is_pay, FOLDS, seed)


def _random_folds(is_pay: np.ndarray, count: int, seed: int) -> list[np.ndarray]:
    """Each with its share of the pay."""
    order = np.lexsort((np.random.default_rng(seed).random(len(is_pay)), is_pay))
    return [np.isin(np.arange(len(is_pay)), order[fold::count]) for fold in range(count)]


def _peers(
    X: np.ndarray, is_pay: np.ndarray, unseen: np.ndarray, balance: float, progress: Progress
) -> tuple[np.ndarray, np.ndarray]:
    """The calls of a linear SVM and of a tuned RBF SVM, which weigh the classes as the model does."""
    weights = class_weights(is_pay.astype(int), balance)
    line = fit_svms(np.c_[X, np.ones(len(X))], np.where(is_pay, 1.0, -1.0)[:, None], weights, [1.0])[0, :, 0]

    def rbf(setting: Sequence[float], rows: np.ndarray) -> SVC:
        return SVC(C=setting[0], gamma=setting[1] / X.shape[1]).fit(X[rows], is_pay[rows], weights[rows])

    grid = [(penalty, width) for penalty in (3, 0.3, 30) for width in (0.4, 0.1, 1.6)]
    folds = [held for held in _random_folds(is_pay, 3, 0) if held.any() and 0 < is_pay[~held].mean() < 1]
    right = [
        sum(weights[held] @ (rbf(setting, ~held).predict(X[held]) == is_pay[held]) for held in folds)
        for setting in progress.over(grid)
    ]
    return unseen @ line[:-1] + line[-1] > 0, rbf(grid[np.argmax(right)], np.arange(len(X))).predict(unseen)


def _figures(is_pay: np.ndarray, calls: np.ndarray) -> tuple[float, float, int, int]:
    """Accuracy and balanced accuracy in per cent, missed pay and false pay."""
    right = is_pay == calls
    balanced = np.mean([right[is_pay == side].mean() for side in np.unique(is_pay)])
    return 100 * right.mean(), 100 * float(balanced), (is_pay & ~calls).sum(), (calls & ~is_pay).sum()


def _scores(key: str, title: str, heading: str, cases: Sequence[tuple[str, np.ndarray, np.ndarray]]) -> Table:
    """A row for each case: its name, which layers are pay, and which were called so."""
    accuracy, balanced, missed, false = np.array([_figures(is_pay, calls) for _, is_pay, calls in cases]).T
    columns = (
        Column.titled(heading, [name for name, _, _ in cases]),
        Column.titled(tr("Balanced accuracy"), balanced.round(1), "%"),
        Column.titled(tr("Accuracy"), accuracy.round(1), "%"),
        Column.titled(tr("Missed pay"), missed.astype(int)),
        Column.titled(tr("False pay"), false.astype(int)),
    )
    return Table(columns, title=title, page=PAGE, key=key)
