"""Counting fractures along a hole: P10, P32 by Terzaghi's (1965) correction, and fracture porosity."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fracstudio.analyses.fractures.imaged import imaged
from fracstudio.analyses.fractures.settings import FractureSettings
from fracstudio.attitude import poles_of
from fracstudio.model.intervals import TOUCHING, thickness_between
from fracstudio.model.picks import PickList, Picks
from fracstudio.model.vertical import hole_direction
from fracstudio.model.well import Well
from fracstudio.model.zones import same_form

ALONG_HOLE = 5.0
"""Degrees within which a plane lies along the hole."""


class Sums(NamedTuple):
    """For each of some ranges of depth. Sums over several ranges add."""

    length: np.ndarray
    """Imaged metres."""
    fractures: np.ndarray
    weight: np.ndarray
    """Of the fractures whose weight is known, which number `weighed`."""
    weighed: np.ndarray
    opening: np.ndarray
    """The weighted apertures in metres, of the fractures that number `opened`."""
    opened: np.ndarray
    squares: np.ndarray
    """Of the weights."""

    @property
    def p10(self) -> np.ndarray:
        return self.fractures / np.where(self.length > TOUCHING, self.length, np.nan)

    @property
    def p32(self) -> np.ndarray:
        """A fracture with no attitude weighs as much as its neighbours do on average."""
        mean_weight = self.weight / np.where(self.weighed > 0, self.weighed, np.nan)
        return self.p10 * np.where(self.fractures > 0, mean_weight, 0)

    def p32_range(self, next_weight: float) -> tuple[np.ndarray, np.ndarray]:
        """The 90 % gamma interval of a weighted count (Fay and Feuer, 1997).

        Its upper end allows for one more fracture, of `next_weight`, so a zone with none has a range too.
        """
        from scipy.special import gammaincinv

        length = np.where(self.length > TOUCHING, self.length, np.nan)
        variance = self.squares * self.fractures / np.maximum(self.weighed, 1) / length**2

        def quantile(mean: np.ndarray, variance: np.ndarray, share: float) -> np.ndarray:
            with np.errstate(divide="ignore", invalid="ignore"):
                return np.where(mean == 0, 0, gammaincinv(mean**2 / variance, share) * variance / mean)

        more = next_weight / length
        return quantile(self.p32, variance, 0.05), quantile(self.p32 + more, variance + more**2, 0.95)

    @property
    def porosity(self) -> np.ndarray:
        """Unknown where there are fractures, and none of them has an aperture."""
        known = (self.length > TOUCHING) & ((self.opened > 0) | (self.fractures == 0))
        return self.opening / np.where(known, self.length, np.nan)


def terzaghi_weights(poles: np.ndarray, hole: np.ndarray, least_angle: float) -> np.ndarray:
    """A hole meets fewer of the planes that lie along it: by the sine of the angle between them."""
    return 1 / np.maximum(np.abs((poles * hole).sum(axis=1)), np.sin(np.radians(least_angle)))


def share_along_hole(well: Well, picks: Picks) -> float:
    """A hole seldom meets such planes, so many of them show that the azimuths are misread. NaN with no survey."""
    crossing = np.abs((poles_of(picks.dip, picks.dip_direction) * hole_direction(well, picks.depth)).sum(axis=1))
    known = crossing[np.isfinite(crossing)]
    return float(np.mean(known < np.sin(np.radians(ALONG_HOLE)))) if well.path and len(known) else np.nan


def is_counted(picks: PickList, types: Sequence[str]) -> np.ndarray:
    if not types:
        return picks.is_fracture
    wanted = set(map(same_form, types))
    return np.array([same_form(name) in wanted for name in picks.types.tolist()], bool)


class Scanline:
    """A well's counted fractures, from the top down, and the stretches that were searched for them."""

    def __init__(self, well: Well, settings: FractureSettings) -> None:
        self.well, self.is_directed = well, bool(well.path) or settings.vertical
        self.stretches, self.basis = imaged(well, settings)
        every = PickList.of(well)
        counted = is_counted(every, settings.types)
        self.other_types = every.types[~counted]
        candidates = every.take(counted)
        repeated, is_imaged = _repeated(candidates), self._is_imaged(candidates.depth)
        self.repeats, self.not_imaged = int(repeated.sum()), int((~is_imaged & ~repeated).sum())
        self.picks = candidates.take(is_imaged & ~repeated)
        self.poles = poles_of(self.picks.dip, self.picks.dip_direction)
        self.weights = terzaghi_weights(self.poles, hole_direction(well, self.picks.depth), settings.least_angle)

    def sums(self, top: np.ndarray, base: np.ndarray) -> Sums:
        """A range holds a fracture at its top, and one at its base only where the image ends there."""
        depth = self.picks.depth
        at_an_end = np.isin(depth, self.stretches.base)
        depth = np.sort(np.where(at_an_end, np.nextafter(depth, -np.inf), depth))
        first, last = np.searchsorted(depth, top), np.searchsorted(depth, base)

        def total(values: np.ndarray) -> np.ndarray:
            running = np.r_[0, np.nancumsum(values)]
            return running[last] - running[first]

        ends = self.stretches.top[0], self.stretches.base[-1]
        length = thickness_between(self.stretches.top, self.stretches.base, top.clip(*ends), base.clip(*ends))
        opening = self.weights * self.picks.aperture / 1000
        weighed, opened = np.isfinite(self.weights), np.isfinite(opening)
        totals = (total(each) for each in (self.weights, weighed, opening, opened, self.weights**2))
        return Sums(self.well.to_metres(length), last - first, *totals)

    def _is_imaged(self, depth: np.ndarray) -> np.ndarray:
        return (self.stretches.rows_at(depth) >= 0) | np.isin(depth, self.stretches.base)


def _repeated(picks: PickList) -> np.ndarray:
    """Picks that another table has too, as when a file is imported again after a revision."""
    first_in: dict[bytes, str] = {}
    planes = np.nan_to_num(np.c_[picks.depth, picks.dip, picks.dip_direction], nan=-1).round(2)
    rows = zip(planes, picks.table.tolist(), strict=True)
    return np.array([first_in.setdefault(plane.tobytes(), table) != table for plane, table in rows], bool)
