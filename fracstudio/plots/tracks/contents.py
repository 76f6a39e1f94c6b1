"""Everything in a well that can go on a track, as the handlers of its kinds of data draw it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from fracstudio.analyses.intersections import tadpoles
from fracstudio.analyses.perforations import perforation_intervals
from fracstudio.kinds.items import items, items_of
from fracstudio.kinds.marks import DepthScale, Mark, OnImage, Placing, Points, Unrolled
from fracstudio.messages import tr
from fracstudio.model.layout import Entry, EntryKey
from fracstudio.model.project import Project
from fracstudio.model.well import Well

DEPTH, ANSWERS, ZONES = Entry("depth"), Entry("answers"), Entry("zones")
_DEPTH_SCALE = DepthScale(key=DEPTH.key, title=tr("Depth"), source=None, placing=Placing(width=0.4, unasked=False))


def contents(project: Project, well: Well) -> dict[EntryKey, Mark]:
    """What the well holds, its stages' perforations, and where the project's planes cut it."""
    held = chain(items(well), items_of(tadpoles(project, well)), items_of(perforation_intervals(project, well)))
    marks = _with_table_numbers(
        replace(mark, result=item.result) if item.result else mark
        for item in held
        for mark in item.handler.draw(item.data, well, project)
    )
    overlays = tuple(mark for mark in marks if isinstance(mark, OnImage))
    own = (replace(mark, overlays=overlays) if isinstance(mark, Unrolled) else mark for mark in marks)
    return {mark.key: mark for mark in (_DEPTH_SCALE, *own) if not isinstance(mark, OnImage)}


def _with_table_numbers(marks: Iterable[Mark]) -> list[Mark]:
    tables: dict[str, dict[str, int]] = {}
    numbered = []
    for mark in marks:
        if isinstance(mark, Points):
            alike = tables.setdefault(mark.family or mark.column.name, {})
            mark = replace(mark, table_number=alike.setdefault(mark.samples.name, len(alike)))
        numbered.append(mark)
    return numbered
