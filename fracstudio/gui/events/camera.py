"""An orthographic camera: a metre is as long everywhere, and a plane seen along its strike is a line."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import Self

import numpy as np

CORNERS = np.array(list(product((-1, 1), repeat=3)))


@dataclass(frozen=True, eq=False)
class Camera:
    azimuth: float = 330.0
    """The compass direction in which it looks, in degrees."""
    tilt: float = 26.0
    """Degrees below the horizontal: 90 is map view."""
    scale: float = 1.0
    """Pixels in a metre."""
    target: np.ndarray = field(default_factory=lambda: np.zeros(3))
    """What is in the middle of the view, and what it turns about."""

    @cached_property
    def axes(self) -> np.ndarray:
        """Unit rows: to the right on screen, down on screen, and away from the eye."""
        azimuth, tilt = np.radians([self.azimuth, self.tilt])
        right = np.array([np.cos(azimuth), -np.sin(azimuth), 0])
        away = np.array([np.sin(azimuth) * np.cos(tilt), np.cos(azimuth) * np.cos(tilt), -np.sin(tilt)])
        return np.array([right, np.cross(away, right), away])

    def project(self, points: np.ndarray) -> np.ndarray:
        """From (n, 3) points to (n, 2) pixels from the middle of the view."""
        return (points - self.target) @ self.axes[:2].T * self.scale

    def turned(self, right: float, down: float) -> Self:
        return replace(self, azimuth=(self.azimuth + right) % 360, tilt=float(np.clip(self.tilt + down, -90, 90)))

    def moved(self, pixels: np.ndarray) -> Self:
        """With the picture dragged so far."""
        return replace(self, target=self.target - pixels @ self.axes[:2] / self.scale)

    def zoomed(self, factor: float, about: np.ndarray) -> Self:
        """What lies `about` pixels from the middle stays there."""
        return replace(self, scale=self.scale * factor).moved(about * (1 - factor))

    def framing(self, points: np.ndarray, room: np.ndarray) -> Self:
        """From the same direction, with the points filling a `room` of pixels."""
        seen = points @ self.axes.T
        extent = np.ptp(seen, axis=0)
        scale = (room / np.maximum(extent[:2], 1e-3 * extent.max() or 1)).min()
        return replace(self, scale=float(scale), target=(seen.min(axis=0) + extent / 2) @ self.axes)
