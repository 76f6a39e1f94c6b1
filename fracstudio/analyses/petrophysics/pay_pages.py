"""What the quick look says of a well's pay: the summary by zone, its range, and its sensitivity to the cut-offs."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from fracstudio.algorithms.petrophysics.flags import tight_beside_source
from fracstudio.analyses.petrophysics import summation, uncertainty
from fracstudio.analyses.petrophysics.curves import QuickLook
from fracstudio.analyses.petrophysics.summation import SUMMARY, Hole, Slices, Sums
from fracstudio.lengths import Length
from fracstudio.messages import joined, listed, tr
from fracstudio.model.record import Record
from fracstudio.model.results import Note
from fracstudio.model.table import Table

LEAST_TIGHT_OIL = 10.0
"""In metres. Less tight rock beside a source rock is not pointed out."""
NOTABLE_SHARE = 0.1
"""If more of the pay than this has no density log, the result warns of it."""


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
        yield Note(_headline(hole, slices, sums))
        yield from _by_sonic_alone(look, hole, sums)
        yield from _tight_oil(look, hole, sums)
    yield from summation.notes(hole)
    columns = tuple(summation.columns(hole, slices, sums).values())
    yield Table(columns, title=tr("Net pay by zone"), page=SUMMARY, gathered=True, has_total=True)
    if has_pay_flag:
        yield from uncertainty.ranges(look, hole, sums)
        yield from uncertainty.sensitivity(look, hole)


def _headline(hole: Hole, slices: Slices, sums: Sums) -> str:
    pay, reservoir = (Length(float(each[-1]), hole.well.depth_unit) for each in (sums.pay, sums.reservoir))
    text = tr("Net pay is {pay:.1f} in {reservoir:.1f} of net reservoir.", pay=pay, reservoir=reservoir)
    return joined([text, summation.vertically(hole, slices)])


def _by_sonic_alone(look: QuickLook, hole: Hole, sums: Sums) -> Iterator[Note]:
    if "porosity" in look.imported:
        return
    is_doubted = (look.net_pay == 1) & np.isnan(look.log("density")) & ~look.where("confirmed", True)
    thickness = float(hole.total(hole.along * (hole.sliced(is_doubted) == 1))[-1])
    if thickness > NOTABLE_SHARE * sums.pay[-1]:
        text = tr(
            "{thickness:.1f} of the pay has its porosity from a sonic, with no density. Clay and loose grains slow "
            "sound as pores do, so tight or wet rock can pass for pay. Check it against core, a test or another well.",
            thickness=Length(thickness, look.well.depth_unit),
        )
        yield Note(text, warning=True)


def _tight_oil(look: QuickLook, hole: Hole, sums: Sums) -> Iterator[Note]:
    """Tight rock that a source rock has charged can produce oil, yet fail cut-offs that were made for better rock."""
    if "porosity" in look.imported or not look.gr_is_api:
        return
    is_tight = tight_beside_source(look.usable, look.vsh, look.porosity, look.step) & ~look.is_bed
    is_doubted = is_tight & (look.net_pay == 0) & ~look.where("confirmed", True)
    thickness = hole.total(hole.along * (hole.sliced(is_doubted) == 1))
    if look.well.to_metres(thickness[-1]) < LEAST_TIGHT_OIL:
        return
    unit, depth = look.well.depth_unit, look.well.depth[is_doubted]
    text = tr(
        "From {top:.0f} to {base:.0f}, {thickness:.0f} of tight rock beside a source rock is not pay at these "
        "cut-offs, but may hold oil. At its porosity of {porosity:.2f}, these logs alone cannot tell: a small error in "
        "the matrix or in m changes Sw greatly. Set the matrix density, m, n and the cut-offs from core or an NMR log.",
        top=Length(float(depth[0]), unit),
        base=Length(float(depth[-1]), unit),
        thickness=Length(float(thickness[-1]), unit),
        porosity=float(np.median(look.porosity[is_doubted])),
    )
    shares = zip(hole.spans[:-1], thickness / sums.gross, strict=False)
    zones = [span.zone.name for span, share in shares if share > 0.5]
    yield Note(joined([text, tr("It is most of {zones}.", zones=listed(zones)) if zones else ""]), warning=True)
