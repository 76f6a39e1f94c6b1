"""What a file holds, in a line."""

from __future__ import annotations

from collections.abc import Callable

from fracstudio import formatting
from fracstudio.analyses.importing import Entry
from fracstudio.formats.interpret.joining import depth_range, has_depths
from fracstudio.formats.interpret.timestamps import DAY
from fracstudio.formats.options import cause_of
from fracstudio.formats.reading import Imported, Reading
from fracstudio.kinds.images import core_photos, image_logs
from fracstudio.messages import dotted, joined, tr, trn
from fracstudio.model.catalog import Catalog
from fracstudio.model.picks import pick_tables

EARLIEST_DATE = 1e8
"""Fewer seconds than this count from the start of a job, not from 1970."""


def cause(reading: Reading) -> str:
    return cause_of(reading.problem) if reading.problem else ""


def contents(entry: Entry) -> str:
    """As "10 curves, 17 tops"."""
    imported, wells = entry.reading.imported, entry.wells
    intervals = [each for well in wells for each in well.intervals]
    layers = sum(each.count for each in intervals if each.kind == "layers")
    picks = sum(len(each.depth) for well in wells for each in pick_tables(well))
    counts: list[tuple[int, Callable[[int], str]]] = [
        (len({c.name for well in wells for c in well.curves}), lambda n: trn("{count:,} curve", "{count:,} curves", n)),
        (
            sum(len(each.depth) for well in wells for each in well.samples) - picks,
            lambda n: trn("{count:,} core sample", "{count:,} core samples", n),
        ),
        (picks, lambda n: trn("{count:,} pick", "{count:,} picks", n)),
        (sum(len(image_logs(well)) for well in wells), lambda n: trn("{count:,} image log", "{count:,} image logs", n)),
        (
            sum(len(photos.columns) for well in wells for photos in core_photos(well)),
            lambda n: trn("{count:,} column of core", "{count:,} columns of core", n),
        ),
        (layers, lambda n: trn("{count:,} layer", "{count:,} layers", n)),
        (sum(each.count for each in intervals) - layers, lambda n: trn("{count:,} interval", "{count:,} intervals", n)),
        (sum(len(well.tops) for well in wells), lambda n: trn("{count:,} top", "{count:,} tops", n)),
        (sum(well.path is not None for well in wells), lambda n: trn("{count:,} well path", "{count:,} well paths", n)),
        (sum(catalog.size for catalog in imported.catalogs), lambda n: trn("{count:,} event", "{count:,} events", n)),
        (sum(each.size for each in imported.pumping), lambda n: trn("{count:,} pump row", "{count:,} pump rows", n)),
        (len(imported.stages), lambda n: trn("{count:,} stage", "{count:,} stages", n)),
        (_mechanisms_in(imported), lambda n: trn("{count:,} mechanism", "{count:,} mechanisms", n)),
        (len(imported.models), lambda n: trn("{count:,} saved model", "{count:,} saved models", n)),
    ]
    text: str = joined((say(count) for count, say in counts if count), ", ")
    if not text:
        # A kind of table whose data are not counted here goes by its title.
        titles = dict.fromkeys(each.table_kind.title for each in entry.reading.meanings if each.kind != "logs")
        text = joined(titles, ", ") or tr("Depths only")
    if len(wells) == len(imported.wells):
        return (
            trn("{what} in {count:,} well", "{what} in {count:,} wells", len(wells), what=text)
            if len(wells) > 1
            else text
        )
    if not wells:
        return tr("Every well is left out")
    return trn(
        "{what} in {kept:,} of its {count:,} well",
        "{what} in {kept:,} of its {count:,} wells",
        len(imported.wells),
        what=text,
        kept=len(wells),
    )


def _mechanisms_in(imported: Imported) -> int:
    lists = [each.mechanisms for each in imported.mechanisms if not each.catalog_id]
    return sum(each.count for each in (*lists, *(catalog.mechanisms for catalog in imported.catalogs)) if each)


def extent(reading: Reading, depth_unit: str = "") -> str:
    """The depths and times that were understood, by which a wrong unit, sign or date shows.

    A well's depths are in the file's unit, whichever the user prefers, since it is that unit which is to be checked.
    """
    imported = reading.imported
    if imported.catalogs:
        return _catalog_extent(imported.catalogs[0])
    if imported.pumping and imported.pumping[0].dated:
        ends = [each.own_time[at] + each.offset for each in imported.pumping for at in (0, -1)]
        return tr("Recorded {first} to {last} UTC", first=_date(min(ends)), last=_date(max(ends)))
    if imported.stages:
        starts = [stage.start for stage in imported.stages]
        if min(starts) < EARLIEST_DATE:
            return ""
        return tr("Started {first} to {last} UTC", first=_date(min(starts)), last=_date(max(starts)))
    if not any(map(has_depths, imported.wells)):
        return ""
    tops, bases = zip(*map(depth_range, filter(has_depths, imported.wells)), strict=True)
    if reading.photos:
        return trn(
            "{count:,} photograph, from {top:,.2f} to {base:,.2f} {unit}",
            "{count:,} photographs, from {top:,.2f} to {base:,.2f} {unit}",
            len(reading.photos),
            top=min(tops),
            base=max(bases),
            unit=depth_unit or imported.wells[0].depth_unit,
        )
    return trn(
        "{count:,} row, from {top:,.1f} to {base:,.1f} {unit}",
        "{count:,} rows, from {top:,.1f} to {base:,.1f} {unit}",
        sum(len(meaning.sheet.lines) for meaning in reading.meanings),
        top=min(tops),
        base=max(bases),
        unit=depth_unit or imported.wells[0].depth_unit,
    )


def _catalog_extent(catalog: Catalog) -> str:
    length, low, high = formatting.length, catalog.xyz.min(0), catalog.xyz.max(0)
    parts = [tr("{east} east by {north} north", east=length(high[0] - low[0]), north=length(high[1] - low[1]))]
    if high[2] <= 0:
        parts.append(tr("{top} to {base} deep", top=length(-high[2]), base=length(-low[2])))
    else:
        parts.append(tr("height {low} to {high}", low=length(low[2]), high=length(high[2])))
    if catalog.time is not None:
        start, end = catalog.time.min(), catalog.time.max()
        if catalog.dated:
            parts.append(tr("{first} to {last} UTC", first=_date(start), last=_date(end)))
        elif end - start > 2 * DAY:
            parts.append(tr("over {days:.1f} days", days=(end - start) / DAY))
        else:
            parts.append(tr("over {time}", time=formatting.moment(end - start, dated=False)))
    if catalog.size < catalog.source_count:
        aside = catalog.source_count - catalog.size
        parts.append(
            trn("{count:,} of {all:,} set aside", "{count:,} of {all:,} set aside", aside, all=catalog.source_count)
        )
    return dotted(parts)


def _date(seconds: float) -> str:
    """Elapsed times of stages are not bounded as dates are."""
    return formatting.moment(min(seconds, 2e11), dated=True)
