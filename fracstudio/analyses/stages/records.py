"""All that is known of each stage, gathered once for the table and the plots."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from fracstudio.algorithms.stages.pumping import Pumped, bouts, pumped
from fracstudio.algorithms.stages.shape import LEAST_EVENTS, STRAY_DISTANCE, distances_in, distances_without_strays
from fracstudio.analyses.perforations import Perforated, perforations
from fracstudio.analyses.pump_curves import Curves, curves_of, records_of
from fracstudio.model.catalog import Catalog, SharedEvents, Stage
from fracstudio.model.project import Project
from fracstudio.progress import Progress

FARTHEST_PERFORATIONS = 4.0
"""Perforations farther than this many times a cloud's radius from its middle are not the ones that made it."""
RAMP = 60.0
"""Seconds. A stage that the pumping gave runs between rows that pump, and its volume begins a row or so before."""
SHARING_ROUNDS = 3
OWN_CLOUD = 3.0
"""Standard deviations of a stage's cloud, within which an event is its own whatever other cloud it lies in."""
NEARLY_ALL, DYING_AWAY = 0.75, 0.7
"""A stage is quiet if the first share of its events lie in the other well's cloud, and the second share of those that
came while it was pumped did so in the first half of that time."""


@dataclass(frozen=True, eq=False, kw_only=True)
class StageRecord:
    stage: Stage
    rows: np.ndarray
    """Its events' positions in the catalog, ascending."""
    end: float | None
    """When pumping stopped; None if that is not known."""
    curves: Curves
    """Its well's pump curves while it was pumped. They may have no rows."""
    pumped: Pumped
    perforations: Perforated | None
    origin: np.ndarray
    """The perforations' middle, or else the events' median."""
    perforations_are_far: bool = False
    """Whether they were not used as the origin, for lying far from the events."""
    pumping_is_shared: bool = False
    """Whether another well was pumped meanwhile, and the curves do not say which is whose."""
    by_position: int = 0
    """How many of its events came while another well's stage ran too, and were given to it by where they lie."""
    is_mixed: bool = False
    """Whether there are such events, and nothing to tell them apart by."""

    @property
    def is_from_perforations(self) -> bool:
        return self.perforations is not None and not self.perforations_are_far


def stage_records(project: Project, catalog: Catalog, progress: Progress) -> list[StageRecord]:
    """One for each of `catalog.stages`, with the events that the views and exports give it."""
    return _with_events(catalog, _without_events(project, catalog, progress), catalog.stage_numbers)


def shared_out(project: Project, catalog: Catalog, progress: Progress) -> tuple[list[StageRecord], SharedEvents]:
    """The same, but with the events of wells that overlap in time divided afresh."""
    records, numbers = _without_events(project, catalog, progress), catalog.stages_by_time_of(slice(None))
    contested, mixed = _share_out(catalog, records, numbers, progress)
    records = [
        replace(record, by_position=int(contested[record.rows].sum()), is_mixed=at in mixed)
        for at, record in enumerate(_with_events(catalog, records, numbers))
    ]
    return records, SharedEvents(np.flatnonzero(contested), numbers[contested], catalog.stage_basis)


def _without_events(project: Project, catalog: Catalog, progress: Progress) -> list[StageRecord]:
    placed = perforations(project, catalog)
    return [_with_pumping(catalog, stage, placed.get(stage)) for stage in progress.over(catalog.stages)]


def _with_events(catalog: Catalog, records: Sequence[StageRecord], numbers: np.ndarray) -> list[StageRecord]:
    order = np.argsort(numbers, kind="stable")
    groups = np.split(order, np.searchsorted(numbers[order], np.arange(len(records))))[1:]
    return [
        _with_origin(replace(record, rows=rows), catalog.xyz[rows])
        for record, rows in zip(records, groups, strict=True)
    ]


def _with_pumping(catalog: Catalog, stage: Stage, placed: Perforated | None) -> StageRecord:
    end = _next_start(catalog, stage) if stage.end is None else stage.end
    found = records_of(catalog, stage, end) if stage.is_timed else []
    has_rival = any(_at_once(stage, each) for each in catalog.stages)
    is_shared = found is None or (has_rival and any(not record.well for record in found))
    curves = curves_of([] if is_shared else found or [], stage.start - RAMP, end + RAMP)
    if stage.end is None:
        end = _last_pumped(curves, stage.start, end)
    curves = _cut(curves, stage.start, end, with_ramps=stage.from_pumping or stage.end is None)
    flow = pumped(curves.time, curves.rate, curves.idle, stage.start, end)
    return StageRecord(
        stage=stage,
        rows=np.empty(0, int),
        end=end if stage.is_timed and np.isfinite(end) else None,
        curves=curves,
        pumped=flow,
        perforations=placed,
        origin=placed.xyz[1] if placed else np.full(3, np.nan),
        pumping_is_shared=is_shared,
    )


def _next_start(catalog: Catalog, stage: Stage) -> float:
    """Of the next stage that the same pump curves record."""
    by_well = all(record.well for record in catalog.pumping)
    alike = (each for each in catalog.stages if each.well == stage.well or not by_well)
    return min((each.start for each in alike if each.start > stage.start), default=np.inf)


def _last_pumped(curves: Curves, start: float, next_start: float) -> float:
    """The end of a stage that was given none; NaN if nothing was pumped."""
    spans = curves.time[bouts(curves.time, curves.rate, curves.idle)]
    ends = spans[spans[:, 1] > start, 1]
    # A later bout that runs on into the next stage is that stage's, begun a little early.
    own = ends[ends < next_start]
    return float(own[-1]) if len(own) else next_start if len(ends) else np.nan


def _cut(curves: Curves, start: float, end: float, with_ramps: bool) -> Curves:
    """The rows from `start` to `end` and, `with_ramps`, an idle row beyond each."""
    first, last = np.searchsorted(curves.time, start, side="left"), np.searchsorted(curves.time, end, side="right")
    if with_ramps and first > 0 and curves.rate[first - 1] <= curves.idle:
        first -= 1
    if with_ramps and last < len(curves.time) and curves.rate[last] <= curves.idle:
        last += 1
    time, rate, pressure, proppant = (values[first:last] for values in curves[:4])
    return Curves(time, rate, pressure, proppant, curves.idle)


def _at_once(one: Stage, other: Stage) -> bool:
    """Whether they are stages of two wells that were pumped at the same time."""
    are_timed = one.is_timed and other.is_timed
    return one.well != other.well and are_timed and one.start < other.last_time and other.start < one.last_time


def _share_out(
    catalog: Catalog, records: Sequence[StageRecord], numbers: np.ndarray, progress: Progress
) -> tuple[np.ndarray, set[int]]:
    """Where the events of two wells overlap in time, changes `numbers` to give each to the stage that it lies in.

    Returns a mask of those events, and the stages whose events could not be told apart.
    """
    contested, mixed = np.zeros(catalog.size, bool), set[int]()
    if catalog.time is None:
        return contested, mixed
    unnamed, by_time = catalog.named_stages_of(slice(None)) < 0, numbers.copy()
    for at, record in enumerate(records):
        rivals = [other for other in range(at) if _at_once(record.stage, records[other].stage)]
        rows = np.flatnonzero(unnamed & (by_time == at)) if rivals else np.empty(0, int)
        if at and not rivals and record.stage.well != records[at - 1].stage.well:
            lingering = _lingering(catalog, record, np.flatnonzero(by_time == at), np.flatnonzero(numbers == at - 1))
            lingering = lingering[unnamed[lingering]]
            numbers[lingering], contested[lingering] = at - 1, True
        if not len(rows):
            continue
        progress.check()
        group = np.array([*rivals, at])
        chosen = _nearest_stage(catalog, [records[each] for each in group], group, numbers, rows)
        if chosen is None:
            mixed.update(group.tolist())
        else:
            numbers[rows], contested[rows] = group[chosen], True
    return contested, mixed


def _lingering(catalog: Catalog, record: StageRecord, rows: np.ndarray, earlier: np.ndarray) -> np.ndarray:
    """Of a stage's events, those that the other well's stage before it plainly made: in its cloud, and far from this.

    They die away, so this stage's own cloud is taken from its later half. A quiet stage has no such cloud.
    """
    assert catalog.time is not None
    if not len(rows) or len(earlier) < LEAST_EVENTS:
        return rows[:0]
    xyz, time = catalog.xyz[rows], catalog.time[rows]
    from_earlier = distances_without_strays(catalog.xyz[earlier], xyz)
    is_inside = from_earlier <= STRAY_DISTANCE
    if is_inside.mean() >= NEARLY_ALL and _die_away(record, time[is_inside]):
        return rows[is_inside]
    if len(rows) // 2 < LEAST_EVENTS:
        return rows[:0]
    from_own = distances_without_strays(xyz[time >= np.quantile(time, 0.5)], xyz)
    return rows[is_inside & (from_own > np.maximum(from_earlier, OWN_CLOUD))]


def _die_away(record: StageRecord, time: np.ndarray) -> bool:
    """Whether these events grow rarer while the stage is pumped, as its own would not."""
    if record.end is None or not (time <= record.end).any():
        return False
    return bool(np.mean(time[time <= record.end] < (record.stage.start + record.end) / 2) >= DYING_AWAY)


def _nearest_stage(
    catalog: Catalog, records: Sequence[StageRecord], group: np.ndarray, numbers: np.ndarray, rows: np.ndarray
) -> np.ndarray | None:
    """For these events of the group's last stage, the likeliest of its stages; None if there is nothing to go by.

    They start with the nearest perforations. A long wing may reach nearer to the other stage's, so each event then
    goes to the cloud that it fits best.
    """
    assert catalog.time is not None
    xyz, starts = catalog.xyz[rows], np.array([record.origin for record in records])
    settled = [catalog.xyz[numbers == each] for each in group[:-1]]
    settled.append(xyz[catalog.time[rows] > max(record.stage.last_time for record in records[:-1])])
    for at, own in enumerate(settled):
        if np.isnan(starts[at]).any() and len(own) >= LEAST_EVENTS:
            starts[at] = np.median(own, axis=0)
    if np.isnan(starts).any():
        return None
    chosen = np.linalg.norm(xyz - starts[:, None], axis=2).argmin(axis=0)
    for _ in range(SHARING_ROUNDS):
        clouds = [np.vstack([own, xyz[chosen == at]]) for at, own in enumerate(settled)]
        if min(map(len, clouds)) < LEAST_EVENTS:
            break
        fits = [distances_in(cloud, xyz) for cloud in clouds]
        chosen = np.argmin([distances**2 / 2 + size for distances, size in fits], axis=0)
    return chosen


def _with_origin(record: StageRecord, xyz: np.ndarray) -> StageRecord:
    if not len(xyz):
        return record
    middle = np.median(xyz, axis=0)
    if record.perforations is None:
        return replace(record, origin=middle)
    radius = np.quantile(np.linalg.norm(xyz - middle, axis=1), 0.95)
    is_far = len(xyz) >= LEAST_EVENTS and np.linalg.norm(record.origin - middle) > FARTHEST_PERFORATIONS * radius
    return replace(record, origin=middle, perforations_are_far=True) if is_far else record


def distance_and_time(catalog: Catalog, record: StageRecord) -> tuple[np.ndarray, np.ndarray]:
    """For each of a stage's events, the metres from its origin and the seconds since it began."""
    assert catalog.time is not None
    distance = np.linalg.norm(catalog.xyz[record.rows] - record.origin, axis=1)
    return distance, catalog.time[record.rows] - record.stage.start
