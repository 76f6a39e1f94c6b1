"""The catalogs of hypoDD, GrowClust and ZMAP, which have no header: their columns' count and values tell them."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from fracstudio.formats.sheet import Sheet
from fracstudio.messages import tr, trn
from fracstudio.model.table import Table

# Each column's name, and its unit after a colon.
_HYPODD = "ID LAT LON DEPTH:km X:m Y:m Z:m EX:m EY:m EZ:m YR MO DY HR MI SC MAG NCCP NCCS NCTP NCTS RCC RCT CID"
_GROWCLUST = (
    "yr mon day hr min sec evid lat lon depth:km mag qID cID nbranch qnpair qndiffP qndiffS rmsP:s rmsS:s "
    "eh:km ez:km et:s latC lonC depC:km"
)
_PLACE = "latitude longitude depth:km magnitude error_horizontal:km error_z:km rms:s id"
_EVENT_LIST = f"year month day hour minute second {_PLACE}"
"""GrowClust's input, and the lines of hypoDD's phase file that begin with #."""
_EVENT_DAT = f"yyyymmdd hhmmss {_PLACE}"
_ZMAP = (
    "longitude latitude year month day magnitude depth:km hour minute second "
    "error_horizontal:km error_z:km magnitude_error"
)
_MECHANISMS = "time latitude longitude depth strike dip rake id magnitude"
_DATE_PARTS = (0, 1, 1, 0, 0), (2200, 12, 31, 24, 60)
"""The least and the greatest year, month, day, hour and minute."""


def recognised(sheet: Sheet, named: bool) -> Sheet:
    """The sheet with its columns named if it is such a catalog, else as it is."""
    columns = sheet.table.columns
    if named:
        same = [name.upper() for name in sheet.table.names] == [each.split(":")[0] for each in _HYPODD.split()]
        return _as(sheet, _HYPODD) if same else sheet
    if any(column.is_text or np.isinf(column.values).any() for column in columns):
        return sheet
    if len(columns) == 24 and _has_dates(sheet, 10):
        return _as(sheet, _HYPODD)
    if len(columns) == 25 and _has_dates(sheet, 0):
        sheet = _as(sheet, _GROWCLUST)
        table = sheet.table
        for error in (table["eh"], table["ez"], table["et"]):
            table = table.with_column(replace(error, values=np.where(error.values == -1, np.nan, error.values)))
        alone = table["nbranch"].values <= 1
        return replace(sheet, table=table, unusable=((alone, _not_relocated),))
    if len(columns) == 14 and _has_dates(sheet, 0) and _has_degrees(sheet, 6, 7) and _has_ids(sheet):
        return _without_unknown_errors(_as(sheet, _EVENT_LIST))
    if len(columns) == 10 and _is_event_dat(sheet):
        sheet = _without_unknown_errors(_as(sheet, _EVENT_DAT))
        clock = sheet.table["hhmmss"]  # its last two digits are hundredths of a second
        return replace(sheet, table=sheet.table.with_column(replace(clock, values=clock.values / 100)))
    if len(columns) == 9 and _has_mechanisms(sheet):
        note = tr("The columns have no names, and are taken as: {names}.", names=_MECHANISMS.replace(" ", ", "))
        return replace(_as(sheet, _MECHANISMS), notes=(*sheet.notes, note))
    return _as_zmap(sheet) if len(columns) in (9, 10, 13) else sheet


def _has_mechanisms(sheet: Sheet) -> bool:
    """A time as YYYYMMDDhhmmss, a place, three angles of which only the last has a sign, an id and a magnitude."""
    time, _, _, _, strike, dip, rake, name, _ = (column.values for column in sheet.table.columns)
    fits = (time > 1.9e13) & (time < 2.2e13) & (strike >= 0) & (strike <= 360) & (dip >= 0) & (dip <= 90)
    fits &= (np.abs(rake) <= 180) & (name % 1 == 0)
    return bool(fits.all() and (rake < 0).any() and (dip > 45).any()) and _has_degrees(sheet, 1, 2)


def _is_event_dat(sheet: Sheet) -> bool:
    date, clock = (column.values for column in sheet.table.columns[:2])
    parts = [date // 1e4, date // 100 % 100, date % 100, clock // 1e6, clock // 1e4 % 100]
    return _are_dates(parts) and not (clock % 1).any() and _has_degrees(sheet, 2, 3) and _has_ids(sheet)


def _as_zmap(sheet: Sheet) -> Sheet:
    """Its year may be a decimal one, rounded so far that the last day of December reads as the next year."""
    year, month, day, _, _, hour, minute = (column.values for column in sheet.table.columns[2:9])
    year = np.round(year - (month - 0.5) / 12) if (year % 1 > 0).any() else year
    if not (_are_dates([year, month, day, hour, minute]) and _has_degrees(sheet, 1, 0) and (year > 1000).any()):
        return sheet
    sheet = _as(sheet, _ZMAP)
    return replace(sheet, table=sheet.table.with_column(replace(sheet.table["year"], values=year)))


def _without_unknown_errors(sheet: Sheet) -> Sheet:
    """These lists give an error of zero where none is known."""
    table = sheet.table
    for error in (table["error_horizontal"], table["error_z"]):
        table = table.with_column(replace(error, values=np.where(error.values > 0, error.values, np.nan)))
    return replace(sheet, table=table)


def _has_degrees(sheet: Sheet, latitude: int, longitude: int) -> bool:
    north, east = (np.abs(sheet.table.columns[at].values) for at in (latitude, longitude))
    return bool(((north > 90) | (east > 360)).mean() < 0.05)


def _has_ids(sheet: Sheet) -> bool:
    return not (sheet.table.columns[-1].values % 1).any()


def _not_relocated(count: int, line: int) -> str:
    return trn(
        "Set aside {count:,} event that GrowClust did not relocate (line {line}).",
        "Set aside {count:,} events that GrowClust did not relocate (first on line {line}).",
        count,
        line=line,
    )


def _has_dates(sheet: Sheet, first: int) -> bool:
    """Whether year, month, day, hour and minute stand in the columns from `first` on."""
    return _are_dates([column.values for column in sheet.table.columns[first : first + 5]])


def _are_dates(columns: list[np.ndarray]) -> bool:
    parts, (least, greatest) = np.array(columns).T, _DATE_PARTS
    return bool(((parts >= least) & (parts <= greatest) & (parts % 1 == 0)).mean(0).min() > 0.75)


def _as(sheet: Sheet, form: str) -> Sheet:
    headings = (each.partition(":") for each in form.split()[: len(sheet.table.columns)])
    columns = (replace(c, name=h[0], unit=h[2]) for c, h in zip(sheet.table.columns, headings, strict=True))
    table = Table(tuple(columns))
    # hypoDD's X, Y and Z count from each cluster's own centre, so only degrees place all events.
    return replace(sheet, table=table, kind="events", roles={"x": "", "y": "", "z": table["depth"].name})
