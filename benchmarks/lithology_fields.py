"""Lithology over whole fields: the start from other wells, and questions across the field.

    python -m benchmarks.lithology_fields [start | across]

Each well is left out in turn, and its description stands in for the geologist. The second part takes minutes.
"""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from benchmarks.common import print_table
from benchmarks.lithology import accuracy_and_f1, answering
from benchmarks.lithology_wells import daqing_field, force_field, synthetic_field, zoned_field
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


PARTS = {"start": start, "across": across}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
