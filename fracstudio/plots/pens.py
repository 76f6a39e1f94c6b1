"""Colours, pens and small texts, for whatever is painted in pixels."""

from collections.abc import Iterable
from functools import cache

import numpy as np
import pyqtgraph as pg
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPainter, QPen, QPolygonF

from fracstudio.plots.theme import Theme

FONT_PIXELS = 11


@cache
def font(size: int = FONT_PIXELS, bold: bool = False) -> QFont:
    """Sized in pixels, so that text scales with the plot on paper."""
    made = QFont()
    made.setPixelSize(size)
    made.setBold(bold)
    return made


def rgb(colour: str) -> np.ndarray:
    return np.array(QColor(colour).getRgbF())[:3]


def opaque(colour: QColor, ground: str) -> QColor:
    """As the colour looks on this ground. A PDF holds a translucent line as its outline, which is far larger."""
    own, under, share = np.array(colour.getRgb())[:3], np.array(QColor(ground).getRgb())[:3], colour.alphaF()
    return QColor(*np.round(share * own + (1 - share) * under).astype(int).tolist())


def tinted(colour: str | QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def pen(colour: str | QColor, width: float = 1.0) -> QPen:
    """A pen whose width grows with the page in print."""
    return QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)


def screen_pen(colour: str, width: float) -> QPen:
    """For pyqtgraph's own items. They count a width in the screen's pixels, which are half as large at 200 %."""
    return pg.mkPen(colour, width=width * QGuiApplication.primaryScreen().devicePixelRatio())


def polygon(xy: np.ndarray) -> QPolygonF:
    return pg.functions.arrayToQPolygonF(xy[:, 0], xy[:, 1]) if len(xy) else QPolygonF()


def in_area(xy: np.ndarray, area: QRectF) -> np.ndarray:
    """A mask of the (n, 2) pixels that lie inside it."""
    return np.asarray(((xy > (area.left(), area.top())) & (xy < (area.right(), area.bottom()))).all(axis=1))


def text_box(painter: QPainter, text: str, at: np.ndarray, towards: np.ndarray) -> QRectF:
    """The box of a text that stands off from a point in the direction `towards`."""
    width, height = painter.fontMetrics().horizontalAdvance(text) + 4, FONT_PIXELS + 4
    across, down = (min(max(way, -0.5), 0.5) - 0.5 for way in towards.tolist())
    return QRectF(at[0] + across * width, at[1] + down * height, width, height)


def write(painter: QPainter, box: QRectF, text: str, colour: str, backing: str = "") -> None:
    if backing:
        painter.fillRect(box, tinted(backing, 0.75))
    painter.setPen(QColor(colour))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


def write_if_free(painter: QPainter, box: QRectF, text: str, colour: str, backing: str, taken: list[QRectF]) -> bool:
    """Unless it would touch a box that is `taken`. Its own box then joins those. Returns whether it was written."""
    if is_free := not any(box.intersects(other) for other in taken):
        write(painter, box, text, colour, backing)
        taken.append(box)
    return is_free


def paint_lasso(painter: QPainter, outline: QPolygonF, theme: Theme) -> None:
    painter.setPen(pen(theme.text, 1.2))
    painter.setBrush(tinted(theme.accent, 0.12))
    painter.drawPolygon(outline, Qt.FillRule.WindingFill)


def sharpness(painter: QPainter) -> float:
    """How many of the screen's or the picture's pixels lie along one of the painter's."""
    return painter.device().devicePixelRatioF() * painter.worldTransform().m11()


def draw_strokes(painter: QPainter, ends: np.ndarray) -> None:
    """(n, 2, 2) separate straight lines. Qt draws them far faster than one jagged line through them all."""
    lines = PrimitiveArray(QLineF, 4)
    lines.resize(len(ends))
    lines.ndarray()[:] = ends.reshape(-1, 4)
    painter.drawLines(*lines.drawargs())


def paint_note(painter: QPainter, area: QRectF, text: str, theme: Theme) -> None:
    """A remark in the top left corner."""
    paint_notes(painter, area, [(text, theme.muted)], theme)


def paint_notes(
    painter: QPainter, area: QRectF, notes: Iterable[tuple[str, str]], theme: Theme, right: bool = False
) -> None:
    """Remarks with their colours, one under the other, in a top corner. In a narrow plot they wrap."""
    painter.setFont(font())
    room = area.adjusted(8, 5, -4, 0)
    flags = (Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft) | Qt.TextFlag.TextWordWrap
    for text, colour in notes:
        if text:
            box = painter.boundingRect(room, flags, text)
            painter.fillRect(box.adjusted(-2, -1, 2, 1), tinted(theme.background, 0.75))
            painter.setPen(QColor(colour))
            painter.drawText(room, flags, text)
            room.setTop(box.bottom() + 2)
