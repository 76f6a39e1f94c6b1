"""Where the hole spoils the logs. A washout reads like a fracture, or like porous rock."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from fracstudio.messages import tr
from fracstudio.model import units
from fracstudio.model.logs import Curve
from fracstudio.model.well import Well

POSSIBLE = {
    "density": (1.0, 4.0),
    "neutron": (-0.15, 1.0),
    "sonic": (30, 250),
    "shear": (50, 1200),
    "gr": (0, np.inf),
    "pe": (0.1, np.inf),
}
"""What rock can read, in each family's unit."""
GAUGE_POINTS = 30


class Limits(NamedTuple):
    washout: float
    """Caliper over gauge, in inches."""
    correction: float
    """Density correction, in g/cm3."""


def impossible(curve: Curve) -> np.ndarray:
    if curve.family not in POSSIBLE or not units.convertible(curve.unit, curve.kind.unit):
        return np.zeros(len(curve.values), bool)
    (low, high), values = POSSIBLE[curve.family], curve.standard()
    return (values < low) | (values > high)


def hole_curves(well: Well) -> dict[str, Curve]:
    """The caliper, bit size and density correction, where the well has them in a known unit."""
    found = {key: well.preferred_curve(key) for key in ("caliper", "bit", "drho")}
    return {key: curve for key, curve in found.items() if curve and units.convertible(curve.unit, curve.kind.unit)}


def causes(well: Well, logs: Sequence[Curve], depth: np.ndarray, limits: Limits) -> list[tuple[str, np.ndarray]]:
    """Each reason that the well's curves give to distrust the `logs`, and at which of the ascending depths."""
    hole, found = hole_curves(well), list[tuple[str, np.ndarray]]()
    if caliper := hole.get("caliper"):
        washed_out = over_gauge(well, depth) > limits.washout
        found.append((tr("in bad hole (washout on {curve})", curve=caliper.name), washed_out))
    if correction := hole.get("drho"):
        large = np.abs(correction.at(depth).standard()) > limits.correction
        found.append((tr("in bad hole (large {curve})", curve=correction.name), large))
    for curve in logs:
        wrong = impossible(curve)
        if wrong.any():
            touched = replace(curve, values=wrong.astype(float)).at(depth).values > 0
            found.append((tr("in bad hole (impossible {curve})", curve=curve.name), touched))
    return found


def on_logs(well: Well, logs: Sequence[Curve], depth: np.ndarray, limits: Limits) -> np.ndarray:
    """Whether any of the `causes` holds. The user's marks do not count here."""
    return np.any([np.zeros(len(depth), bool), *(flags for _, flags in causes(well, logs, depth, limits))], axis=0)


def over_gauge(well: Well, depth: np.ndarray, reach: float = 30.0) -> np.ndarray:
    """In inches, how much wider the hole is than it was drilled; NaN where there is no caliper.

    Without a bit size, an enlargement longer than about twice `reach`, in metres, counts as a wider hole.
    """
    hole = hole_curves(well)
    if "caliper" not in hole:
        return np.full(len(depth), np.nan)
    gauge = _gauge(well, hole["caliper"], depth, reach)
    if "bit" in hole:
        bit = hole["bit"].at(depth).standard()
        gauge = np.where(bit > 0, bit, gauge)
    return np.asarray(hole["caliper"].at(depth).standard() - gauge)


def _gauge(well: Well, caliper: Curve, depth: np.ndarray, reach: float) -> np.ndarray:
    """The caliper with its bulges shaved off. A low and then a high percentile keep a change of bit in place."""
    known = caliper.depth[caliper.present]
    count = int(np.clip(well.to_metres(known[-1] - known[0]) * GAUGE_POINTS / reach, 2, 20_000))
    grid = np.linspace(known[0], known[-1], count)
    size = np.interp(grid, known, caliper.standard()[caliper.present])
    for rank in (GAUGE_POINTS // 5, -1 - GAUGE_POINTS // 5):
        size = np.sort(sliding_window_view(np.pad(size, GAUGE_POINTS, "reflect"), 2 * GAUGE_POINTS + 1))[:, rank]
    return np.interp(depth, grid, np.maximum(size, np.maximum(np.r_[size[1:], 0], np.r_[0, size[:-1]])))
