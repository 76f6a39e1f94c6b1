"""Whether as much of a column is right as its learner claims, and the weights that make it so.

    python -m benchmarks.lithology_confidence [fields | unseen | calibrate]

A well's description stands in for the geologist. Each part takes some minutes.
"""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from benchmarks.common import print_table
from benchmarks.lithology import STRATEGIES
from benchmarks.lithology_fields import BUDGETS, answered
from benchmarks.lithology_wells import (
    daqing_field,
    flow_unit_field,
    force_field,
    graded_field,
    synthetic_field,
    zoned_field,
)
from fracstudio.algorithms.lithology import calibrations
from fracstudio.algorithms.lithology.confidence import ALONE, FOOTINGS, UNTRIED, log_odds, share_right
from fracstudio.algorithms.lithology.rock_features import evenly
from fracstudio.analyses.lithology import ANALYSIS
from fracstudio.analyses.lithology.labelling import Labelling
from fracstudio.analyses.lithology.labels import described
from fracstudio.model.project import Project
from fracstudio.model.well import Well

CALIBRATIONS = dict(zip(STRATEGIES, (calibrations.DEPTH_AWARE, calibrations.ALCL), strict=True))
BUDGET_COUNTS = {0: 1, 1: 0.2, 3: 0.2, 6: 0.5, 10: 1, 14: 1, 20: 1, 32: 1, 50: 1, 100: 0.5}
FIELD_COUNTS = {"FORCE": 5, "Daqing": 5, "COSTA": 1.5, "Mannville": 0.5, "easy": 0.5, "fair": 0.5}
"""How much each number of answers and each field counts in the calibration. Each kind of hard field counts 1."""
REAL = ("FORCE", "Daqing", "COSTA", "Mannville")
HARD = ("overlapping", "flickering", "graded")
BIAS, RIDGE = 3, 0.002
"""Beside the error of each well: the cost of a whole field's being off, and that of large weights."""
SCORED_ROWS = 400

Subject = tuple[str, Project, Well]
"""A well with its field, and the name of the fields that are scored together."""


class Case(NamedTuple):
    """An even sample of the depths of one well, after so many answers."""

    field: str
    answers: int
    classes: int
    of_well: dict[str, float]
    of_cells: dict[str, np.ndarray]
    right: np.ndarray
    claimed: np.ndarray

    @property
    def told(self) -> np.ndarray:
        return self.claimed == 1


def hard_wells(seeds: Iterable[int]) -> Iterator[Subject]:
    """In these synthetic fields only about half can be right."""
    for seed in seeds:
        wells = 2 + seed // 3 % 3
        match kind := HARD[seed % 3]:
            case "overlapping":
                field = synthetic_field(seed, 1, wells)
            case "flickering":
                field = synthetic_field(seed, seed % 5 / 8, wells, flicker=0.5)
            case _:
                field = graded_field(seed, wells)
        yield kind, field, field.wells[0]


def zoned_wells(title: str, *names: str) -> Iterator[Subject]:
    return ((title, field, well) for field in map(zoned_field, names) for well in field.wells[:5])


def fitted_wells() -> Iterator[Subject]:
    for name, field in (("FORCE", force_field()), ("Daqing", daqing_field())):
        yield from ((name, field, well) for well in field.wells)
    field = flow_unit_field()
    yield from [("COSTA", field, well) for well in field.wells if (described(field, well) != "").sum() > 200][:9]
    yield from zoned_wells("Mannville", "mannville_1", "mannville_2")
    for seed in range(54):
        field = synthetic_field(seed, hardness := (seed % 9 / 7) ** 1.3, 2 + seed % 4)
        yield "easy" if hardness < 0.3 else "fair" if hardness < 0.8 else "overlapping", field, field.wells[0]
    yield from hard_wells(range(400, 460))


def unseen_wells() -> Iterator[Subject]:
    """No sign was chosen and no weight fitted on these."""
    yield from zoned_wells("Mannville 3 and 4", "mannville_3", "mannville_4")
    yield from zoned_wells("Troll", "troll")
    yield from hard_wells(range(600, 645))


@cache
def clicked(field: Project, well: Well) -> Well:
    """The well as if it had no description, and had been labelled by 30 answers."""
    truth, settings = described(field, well), ANALYSIS.settings_for(field, well, {"use_field": False})
    answers = Labelling(field, well, settings, askable=truth != "").simulate(truth, 30)
    logs = tuple(curve for curve in well.curves if curve.family != "lithology")
    return replace(well, curves=logs, intervals=(), answers=answers)


def cases_of(subjects: Iterable[Subject], strategy: str, footing: str) -> Iterator[Case]:
    """A start that cannot be rehearsed is from the next two wells, labelled by clicks."""
    budgets = [budget for budget in BUDGET_COUNTS if budget or footing != ALONE]
    for name, field, well in subjects:
        if footing == UNTRIED:
            place = field.wells.index(well)
            others = (*field.wells[place + 1 :], *field.wells[:place])[:2]
            field = replace(field, wells=(well, *(clicked(field, other) for other in others)))
        for learner, rows, truth in answered(field, well, budgets, strategy=strategy, use_field=footing != ALONE):
            rows, (of_well, of_cells) = evenly(rows, SCORED_ROWS), learner.signs()
            counts = len(learner.answers), len(learner.prediction().classes)
            right, claimed = learner.predict()[rows] == truth[rows], learner.confidence()[rows]
            yield Case(name, *counts, of_well, {sign: each[rows] for sign, each in of_cells.items()}, right, claimed)


@cache
def fitted_cases(strategy: str, footing: str) -> list[Case]:
    return list(cases_of(fitted_wells(), strategy, footing))


def well_weights(cases: Sequence[Case], names: Sequence[str]) -> dict[str, float]:
    """Those that bring each well's claim near its true accuracy, and each field's nearer still."""
    signs = np.array([[case.of_well[name] for name in names] for case in cases])
    told, right = np.array([(case.told.mean(), case.right.mean()) for case in cases]).T
    keys = [(case.field, case.answers) for case in cases]
    groups = list(dict.fromkeys(keys))
    averaging = np.array([[key == group for key in keys] for group in groups], float)
    averaging /= averaging.sum(axis=1, keepdims=True)
    counts = np.array([FIELD_COUNTS.get(field, 1) * BUDGET_COUNTS[answers] for field, answers in groups])

    def loss(weights: np.ndarray) -> float:
        # Without the floor and ceiling of `share_right`, where the slope would vanish.
        excess = told + (1 - told) * expit(signs @ weights) - right
        errors = averaging @ excess**2 + BIAS * (averaging @ excess) ** 2
        return np.average(errors, weights=counts) + RIDGE * signs.var(axis=0) @ weights**2

    return dict(zip(names, minimize(loss, np.zeros(len(names)), tol=1e-8).x.round(2).tolist(), strict=True))


def cell_weights(cases: Sequence[Case], names: Sequence[str]) -> dict[str, float]:
    """Those that best tell the right labels of a column from the wrong ones, given how many are right."""

    def rows(case: Case) -> np.ndarray:
        signs, right = np.column_stack([case.of_cells[name] for name in names])[~case.told], case.right[~case.told]
        level = np.full(len(right), log_odds(right.mean()))
        count = np.full(len(right), FIELD_COUNTS.get(case.field, 1) * BUDGET_COUNTS[case.answers])
        return np.column_stack([right, count, level, signs - signs.mean(axis=0)])

    table = np.vstack([rows(case) for case in cases])
    model = LogisticRegression(solver="newton-cholesky").fit(table[:, 2:], table[:, 0], sample_weight=table[:, 1])
    return dict(zip(names, model.coef_[0, 1:].round(2).tolist(), strict=True))


def excesses(cases: Sequence[Case], weights: Mapping[str, float] | None = None) -> str:
    """Claimed less true accuracy at each budget, in points: as the learner claimed it, or with other weights."""

    def excess(case: Case) -> float:
        others = share_right(case.of_well, weights, case.classes) if weights else case.claimed
        return np.where(case.told, 1, others).mean() - case.right.mean()

    by_budget = ([excess(case) for case in cases if case.answers == budget] for budget in BUDGETS)
    return ", ".join(f"{100 * np.mean(some):z.1f}" for some in by_budget if some)


def fields() -> None:
    """Each real field, with the weights fitted again without it."""

    def row(strategy: str, footing: str) -> Iterator[str]:
        yield f"{strategy}, {footing}"
        cases, names = fitted_cases(strategy, footing), list(CALIBRATIONS[strategy].of_well[footing])
        for field in REAL:
            weights = well_weights([case for case in cases if case.field != field], names)
            yield excesses([case for case in cases if case.field == field], weights)

    rows = (list(row(strategy, footing)) for strategy in STRATEGIES for footing in FOOTINGS)
    print_table(["At (0,) 10, 20 and 50 answers", *REAL], rows)


def unseen() -> None:
    """The learners as they are, on fields that had no part in their calibration."""
    columns = {"Hard synthetic": HARD} | {name: (name,) for name in (*HARD, "Mannville 3 and 4", "Troll")}

    def row(strategy: str, footing: str) -> list[str]:
        cases = list(cases_of(unseen_wells(), strategy, footing))
        cells = (excesses([case for case in cases if case.field in names]) for names in columns.values())
        return [f"{strategy}, {footing}", *cells]

    rows = (row(strategy, footing) for strategy in STRATEGIES for footing in FOOTINGS)
    print_table(["At (0,) 10, 20 and 50 answers", *columns], rows)


def calibrate() -> None:
    """Print what `calibrations.py` should hold."""
    for strategy, (of_well, of_cells) in CALIBRATIONS.items():
        cases = {footing: fitted_cases(strategy, footing) for footing in FOOTINGS}
        of_well = {footing: well_weights(some, list(of_well[footing])) for footing, some in cases.items()}
        of_cells = cell_weights([case for some in cases.values() for case in some], list(of_cells))
        print(f"{strategy.upper().replace('-', '_')} = Calibration({of_well=}, {of_cells=})")


PARTS = {"fields": fields, "unseen": unseen, "calibrate": calibrate}

if __name__ == "__main__":
    for part in sys.argv[1:] or ["fields", "unseen"]:
        PARTS[part]()
