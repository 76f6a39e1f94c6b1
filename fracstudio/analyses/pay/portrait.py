"""The model made visible: a crossplot of its parts, centres and boundary, and each hard part's equation."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

import numpy as np

from fracstudio.analyses.pay.labels import among
from fracstudio.analyses.pay.model import PayModel
from fracstudio.model.results import Chart, Note, Series
from fracstudio.model.table import Column, Table

CROSSPLOT, MODEL = "Crossplot", "Model"
GRID = 80
PAY_COLORS, OTHER_COLORS = ("#009e73", "#999933", "#44aa99"), ("#e69f00", "#0072b2", "#cc79a7", "#882255", "#56b4e9")
BOUNDARY, NEUTRAL = "#d55e00", "#8a929c"


def portrait(
    model: PayModel, positive: Sequence[str], untested: np.ndarray, kept: Mapping[str, int]
) -> Iterator[Note | Chart | Table]:
    """`untested` are the features of the layers being classified, and `kept` counts folds by attribute."""
    importance, svm = model.importance(positive), model.svm
    yield from _crossplots(model, positive, np.argsort(-importance)[:2][::-1], untested)
    kind = "blended" if svm.blend else "hard"
    yield Note(f"The best setting has {svm.n_parts_} {kind} parts and a penalty C of {svm.C_:g}.", page=MODEL)
    if not svm.blend:
        yield from _equations(model, positive)
    names, owners = model.offered.names, np.array([each.name for each in model.features.owners])
    shares = np.array([100 * importance[owners == name].sum() / (importance.sum() or 1) for name in names])
    ranges = [
        (np.nanmin(c.values), np.nanmax(c.values)) if c.present.any() and not c.is_text else (np.nan,) * 2
        for c in model.offered.columns
    ]
    columns = [
        Column("Curve", np.array([column.heading for column in model.offered.columns], dtype=object)),
        Column("Influence", shares.round(1), "%"),
        *(Column(name, values) for name, values in zip(("Tested from", "Tested to"), np.array(ranges).T, strict=True)),
    ]
    if len(model.training.columns) < len(names):
        yield Note(f"GA-FCM kept {', '.join(model.training.names)}.", page=MODEL)
        columns += [Column("Folds that kept it", np.array([kept.get(name, 0) for name in names]))] * bool(kept)
    yield Table(tuple(columns), title="Curves", page=MODEL).take(np.argsort(-shares, kind="stable"))


def _crossplots(
    model: PayModel, positive: Sequence[str], axes: np.ndarray, untested: np.ndarray
) -> Iterator[Note | Chart]:
    """On the two columns that matter most; a model of one column is drawn against its score."""
    owners = [model.features.owners[axis] for axis in axes]
    headings = [*(model.features.headings[axis] for axis in axes), "Score"][:2]

    def series(name: str, style: Literal["points", "marks", "line"], X: np.ndarray, color: str = "") -> Series:
        x, *y = (owner.from_scale(X[:, axis]) for owner, axis in zip(owners, axes, strict=True))
        y = y[0] if y else model.classify(X, positive)[1]
        shown = np.isfinite(x + y) | (style == "line")
        return Series(name, style, x[shown], y[shown], color)

    classes, is_pay = model.svm.classes_, among(model.svm.classes_, positive)
    by_class = [
        series(name, "points", model.X[model.labels == name], colors[number % len(colors)])
        for side, colors in ((is_pay, PAY_COLORS), (~is_pay, OTHER_COLORS))
        for number, name in enumerate(classes[side])
    ]
    if len(untested):
        by_class.append(series("untested", "points", untested, NEUTRAL))
    parts = model.svm.apply(model.X)
    by_part = [series("", "points", model.X[parts == part]) for part in np.unique(parts)]
    boundary = series("boundary", "line", _boundary(model, positive, axes), BOUNDARY)
    centres = series("centres", "marks", model.svm.centres_, NEUTRAL)
    log_x, log_y = [*(owner.logarithmic for owner in owners), False][:2]
    for title, drawn in (("Test results", (*by_class, boundary)), ("Parts", (*by_part, boundary, centres))):
        yield Chart(title, headings[0], headings[1], drawn, page=CROSSPLOT, log_x=log_x, log_y=log_y)
    if model.X.shape[1] > 2:
        yield Note("The boundary is drawn with the other curves at the values that these two predict.", page=CROSSPLOT)


def _boundary(model: PayModel, positive: Sequence[str], axes: np.ndarray) -> np.ndarray:
    """Rows of features along the line where the score is 0.5, by marching squares. NaN rows part the pieces."""
    sides = [np.linspace(np.fmin.reduce(model.X[:, axis]), np.fmax.reduce(model.X[:, axis]), GRID) for axis in axes]
    grid = np.stack(np.meshgrid(*sides), axis=-1)

    def rows(points: np.ndarray) -> np.ndarray:
        X = np.full((points.size // len(axes), model.X.shape[1]), np.nan)
        X[:, axes] = points.reshape(-1, len(axes))
        return X

    if len(axes) == 1:
        return rows(grid)
    nodes = np.dstack([grid, model.classify(rows(grid), positive)[1].reshape(GRID, GRID) - 0.5])
    corners = np.stack([nodes[:-1, :-1], nodes[:-1, 1:], nodes[1:, 1:], nodes[1:, :-1]], axis=2)
    following = np.roll(corners, -1, axis=2)
    crossed = (corners[..., 2] > 0) != (following[..., 2] > 0)
    start, end = corners[crossed], following[crossed]
    pieces = (start + (end - start) * (start[:, 2:] / (start[:, 2:] - end[:, 2:])))[:, :2].reshape(-1, 2, 2)
    return rows(np.concatenate([pieces, np.full((len(pieces), 1, 2), np.nan)], axis=1))


def _equations(model: PayModel, positive: Sequence[str]) -> Iterator[Note | Table]:
    svm, owners = model.svm, model.features.owners
    slopes, intercepts = svm.equations()
    classes = list(svm.classes_)
    rule = "the class whose equation is highest"
    if len(classes) == 2:
        toward = int(among(classes, positive)[1])
        slopes, intercepts = (2 * toward - 1) * slopes, (2 * toward - 1) * intercepts
        classes, rule = [classes[toward]], f"{classes[toward]} where its equation is above 0"
    terms = [
        heading if each.is_text else f"log10({each.name})" if each.logarithmic else each.name
        for each, heading in zip(owners, model.features.headings, strict=True)
    ]
    part, which = (index.ravel() for index in np.indices(intercepts.shape))
    equations = [
        f"{intercepts[j, c]:.5g} "
        + " ".join(f"{'+-'[int(w < 0)]} {abs(w):.5g} {term}" for w, term in zip(slopes[j, :, c], terms, strict=True))
        for j, c in zip(part, which, strict=True)
    ]
    columns = (
        Column("Part", part + 1),
        Column("Layers", np.bincount(svm.apply(model.X), minlength=svm.n_parts_)[part]),
        Column("Class", np.array(classes, dtype=object)[which]),
        Column("Equation", np.array(equations, dtype=object)),
        *(
            Column(f"Centre: {heading}", each.from_scale(svm.centres_[part, column]))
            for column, (each, heading) in enumerate(zip(owners, model.features.headings, strict=True))
        ),
    )
    yield Note(f"A layer belongs to the part with the nearest centre, in standard scores, and is {rule}.", page=MODEL)
    yield Table(columns, title="Equations", page=MODEL)
