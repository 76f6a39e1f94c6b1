"""The direction of the greatest horizontal stress, SHmax, from focal mechanisms by Michael's (1984) linear method.

The method solves for the traceless stress tensor whose shear traction on each fault is that fault's unit slip.
Vectors are (n, 3), east, north and up. Tension is positive.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np

FEWEST = 15
"""Mechanisms. The World Stress Map asks so many of its best inversions."""
LEEWAY = 30.0
"""Degrees. Of one kind of mechanism the method returns the P axis, and the stress may lie so far from it: faults slip
at 15 to 75 degrees to the stress. No count of such mechanisms narrows that (McKenzie 1969)."""
AMPLE_VARIETY = 45.0
"""Degrees. Mechanisms that differ so much leave no such leeway (Hardebeck and Hauksson 2001)."""
LEAST_LEEWAY = 7.0
"""Degrees that remain where the fault planes are not known. Fitting auxiliary planes turns the answer one way, which
no resampling shows."""
ERROR_PER_MISFIT = 3.0
"""A mechanism's error is a turn about three axes. The misfit of its better plane shows only the lesser of two."""
LARGEST_ERROR = 25.0
"""Degrees. Good mechanisms are no worse, so any more misfit comes from not knowing which planes slipped."""
WORST_MISFIT = 45.0
"""Degrees between slip and traction, on average. Beyond it no one stress explains the slips (Michael 1991)."""
WIDEST = 50.0
"""Degrees, of an interval that still says something. It is the World Stress Map's limit of 25 each way."""
RESAMPLES = 300
MOST_RESAMPLED = 2600
"""Of more mechanisms, so many are drawn. The interval is then wider than it need be, and still only a few degrees."""

Doubt = Literal["", "few", "alike", "mixed", "wide"]

# Orthonormal, so that what the faults leave open is settled alike in every direction.
_TRACELESS = np.array(
    [
        np.diag([1, -1, 0]),
        np.diag([1, 1, -2]) / np.sqrt(3),
        [[0, 1, 0], [1, 0, 0], [0, 0, 0]],
        [[0, 0, 1], [0, 0, 0], [1, 0, 0]],
        [[0, 0, 0], [0, 0, 1], [0, 1, 0]],
    ]
)


@dataclass(frozen=True)
class Stress:
    """Angles are degrees. Where there is a `doubt`, SHmax and the shape ratio are NaN."""

    count: int
    doubt: Doubt
    shmax: float = np.nan
    """The azimuth, from 0 to 180."""
    interval: tuple[float, float] = (np.nan, np.nan)
    """90 %, unwrapped so that it holds `shmax`."""
    shape_ratio: float = np.nan
    """R = (S1 - S2) / (S1 - S3), where S1 is the greatest compression."""
    steepest: int = 0
    """Which of S1, S2 and S3 is nearest the vertical: 1 in normal faulting, 2 in strike-slip and 3 in reverse."""
    misfit: float = np.nan


def invert(normals: np.ndarray, slips: np.ndarray, is_fault: np.ndarray | None = None) -> Stress:
    """`is_fault` marks the planes that are known to have slipped. Any other may be its event's auxiliary plane."""
    count = len(normals)
    if count < FEWEST:
        return Stress(count, "few")
    is_fault = np.zeros(count, bool) if is_fault is None else is_fault
    listed, auxiliary = _equations(normals, slips), _equations(slips, normals)
    tensor = _solved(listed.sum(axis=0))
    misfits = _misfits(tensor, normals, slips)
    misfit = float(np.where(is_fault, misfits[0], misfits.min(axis=0)).mean())
    if misfit > WORST_MISFIT:
        return Stress(count, "mixed", misfit=misfit)
    shmax = float(_shmax(tensor))
    # Errors make mechanisms differ too, and that tells nothing of the stress.
    error = ERROR_PER_MISFIT * _misfits(_solved((listed + auxiliary).sum(axis=0)), normals, slips).min(axis=0).mean()
    variety = max(_variety(normals, slips) ** 2 - min(error, LARGEST_ERROR) ** 2, 0) ** 0.5
    leeway = LEEWAY * max(1 - variety / AMPLE_VARIETY, 0)
    # An error in the tensor turns SHmax the more, the less the two horizontal stresses differ.
    whole, level = np.ptp(np.linalg.eigvalsh(tensor)), np.ptp(np.linalg.eigvalsh(tensor[:2, :2]))
    bias = max(leeway, LEAST_LEEWAY * np.mean(~is_fault)) * whole / max(level, 1e-9)
    turns = _turns(listed, np.where(is_fault[:, None, None], listed, auxiliary), shmax)
    below, above = np.hypot(turns, bias).tolist()
    if below + above > WIDEST:
        return Stress(count, "alike" if 4 * leeway > WIDEST else "wide", misfit=misfit)
    (first, second, third), axes = np.linalg.eigh(tensor)
    ratio, steepest = float((first - second) / (first - third)), int(np.abs(axes[2]).argmax()) + 1
    return Stress(count, "", shmax, (shmax - below, shmax + above), ratio, steepest, misfit)


def _equations(normals: np.ndarray, slips: np.ndarray) -> np.ndarray:
    """(n, 5, 6): each fault's part of the normal equations, with their right side as the last column."""
    tractions = (normals @ _TRACELESS).transpose(1, 0, 2)
    shears = tractions - (tractions @ normals[:, :, None]) * normals[:, None]
    return shears @ np.concatenate([shears, slips[:, None]], axis=1).transpose(0, 2, 1)


def _solved(equations: np.ndarray) -> np.ndarray:
    """The tensor, for one system or a stack."""
    parts = np.linalg.pinv(equations[..., :5], hermitian=True) @ equations[..., 5:]
    return np.tensordot(parts[..., 0], _TRACELESS, 1)


def _shmax(tensor: np.ndarray) -> np.ndarray:
    """The level direction of greatest compression, which need not be a principal axis's (Lund and Townend 2007)."""
    return np.degrees(np.arctan2(-2 * tensor[..., 0, 1], tensor[..., 0, 0] - tensor[..., 1, 1])) / 2 % 180


def _misfits(tensor: np.ndarray, normals: np.ndarray, slips: np.ndarray) -> np.ndarray:
    """(2, n) degrees between slip and shear traction, on the listed planes and on the auxiliary ones."""
    tractions = np.array([normals, slips]) @ tensor
    along, across = (tractions * [slips, normals]).sum(axis=2), (tractions * np.cross(normals, slips)).sum(axis=2)
    return np.degrees(np.arctan2(np.abs(across), along))


def _variety(normals: np.ndarray, slips: np.ndarray) -> float:
    """The root mean square of Kagan's (1991) angle, the least turn from the mean mechanism to each."""
    pressure, _, tension = np.linalg.eigh(normals.T @ slips + slips.T @ normals)[1].T
    null = np.cross(pressure, tension)
    own_pressure, own_tension = (normals - slips) / np.sqrt(2), (normals + slips) / np.sqrt(2)
    cosines = np.c_[own_pressure @ pressure, own_tension @ tension, np.cross(own_pressure, own_tension) @ null]
    traces = (cosines @ np.array([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]).T).max(axis=1)
    return float(np.degrees(np.sqrt(np.mean(np.arccos(((traces - 1) / 2).clip(-1, 1)) ** 2))))


def _turns(listed: np.ndarray, other: np.ndarray, shmax: float) -> tuple[float, float]:
    """The interval's ends, from `shmax`, by a bootstrap that also draws the unknown fault planes (Michael 1987)."""
    rng = np.random.default_rng(0)
    some = rng.permutation(len(listed))[:MOST_RESAMPLED]
    listed, other = listed[some], other[some]
    weights = rng.standard_exponential((RESAMPLES, len(some)))
    # A list may name the fault first always, never or by chance, so each draw swaps its own share of the planes.
    swapped = rng.random(weights.shape) < rng.random((RESAMPLES, 1))
    systems = np.tensordot(weights, listed, 1) + np.tensordot(weights * swapped, other - listed, 1)
    low, high = np.quantile((_shmax(_solved(systems)) - shmax + 90) % 180 - 90, [0.05, 0.95]).tolist()
    return min(low, 0), max(high, 0)
