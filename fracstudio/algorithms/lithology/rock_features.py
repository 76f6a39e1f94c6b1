"""Logs made ready for learning lithology: standardised, with gaps bridged, and cut into beds."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

MOST_CELLS = 20_000
FINEST = 0.1
"""Metres. No log resolves thinner beds, so closer samples are averaged."""
GAP_STEPS = 2.5
GAP_JUMP = 20.0
"""What an unlogged stretch adds to the warped depth: more than any contact."""
VARIANCE = 5
"""Features are scaled to vary this much in all, so that a distance means the same however many logs there are."""


def smooth(values: np.ndarray, sigma: float, order: int = 0) -> np.ndarray:
    return gaussian_filter1d(values, sigma, axis=0, order=order, mode="nearest")


def standardise(X: np.ndarray) -> np.ndarray:
    """(n, curves) with NaN for gaps -> z-scores with no gaps. A curve that is empty or constant becomes zero.

    Spikes are clipped, and a positive curve with a long upper tail, such as resistivity, is taken as a logarithm.
    A gap takes the value that the curves which are present there lead one to expect.
    """
    Z, present = np.zeros(X.shape), np.isfinite(X)
    for column, rows in enumerate(present.T):
        if rows.any():
            low, middle, high = np.percentile(X[rows, column], [0.5, 50, 99.5])
            values = X[rows, column].clip(low, high)
            if 0 < 5 * low < high and high - middle > 4 * (middle - low) and high / middle > (middle / low) ** 0.7:
                values = np.log(values)
            if np.ptp(values):
                Z[rows, column] = (values - values.mean()) / values.std()
    return Z if present.all() else _fill_gaps(Z, present)


def _fill_gaps(Z: np.ndarray, present: np.ndarray) -> np.ndarray:
    """A few rounds of conditional means under one Gaussian, a pattern of gaps at a time."""
    order = np.lexsort(present.T)
    groups = np.split(order, np.flatnonzero(np.diff(present[order], axis=0).any(axis=1)) + 1)
    for _ in range(4):
        covariance = Z.T @ Z / len(Z) + 0.05 * np.eye(Z.shape[1])
        for rows in groups:
            known = present[rows[0]]
            if known.any() and not known.all():
                slopes = np.linalg.solve(covariance[np.ix_(known, known)], covariance[np.ix_(known, ~known)])
                Z[np.ix_(rows, ~known)] = Z[np.ix_(rows, known)] @ slopes
    return Z


def change(Z: np.ndarray) -> np.ndarray:
    """How much each sample differs from the one above, with a mean of 1 unless nothing changes."""
    steps = np.r_[0, np.linalg.norm(np.diff(Z, axis=0), axis=1) ** 1.5]
    return steps / (steps.mean() or 1)


def spread(Z: np.ndarray) -> np.ndarray:
    """A running sum to space things by: thin beds get more of it than their thickness would give them."""
    return np.cumsum(0.3 + 0.7 * smooth(change(Z), 4))


def cell_starts(Z: np.ndarray, depth: np.ndarray, finest: float) -> np.ndarray:
    """The first row of each cell. A cell is one sample, unless samples are very many or closer than `finest`."""
    step = _usual_step(depth)
    stride = max(round(finest / step), 1) if step else 1
    starts = np.arange(0, len(Z), stride)
    if len(starts) > MOST_CELLS:
        along = spread(Z)
        starts = np.unique(np.searchsorted(along, np.arange(MOST_CELLS) * along[-1] / MOST_CELLS))
    return np.union1d(starts, np.flatnonzero(after_gap(depth)))


def after_gap(depth: np.ndarray) -> np.ndarray:
    return np.r_[False, np.diff(depth) > max(GAP_STEPS * _usual_step(depth), 0.001 * np.ptp(depth))]


def contacts(Z: np.ndarray, gaps: np.ndarray) -> np.ndarray:
    """The steps of warped depth, which barely moves inside a bed and jumps at a contact."""
    steps = change(Z)
    padded = np.pad(steps, 1)
    steps = steps * np.where((steps >= padded[:-2]) & (steps >= padded[2:]), 1, 0.4)
    return steps / (steps.mean() or 1) + 0.05 + GAP_JUMP * gaps


def with_shape(Z: np.ndarray) -> np.ndarray:
    """The logs, how they stand out from the rock around, and their mean over a bed or so."""
    return np.c_[Z, Z - smooth(Z, 8), 0.5 * smooth(Z, 3)]


def scale_for(features: np.ndarray) -> float:
    return np.sqrt(VARIANCE / (features.var(axis=0).sum() or 1))


def decay(distance: np.ndarray) -> np.ndarray:
    """exp(-distance), kept clear of the tiny numbers that processors are slow with."""
    return np.exp(-np.minimum(distance, 20))


def likeness(distance: np.ndarray) -> np.ndarray:
    """From 1 to 0 as features part: Matern's kernel of order 3/2."""
    return (1 + distance) * decay(distance)


def evenly(rows: np.ndarray, count: int) -> np.ndarray:
    """Up to so many of these rows, evenly spaced among them."""
    return rows[np.unique(((np.arange(count) + 0.5) * len(rows) / count).astype(int))]


def z_score(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / (values.std() or 1)


def _usual_step(depth: np.ndarray) -> float:
    return float(np.median(np.diff(depth))) if len(depth) > 1 else 0.0
