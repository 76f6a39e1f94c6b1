"""One large button a lithology, each with a number key."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from fracstudio.gui.widgets import literal, tip
from fracstudio.messages import tr
from fracstudio.model.lithology import RockClass
from fracstudio.plots import patterns, theme
from fracstudio.plots.pens import pen

KEYS = "1234567890"
IN_A_ROW = 8


class ClassButton(QAbstractButton):
    def __init__(self, rock: RockClass, key: str) -> None:
        super().__init__()
        self.rock, self.key, self.guessed = rock, key, False
        self.setText(literal(rock.title))
        self.setToolTip(tip(tr("{help} ({keys})", help=rock.title, keys=key) if key else rock.title))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def sizeHint(self) -> QSize:
        return QSize(140, 3 * self.fontMetrics().height() + 4)

    def paintEvent(self, _event: QPaintEvent) -> None:
        colors, box = theme.current(), QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(0.35 if not self.isEnabled() else 0.7 if self.isDown() else 1)
            painter.setBrush(patterns.brush(self.rock, self.devicePixelRatioF()))
            painter.setPen(pen(colors.text, 3) if self.guessed else pen(colors.muted))
            painter.drawRoundedRect(box, 6, 6)

            font = painter.font()
            font.setBold(True)
            painter.setFont(font)
            metrics = painter.fontMetrics()
            words = f"{self.key}  {self.rock.title}".strip()
            words = metrics.elidedText(words, Qt.TextElideMode.ElideMiddle, int(box.width()) - 16)
            plate = QRectF(0, 0, metrics.horizontalAdvance(words) + 12, metrics.height() + 6)
            plate.moveCenter(box.center())
            # The mouse rests on the last answer, which must not look like the next guess.
            painter.setPen(pen(colors.text if self.underMouse() or self.hasFocus() else "transparent", 1.5))
            painter.setBrush(QColor(colors.background))
            painter.drawRoundedRect(plate, 4, 4)
            painter.setPen(QColor(colors.text))
            painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, words)


class ClassButtons(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.buttons: dict[str, ClassButton] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        for place, key in enumerate(KEYS):
            QShortcut(key, self, partial(self._press, place), autoRepeat=False)

    def show_classes(self, classes: Sequence[RockClass], guess: str) -> None:
        if [each.rock for each in self.buttons.values()] != list(classes):
            self._rebuild(classes)
        for name, each in self.buttons.items():
            if each.guessed != (name == guess):
                each.guessed = name == guess
                each.update()

    def _rebuild(self, classes: Sequence[RockClass]) -> None:
        for old in self.buttons.values():
            self._grid.removeWidget(old)
            old.hide()
            old.deleteLater()
        self.buttons = {rock.name: ClassButton(rock, KEYS[place : place + 1]) for place, rock in enumerate(classes)}
        rows = min(ceil(len(classes) / IN_A_ROW), 3)
        for place, (name, each) in enumerate(self.buttons.items()):
            each.clicked.connect(lambda _on=False, name=name: self.chosen.emit(name))
            self._grid.addWidget(each, *divmod(place, ceil(len(classes) / rows)))

    def _press(self, place: int) -> None:
        if place < len(self.buttons):
            list(self.buttons.values())[place].click()
