"""Logs, events and planes to a file, in the format that its suffix names."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np

from fracstudio.errors import InputError
from fracstudio.formats.export.fracture_models import write_dxf, write_fab
from fracstudio.formats.export.las import write_las
from fracstudio.formats.export.meshes import write_events_vtk, write_gocad, write_planes_vtk
from fracstudio.formats.export.tables import write_table
from fracstudio.formats.export.wells import well_table
from fracstudio.kinds.catalog_tables import catalog_table, planes_table
from fracstudio.messages import listed, tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.subject import Subject
from fracstudio.model.table import Column
from fracstudio.model.well import Well
from fracstudio.progress import Progress

On = TypeVar("On", bound=Subject)
TABLE_FORMATS = {".csv": "CSV", ".xlsx": "Excel"}
LOG_FORMATS = {".las": "LAS 2.0", **TABLE_FORMATS}
EVENT_FORMATS = {**TABLE_FORMATS, ".vtk": "VTK"}
PLANE_FORMATS = {**TABLE_FORMATS, ".ts": "GOCAD TSurf", ".vtk": "VTK", ".fab": "FracMan", ".dxf": "DXF"}
SHAPE_WRITERS = {".ts": write_gocad, ".vtk": write_planes_vtk, ".fab": write_fab, ".dxf": write_dxf}


def write_logs(well: Well, path: Path, progress: Progress | None = None) -> None:
    if suffix_among(LOG_FORMATS, path) == ".las":
        write_las(well, path, progress)
    else:
        write_table(well_table(well), path, progress, units=True)


def write_events(catalog: Catalog, path: Path, progress: Progress | None = None, crs: str = "") -> None:
    """`crs` is for VTK; tables give latitude and longitude instead."""
    if suffix_among(EVENT_FORMATS, path) == ".vtk":
        write_events_vtk(catalog, path, crs)
    else:
        write_table(catalog_table(catalog), path, progress)


def write_planes(
    catalog: Catalog,
    path: Path,
    progress: Progress | None = None,
    crs: str = "",
    set_numbers: Mapping[int, int] | None = None,
) -> None:
    """`crs` is for shapes; tables give latitude and longitude instead. `set_numbers` go by the planes' numbers."""
    if write := SHAPE_WRITERS.get(suffix_among(PLANE_FORMATS, path)):
        write(catalog, path, crs, set_numbers or {})
    else:
        table = planes_table(catalog)
        if set_numbers:
            sets = [set_numbers.get(number, 0) for number in catalog.reported_planes]
            table = table.with_column(Column("set", np.array(sets)))
        write_table(table, path, progress)


def write_each(
    write: Callable[[On, Path, Progress], object], subjects: Sequence[On], paths: Sequence[Path], progress: Progress
) -> None:
    for (subject, step), path in zip(progress.parts(subjects, lambda each: each.name), paths, strict=True):
        write(subject, path, step)


def suffix_among(suffixes: Iterable[str], path: Path) -> str:
    suffix, known = path.suffix.lower(), list(suffixes)
    if suffix in known:
        return suffix
    endings = known[-1] if len(known) == 1 else tr("{these} or {last}", these=listed(known[:-1]), last=known[-1])
    raise InputError(tr("Cannot write {file}: the name must end in {endings}.", file=path.name, endings=endings))
