"""Accepting, moving and turning down proposals. The answers are the well's own data, so no run loses them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from fracstudio.analyses.correlate.settings import KEY
from fracstudio.analyses.freshness import changed_inputs
from fracstudio.kinds.proposals import Proposal, pending, tops_table
from fracstudio.model.project import Project
from fracstudio.model.stacking import stack
from fracstudio.model.table import Table
from fracstudio.model.well import Well
from fracstudio.model.zones import TOPS, Top


def with_picks(project: Project, well: Well, picks: Iterable[Top]) -> Well:
    """With more tops. Of those at one depth, the field's last comes last, and so names the zone beneath."""
    scheme = next(each for each in project.schemes if each.id == TOPS)
    places = {zone: place for place, zone in enumerate(scheme.zones)}

    def order(top: Top) -> tuple[float, int]:
        zone = scheme.find(top.name)
        return top.depth, places[zone] if zone else len(places)

    return replace(well, tops=tuple(sorted((*well.tops, *picks), key=order)))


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


def least_sure_first(wells: Iterable[Well]) -> list[tuple[Well, Proposal]]:
    return sorted(((well, each) for well in wells for each in pending(well)), key=lambda pair: pair[1].agreement)


def field_tops(wells: Sequence[Well]) -> Table:
    """The picks and proposals of all the wells, each in its own unit of depth."""
    tables = []
    for well in wells:
        names, depth, top, *others = tops_table(well, pending(well)).columns
        tables.append(Table((names, top, replace(depth, unit=""), *others)))
    return stack(tables)
