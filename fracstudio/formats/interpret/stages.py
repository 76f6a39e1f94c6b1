"""Pumping stages, from a table of their own or from a catalog's column."""

from __future__ import annotations

import re
from collections import defaultdict

import numpy as np

from fracstudio.errors import InputError
from fracstudio.formats import headings, limits
from fracstudio.formats.interpret.meaning import Meaning, Names
from fracstudio.formats.interpret.merged_cells import unmerged, well_of_each_row
from fracstudio.formats.interpret.times import read_times, time_of_day, zoned
from fracstudio.formats.interpret.timestamps import DAY, Times
from fracstudio.formats.options import ReadOptions
from fracstudio.formats.sheet import Imported, Sieve
from fracstudio.messages import tr, trn
from fracstudio.model import units
from fracstudio.model.catalog import Stage
from fracstudio.model.table import Column

_HEADINGS_WITH_ZONES = ("start", "date", "end", "end_date")
_DURATION = re.compile("(stage|pump(ing)?|treatment)?duration|(施工|泵注|压裂)?时长|持续时间")


def make_stages(meaning: Meaning, options: ReadOptions, _names: Names) -> Imported:
    notes, sieve = list(meaning.sheet.notes), Sieve(meaning.sheet)
    start, end = _starts_and_ends(meaning, options, notes)
    top, base = _perforations(meaning, notes)
    column, wells = meaning.get("well"), np.full(len(start), options.well or meaning.sheet.well, object)
    if column and column.present.any():
        wells = well_of_each_row(column, np.isfinite(start), notes)
    names = _stage_names(meaning.get("stage"), wells)
    first_row = _first_rows(names, start, np.isfinite(top))
    sieve.set_aside(
        np.isnan(start[first_row]),
        lambda count, line: trn(
            "Set aside {count:,} stage with no start time (line {line}).",
            "Set aside {count:,} stages with no start time (first on line {line}).",
            count,
            line=line,
        ),
    )
    if not sieve.keep.any():
        raise InputError(tr("{column} holds no times.", column=meaning.roles["start"]))
    backward = np.flatnonzero(end < start)
    if len(backward):
        raise InputError(tr("The stage on line {line} ends before it starts.", line=meaning.sheet.lines[backward[0]]))
    rows_of_stage = defaultdict(list)
    for row, first in zip(np.flatnonzero(sieve.keep), first_row[sieve.keep], strict=True):
        rows_of_stage[wells[first], names[first], float(start[first])].append(row)
    stages = (
        Stage(
            str(name or rows[0] + 1),
            started,
            _given(np.fmax.reduce(end[rows])),
            _given(np.fmin.reduce(top[rows])),
            _given(np.fmax.reduce(base[rows])),
            well=well,
        )
        for (well, name, started), rows in rows_of_stage.items()
    )
    return Imported(stages=tuple(stages), notes=tuple(dict.fromkeys((*sieve.notes, *notes))))


def _first_rows(names: np.ndarray, start: np.ndarray, has_depths: np.ndarray) -> np.ndarray:
    """Where each row's stage begins. Its further clusters have rows that repeat its name and start, or are blank."""
    first = np.arange(len(names))
    for row in np.flatnonzero(has_depths[1:]) + 1:
        above = first[row - 1]
        if names[above] and names[row] in ("", names[above]) and (np.isnan(start[row]) or start[row] == start[above]):
            first[row] = above
    return first


def _perforations(meaning: Meaning, notes: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each row's top and base in metres, whichever of them the table lists first; NaN where it lacks either."""
    ends = [meaning.roles[role] for role in ("top", "base") if role in meaning.roles]
    if len(ends) == 2:
        first, second = meaning.metres("top"), meaning.metres("base")
        return np.minimum(first, second), np.maximum(first, second)
    if ends:
        notes.append(tr("The perforations are not read: no column gives the other end of {column}.", column=ends[0]))
    nowhere = np.full(len(meaning.sheet.lines), np.nan)
    return nowhere, nowhere


def _starts_and_ends(meaning: Meaning, options: ReadOptions, notes: list[str]) -> tuple[np.ndarray, np.ndarray]:
    start, end = _moments(meaning, "start", "date", options), _moments(meaning, "end", "end_date", options)
    if start is None:
        raise meaning.lacking("start")
    if end is None:
        end = start._replace(seconds=start.seconds + _durations(meaning, notes))
    elif start.dated and not end.dated:  # a clock time alone is the first such time after the start
        end = start._replace(seconds=start.seconds + (end.seconds - start.seconds) % DAY)
    elif not start.dated and meaning.sheet.table[meaning.roles["end"]].is_text:
        end = end._replace(seconds=end.seconds + DAY * (end.seconds < start.seconds))
    start, end = (zoned(times, meaning, _HEADINGS_WITH_ZONES, options, notes) for times in (start, end))
    return start.seconds, end.seconds


def _durations(meaning: Meaning, notes: list[str]) -> np.ndarray | float:
    """In seconds; NaN if the table gives none."""
    column = next((c for c in meaning.sheet.table.columns if _DURATION.fullmatch(headings.key(c.name))), None)
    if column is None:
        return np.nan
    if column.is_text:
        import pandas as pd

        # Such as 1:30 or 90 min. pandas wants a clock's seconds, and would take a bare number for nanoseconds.
        texts = [re.sub(r"^[\d.]+$", "", re.sub(r"^(\d+:\d\d)$", r"\1:00", cell)) for cell in column.as_text()]
        return pd.to_timedelta(texts, errors="coerce").total_seconds().to_numpy()
    if units.convertible(column.unit, "s"):
        return column.in_unit("s")
    notes.append(tr("{column} has no unit of time, so it does not give the stages' ends.", column=column.name))
    return np.nan


def _moments(meaning: Meaning, role: str, date_role: str, options: ReadOptions) -> Times | None:
    """From one column, or from a clock time and its date."""
    column, date = meaning.get(role), meaning.get(date_role)
    if column is None:
        return None
    times = time_of_day(column, meaning) or read_times(column, options)
    if times.dated or date is None:
        return times
    return Times(read_times(unmerged(date), options, is_date=True).seconds + times.seconds, True, times.zoned)


def _given(value: float) -> float | None:
    return float(value) if np.isfinite(value) else None


def _stage_names(stage: Column | None, wells: np.ndarray) -> np.ndarray:
    """For each row; "" where it has none. On a pad, the well's name tells its stage 1 from the others'."""
    if stage is None:
        return np.full(len(wells), "", object)
    if len(set(wells) - {""}) < 2:
        return stage.as_text()
    return np.where(stage.present & (wells != ""), wells + " " + stage.as_text(), stage.as_text())


def stages_of_events(
    meaning: Meaning, rows: np.ndarray, time: np.ndarray | None, notes: list[str]
) -> tuple[tuple[Stage, ...], np.ndarray | None]:
    """The stages that these rows name, each from its first event to its last; and each row's position among them."""
    if time is None or "stage" not in meaning.roles:
        return (), None
    import pandas as pd

    column = meaning.get("well")
    wells = column.as_text() if column else np.full(len(meaning.sheet.lines), "", object)
    names = _stage_names(meaning.get("stage"), wells)[rows]
    named = names != ""
    spans = pd.Series(time[named]).groupby(names[named]).agg(["min", "max"]).sort_values("min")
    if not 0 < len(spans) <= limits.STAGES:
        return (), None
    notes.append(
        trn(
            "Made {count:,} stage from {column}, which runs from its first event to its last.",
            "Made {count:,} stages from {column}, each of which runs from its first event to its last.",
            len(spans),
            column=meaning.roles["stage"],
        )
    )
    well_of = dict(zip(names, wells[rows], strict=True))
    stages = tuple(
        Stage(name, float(first), float(last), from_events=True, well=well_of[name])
        for name, first, last in spans.itertuples()
    )
    return stages, spans.index.get_indexer(names).astype(np.int32)
