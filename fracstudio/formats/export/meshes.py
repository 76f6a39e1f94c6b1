"""Planes and events for 3D programs: GOCAD TSurf and VTK, in true coordinates at full precision."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from fracstudio.errors import InputError
from fracstudio.formats.atomic import replacing
from fracstudio.formats.export.text import one_line
from fracstudio.kinds.catalog_tables import planes_table
from fracstudio.messages import english, tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.coordinates import north_of, projected, true_xyz
from fracstudio.model.plane import Plane
from fracstudio.model.stacking import distinctly_named
from fracstudio.model.table import Column

VTK_CELL_TYPES = {1: 1, 2: 3, 3: 5}
"""By a cell's count of corners: a vertex, a line and a triangle."""
VERDICT_CODES = {"line": 1, "plane": 2}
"""VTK cells hold numbers only. These count the directions that are resolved."""
FULL_TURN = {"strike": 360, "dip_direction": 360, "trend": 180}
FIGURES = (
    "plane events strike dip dip_direction trend length height vertical_extent area thickness support mechanism_misfit"
)
NO_DATA = -99999
"""What GOCAD is given for a figure that is not resolved."""


def write_gocad(catalog: Catalog, path: Path, crs: str, set_numbers: Mapping[int, int]) -> None:
    """A TSurf object for each reported plane and a PLine for each trend, in the catalog's own CRS or in `crs`."""
    planes = planes_and_trends(catalog)
    figures = _figures(catalog, list(planes), crs, set_numbers)
    objects = (
        _gocad_object(number, plane, {each.name: each.values[row] for each in figures}, catalog, crs)
        for row, (number, plane) in enumerate(planes.items())
    )
    write_lines(path, (line for each in objects for line in each))


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with replacing(path) as draft:
        draft.write_text("\n".join(lines) + "\n", "utf-8")


def write_planes_vtk(catalog: Catalog, path: Path, crs: str, set_numbers: Mapping[int, int]) -> None:
    """Planes as triangles, and after them trends as lines. Each cell carries its plane's number and figures."""
    planes = sorted(planes_and_trends(catalog).items(), key=lambda each: each[1].verdict != "plane")
    points, cells = zip(*(mesh_of(plane) for _, plane in planes), strict=True)
    starts, counts = np.cumsum([0, *map(len, points[:-1])]), [len(each) for each in cells]
    figures = _figures(catalog, [number for number, _ in planes], crs, set_numbers)
    data = [replace(each, values=np.repeat(each.values, counts)) for each in figures]
    data.append(Column("verdict", np.repeat([VERDICT_CODES[plane.verdict] for _, plane in planes], counts)))
    placed = [start + each for start, each in zip(starts, cells, strict=True)]
    title = f"FracStudio; strike, trend and dip direction are from {english(north_of(catalog.frame, crs).title)}"
    _write_vtk(path, true_xyz(np.concatenate(points), catalog.frame, crs), placed, {"CELL_DATA": data}, title)


def _figures(catalog: Catalog, numbers: list[int], crs: str, set_numbers: Mapping[int, int]) -> list[Column]:
    """The properties of these planes. Their angles agree with their corners, which another CRS turns."""
    planes = catalog.reported_planes
    rows = {number: row for row, number in enumerate(planes)}
    table = planes_table(catalog).take(np.array([rows[number] for number in numbers]))
    turn = np.array([north_of(catalog.frame, crs, np.array(planes[number].centre)).turn for number in numbers])
    figures = [column for column in map(table.get, FIGURES.split()) if column]
    figures.append(Column("set", np.array([set_numbers.get(number, 0) for number in numbers])))
    return [replace(c, values=(c.values + turn) % FULL_TURN[c.name]) if c.name in FULL_TURN else c for c in figures]


def write_events_vtk(catalog: Catalog, path: str | Path, crs: str = "") -> None:
    """The events as points that carry their plane, time in seconds, stage and every column of numbers."""
    data = [Column("plane", catalog.plane_numbers)]
    if catalog.time is not None:
        data.append(Column("time", catalog.time))
    if catalog.stages:
        data.append(Column("stage", catalog.stage_numbers + 1))
    data += [Column(re.sub(r"[\s%]+", "_", c.name), c.values) for c in catalog.table.columns if not c.is_text]
    points, cells = true_xyz(catalog.xyz, catalog.frame, crs), np.arange(catalog.size)[:, None]
    _write_vtk(Path(path), points, [cells], {"POINT_DATA": distinctly_named(data)})


def planes_and_trends(catalog: Catalog) -> dict[int, Plane]:
    """A diffuse group has no shape to give."""
    planes = {number: plane for number, plane in catalog.reported_planes.items() if plane.verdict != "diffuse"}
    if not planes:
        raise no_planes(catalog)
    return planes


def no_planes(catalog: Catalog) -> InputError:
    if not catalog.planes:
        return InputError(tr("{catalog} has no planes to export. Find planes first.", catalog=catalog.name))
    return InputError(
        tr("{catalog} has no planes to export: its groups are weak, diffuse or rejected.", catalog=catalog.name)
    )


def mesh_of(plane: Plane) -> tuple[np.ndarray, np.ndarray]:
    """Points, and cells as rows of their positions. A trend has no surface, so it is a level line."""
    if plane.verdict == "plane":
        return plane.outline, plane.triangles()
    ends = plane.traces.reshape(-1, 3)
    return ends, np.arange(len(ends)).reshape(-1, 2)


def _gocad_object(number: int, plane: Plane, figures: Mapping[str, float], catalog: Catalog, crs: str) -> Iterator[str]:
    kind, part, cell = ("TSurf", "TFACE", "TRGL") if plane.verdict == "plane" else ("PLine", "ILINE", "SEG")
    system = crs or catalog.frame.crs
    yield f"GOCAD {kind} 1"
    yield from ("HEADER {", f"name: {re.sub('[{}]', '_', one_line(english(plane.name)))}")
    yield from (f"plane: {number}", f"verdict: {plane.verdict}")
    if plane.support is not None:
        yield f"support: {plane.support:g}"
    yield "}"
    if system:
        yield f"# CRS: {one_line(projected(system).to_string())}"
    yield "GOCAD_ORIGINAL_COORDINATE_SYSTEM"
    yield from ("NAME Default", 'AXIS_NAME "X" "Y" "Z"', 'AXIS_UNIT "m" "m" "m"', "ZPOSITIVE Elevation")
    yield "END_ORIGINAL_COORDINATE_SYSTEM"
    yield " ".join(["PROPERTIES", *figures])
    yield "NO_DATA_VALUES" + f" {NO_DATA}" * len(figures)
    yield "ESIZES" + " 1" * len(figures)
    yield part
    values = " ".join(str(value if np.isfinite(value) else NO_DATA) for value in figures.values())
    points, cells = mesh_of(plane)
    for vertex, (x, y, z) in enumerate(true_xyz(points, catalog.frame, crs).tolist(), 1):
        yield f"PVRTX {vertex} {x} {y} {z} {values}"
    for corners in (cells + 1).tolist():
        yield " ".join([cell, *map(str, corners)])
    yield "END"


def _write_vtk(
    path: Path,
    points: np.ndarray,
    blocks: Sequence[np.ndarray],
    data: Mapping[str, Sequence[Column]],
    title: str = "FracStudio",
) -> None:
    """A legacy unstructured grid. It is binary, because VTK's text reader does not take missing values."""
    listed = np.concatenate([np.c_[np.full(len(cells), cells.shape[1]), cells].ravel() for cells in blocks])
    types = np.concatenate([np.full(len(cells), VTK_CELL_TYPES[cells.shape[1]]) for cells in blocks])
    with replacing(path) as draft, draft.open("wb") as file:

        def write(heading: str, values: np.ndarray, kind: str) -> None:
            file.writelines([f"{heading}\n".encode(), values.astype(kind).tobytes(), b"\n"])

        file.write(f"# vtk DataFile Version 4.2\n{title}\nBINARY\nDATASET UNSTRUCTURED_GRID\n".encode())
        write(f"POINTS {len(points)} double", points, ">f8")
        write(f"CELLS {len(types)} {listed.size}", listed, ">i4")
        write(f"CELL_TYPES {len(types)}", types, ">i4")
        for place, columns in data.items():
            file.write(f"{place} {len(columns[0].values)}\nFIELD FieldData {len(columns)}\n".encode())
            for column in columns:
                write(f"{column.name} 1 {len(column.values)} double", column.values, ">f8")
