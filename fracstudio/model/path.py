"""The course of a well through the ground."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Self

import numpy as np

from fracstudio.model.record import Record

ARC_PIECES = 8
"""Straight pieces that stand for the arc between two survey stations."""


@dataclass(frozen=True, eq=False)
class WellPath(Record):
    FINGERPRINTED = ("md", "xyz")

    md: np.ndarray
    """Measured depth in metres, ascending."""
    xyz: np.ndarray
    """(n, 3): east, north and up in metres, in the well's frame."""
    source: str = ""
    from_collar: bool = False
    """Whether it is only the straight line that a list of wells gives, which a survey replaces."""

    @classmethod
    def from_survey(cls, md: np.ndarray, inclination: np.ndarray, azimuth: np.ndarray) -> Self:
        """By minimum curvature, from metres and degrees. The hole is tied to a vertical start at 0."""
        if md[0] > 0:
            md, inclination, azimuth = (np.r_[0.0, values] for values in (md, inclination, azimuth))
        inc, azi = np.radians(inclination), np.radians(azimuth)
        heading = np.c_[np.sin(inc) * np.sin(azi), np.sin(inc) * np.cos(azi), -np.cos(inc)]
        first, last = heading[:-1, None], heading[1:, None]
        dogleg = np.arccos((first * last).sum(2, keepdims=True).clip(-1, 1)).clip(1e-7)
        share = np.linspace(0, 1, ARC_PIECES + 1)[1:, None]
        turned = (np.sin((1 - share) * dogleg) * first + np.sin(share * dogleg) * last) / np.sin(dogleg)
        length = np.diff(md)[:, None, None] * share
        offsets = length * (first + turned) * np.tan(share * dogleg / 2) / (share * dogleg)
        stations = np.cumsum(np.r_[np.zeros((1, 3)), offsets[:-1, -1]], axis=0)
        points = (stations[:, None] + offsets).reshape(-1, 3)
        return cls(np.r_[md[0], (md[:-1, None, None] + length).ravel()], np.r_[np.zeros((1, 3)), points])

    def stations(self) -> np.ndarray | None:
        """(n, 3): the depths and angles that `from_survey` made this path from. None if it came from coordinates."""
        if len(self.md) % ARC_PIECES != 1 or len(self.md) == 1:
            return None
        chords = _unit(np.diff(self.xyz, axis=0))
        # The heading between an arc's two outer chords, mirrored in the outermost, is the heading at the arc's end.
        outer, inner = np.r_[chords[::ARC_PIECES], chords[-1:]], np.r_[chords[1::ARC_PIECES], chords[-2:-1]]
        between = _unit(outer + inner)
        east, north, up = (2 * (between * outer).sum(1, keepdims=True) * outer - between).T
        inclination = np.degrees(np.arctan2(np.hypot(east, north), -up)).round(5)
        azimuth = np.where(inclination > 0, np.degrees(np.arctan2(east, north)).round(5) % 360, 0)
        found = np.c_[self.md[::ARC_PIECES], inclination, azimuth]
        again = WellPath.from_survey(*found.T).xyz
        return found if again.shape == self.xyz.shape and np.allclose(again, self.xyz, rtol=0, atol=0.01) else None

    def at(self, md: np.ndarray) -> np.ndarray:
        """(n, 3) positions at measured depths in metres; NaN beyond the ends of the survey."""
        return np.column_stack([np.interp(md, self.md, axis, np.nan, np.nan) for axis in self.xyz.T])


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-300)
