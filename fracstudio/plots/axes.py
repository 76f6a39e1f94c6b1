"""Round ticks, and the axis that shows them."""

from datetime import timedelta
from math import ceil, floor, log10

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QPainter

from fracstudio.formatting import EPOCH, moment, number
from fracstudio.lengths import shown_factor, shown_unit
from fracstudio.plots.pens import font, pen, polygon, text_box, write
from fracstudio.plots.theme import Theme

CLOCK_STEPS = (
    ("s", 1, (1, 2, 5, 10, 15, 30), "%H:%M:%S"),
    ("min", 60, (1, 2, 5, 10, 15, 30), "%H:%M"),
    ("h", 3600, (1, 2, 3, 6, 12), "%m-%d %H:%M"),
    ("d", 86400, (1, 2, 5, 10, 20, 50), "%Y-%m-%d"),
)


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least this."""
    power = 10.0 ** floor(log10(least))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least * (1 - 1e-9))


def round_ticks(low: float, high: float, most: float) -> list[tuple[float, str]]:
    """Round values from `low` to `high`, no more than about `most`, with their labels."""
    if high <= low:
        return [(low, number(low))]
    step = round_step(0.999 * (high - low) / max(most, 1))
    decimals = max(0, -int(np.floor(np.log10(step) + 1e-9)))
    values = np.arange(np.ceil(low / step), np.floor(high / step) + 1) * step + 0.0
    return [(value, f"{value:.{decimals}f}") for value in values]


def clock_unit(seconds: float) -> tuple[str, int]:
    """The longest unit that fits twice into a time, and its seconds."""
    fitting = (step for step in reversed(CLOCK_STEPS) if seconds >= 2 * step[1])
    return next(fitting, CLOCK_STEPS[0])[:2]


def time_ticks(first: float, last: float, dated: bool, most: float) -> tuple[tuple[float, str], ...]:
    """Round moments as shares of the way from `first` to `last`, with their labels."""
    span = float(last - first)
    if span <= 0:
        return ((0.0, moment(first, dated)),)
    steps = [(unit, length, count, form) for unit, length, counts, form in CLOCK_STEPS for count in counts]
    unit, length, count, form = next((step for step in steps if span <= most * step[1] * step[2]), steps[-1])
    if span < 2 or span > most * length * count:
        ticks = [(value * length, text) for value, text in round_ticks(first / length, last / length, most)]
        if span < 2:
            form += ".%f"
    else:
        values = np.arange(np.ceil(first / length / count), last // (length * count) + 1) * count
        ticks = [(value * length, f"{value + 0:.0f}") for value in values]
    return tuple(
        ((at - first) / span, f"{EPOCH + timedelta(seconds=at):{form}}"[:12] if dated else f"{text} {unit}")
        for at, text in ticks
    )


def log_ticks(low: float, high: float, most: float) -> list[tuple[float, str]]:
    """Between two logarithms, those of round values, with the values as labels."""
    low, high = (min(max(end, -99), 99) for end in (low, high))
    if high - low < 1:
        values = [value for value, _ in round_ticks(10**low, 10**high, most)]
    else:
        steps = (1, 2, 5) if 2.5 * (high - low) < most else (1,)
        powers = range(floor(low), ceil(high) + 1, ceil((high - low) / most))
        values = [step * 10.0**power for power in powers for step in steps]
    return [(log10(value), f"{value:g}") for value in values if value > 0 and low <= log10(value) <= high]


class ValueAxis(pg.AxisItem):
    """Spells out even a UTM coordinate. If `logarithmic`, the plot holds logarithms, and the ticks name the values."""

    logarithmic = False
    spacing = 64
    """About how many pixels lie between the ticks of a bottom axis."""
    factor = 1.0
    """From the plot's values to those that the ticks name, such as from metres to feet."""

    def __init__(self, side: str) -> None:
        super().__init__(side)
        self.enableAutoSIPrefix(False)
        self.setStyle(tickFont=font(), tickLength=4)

    def marks(self, low: float, high: float, size: float) -> dict[float, str]:
        most = max(size / (self.spacing if self.orientation == "bottom" else 32), 3.5)
        low, high = sorted((low * self.factor, high * self.factor))
        find = log_ticks if self.logarithmic else round_ticks
        ticks = find(low, high, most)
        if len(ticks) < 2:  # One number alone gives no scale.
            ticks = find(low, high, 1.5 * most)
        return {value / self.factor: text for value, text in ticks}

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        self._marks = self.marks(low, high, size)
        return [(1.0, list(self._marks))]

    def tickStrings(self, values: list[float], *_: float) -> list[str]:
        return [self._marks[value] for value in values]


def paint_scale_bar(painter: QPainter, right_end: np.ndarray, pixels_a_metre: float, theme: Theme) -> None:
    pixels_a_unit = pixels_a_metre / shown_factor()
    distance, text = round_ticks(0, 400 / pixels_a_unit, 10)[1]
    length = distance * pixels_a_unit
    painter.setPen(pen(theme.muted))
    painter.drawPolyline(polygon(right_end + np.array([[-length, -4], [-length, 0], [0, 0], [0, -4]])))
    painter.setFont(font())
    text = f"{text} {shown_unit()}"
    write(painter, text_box(painter, text, right_end - (length / 2, 1), np.array([0, -1])), text, theme.muted)
