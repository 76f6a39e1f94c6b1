"""Which of a treatment record's many channels are the rate, the pressure and the proppant at the wellhead."""

from __future__ import annotations

import re
from typing import NamedTuple

import numpy as np

from fracstudio.formats import headings
from fracstudio.formats.interpret.clues import Clues
from fracstudio.formats.interpret.meaning import Roles
from fracstudio.formats.interpret.time_columns import OF_TIME, complete_time, holds_dates
from fracstudio.model import units
from fracstudio.model.table import Column, Table


class _Curve(NamedTuple):
    """The patterns are sought in a heading's words, in lower case with spaces between them."""

    dimension: str
    named: str
    best: str
    last_resort: str
    never: str


_SUMMARY = r"\b(avg|ave|average|mean|max|maximum|min(imum)? (rate|press)|total|cum\w*|design|target|isip)\b"
CURVES = {
    "rate": _Curve(
        "rate",
        named=r"rate|\bflow\b|\b(slur\w*|inj\w*) (rt|q)\b|排量|流量|расход",
        best=r"slur|\bslr|dirty|discharge|施工|смес",
        last_resort=r"clean|\bcln|\bcfld|suction|\bbh|bottom|annul|backside|pump ?down",
        never=r"\b(oil|gas|prop\w*|sand|add\w*|chem\w*|fr|gel|acid|event|strain|sampl\w*|count|drill\w*)\b|penetr|back\b",
    ),
    "pressure": _Curve(
        "pressure",
        named=r"press|\b(pres|prs|whp|stp|thp|whtp)\b|压力|油压|泵压|套压|давлен",
        best=r"treat|\btr\b|surf|well ?head|\b(whp|stp|whtp)\b|施工|油压|泵压|усть",
        last_resort=r"\bbh|bottom|annul|\bann\b|backside|casing|套压|井底|затруб",
        never=r"\b(net|hydrostatic|friction|offset|suction)\b",
    ),
    "proppant": _Curve(
        "density",
        named=r"(prop|sand).*con|\b(slur\w*|blender|bh) conc|\b(ppa|proppant)\b|砂浓度|砂比|концентрац",
        best=r"surf|slur|blender",
        last_resort=r"\bbh|bottom|井底|砂比",
        never=r"\b(mass|rate|weight|lbs|tonnes?)\b",
    ),
}


def stated_unit(column: Column) -> str:
    """Its unit, or else the one that ends a name such as rate_m3_min."""
    if column.unit:
        return column.unit
    parts = re.split(r"[\s_,/]+", column.name)
    endings = ("/".join(parts[-count:]) for count in (2, 1) if len(parts) > count)
    wanted = {curve.dimension for curve in CURVES.values()}
    return next((units.usual_spelling(ending) or "" for ending in endings if units.dimension(ending) in wanted), "")


def _column_for(role: str, table: Table) -> str:
    """Of those that fit, the one most surely named, and then the first. An empty channel is no candidate."""
    curve, ranked = CURVES[role], []
    for column in table.columns:
        said = " ".join(headings.words(f"{column.name} {column.description}"))
        dimension = units.dimension(stated_unit(column))
        is_named = bool(re.search(curve.named, said))
        fits = (is_named and dimension in (curve.dimension, None, "fraction")) or (
            dimension == curve.dimension != "density"
        )
        if fits and not column.is_text and not re.search(f"{curve.never}|{_SUMMARY}", said) and column.present.any():
            is_dead = not (column.values > 0).any()
            rank = is_dead, bool(re.search(curve.last_resort, said)), not re.search(curve.best, said), not is_named
            ranked.append((rank, column.name))
    return min(ranked, key=lambda each: each[0])[1] if ranked else ""


def has_pump_curves(clues: Clues) -> bool:
    """A rate against time, at no depth or place. A list of stages with their rates has an end or a row for each."""
    if clues.placed or clues.has_any("depth", "top", "end") or clues.measured > 1:
        return False
    stage = clues.table.get(clues.roles.get("stage", ""))
    if stage and clues.has("start") and len(np.unique(stage.values)) == clues.table.rows:
        return False
    roles = dict(clues.roles)
    if not _column_for("rate", clues.table):
        return False
    _find_time(roles, clues.table, {})
    return not roles.keys().isdisjoint(OF_TIME)


def is_pump_log(table: Table, index: str) -> bool:
    """Whether a LAS file, whose first curve is `index`, is a treatment record. A drilling log by time has depths."""
    column = table.get(index)
    if column is None or any(headings.key(name) in headings.NAMES["depth"] for name in table.names):
        return False
    is_time = units.dimension(column.unit) == "time" or re.search("tim|date", index, re.IGNORECASE)
    return bool(is_time and _column_for("rate", table))


def find_curves(roles: dict[str, str], table: Table, found: Roles, fixed: Roles) -> None:
    for role in CURVES:
        if role not in fixed and (name := _column_for(role, table)):
            roles[role] = name
    _find_time(roles, table, fixed)


def _find_time(roles: dict[str, str], table: Table, fixed: Roles) -> None:
    """A record often has both the minutes since its start and the date and time. Only the second places it."""
    if "time" not in fixed:
        stamped = (
            c for c in table.columns if holds_dates(c) and re.search(r"\d:\d\d", str(c.values[len(c.values) // 2]))
        )
        named = (c for c in table.columns if re.search("^e?tim|time|elapsed", c.name, re.IGNORECASE))
        own = table.get(roles.get("time", ""))
        stamp = None if own and own.is_text else next(stamped, None)
        if stamp:
            roles.pop("date", None)
            roles["time"] = stamp.name
        elif not own:
            complete_time(roles, table, fixed)
            other = next((column.name for column in named if column.name not in roles.values()), "")
            if other and "hour" not in roles:
                roles.setdefault("time", other)
    complete_time(roles, table, fixed)
