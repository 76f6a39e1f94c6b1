"""What everything on a track can do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from math import isfinite

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from fracstudio.formatting import number
from fracstudio.model.lithology import RockClass
from fracstudio.plots.tracks.canvas import LEFT, RIGHT, Canvas, ink, text_width
from fracstudio.plots.tracks.scales import Style


def figure(value: float) -> str:
    """As headers and readings give a value."""
    return number(value, 4, grouped=False) if isfinite(value) else "–"


def _as_power(value: float) -> str:
    """1e-4 for 0.0001, where that is shorter."""
    digits, exponent = f"{value:.2e}".split("e")
    return min(figure(value), f"{float(digits):g}e{int(exponent)}", key=len)


def name_line(box: QRectF) -> QRectF:
    """The upper line of a drawing's header."""
    return QRectF(box.left(), box.top(), box.width(), 10)


def scale_line(box: QRectF) -> QRectF:
    """The lower line, beneath the sample of the drawing."""
    return QRectF(box.left(), box.top() + 13, box.width(), 9)


class Drawing(ABC):
    """One entry of a track, ready to be painted."""

    name: str
    unit = ""
    style: Style | None = None
    """None for a column that has no scale."""
    extent: tuple[float, ...] = ()
    """The first and last measured depth, if there is any."""
    classes: tuple[RockClass, ...] = ()
    """For the legend."""
    header_height = 22
    is_waiting = False
    """Whether it was painted without some tile of a picture, which is being decoded."""

    def paint_ground(self, canvas: Canvas) -> None:
        """What lies beneath the grid and all lines of the track."""
        return

    @abstractmethod
    def paint(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def reading(self, depth: float, reach: float) -> str:
        """What there is at a measured depth, or for a point within `reach` of it; "" for nothing."""

    def paint_key(self, canvas: Canvas, line: QRectF) -> None:
        """A sample of the drawing along the middle of this box in the header."""
        return

    def paint_classes(self, canvas: Canvas, strip: QRectF) -> None:
        """The colours of its first classes, side by side."""
        classes = self.classes[:12]
        width = strip.width() / max(len(classes), 1)
        for place, kind in enumerate(classes):
            box = QRectF(strip.left() + place * width, strip.top(), width, strip.height())
            canvas.fill_boxes([box], QColor(kind.color))

    def paint_header(self, canvas: Canvas, box: QRectF, named: bool = True) -> None:
        """The name above a sample, and the left and the right value beneath. The unit goes where there is room."""
        inner = box.adjusted(3, 0, -3, 0)
        above, below = name_line(inner.adjusted(-2, 0, 2, 0)), scale_line(inner)
        self.paint_key(canvas, QRectF(inner.left(), box.top() + 9, inner.width(), 5))
        color = ink(self.style.color, canvas.theme) if self.style else canvas.theme.text
        name, unit = self.name, self.unit
        if self.style:
            left, right = figure(self.style.scale.left), figure(self.style.scale.right)
            if self.style.scale.logarithmic and text_width(left + right, 9) + 6 > below.width():
                left, right = _as_power(self.style.scale.left), _as_power(self.style.scale.right)
            canvas.text(below, left, color, LEFT, 9)
            canvas.text(below, right, color, RIGHT, 9)
            is_tight = text_width(unit, 9) + 2 * max(text_width(left, 9), text_width(right, 9)) + 4 > below.width()
            if unit and (is_tight or (named and text_width(f"{name} {unit}", 10, True) <= above.width())):
                name, unit = f"{name} {unit}", ""
        fits = text_width(name, 10, True) <= above.width()
        if named and fits and name != self.name:  # In plain type, "IN" or "GAPI" is not read as part of the name.
            margin = (above.width() - text_width(f"{self.name} ", 10, True) - text_width(self.unit, 9)) / 2
            canvas.text(above.adjusted(margin, 0, 0, 0), self.name, color, LEFT, bold=True)
            canvas.text(above.adjusted(0, 0, -margin, 0), self.unit, color, RIGHT, 9)
        elif named:
            canvas.text(above, name, color, size=10 if fits else 9, bold=fits)
        canvas.text(below, unit, color if self.style else canvas.theme.muted, size=9)
