"""Lithology over whole fields: the start from other wells, questions across the field, and confidence.

    python -m benchmarks.lithology_fields [start | across | confidence | calibrate]

Each well is left out in turn, and its description stands in for the geologist. The last three parts take minutes.
"""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.common import print_table
from benchmarks.lithology import STRATEGIES, accuracy_and_f1, answering
from benchmarks.lithology_wells import daqing_field, force_field, graded_field, synthetic_field, zoned_field
from fracstudio.algorithms.lithology import calibrations
from fracstudio.algorithms.lithology.confidence import ALONE, FOOTINGS, UNTRIED, chance
from fracstudio.algorithms.lithology.learner import Learner
from fracstudio.analyses.lithology import ANALYSIS
from fracstudio.analyses.lithology.field_questions import FieldLabelling
from fracstudio.analyses.lithology.labelling import Labelling
from fracstudio.analyses.lithology.labels import described
from fracstudio.model.lithology import rock_class
from fracstudio.model.project import Project
from fracstudio.model.well import Well

BUDGETS = (0, 10, 20, 50)
SHARES = (5, 10, 20)
FITTED_BUDGETS = (0, 1, 3, 6, 10, 14, 20, 32, 50)
CALIBRATIONS = dict(zip(STRATEGIES, (calibrations.DEPTH_AWARE, calibrations.ALCL), strict=True))
COUNTED = {"FORCE": 5, "Daqing": 5, "synthetic": 1}
"""How much a well counts in the calibration, since the real fields are few. Other fields are only scored."""
HARD = ("overlapping", "graded", "flickering")
CHOSEN_ON = 5
"""The start from other wells was chosen on so many of the FORCE wells."""
ROCKS = (30000, 65030, 65000, 80000, 74000, 70000, 70032, 88000, 86000, 99000, 90000, 93000)
PENALTIES = (
    (2, 3.5, 3, 3.75, 3.5, 3.5, 4, 4, 2.5, 3.875, 3.25),
    (2.375, 2.75, 4, 3.75, 3.75, 3.875, 4, 3, 3.75, 3),
    (2, 3.5, 3.5, 3.75, 4, 4, 2.75, 3.25, 3),
    (2.5, 2, 2.25, 4, 4, 3.375, 3.75, 3.25),
    (2.625, 2.875, 3.75, 3.25, 3, 4, 3.625),
    (1.375, 4, 3.75, 3.5, 4, 3.625),
    (4, 3.75, 3.125, 4, 3.75),
    (2.75, 3.75, 3.75, 4),
    (4, 4, 3.875),
    (2.5, 3.25),
    (4,),
)
"""What the FORCE 2020 contest charges for taking each of `ROCKS` for each later one, or the other way round."""


def penalty(truth: np.ndarray, predicted: np.ndarray) -> float:
    table = np.zeros((len(ROCKS), len(ROCKS)))
    table[np.triu_indices(len(ROCKS), 1)] = np.concatenate(PENALTIES)
    place = {rock_class(str(code)).name: number for number, code in enumerate(ROCKS)}
    return float((table + table.T)[[place[name] for name in truth], [place[name] for name in predicted]].mean())


def answered(
    field: Project, well: Well, budgets: Sequence[int], **chosen: object
) -> Iterator[tuple[Learner, np.ndarray, np.ndarray]]:
    """At each budget: the learner, the rows that are described and logged, and the description."""
    truth = described(field, well)
    learner = Labelling(field, well, ANALYSIS.settings_for(field, well, chosen), askable=truth != "").learner
    for _ in answering(learner, truth, budgets):
        yield learner, np.flatnonzero((truth != "") & learner.usable), truth


def start() -> None:
    """The mean over the wells of the contest's penalty, of accuracy and of macro-F1."""

    def scores(field: Project, score: Callable[[np.ndarray, np.ndarray], list[float]]) -> np.ndarray:
        runs = (answered(field, well, BUDGETS) for well in field.wells)
        return np.array([[score(truth[rows], each.predict()[rows]) for each, rows, truth in run] for run in runs])

    def rows() -> Iterator[list[str]]:
        found = scores(force_field(), lambda *labels: [penalty(*labels), *accuracy_and_f1(*labels)])
        for name, wells in (("all nine", found), ("the four held back", found[CHOSEN_ON:])):
            yield [f"FORCE, {name}", *("{:.3f}, {:.1%} / {:.1%}".format(*means) for means in wells.mean(axis=0))]
        found = scores(daqing_field(), accuracy_and_f1)
        yield ["Daqing", *("{:.1%} / {:.1%}".format(*means) for means in found.mean(axis=0))]

    print_table(["Penalty, accuracy / macro-F1", *map(str, BUDGETS)], rows())


class Case(NamedTuple):
    """An even sample of the depths of one well, after so many answers."""

    field: str
    answers: int
    classes: int
    signs: dict[str, np.ndarray]
    right: np.ndarray
    told: np.ndarray


def scored_wells() -> Iterator[tuple[str, Project, Well]]:
    for name, field in (("FORCE", force_field()), ("Daqing", daqing_field())):
        yield from ((name, field, well) for well in field.wells)
    made = {
        "synthetic": [
            *(synthetic_field(seed, (seed % 9 / 7) ** 1.3, 2 + seed % 4) for seed in range(54)),
            *(synthetic_field(seed, seed % 3 / 4, 2 + seed % 4, 0.3 + seed % 4 / 10) for seed in range(72, 84)),
            *(graded_field(seed, 2 + seed % 4) for seed in range(84, 96)),
        ],
        "overlapping": [synthetic_field(seed, 1) for seed in range(100, 112)],
        "flickering": [synthetic_field(seed, 0.2, flicker=0.55) for seed in range(120, 128)],
        "graded": [graded_field(seed) for seed in range(130, 140)],
    }
    yield from ((name, field, field.wells[0]) for name, fields in made.items() for field in fields)


@cache
def clicked(field: Project, well: Well) -> Well:
    """The well as if it had no description, and had been labelled by 30 answers."""
    truth, settings = described(field, well), ANALYSIS.settings_for(field, well, {"use_field": False})
    answers = Labelling(field, well, settings, askable=truth != "").simulate(truth, 30)
    logs = tuple(curve for curve in well.curves if curve.family != "lithology")
    return replace(well, curves=logs, intervals=(), answers=answers)


@cache
def cases(footing: str) -> dict[str, list[Case]]:
    """By strategy. A start that cannot be rehearsed is from the next two wells, labelled by clicks."""
    found: dict[str, list[Case]] = {strategy: [] for strategy in STRATEGIES}
    budgets = FITTED_BUDGETS[1:] if footing == ALONE else FITTED_BUDGETS
    for name, field, well in scored_wells():
        if footing == UNTRIED:
            place = field.wells.index(well)
            others = (*field.wells[place + 1 :], *field.wells[:place])[:2]
            field = replace(field, wells=(well, *(clicked(field, other) for other in others)))
        for strategy in STRATEGIES:
            for learner, rows, truth in answered(field, well, budgets, strategy=strategy, use_field=footing != ALONE):
                rows = rows[np.linspace(0, len(rows) - 1, 400).astype(int)]
                signs = {sign: values[rows] for sign, values in learner.signs().items()}
                right, told = learner.predict()[rows] == truth[rows], learner.confidence()[rows] == 1
                counts = len(learner.answers), len(learner.prediction().classes)
                found[strategy].append(Case(name, *counts, signs, right, told))
    return found


def weights(strategy: str, footing: str, without: str = "") -> dict[str, float]:
    """Those of the signs that the learner now uses on this footing."""
    names = list(CALIBRATIONS[strategy][footing])
    some = [case for case in cases(footing)[strategy] if case.field in COUNTED.keys() - {without}]
    signs = np.vstack([np.column_stack([case.signs[name] for name in names]) for case in some])
    counts = np.hstack([COUNTED[case.field] * ~case.told for case in some])
    model = LogisticRegression(C=0.06, fit_intercept=False, solver="newton-cholesky")
    fitted = model.fit(signs, np.hstack([case.right for case in some]), sample_weight=counts).coef_[0]
    return dict(zip(names, fitted.astype(float).round(2).tolist(), strict=True))


def confidence() -> None:
    """Claimed less true accuracy, with the calibration fitted again without the field that is scored."""

    def excess(some: Sequence[Case], fitted: dict[str, float]) -> str:
        claimed = [np.where(case.told, 1, chance(case.signs, fitted, case.classes)) for case in some]
        return f"{100 * (np.mean(claimed) - np.mean([case.right for case in some])):.1f}"

    def row(strategy: str, footing: str) -> Iterator[str]:
        yield f"{strategy}, {footing}"
        for fields in (["FORCE"], ["Daqing"], HARD, *([name] for name in HARD)):
            fitted = weights(strategy, footing, without=fields[0])
            scored = [case for case in cases(footing)[strategy] if case.field in fields]
            by_budget = ([case for case in scored if case.answers == budget] for budget in BUDGETS)
            yield ", ".join(excess(some, fitted) for some in by_budget if some)

    rows = (list(row(strategy, footing)) for strategy in STRATEGIES for footing in FOOTINGS)
    print_table(["At (0,) 10, 20 and 50 answers", "FORCE", "Daqing", "All hard", *HARD], rows)


def calibrate() -> None:
    """Print what `calibrations.py` should hold."""
    for strategy in STRATEGIES:
        print(strategy.upper().replace("-", "_"), "=", {footing: weights(strategy, footing) for footing in FOOTINGS})


def well_by_well(field: Project, truths: dict[str, np.ndarray], share: int) -> Iterator[Labelling]:
    """Equal shares, as a user would give them: each well also starts from the answers in those before it."""
    for key, truth in truths.items():
        well = field.well(key)
        labelling = Labelling(field, well, ANALYSIS.settings_for(field, well))
        field = field.with_subject(replace(well, answers=labelling.simulate(truth, share)))
        yield labelling


def across_row(name: str, field: Project, asked: Sequence[Well]) -> list[str]:
    truths = {well.id: described(field, well) for well in asked}
    # Only the depths that are described can be answered and scored, so the logs are blanked elsewhere.
    field = field.with_subjects(_undescribed(well, truths[well.id] != "") for well in asked)
    run = FieldLabelling(field, {key: ANALYSIS.settings_for(field, field.well(key)) for key in truths})

    def accuracy(labellings: Iterable[Labelling]) -> float:
        pairs = zip(labellings, truths.values(), strict=True)
        right = [(each.learner.predict() == truth)[each.learner.usable].mean() for each, truth in pairs]
        return float(np.average(right, weights=[each.metres for each in run.labellings.values()]))

    equal = [accuracy(well_by_well(field, truths, share)) for share in SHARES]
    reached, claimed, total = list[float](), [], SHARES[-1] * len(asked)
    while len(reached) < total or (len(reached) < 2 * total and max(reached) < max(equal)):
        key, question = run.question()
        place = int(np.searchsorted(run.labellings[key].depth, question.top))
        run.labellings[key].learner.tell(place, truths[key][place])
        reached.append(accuracy(run.labellings.values()))
        claimed.append(run.expected_accuracy())

    def cell(share: int, goal: float) -> str:
        needed = next((count for count, each in enumerate(reached, 1) if each >= goal), "more")
        last = share * len(asked) - 1
        return f"{needed} for {last + 1} ({goal:.1%}; the run has {reached[last]:.1%} and claims {claimed[last]:.1%})"

    return [name, *map(cell, SHARES, equal)]


def across_fields() -> Iterator[tuple[str, Project, Sequence[Well]]]:
    """Each field, and the wells to ask in. The others keep their descriptions."""
    force, daqing, made = force_field(), daqing_field(), synthetic_field(300, 0.4, 12)
    yield "Ten Daqing wells, alone", replace(daqing, wells=daqing.wells[4:]), daqing.wells[4:]
    yield "Ten Daqing wells, from the first four", daqing, daqing.wells[4:]
    yield "Ten Daqing wells, from the last four", daqing, daqing.wells[:10]
    yield "Ten synthetic wells, from two", made, made.wells[2:]
    zoned = zoned_field("mannville_2")
    yield "Zones of ten Mannville wells, alone", replace(zoned, wells=zoned.wells[2:]), zoned.wells[2:]
    yield "Zones of ten Mannville wells, from two", zoned, zoned.wells[2:]
    yield "Five FORCE wells, from four", force, force.wells[4:]
    yield "Nine FORCE wells, alone", force, force.wells


def across() -> None:
    """How many answers it takes across the field to reach the accuracy of equal shares, over all the thickness."""
    print_table(["Equal shares of", *map(str, SHARES)], (across_row(*each) for each in across_fields()))


def _undescribed(well: Well, kept: np.ndarray) -> Well:
    logs = (curve.at(well.depth) for curve in well.curves if not curve.is_label)
    return replace(well, curves=tuple(replace(each, values=np.where(kept, each.values, np.nan)) for each in logs))


PARTS = {"start": start, "across": across, "confidence": confidence, "calibrate": calibrate}

if __name__ == "__main__":
    for part in sys.argv[1:] or ["start", "across"]:
        PARTS[part]()
