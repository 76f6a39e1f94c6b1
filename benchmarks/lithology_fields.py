"""Lithology over whole fields: the start from other wells.

    python -m benchmarks.lithology_fields [start]

Each well is left out in turn, and its description stands in for the geologist.
"""

import sys
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from benchmarks.common import print_table
from benchmarks.lithology import accuracy_and_f1, answering
from benchmarks.lithology_wells import daqing_field, force_field
from fracstudio.algorithms.lithology.learner import Learner
from fracstudio.analyses.lithology import ANALYSIS
from fracstudio.analyses.lithology.labelling import Labelling
from fracstudio.analyses.lithology.labels import described
from fracstudio.model.lithology import rock_class
from fracstudio.model.project import Project
from fracstudio.model.well import Well

BUDGETS = (0, 10, 20, 50)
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


PARTS = {"start": start}

if __name__ == "__main__":
    for part in sys.argv[1:] or ["start"]:
        PARTS[part]()
