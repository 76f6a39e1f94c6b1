"""The inside of a trained committee as notes, tables and charts: its logs, hierarchy and gate."""

from __future__ import annotations

import numpy as np

from fracstudio.algorithms.hecm import HECMRegressor, ahp
from fracstudio.algorithms.hecm.ace import Transform
from fracstudio.analyses.aperture.training import Training
from fracstudio.analyses.aperture.validation_pages import texts
from fracstudio.model.record import Record
from fracstudio.model.results import Chart, Note, Series
from fracstudio.model.table import Column, Table

LOGS, HIERARCHY, GATE = "Log ranking", "Hierarchy", "Gate"
BY_CRITERION = ("By MAE", "By RMSE", "By total", "By R²")


def committee_pages(training: Training, committee: HECMRegressor) -> list[Record]:
    return [*_logs(training, committee), *_hierarchy(committee), *_gate(training, committee)]


def _logs(training: Training, committee: HECMRegressor) -> list[Record]:
    features, names = committee.features_, np.array([each.name for each in training.inputs])
    kept, count = names[features.kept], len(features.explained)
    if features.components:
        text = f"The experts see the first {features.components} principal components of {', '.join(kept)}."
    else:
        text = "The experts see every log, and three of them the logs around each depth too. No components are used."
    if committee.target_.logarithmic:
        text += f" {training.target.name} is skewed, so its logarithm is fitted, and the curve is a median."
    bars = Series("", "bars", np.arange(len(names)), features.correlation[features.ranking])
    components = (
        texts("Component", [f"PC{number + 1}" for number in range(count)]),
        Column("Variance", (100 * features.explained).round(1), "%"),
        Column("Cumulative", (100 * features.explained.cumsum()).round(1), "%"),
        *(Column(str(name), values.round(2)) for name, values in zip(kept, features.loadings.T, strict=True)),
    )
    ticks = tuple(map(str, names[features.ranking]))
    return [
        Note(text, page=LOGS),
        Chart(f"Correlation with {training.target.name}", "", "Pearson's r", (bars,), page=LOGS, x_ticks=ticks),
        Table(components, title="Principal components", page=LOGS),
    ]


def _hierarchy(committee: HECMRegressor) -> list[Record]:
    tree = committee.hierarchy_
    experts = texts("Expert", [f"{number}  {name}" for number, name in enumerate(committee.expert_names_, 1)])
    consistent = max(tree.consistency) < ahp.CONSISTENT
    text = (
        "The experts are compared in pairs by their out-of-fold errors, on Saaty's scale from 1 (equal) to 9. "
        f"The hierarchy's consistency ratio is {tree.total_consistency:.3f}; "
        f"{'every' if consistent else 'not every'} matrix is below the limit of {ahp.CONSISTENT:.2f}."
    )
    if not np.allclose(committee.weights_, tree.weights):
        text += " The weights used lie halfway between the hierarchy's and equal ones."
    weights = (
        experts,
        Column("Used", committee.weights_.round(3)),
        Column("Hierarchy", tree.weights.round(3)),
        *(Column(name, values.round(3)) for name, values in zip(BY_CRITERION, tree.priorities, strict=True)),
    )
    matrices = [
        Table(
            (experts, *(texts(str(number), list(map(_grade, column))) for number, column in enumerate(matrix.T, 1))),
            title=f"{name}: weight {weight:.2f}, consistency ratio {ratio:.3f}",
            page=HIERARCHY,
        )
        for name, weight, matrix, ratio in zip(
            ahp.CRITERIA, tree.criteria_weights, tree.matrices, tree.consistency, strict=True
        )
    ]
    return [Note(text, not consistent, HIERARCHY), Table(weights, title="Weights", page=HIERARCHY), *matrices]


def _grade(value: float) -> str:
    return f"{value:.0f}" if value >= 1 else f"1/{1 / value:.0f}"


def _gate(training: Training, committee: HECMRegressor) -> list[Record]:
    gate, share, logarithmic = committee.gate_, committee.gate_share_, committee.target_.logarithmic
    text = "Alternating conditional expectations find rising transforms with θ(measured) ≈ Σ φ(expert). "
    if share:
        text += f"Cross-validation gave this gate {100 * share:.0f} % of the output, and the weighted experts the rest."
    else:
        text += "In cross-validation this gate did not clearly improve on the weighted experts, so it has no share."

    def line(name: str, transform: Transform) -> Series:
        x = committee.target_.back(transform.knots)
        return Series(name, "line", np.where(x > 0, x, np.nan) if logarithmic else x, transform.values)

    heading, experts = training.target.heading, tuple(map(line, committee.expert_names_, gate.phi))
    return [
        Note(text, page=GATE),
        Chart(
            "The target's transform", f"Measured {heading}", "θ", (line("", gate.theta),), page=GATE, log_x=logarithmic
        ),
        Chart("The experts' transforms", f"Predicted {heading}", "φ", experts, page=GATE, log_x=logarithmic),
    ]
