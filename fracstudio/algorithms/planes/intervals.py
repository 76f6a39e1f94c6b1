"""90 % intervals of a cloud's strike, dip and trend, by a bootstrap over tiles of its plane."""

import numpy as np

from fracstudio.algorithms.planes import limits
from fracstudio.algorithms.planes.cloud import Cloud
from fracstudio.algorithms.planes.shape import principal_axes, trend_of
from fracstudio.attitude import attitude_of, plane_axes

RESAMPLES = 400
TILES = 16
"""Each way, over five standard deviations. Tiles are drawn, not events, since neighbours share their errors."""

Interval = tuple[float, float]


def attitude_intervals(cloud: Cloud) -> tuple[Interval, Interval]:
    """Of the strike, which may pass 0 or 360, and of the dip, which past 90 leans the other way."""
    strike, dip = attitude_of(cloud.axes[2])
    along, _, up = plane_axes(strike, dip)
    rng = np.random.default_rng(0)
    # The fit's own allowance for what the errors hide keeps the axes in their order.
    normals = principal_axes(_resampled(cloud, rng) + cloud.true - cloud.excess)[1][:, 2]
    normals *= np.where(normals @ up < 0, -1, 1)[:, None]
    # Errors of another shape than is stated lean the fit, by up to about (thickness / width) ** 2.
    unknown = cloud.spreads[2] ** 2 + limits.LEEWAY * cloud.scale * up @ cloud.error @ up
    leans = limits.LEAN * unknown / cloud.spreads[:2] ** 2
    normals += rng.normal(size=(RESAMPLES, 2)) * leans @ cloud.axes[:2]
    sideways, toward = normals @ along, normals @ np.cross(along, [0, 0, 1])
    strikes = strike + np.degrees(np.arctan2(-sideways, toward))
    dips = np.degrees(np.arctan2(np.hypot(sideways, toward), normals[:, 2]))
    return _interval(cloud, strikes, strike), _interval(cloud, dips, dip)


def trend_interval(cloud: Cloud) -> Interval:
    """Of the trend on the map; it may pass 0 or 180."""
    trend, rng = float(trend_of(cloud.excess)), np.random.default_rng(0)
    turns = (trend_of(_resampled(cloud, rng)) - trend + 90) % 180 - 90
    narrow, long = cloud.map_variances()
    return _interval(cloud, trend + turns + np.degrees(limits.LEAN * narrow / long) * rng.normal(size=RESAMPLES), trend)


def _resampled(cloud: Cloud, rng: np.random.Generator) -> np.ndarray:
    """Covariances (RESAMPLES, 3, 3) that the true places might have."""
    offsets = cloud.points - cloud.centre
    flat = offsets @ cloud.axes[:2].T / np.maximum(cloud.spreads[:2], limits.ROUNDING * cloud.spreads[0])
    # The odd shift keeps the events of a regular grid off the tiles' edges.
    tile = (np.clip(np.floor((flat / 5 + 0.5) * TILES + 0.37), 0, TILES) @ [TILES + 1, 1]).astype(np.int64)
    draws = rng.exponential(size=(RESAMPLES, (TILES + 1) ** 2))

    def means(values: np.ndarray) -> np.ndarray:
        columns = [np.ones(len(tile)), *values.reshape(len(tile), -1).T]
        sums = draws @ np.transpose([np.bincount(tile, cloud.weights * each, (TILES + 1) ** 2) for each in columns])
        return (sums[:, 1:] / sums[:, :1]).reshape(RESAMPLES, *values.shape[1:])

    centres = means(offsets)
    located = means(offsets[:, :, None] * offsets[:, None, :]) - centres[:, :, None] * centres[:, None, :]
    if cloud.errors is None:
        return located
    scales = cloud.scale * rng.normal(1, limits.SCALE_DOUBT, (RESAMPLES, 1, 1))
    return located - scales * means(cloud.errors)


def _interval(cloud: Cloud, draws: np.ndarray, estimate: float) -> Interval:
    # A group thinner than its errors has lost events to its neighbours, and those left only confirm its attitude.
    wider = limits.WIDER / np.clip(cloud.scale or 1, limits.OVERSTATED, 1)
    low, high = (estimate + wider * (np.quantile(draws, [0.05, 0.95]) - estimate)).tolist()
    return min(low, estimate), max(high, estimate)
