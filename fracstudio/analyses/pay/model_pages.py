"""The model made visible: a crossplot of its parts, centres and boundary, and each hard part's equation."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Literal

import numpy as np

from fracstudio.analyses.pay.labels import among
from fracstudio.analyses.pay.model import BOUNDARY, PayModel
from fracstudio.formatting import number
from fracstudio.lengths import METRES_IN
from fracstudio.messages import english, listed, tr, trn
from fracstudio.model.results import Chart, Note, Series
from fracstudio.model.table import Column, Page, Table

CROSSPLOT, MODEL = Page("crossplot", tr("Crossplot")), Page("model", tr("Model"))
GRID = 80
PAY_COLORS, OTHER_COLORS = ("#009e73", "#999933", "#44aa99"), ("#e69f00", "#0072b2", "#cc79a7", "#882255", "#56b4e9")
BOUNDARY_COLOR, NEUTRAL = "#d55e00", "#8a929c"


def model_pages(model: PayModel, untested: np.ndarray, kept: Mapping[str, int]) -> Iterator[Note | Chart | Table]:
    """`untested` are the features of the layers being classified, and `kept` counts folds by attribute."""
    importance, svm = model.importance(), model.svm
    yield from _crossplots(model, np.argsort(-importance)[:2][::-1], untested)
    if not svm.blend:
        yield from _equations(model)
    elif svm.n_parts_ > 1:
        text = trn(
            "A blend of local linear SVMs: mainly {count} part, with a penalty C of {penalty:g}.",
            "A blend of local linear SVMs: mainly {count} parts, with a penalty C of {penalty:g}.",
            svm.n_parts_,
            penalty=svm.C_,
        )
        yield Note(text, page=MODEL)
    else:
        yield Note(tr("The model is one linear SVM, with a penalty C of {penalty:g}.", penalty=svm.C_), page=MODEL)
    names, owners = model.offered.names, np.array([each.name for each in model.features.owners])
    shares = np.array([100 * importance[owners == name].sum() / (importance.sum() or 1) for name in names])
    columns = [
        Column.titled(tr("Curve"), np.array([column.heading for column in model.offered.columns], dtype=object)),
        Column.titled(tr("Tested range"), np.array([*map(_range, model.offered.columns)], dtype=object)),
        Column.titled(tr("Influence"), shares.round(1), "%"),
    ]
    if len(model.training.columns) < len(names):
        yield Note(tr("GA-FCM kept {curves}.", curves=listed(model.training.names)), page=MODEL)
        if kept:
            columns.append(Column.titled(tr("Folds that kept it"), np.array([kept.get(name, 0) for name in names])))
    yield Table(tuple(columns), title=tr("Curves"), page=MODEL, key="curves").take(np.argsort(-shares, kind="stable"))


def _range(column: Column) -> str:
    known = column.values[column.present]
    if column.is_text or not len(known):
        return ""
    return tr("{low} to {high}", low=number(known.min(), grouped=False), high=number(known.max(), grouped=False))


def _crossplots(model: PayModel, axes: np.ndarray, untested: np.ndarray) -> Iterator[Note | Chart]:
    """On the two columns that matter most; a model of one column is drawn against its score."""
    owners = [model.features.owners[axis] for axis in axes]
    headings = [model.features.headings[axis] for axis in axes]
    headings = [owner.name if owner.unit in METRES_IN else head for owner, head in zip(owners, headings, strict=True)]
    x_label, y_label = [*headings, tr("Score")][:2]
    x_unit, y_unit = [*(owner.unit if owner.unit in METRES_IN else "" for owner in owners), ""][:2]

    def series(name: str, style: Literal["points", "marks", "line"], X: np.ndarray, color: str = "") -> Series:
        x, *more = (owner.from_scale(X[:, axis]) for owner, axis in zip(owners, axes, strict=True))
        y = more[0] if more else model.score(X)
        shown = np.isfinite(x + y) | (style == "line")
        return Series(name, style, x[shown], y[shown], color)

    classes, is_pay = model.classes, among(model.classes, model.choices["positive"])
    by_class = [
        series(name, "points", model.X[model.labels == name], colors[place % len(colors)])
        for side, colors in ((is_pay, PAY_COLORS), (~is_pay, OTHER_COLORS))
        for place, name in enumerate(classes[side])
    ]
    if len(untested):
        by_class.append(series(tr("untested"), "points", untested, NEUTRAL))
    parts = model.svm.apply(model.X)
    by_part = [series("", "points", model.X[parts == part]) for part in np.unique(parts)]
    boundary = series(tr("boundary"), "line", _boundary(model, axes), BOUNDARY_COLOR)
    centres = series(tr("centres"), "marks", model.svm.centres_, NEUTRAL)
    log_x, log_y = [*(owner.logarithmic for owner in owners), False][:2]
    for title, drawn in (
        (tr("Test results"), (*by_class, boundary)),
        (tr("Parts of the model"), (*by_part, boundary, centres)),
    ):
        yield Chart(
            title, x_label, y_label, drawn, page=CROSSPLOT, log_x=log_x, log_y=log_y, length_units=(x_unit, y_unit)
        )
    if model.X.shape[1] > 2:
        yield Note(
            tr("The boundary is drawn with the other curves at the values that these two predict."), page=CROSSPLOT
        )


def _boundary(model: PayModel, axes: np.ndarray) -> np.ndarray:
    """Rows of features along the line where the score is 0.5, by marching squares. NaN rows part the pieces."""
    sides = [np.linspace(np.fmin.reduce(model.X[:, axis]), np.fmax.reduce(model.X[:, axis]), GRID) for axis in axes]
    grid = np.stack(np.meshgrid(*sides), axis=-1)

    def rows(points: np.ndarray) -> np.ndarray:
        X = np.full((points.size // len(axes), model.X.shape[1]), np.nan)
        X[:, axes] = points.reshape(-1, len(axes))
        return X

    if len(axes) == 1:
        return rows(grid)
    nodes = np.dstack([grid, model.score(rows(grid)).reshape(GRID, GRID) - BOUNDARY])
    corners = np.stack([nodes[:-1, :-1], nodes[:-1, 1:], nodes[1:, 1:], nodes[1:, :-1]], axis=2)
    following = np.roll(corners, -1, axis=2)
    crossed = (corners[..., 2] > 0) != (following[..., 2] > 0)
    start, end = corners[crossed], following[crossed]
    pieces = (start + (end - start) * (start[:, 2:] / (start[:, 2:] - end[:, 2:])))[:, :2].reshape(-1, 2, 2)
    return rows(np.concatenate([pieces, np.full((len(pieces), 1, 2), np.nan)], axis=1))


def _equations(model: PayModel) -> Iterator[Note | Table]:
    svm, columns = model.svm, list(zip(model.features.owners, model.features.headings, strict=True))
    terms = [
        english(head) if each.is_text else f"log10({each.name})" if each.logarithmic else each.name
        for each, head in columns
    ]
    equations = [
        f"{intercept[0]:.5g} "
        + " ".join(f"{'+-'[int(w < 0)]} {abs(w):.5g} {term}" for w, term in zip(slopes[:, 0], terms, strict=True))
        for slopes, intercept in zip(*svm.equations(), strict=True)
    ]
    parts = svm.apply(model.X)
    table = (
        Column.titled(tr("Part"), np.arange(svm.n_parts_) + 1),
        Column.titled(tr("Layers"), np.bincount(parts, minlength=svm.n_parts_)),
        Column.titled(tr("Pay"), np.bincount(parts[model.is_pay], minlength=svm.n_parts_)),
        Column.titled(tr("Pay where above 0"), np.array(equations, dtype=object)),
        *(
            Column.titled(tr("Centre: {curve}", curve=head), each.from_scale(at))
            for (each, head), at in zip(columns, svm.centres_.T, strict=True)
        ),
    )
    text = tr("A layer takes the equation of the nearest centre, in standard scores. C is {penalty:g}.", penalty=svm.C_)
    yield Note(text, page=MODEL)
    yield Table(table, title=tr("Equations"), page=MODEL, key="equations")
