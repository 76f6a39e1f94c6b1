"""One number a well for a zone, to colour a map by: its depth or thickness, a log's mean, or a column of a result."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from fracstudio.analyses.freshness import out_of_date
from fracstudio.analyses.matching import Measure
from fracstudio.analyses.petrophysics.parameters import WHOLE_WELL
from fracstudio.messages import english, tr
from fracstudio.model import units
from fracstudio.model.intervals import rows_at
from fracstudio.model.project import Project
from fracstudio.model.table import Column, Table
from fracstudio.model.vertical import subsea_depth, true_vertical_depth
from fracstudio.model.well import Well
from fracstudio.model.zones import Span, same_form
from fracstudio.progress import Progress


@dataclass(frozen=True)
class Figure:
    kind: Literal["subsea", "top", "thickness", "mean", "result"]
    key: tuple[str, ...] = ()
    """For a mean, the family. For a result, its key and the column's name."""
    title: str = field(default="", compare=False)
    unit: str = field(default="", compare=False)
    result_title: str = field(default="", compare=False)


def figures_of(wells: Sequence[Well], progress: Progress) -> list[Figure]:
    """All that some well has. It reads no array."""
    of_zones, of_logs, of_results = dict[Figure, None](), dict[Figure, None](), dict[Figure, None]()
    for well in progress.over(wells):
        if well.zone_names and not of_zones:
            titles = {"subsea": tr("Top, TVDSS"), "top": tr("Top, MD"), "thickness": tr("Vertical thickness")}
            of_zones = {Figure(kind, (), title, well.depth_unit): None for kind, title in titles.items()}  # type: ignore[arg-type]
        for kind in {curve.kind.key: curve.kind for curve in well.curves if curve.kind.role == "measured"}.values():
            of_logs.setdefault(Figure("mean", (kind.key,), tr("{log}, mean", log=kind.title), kind.unit))
        for result in well.results:
            for column in (each for table in _zone_tables(well, result.key) for each in table.columns):
                if not column.is_text:
                    key = result.key, column.name
                    of_results.setdefault(Figure("result", key, column.title or column.name, column.unit, result.title))
    return [*of_zones, *of_results, *of_logs]


def figure_values(project: Project, wells: Sequence[Well], figure: Figure, zone: str, progress: Progress) -> Column:
    """The figure in each well, for the zone of this id or with "" for the whole well. NaN where it is not known."""
    values = [_value(project, well, figure, zone) for well in progress.over(wells)]
    family = figure.key[0] if figure.kind == "mean" else ""
    return Column(english(figure.title), np.array(values, float), figure.unit, title=figure.title, family=family)


def _value(project: Project, well: Well, figure: Figure, zone: str) -> float:
    spans = project.find_zone(well, zone) if zone else (Span(WHOLE_WELL, -np.inf, np.inf),)
    if not spans:
        return np.nan
    if figure.kind == "result":
        return _of_result(project, well, figure, spans[0].zone.name)
    top, base = np.array([(span.top, span.base) for span in spans]).T
    if figure.kind == "mean":
        return _mean(well, Measure.of_family(figure.key[0]), top, base)
    if not zone:
        return np.nan
    if figure.kind == "thickness":
        # The last top's zone has no base, and so no thickness.
        ends = [true_vertical_depth(well, depth) for depth in (top, base)]
        value = np.abs(ends[1] - ends[0]).sum() if np.isfinite(base).all() else np.nan
    else:
        value = (subsea_depth(well, top) if figure.kind == "subsea" else top)[0]
    return _converted_or_unknown(value, well.depth_unit, figure.unit)


def _mean(well: Well, measure: Measure, top: np.ndarray, base: np.ndarray) -> float:
    """Of resistivity, the geometric mean."""
    curve = well.preferred_curve(measure.family)
    if curve is None or not units.convertible(curve.unit or measure.unit, measure.unit):
        return np.nan
    values = measure.to_scale(measure.values_of(curve, well)[rows_at(top, base, curve.depth) >= 0])
    values = values[np.isfinite(values)]
    return float(measure.from_scale(values.mean())) if len(values) else np.nan


def _of_result(project: Project, well: Well, figure: Figure, zone_name: str) -> float:
    """A result that is out of date gives nothing, nor does a zone that a fault repeats, which has two rows."""
    result_key, name = figure.key
    result = well.result(result_key)
    for table in _zone_tables(well, result_key):
        rows = [same_form(english(each)) == same_form(english(zone_name)) for each in table["zone"].values]
        column = table.get(name)
        if result and column and sum(rows) == 1 and not out_of_date(project, result):
            return _converted_or_unknown(column.values[rows.index(True)], column.unit, figure.unit)
    return np.nan


def _zone_tables(well: Well, result_key: str) -> Iterator[Table]:
    result = well.result(result_key)
    return (table for table in (result.all(Table) if result else ()) if table.gathered and table.get("zone"))


def _converted_or_unknown(value: float, own: str, wanted: str) -> float:
    if own == wanted:
        return float(value)
    return units.convert(float(value), own, wanted) if units.convertible(own, wanted) else np.nan
