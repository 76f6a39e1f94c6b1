"""All the results of a well or a catalog, as a folder of CSV files."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from fracstudio.formats.export.tables import write_table
from fracstudio.kinds.handler import table_of
from fracstudio.kinds.items import items_of
from fracstudio.kinds.registry import CATALOG_HANDLERS
from fracstudio.messages import english
from fracstudio.model.catalog import Catalog
from fracstudio.model.intervals import Intervals
from fracstudio.model.record import free_name
from fracstudio.model.results import Result
from fracstudio.model.stacking import gathered_tables, stack, with_current_names, with_well_name
from fracstudio.model.subject import Subject
from fracstudio.model.table import Column, Table
from fracstudio.model.vertical import subsea_curves
from fracstudio.model.well import Well
from fracstudio.progress import Progress

Files = dict[str, Table]
"""Tables by their paths within a folder."""
DETAILS = "details/"
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def file_stems(names: Iterable[str]) -> list[str]:
    """Distinct names that every system accepts for a file or a folder: ``15_9-19 A`` for ``15/9-19 A``."""
    stems: list[str] = []
    taken: set[str] = set()
    for name in names:
        stem = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", name)[:60].strip(" .") or "unnamed"
        stem = f"_{stem}" if _RESERVED.fullmatch(stem) else stem
        stems.append(free_name(stem, taken) if stem.casefold() in taken else stem)
        taken.add(stems[-1].casefold())
    return stems


def result_files(*subjects: Subject, field: Sequence[Subject] = ()) -> Files:
    """The results of a well or a catalog. Those of several wells are stacked, each in its own depth unit.

    The `gathered` tables, which are there to be summed, are all in the first well's unit.
    The well on which a run began also gets its `gathered` tables over all of `field`, or else over the `subjects`.
    """
    parts = defaultdict(list)
    for subject in subjects:
        found = list(_tables(subject, field or subjects))
        for (folder, _, table), stem in zip(found, file_stems(_slug(name) for _, name, _ in found), strict=True):
            parts[f"{folder}{stem}.csv"].append((subject.name, table))
    return {name: _stacked(tables) for name, tables in parts.items()}


def _stacked(parts: Sequence[tuple[str, Table]]) -> Table:
    """Where several wells give rows, each row says whose it is."""
    tables = []
    for well, table in parts:
        if len(parts) > 1 and not table.get("well"):
            table = Table((Column("well", np.array([well] * table.rows, dtype=object)), *table.columns))
        tables.append(table)
    # A gathered table has kept its units until now, so that wells in metres and in feet share their columns.
    return _units_in_names(stack(tables)) if tables[0].gathered else stack(tables)


def write_results(
    subject: Subject, folder: str | Path, progress: Progress | None = None, field: Sequence[Subject] = ()
) -> list[Path]:
    """Write the subject's results into a folder of its own, which is made if need be. Returns the files."""
    return write_files(result_files(subject, field=field), folder, progress)


def write_files(files: Files, folder: str | Path, progress: Progress | None = None) -> list[Path]:
    folder, progress = Path(folder), progress or Progress()
    folder.mkdir(parents=True, exist_ok=True)
    for (name, table), step in progress.parts(files.items()):
        (folder / name).parent.mkdir(exist_ok=True)
        write_table(table, folder / name, step)
    return [folder / name for name in files]


def _slug(name: str) -> str:
    return re.sub(r"\W+", "_", unicodedata.normalize("NFKC", name).lower()).strip("_")


def _tables(subject: Subject, field: Sequence[Subject]) -> Iterator[tuple[str, str, Table]]:
    """Folder, name and table. A result is named after its analysis, unless that made several."""
    if isinstance(subject, Catalog):
        for handler in CATALOG_HANDLERS:
            yield from (("", name, table) for name, table in handler.files(subject).items())
    made_by = Counter(result.analysis for result in subject.results)
    if isinstance(subject, Well):
        yield from (("", "curves", table) for table in _made_curves(subject))
    for result in (each for each in subject.results if not each.minor):
        name = result.analysis if result.analysis and made_by[result.analysis] == 1 else english(result.title)
        if isinstance(subject, Well):
            yield from (("", name, table) for table in _along_well(subject, result))
        yield from _of_pages(subject, result, name, field)
        began_here = result.recipe is not None and result.recipe.run.origin == subject.id
        if began_here and any(table.gathered for table in result.all(Table)):
            yield from (
                (DETAILS, f"{name} all wells {table.key}", _units_in_names(table))
                for table in _over_field(field, result.key)
            )


def _over_field(field: Sequence[Subject], key: str) -> list[Table]:
    reached = [subject for subject in field if subject.result(key)]
    return gathered_tables(reached, key) if len(reached) > 1 else []


def _of_pages(
    subject: Subject, result: Result, name: str, field: Sequence[Subject]
) -> Iterator[tuple[str, str, Table]]:
    """A page's first table has the page's name, and the others add their keys and are details."""
    seen = set[str]()
    listed = {name.lower() for each in result.all(Intervals) for name in ("top", "base", "row", *each.table.names)}
    for table in result.all(Table):
        if {name.lower() for name in table.names} <= listed:
            continue  # it only lists the intervals, which have their own file
        page = table.page.key if table.page else ""
        first = page not in seen
        seen.add(page)
        words = f"{name} {page.casefold().removeprefix(name.casefold())} {'' if first and page else table.key}"
        is_main = first and (table.page is None or table.page.main)
        if table.gathered:
            named = with_well_name(table, subject)
        elif isinstance(subject, Catalog):
            named = table  # A catalog's files are all in SI units, and their headings are bare.
        else:
            named = _units_in_names(with_current_names(table, field))
        yield "" if is_main else DETAILS, words, named


def _made_curves(well: Well) -> Iterator[Table]:
    """All the mended and calculated curves in one table. A shifted run alone may have dozens."""
    minor = {result.key for result in well.results if result.minor}
    if made := [curve for curve in well.curves if curve.result in minor]:
        shared = all(np.array_equal(curve.depth, made[0].depth) for curve in made)
        depth = made[0].depth if shared else well.depth
        columns = [*(curve.at(depth) for curve in made), *subsea_curves(well, depth)]
        yield _units_in_names(table_of(well, {"depth": depth}, columns), but=(well.depth_unit, "v/v"))


def _along_well(well: Well, result: Result) -> Iterator[Table]:
    """The result's logs in one table, and a table for each of its other outputs that lie along the well."""
    outputs = list(items_of(well.outputs_of(result)))
    grids = {item: grid for item in outputs if (grid := item.handler.grid(item.data)) is not None}
    tables = [item.table(well) for item in outputs if item not in grids]
    if len(grids) == 1:
        tables.insert(0, next(iter(grids)).table(well))
    elif grids:
        depth = next(iter(grids.values()))
        curves = [curve for item in grids for curve in item.columns(well, depth)]
        tables.insert(0, table_of(well, {"depth": depth}, [*curves, *subsea_curves(well, depth)]))
    return (_units_in_names(table, but=(well.depth_unit, "v/v")) for table in tables)


def _units_in_names(table: Table, but: Collection[str] = ()) -> Table:
    """One row of headings then says it all, and stacking converts nothing."""
    return Table(tuple(replace(c, name=c.name if c.unit in but else c.heading, unit="") for c in table.columns))
