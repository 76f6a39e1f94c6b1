"""What a crossplot or histogram shows: a point for each depth that has the values, and its colour."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from fracstudio.errors import InputError
from fracstudio.model.lithology import RockClass
from fracstudio.model.logs import Curve, Samples, nearest_rows, usual_step
from fracstudio.model.table import Column
from fracstudio.model.well import Well
from fracstudio.plots.axes import log_ticks
from fracstudio.plots.colouring import Colouring, by_value
from fracstudio.plots.pens import rgb
from fracstudio.plots.theme import Theme
from fracstudio.plots.tracks.columns import ColumnDrawing
from fracstudio.plots.tracks.contents import DEPTH, Content, confidence_curve, draw

MOST_CLASSES = 24
"""Further classes are grey."""


@dataclass(frozen=True)
class Axis:
    content: Content
    logarithmic: bool = False


@dataclass(frozen=True)
class Choice:
    """What to plot. With no `y` it is a histogram."""

    x: Axis
    y: Axis | None = None
    colour: Content | None = None
    within: tuple[tuple[float, float], ...] = ((-np.inf, np.inf),)
    """Depths to take the points from: top in, base out."""
    classes: tuple[RockClass, ...] = ()


@dataclass(frozen=True, eq=False)
class Points:
    """By ascending depth. On a logarithmic axis the values are their logarithms."""

    choice: Choice
    depth: np.ndarray
    """For core samples, the nearest logged depth."""
    x: np.ndarray
    y: np.ndarray
    colouring: Colouring
    theme: Theme

    @cached_property
    def mixed(self) -> np.ndarray:
        """The order of drawing: shuffled, or the deepest rock would hide the rest."""
        return np.random.default_rng(0).permutation(len(self.depth))

    @cached_property
    def drawn(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """An origin, then x and y from it in single precision and the colour codes, in the order of drawing."""
        origin = np.array([np.median(v[:: len(v) // 999 + 1]) if len(v) else 0 for v in (self.x, self.y)])
        x, y = ((v - at).clip(-1e30, 1e30).astype(np.float32) for v, at in zip((self.x, self.y), origin, strict=True))
        return origin, x[self.mixed], y[self.mixed], self.colouring.codes[self.mixed]

    @cached_property
    def summary(self) -> str:
        if len(self.x) < 3 or not (self.x.std() and self.y.std()):
            return ""
        if self.choice.y:
            return f"r = {np.corrcoef(self.x, self.y)[0, 1]:.2f}"
        marks = np.percentile(self.x, [10, 50, 90])
        return "P10 {:.4g}, P50 {:.4g}, P90 {:.4g}".format(*(10**marks if self.choice.x.logarithmic else marks))

    def among(self, depths: np.ndarray) -> np.ndarray:
        """Which points lie at these ascending depths."""
        return depths[np.searchsorted(depths, self.depth).clip(max=len(depths) - 1)] == self.depth


def can_be_axis(content: Content) -> bool:
    return content.column is not None or content.key == DEPTH.key


def can_colour(content: Content) -> bool:
    return content.key[0] not in ("tadpoles", "answers")


def title(content: Content, well: Well) -> str:
    return f"Depth ({well.depth_unit})" if content.key == DEPTH.key else content.title


def points_of(well: Well, choice: Choice, theme: Theme) -> Points:
    """Where core samples take part there is a point for each, with the logs read at its depth."""
    axes = [axis for axis in (choice.x, choice.y) if axis]
    used = [axis.content for axis in axes] + [choice.colour] * bool(choice.colour)
    tables = list({content.data: None for content in used if content and isinstance(content.data, Samples)})
    if len(tables) > 1:
        raise InputError(f"{tables[0].name} and {tables[1].name} are different samples. Choose columns of one.")
    rows = np.argsort(tables[0].depth, kind="stable") if tables else None
    depth = well.depth if rows is None else tables[0].depth[rows]

    def values(content: Content, logarithmic: bool = False) -> np.ndarray:
        found = _numbers(content, depth, rows)
        with np.errstate(all="ignore"):
            return np.log10(found) if logarithmic else found

    x, y = (values(axis.content, axis.logarithmic) for axis in (axes[0], axes[-1]))
    kept = np.isfinite(x) & np.isfinite(y)
    kept &= np.any([(top <= depth) & (depth < base) for top, base in choice.within], axis=0)
    if (content := choice.colour) is None:
        colouring = Colouring("", np.zeros(kept.sum(), np.uint8), rgb(theme.accent)[None])
    elif can_be_axis(content) or content.key[0] == "confidence":
        colouring = _by_number(title(content, well), values(content)[kept], content.column, theme)
    else:
        column = draw(content, None, choice.classes)
        assert isinstance(column, ColumnDrawing)
        colouring = _by_class(column, depth[kept], theme)
    depth = _on_logs(depth[kept], well.depth) if tables else depth[kept]
    points = Points(choice, depth, x[kept], y[kept], colouring, theme)
    _ = points.drawn, points.summary  # worked out here, which may be on a worker
    return points


def _numbers(content: Content, depth: np.ndarray, sample_rows: np.ndarray | None) -> np.ndarray:
    if content.key == DEPTH.key:
        return depth
    if isinstance(content.data, Samples) and content.column:
        return content.column.values[sample_rows].astype(float)
    curve = content.data if isinstance(content.data, Curve) else confidence_curve(content.data)
    return curve.at(depth).values.astype(float, copy=False)


def _on_logs(depth: np.ndarray, logged: np.ndarray) -> np.ndarray:
    if not len(logged):
        return depth
    nearest = logged[nearest_rows(logged, depth)]
    return np.where(np.abs(nearest - depth) <= usual_step(logged) / 2 + 1e-9, nearest, depth)


def _by_number(heading: str, values: np.ndarray, column: Column | None, theme: Theme) -> Colouring:
    if not (column and column.kind.logarithmic):
        return by_value(heading, values, theme)
    colouring = by_value(heading, np.log10(np.where(values > 0, values, np.nan)), theme)
    places, logarithms = np.array([(at, float(text)) for at, text in colouring.ticks]).T
    span, low = np.polyfit(places, logarithms, 1) if len(places) > 1 else (1, logarithms[0] - places[0])
    return replace(colouring, ticks=tuple(((at - low) / span, text) for at, text in log_ticks(low, low + span, 8)))


def _by_class(column: ColumnDrawing, depth: np.ndarray, theme: Theme) -> Colouring:
    codes = column.codes_at(depth)
    counts = np.bincount(codes + 1, minlength=len(column.kinds) + 1)[1:]
    common = [code for code in np.argsort(-counts, kind="stable") if counts[code] and column.kinds[code].name]
    common = sorted(common[:MOST_CLASSES])
    lookup = np.zeros(len(counts) + 1, np.uint8)
    lookup[common] = np.arange(len(common)) + 1
    legend = tuple((column.kinds[code].name, column.kinds[code].color) for code in common)
    palette = np.array([rgb(theme.grid), *(rgb(colour) for _, colour in legend)])
    return Colouring(column.name, lookup[codes], palette, legend)
