"""Accepting, moving and turning down proposals. The answers are the well's own data, so no run loses them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from fracstudio.analyses.correlate.settings import KEY
from fracstudio.analyses.freshness import changed_inputs
from fracstudio.analyses.positions import wellheads
from fracstudio.kinds.proposals import Proposal, pending, picks_and_proposals
from fracstudio.model.project import Project
from fracstudio.model.stacking import stack
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well
from fracstudio.model.zones import TOPS, Top, same_form


def with_picks(project: Project, well: Well, picks: Iterable[Top]) -> Well:
    """With more tops. Of those at one depth, the field's last comes last, and so names the zone beneath."""
    scheme = next(each for each in project.schemes if each.id == TOPS)
    places = {zone: place for place, zone in enumerate(scheme.zones)}

    def order(top: Top) -> tuple[float, int]:
        zone = scheme.find(top.name)
        return top.depth, places[zone] if zone else len(places)

    return replace(well, tops=tuple(sorted((*well.tops, *picks), key=order)))


def tops_or_zones(project: Project, well: Well) -> tuple[Top, ...]:
    """The well's tops or, if it has only a table of zones, where those start."""
    return well.tops or tuple(Top(span.zone.name, float(span.top)) for span in project.zones_of(well))


def with_zones_as_tops(project: Project, wells: Iterable[Well]) -> Project:
    """Only tops can be dragged and carried. The tables stay."""
    zoned = (well for well in wells if well.zone_names and not well.tops)
    return project.with_subjects([replace(well, tops=tops_or_zones(project, well)) for well in zoned])


def accepted(project: Project, well: Well, proposals: Iterable[Proposal]) -> Well:
    return with_picks(project, well, (Top(each.name, each.depth, edited=True, accepted=True) for each in proposals))


def turned_down(well: Well, proposal: Proposal) -> Well:
    return replace(well, absent_tops=(*well.absent_tops, proposal.name)).noting("deleted tops")


def are_out_of_date(project: Project, wells: Iterable[Well]) -> bool:
    """Such proposals may cross a top that has been picked since."""
    return any(changed_inputs(project, result) for well in wells if (result := well.result(KEY)))


def with_sure_accepted(project: Project, wells: Iterable[Well]) -> Project:
    sure = ((well, [each for each in pending(well) if each.sure]) for well in wells)
    changed = [accepted(project, well, proposals) for well, proposals in sure if proposals]
    return project.with_subjects(changed) if changed else project


def least_sure_first(wells: Sequence[Well]) -> list[tuple[Well, Proposal]]:
    """Of proposals in equal doubt, one whose answer helps the wells around comes first. The sure ones come last."""
    from fracstudio.algorithms.correlation.questions import worth

    waiting = [(row, each) for row, well in enumerate(wells) for each in pending(well)]
    if not waiting:
        return []
    columns = {name: column for column, name in enumerate({same_form(each.name) for _, each in waiting})}
    cells = tuple(np.transpose([(row, columns[same_form(each.name)]) for row, each in waiting]))
    doubt = np.zeros((len(wells), len(columns)))
    doubt[cells] = [1 - each.agreement for _, each in waiting]
    picked = ({same_form(top.name) for top in well.tops} for well in wells)
    is_picked = np.array([[name in own for name in columns] for own in picked])
    order = np.lexsort((-worth(wellheads(wells).xy, doubt, is_picked)[cells], [each.sure for _, each in waiting]))
    return [(wells[waiting[place][0]], waiting[place][1]) for place in order]


def field_tops(wells: Sequence[Well]) -> Table:
    """The picks and proposals of all the wells, each in its own unit of depth. Where those differ, a column says."""
    tables, units_differ = [], len({well.depth_unit for well in wells}) > 1
    for well in wells:
        names, depth, top, *others = picks_and_proposals(well, pending(well)).columns
        if units_differ:
            others.append(Column("unit", np.full(len(top.values), well.depth_unit, dtype=object)))
        tables.append(Table((names, top, replace(depth, unit=""), *others)))
    return stack(tables)
