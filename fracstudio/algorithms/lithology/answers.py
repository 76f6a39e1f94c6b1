"""A geologist's answers, and the points that a lithology learner is fitted to."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fracstudio.errors import InputError

MOST_POINTS = 1200
"""The most cells that a learner is fitted to. Answers past that still stand at their own depths."""
ENOUGH_POINTS = 400
"""Intervals add cells beyond their middle one only while there are fewer than this in all."""
MOST_CLASSES = 200
_HALVINGS = np.array([8, 2, 14, 5, 11, 0.5, 15.5, 3.5, 12.5, 6.5, 9.5]) / 16
"""Where an interval's points lie, the most telling first."""


class Told(NamedTuple):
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


def gather(answers: Sequence[Told], owner: np.ndarray, cell_of: np.ndarray, prior: Prior) -> Evidence:
    """By row, `owner` is the answer that stands there and `cell_of` the cell, or -1. `prior` is by cell."""
    standing = np.unique(owner[owner >= 0])
    classes = tuple(dict.fromkeys([*prior.classes, *(answers[place].label for place in standing)]))
    if len(classes) > MOST_CLASSES:
        raise InputError(f"The labels name more than {MOST_CLASSES} classes. Merge some of them.")
    points = []
    for place in standing.tolist():
        told = answers[place]
        rows = slice(told.first, told.last + 1)
        held = cell_of[rows][(owner[rows] == place) & (cell_of[rows] >= 0)]
        if len(held) > 1:
            held = np.unique(held)
            held = held[(_HALVINGS[: int(np.sqrt(2 * len(held)))] * len(held)).astype(int)]
        points += [(rank, place, cell, classes.index(told.label), told.firm) for rank, cell in enumerate(held)]
    rank, answer, cells, codes, firm = np.array(points, int).reshape(-1, 5).T
    room = min(max(ENOUGH_POINTS, np.count_nonzero(rank == 0)), MOST_POINTS)
    kept = np.sort(np.lexsort((answer * 0.618034 % 1, ~firm, rank))[:room])
    start = np.pad(prior.probabilities, ((0, 0), (0, len(classes) - len(prior.classes))))
    return Evidence(classes, cells[kept], codes[kept], answer[kept], firm[kept] > 0, start)
