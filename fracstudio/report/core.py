"""Which depths of photographed core get pages of their own, and at what scale."""

from __future__ import annotations

import numpy as np

from fracstudio.kinds.marks import Photographs
from fracstudio.plots.tracks.sheet import LogSheet
from fracstudio.report.interest import Interest, Stretch, joined_stretches, true_millimetres

SCALES = {"m": (10, 20, 50, 100), "ft": (12, 24, 48, 120)}
MOST_PAGES = 2
LONGEST_GAP = 2.0
"""Metres without core that are printed too, so that the runs on either side stay together."""


def core_pages(sheet: LogSheet, page_mm: float, any_length: bool) -> Interest | None:
    """The finest scale at which the core takes few pages. Longer core is printed only with `any_length`."""
    stretches = _cored(sheet)
    millimetres = true_millimetres(stretches, sheet.axis)
    scales = SCALES["ft" if sheet.unit == "ft" else "m"]
    # Each stretch repeats the heading and the headers.
    room = MOST_PAGES * page_mm - (len(stretches) - 1) * 2 * sheet.header_mm
    fitting = [scale for scale in scales if millimetres / scale <= room]
    if not stretches or not (fitting or any_length):
        return None
    return Interest(stretches, fitting[0] if fitting else scales[-1])


def _cored(sheet: LogSheet) -> list[Stretch]:
    spans = np.concatenate([np.empty((0, 2)), *(mark.spans() for mark in sheet.marks if isinstance(mark, Photographs))])
    shown = np.sort(sheet.axis.shown(spans.ravel()).reshape(-1, 2)).clip(*sheet.extent)
    spanned = ((top, base) for top, base in shown.tolist() if base > top)
    return joined_stretches(spanned, LONGEST_GAP / sheet.axis.metres)
