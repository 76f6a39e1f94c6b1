"""What a crossplot or histogram shows: a point for each depth that has the values, and its colour."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from fracstudio.errors import InputError
from fracstudio.kinds import marks
from fracstudio.kinds.marks import DepthScale, Gauge, Line, Mark, Scaled
from fracstudio.lengths import shown_factor, shown_unit
from fracstudio.messages import tr
from fracstudio.model.lithology import RockClass
from fracstudio.model.logs import nearest_rows, usual_step
from fracstudio.model.well import Well
from fracstudio.plots.colouring import Colouring, by_number, sample
from fracstudio.plots.histograms import Distribution
from fracstudio.plots.pens import rgb
from fracstudio.plots.theme import Theme
from fracstudio.plots.tracks.columns import ColumnDrawing
from fracstudio.plots.tracks.drawing import figure
from fracstudio.plots.tracks.painters import drawing_of

MOST_CLASSES = 24
"""Further classes are grey."""


@dataclass(frozen=True)
class Axis:
    mark: Mark
    logarithmic: bool = False


@dataclass(frozen=True)
class Choice:
    """What to plot. With no `y` it is a histogram."""

    x: Axis
    y: Axis | None = None
    colour: Mark | None = None
    within: tuple[tuple[float, float], ...] = ((-np.inf, np.inf),)
    """Depths to take the points from: top in, base out."""
    classes: tuple[RockClass, ...] = ()
    depth_unit: str = ""
    """The unit in which depths were shown when it was chosen."""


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
    wells: tuple[Distribution, ...] = ()
    """Where several wells are shown, each one's x. Only the current well's points then have a depth."""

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
        if self.choice.y:  # A few spikes beyond the plot's edge would decide it.
            within = (self.x == self.x.clip(*bounds(self.x))) & (self.y == self.y.clip(*bounds(self.y)))
            x, y = self.x[within], self.y[within]
            return f"r = {np.corrcoef(x, y)[0, 1]:.2f}" if x.std() and y.std() else ""
        percentiles = np.percentile(self.x, [10, 50, 90])
        low, middle, high = map(figure, 10**percentiles if self.choice.x.logarithmic else percentiles)
        return tr("Median {middle}; 80 % from {low} to {high}", low=low, middle=middle, high=high)

    def wells_with(self, chosen: np.ndarray) -> list[str]:
        """The names of the wells that have any of the chosen points, from the one with most."""
        owners = np.repeat(np.arange(len(self.wells)), [len(each.values) for each in self.wells])
        counts = np.bincount(owners[chosen], minlength=len(self.wells))
        return [self.wells[row].name for row in np.argsort(-counts, kind="stable") if counts[row]]

    def among(self, depths: np.ndarray) -> np.ndarray:
        """Which points lie at these ascending depths."""
        return depths[np.searchsorted(depths, self.depth).clip(max=len(depths) - 1)] == self.depth


def can_be_axis(mark: Mark) -> bool:
    return isinstance(mark, Scaled | DepthScale)


def can_colour(mark: Mark) -> bool:
    return can_be_axis(mark) or isinstance(mark, Gauge | marks.Flag | marks.Blocks | marks.Pennants)


def is_logarithmic(mark: Mark | None) -> bool:
    return isinstance(mark, Scaled) and mark.column.kind.logarithmic


def title(mark: Mark, well: Well) -> str:
    return tr("Depth ({unit})", unit=shown_unit(well.depth_unit)) if isinstance(mark, DepthScale) else mark.heading


def points_of(well: Well, choice: Choice, theme: Theme) -> Points:
    """Where core samples take part there is a point for each, with the logs read at its depth."""
    axes = [axis for axis in (choice.x, choice.y) if axis]
    used = [*(axis.mark for axis in axes), choice.colour]
    tables = list({mark.source: mark.samples for mark in used if isinstance(mark, marks.Points)}.values())
    if len(tables) > 1:
        first, second = tables[0].name, tables[1].name
        raise InputError(
            tr("{first} and {second} are different samples. Choose columns of one.", first=first, second=second)
        )
    rows = np.argsort(tables[0].depth, kind="stable") if tables else None
    depth = well.depth if rows is None else tables[0].depth[rows]

    def values(mark: Mark, logarithmic: bool = False) -> np.ndarray:
        found = _numbers(mark, depth, rows, well)
        with np.errstate(all="ignore"):
            return np.log10(found) if logarithmic else found

    x, y = (values(axis.mark, axis.logarithmic) for axis in (axes[0], axes[-1]))
    kept = np.isfinite(x) & np.isfinite(y)
    kept &= np.any([(top <= depth) & (depth < base) for top, base in choice.within], axis=0)
    if (mark := choice.colour) is None:
        colouring = Colouring("", np.zeros(kept.sum(), np.uint8), rgb(theme.accent)[None])
    elif can_be_axis(mark) or isinstance(mark, Gauge | marks.Flag):
        colouring = by_number(title(mark, well), values(mark)[kept], is_logarithmic(mark), theme)
        colouring = replace(colouring, downward=isinstance(mark, DepthScale))
    else:
        column = drawing_of(mark, None, choice.classes)
        assert isinstance(column, ColumnDrawing)
        colouring = _by_class(column, depth[kept], theme)
    depth = _on_logs(depth[kept], well.depth) if tables else depth[kept]
    points = Points(choice, depth, x[kept], y[kept], colouring, theme)
    _ = points.drawn, points.summary  # worked out here, which may be on a worker
    return points


def _numbers(mark: Mark, depth: np.ndarray, sample_rows: np.ndarray | None, well: Well) -> np.ndarray:
    match mark:
        case marks.Points():
            return mark.column.values[sample_rows].astype(float)
        case Line():
            return mark.column.at(depth).values.astype(float, copy=False)
        case marks.Flag():
            return mark.curve.at(depth).values.astype(float, copy=False)
        case Gauge():
            return mark.curve().at(depth).values.astype(float, copy=False)
    return depth * shown_factor(well.depth_unit)


def _on_logs(depth: np.ndarray, logged: np.ndarray) -> np.ndarray:
    if not len(logged):
        return depth
    nearest = logged[nearest_rows(logged, depth)]
    return np.where(np.abs(nearest - depth) <= usual_step(logged) / 2 + 1e-9, nearest, depth)


def _by_class(column: ColumnDrawing, depth: np.ndarray, theme: Theme) -> Colouring:
    codes = column.codes_at(depth)
    counts = np.bincount(codes + 1, minlength=len(column.kinds) + 1)[1:]
    common = [code for code in np.argsort(-counts, kind="stable") if counts[code] and column.kinds[code].name]
    common = sorted(common[:MOST_CLASSES])
    lookup = np.zeros(len(counts) + 1, np.uint8)
    lookup[common] = np.arange(len(common)) + 1
    legend = tuple((column.kinds[code].title, column.kinds[code].color) for code in common)
    palette = np.array([rgb(theme.grid), *(rgb(colour) for _, colour in legend)])
    return Colouring(column.name, lookup[codes], palette, legend)


def bounds(values: np.ndarray) -> tuple[float, float]:
    """What the plot spans at first: all the values, but for spikes."""
    low, high = np.quantile(sample(values), [0.005, 0.995])
    low, high = max(values.min(), low - (high - low) / 4), min(values.max(), high + (high - low) / 4)
    return (low, high) if high > low else (values.min() - 0.5, values.max() + 0.5)
