"""An axis that can be logarithmic, and the lasso that lies over the plot."""

from __future__ import annotations

from math import ceil, floor, log10
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPolygonF

from fracstudio.plots.events.painting import label_font
from fracstudio.plots.events.wording import round_ticks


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
    """If `logarithmic`, the plot holds logarithms, and the ticks name the values."""

    logarithmic = False

    def __init__(self, side: str) -> None:
        super().__init__(side)
        self.enableAutoSIPrefix(False)
        self.setStyle(tickFont=label_font(), tickLength=4)

    def marks(self, low: float, high: float, size: float) -> dict[float, str]:
        most = max(size / (70 if self.orientation == "bottom" else 32), 2.5)
        return dict((log_ticks if self.logarithmic else round_ticks)(min(low, high), max(low, high), most))

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        self._marks = self.marks(low, high, size)
        return [(1.0, list(self._marks))]

    def tickStrings(self, values: list[float], *_: float) -> list[str]:
        return [self._marks[value] for value in values]


class Lasso(pg.GraphicsObject):
    """While it is visible, it takes the left button from the view box under it."""

    outlined = Signal(QPolygonF, bool)
    """The outline in pixels, and whether it is finished. A click gives an empty one."""

    def __init__(self, box: pg.ViewBox) -> None:
        super().__init__(box)
        self.setFlag(self.GraphicsItemFlag.ItemHasNoContents)
        self._outline = QPolygonF()
        box.sigResized.connect(lambda: self.prepareGeometryChange())

    def boundingRect(self) -> QRectF:
        return self.parentItem().rect()

    def mouseDragEvent(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            event.accept()
            if event.isStart():
                self._outline = QPolygonF([event.buttonDownPos()])
            self._outline.append(event.pos())
            self.outlined.emit(self._outline, event.isFinish())

    def mouseClickEvent(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            event.accept()
            self.outlined.emit(QPolygonF(), True)
