"""A plane cuts a round hole in an ellipse, which an unrolled image shows as a sinusoid.

Angles round the hole are in degrees, clockwise as one looks down it. Directions are east, north and up.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

LEAST_SPREAD = 0.1
"""Three points fix a sinusoid if their triangle on the unit circle has this area, which takes about 70 degrees."""
LEAST_LEAN = np.sin(np.radians(1))
"""A hole that lies nearer than this to north, or to the vertical, has no north side, or no high side."""


class Sinusoid(NamedTuple):
    depth: float
    """Where the plane crosses the axis of the hole."""
    amplitude: float
    """Half its height, in the unit of depth."""
    lowest: float
    """The angle at which it lies deepest."""

    def at(self, angles: np.ndarray) -> np.ndarray:
        return self.depth + self.amplitude * np.cos(np.radians(angles - self.lowest))


def through(angles: np.ndarray, depths: np.ndarray) -> Sinusoid | None:
    """The sinusoid through three points; None if they lie too close together round the hole."""
    return fitted(angles, depths) if abs(np.linalg.det(_terms(angles))) / 2 >= LEAST_SPREAD else None


def fitted(angles: np.ndarray, depths: np.ndarray) -> Sinusoid:
    """By least squares."""
    depth, cosine, sine = np.linalg.lstsq(_terms(angles), depths, rcond=None)[0].tolist()
    return Sinusoid(depth, float(np.hypot(cosine, sine)), float(np.degrees(np.arctan2(sine, cosine)) % 360))


def _terms(angles: np.ndarray) -> np.ndarray:
    turn = np.radians(angles)
    return np.c_[np.ones(len(turn)), np.cos(turn), np.sin(turn)]


def hole_axes(along: np.ndarray, toward: np.ndarray) -> np.ndarray:
    """(n, 3, 3): rows that point to 0 degrees, to 90 degrees and down the hole. `toward` is the image's reference."""
    zero = toward - along * (along @ toward)[:, None]
    size = np.linalg.norm(zero, axis=1, keepdims=True)
    zero = zero / np.where(size >= LEAST_LEAN, size, np.nan)
    return np.stack([zero, np.cross(along, zero), along], axis=1)


def pole_of(sinusoid: Sinusoid, axes: np.ndarray, radius: float) -> np.ndarray:
    """The unit normal of its plane. The plane's dip to the hole is atan(amplitude / radius)."""
    slope, turn = sinusoid.amplitude / radius, np.radians(sinusoid.lowest)
    pole = np.array([-slope * np.cos(turn), -slope * np.sin(turn), 1]) @ axes
    return pole / np.linalg.norm(pole)


def traces_of(poles: np.ndarray, axes: np.ndarray, radius: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The amplitude, and the deepest angle, of each of (n, 3) poles."""
    zero, right, along = np.einsum("nij,nj->in", axes, poles)
    with np.errstate(divide="ignore", invalid="ignore"):
        cosine, sine = -radius * zero / along, -radius * right / along
    return np.hypot(cosine, sine), np.degrees(np.arctan2(sine, cosine)) % 360
