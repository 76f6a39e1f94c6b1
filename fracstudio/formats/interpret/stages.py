"""Pumping stages, from a table of their own or from a catalog's column."""

from __future__ import annotations

import numpy as np

from fracstudio.errors import InputError
from fracstudio.formats import limits
from fracstudio.formats.interpret.meaning import Meaning, Names
from fracstudio.formats.interpret.times import read_times, time_of_day, zoned
from fracstudio.formats.interpret.timestamps import DAY, Times
from fracstudio.formats.options import ReadOptions
from fracstudio.formats.sheet import Imported, Sieve
from fracstudio.messages import tr, trn
from fracstudio.model.catalog import Stage

_HEADINGS_WITH_ZONES = ("start", "date", "end", "end_date")


def make_stages(meaning: Meaning, options: ReadOptions, _names: Names) -> Imported:
    notes, size = list(meaning.sheet.notes), len(meaning.sheet.lines)
    start, end = _starts_and_ends(meaning, options, notes)
    top = base = np.full(size, np.nan)
    if meaning.get("top") and meaning.get("base"):
        top, base = meaning.metres("top"), meaning.metres("base")
    names, wells = _stage_names(meaning), _wells(meaning, options.well or meaning.sheet.well)
    sieve = Sieve(meaning.sheet)
    sieve.set_aside(
        np.isnan(start),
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
    stages = (
        Stage(
            str(names[row] or row + 1),
            float(start[row]),
            _given(end[row]),
            _given(top[row]),
            _given(base[row]),
            well=wells[row],
        )
        for row in np.flatnonzero(sieve.keep)
    )
    return Imported(stages=tuple(stages), notes=tuple(dict.fromkeys((*sieve.notes, *notes))))


def _starts_and_ends(meaning: Meaning, options: ReadOptions, notes: list[str]) -> tuple[np.ndarray, np.ndarray]:
    start, end = _moments(meaning, "start", "date", options), _moments(meaning, "end", "end_date", options)
    if start is None:
        raise meaning.lacking("start")
    if end is None:
        end = Times(np.full(len(start.seconds), np.nan), False)
    elif start.dated and not end.dated:  # a clock time alone is the first such time after the start
        end = start._replace(seconds=start.seconds + (end.seconds - start.seconds) % DAY)
    elif not start.dated and meaning.sheet.table[meaning.roles["end"]].is_text:
        end = end._replace(seconds=end.seconds + DAY * (end.seconds < start.seconds))
    start, end = (zoned(times, meaning, _HEADINGS_WITH_ZONES, options, notes) for times in (start, end))
    return start.seconds, end.seconds


def _moments(meaning: Meaning, role: str, date_role: str, options: ReadOptions) -> Times | None:
    """From one column, or from a clock time and its date."""
    column, date = meaning.get(role), meaning.get(date_role)
    if column is None:
        return None
    times = time_of_day(column, meaning) or read_times(column, options)
    if times.dated or date is None:
        return times
    return Times(read_times(date, options, is_date=True).seconds + times.seconds, True, times.zoned)


def _given(value: float) -> float | None:
    return float(value) if np.isfinite(value) else None


def _wells(meaning: Meaning, well_of_file: str) -> np.ndarray:
    column = meaning.get("well")
    return column.as_text() if column else np.full(len(meaning.sheet.lines), well_of_file, object)


def _stage_names(meaning: Meaning) -> np.ndarray:
    """For each row; "" where it has none. On a pad, the well's name tells its stage 1 from the others'."""
    stage, well = meaning.get("stage"), meaning.get("well")
    if stage is None:
        return np.full(len(meaning.sheet.lines), "", object)
    if well is None or len(set(well.as_text()) - {""}) < 2:
        return stage.as_text()
    return np.where(stage.present & well.present, well.as_text() + " " + stage.as_text(), stage.as_text())


def stages_of_events(
    meaning: Meaning, rows: np.ndarray, time: np.ndarray | None, notes: list[str]
) -> tuple[tuple[Stage, ...], np.ndarray | None]:
    """The stages that these rows name, each from its first event to its last; and each row's position among them."""
    if time is None or "stage" not in meaning.roles:
        return (), None
    import pandas as pd

    names = _stage_names(meaning)[rows]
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
    wells = dict(zip(names, _wells(meaning, "")[rows], strict=True))
    stages = tuple(
        Stage(name, float(first), float(last), from_events=True, well=wells[name])
        for name, first, last in spans.itertuples()
    )
    return stages, spans.index.get_indexer(names).astype(np.int32)
