"""The steps that mend a curve. Each declares its settings, so it has a form, flags and keywords."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, NamedTuple

import numpy as np

from fracstudio.algorithms import mending
from fracstudio.analyses.inputs import Input
from fracstudio.analyses.matching import Measure
from fracstudio.analyses.petrophysics.logs import neutron_scale
from fracstudio.analyses.settings import Settings, setting
from fracstudio.errors import InputError
from fracstudio.formats.interpret.splicing import Splicer
from fracstudio.formatting import number
from fracstudio.lengths import Length
from fracstudio.messages import joined, tr, trn
from fracstudio.model import units
from fracstudio.model.logs import GAP_STEPS, Curve, usual_step
from fracstudio.model.project import Project
from fracstudio.model.well import Well

FEWEST_TO_DESPIKE = 7
"""Samples in a window. The median absolute deviation of fewer is mostly chance."""
MOST_IN_A_WINDOW = 501


class Mended(NamedTuple):
    curve: Curve
    account: str
    """What the step did, in a sentence or two."""


@dataclass(frozen=True, kw_only=True)
class Step(Settings):
    key: ClassVar[str]
    title: ClassVar[str]
    help: ClassVar[str]
    suits_any_well: ClassVar[bool] = False
    """Whether it holds no depth, and so can be done on many wells at once."""

    def settled(self, field: Project, well: Well, curve: Curve) -> Step:
        """With ids for names and every automatic choice made, as the recipe keeps it."""
        return self

    def with_depths_times(self, size: float) -> Step:
        """The same step, for a well whose depths are in another unit."""
        return self.with_values(self.depths_times(self.to_values(), size))

    def inputs(self, field: Project, well: Well) -> Iterator[Input]:
        """What it reads besides the curve."""
        yield from ()

    def apply(self, field: Project, well: Well, curve: Curve) -> Mended:
        raise NotImplementedError


def to_scale(curve: Curve) -> np.ndarray:
    """The values as they are averaged: resistivity and permeability by their logarithm."""
    values = np.where(curve.present, curve.values, np.nan).astype(float)
    return np.log10(np.where(values > 0, values, np.nan)) if Measure.of(curve).logarithmic else values


def with_scaled(curve: Curve, scaled: np.ndarray, rows: np.ndarray) -> Curve:
    """With new values, given as `to_scale` has them, in these rows. The other rows stay exactly as they are."""
    values = curve.wrapped(Measure.of(curve).from_scale(scaled))
    return replace(curve, values=np.where(rows & np.isfinite(scaled), values, curve.values))


def other_curves(_field: Project, well: Well, _step: Settings) -> list[str]:
    return [curve.name for curve in well.curves if not (curve.is_label or curve.mends) and curve.count]


def named_curve(well: Well, name: str) -> Curve:
    """A mended curve is known by its import."""
    return well.original_of(well.curve(name))


def other_run(well: Well, curve: Curve) -> Curve | None:
    """The longest imported curve of the same family, from another file if there is one."""
    own = well.original_of(curve)
    alike = [c for c in well.imported_curves if c.family and c.family == own.family and c is not own and c.count]
    alike = [each for each in alike if not each.is_text]
    return max(alike, key=lambda c: (c.source != own.source, -c.rank, c.coverage.thickness), default=None)


@dataclass(frozen=True, kw_only=True)
class OnInterval(Step):
    top: float | None = setting(None, tr("Top"), tr("Where the interval starts."), is_depth=True, blank=tr("the top"))
    base: float | None = setting(None, tr("Base"), tr("Where the interval ends."), is_depth=True, blank=tr("the base"))

    def rows(self, curve: Curve) -> np.ndarray:
        top, base = -np.inf if self.top is None else self.top, np.inf if self.base is None else self.base
        if base < top:
            raise InputError(tr("The base must lie below the top."))
        return (curve.depth >= top) & (curve.depth <= base)

    def where(self, well: Well, curve: Curve) -> str:
        if self.top is None and self.base is None:
            return tr("the whole curve")
        ends = curve.depth[0] if self.top is None else self.top, curve.depth[-1] if self.base is None else self.base
        top, base = (Length(float(end), well.depth_unit) for end in ends)
        return tr("{top:.2n} to {base:.2f}", top=top, base=base)

    def rows_with_values(self, well: Well, curve: Curve) -> np.ndarray:
        rows = self.rows(curve) & curve.present
        if not rows.any():
            raise InputError(tr("{curve} has no values in {where}.", curve=curve.name, where=self.where(well, curve)))
        return rows


@dataclass(frozen=True, kw_only=True)
class Blank(OnInterval):
    key, title = "blank", tr("Blank")
    help = tr("Removes the values of an interval, such as casing or a washout.")

    def apply(self, field: Project, well: Well, curve: Curve) -> Mended:
        if self.top is None and self.base is None:
            raise InputError(tr("Give the top or the base of the interval."))
        rows = self.rows_with_values(well, curve)
        if rows.sum() == curve.count:
            raise InputError(tr("That would leave nothing of {curve}. Remove the curve instead.", curve=curve.name))
        account = tr("Blanked {where}.", where=self.where(well, curve))
        return Mended(replace(curve, values=np.where(rows, np.nan, curve.values)), account)


@dataclass(frozen=True, kw_only=True)
class Bridge(OnInterval):
    key, title = "bridge", tr("Bridge")
    help = tr("Draws a straight line across an interval, between the values above and below it.")

    def apply(self, field: Project, well: Well, curve: Curve) -> Mended:
        if self.top is None or self.base is None:
            raise InputError(tr("Give the top and the base of the interval."))
        known = np.isfinite(to_scale(curve)) & ~self.rows(curve)
        above, below = curve.depth[known & (curve.depth < self.top)], curve.depth[known & (curve.depth > self.base)]
        if not (len(above) and len(below)):
            raise InputError(tr("A bridge needs values of {curve} above and below the interval.", curve=curve.name))
        ends = to_scale(curve)[known][len(above) - 1 : len(above) + 1]
        if curve.turn:
            ends = np.unwrap(ends, period=curve.turn)
        curve = _without_gaps(curve, self.top, self.base)
        rows = self.rows(curve)
        if not rows.any():
            raise InputError(tr("The interval holds no sample of {curve}.", curve=curve.name))
        line = np.interp(curve.depth, [above[-1], below[0]], ends)
        return Mended(with_scaled(curve, line, rows), tr("Bridged {where}.", where=self.where(well, curve)))


def _without_gaps(curve: Curve, top: float, base: float) -> Curve:
    """With blank rows at the usual step, where the file has no rows between these depths."""
    depth, step = curve.depth, usual_step(curve.depth)
    gaps = np.flatnonzero((np.diff(depth) > GAP_STEPS * step) & (depth[1:] > top) & (depth[:-1] < base))
    if not len(gaps):
        return curve
    new = np.concatenate([np.arange(depth[row] + step, depth[row + 1] - step / 2, step) for row in gaps])
    rows = np.searchsorted(depth, new)
    return replace(curve, depth=np.insert(depth, rows, new), values=np.insert(curve.values.astype(float), rows, np.nan))


def _window(well: Well, curve: Curve, metres: float, fewest: int) -> float:
    """In the well's unit of depth, and long enough to hold the `fewest` samples."""
    window, step = well.from_metres(metres), usual_step(curve.depth)
    if window > MOST_IN_A_WINDOW * step:
        raise InputError(tr("The window holds over {most} samples. Make it shorter.", most=MOST_IN_A_WINDOW))
    return max(window, (fewest - 0.5) * step)


@dataclass(frozen=True, kw_only=True)
class Despike(OnInterval):
    key, title, suits_any_well = "despike", tr("Despike"), True
    help = tr("Replaces narrow spikes by the rolling median. Thin coals and fractures can look like spikes.")

    window: float = setting(1.5, tr("Window"), tr("The length of the rolling median."), unit="m", low=0, high=50)
    threshold: float = setting(
        3.0,
        tr("Threshold (deviations)"),
        tr("How many robust standard deviations a spike is from the median."),
        low=1,
        high=100,
    )
    widest: int = setting(2, tr("Widest spike (samples)"), tr("Whatever is wider is a bed."), low=1, high=50)

    def apply(self, field: Project, well: Well, curve: Curve) -> Mended:
        # A median is that of the rock only while the spike is the smaller part of the window.
        window = _window(well, curve, self.window, max(FEWEST_TO_DESPIKE, 2 * self.widest + 3))
        found, median = mending.spikes(curve.depth, to_scale(curve), window, self.threshold, self.widest, curve.turn)
        found &= self.rows_with_values(well, curve)
        account = trn(
            "Despiked {where}: {count:,} sample was replaced.",
            "Despiked {where}: {count:,} samples were replaced.",
            int(found.sum()),
            where=self.where(well, curve),
        )
        return Mended(with_scaled(curve, median, found), account)


@dataclass(frozen=True, kw_only=True)
class Smooth(OnInterval):
    key, title, suits_any_well = "smooth", tr("Smooth"), True
    help = tr("Takes a running mean: of the logarithm for resistivity, and of the direction for angles.")

    window: float = setting(0.75, tr("Window"), tr("The length of the running mean."), unit="m", low=0, high=50)

    def apply(self, field: Project, well: Well, curve: Curve) -> Mended:
        window, values = _window(well, curve, self.window, 3), to_scale(curve)
        if curve.turn:
            means = mending.running_direction(curve.depth, values, window, curve.turn)
        else:
            means = mending.running_mean(curve.depth, values, window)
        account = tr(
            "Smoothed {where} over {window:.2f}.", where=self.where(well, curve), window=Length(window, well.depth_unit)
        )
        return Mended(with_scaled(curve, means, self.rows_with_values(well, curve)), account)


@dataclass(frozen=True, kw_only=True)
class Splice(Step):
    key, title = "splice", tr("Splice")
    help = tr("Goes over to another run's curve at a depth.")

    other: str = setting("", tr("Other curve"), tr("The curve to go over to."), options=other_curves)
    depth: float | None = setting(
        None, tr("Depth"), tr("Where the curves meet. By default, where this one ends."), is_depth=True
    )
    side: Literal["", "above", "below"] = setting(
        "",
        tr("Use it"),
        tr("On which side of the depth the other curve is used. By default, where it reaches further."),
        titles={"above": tr("above"), "below": tr("below")},
    )
    other_id: str = setting("", tr("Other curve"), tr("Its id, which a new name does not change."), hidden=True)

    def second_curve(self, well: Well, curve: Curve) -> Curve | None:
        if self.other_id:
            return well.curve_by_id(self.other_id)
        return named_curve(well, self.other) if self.other else other_run(well, curve)

    def settled(self, field: Project, well: Well, curve: Curve) -> Step:
        other = self.second_curve(well, curve)
        if other is None or other.id in (curve.id, curve.mends) or other.is_text or not other.count:
            raise InputError(tr("Choose another curve to splice to {curve}.", curve=curve.name))
        own, theirs = curve.coverage, well.in_use(other).coverage
        side = self.side or ("above" if own.top - theirs.top > theirs.base - own.base else "below")
        end = own.top if side == "above" else own.base + own.step / 2
        return replace(self, other_id=other.id, side=side, depth=end if self.depth is None else self.depth)

    def inputs(self, field: Project, well: Well) -> Iterator[Input]:
        yield Input.curve(well, well.in_use(well.curve_by_id(self.other_id)))

    def apply(self, field: Project, well: Well, curve: Curve) -> Mended:
        assert self.depth is not None
        other, is_below = well.in_use(well.curve_by_id(self.other_id)), self.side == "below"
        names = {"curve": curve.name, "other": other.name}
        if not units.convertible(other.unit, curve.unit):
            raise InputError(tr("{curve} and {other} are in units that do not convert.", **names))
        if curve.family == "neutron" and len({neutron_scale(curve), neutron_scale(other)} - {""}) > 1:
            raise InputError(tr("{curve} and {other} are scaled to different matrices.", **names))
        kept = _part(curve, (curve.depth < self.depth) == is_below)
        added = _part(other, (other.depth >= self.depth) == is_below)
        depth = Length(self.depth, well.depth_unit)
        spliced = Splicer().spliced(kept, added) if min(kept.count, added.count) > 1 else None
        if spliced is None:
            raise InputError(
                tr("{curve} and {other} must each have values on their side of {depth:.2f}.", depth=depth, **names)
            )
        upper, lower = (kept, added) if is_below else (added, kept)
        ends = (part.in_unit(curve.unit)[part.present][row] for part, row in ((upper, -1), (lower, 0)))
        if is_below:
            account = tr("Spliced to {other} below {depth:.2f}.", other=other.name, depth=depth)
        else:
            account = tr("Spliced to {other} above {depth:.2f}.", other=other.name, depth=depth)
        step = tr("At the joint it goes from {upper} to {lower}.", upper=number(next(ends)), lower=number(next(ends)))
        return Mended(spliced, joined([account, step]))


def _part(curve: Curve, rows: np.ndarray) -> Curve:
    return replace(curve, depth=curve.depth[rows], values=curve.values[rows])
