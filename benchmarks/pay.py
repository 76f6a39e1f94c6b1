"""SkSVM beside tuned SVMs.

python -m benchmarks.pay [accuracy | unseen | speed]
"""

import sys
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.metrics import accuracy_score, balanced_accuracy_score
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

import fracstudio as fs
from benchmarks.common import data, print_table, seconds

Rows = tuple[np.ndarray, np.ndarray]
Split = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]
"""Training features, test features, training labels, test labels."""

UCI = ("heart", "breast", "liver", "ionosphere", "tic_tac_toe")
DAQING = ("Tai23", "Tai108", "Tai121", "Wei2-8-17", "Wei2-24-25", "Wei2-27-27")
RESISTIVITIES = ("LLD", "RXO", "RA25", "RILM", "RLLD", "RLLS", "RMG", "RMN", "RDEP", "RMED")
SEEDS, WELL_ROWS = range(20, 40), 3000
HELD_BACK = [1, 3, 7]
"""Of the nine FORCE wells, those on which no variants were compared: 31/2-9, 32/2-1 and 33/9-1."""


def scaled(classifier: Any) -> Any:
    return make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), classifier)


def tuned_svc(features: int, **options: Any) -> Any:
    grid = {"C": [0.3, 3, 30], "gamma": np.array([0.1, 0.4, 1.6]) / features}
    scoring = "balanced_accuracy" if options else "accuracy"
    return scaled(GridSearchCV(SVC(**options), grid, cv=3, scoring=scoring))


METHODS: dict[str, Callable[[int], Any]] = {
    "SkSVM": lambda _: fs.SkSVMClassifier(),
    "SkSVM, balance 0.5": lambda _: fs.SkSVMClassifier(balance=0.5),
    "SkSVM, hard parts, balance 0.5": lambda _: fs.SkSVMClassifier(blend=False, balance=0.5),
    "Linear SVM": lambda _: scaled(LinearSVC()),
    "Tuned RBF SVC": tuned_svc,
    "Tuned RBF SVC, classes balanced": lambda features: tuned_svc(features, class_weight="balanced"),
}


def rows(features: pd.DataFrame, labels: pd.Series) -> Rows:
    logarithms = {
        name: np.log10(features[name].where(features[name] > 0)) for name in RESISTIVITIES if name in features
    }
    return pd.get_dummies(features.assign(**logarithms)).to_numpy(float), labels.to_numpy()


def daqing_wells() -> Iterator[Rows]:
    for name in DAQING:
        logs = pd.read_csv(data(f"logs/daqing/{name}.csv")).dropna(subset="LITHO")
        yield rows(logs[["SP", "GR", "AC", "RLLD", "RLLS", "RMG", "RMN"]], logs["LITHO"].isin(["SA", "GA"]))


def force_wells(folder: str = "force2020") -> Iterator[Rows]:
    label = "FORCE_2020_LITHOFACIES_LITHOLOGY"
    for path in sorted(data(f"logs/{folder}").glob("*.las")):
        logs = fs.read_logs(path)[0].to_frame().dropna(subset=label)
        yield rows(logs[["GR", "RDEP", "RMED", "DTC", "NPHI", "RHOB"]], logs[label] == 30000)


def joined(wells: list[Rows], count: int, seed: int = SEEDS[0]) -> Rows:
    """So many of the wells' rows, at random, in their order."""
    X, y = (np.concatenate(parts) for parts in zip(*wells, strict=True))
    chosen = np.sort(np.random.default_rng(seed).permutation(len(y))[:count])
    return X[chosen], y[chosen]


def tasks() -> dict[str, list[Split]]:
    tables = {name: pd.read_csv(data(f"logs/uci/{name}.csv"), na_values="?") for name in UCI}
    sets = {name: rows(table.drop(columns="class"), table["class"]) for name, table in tables.items()}
    layers = pd.read_csv(data("logs/oil_layers/layers.csv"))
    sets["oil"] = rows(layers.loc[:, "GR":"CNL"], layers["FLUID"] == "oil")
    found = {
        name: [train_test_split(X, y, test_size=0.4, stratify=y, random_state=seed) for seed in SEEDS]
        for name, (X, y) in sets.items()
    }
    for name, wells in (("Daqing", list(daqing_wells())), ("FORCE", list(force_wells()))):
        others = (joined(wells[:left] + wells[left + 1 :], WELL_ROWS) for left in range(len(wells)))
        found[name] = [(X, own[0], y, own[1]) for (X, y), own in zip(others, wells, strict=True)]
    return found


def accuracy() -> None:
    """Per cent. The last column is the mean balanced accuracy on the oil and well tasks."""
    splits = tasks()

    def scores(make: Callable[[int], Any], split: Split) -> tuple[float, float]:
        X, unseen, y, truth = split
        called = make(X.shape[1]).fit(X, y).predict(unseen)
        return accuracy_score(truth, called), balanced_accuracy_score(truth, called)

    def row(method: str) -> list[str]:
        by_task = [np.mean([scores(METHODS[method], split) for split in task], axis=0) for task in splits.values()]
        plain, balanced = 100 * np.array(by_task).T
        return [method, *(f"{figure:.1f}" for figure in (*plain, plain.mean(), balanced[-3:].mean()))]

    print_table(["", *splits, "mean", "balanced"], map(row, METHODS))


def unseen() -> None:
    """Per cent. Each of nine FORCE wells is left out in turn, for three draws of 1,200 training rows."""
    wells = [*force_wells(), *force_wells("force2020_more")]

    def scores(method: str, seed: int, left: int) -> tuple[float, float]:
        X, y = joined(wells[:left] + wells[left + 1 :], 1200, seed)
        logs, truth = wells[left]
        called = METHODS[method](X.shape[1]).fit(X, y).predict(logs)
        return accuracy_score(truth, called), balanced_accuracy_score(truth, called)

    def row(method: str) -> list[str]:
        found = [[scores(method, seed, left) for left in range(len(wells))] for seed in SEEDS[:3]]
        plain, balanced = 100 * np.moveaxis(found, 2, 0)
        figures = *plain.mean(axis=1), plain.mean(), plain[:, HELD_BACK].mean(), balanced.mean()
        return [method, *(f"{figure:.1f}" for figure in figures)]

    header = ["", "draw 1", "draw 2", "draw 3", "mean", "held-back wells", "balanced"]
    print_table(header, map(row, ("SkSVM", "SkSVM, balance 0.5", "Tuned RBF SVC")))


def speed() -> None:
    """On 20,000 FORCE rows. The SVC predicts 20,000 of the million, and its time is scaled up."""
    X, y = joined(list(force_wells()), 20_000)
    million = X[np.random.default_rng(1).integers(len(X), size=1_000_000)]
    ours, svc = fs.SkSVMClassifier(), tuned_svc(X.shape[1])
    fit = seconds(lambda: ours.fit(X, y), 2), seconds(lambda: svc.fit(X, y))
    predict = seconds(lambda: ours.predict(million), 2), 50 * seconds(lambda: svc.predict(million[:20_000]))
    times = {"Tuned fit": fit, "Predict a million": predict}
    print_table(["", "SkSVM (s)", "RBF SVC (s)", "ratio"], ([name, a, b, b / a] for name, (a, b) in times.items()))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (accuracy, unseen, speed)}
    for name in sys.argv[1:] or parts:
        parts[name]()
