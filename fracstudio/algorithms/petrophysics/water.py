"""Finding the water legs of a well, and of a field.

Hydrocarbons only raise the apparent water resistivity, Rwa. So among beds at about one depth, those with the lowest Rwa
hold water, if any do. Every resistivity here is at one reference temperature, and depths are vertical.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from fracstudio.algorithms.petrophysics.windows import Stretches, median_rows, percentile

BED, THINNEST_BED = 4.0, 1.0
"""In metres. A well is read in beds of this length, each by the median of its samples."""
REACH, SHALE_REACH = 250.0, 100.0
"""In metres: how far above and below a stretch its water is looked for, in reservoir rock and in shale."""
SAME_WATER = 1.4
"""Beds within this factor of one Rwa are taken to hold the same water. Sw is 0.85 at this factor."""
LEAST_SCATTER = 1.2
"""Even beds that hold only water differ in Rwa by this factor, since their porosity is in error by a tenth."""
FEWEST_BEDS_OF_ZONE = 3
"""With fewer wet beds, a zone takes the water of the zones beside it."""
SHALE_AGREES, SHALE_DISAGREES = 1.5, 4.0
"""Shale is always wet. Rock whose Rwa is within the first factor of its shales' is wet too; beyond the second, not."""
FIELD_AGREES = 2.0
"""A well's lowest Rwa is its water if it lies within this factor of the field's."""
BEST_ROCK = 0.65
"""The best rock has at least this share of the highest porosity nearby."""
BELOW_SHALE, MOST_SHALE_RESISTIVITY = 0.9, 6.0
"""Rock that conducts better than a conductive shale beside it holds water."""
LEAST_SHALE_POROSITY = 0.12
"""Only soft shale reads the Rwa of the sands beside it."""


class Beds(NamedTuple):
    depth: np.ndarray
    zone: np.ndarray
    rwa: np.ndarray
    porosity: np.ndarray
    rt: np.ndarray
    """As logged, and so at the rock's own temperature."""

    def take(self, chosen: np.ndarray) -> Beds:
        return Beds(*(each[chosen] for each in self))

    def near(self, depth: float, reach: float) -> Beds:
        return self.take(np.abs(self.depth - depth) <= reach)


class Legs(NamedTuple):
    """What a well's own logs say of its water, for each stretch. NaN where they say nothing."""

    lowest: np.ndarray
    """The Rwa of the wettest reservoir rock nearby."""
    shale: np.ndarray
    """That of the shales nearby."""
    is_proven: np.ndarray
    """Whether the shales show that the wettest rock holds only water."""

    @property
    def is_doubted(self) -> np.ndarray:
        return (self.lowest > SHALE_DISAGREES * self.shale) & ~self.is_proven


def beds_of(samples: Beds, chosen: np.ndarray, stretches: Stretches, step: float) -> Beds:
    """The chosen samples in beds, each of which is stood for by its sample of median Rwa."""
    rows = np.flatnonzero(chosen & (samples.rwa > 0))
    stretch = np.searchsorted(stretches.start, rows, side="right") - 1
    # A bed is named by its first row, and ends where its stretch does.
    first_rows = rows - (rows - stretches.start[stretch]) % max(round(BED / step), 1)
    medians, counts = median_rows(first_rows, samples.rwa[rows])
    return samples.take(rows[medians[counts * step >= THINNEST_BED]])


def wettest(rwa: np.ndarray) -> float:
    """The middle of the lowest cluster of values. The very lowest is noise, so the search climbs from just above it.

    Only noise puts a bed below the water's Rwa, while a little oil puts one above it. So the scatter below says how
    wide the cluster is. A wider one would take in the beds with some oil, and Rw would climb with them.
    """
    rwa = np.sort(rwa)
    level = rwa[min(len(rwa) // 4, 1 + len(rwa) // 25)]
    for _ in range(2):
        # The level is still below the middle, so the cluster reaches twice as far above it as below.
        reach = np.clip((level / rwa[0]) ** 2, LEAST_SCATTER, SAME_WATER)
        level = percentile(rwa[rwa <= reach * level], 50)
    return float(level)


def legs_of(reservoir: Beds, shale: Beds, depths: np.ndarray, zones: np.ndarray) -> Legs:
    """For stretches at these depths and in these zones."""
    lowest, of_shale = np.full((2, len(depths)), np.nan)
    is_proven, soft = np.zeros(len(depths), bool), shale.take(shale.porosity >= LEAST_SHALE_POROSITY)
    for place, (depth, zone) in enumerate(zip(depths, zones, strict=True)):
        near, beside = reservoir.near(depth, REACH), soft.near(depth, SHALE_REACH)
        if len(beside.rwa) >= 2:
            of_shale[place] = wettest(beside.rwa)
        if not len(near.rwa):
            continue
        # Clay and a low cementation exponent lower the Rwa of poor rock. So the best rock decides, if it is wet.
        best = near.take(near.porosity >= BEST_ROCK * percentile(near.porosity, 90))
        is_proven[place] = _is_plainly_wet(best, shale)
        near = best if is_proven[place] else near
        lowest[place] = wettest(near.rwa)
        # A zone that has wet beds of its own goes by those.
        own = near.rwa[(near.zone == zone) & (near.rwa <= SAME_WATER * lowest[place])]
        if len(own) >= FEWEST_BEDS_OF_ZONE:
            lowest[place] = wettest(own)
    return Legs(lowest, of_shale, is_proven | (lowest <= SHALE_AGREES * of_shale))


def _is_plainly_wet(beds: Beds, shale: Beds) -> bool:
    """If much of the rock holds oil, its wettest part proves nothing, since that may be a zone of transition."""
    level = wettest(beds.rwa)
    if percentile(beds.rwa, 75) > FIELD_AGREES * level:
        return False
    beds = beds.take(beds.rwa <= level)
    in_shale = percentile(shale.near(percentile(beds.depth, 50), SHALE_REACH).rt, 50)
    return in_shale <= MOST_SHALE_RESISTIVITY and percentile(beds.rt, 50) <= BELOW_SHALE * in_shale


def are_wet(lowest: np.ndarray, is_proven: np.ndarray) -> np.ndarray:
    """Which of several wells, each with its lowest Rwa at about one depth, have a water leg there."""
    return is_proven | (lowest <= FIELD_AGREES * np.quantile(lowest, 0.1, method="lower"))
