"""What the lithology learners share: ask, tell and predict, with a list of answers as the only state."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.ndimage import maximum_filter1d

from fracstudio.algorithms.lithology import rock_features
from fracstudio.algorithms.lithology.answers import Evidence, Fit, Prior, RowAnswer, gather
from fracstudio.algorithms.lithology.confidence import (
    Calibration,
    cell_chances,
    cell_signs,
    footing,
    share_right,
    well_signs,
)
from fracstudio.algorithms.lithology.referee import Referee
from fracstudio.algorithms.threads import one_blas_thread
from fracstudio.errors import InputError
from fracstudio.messages import tr

MOST_NODES = 1000
"""Questions are chosen among this many cells."""
SAMPLED = 150
"""So many cells stand for the well when its column is judged."""
AMONG_SKIPS = 0.3
"""In a stretch with no answer, two skips may be chance. Each further one counts its questions down by this."""
CONTACT = 3.0
"""A step of warped depth that ends a bed."""


class Question(NamedTuple):
    row: int
    reason: str


@dataclass(frozen=True)
class Prediction:
    """By row: `codes` index `classes` (-1 for no label), and `confidence` is the chance of being right."""

    classes: tuple[Hashable, ...]
    codes: np.ndarray
    confidence: np.ndarray

    @cached_property
    def expected_accuracy(self) -> float:
        return float(np.nanmean(self.confidence)) if np.isfinite(self.confidence).any() else 0.0


class Learner(ABC):
    """Labels a well from a few answers. What it says follows from `answers`, which may be set at will.

    `DepthAwareLearner` describes the parameters.
    """

    calibration: Calibration
    contradiction: float
    """How far the other answers must put another class ahead of an answer to call it into doubt."""
    pace: float
    """Errors fall as the number of answers to the power of minus this."""

    def __init__(
        self,
        X: ArrayLike,
        depth: ArrayLike | None = None,
        *,
        askable: ArrayLike | None = None,
        prior: Prior | None = None,
        finest: float = 0.0,
    ) -> None:
        logs, depth = _checked(X, depth)
        self.usable = np.isfinite(logs).any(axis=1) & np.isfinite(depth)
        if not self.usable.any():
            raise InputError(tr("The curves have no values at these depths."))
        self.askable = self.usable if askable is None else self.usable & np.asarray(askable, bool)
        self._rows = np.flatnonzero(self.usable)[np.argsort(depth[self.usable], kind="stable")]
        logs, depth = logs[self._rows], depth[self._rows]
        Z = rock_features.standardise(logs) * np.sqrt(np.isfinite(logs).mean(axis=0))

        self._starts = rock_features.cell_starts(Z, depth, finest)
        self._sizes = np.diff(self._starts, append=len(Z))
        self._cell_of = np.full(len(self.usable), -1)
        self._cell_of[self._rows] = np.repeat(np.arange(len(self._starts)), self._sizes)
        self._logs = rock_features.smooth(np.add.reduceat(Z, self._starts) / self._sizes[:, None], 0.7)
        self._height = rock_features.z_score(depth[self._starts])
        self._contacts = rock_features.contacts(self._logs, rock_features.after_gap(depth)[self._starts])
        self._warped = np.cumsum(self._contacts)
        self.start = Prior((), np.zeros((len(self._starts), 0)))
        """What other wells said of each cell before any answer."""
        if prior:
            self.start = prior._replace(probabilities=self.by_cell(np.nan_to_num(prior.probabilities)))
        self._heard = self.start
        self._asked_among = self._rows[(self.askable if self.askable.any() else self.usable)[self._rows]]
        self._node_rows, self._node_weights = self._place_nodes()
        self.nodes = self._cell_of[self._node_rows]
        """The cells that questions are chosen among."""
        self._referee = Referee(self._logs, self._warped)
        self.answers: tuple[RowAnswer, ...] = ()
        self._state: _State | None = None

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self.usable):,} rows, {len(self.answers):,} answers>"

    def ask(self) -> int | None:
        """The row to label next. It stays the same until `tell`.

        Returns
        -------
        int or None
            The row's position in `X`; None when every row has been asked.
        """
        return next((question.row for question in self.questions()), None)

    def tell(self, row: int, label: Hashable | None, last: int | None = None) -> None:
        """Give the class of a row, whether it was asked or not.

        Parameters
        ----------
        row : int
            The row's position in `X`.
        label : str, number or None
            Its class. None, NaN or "" skips the question.
        last : int, optional
            Label every row from `row` to this one, both included.
        """
        first, last = sorted((int(row), int(row if last is None else last)))
        if first < 0 or last >= len(self.usable):
            row = first if first < 0 else last
            raise InputError(tr("There is no row {row}: the logs have {rows}.", row=row, rows=len(self.usable)))
        self.answers = (*self.answers, RowAnswer(first, last, _plain(label)))

    def undo(self) -> None:
        """Take back the last answer."""
        self.answers = self.answers[:-1]

    def predict(self) -> np.ndarray:
        """The label of every row.

        Returns
        -------
        ndarray of shape (n,)
            None where no curve has a value, or while no class is known.
        """
        found = self.prediction()
        alike = any(all(isinstance(name, kind) for name in found.classes) for kind in (str, Real))
        if alike and found.codes.min() >= 0:
            return np.array(found.classes)[found.codes]
        return np.fromiter((*found.classes, None), object)[found.codes]

    def confidence(self) -> np.ndarray:
        """The chance that each row's label is right.

        Returns
        -------
        ndarray of shape (n,)
            1 where the label was told, and NaN where there is none.
        """
        return self.prediction().confidence

    def hear(self, prior: Prior | None) -> None:
        """Go by this in place of `start`, or by `start` again if it is None. It is given by cell."""
        self._heard, self._state = prior or self.start, None

    def by_cell(self, values: np.ndarray) -> np.ndarray:
        """(rows, any) -> (cells, any). A cell is one usable row, or the mean of a few that lie very close."""
        return np.add.reduceat(values[self._rows], self._starts) / self._sizes[:, None]

    def evidence(self) -> Evidence:
        return self._current().evidence

    def prediction(self) -> Prediction:
        return self._current().prediction

    @one_blas_thread()
    def questions(self, count: int = 1) -> list[Question]:
        """The next questions, the best first, for one who answers several before the learner is told."""
        state = self._current()
        free = self.askable & (state.owner < 0)
        chosen: list[Question] = []
        for told in self.answers:
            free[told.first : told.last + 1] = False
        if (open_nodes := free[self._node_rows]).any():
            picks = self._choose(
                state.evidence, state.fit, open_nodes * self._eligibility(), min(count, open_nodes.sum())
            )
            chosen = [Question(int(self._node_rows[node]), reason) for node, reason in picks]
        if len(chosen) < count:
            free[[question.row for question in chosen]] = False
            rows = np.flatnonzero(free)
            rows = rows[np.argsort(state.prediction.confidence[rows], kind="stable")[: count - len(chosen)]]
            chosen += [Question(int(row), tr("It is the least certain depth that is left.")) for row in rows]
        return chosen

    def bed(self, row: int) -> tuple[int, int]:
        """The shallowest and deepest row of the bed around a row: as far as a contact on the logs, or another class."""
        if (cell := self._cell_of[row]) < 0:
            return row, row
        codes = self.prediction().codes[self._rows[self._starts]]
        strength = self._contacts + 2 * CONTACT * (np.diff(codes, prepend=-2) != 0)
        strength[0] = np.inf
        tops = np.flatnonzero((strength > CONTACT) & (strength == maximum_filter1d(strength, 5)))
        below = np.searchsorted(tops, cell, side="right")
        stop = self._starts[tops[below]] if below < len(tops) else len(self._rows)
        return int(self._rows[self._starts[tops[below - 1]]]), int(self._rows[stop - 1])

    def second_looks(self) -> list[tuple[int, Hashable]]:
        """(place in `answers`, the class that the rest suggest) where they contradict it strongly, the worst first.

        An answer that has been given twice is taken as meant.
        """
        evidence, against = self._current().evidence, self._current().fit.against
        places, first, sizes = np.unique(evidence.answer, return_index=True, return_counts=True)
        if not len(places):
            return []
        scores = np.add.reduceat(against, first) / sizes[:, None]
        gaps = scores.max(axis=1) - scores[np.arange(len(first)), evidence.codes[first]]
        given = Counter(told[:3] for told in self.answers)
        return [
            (int(places[each]), evidence.classes[scores[each].argmax()])
            for each in np.argsort(-gaps, kind="stable")
            if gaps[each] > self.contradiction and given[self.answers[places[each]][:3]] == 1
        ]

    def expected_accuracy(self) -> float:
        """The share of the labelled rows that is likely to be right."""
        return self.prediction().expected_accuracy

    def expected_gain(self, more: int = 10) -> float:
        """The share of the well that so many more answers are likely to put right."""
        given = len(np.unique(self._current().evidence.answer)) + (20 if self.start.classes else 2)
        return (1 - self.expected_accuracy()) * (1 - (given / (given + more)) ** self.pace)

    def signs(self) -> tuple[dict[str, float], dict[str, np.ndarray]]:
        """What a labelled column's confidence is computed from, of the well and by row, to fit `calibration` to."""
        _, owner, evidence, fit, _ = self._current()
        of_well, share = self._judged(evidence, fit, self._sample(owner))
        return of_well, {name: sign[self._cell_of] for name, sign in cell_signs(evidence, fit, share).items()}

    @abstractmethod
    def _fit(self, evidence: Evidence) -> Fit: ...

    @abstractmethod
    def _choose(self, evidence: Evidence, fit: Fit, eligibility: np.ndarray, count: int) -> Iterable[tuple[int, str]]:
        """Up to `count` different nodes, each with its reason. `eligibility` is 0 for those not to be asked."""

    def _place_nodes(self) -> tuple[np.ndarray, np.ndarray]:
        """One askable row for each node, and how many samples the node stands for."""
        rows = self._asked_among
        cells, first, sizes = np.unique(self._cell_of[rows], return_index=True, return_counts=True)
        kept = np.arange(len(cells))
        if len(cells) > MOST_NODES:
            along = rock_features.spread(self._logs[cells])
            kept = np.unique(np.searchsorted(along, (np.arange(MOST_NODES) + 0.5) * along[-1] / MOST_NODES))
        return rows[first[kept] + sizes[kept] // 2], np.add.reduceat(sizes, np.r_[0, (kept[1:] + kept[:-1] + 1) // 2])

    def _eligibility(self) -> np.ndarray:
        """By node, less than 1 near a skipped question: who cannot name one depth cannot name the next."""
        eligibility = np.ones(len(self.nodes))
        asked = sorted((self._cell_of[told.first], told.label is None) for told in self.answers)
        for is_skip, run in groupby(asked, key=lambda each: each[1]):
            skipped = [cell for cell, _ in run if cell >= 0]
            if is_skip and skipped:
                apart = self._warped[self.nodes, None] - self._warped[skipped]
                eligibility *= (1 - 0.99 * np.exp(-(apart**2) / 200)).prod(axis=1)
                # Several skips with no answer among them mark a stretch, such as one with no core or few logs.
                beyond = (skipped[-1] - skipped[0]) / len(skipped)
                is_among = (self.nodes >= skipped[0] - beyond) & (self.nodes <= skipped[-1] + beyond)
                eligibility[is_among] *= AMONG_SKIPS ** max(len(skipped) - 2, 0)
        return eligibility.clip(1e-12)

    def _current(self) -> _State:
        if self._state is None or self._state.answers != self.answers:
            owner = np.full(len(self.usable), -1)
            for place, told in enumerate(self.answers):
                if told.label is not None:
                    owner[told.first : told.last + 1] = place
            evidence = gather(self.answers, owner, self._cell_of, self._heard)
            with one_blas_thread():
                fit = self._fit(evidence)
                self._state = _State(self.answers, owner, evidence, fit, self._predict(evidence, fit, owner))
        return self._state

    def _predict(self, evidence: Evidence, fit: Fit, owner: np.ndarray) -> Prediction:
        codes, confidence = np.full(len(owner), -1, np.int16), np.full(len(owner), np.nan, np.float32)
        if len(evidence.cells) or self._heard.classes:
            cells = self._cell_of[self.usable]
            codes[self.usable] = fit.best[cells]
            confidence[self.usable] = self._confidence(evidence, fit, self._sample(owner))[cells]
        code_of = {label: code for code, label in enumerate(evidence.classes)}
        told = owner >= 0
        codes[told] = np.array([code_of.get(each.label, -1) for each in self.answers], int)[owner[told]]
        confidence[told] = 1
        codes.flags.writeable = confidence.flags.writeable = False
        return Prediction(evidence.classes, codes, confidence)

    def _sample(self, owner: np.ndarray) -> np.ndarray:
        """Cells that are spread evenly over the rock that is still to be asked about, or else over the well."""
        rows = self._asked_among[owner[self._asked_among] < 0]
        return self._cell_of[rock_features.evenly(rows if len(rows) else self._rows, SAMPLED)]

    def _judged(self, evidence: Evidence, fit: Fit, sample: np.ndarray) -> tuple[dict[str, float], float]:
        """The signs of the well, and the share of its column that they take to be right."""
        upheld = self._referee.upheld(evidence, sample, fit.best[sample])
        signs = well_signs(evidence, fit, upheld, self.start.rehearsal)
        return signs, share_right(signs, self.calibration.of_well[footing(self._heard)], len(evidence.classes))

    def _confidence(self, evidence: Evidence, fit: Fit, sample: np.ndarray) -> np.ndarray:
        _, share = self._judged(evidence, fit, sample)
        signs = cell_signs(evidence, fit, share)
        return cell_chances(share, signs, self.calibration.of_cells, len(evidence.classes), sample)


class _State(NamedTuple):
    answers: tuple[RowAnswer, ...]
    owner: np.ndarray
    """By row, the place of the last answer that labels it, or -1."""
    evidence: Evidence
    fit: Fit
    prediction: Prediction


def _plain(label: Hashable | None) -> Hashable | None:
    """None for each way in which a table says that it has no label: "", NaN and pandas' NA."""
    label = label.item() if isinstance(label, np.generic) else label
    return label if (label == label) is True and label != "" else None


def _checked(X: ArrayLike, depth: ArrayLike | None) -> tuple[np.ndarray, np.ndarray]:
    try:
        logs = X.to_numpy(float, na_value=np.nan) if hasattr(X, "to_numpy") else np.asarray(X, float)
        depths = np.arange(len(logs), dtype=float) if depth is None else np.asarray(depth, float)
    except (TypeError, ValueError) as error:
        raise InputError(tr("The curves and depths must be numbers ({cause}).", cause=error)) from error
    logs = logs[:, None] if logs.ndim == 1 else logs
    if logs.ndim != 2 or depths.shape != (len(logs),):
        shapes = {"logs": logs.shape, "depths": depths.shape}
        raise InputError(tr("X must have a row for each depth: its shape is {logs}, and depth's {depths}.", **shapes))
    return logs, depths
