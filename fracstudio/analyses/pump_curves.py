"""A catalog's pump curves in common units, joined by well, and the stages that they show."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from fracstudio.algorithms.stages.pumping import (
    BETWEEN_STAGES,
    CLOCK_SHIFTS,
    HOUR,
    bouts,
    events_within,
    likely_shift,
    spans_at_speed,
    time_shared,
)
from fracstudio.formats.well_names import name_key
from fracstudio.messages import joined, tr
from fracstudio.model import units
from fracstudio.model.catalog import Catalog, Stage, in_order, stages_named_by
from fracstudio.model.pumping import SI_UNITS, Pumping
from fracstudio.model.table import Column

SAME_CURVE = 0.02
"""Two files that cover one time are exports of one record if their rates differ by less than this share."""
GOOD_FIT, POOR_FIT = 0.9, 0.8
"""A table of stages is on another clock than the pumps if a shift makes them share the first part of the time of each,
and as they are they share under the second part of that."""


class Curves(NamedTuple):
    """In `SI_UNITS`, at ascending times on the catalog's clock. NaN is not recorded."""

    time: np.ndarray
    rate: np.ndarray
    pressure: np.ndarray
    proppant: np.ndarray
    idle: float
    """Up to this rate the pumps stand still."""


def curves_of(records: Sequence[Pumping], start: float = -np.inf, end: float = np.inf) -> Curves:
    """The rows of these records between two times, as one set of curves."""
    parts = [np.empty((1 + len(SI_UNITS), 0))]
    for record in records:
        rows = record.rows_between(start, end)
        if rows.stop > rows.start:
            time = record.own_time[rows] + record.offset
            values = (_values(getattr(record, role), rows, unit) for role, unit in SI_UNITS.items())
            parts.append(np.vstack([time, *values]))
    table = np.hstack(parts)
    time, rate, pressure, proppant = table if len(parts) <= 2 else table[:, np.argsort(table[0], kind="stable")]
    return Curves(time, rate, pressure, proppant, max((record.idle_rate for record in records), default=0.0))


def _values(column: Column | None, rows: slice, unit: str) -> np.ndarray:
    if column is None or not units.convertible(column.unit, unit):
        return np.full(rows.stop - rows.start, np.nan)
    return units.convert(column.values[rows], column.unit, unit)


def by_well(pumping: Sequence[Pumping]) -> dict[str, list[Pumping]]:
    """Under the first spelling of each well's name; "" holds those that name none."""
    groups: dict[tuple[str, ...], list[Pumping]] = defaultdict(list)
    for record in pumping:
        groups[name_key(record.well)].append(record)
    return {records[0].well: records for records in groups.values()}


def may_be_one_well(one: str, other: str) -> bool:
    """A name may be missing, or lack its lease: 1H is Smith 1H."""
    short, long = sorted((name_key(one), name_key(other)), key=len)
    return not (one and other) or long[-len(short) :] == short


def records_of(catalog: Catalog, stage: Stage, end: float) -> list[Pumping] | None:
    """The records of a stage's well that have rows from its start to `end`. None if several wells' might be meant."""
    wells = {name_key(each.well) for each in catalog.stages}, {name_key(each.well) for each in catalog.pumping}
    has_one_well = all(len(names) == 1 for names in wells)
    during = [each for each in catalog.pumping if np.ptp(each.rows_between(stage.start, end).indices(each.size)[:2])]
    records = [each for each in during if name_key(each.well) == name_key(stage.well) and stage.well]
    records = records or [each for each in during if has_one_well or may_be_one_well(each.well, stage.well)]
    if len(records) < 2:
        return records
    curves = {each: curves_of([each], stage.start, end) for each in records}
    running = [each for each in records if (curves[each].rate > curves[each].idle).any()]
    if len(by_well(running)) > 1 or any(_disagree(curves[a], curves[b]) for a, b in combinations(running, 2)):
        return None
    return running


def _disagree(one: Curves, other: Curves) -> bool:
    differences = np.abs(np.interp(one.time, other.time, other.rate, np.nan, np.nan) - one.rate)
    return bool(np.nansum(differences) > SAME_CURVE * np.nansum(one.rate))


def pumped_stages(pumping: Sequence[Pumping], pause: float = BETWEEN_STAGES) -> tuple[Stage, ...]:
    """Well by well, those that the files name, or else the bouts of pumping, numbered from 1."""
    stages: list[Stage] = []
    for well, records in by_well(pumping).items():
        if all(record.named_stages for record in records):
            own = _rejoined(stages_named_by(replace(record, well=well) for record in records))
        else:
            curves = curves_of(records)
            spans = curves.time[bouts(curves.time, curves.rate, curves.idle, pause)].tolist()
            own = [Stage(str(n), start, end, well=well, from_pumping=True) for n, (start, end) in enumerate(spans, 1)]
        stages += own
    return in_order(stages)


def _rejoined(stages: Sequence[Stage]) -> list[Stage]:
    """A stage that runs from one file into the next is one stage."""
    whole: list[Stage] = []
    for stage in stages:
        last = whole[-1] if whole else None
        if last and last.name == stage.name and stage.start - last.last_time < BETWEEN_STAGES:
            whole[-1] = replace(last, end=max(last.last_time, stage.last_time))
        else:
            whole.append(stage)
    return whole


def spans_of(stages: Sequence[Stage]) -> np.ndarray:
    """(n, 2): each one's start and end."""
    return np.array([(stage.start, stage.last_time) for stage in stages]).reshape(-1, 2)


class ClockDoubt(NamedTuple):
    finding: str
    advice: str
    """What to do about it, which is of no use to the reader of a report."""

    @property
    def text(self) -> str:
        return joined(self)


def clock_doubt(catalog: Catalog, pumped: Sequence[Stage]) -> ClockDoubt | None:
    """Why the pumps' clock cannot be the events', given the `pumped_stages`; None if it may be."""
    if catalog.time is None or not pumped:
        return None
    times, spans = np.sort(catalog.time), spans_of(pumped)
    overlaps, shift = events_within(times, spans), likely_shift(times, spans)
    if overlaps and not shift:
        return None
    if overlaps:
        finding = tr("The events do not begin and end with the pumping.")
    else:
        finding = tr("The pump and event times do not overlap: no event falls within the pumping.")
    if not shift:
        return ClockDoubt(finding, tr("Check the dates and time zones, or set the pumps' clock offset."))
    # A stage's tests may come an hour before its events do, so the shift is judged again without them.
    curves = (curves_of(records) for records in by_well(catalog.pumping).values())
    fast = [spans_at_speed(each.time, each.rate, each.idle) for each in curves]
    shift = (likely_shift(times, np.vstack(fast)) if any(map(len, fast)) else 0.0) or shift
    offset = shift + (catalog.pumping[0].offset if catalog.pumping else 0.0)
    advice = tr(
        "Check the time zones. They would fit best with the pumps' clock offset set to {seconds:.0f} s ({hours:+g} h).",
        seconds=offset,
        hours=round(offset / 3600, 2),
    )
    return ClockDoubt(finding, advice)


def table_doubt(catalog: Catalog, pumped: Sequence[Stage]) -> ClockDoubt | None:
    """Why the table of stages cannot be on the pumps' clock; None if it may be.

    A zipper pad has events at all hours, so only this shows a wrong time zone there.
    """
    listed = [stage for stage in catalog.stages if not (stage.from_events or stage.from_pumping) and stage.end]
    if not listed or not pumped:
        return None
    shared = np.zeros(len(CLOCK_SHIFTS))
    for well in {stage.well for stage in listed}:
        own = spans_of([stage for stage in listed if stage.well == well])
        pumping = spans_of([bout for bout in pumped if may_be_one_well(bout.well, well)])
        shared += [time_shared(own, pumping + shift) for shift in CLOCK_SHIFTS]
    whole = max(np.diff(spans_of(stages)).sum() for stages in (listed, pumped))
    if shared.max() < GOOD_FIT * whole or shared[CLOCK_SHIFTS == 0][0] >= POOR_FIT * shared.max():
        return None
    shift = CLOCK_SHIFTS[shared.argmax()]
    advice = tr(
        "Check the time zones. If the stages are right, set the pumps' clock offset to {seconds:.0f} s.",
        seconds=shift + catalog.pumping[0].offset,
    )
    return ClockDoubt(
        tr("The stages' times and the pump curves are {hours:g} h apart.", hours=abs(shift) / HOUR), advice
    )
