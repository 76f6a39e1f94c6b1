"""The strike and dip convention: the right-hand rule, with x east, y north and z up."""

import numpy as np


def plane_axes(strike: float, dip: float) -> np.ndarray:
    """Unit rows: along strike, down dip, and the upward normal. Angles are in degrees."""
    s, d = np.radians([strike, dip])
    along = np.array([np.sin(s), np.cos(s), 0.0])
    down = np.array([np.cos(s) * np.cos(d), -np.sin(s) * np.cos(d), -np.sin(d)])
    return np.array([along, down, np.cross(down, along)])


def poles_of(dip: np.ndarray, dip_direction: np.ndarray) -> np.ndarray:
    """(n, 3) upward unit normals of planes."""
    d, a = np.radians(dip), np.radians(dip_direction)
    return np.c_[np.sin(d) * np.sin(a), np.sin(d) * np.cos(a), np.cos(d)]
