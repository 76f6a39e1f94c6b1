"""Planes that were picked on an image log or in oriented core."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np

from fracstudio.model import units
from fracstudio.model.logs import Samples
from fracstudio.model.pick_types import NO_APERTURE, nature_of
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well

DIP_DIRECTION, STRIKE = "dip-direction", "strike"
"""What an azimuth may be. A strike follows the right-hand rule: the plane dips to the right of it."""

ANALYSIS_KEY = "fractures"
"""Its settings also hold the diameter of a hole that has no caliper."""


class PickId(NamedTuple):
    well: str
    table: str
    number: int


@dataclass(frozen=True, eq=False, kw_only=True)
class Picks(Samples):
    """Samples that have a true dip. Their `table` holds what was measured on them, and so only true apertures."""

    FINGERPRINTED = ("depth", "dip", "azimuth", "azimuth_is", "types", "table")

    dip: np.ndarray
    azimuth: np.ndarray
    """Both are in degrees, and NaN where they are not known."""
    azimuth_is: str = DIP_DIRECTION
    """It is "" until the user has said which of the two it is."""
    types: np.ndarray
    numbers: np.ndarray
    """Each pick keeps its number through every edit."""
    given: Table = field(default_factory=Table)
    """The other columns as the file gave them, with a vein's thickness and an aperture of 0."""
    imported_as: str = ""
    """The fingerprint of what the file gave, by which it is known again after edits."""
    edited: bool = False
    traces: Table = field(default_factory=Table)
    """Of picks that were drawn here, the sinusoid as it lies on its image, from which the dip is worked out anew."""
    apparent: Table = field(default_factory=Table)
    """Of picks that came with no true dip, the "dip" and "azimuth" to the hole, from which it is worked out."""
    apparent_from: str = ""
    """What those azimuths are measured from: "north" or "high side"."""

    @property
    def dip_direction(self) -> np.ndarray:
        return (self.azimuth + {DIP_DIRECTION: 0, STRIKE: 90}.get(self.azimuth_is, np.nan)) % 360

    @property
    def aperture(self) -> Column | None:
        lengths = (c for c in self.table.columns if c.family == "aperture" and units.convertible(c.unit, "mm"))
        return next(lengths, None)

    @property
    def is_fracture(self) -> np.ndarray:
        """Natural fractures. A word that is not known counts, unless the table has other words for its fractures."""
        natures = {name: nature_of(name) for name in set(self.types.tolist())}
        counted = {"fracture", "sealed", "unnamed"}
        if {"fracture", "sealed"}.isdisjoint(natures.values()):
            counted.add("unknown")
        return np.array([natures[name] in counted for name in self.types.tolist()], bool)

    def with_true_apertures(self) -> Self:
        """With `table` made anew from `given`. An aperture of 0 is one that the tool could not resolve."""
        may_be_open = np.array([nature_of(name) not in NO_APERTURE for name in self.types.tolist()], bool)
        columns = []
        for column in self.table.columns:
            values = self.given[column.name].values
            if column.family == "aperture" and not column.is_text:
                values = np.where(may_be_open & (values > 0), values, np.nan)
            columns.append(replace(column, values=values))
        return replace(self, table=Table(tuple(columns)))

    def take(self, rows: np.ndarray) -> Self:
        names = ("depth", "original_depth", "dip", "azimuth", "types", "numbers")
        arrays = {name: getattr(self, name)[rows] for name in names}
        tables = {name: getattr(self, name).take(rows) for name in ("table", "given", "traces", "apparent")}
        return replace(self, **arrays, **tables)


@dataclass(frozen=True, eq=False)
class PickList:
    """The picks of several tables or wells as one list. It is made where it is needed, and never stored."""

    well: np.ndarray
    table: np.ndarray
    number: np.ndarray
    depth: np.ndarray
    dip: np.ndarray
    dip_direction: np.ndarray
    types: np.ndarray
    aperture: np.ndarray
    """In mm."""
    is_fracture: np.ndarray

    @classmethod
    def of(cls, well: Well, tables: Sequence[Picks] | None = None) -> PickList:
        """The picks of a well, or of some of its tables, from the top down."""
        parts = []
        for picks in pick_tables(well) if tables is None else tables:
            count, aperture = len(picks.depth), picks.aperture
            parts.append(
                cls(
                    np.full(count, well.id, dtype=object),
                    np.full(count, picks.name, dtype=object),
                    picks.numbers,
                    picks.depth,
                    picks.dip,
                    picks.dip_direction,
                    picks.types,
                    aperture.in_unit("mm") if aperture else np.full(count, np.nan),
                    picks.is_fracture,
                )
            )
        every = cls.joined(parts)
        return every.take(np.argsort(every.depth, kind="stable"))

    @classmethod
    def joined(cls, parts: Sequence[PickList]) -> PickList:
        if not parts:
            return cls(*(np.empty(0, kind) for kind in (object, object, int, float, float, float, object, float, bool)))
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def __len__(self) -> int:
        return len(self.depth)

    @property
    def is_oriented(self) -> np.ndarray:
        return np.isfinite(self.dip + self.dip_direction)

    def take(self, rows: np.ndarray) -> PickList:
        return PickList(*(values[rows] for values in vars(self).values()))

    def id_of(self, row: int) -> PickId:
        return PickId(self.well[row], self.table[row], int(self.number[row]))

    def ids(self) -> list[PickId]:
        return list(map(PickId, self.well.tolist(), self.table.tolist(), self.number.tolist()))

    def among(self, ids: Sequence[PickId]) -> np.ndarray:
        numbers = defaultdict(list)
        for each in ids:
            numbers[each.well, each.table].append(each.number)
        found = np.zeros(len(self), bool)
        for (well, table), own in numbers.items():
            rows = np.flatnonzero(np.isin(self.number, own))
            found[rows] |= (self.well[rows] == well) & (self.table[rows] == table)
        return found


def pick_tables(well: Well) -> tuple[Picks, ...]:
    return tuple(each for each in well.samples if isinstance(each, Picks))
