"""The colour bar or legend beside a view."""

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QLinearGradient, QPainter

from fracstudio.messages import trn
from fracstudio.plots.colouring import Colouring
from fracstudio.plots.pens import font
from fracstudio.plots.theme import Theme

ROW = 16
INDENT = 28
WIDEST = 170
TALLEST_BAR = 220
Mark = Callable[[QPainter, QPointF, int], None]
"""Paints the symbol of a row of the legend, in place of a dot."""


class Coloured(Protocol):
    @property
    def colouring(self) -> Colouring: ...

    @property
    def theme(self) -> Theme: ...


def _and_more(count: int) -> str:
    return trn("and {count:,} more", "and {count:,} more", count)


def key_width(shown: Coloured) -> int:
    colouring, plain = shown.colouring, QFontMetrics(font())
    labels = [name for name, _ in colouring.legend] + [text for _, text in colouring.ticks]
    labels += [] if colouring.ticks else [_and_more(99)]
    title = QFontMetrics(font(bold=True)).horizontalAdvance(colouring.title) + 10
    return min(max(title, *(plain.horizontalAdvance(text) + INDENT for text in labels)) + 8, WIDEST)


def paint_key(painter: QPainter, area: QRectF, shown: Coloured, mark: Mark | None = None) -> None:
    colouring = shown.colouring
    painter.setFont(font(bold=True))
    _line(painter, area.adjusted(10, 0, 0, 0), area.top() + 12, colouring.title, shown.theme.text)
    painter.setFont(font())
    body = area.adjusted(0, 12 + ROW, 0, -6)
    if colouring.ticks:
        _paint_bar(painter, body, shown)
    else:
        _paint_legend(painter, body, shown, mark)


def _line(painter: QPainter, area: QRectF, middle: float, text: str, colour: str) -> None:
    painter.setPen(QColor(colour))
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, int(area.width()))
    painter.drawText(QRectF(area.left(), middle - ROW / 2, area.width(), ROW), Qt.AlignmentFlag.AlignVCenter, text)


def _paint_bar(painter: QPainter, area: QRectF, shown: Coloured) -> None:
    bar = QRectF(area.left() + 10, area.top(), 12, min(area.height() - ROW / 2, TALLEST_BAR))
    low, high = (bar.top(), bar.bottom()) if shown.colouring.downward else (bar.bottom(), bar.top())
    ramp, gradient = shown.colouring.palette[1:], QLinearGradient(0, low, 0, high)
    for position, colour in zip(np.linspace(0, 1, len(ramp)), ramp, strict=True):
        gradient.setColorAt(position, QColor.fromRgbF(*colour))
    painter.fillRect(bar, gradient)
    for position, text in shown.colouring.ticks:
        y = low + position * (high - low)
        _line(painter, area.adjusted(INDENT, 0, 0, 0), y, text, shown.theme.text)
        painter.drawLine(QPointF(bar.right(), y), QPointF(bar.right() + 3, y))


def _paint_legend(painter: QPainter, area: QRectF, shown: Coloured, mark: Mark | None) -> None:
    legend, room = shown.colouring.legend, max(int(area.height() // ROW), 1)
    listed = legend if len(legend) <= room else legend[: room - 1]
    names = area.adjusted(INDENT - 4, 0, 0, 0)
    for row, (name, colour) in enumerate(listed):
        y = area.top() + row * ROW + 2
        if mark:
            mark(painter, QPointF(area.left() + 15, y), row)
        else:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colour))
            painter.drawEllipse(QPointF(area.left() + 15, y), 4.5, 4.5)
        _line(painter, names, y, name, shown.theme.text)
    if hidden := len(legend) - len(listed):
        _line(painter, names, area.top() + len(listed) * ROW + 2, _and_more(hidden), shown.theme.muted)


class KeyItem(pg.GraphicsWidget):
    """The key as a column of a plot's layout."""

    shown: Coloured | None = None
    mark: Mark | None = None

    def explain(self, shown: Coloured | None) -> None:
        self.shown = shown
        self.setFixedWidth(key_width(shown) if shown else 0)
        self.update()

    def paint(self, painter: QPainter, *_: Any) -> None:
        if self.shown:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_key(painter, self.rect(), self.shown, self.mark)
