"""From a frame's own x, y and z to true coordinates, in its CRS or in another."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fracstudio.errors import InputError
from fracstudio.messages import tr
from fracstudio.model.frame import Frame
from fracstudio.model.units import Values

if TYPE_CHECKING:
    from pyproj import CRS, Transformer

_LOCAL = "+proj=aeqd "
WGS84 = "EPSG:4326"
_NORTHS = {"true": tr("true north"), "grid": tr("grid north"), "magnetic": tr("magnetic north")}
_SHORT_NORTHS = {"true": tr("True N"), "grid": tr("Grid N"), "magnetic": tr("Mag. N"), "local": tr("Site N")}


class North(NamedTuple):
    """What a strike or an azimuth is measured from."""

    key: str
    """One of "true", "grid", "magnetic", and "local" for the y axis of a site's own grid."""
    title: str
    """To follow "from", as in "Strikes are from true north"."""
    turn: float = 0.0
    """Degrees to add to an azimuth in the frame's own x and y, to measure it from this north."""

    @property
    def short_title(self) -> str:
        """For a compass or a legend."""
        return _SHORT_NORTHS[self.key]

    def azimuth(self, own: Values) -> Values:
        return (own + self.turn) % 360 if self.turn else own


def north_of(frame: Frame, crs: str = "", at: np.ndarray | None = None) -> North:
    """The north of the coordinates that `true_xyz` gives for the same frame and CRS. `crs` may also be "true".

    Norths differ from place to place, so `at` is the frame's own x, y and z of what is measured: by default its origin.
    """
    if not is_on_earth(frame):
        return North(frame.y_north or "local", _NORTHS.get(frame.y_north) or tr("site north"))
    turn = _turn_to_own_crs(frame, crs)
    if crs and crs != frame.crs:
        place = true_xyz(np.reshape(np.zeros(3) if at is None else at, (1, 3)), frame)[0]
        latitude, longitude = _degrees(place[0], place[1], frame.crs)
        turn += _convergence(frame.crs, latitude, longitude)
        turn -= 0 if crs == "true" else _convergence(crs, latitude, longitude)
    system = crs or frame.crs
    if system == "true" or is_local(system):
        return North("true", _NORTHS["true"], turn)
    code = system.upper() if system.upper().startswith("EPSG:") else ""
    return North("grid", tr("grid north ({crs})", crs=code) if code else _NORTHS["grid"], turn)


def _turn_to_own_crs(frame: Frame, wanted: str = "") -> float:
    """Degrees from the north of the frame's CRS to its y axis. `wanted` is the CRS that the result is meant for."""
    if not frame.y_north or not is_on_earth(frame):
        return 0.0
    latitude, longitude = _degrees(frame.east or 0.0, frame.north or 0.0, frame.crs)
    if frame.y_north == "true" or frame.y_azimuth is not None:
        return (frame.y_azimuth or 0.0) - _convergence(frame.crs, latitude, longitude)
    if frame.y_north == "grid" and is_local(frame.crs):
        # A wellhead in degrees names no grid. It is taken as the one that the well is put on, or else its UTM zone.
        is_grid = wanted not in ("", "true") and not is_local(wanted)
        return _convergence(wanted if is_grid else utm_zone(latitude, longitude), latitude, longitude)
    return 0.0


def _convergence(crs: str, latitude: float, longitude: float) -> float:
    """Degrees clockwise from true north to the grid's north, from where the grid puts a short piece of meridian."""
    step = 1e-4
    (east, north), (east_2, north_2) = (east_north(latitude + way * step, longitude, crs) for way in (1, -1))
    return float(np.degrees(np.arctan2(east_2 - east, north - north_2))) if np.isfinite(east + east_2) else 0.0


def local_crs(latitude: float, longitude: float) -> str:
    """An azimuthal equidistant projection about a point: true distances, and y to true north."""
    return f"{_LOCAL}+lat_0={latitude:.10g} +lon_0={longitude:.10g} +datum=WGS84 +units=m"


def local_centre(crs: str) -> tuple[float, float]:
    """The latitude and longitude that `local_crs` was given."""
    terms = dict(term.partition("=")[::2] for term in crs.split())
    return float(terms.get("+lat_0", 0)), float(terms.get("+lon_0", 0))


def is_local(crs: str) -> bool:
    return crs.startswith(_LOCAL)


def origin(frame: Frame) -> np.ndarray:
    """East, north and elevation of the frame's zero, in metres. What is unknown counts as 0."""
    return np.array([frame.east or 0.0, frame.north or 0.0, frame.elevation or 0.0])


def true_xyz(xyz: np.ndarray, frame: Frame, crs: str = "") -> np.ndarray:
    """(n, 3) east, north and elevation in metres, in the frame's own CRS or grid, or else in `crs`."""
    if turn := np.radians(_turn_to_own_crs(frame, crs)):
        xyz = xyz @ np.array([[np.cos(turn), -np.sin(turn), 0], [np.sin(turn), np.cos(turn), 0], [0, 0, 1]])
    placed = xyz + origin(frame)
    if not crs or crs == frame.crs:
        return placed
    if not is_on_earth(frame):
        raise InputError(tr("The coordinates are on a local grid. Give the frame a CRS and an origin first."))
    own_size, size = metres_per_unit(frame.crs), metres_per_unit(crs)
    east, north = transformer(frame.crs, crs).transform(*(placed[:, :2].T / own_size))
    return np.c_[np.c_[east, north] * size, placed[:, 2]]


def is_on_earth(frame: Frame) -> bool:
    return bool(frame.crs) and frame.east is not None and frame.north is not None


def latitude_longitude(xyz: np.ndarray, frame: Frame) -> tuple[np.ndarray, np.ndarray]:
    """WGS 84 degrees of positions in a frame that `is_on_earth`."""
    east, north = true_xyz(xyz, frame)[:, :2].T
    return _degrees(east, north, frame.crs)


def _degrees(east: Values, north: Values, crs: str) -> tuple[Values, Values]:
    size = metres_per_unit(crs)
    longitude, latitude = transformer(crs, WGS84).transform(east / size, north / size)
    return latitude, longitude


def east_north(latitude: Values, longitude: Values, crs: str) -> tuple[Values, Values]:
    """Where WGS 84 degrees lie in a CRS, in metres."""
    size = metres_per_unit(crs)
    east, north = transformer(WGS84, crs).transform(longitude, latitude)
    return east * size, north * size


def usual_crs(xyz: np.ndarray, frame: Frame) -> str:
    """A CRS that other programs know: the frame's own if it has a code, else the UTM zone of the first position."""
    if not frame.crs.lstrip().startswith("+") and (code := projected(frame.crs).to_authority()):
        return ":".join(code)
    latitude, longitude = latitude_longitude(xyz[:1], frame)
    return utm_zone(latitude[0], longitude[0])


def utm_zone(latitude: float, longitude: float) -> str:
    return f"EPSG:{(32601 if latitude >= 0 else 32701) + int((longitude + 180) % 360 // 6)}"


def metres_per_unit(crs: str) -> float:
    return projected(crs).axis_info[0].unit_conversion_factor


@lru_cache(maxsize=32)
def projected(crs: str) -> CRS:
    """The map projection that the text names."""
    from pyproj import CRS
    from pyproj.exceptions import CRSError

    try:
        found = CRS.from_user_input(crs)
    except CRSError as error:
        raise InputError(
            tr("{crs} is not a known CRS. Give a code such as EPSG:32631, or a PROJ string.", crs=crs)
        ) from error
    if not found.is_projected:
        raise InputError(tr("{crs} is not a map projection. Give one such as a UTM zone (EPSG:32631).", crs=found.name))
    return found


@lru_cache(maxsize=32)
def transformer(source: str, target: str) -> Transformer:
    """It takes and gives east or longitude first, whatever order the two CRSs have."""
    from pyproj import Transformer

    return Transformer.from_crs(source, target, always_xy=True)
