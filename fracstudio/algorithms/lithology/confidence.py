"""From a learner's scores to the chance that a label is right.

A clear lead means less in hard rock than in easy rock. So signs of the whole well first tell how much of the column is
right, and signs of each cell then tell which part that is. A sign is a predictor in a logistic regression.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit

from fracstudio.algorithms.lithology.answers import Evidence, Fit, Prior
from fracstudio.algorithms.lithology.rock_features import smooth

SUREST = 0.995
"""Only an answer is surer."""
HALF_HEARD = 5
"""What the answers show counts half at so many of them."""
FAMILIAR = 0.6
"""Rock is foreseen as well as any while its prior sums to this much. Below it, the logs are strange to the field."""
ALONE, UNTRIED, REHEARSED = FOOTINGS = ("alone", "untried", "rehearsed")
"""What a well starts from: nothing, wells that were labelled by clicks, or described wells that could be tried."""

Weights = Mapping[str, float]
"""Each sign's weight in the log odds of being right."""


class Calibration(NamedTuple):
    of_well: Mapping[str, Weights]
    """By footing."""
    of_cells: Weights


def footing(prior: Prior) -> str:
    if not prior.classes:
        return ALONE
    return UNTRIED if prior.rehearsal is None else REHEARSED


def by_chance(classes: int) -> float:
    """The least that a best guess can be worth. While one class is known, there is still another: something else."""
    return 1 / max(classes, 2)


def share_right(signs: Mapping[str, float], weights: Weights, classes: int) -> float:
    """How much of the column is likely right, outside the answers."""
    return float(_chance(sum(weight * signs[name] for name, weight in weights.items()), classes))


def cell_chances(
    share: float, signs: Mapping[str, np.ndarray], weights: Weights, classes: int, sample: np.ndarray
) -> np.ndarray:
    """By cell, the chance of being right, such that its mean over the cells of `sample` is `share`."""
    standing = sum(weight * signs[name] for name, weight in weights.items())
    assert isinstance(standing, np.ndarray)
    if not by_chance(classes) + 1e-6 < share < SUREST - 1e-6:
        return np.full(len(standing), share)
    sampled, far = standing[sample].astype(float), np.abs(standing).max() + 10
    level = brentq(lambda level: _chance(level + sampled, classes).mean() - share, -far, far)
    return _chance(level + standing, classes)


def well_signs(evidence: Evidence, fit: Fit, upheld: float, rehearsal: float | None) -> dict[str, float]:
    """What tells how much of the column is right. `upheld` is the referee's opinion of that.

    A sign that is named "early" fades as answers come, and one named "later" grows.
    """
    best, answered = fit.best, len(evidence.cells)
    early, later = (1 + answered) ** -0.5, answered / (answered + HALF_HEARD)
    foreseen = _foreseen(evidence, best).mean()
    answer_variety = _variety(np.bincount(evidence.codes))
    # Only the classes of this well count: a field's long legend says nothing of it.
    log_classes = np.log(len(np.union1d(best, evidence.codes)))
    found = {
        "base": 1,
        "early": early,
        # Of the answers.
        "upheld": log_odds(upheld),
        "early_upheld": early * log_odds(upheld),
        "record": _record(evidence, fit),
        "early_variety": early * answer_variety,
        "later_variety": later * answer_variety,
        # Of the column.
        "early_score": early * _best_score(fit).mean(),
        "commonest": np.bincount(best).max() / len(best),
        "classes": log_classes,
        "later_classes": later * log_classes,
        "length": later * np.log(max(len(best), 500) / 2000),
        # Of the other wells.
        "foreseen": foreseen,
        "early_foreseen": early * foreseen,
    }
    if rehearsal is not None:
        found["later_ease"] = later * log_odds(rehearsal)
    return {name: float(sign) for name, sign in found.items()}


def cell_signs(evidence: Evidence, fit: Fit, share: float) -> dict[str, np.ndarray]:
    """What tells the right labels of a column from the wrong ones. Scores tell less where `share` right is small."""
    winner = np.eye(len(evidence.classes), dtype=np.float32)[fit.best]
    return {
        "score": share * _best_score(fit),
        "lead": share * _lead(fit.scores),
        "neighbours_agree": smooth(winner, 2)[np.arange(len(winner)), fit.best],
        "novelty": fit.novelty,
        "foreseen": _foreseen(evidence, fit.best),
    }


def margin(scores: np.ndarray) -> np.ndarray:
    """By how much each row's best score leads the second, or zero if there is no second."""
    best = np.sort(np.pad(scores, ((0, 0), (max(2 - scores.shape[1], 0), 0))), axis=1)
    return best[:, -1] - best[:, -2]


def _record(evidence: Evidence, fit: Fit) -> float:
    """How much more often than usual the other answers foretell each answer.

    Questions go to the close calls, so each guess is held against what its own lead promises, and a clear one counts
    most. A few imagined guesses steady it.
    """
    lead = _lead(fit.against)
    right, promised, weight = fit.against.argmax(axis=1) == evidence.codes, 0.4 + 0.5 * lead, 0.2 + lead
    return float((right - promised) @ weight / (weight.sum() + 3))


def _lead(scores: np.ndarray) -> np.ndarray:
    return margin(scores).clip(0, 1.2)


def _best_score(fit: Fit) -> np.ndarray:
    return fit.best_score.clip(0, 1.1)


def _foreseen(evidence: Evidence, best: np.ndarray) -> np.ndarray:
    """By cell, the chance that the other wells gave to the class that is now shown."""
    return evidence.prior[np.arange(len(best)), best] / evidence.prior.sum(axis=1).clip(FAMILIAR)


def _variety(counts: np.ndarray) -> float:
    """The chance that two draws differ in class: Gini's impurity."""
    return 1 - float(np.square(counts / (counts.sum() or 1)).sum())


def log_odds(share: float) -> float:
    return float(logit(np.clip(share, 0.02, 0.98)))


def _chance(standing: np.ndarray | float, classes: int) -> np.ndarray:
    return np.clip(expit(standing), by_chance(classes), SUREST)
