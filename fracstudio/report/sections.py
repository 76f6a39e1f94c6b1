"""The pages of one well or catalog: its logs, or its events and what was found among them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from fracstudio.analyses.field.plan import has_map, plan_of
from fracstudio.analyses.intersections import tadpoles
from fracstudio.analyses.perforations import perforation_marks
from fracstudio.analyses.plane_edits import set_status
from fracstudio.kinds.planes import largest_plane
from fracstudio.kinds.registry import CATALOG_HANDLERS
from fracstudio.messages import listed, tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.coordinates import north_of
from fracstudio.model.picks import PickList
from fracstudio.model.project import Project
from fracstudio.model.subject import Subject
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well
from fracstudio.plots.events.cloud import Cloud, well_paths
from fracstudio.plots.events.projection import MapPlot, SectionPlot
from fracstudio.plots.events.rose import Rose
from fracstudio.plots.events.stereonet import Stereonet
from fracstudio.plots.field_map import FieldMap
from fracstudio.plots.pick_dials import Dials
from fracstudio.plots.theme import LIGHT
from fracstudio.progress import Progress
from fracstudio.report.figures import add_abreast, plotted
from fracstudio.report.logs import add_logs
from fracstudio.report.options import ReportOptions
from fracstudio.report.pages import MM, SECTION, SMALL, TOPIC, Flow
from fracstudio.report.pay import net_pay_of
from fracstudio.report.results import add_outputs
from fracstudio.report.tables import add_table

MAP_HEIGHT, DIALS_HEIGHT = 115 * MM, 72 * MM


def add_map(flow: Flow, project: Project, subjects: Sequence[Subject]) -> None:
    """Of the wells in the report, if they lie in more than one place. Synthetic ones are never among real ones."""
    wells = [each for each in subjects if isinstance(each, Well)]
    wells = [well for well in wells if not well.is_synthetic] or wells
    if not has_map(wells):
        return
    catalogs = [each for each in subjects if isinstance(each, Catalog) and each.is_synthetic == wells[0].is_synthetic]
    plan = plan_of(project, wells, catalogs, Progress())
    flow.start(tr("Map"), "map", follows_on=flow.room > MAP_HEIGHT + 25 * MM)
    flow.heading(tr("Map"), SECTION)

    def coloured_by_pay() -> FieldMap:
        plot = FieldMap(for_print=True)
        plot.show_plan(plan, LIGHT, net_pay_of(plan.wells))
        return plot

    add_abreast(flow, [plotted(coloured_by_pay)], min(flow.room - 15 * MM, flow.width))
    if plan.unplaced:
        flow.paragraph(tr("These wells have no position on this grid: {names}.", names=listed(plan.unplaced)), SMALL)


def add_well(flow: Flow, project: Project, well: Well, options: ReportOptions) -> None:
    add_logs(flow, project, well, options)
    picks = PickList.of(well)
    if "picks" in options.sections and picks.is_oriented.any():
        flow.heading(tr("Picks"), TOPIC, bookmarked=True)
        add_abreast(flow, [plotted(partial(_dials, picks))], DIALS_HEIGHT)
    if "events" in options.sections:
        add_table(flow, _tadpoles_table(project, well))


def _dials(picks: PickList) -> Dials:
    dials = Dials()
    dials.show_no_cloud(LIGHT)
    dials.show_picks(picks, ())
    return dials


def _tadpoles_table(project: Project, well: Well) -> Table:
    found = tadpoles(project, well)
    columns = (
        Column.titled(tr("Plane"), np.array([each.name for each in found], dtype=object)),
        Column.titled(tr("Catalog"), np.array([project.catalog(each.catalog_id).name for each in found], dtype=object)),
        Column.titled(tr("Measured depth"), np.array([each.depth for each in found]), well.depth_unit),
        Column.titled(tr("Dip"), np.round([each.dip for each in found]), "°"),
        Column.titled(tr("Dip direction"), np.round([each.dip_direction for each in found]), "°"),
        Column.titled(tr("Azimuths from"), [north_of(project.catalog(each.catalog_id).frame).title for each in found]),
    )
    return Table(columns, title=tr("Planes that cut the well"))


def add_catalog(flow: Flow, project: Project, catalog: Catalog) -> None:
    _add_event_plots(flow, project, catalog)
    for handler in CATALOG_HANDLERS:
        add_outputs(flow, handler.details(catalog))


def printed_cloud(project: Project, catalog: Catalog) -> Cloud:
    # Weak planes are left out, like rejected ones. They stay in the list, so that the others keep their colours.
    left_out = [plane.id for plane in catalog.planes if plane.is_weak]
    cloud = Cloud.of(set_status(catalog, left_out, "rejected"), LIGHT, wells=well_paths(project.wells, catalog))
    return replace(cloud, perforations=perforation_marks(project, catalog))


def _add_event_plots(flow: Flow, project: Project, catalog: Catalog) -> None:
    cloud, largest = printed_cloud(project, catalog), largest_plane(catalog)
    add_abreast(flow, [plotted(partial(MapPlot, cloud))], 105 * MM)
    if largest is None or largest.verdict == "diffuse":
        add_abreast(flow, [plotted(partial(SectionPlot, cloud))], 80 * MM)
        return

    def edge_on_to_the_largest() -> SectionPlot:
        section = SectionPlot(replace(cloud, with_errors=True), with_key=False)
        section.turn_to(round(largest.trend + 90) % 180)
        return section

    add_abreast(flow, [plotted(edge_on_to_the_largest)], 56 * MM)
    has_poles = bool(catalog.oriented_planes)
    dials = (Stereonet, Rose) if has_poles else (Rose,)
    add_abreast(flow, [plotted(partial(dial, cloud)) for dial in dials], 58 * MM)
