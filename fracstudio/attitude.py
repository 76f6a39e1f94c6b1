"""The strike and dip convention: the right-hand rule, with x east, y north and z up."""

import numpy as np


def plane_axes(strike: float, dip: float) -> np.ndarray:
    """Unit rows: along strike, down dip, and the upward normal. Angles are in degrees."""
    angles = np.radians([strike, dip])
    (east, sin_dip), (north, cos_dip) = np.sin(angles).tolist(), np.cos(angles).tolist()
    return np.array(
        [[east, north, 0.0], [north * cos_dip, -east * cos_dip, -sin_dip], [north * sin_dip, -east * sin_dip, cos_dip]]
    )


def poles_of(dip: np.ndarray, dip_direction: np.ndarray) -> np.ndarray:
    """(n, 3) upward unit normals of planes."""
    d, a = np.radians(dip), np.radians(dip_direction)
    return np.c_[np.sin(d) * np.sin(a), np.sin(d) * np.cos(a), np.cos(d)]


def dip_of(normals: np.ndarray) -> np.ndarray:
    """The dip in degrees, for one normal (3,) or a stack."""
    return np.degrees(np.arctan2(np.hypot(normals[..., 0], normals[..., 1]), np.abs(normals[..., 2])))


def attitude_of(normal: np.ndarray) -> tuple[float, float]:
    """Strike and dip. A level plane strikes north, and a vertical one below 180."""
    east, north, up = normal = np.where(np.abs(normal) < 1e-9, 0.0, normal)
    east, north, _ = normal * np.sign(up or -north or east)
    strike = np.degrees(np.arctan2(-north, east)) if east or north else 0.0
    return round(float(strike), 10) % 360, float(dip_of(normal))
