"""How far the pay could be from its estimate: its P90, P50 and P10, and its sensitivity to the cut-offs."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from statistics import NormalDist

import numpy as np

from fracstudio.analyses.petrophysics.curves import QuickLook, Realisation
from fracstudio.analyses.petrophysics.summation import Hole, Sums
from fracstudio.messages import tr
from fracstudio.model.logs import usual_step
from fracstudio.model.results import Chart, Note, Series
from fracstudio.model.table import Column, Page, Table

UNCERTAINTY = Page("uncertainty", tr("Uncertainty"), main=True)
CUTOFFS = Page("cut-offs", tr("Cut-offs"))
REALISATIONS = 100
MOST_GROUPS = 800
"""In a well with more samples that could be pay, one sample stands for its neighbours."""
MORE_PAY = {"porosity": 1, "vsh": -1, "rw": -1, "m": -1, "n": -1}
"""What is drawn, and the way in which it must move to give more pay."""
BEST_CASE = 2.0
"""In standard deviations. Rock that is no pay with everything this far in its favour is left out of the draws."""
RW_KNOWN, RW_CARRIED, RW_GUESSED = 0.15, 0.25, 0.5
"""The standard deviation of ln Rw: typed or read in the well's water, taken from other wells, or neither."""
_RW_SPREADS = dict.fromkeys(("field", "zone", "well", "well's zone", "water zone", "curve", "water leg"), RW_KNOWN)
_RW_SPREADS |= dict.fromkeys(("neighbours", "field's legs"), RW_CARRIED)
_SWEEPS = {
    "vsh": (tr("Most shale"), np.linspace(0, 1, 51)),
    "porosity": (tr("Least porosity"), np.linspace(0, 0.35, 71)),
    "sw": (tr("Most water"), np.linspace(0, 0.9, 46)),
}


def ranges(look: QuickLook, hole: Hole, sums: Sums) -> Iterator[Note | Table]:
    """P90, P50 and P10 of each zone's net pay and hydrocarbon column, along the hole."""
    pay, hydrocarbon = realisations(look, hole, sums)
    unit, columns = look.well.depth_unit, [hole.zone_column()]
    for titles, drawn in (
        ((tr("Net pay P90"), tr("Net pay P50"), tr("Net pay P10")), pay),
        ((tr("Hydrocarbon column P90"), tr("Hydrocarbon column P50"), tr("Hydrocarbon column P10")), hydrocarbon),
    ):
        cases = np.percentile(drawn, [10, 50, 90], axis=0).round(3)
        columns += [Column.titled(title, case, unit) for title, case in zip(titles, cases, strict=True)]
    text = tr(
        "P90 is the low case and P10 the high one, along the hole. They come from the uncertainty of porosity, shale "
        "volume, Rw, m, n and the resistivity of thin beds, and leave out the unknown thickness."
    )
    yield Note(text, page=UNCERTAINTY)
    yield Table(
        tuple(columns),
        title=tr("Range of pay, from the low case (P90) to the high"),
        page=UNCERTAINTY,
        key="range",
        gathered=True,
        has_total=True,
    )


def realisations(look: QuickLook, hole: Hole, sums: Sums) -> tuple[np.ndarray, np.ndarray]:
    """Net pay and hydrocarbon column, each as (realisation, span).

    A parameter is drawn once for the whole well. Drawn for each sample, its errors would average away.
    """
    spreads, hidden = _spreads(look), _hidden_resistivity(look)
    at_best = {name: BEST_CASE * way * spreads[name] for name, way in MORE_PAY.items()}
    best = look.varied(at_best | {"rw": at_best["rw"] - hidden})
    could_pay = (best.net_pay == 1) | (look.net_pay == 1)
    rows, thickness = _groups(hole, np.flatnonzero(hole.sliced(could_pay) == 1))
    # All realisations are worked out at once, end to end. The first has no offsets.
    draws = np.r_[np.zeros((1, len(MORE_PAY) + 1)), _draws()]
    offsets = {name: np.outer(draws[:, place], spreads[name][rows]).ravel() for place, name in enumerate(MORE_PAY)}
    # Saturation goes by Rt over Rw, so a higher Rt is drawn as a lower Rw.
    offsets["rw"] -= np.outer(draws[:, -1], hidden[rows]).ravel()
    drawn = look.varied(offsets, np.tile(rows, len(draws)))
    found = []
    for exact, values in ((sums.pay, drawn.net_pay == 1), (sums.hydrocarbon, _hydrocarbon(drawn))):
        totals = values.reshape(len(draws), len(rows)) @ thickness
        # Only the change is taken from the groups, so that their error drops out.
        found.append((exact + totals[1:] - totals[0]).clip(0))
    return found[0], found[1]


def sensitivity(look: QuickLook, hole: Hole) -> Iterator[Chart]:
    """For each cut-off, how much pay the well keeps as that one moves and the other two stay."""
    sampled = hole.rows >= 0
    thickness = np.bincount(hole.rows[sampled], hole.along[sampled], len(look.well.depth))
    for key, (title, limits) in _SWEEPS.items():
        way = MORE_PAY.get(key, -1)
        wide_open = look.varied({f"{key}_cutoff": -way})
        rows = np.flatnonzero((wide_open.net_pay == 1) & np.isfinite(getattr(wide_open, key)))
        values = look.highest_sw(wide_open.sw[rows], rows) if key == "sw" else getattr(wide_open, key)[rows]
        amounts = {tr("Net pay"): thickness[rows], tr("Hydrocarbon"): (thickness * _hydrocarbon(wide_open))[rows]}
        kept = {name: _kept(-way * values, amount, -way * limits) for name, amount in amounts.items()}
        if all(each.any() for each in kept.values()):
            series = [Series(name, "line", limits, 100 * each / each.max()) for name, each in kept.items()]
            in_use = np.unique(look.parameter(f"{key}_cutoff"))
            series.append(Series(tr("In use"), "marks", in_use, np.interp(in_use, limits, series[0].y)))
            yield Chart(title, tr("Cut-off (v/v)"), tr("Kept (%)"), tuple(series), page=CUTOFFS)


def _kept(values: np.ndarray, amounts: np.ndarray, limits: np.ndarray) -> np.ndarray:
    """For each limit, the sum of the amounts whose values are no greater."""
    order = np.argsort(values)
    return np.r_[0, amounts[order].cumsum()][np.searchsorted(values[order], limits, "right")]


def _hydrocarbon(rock: Realisation) -> np.ndarray:
    return np.where(rock.net_pay == 1, rock.porosity * (1 - rock.sw), 0)


def _spreads(look: QuickLook) -> dict[str, np.ndarray]:
    """Standard deviations at each depth."""
    settings, size = look.settings, len(look.well.depth)
    if settings.rw_spread is None:
        sources = (look.source(place, "rw").key for place in range(len(look.zones)))
        rw = np.array([_RW_SPREADS.get(key, RW_GUESSED) for key in sources])[look.zone_at]
    else:
        rw = np.full(size, np.log1p(settings.rw_spread / 100))
    return {name: rw if name == "rw" else np.full(size, getattr(settings, f"{name}_spread")) for name in MORE_PAY}


def _hidden_resistivity(look: QuickLook) -> np.ndarray:
    """How much higher ln Rt may be than it reads: up to the highest in the reservoir within the tool's reach.

    Conductive beds above and below pull a thin sand's resistivity down, and never up. So thin pay is understated.
    """
    from scipy.ndimage import maximum_filter1d

    well, in_reservoir = look.well, np.where(look.net_reservoir == 1, np.log(look.log("deep")), np.nan)
    if "sw" in look.imported or not (step := usual_step(well.depth)):
        return np.zeros(len(well.depth))
    reach = round(well.from_metres(look.settings.shoulder_reach) / step)
    highest = maximum_filter1d(np.nan_to_num(in_reservoir, nan=-np.inf), 2 * reach + 1)
    return np.nan_to_num(highest - in_reservoir)


@cache
def _draws() -> np.ndarray:
    """A Latin hypercube: a normal column for each of `MORE_PAY`, and a last one that is even between 0 and 1.

    It is always the same, so that a result can be repeated.
    """
    quantiles = [NormalDist().inv_cdf((step + 0.5) / REALISATIONS) for step in range(REALISATIONS)]
    rng = np.random.default_rng(0)
    draws = np.column_stack([rng.permutation(quantiles) for _ in range(len(MORE_PAY) + 1)])
    # So few draws are correlated by chance, which would widen or narrow every range. Whitening takes that out.
    draws = draws @ np.linalg.inv(np.linalg.cholesky(np.cov(draws.T))).T
    return np.c_[draws[:, :-1], [NormalDist().cdf(each) for each in draws[:, -1]]]


def _groups(hole: Hole, slices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For groups of neighbouring slices in one zone: the middle one's sample, and (group, span) thicknesses."""
    part = np.searchsorted(np.unique([hole.first, hole.stop]), slices, "right")
    batch = np.arange(len(slices)) // (len(slices) // MOST_GROUPS + 1)
    _, starts, group, counts = np.unique(part + batch, return_index=True, return_inverse=True, return_counts=True)
    middle = slices[starts + counts // 2]
    in_span = (middle[:, None] >= hole.first) & (middle[:, None] < hole.stop)
    return hole.rows[middle], np.bincount(group, hole.along[slices], len(middle))[:, None] * in_span
