"""The validation as notes, tables and charts."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from fracstudio.algorithms.hecm import ahp
from fracstudio.analyses.aperture.training import Training
from fracstudio.analyses.aperture.validation import (
    COMMITTEE,
    EQUAL,
    LATEROLOG,
    LINEAR,
    MEAN,
    SCALED_LATEROLOG,
    TITLES,
    Validation,
)
from fracstudio.formatting import number
from fracstudio.lengths import Length
from fracstudio.messages import joined, tr, trn
from fracstudio.model.record import Record
from fracstudio.model.results import Chart, Note, Series
from fracstudio.model.table import Column, Page, Table

SCORES = Page("validation", tr("Validation"), main=True)
ERRORS = Page("errors", tr("Errors"))
SAMPLES = Page("samples", tr("Samples"))
CRITERIA = {"mae": tr("MAE"), "rmse": tr("RMSE"), "total absolute error": tr("Total absolute error"), "r2": tr("R²")}
"""Titles by key, in the order of `ahp.scores`."""
MOST_SERIES = 9


def verdict(training: Training, held: Validation, logarithmic: bool) -> Note:
    """The one finding to read first."""
    unit, error, plain = training.target.unit, held.rmse(COMMITTEE), held.rmse(MEAN)
    logs = held.on_log_scale() if logarithmic else held
    skilful = error < plain and (held.has_skill or logs.has_skill)
    if skilful:
        finding = tr("The model beats the plain mean.")
    elif logs.has_skill:
        finding = tr("The model does not beat the plain mean, except on a logarithmic scale: trust only its magnitude.")
    elif error < plain:
        finding = tr("The model does not clearly beat the plain mean: do not rely on its curve.")
    else:
        finding = tr("The model does not beat the plain mean: do not rely on its curve.")
    r2 = tr("{r2:.2f} ({log:.2f} on a logarithmic scale)", r2=held.r2, log=logs.r2) if logarithmic else f"{held.r2:.2f}"
    figures = {
        "count": len(held.y),
        "target": training.target.name,
        "error": f"{number(error)} {unit}".strip(),
        "plain": number(plain),
        "r2": r2,
        "covered": 100 * held.covered.mean(),
    }
    if held.by_well:
        scores = tr(
            "On {count:,} samples of {target} in held-out wells, its RMSE is {error} against the mean's {plain}, "
            "R² is {r2}, and the 90 % band holds {covered:.0f} %.",
            **figures,
        )
    else:
        scores = tr(
            "On {count:,} samples of {target} in held-out depth blocks, its RMSE is {error} against the mean's "
            "{plain}, R² is {r2}, and the 90 % band holds {covered:.0f} %.",
            **figures,
        )
    return Note(joined([finding, scores]), warning=not skilful)


def validation_pages(training: Training, held: Validation, logarithmic: bool) -> list[Record]:
    target, logs = training.target, held.on_log_scale() if logarithmic else None
    drawn = held
    if logs:
        drawn = replace(held, y=10**logs.y, predicted={name: 10**values for name, values in logs.predicted.items()})
    if held.by_well:
        how = tr(
            "The committee was trained {count} times, each time without the wells that it then predicted.",
            count=len(held.tests),
        )
    else:
        how = tr(
            "The committee was trained {count} times, each time without the depth block that it then predicted.",
            count=len(held.tests),
        )
    again = tr("The ranking, scaling, tuning, weights, gate and band were all fitted again each time.")
    scores = [_scores(held, target.unit, tr("Held-out errors"))]
    if logs:
        scores.append(replace(_scores(logs, "decades", tr("Log scale: the same errors")), key="log scale"))
    misses = [(name, values - (logs or held).y) for name, values in _rivals(logs or held)]
    return [
        _crossplot(training, drawn, logarithmic),
        *scores,
        _folds(training, held),
        Note(joined([how, again]), page=ERRORS),
        *_laterolog_note(training, held),
        _boxes(tr("Measured and predicted"), target.heading, _rivals(drawn), logarithmic, measured=drawn.y),
        _boxes(tr("Predicted minus measured"), tr("Decades") if logs else target.heading, misses, logarithmic=False),
        _samples(training, held),
    ]


def _rivals(held: Validation) -> list[tuple[str, np.ndarray]]:
    """The committee first, then its rivals, under names that fit beneath a box."""
    short = {
        COMMITTEE: TITLES[COMMITTEE],
        min(held.experts, key=held.rmse): tr("Best expert"),
        EQUAL: tr("Equal"),
        LINEAR: tr("Linear"),
        SCALED_LATEROLOG: tr("Laterolog"),
    }
    return [(name, held.predicted[method]) for method, name in short.items() if method in held.predicted]


def _fold_names(training: Training, held: Validation) -> list[str]:
    wells, depth = training.groups, training.depth[training.used]
    if held.by_well:
        return [", ".join(dict.fromkeys(wells[test])) for test in held.tests]
    names: list[str] = []
    for test in held.tests:
        first, last = np.flatnonzero(test)[[0, -1]]
        top, base = (Length(float(depth[row]), training.depth_unit) for row in (first, last))
        if len(set(wells)) > 1:
            ends = {"first": wells[first], "top": top, "last": wells[last], "base": base}
            names.append(tr("{first} {top:.0n} to {last} {base:.0f}", **ends))
        else:
            names.append(tr("{top:.0n} to {base:.0f}", top=top, base=base))
    return names


def _crossplot(training: Training, held: Validation, logarithmic: bool) -> Chart:
    wells = list(dict.fromkeys(training.groups))
    parts = {well: training.groups == well for well in wells}
    if not 1 < len(wells) <= MOST_SERIES:
        parts = {"": np.ones(len(held.y), bool)}
    series = tuple(
        Series(name, "points", held.y[rows], held.predicted[COMMITTEE][rows]) for name, rows in parts.items()
    )
    unit = training.target.unit
    return Chart(
        tr("Held-out {target}", target=training.target.name),
        tr("Measured ({unit})", unit=unit) if unit else tr("Measured"),
        tr("Predicted ({unit})", unit=unit) if unit else tr("Predicted"),
        series,
        page=SCORES,
        log_x=logarithmic,
        log_y=logarithmic,
        diagonal=True,
    )


def _scores(held: Validation, unit: str, title: str) -> Table:
    baselines = [name for name in (MEAN, LINEAR, SCALED_LATEROLOG, LATEROLOG) if name in held.predicted]
    methods = list(dict.fromkeys([COMMITTEE, *baselines, *held.predicted]))
    scores = ahp.scores(held.y, np.column_stack([held.predicted[name] for name in methods]))
    columns = map(Column.titled, CRITERIA.values(), scores, (unit, unit, unit, ""))
    names = Column.titled(tr("Method"), [(TITLES | held.experts)[method] for method in methods])
    return Table((names, *columns), title=title, page=SCORES)


def _folds(training: Training, held: Validation) -> Table:
    unit, tests = training.target.unit, held.tests
    columns = (
        replace(Column.titled(tr("Held out"), _fold_names(training, held)), title=tr("Part held out")),
        Column.titled(tr("Samples"), np.array([test.sum() for test in tests])),
        Column.titled(tr("RMSE"), np.array([held.rmse(COMMITTEE, test) for test in tests]), unit),
        Column.titled(tr("RMSE of the mean"), np.array([held.rmse(MEAN, test) for test in tests]), unit),
        Column.titled(
            tr("Bias"), np.array([(held.predicted[COMMITTEE] - held.y)[test].mean() for test in tests]), unit
        ),
        Column.titled(tr("In the band"), np.array([100 * held.covered[test].mean() for test in tests]).round(), "%"),
    )
    return Table(columns, title=tr("Fold by fold"), page=ERRORS)


def _boxes(
    title: str, axis: str, rivals: list[tuple[str, np.ndarray]], logarithmic: bool, measured: np.ndarray | None = None
) -> Chart:
    groups = rivals if measured is None else [(tr("Measured"), measured), *rivals]
    committee = len(groups) - len(rivals)
    series = tuple(
        Series(name, "box", np.array([place]), values, "#0072b2" if place == committee else "#98a2ad")
        for place, (name, values) in enumerate(groups)
    )
    return Chart(title, "", axis, series, page=ERRORS, x_ticks=tuple(name for name, _ in groups), log_y=logarithmic)


def _laterolog_note(training: Training, held: Validation) -> list[Note]:
    if not training.at_fractures or LATEROLOG in held.predicted:
        return []
    if SCALED_LATEROLOG in held.predicted:
        text = tr(
            "The dual-laterolog formula is scaled to the training samples. Set the mud resistivity to see it unscaled."
        )
    else:
        text = trn(
            "The dual-laterolog formula is not compared: {count} sample lacks a deep or a shallow laterolog.",
            "The dual-laterolog formula is not compared: {count} samples lack a deep or a shallow laterolog.",
            int(np.isnan(training.laterolog[training.used]).sum()),
        )
    return [Note(text, page=ERRORS)]


def _samples(training: Training, held: Validation) -> Table:
    predicted = np.full((3, len(training.depth)), np.nan)
    predicted[:, training.used] = held.predicted[COMMITTEE], held.low, held.high
    columns = (
        Column.titled(tr("Well"), training.well),
        Column.titled(tr("Depth"), training.depth, training.depth_unit),
        Column.titled(tr("Measured"), training.target.values, training.target.unit),
        *(
            Column.titled(name, values, training.target.unit)
            for name, values in zip((tr("Held out"), tr("Low"), tr("High")), predicted, strict=True)
        ),
        Column.titled(tr("Left out"), training.left_out),
    )
    return Table(columns, title=tr("Every sample, and what was predicted without it"), page=SAMPLES)
