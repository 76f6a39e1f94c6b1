"""What the plots show of one stage, or of a whole job. It takes too long to work out on the window's thread.

Every front, fit and body comes from the stage table, so what is blank there, or out of date, is not drawn.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fracstudio.algorithms.stages import magnitudes
from fracstudio.algorithms.stages.stimulated import surface
from fracstudio.analyses.freshness import out_of_date
from fracstudio.analyses.perforations import SAMPLED_EVENTS
from fracstudio.analyses.pump_curves import clock_doubt, may_be_one_well, pumped_stages, table_doubt
from fracstudio.analyses.stages.analysis import srv_length
from fracstudio.analyses.stages.gun_barrel import Barrel, barrel, holes
from fracstudio.analyses.stages.records import StageRecord, distance_and_time, stage_records
from fracstudio.analyses.stages.settings import KEY, StageSettings
from fracstudio.analyses.stages.tables import COLUMNS, Way
from fracstudio.analyses.stages.treatment import Trace, traces
from fracstudio.messages import tr
from fracstudio.model.catalog import Catalog, Stage
from fracstudio.model.project import Project
from fracstudio.model.pumping import Pumping
from fracstudio.model.table import Table
from fracstudio.progress import Progress

LEAD, LEAST_TAIL, LONGEST_TAIL = 0.05, 0.1, 1.0
"""How much is shown before and after a stage's pumping, as shares of its duration."""
MOST_TRIANGLES = 40_000
MOST_STEPS = 600
"""Points in the curve of moment against volume."""


class Body(NamedTuple):
    """A stimulated volume."""

    triangles: np.ndarray
    """(n, 3, 3); none if they are too many to draw."""
    way: Way
    volume: float


class Release(NamedTuple):
    """The moment released against the m3 pumped, event by event."""

    volume: np.ndarray
    summed: np.ndarray
    largest: np.ndarray


@dataclass(frozen=True, eq=False, kw_only=True)
class StageView:
    job: JobView
    record: StageRecord | None
    """None for the whole job."""
    events: np.ndarray
    """A mask of the catalog's events."""
    figures: Mapping[str, float]
    """By the stage table's column names. NaN is not resolved."""
    remarks: str
    span: tuple[float, float]
    """The time to show."""
    traces: tuple[Trace, ...]
    barrel: Barrel
    body: Body | None
    frequencies: tuple[np.ndarray, np.ndarray, np.ndarray]
    b_values: Sequence[magnitudes.BValue]
    fit: magnitudes.BValue | None
    release: Release | None


class JobView:
    """What the views of a catalog's stages share."""

    def __init__(self, project: Project, catalog: Catalog, progress: Progress) -> None:
        self.catalog = catalog
        self.records = stage_records(project, catalog, progress) if catalog.time is not None else []
        self.holes = holes(project, catalog, progress)
        self.distance, self.elapsed = np.full((2, catalog.size), np.nan, np.float32)
        """For each event, the metres from its stage's origin and the seconds since that stage began."""
        for record in progress.over(self.records):
            self.distance[record.rows], self.elapsed[record.rows] = distance_and_time(catalog, record)
        self.table: Table | None = None
        """The stage table, while it is up to date."""
        self.notice: str = tr("Measure stages, to get each one's front, b-value and stimulated volume.")
        """Why there is no table."""
        self._settings = StageSettings()
        result = catalog.result(KEY)
        if result and (stale := out_of_date(project, result)):
            self.notice = stale.text
        elif result and result.recipe:
            self.table, self.notice = next(table for table in result.all(Table) if table.key == KEY), ""
            self._settings = StageSettings().with_values(result.recipe.all_settings)
        pumped = pumped_stages(catalog.pumping) if self._settings.check_clocks else ()
        doubt = clock_doubt(catalog, pumped) or table_doubt(catalog, pumped)
        self.doubt = doubt.text if doubt else ""
        self._way: Way = self._settings.srv_method, srv_length(catalog, self.records, self._settings)

    def column(self, name: str) -> np.ndarray:
        """A figure of every stage."""
        return self.table[name].values if self.table else np.full(len(self.records), np.nan)

    def view(self, stage_name: str, progress: Progress) -> StageView:
        """Of the stage of this name; of the whole job if there is none."""
        catalog = self.catalog
        row = next((at for at, each in enumerate(self.records) if each.stage.name == stage_name), None)
        record = None if row is None else self.records[row]
        rows = record.rows if record else np.arange(catalog.size)
        events = np.zeros(catalog.size, bool)
        events[rows] = True
        figures = {name: np.nan if row is None else float(self.column(name)[row]) for name in COLUMNS}
        magnitude = np.empty(0) if catalog.magnitude is None else catalog.magnitude[rows]
        fit = magnitudes.b_value(magnitude, self._settings.mc)
        has_fit = np.isfinite(figures["b_value"] if record else fit.b)
        span = self._span_of(record) if record else self._whole_span()
        return StageView(
            job=self,
            record=record,
            events=events,
            figures=figures,
            remarks=self.table["remarks"].values[row] if self.table and row is not None else self.doubt,
            span=span,
            traces=tuple(traces(self._pumping_of(record.stage if record else None), span, progress)),
            barrel=self._barrel(record, figures["azimuth"]),
            body=self._body(rows, figures["stimulated_volume"]),
            frequencies=magnitudes.frequency_magnitude(magnitude),
            b_values=magnitudes.b_against_mc(magnitude) if has_fit else [],
            fit=fit if has_fit else None,
            release=self._release(record, figures) if record else None,
        )

    def _pumping_of(self, stage: Stage | None) -> list[Pumping]:
        every = self.catalog.pumping
        return [each for each in every if stage and may_be_one_well(each.well, stage.well)] or list(every)

    def _whole_span(self) -> tuple[float, float]:
        """The events' time and the stages', but not those of a clock that is far out."""
        time = self.catalog.time
        if time is None or not np.isfinite(time).any():
            return 0.0, 0.0
        first, last = float(np.nanmin(time)), float(np.nanmax(time))
        ends = [moment for stage in self.catalog.stages for moment in (stage.start, stage.last_time)]
        near = [moment for moment in ends if 2 * first - last <= moment <= 2 * last - first]
        return min([first, *near]), max([last, *near])

    def _span_of(self, record: StageRecord) -> tuple[float, float]:
        start, last_event = record.stage.start, float(np.nanmax(self.elapsed[record.rows], initial=0))
        duration = (last_event if record.end is None else record.end - start) or 1.0
        shown = np.clip(1.02 * last_event, (1 + LEAST_TAIL) * duration, (1 + LONGEST_TAIL) * duration)
        return start - LEAD * duration, start + float(shown)

    def _barrel(self, record: StageRecord | None, azimuth: float) -> Barrel:
        if record and np.isfinite(record.origin).all():
            pumped = record.perforations.well if record.perforations else None
            return barrel(self.holes, record.origin, pumped, azimuth)
        xyz, doubled = self.catalog.xyz, np.exp(2j * np.radians(self.column("azimuth")))
        if np.isfinite(doubled).any():  # The mean of axes, of which 1 and 179 are neighbours.
            azimuth = float(np.degrees(np.angle(np.nanmean(doubled))) / 2 % 180)
        return barrel(self.holes, np.median(xyz[:: 1 + len(xyz) // SAMPLED_EVENTS], axis=0), None, azimuth)

    def _body(self, rows: np.ndarray, volume: float) -> Body | None:
        if not volume > 0:
            return None
        triangles = surface(self.catalog.xyz[rows], *self._way)
        return Body(triangles if len(triangles) <= MOST_TRIANGLES else triangles[:0], self._way, volume)

    def _release(self, record: StageRecord, figures: Mapping[str, float]) -> Release | None:
        """It needs the whole volume, and clocks that agree, without which the table counts no events during pumping."""
        time, magnitude = self.catalog.time, self.catalog.magnitude
        if time is None or magnitude is None or np.isnan(figures["moment_ratio"] + figures["events_during"]):
            return None
        rows = record.rows[np.isfinite(time[record.rows] + magnitude[record.rows])]
        times, summed = magnitudes.cumulative_moment(time[rows], magnitude[rows])
        largest = np.maximum.accumulate(np.diff(summed, prepend=0))
        volume = np.interp(times, record.pumped.time, record.pumped.volume)
        kept = np.flatnonzero(volume > 0)
        if not len(kept):
            return None
        kept = kept[np.unique(np.geomspace(1, len(kept), MOST_STEPS).round().astype(int)) - 1]
        return Release(volume[kept], summed[kept], largest[kept])
