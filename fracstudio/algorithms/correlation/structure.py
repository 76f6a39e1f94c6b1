"""What the picks alone say: the order of the tops, and roughly where each lies in another well."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

NEAREST = 24
"""Wells that a guess rests on."""
FEWEST_FOR_A_DIP = 6
NEAR = 100.0
"""In metres. It is added to distances, so that a twin well does not outweigh all the others without bound."""
UNKNOWN_DISTANCE = 5000.0
MOST_TESTED = 30
"""Picked wells that are left out in turn."""
GOLDEN_RATIO = 1.618034
FEWEST_MISSES = 3
TOUCHING = 0.01
"""In metres. Tops that are closer than this say less about their order."""


def distances(places: np.ndarray, place: np.ndarray) -> np.ndarray:
    """From each of (n, 2) places to one. A well with no position is as far as the farthest."""
    apart = np.hypot(*(places - place).T)
    known = np.isfinite(apart)
    return np.where(known, apart, apart[known].max() if known.any() else UNKNOWN_DISTANCE)


def lies_above(tops: np.ndarray) -> np.ndarray:
    """From (wells, tops) depths: whether top a lies above top b in most wells, or does so by way of other tops."""
    count = np.zeros((tops.shape[1],) * 2)
    for depths in tops:
        count += np.nan_to_num((depths - depths[:, None]) / TOUCHING).clip(0, 1)
    above = count > count.T
    for between in range(len(above)):  # Warshall's transitive closure
        above |= above[:, between, None] & above[between]
    return np.asarray(above & ~above.T)


def guess(places: np.ndarray, tops: np.ndarray, place: np.ndarray) -> np.ndarray:
    """Each top's depth at a place, from the wells' (wells, tops) depths; NaN for one that no well has."""
    apart, placed = distances(places, place), np.isfinite(places + place).all(axis=1)
    by_distance, guessed = np.argsort(apart, kind="stable"), np.full(tops.shape[1], np.nan)
    for top, depths in enumerate(tops.T):
        wells = by_distance[np.isfinite(depths[by_distance])][:NEAREST]
        if not len(wells):
            continue
        weights = (apart[wells] + NEAR) ** -2.0
        guessed[top] = weights @ depths[wells] / weights.sum()
        wells, weights = wells[placed[wells]], weights[placed[wells]]
        if len(wells) >= FEWEST_FOR_A_DIP:
            # The regional dip is taken out before averaging. A little damping keeps a row of wells from tilting it.
            offsets = places[wells] - place
            centred = offsets - offsets.mean(axis=0)
            spread = centred.T @ centred
            dip = np.linalg.solve(spread + np.eye(2) * (0.01 * spread.trace() + NEAR**2), centred.T @ depths[wells])
            guessed[top] = weights @ (depths[wells] - offsets @ dip) / weights.sum()
    return guessed


def most_picked(is_picked: np.ndarray, wells: Sequence[int]) -> list[int]:
    """At most `MOST_TESTED` of the wells, from all along the list. Those with few of the (wells, tops) picks wait."""
    counts = is_picked[list(wells)].sum(axis=1)
    scattered = np.arange(len(wells)) * GOLDEN_RATIO % 1
    return sorted(wells[row] for row in np.lexsort((scattered, 2 * counts < counts.max(initial=0)))[:MOST_TESTED])


def misses(places: np.ndarray, tops: np.ndarray) -> np.ndarray:
    """(wells, tops): how far each pick lies from the guess that the other wells give."""
    wells = most_picked(np.isfinite(tops), range(len(tops)))
    return np.array([tops[w] - guess(np.delete(places, w, 0), np.delete(tops, w, 0), places[w]) for w in wells])


def usual_misses(missed: np.ndarray) -> np.ndarray:
    """(tops, tops): the mean miss of the thickness between two tops, and on the diagonal that of the top's depth."""
    sizes = np.abs(missed[:, :, None] - missed[:, None, :] * ~np.eye(missed.shape[1], dtype=bool))
    counts = np.isfinite(sizes).sum(axis=0)
    return np.where(counts >= FEWEST_MISSES, np.nansum(sizes, axis=0) / counts.clip(1), np.inf)


def band_for(missed: np.ndarray, least: float, blind: float) -> float:
    """Twice what nearly all guesses miss by. With too few wells to tell, it is `blind`."""
    if np.isfinite(missed).any(axis=1).sum() < FEWEST_MISSES:
        return blind
    return float(np.clip(2 * np.nanquantile(np.abs(missed), 0.95), least, 2 * blind))
