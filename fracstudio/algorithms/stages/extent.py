"""How far events reach along one direction, once their location errors are taken out."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

TIP_SHARE = 0.95
"""A side reaches as far as this share of its events."""
LEAST_ON_A_SIDE = 8
LEAST_TRUE_VARIANCE = 0.5
"""A spread is resolved if its variance, less the errors', is this many times theirs."""
STANDARD_ERRORS = 3
"""It must also exceed the errors' variance by this many of its own standard errors."""
NEGLIGIBLE_ERROR = 0.03
"""An error below this share of the spread changes no size."""
BINS, ERROR_CLASSES, ROUNDS = 160, 5, 40


class Extent(NamedTuple):
    """Metres. NaN is not resolved."""

    ahead: float = np.nan
    behind: float = np.nan
    whole: float = np.nan
    """From tip to tip."""


def extent(offsets: np.ndarray, errors: np.ndarray) -> Extent:
    """From the events' signed distances to the origin, and the standard deviations of their errors that way."""
    if not exceeds_errors(offsets, errors):
        return Extent()
    error = float(np.sqrt(np.mean(errors**2)))
    if error > NEGLIGIBLE_ERROR * offsets.std():
        offsets = _deconvolved(offsets, errors)
    ahead, behind = (_tip(side[side > 0], error) for side in (offsets, -offsets))
    if np.isfinite(ahead + behind):
        return Extent(ahead, behind, ahead + behind)
    # The events lie to one side of the origin, and need not begin at it.
    low, high = np.quantile(offsets, [(1 - TIP_SHARE) / 2, (1 + TIP_SHARE) / 2])
    return Extent(ahead, behind, float(high - low))


def exceeds_errors(offsets: np.ndarray, errors: np.ndarray) -> bool:
    """Whether the events are spread more than their errors alone would spread them."""
    noise = np.mean(errors**2)
    by_chance = STANDARD_ERRORS * np.sqrt(2 * np.mean(errors**4) / len(offsets))
    return bool(np.ptp(offsets) > 0 and offsets.var() - noise > max(LEAST_TRUE_VARIANCE * noise, by_chance))


def _tip(distances: np.ndarray, error: float) -> float:
    """A side that is no longer than the error may be only events of the other side, mislocated."""
    if len(distances) < LEAST_ON_A_SIDE:
        return np.nan
    reach = float(np.quantile(distances, TIP_SHARE))
    return reach if reach > error else np.nan


def _deconvolved(offsets: np.ndarray, errors: np.ndarray) -> np.ndarray:
    """As many offsets, spread as the true ones most likely are (Richardson, 1972; Lucy, 1974).

    Subtracting variances would be right only for a bell-shaped cloud. A fracture has sharp tips, and errors move
    those out by more.
    """
    counts, edges = np.histogram(offsets, BINS)
    centres, width = (edges[1:] + edges[:-1]) / 2, edges[1] - edges[0]
    apart = centres[:, None] - centres
    blurs, observed = [], []
    for rows in np.array_split(np.argsort(errors, kind="stable"), ERROR_CLASSES):
        blur = np.exp(-0.5 * apart**2 / max(np.mean(errors[rows] ** 2), (width / 4) ** 2))
        blurs.append(blur / blur[BINS // 2].sum())
        observed.append(np.histogram(offsets[rows], edges)[0])
    blur, counts = np.vstack(blurs), np.concatenate(observed)
    density = np.ones(BINS)
    for _ in range(ROUNDS):
        density *= (counts / (blur @ density).clip(1e-300)) @ blur
        density /= density.sum()
    shares = (np.arange(len(offsets)) + 0.5) / len(offsets)
    return np.interp(shares, np.r_[0.0, np.cumsum(density)], edges)
