"""Named columns with units."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np

from fracstudio.errors import InputError
from fracstudio.formatting import column_format, number, to_figures, unit_title
from fracstudio.lengths import shown_factor, shown_unit
from fracstudio.messages import english, listed, shown, tr
from fracstudio.model import units
from fracstudio.model.families import Family, family
from fracstudio.model.record import Record, put

if TYPE_CHECKING:
    import pandas as pd

MOST_IN_FULL = 1e9
"""Larger values that are known to a few figures are written with an exponent."""
_AZIMUTH = re.compile(r"AZ(I|M|$|_)|方位", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Page(Record):
    """A tab of a result. Files are named after its key."""

    key: str
    title: str
    main: bool = False
    """Whether every reader wants it. The other pages are detail."""


@dataclass(frozen=True, eq=False, repr=False)
class Column(Record):
    """Values as the file gave them: numbers (NaN is missing), or an object array of text ("" is missing)."""

    FINGERPRINTED: ClassVar[tuple[str, ...]] = ("name", "values", "unit", "family")

    name: str
    """What code and files know it by."""
    values: np.ndarray
    unit: str = ""
    _: KW_ONLY
    family: str = ""
    rank: int = 0
    """How far its name was from its family's plain mnemonics when it was imported: 0 for GR, more for GR_RAW."""
    unit_assumed: bool = False
    description: str = ""
    title: str = ""
    """What the user sees instead of `name`, where the program has named it."""
    figures: int = 0
    """The significant figures to which it is known, and so is shown in any unit; 0 if that is not stated."""

    @classmethod
    def titled(cls, title: str, values: np.ndarray | Sequence[object], unit: str = "", figures: int = 0) -> Column:
        """A column of a result, whose name is its title in English. A list that starts with text is text."""
        if not isinstance(values, np.ndarray):
            values = np.array(values, dtype=object if values and isinstance(values[0], str) else float)
        return Column(english(title), values, unit, title=title, figures=figures)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.heading}: {self.peek('values').shape[0]:,} values>"

    @property
    def kind(self) -> Family:
        return family(self.family)

    @property
    def is_text(self) -> bool:
        return self.peek("values").dtype == object

    @property
    def is_label(self) -> bool:
        """Whether the values name classes, and so must never be interpolated or averaged."""
        return self.is_text or self.kind.role == "label"

    @property
    def turn(self) -> float:
        """A full circle in the column's unit, if it holds angles; or else 0. Angles are averaged as directions."""
        is_angle = units.dimension(self.unit) == "angle" if self.unit else bool(_AZIMUTH.search(self.name))
        if self.is_text or not is_angle or self.kind.role == "measured":
            return 0.0
        turn = units.convert(360.0, "deg", self.unit or "deg")
        return 0.0 if (np.abs(self.values) > 1.001 * turn).any() else turn  # Temperatures are in DEG too.

    def wrapped(self, values: np.ndarray) -> np.ndarray:
        """Values worked out from the column's. Angles are put into its range, which starts at 0 or at -180."""
        if not (turn := self.turn):
            return values
        start = -turn / 2 if (self.values < 0).any() else 0.0
        return (values.round(10) - start) % turn + start

    @property
    def present(self) -> np.ndarray:
        return self.values != "" if self.is_text else np.isfinite(self.values)

    @property
    def count(self) -> int:
        """How many values are present."""
        return int(np.count_nonzero(self.present))

    @property
    def heading(self) -> str:
        """For a file."""
        return f"{self.name} ({self.unit})" if self.unit else self.name

    @property
    def unit_title(self) -> str:
        return unit_title(self.unit)

    @property
    def shown_heading(self) -> str:
        title = self.title or self.name
        return tr("{title} ({unit})", title=title, unit=self.unit_title) if self.unit else title

    def as_text(self) -> np.ndarray:
        """The values as labels: 65000.0 is "65000", missing is ""."""
        if self.is_text:
            return self.values
        distinct, where = np.unique(self.values, return_inverse=True)
        return np.array([f"{v:.15g}" if np.isfinite(v) else "" for v in distinct], dtype=object)[where]

    def cell(self, row: int) -> str:
        """One value as a reader wants it, with as many decimals as the rest of its column."""
        value = self.values[row]
        if self.is_text:
            return str(shown(value))
        if self.values.dtype == bool:
            return tr("yes") if value else tr("no")
        if not np.isfinite(value):
            return ""
        # Decimals that the rest of the column has would claim more figures than are known.
        is_plain = self.figures and "e" not in self._number_format
        return number(value, self.figures) if is_plain else format(value, self._number_format)

    @cached_property
    def _number_format(self) -> str:
        if self.figures and (np.abs(self.values) >= MOST_IN_FULL).any():
            return f".{self.figures - 1}e"
        return column_format(self.values)

    def in_unit(self, unit: str) -> np.ndarray:
        if units.convertible(self.unit, unit):
            return units.convert(self.values, self.unit, unit)
        if not self.unit:
            raise InputError(
                tr("{name} has no unit, and is needed in {unit}. Correct its unit.", name=self.name, unit=unit)
            )
        raise InputError(
            tr(
                "{name} is in {own}, and is needed in {unit}. Correct its unit.",
                name=self.name,
                own=self.unit,
                unit=unit,
            )
        )

    def as_shown(self) -> Self:
        """A column of depths, lengths, areas or volumes in the unit that the user prefers; any other as it is."""
        own, power = (self.unit[:-1], 2) if self.unit.endswith(("²", "2")) else (self.unit, 1)
        if self.is_text or (shown_unit(own) == own and not self.figures):
            return self
        values = self.values * shown_factor(own) ** power
        if self.figures:
            values = np.array([to_figures(value, self.figures) for value in values])
        return replace(self, values=values, unit=shown_unit(own) + self.unit[len(own) :])

    def standard(self) -> np.ndarray:
        """The values in their family's unit, so that wells compare."""
        return self.in_unit(self.kind.unit) if self.kind.unit else self.values


@dataclass(frozen=True, eq=False)
class Table(Record):
    """Columns of one length. As a result, it is shown under its `title` on its `page`, or else at the head."""

    FINGERPRINTED = ("columns",)

    columns: tuple[Column, ...] = ()
    _: KW_ONLY
    title: str = ""
    page: Page | None = None
    key: str = ""
    """Tells the tables of one page apart, as in the names of their files."""
    gathered: bool = False
    """Whether it is also shown for the whole field, with every well's rows in one table."""
    has_total: bool = False
    """Whether its last row is for the whole well."""

    @classmethod
    def from_frame(cls, frame: pd.DataFrame, title: str = "", page: Page | None = None, **unit_of: str) -> Self:
        columns = []
        for name, series in frame.items():
            numeric = series.dtype.kind in "fiub"
            values = series.to_numpy(copy=True) if numeric else series.fillna("").map(str).to_numpy(object)
            columns.append(Column(str(name), values, unit_of.get(str(name), "")))
        return cls(tuple(columns), title=title, page=page)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def rows(self) -> int:
        return self.columns[0].peek("values").shape[0] if self.columns else 0

    def get(self, name: str) -> Column | None:
        """The column of this name; letter case counts only where it tells two apart."""
        alike = [column for column in self.columns if column.name.casefold() == name.casefold()]
        return next((column for column in alike if column.name == name), alike[0] if alike else None)

    def __getitem__(self, name: str) -> Column:
        if (column := self.get(name)) is None:
            raise InputError(
                tr(
                    "There is no column {name}. The columns are: {names}.",
                    name=name,
                    names=listed(self.names, most=100),
                )
            )
        return column

    def with_column(self, column: Column) -> Self:
        return replace(self, columns=put(self.columns, column, lambda each: each.name))

    def take(self, rows: np.ndarray | slice) -> Self:
        return replace(self, columns=tuple(replace(c, values=c.values[rows]) for c in self.columns))

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame({column.name: column.values for column in self.columns})
