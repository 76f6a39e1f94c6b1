"""Where the stages' perforations are: in which well, and where among the events."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from fracstudio.analyses.frames import on_same_grid, path_in, unplaced
from fracstudio.analyses.pump_curves import may_be_one_well
from fracstudio.formats.well_names import name_key
from fracstudio.messages import tr
from fracstudio.model import units
from fracstudio.model.catalog import Catalog, Stage
from fracstudio.model.intervals import Intervals
from fracstudio.model.path import WellPath
from fracstudio.model.project import Project
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well

MOST_SUPPOSED = 12
"""Among more wells than this, a stage that names none is sought only in those whose place is known."""
BEYOND_SURVEY = 30.0
"""Metres for which a hole is taken to run straight on past its last station, since a survey stops short of the toe."""
SAMPLED_EVENTS = 5000
_hosts: WeakKeyDictionary[Catalog, tuple[object, dict[str, str]]] = WeakKeyDictionary()


class Perforated(NamedTuple):
    """The perforations of one stage."""

    well: Well
    xyz: np.ndarray
    """(3, 3): their top, middle and base, in the catalog's frame."""
    is_supposed: bool
    """Whether the well was placed by supposing that it is measured from the same zero as the events."""


def perforations(project: Project, catalog: Catalog, suppose: bool = True) -> dict[Stage, Perforated]:
    """For the stages that have depths in a well that can be placed. Views of space never `suppose`."""
    found: dict[Stage, Perforated] = {}
    for name, stages in _by_well(catalog).items():
        wells = candidates(project, catalog, name)
        may_suppose = suppose and len(wells) <= MOST_SUPPOSED
        ways = [way for well in wells if (way := _placed(project, catalog, well, stages, may_suppose))]
        if ways:
            found |= min(ways, key=lambda way: (-len(way), _distance(catalog, way))) if len(ways) > 1 else ways[0]
    return found


def perforation_marks(project: Project, catalog: Catalog) -> tuple[tuple[str, np.ndarray], ...]:
    """For the views of space: each stage's number, and the top, middle and base of its perforations."""
    return tuple((stage.number, each.xyz) for stage, each in perforations(project, catalog, suppose=False).items())


def candidates(project: Project, catalog: Catalog, name: str) -> list[Well]:
    """The wells that stages of this name may lie in. Off a pad, a name that no well has may be any well's."""
    wells = project.field_of(catalog).wells
    if name:
        key = name_key(name)
        named = [well for well in wells if key in map(name_key, (well.name, *well.aliases))]
        named = named or [well for well in wells if may_be_one_well(well.name, name)]
        if named or len(_by_well(catalog)) > 1:
            return named
    return [well for well in wells if well.peek("path") is not None]


def perforated_wells(project: Project, catalog: Catalog) -> Iterator[Well]:
    """Every well whose path `perforations` may read."""
    yield from dict.fromkeys(well for name in _by_well(catalog) for well in candidates(project, catalog, name))


def perforation_intervals(project: Project, well: Well) -> tuple[Intervals, ...]:
    """For the tracks: the stages of each catalog that lie in this well, by its name or else by its path."""
    found = []
    for catalog in project.field_of(well).catalogs:
        hosts = _hosts_of(project, catalog)
        stages = [each for name, own in _by_well(catalog).items() if hosts.get(name) == well.id for each in own]
        if stages:
            found.append(_as_intervals(catalog.id, tuple(stages), well.depth_unit))
    return tuple(found)


@lru_cache(64)
def _as_intervals(catalog_id: str, stages: tuple[Stage, ...], unit: str) -> Intervals:
    """The same record while the stages are, so that their track is not drawn again."""
    top, base = units.convert(_depths(stages), "m", unit or "m").T
    table = Table((Column("stage", np.array([stage.number for stage in stages], object)),))
    return Intervals(f"perforations {catalog_id}", "other", top, base, table, "stage", title=tr("Perforations"))


def _hosts_of(project: Project, catalog: Catalog) -> dict[str, str]:
    """The id of the well for each name in the stages. It is kept, since the tracks ask at every layout."""
    if not _by_well(catalog):
        return {}
    state = [(well.id, well.name, well.peek("frame"), well.peek("path")) for well in project.wells]
    if _hosts.get(catalog, (None,))[0] != state:
        named = {name: candidates(project, catalog, name) for name in _by_well(catalog) if name}
        hosts = {name: wells[0].id for name, wells in named.items() if wells and may_be_one_well(wells[0].name, name)}
        if hosts.keys() != _by_well(catalog).keys():
            hosts |= {stage.well: each.well.id for stage, each in perforations(project, catalog).items()}
        _hosts[catalog] = state, hosts
    return _hosts[catalog][1]


def _by_well(catalog: Catalog) -> dict[str, list[Stage]]:
    groups = defaultdict(list)
    for stage in catalog.stages:
        if stage.top is not None and stage.base is not None:
            groups[stage.well].append(stage)
    return groups


def _depths(stages: Sequence[Stage]) -> np.ndarray:
    return np.sort(np.array([(stage.top, stage.base) for stage in stages], float))


def path_among_events(
    project: Project, catalog: Catalog, well: Well, may_suppose: bool
) -> tuple[np.ndarray | None, bool]:
    """A well's path in the catalog's frame, if it has one; and whether that supposes one zero for both."""
    proposal = on_same_grid(project, well, catalog) if may_suppose and unplaced(well, catalog) else None
    return (path_in(*proposal[:2]), True) if proposal else (path_in(well, catalog), False)


def _placed(
    project: Project, catalog: Catalog, well: Well, stages: Sequence[Stage], may_suppose: bool
) -> dict[Stage, Perforated]:
    xyz, is_supposed = path_among_events(project, catalog, well, may_suppose)
    if xyz is None or well.path is None or len(xyz) < 2:
        return {}
    md = well.path.md
    onward = (xyz[-1] - xyz[-2]) * BEYOND_SURVEY / max(md[-1] - md[-2], 1e-9)
    path = WellPath(np.r_[md, md[-1] + BEYOND_SURVEY], np.vstack([xyz, xyz[-1] + onward]))
    top, base = _depths(stages).T
    points = path.at(np.c_[top, (top + base) / 2, base].ravel()).reshape(-1, 3, 3)
    return {
        stage: Perforated(well, own, is_supposed)
        for stage, own in zip(stages, points, strict=True)
        if np.isfinite(own).all()
    }


def _distance(catalog: Catalog, way: dict[Stage, Perforated]) -> float:
    """How far some of the stages' events are from their perforations, were these the right ones."""
    rows = slice(None, None, max(1, catalog.size // SAMPLED_EVENTS))
    middles = np.array([way[stage].xyz[1] if stage in way else np.full(3, np.nan) for stage in (*catalog.stages, None)])
    distances = np.linalg.norm(catalog.xyz[rows] - middles[catalog.stages_by_time_of(rows)], axis=1)
    return float(np.nanmedian(distances)) if np.isfinite(distances).any() else np.inf
