"""The validation as notes, tables and charts."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from fracstudio.algorithms.hecm import ahp
from fracstudio.analyses.aperture.samples import is_aperture
from fracstudio.analyses.aperture.training import Training
from fracstudio.analyses.aperture.validation import (
    COMMITTEE,
    EQUAL,
    LATEROLOG,
    LINEAR,
    MEAN,
    SCALED_LATEROLOG,
    Validation,
)
from fracstudio.model.record import Record
from fracstudio.model.results import Chart, Note, Series
from fracstudio.model.table import Column, Table
from fracstudio.wording import rounded

SCORES, ERRORS, SAMPLES = "Validation", "Errors", "Samples"
MOST_SERIES = 9


def texts(name: str, values: object) -> Column:
    return Column(name, np.array(values, dtype=object))


def verdict(training: Training, held: Validation, logarithmic: bool) -> Note:
    """The one finding to read first."""
    unit, error, plain = training.target.unit, held.rmse(COMMITTEE), held.rmse(MEAN)
    logs = held.on_log_scale() if logarithmic else held
    skilful = error < plain and (held.has_skill or logs.has_skill)
    if skilful:
        finding = "The model beats the plain mean."
    elif logs.has_skill:
        finding = "The model does not beat the plain mean, except on a logarithmic scale: trust only its magnitude."
    else:
        finding = f"The model does not {'clearly ' * (error < plain)}beat the plain mean: do not rely on its curve."
    return Note(
        f"{finding} On {len(held.y):,} samples of {training.target.name} in held-out "
        f"{'wells' if held.by_well else 'depth blocks'}, its RMSE is {f'{rounded(error)} {unit}'.strip()} "
        f"against the mean's {rounded(plain)}, R² is {held.r2:.2f}"
        f"{f' ({logs.r2:.2f} on a logarithmic scale)' * logarithmic}, "
        f"and the 90 % band holds {100 * held.covered.mean():.0f} %.",
        warning=not skilful,
    )


def validation_pages(training: Training, held: Validation, logarithmic: bool) -> list[Record]:
    target, logs = training.target, held.on_log_scale() if logarithmic else None
    drawn = held
    if logs:
        drawn = replace(held, y=10**logs.y, predicted={name: 10**values for name, values in logs.predicted.items()})
    how = (
        f"The committee was trained {len(held.tests)} times, each time without the "
        f"{'wells' if held.by_well else 'depth block'} that it then predicted. The ranking, scaling, tuning, weights, "
        "gate and band were all fitted again each time."
    )
    return [
        _crossplot(training, drawn, logarithmic),
        _scores(held, target.unit, "Held-out errors"),
        *([_scores(logs, "decades", "Log scale: the same errors")] if logs else []),
        _folds(training, held),
        Note(how, page=ERRORS),
        *_laterolog_note(training, held),
        _boxes("Measured and predicted", target.heading, {"Measured": drawn.y, **_rivals(drawn)}, logarithmic),
        _boxes(
            "Predicted minus measured",
            "Decades" if logs else target.heading,
            {name: values - (logs or held).y for name, values in _rivals(logs or held).items()},
            False,
        ),
        _samples(training, held),
    ]


def _rivals(held: Validation) -> dict[str, np.ndarray]:
    experts = set(held.predicted) - {COMMITTEE, EQUAL, LINEAR, MEAN, LATEROLOG, SCALED_LATEROLOG}
    best = min(sorted(experts), key=held.rmse)
    short = {COMMITTEE: COMMITTEE, best: "Best expert", EQUAL: "Equal", LINEAR: "Linear", SCALED_LATEROLOG: "Laterolog"}
    return {name: held.predicted[method] for method, name in short.items() if method in held.predicted}


def _fold_names(training: Training, held: Validation) -> list[str]:
    wells, depth = training.groups, training.depth[training.used]
    if held.by_well:
        return [", ".join(dict.fromkeys(wells[test])) for test in held.tests]
    several = len(set(wells)) > 1
    ends = [
        [f"{wells[row] * several} {depth[row]:.0f}".strip() for row in np.flatnonzero(test)[[0, -1]]]
        for test in held.tests
    ]
    return [f"{top} to {base} {training.depth_unit}" for top, base in ends]


def _crossplot(training: Training, held: Validation, logarithmic: bool) -> Chart:
    wells = list(dict.fromkeys(training.groups))
    parts = {well: training.groups == well for well in wells}
    if not 1 < len(wells) <= MOST_SERIES:
        parts = {"": np.ones(len(held.y), bool)}
    series = tuple(
        Series(name, "points", held.y[rows], held.predicted[COMMITTEE][rows]) for name, rows in parts.items()
    )
    unit = f" ({training.target.unit})" if training.target.unit else ""
    return Chart(
        f"Held-out {training.target.name}",
        f"Measured{unit}",
        f"Predicted{unit}",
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
    columns = map(Column, ahp.CRITERIA, scores, (unit, unit, unit, ""))
    return Table((texts("Method", methods), *columns), title=title, page=SCORES)


def _folds(training: Training, held: Validation) -> Table:
    unit, tests = training.target.unit, held.tests
    columns = (
        texts("Held out", _fold_names(training, held)),
        Column("Samples", np.array([test.sum() for test in tests])),
        Column("RMSE", np.array([held.rmse(COMMITTEE, test) for test in tests]), unit),
        Column("RMSE of the mean", np.array([held.rmse(MEAN, test) for test in tests]), unit),
        Column("Bias", np.array([(held.predicted[COMMITTEE] - held.y)[test].mean() for test in tests]), unit),
        Column("In the band", np.array([100 * held.covered[test].mean() for test in tests]).round(), "%"),
    )
    return Table(columns, title="Fold by fold", page=ERRORS)


def _boxes(title: str, axis: str, groups: dict[str, np.ndarray], logarithmic: bool) -> Chart:
    series = tuple(
        Series(name, "box", np.array([place]), values, "#0072b2" if name == COMMITTEE else "#98a2ad")
        for place, (name, values) in enumerate(groups.items())
    )
    return Chart(title, "", axis, series, page=ERRORS, x_ticks=tuple(groups), log_y=logarithmic)


def _laterolog_note(training: Training, held: Validation) -> list[Note]:
    if not is_aperture(training.target) or LATEROLOG in held.predicted:
        return []
    if SCALED_LATEROLOG in held.predicted:
        text = (
            "The dual-laterolog formula is scaled to the training samples. Set the mud resistivity to see it unscaled."
        )
    else:
        lacking = np.isnan(training.laterolog[training.used]).sum()
        text = f"The dual-laterolog formula is not compared: {lacking} samples lack a deep or a shallow laterolog."
    return [Note(text, page=ERRORS)]


def _samples(training: Training, held: Validation) -> Table:
    predicted = np.full((3, len(training.depth)), np.nan)
    predicted[:, training.used] = held.predicted[COMMITTEE], held.low, held.high
    columns = (
        Column("Well", training.well),
        Column("Depth", training.depth, training.depth_unit),
        Column("Measured", training.target.values, training.target.unit),
        *(
            Column(name, values, training.target.unit)
            for name, values in zip(("Held out", "Low", "High"), predicted, strict=True)
        ),
        Column("Left out", training.left_out),
    )
    return Table(columns, title="Every sample, and what was predicted without it", page=SAMPLES)
