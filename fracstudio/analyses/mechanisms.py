"""What a catalog's focal mechanisms say: of the stress, and of the planes that were found among their events."""

from __future__ import annotations

from math import ceil, floor

import numpy as np

from fracstudio.algorithms import stress
from fracstudio.algorithms.stress import Stress
from fracstudio.analyses.caching import cached_by_record
from fracstudio.kinds.mechanisms import AGREEING, couples_of, spread_over
from fracstudio.messages import joined, tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.coordinates import north_of

MOST_INVERTED = 5000
"""More mechanisms than this are thinned evenly."""
REGIMES = {1: tr("normal faulting"), 2: tr("strike-slip"), 3: tr("reverse faulting")}
"""By the principal stress that is nearest the vertical."""
DOUBTS = {
    "few": tr("It takes at least {count} mechanisms.", count=stress.FEWEST),
    "alike": tr("The mechanisms are too much alike. Slip on planes of another attitude would tell."),
    "mixed": tr("No one stress explains these mechanisms."),
    "wide": tr("Its interval is too wide: the mechanisms are too few, or the horizontal stresses nearly equal."),
}


@cached_by_record
def stress_of(catalog: Catalog) -> Stress:
    """In the catalog's own frame. Where an event's plane agrees with a nodal plane, that one is taken as the fault."""
    if catalog.mechanisms is None:
        return Stress(0, "few")
    some = spread_over(np.arange(catalog.mechanisms.count), MOST_INVERTED)
    couples, poles = couples_of(catalog, some), np.zeros((len(catalog.planes) + 1, 3))
    for position, plane in enumerate(catalog.planes):
        if plane.is_reported and plane.verdict == "plane":
            poles[position] = plane.axes[2]
    angles = couples.angles_to(poles[catalog.plane_positions[catalog.mechanisms.rows[some]]])
    is_fault = angles.min(axis=1) <= AGREEING
    return stress.invert(*couples.swapped(is_fault & (angles[:, 1] < angles[:, 0])), is_fault)


def _in_whole_degrees(found: Stress) -> tuple[int, int, int]:
    """SHmax and its interval, which is rounded outward."""
    low, high = found.interval
    return round(found.shmax) % 180, floor(low) % 180, ceil(high) % 180


def stress_in_short(found: Stress) -> str:
    if found.doubt:
        return tr("SHmax is not resolved")
    shmax, low, high = _in_whole_degrees(found)
    return tr("SHmax {shmax:03d}° ({low:03d} to {high:03d}), Michael's method", shmax=shmax, low=low, high=high)


def stress_in_full(catalog: Catalog) -> str:
    found = stress_of(catalog)
    if found.doubt:
        return joined([tr("SHmax is not resolved by Michael's method."), DOUBTS[found.doubt]])
    shmax, low, high = _in_whole_degrees(found)
    return tr(
        "SHmax is {shmax:03d}° from {north} (90 % interval {low:03d} to {high:03d}), "
        "by Michael's linear method on {count:,} mechanisms. The regime is {regime}.",
        shmax=shmax,
        north=north_of(catalog.frame).title,
        low=low,
        high=high,
        count=found.count,
        regime=REGIMES[found.steepest],
    )
