"""Where the wells lie, in one frame that they all share."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fracstudio.model import coordinates
from fracstudio.model.coordinates import is_local, is_on_earth, true_xyz
from fracstudio.model.frame import Frame
from fracstudio.model.well import Well

FAR_FROM_ZERO = 200_000.0
"""In metres. Among wells this far from their grid's zero, one at 0, 0 has only a survey, and no position."""


class Positions(NamedTuple):
    crs: str
    """The map projection, or "" for the site's own grid."""
    xy: np.ndarray
    """(n, 2): each wellhead's east and north in metres. NaN where it is not known in this frame."""

    @property
    def known(self) -> np.ndarray:
        return np.isfinite(self.xy).all(axis=1)


def wellheads(wells: Sequence[Well]) -> Positions:
    """The wellheads in the frame that most of the wells have. It reads no array.

    Wells on any map projection or in degrees can be brought together. A grid with no name cannot be joined to them,
    so whichever of the two kinds has fewer wells is left without a position.
    """
    frames = [well.frame for well in wells]
    crs = _common_crs(frames)
    xy = np.full((len(frames), 2), np.nan)
    rows_in = defaultdict(list)
    for row, frame in enumerate(frames):
        if lies_in(frame, crs):
            system, xy[row] = _own_place(frame)
            rows_in[system].append(row)
    for system, rows in rows_in.items():
        if system == coordinates.WGS84:
            xy[rows] = np.column_stack(coordinates.east_north(xy[rows, 1], xy[rows, 0], crs))
        elif system != crs:
            xy[rows] = true_xyz(np.c_[xy[rows], np.zeros(len(rows))], Frame(system, 0.0, 0.0), crs)[:, :2]
    xy[~np.isfinite(xy).all(axis=1)] = np.nan
    from_zero = np.hypot(*xy.T)
    if (from_zero > 0).any() and np.median(from_zero[from_zero > 0]) > FAR_FROM_ZERO:
        xy[from_zero == 0] = np.nan
    return Positions(crs, xy)


def lies_in(frame: Frame, crs: str) -> bool:
    """Whether a well's or a catalog's frame can be put on a map of this CRS."""
    return frame.east is not None and frame.north is not None and bool(frame.crs) == bool(crs)


def on_map(frame: Frame, crs: str, head: np.ndarray) -> Frame:
    """A well that came in degrees, restated on the map's grid: its own projection would take 20 ms to set up."""
    if not is_local(frame.crs):
        return frame
    north = "grid" if frame.y_north == "grid" else "true"
    return replace(frame, crs=crs, east=float(head[0]), north=float(head[1]), y_north=north)


def along_line(xy: np.ndarray, line: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For (n, 2) places and the (k, 2) corners of a line: how far along the line each lies, and how far from it.

    A place before the line's start or beyond its end has a distance along it of less than 0 or more than its length.
    """
    starts, steps = line[:-1], np.diff(line, axis=0)
    lengths = np.hypot(*steps.T).clip(1e-9)
    offsets = xy[:, None] - starts
    shares = (offsets * steps).sum(axis=2) / lengths**2
    gaps = np.linalg.norm(offsets - shares.clip(0, 1)[..., None] * steps, axis=2)
    leg, rows = np.nan_to_num(gaps).argmin(axis=1), np.arange(len(xy))
    share = shares[rows, leg].clip(np.where(leg == 0, -np.inf, 0), np.where(leg == len(steps) - 1, np.inf, 1))
    return np.r_[0, np.cumsum(lengths)][leg] + share * lengths[leg], gaps[rows, leg]


def _common_crs(frames: Sequence[Frame]) -> str:
    on_earth = [frame for frame in frames if is_on_earth(frame)]
    on_own_grid = [frame for frame in frames if lies_in(frame, "") and (frame.east or frame.north)]
    if not on_earth or len(on_own_grid) > len(on_earth):
        return ""
    named = Counter(frame.crs for frame in on_earth if not is_local(frame.crs))
    return named.most_common(1)[0][0] if named else coordinates.usual_crs(np.zeros((1, 3)), on_earth[0])


def _own_place(frame: Frame) -> tuple[str, tuple[float, float]]:
    """Each well that came in degrees has a projection of its own, and making a thousand of those would take seconds."""
    if is_local(frame.crs) and not (frame.east or frame.north):
        latitude, longitude = coordinates.local_centre(frame.crs)
        return coordinates.WGS84, (longitude, latitude)
    return frame.crs, (frame.east or 0.0, frame.north or 0.0)
