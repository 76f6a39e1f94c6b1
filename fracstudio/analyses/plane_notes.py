"""What a search for planes says of itself: the errors and radii that it used, and why it found none."""

from collections.abc import Iterator, Sequence

import numpy as np

from fracstudio.algorithms.planes import PlaneFinder
from fracstudio.algorithms.planes.limits import FEWEST_EVENTS
from fracstudio.algorithms.planes.shape import principal_axes, verdict_of
from fracstudio.analyses.event_errors import horizontal_and_vertical
from fracstudio.formatting import number
from fracstudio.lengths import Length
from fracstudio.messages import joined, tr, trn
from fracstudio.model.results import ADVICE, Note

LINE_LENGTH = 10
"""A whole catalog is called a line if it is this many times longer than wide."""


def search_notes(
    finder: PlaneFinder, events: np.ndarray, errors: np.ndarray | None, conditions: Sequence[str]
) -> Iterator[Note]:
    """For a fitted finder. The planes are not counted here, since edits and support change their count."""
    searched = len(events)
    if not finder.planes_:
        yield Note(_why_none(events[:, :3], finder))
        if len(events) >= _fewest(finder) and finder.optics_.labels_.max() < 0:
            yield Note(tr("Try a larger search radius, cut or time window."), key=ADVICE)
    else:
        yield Note(trn("{count:,} event was searched.", "{count:,} events were searched.", searched))
    if conditions:
        text = tr("The search took only the events with {conditions}.", conditions=joined(conditions, ", "))
        yield Note(text, warning=True)
    yield from _errors_used(errors)
    yield Note(_grouping(events[:, 3:], finder))


def _errors_used(errors: np.ndarray | None) -> Iterator[Note]:
    stated = horizontal_and_vertical(np.empty((0, 3)) if errors is None else errors)
    level, vertical = (each[np.isfinite(each)] for each in stated)
    medians = [Length(float(np.median(each))) if each.size else None for each in (level, vertical)]
    if not (level.size or vertical.size):
        text = tr("The events have no location errors, so sizes are as located: they include those errors.")
    elif not level.size:
        text = tr("The typical error in depth is {error:.3g}. No horizontal error is stated.", error=medians[1])
    elif not vertical.size:
        text = tr(
            "The typical horizontal error is {error:.3g}. No error in depth is stated, so sizes down dip include it.",
            error=medians[0],
        )
    else:
        text = tr(
            "The typical location error is {level:.3g} across and {depth:.3g} in depth.",
            level=medians[0],
            depth=medians[1],
        )
    yield Note(text, warning=not vertical.size)
    if not (level.size or vertical.size):
        yield Note(tr("State a typical horizontal and vertical error to take them out."), key=ADVICE)


def _fewest(finder: PlaneFinder) -> int:
    return FEWEST_EVENTS if finder.refine else max(finder.min_samples, 3)


def _why_none(xyz: np.ndarray, finder: PlaneFinder) -> str:
    fewest = _fewest(finder)
    if len(xyz) < fewest:
        return tr(
            "No plane: too few events (there are {events}, and a plane needs {fewest}).", events=len(xyz), fewest=fewest
        )
    spreads, _ = principal_axes(np.cov(xyz.T))
    if not np.ptp(xyz, axis=0).any():
        return tr("No plane: all the events are at one place.")
    if verdict_of(spreads) == "line" and spreads[0] > LINE_LENGTH * spreads[1]:
        return tr("No plane: the events lie along a line, which fixes no dip.")
    if finder.optics_.labels_.max() < 0:
        return tr("No plane: no event has enough neighbours.")
    return tr("No plane: the events form a diffuse cloud, with nothing flat enough to believe.")


def _grouping(times_given: np.ndarray, finder: PlaneFinder) -> str:
    optics = finder.optics_
    radii = tr(
        "Grouped with a search radius of {radius:.4g}, cut at {cut:.4g}.",
        radius=Length(optics.eps_),
        cut=Length(optics.cut_),
    )
    known = times_given[np.isfinite(times_given)]
    if not known.size:
        times = tr("The events have no times, so only their places were used.")
    elif known.min() == known.max():
        times = tr("All the events have the same time, so only their places were used.")
    elif optics.time_window_ is None:
        times = tr("There was no time window.")
    else:
        times = tr("The time window was {seconds} s.", seconds=number(optics.time_window_))
    return joined([radii, times])
