"""A fracture plane and the events that make it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, count, pairwise
from math import nan
from typing import Literal

import numpy as np

from fracstudio.attitude import plane_axes
from fracstudio.formatting import attitude
from fracstudio.messages import tr
from fracstudio.model.event_set import EventSet
from fracstudio.model.record import Record, new_id

Verdict = Literal["plane", "line", "diffuse"]
Status = Literal["proposed", "accepted", "rejected"]

WELL_SUPPORTED = 0.8
"""A group with less support than this is weak."""

# What the user reads for each key.
VERDICTS = {"plane": tr("plane"), "line": tr("trend only"), "diffuse": tr("diffuse")}
STATUSES = {"proposed": tr("proposed"), "accepted": tr("accepted"), "rejected": tr("rejected")}
NOT_RESOLVED = {
    "plane": "",
    "line": tr("Its dip is not resolved: better depths would tell."),
    "diffuse": tr("Nothing is resolved: it is a cloud, or errors explain its shape."),
}
SUSPICIONS = {
    "": "",
    "one_easting": tr("Its events share one easting, as on a location grid's edge or level."),
    "one_northing": tr("Its events share one northing, as on a location grid's edge or level."),
    "one_depth": tr("Its events share one depth, as on a location grid's edge or level."),
    "level": tr("It is level: locations gather on a grid's levels and on the velocity model's layers."),
    "tall": tr("It is far taller than long: errors in depth alone make such a steep sheet."),
}


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Plane(Record):
    """A group of events, with what they resolve of a fracture. What they do not resolve is NaN.

    Lengths are metres in the catalog's frame; angles are degrees, by the right-hand rule.
    """

    name: str
    events: EventSet
    centre: tuple[float, float, float]
    strike: float
    dip: float
    trend: float = nan
    """The azimuth on the map, from 0 to 180."""
    strike_interval: tuple[float, float]
    """90 % interval, unwrapped so that it holds `strike`: it may pass 0 or 360."""
    dip_interval: tuple[float, float]
    """90 % interval; past 90 the plane leans the other way."""
    trend_interval: tuple[float, float] = (nan, nan)
    length: float
    height: float
    """Down dip."""
    vertical_extent: float = nan
    area: float
    thickness: float
    """Root mean square distance of the events from the drawn plane."""
    as_located: bool = True
    """Whether no location errors were known, so that the sizes include them."""
    drawn_attitude: tuple[float, float] | None = None
    """The strike and dip in which to draw it, resolved or not. None stands for its own."""
    outline: np.ndarray
    """(k, 3) corners of one ring after another, each in order and not closed. A ring may be concave."""
    piece_sizes: tuple[int, ...] = ()
    """How many corners each ring has. Empty for one ring."""
    first_time: float | None = None
    last_time: float | None = None
    verdict: Verdict = "plane"
    """A "plane" has every figure, a "line" only a trend and a length, and a "diffuse" group none."""
    support: float | None = None
    """The share of reruns, on a disturbed catalog, that find it again. None until it is tested."""
    may_be_two: bool = False
    """Whether two planes of different attitude fit its events clearly better."""
    suspect: str = ""
    """Why the plane may be an artefact of how the events were located: a key of `SUSPICIONS`."""
    status: Status = "proposed"
    former_number: int = 0
    """The number that it had when it was renamed. See `numbers_of`."""
    id: str = field(default_factory=new_id)

    def __repr__(self) -> str:
        return f"<Plane {self.name!r}: {self.bearing}, {self.size:,} events, {self.status}>"

    @property
    def members(self) -> np.ndarray:
        """The events' positions in the catalog, ascending. A catalog's events never change place."""
        return self.events.rows()

    @property
    def size(self) -> int:
        """How many events it holds."""
        return self.events.count

    @property
    def is_weak(self) -> bool:
        """Whether reruns too often miss it, and the user has not vouched for it."""
        return self.status == "proposed" and self.support is not None and self.support < WELL_SUPPORTED

    @property
    def is_reported(self) -> bool:
        """Whether it is counted, headlined and exported."""
        return self.status != "rejected" and not self.is_weak

    @property
    def bearing(self) -> str:
        """What is resolved of its direction: "064/47", "trend 170" or "diffuse"."""
        if self.verdict == "line":
            return tr("trend {trend:03d}", trend=round(self.trend) % 180)
        return attitude(self.strike, self.dip) if self.verdict == "plane" else VERDICTS[self.verdict]

    @property
    def verdict_title(self) -> str:
        verdict = VERDICTS[self.verdict]
        if self.suspect:
            return tr("{verdict}, suspect", verdict=verdict)
        return tr("{verdict}, or two", verdict=verdict) if self.may_be_two else verdict

    @property
    def status_title(self) -> str:
        return tr("weak") if self.is_weak else STATUSES[self.status]

    @property
    def remarks(self) -> list[str]:
        """What to know before believing it, beyond its verdict."""
        remarks = [SUSPICIONS[self.suspect]] if self.suspect else []
        if self.may_be_two:
            remarks.append(tr("It may be two planes."))
        return remarks

    @property
    def advice(self) -> str:
        """For whoever has the window open, and so not for a report."""
        return tr("Try Split.") if self.may_be_two else ""

    @property
    def dip_direction(self) -> float:
        return (self.strike + 90) % 360

    @property
    def drawn(self) -> tuple[float, float]:
        """The strike and dip in which it is drawn. They are a finding only if its verdict is "plane"."""
        return self.drawn_attitude or (self.strike, self.dip)

    @property
    def axes(self) -> np.ndarray:
        """Unit rows, as it is drawn: along strike, down dip, and the upward normal."""
        return plane_axes(*self.drawn)

    @property
    def rings(self) -> list[np.ndarray]:
        """The corners of each piece of the outline."""
        return [self.outline[first:end] for first, end in self._ring_spans]

    @property
    def traces(self) -> np.ndarray:
        """(pieces, 2, 3): the ends of each piece on the level line through the centre."""
        along = self.axes[0]
        reaches = [(ring - self.centre) @ along for ring in self.rings]
        return self.centre + np.array([(each.min(), each.max()) for each in reaches])[:, :, None] * along

    def triangles(self) -> np.ndarray:
        """(k, 3) rows of `outline` that fill its rings, each anticlockwise as seen from above the plane."""
        import shapely

        flat = (self.outline - self.centre) @ self.axes[:2].T
        found = [np.empty((0, 3), int)]
        for first, end in self._ring_spans:
            if end - first >= 3 and (ring := shapely.make_valid(shapely.polygons(flat[first:end]))).area:
                corners = shapely.get_coordinates(shapely.constrained_delaunay_triangles(ring)).reshape(-1, 4, 2)
                gaps = corners[:, :3, None] - flat[first:end]
                found.append(first + (gaps[..., 0] ** 2 + gaps[..., 1] ** 2).argmin(axis=2))
        triangles = np.concatenate(found)
        along, down = (flat[triangles[:, 1:]] - flat[triangles[:, :1]]).T
        faces_down = along[0] * down[1] > along[1] * down[0]
        return np.where(faces_down[:, None], triangles[:, ::-1], triangles)

    @property
    def _ring_spans(self) -> Iterator[tuple[int, int]]:
        """The first row of each ring in `outline`, and the row after its last."""
        return pairwise([0, *accumulate(self.piece_sizes[:-1]), len(self.outline)])


def numbers_of(planes: Sequence[Plane]) -> list[int]:
    """Each plane's number in files and views. P7 is 7 whatever becomes of the others, and stays 7 if it is renamed."""
    named = [re.fullmatch(r"[Pp]([1-9]\d{0,5})", plane.name) for plane in planes]
    numbers = [int(match[1]) if match else 0 for match in named]
    taken = set(numbers)
    for position, plane in enumerate(planes):
        if not numbers[position]:
            first = plane.former_number or (numbers[position - 1] if position else 0) + 1
            numbers[position] = next(number for number in count(first) if number not in taken)
            taken.add(numbers[position])
    return numbers


@dataclass(frozen=True, eq=False)
class Tadpole(Record):
    """Where a plane cuts a well, at a depth in the well's unit."""

    depth: float
    dip: float
    dip_direction: float
    name: str = ""
    catalog_id: str = ""
    plane_id: str = ""
