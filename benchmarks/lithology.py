"""The lithology learners beside scikit-activeml's and the ALCL paper's baselines.

    python -m benchmarks.lithology [daqing | force | confidence | speed | peers-daqing | peers-force]

A well's description stands in for the geologist, and is read only where asked. The two `peers` parts take minutes.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
from sklearn.metrics import f1_score

from benchmarks import lithology_peers as peers
from benchmarks.common import print_table, seconds
from benchmarks.lithology_wells import daqing, force_wells, paper_wells, synthetic_well, with_codes_settled
from fracstudio.algorithms.lithology.learner import Learner
from fracstudio.analyses.lithology import ANALYSIS
from fracstudio.analyses.lithology.labelling import Labelling
from fracstudio.analyses.lithology.labels import described
from fracstudio.model.project import Project
from fracstudio.model.well import Well

Method = Callable[[Well, np.ndarray, Sequence[int], int], peers.Run]
"""Given a well, what the geologist would say by row, some budgets and a seed."""

STRATEGIES = ("depth-aware", "alcl")
SEEDS = (0, 1, 2)
WRONG = 0.1


def truth_of(well: Well) -> np.ndarray:
    return described(with_codes_settled(Project((well,))), well)


def geologist(well: Well, wrong: float, seed: int) -> np.ndarray:
    """The description, with some of its rows changed to another of its classes."""
    truth, rng = truth_of(well), np.random.default_rng(seed)
    classes, codes = np.unique(truth[truth != ""], return_inverse=True)
    slips = (rng.random(len(codes)) < wrong) * rng.integers(1, len(classes), len(codes))
    truth[truth != ""] = classes[(codes + slips) % len(classes)]
    return truth


def prepared(well: Well, strategy: str, budget: int, field: Sequence[Well] = ()) -> Labelling:
    project = with_codes_settled(Project((well, *(other for other in field if other is not well))))
    settings = ANALYSIS.settings_for(project, well, {"strategy": strategy, "questions": budget})
    return Labelling(project, well, settings, askable=truth_of(well) != "")


def answering(learner: Learner, said: np.ndarray, budgets: Sequence[int]) -> Iterator[np.ndarray]:
    """Ask and tell, pausing at each budget with the rows asked so far."""
    for budget in budgets:
        while len(learner.answers) < budget:
            learner.tell(row := learner.ask(), said[row])
        yield np.array([told.first for told in learner.answers], int)


def ours(strategy: str, field: Sequence[Well] = ()) -> Method:
    def method(well: Well, said: np.ndarray, budgets: Sequence[int], _seed: int) -> peers.Run:
        for budget in budgets:
            learner = prepared(well, strategy, budget, field).learner
            yield next(answering(learner, said, [budget])), learner.predict()

    return method


def peer(name: str) -> Method:
    def method(well: Well, said: np.ndarray, budgets: Sequence[int], seed: int) -> peers.Run:
        table = peers.peer_features(prepared(well, "depth-aware", 0).logs, well.depth)
        classes, codes = np.unique(said, return_inverse=True)
        ask = peers.random_questions if name in peers.BASELINES else peers.active_questions
        for asked, predicted in ask(name, table, np.flatnonzero(said != ""), codes, budgets, seed):
            yield asked, classes[predicted]

    return method


def accuracy_and_f1(truth: np.ndarray, predicted: np.ndarray) -> list[float]:
    right, said = truth.astype(str), predicted.astype(str)
    return [(right == said).mean(), f1_score(right, said, labels=np.unique(right), average="macro")]


def scores(
    method: Method, wells: Sequence[Well], budgets: Sequence[float], seeds: Sequence[int] = (0,), wrong: float = 0
) -> list[str]:
    """Mean accuracy / macro-F1 by budget. A share of the depths is scored on those not asked, a number on all."""
    found = []
    for well in wells:
        truth = truth_of(well)
        labelled = np.flatnonzero(truth != "")
        counts = [round(budget * len(labelled)) if budget < 1 else int(budget) for budget in budgets]
        for seed in seeds:
            for asked, predicted in method(well, geologist(well, wrong, seed), counts, seed):
                rows = np.setdiff1d(labelled, asked) if max(budgets) < 1 else labelled
                found.append(accuracy_and_f1(truth[rows], predicted[rows]))
    means = 100 * np.reshape(found, (-1, len(budgets), 2)).mean(axis=0)
    return [f"{accuracy:.1f} / {f1:.1f}" for accuracy, f1 in means]


def our_table(wells: Sequence[Well], field: Sequence[Well], budgets: Sequence[float], noisy: float) -> None:
    methods = {name: ours(name) for name in STRATEGIES} | {"depth-aware, from other wells": ours("depth-aware", field)}
    rows = (
        [name, *scores(method, wells, budgets), *scores(method, wells, [noisy], SEEDS, WRONG)]
        for name, method in methods.items()
    )
    print_table(["Accuracy / macro-F1", *map(_heading, budgets), f"{_heading(noisy)}, 1 in 10 wrong"], rows)


def peer_table(wells: Sequence[Well], budgets: Sequence[float], noisy: float) -> None:
    def rows() -> Iterator[list[str]]:
        for name in (*peers.BASELINES, "margin sampling", "probabilistic AL", "TypiClust"):
            some = budgets if name in (*peers.BASELINES, "margin sampling") else [b for b in budgets if b <= noisy]
            score = partial(scores, peer(name), wells)
            yield [name, *score(some, SEEDS), *[""] * (len(budgets) - len(some)), *score([noisy], SEEDS, WRONG)]

    print_table(["Accuracy / macro-F1", *map(_heading, budgets), f"{_heading(noisy)}, 1 in 10 wrong"], rows())


def _heading(budget: float) -> str:
    return f"{100 * budget:g} %" if 0 < budget < 1 else f"{budget:g}"


def graded(
    wells: Sequence[Well], strategy: str, budgets: Sequence[int], field: Sequence[Well] = (), wrong: float = 0
) -> Iterator[tuple[Learner, np.ndarray, np.ndarray]]:
    """For each well and budget: the learner, the labelled rows that were not asked, and whether each is right."""
    for seed, well in enumerate(wells):
        learner, truth = prepared(well, strategy, 36, field).learner, truth_of(well)
        for asked in answering(learner, geologist(well, wrong, seed), budgets):
            rows = np.setdiff1d(np.flatnonzero((truth != "") & learner.usable), asked)
            yield learner, rows, learner.predict()[rows] == truth[rows]


def confidence() -> None:
    """How often samples are right by the confidence shown, and what ten more answers were to add and did add."""

    def row(name: str, wells: Sequence[Well], strategy: str, budget: int, field: Sequence[Well] = ()) -> list[object]:
        shown, right, promised, wrong = [], [], [], []
        for number, (learner, rows, correct) in enumerate(graded(wells, strategy, [budget, budget + 10], field)):
            wrong.append(np.count_nonzero(~correct) / (len(rows) + len(learner.answers)))
            if number % 2 == 0:
                shown, right = [*shown, *learner.confidence()[rows]], [*right, *correct]
                promised.append(learner.expected_gain(10))
        bins = np.digitize(shown, [0.55, 0.65, 0.75, 0.85, 0.95])
        in_bins = (np.compress(bins == number, right) for number in range(1, 6))
        shares = [100 * some.mean() if len(some) else np.nan for some in in_bins]
        figures = [*shares, 100 * np.mean(promised), 100 * (np.mean(wrong[::2]) - np.mean(wrong[1::2]))]
        return [name, *(f"{figure:.1f}" for figure in figures)]

    everyone = list(daqing().values())
    cases = [
        ("The paper's six, depth-aware", paper_wells(), "depth-aware", 36),
        ("The paper's six, from other wells", paper_wells(), "depth-aware", 36, everyone),
        ("The paper's six, ALCL", paper_wells(), "alcl", 36),
        ("All 14 Daqing, depth-aware", everyone, "depth-aware", 36),
        ("FORCE, depth-aware", force_wells(), "depth-aware", 50),
    ]
    header = ["Right when shown as", "60 %", "70 %", "80 %", "90 %", "over 95 %", "Promised of 10 more", "Gained"]
    print_table(header, (row(*case) for case in cases))


def speed() -> None:
    """From an answer to the next question and the whole column, at the 50th answer, without the window."""

    def rows() -> Iterator[list[object]]:
        for samples in (15_000, 200_000):
            well = synthetic_well(1, samples)
            said, times = truth_of(well), []
            for strategy in STRATEGIES:
                steps = answering(prepared(well, strategy, 50).learner, said, range(50, 60))
                next(steps)
                times.append(seconds(partial(next, steps), 5))
            steps = peer("margin sampling")(well, said, range(10, 20), 0)
            next(steps)
            yield [f"{samples:,}", *(round(1000 * each) for each in (*times, seconds(partial(next, steps), 3)))]

    print_table(["Samples", *(f"{name} (ms)" for name in (*STRATEGIES, "margin sampling"))], rows())


PARTS: dict[str, Callable[[], None]] = {
    "daqing": lambda: our_table(paper_wells(), list(daqing().values()), [0.025, 0.05, 0.1], 0.05),
    "force": lambda: our_table(wells := force_wells(), wells, [25, 50, 100], 100),
    "confidence": confidence,
    "speed": speed,
    "peers-daqing": lambda: peer_table(paper_wells(), [0.05, 0.075, 0.1, 0.125, 0.15], 0.05),
    "peers-force": lambda: peer_table(force_wells(), [50, 100, 200], 100),
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
