"""`fracstudio convert`: any readable logs or catalog, in another format."""

import os
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from fracstudio.analyses.fracture_sets import default_crs, write_planes
from fracstudio.analyses.importing import merge
from fracstudio.analyses.opening import open_project
from fracstudio.analyses.registry import analyses
from fracstudio.analyses.running import run_on_all
from fracstudio.cli.read_flags import add_read_flags, read_options
from fracstudio.cli.terminal import progress_bar, say, say_written
from fracstudio.errors import InputError
from fracstudio.formats.export import files
from fracstudio.formats.export.las import write_las
from fracstudio.formats.export.results import file_stems
from fracstudio.formats.export.tables import csv_blocks, write_table
from fracstudio.formats.export.wells import tops_table, well_table, zones_table
from fracstudio.formats.outputs import check_outputs
from fracstudio.formats.project_file import is_project_name
from fracstudio.formats.reading import Imported, read
from fracstudio.kinds.catalog_tables import catalog_table
from fracstudio.messages import listed, tr
from fracstudio.model.project import Project
from fracstudio.model.stacking import stack
from fracstudio.model.table import Table
from fracstudio.model.well import Well
from fracstudio.progress import Progress

PRINT = Path("-")
ONLY_FOR_PLANES = (".fab", ".dxf", ".ts")


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("source", type=Path, metavar="IN", help=tr("Logs, a table along a well, or an event catalog."))
    text = tr("A .csv, .xlsx, .las (logs), .vtk (events), or .fab, .dxf or .ts (planes) file; - prints CSV.")
    add("target", type=Path, metavar="OUT", help=text)
    add("--units", action=BooleanOptionalAction, help=tr("A row of units under the names. Default: in files of logs."))
    add("--table", choices=("tops", "zones"), help=tr("Write this table of all the wells. IN may be a project."))
    add("--catalog", metavar="NAME", help=tr("Whose planes to write, where IN is a project with several catalogs."))
    add_read_flags(parser)


def run(args: Namespace) -> None:
    if args.table:
        _convert_tops_or_zones(args)
    elif args.target.suffix.lower() in ONLY_FOR_PLANES:
        _convert_planes(args)
    else:
        _convert_file(args)


def _project(args: Namespace) -> Project:
    if is_project_name(args.source):
        return open_project(args.source)
    imported = read(args.source, read_options(args))
    say(imported.notes)
    return merge(Project(), imported)


def _convert_planes(args: Namespace) -> None:
    """A project's planes as they stand, or those that the default settings find in a catalog's file."""
    check_outputs([args.target], [args.source])
    project = _project(args)
    catalogs = [each for each in project.catalogs if args.catalog in (None, each.name)]
    catalogs = [each for each in catalogs if each.planes] or catalogs
    if not project.catalogs:
        raise InputError(tr("{file} holds no events.", file=args.source.name))
    if len(catalogs) != 1:
        names = listed(each.name for each in project.catalogs)
        raise InputError(tr("Give {flag} with one of: {names}.", flag="--catalog NAME", names=names))
    (catalog,) = catalogs
    if not is_project_name(args.source):
        finder = analyses()["planes"]
        with progress_bar(finder.title) as progress:
            project = finder.apply(project, run_on_all(finder, project, catalogs, None, progress).results)
        catalog = project.catalog(catalog.id)
    crs = default_crs(catalog)
    write_planes(catalog, args.target, crs=crs)
    say([tr("The coordinates are metres in {crs}.", crs=crs)] if crs else [])
    say_written([args.target])


def _convert_tops_or_zones(args: Namespace) -> None:
    source, target = args.source, args.target
    if target != PRINT:
        files.suffix_among(files.TABLE_FORMATS, target)
        check_outputs([target], [source])
    project = _project(args)
    table = tops_table(project.wells) if args.table == "tops" else zones_table(project, project.wells)
    if target == PRINT:
        _print(table, units=False)
    else:
        write_table(table, target)
        say_written([target])


def _convert_file(args: Namespace) -> None:
    source, target = args.source, args.target
    if target != PRINT:
        files.suffix_among(files.LOG_FORMATS | files.EVENT_FORMATS, target)
        check_outputs([target], [source])
    with progress_bar(tr("Convert")) as progress:
        imported = read(source, read_options(args), progress.part(0, 0.5))
        if imported.pumping and source.suffix.lower() == ".las":  # To a converter, it is a log by time.
            imported = read(source, replace(read_options(args), kind="logs"))
        table = _table(imported, source)
        written = [] if target == PRINT else _write(imported, table, args, progress.part(0.5, 1))
    say(imported.notes)
    say_written(written)
    if target == PRINT:
        _print(table, bool(args.units))


def _table(imported: Imported, source: Path) -> Table:
    if len(imported.catalogs) + bool(imported.wells) > 1:
        raise InputError(
            tr("{file} holds more than one kind of table, or catalog. Give --sheet NAME.", file=source.name)
        )
    if imported.catalogs:
        return catalog_table(imported.catalogs[0])
    if imported.mechanisms:
        raise InputError(tr("{file} holds focal mechanisms, not logs or events.", file=source.name))
    if imported.pumping and not imported.wells:
        raise InputError(tr("{file} holds pump curves, not logs or events.", file=source.name))
    if not imported.wells:
        raise InputError(tr("{file} holds stages, not logs or events.", file=source.name))
    return stack([well_table(well) for well in imported.wells])


def _write(imported: Imported, table: Table, args: Namespace, progress: Progress) -> list[Path]:
    target, units = args.target, args.units
    formats = files.EVENT_FORMATS if imported.catalogs else files.LOG_FORMATS
    match files.suffix_among(formats, target):
        case ".las":
            return _write_las_files(imported.wells, args.source, target, progress)
        case ".vtk":
            files.write_events(imported.catalogs[0], target, progress)
        case _:
            write_table(table, target, progress, units=bool(imported.wells) if units is None else units)
    return [target]


def _write_las_files(wells: Sequence[Well], source: Path, target: Path, progress: Progress) -> list[Path]:
    """A LAS file holds one well."""
    stems = file_stems(well.name for well in wells)
    paths = [target] if len(wells) == 1 else [target.with_stem(f"{target.stem}_{stem}") for stem in stems]
    check_outputs(paths, [source])
    files.write_each(write_las, wells, paths, progress)
    return paths


def _print(table: Table, units: bool) -> None:
    try:
        sys.stdout.buffer.writelines(csv_blocks(table, units=units))
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as head, has all it wants; the flush at exit must not fail again
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
