"""Settling a sinusoid that was clicked by hand onto the dark line of the image beneath it."""

from __future__ import annotations

from math import floor, log2

import numpy as np

from fracstudio.algorithms.sinusoids import Sinusoid, fitted
from fracstudio.formats.images.log_tiles import values_of
from fracstudio.model.images import TILE_ROWS, ImageLog

FEWEST_SECTORS, MOST_TILES = 32, 8
SEARCHED_PIXELS, SEARCHED_ROWS = 8, 3
"""The line is sought this far above and below, whichever is more."""
MOVED_PIXELS, MOVED_ROWS = 2, 1
"""Half of it or more is moved by no more than both together, so that it stays on what the user meant."""
LEAST_SEEN = 0.5
"""The share of the way round the hole over which the line must stand out; and half that in each quarter."""
LEAST_CONTRAST = 3
"""By how many times the noise it must be darker than the rock on both sides. A bed's boundary is so on one only."""
IN_LINE = 0.15
"""The share of the searched distance by which its middle may jump from one sector to the next."""
OFFSETS = np.linspace(-1, 1, 33)
ROUNDS = 3


def settled(drawn: Sinusoid, image: ImageLog, per_pixel: float) -> Sinusoid:
    """The best fit to the middle of the dark line, or `drawn` itself where there is no clear line that near."""
    level = min(max(floor(log2(per_pixel / image.step)), 0), image.raster.coarsest)
    step = image.step * 2**level
    reach = max(SEARCHED_PIXELS * per_pixel, SEARCHED_ROWS * step)
    ends = drawn.depth + np.array([-1, 1]) * (drawn.amplitude + 2 * reach)
    first, last = ((ends.clip(image.top, image.base - image.step / 2) - image.top) // (step * TILE_ROWS)).astype(int)
    if image.raster.columns < FEWEST_SECTORS or last - first >= MOST_TILES:
        return drawn
    values = np.vstack([values_of(image, level, number) for number in range(first, last + 1)]).astype(float)
    steps = np.abs(np.diff(values, axis=1))
    if np.isnan(steps).all():
        return drawn
    darkness, noise = values if image.dark_is_high else -values, float(np.nanmedian(steps))
    depths = image.top + (first * TILE_ROWS + np.arange(len(values)) + 0.5) * step
    angles = image.first_angle + (np.arange(values.shape[1]) + 0.5) * 360 / values.shape[1]
    line = drawn
    for _ in range(ROUNDS):
        across = line.at(angles)[:, None] + reach * OFFSETS
        profiles = [np.interp(at, depths, own, np.nan, np.nan) for at, own in zip(across, darkness.T, strict=True)]
        middles = _middles(np.array(profiles), noise)
        seen = np.isfinite(middles)
        if seen.mean() < LEAST_SEEN or min(part.mean() for part in np.array_split(seen, 4)) < LEAST_SEEN / 2:
            return drawn
        line = fitted(angles[seen], line.at(angles[seen]) + reach * middles[seen])
    moved = np.abs(line.at(angles) - drawn.at(angles))
    return line if np.median(moved) <= MOVED_PIXELS * per_pixel + MOVED_ROWS * step and moved.max() < reach else drawn


def _middles(profiles: np.ndarray, noise: float) -> np.ndarray:
    """In each profile across the line, the offset of its darkest part; NaN where it does not stand out."""
    upper, lower = profiles[:, :3].mean(axis=1), profiles[:, -3:].mean(axis=1)
    rock, peak = np.maximum(upper, lower), profiles.max(axis=1)
    weights = (profiles - ((rock + peak) / 2)[:, None]).clip(0)
    stands_out = peak - rock > LEAST_CONTRAST * noise
    middles = weights @ OFFSETS / np.where(stands_out, weights.sum(axis=1), np.nan)
    # Noise has dark specks too, but those of neighbouring sectors do not line up.
    lines_up = np.abs(middles - np.roll(middles, 1)) <= IN_LINE
    return np.where(lines_up & np.roll(lines_up, -1), middles, np.nan)
