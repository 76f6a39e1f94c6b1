"""A catalog of located events."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

from fracstudio.messages import shortened
from fracstudio.model.mechanisms import Mechanisms
from fracstudio.model.plane import Plane, numbers_of
from fracstudio.model.pumping import Pumping
from fracstudio.model.record import Record, fingerprint
from fracstudio.model.subject import Subject
from fracstudio.model.table import Table

if TYPE_CHECKING:
    import pandas as pd


def _kept_for_the_latest(compute: Callable[[Catalog], np.ndarray]) -> Callable[[Catalog], np.ndarray]:
    """Caches an array for the catalog that was last asked. Undo keeps every version alive, so none holds its own."""
    latest: WeakKeyDictionary[Catalog, np.ndarray] = WeakKeyDictionary()

    @wraps(compute)
    def cached(catalog: Catalog) -> np.ndarray:
        values = latest.get(catalog)
        if values is None:
            latest.clear()
            values = latest[catalog] = compute(catalog)
        return values

    return cached


@dataclass(frozen=True, eq=False)
class Stage(Record):
    """A pumping stage. Times are on the catalog's clock; depths are measured, in metres."""

    name: str
    start: float
    end: float | None = None
    top: float | None = None
    base: float | None = None
    from_events: bool = False
    """Whether it only spans the events that name it. A table of stages replaces such ones."""
    well: str = ""
    """The well that was pumped, as the file names it. On a pad, `name` begins with it."""
    from_pumping: bool = False
    """Whether its times are those of the pump curves. A table of stages replaces such ones too."""
    edited: bool = False

    @property
    def is_timed(self) -> bool:
        """Whether its times are those of pumping. One that only spans its events does not say when that began."""
        return self.from_pumping or not self.from_events

    @property
    def last_time(self) -> float:
        return self.start if self.end is None else self.end

    @property
    def number(self) -> str:
        """Its name within its well."""
        return self.name.removeprefix(f"{self.well} ") if self.well else self.name


@dataclass(frozen=True, eq=False)
class SharedEvents(Record):
    """An output of the stage table: the events that it gave to a stage by where they lie, and not by their time."""

    rows: np.ndarray
    stages: np.ndarray
    """For each, the position of its stage among the catalog's."""
    basis: str
    """The `Catalog.stage_basis` for which they hold."""


def in_order(stages: Iterable[Stage]) -> tuple[Stage, ...]:
    """By their starts. On a pad, the well's name tells its stage 1 from the others'."""
    ordered = sorted(stages, key=lambda stage: stage.start)
    if len({stage.well for stage in ordered} - {""}) < 2:
        return tuple(ordered)
    return tuple(replace(stage, name=f"{stage.well} {stage.number}".strip()) for stage in ordered)


def stages_named_by(pumping: Iterable[Pumping]) -> tuple[Stage, ...]:
    """Those that the pump files' own columns give, on the catalog's clock."""
    return in_order(
        Stage(span.name, span.start + record.offset, span.end + record.offset, well=record.well, from_pumping=True)
        for record in pumping
        for span in record.named_stages
    )


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Catalog(Subject):
    """The usable events of a file, in the file's order, with their stages and planes.

    Attributes
    ----------
    name : str
    size : int
        The number of events.
    xyz : ndarray of shape (size, 3)
        East, north and up, in metres.
    errors : ndarray of shape (size, 3) or (size, 3, 3), or None
        The location errors that the file states: standard deviations east, north and up in metres, or covariances.
        NaN is unknown.
    time : ndarray of shape (size,) or None
        Seconds: since 1970 (UTC) if the file gave dates, and else from any start.
    magnitude : ndarray of shape (size,) or None
    planes : tuple of Plane
        Each has a `name`, `verdict`, `strike`, `dip`, `trend`, `length`, `height` (down dip), `vertical_extent`,
        `support` and `status`, and its events as `members`. What its events do not resolve is NaN.
    mechanisms : Mechanisms or None
        The `strike` (from true north), `dip` and `rake` of the events at the positions `rows`.
    plane_numbers : ndarray of shape (size,)
        For each event, its plane's number, as in `events.csv`: 1 for P1. It is -1 for none, and for a plane that is
        rejected or weak.

    Examples
    --------
    >>> project = fs.run(fs.import_files("events.csv"), "planes")
    >>> catalog = project.catalogs[0]
    >>> catalog.planes[0].name
    'P1'
    """

    xyz: np.ndarray
    """(n, 3): east, north and up in metres."""
    errors: np.ndarray | None = None
    """As the file states them: (n, 3) standard deviations or (n, 3, 3) covariances, in metres. NaN is unknown."""
    time: np.ndarray | None = None
    """Seconds: since 1970 (UTC) if `dated`, else from any start."""
    dated: bool = False
    table: Table = field(default_factory=Table)
    """The other columns; the magnitude is the one named "magnitude"."""
    source_rows: np.ndarray
    """Each event's row among the file's data rows, from 0."""
    source_count: int
    """The number of data rows in the file, those set aside included."""
    stages: tuple[Stage, ...] = ()
    stated_stage_names: tuple[str, ...] = ()
    stated_stages: np.ndarray | None = None
    """For each event, the position in `stated_stage_names` of the stage that the file gives it; -1 for none."""
    pumping: tuple[Pumping, ...] = ()
    planes: tuple[Plane, ...] = ()
    mechanisms: Mechanisms | None = None
    other_sources: tuple[str, ...] = ()
    """The names of the files that gave it stages, pump curves or mechanisms."""

    def __repr__(self) -> str:
        return f"<Catalog {shortened(self.name)!r}: {self.size:,} events, {len(self.oriented_planes)} planes>"

    @property
    def size(self) -> int:
        return self.peek("xyz").shape[0]

    @property
    def reported_planes(self) -> dict[int, Plane]:
        """The planes that are neither rejected nor weak, by their numbers."""
        numbered = zip(numbers_of(self.planes), self.planes, strict=True)
        return {number: plane for number, plane in numbered if plane.is_reported}

    @property
    def oriented_planes(self) -> dict[int, Plane]:
        """The reported planes whose strike and dip are resolved, by their numbers."""
        return {number: plane for number, plane in self.reported_planes.items() if plane.verdict == "plane"}

    @property
    def plane_numbers(self) -> np.ndarray:
        """For each event, the number of its reported plane; -1 for none."""
        numbers = np.full(self.size, -1)
        for number, plane in self.reported_planes.items():
            numbers[plane.members] = number
        return numbers

    @property
    def magnitude(self) -> np.ndarray | None:
        column = self.table.get("magnitude")
        return column.values if column and not column.is_text else None

    @property
    @_kept_for_the_latest
    def plane_positions(self) -> np.ndarray:
        """For each event, its plane's position in `planes`; -1 for none or a rejected one."""
        positions = np.full(self.size, -1)
        for position, plane in enumerate(self.planes):
            if plane.status != "rejected":
                positions[plane.members] = position
        return positions

    @property
    @_kept_for_the_latest
    def stage_numbers(self) -> np.ndarray:
        """For each event, the position of its stage in `stages`; -1 for none.

        On a zipper pad, one well's stage still has events after the other well's has begun. Once the stages are
        measured, these are where the table has counted them.
        """
        numbers = self.stages_by_time_of(slice(None))
        for shared in self.outputs(SharedEvents):
            if shared.basis == self.stage_basis:
                numbers[shared.rows] = shared.stages
        return numbers

    @property
    def stage_basis(self) -> str:
        """A fingerprint of all that `stages_by_time_of` reads."""
        stages = [(stage.name, stage.well, stage.start) for stage in self.stages]
        return fingerprint((stages, self.peek("time"), self.stated_stage_names, self.peek("stated_stages")))

    def stages_by_time_of(self, rows: slice | list[int]) -> np.ndarray:
        """For these events, the position in `stages` of the one that the file names, or else the latest one started."""
        if self.time is None or not self.stages:
            return np.full(self.size, -1)[rows]
        times, starts = self.time[rows], np.array([stage.start for stage in self.stages])
        order = np.argsort(starts, kind="stable")
        started = np.searchsorted(starts[order], times, side="right")
        by_time = np.r_[-1, order][np.where(np.isnan(times), 0, started)]
        if self.stated_stages is None:
            return by_time
        by_name = self.named_stages_of(rows)
        return np.where(by_name >= 0, by_name, by_time)

    def named_stages_of(self, rows: slice | list[int]) -> np.ndarray:
        """For these events, the position in `stages` of the one that the file names beyond doubt; -1 for none."""
        if self.stated_stages is None:
            return np.full(self.size, -1)[rows]
        names = [(name, at) for at, stage in enumerate(self.stages) for name in {stage.name, stage.number}]
        uses = Counter(name for name, _ in names)
        positions = {name: at for name, at in names if uses[name] == 1}
        stated = np.array([*(positions.get(name, -1) for name in self.stated_stage_names), -1])
        return stated[self.stated_stages[rows]]

    def to_frame(self) -> pd.DataFrame:
        """The events as a table.

        Returns
        -------
        pandas.DataFrame
            `x`, `y` and `z` (metres east, north and up), `time` (seconds) if there is one, and the file's other
            columns. The index is each event's row among the file's data rows, from 0.

        Examples
        --------
        >>> events = fs.import_files("events.csv").catalogs[0].to_frame()
        >>> list(events.columns[:4])
        ['x', 'y', 'z', 'time']
        """
        import pandas as pd

        columns = dict(zip("xyz", self.xyz.T, strict=True))
        if self.time is not None:
            columns["time"] = self.time
        columns |= {column.name: column.values for column in self.table.columns if column.name not in columns}
        return pd.DataFrame(columns, index=pd.Index(self.source_rows, name="row"))
