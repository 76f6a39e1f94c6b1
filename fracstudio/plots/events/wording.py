"""Times, lengths and attitudes as text."""

from datetime import UTC, datetime, timedelta

import numpy as np

from fracstudio.formats.sheet import counted
from fracstudio.model.catalog import Catalog
from fracstudio.model.plane import Plane

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
CLOCK_STEPS = (
    ("s", 1, (1, 2, 5, 10, 15, 30), "%H:%M:%S"),
    ("min", 60, (1, 2, 5, 10, 15, 30), "%H:%M"),
    ("h", 3600, (1, 2, 3, 6, 12), "%d %b %H:%M"),
    ("d", 86400, (1, 2, 5, 10, 20, 50), "%Y-%m-%d"),
)


def moment(seconds: float | None, dated: bool) -> str:
    if seconds is None or not np.isfinite(seconds):
        return ""
    return f"{EPOCH + timedelta(seconds=float(seconds)):%Y-%m-%d %H:%M:%S}" if dated else f"{number(seconds, 6)} s"


def number(value: float, digits: int = 3) -> str:
    """With no exponent, and rounded to `digits` figures only behind the point: 12,345 and 0.0123."""
    decimals = max(0, digits - 1 - int(np.floor(np.log10(abs(value))))) if value and np.isfinite(value) else 0
    text = f"{value:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def attitude(plane: Plane) -> str:
    return f"{round(plane.strike) % 360:03d}/{plane.dip:02.0f}"


def describe_plane(plane: Plane) -> str:
    facts = f"{plane.name} {attitude(plane)}", counted(len(plane.members), "event"), plane.verdict, plane.status
    return ", ".join(facts)


def round_ticks(low: float, high: float, most: float) -> list[tuple[float, str]]:
    """Round values from `low` to `high`, no more than about `most`, with their labels."""
    if high <= low:
        return [(low, number(low))]
    rough = (high - low) / max(most, 1)
    power = 10 ** np.floor(np.log10(rough))
    step = power * next(factor for factor in (1, 2, 5, 10) if factor * power >= rough * 0.999)
    decimals = max(0, -int(np.floor(np.log10(step) + 1e-9)))
    values = np.arange(np.ceil(low / step), np.floor(high / step) + 1) * step + 0.0
    return [(value, f"{value:.{decimals}f}") for value in values]


def time_ticks(first: float, last: float, dated: bool, most: float) -> tuple[tuple[float, str], ...]:
    """Round moments as shares of the way from `first` to `last`, with their labels."""
    span = float(last - first)
    if span <= 0:
        return ((0.0, moment(first, dated)),)
    steps = [(unit, length, count, form) for unit, length, counts, form in CLOCK_STEPS for count in counts]
    unit, length, count, form = next((step for step in steps if span <= most * step[1] * step[2]), steps[-1])
    if span < 2 or span > most * length * count:
        ticks = [(value * length, text) for value, text in round_ticks(first / length, last / length, most)]
        form += ".%f" * (span < 2)
    else:
        values = np.arange(np.ceil(first / length / count), last // (length * count) + 1) * count
        ticks = [(value * length, f"{value + 0:.0f}") for value in values]
    return tuple(
        ((at - first) / span, f"{EPOCH + timedelta(seconds=at):{form}}"[:12] if dated else f"{text} {unit}")
        for at, text in ticks
    )


def describe_event(catalog: Catalog, row: int, position: np.ndarray, decimals: int) -> str:
    """One line on an event, whose true coordinates are `position`."""
    east, north, up = position
    parts = [
        f"Event {catalog.source_rows[row] + 1:,}",
        f"east {east:.{decimals}f} m, north {north:.{decimals}f} m, depth {-up:.{decimals}f} m",
    ]
    if catalog.time is not None:
        parts.append(moment(catalog.time[row], catalog.dated))
    if catalog.magnitude is not None and np.isfinite(catalog.magnitude[row]):
        parts.append(f"magnitude {catalog.magnitude[row]:.2f}")
    if (stage := catalog.stage_numbers[row]) >= 0:
        parts.append(f"stage {catalog.stages[stage].name}")
    if (found := catalog.plane_numbers[row]) >= 0:
        plane = catalog.planes[found]
        distance = abs((catalog.xyz[row] - plane.centre) @ plane.axes[2])
        parts.append(f"{distance:.{decimals}f} m from {plane.name} ({attitude(plane)})")
    return "  ·  ".join(filter(None, parts))
