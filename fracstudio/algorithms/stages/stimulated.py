"""The stimulated volume of a cloud of events, by three methods that can differ 25-fold, and its surface."""

from __future__ import annotations

from typing import Literal

import numpy as np

Method = Literal["voxels", "tetrahedra", "hull"]
"""The cubes that hold events; the Delaunay tetrahedra below a circumradius (an alpha shape); the convex hull."""
_FACES_OF_TETRAHEDRON = np.array([[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]])
_TRIANGLES_OF_SQUARE = np.array([[[0, 0], [1, 0], [1, 1]], [[0, 0], [1, 1], [0, 1]]])


def stimulated_volumes(xyz: np.ndarray, method: Method, lengths: list[float]) -> list[float]:
    """m3 for each length, which is the voxels' edge or the largest circumradius. NaN if the events lie flat."""
    if method == "voxels":
        return [len(np.unique(_keys(_cells(xyz, length))[0])) * length**3 for length in lengths]
    if method == "hull":
        return [_hull(xyz)[1]] * len(lengths)
    _, volumes, radii = _tetrahedra(xyz)
    return [float(volumes[radii < length].sum()) if len(volumes) else np.nan for length in lengths]


def surface(xyz: np.ndarray, method: Method, length: float) -> np.ndarray:
    """(n, 3, 3): the corners of the triangles that bound the stimulated volume. They face either way."""
    if method == "voxels":
        return _voxel_faces(np.unique(_cells(xyz, length), axis=0)) * length
    if method == "hull":
        return xyz[_hull(xyz)[0]]
    corners, _, radii = _tetrahedra(xyz)
    faces = np.sort(corners[radii < length][:, _FACES_OF_TETRAHEDRON].reshape(-1, 3), axis=1)
    faces, uses = np.unique(faces, axis=0, return_counts=True)
    return xyz[faces[uses == 1]]


def shared_share(xyz: np.ndarray, earlier: np.ndarray, length: float) -> float:
    """The share of the events that lie in voxels which the earlier events had reached."""
    own, reached = _keys(_cells(xyz, length), _cells(earlier, length))
    return float(np.isin(own, reached).mean())


def _cells(xyz: np.ndarray, length: float) -> np.ndarray:
    return np.floor(xyz / length).astype(np.int64)


def _keys(*groups: np.ndarray) -> list[np.ndarray]:
    """One number for each cell, the same in every group. Sorting these is far quicker than sorting rows."""
    cells = np.vstack(groups)
    keys = np.zeros(len(cells), np.int64)
    for axis in cells.T:
        used, ranks = np.unique(axis, return_inverse=True)
        keys = keys * len(used) + ranks
    return np.split(keys, np.cumsum([len(group) for group in groups])[:-1])


def _voxel_faces(cells: np.ndarray) -> np.ndarray:
    triangles = []
    for axis, step in enumerate(np.eye(3, dtype=int)):
        for side in (0, 1):
            neighbours, filled = _keys(cells + (2 * side - 1) * step, cells)
            square = np.insert(_TRIANGLES_OF_SQUARE, axis, side, axis=2)
            triangles.append((cells[~np.isin(neighbours, filled), None, None] + square).reshape(-1, 3, 3))
    return np.vstack(triangles).astype(float)


def _hull(xyz: np.ndarray) -> tuple[np.ndarray, float]:
    from scipy.spatial import ConvexHull, QhullError

    try:
        hull = ConvexHull(xyz - xyz.mean(axis=0))
    except QhullError:
        return np.empty((0, 3), int), np.nan
    return hull.simplices, float(hull.volume)


def _tetrahedra(xyz: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The events at the corners of each, its volume and its circumradius."""
    from scipy.spatial import Delaunay, QhullError

    try:
        corners = Delaunay(xyz - xyz.mean(axis=0)).simplices
    except QhullError:
        corners = np.empty((0, 4), int)
    edges = xyz[corners[:, 1:]] - xyz[corners[:, :1]]
    normals = np.cross(np.roll(edges, -1, axis=1), np.roll(edges, -2, axis=1))
    sixfold = np.abs((edges[:, 0] * normals[:, 0]).sum(axis=1))
    to_centre = ((edges**2).sum(axis=2, keepdims=True) * normals).sum(axis=1)
    with np.errstate(divide="ignore", invalid="ignore"):
        radii = np.linalg.norm(to_centre, axis=1) / (2 * sixfold)
    return corners, sixfold / 6, radii
