"""Pictures along a well: image logs and core photographs.

A picture may have millions of rows, so it is kept as compressed tiles at several scales, and only the tiles in view
are ever decoded. `formats/images` makes and decodes them.
"""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from fracstudio.model.record import Record, array_digest

TILE_ROWS = 512
Reference = Literal["north", "high side"]
Contrast = Literal["static", "dynamic"]


@dataclass(frozen=True, eq=False)
class Pack(Record):
    """Compressed tiles, end to end. They are read from the project's file together."""

    content: np.ndarray
    tiles: tuple[tuple[int, int, int, int], ...]
    """Each tile's level and number, and where in `content` it starts and stops."""


@dataclass(frozen=True, eq=False)
class Raster(Record):
    """Level 0 has `rows` and `columns`, and each further level half as many rows. A tile is as wide as its level."""

    rows: int
    columns: int
    packs: tuple[Pack, ...]

    @cached_property
    def _places(self) -> dict[tuple[int, int], tuple[Pack, slice]]:
        return {
            (level, number): (pack, slice(start, stop))
            for pack in self.packs
            for level, number, start, stop in pack.tiles
        }

    @cached_property
    def coarsest(self) -> int:
        return max(level for level, _ in self._places)

    @cached_property
    def identity(self) -> str:
        """Equal for equal pictures. It reads nothing from the project's file."""
        return "".join(array_digest(pack.peek("content"))[:16] for pack in self.packs)

    def tile(self, level: int, number: int) -> bytes:
        pack, place = self._places[level, number]
        return pack.content[place].tobytes()


@dataclass(frozen=True, eq=False)
class ImageLog(Record):
    """The wall of the hole, unrolled. Its rows divide `top` to `base` evenly, and its columns the circle.

    Angles round the hole are in degrees from the `reference`, clockwise as one looks down the hole.
    """

    name: str
    top: float
    base: float
    raster: Raster
    quantiles: np.ndarray
    """Of all its values, at even steps from the least to the greatest. They give the static contrast."""
    local: np.ndarray
    """For each `block_rows` rows, the 10th, 50th and 90th percentile there. They give the dynamic contrast."""
    block_rows: int
    _: KW_ONLY
    unit: str = ""
    reference: Reference = "north"
    reference_assumed: bool = False
    """Whether neither the file nor the user has said what the image is oriented from."""
    first_angle: float = 0.0
    """Where the first column starts."""
    dark_is_high: bool = False
    """True for a conductivity or a gamma ray, since conductive rock and shale are dark."""
    curves: tuple[str, ...] = ()
    """The names of the curves that are its sectors, if the file gave it in that form."""
    source: str = ""

    @property
    def step(self) -> float:
        return (self.base - self.top) / self.raster.rows


@dataclass(frozen=True, eq=False)
class CoreColumn(Record):
    """One length of core, upright, at the depths that the driller gave it."""

    top: float
    base: float
    raster: Raster
    source: str = ""
    """The name of the photograph."""


@dataclass(frozen=True, eq=False)
class CorePhotos(Record):
    """Columns of core from the top down. None overlaps another."""

    name: str
    columns: tuple[CoreColumn, ...]
    source: str = ""
    shift: float = 0.0
    """Downward, by the user's hand. It is added to the shift of each column's core run."""

    @cached_property
    def spans(self) -> np.ndarray:
        """(n, 2): each column's top and base, before any depth shift."""
        return np.array([(column.top, column.base) for column in self.columns]).reshape(-1, 2)
