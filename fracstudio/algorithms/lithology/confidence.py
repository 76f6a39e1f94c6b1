"""From a learner's scores to the chance that a label is right, by logistic regression.

A clear lead means less in hard rock than in easy rock. So besides the signs of each cell there are signs of the whole
well: how its answers have borne one another out, and how the field's described wells came out when they were tried.
"""

from collections.abc import Mapping

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import expit, logit, softmax

from fracstudio.algorithms.lithology.answers import Evidence, Fit, Prior, Rehearsal
from fracstudio.algorithms.lithology.rock_features import smooth

SUREST = 0.995
"""Only an answer is surer."""
SOME, MANY = 5, 20
"""What the answers show counts half at so many of them: which rocks there are, and how hard those are to tell."""
MOST_COMPARED = 200
"""Answers are compared pair by pair, so only so many of them."""
NOISES = np.array([0.08, 0.3, 1, 3])
"""From answers that follow the logs and the beds, to answers that owe little to either."""
TELLING = 30
"""The answers' noise counts half at so many of them, and hardly at all at ten."""
ALONE, UNTRIED, REHEARSED = FOOTINGS = ("alone", "untried", "rehearsed")
"""What a well starts from: nothing, wells that were labelled by clicks, or described wells that could be tried."""

Signs = dict[str, np.ndarray | float]
Weights = Mapping[str, float]
"""Each sign's weight in the log odds of being right."""


def footing(prior: Prior) -> str:
    if not prior.classes:
        return ALONE
    return REHEARSED if prior.rehearsal else UNTRIED


def chance(signs: Signs, weights: Weights, classes: int) -> np.ndarray:
    log_odds = sum(weight * signs[name] for name, weight in weights.items())
    return np.clip(expit(log_odds), by_chance(classes), SUREST)


def by_chance(classes: int) -> float:
    """The least that a best guess can be worth. While one class is known, there is still another: something else."""
    return 1 / max(classes, 2)


def signs(evidence: Evidence, fit: Fit, logs: np.ndarray, rehearsal: Rehearsal | None) -> Signs:
    """What tells a right label from a wrong one: by cell, or as one number for the whole well."""
    lead, best = margin(fit.scores).clip(0, 1.2), fit.scores.argmax(axis=1)
    cells, answered = np.arange(len(best)), len(evidence.cells)
    early, some, many = (1 + answered) ** -0.5, answered / (answered + SOME), answered / (answered + MANY)
    winner, shares = np.eye(len(evidence.classes), dtype=np.float32)[best], np.bincount(best) / len(best)
    foreseen, record = evidence.prior[cells, best] / evidence.prior.sum(axis=1).clip(1e-9), _record(evidence, fit)
    confident_misses = (fit.against.argmax(axis=1) != evidence.codes) * fit.against.max(axis=1).clip(0, 1)
    found: Signs = {
        "base": 1.0,
        "early": early,
        "some": some,
        # Of each cell.
        "score": fit.scores[cells, best].clip(0, 1.1),
        "lead": lead,
        "early_lead": early * lead,
        "neighbours_agree": smooth(winner, 2)[cells, best],
        "novelty": fit.novelty,
        "class_share": shares[best],
        "foreseen": foreseen,
        "early_foreseen": early * foreseen,
        # Of the whole column.
        "mean_lead": lead.mean(),
        "later_mean_lead": some * lead.mean(),
        "mean_novelty": fit.novelty.mean(),
        "mean_foreseen": foreseen.mean(),
        "column_variety": some * _variety(shares),
        "length": some * np.log(max(len(cells), 500) / 2000),
        # Of the answers.
        "answer_variety": some * _variety(np.bincount(evidence.codes)),
        "record": record,
        "record_lead": record * lead,
        "surprise": many * confident_misses.sum() / (answered + 3),
        "likes_agree": _likes_agree(evidence, logs),
        "noise": _noise(evidence, fit.kernel),
    }
    if rehearsal:
        ease = logit(np.clip(rehearsal.accuracy, 0.02, 0.98))
        tried = rehearsal.wells / (rehearsal.wells + 2)
        found |= {"field_wells": tried, "field_ease": some * ease, "field_ease_lead": ease * lead}
    return found


def margin(scores: np.ndarray) -> np.ndarray:
    """By how much each row's best score leads the second, or zero if there is no second."""
    best = np.sort(np.pad(scores, ((0, 0), (max(2 - scores.shape[1], 0), 0))), axis=1)
    return best[:, -1] - best[:, -2]


def _record(evidence: Evidence, fit: Fit) -> float:
    """How much more often than usual the other answers foretell each answer.

    Questions go to the close calls, so each guess is held against what its own lead promises, and a clear one counts
    most. A few imagined guesses steady it.
    """
    lead = margin(fit.against).clip(0, 1.2)
    right, promised, weight = fit.against.argmax(axis=1) == evidence.codes, 0.4 + 0.5 * lead, 0.2 + lead
    return float((right - promised) @ weight / (weight.sum() + 3))


def _likes_agree(evidence: Evidence, logs: np.ndarray) -> float:
    """From -0.5 to 0.5: whether two answers whose logs are alike name the same class."""
    some = slice(None, None, len(evidence.cells) // MOST_COMPARED + 1)
    points, codes, answer = logs[evidence.cells[some]], evidence.codes[some], evidence.answer[some]
    distances = cdist(points, points, "sqeuclidean") / (logs.var(axis=0).sum() or 1)
    alike = np.exp(-2 * distances) * (answer[:, None] != answer)
    return float((alike * ((codes[:, None] == codes) - 0.5)).sum() / (alike.sum() + 3))


def _noise(evidence: Evidence, kernel: np.ndarray | None) -> float:
    """From -1.5 to 1.5: which of `NOISES` best explains the answers, by the marginal likelihood of a Gaussian process.

    It shows rock whose name changes where the logs do not, which no lead of the scores can show.
    """
    points = np.unique(evidence.answer, return_index=True)[1]
    if kernel is None or len(points) < 2:
        return 0.0
    points = points[:: len(points) // MOST_COMPARED + 1]
    count, told = len(points), evidence.one_hot[points]
    sizes, directions = np.linalg.eigh(kernel[np.ix_(points, points)])
    along = np.square(directions.T @ (told - told.mean(axis=0))).sum(axis=1)
    variances = sizes + NOISES[:, None]
    # Twice the log likelihood, with the scale fitted: the classes together are worth about two separate curves.
    likelihood = -np.log(variances).sum(axis=1) - count * np.log((along / variances).sum(axis=1) + 1e-3)
    level = softmax(likelihood) @ np.linspace(-1.5, 1.5, len(NOISES))
    return float(level * count**2 / (count**2 + TELLING**2))


def _variety(counts: np.ndarray) -> float:
    """The chance that two draws differ in class: Gini's impurity."""
    return 1 - float(np.square(counts / (counts.sum() or 1)).sum())
