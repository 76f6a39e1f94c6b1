"""The records that a project file can hold, and the check that a record holds what its class declares.

The check is made on writing and on reading, so no other code need doubt a record that came from a file.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

from fracstudio.kinds.registry import handlers
from fracstudio.model import (
    catalog,
    event_set,
    frame,
    images,
    intervals,
    layout,
    lithology,
    logs,
    mechanisms,
    minerals,
    path,
    picks,
    plane,
    pumping,
    recipe,
    results,
    table,
    zones,
)
from fracstudio.model.project import Project
from fracstudio.model.record import Deferred, DeferredArray, Record
from fracstudio.model.well import Origin, Well

STORED_TYPES: dict[str, type[Record]] = {
    "Answer": lithology.Answer,
    "BandCurve": results.BandCurve,
    "Catalog": catalog.Catalog,
    "Chart": results.Chart,
    "ClassLog": results.ClassLog,
    "Column": table.Column,
    "CoreColumn": images.CoreColumn,
    "Coverage": logs.Coverage,
    "Curve": logs.Curve,
    "Entry": layout.Entry,
    "FieldValues": minerals.FieldValues,
    "Flags": results.Flags,
    "Frame": frame.Frame,
    "Ingredient": recipe.Ingredient,
    "Intervals": intervals.Intervals,
    "LegendEntry": results.LegendEntry,
    "Mechanisms": mechanisms.Mechanisms,
    "MineralVolumes": minerals.MineralVolumes,
    "NamedSpan": pumping.NamedSpan,
    "Note": results.Note,
    "Origin": Origin,
    "Pack": images.Pack,
    "Page": table.Page,
    "EventSet": event_set.EventSet,
    "Picks": picks.Picks,
    "Plane": plane.Plane,
    "PlaneSet": results.PlaneSet,
    "Project": Project,
    "Raster": images.Raster,
    "Pumping": pumping.Pumping,
    "Reachability": results.Reachability,
    "Recipe": recipe.Recipe,
    "Result": results.Result,
    "RockClass": lithology.RockClass,
    "Run": recipe.Run,
    "Samples": logs.Samples,
    "SavedModel": results.SavedModel,
    "Series": results.Series,
    "SharedEvents": catalog.SharedEvents,
    "Stage": catalog.Stage,
    "Table": table.Table,
    "Tadpole": plane.Tadpole,
    "Top": zones.Top,
    "Track": layout.Track,
    "Well": Well,
    "WellPath": path.WellPath,
    "Zone": zones.Zone,
    "ZoneScheme": zones.ZoneScheme,
}
"""By the name in the file, which stays if the class is renamed."""

SAME_LENGTH: dict[type[Record], tuple[str, ...]] = {
    catalog.Catalog: ("xyz", "errors", "time", "source_rows", "stated_stages", "table"),
    catalog.SharedEvents: ("rows", "stages"),
    intervals.Intervals: ("top", "base", "table"),
    logs.Curve: ("depth", "values"),
    logs.Samples: ("depth", "original_depth", "table"),
    mechanisms.Mechanisms: ("rows", "strike", "dip", "rake"),
    minerals.MineralVolumes: ("depth", "volumes"),
    path.WellPath: ("md", "xyz"),
    picks.Picks: ("depth", "original_depth", "dip", "azimuth", "types", "numbers", "table", "given"),
    results.BandCurve: ("depth", "values", "low", "high", "in_range", "bad_hole", "mean"),
    results.ClassLog: ("depth", "codes", "confidence"),
    results.Flags: ("top", "base", "table", "flags", "score"),
    results.Reachability: ("ordering", "reachability", "core_distances"),
}
"""The arrays and tables of a record that have a row for each of the same things."""

Test = Callable[[Any], bool]
_WHOLE_NUMBERS = (int, np.integer, np.bool_)
_ACCEPTED: dict[Any, tuple[type, ...]] = {
    bool: _WHOLE_NUMBERS,
    int: _WHOLE_NUMBERS,
    float: (float, np.floating, *_WHOLE_NUMBERS),
    np.ndarray: (np.ndarray, DeferredArray),
}


def stored_types() -> dict[str, type[Record]]:
    """The table, and the record of each handler that is not in it, under its class's name."""
    added = {handler.record.__name__: handler.record for handler in handlers()}
    return {name: kind for name, kind in added.items() if kind not in STORED_TYPES.values()} | STORED_TYPES


def check(record: Record) -> None:
    """Raise `TypeError` or `ValueError` unless the record's own fields are as declared. It reads no array."""
    kind: type = type(record)
    for name in _tests(kind):
        value = record.peek(name)
        # A field that is still in the file is checked when it is read.
        if not isinstance(value, Deferred) or isinstance(value, DeferredArray):
            check_field(kind, name, value)
    _check_lengths(record)


def check_whole(value: Any) -> None:
    """`check` a record and every record in it."""
    if isinstance(value, Record):
        check(value)
        check_whole(tuple(value.peek(field.name) for field in fields(value)))
    elif isinstance(value, tuple):
        for item in value:
            check_whole(item)


def check_field(kind: type, name: str, value: Any) -> None:
    if not _tests(kind)[name](value):
        raise TypeError(f"{kind.__name__}.{name} cannot hold {value!r:.80}")


def check_remembered(kind: type, name: str, value: Any) -> None:
    if not _remembered_test(kind, name)(value):
        raise TypeError(f"{kind.__name__}.{name} cannot be {value!r:.80}")


def _check_lengths(record: Record) -> None:
    if isinstance(record, table.Table):
        parts: list[Any] = [record]
    elif type(record) in SAME_LENGTH:
        parts = [record.peek(name) for name in SAME_LENGTH[type(record)]]
    else:
        return
    lengths: set[tuple[int, ...]] = set()
    for part in parts:
        if isinstance(part, table.Table):
            lengths.update(column.peek("values").shape[:1] for column in part.columns)
        elif part is not None:
            lengths.add(part.shape[:1])
    if len(lengths) > 1 or () in lengths:
        raise ValueError(f"The arrays of a {type(record).__name__} differ in length: {sorted(lengths)}")
    if isinstance(record, catalog.Catalog | path.WellPath) and record.peek("xyz").shape[1:] != (3,):
        raise ValueError(f"The positions of a {type(record).__name__} do not have three coordinates")


@cache
def _tests(kind: type[Record]) -> dict[str, Test]:
    declared = get_type_hints(kind)
    return {field.name: _test_for(declared[field.name]) for field in fields(kind)}


@cache
def _remembered_test(kind: type[Record], name: str) -> Test:
    return _test_for(get_type_hints(getattr(kind, name).func)["return"])


def _test_for(declared: Any) -> Test:
    origin, arguments = get_origin(declared), get_args(declared)
    if declared is Any:
        return lambda value: True
    if origin is Literal:
        return lambda value: isinstance(value, str | int) and value in arguments
    if origin in (Union, UnionType):
        choices = [_test_for(argument) for argument in arguments]
        return lambda value: any(test(value) for test in choices)
    if origin is tuple and arguments[-1] is ...:
        item = _test_for(arguments[0])
        return lambda value: isinstance(value, tuple | list) and all(map(item, value))
    if origin is tuple:
        places = [_test_for(argument) for argument in arguments]
        return lambda value: (
            isinstance(value, tuple | list)
            and len(value) == len(places)
            and all(test(each) for test, each in zip(places, value, strict=True))
        )
    if origin in (Mapping, dict):
        key, entry = map(_test_for, arguments)
        return lambda value: isinstance(value, Mapping) and all(map(key, value)) and all(map(entry, value.values()))
    kind = origin or declared or NoneType
    accepted = _ACCEPTED.get(kind, kind)
    return lambda value: isinstance(value, accepted)
