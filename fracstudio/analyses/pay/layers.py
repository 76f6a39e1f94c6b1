"""What is known of a well's layers: their table's own columns, and the averages of the logs over them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from fracstudio.analyses.matching import Measure, best_match, names_of
from fracstudio.analyses.petrophysics.curves import curve_name, curves_in_use
from fracstudio.analyses.petrophysics.settings import QuickLookSettings
from fracstudio.errors import InputError
from fracstudio.messages import tr
from fracstudio.model import units
from fracstudio.model.families import family
from fracstudio.model.intervals import Intervals
from fracstudio.model.logs import Curve, usual_step
from fracstudio.model.table import Column
from fracstudio.model.well import Well

Held = TypeVar("Held", bound=Column)
LEAST_LOGGED = 0.5
"""The share of a layer that a log must cover to give it an average."""
_OTHER_SATURATION = {"sw": "so", "so": "sw"}
_BOOKKEEPING = re.compile(
    r"(layer|well|sample|test|zone|row|unnamed)[\W_]*(no|number|num|id|name|\d*)\.?|no\.?|number|id|name|index|uwi"
    r"|top|base|bottom|dept?h?|md|thick(ness)?|formation|井号|井名|层号|序号|层位|.*厚度?",
    re.IGNORECASE,
)


class Layers:
    """A well's layers and their attributes. Asking which there are reads no log.

    An attribute comes from the layers' table, else from the well's curves. Shale volume, porosity, saturation and
    permeability are the quick look's or the imported ones, as its settings `look` say. The curves that it will give
    once it is run count among the attributes already, so that pay's settings do not change with that run.
    """

    def __init__(self, well: Well, intervals: Intervals, look: QuickLookSettings | None = None) -> None:
        self.well, self.intervals = well, intervals
        self.count, self.has_depths = intervals.count, intervals.has_depths
        is_logged = self.has_depths and bool(well.imported_curves)
        in_use = (well.in_use(curve) for curve in well.curves if not curve.mends)
        self._curves = [curve for curve in in_use if not curve.is_label and curve.count] if is_logged else []
        self._expected = look.families if look and is_logged else []
        self._imported = look.imported(well) if look else {}
        self._matches: dict[Measure, list[Column]] = {}

    @cached_property
    def attributes(self) -> list[Measure]:
        """The best first."""
        computed = [Measure(curve_name(self.well, key), family(key).unit, key) for key in self._expected]
        return [
            *map(Measure.of, self._columns),
            *(each for each in computed if self._prefers_quick_look(each.family)),
            *map(Measure.of, self._logs),
            *(each for each in computed if not self._prefers_quick_look(each.family)),
        ]

    def has(self, wanted: Measure) -> bool:
        return wanted.family in self._expected or bool(self.matches(wanted))

    def matches(self, wanted: Measure) -> list[Column]:
        """The columns and curves that give an attribute: at most one from each source, and namesakes first."""
        if wanted not in self._matches:
            chosen, other = self._logs, self._quick_look
            if self._prefers_quick_look(wanted.family):
                chosen, other = other, chosen
            # The other kind fills no gaps: where the chosen curve is unknown, so is the layer.
            named = [curve for curve in other if _is_namesake(curve, wanted)]
            found = filter(None, (self._best_in(source, wanted) for source in (self._columns, chosen, named)))
            self._matches[wanted] = sorted(found, key=lambda each: not _is_namesake(each, wanted))
        return self._matches[wanted]

    def curves_behind(self, attributes: Iterable[Measure]) -> list[Curve]:
        """The curves that the attributes' values are worked out from, in the order in which they count."""
        found = [each for wanted in attributes for each in self.matches(wanted) if isinstance(each, Curve)]
        if self._pores and any(curve.family in _OTHER_SATURATION for curve in found):
            found.append(self._pores)
        return found

    def has_own(self, key: str) -> bool:
        """Whether the layers' table itself gives a family."""
        return any(not isinstance(each, Curve) for each in self.matches(Measure.of_family(key)))

    def is_from_quick_look(self, key: str) -> bool:
        """Whether the quick look is the first source of a family."""
        return any(each in self._quick_look for each in self.matches(Measure.of_family(key))[:1])

    def values(self, wanted: Measure) -> np.ndarray:
        """One value a layer, in the attribute's unit. Later sources fill the gaps of earlier ones."""
        known = Column("", np.full(self.count, "", dtype=object) if wanted.is_text else np.full(self.count, np.nan))
        for found in self.matches(wanted):
            if known.present.all():
                break
            known = Column("", np.where(known.present, known.values, self._values_of(found, wanted)))
        return known.values

    def of_family(self, key: str) -> np.ndarray:
        """The values of a family in its unit; NaN if their unit does not convert to it."""
        wanted = Measure.of_family(key)
        usable = all(
            not each.is_text and units.convertible(each.unit, wanted.unit) for each in self.matches(wanted)[:1]
        )
        return self.values(wanted) if usable else np.full(self.count, np.nan)

    @cached_property
    def _columns(self) -> list[Column]:
        columns = [
            _without_blanks(column)
            for column in self.intervals.table.columns
            if column.name != self.intervals.label_column and column.kind.role not in ("label", "coordinate")
        ]
        return _by_family([column for column in columns if column.count], preferred=())

    @cached_property
    def _logs(self) -> list[Curve]:
        return _by_family([curve for curve in self._curves if curve not in self._quick_look], self._preferred)

    @cached_property
    def _quick_look(self) -> list[Curve]:
        computed = set(curves_in_use(self.well).values())
        return [curve for curve in self._curves if curve in computed]

    @cached_property
    def _preferred(self) -> set[Column | None]:
        families = {curve.family for curve in self._curves} - {""}
        return {self._imported.get(key) or self.well.preferred_curve(key) for key in families}

    @cached_property
    def _pores(self) -> Curve | None:
        return self._imported.get("porosity") or curves_in_use(self.well).get("porosity")

    def _prefers_quick_look(self, key: str) -> bool:
        """So follows Sw, so that the two never come from different sources."""
        return key in self._expected and ("sw" if key == "so" else key) not in self._imported

    def _best_in(self, source: Sequence[Column], wanted: Measure) -> Column | None:
        found = best_match(wanted, source, self._preferred)
        if found is None and wanted.family in _OTHER_SATURATION:
            return best_match(Measure.of_family(_OTHER_SATURATION[wanted.family]), source, self._preferred)
        return found

    def _values_of(self, found: Column, wanted: Measure) -> np.ndarray:
        if found.is_text and not wanted.is_text:
            raise InputError(
                tr(
                    "{name} of {well} holds text, where numbers are needed. Correct or empty those cells.",
                    name=found.name,
                    well=self.well.name,
                )
            )
        values = self._average(found) if isinstance(found, Curve) else found.values
        if found.family == _OTHER_SATURATION.get(wanted.family):
            values = (100 if units.usual_spelling(found.unit) == "%" else 1) - values
        column = Column(found.name, values, found.unit)
        return column.as_text() if wanted.is_text else wanted.values_of(column, self.well)

    def _average(self, curve: Curve) -> np.ndarray:
        """Geometric for resistivity and permeability, and by pore volume for a saturation."""
        measure, depth = Measure.of(curve), curve.depth
        values = measure.to_scale(curve.values.astype(float))
        plain = self._mean(depth, values)
        if curve.family in _OTHER_SATURATION and self._pores:
            # A trace of pore space keeps rock that has none from dividing by zero.
            pores = np.where(np.isfinite(values), self._pores.at(depth).values + 1e-6, np.nan)
            weighted = self._mean(depth, values * pores) / self._mean(depth, pores)
            return np.where(np.isfinite(weighted), weighted, plain)
        return measure.from_scale(plain)

    def _mean(self, depth: np.ndarray, values: np.ndarray) -> np.ndarray:
        """NaN where too little of a layer is logged. A layer between two samples takes the nearer."""
        top, base, known = self.intervals.top, self.intervals.base, np.isfinite(values)
        start, stop = np.searchsorted(depth, top), np.searchsorted(depth, base)
        sums, counts = np.r_[0, np.where(known, values, 0).cumsum()], np.r_[0, known.cumsum()]
        count = counts[stop] - counts[start]
        logged = (count > 0) & ((count + 1) * usual_step(depth) >= LEAST_LOGGED * (base - top))
        mean = np.where(logged, (sums[stop] - sums[start]) / np.maximum(count, 1), np.nan)
        if (start < stop).all():
            return mean
        return np.where(start == stop, Curve("", values, depth=depth).at((top + base) / 2).values, mean)


def blanks(column: Column) -> np.ndarray:
    """Where a table has 0 for a log that was not run. Only SP can average zero over a layer."""
    return (column.values == 0) & (column.kind.role == "measured" and column.family != "sp")


def is_bookkeeping(attribute: Measure) -> bool:
    """Whether a column numbers, names or places the layers, and so says nothing of their rock."""
    return bool(_BOOKKEEPING.fullmatch(attribute.name.strip()))


def _is_namesake(column: Column, wanted: Measure) -> bool:
    return wanted.name.casefold() in names_of(column)


def _without_blanks(column: Column) -> Column:
    zeros = blanks(column)
    return replace(column, values=np.where(zeros, np.nan, column.values)) if zeros.any() else column


def _by_family(columns: list[Held], preferred: Iterable[Column | None]) -> list[Held]:
    """Each family in the place of its first member, and led by its preferred or else best covered one."""
    places = list(dict.fromkeys(column.family or column.name for column in columns))
    return sorted(columns, key=lambda c: (places.index(c.family or c.name), c not in preferred, -c.count))
