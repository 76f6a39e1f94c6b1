"""Focal mechanisms: the two planes on either of which an event may have slipped, and the way that it slipped."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fracstudio.attitude import poles_of
from fracstudio.model.record import Record


class Couples(NamedTuple):
    """Double couples as (n, 3) unit vectors east, north and up."""

    normals: np.ndarray
    slips: np.ndarray
    """The way in which the block on the normal's side moves."""

    @classmethod
    def of(cls, strike: np.ndarray, dip: np.ndarray, rake: np.ndarray) -> Couples:
        """From degrees, in Aki and Richards's convention."""
        s, r = np.radians([strike, rake])
        normals, along = poles_of(dip, strike + 90), np.c_[np.sin(s), np.cos(s), np.zeros_like(s)]
        return cls(normals, np.cos(r)[:, None] * along + np.sin(r)[:, None] * np.cross(normals, along))

    @property
    def pressure_axes(self) -> np.ndarray:
        return (self.normals - self.slips) / np.sqrt(2)

    @property
    def tension_axes(self) -> np.ndarray:
        return (self.normals + self.slips) / np.sqrt(2)

    def swapped(self, which: np.ndarray) -> Couples:
        """With the auxiliary plane as the fault, where the mask says so."""
        mask = which[:, None]
        return Couples(np.where(mask, self.slips, self.normals), np.where(mask, self.normals, self.slips))

    def angles_to(self, poles: np.ndarray) -> np.ndarray:
        """(n, 2) degrees from one plane, or from a plane for each, to the listed plane and to the auxiliary one."""
        cosines = np.c_[(self.normals * poles).sum(axis=1), (self.slips * poles).sum(axis=1)]
        return np.degrees(np.arccos(np.abs(cosines).clip(0, 1)))


@dataclass(frozen=True, eq=False)
class Mechanisms(Record):
    """Those of a catalog's events that have one. Angles are degrees, and strikes are from true north."""

    rows: np.ndarray
    """The events' positions in the catalog, ascending."""
    strike: np.ndarray
    dip: np.ndarray
    rake: np.ndarray

    @property
    def count(self) -> int:
        return self.peek("rows").shape[0]

    def couples(self, positions: np.ndarray, turn: float) -> Couples:
        """Those at these positions among the mechanisms, with `turn` degrees added to their strikes."""
        return Couples.of(self.strike[positions] + turn, self.dip[positions], self.rake[positions])

    def positions_of(self, events: np.ndarray) -> np.ndarray:
        """The positions among the mechanisms of those of these events that have one."""
        found = np.searchsorted(self.rows, events).clip(max=self.count - 1)
        return found[self.rows[found] == events]
