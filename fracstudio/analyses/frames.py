"""Putting a well's path and a catalog's events into one frame."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from fracstudio.formats.export.coordinates import origin, true_xyz
from fracstudio.model.catalog import Catalog
from fracstudio.model.frame import Frame
from fracstudio.model.project import Project
from fracstudio.model.well import Well

NEAR = 3.0
"""A path is near a cloud within this many times the cloud's radius."""


def unplaced(well: Well, catalog: Catalog) -> str:
    """Why the well cannot be shown among the catalog's events; empty if it can."""
    if well.path is None:
        return f"{well.name} has no path. Import its survey."
    for subject, other in ((well, catalog), (catalog, well)):
        if subject.frame.east is None or subject.frame.north is None:
            return f"The origin of {subject.name} is not known."
        if other.frame.crs and not subject.frame.crs:
            return f"{other.name} has a CRS, and {subject.name} has none."
    unknown = [subject.name for subject in (well, catalog) if subject.frame.elevation is None]
    if unknown and not _share_datum(well.frame, catalog.frame):
        return f"The elevation of the datum is not known for {' and '.join(unknown)}."
    return ""


def path_in(well: Well, catalog: Catalog) -> np.ndarray | None:
    """(n, 3): the points of `well.path` in the catalog's own x, y and z. None while `unplaced`."""
    if well.path is None or unplaced(well, catalog):
        return None
    frame = well.frame
    if frame.elevation is None or catalog.frame.elevation is None:
        frame = replace(frame, elevation=catalog.frame.elevation)
    return true_xyz(well.path.xyz, frame, catalog.frame.crs) - origin(catalog.frame)


def on_same_grid(project: Project, well: Well, catalog: Catalog) -> Project:
    """The project once the user has said that the path's numbers and the events' have one zero.

    Whatever one frame knows, the other learns; the catalog's word goes first, as other wells may rest on it.
    """
    ours, theirs = catalog.frame, well.frame
    placed = next((frame for frame in (ours, theirs) if frame.crs or frame.east or frame.north), ours)
    level = next((frame for frame in (ours, theirs) if frame.elevation is not None), ours)
    datum = level.datum or f"zero of {catalog.name}"
    frame = Frame(placed.crs, placed.east or 0.0, placed.north or 0.0, datum, level.elevation)
    return project.with_subject(replace(well, frame=frame)).with_subject(replace(catalog, frame=frame))


def gap_on_same_grid(well: Well, catalog: Catalog) -> float | None:
    """Metres from the middle of the events to the path if both have one zero; None if that is implausibly far."""
    if well.path is None:
        return None
    gap = gap_to_events(well.path.xyz, catalog)
    return gap if gap <= NEAR * _middle_and_radius(catalog)[1] else None


def gap_to_events(path: np.ndarray, catalog: Catalog) -> float:
    """Metres from the middle of the events to the nearest point of a path in the catalog's frame."""
    middle, _ = _middle_and_radius(catalog)
    steps = np.diff(path, axis=0, append=path[-1:])
    along = ((middle - path) * steps).sum(1) / (steps**2).sum(1).clip(1e-300)
    return float(np.linalg.norm(path + along.clip(0, 1)[:, None] * steps - middle, axis=1).min())


def _middle_and_radius(catalog: Catalog) -> tuple[np.ndarray, float]:
    events = catalog.xyz[:: max(1, catalog.size // 5000)]
    middle = np.median(events, axis=0)
    return middle, float(np.quantile(np.linalg.norm(events - middle, axis=1), 0.95))


def _share_datum(one: Frame, other: Frame) -> bool:
    return bool(one.datum) and one.datum.casefold() == other.datum.casefold()
