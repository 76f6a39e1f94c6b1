"""A geologist's answers, the points that a lithology learner is fitted to, and what it makes of them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from fracstudio.errors import InputError
from fracstudio.messages import tr

MOST_POINTS = 1200
"""The most cells that a learner is fitted to. Answers past that still stand at their own depths."""
ENOUGH_POINTS = 400
"""The most firm answers among them: a lasso gives thousands that say much the same.

Intervals add cells beyond their middle one only while there are fewer than this in all.
"""
LATEST = 20
"""So many of the last answers are always fitted to, so that a correction takes effect."""
MOST_CLASSES = 200
_HALVINGS = np.array([8, 2, 14, 5, 11, 0.5, 15.5, 3.5, 12.5, 6.5, 9.5]) / 16
"""Where an interval's points lie, the most telling first."""


class RowAnswer(NamedTuple):
    """An answer for rows `first` to `last`, both included. A label of None is a skipped question."""

    first: int
    last: int
    label: Hashable | None
    firm: bool = False
    """A deliberate correction: it keeps its full weight, however it contradicts the other answers."""


class Prior(NamedTuple):
    """What other wells say about each row: (n, classes) probabilities, which sum to less where the rock is new."""

    classes: tuple[Hashable, ...]
    probabilities: np.ndarray
    rehearsal: float | None = None
    """The share of a described well that a few dozen answers get right. None unless some other wells are described."""

    @property
    def leeway(self) -> np.ndarray:
        """By row, up to 1: answers move the prior most where the other wells are unsure. With none it is 1."""
        unsure = 1.1 - (self.probabilities**2).sum(axis=1)
        return ((unsure / 0.7).clip(max=1) ** 0.7).astype(np.float32)


@dataclass(frozen=True)
class Evidence:
    """The answers as points to fit. Each array has an entry for each point, and an answer's points are adjacent."""

    classes: tuple[Hashable, ...]
    cells: np.ndarray
    codes: np.ndarray
    answer: np.ndarray
    firm: np.ndarray
    prior: np.ndarray
    """(cells, classes); zero without other wells."""

    @property
    def one_hot(self) -> np.ndarray:
        return np.eye(len(self.classes))[self.codes]


@dataclass(frozen=True)
class Fit:
    scores: np.ndarray
    """(cells, classes): the highest is the prediction."""
    against: np.ndarray
    """(points, classes): the scores that the other answers give each point."""
    novelty: np.ndarray
    """By cell, from 0 to 1: how unlike every answered cell it is."""
    details: Any = None
    """What the learner needs again to choose a question."""

    @cached_property
    def best(self) -> np.ndarray:
        """By cell, the code of the class that is shown."""
        return self.scores.argmax(axis=1)

    @cached_property
    def best_score(self) -> np.ndarray:
        return self.scores[np.arange(len(self.best)), self.best]


def gather(answers: Sequence[RowAnswer], owner: np.ndarray, cell_of: np.ndarray, prior: Prior) -> Evidence:
    """By row, `owner` is the answer that stands there and `cell_of` the cell, or -1. `prior` is by cell."""
    in_force = np.unique(owner[owner >= 0])
    classes = tuple(dict.fromkeys([*prior.classes, *(answers[place].label for place in in_force)]))
    if len(classes) > MOST_CLASSES:
        raise InputError(tr("The labels name more than {most} classes. Merge some of them.", most=MOST_CLASSES))
    points = []
    for place in _thinned(answers, np.unique(owner[(owner >= 0) & (cell_of >= 0)]), classes).tolist():
        told = answers[place]
        rows = slice(told.first, told.last + 1)
        held = cell_of[rows][(owner[rows] == place) & (cell_of[rows] >= 0)]
        if len(held) > 1:
            held = np.unique(held)
            held = held[(_HALVINGS[: int(np.sqrt(2 * len(held)))] * len(held)).astype(int)]
        points += [(rank, place, cell, classes.index(told.label), told.firm) for rank, cell in enumerate(held)]
    rank, answer, cells, codes, firm = np.array(points, int).reshape(-1, 5).T
    room = max(ENOUGH_POINTS, np.count_nonzero(rank == 0))
    kept = np.sort(np.lexsort((_scattered(answer), ~firm, rank))[:room])
    start = np.pad(prior.probabilities, ((0, 0), (0, len(classes) - len(prior.classes))))
    return Evidence(classes, cells[kept], codes[kept], answer[kept], firm[kept] > 0, start)


def _thinned(answers: Sequence[RowAnswer], places: np.ndarray, classes: tuple[Hashable, ...]) -> np.ndarray:
    """The places of the answers to fit to. Of too many, the commonest classes lose the most."""
    if len(places) <= min(ENOUGH_POINTS, MOST_POINTS):
        return places
    code_of = {label: code for code, label in enumerate(classes)}
    codes = np.array([code_of[answers[place].label] for place in places.tolist()])
    turn = _scattered(places) * np.bincount(codes)[codes]
    turn[-LATEST:] = -1
    places = places[np.argsort(turn, kind="stable")]
    firm = np.array([answers[place].firm for place in places.tolist()])
    return np.sort(places[~firm | (np.cumsum(firm) <= ENOUGH_POINTS)][:MOST_POINTS])


def _scattered(places: np.ndarray) -> np.ndarray:
    """From 0 to 1, such that the places below any value are evenly spread."""
    return places * 0.618034 % 1
