"""Logs: curves, predicted curves with their bands, and logs of classes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import ClassVar, TypeVar

import numpy as np

from fracstudio.formatting import length, number
from fracstudio.kinds.handler import DepthMap, Description, Handler, depths_fact, source_fact, stated, table_of
from fracstudio.kinds.marks import Band, Beds, Blocks, Flag, Gauge, Line, Mark, Placing, Rank
from fracstudio.messages import joined, listed, tr, trn
from fracstudio.model.intervals import runs
from fracstudio.model.lithology import rock_title
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.results import HOLE_MARKS, SHOWN, BandCurve, ClassLog
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well

AnyCurve = TypeVar("AnyCurve", bound=Curve)
FLAG_COLORS = {"net_reservoir": "#e6b800", "net_pay": "#009e73"}
"""The families whose curves are drawn as flags."""


class CurveHandler(Handler[AnyCurve]):
    record: ClassVar[type[Curve]] = Curve
    key, title, icon = "curve", tr("Curves"), "chart-timeline-variant"

    def name(self, data: AnyCurve) -> str:
        return data.id

    def draw(self, data: AnyCurve, well: Well, project: Project) -> Iterator[Mark]:
        key, name, family = ("curve", "", data.id), data.name, data.family
        if family in FLAG_COLORS and not data.is_text:
            # An imported flag goes on a track only where an imported log would.
            title = data.kind.title if data.is_computed else name
            placing, color = Placing(Rank.NET, 0.25, unasked=data.is_computed), FLAG_COLORS[family]
            yield Flag(
                key=key, title=title, name=name, family=family, source=data, curve=data, color=color, placing=placing
            )
            return
        if not data.is_label:
            yield Line(key=key, title=name, name=name, family=family, source=data, column=data, placing=None)
            return
        is_rock = family == "lithology"
        placing = Placing(Rank.LABELS, 0.55, "described" if is_rock else "", unasked=False)
        beds = partial(_label_beds, data)
        yield Blocks(
            key=key, title=name, name=name, family=family, source=data, beds=beds, is_rock=is_rock, placing=placing
        )

    def grid(self, data: AnyCurve) -> np.ndarray:
        return data.depth

    def columns(self, data: AnyCurve, depth: np.ndarray) -> Iterator[Curve]:
        yield data

    def table(self, data: AnyCurve, well: Well) -> Table:
        return table_of(well, {"depth": data.depth}, [data])

    def describe(self, data: AnyCurve, well: Well) -> Description:
        """It reads no array, so a well's curves can be listed while they are still in the file."""
        covered, rows = data.coverage, data.peek("depth").shape[0]
        values = ""
        if np.isfinite(covered.low):
            values = joined(
                [tr("{low} to {high}", low=number(covered.low, 5), high=number(covered.high, 5)), data.unit]
            )
        facts = stated(
            source_fact(data.source),
            depths_fact(np.array([covered.top, covered.base]), well),
            (tr("Step"), length(covered.step, well.depth_unit, 4) if covered.step else ""),
            (tr("Samples"), tr("{present:,} of {rows:,}", present=covered.count, rows=rows)),
            (tr("Values"), values),
        )
        return Description(data.name, data.unit, facts)

    def moved(self, data: AnyCurve, to: DepthMap) -> AnyCurve:
        return replace(data, depth=to(data.depth))


class BandHandler(CurveHandler[BandCurve]):
    record, key, title, icon = BandCurve, "band", tr("Predicted curves"), "function-variant"

    def as_edited(self, data: BandCurve, well: Well) -> BandCurve:
        if not well.intervals_of(HOLE_MARKS):
            return data
        return replace(data, bad_hole=well.with_hole_marks(data.bad_hole, data.depth))

    def draw(self, data: BandCurve, well: Well, project: Project) -> Iterator[Mark]:
        yield Band(
            key=("curve", "", data.id),
            title=data.name,
            name=data.name,
            family=data.family,
            source=data,
            column=self.as_edited(data, well),
            within=next(iter(well.intervals_of(SHOWN)), data.shown),
            placing=Placing(Rank.PREDICTED, 1.1, "prediction"),
        )

    def columns(self, data: BandCurve, depth: np.ndarray) -> Iterator[Curve]:
        yield data
        for part, values in (("LOW", data.low), ("HIGH", data.high)):
            yield Curve(f"{data.name}_{part}", values, data.unit, depth=data.depth, description="90 % band")
        if data.mean is not None:
            yield Curve(f"{data.name}_MEAN", data.mean, data.unit, depth=data.depth, description="Mean, for sums")
        for part, flags in (("IN_RANGE", data.in_range), ("BAD_HOLE", data.bad_hole)):
            values = np.where(data.present, flags, np.nan)
            yield Curve(f"{data.name}_{part}", values, depth=data.depth, description="1 yes, 0 no")

    def table(self, data: BandCurve, well: Well) -> Table:
        parts = {"predicted": data.values, "low": data.low, "high": data.high}
        parts |= {"in_range": data.in_range.astype(int), "bad_hole": data.bad_hole.astype(int)}
        parts["mean"] = data.values if data.mean is None else data.mean
        return table_of(well, {"depth": data.depth}, (Column(name, values) for name, values in parts.items()))

    def moved(self, data: BandCurve, to: DepthMap) -> BandCurve:
        shown = data.shown and replace(data.shown, top=to(data.shown.top), base=to(data.shown.base))
        return replace(data, depth=to(data.depth), shown=shown)


class ClassLogHandler(Handler[ClassLog]):
    record, key, title, icon = ClassLog, "classes", tr("Logs of classes"), "texture-box"
    also_draws = ("confidence",)

    def draw(self, data: ClassLog, well: Well, project: Project) -> Iterator[Mark]:
        title = data.title or data.name
        yield Blocks(
            key=(self.key, "", data.name),
            title=title,
            source=data,
            beds=partial(_class_beds, data),
            is_rock=True,
            placing=Placing(Rank.CLASSIFIED, 0.55, "predicted"),
        )
        if data.peek("confidence") is not None:
            yield Gauge(
                key=("confidence", "", data.name),
                title=tr("Confidence of {log}", log=title),
                source=data,
                curve=partial(_confidence, data),
                placing=Placing(Rank.CLASSIFIED, 0.5),
            )

    def grid(self, data: ClassLog) -> np.ndarray:
        return data.depth

    def columns(self, data: ClassLog, depth: np.ndarray) -> Iterator[Curve]:
        yield Curve(data.name, data.labels, depth=data.depth)
        if data.confidence is not None:
            chance, about = data.confidence.astype(float).round(3), "Chance that the class is right"
            yield Curve(f"{data.name}_CONFIDENCE", chance, depth=data.depth, description=about)

    def table(self, data: ClassLog, well: Well) -> Table:
        named = zip((data.name.lower(), "confidence"), self.columns(data, data.depth), strict=False)
        return table_of(well, {"depth": data.depth}, (replace(column, name=name) for name, column in named))

    def describe(self, data: ClassLog, well: Well) -> Description:
        line = trn("{count:,} class", "{count:,} classes", len(data.classes))
        facts = stated(
            depths_fact(data.depth[data.codes >= 0], well), (tr("Classes"), listed(map(rock_title, data.classes)))
        )
        return Description(data.title or data.name, line, facts)

    def moved(self, data: ClassLog, to: DepthMap) -> ClassLog:
        return replace(data, depth=to(data.depth))


def _label_beds(curve: Curve) -> Beds:
    top, base, rows = runs(curve.depth, curve.values, curve.present)
    return Beds.labelled(top, base, Column("", curve.values[rows]).as_text().tolist())


def _class_beds(log: ClassLog) -> Beds:
    top, base, rows = runs(log.depth, log.codes, log.codes >= 0)
    return Beds(top, base, log.codes[rows], log.classes)


def _confidence(log: ClassLog) -> Curve:
    assert log.confidence is not None
    values = np.where(log.codes >= 0, log.confidence, np.nan)
    return Curve("confidence", values, depth=log.depth, title=tr("Confidence"))
