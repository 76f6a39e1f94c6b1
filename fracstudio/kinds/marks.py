"""What a handler puts on a track. Marks hold data and no Qt; `plots.tracks` paints them for screen and paper."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from fracstudio.model.images import Contrast, CorePhotos, ImageLog
from fracstudio.model.intervals import Intervals
from fracstudio.model.layout import Entry, EntryKey
from fracstudio.model.logs import Curve, Samples
from fracstudio.model.minerals import MineralVolumes
from fracstudio.model.picks import PickList
from fracstudio.model.plane import Tadpole
from fracstudio.model.results import BandCurve, Flags
from fracstudio.model.table import Column
from fracstudio.model.well import Well


class Rank(IntEnum):
    """The order of the usual tracks, from left to right. The logs stand between the first two."""

    ZONES = auto()
    PHOTOGRAPHS = auto()
    VOLUMES = auto()
    NET = auto()
    LABELS = auto()
    DESCRIBED = auto()
    CLASSIFIED = auto()
    ANSWERS = auto()
    PREDICTED = auto()
    IMAGES = auto()
    PICKS = auto()
    DIPS = auto()
    OTHER = auto()
    FLAGS = auto()
    MODELLED = auto()


@dataclass(frozen=True)
class Placing:
    """The track that a mark gets when it has one of its own."""

    rank: Rank = Rank.OTHER
    width: float = 1.0
    track: str = ""
    """The key of the track's title, if it has one."""
    unasked: bool = True
    """Whether it is among the usual tracks."""


@dataclass(frozen=True, kw_only=True)
class Mark:
    """One thing that can go on a track. It equals another as long as it would be drawn the same.

    A well's marks are listed whenever its tracks are laid out, so making one must cost next to nothing.
    """

    key: EntryKey
    """How a layout refers to it: a kind, the table that holds it if any, and a name or id."""
    title: str
    source: Hashable
    """The records that it is drawn from."""
    name: str = ""
    """What templates know it by, if that is not the last part of its key."""
    family: str = ""
    placing: Placing | None = Placing()
    """None for logs and samples, which go where their family goes."""
    result: str = field(default="", compare=False)
    """The key of the result that gave it, if one did."""

    @property
    def entry(self) -> Entry:
        kind, table, name = self.key
        return Entry(kind, name, table=table)

    @property
    def heading(self) -> str:
        """For a menu."""
        return self.title


@dataclass(frozen=True, kw_only=True)
class DepthScale(Mark):
    """The numbered depths."""


@dataclass(frozen=True, kw_only=True)
class Scaled(Mark):
    """Numbers on a scale that the user can set."""

    column: Column = field(compare=False)

    @property
    def heading(self) -> str:
        return self.column.shown_heading


@dataclass(frozen=True, kw_only=True)
class Line(Scaled):
    column: Curve = field(compare=False)


@dataclass(frozen=True, kw_only=True)
class Band(Line):
    column: BandCurve = field(compare=False)
    within: Intervals | None = None
    """Where it is drawn; None for everywhere."""


@dataclass(frozen=True, kw_only=True)
class Modelled(Line):
    """What a log would read in a model's rock, in the unit of the `measured` log."""

    measured: Curve = field(compare=False)


@dataclass(frozen=True, kw_only=True)
class Flag(Mark):
    """A curve that is 1 for yes, 0 for no and NaN where that is unknown."""

    curve: Curve = field(compare=False)
    color: str


@dataclass(frozen=True, kw_only=True)
class Volumes(Mark):
    """What the rock is made of, stacked across the track."""

    rock: MineralVolumes = field(compare=False)


@dataclass(frozen=True, kw_only=True)
class Points(Scaled):
    """A column of a table of samples, as symbols that are never joined."""

    samples: Samples = field(compare=False)
    table_number: int = 0
    """How many of the well's earlier tables hold the same quantity. It sets the colour, on whichever track."""


@dataclass(frozen=True, kw_only=True)
class Gauge(Mark):
    """A share from 0 to 1, filled from the left."""

    curve: Callable[[], Curve] = field(compare=False)


class Beds(NamedTuple):
    """Intervals, each with the position of its label in `labels`."""

    top: np.ndarray
    base: np.ndarray
    codes: np.ndarray
    labels: tuple[str, ...]

    @classmethod
    def labelled(cls, top: np.ndarray, base: np.ndarray, labels: Iterable[str]) -> Beds:
        codes: dict[str, int] = {}
        coded = np.array([codes.setdefault(label, len(codes)) for label in labels], int)
        return cls(top, base, coded, tuple(codes))


@dataclass(frozen=True, kw_only=True)
class Blocks(Mark):
    """A column of labelled intervals."""

    beds: Callable[[], Beds] = field(compare=False)
    is_rock: bool = False
    """Rocks have their classes' colours and patterns; anything else a tint and its label."""


@dataclass(frozen=True, kw_only=True)
class Pointers(Mark):
    """Rock classes at single depths or short intervals, along the edge of a track."""

    beds: Callable[[], Beds] = field(compare=False)


@dataclass(frozen=True, kw_only=True)
class OnImage(Mark):
    """Has no track of its own: it is drawn over every image log of its well."""


@dataclass(frozen=True, kw_only=True)
class Unrolled(Mark):
    """An image log."""

    image: ImageLog = field(compare=False)
    contrast: Contrast
    overlays: tuple[OnImage, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Photographs(Mark):
    """Columns of core, and their (top, base) on log depth."""

    photos: CorePhotos = field(compare=False)
    spans: Callable[[], np.ndarray] = field(compare=False)


@dataclass(frozen=True, kw_only=True)
class Pennants(Mark):
    """A flag on each interval, and its score as a bar."""

    flags: Flags = field(compare=False)


@dataclass(frozen=True, kw_only=True)
class Tadpoles(Mark):
    tadpoles: tuple[Tadpole, ...] = field(compare=False)


@dataclass(frozen=True, kw_only=True)
class PickedDips(Mark):
    """A well's picks, as tadpoles in the colours of their types."""

    picks: Callable[[], PickList] = field(compare=False)


@dataclass(frozen=True, kw_only=True)
class Sinusoids(OnImage):
    """A well's picks, where their planes meet the wall of its hole."""

    picks: Callable[[], PickList] = field(compare=False)
    well: Well = field(compare=False)
    stated_diameter: float | None
