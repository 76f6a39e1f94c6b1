"""Times, lengths and attitudes as text."""

from datetime import UTC, datetime, timedelta

import numpy as np

from fracstudio.model.catalog import Catalog
from fracstudio.model.plane import Plane

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
TIME_UNITS = (("d", 86400.0), ("h", 3600.0), ("min", 60.0), ("s", 1.0))


def time_unit(span: float) -> tuple[str, float]:
    """The largest unit of which `span` seconds hold several, and its length in seconds."""
    return next((unit for unit in TIME_UNITS if span >= 4 * unit[1]), TIME_UNITS[-1])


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


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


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
