"""Once a table's kind is known: which of the named roles it keeps, and the columns for those that it still lacks."""

from __future__ import annotations

import re

import numpy as np

from fracstudio.formats import headings
from fracstudio.formats.headings import is_vertical
from fracstudio.formats.interpret.degrees import events_in_degrees, heads_in_degrees
from fracstudio.formats.interpret.lengths import is_unfilled
from fracstudio.formats.interpret.meaning import Roles, TableKind
from fracstudio.formats.interpret.roles import named_roles
from fracstudio.model.table import Column, Table

_LIKE_A_WELL = re.compile("well|hole|bor[ei]|site|station|location|^api|^kid$|井|孔", re.IGNORECASE)
_LIKE_AN_ID = re.compile(r"(^|[ _])(id|name|code)$", re.IGNORECASE)


def roles_for(kind: TableKind, table: Table, found: Roles, fixed: Roles) -> dict[str, str]:
    """`found` are the roles that the columns' names give, and `fixed` those that the user or the format gives."""
    roles = {role: found[role] for role in kind.roles if role in found}
    for role, other in kind.stand_ins.items():
        if other in found and role not in roles and role not in fixed:
            roles[role] = found[other]
    _find_unnamed_well(kind, roles, table, fixed)
    if kind.complete_roles:
        kind.complete_roles(roles, table, found, fixed)
    return roles


def _find_unnamed_well(kind: TableKind, roles: dict[str, str], table: Table, fixed: Roles) -> None:
    depth = roles.get("depth") or roles.get("top")
    if depth and kind.along_well and not {"well", "dataset"} & {*roles, *fixed}:
        taken = {name for role, name in roles.items() if role != "label" or kind.key == "tops"}
        free = (column for column in table.columns if column.name not in taken and not column.family)
        likely = [column for column in free if column.is_text or _LIKE_A_WELL.search(column.name)]
        name = _unnamed_well(likely, table[depth], is_log=kind.key in ("logs", "survey"))
        if name:
            roles["well"] = name
            if roles.get("label") == name:
                del roles["label"]


def _unnamed_well(columns: list[Column], depth: Column, is_log: bool) -> str:
    """A column that has a new value wherever the depths start again, and hardly anywhere else.

    Few rows can do so by chance, or because they list groups and then formations. Its name or its values must then
    look like a well's.
    """
    if depth.is_text or not columns:
        return ""
    steps = np.diff(depth.values)
    again = min(steps < 0, steps > 0, key=np.sum)
    for column in columns:
        new = column.values[1:] != column.values[:-1]
        if new[again].all() and 0 < new.sum() <= 2 * again.sum() and new.sum() + 1 == len(set(column.values)):
            numbered = column.is_text and all(re.search(r"\d", text) for text in set(column.values))
            is_long_log = is_log and column.is_text and 5 * new.sum() < len(steps)
            is_id = (numbered and _LIKE_AN_ID.search(column.name)) or _LIKE_A_WELL.search(column.name)
            if is_long_log or (is_id and 2 * new.sum() <= len(steps)):
                return column.name
    return ""


def find_top_names(roles: dict[str, str], table: Table, found: Roles, fixed: Roles) -> None:
    """Failing a named column, the most varied text."""
    texts = [column for column in table.columns if column.is_text and column.name not in roles.values()]
    if texts and "label" not in roles and "label" not in fixed:
        roles["label"] = max(texts, key=lambda column: len(set(column.values))).name


def find_wellhead_columns(roles: dict[str, str], table: Table, found: Roles, fixed: Roles) -> None:
    """A column called Name goes before a UWI. A vertical depth is no height of the datum."""
    height = table.get(roles.get("datum_height", ""))
    if height and "datum_height" not in found and is_vertical(height):
        del roles["datum_height"]
    # Anywhere else RT is a resistivity. Here it is the rotary table.
    rotary = next((c for c in table.columns if headings.key(c.name) == "rt" and not c.is_text), None)
    if rotary and "datum_height" not in found and "datum_height" not in fixed:
        roles["datum_height"] = rotary.name
    if "well" not in fixed and headings.key(found.get("label", "")) == "name":
        roles["well"] = found["label"]
    if (
        {"x", "y"} <= roles.keys()
        and not fixed.keys() & {"x", "y"}
        and heads_in_degrees(*(table[roles[r]] for r in "xy"))
    ):
        roles.setdefault("longitude", roles.pop("x"))
        roles.setdefault("latitude", roles.pop("y"))


def find_test_result(roles: dict[str, str], table: Table, found: Roles, fixed: Roles) -> None:
    if "label" not in fixed:
        _choose_label(roles, table, "fluid")


def find_description(roles: dict[str, str], table: Table, found: Roles, fixed: Roles) -> None:
    if "label" not in fixed:
        _choose_label(roles, table, "lithology")


def _choose_label(roles: dict[str, str], table: Table, family: str) -> None:
    """A column of this family, or else of other classes; failing those and a named one, the least varied text.

    Text that is the same in every row comes last.
    """
    free = [column for column in table.columns if column.name not in roles.values() and column.present.any()]
    labels, texts = [c for c in free if c.kind.role == "label"], [c for c in free if c.is_text]
    if labels:
        roles["label"] = min(labels, key=lambda column: column.family != family).name
    elif texts and "label" not in roles:
        roles["label"] = min(texts, key=lambda column: len(set(column.values)) - 1 or np.inf).name


def part_times_from_depths(roles: dict[str, str], table: Table, found: Roles, fixed: Roles) -> None:
    """Start and End also name a top and a base, but in a table of stages they are times."""
    times = (roles.get("start"), roles.get("end"))
    depths = named_roles(Table(tuple(column for column in table.columns if column.name not in times)), {})
    for role in ("top", "base"):
        if role in roles and roles[role] in times:
            del roles[role]
            if role in depths:
                roles[role] = depths[role]


def choose_position(roles: dict[str, str], table: Table, found: Roles, fixed: Roles) -> None:
    """Of a catalog's grid coordinates and degrees, keep one pair: the grid's only if its unit is beyond doubt."""
    grid = "x" in roles and "y" in roles
    if grid and "z" in roles and not fixed.keys() & {"x", "y"} and events_in_degrees(*(table[roles[r]] for r in "xyz")):
        roles.setdefault("longitude", roles.pop("x"))
        roles.setdefault("latitude", roles.pop("y"))
        grid = False
    if grid and "latitude" in roles and "latitude" not in fixed and is_unfilled(table[roles["latitude"]]):
        roles.pop("latitude")
        roles.pop("longitude", None)
    if "latitude" in roles and "longitude" in roles:
        sure = grid and not fixed.get("latitude") and headings.key(roles["x"]) != "dx"
        sure = sure and bool(fixed.get("x") or table[roles["x"]].unit or "east" in headings.key(roles["x"]))
        for role in ("latitude", "longitude") if sure else ("x", "y"):
            roles.pop(role, None)
        if not sure and "depth" in found and "z" not in fixed:
            roles["z"] = found["depth"]
