"""The pay summation: samples added up by zone, along the hole and in true vertical thickness (TVT).

The quick look and Classify pay both sum up here. They differ only in which rock they call pay.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fracstudio.analyses.inputs import Input
from fracstudio.analyses.petrophysics.parameters import WHOLE_WELL
from fracstudio.lengths import Length
from fracstudio.messages import tr
from fracstudio.model import units
from fracstudio.model.intervals import Intervals, runs
from fracstudio.model.logs import usual_step
from fracstudio.model.project import Project
from fracstudio.model.results import Note
from fracstudio.model.table import Column, Page
from fracstudio.model.vertical import subsea_depth, true_vertical_depth, vertical_source
from fracstudio.model.well import Well
from fracstudio.model.zones import Span

SUMMARY = Page("summary", tr("Pay summary"), main=True)
NOTABLE_CLIMB = 1.0
"""In metres."""
NOTABLE_SLANT = 0.005
"""The share by which a hole 6 degrees from the vertical is longer than it is deep."""


class Slices(NamedTuple):
    """One value for each slice of a hole. The flags are 1, 0, or NaN where unknown."""

    reservoir: np.ndarray
    pay: np.ndarray
    porosity: np.ndarray
    sw: np.ndarray
    permeability: np.ndarray


class Sums(NamedTuple):
    """One value for each row of a summary. Means are of the net pay, and Sw's is by pore volume."""

    gross: np.ndarray
    reservoir: np.ndarray
    pay: np.ndarray
    unknown: np.ndarray
    porosity: np.ndarray
    sw: np.ndarray
    hydrocarbon: np.ndarray
    kh: np.ndarray


class Hole:
    """A well cut into slices, at the edges of its samples, its zones and any layers.

    A sample that a top divides thus counts in each zone by its share. `spans` are the rows of a summary: each zone as
    far as there are logs or layers, and last the whole well.
    """

    def __init__(self, field: Project, well: Well, layers: Intervals | None = None) -> None:
        self.well, depth = well, well.depth
        layer_ends = np.r_[layers.top, layers.base] if layers else np.empty(0)
        step = usual_step(depth)
        # A layer that was picked from the logs may overhang them by half a sample, which adds no hole.
        beyond = (layer_ends < depth[0] - step) | (layer_ends > depth[-1] + step) if len(depth) else slice(None)
        ends = np.r_[layer_ends[beyond], depth[:1], depth[-1:]]
        whole = Span(WHOLE_WELL, ends.min(), ends.max())
        within = [Span(zone, max(top, whole.top), min(base, whole.base)) for zone, top, base in field.zones_of(well)]
        self.spans = [*(span for span in within if span.base - span.top > step), whole]
        self.span_ends = np.array([(span.top, span.base) for span in self.spans])

        tops, bases, _ = runs(depth, np.arange(len(depth)), np.ones(len(depth), bool))
        self.edges = np.unique(np.r_[tops, bases, layer_ends, self.span_ends.ravel()].clip(whole.top, whole.base))
        self.middles, self.along = (self.edges[:-1] + self.edges[1:]) / 2, np.diff(self.edges)
        rows = np.searchsorted(tops, self.middles) - 1
        self.rows = np.where(self.middles < np.append(bases, -np.inf)[rows], rows, -1)
        """The sample that each slice belongs to, or -1."""
        self.first, self.stop = np.searchsorted(self.edges, self.span_ends).T
        """The slices of each span."""

    @cached_property
    def descent(self) -> np.ndarray:
        """How far down each slice goes; NaN where no survey says."""
        if not vertical_source(self.well):
            return np.full(len(self.along), np.nan)
        return np.diff(true_vertical_depth(self.well, self.edges))

    def sliced(self, log: np.ndarray | None) -> np.ndarray:
        """A log on `well.depth` as one value a slice."""
        return np.full(len(self.rows), np.nan) if log is None else np.append(log, np.nan)[self.rows]

    def total(self, values: np.ndarray) -> np.ndarray:
        """The sum over each span's slices."""
        return np.array([values[first:stop].sum() for first, stop in zip(self.first, self.stop, strict=True)])

    def thickness_in(self, layers: Intervals, where: np.ndarray) -> np.ndarray:
        """For each of the layers that the hole was cut at, the thickness of the chosen slices."""
        above = np.r_[0, np.cumsum(self.along * where)]
        return (np.interp(layers.base, self.edges, above) - np.interp(layers.top, self.edges, above)).round(6)

    def sums(self, rock: Slices, vertical: bool = False) -> Sums:
        if vertical and not vertical_source(self.well):
            return Sums(*np.full((len(Sums._fields), len(self.spans)), np.nan))
        thickness = np.abs(self.descent) if vertical else self.along

        def net(flags: np.ndarray) -> np.ndarray:
            """Unknown, and not 0, in a zone of which nothing is known."""
            return np.where(self.total(np.isfinite(flags)), self.total(np.where(flags == 1, thickness, 0)), np.nan)

        def mean(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
            known = (rock.pay == 1) & np.isfinite(values)
            weight = self.total(np.where(known, weights, 0))
            return self.total(np.where(known, values * weights, 0)) / np.where(weight > 0, weight, np.nan)

        pay, porosity = net(rock.pay), mean(rock.porosity, thickness)
        has_pores = np.isfinite(rock.porosity[rock.pay == 1]).any()
        sw = mean(rock.sw, thickness * np.nan_to_num(rock.porosity) if has_pores else thickness)
        hydrocarbon = np.where(pay == 0, 0, pay * porosity * (1 - sw))
        kh = np.where(pay == 0, 0, pay * mean(rock.permeability, thickness))
        unknown = self.total(np.where(np.isnan(rock.pay), thickness, 0))
        sums = self.total(thickness), net(rock.reservoir), pay, unknown, porosity, sw, hydrocarbon, kh
        return Sums(*np.round(sums, 6))

    def zone_column(self) -> Column:
        return Column.titled(tr("Zone"), [span.zone.name for span in self.spans])


def columns(hole: Hole, rock: Slices, along: Sums) -> dict[str, Column]:
    """Every column of a summary, by key, with the most wanted first."""
    well, unit = hole.well, hole.well.depth_unit
    vertical = hole.sums(rock, vertical=True)
    (top, base), gross = hole.span_ends.round(6).T, np.where(along.gross > 0, along.gross, np.nan)
    surveyed = vertical_source(well) is not None
    subsea = subsea_depth(well, top).round(2) if surveyed else np.full(len(top), np.nan)
    return {
        "zone": hole.zone_column(),
        "gross": Column.titled(tr("Gross"), along.gross, unit),
        "reservoir": Column.titled(tr("Net reservoir"), along.reservoir, unit),
        "pay": Column.titled(tr("Net pay"), along.pay, unit),
        "unknown": Column.titled(tr("Unknown"), along.unknown, unit),
        "porosity": Column.titled(tr("Porosity"), along.porosity, "v/v"),
        "sw": Column.titled(tr("Sw"), along.sw, "v/v"),
        "hydrocarbon": Column.titled(tr("Hydrocarbon column"), along.hydrocarbon, unit),
        "kh": _kh(tr("kh"), along.kh, unit),
        "vertical gross": Column.titled(tr("Vertical gross"), vertical.gross, unit),
        "vertical pay": Column.titled(tr("Vertical net pay"), vertical.pay, unit),
        "vertical reservoir": Column.titled(tr("Vertical net reservoir"), vertical.reservoir, unit),
        "vertical unknown": Column.titled(tr("Vertical unknown"), vertical.unknown, unit),
        "vertical hydrocarbon": Column.titled(tr("Vertical hydrocarbon column"), vertical.hydrocarbon, unit),
        "vertical kh": _kh(tr("Vertical thickness kh"), vertical.kh, unit),
        "ratio": Column.titled(tr("Net-to-gross"), along.pay / gross, "v/v"),
        "top": Column.titled(tr("Top"), top, unit),
        "base": Column.titled(tr("Base"), base, unit),
        "subsea": Column.titled(tr("Top TVDSS"), subsea, unit),
        "survey": Column.titled(tr("Survey"), [_coverage(surveyed, each) for each in vertical.gross]),
    }


def vertically(hole: Hole, rock: Slices) -> str:
    """A sentence to follow one that gives the well's net pay along the hole; empty if that is all there is to say."""
    well, is_pay = hole.well, rock.pay == 1
    if not vertical_source(well):
        return ""
    along, vertical = hole.along[is_pay].sum(), np.abs(hole.descent[is_pay]).sum()
    if np.isnan(vertical):
        return tr("That is along the hole; the survey is too short to give the vertical net pay.")
    if along - vertical <= NOTABLE_SLANT * along:
        return ""
    pay = Length(float(vertical), well.depth_unit)
    return tr("That is along the hole; the vertical net pay is {pay:.1f}.", pay=pay)


def notes(hole: Hole) -> Iterator[Note]:
    """What the reader of the vertical thicknesses must know."""
    well = hole.well
    if not vertical_source(well):
        text = tr("With no survey, vertical thickness is not known. In a vertical well it is that along the hole.")
        yield Note(text, page=SUMMARY)
    climb = -float(hole.descent[hole.descent < 0].sum())
    if climb and climb > well.from_metres(NOTABLE_CLIMB):
        text = tr(
            "The hole climbs by {climb:.1f}, so the beds that it crosses again count twice in vertical thickness.",
            climb=Length(climb, well.depth_unit),
        )
        yield Note(text, warning=True, page=SUMMARY)


def inputs(well: Well) -> Sequence[Input]:
    """What a summary reads besides the curves and the zones."""
    source = vertical_source(well)
    return [Input("survey", tr("Vertical depths"), (source, well.frame.elevation))] if source else []


def _kh(title: str, kh: np.ndarray, depth_unit: str) -> Column:
    if depth_unit == "ft" or not units.convertible(depth_unit, "m"):
        return Column.titled(title, kh, f"mD.{depth_unit}")
    return Column.titled(title, units.convert(kh, depth_unit, "m"), "mD.m")


def _coverage(surveyed: bool, vertical_gross: float) -> str:
    if not surveyed:
        return tr("none")
    return tr("whole") if np.isfinite(vertical_gross) else tr("too short")
