"""Hand edits of a well's predicted curves: where they are shown, and their bad-hole flags."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from fracstudio.analyses.aperture import bad_hole
from fracstudio.analyses.aperture.committee import sampled_intervals
from fracstudio.analyses.aperture.intervals import labelled, painted
from fracstudio.analyses.aperture.settings import ApertureSettings
from fracstudio.model.logs import Intervals
from fracstudio.model.results import BandCurve, Result
from fracstudio.model.well import Well

CHOSEN = "Chosen intervals"
"""The name of a curve's shown intervals once the user has edited them; a new run keeps those."""


def show(well: Well, top: float, base: float, shown: bool) -> Well:
    """Show or hide the predicted curves from top to base. A first interval to show replaces "everywhere"."""

    def edit(curve: BandCurve) -> BandCurve:
        before = curve.shown or (labelled(CHOSEN, []) if shown else _whole(curve))
        return replace(curve, shown=replace(painted(before, top, base, "" if shown else None), name=CHOSEN))

    return _with_curves(well, edit)


def show_everywhere(well: Well) -> Well:
    return _with_curves(well, lambda curve: replace(curve, shown=_whole(curve)))


def show_sampled(well: Well) -> Well:
    return _with_curves(well, lambda c: replace(c, shown=sampled_intervals(well, replace(c, name=c.measured))))


def hole_mask(well: Well, settings: ApertureSettings, depth: np.ndarray) -> np.ndarray:
    curves = [curve for name in settings.curves if (curve := well.find_curve(name))]
    return bad_hole.mask(well, curves or well.measured_curves(), depth, settings.limits)


def mark_hole(well: Well, top: float, base: float, label: str | None, settings: ApertureSettings) -> Well:
    """Mark the hole "bad" or "good", or with None unmark it. Predicted curves are flagged at once."""
    marked = bad_hole.with_mark(well, top, base, label)
    return _with_curves(marked, lambda curve: replace(curve, bad_hole=hole_mask(marked, settings, curve.depth)))


def keeping_shown(well: Well, result: Result) -> Result:
    """The new result, shown in the intervals that the user chose for the one that it replaces."""
    earlier = well.result(result.name)
    chosen = [c.shown for c in (earlier.all(BandCurve) if earlier else ()) if c.shown and c.shown.name == CHOSEN]
    return _edited(result, lambda curve: replace(curve, shown=chosen[0])) if chosen else result


def _whole(curve: BandCurve) -> Intervals:
    return labelled(CHOSEN, [(curve.depth[0], np.nextafter(curve.depth[-1], np.inf), "")])


def _edited(result: Result, edit: Callable[[BandCurve], BandCurve]) -> Result:
    if not result.all(BandCurve):
        return result
    return replace(
        result, outputs=tuple(edit(each) if isinstance(each, BandCurve) else each for each in result.outputs)
    )


def _with_curves(well: Well, edit: Callable[[BandCurve], BandCurve]) -> Well:
    return replace(well, results=tuple(_edited(result, edit) for result in well.results))
