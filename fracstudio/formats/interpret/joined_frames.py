"""A well's place and height, when a second file gives them too. What the well has stays."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

from fracstudio.messages import tr
from fracstudio.model import coordinates
from fracstudio.model.frame import Frame

ROUNDING = 0.5
"""Metres by which two files may differ on a wellhead's place or height without a note."""
SAME_WELLHEAD = 50.0
"""Metres within which two files' eastings and northings of a well show that they are on one grid."""


def filled_frame(frame: Frame, other: Frame, takes_path: bool) -> Frame:
    """The frame, with the other's place and height where it has none. A path brings its north with it."""
    if takes_path:
        frame = replace(frame, y_north=other.y_north, y_azimuth=other.y_azimuth)
    # A survey of offsets counts from 0, 0 on no grid, which gives way to the wellhead's true place.
    is_placed = bool(frame.crs or frame.east or frame.north) and frame.east is not None
    if not is_placed and other.east is not None and (frame.east is None or other.crs or other.east or other.north):
        frame = replace(frame, crs=other.crs, east=other.east, north=other.north)
    elif is_placed and not frame.crs and other.crs and _distance(frame, other) < SAME_WELLHEAD:
        frame = replace(frame, crs=other.crs)
    if frame.elevation is None and other.elevation is not None:
        frame = replace(frame, datum=other.datum, elevation=other.elevation)
    return frame


def _distance(frame: Frame, other: Frame) -> float:
    """Metres between two wellheads, if their eastings and northings are on one grid."""
    return math.dist(coordinates.origin(frame)[:2], coordinates.origin(other)[:2])


def notes_on_kept(frame: Frame, listed_frame: Frame) -> Iterator[str]:
    """Notes on what a list of wellheads gives in vain, since the well has another."""
    if listed_frame.east is not None:
        on_one_grid = frame.crs == listed_frame.crs or not (frame.crs and listed_frame.crs)
        if not on_one_grid or _distance(frame, listed_frame) > ROUNDING:
            yield tr("The well already has a position, which is kept. Change it under Overview > Wellheads.")
    if abs((frame.elevation or 0) - (listed_frame.elevation or frame.elevation or 0)) > ROUNDING:
        yield tr("The well already has another height of its datum, which is kept.")
