"""The expert committee against a tuned scikit-learn stack and extra trees.

python -m benchmarks.aperture [accuracy | speed | shifts]
"""

import sys
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from sklearn.base import BaseEstimator
from threadpoolctl import threadpool_limits

from benchmarks.aperture_peers import extra_trees, tuned_stack
from benchmarks.aperture_tasks import PLUGS, SPLITS, SYNTHETIC, Split, splits, volve
from benchmarks.common import print_table, seconds
from fracstudio.algorithms.hecm import HECMRegressor
from fracstudio.analyses.aperture import ANALYSIS, ApertureSettings, depth_match
from fracstudio.demo.field import demo_project
from fracstudio.model.logs import Samples
from fracstudio.model.project import Project
from fracstudio.model.results import SavedModel
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well

Fit = Callable[[np.ndarray, np.ndarray], BaseEstimator]
# How each is fitted, and whether it sees the context features. The first is the yardstick.
RIVALS: dict[str, tuple[Fit, bool]] = {
    "Stack": (tuned_stack, False),
    "Extra trees": (extra_trees, False),
    "Extra trees, same features": (extra_trees, True),
    "Committee, no context": (lambda X, y: HECMRegressor().fit(X, y), False),
    "Paper preset": (lambda X, y: HECMRegressor("paper").fit(X, y), False),
}


def rmse(model: BaseEstimator, X: np.ndarray, case: Split) -> float:
    return float(np.sqrt(((model.predict(X[case.test]) - case.y[case.test]) ** 2).mean()))


def rival_errors(name: str, task: str, split: str) -> list[float]:
    (fit, context), errors = RIVALS[name], []
    for case in splits(task, split):
        X = case.X if context else case.X[:, : case.logs]
        errors.append(rmse(fit(X[~case.test], case.y[~case.test]), X, case))
    return errors


def task_scores(task: str, split: str) -> np.ndarray:
    """The mean RMSE of the committee and of each other rival, over the stack's; then the band's coverage in %."""
    errors, covered = [], []
    for case in splits(task, split):
        committee = HECMRegressor(context=case.X.shape[1] - case.logs).fit(case.X[~case.test], case.y[~case.test])
        band, y = committee.forecast(case.X[case.test]), case.y[case.test]
        errors.append(rmse(committee, case.X, case))
        covered.append(((band.low <= y) & (y <= band.high)).mean())
    stack, *others = (np.mean(rival_errors(name, task, split)) for name in RIVALS)
    return np.r_[np.array([np.mean(errors), *others]) / stack, 100 * np.mean(covered)]


def accuracy() -> None:
    def row(name: str, scores: np.ndarray) -> list[str]:
        *ratios, band = scores.T
        return [name, *(f"{a:.2f} / {b:.2f}" for a, b in ratios), f"{band[0]:.0f} / {band[1]:.0f} %"]

    def rows() -> Iterator[list[str]]:
        scores = {}
        for task in (*PLUGS, SYNTHETIC):
            scores[task] = np.array([task_scores(task, split) for split in SPLITS])
            yield row(task, scores[task])
        yield row("Volve alone", np.mean([scores[task] for task in PLUGS[:2]], axis=0))
        yield row("Mean of the six plug tasks", np.mean([scores[task] for task in PLUGS], axis=0))

    print("RMSE over the tuned stack's, random split / depth block")
    print_table(["Task", "Committee", *list(RIVALS)[1:], "In the 90 % band"], rows())


def long_well(well: Well, rows: int) -> Well:
    """The well's logs over and over."""
    depth = well.depth[0] + 0.125 * np.arange(rows)
    return replace(well, curves=tuple(replace(c, depth=depth, values=np.resize(c.values, rows)) for c in well.curves))


def speed() -> None:
    case = next(splits(PLUGS[0], "random"))
    committee = HECMRegressor(context=case.X.shape[1] - case.logs)
    ours = seconds(lambda: committee.fit(case.X, case.y), 5)
    stack = seconds(lambda: tuned_stack(case.X[:, : case.logs], case.y), 5)
    print_table(["Fit on 105 plugs", "Seconds"], [("Committee, band included", ours), ("Tuned stack", stack)])
    print(f"The committee is {stack / ours:.1f} times as fast.")

    field, rng = demo_project(), np.random.default_rng(0)
    cored = long_well(field.wells[0], 10_000)
    aperture = rng.lognormal(0, 0.3, 5000) / cored.curve("MSFL").values[::2]
    table = Table((Column("APERTURE", aperture, "mm", family="aperture"),))
    cored = replace(cored, samples=(Samples("Core", cored.depth[::2], cored.depth[::2], table),))
    long = long_well(field.wells[3], 200_000)

    def rows() -> Iterator[tuple[str, float]]:
        models: list[SavedModel] = []

        def train(project: Project) -> None:
            models.extend(ANALYSIS.execute(project, project.wells[0])[0].all(SavedModel))

        def apply() -> None:
            ANALYSIS.execute(Project((long,), models=(models[-1],)), long, ApertureSettings(model=models[-1].name))

        for samples, project in ((105, field), (5000, Project((cored,)))):
            yield f"Train, validate and predict, {samples:,} samples", seconds(lambda: train(project))  # noqa: B023
            yield "Fit that model again and predict 200,000 depths", seconds(apply)

    print_table(["The whole analysis, eight logs", "Seconds"], rows())


def shifts() -> None:
    """Volve's plugs are put back at the driller's depths, and the suggestion is compared with the operator's shift."""
    well = volve().wells[0]
    driller = well.samples[0].table["OrigDepth"].values
    samples = replace(well.samples[0], original_depth=driller)
    runs = depth_match.runs_of(samples)
    found = depth_match.suggest(well, replace(samples, depth=driller), *depth_match.usual_pair(well, samples), runs)
    rows = [
        (run.name, depth_match.shift_of(samples, run), shift) for run, shift in zip(runs, found.shifts, strict=True)
    ]
    print_table(["Core run", "Operator's shift (m)", "Suggested (m)"], rows)
    print(f"The largest difference is {max(abs(theirs - ours) for _, theirs, ours in rows):.2f} m.")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (accuracy, speed, shifts)}
    with threadpool_limits(1):
        for name in sys.argv[1:] or parts:
            parts[name]()
