"""Finding out what a sheet means: its kind, and its columns' roles, families, units and missing values."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from fracstudio.formats import limits
from fracstudio.formats.cells import RARE_NULLS, coordinates_without_nulls, one_spelling, without_nulls
from fracstudio.formats.headings import is_vertical
from fracstudio.formats.interpret.clues import LONGEST_LOG_STEP, Clues
from fracstudio.formats.interpret.composites import with_plain_columns, with_tops_in_rows
from fracstudio.formats.interpret.curve_families import with_families
from fracstudio.formats.interpret.curve_units import NO_UNIT, with_units
from fracstudio.formats.interpret.grids import with_map_units
from fracstudio.formats.interpret.kind_roles import roles_for
from fracstudio.formats.interpret.lengths import (
    LENGTHS,
    with_length_units,
    with_plain_unit,
    with_unit_column_applied,
    z_positive,
)
from fracstudio.formats.interpret.meaning import Meaning, Roles
from fracstudio.formats.interpret.picks import has_picks, why_no_picks, with_bearings_read
from fracstudio.formats.interpret.pump_columns import CURVES, is_pump_log, stated_unit
from fracstudio.formats.interpret.roles import named_roles
from fracstudio.formats.interpret.table_kinds import TABLE_KINDS, kind_shown_by
from fracstudio.formats.options import Question, ReadOptions
from fracstudio.formats.sheet import Sheet
from fracstudio.messages import listed, tr, trn
from fracstudio.model import units
from fracstudio.model.logs import usual_step
from fracstudio.model.table import Column, Table

NO_MAGNITUDE = (-9.0, -9.9, -9.99, -99.0, -99.9, 9.99, 99.0, 99.9, 99.99, 999.0)
"""What locating programs write for an event that has none."""


def understand(sheet: Sheet, options: ReadOptions, title: str) -> Meaning:
    """`title` is the name of the file or sheet, which may say that it holds core."""
    sheet = with_tops_in_rows(sheet, options)
    notes = list(sheet.notes)
    table = with_plain_columns(with_families(with_bearings_read(sheet.table, notes), options.families))
    table = with_unit_column_applied(table, options.columns.values(), notes)
    if sheet.kind == "logs" and options.kind in ("", "pumping") and is_pump_log(table, sheet.roles.get("depth", "")):
        sheet = replace(sheet, kind="pumping", roles={})
    fixed = {**sheet.roles, **_chosen_roles(table, options, notes)}
    if sheet.kind == "logs" and not options.kind and _is_only_a_survey(table, fixed, title):
        sheet = replace(sheet, kind="survey")
    if sheet.kind == "logs" and not options.kind and _is_only_picks(table, fixed, title):
        sheet = replace(sheet, kind="picks")
    # A log's format has settled all its roles, unless the user has corrected it.
    is_settled = sheet.kind == "logs" and options.kind in ("", "logs") and not options.columns
    found = {role: name for role, name in fixed.items() if name} if is_settled else named_roles(table, fixed)
    kind = TABLE_KINDS.get(options.kind or sheet.kind) or kind_shown_by(Clues(table, found, title))
    if not kind.key and (lack := why_no_picks(table)):
        raise Question(lack, "kind", {"core": tr("Core samples")})
    roles = roles_for(kind, table, found, fixed)
    depth = table.get(roles.get("depth") or roles.get("top", ""))
    if depth and (depth.name == found.get("z") or is_vertical(depth)):
        notes.append(tr("There is no measured depth: {column} stands in for it.", column=depth.name))
    if "well" in roles and "well" not in found and kind.along_well:
        notes.append(
            tr("{column} is taken to name the wells: the depths start again where it changes.", column=roles["well"])
        )
    sheet = _without_impossible_places(replace(sheet, table=table), roles)
    table = sheet.table
    role_of = {name: role for role, name in roles.items()}
    columns = [_cleaned(column, role_of.get(column.name, ""), kind.key, sheet, options) for column in table.columns]
    classes = roles.get("label") if kind.key in ("layers", "picks") else None
    columns = [
        one_spelling(c, notes) if c.is_text and (c.kind.role == "label" or c.name == classes) else c for c in columns
    ]
    if not kind.has_families:
        columns = [replace(column, family="") for column in columns]
    own_units, own_families = (
        {c.name for c in map(table.get, names) if c} for names in (options.units, options.families)
    )
    stated = Table(tuple(column for column in columns if column.name not in own_units | own_families))
    columns = with_units(columns, own_units, notes, own_families)
    table = with_map_units(Table(tuple(columns)), roles, kind.along_well, options, notes)
    table = with_length_units(table, roles, kind.key, kind.along_well, notes)
    way = (
        options.z_positive or z_positive(table[roles["z"]], kind.key, table.get(found.get("depth", "")))
        if "z" in roles
        else ""
    )
    return Meaning(replace(sheet, table=table, notes=tuple(notes)), kind, roles, way, stated)


def _is_only_a_survey(table: Table, fixed: Roles, title: str) -> bool:
    """Directional drillers deliver their stations as LAS too: angles, far apart, and no curve of the rock."""
    depth = table.get(fixed.get("depth", ""))
    if depth is None or not usual_step(np.sort(depth.values[:2000])) > LONGEST_LOG_STEP:
        return False
    clues = Clues(table, named_roles(table, fixed), title)
    return clues.has("inclination", "azimuth") and clues.has_stations()


def _is_only_picks(table: Table, fixed: Roles, title: str) -> bool:
    """Techlog and WellCAD also write picks as LAS, with a row for each."""
    clues = Clues(table, fixed, title)
    return not clues.measured and has_picks(clues) and not clues.is_regular


def _without_impossible_places(sheet: Sheet, roles: Roles) -> Sheet:
    """Rows with a depth or coordinate that cannot be are unusable, and take no part in judging the units."""
    table, impossible = sheet.table, np.zeros(len(sheet.lines), bool)
    for column in (table[roles[role]] for role in LENGTHS if role in roles):
        if not column.is_text and units.dimension(column.unit) != "time":
            far = np.isfinite(column.values) & (np.abs(column.values) > limits.FARTHEST)
            if far.any():
                table = table.with_column(replace(column, values=np.where(far, np.nan, column.values)))
                impossible |= far
    return replace(sheet, table=table, unusable=(*sheet.unusable, (impossible, _too_far)))


def _too_far(count: int, line: int) -> str:
    return trn(
        "Set aside {count:,} row with a depth or coordinate beyond ±{most:g} (line {line}).",
        "Set aside {count:,} rows with a depth or coordinate beyond ±{most:g} (first on line {line}).",
        count,
        most=limits.FARTHEST,
        line=line,
    )


def _for_column(choices: Mapping[str, str], name: str) -> str | None:
    return next((value for key, value in choices.items() if key.casefold() == name.casefold()), None)


def _chosen_roles(table: Table, options: ReadOptions, notes: list[str]) -> dict[str, str]:
    """One set of corrections may serve several files, so a column that this one lacks is only noted."""
    named = (*options.columns.values(), *options.units, *options.families)
    if absent := [name for name in named if name and not table.get(name)]:
        notes.append(tr("There is no column {names} here to correct.", names=listed(absent)))
    return {role: name and table[name].name for role, name in options.columns.items() if not name or table.get(name)}


def _cleaned(column: Column, role: str, kind: str, sheet: Sheet, options: ReadOptions) -> Column:
    """With its true unit, and NaN where it has none. A depth is never the header's null."""
    unit = "" if column.unit.strip().casefold() in NO_UNIT else column.unit
    if role in CURVES:
        unit = stated_unit(replace(column, unit=unit))
    if role in LENGTHS:
        column = with_plain_unit(replace(column, unit=unit))
        unit = column.unit or (sheet.map_unit if role in ("x", "y") else sheet.depth_unit)
    if options.depth_unit and role in LENGTHS and (role not in "xy" or kind == "survey"):
        unit = options.depth_unit
    if (chosen := _for_column(options.units, column.name)) is not None:
        unit = chosen
    if column.is_text:
        return replace(column, unit=unit)
    if role in LENGTHS:
        return replace(column, unit=unit, family="", values=coordinates_without_nulls(column.values))
    rare: tuple[float, ...] = RARE_NULLS if column.kind.unit else ()
    if role == "magnitude":  # a laboratory's acoustic emissions can truly be as small as -9
        is_tiny = ((column.values < -7) & (column.values > -9)).any()
        rare = tuple(null for null in NO_MAGNITUDE if not (is_tiny and -10 < null < 0))
    values = without_nulls(column.values, sheet.null, rare)
    return column if values is column.values and unit == column.unit else replace(column, unit=unit, values=values)
