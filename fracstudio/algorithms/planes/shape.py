"""The shape of a cloud of events, from its covariance."""

from typing import Literal

import numpy as np

from fracstudio.algorithms.planes import limits

Verdict = Literal["plane", "line", "diffuse"]

MEDIAN_TO_SIGMA = 1.48
TILES = 7
"""Along each side of a plane, for counting its events."""


def principal_axes(covariance: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Standard deviations, largest first, and their directions as rows, for one covariance (3, 3) or a stack."""
    variances, vectors = np.linalg.eigh(covariance)
    axes = np.swapaxes(vectors, -1, -2)[..., ::-1, :]
    # A direction's sign must not hang on rounding: any fixed oblique vector settles it.
    axes = np.where(axes @ [[0.62], [0.53], [0.58]] < 0, -axes, axes)
    return np.sqrt(np.maximum(variances[..., ::-1], 0)), axes


def verdict_of(spreads: np.ndarray) -> Verdict:
    """The shape of a cloud with these standard deviations, largest first."""
    long, wide, thick = np.maximum(spreads, limits.ROUNDING * spreads[0])
    return "plane" if wide > limits.FLAT * thick else "line" if long > limits.FLAT * wide else "diffuse"


def core_share(across: np.ndarray, thickness: float) -> float:
    """The thickness by the median distance from a plane, which long tails do not swell, as a share of `thickness`."""
    return float(np.clip(MEDIAN_TO_SIGMA * np.median(np.abs(across)) / (thickness or 1), limits.THINNEST_CORE, 1))


def beyond_chance(flatness: float, count: int) -> float:
    """A flatness, less what so few events may have by chance."""
    return float(flatness / (1 + limits.FLAT_BY_CHANCE / np.sqrt(count)))


def tiles_of(local: np.ndarray) -> np.ndarray:
    """Each event's tile, from its place along the plane's length and width. Both are in standard deviations."""
    return (np.clip(np.floor(local[:, :2] + TILES / 2), 0, TILES - 1) @ [TILES, 1]).astype(int)


def may_be_a_bed(dip: float, flatness: float, local: np.ndarray) -> bool:
    """Whether a sheet is gentle, and too thick or too lumpy to be told from fractures side by side in one bed.

    `local` has its events along its length and width, in standard deviations.
    """
    if dip >= limits.GENTLE:
        return False
    if flatness <= (limits.GENTLE_SHEET if dip > limits.LEVEL else limits.LEVEL_SHEET):
        return True
    # How much lumpier than a normal distribution the events lie, in nats an event.
    parts = np.unique(tiles_of(local), return_counts=True)[1] / len(local)
    entropy = -parts @ np.log(parts) + len(parts) / len(local)
    unevenness = np.log(2 * np.pi * np.e * (1 + 1 / 12)) - entropy
    return bool(dip <= limits.LUMPY_BED_DIP and unevenness >= limits.LUMPY_BED)


def trend_of(covariance: np.ndarray) -> np.ndarray:
    """The azimuth, from 0 to 180, in which a cloud is longest on the map; for one covariance or a stack."""
    doubled = np.arctan2(2 * covariance[..., 0, 1], covariance[..., 1, 1] - covariance[..., 0, 0])
    return np.round(np.degrees(doubled) / 2, 10) % 180


def within_angle(normals: np.ndarray, normal: np.ndarray, degrees: float) -> np.ndarray:
    """Which planes are within this angle of one other, by their unit normals."""
    return np.abs(normals @ normal) > np.cos(np.radians(degrees))
