"""An image log's values as tiles, and its tiles as shades.

A tile has a byte for each value: 0 for none, or else which of the tile's own 255 quantiles is nearest. So a quiet
stretch keeps its detail, however wide the range of the whole log.
"""

from __future__ import annotations

import struct
import zlib
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from fracstudio.errors import InputError
from fracstudio.formats import limits
from fracstudio.formats.images.packing import raster_of
from fracstudio.messages import tr
from fracstudio.model.images import TILE_ROWS, Contrast, ImageLog
from fracstudio.model.logs import GAP_STEPS, nearest_rows, usual_step
from fracstudio.progress import Progress

LEVELS = 255
SAMPLED = 16_000
"""Quantiles are taken from about so many of a tile's values."""
DYNAMIC_WINDOW = 1.0
"""Metres over which the dynamic contrast is spread. A coarse image takes at least `FEWEST_ROWS` rows."""
FEWEST_ROWS = 32
BLOCKS_A_WINDOW = 4
_WIDTH = struct.Struct("<I")

Rows = Callable[[np.ndarray], np.ndarray]
"""Gives the values of a file's rows by their numbers, a column for each sector, with NaN for none."""


def image_log(
    name: str, depth: np.ndarray, read: Rows, metres: float = 1.0, progress: Progress | None = None, **facts: Any
) -> ImageLog:
    """From rows at these depths, in any order. `metres` is the length of their unit, and `facts` are its other fields.

    Raises `InputError` if it has no values, or too many.
    """
    top, step, sources = _even_rows(name, depth)
    window_rows = max(DYNAMIC_WINDOW / (step * metres), FEWEST_ROWS)
    block_rows = min(2 ** round(np.log2(window_rows / BLOCKS_A_WINDOW)), TILE_ROWS)
    columns = read(sources[:1]).shape[1]
    limits.IMAGE_VALUES.check(len(sources) * columns)
    local, sample = list[np.ndarray](), list[np.ndarray]()

    def strips() -> Iterator[np.ndarray]:
        for start in (progress or Progress()).over(range(0, len(sources), TILE_ROWS), name):
            rows = sources[start : start + TILE_ROWS]
            strip = np.full((len(rows), columns), np.nan, np.float32)
            if (rows >= 0).any():
                strip[rows >= 0] = read(rows[rows >= 0])
            strip[np.isinf(strip)] = np.nan
            local.extend(_percentiles(strip[at : at + block_rows]) for at in range(0, len(rows), block_rows))
            sample.append(_some(strip, 500 + 500_000 * len(rows) // len(sources)))
            yield strip

    raster, values = raster_of(strips(), len(sources), _encoded, _halved), np.concatenate(sample)
    if not len(values):
        raise InputError(tr("The image {name} has no values.", name=name))
    quantiles = np.quantile(values, np.linspace(0, 1, LEVELS))
    return ImageLog(name, top, top + step * raster.rows, raster, quantiles, np.array(local), block_rows, **facts)


def values_of(image: ImageLog, level: int, number: int) -> np.ndarray:
    table, codes = _decoded(image.raster.tile(level, number))
    return table[codes]


def shades_of(image: ImageLog, contrast: Contrast, level: int, number: int) -> np.ndarray:
    """A tile from 1 for the darkest to 255 for the lightest, with 0 where there is no value."""
    table, codes = _decoded(image.raster.tile(level, number))
    if contrast == "static":
        # Each shade covers as much of the log as any other, which is histogram equalisation.
        ranks = np.searchsorted(image.quantiles, table) + np.searchsorted(image.quantiles, table, "right")
        return _as_shades(image, np.where(np.isnan(table), np.nan, ranks / (2 * LEVELS)))[codes]
    middles = (number * TILE_ROWS + np.arange(len(codes)) + 0.5) * 2**level
    low, median, high = _local_at(image, middles, 2**level)[:, :, None]
    # A shade for each row and code is less work than one for each value.
    above = table - median
    with np.errstate(all="ignore"):
        spread = np.where(above > 0, high - median, median - low)
        share = 0.5 + 0.5 * np.tanh(np.where(above == 0, 0, above / spread))
    return np.take_along_axis(_as_shades(image, share), codes, axis=1)


def _as_shades(image: ImageLog, share: np.ndarray) -> np.ndarray:
    lightness = 1 - share if image.dark_is_high else share
    return np.nan_to_num(1.5 + lightness * (LEVELS - 1)).astype(np.uint8)


def _local_at(image: ImageLog, rows: np.ndarray, rows_a_pixel: int) -> np.ndarray:
    """(3, n): the percentiles as running means over the window, so that no step shows between blocks."""
    width = max(BLOCKS_A_WINDOW, rows_a_pixel / image.block_rows)
    middle, edges = rows / image.block_rows, np.arange(len(image.local) + 1)

    def total(values: np.ndarray) -> np.ndarray:
        summed = np.r_[0, np.cumsum(values, dtype=float)]
        return np.interp(middle + width / 2, edges, summed) - np.interp(middle - width / 2, edges, summed)

    count = total(np.isfinite(image.local[:, 0])).clip(1e-9)
    return np.array([total(np.nan_to_num(column)) / count for column in image.local.T], np.float32)


def _even_rows(name: str, depth: np.ndarray) -> tuple[float, float, np.ndarray]:
    """The top of the first row, the step, and for each even step the row of the file there; -1 in a gap."""
    order = np.argsort(depth, kind="stable")[: np.count_nonzero(~np.isnan(depth))]
    known = depth[order].astype(float)
    usual, steps = usual_step(known), np.diff(known)
    if not usual:
        raise InputError(tr("The image {name} needs values at two depths or more.", name=name))
    # Depths are rounded in files, so the median step may be a little off, and the mean is not.
    step = steps[(steps > 0) & (steps <= GAP_STEPS * usual)].mean()
    limits.IMAGE_ROWS.check(int(min((known[-1] - known[0]) / step, limits.FARTHEST)))
    even, step = np.linspace(known[0], known[-1], round((known[-1] - known[0]) / step) + 1, retstep=True)
    nearest = nearest_rows(known, even)
    is_near = np.abs(known[nearest] - even) <= 0.75 * step
    return float(known[0] - step / 2), float(step), np.where(is_near, order[nearest], -1)


def _some(values: np.ndarray, count: int) -> np.ndarray:
    """About `count` of the known values, from every sector alike."""
    stride = max(values.size // count, 1)
    while np.gcd(stride, values.shape[1]) > 1:
        stride += 1
    some = values.ravel()[::stride]
    return some[~np.isnan(some)]


def _percentiles(block: np.ndarray) -> np.ndarray:
    some = np.sort(_some(block, SAMPLED // 4))
    return some[(np.array([0.1, 0.5, 0.9]) * len(some)).astype(int)] if len(some) else np.full(3, np.nan)


def _encoded(values: np.ndarray) -> bytes:
    is_missing = np.isnan(values)
    table = np.full(LEVELS + 1, np.nan, np.float32)
    codes = np.zeros(values.shape, np.uint8)
    if not is_missing.all():
        some = np.sort(np.r_[_some(values, SAMPLED), np.nanmin(values), np.nanmax(values)])
        table[1:] = some[np.linspace(0, len(some) - 1, LEVELS).round().astype(int)]
        codes[:] = np.searchsorted(table[1:-1] / 2 + table[2:] / 2, values) + 1
        codes[is_missing] = 0
    # Neighbours are alike, so their differences compress better than they do.
    steps = np.diff(codes, axis=1, prepend=np.uint8(0))
    packer = zlib.compressobj(1, strategy=zlib.Z_HUFFMAN_ONLY)
    return (
        _WIDTH.pack(values.shape[1]) + packer.compress(table.astype("<f4").tobytes() + steps.tobytes()) + packer.flush()
    )


def _decoded(tile: bytes) -> tuple[np.ndarray, np.ndarray]:
    """The value of each code, and the codes."""
    (columns,), content = _WIDTH.unpack_from(tile), zlib.decompress(tile[_WIDTH.size :])
    table = np.frombuffer(content, "<f4", LEVELS + 1)
    steps = np.frombuffer(content, np.uint8, offset=table.nbytes).reshape(-1, columns)
    return table, np.cumsum(steps, axis=1, dtype=np.uint8)


def _halved(values: np.ndarray, columns_too: bool) -> np.ndarray:
    if len(values) % 2:
        values = np.r_[values, values[-1:]]
    values = _mean(values[::2], values[1::2])
    return _mean(values[:, ::2], values[:, 1::2]) if columns_too and values.shape[1] % 2 == 0 else values


def _mean(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Of the two, or of the one that is known."""
    return np.fmin(first, second) / 2 + np.fmax(first, second) / 2
