"""Matching one well's logs to another's by dynamic programming over the shift between them.

It is dynamic warping (Hale 2013, Geophysics 78, S105), run from above and from below. The two sums give, at any
sample, the cost of the best match that has each shift there, and so the runners-up as well as the winner.
"""

import numpy as np

from fracstudio.algorithms.compiling import kernel

NEVER = np.float32(1e30)


@kernel("void(f4[:, ::1], f4[:, ::1], f4[:, ::1], f4[:, ::1], f4, f4, f4[:, ::1])", fastmath=True)
def add_misfits(
    picked: np.ndarray,
    picked_known: np.ndarray,
    other: np.ndarray,
    other_known: np.ndarray,
    largest: float,
    unknown: float,
    costs: np.ndarray,
) -> None:
    """Add to costs[row, shift] the mean misfit of the curves, between `picked` at row and `other` at row + shift."""
    rows, shifts = costs.shape
    share = np.float32(1 / len(picked))
    for row in range(rows):
        line = costs[row]
        for curve in range(len(picked)):
            value, is_known = picked[curve, row], picked_known[curve, row]
            values, known = other[curve, row : row + shifts], other_known[curve, row : row + shifts]
            for shift in range(shifts):
                misfit = min(abs(value - values[shift]), largest)
                line[shift] += share * (unknown + is_known * known[shift] * (misfit - unknown))


@kernel("void(f4[:, ::1], f4, b1, i8[::1], f4[:, ::1])", fastmath=True)
def cheapest_arrivals(
    costs: np.ndarray, penalty: float, upward: bool, wanted: np.ndarray, arrivals: np.ndarray
) -> None:
    """For each `wanted` row, the least cost of the rows before it, by the shift with which the match arrives there.

    From one row to the next the shift may rise by any amount but fall by only one, so depths never cross.
    Going `upward` is the same with the rows and the shifts both reversed.
    """
    rows, shifts = costs.shape
    best, total = np.zeros(shifts, np.float32), np.full(shifts + 1, NEVER, np.float32)
    ramp = (np.arange(shifts) * penalty).astype(np.float32)
    for done in range(rows):
        row = rows - 1 - done if upward else done
        for place in range(len(wanted)):
            if wanted[place] == row:
                arrivals[place] = best[::-1] if upward else best
        line = costs[row]
        for shift in range(shifts):
            total[shift] = best[shift] + line[shifts - 1 - shift if upward else shift]
        least = NEVER
        for shift in range(shifts):
            least = min(least, total[shift] - ramp[shift])
            best[shift] = min(least + ramp[shift], total[shift + 1] + penalty)
