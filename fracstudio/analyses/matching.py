"""Finding in any well the curve that measures what another's does, and the scale on which the two compare."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from fracstudio.errors import InputError
from fracstudio.messages import listed, tr
from fracstudio.model import units
from fracstudio.model.families import family, match_of
from fracstudio.model.logs import Curve
from fracstudio.model.table import Column
from fracstudio.model.well import Well

Held = TypeVar("Held", bound=Column)
LEAST_PERMEABILITY = 1e-3
"""In mD. Lower values, zero among them, are raised to it before their logarithm is taken."""
MENDED = "_ED"
"""What a mended curve's name ends in."""


@dataclass(frozen=True)
class Measure:
    """Something that is measured, such as the deep resistivity in ohm.m, whatever a well calls it."""

    name: str
    unit: str = ""
    family: str = ""
    is_text: bool = False

    @classmethod
    def of(cls, column: Column) -> Measure:
        return cls(column.name, column.unit, column.family, column.is_text)

    @classmethod
    def of_family(cls, key: str) -> Measure:
        """Whatever there is of a family, in the family's unit."""
        return cls("", family(key).unit, key)

    @classmethod
    def named(cls, name: str) -> Measure:
        """What a typed name asks for. A family's plain mnemonic, such as GR, means any of the family; GR_9 does not."""
        known = match_of(name)
        return replace(cls.of_family(known.family), name=name) if known and not known.rank else cls(name)

    def in_usual_unit(self) -> Measure:
        """In its family's unit, if its own converts to that."""
        usual = family(self.family).unit
        return replace(self, unit=usual) if units.convertible(self.unit, usual) else self

    @property
    def title(self) -> str:
        return tr("{name} ({family})", name=self.name, family=family(self.family).title) if self.family else self.name

    @property
    def logarithmic(self) -> bool:
        """Resistivity and permeability span decades, and are compared and averaged by their logarithm."""
        return family(self.family).logarithmic or units.dimension(self.unit) in ("resistivity", "permeability")

    def values_of(self, column: Column, well: Well) -> np.ndarray:
        """A matching column's values in this unit. A unit that is not stated is taken to be the same."""
        if not (self.unit and column.unit):
            return column.values
        return replace(column, name=tr("{name} of {well}", name=column.name, well=well.name)).in_unit(self.unit)

    def to_scale(self, values: np.ndarray) -> np.ndarray:
        if not self.logarithmic:
            return values
        if units.dimension(self.unit) == "permeability":
            values = np.maximum(values, units.convert(LEAST_PERMEABILITY, "mD", self.unit))
        return np.log10(np.where(values > 0, values, np.nan))

    def from_scale(self, values: np.ndarray) -> np.ndarray:
        return 10**values if self.logarithmic else values


def names_of(column: Column) -> set[str]:
    """In lower case. A mended curve also goes by the name of its original."""
    is_mended = isinstance(column, Curve) and column.mends
    return {column.name.casefold(), (column.name.removesuffix(MENDED) if is_mended else column.name).casefold()}


def best_match(wanted: Measure, columns: Iterable[Held], preferred: Collection[Column | None] = ()) -> Held | None:
    """The column that stands for a measure: its namesake, or else one of its family, whatever the mnemonic.

    A namesake of another family is something else. Within a family, a `preferred` one comes before the best covered.
    """
    # With no family to go by, a mended curve is known in other wells by the name of its import.
    names = {wanted.name.casefold(), (wanted.name if wanted.family else wanted.name.removesuffix(MENDED)).casefold()}

    def is_namesake(column: Column) -> bool:
        contradicts = column.family and wanted.family and column.family != wanted.family
        return not names.isdisjoint(names_of(column)) and not contradicts

    alike = [c for c in columns if (is_namesake(c) or (wanted.family and c.family == wanted.family)) and c.count]
    return max(alike, key=lambda c: (is_namesake(c), c.name == wanted.name, c in preferred, c.count), default=None)


def match(well: Well, wanted: Sequence[Measure], among: Iterable[Curve] | None = None) -> list[Curve | None]:
    """The well's curve for each measure; None where it has none. No curve stands for two.

    A mended curve is found in the place of its import.
    """
    free = [curve for curve in (well.curves if among is None else among) if not curve.is_label]
    names, found = {each.name.casefold() for each in wanted}, []
    for each in wanted:
        # A curve that bears another measure's name is kept for that one.
        offered = [curve for curve in free if curve.name.casefold() not in names - {each.name.casefold()}]
        best = best_match(each, offered, [well.preferred_curve(each.family)])
        found.append(best and well.in_use(best))
        free = [curve for curve in free if not best or curve.original_id != best.original_id]
    return found


def require(well: Well, wanted: Sequence[Measure], among: Iterable[Curve] | None = None) -> list[Curve]:
    """As `match`, but raises `InputError` if one is lacking."""
    found = match(well, wanted, among)
    if lacking := [each.title for each, curve in zip(wanted, found, strict=True) if curve is None]:
        raise InputError(tr("{well} has no curve for {names}.", well=well.name, names=listed(lacking)))
    return [curve for curve in found if curve]
