"""Focal mechanisms, from a table of their own or from a catalog's columns."""

from __future__ import annotations

import re

import numpy as np

from fracstudio.errors import InputError
from fracstudio.formats import headings
from fracstudio.formats.interpret.clues import Clues
from fracstudio.formats.interpret.kind_roles import choose_position
from fracstudio.formats.interpret.meaning import Meaning, Names, Roles
from fracstudio.formats.interpret.moment_tensors import has_unnamed_axes, nodal_planes, tensor_columns
from fracstudio.formats.interpret.surveys import in_degrees
from fracstudio.formats.interpret.time_columns import complete_time
from fracstudio.formats.interpret.times import event_times
from fracstudio.formats.options import ReadOptions
from fracstudio.formats.sheet import Imported, MechanismList
from fracstudio.messages import tr, trn
from fracstudio.model.mechanisms import Mechanisms
from fracstudio.model.table import Column, Table

ANGLES = ("strike", "dip", "rake")
# A heading's words, run together. Of two nodal planes, the first that is listed is read.
_ANGLE_HEADING = r"(np|fp|fm|fps|mt|nodal|fault|plane|节面)*({})(a|np|fp|plane|angle|deg|degrees)*"
_ANGLE_NAMES = {"strike": "strike|stk|str|strk|走向", "dip": "dip|dp|倾角", "rake": "rake|rak|rk|slip|滑动角"}
_EVENT_NAMES = "eventid evid eventno eventnumber eventnum eventname event cuspid publicid 事件编号 id number no 编号"
UNNAMED_AXES = tr(
    "The moment tensors are not read, since x, y and z may point any way. "
    "Name their axes in the headings, as in Mnn, Mne and Mnd for north, east and down."
)


def event_column(table: Table, name: str = "") -> Column | None:
    """The column that names the events: the one that is so called, or else the one with the surest heading."""
    wanted = (headings.key(name), *_EVENT_NAMES.split()) if name else _EVENT_NAMES.split()
    return next((column for key in wanted for column in table.columns if headings.key(column.name) == key), None)


def _named_angles(table: Table, fixed: Roles) -> dict[str, str]:
    found = {}
    for role, names in _ANGLE_NAMES.items():
        pattern = _ANGLE_HEADING.format(names)
        named = (c.name for c in table.columns if re.fullmatch(pattern, "".join(headings.words(c.name))))
        found[role] = fixed.get(role, next((name for name in named if not table[name].is_text), ""))
    return {role: name for role, name in found.items() if name}


def _angle_columns(table: Table, fixed: Roles) -> dict[str, str]:
    """All three, or none: a strike and a dip alone are some other plane's."""
    found = _named_angles(table, fixed)
    return found if len(found) == len(ANGLES) else {}


def has_mechanisms(clues: Clues) -> bool:
    """With a place for each, they are a catalog. With only a depth, they are faults in a well."""
    if not (_angle_columns(clues.table, clues.roles) or tensor_columns(clues.table) or has_unnamed_axes(clues.table)):
        # Two angles and a time, at no place, can be nothing else. The reader then asks for the third.
        is_nowhere = not (clues.placed or clues.has_any("depth", "z", "top"))
        return is_nowhere and clues.has_any("time", "date") and len(_named_angles(clues.table, clues.roles)) == 2
    return not clues.has_depths() or (not clues.placed and clues.has_any("time", "date", "day", "magnitude"))


def find_mechanism_columns(roles: dict[str, str], table: Table, found: Roles, fixed: Roles) -> None:
    roles |= _named_angles(table, fixed)
    if "event" not in fixed and (column := event_column(table)):
        roles["event"] = column.name
    complete_time(roles, table, fixed)


def find_event_columns(roles: dict[str, str], table: Table, found: Roles, fixed: Roles) -> None:
    choose_position(roles, table, found, fixed)
    roles |= _angle_columns(table, fixed)


def mechanisms_in(meaning: Meaning, rows: np.ndarray, notes: list[str]) -> Mechanisms | None:
    """Of these rows, by their positions among them; None if no row has one."""
    if meaning.roles.keys() >= set(ANGLES):
        strike, dip, rake = (in_degrees(meaning.need(role))[rows] for role in ANGLES)
    elif tensors := tensor_columns(meaning.sheet.table):
        strike, dip, rake = nodal_planes(tensors, rows)
        notes.append(tr("The mechanisms are the double couples of the moment tensors that have one."))
    else:
        if has_unnamed_axes(meaning.sheet.table):
            notes.append(UNNAMED_AXES)
        return None
    # Programs write three zeros for an event that they could not solve.
    given = np.nan_to_num([strike, dip, rake]).any(axis=0)
    possible = (np.abs(strike) <= 360) & (dip >= 0) & (dip <= 90) & (np.abs(rake) <= 360)
    wrong = rows[given & ~possible]
    if len(wrong):
        notes.append(
            trn(
                "Left out {count:,} mechanism with a missing or impossible angle (line {line}).",
                "Left out {count:,} mechanisms with a missing or impossible angle (first on line {line}).",
                len(wrong),
                line=meaning.sheet.lines[wrong[0]],
            )
        )
    kept = np.flatnonzero(given & possible)
    rake = np.where(np.abs(rake) > 180, rake - np.copysign(360, rake), rake)
    return Mechanisms(kept, strike[kept] % 360, dip[kept], rake[kept]) if len(kept) else None


def make_mechanisms(meaning: Meaning, options: ReadOptions, _names: Names) -> Imported:
    notes = list(meaning.sheet.notes)
    if not tensor_columns(meaning.sheet.table):
        if has_unnamed_axes(meaning.sheet.table) and meaning.roles.keys().isdisjoint(ANGLES):
            raise InputError(UNNAMED_AXES)
        for role in ANGLES:
            meaning.need(role)
    times, names, magnitude = event_times(meaning, options, notes), meaning.get("event"), meaning.get("magnitude")
    if times is None and names is None:
        raise meaning.lacking("event", tr("Event or time"))
    mechanisms = mechanisms_in(meaning, np.arange(len(meaning.sheet.lines)), notes)
    if mechanisms is None:
        raise InputError(tr("No row has a possible strike, dip and rake."))
    found = MechanismList(mechanisms, names, times.seconds if times else None, magnitude.values if magnitude else None)
    return Imported(mechanisms=(found,), notes=tuple(notes))
