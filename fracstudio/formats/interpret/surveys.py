"""A well's path, from survey stations or from coordinates."""

from __future__ import annotations

import re
from dataclasses import replace

import numpy as np

from fracstudio.errors import InputError
from fracstudio.formats.compass import north_in
from fracstudio.formats.interpret import grids
from fracstudio.formats.interpret.lengths import is_unfilled
from fracstudio.formats.interpret.meaning import Meaning, Names
from fracstudio.formats.interpret.well_rows import Rows, ascending, make_wells, read_depths
from fracstudio.formats.options import Question, ReadOptions
from fracstudio.formats.sheet import Imported
from fracstudio.lengths import FOOT
from fracstudio.messages import tr, trn
from fracstudio.model import units
from fracstudio.model.coordinates import is_local
from fracstudio.model.frame import Frame
from fracstudio.model.path import WellPath
from fracstudio.model.table import Column
from fracstudio.model.well import Well

LEAST_DEPARTURE = 20.0
"""Metres from the vertical that a well must go for its angles to check its coordinates."""
AGREES, CONTRADICTS = 0.1, 0.6
"""How far the path of the coordinates lies from that of the angles, as a share of the well's departure."""
_AZIMUTH = re.compile(r"(?i)^\W*(true|grid|mag(netic)?)?[\W_]*az|方位|азимут")


def make_survey(meaning: Meaning, options: ReadOptions, names: Names) -> Imported:
    depths = read_depths(meaning, "depth", "depth")

    def fill(well: Well, rows: Rows, notes: list[str]) -> Well:
        rows, sheet = ascending(depths.top, rows, notes), meaning.sheet
        own = replace(meaning, sheet=replace(sheet, table=sheet.table.take(rows), lines=sheet.lines[rows]))
        path, frame = _make_path(own, options, well.frame, notes)
        return replace(well, path=replace(path, source=names.source), frame=frame)

    return make_wells(meaning, options, names, depths, fill)


def _make_path(meaning: Meaning, options: ReadOptions, frame: Frame, notes: list[str]) -> tuple[WellPath, Frame]:
    """From one well's rows, in order of depth. Coordinates are preferred: they hold the surveyor's corrections."""
    md = meaning.metres("depth")
    rows = np.arange(len(md))
    placed = all(role in meaning.roles for role in "xyz")
    if placed:
        values = np.column_stack([meaning.metres(role) for role in "xyz"])
    else:
        values = _angles(meaning.need("inclination"), meaning.need("azimuth"))
    usable = rows[np.isfinite(values[rows]).all(1)]
    usable = usable[np.diff(md[usable], prepend=-np.inf) > 0]
    if len(usable) < len(rows):
        notes.append(
            trn(
                "Set aside {count:,} station with a missing value or a repeated depth.",
                "Set aside {count:,} stations with a missing value or a repeated depth.",
                len(rows) - len(usable),
            )
        )
    if len(usable) < 2:
        raise InputError(tr("A well path needs at least two complete stations."))
    if placed:
        xyz = values[usable]
        xyz[:, :2] = _checked_coordinates(meaning, options, usable, xyz[:, :2], frame, notes)
        frame = _with_north(frame, meaning, usable, _best_azimuth(meaning, usable, xyz[:, :2]))
        return _from_coordinates(md[usable], xyz, meaning.z_positive, frame)
    wrong = usable[(values[usable, 0] < 0) | (values[usable, 0] > 180)]
    if len(wrong):
        line, found = meaning.sheet.lines[wrong[0]], values[wrong[0], 0]
        raise InputError(
            tr(
                "Line {line} has an inclination of {angle:g}, which is not between 0 and 180 degrees.",
                line=line,
                angle=found,
            )
        )
    azimuth = meaning.need("azimuth")
    frame = _with_north(frame, meaning, usable, azimuth)
    if frame.y_north == "magnetic" and frame.y_azimuth is None and "azimuth" not in options.columns:
        doubt = tr("{column} is from magnetic north, and no declination is given.", column=azimuth.name)
        flag = tr(
            "a title row such as 'Declination: 3.5 E', or {flag} to go without", flag=f"--column azimuth={azimuth.name}"
        )
        raise Question(doubt, "columns", flag=flag)
    return WellPath.from_survey(md[usable], *values[usable].T), frame


def in_degrees(column: Column) -> np.ndarray:
    return column.in_unit("deg") if units.dimension(column.unit) == "angle" else column.values


def _angles(inclination: Column, azimuth: Column) -> np.ndarray:
    """(n, 2) in degrees. A vertical hole needs no azimuth."""
    angles = np.column_stack([in_degrees(inclination), in_degrees(azimuth)])
    angles[angles[:, 0] == 0, 1] = np.nan_to_num(angles[angles[:, 0] == 0, 1])
    return angles


def _north(azimuth: Column) -> str:
    return north_in(f"{azimuth.name} {azimuth.unit} {azimuth.description}")


def _azimuths(meaning: Meaning) -> list[Column]:
    """The column in the role of azimuth, then any others, which are from other norths."""
    own = meaning.get("azimuth")
    if own is None:
        return []
    others = (column for column in meaning.others("azimuth").columns if _AZIMUTH.search(column.name) and _north(column))
    return [column for column in (own, *others) if not column.is_text]


def _with_north(frame: Frame, meaning: Meaning, rows: np.ndarray, azimuth: Column | None) -> Frame:
    """The frame with the north of these azimuths. A column of true azimuths beside them tells where that north lies."""
    stated = meaning.sheet.table.get("north_reference")
    north = (
        (_north(azimuth) if azimuth else "") or (north_in(stated.as_text()[rows[0]]) if stated else "") or frame.y_north
    )
    true = next((column for column in _azimuths(meaning) if _north(column) == "true"), None)
    angle = frame.y_azimuth if north == "magnetic" else None
    if true and azimuth and true is not azimuth:
        turns = (in_degrees(true)[rows] - in_degrees(azimuth)[rows] + 180) % 360 - 180
        turns = turns[np.isfinite(turns) & (turns != 0)]  # both are often 0 where the hole is vertical
        north, angle = north or "grid", float(np.median(turns)) if len(turns) else 0.0
    return replace(frame, y_north=north, y_azimuth=angle)


def _misfit(meaning: Meaning, rows: np.ndarray, xy: np.ndarray, azimuth: Column) -> float:
    """How far the coordinates lie from the path of the angles, as a share of its departure. NaN if that cannot tell."""
    inclination = meaning.get("inclination")
    if inclination is None or inclination.is_text or is_unfilled(azimuth):
        return np.nan
    md, angles = meaning.metres("depth")[rows], _angles(inclination, azimuth)[rows]
    known = np.isfinite(angles).all(1) & (angles[:, 0] >= 0)
    if known.sum() < max(2, 0.9 * len(rows)):
        return np.nan
    steered = WellPath.from_survey(md[known], *angles[known].T).at(md[known])[:, :2]
    steered, moved = steered - steered[0], xy[known] - xy[known][0]
    departure = np.hypot(*steered.T).max()
    return float(np.hypot(*(moved - steered).T).max() / departure) if departure > LEAST_DEPARTURE else np.nan


def _best_azimuth(meaning: Meaning, rows: np.ndarray, xy: np.ndarray) -> Column | None:
    """The azimuths that the coordinates were worked out from."""
    return min(_azimuths(meaning), key=lambda column: _misfit(meaning, rows, xy, column), default=None)


def _checked_coordinates(
    meaning: Meaning, options: ReadOptions, rows: np.ndarray, xy: np.ndarray, frame: Frame, notes: list[str]
) -> np.ndarray:
    """East and north, in the order and the unit that agree with the survey's own angles."""
    azimuth = next(iter(_azimuths(meaning)), None)

    def misfit(coordinates: np.ndarray) -> float:
        return _misfit(meaning, rows, coordinates, azimuth) if azimuth else np.nan

    as_given, swapped = misfit(xy), misfit(xy[:, ::-1])
    # Along a diagonal, both orders fit the angles about as well as true and grid north do.
    if min(as_given, swapped) < AGREES and max(as_given, swapped) > 3 * AGREES:
        north_first = swapped < as_given and grids.may_be_swapped(meaning.need("x"), options)
    else:
        north_first = grids.is_north_first(meaning, options, "" if is_local(frame.crs) else frame.crs)
    if north_first:
        notes.append(grids.swapped_note(meaning))
        xy = xy[:, ::-1]
    if not misfit(xy) > CONTRADICTS:
        return xy
    x, y = meaning.roles["x"], meaning.roles["y"]
    for unit, size in (("ft", FOOT), ("m", 1 / FOOT)):
        if misfit(xy * size) < AGREES:
            notes.append(tr("{x} and {y} are taken as {unit}, which fits the angles.", x=x, y=y, unit=unit))
            return xy * size
    doubt = tr("{x} and {y} go another way than the inclinations and azimuths.", x=x, y=y)
    flags = tr(
        "{first} to go by the angles, or {second} by the coordinates", first="--column x=", second="--column azimuth="
    )
    raise Question(doubt, "columns", flag=flags)


def _from_coordinates(md: np.ndarray, xyz: np.ndarray, z_positive: str, frame: Frame) -> tuple[WellPath, Frame]:
    """The path starts from the well's own origin; coordinates too far out to be offsets place that origin."""
    xyz = xyz * [1, 1, 1 if z_positive == "up" else -1] + 0.0
    east, north, height = xyz[0].tolist()
    if np.hypot(east, north) > md[0] + 100:
        xyz, crs = xyz - [east, north, 0], "" if is_local(frame.crs) else frame.crs
        frame = replace(frame, crs=crs, east=east, north=north, y_north="", y_azimuth=None)
    elif frame.east is None and not frame.crs:
        frame = replace(frame, east=0.0, north=0.0)
    if md[0] == 0 and height:
        xyz, frame = xyz - [0, 0, height], replace(frame, elevation=height)
    return WellPath(md, xyz), frame
