"""What a sheet holds, and which column plays which role."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple

import numpy as np

from fracstudio.formats.interpret.clues import Clues
from fracstudio.formats.interpret.lengths import LENGTHS
from fracstudio.formats.options import ROLES, Question, ReadOptions
from fracstudio.formats.sheet import Imported, Sheet
from fracstudio.messages import listed, tr
from fracstudio.model import units
from fracstudio.model.table import Column, Table

Roles = Mapping[str, str]
"""A column's name by its role."""


class Names(NamedTuple):
    """What to call the data of a sheet."""

    well: str
    """The well's name, if no column gives one."""
    title: str
    """Of samples, intervals or a catalog."""
    source: str
    """The file's name."""


@dataclass(frozen=True)
class TableKind:
    """One kind of table. `table_kinds.py` lists them."""

    key: str
    title: str
    _: KW_ONLY
    roles: tuple[str, ...]
    """Those that it has a use for."""
    signs: Mapping[int, Callable[[Clues], bool]]
    """What shows a table to be of this kind, by rank among the signs of all kinds."""
    build: Callable[[Meaning, ReadOptions, Names], Imported]
    stand_ins: Roles = field(default_factory=dict)
    """For a role that no column is named for, the role whose column will do."""
    complete_roles: Callable[[dict[str, str], Table, Roles, Roles], None] | None = None
    """Changes the roles where names are not enough. It also gets the table, all named roles and the fixed ones."""
    has_families: bool = False
    """Whether its other columns are quantities of rock."""
    along_well: bool = True


@dataclass(frozen=True)
class Meaning:
    """A sheet whose columns have their families, units and missing values, with its kind and roles."""

    sheet: Sheet
    table_kind: TableKind
    roles: Roles
    z_positive: str = ""
    stated: Table = field(default_factory=Table)
    """The columns that the user has not corrected, in the units that the file states, before any was assumed."""

    @property
    def kind(self) -> str:
        """The key of its kind; "" if the columns do not tell."""
        return self.table_kind.key

    @property
    def depth_unit_assumed(self) -> bool:
        """Whether it has depths or coordinates, and none of them came with a unit."""
        lengths = [column for column in map(self.get, LENGTHS) if column and not column.is_text]
        return bool(lengths) and all(column.unit_assumed for column in lengths)

    def get(self, role: str) -> Column | None:
        return self.sheet.table[self.roles[role]] if role in self.roles else None

    def need(self, role: str) -> Column:
        """The numeric column in a role that the kind cannot do without."""
        column = self.get(role)
        if column is None:
            raise self.lacking(role)
        if column.is_text:
            row = int(np.argmax(column.present))
            doubt = tr(
                "{column} must hold numbers, but line {line} has '{cell}'.",
                column=column.name,
                line=self.sheet.lines[row],
                cell=column.values[row][:30],
            )
            raise Question(doubt, "columns", flag=f"--column {role}=NAME")
        return column

    def metres(self, role: str) -> np.ndarray:
        column = self.need(role)
        if units.dimension(column.unit) != "length":
            raise Question(not_a_length(column), "units", flag=f"--unit {column.name}=m")
        return column.in_unit("m")

    def lacking(self, role: str, what: str = "") -> Question:
        """`what` is said in place of the role's title."""
        names, what = self.sheet.table.names, what or ROLES[role]
        if all(re.fullmatch(r"column\d+", name) for name in names):
            doubt = tr("It has no row of column names, so it is not known which column is '{role}'.", role=what)
        else:
            doubt = tr("No column for '{role}' was found among {names}.", role=what, names=listed(names))
        return Question(doubt, "columns", flag=f"--column {role}=NAME")

    def others(self, *roles: str) -> Table:
        """The table without the columns in these roles."""
        used = {self.roles.get(role) for role in roles}
        return Table(tuple(column for column in self.sheet.table.columns if column.name not in used))


def not_a_length(column: Column) -> str:
    return tr("{column} is in {unit}, which is not a known length.", column=column.name, unit=column.unit)


def _ask_for_columns(meaning: Meaning, options: ReadOptions, names: Names) -> Imported:
    if "depth" in meaning.roles:
        doubt = tr("Its columns ({names}) do not tell what it holds.", names=listed(meaning.sheet.table.names))
        readings = {"logs": tr("Logs"), "core": tr("Core samples")}
        if any(column.is_text for column in meaning.others("well").columns):
            readings["tops"] = tr("Tops")
        raise Question(doubt, "kind", readings)
    if ("top" in meaning.roles) != ("base" in meaning.roles):
        raise meaning.lacking("base" if "top" in meaning.roles else "top")
    raise meaning.lacking("depth", tr("Depth or position"))


UNKNOWN_KIND = TableKind(
    "", tr("Unknown"), roles=tuple(ROLES), signs={}, build=_ask_for_columns, stand_ins={"depth": "z"}, has_families=True
)
