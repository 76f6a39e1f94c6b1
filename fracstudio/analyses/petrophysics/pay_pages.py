"""What the quick look says of a well's pay: the summary by zone, its range, and its sensitivity to the cut-offs."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from fracstudio.analyses.petrophysics import summation, uncertainty
from fracstudio.analyses.petrophysics.curves import QuickLook
from fracstudio.analyses.petrophysics.summation import SUMMARY, Hole, Slices
from fracstudio.lengths import Length
from fracstudio.messages import tr
from fracstudio.model.record import Record
from fracstudio.model.results import Note
from fracstudio.model.table import Table


def pay_pages(look: QuickLook) -> Iterator[Record]:
    well = look.well
    if not look.settings.flags(well):
        return
    hole = Hole(look.field, well)
    logs = look.net_reservoir, look.net_pay, *(look.flagged[key] for key in ("porosity", "sw", "permeability"))
    slices = Slices(*map(hole.sliced, logs))
    sums = hole.sums(slices)
    has_pay_flag = "net_pay" in look.settings.flags(well) and np.isfinite(sums.pay[-1])
    if has_pay_flag:
        pay, reservoir = (Length(float(each[-1]), well.depth_unit) for each in (sums.pay, sums.reservoir))
        yield Note(tr("Net pay is {pay:.1f} in {reservoir:.1f} of net reservoir.", pay=pay, reservoir=reservoir))
    yield from summation.notes(hole)
    columns = tuple(summation.columns(hole, slices, sums).values())
    yield Table(columns, title=tr("Net pay by zone"), page=SUMMARY, gathered=True, has_total=True)
    if has_pay_flag:
        yield from uncertainty.ranges(look, hole, sums)
        yield from uncertainty.sensitivity(look, hole)
