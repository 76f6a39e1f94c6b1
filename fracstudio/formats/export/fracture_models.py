"""Planes for fracture models and for drawings: FracMan's .fab, and DXF. Coordinates are metres east, north and up."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from fracstudio.errors import InputError
from fracstudio.formats.export.meshes import mesh_of, planes_and_trends, write_lines
from fracstudio.messages import tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.coordinates import true_xyz

FAB_PROPERTIES = ("Plane", "Events", "Event_RMS")
"""Events tell nothing of transmissivity, storativity or aperture, so none is written."""
DXF_COLOURS = (8, 5, 30, 3, 1, 6, 4, 2, 200)
"""AutoCAD's colour numbers: grey for a plane in no set, and then one for each set."""


def write_fab(catalog: Catalog, path: Path, crs: str, set_numbers: Mapping[int, int]) -> None:
    """A fracture for each piece of each resolved plane. `set_numbers` go by the planes' numbers; 0 is no set."""
    planes = {number: plane for number, plane in planes_and_trends(catalog).items() if plane.verdict == "plane"}
    last = max(set_numbers.values(), default=0)
    names = {number: f"Set {number}" for number in range(1, last + 1)}
    lines, count = [], 0
    for number, plane in planes.items():
        own = set_numbers.get(number) or last + 1
        names.setdefault(own, "No set")
        for ring in plane.rings:
            if (polygon := _convex(true_xyz(ring, catalog.frame, crs))) is None:
                continue
            count, (corners, normal) = count + 1, polygon
            lines.append(f"{count} {len(corners)} {own} {number} {plane.size} {plane.thickness:.6g}")
            lines += [f"{at} {x:.9f} {y:.9f} {z:.9f}" for at, (x, y, z) in (*enumerate(corners, 1), (0, normal))]
    if not count:
        raise InputError(tr("No plane of {catalog} has a resolved dip, which a fracture needs.", catalog=catalog.name))
    facts = {"Format": "Ascii", "XAxis": "East", "Length_Unit": "Meter", "Scale": 100, "No_Fractures": count}
    facts |= {"No_TessFractures": 0, "No_Properties": len(FAB_PROPERTIES)}
    sections = {
        "FORMAT": [f"{name} = {value}" for name, value in facts.items()],
        "PROPERTIES": [f'Prop{at} = (Real*4) "{name}"' for at, name in enumerate(FAB_PROPERTIES, 1)],
        "SETS": [f'Set{number} = "{name}"' for number, name in names.items()],
        "FRACTURE": lines,
        "TESSFRACTURE": [],
    }
    blocks = ([f"BEGIN {name}", *(f"    {line}" for line in body), f"END {name}"] for name, body in sections.items())
    write_lines(path, (line for block in blocks for line in block))


def _convex(ring: np.ndarray) -> tuple[np.ndarray, np.ndarray] | None:
    """A flat, convex polygon, as fracture models need: the ring's hull, shrunk to the ring's own area and centroid.

    It goes anticlockwise about its upward normal, which is also returned. A ring with no area gives None.
    """
    import shapely

    if len(ring) < 3:
        return None
    middle = ring.mean(axis=0)
    axes = np.linalg.svd(ring - middle, full_matrices=False)[2][:2]
    axes = axes if np.cross(*axes)[2] >= 0 else axes[::-1]
    shape = shapely.make_valid(shapely.Polygon((ring - middle) @ axes.T))
    if not shape.area:
        return None
    hull = shapely.orient_polygons(shape.convex_hull)
    corners, own_centre, centre = map(shapely.get_coordinates, (hull, hull.centroid, shape.centroid))
    return middle + (centre + (corners[:-1] - own_centre) * np.sqrt(shape.area / hull.area)) @ axes, np.cross(*axes)


def write_dxf(catalog: Catalog, path: Path, crs: str, set_numbers: Mapping[int, int]) -> None:
    """A layer for each plane, P7 for plane 7, with a 3DFACE for each triangle. A trend is a LINE."""
    pairs = [(0, "SECTION"), (2, "ENTITIES"), *_entities(catalog, crs, set_numbers), (0, "ENDSEC"), (0, "EOF")]
    write_lines(path, (f"{code:3d}\n{value}" for code, value in pairs))


def _entities(catalog: Catalog, crs: str, set_numbers: Mapping[int, int]) -> Iterator[tuple[int, object]]:
    for number, plane in planes_and_trends(catalog).items():
        points, cells = mesh_of(plane)
        is_face = plane.verdict == "plane"
        # A face has four corners, so a triangle repeats its last.
        for corners in true_xyz(points, catalog.frame, crs)[cells[:, [0, 1, 2, 2]] if is_face else cells].tolist():
            yield 0, "3DFACE" if is_face else "LINE"
            yield 8, f"P{number}"
            yield 62, DXF_COLOURS[set_numbers.get(number, 0)]
            for at, corner in enumerate(corners):
                yield from zip((10 + at, 20 + at, 30 + at), corner, strict=True)
