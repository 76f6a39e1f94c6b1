"""Changing a catalog's stages and pump curves. A table of stages outranks the pumping, and that the events."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from fracstudio.algorithms.stages.pumping import SWAP, events_within, time_shared
from fracstudio.analyses.pump_curves import may_be_one_well, pumped_stages, spans_of
from fracstudio.errors import InputError
from fracstudio.formats import headings
from fracstudio.formats.interpret.merged_cells import unmerged
from fracstudio.formats.well_names import name_key
from fracstudio.messages import tr
from fracstudio.model.catalog import Catalog, Stage, in_order
from fracstudio.model.pumping import Pumping
from fracstudio.model.record import fingerprint
from fracstudio.model.well import Well

_AROUND_A_NUMBER = re.compile(r"^(?:stage|stg|第)?[\s#._-]*0*(?=\d)|\s*段$", re.IGNORECASE)
_NO_WELL = re.compile("perf|cluster|stage|射孔", re.IGNORECASE)
"""In the name of a well that is only called after its file."""


def with_table(catalog: Catalog, table: Sequence[Stage]) -> Catalog:
    """With the stages of a table, in the place of those that the pumping or the events gave for its time."""
    first, last = min(stage.start for stage in table), max(stage.last_time for stage in table)

    def is_replaced(stage: Stage) -> bool:
        if stage.from_events:
            return stage.start <= last and stage.last_time >= first
        return stage.from_pumping

    def identity(stage: Stage) -> tuple[str, str, float]:
        return stage.well, stage.number, stage.start

    kept = [stage for stage in catalog.stages if stage.edited or not is_replaced(stage)]
    held = set(map(identity, kept))
    new = [stage for stage in table if held.isdisjoint([identity(stage), ("", stage.name, stage.start)])]
    return replace(catalog, stages=in_order((*kept, *new))) if new else catalog


def with_pumping(catalog: Catalog, records: Sequence[Pumping], wells: Iterable[str] = ()) -> Catalog:
    """With these pump curves too, and the stages that they show. A file may be named after one of `wells`.

    Curves that come with no clock offset take that of those which are there.
    """

    def identity(record: Pumping) -> str:
        return fingerprint((record.peek("own_time"), record.rate.peek("values")))

    held = set(map(identity, catalog.pumping))
    known = {*wells, *(stage.well for stage in catalog.stages)} - {""}
    new = [
        replace(each, well=each.well or _well_in(each.source, known)) for each in records if identity(each) not in held
    ]
    if not new:
        return catalog
    if catalog.pumping:  # The stages have been put on the events' clock already.
        new = [replace(each, offset=each.offset or catalog.pumping[0].offset) for each in new]
        return _following_pumps(replace(catalog, pumping=(*catalog.pumping, *new)), catalog.pumping, 0.0)
    before = [replace(each, offset=0.0) for each in new]
    return _following_pumps(replace(catalog, pumping=tuple(new)), before, new[0].offset)


def _well_in(file_name: str, wells: Iterable[str]) -> str:
    """The longest of the names that is a part of the file's."""
    words = name_key(file_name)
    parts = {words[start:end] for start in range(len(words)) for end in range(start + 1, len(words) + 1)}
    return max(sorted(well for well in wells if name_key(well) in parts and not well.isdigit()), key=len, default="")


def with_perforations(catalog: Catalog, wells: Iterable[Well]) -> Catalog:
    """With depths for the stages that have none, from the wells' tables of intervals that number their stages.

    Such a table has a row for each stage or each cluster. It counts only where there is no doubt of the well.
    """
    if all(stage.top is not None or stage.edited for stage in catalog.stages):
        return catalog
    tables = {well.name: depths for well in wells if (depths := _depths_by_stage(well))}
    is_pad = len({stage.well for stage in catalog.stages}) > 1

    def perforated(stage: Stage) -> Stage:
        names = [name for name in tables if may_be_one_well(name, stage.well) or (len(tables) == 1 and not is_pad)]
        if stage.top is not None or stage.edited or len(names) != 1:
            return stage
        if not (depths := tables[names[0]].get(_bare_number(stage.number))):
            return stage
        well = stage.well or ("" if _NO_WELL.search(names[0]) else names[0])
        return replace(stage, top=min(depths), base=max(depths), well=well)

    stages = tuple(map(perforated, catalog.stages))
    return catalog if stages == catalog.stages else replace(catalog, stages=stages)


def _depths_by_stage(well: Well) -> dict[str, list[float]]:
    """Metres."""
    depths: dict[str, list[float]] = defaultdict(list)
    for intervals in well.intervals:
        column = headings.stage_column(intervals.table)
        if column and intervals.has_depths:
            for name, top, base in zip(unmerged(column).as_text(), intervals.top, intervals.base, strict=True):
                depths[_bare_number(name)] += [well.to_metres(float(top)), well.to_metres(float(base))]
    return depths


def _bare_number(name: str) -> str:
    """Stage 1, 01 and 第1段 are all 1."""
    return _AROUND_A_NUMBER.sub("", name).casefold()


def with_clock_offset(catalog: Catalog, offset: float) -> Catalog:
    """With this many seconds added to the pumps' clock. The stages that are on that clock move with it."""
    if not catalog.pumping or all(record.offset == offset for record in catalog.pumping):
        return catalog
    moved = replace(catalog, pumping=tuple(replace(record, offset=offset) for record in catalog.pumping))
    return _following_pumps(moved, catalog.pumping, offset - catalog.pumping[0].offset)


def _following_pumps(catalog: Catalog, before: Sequence[Pumping], shift: float) -> Catalog:
    """The catalog's stages brought into line with its pumping, which has grown or moved since `before`."""
    pumped, stages = pumped_stages(catalog.pumping), list(catalog.stages)
    listed = [stage for stage in stages if not (stage.from_events or stage.from_pumping)]
    is_edited = any(stage.edited for stage in stages)
    if shift:
        # A table of stages is on the pumps' clock if it fitted their curves better before they moved.
        moves = _time_shared(listed, pumped_stages(before)) > _time_shared(listed, pumped)
        stages = [_shifted(s, shift) if s.from_pumping or (moves and s in listed) else s for s in stages]
    catalog = replace(catalog, stages=in_order(stages))
    return catalog if is_edited else _with_pumped(catalog, pumped, listed=bool(listed))


def _shifted(stage: Stage, seconds: float) -> Stage:
    return replace(stage, start=stage.start + seconds, end=None if stage.end is None else stage.end + seconds)


def _time_shared(listed: Sequence[Stage], pumped: Sequence[Stage]) -> float:
    return time_shared(spans_of(listed), spans_of(pumped))


def found_in_pumping(catalog: Catalog) -> Catalog:
    """With the stages that the pumping shows, in the place of any table's and any edits."""
    own = tuple(replace(stage, edited=False) for stage in catalog.stages if stage.from_events)
    found = _with_pumped(replace(catalog, stages=own), pumped_stages(catalog.pumping), listed=False)
    if not any(stage.from_pumping for stage in found.stages):
        raise InputError(tr("No event falls within the pumping. Set the pumps' clock offset first."))

    def perforated(stage: Stage) -> Stage:
        """It keeps the well and the perforations of the one stage that it takes the place of."""
        old = [
            each for each in catalog.stages if may_be_one_well(each.well, stage.well) and _time_shared([each], [stage])
        ]
        return (
            replace(stage, top=old[0].top, base=old[0].base, well=stage.well or old[0].well) if len(old) == 1 else stage
        )

    return replace(found, stages=in_order(map(perforated, found.stages)))


def _with_pumped(catalog: Catalog, pumped: Sequence[Stage], listed: bool) -> Catalog:
    """The stages that the events name take the times of their pumping. With no such, and no table, each bout is one."""
    if catalog.time is None:
        return catalog
    stages, named = list[Stage](), catalog.named_stages_of(slice(None))
    events: dict[int, tuple[Stage, np.ndarray]] = {}
    for at, stage in enumerate(catalog.stages):
        times = np.sort(catalog.time[named == at]) if stage.from_events else np.empty(0)
        if len(times):
            events[len(stages)] = stage, times
            stages.append(replace(stage, start=float(times[0]), end=float(times[-1]), from_pumping=False))
        elif not stage.from_pumping:
            stages.append(stage)
    claims = _claims(events, pumped)
    if any(len(places) > 1 for places in claims.values()):  # The pauses between these stages are short.
        claims = _claims(events, pumped_stages(catalog.pumping, SWAP))
    for bout, (at, *others) in claims.items():
        if not others:
            stages[at] = replace(stages[at], start=bout.start, end=bout.end, from_pumping=True)
    if not stages and not listed and pumped and events_within(np.sort(catalog.time), spans_of(pumped)):
        depths = {(stage.well, stage.number): stage for stage in catalog.stages}
        earlier = [depths.get((bout.well, bout.number), bout) for bout in pumped]
        stages = [replace(bout, top=old.top, base=old.base) for bout, old in zip(pumped, earlier, strict=True)]
    return replace(catalog, stages=in_order(stages))


def _claims(events: Mapping[int, tuple[Stage, np.ndarray]], pumped: Sequence[Stage]) -> dict[Stage, list[int]]:
    """For each bout, the stages of its well that have more of their events' times in it than in any other."""
    claims = defaultdict(list)
    for at, (stage, times) in events.items():
        own = [bout for bout in pumped if may_be_one_well(bout.well, stage.well)]
        spans = spans_of(own)
        counts = np.searchsorted(times, spans[:, 1], side="right") - np.searchsorted(times, spans[:, 0])
        if counts.any():
            claims[own[int(counts.argmax())]].append(at)
    return claims


def with_edits(catalog: Catalog, stages: Mapping[Stage, Stage | None], added: Sequence[Stage] = ()) -> Catalog:
    """With some stages changed, removed (None) or added by hand. The list is then the user's, and stays as it is."""
    pairs = [(old, new) for old in catalog.stages if (new := stages.get(old, old))]
    changed = [*(new for old, new in pairs if new is not old), *added]
    after = [*(new for _, new in pairs), *added]
    for stage in changed:
        _check(stage, after)
    # The events that named a stage still belong to it under its new name.
    # On a pad, a bare number that several wells have names none of them.
    uses = Counter(stage.number for stage in catalog.stages)
    named = {old.number: new for old, new in pairs if uses[old.number] == 1} | {old.name: new for old, new in pairs}
    is_pad = len({stage.well for stage in after} - {""}) > 1

    def name_of(stage: Stage) -> str:
        return f"{stage.well} {stage.number}".strip() if is_pad else stage.number

    stated = tuple(name_of(named[name]) if name in named else name for name in catalog.stated_stage_names)
    edited = in_order(replace(stage, name=name_of(stage), edited=True) for stage in after)
    return replace(catalog, stages=edited, stated_stage_names=stated)


def next_stage(catalog: Catalog, after: Stage | None) -> Stage:
    """A stage to add and then correct: with the well's next free number, from the end of another or the first event."""
    assert catalog.time is not None
    well = after.well if after else ""
    taken = {stage.number for stage in catalog.stages if stage.well == well}
    number = next(str(number) for number in count(len(taken) + 1) if str(number) not in taken)
    return Stage(number, after.last_time + 1 if after else float(np.floor(catalog.time.min())), well=well)


def joined_to_next(catalog: Catalog, stage: Stage) -> Catalog:
    """With a stage and the next in its well as one, as when a long shut-down has split it."""
    later = catalog.stages[catalog.stages.index(stage) + 1 :]
    other = next((each for each in later if each.well == stage.well), None)
    if other is None:
        raise InputError(tr("No stage follows {name} in its well.", name=stage.name))
    depths = [depth for each in (stage, other) for depth in (each.top, each.base) if depth is not None]
    end = None if other.end is None else max(stage.last_time, other.end)
    whole = replace(stage, end=end, top=min(depths, default=None), base=max(depths, default=None))
    stated = tuple(stage.name if name == other.name else name for name in catalog.stated_stage_names)
    return with_edits(replace(catalog, stated_stage_names=stated), {stage: whole, other: None})


def _check(stage: Stage, stages: Sequence[Stage]) -> None:
    if not stage.number.strip():
        raise InputError(tr("A stage needs a name."))
    if sum((each.well, each.number) == (stage.well, stage.number) for each in stages) > 1:
        raise InputError(tr("There is a stage {name} already.", name=stage.name))
    if stage.last_time < stage.start:
        raise InputError(tr("Stage {name} would end before it starts.", name=stage.name))
