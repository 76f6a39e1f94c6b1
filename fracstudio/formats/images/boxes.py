"""Where the columns of core lie in a photograph, and which depths each shows."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from fracstudio.errors import InputError
from fracstudio.messages import tr
from fracstudio.model import units

MOST_COLUMNS = 30
WIDEST_CORE = 0.25
"""Metres. A picture that would be wider at the length of its depths shows more than one column."""
SLENDER = 6
"""A picture that is so many times longer than wide is no box."""
FULL = 0.9
"""A box with less than this share of the usual length of core is partly empty."""
LEEWAY = 0.1
"""Marks may overlap by this share of a column, since they are drawn by hand."""


class Area(NamedTuple):
    """In shares of the picture's width and height, from its top left corner."""

    left: float
    top: float
    right: float
    bottom: float

    def pixels(self, width: int, height: int) -> tuple[int, int, int, int]:
        left, top = min(round(self.left * width), width - 1), min(round(self.top * height), height - 1)
        return left, top, max(round(self.right * width), left + 1), max(round(self.bottom * height), top + 1)

    def shared_with(self, other: Area) -> float:
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return max(across, 0) * max(down, 0)


WHOLE = Area(0, 0, 1, 1)


class Cut(NamedTuple):
    area: Area
    top: float
    base: float
    filled: float = 1.0
    """The share of the column, from its top, that holds core."""


def is_one_column(size: tuple[int, int], length: float, unit: str) -> bool:
    """With no unit, a slender picture may be in feet."""
    slenderness = max(size) / min(size)
    unit = unit or ("ft" if slenderness >= SLENDER else "m")
    return units.convert(length, unit, "m") / slenderness <= WIDEST_CORE


def divided(area: Area, count: int, size: tuple[int, int]) -> list[Area]:
    """Into equal columns that run along its longer side, from the top or the left."""
    if (area.right - area.left) * size[0] > (area.bottom - area.top) * size[1]:
        edges = np.linspace(area.top, area.bottom, count + 1).tolist()
        return [area._replace(top=start, bottom=end) for start, end in pairwise(edges)]
    edges = np.linspace(area.left, area.right, count + 1).tolist()
    return [area._replace(left=start, right=end) for start, end in pairwise(edges)]


def marked(box: str, size: tuple[int, int]) -> list[Area]:
    """From a count of equal columns, or from "left,top,right,bottom; ..." for each in the order of depth."""
    if box.strip().isdecimal() and 0 < int(box) <= MOST_COLUMNS:
        return divided(WHOLE, int(box), size)
    try:
        areas = [Area(*map(float, each.split(","))) for each in box.split(";") if each.strip()]
    except (TypeError, ValueError):
        areas = []
    is_inside = all(0 <= area.left < area.right <= 1 and 0 <= area.top < area.bottom <= 1 for area in areas)
    if not (is_inside and 0 < len(areas) <= MOST_COLUMNS):
        raise InputError(
            tr(
                "Give a box as its number of columns, up to {most}, or as left,top,right,bottom of each, "
                "from 0 to 1, with ; between columns. '{box}' is neither.",
                most=MOST_COLUMNS,
                box=box,
            )
        )
    for number, area in enumerate(areas):
        for earlier, other in enumerate(areas[:number]):
            if area.shared_with(other) > LEEWAY * area.shared_with(area):
                raise InputError(
                    tr("The marks of columns {first} and {second} overlap.", first=earlier + 1, second=number + 1)
                )
    return areas


def as_text(areas: Sequence[Area]) -> str:
    return "; ".join(",".join(f"{edge:.4f}" for edge in area) for area in areas)


def cuts(areas: Sequence[Area], size: tuple[int, int], top: float, base: float, usual: float) -> list[Cut]:
    """The depths are shared out by the columns' lengths. The last box of a run is filled as far as its core goes."""
    boxes = np.array([area.pixels(*size) for area in areas])
    lengths = (boxes[:, 2:] - boxes[:, :2]).max(axis=1)
    room = usual if len(areas) > 1 and base - top < FULL * usual else base - top
    edges = (top + room * np.r_[0, np.cumsum(lengths)] / lengths.sum()).round(9).tolist()
    return [
        Cut(area, start, min(end, base), min((base - start) / (end - start), 1))
        for area, start, end in zip(areas, edges, edges[1:], strict=False)
        if base - start > 0.005 * (end - start)
    ]
