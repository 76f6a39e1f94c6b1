"""The volume under a rate curve, and the bouts of pumping in it. Times are ascending seconds and rates m3/min."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

MINUTE, HOUR = 60.0, 3600.0
GAP_STEPS, SHORTEST_GAP = 5, MINUTE
"""The record has a gap where two rows are farther apart than both this many usual steps and this time."""
BETWEEN_STAGES = 30 * MINUTE
"""A pause this long ends a stage. Shorter ones are shut-downs within it."""
LONGEST_STAGE, SWAP = 5 * HOUR, 5 * MINUTE
"""Pumping that goes on for longer than the first is divided at every pause as long as the second."""
AT_SPEED, LONGEST_LOSS = 25, 2 * HOUR
"""Times the idle rate; and the longest gap between two such rates that is still taken to lie within a stage."""
TEST_SHARE, LONGEST_TEST = 0.05, 20 * MINUTE
"""A bout with less than this share of a usual stage's volume, and shorter than this, is a test or a pump-down."""
TEST_LEAD = 2 * HOUR
"""A test that a stage follows within this time is a part of that stage."""
CLOCK_SHIFTS = np.arange(-28, 29) * HOUR / 2
"""The differences that time zones make."""
EARLY_PENALTY = 6
"""In choosing among them, an event just before the pumping counts this many times against one."""
LEAST_GAIN, LEAST_SHARE = 3, 0.25
"""A clock is suspect if a shift puts this many times more events, and this share of all, into the pumping."""
LEAST_EARLY, EARLY_RATE, EARLY_FALL = 20, 0.5, 5
"""It is late if this many events come just before the pumping, at this share of their rate just after it begins, and
a shift leaves this many times fewer there."""
SILENT_SHARE, SILENT_GAIN = 0.01, 1.5
"""It is early if the stages' first hours have under this share of their events, and a shift gains this many times."""


class Pumped(NamedTuple):
    """What a record shows between two times."""

    time: np.ndarray
    volume: np.ndarray
    """The m3 pumped up to each `time`. Nothing is counted across a gap."""
    gap: float
    """The seconds for which there is no record though the pumps ran just before or after."""
    hidden: float
    """The m3 that would have gone down in those seconds at the rate beside them."""
    pause: float
    """The longest time, in seconds, for which the pumps stood between two bouts."""
    last: float
    """When the pumps last ran; NaN if they never did."""


def longest_step(time: np.ndarray) -> float:
    """Seconds between two rows beyond which the record has a gap."""
    steps = np.diff(time)
    steps = steps[steps > 0]
    usual = np.quantile(steps, 0.5, method="lower") if len(steps) else 0.0
    return max(SHORTEST_GAP, GAP_STEPS * float(usual))


def cumulative_volume(time: np.ndarray, rate: np.ndarray) -> np.ndarray:
    """The m3 pumped up to each row, by the trapezoid rule. Nothing is counted across a gap or a missing rate."""
    steps = np.diff(time)
    slices = np.nan_to_num(steps * (rate[1:] + rate[:-1]).clip(0) / 2 / MINUTE)
    return np.r_[0.0, np.cumsum(np.where(steps > longest_step(time), 0.0, slices))][: len(time)]


def pumped(time: np.ndarray, rate: np.ndarray, idle: float, start: float, end: float) -> Pumped:
    """The pumping in the rows from `start` to `end`. A record that begins late or ends early has a gap there."""
    known = np.isfinite(rate)
    time, rate = time[known], rate[known]
    running = time[rate > idle]
    if len(time) < 2 or not len(running):
        return Pumped(time, np.zeros(len(time)), 0.0, 0.0, 0.0, np.nan)
    steps = np.diff(np.r_[start, time, end])
    beside = np.maximum(np.r_[0.0, rate], np.r_[rate, 0.0])
    is_gap = (steps > longest_step(time)) & (beside > idle)
    pauses = np.diff(running)
    pause = pauses[np.diff(np.flatnonzero(rate > idle)) > 1].max(initial=0.0)
    hidden = float((steps * beside)[is_gap].sum() / MINUTE)
    volume = cumulative_volume(time, rate)
    return Pumped(time, volume, float(steps[is_gap].sum()), hidden, float(pause), float(running[-1]))


def bouts(
    time: np.ndarray, rate: np.ndarray, idle: float, pause: float = BETWEEN_STAGES, test_lead: float = TEST_LEAD
) -> np.ndarray:
    """(n, 2): the first and last row of each stage that the rate shows. Tests far from any stage are left out."""
    running = np.flatnonzero(rate > idle)
    if not len(running):
        return np.empty((0, 2), int)
    breaks = np.flatnonzero(_ends_stage(time, rate, idle, running, pause))
    first, last = running[np.r_[0, breaks + 1]], running[np.r_[breaks, -1]]
    total = cumulative_volume(time, rate)
    volumes = total[last] - total[first]
    ordered = np.sort(volumes)
    usual = ordered[np.searchsorted(np.cumsum(ordered), ordered.sum() / 2)]
    steps = np.diff(time, append=time[-1])
    on_for = np.cumsum(np.where((rate > idle) & (steps <= longest_step(time)), steps, 0.0))
    is_test = (volumes <= TEST_SHARE * usual) & (on_for[last] - on_for[first] < LONGEST_TEST)
    found: list[list[int]] = []
    for number in reversed(range(len(first))):
        if not is_test[number]:
            found.append([first[number], last[number]])
        elif found and time[found[-1][0]] - time[last[number]] <= test_lead:
            found[-1][0] = first[number]
    return np.array(found[::-1], int).reshape(-1, 2)


def _ends_stage(time: np.ndarray, rate: np.ndarray, idle: float, running: np.ndarray, pause: float) -> np.ndarray:
    """For each row that pumps but the last, whether another stage begins at the next such row."""
    apart, step = np.diff(time[running]), longest_step(time)
    # In a record that shows the pumps stopping, one that breaks off and resumes at speed has only lost some rows.
    idle_rows = np.cumsum(rate <= idle)
    at_speed = np.minimum(rate[running[1:]], rate[running[:-1]]) > AT_SPEED * idle
    is_lost = (np.diff(idle_rows[running]) == 0) & at_speed & (apart < LONGEST_LOSS) & (idle_rows[-1] > 0)
    ends = (apart >= max(pause, step)) & ~is_lost
    # A crew that swaps between wells hardly rests, but no one stage lasts so long.
    first, last = running[np.r_[True, ends]], running[np.r_[ends, True]]
    is_long = (time[last] - time[first] > LONGEST_STAGE)[np.cumsum(ends) - ends]
    return ends | (is_long & (apart >= max(SWAP, step)) & ~is_lost)


def spans_at_speed(time: np.ndarray, rate: np.ndarray, idle: float) -> np.ndarray:
    """(n, 2): when the pumps ran at a good share of their usual rate, and so without the tests before a stage."""
    return time[bouts(time, np.where(rate > AT_SPEED * idle, rate, 0.0), idle, SWAP, test_lead=0.0)]


def events_within(event_times: np.ndarray, spans: np.ndarray) -> int:
    """How many of the ascending times lie in any of the (n, 2) spans."""
    spans = spans[np.argsort(spans[:, 0])]
    first = np.searchsorted(event_times, spans[:, 0], side="left")
    last = np.maximum.accumulate(np.searchsorted(event_times, spans[:, 1], side="right"))
    return int((last - np.maximum(first, np.r_[0, last[:-1]])).clip(0).sum())


def likely_shift(event_times: np.ndarray, spans: np.ndarray) -> float:
    """Seconds to add to the spans of pumping, if that fits the ascending events far better than they do now; else 0."""
    counts = np.array([events_within(event_times, spans + shift) for shift in CLOCK_SHIFTS])
    if counts.max() < LEAST_SHARE * len(event_times):
        return 0.0
    # Events outlast the pumping, so a later shift may hold more of them. But none come before it.
    lead = spans[:, :1] + np.array([-BETWEEN_STAGES, 0])
    early = np.array([events_within(event_times, lead + shift) for shift in CLOCK_SHIFTS])
    scores = counts - EARLY_PENALTY * early
    best = min(np.flatnonzero(scores == scores.max()), key=lambda at: abs(CLOCK_SHIFTS[at]))
    during, before = events_within(event_times, spans), events_within(event_times, lead)
    begun, first_hour = (events_within(event_times, spans[:, :1] + np.array([0, s])) for s in (BETWEEN_STAGES, HOUR))
    has_forerunners = before >= max(LEAST_EARLY, EARLY_RATE * begun, EARLY_FALL * early[best])
    is_late = has_forerunners and CLOCK_SHIFTS[best] < 0 and counts[best] >= during / 2
    is_early = first_hour < SILENT_SHARE * during and counts[best] >= SILENT_GAIN * during
    return float(CLOCK_SHIFTS[best]) if counts.max() > LEAST_GAIN * during or is_late or is_early else 0.0


def time_shared(spans: np.ndarray, pumping: np.ndarray) -> float:
    """The seconds that two (n, 2) sets of spans have in common. One with no length lasts as long as each bout."""
    ours = spans[:, None]
    ends = np.where(ours[..., 1] > ours[..., 0], ours[..., 1], ours[..., 0] + np.diff(pumping)[:, 0])
    return float((np.minimum(ends, pumping[:, 1]) - np.maximum(ours[..., 0], pumping[:, 0])).clip(0).sum())
