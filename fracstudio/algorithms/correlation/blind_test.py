"""Leaving each picked well out in turn, to learn how far proposals can be trusted in this field."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from fracstudio.algorithms.correlation.carrying import Carried, Correlator
from fracstudio.algorithms.correlation.structure import most_picked
from fracstudio.algorithms.threads import side_by_side
from fracstudio.progress import Progress

SURE = 0.8
"""A proposal with this agreement or more is sure, in every field."""
NOT_SURE = 0.75
"""The most that one gets which cannot be sure."""
POOR_MISFIT, MISFIT_FADE = 0.7, 0.25
PRIOR_PICKS, PRIOR_RECORD = 3, 0.85
"""A top's record starts as if it had been found this often in so many picks."""
CLOSE, RIGHT = 2.0, 5.0
"""In metres."""
LEAST_RIGHT = 0.85
"""The share of sure proposals that must be within `RIGHT` of the picks, at the lower end of its likely range."""
LEAST_SURE = 0.5
"""However well the test goes, a proposal with a lower score is not sure."""
STANDARD_ERRORS = 1.28
"""The likely range is the one-sided 90 % interval."""


class BlindTest:
    """What came of hiding picks. It rates proposals by how those of their kind fared."""

    def __init__(self, wells: np.ndarray, tops: np.ndarray, errors: np.ndarray, carried: Carried) -> None:
        """Each array has an entry for each pick. An error is the proposal less the pick, and NaN if none was made."""
        self.wells, self.tops, self.errors = wells, tops, errors
        is_close, is_right = np.abs(errors) <= CLOSE, np.abs(errors) <= RIGHT
        self._is_close = is_close
        self._usual_misfit = np.quantile(carried.misfit[is_right], 0.95) if is_right.any() else POOR_MISFIT
        scores = carried.agreement * self._likeness(carried) * self._record(tops, without=is_close)
        self.threshold = _threshold(scores[~carried.doubtful], is_right[~carried.doubtful])
        """The least score from which proposals were right often enough; None if there is none."""
        self.agreements = self._on_scale(scores, carried)

    def rated(self, carried: Carried) -> np.ndarray:
        """A well's agreements as the user sees them: from `SURE` up, a proposal is sure."""
        record = self._record(np.arange(len(carried.depth)))
        return self._on_scale(carried.agreement * self._likeness(carried) * record, carried)

    def _likeness(self, carried: Carried) -> np.ndarray:
        """Alike wells agree on the best of bad matches, so a misfit beyond what right proposals had counts against."""
        usual = min(self._usual_misfit, POOR_MISFIT)
        return np.asarray(np.interp(carried.misfit, [usual, usual + MISFIT_FADE], [1, 0]))

    def _record(self, tops: np.ndarray, without: np.ndarray | None = None) -> np.ndarray:
        """How often each of these tops was found again. A hidden pick is rated `without` its own outcome."""
        same = tops[:, None] == self.tops
        found, tried = same @ self._is_close.astype(float), same.sum(axis=1)
        if without is not None:
            found, tried = found - without, tried - 1
        return np.asarray((found + PRIOR_PICKS * PRIOR_RECORD) / (tried + PRIOR_PICKS))

    def _on_scale(self, scores: np.ndarray, carried: Carried) -> np.ndarray:
        if self.threshold is None:
            return np.round(scores * NOT_SURE, 3)
        scaled = np.interp(scores, [0, self.threshold, 1], [0, SURE, 1])
        return np.round(np.where(carried.doubtful, scaled.clip(max=NOT_SURE), scaled), 3)


def blind_test(correlator: Correlator, progress: Progress) -> BlindTest:
    picks = np.isfinite([each.tops for each in correlator.picked]).sum(axis=0)

    def left_out(number: int) -> np.ndarray:
        well = correlator.picked[number]
        nothing = np.zeros(len(well.tops), bool)
        hidden = replace(well, tops=np.full(len(well.tops), np.nan), listed=nothing, absent=nothing)
        carried = correlator.carry(hidden, number)
        tops = np.flatnonzero(well.tested & (picks > 1) & (well.tops >= well.logged[0]) & (well.tops <= well.logged[1]))
        return np.c_[np.full(len(tops), number), tops, (carried.depth - well.tops)[tops], np.transpose(carried)[tops]]

    able = [
        number for number, well in enumerate(correlator.picked) if well.tested.any() and well.logged[1] > well.logged[0]
    ]
    wells = (
        most_picked(np.array([well.tested for well in correlator.picked]), able) if len(correlator.picked) > 1 else []
    )
    rows = np.concatenate([np.empty((0, 7)), *side_by_side(left_out, wells, progress)])
    numbers, tops, errors, depths, agreements, misfits, doubtful = rows.T
    return BlindTest(numbers.astype(int), tops.astype(int), errors, Carried(depths, agreements, misfits, doubtful > 0))


def _threshold(scores: np.ndarray, is_right: np.ndarray) -> float | None:
    for least in np.arange(LEAST_SURE, 0.96, 0.05):
        outcomes = is_right[scores >= least]
        if len(outcomes) and _wilson_lower(float(outcomes.mean()), len(outcomes)) >= LEAST_RIGHT:
            return float(least)
    return None


def _wilson_lower(share: float, count: int) -> float:
    """The lower end of Wilson's (1927) interval for a share."""
    pull = STANDARD_ERRORS**2 / count
    return float((share + pull / 2 - np.sqrt(pull * share * (1 - share) + pull**2 / 4)) / (1 + pull))
