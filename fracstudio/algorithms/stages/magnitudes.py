"""Seismic moment, and the Gutenberg-Richter law: completeness and the b-value."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

BIN = 0.1
MC_CORRECTION = 0.2
"""The fullest bin lies below the magnitude of completeness by about this (Woessner and Wiemer, 2005)."""
LEAST_FOR_B = 50
"""With fewer events at or above Mc, b is not given."""
SHEAR_MODULUS = 30e9
"""Pa: the value that McGarr (2014) takes."""


class BValue(NamedTuple):
    mc: float
    events: int
    """Those at or above `mc`."""
    b: float
    """NaN if the events are too few, or all of one size."""
    error: float
    """One standard deviation."""


def moment(magnitude: np.ndarray) -> np.ndarray:
    """N m, from moment magnitudes."""
    return 10 ** (1.5 * magnitude + 9.1)


def cumulative_moment(time: np.ndarray, magnitude: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The events' times in order, and the N m released up to each."""
    order = np.argsort(time, kind="stable")
    return time[order], np.nancumsum(moment(magnitude[order]))


def mcgarr_moment(volume: np.ndarray | float) -> np.ndarray | float:
    """McGarr's (2014) bound G V, in N m, on the moment that injecting these m3 can release."""
    return SHEAR_MODULUS * volume


def _bins(magnitude: np.ndarray) -> np.ndarray:
    """Each known magnitude's bin, counted from magnitude 0. Halves go up, whatever their floating-point error."""
    return np.floor(magnitude[np.isfinite(magnitude)] / BIN + 0.5 + 1e-9)


def frequency_magnitude(magnitude: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The magnitudes of the bins that hold events, the count in each, and the count in or above each."""
    bins, counts = np.unique(_bins(magnitude), return_counts=True)
    return bins * BIN, counts, np.cumsum(counts[::-1])[::-1]


def completeness(magnitude: np.ndarray) -> float:
    """Mc by maximum curvature; NaN if there are no magnitudes."""
    bins, counts, _ = frequency_magnitude(magnitude)
    return round(float(bins[np.argmax(counts)]) + MC_CORRECTION, 6) if len(bins) else np.nan


def b_value(magnitude: np.ndarray, mc: float | None = None) -> BValue:
    """By maximum likelihood for binned magnitudes (Tinti and Mulargia, 1987), with Shi and Bolt's (1982) error."""
    mc = completeness(magnitude) if mc is None else mc
    bins, lowest = _bins(magnitude), np.ceil(mc / BIN - 1e-6)
    excess = (bins[bins >= lowest] - lowest) * BIN
    if len(excess) < LEAST_FOR_B or not np.ptp(excess):
        return BValue(mc, len(excess), np.nan, np.nan)
    b = np.log1p(BIN / excess.mean()) / (BIN * np.log(10))
    error = np.log(10) * b**2 * excess.std() / np.sqrt(len(excess) - 1)
    return BValue(mc, len(excess), float(b), float(error))


def b_against_mc(magnitude: np.ndarray) -> list[BValue]:
    """b with each bin in turn as Mc, while there are events enough. It levels off where the law holds."""
    bins, _, above = frequency_magnitude(magnitude)
    return [b_value(magnitude, float(mc)) for mc in bins[above >= LEAST_FOR_B]]
