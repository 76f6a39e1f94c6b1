"""True vertical depth (TVD), and the same from sea level (TVDSS). Both grow downward."""

from __future__ import annotations

import numpy as np

from fracstudio.model import units
from fracstudio.model.logs import Curve
from fracstudio.model.path import WellPath
from fracstudio.model.well import Well

PROJECTED = 50.0
"""In metres. The last survey station lies above the bit, so the hole is taken to run straight on for this far."""


def vertical_source(well: Well) -> WellPath | Curve | None:
    """What says how deep the hole lies: its path, or else an imported TVD curve. It reads no array."""
    if not units.convertible(well.depth_unit, "m"):
        return None
    logged = (curve for curve in well.imported_curves if curve.name.upper() == "TVD" and not curve.is_text)
    return well.path or next((curve for curve in logged if curve.count > 1), None)


def vertical_path(well: Well) -> WellPath | None:
    """The source as a path. One from a TVD curve says nothing of east and north."""
    source = vertical_source(well)
    if not isinstance(source, Curve):
        return source
    md, rows = np.unique(well.to_metres(source.depth[source.present]), return_index=True)
    unit = source.unit if units.convertible(source.unit, "m") else well.depth_unit
    tvd = np.abs(units.convert(source.values[source.present][rows], unit, "m"))
    return WellPath(md, np.outer(tvd, [0, 0, -1])) if len(md) > 1 else None


def true_vertical_depth(well: Well, depth: np.ndarray) -> np.ndarray:
    """At measured depths, in the well's unit; NaN beyond the survey. A well with no survey is taken as vertical."""
    path = vertical_path(well)
    if path is None:
        return depth
    md, tvd = path.md, -path.xyz[:, 2]
    last_slope = (tvd[-1] - tvd[-2]) / (md[-1] - md[-2])
    md, tvd = np.r_[md, md[-1] + PROJECTED], np.r_[tvd, tvd[-1] + PROJECTED * last_slope]
    return well.from_metres(np.interp(well.to_metres(depth), md, tvd, np.nan, np.nan))


def hole_direction(well: Well, depth: np.ndarray) -> np.ndarray:
    """(n, 3) unit vectors east, north and up that point down the hole; NaN beyond the survey.

    They are from true north where the survey says how its own north lies. A well with no survey is taken as vertical.
    """
    if well.path is None:
        return np.tile([0.0, 0.0, -1.0], (len(depth), 1))
    md, wanted = well.path.md, well.to_metres(depth)
    chords = np.diff(well.path.xyz, axis=0) / np.diff(md)[:, None]
    east, north, up = (np.interp(wanted, (md[:-1] + md[1:]) / 2, axis) for axis in chords.T)
    turn = np.radians(well.frame.y_azimuth or 0.0)
    along = np.c_[east * np.cos(turn) + north * np.sin(turn), north * np.cos(turn) - east * np.sin(turn), up]
    size = np.linalg.norm(along, axis=1)
    is_surveyed = (wanted >= md[0] - PROJECTED) & (wanted <= md[-1] + PROJECTED) & (size > 0)
    return along / np.where(is_surveyed, size, np.nan)[:, None]


def has_sea_level(well: Well) -> bool:
    return well.frame.elevation is not None and units.convertible(well.depth_unit, "m")


def subsea_depth(well: Well, depth: np.ndarray) -> np.ndarray:
    """TVDSS at measured depths, in the well's unit; NaN if the elevation of its datum is not known."""
    if not has_sea_level(well):
        return np.full(len(depth), np.nan)
    return true_vertical_depth(well, depth) - well.from_metres(well.frame.elevation or 0.0)


def subsea_curves(well: Well, depth: np.ndarray) -> list[Curve]:
    """TVDSS as a column of a file, if it is known. With no survey, the column's name says what was assumed."""
    name = "TVDSS" if vertical_source(well) else "TVDSS_IF_VERTICAL"
    if not has_sea_level(well):
        return []
    values, about = subsea_depth(well, depth).round(3), "True vertical depth below sea level"
    return [Curve(name, values, well.depth_unit, family="coordinate", depth=depth, description=about)]
