"""A sheet of events as a catalog in metres."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from fracstudio.errors import InputError
from fracstudio.formats.interpret.degrees import may_be_degrees
from fracstudio.formats.interpret.geography import checked_crs, is_geographic, on_wgs84, to_local
from fracstudio.formats.interpret.grids import east_and_north
from fracstudio.formats.interpret.lengths import may_be_kilometres
from fracstudio.formats.interpret.location_errors import location_errors
from fracstudio.formats.interpret.meaning import Meaning, Names
from fracstudio.formats.interpret.mechanisms import event_column, mechanisms_in
from fracstudio.formats.interpret.roles import OF_POSITION
from fracstudio.formats.interpret.stages import stages_of_events
from fracstudio.formats.interpret.time_columns import OF_TIME
from fracstudio.formats.interpret.times import event_times
from fracstudio.formats.interpret.timestamps import Times
from fracstudio.formats.options import Question, ReadOptions
from fracstudio.formats.sheet import Imported, MechanismList, Sieve
from fracstudio.messages import joined, tr, trn
from fracstudio.model.catalog import Catalog
from fracstudio.model.frame import Frame
from fracstudio.model.table import Table

PILE = 10
"""Fewer events than this on one point are never taken for unlocated ones."""


def make_catalog(meaning: Meaning, options: ReadOptions, names: Names) -> Imported:
    notes = list(meaning.sheet.notes)
    geographic = "x" not in meaning.roles and ("latitude" in meaning.roles or "longitude" in meaning.roles)
    east, north = map(meaning.need, ("longitude", "latitude") if geographic else ("x", "y"))
    vertical = meaning.need("z")
    position = np.column_stack([east.values, north.values, vertical.values])
    sieve = Sieve(meaning.sheet)
    sieve.set_aside(
        ~np.isfinite(position).all(1),
        lambda count, line: trn(
            "Set aside {count:,} event with no position (line {line}).",
            "Set aside {count:,} events with no position (first on line {line}).",
            count,
            line=line,
        ),
    )
    if geographic:
        sieve.set_aside(
            (np.abs(position[:, :2]) > [360, 90]).any(1),
            lambda count, line: trn(
                "Set aside {count:,} event with an impossible latitude or longitude (line {line}).",
                "Set aside {count:,} events with an impossible latitude or longitude (first on line {line}).",
                count,
                line=line,
            ),
        )
    _set_piles_aside(position, sieve)
    times = _usable_times(meaning, options, sieve, notes)
    rows = np.flatnonzero(sieve.keep)
    if not len(rows):
        raise InputError(joined([tr("It has no located events."), *sieve.notes]))
    if geographic:
        if "lon" not in east.name.lower():
            notes.append(
                tr("{east} and {north} are taken as longitude and latitude.", east=east.name, north=north.name)
            )
        datum = options.crs if is_geographic(options.crs) else ""
        x, y, crs = to_local(*on_wgs84(north.values[rows], east.values[rows], datum))
    elif may_be_degrees(east, north, vertical):
        doubt = tr("{x} and {y} have no unit, and may be longitude and latitude.", x=east.name, y=north.name)
        as_degrees = f"--column longitude={east.name} --column latitude={north.name}"
        raise Question(
            doubt, "columns", flag=tr("{first} or {second}", first=as_degrees, second=f"--unit {east.name}=m")
        )
    else:
        crs = checked_crs(options.crs)
        x, y = (axis[rows] for axis in east_and_north(meaning, options, crs, notes))
    z = meaning.metres("z")[rows]
    xyz = np.column_stack([x, y, z if meaning.z_positive == "up" else 0.0 - z])
    if not geographic and may_be_kilometres({"x": east, "y": north, "z": vertical}, xyz):
        deep = f"{-np.median(xyz[:, 2]):.2g}"
        readings = {
            "km": tr("Kilometres: about {depth} km deep", depth=deep),
            "m": tr("Metres: about {depth} m deep", depth=deep),
        }
        raise Question(tr("The positions have no unit, and look like kilometres."), "depth_unit", readings)
    above_zero = bool(np.median(xyz[:, 2]) > 0)
    if above_zero or vertical.name.lower() == "z":
        notes.append(_vertical_note(vertical.name, meaning.z_positive, above_zero))
    time = times.seconds[rows] if times else None
    notes += _remarks(xyz, time)
    sea = any(word in (vertical.name + vertical.unit).lower().replace(".", "") for word in ("tvdss", "asl", "bsl"))
    sea |= meaning.sheet.from_sea_level
    stages, stated_stages = stages_of_events(meaning, rows, time, notes)
    mechanisms = mechanisms_in(meaning, rows, notes)
    errors, meaning = location_errors(meaning, rows, xyz, notes)
    catalog = Catalog(
        names.title,
        xyz=xyz,
        errors=errors,
        time=time,
        dated=bool(times and times.dated),
        table=_other_columns(meaning, rows, xyz, timed=times is not None),
        stages=stages,
        stated_stage_names=tuple(stage.name for stage in stages),
        stated_stages=stated_stages,
        mechanisms=mechanisms,
        source_rows=rows,
        source_count=len(position),
        frame=Frame(crs, 0.0, 0.0, "sea level" if sea else "", 0.0 if sea else None),
        source=names.source,
        notes=(*sieve.notes, *notes),
    )
    lists = []
    if mechanisms and mechanisms.count == catalog.size and not options.kind:  # they may be another catalog's
        lists.append(MechanismList(mechanisms, event_column(catalog.table), time, catalog.magnitude, catalog.id))
    return Imported(catalogs=(catalog,), notes=catalog.notes, mechanisms=tuple(lists))


def _vertical_note(column: str, z_positive: str, above_zero: bool) -> str:
    if z_positive == "up":
        way = tr("{column} is taken to grow upward.", column=column)
    else:
        way = tr("{column} is taken to grow downward.", column=column)
    return joined(
        [way, tr("That puts most events above zero.") if above_zero else tr("That puts most events below zero.")]
    )


def _same_rows(values: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For the distinct rows of (n, k) floats, the first and the count of each; and each row's group."""
    mixed = np.zeros(len(values), np.uint64)
    for column in (values + 0.0).T:
        mixed = (mixed ^ (mixed >> np.uint64(29))) * np.uint64(0x9E3779B97F4A7C15) + column.copy().view(np.uint64)
    _, first, group, counts = np.unique(mixed, return_index=True, return_inverse=True, return_counts=True)
    return first, counts, group


def _set_piles_aside(position: np.ndarray, sieve: Sieve) -> None:
    """Programs put the events that they could not locate on one point.

    A grid search also puts many on each node, so a pile must stand out from the other points' counts, and
    either hold a twentieth of the catalog or lie outside the cloud. Any event at zero far from the cloud is one.
    """
    rows = np.flatnonzero(sieve.keep)
    first, counts, group = _same_rows(position[rows])
    if len(first) < 3:
        return
    points = position[rows[first]]
    low, high = np.percentile(points, [2, 98], axis=0, method="nearest" if len(first) > 50 else "linear")
    beyond = np.maximum(low - points, points - high)
    crowded = counts >= max(PILE, 10 * np.percentile(counts, 90, method="lower"))
    piled = crowded & ((beyond > 0).any(1) | (counts >= len(rows) / 20))
    zero = ~points[:, :2].any(1)
    others = points[~zero & ~piled]
    if zero.any() and len(others) >= PILE:
        piled |= zero & (np.abs(points - np.median(others, axis=0)) > 3 * np.ptp(others, axis=0).max()).any(1)
    if piled.any():
        mask = np.zeros(len(position), bool)
        mask[rows[piled[group]]] = True
        largest = ", ".join(f"{value:.10g}" for value in points[np.argmax(counts * piled)])
        if piled.sum() == 1:
            sieve.set_aside(
                mask,
                lambda count, line: trn(
                    "Set aside {count:,} event as unlocated, on the one point {point} (line {line}).",
                    "Set aside {count:,} events as unlocated, on the one point {point} (first on line {line}).",
                    count,
                    line=line,
                    point=largest,
                ),
            )
        else:
            sieve.set_aside(
                mask,
                lambda count, line: trn(
                    "Set aside {count:,} event as unlocated, on points such as {point} (line {line}).",
                    "Set aside {count:,} events as unlocated, on points such as {point} (first on line {line}).",
                    count,
                    line=line,
                    point=largest,
                ),
            )


def _usable_times(meaning: Meaning, options: ReadOptions, sieve: Sieve, notes: list[str]) -> Times | None:
    if (times := event_times(meaning, options, notes)) is None:
        notes.append(tr("There is no time column: events are clustered by position alone."))
        return None
    unread = ~np.isfinite(times.seconds)
    column = meaning.get("date") or meaning.get("time")
    if 2 * (unread & sieve.keep).sum() <= sieve.keep.sum():
        sieve.set_aside(
            unread,
            lambda count, line: trn(
                "Set aside {count:,} event with no time that can be read (line {line}).",
                "Set aside {count:,} events with no time that can be read (first on line {line}).",
                count,
                line=line,
            ),
        )
        return times
    if column and len(rows := np.flatnonzero(unread & column.present)):
        line, cell = meaning.sheet.lines[rows[0]], column.as_text()[rows[0]][:40]
        doubt = tr("{column} holds no times: line {line} has '{cell}'.", column=column.name, line=line, cell=cell)
        flags = tr("{named}, or {blank} to go without", named="--column time=NAME", blank="--column time=")
        raise Question(doubt, "columns", flag=flags)
    notes.append(tr("Most events have no time: they are clustered by position alone."))
    return None


def _remarks(xyz: np.ndarray, time: np.ndarray | None) -> list[str]:
    notes: list[str] = []
    if repeats := len(xyz) - len(_same_rows(xyz if time is None else np.c_[xyz, time])[0]):
        notes.append(trn("Kept {count:,} exact duplicate.", "Kept {count:,} exact duplicates.", repeats))
    if time is not None and (early := int((np.diff(time) < 0).sum())):
        notes.append(
            trn(
                "The times step back at {count:,} event; the file's order is kept.",
                "The times step back at {count:,} events; the file's order is kept.",
                early,
            )
        )
    return notes


def _other_columns(meaning: Meaning, rows: np.ndarray, xyz: np.ndarray, timed: bool) -> Table:
    """The magnitude, degrees under their full names, and whatever has no role and does not repeat the position."""
    kept = [replace(c, name=role) for role in ("magnitude", "latitude", "longitude") if (c := meaning.get(role))]
    used = (*OF_POSITION, "magnitude", *(OF_TIME if timed else ()))
    taken = {"x", "y", "z", "time", *(column.name for column in kept)}
    axes = dict(zip("xyz", xyz.T, strict=True))
    for column in meaning.others(*used).columns:
        axis = None if column.is_text else axes.get(column.name)
        if axis is None or not np.allclose(column.values[rows], axis, rtol=0, atol=1e-5):
            kept.append(replace(column, name=f"{column.name}_file") if column.name.lower() in taken else column)
    return Table(tuple(kept)).take(rows)
