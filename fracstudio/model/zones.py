"""Zones. The project has schemes of them; a well's tops, or one of its tables of zones, say where they lie in it.

Whatever is kept by zone is kept by the zone's id, so a zone can be renamed.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from fracstudio.messages import tr
from fracstudio.model.intervals import Intervals, rows_at
from fracstudio.model.record import Record, free_name

TOPS = "tops"
"""The id of the scheme whose zones run from one top down to the next."""

ZoneNames = tuple[tuple[str, tuple[str, ...]], ...]
"""A well's tables of zones, each as its name and its zones' names. The tops come under the name ""."""


@dataclass(frozen=True, eq=False)
class Top(Record):
    """The top of the zone of this name."""

    FINGERPRINTED = ("name", "depth")

    name: str
    depth: float
    source: str = ""
    edited: bool = False
    """Whether the user has added it, or moved it since its file gave it."""
    accepted: bool = False
    """Whether it is a proposal that the user has accepted as it was. It is then no test of further proposals."""

    def moved_to(self, depth: float) -> Self:
        """By the user, whose own pick it then is."""
        return replace(self, depth=depth, edited=True, accepted=self.accepted and depth == self.depth)


@dataclass(frozen=True, eq=False)
class Zone(Record):
    id: str
    name: str


class Span(NamedTuple):
    """Where a zone lies in one well. A fault may repeat a zone, and the last top's zone has no end."""

    zone: Zone
    top: float
    base: float


@dataclass(frozen=True, eq=False)
class ZoneScheme(Record):
    """One way to divide the field's wells, such as by formation or by flow unit."""

    id: str
    tables: tuple[str, ...] = ()
    """The names of the wells' tables that hold it."""
    zones: tuple[Zone, ...] = ()

    @property
    def title(self) -> str:
        return tr("Tops") if self.id == TOPS else self.tables[0]

    def find(self, name: str) -> Zone | None:
        """The zone of this name in any letter case, or of this id."""
        return self._by_name.get(same_form(name)) or next((zone for zone in self.zones if zone.id == name), None)

    def with_zones(self, names: Iterable[str]) -> Self:
        """With a zone for each name that is new."""
        zones = dict(self._by_name)
        for name in names:
            if same_form(name) not in zones:
                ids = (zone.id for zone in zones.values())
                zones[same_form(name)] = Zone(free_name(f"{self.id}:{name}", ids), name)
        return self if len(zones) == len(self.zones) else replace(self, zones=tuple(zones.values()))

    def spans(self, tops: Sequence[Top], tables: Sequence[Intervals]) -> tuple[Span, ...]:
        """Its zones in a well that has these tops and tables of zones."""
        if self.id == TOPS:
            ordered = sorted(tops, key=lambda top: top.depth)
            bases = [*(top.depth for top in ordered[1:]), np.inf]
            rows = [(top.name, top.depth, base) for top, base in zip(ordered, bases, strict=False)]
        elif table := next((each for each in tables if each.name in self.tables), None):
            rows = list(zip(names_in(table), table.top.tolist(), table.base.tolist(), strict=True))
        else:
            rows = []
        # A well that is not yet in the project may name a zone that the scheme lacks.
        zones = self.with_zones(name for name, _, _ in rows)._by_name
        return tuple(Span(zones[same_form(name)], top, base) for name, top, base in rows)

    @cached_property
    def _by_name(self) -> dict[str, Zone]:
        return {same_form(zone.name): zone for zone in self.zones}


def same_form(name: str) -> str:
    """Equal for "Hugin Fm" and "HUGIN  FM", which are one zone."""
    return " ".join(name.casefold().split())


def names_in(table: Intervals) -> tuple[str, ...]:
    """A row that the file left unnamed goes by its number."""
    return tuple(label or f"Zone {number}" for number, label in enumerate(table.labels, 1))


def with_well(schemes: tuple[ZoneScheme, ...], tables: ZoneNames) -> tuple[ZoneScheme, ...]:
    """The schemes with one well's zones in them.

    Wells often come with a file each, so a table of a new name joins the scheme that shares most zones with it, of
    those that the well has no other table in. A well's second table thus makes a second scheme.
    """
    by_id = {scheme.id: scheme for scheme in schemes}
    own = {table for table, _ in tables}
    for table, names in tables:
        scheme = next((each for each in by_id.values() if table in each.tables), None)
        if scheme is None and not table:
            scheme = ZoneScheme(TOPS, ("",))
        elif scheme is None:
            free = [each for each in by_id.values() if each.id != TOPS and own.isdisjoint(each.tables)]
            new = ZoneScheme(free_name("zones", by_id))
            scheme = max(free, key=lambda each: sum(bool(each.find(name)) for name in names), default=new)
            scheme = replace(scheme, tables=(*scheme.tables, table))
        by_id[scheme.id] = scheme.with_zones(names)
    return tuple(by_id.values())


def zone_rows(spans: Sequence[Span], depth: np.ndarray) -> tuple[list[Zone | None], np.ndarray]:
    """The zones that the depths reach, from the top down, and which of them each depth is in. None is no zone."""
    rows = rows_at(np.array([span.top for span in spans]), np.array([span.base for span in spans]), depth)
    of_row: list[Zone | None] = [*(span.zone for span in spans), None]
    entered = rows[np.flatnonzero(np.diff(rows, prepend=-2))]
    reached = list(dict.fromkeys(of_row[row] for row in entered))
    places = np.array([reached.index(zone) if zone in reached else -1 for zone in of_row])
    return reached, places[rows]
