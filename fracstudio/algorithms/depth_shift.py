"""The depth shift that best lines samples up with a log, for the whole core and for each run."""

from dataclasses import dataclass

import numpy as np

FEWEST = 6
"""Fewer samples than this say nothing about a shift."""
AS_LIKELY = 1 / 3
"""Samples stay where they were if that is at least this share as likely as the best shift."""


@dataclass(frozen=True)
class Match:
    shift: float
    doubt: float
    """How far off the shift may be: the root mean square distance of the other shifts, by their likelihood."""


def correlations(log: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Pearson's r of `values` (n,) with each row of `log` (shifts, n), which may hold NaN; 0 where it is undefined."""
    known = np.isfinite(log)
    count = np.maximum(known.sum(axis=1, keepdims=True), 1)
    a, b = (np.where(known, each, 0) for each in (log, values))
    a, b = (known * (each - each.sum(axis=1, keepdims=True) / count) for each in (a, b))
    spread = np.sqrt((a**2).sum(axis=1) * (b**2).sum(axis=1))
    return np.where(count[:, 0] >= FEWEST, (a * b).sum(axis=1) / np.where(spread > 1e-12, spread, np.inf), 0)


def support(log: np.ndarray, values: np.ndarray, sign: float) -> np.ndarray:
    """The log likelihood of each shift. A sample counts as half, since neighbours are alike."""
    r = np.clip(sign * correlations(log, values), 0, 0.999)
    return -np.isfinite(log).sum(axis=1) / 4 * np.log(1 - r**2)


def best_sign(log: np.ndarray, values: np.ndarray) -> float:
    """1 if the samples rise with the log, -1 if they fall."""
    return max((1.0, -1.0), key=lambda sign: support(log, values, sign).max())


def match_runs(
    log: np.ndarray, values: np.ndarray, sign: float, runs: list[np.ndarray], shifts: np.ndarray, pull: float
) -> list[Match]:
    """The shift of each run, given by its rows. A run strays about `pull` from the whole core's shift.

    `log` (shifts, n) is what the log reads at each sample after each of the `shifts`.
    """
    whole = _best(shifts, support(log, values, sign), pull)
    if len(runs) == 1:
        return [whole]
    prior = -0.5 * (shifts - whole.shift) ** 2 / (pull**2 + whole.doubt**2)
    return [_best(shifts, support(log[:, rows], values[rows], sign) + prior, pull) for rows in runs]


def _best(shifts: np.ndarray, likelihood: np.ndarray, pull: float) -> Match:
    """The middle of the highest peak, which noise moves less than the very top; or no shift, if that is as likely."""
    weight = np.exp(likelihood - likelihood.max())
    near = np.abs(shifts - shifts[likelihood.argmax()]) <= pull / 2
    shift = 0.0 if weight[np.abs(shifts).argmin()] > AS_LIKELY else np.average(shifts[near], weights=weight[near])
    return Match(round(float(shift), 2) + 0.0, float(np.sqrt(np.average((shifts - shift) ** 2, weights=weight))))


def best_lag(log: np.ndarray, values: np.ndarray) -> tuple[float, float]:
    """The row of `log` (shifts, n) that agrees best with `values`, to a fraction of a row, and how well: |r|.

    It is 0 well if the best row is the first or the last, since the peak may then lie beyond them.
    """
    r = correlations(log, values)
    best = int(np.abs(r).argmax())
    if best in (0, len(r) - 1):
        return float(best), 0.0
    # The top of the parabola through the three best. Trying shifts between samples would favour those that blur.
    before, peak, after = np.sign(r[best]) * r[best - 1 : best + 2]
    return best + float(0.5 * (before - after) / (before - 2 * peak + after)), float(peak)
