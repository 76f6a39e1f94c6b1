"""A column of core as tiles of JPEG."""

from __future__ import annotations

from io import BytesIO

import numpy as np
from PIL import Image

from fracstudio.formats.images.packing import raster_of
from fracstudio.model.images import TILE_ROWS, Raster

QUALITY = 88


def photo_raster(pixels: np.ndarray) -> Raster:
    """From an upright column, as (rows, columns, 3) bytes."""
    strips = (pixels[top : top + TILE_ROWS] for top in range(0, len(pixels), TILE_ROWS))
    return raster_of(strips, len(pixels), _encoded, _halved)


def pixels_of(raster: Raster, level: int, number: int) -> np.ndarray:
    """A tile as (rows, columns, 3) bytes."""
    return np.asarray(Image.open(BytesIO(raster.tile(level, number)), formats=["JPEG"]))


def _encoded(pixels: np.ndarray) -> bytes:
    content = BytesIO()
    Image.fromarray(pixels).save(content, "JPEG", quality=QUALITY)
    return content.getvalue()


def _halved(pixels: np.ndarray, columns_too: bool) -> np.ndarray:
    return np.asarray(Image.fromarray(pixels).reduce((2 if columns_too else 1, 2)))
