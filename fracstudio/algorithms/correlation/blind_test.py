"""Leaving each picked well out in turn, to learn how far proposals can be trusted in this field."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from fracstudio.algorithms.correlation.carrying import Correlator
from fracstudio.algorithms.correlation.structure import spread_evenly
from fracstudio.algorithms.threads import side_by_side
from fracstudio.progress import Progress

SURE = 0.8
"""A proposal with this agreement or more is sure, in every field."""
CLOSE, RIGHT = 2.0, 5.0
"""In metres."""
LEAST_RIGHT = 0.85
"""The share of sure proposals that must be within `RIGHT` of the picks, at the lower end of its likely range."""
LEAST_SURE = 0.6
"""However well the test goes, a proposal that less of the vote agrees with is not sure."""
STANDARD_ERRORS = 1.28
"""The likely range is the one-sided 90 % interval."""


@dataclass(frozen=True)
class BlindTest:
    """An entry for each pick that was hidden."""

    wells: np.ndarray
    tops: np.ndarray
    errors: np.ndarray
    """The proposal less the pick; NaN where none was made."""
    agreements: np.ndarray

    @cached_property
    def threshold(self) -> float | None:
        """The least agreement from which proposals were right often enough; None if there is none."""
        for least in np.arange(LEAST_SURE, 0.96, 0.05):
            errors = np.abs(self.errors[self.agreements >= least])
            if len(errors) and _wilson_lower(float(np.mean(errors <= RIGHT)), len(errors)) >= LEAST_RIGHT:
                return float(least)
        return None

    def rated(self, agreements: np.ndarray) -> np.ndarray:
        """On the scale that the user sees, which puts the field's `threshold` at `SURE`."""
        if self.threshold is None:
            return np.round(agreements * (SURE - 0.05), 3)
        return np.asarray(np.round(np.interp(agreements, [0, self.threshold, 1], [0, SURE, 1]), 3))


def blind_test(correlator: Correlator, progress: Progress) -> BlindTest:
    def left_out(number: int) -> np.ndarray:
        well = correlator.picked[number]
        nothing = np.zeros(len(well.tops), bool)
        hidden = replace(well, tops=np.full(len(well.tops), np.nan), listed=nothing, absent=nothing)
        carried = correlator.carry(hidden, number)
        elsewhere = np.isfinite([each.tops for each in correlator.picked if each is not well]).any(axis=0)
        tops = np.flatnonzero(well.tested & elsewhere & (well.tops >= well.logged[0]) & (well.tops <= well.logged[1]))
        return np.c_[np.full(len(tops), number), tops, (carried.depth - well.tops)[tops], carried.agreement[tops]]

    able = np.flatnonzero([well.tested.any() and np.isfinite(well.logged[0]) for well in correlator.picked])
    wells = spread_evenly(able).tolist() if len(correlator.picked) > 1 else []
    numbers, tops, errors, agreements = np.concatenate([np.empty((0, 4)), *side_by_side(left_out, wells, progress)]).T
    return BlindTest(numbers.astype(int), tops.astype(int), errors, agreements)


def _wilson_lower(share: float, count: int) -> float:
    """The lower end of Wilson's (1927) interval for a share."""
    pull = STANDARD_ERRORS**2 / count
    return float((share + pull / 2 - np.sqrt(pull * share * (1 - share) + pull**2 / 4)) / (1 + pull))
