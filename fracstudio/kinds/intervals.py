"""Intervals: descriptions, layers and tables of zones, and intervals that an analysis has flagged."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import ClassVar, TypeVar

import numpy as np

from fracstudio.kinds.handler import DepthMap, Description, Handler, depths_fact, source_fact, stated, table_of
from fracstudio.kinds.marks import Beds, Blocks, Mark, Pennants, Placing, Rank
from fracstudio.kinds.zones import zone_marks
from fracstudio.messages import tr, trn
from fracstudio.model.given_names import name_title
from fracstudio.model.intervals import TOUCHING, Intervals
from fracstudio.model.logs import Curve, nearest_rows
from fracstudio.model.project import Project
from fracstudio.model.results import BAD_HOLE, GOOD_HOLE, HOLE_MARKS, SHOWN, Flags
from fracstudio.model.table import Table
from fracstudio.model.well import Well

AnyIntervals = TypeVar("AnyIntervals", bound=Intervals)
MANY_OVERLAPS = 5
"""With more than this, the intervals get a wide track, on which they lie side by side."""

_PLACINGS = {
    "lithology": Placing(Rank.DESCRIBED, 0.55, "described"),
    "zones": Placing(Rank.ZONES, 0.35, "zones", unasked=False),
    "layers": Placing(Rank.OTHER, 0.5, "layers"),
    SHOWN: Placing(Rank.OTHER, 0.4, unasked=False),
}
_HOLE_TITLES = {BAD_HOLE: tr("bad"), GOOD_HOLE: tr("good")}


class IntervalsHandler(Handler[AnyIntervals]):
    record: ClassVar[type[Intervals]] = Intervals
    key, title, icon = "intervals", tr("Intervals"), "view-agenda-outline"

    def draw(self, data: AnyIntervals, well: Well, project: Project) -> Iterator[Mark]:
        is_rock = data.kind == "lithology"
        placing = _PLACINGS.get(data.kind, Placing(Rank.OTHER, 0.4))
        yield Blocks(
            key=("intervals", "", data.name),
            title=data.title or name_title(data.name),
            source=data,
            beds=partial(_beds, data, named_only=is_rock),
            is_rock=is_rock,
            placing=placing if is_rock else _with_room(placing, data),
        )
        if data.kind == "zones":
            yield from zone_marks(well, project)

    def columns(self, data: AnyIntervals, depth: np.ndarray) -> Iterator[Curve]:
        if data.has_depths:
            yield Curve(data.name, data.labels_at(depth), depth=depth)

    def table(self, data: AnyIntervals, well: Well) -> Table:
        if not data.has_depths:
            return table_of(well, {"row": data.top}, data.table.columns, unit="")
        return table_of(well, {"top": data.top, "base": data.base}, data.table.columns)

    def describe(self, data: AnyIntervals, well: Well) -> Description:
        depths = np.r_[data.top, data.base] if data.has_depths else np.empty(0)
        line = trn("{count:,} interval", "{count:,} intervals", data.count)
        return Description(
            data.title or name_title(data.name), line, stated(source_fact(data.source), depths_fact(depths, well))
        )

    def moved(self, data: AnyIntervals, to: DepthMap) -> AnyIntervals:
        return replace(data, top=to(data.top), base=to(data.base)) if data.has_depths else data


class FlagsHandler(IntervalsHandler[Flags]):
    record, key, title, icon = Flags, "flags", tr("Flags"), "flag-outline"

    def draw(self, data: Flags, well: Well, project: Project) -> Iterator[Mark]:
        key, placing = ("intervals", "", data.name), _with_room(Placing(Rank.FLAGS, 0.75, "flags"), data)
        yield Pennants(key=key, title=data.title or name_title(data.name), source=data, flags=data, placing=placing)

    def columns(self, data: Flags, depth: np.ndarray) -> Iterator[Curve]:
        if not data.has_depths:
            return
        rows, is_yes = data.rows_at(depth), np.array([entry.bold for entry in data.legend])[data.flags]
        # An interval that got no call has no score.
        called = np.where(is_yes | np.isfinite(data.score), is_yes, np.nan)
        answer = (
            data.by_depth.values[nearest_rows(data.by_depth.depth, depth)]
            if data.by_depth
            else np.append(called, np.nan)[rows]
        )
        yield Curve(data.name, answer, depth=depth, description="1 yes, 0 no")
        yield Curve(f"{data.name}_CLASS", data.labels_at(depth), depth=depth)
        yield Curve(f"{data.name}_SCORE", np.append(data.score, np.nan)[rows], depth=depth)

    def moved(self, data: Flags, to: DepthMap) -> Flags:
        by_depth = data.by_depth and replace(data.by_depth, depth=to(data.by_depth.depth))
        return replace(super().moved(data, to), by_depth=by_depth)

    def describe(self, data: Flags, well: Well) -> Description:
        plain, counts = super().describe(data, well), np.bincount(data.flags, minlength=len(data.legend))
        tally = ((entry.title, f"{count:,}") for entry, count in zip(data.legend, counts, strict=True) if count)
        return replace(plain, facts=(*plain.facts, *tally))


def _beds(intervals: Intervals, named_only: bool) -> Beds:
    labels = intervals.labels
    if intervals.kind == HOLE_MARKS:
        labels = np.array([_HOLE_TITLES.get(label, label) for label in labels], dtype=object)
    rows = labels != "" if named_only else slice(None)
    return Beds.labelled(intervals.top[rows], intervals.base[rows], labels[rows].tolist())


def _with_room(placing: Placing, intervals: Intervals) -> Placing:
    overlaps = (np.sort(intervals.top)[1:] < np.sort(intervals.base)[:-1] - TOUCHING).sum()
    return replace(placing, width=1.2) if overlaps > MANY_OVERLAPS else placing
