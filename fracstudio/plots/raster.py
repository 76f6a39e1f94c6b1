"""Many points as pixels. `x` and `y` are pixels from an area's top left corner."""

from __future__ import annotations

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPolygonF


def cells(x: np.ndarray, y: np.ndarray, size: QSize) -> np.ndarray:
    """Each point's place in a flat grid that is a pixel larger on every side; points outside fall on that rim."""
    width, height = size.width(), size.height()
    place = (y + 1).clip(0, height + 1).astype(np.int32)
    place *= width + 2
    place += (x + 1).clip(0, width + 1).astype(np.int32)
    return place


def _grid(size: QSize) -> np.ndarray:
    return np.zeros((size.height() + 2, size.width() + 2), np.uint8)


def stamped(places: np.ndarray, codes: np.ndarray, size: QSize) -> np.ndarray:
    """For each pixel, 1 more than the code of the last point on it; 0 where there is none."""
    grid = _grid(size)
    grid.ravel()[places] = codes + np.uint8(1)
    return grid[1:-1, 1:-1]


def crowding(places: np.ndarray, size: QSize, levels: int) -> np.ndarray:
    """For each pixel, from 1 for a lone point to `levels` for the most crowded; 0 where there is none."""
    shape = size.height() + 2, size.width() + 2
    counts = np.bincount(places, minlength=shape[0] * shape[1]).reshape(shape)[1:-1, 1:-1]
    most = max(counts.max(initial=0), 8)
    lookup = np.r_[0, 1 + np.log(np.arange(1, most + 1)) / np.log(most) * (levels - 1)].astype(np.uint8)
    return lookup[counts]


def picture(grid: np.ndarray, colours: np.ndarray, large: bool) -> QImage:
    """Code 1 has the first of the (k, 3) colours. A point spreads over empty pixels: 2 across, or if `large` 3."""
    grid = np.array(grid)
    for view in (grid, grid.T, grid[::-1], grid.T[::-1])[: 4 if large else 2]:
        view[1:] += view[:-1] * (view[1:] == 0)
    table = np.r_[np.zeros((1, 4)), np.c_[colours[:, ::-1], np.ones(len(colours))] * 255].astype(np.uint8)
    pixels = table.view(np.uint32).ravel().take(grid)
    return pg.functions.ndarray_to_qimage(pixels, QImage.Format.Format_ARGB32_Premultiplied)


def inside(outline: QPolygonF, x: np.ndarray, y: np.ndarray, size: QSize) -> np.ndarray:
    """Which points lie within an outline and within the area."""
    mask = QImage(size, QImage.Format.Format_Grayscale8)
    mask.fill(0)
    with QPainter(mask) as painter:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(Qt.GlobalColor.white)
        painter.drawPolygon(outline, Qt.FillRule.WindingFill)
    grid = _grid(size)
    grid[1:-1, 1:-1] = pg.functions.ndarray_from_qimage(mask)
    return grid.ravel()[cells(x, y, size)] > 0
