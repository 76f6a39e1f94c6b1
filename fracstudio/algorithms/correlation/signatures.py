"""What the logs look like at a top, learnt from the picked wells.

It is Fisher's linear discriminant between the picks and the depths around them. It finds which curves mark each
top, and so places an unconformity, where the beds above differ from well to well but the step in the logs does not.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from fracstudio.algorithms.correlation.boreholes import Logs

EDGES = np.array([-32, -12, -4, 0, 4, 12, 32])
"""In rows from a depth. The logs are averaged between each two."""
AROUND = np.arange(-80, 81, 4)
"""In rows from a pick: the depths that it is told from."""
SHRINKAGE = 0.33
FEWEST_PICKS = 3


def shapes(logs: Logs, rows: np.ndarray) -> np.ndarray:
    """(rows, features): each curve's means above and below these rows. What is not logged counts as average."""
    padded = np.pad(logs.values, ((0, 0), (1, 0)), constant_values=np.nan)
    sums, counts = np.nancumsum(padded, axis=1, dtype=float), np.isfinite(padded).cumsum(axis=1)
    edges = (rows[:, None] + EDGES).clip(0, logs.rows)
    means = np.diff(sums[:, edges]) / np.diff(counts[:, edges]).clip(1)
    return np.asarray(means.transpose(1, 0, 2).reshape(len(rows), -1))


def likeness(examples: Sequence[np.ndarray], candidates: np.ndarray) -> np.ndarray:
    """The log odds that each candidate is the top, up to a constant. An example is the shapes `AROUND` a pick."""
    if len(examples) < FEWEST_PICKS:
        return np.zeros(len(candidates))
    used = candidates.any(axis=0)  # A curve that this well lacks must not take weight from the others.
    around = np.array(examples)[:, :, used]
    picks, others = around[:, len(AROUND) // 2], around.reshape(-1, used.sum())
    spread = np.cov(others.T) + SHRINKAGE * np.eye(used.sum())
    return np.asarray(candidates[:, used] @ np.linalg.solve(spread, picks.mean(axis=0) - others.mean(axis=0)))
