"""The inside of a trained committee as notes, tables and charts: its logs, hierarchy and gate."""

from __future__ import annotations

import numpy as np

from fracstudio.algorithms.hecm import HECMRegressor, ahp
from fracstudio.algorithms.hecm.ace import Transform
from fracstudio.analyses.aperture.training import Training
from fracstudio.analyses.aperture.validation_pages import CRITERIA
from fracstudio.messages import joined, listed, tr, trn
from fracstudio.model.record import Record
from fracstudio.model.results import Chart, Note, Series
from fracstudio.model.table import Column, Page, Table

LOGS = Page("log ranking", tr("Log ranking"))
HIERARCHY = Page("hierarchy", tr("Hierarchy"))
GATE = Page("gate", tr("Gate"))
BY_CRITERION = (tr("By MAE"), tr("By RMSE"), tr("By total"), tr("By R²"))


def committee_pages(training: Training, committee: HECMRegressor) -> list[Record]:
    return [*_logs(training, committee), *_hierarchy(committee), *_gate(training, committee)]


def _logs(training: Training, committee: HECMRegressor) -> list[Record]:
    features, names = committee.features_, np.array([each.name for each in training.inputs])
    kept, count = names[features.kept], len(features.explained)
    if features.components:
        text = trn(
            "The experts see the first principal component of {curves}.",
            "The experts see the first {count} principal components of {curves}.",
            features.components,
            curves=listed(map(str, kept)),
        )
    else:
        text = tr("The experts see every log, and some of them the logs around each depth too. No components are used.")
    target = training.target.name
    if committee.target_.logarithmic:
        skewed = tr("{target} is skewed, so its logarithm is fitted, and the curve is a median.", target=target)
        text = joined([text, skewed])
    bars = Series("", "bars", np.arange(len(names)), features.correlation[features.ranking])
    components = (
        Column.titled(tr("Component"), [tr("PC{number}", number=number + 1) for number in range(count)]),
        Column.titled(tr("Variance"), (100 * features.explained).round(1), "%"),
        Column.titled(tr("Cumulative"), (100 * features.explained.cumsum()).round(1), "%"),
        *(Column(str(name), values.round(2)) for name, values in zip(kept, features.loadings.T, strict=True)),
    )
    ticks = tuple(map(str, names[features.ranking]))
    return [
        Note(text, page=LOGS),
        Chart(tr("Correlation with {target}", target=target), "", tr("Pearson's r"), (bars,), page=LOGS, x_ticks=ticks),
        Table(components, title=tr("Principal components"), page=LOGS),
    ]


def _hierarchy(committee: HECMRegressor) -> list[Record]:
    tree = committee.hierarchy_
    numbered = [joined([str(number), name], "  ") for number, name in enumerate(committee.expert_names_, 1)]
    experts = Column.titled(tr("Expert"), numbered)
    consistent = max(tree.consistency) < ahp.CONSISTENT
    ratios = {"ratio": tree.total_consistency, "limit": ahp.CONSISTENT}
    if consistent:
        finding = tr("The consistency ratio is {ratio:.3f}; every matrix is below the limit of {limit:.2f}.", **ratios)
    else:
        finding = tr("The consistency ratio is {ratio:.3f}; a matrix is over the limit of {limit:.2f}.", **ratios)
    how = tr("The experts are compared in pairs by their out-of-fold errors, on Saaty's scale from 1 (equal) to 9.")
    text = joined([how, finding])
    if not np.allclose(committee.weights_, tree.weights):
        text = joined([text, tr("The weights used lie halfway between the hierarchy's and equal ones.")])
    weights = (
        experts,
        Column.titled(tr("Used"), committee.weights_.round(3)),
        Column.titled(tr("Hierarchy"), tree.weights.round(3)),
        *(Column.titled(name, values.round(3)) for name, values in zip(BY_CRITERION, tree.priorities, strict=True)),
    )
    matrices = [
        Table(
            (
                experts,
                *(Column.titled(str(number), list(map(_grade, column))) for number, column in enumerate(matrix.T, 1)),
            ),
            title=tr(
                "{name}: weight {weight:.2f}, consistency ratio {ratio:.3f}", name=name, weight=weight, ratio=ratio
            ),
            key=key,
            page=HIERARCHY,
        )
        for (key, name), weight, matrix, ratio in zip(
            CRITERIA.items(), tree.criteria_weights, tree.matrices, tree.consistency, strict=True
        )
    ]
    return [Note(text, not consistent, HIERARCHY), Table(weights, title=tr("Weights"), page=HIERARCHY), *matrices]


def _grade(value: float) -> str:
    return f"{value:.0f}" if value >= 1 else f"1/{1 / value:.0f}"


def _gate(training: Training, committee: HECMRegressor) -> list[Record]:
    gate, share, logarithmic = committee.gate_, committee.gate_share_, committee.target_.logarithmic
    how = tr("Alternating conditional expectations find rising transforms with θ(measured) ≈ Σ φ(expert).")
    if share:
        text = tr(
            "Cross-validation gave this gate {share:.0f} % of the output, and the weighted experts the rest.",
            share=100 * share,
        )
    else:
        text = tr("In cross-validation this gate did not clearly improve on the weighted experts, so it has no share.")

    def line(name: str, transform: Transform) -> Series:
        x = committee.target_.back(transform.knots)
        return Series(name, "line", np.where(x > 0, x, np.nan) if logarithmic else x, transform.values)

    heading, experts = training.target.heading, tuple(map(line, committee.expert_names_, gate.phi))
    return [
        Note(joined([how, text]), page=GATE),
        Chart(
            tr("The target's transform"),
            tr("Measured {target}", target=heading),
            "θ",
            (line("", gate.theta),),
            page=GATE,
            log_x=logarithmic,
        ),
        Chart(
            tr("The experts' transforms"),
            tr("Predicted {target}", target=heading),
            "φ",
            experts,
            page=GATE,
            log_x=logarithmic,
        ),
    ]
