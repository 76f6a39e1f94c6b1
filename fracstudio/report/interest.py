"""Which stretches of a well deserve a readable scale: where it has pay, core or picks, or else the most logs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from fracstudio.kinds.marks import Flag, Line, Mark, Pennants, Photographs, PickedDips, Points, Tadpoles, Unrolled
from fracstudio.model.intervals import sample_thickness
from fracstudio.model.results import Flags
from fracstudio.model.zones import Span
from fracstudio.plots.tracks.depth import DepthAxis

SCALES = {"m": (200, 500, 1000), "ft": (240, 600, 1200)}
"""The trade's, from the finest."""
PAGES = (1, 3, 3)
"""How many pages a well's stretches may take at each of these scales."""
ENOUGH = 0.9
"""The finest scale is taken that shows this share of what is of interest."""
NEGLIGIBLE = 0.04
"""A stretch with a smaller share, such as a stray streak of pay, is left to the overview."""
MARGIN, GAP = 6.0, 20.0
"""In metres: the rock shown above and below a stretch, and the distance within which two stretches are one."""
HEADER_SHARE = 0.15
"""Of a page, what the heading and the tracks' headers of each further stretch take."""
PAY, OBSERVED, ZONED = 1.0, 0.4, 0.4
"""How much each kind of evidence counts, however many metres or samples it has."""
MOST_CELLS = 20_000

Stretch = tuple[float, float]


class Interest(NamedTuple):
    stretches: list[Stretch]
    """On the axis, from the top down."""
    scale: int


def joined_stretches(spans: Iterable[Stretch], gap: float = 0.0) -> list[Stretch]:
    """From the top down, as one where they overlap or lie no more than `gap` apart."""
    stretches: list[Stretch] = []
    for top, base in sorted(spans):
        if stretches and top - stretches[-1][1] <= gap:
            top, earlier_base = stretches.pop()
            base = max(base, earlier_base)
        stretches.append((top, base))
    return stretches


def usual_scales(axis: DepthAxis) -> tuple[int, ...]:
    return SCALES.get(axis.unit, SCALES["m"])


def true_millimetres(stretches: Sequence[Stretch], axis: DepthAxis) -> float:
    """Their length together. Divided by a scale, it is the paper that they take."""
    return 1000 * axis.metres * sum(base - top for top, base in stretches)


def of_interest(
    marks: Sequence[Mark], zones: Sequence[Span], axis: DepthAxis, extent: Stretch, page_mm: float
) -> Interest:
    """`page_mm` is the height that a page has for logs."""
    count = int(np.clip((extent[1] - extent[0]) * axis.metres, 1, MOST_CELLS))  # Cells are about a metre.
    edges = np.linspace(*extent, count + 1)
    weights, cell = _weights(marks, zones, axis, edges), (edges[1] - edges[0]) * axis.metres
    for scale, pages in zip(usual_scales(axis), PAGES, strict=True):
        per_page = max(page_mm / 1000 * scale / cell, 1)
        if weights.any():
            runs = _richest_runs(weights, cell, pages * per_page, HEADER_SHARE * per_page)
            is_enough = sum(weights[first:stop].sum() for first, stop in runs) >= ENOUGH * weights.sum()
        else:  # With nothing else to go by, a page of where most logs were run, which is usually the target.
            runs = [_richest_window(_logged(marks, axis, edges), 0, count, int(per_page))]
            is_enough = per_page >= count or scale != usual_scales(axis)[0]
        if is_enough:
            break
    return Interest([(float(edges[first]), float(edges[stop])) for first, stop in sorted(runs)], scale)


def _weights(marks: Sequence[Mark], zones: Sequence[Span], axis: DepthAxis, edges: np.ndarray) -> np.ndarray:
    """How much of what is of interest lies in each cell."""

    def covered(top: np.ndarray, base: np.ndarray) -> np.ndarray:
        started = np.searchsorted(np.sort(axis.shown(top)), edges[1:])
        return started > np.searchsorted(np.sort(axis.shown(base)), edges[:-1], "right")

    def flagged(family: str) -> list[np.ndarray]:
        curves = [mark.curve for mark in marks if isinstance(mark, Flag) and mark.family == family]
        thicknesses = ((curve.depth, sample_thickness(curve.depth) * (curve.values > 0)) for curve in curves)
        return [np.histogram(axis.shown(depth), edges, weights=each)[0] for depth, each in thicknesses]

    called = [mark.flags for mark in marks if isinstance(mark, Pennants) and mark.flags.has_depths]
    pay = flagged("net_pay") + [covered(*_called_yes(flags)) for flags in called]
    observed = [covered(*ends) for ends in map(_observed, marks) if ends]
    zoned = covered(*np.array([span[1:] for span in zones if np.isfinite(span.base)]).reshape(-1, 2).T)
    # Zones single out a target only where they leave most of the well out.
    kinds = [(PAY, pay), (OBSERVED, observed), (ZONED, [zoned] if zoned.mean() < 0.5 else [])]
    if not any(each.any() for _, found in kinds for each in found):
        kinds = [(1.0, flagged("net_reservoir"))]
    weights = np.zeros(len(edges) - 1)
    for worth, found in kinds:
        if total := sum(each.sum() for each in found):
            weights += worth * np.sum(found, axis=0) / total
    return weights


def _called_yes(flags: Flags) -> tuple[np.ndarray, np.ndarray]:
    is_yes = np.array([entry.bold for entry in flags.legend], bool)[flags.flags.astype(int)]
    return flags.top[is_yes], flags.base[is_yes]


def _observed(mark: Mark) -> tuple[np.ndarray, np.ndarray] | None:
    """The tops and bases of what was seen of the rock itself: plugs, photographs, images and dips."""
    match mark:
        case Points():
            top = base = mark.samples.depth
        case PickedDips():
            top = base = mark.picks().depth
        case Tadpoles():
            top = base = np.array([each.depth for each in mark.tadpoles])
        case Photographs():
            top, base = mark.spans().T
        case Unrolled():
            top, base = np.array([[mark.image.top], [mark.image.base]])
        case _:
            return None
    return top, base


def _logged(marks: Sequence[Mark], axis: DepthAxis, edges: np.ndarray) -> np.ndarray:
    """How many curves each cell has."""
    curves = [mark.column for mark in marks if isinstance(mark, Line)]
    present = (np.histogram(axis.shown(curve.depth[curve.present]), edges)[0] > 0 for curve in curves)
    return sum(present, np.zeros(len(edges) - 1))


def _richest_runs(weights: np.ndarray, cell: float, room: float, header: float) -> list[tuple[int, int]]:
    """The first and the stop of runs of cells, the richest first, until they fill `room` cells."""
    held, margin = np.flatnonzero(weights), round(MARGIN / cell)
    groups = np.split(held, np.flatnonzero(np.diff(held) * cell > GAP + 2 * MARGIN) + 1)
    runs = [(max(int(cells[0]) - margin, 0), min(int(cells[-1]) + 1 + margin, len(weights))) for cells in groups]
    chosen: list[tuple[int, int]] = []
    for run in sorted(runs, key=lambda run: -weights[slice(*run)].sum()):
        first, stop = _richest_window(weights, *run, max(int(room), 1))
        if chosen and (room < 4 * margin or weights[first:stop].sum() < NEGLIGIBLE * weights.sum()):
            break
        chosen.append((first, stop))
        room -= stop - first + header
    return chosen


def _richest_window(weights: np.ndarray, first: int, stop: int, size: int) -> tuple[int, int]:
    """Of equals, the deepest."""
    if stop - first <= size:
        return first, stop
    sums = np.r_[0, np.cumsum(weights[first:stop])]
    last = stop - int((sums[size:] - sums[:-size]).round(9)[::-1].argmax())
    return last - size, last
