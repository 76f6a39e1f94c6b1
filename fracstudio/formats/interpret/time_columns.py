"""Finding every column that carries a part of the time, by its heading, its neighbours and its values."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

import numpy as np

from fracstudio.formats import headings
from fracstudio.formats.interpret.time_zones import zone_in
from fracstudio.model import units
from fracstudio.model.table import Column, Table

OF_TIME = ("time", "date", "year", "month", "day", "hour", "minute", "second", "millisecond", "time_zone")
SIDE_MEASURE = re.compile("err|rms|resid|rise|travel|durat|uncert|std|sigma|误差", re.IGNORECASE)
"""In the name of a column that says something about a time or place, and is not the time or place itself."""
_OTHER_OCCASION = re.compile("updat|modif|creat|load|spud|process|review|arriv", re.IGNORECASE)
_FILLERS = frozenset({"origin", "orig", "event", "ev", "evt", "ot", "o", "source", "local", "of", "the", "hypo"})
_LIMITS = {"year": (0, 2200), "month": (1, 12), "day": (1, 31), "hour": (0, 24), "minute": (0, 60), "second": (0, 61)}
_DATE_RUNS = (("year", "month", "day"), ("day", "month", "year"), ("month", "day", "year"))
_CLOCK_RUNS = (("hour", "minute", "second"), ("hour", "minute"))
_DATE = re.compile(r"\d{1,4}[-/.年 ]\w{1,9}[-/.月 ]\d{1,4}|[A-Za-z]{3,9}\.? \d\d?,? \d{4}")
_CLOCK = re.compile(r"(?<![\d:])\d\d?:\d\d")
_DATE_PATTERN = re.compile(r"\b(?:(y{2,4}\W?mm\W?dd)|(dd\W?mm\W?y{2,4})|(mm\W?dd\W?y{2,4}))")
_CLOCK_PATTERN = re.compile(r"\b(?:hh|hr)\W?(?:mm|mi|mn)(\W?s)?")
_BEGINS = re.compile("start|begin|from|开始|起始|начал", re.IGNORECASE)
_ENDS = re.compile(r"(?<![a-z])end|End|(?i:stop|finish|结束|终止|оконч|конец)|^END|[ _]END")


def date_pattern(column: Column) -> str:
    """The order that a heading or unit such as DD/MM/YYYY spells out; "" if it spells none."""
    found = _DATE_PATTERN.search(column.heading.lower().replace("_", " "))
    return ("ymd", "dmy", "mdy")[(found.lastindex or 1) - 1] if found else ""


def clock_pattern(column: Column) -> str:
    """ "hhmm" or "hhmmss" if the heading or unit spells that out."""
    found = _CLOCK_PATTERN.search(column.heading.lower().replace("_", " "))
    return "" if not found else "hhmmss" if found[1] else "hhmm"


def calendar_runs(columns: Sequence[Column]) -> dict[str, str]:
    """Neighbours such as Y M D h m s, whose names say too little by themselves, but shorten the parts in order."""
    found: dict[str, str] = {}
    for runs in (_DATE_RUNS, _CLOCK_RUNS):
        for at in range(len(columns)):
            run = next((run for run in runs if _is_run(columns[at : at + len(run)], run)), ())
            # H and M alone may be a depth and a magnitude, unless they follow the date.
            if len(run) > 2 or (
                run and at and (columns[at - 1].name in found.values() or holds_dates(columns[at - 1]))
            ):
                found |= {role: column.name for role, column in zip(run, columns[at:], strict=False)}
                break
    return found


def _is_run(columns: Sequence[Column], run: Sequence[str]) -> bool:
    pairs = list(zip(columns, run, strict=False))
    return len(pairs) == len(run) and all(_shortens(c.name, r) for c, r in pairs) and all(fits(c, r) for c, r in pairs)


@lru_cache(4096)
def _shortens(name: str, role: str) -> bool:
    core = _core(name)
    letters = "".join(dict.fromkeys(core))
    return core in headings.NAMES[role] or bool(letters and re.match(".*".join(letters), role + "s"))


def fits(column: Column, part: str) -> bool:
    """Whether nearly all of a column's values can be this part of a date or clock time."""
    if column.is_text or not column.count:
        return False
    values = column.values[column.present][:2000]
    low, high = _LIMITS[part]
    return bool(np.mean((values >= low) & (values <= high) & ((values % 1 == 0) | (part == "second"))) > 0.9)


def _core(name: str) -> str:
    """What is left of "Origin Time - Date UTC" without the words that any part of a time may carry: "date"."""
    words = [word for word in headings.words(name) if word not in _FILLERS and not zone_in(word)]
    return "".join(words[1:] if len(words) > 1 and words[0] == "time" else words)


def _first_cell(column: Column) -> str:
    return str(column.values[np.argmax(column.present)])[:80] if column.is_text else ""


def holds_dates(column: Column) -> bool:
    """Whether it holds dates, with or without a clock time."""
    return bool(_DATE.search(_first_cell(column)) or date_pattern(column))


def _is_clock(column: Column) -> bool:
    return bool(_CLOCK.search(_first_cell(column)) or clock_pattern(column))


def _is_compact_date(column: Column) -> bool:
    values = np.empty(0) if column.is_text else column.values[column.present]
    month, day = values // 100 % 100, values % 100
    possible = (values > 1.9e7) & (values < 2.1e7) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)
    return len(values) > 0 and bool(possible.all())


def complete_time(found: dict[str, str], table: Table, fixed: Collection[str]) -> None:
    """Gives a role to each column that holds a part of the time which no named column does."""
    free = [c for c in table.columns if c.name not in found.values() and not SIDE_MEASURE.search(c.name)]
    free = [c for c in free if not c.family and not _OTHER_OCCASION.search(c.name) and c.present.any()]
    free = [c for c in free if headings.key(c.name) not in headings.NAMES["well"]]  # an API number looks like a date
    free.sort(key=lambda column: "local" in column.heading.lower())

    def give(role: str, columns: list[Column]) -> None:
        if columns and role not in found and role not in fixed:
            found[role] = columns[0].name
            free.remove(columns[0])

    for role in OF_TIME:
        give(role, [column for column in free if _core(column.name) in headings.NAMES[role] and _is_ornate(column)])
    if "hour" not in found and not ("date" in found and _is_clock(table[found["date"]])):
        clocks = [column for column in free if _is_clock(column)]
        give("time", [column for column in clocks if holds_dates(column)] or clocks)
    time = table.get(found.get("time", ""))
    has_clock = "hour" in found or bool(time and _is_clock(time))
    if "day" not in found and not (time and holds_dates(time)):
        give("date", [column for column in free if holds_dates(column) or (has_clock and _is_compact_date(column))])
    if has_clock:
        after = table.names.index(found.get("second") or found.get("time") or found["hour"]) + 1
        give("millisecond", [c for c in table.columns[after : after + 1] if c in free and _is_milliseconds(c)])
    elif "date" not in found:
        timed = (column for column in free if units.dimension(column.unit) == "time")
        give("time", [column for column in timed if re.search("time|时间", column.name, re.IGNORECASE)])
    if not {"time", "date"} & set(fixed):
        _prefer_zoned(found, table, free)


def _prefer_zoned(found: dict[str, str], table: Table, free: Sequence[Column]) -> None:
    """Where the time is given both as local and in a named zone, the named one."""
    better = {}
    for role in found.keys() & {"time", "date"}:
        own = table[found[role]]
        alike = (c for c in free if (holds_dates(c), _is_clock(c)) == (holds_dates(own), _is_clock(own)) and c.is_text)
        better[role] = next((c.name for c in alike if zone_in(c.heading) and not zone_in(own.heading)), "")
    if all(better.values()):
        found |= better


def _is_ornate(column: Column) -> bool:
    """Whether its name has more than a part's. A plain one that is left, such as DY, was refused for a reason."""
    return _core(column.name) != headings.key(column.name)


def _is_milliseconds(column: Column) -> bool:
    """Ms is also a magnitude, but that is no whole number."""
    return _core(column.name) == "ms" and not column.is_text and not (column.values % 1 > 0).any()


def stage_times(table: Table) -> dict[str, str]:
    """The columns of a start and an end, each of which may be a date and a clock time."""
    found = {}
    for role, date_role, word in (("start", "date", _BEGINS), ("end", "end_date", _ENDS)):
        named = [column for column in table.columns if word.search(column.name)]
        dates = [c for c in named if holds_dates(c) or re.search("date|日期|дата", c.name, re.IGNORECASE)]
        clocks = [c for c in named if _is_clock(c) or re.search("time|时间|время", c.name, re.IGNORECASE)]
        # A workbook's dates may come with a clock time of midnight.
        clock = next((column for column in clocks if column not in dates), clocks[0] if clocks else None)
        if clock:
            found[role] = clock.name
            if dates and dates[0] is not clock:
                found[date_role] = dates[0].name
    return found
