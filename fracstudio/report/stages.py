"""A page for each stage of a frac job."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np
import pyqtgraph as pg

from fracstudio.analyses.stages.records import StageRecord
from fracstudio.analyses.stages.settings import KEY
from fracstudio.analyses.stages.views import JobView
from fracstudio.formatting import moment, number, to_figures
from fracstudio.messages import dotted, joined, listed, tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.project import Project
from fracstudio.model.table import Column, Table
from fracstudio.plots.events.cloud import Cloud
from fracstudio.plots.events.colouring import PLANE, TIME, colour_by
from fracstudio.plots.events.projection import MapPlot
from fracstudio.plots.events.timeline import Timeline
from fracstudio.plots.stages.distances import DistanceTimePlot, MagnitudeDistancePlot
from fracstudio.plots.stages.gun_barrel import GunBarrelPlot
from fracstudio.plots.stages.magnitudes import BValuePlot, FrequencyPlot, MomentPlot
from fracstudio.progress import Progress
from fracstudio.report.figures import ROW_GAP, add_abreast, plotted
from fracstudio.report.pages import SMALL, WARNING, Flow
from fracstudio.report.sections import printed_cloud
from fracstudio.report.tables import add_table

Make = Callable[[Cloud], pg.GraphicsWidget]
FIGURES = (
    ("events", "volume", "azimuth", "wing_1", "wing_2", "growth_up", "growth_down", "width"),
    ("events_during", "events_after", "overlap", "stimulated_volume", "max_magnitude", "moment", "b_value"),
)
"""The stage table's columns that head a stage's page, in two rows."""
MEASURED_FROM = {True: tr("Measured from the perforations"), False: tr("Measured from the events' median")}
MOST_PLANES = 8
FEW_IN_PLANES = 0.2
"""With no larger share of its events in planes, a stage would be nearly all grey, and is coloured by time."""


def add_stage_pages(flow: Flow, project: Project, catalog: Catalog, progress: Progress) -> None:
    """There are none while the stage table is out of date, which its own page says."""
    if catalog.result(KEY) is None or (job := JobView(project, catalog, progress)).table is None:
        return
    whole = printed_cloud(project, catalog)

    @lru_cache(1)
    def cloud_of(name: str) -> Cloud:
        """Made when its page is drawn, since those of a large job would fill the memory."""
        view = job.view(name, Progress())
        cloud = replace(whole, stage=view, shown=view.events, with_beachballs=False, with_names=True)
        drawn = [place for place, plane in enumerate(catalog.planes) if plane.is_reported]
        in_planes = np.isin(catalog.plane_positions[view.events], drawn)
        if in_planes.sum() <= FEW_IN_PLANES * len(in_planes) and catalog.time is not None:
            # A few events come days later, and would take most of the colours.
            in_stage = replace(catalog, time=np.where(view.events, catalog.time.clip(*view.span), np.nan))
            return replace(cloud, colouring=colour_by(in_stage, TIME, cloud.theme), colour_key=TIME)
        return cloud

    def plot(make: Make, name: str) -> pg.GraphicsWidget:
        return make(cloud_of(name))

    for row, record in enumerate(job.records):
        flow.new_page()
        _add_figures(flow, job.table, row, record, catalog)
        _add_planes(flow, whole.catalog, record)
        rows = _plots(catalog, record)
        share = (flow.room - ROW_GAP * len(rows) - 1) / max(sum(height for _, height in rows), 12)
        for makes, height in rows:
            add_abreast(flow, [plotted(partial(plot, make, record.stage.name)) for make in makes], height * share)


def _plots(catalog: Catalog, record: StageRecord) -> list[tuple[tuple[Make, ...], float]]:
    """Row by row, with their shares of the height."""
    rows: list[tuple[tuple[Make, ...], float]] = [((partial(Timeline, with_window=False),), 2.8)]
    if not len(record.rows):
        return rows
    rows.append(((_map, partial(GunBarrelPlot, with_key=False)), 5))
    if catalog.magnitude is None:
        return [*rows, ((DistanceTimePlot,), 3.5)]
    return [*rows, ((DistanceTimePlot, MagnitudeDistancePlot), 3), ((FrequencyPlot, BValuePlot, MomentPlot), 3)]


def _map(cloud: Cloud) -> MapPlot:
    """Planes are named on it, and so need no key."""
    return MapPlot(cloud, with_key=cloud.colour_key != PLANE)


def _add_figures(flow: Flow, table: Table, row: int, record: StageRecord, catalog: Catalog) -> None:
    flow.heading(tr("Stage {name}", name=record.stage.name))
    start, end = (moment(each, catalog.dated) for each in (record.stage.start, record.end))
    when = tr("Pumped from {start} to {end}", start=start, end=end) if end else tr("From {start}", start=start)
    origin = MEASURED_FROM[record.is_from_perforations] if table["origin"].values[row] else ""
    about = [table["well"].values[row], when, origin]
    flow.paragraph(dotted([*about, tr("A blank is not resolved")]), SMALL, gap=0)
    for names in FIGURES:
        add_table(flow, Table(tuple(_figure(table, name, row) for name in names)))
    if remarks := table["remarks"].values[row]:
        flow.paragraph(remarks, WARNING)


def _figure(table: Table, name: str, row: int) -> Column:
    """To three figures, with its uncertainty if the table has one."""
    column = table[name].as_shown()
    value = float(column.values[row])
    if np.isnan(value):
        text = ""
    elif name == "azimuth":
        low, high = (table[end].values[row] % 180 for end in ("azimuth_low", "azimuth_high"))
        text = tr("{azimuth:03.0f} ({low:03.0f} to {high:03.0f})", azimuth=value, low=low, high=high)
    elif name == "b_value":
        text = f"{value:.2f} ± {table['b_error'].values[row]:.2f}"
    elif name == "max_magnitude":
        text = f"{value:z.2f}"
    elif name == "moment":
        text = f"{value:.2e}"
    else:
        text = number(value if name.startswith("events") or column.figures else to_figures(value, 3))
    return replace(column, values=np.array([text], object))


def _add_planes(flow: Flow, catalog: Catalog, record: StageRecord) -> None:
    counts = np.bincount(catalog.plane_positions[record.rows] + 1, minlength=len(catalog.planes) + 1)[1:]
    planes = [(catalog.planes[at], int(counts[at])) for at in np.argsort(-counts, stable=True) if counts[at]]
    named = [
        tr("{plane} ({count:,})", plane=joined([plane.name, plane.bearing]), count=count)
        for plane, count in planes
        if plane.status != "rejected"
    ]
    if named:
        flow.paragraph(tr("Planes, with their events in this stage: {planes}.", planes=listed(named, MOST_PLANES)))
