"""Times as seconds, from timestamps, dates and clock times, separate columns or plain numbers."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from fracstudio.errors import InputError
from fracstudio.formats import headings
from fracstudio.formats.interpret.meaning import Meaning
from fracstudio.formats.interpret.time_columns import OF_TIME, clock_pattern, date_pattern, fits
from fracstudio.formats.interpret.time_zones import ahead_of_utc, zone_in
from fracstudio.formats.interpret.timestamps import DAY, Times, from_text, in_utc, start_of_day
from fracstudio.formats.options import Question, ReadOptions
from fracstudio.messages import tr
from fracstudio.model import units
from fracstudio.model.table import Column

_EPOCHS = (25_569, 719_529)
_SIZES = {"hour": 3600, "minute": 60, "second": 1}
_MOST_DAYS = 200
_POSSIBLE_DATES = (-3.1e10, 3.3e10)
"""In seconds from 1970: about the years 1000 to 3000."""
_LONGEST_ELAPSED = 1e20


def event_times(meaning: Meaning, options: ReadOptions, notes: list[str]) -> Times | None:
    """The time that a catalog's columns give together; None if it has none."""
    with np.errstate(over="ignore", invalid="ignore"):  # a damaged part gives a time that is not possible
        times = _combined(meaning, options, notes)
    if times is None:
        return None
    times = _possible(times)
    if "millisecond" in meaning.roles and not (times.seconds % 1 > 0).any():
        times = times._replace(seconds=times.seconds + meaning.need("millisecond").values / 1000)
    return zoned(times, meaning, OF_TIME, options, notes)


def zoned(times: Times, meaning: Meaning, roles: Sequence[str], options: ReadOptions, notes: list[str]) -> Times:
    """In UTC, by a column of zones, the user's zone, or the one in the headings of these roles or above the table."""
    if times.zoned or not times.dated:
        return times
    times = _possible(times)
    column = meaning.get("time_zone")
    if column:
        return Times(in_utc(times.seconds, column.as_text(), options.time_zone), True, True)
    said = " ".join(column.heading for column in map(meaning.get, roles) if column)
    above = next((f.value for f in meaning.sheet.facts if headings.key(f.name) in headings.NAMES["time_zone"]), "")
    zone = options.time_zone or zone_in(said) or zone_in(above) or (above if "/" in above else "")
    if not zone:
        if "local" in f"{said} {above}".lower():
            notes.append(tr("The times are local, in a zone that is not named: they are kept as they stand."))
        return times
    ahead = ahead_of_utc(zone, times.seconds, options.time_zone)
    if np.any(ahead):
        notes.append(tr("The times were converted from {zone} to UTC.", zone=zone))
    return Times(times.seconds - ahead, True, True)


def _check_parts(meaning: Meaning, has_clock: bool) -> None:
    """A time is never made of some of its parts, such as the minutes without the hours."""
    roles = meaning.roles.keys()
    smaller = next((meaning.need(role) for role in ("minute", "second") if role in roles), None)
    lacking = ""
    if "month" in roles and not roles & {"day", "date"} and (has_clock or smaller or "hour" in roles):
        lacking = "day"
    elif {"year", "day"} <= roles and not roles & {"month", "date"} and _is_day_of_month(meaning.need("day")):
        lacking = "month"
    elif {"hour", "second"} <= roles and "minute" not in roles and not has_clock:
        lacking = "minute"
    elif smaller and not has_clock and "hour" not in roles and fits(smaller, "second"):
        counts_up = not (np.diff(smaller.values) < 0).any()
        lacking = "" if counts_up and not roles & {"year", "day", "date"} else "hour"
    if lacking:
        raise meaning.lacking(lacking)


def _is_day_of_month(column: Column) -> bool:
    return fits(column, "day") and not re.search("^j|doy|year", column.name, re.IGNORECASE)


def _combined(meaning: Meaning, options: ReadOptions, notes: list[str]) -> Times | None:
    time, date = meaning.get("time"), meaning.get("date")
    clock = time_of_day(time, meaning) or read_times(time, options) if time else None
    if time and not time.unit and _epoch_of_days(time):
        notes.append(
            tr(
                "No unit is given for {column}: taken as the day numbers of Excel or MATLAB, not seconds.",
                column=time.name,
            )
        )
    if clock and clock.dated and time:
        return _completed(clock, time, meaning)
    if clock and _is_elapsed(meaning, clock):
        return clock
    days = read_times(date, options, is_date=True) if date else None
    _check_parts(meaning, has_clock=bool(clock or (days and (days.seconds % DAY > 0).any())))
    parts = [(meaning.need(role).values, size) for role, size in _SIZES.items() if role in meaning.roles]
    of_day = sum(
        (values * size for values, size in parts), clock.seconds if clock else np.zeros(len(meaning.sheet.lines))
    )
    if clock and time and not time.is_text and "hour" in meaning.roles:
        of_day = of_day - clock.seconds
    if days:
        if clock or parts:  # a date beside a clock may carry a time of day itself
            days = days._replace(seconds=days.seconds - days.seconds % DAY * (np.abs(days.seconds % DAY - of_day) < 60))
    elif meaning.get("month") and meaning.get("day"):
        days = _calendar(meaning, options, notes)
    elif meaning.get("day"):
        year = meaning.need("year").values if meaning.get("year") else options.year
        start = start_of_day(np.broadcast_to(year, of_day.shape), 1, 1) if year is not None else 0
        days = Times(start + (meaning.need("day").values - 1) * DAY, year is not None)
    elif clock or parts:
        return Times(_past_midnight(of_day) if (time and time.is_text) or meaning.get("hour") else of_day, False)
    else:
        return None
    return Times(days.seconds + of_day, days.dated, days.zoned or bool(clock and clock.zoned))


def _completed(stamps: Times, time: Column, meaning: Meaning) -> Times:
    """Timestamps that stop at the day or the minute, with what other columns give of the rest."""
    seconds = stamps.seconds
    whole = [size for size in (DAY, 60) if time.is_text and not (stamps.seconds % size > 0).any()]
    for role, size in _SIZES.items():
        column = meaning.get(role)
        if column and whole and size < whole[0] and fits(column, role):
            seconds = seconds + column.values * size
    return stamps._replace(seconds=seconds)


def _is_elapsed(meaning: Meaning, clock: Times) -> bool:
    """Whether a column of numbers gives the whole time, so that a date or hour beside it must not be added."""
    time, roles = meaning.sheet.table[meaning.roles["time"]], meaning.roles.keys()
    if time.is_text or clock_pattern(time) or {"hour", "minute"} <= roles:
        return False
    return not roles & {"date", "day"} or bool((clock.seconds > DAY + 1).any())


def time_of_day(column: Column, meaning: Meaning) -> Times | None:
    """Bare numbers beside a date: a spreadsheet's fraction of a day, hhmm or hhmmss. None if they are none of these."""
    if column.is_text or units.dimension(column.unit) == "time" or not column.present.any():
        return None
    values, pattern, date = column.values, clock_pattern(column), meaning.get("date")
    if not pattern and not (date or "day" in meaning.roles):
        return None
    latest = np.nanmax(values)
    if not pattern and latest <= 1:
        return Times(values * DAY, False)
    if pattern == "hhmm" or ("second" in meaning.roles and "hour" not in meaning.roles and latest <= 2400):
        return Times(_from_hhmmss(values * 100), False)
    sexagesimal = not ((values % 100 >= 61) | (values // 100 % 100 >= 60)).any()
    compact_date = date and not date.is_text and _epoch_of_days(date, is_date=True) is None
    if pattern or (latest < 240_000 and sexagesimal and (latest > DAY or column.count >= 10 or compact_date)):
        return Times(_from_hhmmss(values), False)
    return Times(values, False) if latest <= DAY else None


def _from_hhmmss(clock: np.ndarray) -> np.ndarray:
    return clock // 1e4 * 3600 + clock // 100 % 100 * 60 + clock % 100


def read_times(column: Column, options: ReadOptions, is_date: bool = False) -> Times:
    order = options.date_order or date_pattern(column)
    if column.is_text:
        return _possible(from_text(column.values, column.name, order, options.time_zone))
    if is_date and date_pattern(column) and not clock_pattern(column):
        return Times(_from_compact_dates(column.values, order), True)
    return _possible(_from_numbers(column, is_date))


def _possible(times: Times) -> Times:
    first, last = _POSSIBLE_DATES if times.dated else (-_LONGEST_ELAPSED, _LONGEST_ELAPSED)
    return times._replace(seconds=np.where((first <= times.seconds) & (times.seconds <= last), times.seconds, np.nan))


def _from_compact_dates(values: np.ndarray, order: str) -> np.ndarray:
    """Dates such as 150210 or 10022015."""
    if order == "ymd":
        return start_of_day(values // 1e4, values // 100 % 100, values % 100)
    rest, year = np.divmod(values, 1e4 if (values > 1e6).any() else 100)
    first, second = np.divmod(rest, 100)
    return start_of_day(year, second, first) if order == "dmy" else start_of_day(year, first, second)


def _from_numbers(column: Column, is_date: bool) -> Times:
    values = column.values
    typical = np.nanmedian(values) if column.present.any() else 0
    if (epoch := _epoch_of_days(column, is_date)) is not None:
        return Times((values - epoch) * DAY, True)
    if units.dimension(column.unit) == "time":
        values = units.convert(values, column.unit, "s")
        is_unix = 3e8 < units.convert(float(typical), column.unit, "s") < 5e9
        return Times(values, is_unix, is_unix)
    if 1.9e13 < typical < 2.2e13 or (is_date and 1.9e7 < typical < 2.2e7):
        date, clock = np.divmod(values, 1e6 if typical > 1e13 else 1)
        return Times(start_of_day(date // 1e4, date // 100 % 100, date % 100) + _from_hhmmss(clock), True)
    if headings.key(column.name) == "decimalyear":
        start, end = (start_of_day(np.floor(values) + later, 1, 1) for later in (0, 1))
        return Times(start + values % 1 * (end - start), True)
    per_second = next((count for count in (1, 1e3, 1e6, 1e9) if 3e8 < typical / count < 5e9), None)
    if is_date and 10_101 <= typical <= 991_231:
        return Times(_from_compact_dates(values, "ymd"), True)
    return Times(values / (per_second or 1), bool(per_second), bool(per_second))


def _epoch_of_days(column: Column, is_date: bool = False) -> float | None:
    """For the day numbers of Excel or MATLAB, the number of 1 January 1970; None for any other column.

    With no unit and a name like "time", they must look unlike seconds: a short run that starts far from zero.
    """
    if column.is_text or not column.count:
        return None
    values = column.values[column.present]
    named = is_date or re.search("date|stamp|origin|utc|日期|发震", column.name, re.IGNORECASE)
    if units.dimension(column.unit) == "time":
        first_year, likely = 1970, units.usual_spelling(column.unit) == "days"
    else:
        first_year, likely = (1970, True) if named else (2000, 0 < np.ptp(values) < _MOST_DAYS)
    low, high = np.percentile(values, [5, 95])
    years = {epoch: (1970 + (low - epoch) / 365.25, 1970 + (high - epoch) / 365.25) for epoch in _EPOCHS}
    return next((epoch for epoch, (start, end) in years.items() if likely and first_year < start and end < 2040), None)


def _calendar(meaning: Meaning, options: ReadOptions, notes: list[str]) -> Times:
    """From columns of months and days. With no year, they span less than one, from the end of the longest pause."""
    month, day = meaning.need("month").values, meaning.need("day").values
    if meaning.get("year"):
        return Times(start_of_day(meaning.need("year").values, month, day), True)
    present = np.unique(month[(month >= 1) & (month <= 12)])
    first = present[np.argmax(np.diff(present, prepend=present[-1] - 12))] if len(present) else 1
    later = (month < first).astype(float)
    if options.year is not None:
        return Times(start_of_day(options.year + later, month, day), True)
    leap, february = ((month == 2) & (day == 29)).any(), first > 2
    if not leap and len(set(((later > 0) & (month > 2) if february else month > 2).tolist())) > 1:
        raise Question(tr("The dates have no year, and run past the end of February."), "year", flag="--year YEAR")
    notes.append(tr("The dates have no year: times count from the first day."))
    seconds = start_of_day((2000 - february if leap else 2001) + later, month, day)
    if np.isnan(seconds).all():
        raise InputError(tr("{month} and {day} hold no dates.", month=meaning.roles["month"], day=meaning.roles["day"]))
    return Times(seconds - np.nanmin(seconds), False)


def _past_midnight(seconds: np.ndarray) -> np.ndarray:
    """Clock times with no date, in the file's order: a step back of over half a day is the next day."""
    if (seconds > DAY + 1).any():  # hours past 24 count the days already
        return seconds
    known = np.isfinite(seconds)
    days = np.zeros(len(seconds))
    days[known] = np.cumsum(np.diff(seconds[known], prepend=-np.inf) < -DAY / 2)
    return seconds + days * DAY
