"""Which column plays which role, and what kind of table the roles make."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from fracstudio.formats import headings
from fracstudio.formats.interpret.lengths import LENGTHS, are_degrees
from fracstudio.model import units
from fracstudio.model.logs import usual_step
from fracstudio.model.table import Column, Table

_CLOCK = "time date year month day hour minute second millisecond"
ROLES_OF = {
    kind: roles.split()
    for kind, roles in {
        "logs": "well dataset depth",
        "core": "well depth top base run",
        "layers": "well top base label",
        "intervals": "well top base label",
        "tops": "well depth label",
        "survey": "well depth inclination azimuth x y z",
        "events": f"x y latitude longitude z magnitude {_CLOCK}",
        "stages": "stage date start end top base",
    }.items()
}
"""The roles that each kind of table has a use for."""
_ANY_TYPE = ("well", "dataset", "run", "sample", "stage", "time", "date", "start", "end")
_OF_EVENTS = ("x", "y", "z", "depth", "latitude", "longitude", "magnitude", "time", "date")
_SIDE_MEASURE = re.compile("err|rms|resid|rise|travel|durat|uncert|std|sigma|误差", re.IGNORECASE)
_TIMESTAMP = re.compile(r"\d+[-/.]\w+[-/.]\d+[T ]+\d+:\d\d")


def named_roles(table: Table, fixed: Mapping[str, str]) -> dict[str, str]:
    """For every role, the column with its surest name that is of the right type."""
    by_key: dict[str, Column] = {}
    for column in table.columns:
        if column.name not in fixed.values():
            by_key.setdefault(headings.key(column.name), column)
    by_bare_key = {headings.bare_key(column.name): column for column in reversed(by_key.values())}
    found = {}
    for role, names in headings.NAMES.items():
        keyed = (by_key, by_bare_key) if role in _OF_EVENTS else (by_key,)
        named = (columns[name] for columns in keyed for name in names if name in columns)
        fitting = (c for c in named if role in _ANY_TYPE or c.is_text == (role == "label"))
        if name := next((c.name for c in fitting if role in LENGTHS or c.present.any()), ""):
            found[role] = name
    if "depth" not in found and not {"top", "base"} <= found.keys():
        deep = (c for key, c in by_key.items() if re.search("depth|深度", key) and c.name not in found.values())
        found["depth"] = next((column.name for column in deep if not _SIDE_MEASURE.search(column.name)), "")
    if "x" in found and "y" in found and not found.get("depth") and "offset z" in found:
        found.setdefault("z", found["offset z"])
    _settle_calendar(found, table)
    return {role: name for role, name in (found | dict(fixed)).items() if name}


def _settle_calendar(found: dict[str, str], table: Table) -> None:
    """MM is a month after a year and a minute after an hour. DY is a day only beside a month; else it is a length."""
    after = {"year": "month", "hour": "minute"}
    for before, name in pairwise(table.names):
        if re.fullmatch(r"mm(_2)?", name, re.IGNORECASE):
            found |= {role: name for first, role in after.items() if found.get(first) == before and role not in found}
    if headings.key(found.get("day", "")) == "dy" and "month" not in found:
        del found["day"]


def _unnamed_time(table: Table) -> str:
    """The first column of timestamps, or of numbers in a unit of time that calls itself a time."""
    for column in table.columns:
        if column.is_text and _TIMESTAMP.match(column.values[np.argmax(column.present)]):
            return column.name
        timed = units.dimension(column.unit) == "time" and re.search("time|时间", column.name, re.IGNORECASE)
        if timed and not _SIDE_MEASURE.search(column.name):
            return column.name
    return ""


def kind_of(table: Table, roles: Mapping[str, str], title: str) -> str:
    def has(*wanted: str) -> bool:
        return all(role in roles for role in wanted)

    held = [column.kind.role for column in table.columns if column.name not in roles.values()]
    measured, rock = held.count("measured"), sum(role in ("measured", "core", "interpreted") for role in held)
    families = {column.family for column in table.columns}
    placed = has("x", "y") or has("latitude", "longitude")
    timed = any(map(has, ("time", "date", "day", "magnitude")))
    steered = has("inclination", "azimuth") or has("x", "y", "z")
    one_depth = has("depth") or has("top")
    spans = has("top", "base") and not (has("depth") and _is_regular(table, roles))
    tests = (
        ("events", placed and timed and (measured < 2 or not _is_regular(table, roles))),
        ("stages", has("start") and (has("stage") or table[roles["start"]].is_text) and not rock),
        ("core", spans and has("depth") and "core" in held),
        ("layers", spans and (measured or "fluid" in families)),
        ("core", spans and ("core" in held or "aperture" in families) and "label" not in held and not has("label")),
        ("intervals", spans),
        ("tops", has("label") and one_depth and not rock and not _is_regular(table, roles)),
        ("survey", has("depth") and not rock and steered and not (placed and _is_scattered(table[roles["depth"]]))),
        ("events", placed and not rock),
    )
    if kind := next((kind for kind, holds in tests if holds), ""):
        return kind
    if not has("depth") and not has("z"):
        return ""
    if has("depth") and units.dimension(table[roles["depth"]].unit) == "time":
        return "logs"
    cored = "core" in held or has("run") or has("sample") or bool(re.search("core|plug|岩心|岩样", title.lower()))
    cored |= not measured and "aperture" in families
    if _is_regular(table, roles):
        return "core" if cored and not measured else "logs"
    return "core" if cored or not measured else "logs"


def _is_regular(table: Table, roles: Mapping[str, str]) -> bool:
    """Whether most depths are one small step apart, as a log's are."""
    column = table.get(roles.get("depth") or roles.get("top") or roles.get("z", ""))
    if column is None or column.is_text:
        return False
    steps = np.abs(np.diff(column.values[column.present][:2000]))
    step = usual_step(np.cumsum(np.r_[0, steps]))
    return 0 < step <= 2 and np.mean(np.abs(steps - step) <= 0.1 * step) >= 0.7


def _is_scattered(column: Column) -> bool:
    """Whether the values go up about as often as down, as no survey's depths do."""
    steps = np.empty(0) if column.is_text else np.diff(column.values[column.present])
    return len(steps) >= 10 and 0.3 < float(np.mean(steps < 0)) < 0.7


def _unnamed_well(table: Table, depth: Column) -> str:
    """A column of text that has a new value wherever the depths start again, and hardly anywhere else."""
    if depth.is_text or not (texts := [column for column in table.columns if column.is_text and not column.family]):
        return ""
    steps = np.diff(depth.values)
    again = min(steps < 0, steps > 0, key=np.sum)
    for column in texts:
        new = column.values[1:] != column.values[:-1]
        if new[again].all() and 0 < new.sum() <= 2 * again.sum() and new.sum() + 1 == len(set(column.values)):
            return column.name if 5 * new.sum() < len(steps) else ""
    return ""


def roles_for(kind: str, table: Table, found: Mapping[str, str], fixed: Mapping[str, str]) -> dict[str, str]:
    roles = {role: found[role] for role in ROLES_OF[kind] if role in found}
    stand_ins = {"events": ("z", "depth"), "tops": ("depth", "top"), "logs": ("depth", "z"), "core": ("depth", "z")}
    role, other = stand_ins.get(kind, ("", ""))
    if other in found and role not in roles and role not in fixed:
        roles[role] = found[other]
    if kind == "logs" and "depth" in roles and not {"well", "dataset"} & {*roles, *fixed}:
        roles |= {"well": name} if (name := _unnamed_well(table, table[roles["depth"]])) else {}
    if kind == "events":
        _choose_position(roles, table, found, fixed)
        if not roles.keys() & _CLOCK.split() and "time" not in fixed and (name := _unnamed_time(table)):
            roles["time"] = name
    if kind in ("layers", "intervals") and "label" not in fixed:
        free = [column for column in table.columns if column.name not in roles.values() and column.present.any()]
        first = "fluid" if kind == "layers" else "lithology"
        labels = sorted((c for c in free if c.kind.role == "label"), key=lambda column: column.family != first)
        texts = sorted((c for c in free if c.is_text), key=lambda column: len(set(column.values)))
        if best := labels or ([] if "label" in roles else texts):
            roles["label"] = best[0].name
    if kind == "stages":
        times = roles.get("start"), roles.get("end")
        roles = {role: name for role, name in roles.items() if role not in ("top", "base") or name not in times}
    return roles


def _choose_position(roles: dict[str, str], table: Table, found: Mapping[str, str], fixed: Mapping[str, str]) -> None:
    """Of a catalog's grid coordinates and degrees, keep one pair: the grid's only if its unit is beyond doubt."""
    grid = "x" in roles and "y" in roles
    if grid and "z" in roles and not fixed.keys() & {"x", "y"} and are_degrees(*(table[roles[r]] for r in "xyz")):
        roles.setdefault("longitude", roles.pop("x"))
        roles.setdefault("latitude", roles.pop("y"))
        grid = False
    if "latitude" in roles and "longitude" in roles:
        sure = grid and not fixed.get("latitude") and headings.key(roles["x"]) != "dx"
        sure = sure and bool(fixed.get("x") or table[roles["x"]].unit or "east" in headings.key(roles["x"]))
        for role in ("latitude", "longitude") if sure else ("x", "y"):
            roles.pop(role, None)
        if not sure and "depth" in found and "z" not in fixed:
            roles["z"] = found["depth"]
