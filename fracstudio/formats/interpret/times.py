"""Times as seconds, from timestamps, dates and clock times, separate columns or plain numbers."""

from __future__ import annotations

import re
import warnings
from typing import NamedTuple

import numpy as np

from fracstudio.errors import InputError
from fracstudio.formats import headings
from fracstudio.formats.interpret.meaning import Meaning
from fracstudio.formats.options import Question, ReadOptions
from fracstudio.model import units
from fracstudio.model.table import Column

DAY = 86_400.0
_EPOCHS = (25_569, 719_529)
_MOST_DAYS = 200
_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_CLOCK = re.compile(r"(\d{1,4}):(\d\d?)(?::(\d\d?(?:[.,:]\d*)?))? ?(?:([AP])\.?M\.?)?")
_OFFSET = re.compile(r"(?:^|UTC|GMT) ?([+-])(\d\d?):?(\d\d)?\b")
_ZONES = {"CET": 1, "CEST": 2, "BST": 1, "EST": -5, "EDT": -4, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_NO_COLONS = re.compile(r"(\d{8}|\d{4}\D\d\d?\D\d\d?)日?[-_T ]*?(\d\d)[-_.时H]?(\d\d)[-_.分M]?(\d\d(?:\.\d+)?)[秒SZ]?")
_MONTHS = ["JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"]
_ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}


class Times(NamedTuple):
    seconds: np.ndarray
    """NaN where a row has no time that can be read."""
    dated: bool
    """Whether the seconds count from 1970, UTC."""


def event_times(meaning: Meaning, options: ReadOptions, notes: list[str]) -> Times | None:
    """The time that a catalog's columns give together; None if it has none."""
    times = _combined(meaning, options, notes)
    if times and "millisecond" in meaning.roles and not (times.seconds % 1 > 0).any():
        return Times(times.seconds + meaning.need("millisecond").values / 1000, times.dated)
    return times


def _combined(meaning: Meaning, options: ReadOptions, notes: list[str]) -> Times | None:
    time, date = meaning.get("time"), meaning.get("date")
    clock = (_time_of_day(time) if date else None) or read_times(time, options) if time else None
    if time and not time.unit and _epoch_of_days(time):
        notes.append(f"No unit is given for {time.name}: taken as the day numbers of Excel or MATLAB, not seconds.")
    if clock and (clock.dated or _is_elapsed(meaning, clock)):
        return clock
    sizes = {"hour": 3600, "minute": 60, "second": 1}
    parts = [(meaning.need(role).values, size) for role, size in sizes.items() if role in meaning.roles]
    of_day = sum(
        (values * size for values, size in parts), clock.seconds if clock else np.zeros(len(meaning.sheet.lines))
    )
    if clock and time and not time.is_text and parts:
        of_day = of_day - clock.seconds
    if date:
        days = read_times(date, options, is_date=True)
        if clock or parts:  # a date beside a clock may carry a time of day itself
            days = Times(days.seconds - days.seconds % DAY * (np.abs(days.seconds % DAY - of_day) < 60), days.dated)
    elif meaning.get("month") and meaning.get("day"):
        days = _calendar(meaning, options, notes)
    elif meaning.get("day"):
        year = meaning.need("year").values if meaning.get("year") else options.year
        start = _seconds(np.broadcast_to(year, of_day.shape), 1, 1) if year is not None else 0
        days = Times(start + (meaning.need("day").values - 1) * DAY, year is not None)
    elif clock or parts:
        return Times(_past_midnight(of_day) if (time and time.is_text) or meaning.get("hour") else of_day, False)
    else:
        return None
    return Times(days.seconds + of_day, days.dated)


def _is_elapsed(meaning: Meaning, clock: Times) -> bool:
    """Whether a column of numbers gives the whole time, so that a date or hour beside it must not be added."""
    time, roles = meaning.sheet.table[meaning.roles["time"]], meaning.roles.keys()
    if time.is_text or {"hour", "minute"} <= roles:
        return False
    return not roles & {"date", "day"} or bool((clock.seconds > DAY + 1).any())


def _time_of_day(column: Column) -> Times | None:
    """Bare numbers beside a date: a spreadsheet's fraction of a day, or hhmmss. None if they are neither."""
    if column.is_text or column.unit or not column.present.any():
        return None
    if (latest := np.nanmax(column.values)) <= 1:
        return Times(column.values * DAY, False)
    sexagesimal = not ((column.values % 100 >= 61) | (column.values // 100 % 100 >= 60)).any()
    if latest < 240_000 and sexagesimal and (latest > DAY or column.present.sum() >= 10):
        return Times(_from_hhmmss(column.values), False)
    return Times(column.values, False) if latest <= DAY else None


def _from_hhmmss(clock: np.ndarray) -> np.ndarray:
    return clock // 1e4 * 3600 + clock // 100 % 100 * 60 + clock % 100


def read_times(column: Column, options: ReadOptions, is_date: bool = False) -> Times:
    if not column.is_text:
        return _from_numbers(column, is_date)
    texts = column.values.tolist()
    if _ISO.match(texts[int(np.argmax(column.present))]) and (quick := _from_iso(texts)) is not None:
        return Times(quick, True)
    split = {text: _date_and_clock(text.upper()) for text in set(texts)}
    days = _dates({date for date, _ in split.values() if date}, column.name, options)
    seconds = {text: (days.get(date, np.nan) if days or date else 0) + clock for text, (date, clock) in split.items()}
    return Times(np.array([seconds[text] if text else np.nan for text in texts]), bool(days))


def _from_iso(texts: list[str]) -> np.ndarray | None:
    try:
        with warnings.catch_warnings(action="ignore"):  # numpy reads a time zone right, and warns that it drops it
            parts = [np.array(texts[at : at + 20_000], "M8[us]") for at in range(0, len(texts), 20_000)]
    except ValueError:
        return None
    return (np.concatenate(parts) - np.datetime64(0, "us")) / np.timedelta64(1, "s")


def _from_numbers(column: Column, is_date: bool) -> Times:
    values = column.values
    typical = np.nanmedian(values) if column.present.any() else 0
    if (epoch := _epoch_of_days(column, is_date)) is not None:
        return Times((values - epoch) * DAY, True)
    if units.dimension(column.unit) == "time":
        values = units.convert(values, column.unit, "s")
        return Times(values, 3e8 < units.convert(float(typical), column.unit, "s") < 5e9)
    if 1.9e13 < typical < 2.2e13 or (is_date and 1.9e7 < typical < 2.2e7):
        date, clock = np.divmod(values, 1e6 if typical > 1e13 else 1)
        return Times(_seconds(date // 1e4, date // 100 % 100, date % 100) + _from_hhmmss(clock), True)
    if headings.key(column.name) == "decimalyear":
        start, end = (_seconds(np.floor(values) + later, 1, 1) for later in (0, 1))
        return Times(start + values % 1 * (end - start), True)
    per_second = next((count for count in (1, 1e3, 1e6, 1e9) if 3e8 < typical / count < 5e9), None)
    if is_date and 10_101 <= typical <= 991_231:
        return Times(_seconds(values // 1e4, values // 100 % 100, values % 100), True)
    return Times(values / (per_second or 1), per_second is not None)


def _epoch_of_days(column: Column, is_date: bool = False) -> float | None:
    """For the day numbers of Excel or MATLAB, the number of 1 January 1970; None for any other column.

    With no unit and a name like "time", they must look unlike seconds: a short run that starts far from zero.
    """
    if column.is_text or not len(values := column.values[column.present]):
        return None
    named = is_date or re.search("date|stamp|origin|utc|日期|发震", column.name, re.IGNORECASE)
    if units.dimension(column.unit) == "time":
        first_year, fits = 1970, units.usual_spelling(column.unit) == "days"
    else:
        first_year, fits = (1970, True) if named else (2000, 0 < np.ptp(values) < _MOST_DAYS)
    low, high = np.percentile(values, [5, 95])
    years = {epoch: (1970 + (low - epoch) / 365.25, 1970 + (high - epoch) / 365.25) for epoch in _EPOCHS}
    return next((epoch for epoch, (start, end) in years.items() if fits and first_year < start and end < 2040), None)


def _date_and_clock(text: str) -> tuple[str, float]:
    """A timestamp's date as it is written, and its seconds from that date's midnight in UTC."""
    if stamp := _NO_COLONS.fullmatch(text[:80]):
        text = "{} {}:{}:{}".format(*stamp.groups())
    if not (clock := _CLOCK.search(text[:80])):
        return text, 0.0
    hour, minute, second, half = clock.groups("")
    half = half or ("P" if "下午" in text else "A" if "上午" in text else "")
    hours = int(hour) % 12 + 12 * (half == "P") if half else int(hour)
    after = text[clock.end() :].strip()
    seconds = hours * 3600 + int(minute) * 60 + float(re.sub("[,:]", ".", second) or 0) - _offset(after)
    before = re.sub(r"(?<=\d)T$", "", text[: clock.start()].strip(" ,_"))
    date = f"{before} {_OFFSET.sub('', after)}".strip()
    return date if re.search(r"\d", date) else "", seconds if int(minute) <= 60 else np.nan


def _offset(text: str) -> float:
    """The seconds by which a zone, such as +08:00, UTC-7 or CEST, is ahead of UTC."""
    if found := _OFFSET.search(text):
        return int(found[1] + "1") * (int(found[2]) * 3600 + int(found[3] or 0) * 60)
    return 3600 * _ZONES.get(text.partition(" ")[0], 0)


def _dates(texts: set[str], name: str, options: ReadOptions) -> dict[str, float]:
    """The seconds of each date that can be read. Day and month stand in one order throughout."""
    triples: dict[str, tuple[int, int, int]] = {}
    known = triples.copy()
    for text in sorted(texts):
        numbers = [int(number) for number in re.findall(r"\d{1,8}", text[:80])]
        month = next((at for at, word in enumerate(_MONTHS, 1) if word in text), None)
        if month and len(numbers) == 2:
            known[text] = (numbers[0], month, numbers[1]) if numbers[0] > 31 else (numbers[1], month, numbers[0])
        elif len(numbers) == 1 and numbers[0] > 1e7:
            known[text] = (numbers[0] // 10_000, numbers[0] // 100 % 100, numbers[0] % 100)
        elif len(numbers) == 2 and re.fullmatch(r"\d{4}\D\d{3}", text):
            first = np.datetime64(f"{numbers[0]:04}", "D") + numbers[1] - 1
            known[text] = first.item().timetuple()[:3] if 1000 < numbers[0] < 3000 else (0, 0, 0)
        elif len(numbers) == 3:
            (known if numbers[0] > 31 else triples)[text] = (numbers[0], numbers[1], numbers[2])
    if triples:
        order = options.date_order or _date_order(triples, name)
        known |= {text: (v[order.index("y")], v[order.index("m")], v[order.index("d")]) for text, v in triples.items()}
    year, month_number, day = np.array(list(known.values()), float).reshape(-1, 3).T
    return dict(zip(known, _seconds(year, month_number, day).tolist(), strict=True))


def _date_order(triples: dict[str, tuple[int, int, int]], name: str) -> str:
    values, example = np.array(list(triples.values())), next(iter(triples))
    orders = ["dmy"] if "." in example else ["dmy", "mdy"]
    # A short year stands last, unless the last number varies more than a catalog's years would.
    varied = len(set(values[:, 2])) > 1 and len(set(values[:, 2])) >= len(set(values[:, 0]))
    orders += ["ymd"] * bool(values[:, 2].max() <= 31 and varied)
    wrong = {o: int(((values[:, o.index("m")] > 12) | (values[:, o.index("d")] > 31)).sum()) for o in orders}
    fitting = [order for order in orders if not wrong[order]] or orders
    if len(fitting) == 1 or (fitting == ["dmy", "mdy"] and (values[:, 0] == values[:, 1]).all()):
        return fitting[0]
    readings = {order: _ORDERS[order] for order in fitting}
    raise Question(
        f"The dates in {name}, such as {example}, can be read in more than one order.", "date_order", readings
    )


def _seconds(year: np.ndarray, month: np.ndarray | int, day: np.ndarray | int) -> np.ndarray:
    """At the start of each date; NaN for one that does not exist. A year below 100 lies in 1970 to 2069."""
    year = np.where(year < 70, year + 2000, np.where(year < 100, year + 1900, year))
    valid = (year > 1000) & (year < 3000) & (month >= 1) & (month <= 12) & (day >= 1)
    months = np.where(valid, (year - 1970) * 12 + month - 1, 0).astype(int).astype("M8[M]")
    start, end = (each.astype("M8[D]").astype(float) for each in (months, months + 1))
    return np.where(valid & (start + day - 1 < end), (start + day - 1) * DAY, np.nan)


def _calendar(meaning: Meaning, options: ReadOptions, notes: list[str]) -> Times:
    """From columns of months and days. With no year, they span less than one, from the end of the longest pause."""
    month, day = meaning.need("month").values, meaning.need("day").values
    if meaning.get("year"):
        return Times(_seconds(meaning.need("year").values, month, day), True)
    present = np.unique(month[(month >= 1) & (month <= 12)])
    first = present[np.argmax(np.diff(present, prepend=present[-1] - 12))] if len(present) else 1
    later = (month < first).astype(float)
    if options.year is not None:
        return Times(_seconds(options.year + later, month, day), True)
    leap, february = ((month == 2) & (day == 29)).any(), first > 2
    if not leap and len(set(((later > 0) & (month > 2) if february else month > 2).tolist())) > 1:
        raise Question("The dates have no year, and run past the end of February.", "year", flag="--year YEAR")
    notes.append("The dates have no year: times count from the first day.")
    seconds = _seconds((2000 - february if leap else 2001) + later, month, day)
    if np.isnan(seconds).all():
        raise InputError(f"{meaning.roles['month']} and {meaning.roles['day']} hold no dates.")
    return Times(seconds - np.nanmin(seconds), False)


def _past_midnight(seconds: np.ndarray) -> np.ndarray:
    """Clock times with no date, in the file's order: a step back of over half a day is the next day."""
    known = np.isfinite(seconds)
    days = np.zeros(len(seconds))
    days[known] = np.cumsum(np.diff(seconds[known], prepend=-np.inf) < -DAY / 2)
    return seconds + days * DAY
