"""Named columns with units."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from fracstudio.errors import InputError
from fracstudio.model import units
from fracstudio.model.families import Family, family
from fracstudio.model.record import Record, put

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Column(Record):
    """Values as the file gave them: numbers (NaN is missing), or an object array of text ("" is missing)."""

    name: str
    values: np.ndarray
    unit: str = ""
    _: KW_ONLY
    family: str = ""
    unit_assumed: bool = False
    description: str = ""

    @property
    def kind(self) -> Family:
        return family(self.family)

    @property
    def is_text(self) -> bool:
        return self.values.dtype == object

    @property
    def is_label(self) -> bool:
        """Whether the values name classes, and so must never be interpolated or averaged."""
        return self.is_text or self.kind.role == "label"

    @property
    def present(self) -> np.ndarray:
        return self.values != "" if self.is_text else np.isfinite(self.values)

    @property
    def heading(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name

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
            return str(value)
        if self.values.dtype == bool:
            return "yes" if value else "no"
        return format(value, self._number_format) if np.isfinite(value) else ""

    @cached_property
    def _number_format(self) -> str:
        """Three significant digits for a usual value; two decimals for large ones, which may be depths."""
        sample = np.abs(self.values[:: 1 + len(self.values) // 2000].astype(float))
        sizes = sample[np.isfinite(sample) & (sample > 0)]
        if not (self.values[self.present] % 1).any():
            return ".0f"
        usual = np.median(sizes) if len(sizes) else 0
        if usual < 1e-4 or np.quantile(sizes, 0.1) < usual / 300:
            return ".4g" if sizes.max(initial=0) < 1e4 else ".7g"
        most = 2 if usual >= 100 else 2 - int(np.floor(np.log10(usual)))
        return f".{next((n for n in range(1, most) if (sizes.round(n) == sizes).all()), most)}f"

    def in_unit(self, unit: str) -> np.ndarray:
        if not units.convertible(self.unit, unit):
            given = f"is in {self.unit}" if self.unit else "has no unit"
            raise InputError(f"{self.name} {given}, and is needed in {unit}. Correct its unit.")
        return units.convert(self.values, self.unit, unit)

    def standard(self) -> np.ndarray:
        """The values in their family's unit, so that wells compare."""
        return self.in_unit(self.kind.unit) if self.kind.unit else self.values


@dataclass(frozen=True, eq=False)
class Table(Record):
    """Columns of one length. As a result, it is shown under its `title` on the tab named `page`."""

    columns: tuple[Column, ...] = ()
    _: KW_ONLY
    title: str = ""
    page: str = ""

    @classmethod
    def from_frame(cls, frame: pd.DataFrame, title: str = "", page: str = "", **unit_of: str) -> Self:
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
        return len(self.columns[0].values) if self.columns else 0

    def get(self, name: str) -> Column | None:
        """The column of this name; letter case counts only where it tells two apart."""
        alike = [column for column in self.columns if column.name.casefold() == name.casefold()]
        return next((column for column in alike if column.name == name), alike[0] if alike else None)

    def __getitem__(self, name: str) -> Column:
        if (column := self.get(name)) is None:
            raise InputError(f"There is no column {name}. The columns are: {', '.join(self.names)}.")
        return column

    def with_column(self, column: Column) -> Self:
        return replace(self, columns=put(self.columns, column, lambda each: each.name))

    def take(self, rows: np.ndarray) -> Self:
        return replace(self, columns=tuple(replace(c, values=c.values[rows]) for c in self.columns))

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame({column.name: column.values for column in self.columns})
