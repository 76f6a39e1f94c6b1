"""The azimuth and the sizes of a stage's cloud of events, allowing for their location errors."""

from __future__ import annotations

from typing import Literal, NamedTuple

import numpy as np

from fracstudio.algorithms.stages.extent import Extent, exceeds_errors, extent

LEAST_EVENTS = 20
"""Fewer give no shape."""
CORE_SHARE, CORE_ROUNDS = 0.75, 4
STRAY_DISTANCE, GROWTH_ROUNDS = 4.5, 12
"""An event is a stray beyond this many standard deviations of the cloud, which grows from its core by rounds."""
LEAST_THICKNESS = 0.1
"""In looking for strays, a cloud counts as at least this thick for its length, so that a branch stays a part of it."""
POORLY_LOCATED = 4
"""An event with an error this many times the median takes no part in the shape."""
LEAST_ELONGATION = 1.5
"""Length over width on the map, below which a cloud is round."""
CHANCE = 1e-3
"""The most often that a round cloud may look as long as this one by chance."""
MISSTATEMENT, LARGEST_TURN = 1.5, 20.0
"""Stated errors are rough. Were they this many times larger or smaller, the axis may turn at most these degrees."""
LEAST_OVER_ERRORS = 2.0
"""The variance along the axis must be this many times that of the errors."""
INTERVAL = 0.9
NEAR_STRAY = 5.0
"""A stray within this many standard deviations might as well have been kept, and so widens the interval."""

Doubt = Literal["", "few", "round", "errors"]


class Shape(NamedTuple):
    """NaN is not resolved."""

    doubt: Doubt = ""
    """Why there is no azimuth: too few events, a round cloud, or one whose errors can explain its length."""
    azimuth: float = np.nan
    """Degrees from y toward x, from 0 up to 180."""
    interval: tuple[float, float] = (np.nan, np.nan)
    """The 90 % interval about `azimuth`. Its ends may lie below 0 or above 180."""
    along: Extent = Extent()
    """Ahead is toward the azimuth."""
    vertical: Extent = Extent()
    """Ahead is up."""
    width: float = np.nan
    strays: int = 0
    """The events that took no part."""
    has_size: bool = False
    """Whether the cloud is larger than its errors in any direction."""


def measure(xyz: np.ndarray, covariances: np.ndarray | None = None, origin: np.ndarray | None = None) -> Shape:
    """The shape of (n, 3) events with (n, 3, 3) errors. Sides are measured from `origin`, or else from their median."""
    count = len(xyz)
    if count < LEAST_EVENTS:
        return Shape("few")
    order = np.lexsort(xyz.T)  # so that the order of the file's rows changes nothing
    xyz = xyz[order]
    covariances = np.zeros((count, 3, 3)) if covariances is None else covariances[order]
    kept = _in_cloud(xyz, covariances)
    xyz, covariances, strays = xyz[kept], covariances[kept], xyz[~kept]
    if len(xyz) < LEAST_EVENTS * CORE_SHARE:
        return Shape("few")
    middle = np.median(xyz, axis=0)
    origin = middle if origin is None else origin

    def seen(direction: np.ndarray, start: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return (xyz - start) @ direction, np.sqrt((covariances @ direction @ direction).clip(0))

    axes = np.linalg.eigh(np.cov(xyz.T) - covariances.mean(axis=0))[1].T
    shape = Shape(
        vertical=extent(*seen(np.array([0.0, 0.0, 1.0]), origin)),
        strays=len(strays),
        has_size=any(exceeds_errors(*seen(axis, middle)) for axis in axes),
    )
    near_strays = strays[distances_in(xyz, strays)[0] < NEAR_STRAY]
    doubt, azimuth, interval = _azimuth(xyz[:, :2], covariances[:, :2, :2], near_strays[:, :2])
    if doubt:
        return shape._replace(doubt=doubt)
    east, north = np.sin(np.radians(azimuth)), np.cos(np.radians(azimuth))
    along = extent(*seen(np.array([east, north, 0.0]), origin))
    if np.isnan(along.whole):
        return shape._replace(doubt="errors")
    width = extent(*seen(np.array([north, -east, 0.0]), middle)).whole
    return shape._replace(azimuth=azimuth, interval=interval, along=along, width=width)


def distances_in(cloud: np.ndarray, xyz: np.ndarray) -> tuple[np.ndarray, float]:
    """How many of a cloud's standard deviations each event lies from its middle, and the logarithm of its size."""
    variances, axes = np.linalg.eigh(np.cov(cloud.T))
    deviations = np.sqrt(variances.clip(max(LEAST_THICKNESS**2 * variances[-1], 1e-18)))
    scaled = (xyz - cloud.mean(axis=0)) @ (axes / deviations)
    return np.sqrt(np.einsum("ni,ni->n", scaled, scaled)), float(np.log(deviations).sum())


def distances_without_strays(cloud: np.ndarray, xyz: np.ndarray) -> np.ndarray:
    """The same distances, in what is left of a cloud once its strays are set aside."""
    return distances_in(cloud[_in_cloud(cloud, np.zeros((len(cloud), 3, 3)))], xyz)[0]


def _in_cloud(xyz: np.ndarray, covariances: np.ndarray) -> np.ndarray:
    """A mask without strays and badly located events. The core is found as in Rousseeuw and Van Driessen (1999)."""
    errors = np.sqrt(np.trace(covariances, axis1=1, axis2=2))
    usable = errors <= (POORLY_LOCATED * np.median(errors) or np.inf)
    distances = np.linalg.norm(xyz - np.median(xyz, axis=0), axis=1)
    for _ in range(CORE_ROUNDS):
        kept = usable & (distances <= np.quantile(distances[usable], CORE_SHARE))
        distances = distances_in(xyz[kept], xyz)[0]
    for _ in range(GROWTH_ROUNDS):
        grown = usable & (distances <= STRAY_DISTANCE)
        if (grown == kept).all():
            break
        kept = grown
        distances = distances_in(xyz[kept], xyz)[0]
    return kept


def _stretch(covariances: np.ndarray) -> np.ndarray:
    """A map covariance's long axis as a complex number: its size is the variances' difference, its angle twice the
    azimuth. Such numbers can be averaged and subtracted, as axes cannot.
    """
    return covariances[..., 1, 1] - covariances[..., 0, 0] + 2j * covariances[..., 0, 1]


def _degrees(stretch: np.ndarray) -> np.ndarray:
    return np.degrees(np.angle(stretch)) / 2


def _azimuth(
    xy: np.ndarray, covariances: np.ndarray, near_strays: np.ndarray
) -> tuple[Doubt, float, tuple[float, float]]:
    """The principal axis of the events' covariance less their errors', with its interval."""
    offsets = xy - xy.mean(axis=0)
    seen, noise = offsets[:, :, None] * offsets[:, None, :], covariances.mean(axis=0)
    stretches = _stretch(seen - covariances)
    spread, stretch = seen.mean(axis=0), stretches.mean()
    if not (_is_long(spread - noise) and _is_significant(stretches)):
        is_misleading = noise.any() and _is_long(spread) and _is_significant(_stretch(seen))
        return "errors" if is_misleading else "round", np.nan, (np.nan, np.nan)
    rescaled = np.array([spread - factor**2 * noise for factor in (MISSTATEMENT, 1 / MISSTATEMENT)])
    turn = np.abs(_degrees(_stretch(rescaled) / stretch)).max()
    if turn > LARGEST_TURN or not _is_long(rescaled[1]) or not _outreaches(spread, noise, _degrees(stretch)):
        return "errors", np.nan, (np.nan, np.nan)
    azimuth = float(_degrees(stretch) % 180) % 180
    near = near_strays - xy.mean(axis=0)
    margin = _margin(np.r_[stretches, _stretch(near[:, :, None] * near[:, None, :])] / stretches.sum())
    return "", azimuth, (azimuth - margin, azimuth + margin)


def _margin(shares: np.ndarray) -> float:
    """Degrees to each end of the interval, from each event's stretch as a share of the cloud's.

    The imaginary part is how far that event turns the axis. A few far events do most of the turning, so the degrees of
    freedom are fewer than the events (Satterthwaite, 1946).
    """
    from scipy.special import stdtrit

    squares = shares.imag**2
    if not squares.any():
        return 0.0
    freedom = squares.sum() ** 2 / (squares**2).sum()
    return float(np.degrees(np.sqrt(squares.sum())) / 2 * stdtrit(freedom, (1 + INTERVAL) / 2))


def _is_long(covariance: np.ndarray) -> bool:
    across, along = np.linalg.eigvalsh(covariance)
    return bool(along > LEAST_ELONGATION**2 * max(across, 0.0))


def _outreaches(spread: np.ndarray, noise: np.ndarray, azimuth: np.ndarray) -> bool:
    """Whether the cloud is clearly longer than its errors.

    Errors that are stated only east and north hide their own long axis. A cloud cannot be thinner than its errors, so
    whatever of their variance does not fit across it must lie along it.
    """
    axis = np.array([np.sin(np.radians(azimuth)), np.cos(np.radians(azimuth))])
    along = axis @ spread @ axis
    across = np.trace(spread) - along
    return bool(along > LEAST_OVER_ERRORS * max(axis @ noise @ axis, np.trace(noise) - across))


def _is_significant(stretches: np.ndarray) -> bool:
    """Rayleigh's test, weighted: in a round cloud the events' stretches point every way, and sum to little."""
    return bool(abs(stretches.sum()) ** 2 > -np.log(CHANCE) * (np.abs(stretches) ** 2).sum())
