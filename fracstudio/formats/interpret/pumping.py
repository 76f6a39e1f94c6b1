"""Pump curves: rate, pressure and proppant against time, as service companies export them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fracstudio.errors import InputError
from fracstudio.formats import headings, limits
from fracstudio.formats.interpret.meaning import Meaning, Names
from fracstudio.formats.interpret.merged_cells import unmerged, well_of_each_row
from fracstudio.formats.interpret.pump_columns import CURVES
from fracstudio.formats.interpret.time_columns import OF_TIME
from fracstudio.formats.interpret.times import event_times, zoned
from fracstudio.formats.interpret.timestamps import DAY, Times, from_text
from fracstudio.formats.options import Question, ReadOptions
from fracstudio.formats.sheet import Imported, Sieve
from fracstudio.messages import tr, trn
from fracstudio.model import units
from fracstudio.model.catalog import stages_named_by
from fracstudio.model.pumping import SI_UNITS, NamedSpan, Pumping
from fracstudio.model.table import Column

FIELD_UNITS = {"rate": "bbl/min", "pressure": "psi", "proppant": "lb/gal"}
MOST_IN_SI = {"rate": 25, "pressure": 150}
MOST_IN_FIELD_UNITS = {"rate": 200, "pressure": 20_000}
"""What a job can reach. Between the two limits, a curve with no unit can only be in field units."""
IMPOSSIBLE_RATE = 100.0
"""m3/min. No fleet pumps so fast: it is a null, or a spike of the meter."""
STEPS_APART, LONGEST_STEP = 120.0, 1500.0
"""Seconds. Named spans that mostly follow closer than the first, and last less than the second, are no stages."""
_ALL_COLONS = re.compile(r"^(\d\d?):(\d\d?):(\d{4}):(?=\d)")
"""Some acquisition systems write 06:21:2022:10:00:00."""
_CLOCK = re.compile(r"\d:\d\d")
_START_FACTS = ("strt", "start", "starttime", "jobstart", "jobstarttime", "startdate", "jobdate", "date", "time")


def make_pumping(meaning: Meaning, options: ReadOptions, names: Names) -> Imported:
    meaning = _with_cells_unmerged(meaning)
    notes, sieve = list(meaning.sheet.notes), Sieve(meaning.sheet)
    times = _times(meaning, options, notes)
    sieve.set_aside(
        ~np.isfinite(times.seconds),
        lambda count, line: trn(
            "Set aside {count:,} row with no time that can be read (line {line}).",
            "Set aside {count:,} rows with no time that can be read (first on line {line}).",
            count,
            line=line,
        ),
    )
    if not sieve.keep.any():
        raise InputError(tr("Its pump curves have no times that can be read."))
    curves, stage = _curves(meaning, notes), meaning.get("stage")
    records = []
    for well, rows in _rows_by_well(meaning, sieve.keep, options.well or meaning.sheet.well, notes):
        rows = rows[np.argsort(times.seconds[rows], kind="stable")]
        own = {role: Column(curve.name, curve.values[rows], curve.unit) for role, curve in curves.items()}
        record = Pumping(
            own_time=times.seconds[rows],
            dated=times.dated,
            offset=options.clock_offset or 0.0,
            rate=own["rate"],
            pressure=own.get("pressure"),
            proppant=own.get("proppant"),
            well=well,
            source=names.source,
        )
        records.append(replace(record, named_stages=_named_stages(record, stage.as_text()[rows])) if stage else record)
    return Imported(stages=stages_named_by(records), pumping=tuple(records), notes=(*sieve.notes, *notes))


def _with_cells_unmerged(meaning: Meaning) -> Meaning:
    """A stage's name, or a date beside a clock time, may be written only where it changes."""
    table = meaning.sheet.table
    has_clock = not meaning.roles.keys().isdisjoint(("time", "hour"))
    for column in filter(None, map(meaning.get, ("stage", "date") if has_clock else ("stage",))):
        table = table.with_column(unmerged(column))
    return replace(meaning, sheet=replace(meaning.sheet, table=table))


def _rows_by_well(
    meaning: Meaning, keep: np.ndarray, well_of_file: str, notes: list[str]
) -> Iterator[tuple[str, np.ndarray]]:
    import pandas as pd

    column, rows = meaning.get("well"), np.flatnonzero(keep)
    if column is None:
        yield well_of_file, rows
        return
    codes, wells = pd.factorize(well_of_each_row(column, keep, notes)[rows])
    order = np.argsort(codes, kind="stable")
    yield from zip(map(str, wells), np.split(rows[order], np.cumsum(np.bincount(codes))[:-1]), strict=True)


def _named_stages(record: Pumping, names: np.ndarray) -> tuple[NamedSpan, ...]:
    """Each from when its pumps start to when they stop."""
    import pandas as pd

    running = (record.rate.in_unit("m3/min") > record.idle_rate) & (names != "")
    spans = pd.Series(record.own_time[running]).groupby(names[running]).agg(["min", "max"]).sort_values("min")
    starts, ends = spans.to_numpy().T
    # Many exports call the steps of the schedule stages: the pad, each concentration of proppant, the flush.
    are_steps = (
        len(spans) > 1 and np.median(starts[1:] - ends[:-1]) < STEPS_APART and np.median(ends - starts) < LONGEST_STEP
    )
    if are_steps or len(spans) > limits.STAGES:
        return ()
    return tuple(NamedSpan(str(name), float(first), float(last)) for name, first, last in spans.itertuples())


def _times(meaning: Meaning, options: ReadOptions, notes: list[str]) -> Times:
    column = meaning.get("time")
    if column and column.is_text and _ALL_COLONS.match(column.values[np.argmax(column.present)]):
        plain = np.array([_ALL_COLONS.sub(r"\1/\2/\3 ", cell) for cell in column.values], object)
        table = meaning.sheet.table.with_column(replace(column, values=plain))
        meaning, options = replace(meaning, sheet=replace(meaning.sheet, table=table)), _month_first(options)
    times = event_times(meaning, options, notes)
    if times is None:
        raise meaning.lacking("time")
    if times.dated:
        return times
    is_clock = column is None or (column.is_text and not re.search("elapsed|job", column.name, re.IGNORECASE))
    start = _start_in_header(meaning, options, with_clock=not is_clock)
    if start is None:
        return times
    notes.append(tr("The times have no date: they count from the start that the header gives."))
    zero = start.seconds - start.seconds % DAY if is_clock else start.seconds
    return zoned(Times(times.seconds + zero, True, start.zoned), meaning, OF_TIME, options, notes)


def _month_first(options: ReadOptions) -> ReadOptions:
    return replace(options, date_order=options.date_order or "mdy")


def _start_in_header(meaning: Meaning, options: ReadOptions, with_clock: bool) -> Times | None:
    """The date above the table. Elapsed times need its time of day as well, or they would count from midnight."""
    facts = {headings.key(fact.name): fact.value.strip() for fact in meaning.sheet.facts}
    said = [facts[name] for name in _START_FACTS if name in facts]
    date = next((text for text in said if re.search(r"\d[-/.]\w+[-/.]\d|[A-Za-z]{3}.*\d{4}", text)), "")
    if with_clock and not _CLOCK.search(date):
        clock = next((text for text in said if _CLOCK.search(text)), "")
        date = f"{date} {clock}" if date and clock else ""
    if not date:
        return None
    start = from_text(np.array([date], object), tr("The header's date"), options.date_order, options.time_zone)
    return start if start.dated and np.isfinite(start.seconds[0]) else None


def _curves(meaning: Meaning, notes: list[str]) -> dict[str, Column]:
    """By role, each with a unit. A rate whose unit cannot be told is asked about, since the volume hangs on it."""
    curves = {role: meaning.need(role) for role in CURVES if role == "rate" or role in meaning.roles}
    system = _system_of_units(curves)
    for role, curve in curves.items():
        if "砂比" in curve.name and not curve.unit:  # The sand ratio is a share of the volume.
            curves[role] = replace(curve, unit="%")
        elif system and not curve.unit:
            curves[role] = replace(curve, unit=system[role])
            notes.append(tr("No unit is given for {column}: taken as {unit}.", column=curve.name, unit=system[role]))
    rate = curves["rate"]
    if units.dimension(rate.unit) != "rate":
        doubt = tr("{column} needs a unit of rate, such as bbl/min or m3/min.", column=rate.name)
        raise Question(doubt, "units", flag=f'--unit "{rate.name}=bbl/min"')
    impossible = np.abs(rate.in_unit("m3/min")) > IMPOSSIBLE_RATE
    if count := int(impossible.sum()):
        curves["rate"] = replace(rate, values=np.where(impossible, np.nan, rate.values))
        notes.append(trn("Left out {count:,} impossible rate.", "Left out {count:,} impossible rates.", count))
    return curves


def _system_of_units(curves: dict[str, Column]) -> dict[str, str] | None:
    """By the units that are stated, or else by the size of the values. None if these do not tell."""
    stated = {units.usual_spelling(curve.unit) for curve in curves.values()}
    peaks = {
        role: float(np.nanpercentile(curve.values, 99))
        for role, curve in curves.items()
        if role in MOST_IN_SI and not curve.unit and curve.present.any()
    }
    fits_si = all(peak <= MOST_IN_SI[role] for role, peak in peaks.items())
    if any(peak > MOST_IN_FIELD_UNITS[role] for role, peak in peaks.items()):
        return None
    if stated & set(FIELD_UNITS.values()):
        return FIELD_UNITS
    if stated & {*SI_UNITS.values(), "kPa", "bar"}:
        return SI_UNITS if fits_si else None
    if len(peaks) < len(MOST_IN_SI):
        return None
    if all(peak > MOST_IN_SI[role] for role, peak in peaks.items()):
        return FIELD_UNITS
    return SI_UNITS if fits_si else None
