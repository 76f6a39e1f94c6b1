"""What a sheet holds, and which column plays which role."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from fracstudio.formats import headings
from fracstudio.formats.cells import coordinates_without_nulls, one_spelling, quantity, without_nulls
from fracstudio.formats.curve_units import NO_UNIT, with_units
from fracstudio.formats.lengths import LENGTHS, are_degrees, with_length_units, z_positive
from fracstudio.formats.options import ROLES, Question, ReadOptions
from fracstudio.formats.sheet import Sheet, listed
from fracstudio.model import units
from fracstudio.model.logs import usual_step
from fracstudio.model.table import Column, Table

_CLOCK = "time date year month day hour minute second"
ROLES_OF = {
    kind: roles.split()
    for kind, roles in {
        "logs": "well depth",
        "core": "well depth top base run",
        "layers": "well top base label",
        "intervals": "well top base label",
        "tops": "well depth label",
        "survey": "well depth inclination azimuth x y z",
        "events": f"x y latitude longitude z magnitude {_CLOCK}",
        "stages": "stage start end top base",
    }.items()
}
"""The roles that each kind of table has a use for."""
_ANY_TYPE = ("well", "run", "sample", "stage", "time", "date", "start", "end")


@dataclass(frozen=True)
class Meaning:
    """A sheet whose columns have their families, units and missing values, with its kind and roles."""

    sheet: Sheet
    kind: str
    """One of `KINDS`; "" if the columns do not tell."""
    roles: Mapping[str, str]
    z_positive: str = ""

    def get(self, role: str) -> Column | None:
        return self.sheet.table[self.roles[role]] if role in self.roles else None

    def need(self, role: str) -> Column:
        """The numeric column in a role that the kind cannot do without."""
        if (column := self.get(role)) is None:
            raise self.lacking(ROLES[role].lower(), role)
        if column.is_text:
            row = int(np.argmax(column.present))
            found = f"line {self.sheet.lines[row]} has '{column.values[row][:30]}'"
            raise Question(f"{column.name} must hold numbers, but {found}.", "columns", flag=f"--column {role}=NAME")
        return column

    def metres(self, role: str) -> np.ndarray:
        column = self.need(role)
        if units.dimension(column.unit) != "length":
            doubt = f"{column.name} is in {column.unit}, which is not a known length."
            raise Question(doubt, "units", flag=f"--unit {column.name}=m")
        return column.in_unit("m")

    def lacking(self, what: str, role: str) -> Question:
        names = self.sheet.table.names
        if all(re.fullmatch(r"column\d+", name) for name in names):
            doubt = (
                f"It has no row of column names, so it is not known which of its {len(names)} columns gives the {what}."
            )
        else:
            doubt = f"No {what} column was found among {listed(names)}."
        return Question(doubt, "columns", flag=f"--column {role}=NAME")

    def others(self, *roles: str) -> Table:
        """The table without the columns in these roles."""
        used = {self.roles.get(role) for role in roles}
        return Table(tuple(column for column in self.sheet.table.columns if column.name not in used))


def understand(sheet: Sheet, options: ReadOptions, title: str) -> Meaning:
    """`title` is the name of the file or sheet, which may say that it holds core."""
    notes = list(sheet.notes)
    table = _split_span(Table(tuple(_with_family(column, options) for column in sheet.table.columns)))
    fixed = {**sheet.roles, **_chosen_roles(table, options, notes)}
    found = _named_roles(table, fixed)
    kind = options.kind or sheet.kind or _kind(table, found, title)
    roles = _roles_for(kind, table, found, fixed) if kind else {}
    role_of = {name: role for role, name in roles.items()}
    columns = [_cleaned(column, role_of.get(column.name, ""), kind, sheet.null, options) for column in table.columns]
    tested = roles.get("label") if kind == "layers" else None
    columns = [
        one_spelling(c, notes) if c.is_text and (c.kind.role == "label" or c.name == tested) else c for c in columns
    ]
    if kind in ("events", "stages", "survey", "tops"):
        columns = [replace(column, family="") for column in columns]
    columns = with_units(columns, {column.name for name in options.units if (column := table.get(name))}, notes)
    table = with_length_units(Table(tuple(columns)), roles, kind, notes)
    way = options.z_positive or z_positive(table[roles["z"]], kind) if "z" in roles else ""
    return Meaning(replace(sheet, table=table, notes=tuple(notes)), kind, roles, way)


def _for_column(choices: Mapping[str, str], name: str) -> str | None:
    return next((value for key, value in choices.items() if key.casefold() == name.casefold()), None)


def _with_family(column: Column, options: ReadOptions) -> Column:
    if (key := _for_column(options.families, column.name)) is None:
        kind = headings.family_named(column.name)
        key = "" if column.is_text and kind.role != "label" else kind.key
    return replace(column, family=key)


def _split_span(table: Table) -> Table:
    """Adds top and base columns for one that reads "1525.0~1528.0"."""
    span = next((c for c in table.columns if c.is_text and headings.key(c.name) in headings.NAMES["span"]), None)
    if span is None or table.get("top") or table.get("base"):
        return table
    ends = np.full((table.rows, 2), np.nan)
    for row, text in enumerate(span.values):
        if len(parts := re.split(r"[~～—–－-]+| to ", text)) == 2:
            ends[row] = [(quantity(part) or [np.nan])[0] for part in parts]
    added = (Column(name, values, span.unit) for name, values in zip(("top", "base"), ends.T.copy(), strict=True))
    return Table((*(column for column in table.columns if column is not span), *added))


def _chosen_roles(table: Table, options: ReadOptions, notes: list[str]) -> dict[str, str]:
    """One set of corrections may serve several files, so a column that this one lacks is only noted."""
    named = (*options.columns.values(), *options.units, *options.families)
    if absent := [name for name in named if name and not table.get(name)]:
        notes.append(f"There is no column {listed(absent)} here to correct.")
    return {role: name and table[name].name for role, name in options.columns.items() if not name or table.get(name)}


def _named_roles(table: Table, fixed: Mapping[str, str]) -> dict[str, str]:
    """For every role, the column with its surest name that is of the right type."""
    by_key: dict[str, Column] = {}
    for column in table.columns:
        if column.name not in fixed.values():
            by_key.setdefault(headings.key(column.name), column)
    found = {}
    for role, names in headings.NAMES.items():
        named = (by_key[name] for name in names if name in by_key)
        fitting = (c for c in named if role in _ANY_TYPE or c.is_text == (role == "label"))
        if name := next((c.name for c in fitting if role in LENGTHS or c.present.any()), ""):
            found[role] = name
    if "depth" not in found and not {"top", "base"} <= found.keys():
        deep = (c for key, c in by_key.items() if re.search("depth|深度", key) and c.name not in found.values())
        found["depth"] = next((column.name for column in deep), "")
    return {role: name for role, name in (found | dict(fixed)).items() if name}


def _kind(table: Table, roles: Mapping[str, str], title: str) -> str:
    def has(*wanted: str) -> bool:
        return all(role in roles for role in wanted)

    held = [column.kind.role for column in table.columns if column.name not in roles.values()]
    measured, rock = held.count("measured"), sum(role in ("measured", "core", "interpreted") for role in held)
    placed = has("x", "y") or has("latitude", "longitude")
    timed = any(map(has, ("time", "date", "day", "magnitude")))
    one_depth = has("depth") or has("top")
    spans = has("top", "base") and not (has("depth") and _is_regular(table, roles))
    tests = (
        ("events", placed and timed and measured < 2),
        ("stages", has("start") and (has("stage") or table[roles["start"]].is_text) and not rock),
        ("core", spans and has("depth") and "core" in held),
        ("layers", spans and (measured or any(c.family == "fluid" for c in table.columns))),
        ("intervals", spans),
        ("tops", has("label") and one_depth and not rock and not _is_regular(table, roles)),
        ("survey", has("depth") and not rock and (has("inclination", "azimuth") or has("x", "y", "z"))),
        ("events", placed and not rock),
    )
    if kind := next((kind for kind, holds in tests if holds), ""):
        return kind
    if not has("depth") and not has("z"):
        return ""
    cored = "core" in held or has("run") or has("sample") or bool(re.search("core|plug|岩心|岩样", title.lower()))
    cored |= not measured and any(column.family == "aperture" for column in table.columns)
    if _is_regular(table, roles):
        return "core" if cored and not measured else "logs"
    return "core" if cored or not measured else "logs"


def _is_regular(table: Table, roles: Mapping[str, str]) -> bool:
    """Whether most depths are one small step apart, as a log's are."""
    column = table[roles.get("depth") or roles.get("top") or roles["z"]]
    if column.is_text:
        return False
    steps = np.abs(np.diff(column.values[column.present][:2000]))
    step = usual_step(np.cumsum(np.r_[0, steps]))
    return 0 < step <= 2 and np.mean(np.abs(steps - step) <= 0.1 * step) >= 0.7


def _roles_for(kind: str, table: Table, found: Mapping[str, str], fixed: Mapping[str, str]) -> dict[str, str]:
    roles = {role: found[role] for role in ROLES_OF[kind] if role in found}
    stand_ins = {"events": ("z", "depth"), "tops": ("depth", "top"), "logs": ("depth", "z"), "core": ("depth", "z")}
    role, other = stand_ins.get(kind, ("", ""))
    if other in found and role not in roles and role not in fixed:
        roles[role] = found[other]
    if kind == "events":
        _choose_position(roles, table, found, fixed)
    if kind in ("layers", "intervals") and "label" not in fixed:
        free = [column for column in table.columns if column.name not in roles.values() and column.present.any()]
        first = "fluid" if kind == "layers" else "lithology"
        labels = sorted((c for c in free if c.kind.role == "label"), key=lambda column: column.family != first)
        texts = sorted((c for c in free if c.is_text), key=lambda column: len(set(column.values)))
        if best := labels or ([] if "label" in roles else texts):
            roles["label"] = best[0].name
    if kind == "stages":
        roles = {r: name for r, name in roles.items() if r not in ("top", "base") or name not in _times(roles)}
    return roles


def _times(roles: Mapping[str, str]) -> tuple[str | None, ...]:
    return roles.get("start"), roles.get("end")


def _choose_position(roles: dict[str, str], table: Table, found: Mapping[str, str], fixed: Mapping[str, str]) -> None:
    """Of a catalog's grid coordinates and degrees, keep one pair: the grid's only if its unit is beyond doubt."""
    grid = "x" in roles and "y" in roles
    if grid and "z" in roles and not fixed.keys() & {"x", "y"} and are_degrees(*(table[roles[r]] for r in "xyz")):
        roles.setdefault("longitude", roles.pop("x"))
        roles.setdefault("latitude", roles.pop("y"))
        grid = False
    if "latitude" in roles and "longitude" in roles:
        sure = grid and not fixed.get("latitude")
        sure = sure and bool(fixed.get("x") or table[roles["x"]].unit or "east" in headings.key(roles["x"]))
        for role in ("latitude", "longitude") if sure else ("x", "y"):
            roles.pop(role, None)
        if not sure and "depth" in found and "z" not in fixed:
            roles["z"] = found["depth"]


def _cleaned(column: Column, role: str, kind: str, null: float | None, options: ReadOptions) -> Column:
    """With its true unit, and NaN where it has none. A depth is never the header's null."""
    unit = "" if column.unit.strip().casefold() in NO_UNIT else column.unit
    if role in LENGTHS and unit.upper() in ("MD", "TVD", "KB", "RKB"):  # "Depth (MD)" names no unit
        unit = ""
    if options.depth_unit and role in LENGTHS and (role not in "xy" or kind == "survey"):
        unit = options.depth_unit
    if (chosen := _for_column(options.units, column.name)) is not None:
        unit = chosen
    if column.is_text:
        return replace(column, unit=unit)
    if role in LENGTHS:
        return replace(column, unit=unit, family="", values=coordinates_without_nulls(column.values))
    return replace(column, unit=unit, values=without_nulls(column.values, null))
