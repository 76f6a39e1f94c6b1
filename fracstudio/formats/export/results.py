"""All the results of a well or a catalog, as a folder of CSV files."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from fracstudio.formats.export.planes import events_table, planes_table
from fracstudio.formats.export.tables import write_table
from fracstudio.formats.export.wells import as_curves, intervals_table, table_of
from fracstudio.model.catalog import Catalog
from fracstudio.model.logs import Intervals
from fracstudio.model.record import free_name
from fracstudio.model.results import Result
from fracstudio.model.subject import Subject
from fracstudio.model.table import Table
from fracstudio.model.well import Well
from fracstudio.progress import Progress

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


def result_files(subject: Subject) -> dict[str, Table]:
    """The tables that `write_results` writes, by file name."""
    named = list(_tables(subject))
    stems = file_stems(re.sub(r"\W+", "_", unicodedata.normalize("NFKC", name).lower()).strip("_") for name, _ in named)
    return {f"{stem}.csv": table for stem, (_, table) in zip(stems, named, strict=True)}


def write_results(subject: Subject, folder: str | Path, progress: Progress | None = None) -> list[Path]:
    """Write the subject's results into a folder of its own, which is made if need be. Returns the files."""
    folder, progress, files = Path(folder), progress or Progress(), result_files(subject)
    folder.mkdir(parents=True, exist_ok=True)
    for done, (name, table) in enumerate(files.items()):
        write_table(table, folder / name, progress.part(done / len(files), (done + 1) / len(files)))
    return [folder / name for name in files]


def _tables(subject: Subject) -> Iterator[tuple[str, Table]]:
    if isinstance(subject, Catalog) and (subject.planes or subject.results):
        yield "planes", planes_table(subject)
        yield "events", events_table(subject)
    for result in subject.results:
        if isinstance(subject, Well):
            yield from _along_well(subject, result)
        for table in result.all(Table):
            title = (table.title or table.page or "table").partition(":")[0]
            yield title if title.startswith(result.name) else f"{result.name} {title}", table


def _along_well(well: Well, result: Result) -> Iterator[tuple[str, Table]]:
    logs = [output for output in result.outputs if not isinstance(output, Intervals)]
    if curves := [curve for output in logs for curve in as_curves(output, well.depth)]:
        depth = curves[0].depth
        yield result.name, table_of(well, {"depth": depth}, [curve.at(depth) for curve in curves])
    for intervals in result.all(Intervals):
        yield intervals.name, intervals_table(well, intervals)
