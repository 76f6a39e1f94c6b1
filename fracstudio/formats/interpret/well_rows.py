"""What every table along a well needs: its depths, its rows by well, and a well for each to fill."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from fracstudio.errors import InputError
from fracstudio.formats import headings, limits
from fracstudio.formats.interpret.header_frame import header_frame
from fracstudio.formats.interpret.meaning import Meaning, Names, not_a_length
from fracstudio.formats.interpret.merged_cells import well_of_each_row
from fracstudio.formats.interpret.well_units import with_own_units
from fracstudio.formats.options import Question, ReadOptions
from fracstudio.formats.sheet import Imported, Sieve
from fracstudio.formats.well_header import kept_lines
from fracstudio.messages import about, joined, tr, trn
from fracstudio.model import units
from fracstudio.model.well import Origin, Well

Rows = np.ndarray | slice
Fill = Callable[[Well, Rows, list[str]], Well]
"""Gives an empty well what its rows hold. It may add notes."""


@dataclass(frozen=True)
class Depths:
    """Where a sheet's rows lie along their wells. A point's top and base are the same."""

    top: np.ndarray
    base: np.ndarray
    unit: str
    sieve: Sieve
    notes: tuple[str, ...] = ()


def make_wells(meaning: Meaning, options: ReadOptions, names: Names, depths: Depths, fill: Fill) -> Imported:
    """A well for each that the sheet names, with the record of where its data came from."""
    sheet, sieve = meaning.sheet, depths.sieve
    if not sieve.keep.any():
        raise InputError(joined([tr("It has no usable rows."), *sieve.notes]))
    shared_notes = [*sieve.notes, *sheet.notes, *depths.notes]
    frame = header_frame(sheet.facts, depths.unit, options.crs, shared_notes)
    if meaning.kind != "survey":
        frame = replace(frame, y_north="", y_azimuth=None)
    origins = (Origin(names.source, depths.unit, meaning.depth_unit_assumed, header=kept_lines(sheet.facts)),)
    wells, notes = [], list(shared_notes)
    groups = _by_dataset(meaning, list(_by_well(meaning, sieve.keep, names.well, notes)))
    for name, rows in groups:
        aliases = () if "well" in meaning.roles else tuple(a for a in (sheet.well, *sheet.aliases) if a and a != name)
        empty = Well(name, depth_unit=depths.unit, aliases=aliases, source=names.source, frame=frame, origins=origins)
        own_notes: list[str] = []
        well = fill(empty, rows, own_notes)
        wells.append(replace(well, notes=(*shared_notes, *own_notes)))
        notes += [about(name, note) for note in own_notes] if len(groups) > 1 else own_notes
    wells = with_own_units(wells, meaning.stated, notes)
    return Imported(wells=tuple(wells), notes=tuple(notes))


def read_depths(meaning: Meaning, top_role: str, base_role: str, may_be_time: bool = False) -> Depths:
    first, last, notes = meaning.need(top_role), meaning.need(base_role), []
    unit = units.usual_spelling(first.unit) or first.unit
    if may_be_time and units.dimension(unit) == "time":
        notes.append(tr("It is indexed by time ({column}, in {unit}), not by depth.", column=first.name, unit=unit))
    elif units.dimension(unit) != "length":
        raise Question(not_a_length(first), "depth_unit", flag="--depth-unit m")
    top, base, sieve = first.values, last.in_unit(unit), Sieve(meaning.sheet)
    if top_role != base_role and headings.stage_column(meaning.sheet.table) and not (base > top).any():
        top, base = base, top  # Perforations are often listed from the toe.
    sieve.set_aside(
        np.isnan(top) | np.isnan(base),
        lambda count, line: trn(
            "Set aside {count:,} row with no depth (line {line}).",
            "Set aside {count:,} rows with no depth (first on line {line}).",
            count,
            line=line,
        ),
    )
    sieve.set_aside(
        base < top,
        lambda count, line: trn(
            "Set aside {count:,} row with the base above the top (line {line}).",
            "Set aside {count:,} rows with the base above the top (first on line {line}).",
            count,
            line=line,
        ),
    )
    return Depths(top, base, unit, sieve, tuple(notes))


def read_sample_depths(meaning: Meaning) -> Depths:
    """One depth for each plug or pick, from its own column or else from a top and a base."""
    if "depth" in meaning.roles or "top" not in meaning.roles:
        return read_depths(meaning, "depth", "depth")
    spans = read_depths(meaning, "top", "base")
    middle = (spans.top + spans.base) / 2
    return replace(spans, top=middle, base=middle, notes=(tr("Each sample is placed in the middle of its interval."),))


def ascending(depth: np.ndarray, rows: Rows, notes: list[str]) -> Rows:
    """The rows in order of depth. Those of one depth keep the order in which they were logged."""
    steps = np.diff(depth[rows])
    back = np.count_nonzero(steps < 0)
    if not back:
        return rows
    if (steps > 0).any():
        notes.append(tr("Rows out of depth order were sorted."))
    else:
        notes.append(tr("Depth runs upward: the rows were reversed."))
    rows = np.arange(len(depth))[rows][:: -1 if 2 * back > len(steps) else 1]
    return rows[np.argsort(depth[rows], kind="stable")]


def _by_well(meaning: Meaning, keep: np.ndarray, otherwise: str, notes: list[str]) -> Iterator[tuple[str, Rows]]:
    """Each well's name and rows."""
    column = meaning.get("well")
    if column is None or not column.present.any():
        yield otherwise, slice(None) if keep.all() else np.flatnonzero(keep)
        return
    names, rows = well_of_each_row(column, keep, notes), defaultdict(list)
    for row, name in zip(np.flatnonzero(keep).tolist(), names[keep].tolist(), strict=True):
        rows[name or otherwise].append(row)
    yield from ((name, np.array(numbers)) for name, numbers in rows.items())


def _by_dataset(meaning: Meaning, wells: list[tuple[str, Rows]]) -> list[tuple[str, Rows]]:
    """Techlog lists a well's data sets one under another. Each has its own depths, so each is read by itself."""
    column = meaning.get("dataset")
    if column is None:
        return wells
    sets, numbers = column.as_text(), np.arange(len(column.values))
    limits.DATA_SETS.check(len(set(sets)))
    return [(name, numbers[rows][sets[rows] == each]) for name, rows in wells for each in dict.fromkeys(sets[rows])]
