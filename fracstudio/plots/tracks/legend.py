"""The key to the classes on the tracks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from fracstudio.model.lithology import RockClass
from fracstudio.plots import patterns, theme
from fracstudio.plots.tracks.canvas import LEFT, Canvas, text_width
from fracstudio.plots.tracks.depth import DepthAxis, Window

ROW, SWATCH = 20, 26
MOST_CLASSES = 40


def legend_height(classes: Sequence[RockClass], width: float) -> float:
    return max((box.bottom() for _, box in _places(classes, width)), default=0)


def paint_legend(canvas: Canvas, classes: Sequence[RockClass]) -> None:
    for rock, box in _places(classes, canvas.width):
        canvas.painter.translate(box.left(), box.top() + 3)
        swatch = QRectF(0, 0, SWATCH, 15)
        if canvas.printing:
            patterns.fill_with_vectors(canvas.painter, rock, [swatch])
        else:
            canvas.fill_boxes([swatch], patterns.brush(rock, canvas.window.density))
        canvas.text(QRectF(SWATCH + 4, 0, box.width() - SWATCH - 4, 15), rock.title, canvas.theme.text, LEFT)
        canvas.painter.translate(-box.left(), -box.top() - 3)


def _places(classes: Sequence[RockClass], width: float) -> Iterator[tuple[RockClass, QRectF]]:
    x = y = 0.0
    for rock in classes[:MOST_CLASSES]:
        needed = int(min(SWATCH + 16 + text_width(rock.title), width, 240))
        if x + needed > width:
            x, y = 0, y + ROW
        yield rock, QRectF(x, y, needed, ROW)
        x += needed


class Legend(QWidget):
    """As high as its classes need, up to three rows."""

    def __init__(self) -> None:
        super().__init__()
        self.classes: Sequence[RockClass] = ()

    def show_classes(self, classes: Sequence[RockClass]) -> None:
        self.classes = classes
        self.setFixedHeight(int(min(legend_height(classes, self.width() - 6), 3 * ROW)) + bool(classes))
        self.update()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.show_classes(self.classes)

    def paintEvent(self, _event: QPaintEvent) -> None:
        window = Window(DepthAxis(), 0, 1, self.height(), self.devicePixelRatioF())
        with QPainter(self) as painter:
            painter.translate(6, 0)
            paint_legend(Canvas(painter, window, self.width() - 6, theme.current()), self.classes)
