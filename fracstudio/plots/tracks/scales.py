"""Scales and colours: the usual ones of a curve family, converted to a curve's unit and widened to its values."""

from __future__ import annotations

import tomllib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from math import ceil, dist, floor, log10, remainder
from typing import Any

import numpy as np
from PySide6.QtGui import QColor

from fracstudio.formatting import to_figures
from fracstudio.kinds.marks import Modelled, Points, Scaled
from fracstudio.model import units
from fracstudio.model.layout import Entry, Fill
from fracstudio.model.results import BandCurve
from fracstudio.model.table import Column
from fracstudio.plots.axes import round_step

STRAY_SHARE = 0.015
"""This share of a curve may run off each side of a usual scale before it is widened."""
FIT_STRAY_SHARE = 0.002
"""And this share off a scale that is fitted to the values."""
MOST_WIDENING = {False: 2.5, True: 0.5}
"""A linear or logarithmic scale is not widened for values further out than this many times its width."""
LARGEST_END = 1e30
POINT_COLOR, MODEL_COLOR = "#202020", "#d55e00"
TABLE_COLORS = (POINT_COLOR, "#cc79a7", "#009e73", "#a6761d")
"""Of the samples of a well's first table of a quantity, its second, and so on. No usual curve beside them has these."""
SPARE_COLORS = ("#0072b2", "#d55e00", "#009e73", "#882255", "#a6761d", "#6a5acd", "#202020")


@dataclass(frozen=True)
class Scale:
    left: float
    right: float
    logarithmic: bool = False

    def share(self, values: Any) -> Any:
        """0 at the left edge and 1 at the right. On a logarithmic scale, zero and less lie far off the low end."""
        if self.logarithmic:
            return np.log(np.maximum(values, 1e-300) / self.left) / np.log(self.right / self.left)
        return (values - self.left) / (self.right - self.left)

    def value(self, share: float) -> float:
        if self.logarithmic:
            return self.left * (self.right / self.left) ** share
        return self.left + share * (self.right - self.left)

    def converted(self, source: str, target: str) -> Scale:
        factor = units.convert(1.0, source, target)
        return replace(self, left=self.left * factor, right=self.right * factor)

    def grid(self) -> tuple[np.ndarray, np.ndarray]:
        """The shares of the main and the fine grid lines."""
        if not self.logarithmic:
            return np.array([0.5]), np.array([0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9])
        low, high = sorted((log10(self.left), log10(self.right)))
        shares = self.share(np.outer(10.0 ** np.arange(floor(low), ceil(high)), np.arange(1, 10)))
        inside = (shares > 1e-6) & (shares < 1 - 1e-6)
        return shares[:, 0][inside[:, 0]], shares[:, 1:][inside[:, 1:]]


@dataclass(frozen=True)
class Style:
    scale: Scale
    color: str
    dashed: bool = False
    fill: Fill = "none"
    symbols: bool = False
    """Samples are symbols, never joined, even where a file holds them as a curve."""


@dataclass(frozen=True)
class Usual:
    """How a family is drawn; see `resources/templates/families.toml`."""

    color: str = ""
    scale: Sequence[float] = ()
    dashed: bool = False
    fill: Fill = "none"
    group: str = ""
    track: str = ""
    width: float = 1.0


@cache
def usual_styles() -> dict[str, Usual]:
    table = tomllib.loads(files("fracstudio.resources").joinpath("templates/families.toml").read_text("utf-8"))
    on_tracks = {
        key: Usual(**style, track=track["key"], width=track["width"])
        for track in table["track"]
        for key, style in track["families"].items()
    }
    return on_tracks | {key: Usual(**style) for key, style in table["other"].items()}


def usual(column: Column) -> Usual:
    return usual_styles().get(column.family, Usual())


def _thinned(column: Column, positive: bool) -> np.ndarray:
    parts = (column.values, column.low, column.high) if isinstance(column, BandCurve) else (column.values,)
    kept = []
    for part in parts:
        rows = np.isfinite(part) & (part > 0) if positive else np.isfinite(part)
        stride = np.count_nonzero(rows) // 5000 + 1
        kept.append(part[::stride][rows[::stride]] if rows[::stride].any() else part[rows])
    return np.concatenate(kept).astype(float)


def bulk(column: Column, stray: float, positive: bool = False) -> np.ndarray:
    """The two values between which a column lies but for a stray share on each side; empty if it has none."""
    return np.quantile(values, [stray, 1 - stray]) if len(values := _thinned(column, positive)) else values


def fitted(values: np.ndarray, logarithmic: bool) -> Scale:
    """A scale with round ends that holds these values."""
    low, high = (float(values.min()), float(values.max())) if len(values) else (1.0, 1.0)
    if logarithmic:
        low = max(low, high * 1e-9)
        return Scale(10.0 ** floor(log10(low)), 10.0 ** max(ceil(log10(high)), floor(log10(low)) + 1), True)
    if high - low <= 1e-9 * abs(high):
        low, high = low - (abs(low) or 1) / 2, high + (abs(high) or 1) / 2
    step = round_step((high - low) / 8)
    return Scale(floor(low / step) * step, ceil(high / step) * step)


def styles(drawn: Sequence[tuple[Entry, Scaled]]) -> list[Style]:
    """The style of each column on one track: what the user set, and the usual for the rest."""
    groups = defaultdict(list)
    columns = [mark.column for _, mark in drawn]
    measured = {column.measured: column for column in columns if isinstance(column, BandCurve)}
    sampled = {name for name, band in measured.items() if not band.is_log}
    symbols = [
        not isinstance(mark.column, BandCurve)
        and (isinstance(mark, Points) or mark.column.kind.role == "core" or mark.column.name in sampled)
        for _, mark in drawn
    ]
    for number, (entry, mark) in enumerate(drawn):
        column = mark.column
        leader = measured.get(column.name, column)
        logarithmic = leader.kind.logarithmic if entry.logarithmic is None else entry.logarithmic
        groups[usual(leader).group or leader.family or leader.name, logarithmic].append(number)
    scales: dict[int, Scale] = {}
    for (_, logarithmic), numbers in groups.items():
        scales |= zip(numbers, _shared_scales([drawn[number] for number in numbers], logarithmic), strict=True)
    made = []
    for number, ((entry, mark), color) in enumerate(zip(drawn, _colors(drawn, symbols), strict=True)):
        like = Usual() if isinstance(mark, Modelled) else usual(mark.column)
        repeated = any(other.family == mark.column.family for other in columns[:number])
        dashed = like.dashed if entry.dashed is None else entry.dashed
        fill = entry.fill or ("none" if repeated else like.fill)
        made.append(Style(scales[number], color, dashed, fill, symbols[number]))
    return made


def _colors(drawn: Sequence[tuple[Entry, Scaled]], symbols: Sequence[bool]) -> list[str]:
    """A column whose usual colour is taken, or that has none, gets the one least like the others on its track."""
    colors = [""] * len(drawn)
    # Samples choose first, so that they keep their colour when a run adds a curve to their track.
    for number in sorted(range(len(drawn)), key=lambda number: not symbols[number]):
        entry, mark = drawn[number]
        if symbols[number]:
            own = TABLE_COLORS[mark.table_number % len(TABLE_COLORS)] if isinstance(mark, Points) else POINT_COLOR
        else:
            own = MODEL_COLOR if isinstance(mark, Modelled) else usual(mark.column).color
        colors[number] = entry.color or ("" if own in colors else own)

    def unlikeness(color: str) -> float:
        return min(
            (dist(*(bytes.fromhex(QColor(c).name()[1:]) for c in (color, other))) for other in colors if other),
            default=0,
        )

    for number in (number for number, color in enumerate(colors) if not color):
        colors[number] = max(SPARE_COLORS, key=unlikeness)
    return colors


def _shared_scales(group: Sequence[tuple[Entry, Scaled]], logarithmic: bool) -> list[Scale]:
    """Scales that stay comparable: all are widened by the same share, which keeps a crossover where it is."""
    starts = [_usual_scale(mark.column, logarithmic) for _, mark in group]
    reaches = [_reach(start, mark) if start else None for start, (_, mark) in zip(starts, group, strict=True)]
    shares = np.concatenate([[0, 1], *(reach for reach in reaches if reach is not None)])
    scales = []
    for (entry, mark), start, reach in zip(group, starts, reaches, strict=True):
        column = mark.column
        if chosen := _chosen_scale(entry, column, logarithmic):
            scales.append(chosen)
        elif start and reach is not None:
            scales.append(_widened(start, shares.min(), shares.max()))
        else:
            alike = [
                units.convert(
                    bulk(other.column, _stray(other, FIT_STRAY_SHARE), logarithmic), other.column.unit, column.unit
                )
                for _, other in group
                if units.convertible(other.column.unit, column.unit)
            ]
            scales.append(fitted(np.concatenate(alike), logarithmic))
    return scales


def _stray(mark: Scaled, share: float) -> float:
    """Samples are few, and each must show."""
    return 0.0 if isinstance(mark, Points) else share


def _reach(scale: Scale, mark: Scaled) -> np.ndarray | None:
    """The shares of a scale between which a column lies; None if most of it is far away."""
    shares = scale.share(_thinned(mark.column, scale.logarithmic))
    near = shares[np.abs(shares - 0.5) <= 0.5 + MOST_WIDENING[scale.logarithmic]]
    if 2 * len(near) < len(shares):
        return None
    stray = _stray(mark, STRAY_SHARE)
    return np.quantile(near, [stray, 1 - stray]) if len(near) else near


def _widened(scale: Scale, least: float, most: float) -> Scale:
    """By whole decades, or by tenths of a linear scale."""
    steps = abs(log10(scale.right / scale.left)) if scale.logarithmic else 10
    ends = scale.value(floor(least * steps + 1e-6) / steps), scale.value(ceil(most * steps - 1e-6) / steps)
    left, right = (to_figures(end if scale.logarithmic else round(end, 9), 3) for end in ends)
    return Scale(left, right, scale.logarithmic)


def _usual_scale(column: Column, logarithmic: bool) -> Scale | None:
    ends, kind = usual(column).scale, column.kind
    if not ends or logarithmic != kind.logarithmic:
        return None
    scale = Scale(ends[0], ends[1], logarithmic)
    if not units.convertible(kind.unit, column.unit):
        return None if column.unit else scale
    scale = scale.converted(kind.unit, column.unit)
    if abs(remainder(log10(units.convert(1.0, kind.unit, column.unit)), 1)) < 1e-9:
        return scale
    return Scale(to_figures(scale.left, 2), to_figures(scale.right, 2), logarithmic)  # 460 to 130 us/m


def _chosen_scale(entry: Entry, column: Column, logarithmic: bool) -> Scale | None:
    if not entry.scale or entry.scale[0] == entry.scale[1] or (logarithmic and min(entry.scale) < 1 / LARGEST_END):
        return None
    scale = Scale(*entry.scale, logarithmic)
    return scale.converted(entry.unit, column.unit) if units.convertible(entry.unit, column.unit) else scale
