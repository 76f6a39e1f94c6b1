"""What every view of a catalog draws: the events with their colours and sizes, the planes and the wells."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from fracstudio.analyses.event_errors import errors_of, has_errors
from fracstudio.analyses.frames import path_in
from fracstudio.analyses.stages.views import Body, StageView
from fracstudio.lengths import shown_unit
from fracstudio.messages import tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.plane import Plane, numbers_of
from fracstudio.model.well import Well
from fracstudio.plots.colouring import Colouring, class_colour, sample
from fracstudio.plots.events.colouring import PLANE, choices, colour_by
from fracstudio.plots.pens import rgb
from fracstudio.plots.theme import Theme

SIZE_CLASSES = 8
FADE = 0.68
"""How far the events that are not selected fade into the background."""
FEWEST_FRAMED = 10
"""A view closes in on a stage that has this many events."""
MOST_WITH_BARS = 20_000
"""The events among which a view chooses those that get error bars."""


class Space:
    """Where a catalog's events lie. It is worked out once for each catalog."""

    def __init__(self, catalog: Catalog) -> None:
        self.xyz, frame = catalog.xyz, catalog.frame
        self.shift = np.array([frame.east or 0.0, frame.north or 0.0, 0.0])
        """From the catalog's coordinates to those on the axes."""
        self.low, self.high = _bounds(sample(self.xyz))
        self.centre = (self.low + self.high) / 2
        self.size = float((self.high - self.low).max())
        self.local = np.subtract(self.xyz, self.centre, out=np.empty(self.xyz.shape, np.float32), casting="same_kind")
        self.luck = np.random.default_rng(0).random(len(self.xyz), np.float32)
        """Thinning keeps the events of lowest luck, the same from frame to frame, and they are drawn on top."""

    @property
    def decimals(self) -> int:
        """Enough to tell events apart: 1 in a field, 4 in a laboratory core."""
        return max(1, int(np.ceil(3 - np.log10(self.size))))


def _bounds(xyz: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A box round the events but for far strays, with some extent along each axis."""
    if not len(xyz):
        return -np.ones(3), np.ones(3)
    least, low, high, most = np.quantile(xyz, [0, 0.01, 0.99, 1], axis=0)
    reach = 0.3 * (high - low) + 0.05 * (high - low).max()
    low, high = np.maximum(least, low - reach), np.minimum(most, high + reach)
    size = (high - low).max() or 1.0
    margin = np.maximum(0.02 * size, (0.1 * size - (high - low)) / 2)
    return low - margin, high + margin


def well_paths(wells: Iterable[Well], catalog: Catalog) -> tuple[tuple[str, np.ndarray], ...]:
    """For `Cloud.wells`: those that can be placed among the catalog's events."""
    return tuple((well.name, path) for well in wells if (path := path_in(well, catalog)) is not None)


def size_classes(catalog: Catalog) -> np.ndarray | None:
    """0 for the weakest events up to SIZE_CLASSES - 1 for the strongest; None if magnitudes tell nothing."""
    if (magnitude := catalog.magnitude) is None:
        return None
    known = magnitude[np.isfinite(magnitude)]
    if not len(known) or (low := np.quantile(sample(known), 0.05)) == (high := known.max()):
        return None
    return np.fmax((magnitude - low) * ((SIZE_CLASSES - 1) / (high - low)), 0).round().astype(np.uint8)


@dataclass(frozen=True, eq=False)
class Dots:
    """The events that one picture shows, in the order of drawing."""

    rows: np.ndarray
    codes: np.ndarray
    """Rows of the cloud's `palette`."""
    sizes: np.ndarray
    """Positions in the cloud's `diameters`."""
    behind: int
    """So many, at the start, are only the backdrop of the others."""
    out_of: int

    @property
    def note(self) -> str:
        drawn = len(self.rows)
        return tr("{drawn:,} of {events:,} drawn", drawn=drawn, events=self.out_of) if drawn < self.out_of else ""


@dataclass(frozen=True, eq=False, kw_only=True)
class Cloud:
    catalog: Catalog
    theme: Theme
    space: Space
    colouring: Colouring
    colour_key: str
    unit: str = field(default_factory=shown_unit)
    """In which the views show lengths. Positions are metres all the same."""
    sizes: np.ndarray | None = None
    shown: np.ndarray | None = None
    """Which events pass the filters; None for all."""
    wells: tuple[tuple[str, np.ndarray], ...] = ()
    """Names, and (n, 3) paths in the catalog's frame."""
    perforations: tuple[tuple[str, np.ndarray], ...] = ()
    """The stages' numbers, and the (3, 3) top, middle and base of their perforations."""
    with_planes: bool = True
    with_errors: bool = False
    """Whether some events get error bars."""
    with_beachballs: bool = True
    selected_planes: frozenset[str] = frozenset()
    selected_events: np.ndarray | None = None
    stage: StageView | None = None
    """Of the selected stage, or else of the whole job."""
    with_body: bool = True
    with_names: bool = False
    """Whether every plane is named, and not only those that are selected."""

    @classmethod
    def of(cls, catalog: Catalog, theme: Theme, by: str = "", wells: Iterable[tuple[str, np.ndarray]] = ()) -> Self:
        """All the events, coloured `by` one of `colouring.choices` and sized by magnitude."""
        by = by or next(iter(choices(catalog)))
        return cls(
            catalog=catalog,
            theme=theme,
            space=Space(catalog),
            colouring=colour_by(catalog, by, theme),
            colour_key=by,
            sizes=size_classes(catalog),
            wells=tuple(wells),
        )

    @property
    def stage_name(self) -> str:
        return self.stage.record.stage.name if self.stage and self.stage.record else ""

    @property
    def body(self) -> Body | None:
        return self.stage.body if self.stage and self.with_body else None

    @cached_property
    def framed(self) -> np.ndarray:
        """Positions that a view must hold: the selected stage's events and origin, or else all. Strays are left out."""
        record = self.stage.record if self.stage else None
        if record is None or len(record.rows) < FEWEST_FRAMED:
            xyz = np.vstack([sample(self.space.xyz), self.space.centre])
        else:
            xyz = sample(self.space.xyz[record.rows])
        low, high = _bounds(xyz)
        kept = xyz[((xyz >= low) & (xyz <= high)).all(axis=1)]
        if record is None or not len(record.rows):
            return kept
        corners = (
            self.body.triangles[:, 0].clip(low - (high - low) / 10, high + (high - low) / 10)
            if self.body
            else np.empty((0, 3))
        )
        return np.vstack([kept, record.origin, corners])

    def selecting(self, *planes: Plane) -> Self:
        return replace(self, selected_planes=frozenset(plane.id for plane in planes))

    @cached_property
    def plane_colours(self) -> dict[Plane, str]:
        planes = self.catalog.planes
        return {
            plane: self.theme.muted if plane.status == "rejected" else class_colour(number - 1)
            for plane, number in zip(planes, numbers_of(planes), strict=True)
        }

    @property
    def planes(self) -> list[tuple[Plane, str]]:
        """The planes to draw, with their colours. A rejected one shows only while it is selected."""
        return [
            (plane, colour)
            for plane, colour in self.plane_colours.items()
            if self.with_planes and (plane.status != "rejected" or plane.id in self.selected_planes)
        ]

    @cached_property
    def faces(self) -> list[tuple[Plane, str]]:
        """The `planes` that have an event in sight and in the stage; grey unless events are coloured by plane."""
        return [
            (plane, colour if self.colour_key == PLANE else self.theme.muted)
            for plane, colour in self.planes
            if self.shown is None or self.shown[plane.members].any()
            if self.stage is None or plane.id in self.selected_planes or self.stage.events[plane.members].any()
        ]

    @property
    def selection(self) -> list[Plane]:
        return [plane for plane in self.catalog.planes if plane.id in self.selected_planes]

    def _stage_rows(self) -> np.ndarray:
        return self.stage.record.rows if self.stage and self.stage.record else np.arange(self.catalog.size)

    @cached_property
    def barred(self) -> tuple[np.ndarray, np.ndarray] | None:
        """The places and errors of events that may get error bars, in a fixed random order: the selection's, if any."""
        if not (self.with_errors and has_errors(self.catalog)):
            return None
        rows = np.concatenate([plane.members for plane in self.selection] or [self._stage_rows()])
        rows = rows if self.shown is None else rows[self.shown[rows]]
        rows = rows[self.space.luck[rows] * len(rows) < MOST_WITH_BARS]
        rows = rows[np.argsort(self.space.luck[rows])]
        errors = errors_of(self.catalog, rows)
        return None if errors is None else (self.space.xyz[rows], errors)

    @cached_property
    def mechanisms_shown(self) -> np.ndarray:
        """Positions among the mechanisms, largest event first, of those that pass the filters and are selected."""
        mechanisms, magnitude = self.catalog.mechanisms, self.catalog.magnitude
        if mechanisms is None:
            return np.empty(0, int)
        positions = np.arange(mechanisms.count)
        if self.selection:
            positions = mechanisms.positions_of(np.concatenate([plane.members for plane in self.selection]))
        elif self.stage_name:
            positions = mechanisms.positions_of(self._stage_rows())
        if self.shown is not None:
            positions = positions[self.shown[mechanisms.rows[positions]]]
        rows = mechanisms.rows[positions]
        return positions[np.argsort(self.space.luck[rows] if magnitude is None else -magnitude[rows])]

    def is_faded(self, plane: Plane) -> bool:
        return bool(self.selected_planes) and plane.id not in self.selected_planes

    @cached_property
    def palette(self) -> np.ndarray:
        """The colouring's colours, the same faded, and last the colour of selected events."""
        colours = self.colouring.palette
        return np.vstack([colours, colours + FADE * (rgb(self.theme.background) - colours), rgb(self.theme.text)])

    def diameters(self, height: float) -> np.ndarray:
        """Of each size class, in pixels, in a view so many pixels high. A crowd gets smaller dots."""
        usual = np.interp(np.log10(self.catalog.size + 1), [2.5, 3.5, 4.5], [6.0, 4.2, 2.8])
        sizes = np.full(1, usual) if self.sizes is None else np.geomspace(0.75 * usual, usual + 7, SIZE_CLASSES)
        return np.maximum(sizes * np.interp(height, [200, 700], [0.7, 1.1]), 2)

    @cached_property
    def codes(self) -> np.ndarray:
        """For each event, its row of `palette`."""
        codes, count = self.colouring.codes, len(self.colouring.palette)
        if chosen := self.selection:
            codes = codes + np.uint8(count)
            for plane in chosen:
                codes[plane.members] -= count
        elif self.stage and self.stage.record:
            codes = codes + np.uint8(count) * ~self.stage.events
        if self.selected_events is not None:
            codes = codes.copy()
            codes[self.selected_events] = 2 * count
        return codes

    def dots(
        self, within: np.ndarray | None = None, limit: int | None = None, distance: np.ndarray | None = None
    ) -> Dots:
        """The events of a mask, thinned evenly to about `limit`. Given their `distance`, near ones cover far ones."""
        wanted = np.ones(self.catalog.size, bool) if within is None else within
        if self.shown is not None:
            wanted = wanted & self.shown
        total = int(np.count_nonzero(wanted))
        rows = np.flatnonzero(wanted & self._lucky(wanted, limit, total) if limit and total > limit else wanted)
        codes, count = self.codes[rows], len(self.colouring.palette)
        backdrop = (codes >= count) & (codes < 2 * count) if self.selected_planes or self.stage_name else codes == 0
        under = self.space.luck[rows]
        if distance is not None and len(rows):
            under = np.where(backdrop, under, distance[rows] / (2 * np.abs(distance).max() or 1))
        order = np.argsort(~backdrop * np.float32(2) + (codes == 2 * count) - under)
        rows = rows[order]
        sizes = np.zeros(len(rows), np.uint8) if self.sizes is None else self.sizes[rows]
        return Dots(rows, codes[order], sizes, int(backdrop.sum()), total)

    def _lucky(self, wanted: np.ndarray, limit: int, total: int) -> np.ndarray:
        """A mask that keeps about `limit` of the events wanted. The selected stage's are thinned last."""
        luck = self.space.luck
        if not (self.stage and self.stage.record):
            return luck < limit / total
        own = max(int(np.count_nonzero(wanted & self.stage.events)), 1)
        kept = min(own, max(limit // 2, limit - (total - own)))
        return (luck < (limit - kept) / max(total - own, 1)) | (self.stage.events & (luck < kept / own))
