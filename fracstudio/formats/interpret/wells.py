"""A sheet of logs, core, layers, intervals or tops as wells."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from fracstudio.errors import InputError
from fracstudio.formats import headings
from fracstudio.formats.images import sectors
from fracstudio.formats.images.joining import with_pictures
from fracstudio.formats.interpret.logged_path import with_logged_path
from fracstudio.formats.interpret.meaning import Meaning, Names
from fracstudio.formats.interpret.well_rows import Depths, Rows, ascending, make_wells, read_depths, read_sample_depths
from fracstudio.formats.options import ReadOptions
from fracstudio.formats.sheet import Imported, Sieve
from fracstudio.messages import tr, trn
from fracstudio.model import units
from fracstudio.model.images import Reference
from fracstudio.model.intervals import Intervals
from fracstudio.model.logs import Curve, Samples
from fracstudio.model.table import Table
from fracstudio.model.well import Well
from fracstudio.model.zones import Top


def make_logs(meaning: Meaning, options: ReadOptions, names: Names) -> Imported:
    depths, table = read_depths(meaning, "depth", "depth", may_be_time=True), _values(meaning)

    def fill(well: Well, rows: Rows, notes: list[str]) -> Well:
        rows = ascending(depths.top, rows, notes)
        depth = depths.top[rows]
        repeats = np.count_nonzero(np.diff(depth) == 0)
        if repeats:
            notes.append(
                trn(
                    "Kept {count:,} row with the same depth as the one before.",
                    "Kept {count:,} rows with the same depth as the one before.",
                    int(repeats),
                )
            )
        columns = (c for c in table.take(rows).columns if "dataset" not in meaning.roles or c.present.any())
        curves = tuple(Curve(**vars(c), depth=depth, source=names.source, id=c.name) for c in columns)
        well = _with_images(replace(well, curves=curves), meaning, options, notes)
        return with_logged_path(well, notes)

    return make_wells(meaning, options, names, depths, fill)


def _with_images(well: Well, meaning: Meaning, options: ReadOptions, notes: list[str]) -> Well:
    if not units.convertible(well.depth_unit, "m"):
        return well
    images = list(meaning.sheet.images)
    try:
        images += sectors.images_among(well.curves, well.to_metres(1.0))
    except InputError as error:
        notes.append(tr("No image log was made of its sectors. {cause}", cause=error.message))
    if options.image_from:
        reference: Reference = "north" if options.image_from == "north" else "high side"
        images = [replace(image, reference=reference, reference_assumed=False) for image in images]
    notes += map(sectors.note_on, images)
    return with_pictures(well, (replace(image, source=well.source) for image in images), notes)


def make_core(meaning: Meaning, options: ReadOptions, names: Names) -> Imported:
    depths, table = read_sample_depths(meaning), _values(meaning)

    def fill(well: Well, rows: Rows, notes: list[str]) -> Well:
        if not table.columns:
            raise InputError(tr("It has depths, but no column of values."))
        rows = ascending(depths.top, rows, notes)
        depth, run = depths.top[rows], meaning.roles.get("run", "")
        return well.with_samples(Samples(names.title, depth, depth, table.take(rows), run, names.source))

    return make_wells(meaning, options, names, depths, fill)


def make_layers(meaning: Meaning, options: ReadOptions, names: Names) -> Imported:
    if "top" in meaning.roles or "base" in meaning.roles:
        depths = read_depths(meaning, "top", "base")
    else:
        said = tr("There are no top and base columns: the layers are numbered from 1 in their place.")
        numbers = np.arange(1.0, len(meaning.sheet.lines) + 1)
        depths = Depths(numbers, numbers + 1, "m", Sieve(meaning.sheet), (said,))
    return _with_intervals(meaning, options, names, depths, "layers")


def make_intervals(meaning: Meaning, options: ReadOptions, names: Names) -> Imported:
    label, has_measurements = meaning.get("label"), any(column.kind.unit for column in meaning.sheet.table.columns)
    if label and label.family == "lithology":
        purpose = "lithology"
    elif label and headings.key(label.name) in headings.NAMES["label"] and not has_measurements:
        purpose = "zones"
    else:
        purpose = "other"
    return _with_intervals(meaning, options, names, read_depths(meaning, "top", "base"), purpose)


def _with_intervals(meaning: Meaning, options: ReadOptions, names: Names, depths: Depths, purpose: str) -> Imported:
    table, label, has_depths = _values(meaning), meaning.roles.get("label", ""), "top" in meaning.roles

    def fill(well: Well, rows: Rows, _notes: list[str]) -> Well:
        top, base = depths.top[rows], depths.base[rows]
        return well.with_intervals(
            Intervals(names.title, purpose, top, base, table.take(rows), label, has_depths, names.source)
        )

    return make_wells(meaning, options, names, depths, fill)


def make_tops(meaning: Meaning, options: ReadOptions, names: Names) -> Imported:
    depths, label = read_depths(meaning, "depth", "depth"), meaning.get("label")
    if label is None:
        raise meaning.lacking("label")
    depths.sieve.set_aside(
        ~label.present,
        lambda count, line: trn(
            "Set aside {count:,} row with no name (line {line}).",
            "Set aside {count:,} rows with no name (first on line {line}).",
            count,
            line=line,
        ),
    )
    labels = label.as_text()

    def fill(well: Well, rows: Rows, notes: list[str]) -> Well:
        rows = ascending(depths.top, rows, notes)
        named = zip(labels[rows].tolist(), depths.top[rows].tolist(), strict=True)
        return replace(well, tops=tuple(Top(name, depth, names.source) for name, depth in named))

    return make_wells(meaning, options, names, depths, fill)


def _values(meaning: Meaning) -> Table:
    return meaning.others("well", "dataset", "depth", "top", "base")
