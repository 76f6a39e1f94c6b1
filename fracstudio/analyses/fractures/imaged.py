"""Which stretches of a hole were imaged. An intensity is a count over their length, and over no other."""

from __future__ import annotations

import re
from typing import NamedTuple

import numpy as np

from fracstudio.analyses.fractures.settings import FractureSettings
from fracstudio.kinds.images import image_logs
from fracstudio.messages import joined, tr
from fracstudio.model.images import ImageLog
from fracstudio.model.intervals import Intervals
from fracstudio.model.picks import Picks, pick_tables
from fracstudio.model.well import Well

SHORT_END = 20.0
"""In metres. A hole with picks this near to both of its ends was imaged whole, as cored holes are."""
MOST_MISSED = 20
"""Unless an end without picks would hold more than these at the hole's usual rate: that end was cased."""
_TABLE_NAME = re.compile("imaged|image[ _-]?(interval|cover)", re.IGNORECASE)
Stretch = tuple[float, float]


class Imaged(NamedTuple):
    stretches: Intervals
    basis: str
    """A sentence that says how they are known."""


def stated_intervals(well: Well) -> list[Intervals]:
    """Tables of tops and bases whose names say that they are the imaged ones."""
    return [each for each in well.intervals if each.has_depths and _TABLE_NAME.search(each.name)]


def imaged(well: Well, settings: FractureSettings) -> Imaged:
    """What the user has stated goes first, then the image log, and then what the picks themselves show."""
    top, base = settings.imaged_top, settings.imaged_base
    found, basis = _known_stretches(well)
    if not found:
        found, basis = _picked_stretches(well)
        if found and (top is not None or base is not None):
            ends = min(start for start, _ in found), max(end for _, end in found)
            found = [(ends[0] if top is None else top, ends[1] if base is None else base)]
            basis = "" if top is not None and base is not None else basis
    if top is not None or base is not None:
        basis = joined([basis, tr("The settings say where the image starts or ends.")])
    top, base = -np.inf if top is None else top, np.inf if base is None else base
    return Imaged(Intervals.labelled("imaged", "other", ((max(a, top), min(b, base), "") for a, b in found)), basis)


def _known_stretches(well: Well) -> tuple[list[Stretch], str]:
    if tables := stated_intervals(well):
        rows = [row for table in tables for row in zip(table.top.tolist(), table.base.tolist(), strict=True)]
        return rows, tr("The table {name} says what was imaged.", name=tables[0].name)
    images = image_logs(well)
    if not images:
        return [], ""
    rows = [row for image in images for row in _with_values(image)]
    first, last = min(image.top for image in images), max(image.base for image in images)
    # Imported picks may come from more of the image than was imported with them.
    for top, base in (_span(picks) for picks in pick_tables(well) if picks.source and len(picks.depth)):
        rows += [(top, min(base, first)), (max(top, last), base)]
    return rows, tr("The imaged length is that of the image log, without its gaps.")


def _with_values(image: ImageLog) -> list[Stretch]:
    """To the nearest of its blocks of rows, which are about a quarter of a metre long."""
    has_values = np.isfinite(image.local[:, 0])
    ends = np.flatnonzero(np.diff(has_values, prepend=False, append=False)) * image.block_rows * image.step + image.top
    return list(map(tuple, ends.clip(max=image.base).reshape(-1, 2).tolist()))


def _picked_stretches(well: Well) -> tuple[list[Stretch], str]:
    """Each file of picks may be a run of its own. Picks of every type show that there was an image."""
    tables = [picks for picks in pick_tables(well) if len(picks.depth)]
    spans = [_span(picks) for picks in tables]
    if well.path and spans:
        first, last = min(top for top, _ in spans), max(base for _, base in spans)
        start, end = well.from_metres(well.path.md[[0, -1]]).tolist()
        rate = sum(len(picks.depth) for picks in tables) / max(end - start, last - first)
        longest_end = max(first - start, end - last)
        if well.to_metres(longest_end) <= SHORT_END and longest_end * rate <= MOST_MISSED:
            whole = (min(start, first), max(end, last))
            return [whole], tr("The picks reach near both ends of the hole, so all of it is taken as imaged.")
    return spans, tr("There is no image log, so the hole is taken as imaged from the first pick to the last.")


def _span(picks: Picks) -> Stretch:
    return float(picks.depth.min()), float(picks.depth.max())
