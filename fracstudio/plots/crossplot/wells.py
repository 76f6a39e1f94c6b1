"""The points of several wells on one crossplot, coloured by well."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fracstudio.analyses.matching import Measure, best_match, match
from fracstudio.errors import InputError
from fracstudio.kinds import marks
from fracstudio.kinds.marks import DepthScale, Scaled
from fracstudio.lengths import shown_factor
from fracstudio.messages import shortened, tr, trn
from fracstudio.model import units
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.plots.colouring import CLASS_COLOURS, Colouring, class_colour
from fracstudio.plots.crossplot.points import Axis, Choice, Points, points_of
from fracstudio.plots.histograms import Distribution
from fracstudio.plots.pens import rgb
from fracstudio.plots.theme import Theme
from fracstudio.progress import Progress

MOST_POINTS = 500_000
"""Beyond this many in all, each well but the current one gives an even sample."""


def points_of_wells(
    project: Project, wells: Sequence[Well], current: Well, choice: Choice, zone: str, theme: Theme, progress: Progress
) -> Points:
    """What was chosen in the current well, and its like in the others, in the current well's units."""
    choice = replace(choice, colour=None)
    names, codes = _legend(wells, current, theme)
    parts, each_well = [], []
    for well, code in zip(progress.over(wells), codes, strict=True):
        if well is current:
            own = points_of(well, choice, theme)
            depth, x, y = own.depth, own.x, own.y
        else:
            x, y = _of_other(project, well, current, choice, zone, theme)
            step = len(x) * len(wells) // MOST_POINTS + 1
            depth, x, y = np.full(len(x[::step]), np.nan), x[::step].copy(), y[::step].copy()
        parts.append((depth, x, y, np.full(len(x), code + 1, np.uint8)))
        each_well.append(Distribution(well.name, x, names[code][1], bold=well is current))
    depth, x, y, coded = map(np.concatenate, zip(*parts, strict=True))
    palette = np.array([rgb(theme.grid), *(rgb(colour) for _, colour in names)])
    points = Points(choice, depth, x, y, Colouring(tr("Well"), coded, palette, names), theme, tuple(each_well))
    _ = points.drawn, points.summary  # worked out here, on the worker
    return points


def _legend(wells: Sequence[Well], current: Well, theme: Theme) -> tuple[tuple[tuple[str, str], ...], list[int]]:
    """Names with their colours, and each well's place among them. Of very many wells, only the current has a colour."""
    if len(wells) <= len(CLASS_COLOURS):
        return tuple((shortened(well.name), class_colour(n)) for n, well in enumerate(wells)), list(range(len(wells)))
    others = trn("{count:,} other well", "{count:,} other wells", len(wells) - 1)
    return ((shortened(current.name), theme.warning), (others, theme.muted)), [well is not current for well in wells]


def _of_other(
    project: Project, well: Well, current: Well, choice: Choice, zone: str, theme: Theme
) -> tuple[np.ndarray, np.ndarray]:
    """Empty if the well lacks a value or the zone."""
    nothing = np.empty(0), np.empty(0)
    within = tuple((span.top, span.base) for span in project.find_zone(well, zone)) if zone else choice.within
    chosen = [axis for axis in (choice.x, choice.y) if axis]
    try:
        axes = [axis for each in chosen if (axis := _like(each, current, well))]
        if len(axes) < len(chosen) or not within:
            return nothing
        found = points_of(well, Choice(axes[0], axes[1] if choice.y else None, within=within), theme)
        x, y = (_as_current(v, axis, well, current) for v, axis in ((found.x, axes[0]), (found.y, axes[-1])))
    except InputError:  # A unit does not convert, or the values are of two tables of samples.
        return nothing
    return x, y


def _like(axis: Axis, current: Well, well: Well) -> Axis | None:
    """The curve that stands for a family goes with the one that does so in the other well, and any other by name."""
    mark = axis.mark
    if not isinstance(mark, Scaled):
        return axis
    measure = Measure.of(mark.column)
    if isinstance(mark, marks.Points):
        for samples in well.samples:
            if (column := best_match(measure, samples.table.columns)) and not column.is_text:
                column = replace(column, values=measure.values_of(column, well))
                return replace(axis, mark=replace(mark, source=samples, samples=samples, column=column))
        return None
    if measure.family and mark.column is current.preferred_curve(measure.family):
        curve = well.preferred_curve(measure.family)
    else:
        (curve,) = match(well, [measure])
    if curve is None:
        return None
    return replace(axis, mark=replace(mark, column=replace(curve, values=measure.values_of(curve, well))))


def _as_current(values: np.ndarray, axis: Axis, well: Well, current: Well) -> np.ndarray:
    """Depths, which each well shows in its own unit, in the current well's."""
    if not isinstance(axis.mark, DepthScale) or well.depth_unit == current.depth_unit:
        return values
    if not units.convertible(well.depth_unit, current.depth_unit):
        raise InputError(tr("{unit} is not a unit of length.", unit=well.depth_unit))
    factor = units.convert(1.0, well.depth_unit, current.depth_unit)
    factor *= shown_factor(current.depth_unit) / shown_factor(well.depth_unit)
    return values + np.log10(factor) if axis.logarithmic else values * factor
