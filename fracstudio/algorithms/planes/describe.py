"""What a group of events resolves: a plane, only a trend and a length, or nothing."""

from __future__ import annotations

from dataclasses import dataclass
from math import nan
from typing import Any

import numpy as np

from fracstudio.algorithms.planes import limits
from fracstudio.algorithms.planes.artefacts import is_scatter_about_a_point, suspicion
from fracstudio.algorithms.planes.cloud import Cloud
from fracstudio.algorithms.planes.intervals import attitude_intervals, trend_interval
from fracstudio.algorithms.planes.location_errors import as_covariances
from fracstudio.algorithms.planes.outline import area_of, extent_of, outline
from fracstudio.algorithms.planes.repeats import distinct_places
from fracstudio.algorithms.planes.shape import Verdict, trend_of
from fracstudio.attitude import attitude_of, plane_axes
from fracstudio.errors import InputError
from fracstudio.formatting import attitude
from fracstudio.messages import tr


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class PlaneFit:
    """A group of events. What they do not resolve is NaN.

    Lengths are in the events' unit. Angles are degrees, and a plane dips to the right of its strike.
    """

    members: np.ndarray
    """The events' rows, ascending."""
    centre: tuple[float, float, float]
    verdict: Verdict
    """A "plane" has every figure, a "line" only a trend and a length, and a "diffuse" group none."""
    strike: float = nan
    dip: float = nan
    trend: float = nan
    """The azimuth on the map, from 0 to 180."""
    strike_interval: tuple[float, float] = (nan, nan)
    """90 % interval about `strike`; it may pass 0 or 360."""
    dip_interval: tuple[float, float] = (nan, nan)
    """90 % interval; past 90 the plane leans the other way."""
    trend_interval: tuple[float, float] = (nan, nan)
    """90 % interval about `trend`; it may pass 0 or 180."""
    length: float = nan
    """Along the strike or the trend, without the gaps between pieces."""
    height: float = nan
    """Down dip."""
    vertical_extent: float = nan
    area: float = nan
    thickness: float
    """Root mean square distance of the events, as located, from the drawn plane."""
    drawn_attitude: tuple[float, float]
    """The strike and dip in which to draw the group, resolved or not. A line is drawn upright."""
    outline: np.ndarray
    """(k, 3) corners of one ring after another, in the drawn plane. A ring may be concave."""
    piece_sizes: tuple[int, ...]
    """How many corners each ring has, the largest piece first."""
    first_time: float | None
    last_time: float | None
    """Both leave out strays."""
    as_located: bool
    """Whether no errors were known, so that the sizes include them."""
    suspect: str = ""
    """Why the plane may be an artefact of how the events were located; empty if there is no such sign.

    It is "one_easting", "one_northing" or "one_depth", as on the edge of a location grid; "level", as on a layer of
    the velocity model; or "tall", as unstated errors in depth would make it.
    """

    def __repr__(self) -> str:
        known = {"plane": f" {attitude(*self.drawn_attitude)}", "line": f" trend {self.trend:03.0f}", "diffuse": ""}
        return f"<PlaneFit{known[self.verdict]}: {self.events:,} events, {self.verdict}>"

    @property
    def events(self) -> int:
        return len(self.members)

    @property
    def dip_direction(self) -> float:
        return (self.strike + 90) % 360

    @property
    def normal(self) -> np.ndarray:
        """The upward unit normal of the drawn plane."""
        return plane_axes(*self.drawn_attitude)[2]


def describe(xyz: np.ndarray, time: np.ndarray | None, members: np.ndarray, errors: Any = None) -> PlaneFit:
    """Fit the events whose rows of `xyz` (n, 3: east, north, up) and `time` (n,) are `members`.

    `errors` are those of all n events, in any form that `PlaneFinder.fit` takes.
    """
    return measure(xyz, time, members, as_covariances(errors, len(xyz)))


def measure(xyz: np.ndarray, time: np.ndarray | None, members: np.ndarray, covariances: np.ndarray | None) -> PlaneFit:
    """`describe`, for errors that are covariances already."""
    members = np.sort(np.asarray(members, dtype=np.int64))
    members = members[np.diff(members, prepend=-1) > 0]
    if len(members) < 3:
        raise InputError(tr("A plane needs at least 3 events, not {count}.", count=len(members)))
    counted = members[distinct_places(xyz[members])[0]]
    if len(counted) < 3:
        counted = members
    cloud = Cloud(xyz[counted], None if covariances is None else covariances[counted])
    verdict, angles = _resolved(cloud, np.empty(0) if time is None else time[counted])
    drawn = (angles["trend"], 90.0) if verdict == "line" else attitude_of(cloud.axes[2])
    axes = plane_axes(*drawn)

    local = (cloud.points - cloud.centre) @ axes.T
    # What is resolved is drawn without its errors, and the rest as it was located.
    resolved = {"plane": 2, "line": 1, "diffuse": 0}[verdict]
    local[:, :resolved] = cloud.likeliest_places() @ axes[:resolved].T
    rings = outline(local[:, :2])
    sizes: dict[str, Any] = {} if verdict == "diffuse" else {"length": extent_of(rings, 0)}
    if verdict == "plane":
        height = extent_of(rings, 1)
        sizes |= {"height": height, "vertical_extent": height * abs(float(axes[1, 2])), "area": area_of(rings)}
    first_time, last_time = _active(np.empty(0) if time is None else time[members])
    return PlaneFit(
        members=members,
        centre=tuple(cloud.centre.tolist()),
        verdict=verdict,
        thickness=float(np.sqrt(np.mean(local[:, 2] ** 2))),
        drawn_attitude=drawn,
        outline=cloud.centre + np.concatenate(rings) @ axes[:2],
        piece_sizes=tuple(len(ring) for ring in rings),
        first_time=first_time,
        last_time=last_time,
        as_located=covariances is None,
        suspect=suspicion(cloud) if verdict == "plane" else "",
        **(angles | sizes),
    )


def _resolved(cloud: Cloud, times: np.ndarray) -> tuple[Verdict, dict[str, Any]]:
    """The verdict, and the angles that it allows with their intervals, by their names in `PlaneFit`."""
    if cloud.errors is None and is_scatter_about_a_point(cloud, times):
        return "diffuse", {}
    if cloud.is_plane():
        strike, dip = attitude_of(cloud.axes[2])
        strikes, dips = attitude_intervals(cloud)
        # The strike of a gentle plane swings widely while the plane hardly moves.
        if max(np.ptp(strikes) * np.sin(np.radians(dip)), np.ptp(dips)) < limits.WIDEST_INTERVAL:
            turn = strike - strike % 180
            return "plane", {
                "strike": strike,
                "dip": dip,
                "trend": strike - turn,
                "strike_interval": strikes,
                "dip_interval": dips,
                "trend_interval": (strikes[0] - turn, strikes[1] - turn),
            }
    if cloud.has_trend():
        trends = trend_interval(cloud)
        if np.ptp(trends) < limits.WIDEST_INTERVAL:
            return "line", {"trend": float(trend_of(cloud.excess)), "trend_interval": trends}
    return "diffuse", {}


def _active(times: np.ndarray) -> tuple[float | None, float | None]:
    """The first and the last time. Lone events long before or after the others are strays, and are left out."""
    times = np.sort(times[np.isfinite(times)])
    if not times.size:
        return None, None
    early, late = np.quantile(times, 0.1, method="lower"), np.quantile(times, 0.9, method="higher")
    pause = (late - early) * max(limits.PAUSE_SHARE, limits.PAUSE_SPACINGS / len(times))
    company = np.searchsorted(times, times + pause, "right") - np.searchsorted(times, times - pause)
    kept = times[(company >= limits.BURST) | ((times >= early - pause) & (times <= late + pause))]
    return float(kept[0]), float(kept[-1])
