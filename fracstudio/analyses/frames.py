"""Putting a well's path and a catalog's events into one frame."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from fracstudio.messages import english, listed, tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.coordinates import origin, true_xyz
from fracstudio.model.frame import Frame
from fracstudio.model.project import Project
from fracstudio.model.well import Well

NEAR = 3.0
"""A path is near a cloud within this many times the cloud's radius."""


def unplaced(well: Well, catalog: Catalog) -> str:
    """Why the well cannot be shown among the catalog's events; empty if it can."""
    if well.path is None:
        return tr("{well} has no path. Import its survey.", well=well.name)
    for subject, other in ((well, catalog), (catalog, well)):
        if subject.frame.east is None or subject.frame.north is None:
            return tr("The origin of {name} is not known.", name=subject.name)
        if other.frame.crs and not subject.frame.crs:
            return tr("{one} has a CRS, and {other} has none.", one=other.name, other=subject.name)
    unknown = [subject.name for subject in (well, catalog) if subject.frame.elevation is None]
    if unknown and not _share_datum(well.frame, catalog.frame):
        return tr("The elevation of the datum is not known for {names}.", names=listed(unknown))
    return ""


def path_in(well: Well, catalog: Catalog) -> np.ndarray | None:
    """(n, 3): the points of `well.path` in the catalog's own x, y and z. None while `unplaced`."""
    if well.path is None or unplaced(well, catalog):
        return None
    frame = well.frame
    if frame.elevation is None or catalog.frame.elevation is None:
        frame = replace(frame, elevation=catalog.frame.elevation)
    return true_xyz(well.path.xyz, frame, catalog.frame.crs) - origin(catalog.frame)


def on_same_grid(project: Project, well: Well, catalog: Catalog) -> tuple[Well, Catalog, float] | None:
    """Both with their frames completed, supposing that they are measured from one zero, and `gap_to_events`.

    None unless that puts the well near the events. It is a proposal for the user to confirm.
    """
    ours, theirs = catalog.frame, well.frame
    if well.path is None or (ours.crs and theirs.east is None):  # a projection's zero is no wellhead
        return None
    if ours.elevation is None or theirs.elevation is None:
        level = theirs if theirs.elevation is not None else ours
        datum = level.datum or tr("zero of {catalog}", catalog=catalog.name)
        ours, theirs = (replace(each, datum=datum, elevation=level.elevation) for each in (ours, theirs))
    ours = replace(ours, crs=ours.crs or theirs.crs, east=ours.east or 0.0, north=ours.north or 0.0)
    theirs = replace(theirs, crs=theirs.crs or ours.crs)
    if theirs.east is None:
        theirs = replace(theirs, east=ours.east, north=ours.north)
    readings = [ours]
    if not catalog.frame.crs and all(unplaced(other, catalog) for other in project.wells):
        readings.append(replace(ours, east=theirs.east, north=theirs.north))  # the events count from the wellhead
    well = replace(well, frame=theirs)
    for frame in readings:
        catalog = replace(catalog, frame=frame)
        path = path_in(well, catalog)
        if path is not None and (gap := gap_to_events(path, catalog)) <= NEAR * _middle_and_radius(catalog)[1]:
            return well, catalog, gap
    return None


def gap_to_events(path: np.ndarray, catalog: Catalog) -> float:
    """Metres from the middle of the events to the nearest point of a path in the catalog's frame."""
    middle, _ = _middle_and_radius(catalog)
    return float(np.linalg.norm(nearest_on(path, middle)[0] - middle))


def nearest_on(path: np.ndarray, point: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The point of an (n, 3) path that is nearest to another, and the path's direction there."""
    steps = np.diff(path, axis=0) if len(path) > 1 else np.zeros((1, 3))
    starts = path[: len(steps)]
    shares = ((point - starts) * steps).sum(axis=1) / (steps**2).sum(axis=1).clip(1e-300)
    feet = starts + shares.clip(0, 1)[:, None] * steps
    at = np.linalg.norm(feet - point, axis=1).argmin()
    return feet[at], steps[at]


def _middle_and_radius(catalog: Catalog) -> tuple[np.ndarray, float]:
    events = catalog.xyz[:: max(1, catalog.size // 5000)]
    middle = np.median(events, axis=0)
    return middle, float(np.quantile(np.linalg.norm(events - middle, axis=1), 0.95))


def _share_datum(one: Frame, other: Frame) -> bool:
    return bool(one.datum) and english(one.datum).casefold() == english(other.datum).casefold()
