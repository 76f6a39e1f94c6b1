"""Fracture sets that several wells share, so that a set has one number throughout the field."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from fracstudio.algorithms.pole_sets import PoleSet, find_sets, mean_of
from fracstudio.analyses.fractures.intensity import Scanline

ABSENT = PoleSet(strike=np.nan, dip=np.nan, concentration=np.nan, cone=np.nan, count=0, weight=0.0)


class FieldSets:
    """Found among the weighted poles of all these holes. One hole may see what lies along another."""

    def __init__(self, lines: Sequence[Scanline], count: int | None) -> None:
        from scipy.spatial import KDTree

        poles, weights = np.vstack([line.poles for line in lines]), np.concatenate([line.weights for line in lines])
        known = np.isfinite(weights)
        self.wells = sum(bool(np.isfinite(line.weights).any()) for line in lines)
        self._labels, self.sets = find_sets(poles[known], weights[known], count=count)
        self._poles = KDTree(poles[known])

    def numbers_in(self, line: Scanline) -> np.ndarray:
        """Each fracture's set, from 1; NaN for none. It is that of the nearest pole, which is as a rule its own."""
        numbers, known = np.full(len(line.picks), np.nan), np.isfinite(line.weights)
        if self.sets and known.any():
            labels = self._labels[self._poles.query(line.poles[known])[1]]
            numbers[known] = np.where(labels < 0, np.nan, labels + 1)
        return numbers

    def seen_in(self, line: Scanline) -> list[PoleSet]:
        """Each set as this one hole shows it."""
        members = self.numbers_in(line) == np.arange(1, len(self.sets) + 1)[:, None]
        return [mean_of(line.poles[own], line.weights[own]) if own.any() else ABSENT for own in members]
